// expect: barrier-divergence
// Barriers that only some threads reach, and wrong masks.
// also: deadlock
// RUN: %S/../expect-faults %s
#include "../cases.h"

#include <cooperative_groups.h>

__global__ void whole_warps(int *out)
{
    if (threadIdx.x >= 32) {
        out[threadIdx.x] = 1;
        __syncthreads(); // <-- whole_warps
        out[threadIdx.x] += out[0];
    }
    __syncthreads();
    out[100 + threadIdx.x] = 1;
}

__global__ void uneven_loop(int *out, int count)
{
    for (int i = threadIdx.x; i < count; i += blockDim.x) {
        out[i] = i;
        __syncthreads(); // <-- uneven_loop
    }
    __syncthreads();
    out[1000 + threadIdx.x] = 1;
}

__global__ void group_barrier(int *out)
{
    cooperative_groups::thread_block block = cooperative_groups::this_thread_block();
    if (threadIdx.x < 16) {
        block.sync(); // <-- group_barrier
        out[threadIdx.x] = 1;
    }
    block.sync();
    out[100 + threadIdx.x] = 1;
}

__global__ void own_lane_left_out(int *out)
{
    out[threadIdx.x] = __shfl_sync(0xffff, threadIdx.x, 0); // <-- own_lane_left_out
}

__global__ void absent_source(int *out)
{
    if (threadIdx.x < 16)
        out[threadIdx.x] = __shfl_sync(0xffff, threadIdx.x, 20); // <-- absent_source
}

__global__ void mask_too_wide(int *out)
{
    if (threadIdx.x < 16)
        out[threadIdx.x] = __ballot_sync(0xffffffff, out[threadIdx.x]); // <-- mask_too_wide
    __syncthreads();
    out[100 + threadIdx.x] = 1;
}

__global__ void met_elsewhere(int *out)
{
    int value = out[threadIdx.x];
    if (threadIdx.x < 16)
        value += __shfl_xor_sync(0xffffffff, value, 1); // <-- met_elsewhere
    out[threadIdx.x] = __shfl_xor_sync(0xffffffff, value, 2);
}

__global__ void sums_absent_lanes(int *out)
{
    int sum = threadIdx.x + 1;
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_down_sync(0x1f, sum, step); // <-- sums_absent_lanes
    if (threadIdx.x == 0)
        *out = sum;
}

void run_cases(int *out)
{
    if (is_case("sums_absent_lanes"))
        sums_absent_lanes<<<1, 5>>>(out);
    if (is_case("whole_warps"))
        whole_warps<<<1, 64>>>(out);
    if (is_case("uneven_loop"))
        uneven_loop<<<1, 64>>>(out, 100);
    if (is_case("group_barrier"))
        group_barrier<<<1, 32>>>(out);
    if (is_case("own_lane_left_out"))
        own_lane_left_out<<<1, 32>>>(out);
    if (is_case("absent_source"))
        absent_source<<<1, 32>>>(out);
    if (is_case("mask_too_wide"))
        mask_too_wide<<<1, 32>>>(out);
    if (is_case("met_elsewhere"))
        met_elsewhere<<<1, 32>>>(out);
}
