/* serial: One thread does it all: a running sum and maximum, as in a first CUDA program. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    bench_init("serial", argc, argv);
    int n = bench_size(10000, 1000000, 10000000, 200000);
    int *in = host_array(n, sizeof *in);
    for (int i = 0; i < n; i++)
        in[i] = (int)(random_u32() % 201) - 100;
    Buffer *d_out = buffer_output(n * sizeof(int));
    Launch launch = {"serial", {1}, {1}, {ARG_INT(n), ARG_BUFFER(buffer_input(in, n * sizeof *in)), ARG_BUFFER(d_out)}};
    bench_time(&launch, 1);
    int *got = buffer_download(d_out), sum = 0, best = 0;
    bool ok = true;
    for (int i = 0; ok && i < n; i++) {
        sum = sum + in[i] < 0 ? 0 : sum + in[i];
        best = sum > best ? sum : best;
        ok = check_equal(i, got[i], best - sum);
    }
    return bench_finish(ok);
}
