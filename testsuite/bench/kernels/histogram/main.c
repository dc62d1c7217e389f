/* histogram: atomics on shared and global memory, in a grid-stride loop. */
#include "../../harness/harness.h"

enum { BINS = 256, BYTES_PER_THREAD = 32 };

static bool verify(int n, const uint8_t *data, const uint32_t *got)
{
    uint32_t counts[BINS] = {0};
    for (int i = 0; i < n; i++)
        counts[data[i]]++;
    for (int bin = 0; bin < BINS; bin++)
        if (!check_equal(bin, got[bin], counts[bin]))
            return false;
    return true;
}

int main(int argc, char **argv)
{
    bench_init("histogram", argc, argv);
    int n = bench_size(60001, 6000001, 60000001, 120000001);
    uint8_t *data = host_array(n, sizeof *data);
    for (int i = 0; i < n; i++) {
        /* The mean of two random bytes, so that the middle bins are the busiest. */
        uint32_t bits = random_u32();
        data[i] = (uint8_t)(((bits >> 24) + (bits >> 16 & 0xFF)) / 2);
    }
    static const uint32_t zeros[BINS];

    Buffer *d_data = buffer_input(data, n * sizeof *data);
    Buffer *d_totals = buffer_inout(zeros, sizeof zeros);
    Launch launch = {
        .kernel = "histogram",
        .grid = {blocks_for(n, BINS * BYTES_PER_THREAD)},
        .block = {BINS},
        .args = {ARG_INT(n), ARG_BUFFER(d_data), ARG_BUFFER(d_totals)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(n, data, buffer_download(d_totals)));
}
