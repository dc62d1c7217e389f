// expect: misaligned
// Accesses at addresses that are not multiples of their size.
// RUN: %S/../expect-faults %s
#include "../cases.h"

__global__ void shared_double(int *out, int skip)
{
    extern __shared__ int words[];
    double *doubles = (double *)(words + skip);
    doubles[threadIdx.x] = 1; // <-- shared_double
    __syncthreads();
    out[threadIdx.x] = (int)doubles[0];
}

__global__ void local_word(int *out, int skip)
{
    alignas(8) char bytes[16];
    for (int i = 0; i < 16; i++)
        bytes[i] = (char)out[i];
    out[0] = *(int *)(bytes + skip); // <-- local_word
}

__global__ void global_atomic(char *bytes)
{
    atomicAdd((int *)(bytes + 2), 1); // <-- global_atomic
}

__global__ void one_lane(char *bytes)
{
    *(short *)(bytes + 4 * threadIdx.x + (threadIdx.x == 45)) = 1; // <-- one_lane
}

void run_cases(int *out)
{
    if (is_case("shared_double"))
        shared_double<<<1, 8, 256>>>(out, 1);
    if (is_case("local_word"))
        local_word<<<1, 1>>>(out, 3);
    if (is_case("global_atomic"))
        global_atomic<<<2, 32>>>((char *)out);
    if (is_case("one_lane"))
        one_lane<<<1, 64>>>((char *)out);
}
