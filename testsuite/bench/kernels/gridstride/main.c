/* gridstride: A grid-stride loop over big arrays, with a 64-bit index. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    bench_init("gridstride", argc, argv);
    int n = bench_size(60001, 6000001, 60000001, 30000001);
    float *gradient = random_floats(n, -1, 1), *weight = random_floats(n, -1, 1);
    Buffer *d_weight = buffer_inout(weight, n * sizeof(float));
    Launch launch = {"gridstride", {120}, {256},
                     {ARG_U64(n), ARG_FLOAT(0.125f), ARG_BUFFER(buffer_input(gradient, n * sizeof(float))), ARG_BUFFER(d_weight)}};
    bench_time(&launch, 1);
    float *got = buffer_download(d_weight);
    bool ok = true;
    for (int i = 0; ok && i < n; i++)
        ok = check_near(i, got[i], weight[i] - 0.125 * fmin(fmax(gradient[i], -0.5), 0.5), 1e-6);
    return bench_finish(ok);
}
