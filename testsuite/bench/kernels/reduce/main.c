/* reduce: many barriers, with fewer threads active after each. */
#include "../../harness/harness.h"

enum { BLOCK = 256, PER_BLOCK = 2 * BLOCK };

static bool verify(int n, const float *in, const float *got)
{
    for (int first = 0, block = 0; first < n; first += PER_BLOCK, block++) {
        double sum = 0;
        for (int i = first; i < first + PER_BLOCK && i < n; i++)
            sum += in[i];
        if (!check_near(block, got[block], sum, 1e-6 * sum))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    bench_init("reduce", argc, argv);
    int n = bench_size(50001, 5000001, 50000001, 64000001);
    unsigned blocks = blocks_for(n, PER_BLOCK);
    float *in = random_floats(n, 0, 1);

    Buffer *d_in = buffer_input(in, n * sizeof *in);
    Buffer *d_sums = buffer_output(blocks * sizeof(float));
    Launch launch = {
        .kernel = "reduce",
        .grid = {blocks},
        .block = {BLOCK},
        .args = {ARG_INT(n), ARG_BUFFER(d_in), ARG_BUFFER(d_sums)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(n, in, buffer_download(d_sums)));
}
