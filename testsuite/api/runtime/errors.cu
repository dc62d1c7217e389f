// The last error, and the sticky errors that last until the device is reset.
// RUN: ptxcc %s -o program && ./program 2>messages
// RUN: grep "errors.cu:$(grep -n 'the wild store$' %s | cut -d: -f1):.*error" messages
#include "expect.h"

#include <assert.h>
#include <cuda_profiler_api.h>
#include <pthread.h>

__device__ int initialised = 7;
__managed__ int managed = 8;

__global__ void store(int *address)
{
    *address = 1; // the wild store
}

__global__ void insist(int truth)
{
    assert(truth);
}

__global__ void give_up()
{
    __trap();
}

static void *peek(void *error)
{
    *(cudaError_t *)error = cudaPeekAtLastError();
    return NULL;
}

static void test_last_error()
{
    CHECK(!strcmp(cudaGetErrorName(cudaErrorInvalidValue), "cudaErrorInvalidValue"));
    CHECK(!strcmp(cudaGetErrorString(cudaSuccess), "no error"));
    CHECK(!strcmp(cudaGetErrorString(cudaErrorMemoryAllocation), "out of memory"));
    CHECK(!strcmp(cudaGetErrorName((cudaError_t)1023), "unrecognized error code"));

    cudaSetDevice(no_device);
    cudaDeviceSynchronize(); /* success does not clear it */
    pthread_t thread;
    cudaError_t theirs = cudaErrorUnknown;
    pthread_create(&thread, NULL, peek, &theirs);
    pthread_join(thread, NULL);
    CHECK(theirs == cudaSuccess);
    FAILS(InvalidDevice, cudaPeekAtLastError());
    OK(cudaPeekAtLastError());
    OK(cudaGetLastError());
}

static void test_stickiness()
{
    int *memory = device_zeros(1), value = 3;
    size_t size;
    cudaEvent_t event = new_event();
    OK(cudaMemcpyToSymbol(initialised, &value, sizeof value));

    store<<<1, 1>>>(NULL);
    OK(cudaGetLastError()); /* the launch itself was fine */
    FAILS(IllegalAddress, cudaDeviceSynchronize());
    FAILS(IllegalAddress, cudaGetLastError());
    FAILS(IllegalAddress, cudaMalloc(&memory, 1));
    FAILS(IllegalAddress, cudaMemGetInfo(&size, &size));
    FAILS(IllegalAddress, cudaEventRecord(event));
    FAILS(IllegalAddress, cudaEventQuery(event));
    FAILS(IllegalAddress, cudaStreamSynchronize(0));
    FAILS(IllegalAddress, cudaDeviceGetStreamPriorityRange(&value, &value));
    FAILS(IllegalAddress, cudaCtxResetPersistingL2Cache());
    FAILS(IllegalAddress, cudaProfilerStart());
    FAILS(IllegalAddress, cudaProfilerStop());

    OK(cudaDeviceReset());
    FAILS(InvalidResourceHandle, cudaEventQuery(event));
    OK(cudaMemcpyFromSymbol(&value, initialised, sizeof value));
    CHECK(value == 7 && managed == 8);
}

static void test_kinds_of_fault()
{
    int on_host = 0;
    store<<<1, 1>>>(&on_host);
    FAILS(IllegalAddress, cudaStreamSynchronize(0));
    CHECK(on_host == 0);
    OK(cudaDeviceReset());

    int *memory = device_zeros(2);
    store<<<1, 1>>>((int *)((char *)memory + 1));
    FAILS(MisalignedAddress, cudaMemcpy(&on_host, memory, sizeof on_host, cudaMemcpyDefault));
    OK(cudaDeviceReset());

    insist<<<1, 1>>>(0);
    FAILS(Assert, cudaDeviceSynchronize());
    OK(cudaDeviceReset());

    cudaEvent_t event = new_event();
    give_up<<<1, 1>>>();
    cudaEventRecord(event);
    FAILS(LaunchFailure, cudaEventSynchronize(event));
    FAILS(LaunchFailure, cudaEventCreate(&event));
    OK(cudaDeviceReset());
}

int main()
{
    test_last_error();
    test_stickiness();
    test_kinds_of_fault();
    return verdict();
}
