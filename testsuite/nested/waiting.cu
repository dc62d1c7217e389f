// The rules before CUDA 12, by which a block can wait for the kernels that it has launched.
// RUN: %S/run-everywhere %s -DCUDA_FORCE_CDP1_IF_SUPPORTED
#include "expect.h"

__global__ void sum(const int *values, int count, int *total)
{
    if (count == 1) {
        *total = *values;
        return;
    }
    int *halves = new int[2];
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    sum<<<1, 1>>>(values, count / 2, &halves[0]);
    sum<<<1, 1, 0, stream>>>(values + count / 2, count - count / 2, &halves[1]);
    GIVES(Success, cudaDeviceSynchronize());
    *total = halves[0] + halves[1];
    delete[] halves;
}

__global__ void add(int *row, int amount)
{
    row[threadIdx.x] += amount;
}

__global__ void by_turns(int *rows)
{
    int *row = &rows[blockIdx.x * blockDim.x];
    if (threadIdx.x == 0) {
        cudaMemsetAsync(row, 0, blockDim.x * sizeof *row);
        __cudaDeviceSynchronizeDeprecationAvoidance();
    }
    for (int turn = 1; turn <= 3; turn++) {
        __syncthreads();
        row[threadIdx.x] *= 10;
        __syncthreads();
        if (threadIdx.x == 0)
            add<<<1, blockDim.x>>>(row, turn);
        __syncthreads();
        if (threadIdx.x == 40)
            cudaDeviceSynchronize();
    }
    __syncthreads();
    HOLDS(row[blockDim.x - 1 - threadIdx.x] == 123);
}

// These rules had no limit on pending launches.
__global__ void count(int *total)
{
    atomicAdd(total, 1);
}
__global__ void many(int *total)
{
    count<<<1, 1>>>(total);
}

int main()
{
    int values[50], *memory = device_zeros(52), *rows;
    for (int i = 0; i < 50; i++)
        values[i] = i;
    OK(cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice));
    OK(cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, 6));
    sum<<<1, 1>>>(memory, 50, &memory[50]);
    CHECK(fetch(&memory[50]) == 1225);
    many<<<9, 256>>>(&memory[51]);
    CHECK(fetch(&memory[51]) == 9 * 256);
    OK(cudaMalloc(&rows, 200 * 64 * sizeof *rows));
    by_turns<<<200, 64>>>(rows);
    return verdict_of_both();
}
