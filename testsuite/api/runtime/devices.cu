// The device, its properties and its settings.
// RUN: ptxcc -run %s
#include "expect.h"

#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>

static void test_choice()
{
    int version = 0, count = 0, device = -1;
    OK(cudaRuntimeGetVersion(&version));
    CHECK(version == CUDART_VERSION);
    FAILS(InvalidValue, cudaRuntimeGetVersion(NULL));
    OK(cudaDriverGetVersion(&version));
    CHECK(version >= 11000);
    FAILS(InvalidValue, cudaDriverGetVersion(NULL));

    OK(cudaGetDeviceCount(&count));
    CHECK(count >= 1);
    FAILS(InvalidValue, cudaGetDeviceCount(NULL));
    OK(cudaInitDevice(0, 0, 0));
    FAILS(InvalidDevice, cudaInitDevice(count, 0, 0));
    OK(cudaSetDevice(0));
    FAILS(InvalidDevice, cudaSetDevice(count));
    FAILS(InvalidDevice, cudaSetDevice(-1));
    OK(cudaGetDevice(&device));
    CHECK(device == 0);
    FAILS(InvalidValue, cudaGetDevice(NULL));

    cudaDeviceProp wanted = {};
    device = -1;
    OK(cudaChooseDevice(&device, &wanted));
    CHECK(device == 0);
    FAILS(InvalidValue, cudaChooseDevice(&device, NULL));

    char bus[32];
    device = -1;
    OK(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
    OK(cudaDeviceGetByPCIBusId(&device, bus));
    CHECK(device == 0);
    FAILS(InvalidDevice, cudaDeviceGetPCIBusId(bus, sizeof bus, no_device));
    FAILS(InvalidValue, cudaDeviceGetPCIBusId(NULL, sizeof bus, 0));
    FAILS(InvalidDevice, cudaDeviceGetByPCIBusId(&device, "00ff:ff:1f.0"));
    FAILS(InvalidValue, cudaDeviceGetByPCIBusId(&device, NULL));
}

static int attribute(cudaDeviceAttr which)
{
    int value = -1;
    OK(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

static void test_properties()
{
    cudaDeviceProp has;
    size_t available = 0, total = 0;
    OK(cudaGetDeviceProperties(&has, 0));
    OK(cudaMemGetInfo(&available, &total));
    CHECK(has.name[0] && has.totalGlobalMem == total && available > 0 && available <= total);
    CHECK(has.warpSize == 32 && has.maxThreadsPerBlock == 1024 && has.maxThreadsDim[2] == 64);
    CHECK(has.maxGridSize[0] == 0x7fffffff && has.maxGridSize[1] == 65535);
    CHECK(has.sharedMemPerBlock == 48 << 10 && has.totalConstMem == 64 << 10);
    CHECK(has.sharedMemPerBlockOptin + has.reservedSharedMemPerBlock ==
          has.sharedMemPerMultiprocessor);
    CHECK(has.managedMemory && has.unifiedAddressing && has.cooperativeLaunch);
    CHECK(has.major == attribute(cudaDevAttrComputeCapabilityMajor));
    CHECK(has.multiProcessorCount == attribute(cudaDevAttrMultiProcessorCount));
    CHECK(has.maxThreadsPerMultiProcessor == attribute(cudaDevAttrMaxThreadsPerMultiProcessor));

    int value;
    FAILS(InvalidDevice, cudaGetDeviceProperties(&has, no_device));
    FAILS(InvalidValue, cudaGetDeviceProperties(NULL, 0));
    FAILS(InvalidDevice, cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, no_device));
    FAILS(InvalidValue, cudaDeviceGetAttribute(&value, (cudaDeviceAttr)0, 0));
}

static void test_settings()
{
    unsigned flags = 0;
    OK(cudaSetDeviceFlags(cudaDeviceScheduleYield | cudaDeviceMapHost));
    OK(cudaGetDeviceFlags(&flags));
    CHECK(flags == (cudaDeviceScheduleYield | cudaDeviceMapHost));
    FAILS(InvalidValue, cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
    FAILS(InvalidValue, cudaGetDeviceFlags(NULL));

    cudaFuncCache cache = cudaFuncCachePreferNone;
    OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferShared));
    OK(cudaDeviceGetCacheConfig(&cache));
    CHECK(cache == cudaFuncCachePreferShared);
    FAILS(InvalidValue, cudaDeviceSetCacheConfig((cudaFuncCache)9));
    FAILS(InvalidValue, cudaDeviceGetCacheConfig(NULL));

    cudaSharedMemConfig banks = cudaSharedMemBankSizeDefault;
    OK(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
    OK(cudaDeviceGetSharedMemConfig(&banks));
    CHECK(banks == cudaSharedMemBankSizeFourByte);
    FAILS(InvalidValue, cudaDeviceSetSharedMemConfig((cudaSharedMemConfig)3));
    FAILS(InvalidValue, cudaDeviceGetSharedMemConfig(NULL));

    OK(cudaCtxResetPersistingL2Cache());
    OK(cudaProfilerStart());
    nvtxRangePushA("a range");
    nvtxRangePop();
    OK(cudaProfilerStop());
}

__global__ void try_heap(size_t size, int *is_allocated)
{
    void *memory = malloc(size);
    *is_allocated = memory != NULL;
    free(memory);
}

static bool heap_holds(size_t size)
{
    int *is_allocated = device_zeros(1);
    try_heap<<<1, 1>>>(size, is_allocated);
    return fetch(is_allocated);
}

static void test_limits()
{
    size_t value = 0;
    OK(cudaDeviceGetLimit(&value, cudaLimitMallocHeapSize));
    CHECK(value == 8 << 20 && !heap_holds(20 << 20));

    OK(cudaDeviceReset());
    OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
    CHECK(heap_holds(20 << 20));
    OK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    OK(cudaDeviceGetLimit(&value, cudaLimitStackSize));
    CHECK(value == 4096);
    FAILS(InvalidValue, cudaDeviceSetLimit(cudaLimitStackSize, too_much));
    FAILS(InvalidValue, cudaDeviceGetLimit(NULL, cudaLimitStackSize));
    FAILS(UnsupportedLimit, cudaDeviceSetLimit((cudaLimit)7, 1));
    FAILS(UnsupportedLimit, cudaDeviceGetLimit(&value, (cudaLimit)7));

    OK(cudaDeviceReset());
    OK(cudaDeviceGetLimit(&value, cudaLimitStackSize));
    CHECK(value == 1024);
}

/* A device is never its own peer. */
static void test_peers()
{
    int answer = -1;
    OK(cudaDeviceCanAccessPeer(&answer, 0, 0));
    CHECK(answer == 0);
    FAILS(InvalidDevice, cudaDeviceCanAccessPeer(&answer, 0, no_device));
    FAILS(InvalidDevice, cudaDeviceGetP2PAttribute(&answer, cudaDevP2PAttrAccessSupported, 0, 0));
    FAILS(InvalidDevice, cudaDeviceEnablePeerAccess(0, 0));
    FAILS(InvalidDevice, cudaDeviceEnablePeerAccess(no_device, 0));
    FAILS(PeerAccessNotEnabled, cudaDeviceDisablePeerAccess(0));
    FAILS(InvalidDevice, cudaDeviceDisablePeerAccess(no_device));
}

static void test_valid_devices()
{
    int first = 0, absent = no_device;
    OK(cudaSetValidDevices(&first, 1));
    FAILS(InvalidDevice, cudaSetValidDevices(&absent, 1));
    FAILS(InvalidValue, cudaSetValidDevices(NULL, 1));
}

int main()
{
    test_valid_devices();
    test_choice();
    test_properties();
    test_settings();
    test_limits();
    test_peers();
    return verdict();
}
