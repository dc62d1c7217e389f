// expect: race
// Tiles that are used while a copy may still be writing them.
// RUN: %S/../expect-faults %s -arch=sm_80
// RUN: NVCC= %S/../expect-faults %s
#include "../cases.h"

#include <cuda_pipeline.h>

__global__ void no_wait(int *data)
{
    __shared__ int tile[32];
    __pipeline_memcpy_async(tile + threadIdx.x, data + threadIdx.x, sizeof(int));
    __pipeline_commit();
    __syncthreads();
    data[32 + threadIdx.x] = tile[31 - threadIdx.x]; // <-- no_wait
}

__global__ void no_commit(int *data)
{
    __shared__ int tile[32];
    __pipeline_memcpy_async(tile + threadIdx.x, data + threadIdx.x, sizeof(int));
    __pipeline_wait_prior(0);
    data[32 + threadIdx.x] = tile[threadIdx.x]; // <-- no_commit
}

__global__ void one_short(int *data)
{
    __shared__ int4 tiles[2][32];
    for (int stage = 0; stage < 2; stage++) {
        __pipeline_memcpy_async(&tiles[stage][threadIdx.x], data + 4 * threadIdx.x, sizeof(int4));
        __pipeline_commit();
    }
    __pipeline_wait_prior(1);
    data[128 + threadIdx.x] = tiles[0][threadIdx.x].x;
    data[256 + threadIdx.x] = tiles[1][threadIdx.x].w; // <-- one_short
}

__global__ void barrier_first(int *data)
{
    __shared__ int tile[64];
    __pipeline_memcpy_async(tile + threadIdx.x, data + threadIdx.x, sizeof(int));
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    data[64 + threadIdx.x] = tile[63 - threadIdx.x]; // <-- barrier_first
}

void run_cases(int *out)
{
    if (is_case("no_wait"))
        no_wait<<<1, 32>>>(out);
    if (is_case("no_commit"))
        no_commit<<<1, 32>>>(out);
    if (is_case("one_short"))
        one_short<<<1, 32>>>(out);
    if (is_case("barrier_first"))
        barrier_first<<<1, 64>>>(out);
}
