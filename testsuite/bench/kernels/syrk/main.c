/* syrk: c = beta c + alpha a a^T in doubles, naively: strided loads, and the sum kept in memory. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    bench_init("syrk", argc, argv);
    int n = bench_size(54, 250, 540, 1000);
    double *a = host_array(n * n, sizeof *a), *c = host_array(n * n, sizeof *c);
    for (int i = 0; i < n * n; i++) {
        a[i] = random_float(-1, 1);
        c[i] = random_float(-1, 1);
    }
    Buffer *d_c = buffer_inout(c, n * n * sizeof *c);
    Launch launch = {"syrk", {blocks_for(n, 32), blocks_for(n, 8)}, {32, 8},
                     {ARG_INT(n), ARG_DOUBLE(1.5), ARG_DOUBLE(0.5), ARG_BUFFER(buffer_input(a, n * n * sizeof *a)), ARG_BUFFER(d_c)}};
    bench_time(&launch, 1);
    double *got = buffer_download(d_c);
    bool ok = true;
    for (int at = 0; ok && at < n * n; at++) {
        double want = c[at] * 0.5;
        for (int k = 0; k < n; k++)
            want += 1.5 * a[at / n * n + k] * a[at % n * n + k];
        ok = check_near(at, got[at], want, 1e-10);
    }
    return bench_finish(ok);
}
