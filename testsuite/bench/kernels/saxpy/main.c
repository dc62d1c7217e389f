/* saxpy: streams through memory with almost no arithmetic. */
#include "../../harness/harness.h"

enum { BLOCK = 256 };

static bool verify(int n, float a, const float *x, const float *y, const float *got)
{
    for (int i = 0; i < n; i++)
        if (!check_near(i, got[i], (double)a * x[i] + y[i], 1e-6))
            return false;
    return true;
}

int main(int argc, char **argv)
{
    bench_init("saxpy", argc, argv);
    int n = bench_size(200001, 20000001, 200000001, 48000001);
    size_t bytes = n * sizeof(float);
    float a = 1.7f;
    float *x = random_floats(n, -1, 1);
    float *y = random_floats(n, -1, 1);

    Buffer *d_x = buffer_input(x, bytes);
    Buffer *d_y = buffer_inout(y, bytes);
    Launch launch = {
        .kernel = "saxpy",
        .grid = {blocks_for(n, BLOCK)},
        .block = {BLOCK},
        .args = {ARG_INT(n), ARG_FLOAT(a), ARG_BUFFER(d_x), ARG_BUFFER(d_y)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(n, a, x, y, buffer_download(d_y)));
}
