/* Calls about a device, which need no context. */
#include "runtime/cudart/cudart.h"

#define ASK(device, name, ...)                                                                     \
    runtime_report(runtime_check_device(device) ?: DRIVER(name, __VA_ARGS__))

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr which, int device)
{
    return ASK(device, cuDeviceGetAttribute, value, (CUdevice_attribute)which, device);
}

/* An attribute that the driver is too old to know is 0. */
static int attribute(CUdevice_attribute which, int device)
{
    int value = 0;
    DRIVER(cuDeviceGetAttribute, &value, which, device);
    return value;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    cudaError_t error = runtime_report(expect(properties) ?: runtime_check_device(device));
    if (error)
        return error;
    *properties = (struct cudaDeviceProp){
#define PROPERTY(member, name) .member = attribute(CU_DEVICE_ATTRIBUTE_##name, device),
#include "runtime/cudart/devices/properties.def"
    };
    DRIVER(cuDeviceGetUuid, &properties->uuid, device);
    return ASK(device, cuDeviceGetName, properties->name, sizeof properties->name, device)
               ?: ASK(device, cuDeviceTotalMem, &properties->totalGlobalMem, device);
}

/* Takes the first device with the capability and memory that are wanted, or else the first. */
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    cudaError_t error = runtime_report(expect(device && wanted) ?: runtime_start());
    if (error)
        return error;
    *device = 0;
    for (int candidate = driver_table.device_count - 1; candidate >= 0; candidate--) {
        struct cudaDeviceProp has;
        if (!cudaGetDeviceProperties(&has, candidate) &&
            has.major * 100 + has.minor >= wanted->major * 100L + wanted->minor &&
            has.totalGlobalMem >= wanted->totalGlobalMem)
            *device = candidate;
    }
    return cudaSuccess;
}

cudaError_t cudaDeviceGetPCIBusId(char *text, int size, int device)
{
    return ASK(device, cuDeviceGetPCIBusId, text, size, device);
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text)
{
    return ASK(0, cuDeviceGetByPCIBusId, device, text);
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device)
{
    return ASK(device, cuDeviceGetDefaultMemPool, pool, device);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device)
{
    return ASK(device, cuDeviceGetMemPool, pool, device);
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool)
{
    return ASK(device, cuDeviceSetMemPool, device, pool);
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *width,
                                                 const struct cudaChannelFormatDesc *format,
                                                 int device)
{
    cudaError_t error = runtime_report(expect(width && format) ?: runtime_check_device(device));
    if (!error)
        *width = attribute(CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH, device);
    return error;
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType which,
                                           void *value)
{
    return ASK(device, cuDeviceGetGraphMemAttribute, device, (CUgraphMem_attribute)which, value);
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, enum cudaGraphMemAttributeType which,
                                           void *value)
{
    return ASK(device, cuDeviceSetGraphMemAttribute, device, (CUgraphMem_attribute)which, value);
}

cudaError_t cudaDeviceGraphMemTrim(int device)
{
    return ASK(device, cuDeviceGraphMemTrim, device);
}
