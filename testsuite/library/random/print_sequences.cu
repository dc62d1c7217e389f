/* Prints random numbers from many seeds, subsequences and offsets, by each way of drawing them.
 *
 * sequences.expected is what this printed with the cuRAND of CUDA 13.0, on the host:
 *
 *     nvcc -DON_HOST '-DQUALIFIERS=static inline __host__ __device__' print_sequences.cu
 */
#include <curand_kernel.h>
#include <stdio.h>

template <class State> __host__ __device__ void print_draws(State *state)
{
    unsigned word = curand(state);
    float uniform = curand_uniform(state);
    double precise = curand_uniform_double(state);
    printf(" %08x %.9g %.17g", word, uniform, precise);
    for (int i = 0; i < 3; i++)
        printf(" %.3f", curand_normal(state));
    for (int i = 0; i < 3; i++)
        printf(" %.9f", curand_normal_double(state));
    for (int i = 0; i < 2; i++) {
        printf(" %.3f", curand_log_normal(state, 0.5f * i, 0.25f));
        printf(" %.9f", curand_log_normal_double(state, 0.5 * i, 0.25));
    }
    printf(" %u", curand_poisson(state, 7.5));
    printf(" %u", curand_poisson(state, 1e6));
    skipahead(1000003, state);
    skipahead_sequence(77, state);
    printf(" %08x\n", curand(state));
}

__host__ __device__ void print_fours(curandStatePhilox4_32_10_t *state)
{
    uint4 words = curand4(state);
    float4 uniform = curand_uniform4(state), normal = curand_normal4(state);
    double2 precise = curand_uniform2_double(state);
    printf("  four %08x %08x %08x %08x %.9g %.3f %.3f %.17g\n", words.x, words.y, words.z, words.w,
           uniform.w, normal.x, normal.w, precise.y);
    float4 skewed = curand_log_normal4(state, 0.5f, 0.25f);
    double4 wide = curand_uniform4_double(state), bell = curand_normal4_double(state);
    printf("  wide %.3f %.17g %.17g %.9f %.9f\n", skewed.z, wide.x, wide.w, bell.y, bell.z);
}

__host__ __device__ void print_all()
{
    const unsigned long long starts[][3] = {
        {0, 0, 0},
        {1984, 1, 0},
        {1234, 959999, 1},
        {42, 0, 6},
        {0x123456789abcdef, 1ULL << 40, 4000000003},
        {~0ULL, ~0ULL, ~0ULL},
    };
    for (const auto &start : starts) {
        curandState xorwow;
        curand_init(start[0], start[1], start[2], &xorwow);
        printf("xorwow");
        print_draws(&xorwow);

        curandStatePhilox4_32_10_t philox;
        curand_init(start[0], start[1], start[2], &philox);
        printf("philox");
        print_draws(&philox);
        print_fours(&philox);

        /* cuRAND's tables for this one reach only 2^51 subsequences. */
        curandStateMRG32k3a_t mrg;
        curand_init(start[0], start[1] % (1ULL << 51), start[2], &mrg);
        printf("mrg32k3a");
        print_draws(&mrg);
    }
    printf("sizes %d %d %d\n", (int)sizeof(curandState), (int)sizeof(curandStateMRG32k3a_t),
           (int)sizeof(curandStatePhilox4_32_10_t));
}

__global__ void print_on_device()
{
    print_all();
}

int main()
{
#ifdef ON_HOST
    print_all();
#else
    print_on_device<<<1, 1>>>();
    return cudaDeviceSynchronize();
#endif
}
