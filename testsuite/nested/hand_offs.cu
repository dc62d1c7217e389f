// Ways in which data correctly passes between grids. The checkers must report nothing.
// RUN: %S/run-everywhere %s
#include "expect.h"

__global__ void total(const int *values, int count, int wanted)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    HOLDS(sum == wanted);
}

__global__ void nothing() {}

__global__ void after_syncwarp(int *values)
{
    values[threadIdx.x] = 1;
    __syncwarp();
    if (threadIdx.x % 32 == 5)
        total<<<1, 2>>>(&values[threadIdx.x - 5], 32, 32);
}

// The last block to finish launches for all.
__global__ void last_block(int *values, int *finished)
{
    values[blockIdx.x * blockDim.x + threadIdx.x] = 2;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0 && atomicAdd(finished, 1) == gridDim.x - 1)
        total<<<1, 1>>>(values, gridDim.x * blockDim.x, 2 * gridDim.x * blockDim.x);
}

// And the last child.
__global__ void part(int *values, int index, int *finished)
{
    values[index] = 3;
    __threadfence();
    if (atomicAdd(finished, 1) == 7)
        total<<<1, 1>>>(values, 8, 24);
}

__global__ void last_child(int *values, int *finished)
{
    part<<<1, 1, 0, cudaStreamFireAndForget>>>(values, threadIdx.x, finished);
}

// Children that only read, or only use atomics, need no order.
__global__ void add(int *sum, const int *value)
{
    atomicAdd(sum, *value);
}

__global__ void gather(int *values)
{
    add<<<2, 2, 0, cudaStreamFireAndForget>>>(&values[8], &values[0]);
    atomicAdd(&values[8], values[0]);
    if (threadIdx.x == 0)
        total<<<1, 1, 0, cudaStreamTailLaunch>>>(&values[8], 1, 8 * 5 * 3);
}

// Grids reach one array by bytes, words and vectors.
template <class T> __global__ void fill(T *values, T value)
{
    values[threadIdx.x] = value;
}

__global__ void sizes(int *values)
{
    fill<<<1, 16>>>((int4 *)values, {1, 1, 1, 1});
    total<<<1, 1>>>(values, 64, 64);
    fill<<<1, 128>>>((char *)values, (char)0);
    fill<<<1, 8>>>((long long *)values, 2LL);
    total<<<1, 1>>>(values, 64, 48);
}

int main()
{
    int *values = device_zeros(256);
    after_syncwarp<<<1, 128>>>(values);
    last_block<<<4, 64>>>(values, device_zeros(1));
    last_child<<<1, 8>>>(values, device_zeros(1));
    OK(cudaMemset(&values[8], 0, sizeof *values));
    gather<<<1, 8>>>(values);
    sizes<<<1, 1>>>(values);
    return verdict_of_both();
}
