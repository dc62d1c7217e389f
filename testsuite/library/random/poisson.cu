// Poisson numbers have the right mean, variance and skew, whichever method makes them.
#include "../check.h"

#include <curand_kernel.h>

__global__ void measure(double mean)
{
    const int count = 20000;
    curandStatePhilox4_32_10_t state;
    curand_init(7, 0, 0, &state);
    double moments[3] = {};
    for (int i = 0; i < count / 4; i++) {
        uint4 four = curand_poisson4(&state, mean);
        const unsigned draws[] = {four.x, four.y, four.z, four.w};
        for (unsigned draw : draws) {
            double scaled = (draw - mean) / sqrt(mean);
            moments[0] += scaled / count;
            moments[1] += scaled * scaled / count;
            moments[2] += scaled * scaled * scaled / count;
        }
    }
    /* Each bound is about four standard errors. */
    CHECK(fabs(moments[0]) < 0.03 && fabs(moments[1] - 1) < 0.045);
    CHECK(fabs(moments[2] - 1 / sqrt(mean)) < 0.14);
}

int main()
{
    const double means[] = {3, 63.9, 64, 100.5, 4000, 1e5};
    for (double mean : means)
        measure<<<1, 1>>>(mean);
    return verdict();
}
