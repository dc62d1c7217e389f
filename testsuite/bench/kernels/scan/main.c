/* scan: many barriers, with every thread active between them. */
#include "../../harness/harness.h"

enum { BLOCK = 256 };

static bool verify(int n, const int32_t *in, const int32_t *got)
{
    int32_t sum = 0;
    for (int i = 0; i < n; i++) {
        sum = i % BLOCK == 0 ? in[i] : sum + in[i];
        if (!check_equal(i, got[i], sum))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    bench_init("scan", argc, argv);
    int n = bench_size(20001, 2000001, 20000001, 32000001);
    size_t bytes = n * sizeof(int32_t);
    int32_t *in = host_array(n, sizeof *in);
    for (int i = 0; i < n; i++)
        in[i] = (int32_t)(random_u32() % 1000);

    Buffer *d_in = buffer_input(in, bytes);
    Buffer *d_out = buffer_output(bytes);
    Launch launch = {
        .kernel = "scan",
        .grid = {blocks_for(n, BLOCK)},
        .block = {BLOCK},
        .args = {ARG_INT(n), ARG_BUFFER(d_in), ARG_BUFFER(d_out)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(n, in, buffer_download(d_out)));
}
