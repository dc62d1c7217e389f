/* sgemm: unrolled loops over local arrays that should live in registers. */
#include "../../harness/harness.h"

enum { SIDE = 16, REG = 4, TILE = SIDE * REG };

static const float ALPHA = 0.75f, BETA = -1.25f;

static bool verify(int n, int depth, const float *a, const float *b, const float *c,
                   const float *got)
{
    double *sums = host_array(n, sizeof *sums);
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++)
            sums[col] = 0;
        for (int k = 0; k < depth; k++)
            for (int col = 0; col < n; col++)
                sums[col] += (double)a[row * depth + k] * b[k * n + col];
        for (int col = 0; col < n; col++) {
            int at = row * n + col;
            if (!check_near(at, got[at], ALPHA * sums[col] + BETA * c[at], 1e-6 * depth))
                return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    bench_init("sgemm", argc, argv);
    int n = TILE * bench_size(2, 6, 13, 32); /* c is n x n */
    int depth = SIDE * bench_size(2, 21, 45, 32);
    size_t ab_count = (size_t)n * depth, c_count = (size_t)n * n;
    float *a = random_floats(ab_count, -1, 1);
    float *b = random_floats(ab_count, -1, 1);
    float *c = random_floats(c_count, -1, 1);

    Buffer *d_a = buffer_input(a, ab_count * sizeof *a);
    Buffer *d_b = buffer_input(b, ab_count * sizeof *b);
    Buffer *d_c = buffer_inout(c, c_count * sizeof *c);
    Launch launch = {
        .kernel = "sgemm",
        .grid = {blocks_for(n, TILE), blocks_for(n, TILE)},
        .block = {SIDE, SIDE},
        .args = {ARG_INT(n), ARG_INT(depth), ARG_FLOAT(ALPHA), ARG_BUFFER(d_a), ARG_BUFFER(d_b),
                 ARG_FLOAT(BETA), ARG_BUFFER(d_c)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(n, depth, a, b, c, buffer_download(d_c)));
}
