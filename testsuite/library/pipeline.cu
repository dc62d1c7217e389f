// Asynchronous copies to shared memory, with the instruction and without.
// RUN: check_program %s
// RUN: check_program %s -arch=sm_80
#include "check.h"

#include <cuda_pipeline.h>

__device__ int4 source[32];

__global__ void copy()
{
    __shared__ int4 tile[3][32];
    int lane = threadIdx.x;
    source[lane] = {lane, 1, 2, -1};
    tile[1][lane] = tile[2][lane] = {9, 9, 9, 9};
    __pipeline_memcpy_async(&tile[0][lane], &source[lane], sizeof(int4));
    __pipeline_commit();
    __pipeline_memcpy_async(&tile[1][lane], &source[lane].y, sizeof(int));
    __pipeline_memcpy_async(&tile[2][lane], &source[lane].z, sizeof(int2), 3);
    __pipeline_commit();

    __pipeline_wait_prior(1);
    __barrier_sync(1);
    CHECK(tile[0][31 - lane].x == 31 - lane && tile[0][lane].w == -1);
    __pipeline_wait_prior(0);
    CHECK(tile[1][lane].x == 1 && tile[1][lane].y == 9);
    CHECK(tile[2][lane].x == 2 && tile[2][lane].y == 0xff && tile[2][lane].z == 9);
}

int main()
{
    copy<<<1, 32>>>();
    return verdict();
}
