// A kernel that launches itself: each grid adds to its range, then launches a child for each part.
// A child reads what all the threads of its parent wrote, and the host's wait covers every level.
// RUN: %S/run-everywhere %s
#include "expect.h"

constexpr int N = 1000, LEAF = 40;
__device__ int grids, errors;

__global__ void refine(int *data, int count, int depth)
{
    for (int i = threadIdx.x; i < count; i += blockDim.x)
        data[i] = 2 * data[i] + i + depth;
    if (threadIdx.x == 0)
        atomicAdd(&grids, 1);
    __syncthreads(); // The launching threads now see the block's writes, and so do their children.
    if (count <= LEAF || threadIdx.x >= 2)
        return;
    int left = count / 3;
    if (threadIdx.x == 0)
        refine<<<1, 32>>>(data, left, depth + 1);
    else
        refine<<<1, 64>>>(data + left, count - left, depth + 1);
    if (cudaGetLastError() != cudaSuccess)
        atomicAdd(&errors, 1);
}

static int refine_on_host(int *data, int count, int depth)
{
    for (int i = 0; i < count; i++)
        data[i] = 2 * data[i] + i + depth;
    if (count <= LEAF)
        return 1;
    int left = count / 3;
    return 1 + refine_on_host(data, left, depth + 1) +
           refine_on_host(data + left, count - left, depth + 1);
}

int main()
{
    int want[N], got[N], *data, got_grids, got_errors;
    for (int i = 0; i < N; i++)
        want[i] = i * 37 % 101;
    OK(cudaMalloc(&data, sizeof want));
    OK(cudaMemcpy(data, want, sizeof want, cudaMemcpyHostToDevice));
    refine<<<1, 128>>>(data, N, 0);
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpy(got, data, sizeof got, cudaMemcpyDeviceToHost));
    OK(cudaMemcpyFromSymbol(&got_grids, grids, sizeof(int)));
    OK(cudaMemcpyFromSymbol(&got_errors, errors, sizeof(int)));

    int want_grids = refine_on_host(want, N, 0);
    CHECK(got_errors == 0 && got_grids == want_grids);
    for (int i = 0; i < N; i++)
        CHECK(got[i] == want[i]);
    OK(cudaFree(data));
    return verdict_of_both();
}
