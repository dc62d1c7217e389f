// Many asynchronous copies, whose shared addresses should all be one base and a constant.
// LAUNCH: --grid 2 --block 64 4 FLOATS f32[128]
#include <cuda_pipeline.h>

enum { ROWS = 32, COLUMNS = 64 };

extern "C" __global__ void staged_rows(int tiles, const float *in, float *sums)
{
    __shared__ float stage[ROWS][COLUMNS + 1];
    int t = threadIdx.x;
    float sum = 0;
    for (int tile = 0; tile < tiles; tile++) {
        const float *source = in + (blockIdx.x * tiles + tile) * ROWS * COLUMNS;
#pragma unroll
        for (int row = 0; row < ROWS; row++)
            __pipeline_memcpy_async(&stage[row][t], &source[row * COLUMNS + t], sizeof(float));
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncthreads();
        for (int i = 0; i < 4; i++)
            sum += stage[t % ROWS][t / ROWS * 4 + i];
        __syncthreads();
    }
    sums[blockIdx.x * COLUMNS + t] = sum;
}
