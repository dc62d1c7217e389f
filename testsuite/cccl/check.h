// What the tests of CCCL share. They hold for every version from 1.17 on.
#pragma once
#include <cstdio>

__managed__ int failures;

// The operand may launch kernels, so the host waits before it counts.
#ifdef __CUDA_ARCH__
#define FAIL() atomicAdd(&failures, 1)
#else
#define FAIL() (cudaDeviceSynchronize(), failures++)
#endif
#define CHECK(...)                                                                                 \
    ((__VA_ARGS__) ? (void)0                                                                       \
                   : (printf("line %d fails: %s\n", __LINE__, #__VA_ARGS__), (void)FAIL()))

inline int verdict()
{
    bool has_run = cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
    puts(has_run && failures == 0 ? "PASS" : "FAIL");
    return !has_run || failures;
}
