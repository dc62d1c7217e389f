/* nbody: dense floating-point arithmetic with a reciprocal square root. */
#include "../../harness/harness.h"

#include <math.h>

enum { BLOCK = 64 };

static const float SOFTENING = 0.01f;

/* Laid out like the kernel's float4. */
typedef struct {
    float position[3];
    float mass;
} Body;

static bool verify(int n, const Body *bodies, const float *got)
{
    for (int i = 0; i < n; i++) {
        double want[3] = {0};
        double magnitude = 0; /* of all the terms: they cancel, their rounding errors do not */
        for (int j = 0; j < n; j++) {
            double delta[3], square = SOFTENING;
            for (int d = 0; d < 3; d++) {
                delta[d] = (double)bodies[j].position[d] - bodies[i].position[d];
                square += delta[d] * delta[d];
            }
            for (int d = 0; d < 3; d++)
                want[d] += delta[d] * bodies[j].mass / (square * sqrt(square));
            magnitude += bodies[j].mass / square;
        }
        for (int d = 0; d < 3; d++)
            if (!check_near(3 * i + d, got[3 * i + d], want[d], 2e-5 * magnitude))
                return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    bench_init("nbody", argc, argv);
    int n = BLOCK * bench_size(5, 50, 158, 264);
    Body *bodies = host_array(n, sizeof *bodies);
    for (int i = 0; i < n; i++) {
        for (int d = 0; d < 3; d++)
            bodies[i].position[d] = random_float(-1, 1);
        bodies[i].mass = random_float(0.5f, 1.5f);
    }

    Buffer *d_bodies = buffer_input(bodies, n * sizeof *bodies);
    Buffer *d_accelerations = buffer_output(3 * n * sizeof(float));
    Launch launch = {
        .kernel = "nbody",
        .grid = {blocks_for(n, BLOCK)},
        .block = {BLOCK},
        .args = {ARG_INT(n), ARG_FLOAT(SOFTENING), ARG_BUFFER(d_bodies),
                 ARG_BUFFER(d_accelerations)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(n, bodies, buffer_download(d_accelerations)));
}
