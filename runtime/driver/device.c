/* The one device, as the API describes it. docs/runtime.md lists these figures for users. */
#include "runtime/driver/driver.h"

#include <string.h>

#define DEVICE_NAME "ptxcc executor"
#define BUS_ID "0000:00:00.0"

/* What is not listed is 0: the device lacks it. */
static const int attributes[CU_DEVICE_ATTRIBUTE_MAX] = {
#define HAS(name, value) [CU_DEVICE_ATTRIBUTE_##name] = value
    HAS(COMPUTE_CAPABILITY_MAJOR, DEVICE_CAPABILITY_MAJOR),
    HAS(COMPUTE_CAPABILITY_MINOR, DEVICE_CAPABILITY_MINOR),
    HAS(MULTIPROCESSOR_COUNT, DEVICE_MULTIPROCESSORS),
    HAS(CLOCK_RATE, DEVICE_CLOCK_KHZ),
    HAS(WARP_SIZE, DEVICE_WARP_SIZE),
    HAS(MAX_THREADS_PER_BLOCK, DEVICE_MAX_BLOCK_THREADS),
    HAS(MAX_BLOCK_DIM_X, DEVICE_MAX_BLOCK_X),
    HAS(MAX_BLOCK_DIM_Y, DEVICE_MAX_BLOCK_Y),
    HAS(MAX_BLOCK_DIM_Z, DEVICE_MAX_BLOCK_Z),
    HAS(MAX_GRID_DIM_X, DEVICE_MAX_GRID_X),
    HAS(MAX_GRID_DIM_Y, DEVICE_MAX_GRID_Y),
    HAS(MAX_GRID_DIM_Z, DEVICE_MAX_GRID_Z),
    HAS(MAX_THREADS_PER_MULTIPROCESSOR, DEVICE_MULTIPROCESSOR_THREADS),
    HAS(MAX_BLOCKS_PER_MULTIPROCESSOR, DEVICE_MULTIPROCESSOR_BLOCKS),
    HAS(MAX_REGISTERS_PER_BLOCK, DEVICE_MULTIPROCESSOR_REGISTERS),
    HAS(MAX_REGISTERS_PER_MULTIPROCESSOR, DEVICE_MULTIPROCESSOR_REGISTERS),
    HAS(MAX_SHARED_MEMORY_PER_BLOCK, DEVICE_BLOCK_SHARED),
    HAS(MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, DEVICE_BLOCK_SHARED_OPT_IN),
    HAS(MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, DEVICE_MULTIPROCESSOR_SHARED),
    HAS(RESERVED_SHARED_MEMORY_PER_BLOCK, DEVICE_RESERVED_SHARED),
    HAS(TOTAL_CONSTANT_MEMORY, DEVICE_CONSTANT_SIZE),
    HAS(MAX_PITCH, MAX_PITCH),

    /* These describe nothing real, but programs divide by them. */
    HAS(MEMORY_CLOCK_RATE, DEVICE_CLOCK_KHZ),
    HAS(GLOBAL_MEMORY_BUS_WIDTH, 128),
    HAS(L2_CACHE_SIZE, 2 << 20),
    HAS(MAX_PERSISTING_L2_CACHE_SIZE, 1 << 20),
    HAS(MAX_ACCESS_POLICY_WINDOW_SIZE, 1 << 27),
    HAS(SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, 2),
    HAS(MEM_SYNC_DOMAIN_COUNT, 1),
    HAS(NUMA_ID, -1),

    HAS(TEXTURE_ALIGNMENT, DEVICE_ALLOCATION_ALIGNMENT),
    HAS(SURFACE_ALIGNMENT, DEVICE_ALLOCATION_ALIGNMENT),
    HAS(TEXTURE_PITCH_ALIGNMENT, PITCH_ALIGNMENT),
    HAS(MAXIMUM_TEXTURE1D_WIDTH, 131072),
    HAS(MAXIMUM_TEXTURE1D_LINEAR_WIDTH, MAX_LINEAR_TEXELS),
    HAS(MAXIMUM_TEXTURE1D_LAYERED_WIDTH, 32768),
    HAS(MAXIMUM_TEXTURE1D_LAYERED_LAYERS, 2048),
    HAS(MAXIMUM_TEXTURE2D_WIDTH, 131072),
    HAS(MAXIMUM_TEXTURE2D_HEIGHT, 65536),
    HAS(MAXIMUM_TEXTURE2D_LINEAR_WIDTH, 131072),
    HAS(MAXIMUM_TEXTURE2D_LINEAR_HEIGHT, 65000),
    HAS(MAXIMUM_TEXTURE2D_LINEAR_PITCH, 2097120),
    HAS(MAXIMUM_TEXTURE2D_LAYERED_WIDTH, 32768),
    HAS(MAXIMUM_TEXTURE2D_LAYERED_HEIGHT, 32768),
    HAS(MAXIMUM_TEXTURE2D_LAYERED_LAYERS, 2048),
    HAS(MAXIMUM_TEXTURE3D_WIDTH, 16384),
    HAS(MAXIMUM_TEXTURE3D_HEIGHT, 16384),
    HAS(MAXIMUM_TEXTURE3D_DEPTH, 16384),
    HAS(MAXIMUM_TEXTURE2D_GATHER_WIDTH, 32768),
    HAS(MAXIMUM_TEXTURE2D_GATHER_HEIGHT, 32768),
    HAS(MAXIMUM_TEXTURECUBEMAP_WIDTH, 32768),
    HAS(MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH, 32768),
    HAS(MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS, 2046),
    HAS(MAXIMUM_SURFACE1D_WIDTH, 32768),
    HAS(MAXIMUM_SURFACE1D_LAYERED_WIDTH, 32768),
    HAS(MAXIMUM_SURFACE1D_LAYERED_LAYERS, 2048),
    HAS(MAXIMUM_SURFACE2D_WIDTH, 131072),
    HAS(MAXIMUM_SURFACE2D_HEIGHT, 65536),
    HAS(MAXIMUM_SURFACE2D_LAYERED_WIDTH, 32768),
    HAS(MAXIMUM_SURFACE2D_LAYERED_HEIGHT, 32768),
    HAS(MAXIMUM_SURFACE2D_LAYERED_LAYERS, 2048),
    HAS(MAXIMUM_SURFACE3D_WIDTH, 16384),
    HAS(MAXIMUM_SURFACE3D_HEIGHT, 16384),
    HAS(MAXIMUM_SURFACE3D_DEPTH, 16384),
    HAS(MAXIMUM_SURFACECUBEMAP_WIDTH, 32768),
    HAS(MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH, 32768),
    HAS(MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS, 2046),

    HAS(GPU_OVERLAP, true),
    HAS(ASYNC_ENGINE_COUNT, 2),
    HAS(CONCURRENT_KERNELS, true),
    HAS(STREAM_PRIORITIES_SUPPORTED, true),
    HAS(COOPERATIVE_LAUNCH, true),
    HAS(COMPUTE_PREEMPTION_SUPPORTED, true),
    HAS(GLOBAL_L1_CACHE_SUPPORTED, true),
    HAS(LOCAL_L1_CACHE_SUPPORTED, true),
    HAS(UNIFIED_ADDRESSING, true),
    HAS(MANAGED_MEMORY, true),
    HAS(CONCURRENT_MANAGED_ACCESS, true),
    HAS(CAN_MAP_HOST_MEMORY, true),
    HAS(HOST_REGISTER_SUPPORTED, true),
    HAS(CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM, true),
    HAS(HOST_NATIVE_ATOMIC_SUPPORTED, true),
    HAS(MEMORY_POOLS_SUPPORTED, true),
    HAS(HOST_MEMORY_POOLS_SUPPORTED, true),
    HAS(HOST_NUMA_MEMORY_POOLS_SUPPORTED, true),
    HAS(VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, true),
    HAS(CAN_TEX2D_GATHER, true),
#undef HAS
};

int device_attribute(CUdevice_attribute which)
{
    return attributes[which];
}

CUresult check_device(CUdevice device)
{
    return check_driver() ?: require_else(device == 0, CUDA_ERROR_INVALID_DEVICE);
}

static CUresult answer_text(char *buffer, int size, const char *text)
{
    if (!buffer || size <= 0)
        return CUDA_ERROR_INVALID_VALUE;
    snprintf(buffer, size, "%s", text);
    return CUDA_SUCCESS;
}

static size_t total_memory(void)
{
    size_t available, total;
    device_memory_usage(driver.device, &available, &total);
    return total;
}

CUresult cuDeviceGetCount(int *count)
{
    HOLD_DRIVER_LOCK;
    return check_driver() ?: ANSWER(count, 1);
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    HOLD_DRIVER_LOCK;
    return check_device(ordinal) ?: ANSWER(device, ordinal);
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    return check_device(device) ?: answer_text(name, size, DEVICE_NAME);
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    return check_device(device) ?: ANSWER(uuid, (CUuuid){DEVICE_NAME});
}

CUresult cuDeviceTotalMem(size_t *size, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    return check_device(device) ?: ANSWER(size, total_memory());
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute which, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_device(device) ?: require(which > 0 && which < CU_DEVICE_ATTRIBUTE_MAX);
    return error ?: ANSWER(value, attributes[which]);
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device)
{
    return cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device)
               ?: cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

CUresult cuDeviceGetPCIBusId(char *text, int size, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    return check_device(device) ?: answer_text(text, size, BUS_ID);
}

CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *text)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_driver() ?: require(text && strchr(text, ':'));
    if (error)
        return error;
    /* However much of the address is spelt out, each of our numbers is 0. */
    return require_else(!text[strspn(text, "0:.")], CUDA_ERROR_INVALID_DEVICE) ?: ANSWER(device, 0);
}

/* A device is not its own peer, and there is no other. */

CUresult cuDeviceCanAccessPeer(int *can, CUdevice device, CUdevice peer)
{
    HOLD_DRIVER_LOCK;
    return check_device(device) ?: check_device(peer) ?: ANSWER(can, false);
}

CUresult cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute which, CUdevice device,
                                 CUdevice peer)
{
    (void)which, (void)device, (void)peer;
    HOLD_DRIVER_LOCK;
    return check_driver() ?: require(value) ?: CUDA_ERROR_INVALID_DEVICE;
}

static CUresult check_peer(CUcontext peer)
{
    return check_context()
               ?: require_else(object_is(peer, OBJECT_CONTEXT), CUDA_ERROR_INVALID_CONTEXT);
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_peer(peer) ?: require(!flags);
    if (peer == context_current())
        return error ?: CUDA_ERROR_INVALID_CONTEXT;
    return error ?: CUDA_ERROR_PEER_ACCESS_UNSUPPORTED;
}

CUresult cuCtxDisablePeerAccess(CUcontext peer)
{
    HOLD_DRIVER_LOCK;
    return check_peer(peer) ?: CUDA_ERROR_PEER_ACCESS_NOT_ENABLED;
}
