/* Each thread's device, and that device's context.
 *
 * The runtime works in whatever context is current, so that it mixes with the Driver API. A thread
 * that has none gets the primary context of its device, which all threads share.
 */
#include "runtime/cudart/cudart.h"
#include "runtime/include/cuda_profiler_api.h"

#include <stdatomic.h>

static _Thread_local int chosen_device;

static struct {
    _Atomic CUcontext context;
    atomic_bool is_active;
    atomic_uint retains;
} primaries[MAX_DEVICES];

static atomic_uint reset_count;

int runtime_device(void)
{
    return chosen_device;
}

cudaError_t runtime_check_device(int device)
{
    return runtime_start()
               ?: expect_else(device >= 0 && device < driver_table.device_count,
                              cudaErrorInvalidDevice);
}

static bool is_in_use(int device)
{
    unsigned flags;
    int answer = true;
    DRIVER(cuDevicePrimaryCtxGetState, device, &flags, &answer);
    return answer;
}

/* Another copy of the runtime, or the Driver API, may have reset it. */
static bool is_active(int device)
{
    return primaries[device].is_active && is_in_use(device);
}

static cudaError_t activate(int device)
{
    if (is_active(device))
        return cudaSuccess;
    CUcontext context = NULL;
    cudaError_t error = DRIVER(cuDevicePrimaryCtxRetain, &context, device);
    if (!error) {
        primaries[device].context = context;
        primaries[device].is_active = true;
        primaries[device].retains++;
    }
    return error;
}

void runtime_release_devices(void)
{
    for (int device = 0; device < driver_table.device_count; device++) {
        for (; primaries[device].retains > 0; primaries[device].retains--)
            DRIVER(cuDevicePrimaryCtxRelease, device);
    }
}

uint64_t runtime_device_epoch(int device)
{
    unsigned long long id = 0;
    if (!is_active(device))
        return 0;
    DRIVER(cuCtxGetId, primaries[device].context, &id);
    return id + 1;
}

static cudaError_t switch_to(int device)
{
    return activate(device) ?: DRIVER(cuCtxSetCurrent, primaries[device].context);
}

/* A context that another copy of the runtime made current may be the primary one, even if it has
 * been reset since. This copy must then hold it too. */
static bool may_be_primary(void)
{
    return is_in_use(chosen_device) || DRIVER(cuCtxGetDevice, &(int){0});
}

cudaError_t runtime_enter(void)
{
    CUcontext current = NULL;
    cudaError_t error = runtime_start() ?: DRIVER(cuCtxGetCurrent, &current);
    if (error)
        return error;
    if (current && !primaries[chosen_device].context && may_be_primary())
        error = activate(chosen_device);
    bool needs_context =
        !current || (current == primaries[chosen_device].context && !is_active(chosen_device));
    return error ?: needs_context ? switch_to(chosen_device) : cudaSuccess;
}

CUcontext runtime_context(void)
{
    CUcontext context = NULL;
    DRIVER(cuCtxGetCurrent, &context);
    return context;
}

uint64_t runtime_context_id(void)
{
    unsigned long long id = 0;
    if (!DRIVER(cuCtxGetId, NULL, &id))
        return id;
    /* Drivers before 12.0 number no contexts, and a primary one keeps its address when reset. */
    return (uintptr_t)runtime_context() ^ (uint64_t)reset_count << 48;
}

static cudaError_t current_device(int *device)
{
    *device = chosen_device;
    cudaError_t error = runtime_start();
    if (!error)
        DRIVER(cuCtxGetDevice, device); /* fails, and changes nothing, without a context */
    return error;
}

/* ---- Versions, and the choice of device ---- */

cudaError_t cudaRuntimeGetVersion(int *version)
{
    if (version)
        *version = CUDART_VERSION;
    return runtime_report(expect(version));
}

cudaError_t cudaDriverGetVersion(int *version)
{
    if (!version)
        return runtime_report(cudaErrorInvalidValue);
    *version = 0; /* the answer when there is no driver */
    return runtime_start() ? cudaSuccess : runtime_report(DRIVER(cuDriverGetVersion, version));
}

cudaError_t cudaGetDeviceCount(int *count)
{
    cudaError_t error = expect(count) ?: runtime_start();
    if (count)
        *count = error ? 0 : driver_table.device_count;
    return runtime_report(error);
}

cudaError_t cudaGetDevice(int *device)
{
    return runtime_report(expect(device) ?: current_device(device));
}

cudaError_t cudaSetDevice(int device)
{
    cudaError_t error = runtime_check_device(device) ?: switch_to(device);
    if (!error)
        chosen_device = device;
    return runtime_report(error);
}

/* A thread with no context yet takes the first. */
cudaError_t cudaSetValidDevices(int *devices, int count)
{
    cudaError_t error =
        runtime_start()
            ?: expect(count >= 0 && count <= driver_table.device_count && (devices || !count));
    for (int i = 0; i < count; i++)
        error = error ?: runtime_check_device(devices[i]);
    if (!error && count && !runtime_context())
        chosen_device = devices[0];
    return runtime_report(error);
}

static cudaError_t set_flags(int device, unsigned flags)
{
    /* Host memory is always mapped, and drivers refuse to be told so. */
    return DRIVER(cuDevicePrimaryCtxSetFlags, device, flags & ~cudaDeviceMapHost);
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags)
{
    cudaError_t error =
        runtime_check_device(device) ?: expect(flags <= cudaInitDeviceFlagsAreValid);
    if (flags == cudaInitDeviceFlagsAreValid)
        error = error ?: set_flags(device, device_flags);
    return runtime_report(error ?: activate(device));
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    int device;
    return runtime_report(current_device(&device) ?: set_flags(device, flags));
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    cudaError_t error = FORWARD(cuCtxGetFlags, flags);
    if (!error)
        *flags |= cudaDeviceMapHost;
    return error;
}

/* Whether the current context is one that the program made with the Driver API. */
static bool is_in_own_context(int device)
{
    CUcontext current = runtime_context();
    return current && current != primaries[device].context && !activate(device) &&
           current != primaries[device].context;
}

cudaError_t cudaDeviceReset(void)
{
    int device;
    cudaError_t error = current_device(&device);
    if (!error && is_in_own_context(device))
        return cudaSuccess;
    error = error ?: DRIVER(cuDevicePrimaryCtxReset, device);
    if (error)
        return runtime_report(error);
    primaries[device].is_active = false;
    chosen_device = device;
    reset_count++;
    runtime_forget_fault();
    registry_restore_managed(primaries[device].context);
    return cudaSuccess;
}

/* ---- The context ---- */

cudaError_t cudaDeviceSynchronize(void)
{
    return FORWARD(cuCtxSynchronize, );
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    return FORWARD(cuCtxGetLimit, value, (CUlimit)limit);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    return FORWARD(cuCtxSetLimit, (CUlimit)limit, value);
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *preference)
{
    return FORWARD(cuCtxGetCacheConfig, (CUfunc_cache *)preference);
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache preference)
{
    return FORWARD(cuCtxSetCacheConfig, (CUfunc_cache)preference);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks)
{
    return FORWARD(cuCtxGetSharedMemConfig, (CUsharedconfig *)banks);
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks)
{
    return FORWARD(cuCtxSetSharedMemConfig, (CUsharedconfig)banks);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    return FORWARD(cuCtxGetStreamPriorityRange, least, greatest);
}

cudaError_t cudaCtxResetPersistingL2Cache(void)
{
    return FORWARD(cuCtxResetPersistingL2Cache, );
}

cudaError_t cudaProfilerStart(void)
{
    return FORWARD(cuProfilerStart, );
}

cudaError_t cudaProfilerStop(void)
{
    return FORWARD(cuProfilerStop, );
}

/* ---- Peers ---- */

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    return runtime_report(runtime_start() ?: DRIVER(cuDeviceCanAccessPeer, can, device, peer));
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr which, int device,
                                      int peer)
{
    return runtime_report(
        runtime_start()
            ?: DRIVER(cuDeviceGetP2PAttribute, value, (CUdevice_P2PAttribute)which, device, peer));
}

/* The driver has errors of its own for a device that cannot be this one's peer. */
static cudaError_t check_peer(int peer, cudaError_t otherwise)
{
    int device, can = false;
    cudaError_t error = runtime_check_device(peer) ?: current_device(&device);
    error = error ?: DRIVER(cuDeviceCanAccessPeer, &can, device, peer);
    return runtime_report(error ?: expect_else(can, otherwise) ?: activate(peer));
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    return runtime_report(expect(!flags)) ?: check_peer(peer, cudaErrorInvalidDevice) ?: FORWARD(cuCtxEnablePeerAccess, primaries[peer].context, flags);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    return check_peer(peer, cudaErrorPeerAccessNotEnabled)
               ?: FORWARD(cuCtxDisablePeerAccess, primaries[peer].context);
}

/* ---- The names that these had when each thread had a context of its own ---- */

#define OLD_NAME_OF(function) __attribute__((alias(#function))) __typeof__(function)

OLD_NAME_OF(cudaDeviceSynchronize) cudaThreadSynchronize;
OLD_NAME_OF(cudaDeviceReset) cudaThreadExit;
OLD_NAME_OF(cudaDeviceGetLimit) cudaThreadGetLimit;
OLD_NAME_OF(cudaDeviceSetLimit) cudaThreadSetLimit;
OLD_NAME_OF(cudaDeviceGetCacheConfig) cudaThreadGetCacheConfig;
OLD_NAME_OF(cudaDeviceSetCacheConfig) cudaThreadSetCacheConfig;
