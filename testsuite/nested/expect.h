/* The Runtime API's checks, and the same for device code, which counts its failures:
 *
 *     GIVES(Name, call)   it returns cudaName, which is then the thread's last error
 *     LEAVES(Name)        that is the thread's last error
 *     HOLDS(condition)
 */
#ifndef TESTSUITE_NESTED_EXPECT_H
#define TESTSUITE_NESTED_EXPECT_H

#include "../api/runtime/expect.h"

#define HOLDS(...) hold(__VA_ARGS__, __LINE__)
#define LEAVES(name) HOLDS(cudaGetLastError() == cuda##name)
#define GIVES(name, ...) (HOLDS((__VA_ARGS__) == cuda##name), LEAVES(name))

static __device__ unsigned device_failures;

static __device__ void hold(bool condition, int line)
{
    if (!condition && atomicAdd(&device_failures, 1) < 10)
        printf("line %d, in device code\n", line);
}

static int verdict_of_both()
{
    unsigned count = 1;
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpyFromSymbol(&count, device_failures, sizeof count));
    CHECK(count == 0);
    OK(cudaDeviceReset());
    return verdict();
}

#endif
