/* Checks that work on the host and the device, for self-checking programs. */
#ifndef TESTSUITE_LIBRARY_CHECK_H
#define TESTSUITE_LIBRARY_CHECK_H

#include <stdio.h>

__device__ unsigned device_failures, device_checks;
static unsigned host_failures;

__host__ __device__ __noinline__ void check(bool holds, const char *text, int line)
{
#ifdef __CUDA_ARCH__
    device_checks = 1;
    bool is_reported = !holds && atomicAdd(&device_failures, 1) < 20;
#else
    bool is_reported = !holds && host_failures++ < 20;
#endif
    if (is_reported)
        printf("line %d: %s\n", line, text);
}

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __LINE__)

/* Hides a constant from the optimiser, so that the instruction under test really runs. */
template <class Value> __host__ __device__ Value opaque(Value value)
{
    volatile Value hidden = value;
    return hidden;
}

/* What main returns. */
static int verdict()
{
    unsigned failures = 0, checks = 0;
    CHECK(cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess);
    cudaMemcpyFromSymbol(&failures, device_failures, sizeof failures);
    cudaMemcpyFromSymbol(&checks, device_checks, sizeof checks);
    bool passed = checks > 0 && failures + host_failures == 0;
    puts(passed ? "PASS" : "FAIL");
    return !passed;
}

#endif
