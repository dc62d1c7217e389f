// Small blocks are run several at a time, which no thread may notice.
// RUN: ptxcc -lineinfo %s -o fused
// RUN: for jobs in 1 3; do ptxrun --jobs=$jobs ./fused | grep PASS; done
// RUN: not ptxrun --jobs=1 ./fused fault 2>&1 | FileCheck %s
#include <stdio.h>

// Every thread counts itself once, at the place that its indices name.
__global__ void attend(int *counts, int *warps)
{
    int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    int at = block * blockDim.x * blockDim.y * blockDim.z + thread, warp;
    asm("mov.u32 %0, %%warpid;" : "=r"(warp));
    atomicAdd(&counts[at], 1);
    warps[at] = 100 * warp + __popc(__activemask());
}

// Each block waits for the next, which may be in its own fused block or in another.
__global__ void backwards(volatile int *turn)
{
    if (threadIdx.x == 0) {
        while (*turn != (int)(gridDim.x - 1 - blockIdx.x)) {
        }
        *turn += 1;
    }
}

__global__ void one_fails(int *data)
{
    // CHECK: fused_blocks.cu:[[@LINE+2]]:{{.*}} error: illegal address
    // CHECK: block (11,1,0), thread (37,0,0)
    *(blockIdx.x == 11 && blockIdx.y == 1 && threadIdx.x == 37 ? NULL : data) = 1;
}

enum { ROOM = 1 << 16 };

static bool all_attend(dim3 grid, dim3 block, int *counts, int *warps)
{
    int threads = block.x * block.y * block.z, total = grid.x * grid.y * grid.z * threads;
    cudaMemset(counts, 0, ROOM * sizeof *counts);
    attend<<<grid, block>>>(counts, warps);
    bool is_right = cudaDeviceSynchronize() == cudaSuccess;
    for (int i = 0; i < ROOM; i++)
        is_right &= counts[i] == (i < total);
    for (int i = 0; i < total; i++) {
        int warp = i % threads / 32;
        is_right &= warps[i] == 100 * warp + min(threads - 32 * warp, 32);
    }
    return is_right;
}

int main(int argc, char **)
{
    int *counts, *warps;
    cudaMallocManaged(&counts, ROOM * sizeof *counts);
    cudaMallocManaged(&warps, ROOM * sizeof *warps);
    if (argc > 1) {
        one_fails<<<dim3(13, 2), 40>>>(counts);
        return cudaDeviceSynchronize() != cudaSuccess;
    }

    const dim3 grids[] = {1, 3, 29, {9, 5}, {1, 7}, {17, 2, 3}};
    const dim3 blocks[] = {1, 32, 33, {5, 3, 5}, 128, 300};
    bool is_right = true;
    for (dim3 block : blocks) {
        for (dim3 grid : grids)
            is_right &= all_attend(grid, block, counts, warps);
    }
    *counts = 0;
    backwards<<<43, 20>>>(counts);
    is_right &= cudaDeviceSynchronize() == cudaSuccess && *counts == 43;
    puts(is_right ? "PASS" : "FAIL");
}
