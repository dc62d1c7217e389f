// expect: deadlock
// Waits that nothing can end, in shared and in global memory.
// RUN: %S/../expect-faults %s
#include "../cases.h"

__global__ void never_released(int *out)
{
    __shared__ int lock;
    if (threadIdx.x == 0)
        lock = 0;
    __syncthreads();
    while (atomicCAS(&lock, 0, 1) != 0) {} // <-- never_released
    out[threadIdx.x] = 1;
}

__global__ void each_waits_for_other(volatile int *flags)
{
    while (flags[1 - blockIdx.x] == 0) {} // <-- each_waits_for_other
    flags[blockIdx.x] = 1;
}

__global__ void two_barriers()
{
    asm volatile("bar.sync %0, 64;" ::"r"(1 + threadIdx.x / 32)); // <-- two_barriers
}

void run_cases(int *out)
{
    if (is_case("never_released"))
        never_released<<<1, 64>>>(out);
    if (is_case("each_waits_for_other"))
        each_waits_for_other<<<2, 1>>>(out);
    if (is_case("two_barriers"))
        two_barriers<<<1, 64>>>();
}
