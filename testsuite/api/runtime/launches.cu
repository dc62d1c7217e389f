// The ways to launch a kernel, their limits, and the questions about one.
// RUN: ptxcc -run %s 2>messages
// RUN: grep "cannot launch kernel 'count(int\*)': blockDim.z is 65, and must be from 1 to 64" messages
// RUN: grep "launches.cu:$(grep -n 'too deep$' %s | cut -d: -f1): note: the launch is here" messages
#include "expect.h"

#include <cooperative_groups.h>

__global__ void count(int *total)
{
    atomicAdd(total, 1);
}

__global__ void __launch_bounds__(64) reverse(int *values, int size)
{
    __shared__ int fixed[256];
    extern __shared__ int sized[];
    fixed[threadIdx.x] = sized[size / sizeof(int) - 1 - threadIdx.x] = threadIdx.x;
    __syncthreads();
    values[threadIdx.x] = fixed[63 - threadIdx.x] + sized[size / sizeof(int) - 1];
}

__global__ void count_together(int *total, int *seen)
{
    atomicAdd(total, 1);
    cooperative_groups::this_grid().sync();
    atomicAdd(seen, *total == gridDim.x * blockDim.x);
}

static void not_a_kernel() {}
const void *const no_kernel = (const void *)not_a_kernel;

static void test_launches()
{
    int *total = device_zeros(1);
    void *arguments[] = {&total};
    cudaLaunchConfig_t configuration = {};
    configuration.gridDim = configuration.blockDim = 2;
    OK(cudaLaunchKernel((const void *)count, dim3(2, 5), dim3(10, 5, 2), arguments, 0, 0));
    OK(cudaLaunchKernelExC(&configuration, (const void *)count, arguments));
    OK(cudaLaunchKernelEx(&configuration, count, total));
    CHECK(fetch(total) == 1008);

    count<<<1, dim3(1, 1, 65)>>>(total); // too deep
    FAILS(InvalidConfiguration, cudaPeekAtLastError());
    FAILS(InvalidConfiguration, cudaLaunchKernel(count, 0, 1, arguments));
    FAILS(InvalidConfiguration, cudaLaunchKernel(count, dim3(1, 65536), 1, arguments));
    FAILS(InvalidConfiguration, cudaLaunchKernel(count, 1, dim3(32, 33), arguments));
    FAILS(InvalidDeviceFunction, cudaLaunchKernel(no_kernel, 1, 1, arguments, 0, 0));
    FAILS(InvalidResourceHandle, cudaLaunchKernel(count, 1, 1, arguments, 0, dead_stream()));
    FAILS(InvalidDeviceFunction, cudaLaunchKernelExC(&configuration, no_kernel, arguments));
    CHECK(fetch(total) == 1008);
}

static void test_attributes()
{
    int *values = device_zeros(64), size = 60 << 10;
    void *arguments[] = {&values, &size};
    cudaFuncAttributes has;
    OK(cudaFuncGetAttributes(&has, reverse));
    CHECK(has.sharedSizeBytes == 1024 && has.maxThreadsPerBlock == 64 && has.numRegs > 0);
    CHECK(has.maxDynamicSharedSizeBytes == 47 << 10);

    FAILS(InvalidValue, cudaLaunchKernel(reverse, 1, 64, arguments, size));
    OK(cudaFuncSetAttribute(reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, size));
    OK(cudaLaunchKernel(reverse, 1, 64, arguments, size));
    CHECK(fetch(values + 1) == 62);
    FAILS(InvalidValue, cudaLaunchKernel(reverse, 1, 65, arguments, size));
    FAILS(InvalidValue,
          cudaFuncSetAttribute(reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));

    const char *name = "";
    cudaFunction_t function = NULL;
    OK(cudaFuncSetCacheConfig(count, cudaFuncCachePreferL1));
    OK(cudaFuncSetSharedMemConfig(count, cudaSharedMemBankSizeFourByte));
    OK(cudaFuncGetName(&name, count));
    OK(cudaGetFuncBySymbol(&function, (const void *)count));
    CHECK(!strcmp(name, "_Z5countPi") && function);

    FAILS(InvalidDeviceFunction, cudaFuncGetAttributes(&has, no_kernel));
    FAILS(InvalidDeviceFunction,
          cudaFuncSetAttribute(no_kernel, cudaFuncAttributePreferredSharedMemoryCarveout, 0));
    FAILS(InvalidDeviceFunction, cudaFuncSetCacheConfig(no_kernel, cudaFuncCachePreferL1));
    FAILS(InvalidValue, cudaFuncSetSharedMemConfig(count, (cudaSharedMemConfig)3));
    FAILS(InvalidDeviceFunction, cudaFuncGetName(&name, no_kernel));
    FAILS(InvalidDeviceFunction, cudaGetFuncBySymbol(&function, no_kernel));
}

static void test_occupancy(const cudaDeviceProp &device)
{
    int blocks = 0, grid = 0, block = 0;
    size_t shared = 0;
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, count, 256, 0));
    CHECK(blocks == device.maxThreadsPerMultiProcessor / 256);
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, count, 32, 0, 0));
    CHECK(blocks == device.maxBlocksPerMultiProcessor);
    OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, count));
    CHECK(grid * block == device.multiProcessorCount * device.maxThreadsPerMultiProcessor);

    OK(cudaOccupancyAvailableDynamicSMemPerBlock(&shared, count, 8, 32));
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, count, 32, shared));
    CHECK(blocks == 8);
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, count, 32, shared + 1));
    CHECK(blocks == 7);

    FAILS(InvalidValue, cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, count, 0, 0));
    FAILS(InvalidDeviceFunction,
          cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, no_kernel, 32, 0, 0));
    FAILS(InvalidValue, cudaOccupancyAvailableDynamicSMemPerBlock(&shared, count, 1000, 32));
}

static void test_cooperation(const cudaDeviceProp &device)
{
    int *total = device_zeros(1), *seen = device_zeros(1), blocks = 0;
    void *arguments[] = {&total, &seen};
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, count_together, 128, 0));
    blocks *= device.multiProcessorCount;
    OK(cudaLaunchCooperativeKernel(count_together, blocks, 128, arguments));
    CHECK(fetch(seen) == blocks * 128);
    FAILS(CooperativeLaunchTooLarge,
          cudaLaunchCooperativeKernel(count_together, blocks + 1, 128, arguments));
    FAILS(InvalidConfiguration, cudaLaunchCooperativeKernel(count_together, 1, 2048, arguments));
}

/* The event is not reached before the kernel is, and a launch that is refused does nothing. */
static void test_launch_attributes()
{
    int *number = device_zeros(1);
    cudaLaunchAttribute attribute = {cudaLaunchAttributeLaunchCompletionEvent};
    cudaLaunchConfig_t configuration = {1, 1, 0, new_stream(), &attribute, 1};
    cudaEvent_t &event = attribute.val.launchCompletionEvent.event = new_event();
    FAILS(InvalidValue, cudaLaunchKernelEx(&configuration, append_digit, number, 1));

    OK(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    Gate gate(configuration.stream);
    OK(cudaLaunchKernelEx(&configuration, append_digit, number, 2));
    FAILS(NotReady, cudaEventQuery(event));
    gate.open();
    CHECK(fetch(number) == 2);

    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = true;
    configuration.gridDim = 1 << 20;
    FAILS(CooperativeLaunchTooLarge, cudaLaunchKernelEx(&configuration, append_digit, number, 3));
}

static void test_handles()
{
    int *number = device_zeros(1), digit = 4;
    size_t offset = 0, size = 0;
    cudaKernel_t handle = NULL;
    void *arguments[] = {&number, &digit};
    OK(cudaGetKernel(&handle, append_digit));
    OK(cudaLaunchKernel((const void *)handle, 1, 1, arguments, 0, 0));
    OK(cudaFuncGetParamInfo((const void *)append_digit, 1, &offset, &size));
    CHECK(fetch(number) == 4 && offset == 8 && size == 4);
    FAILS(InvalidValue, cudaFuncGetParamInfo((const void *)append_digit, 2, &offset, &size));
    FAILS(InvalidDeviceFunction, cudaGetKernel(&handle, (const void *)&digit));
}

int main()
{
    test_handles();
    cudaDeviceProp device;
    OK(cudaGetDeviceProperties(&device, 0));
    test_launches();
    test_launch_attributes();
    test_attributes();
    test_occupancy(device);
    test_cooperation(device);
    return verdict();
}
