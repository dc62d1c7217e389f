// Sums an array: shuffles within a warp, shared memory within a block, an atomic between blocks.
//
//     ptxcc -run reduce.cu
//     ptxcc --emit=ir reduce.cu
#include <stdio.h>

const int BLOCK = 256, WARP = 32;

__device__ int sum_warp(int value)
{
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffff, value, distance);
    return value;
}

__global__ void sum(const int *values, int count, int *total)
{
    __shared__ int warp_sums[BLOCK / WARP];
    int mine = 0;
    for (int i = blockIdx.x * BLOCK + threadIdx.x; i < count; i += gridDim.x * BLOCK)
        mine += values[i];

    mine = sum_warp(mine);
    if (threadIdx.x % WARP == 0)
        warp_sums[threadIdx.x / WARP] = mine;
    __syncthreads();

    if (threadIdx.x < WARP) {
        mine = sum_warp(threadIdx.x < BLOCK / WARP ? warp_sums[threadIdx.x] : 0);
        if (threadIdx.x == 0)
            atomicAdd(total, mine);
    }
}

int main()
{
    const int count = 1 << 20;
    int *values, *total, expected = 0;
    cudaMallocManaged(&values, count * sizeof(int));
    cudaMallocManaged(&total, sizeof(int));
    for (int i = 0; i < count; i++)
        expected += values[i] = i % 7;
    *total = 0;

    sum<<<64, BLOCK>>>(values, count, total);
    cudaDeviceSynchronize();
    printf("the device has %d, the host %d\n%s\n", *total, expected,
           *total == expected ? "PASS" : "FAIL");
    return *total != expected;
}
