/* montecarlo: Photons in a slab: a 64-bit generator, double log and exp, and global float atomics. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BINS 64
static inline double uniform(unsigned long long *state)
{
    *state ^= *state >> 12;
    *state ^= *state << 25;
    *state ^= *state >> 27;
    return ((*state * 2685821657736338717ul >> 11) + 1) * (1.0 / 9007199254740992.0);
}

int main(int argc, char **argv)
{
    bench_init("montecarlo", argc, argv);
    int n = 256 * bench_size(1, 32, 320, 528), photons = 8;
    Buffer *d_heat = buffer_inout(host_array(BINS, sizeof(float)), BINS * sizeof(float));
    Launch launch = {"montecarlo", {n / 256}, {256}, {ARG_INT(photons), ARG_BUFFER(d_heat)}};
    bench_time(&launch, 1);
    double want[BINS] = {0};
    for (int i = 0; i < n; i++) {
        unsigned long long state = (i + 1) * 0x9E3779B97F4A7C15ul;
        for (int p = 0; p < photons; p++) {
            double depth = 0, weight = 1;
            while (weight > 0.05) {
                double step = -log(uniform(&state));
                depth += step * (2 * uniform(&state) - 0.8);
                weight *= exp(-0.3 * step);
            }
            want[(int)(fabs(depth) * 4) % BINS] += weight;
        }
    }
    float *got = buffer_download(d_heat);
    bool ok = true;
    for (int i = 0; ok && i < BINS; i++)
        ok = check_near(i, got[i], want[i], 1e-4 * want[i]);
    return bench_finish(ok);
}
