/* matmul: shared-memory tiles, with two barriers in the main loop. */
#include "../../harness/harness.h"

enum { TILE = 16 };

static bool verify(int n, const float *a, const float *b, const float *got)
{
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += (double)a[row * n + k] * b[k * n + col];
            if (!check_near(row * n + col, got[row * n + col], sum, 1e-6 * n))
                return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    bench_init("matmul", argc, argv);
    int n = bench_size(62, 300, 650, 1000);
    size_t count = (size_t)n * n, bytes = count * sizeof(float);
    float *a = random_floats(count, -1, 1);
    float *b = random_floats(count, -1, 1);

    Buffer *d_a = buffer_input(a, bytes);
    Buffer *d_b = buffer_input(b, bytes);
    Buffer *d_c = buffer_output(bytes);
    Launch launch = {
        .kernel = "matmul",
        .grid = {blocks_for(n, TILE), blocks_for(n, TILE)},
        .block = {TILE, TILE},
        .args = {ARG_INT(n), ARG_BUFFER(d_a), ARG_BUFFER(d_b), ARG_BUFFER(d_c)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(n, a, b, buffer_download(d_c)));
}
