/* Allocation, and questions about pointers and symbols. A device address is a pointer in
 * this API and an integer of the same size in the driver's. */
#include "runtime/cudart/cudart.h"

/* Enters the runtime, and clears the result, which an allocation of nothing leaves null. */
static cudaError_t begin_allocation(void **pointer)
{
    if (pointer)
        *pointer = NULL;
    return runtime_report(runtime_enter() ?: expect(pointer));
}

cudaError_t cudaMalloc(void **pointer, size_t size)
{
    cudaError_t error = begin_allocation(pointer);
    return error || !size ? error : FORWARD(cuMemAlloc, (CUdeviceptr *)pointer, size);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    enum { ELEMENT_SIZE = 4 };
    cudaError_t error = begin_allocation(pointer) ?: runtime_report(expect(pitch));
    if (error)
        return error;
    *pitch = 0;
    if (!width || !height)
        return cudaSuccess;
    return FORWARD(cuMemAllocPitch, (CUdeviceptr *)pointer, pitch, width, height, ELEMENT_SIZE);
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent)
{
    size_t rows;
    if (!pointer || __builtin_mul_overflow(extent.height, extent.depth, &rows))
        return runtime_report(pointer ? cudaErrorMemoryAllocation : cudaErrorInvalidValue);
    pointer->xsize = extent.width;
    pointer->ysize = extent.height;
    return cudaMallocPitch(&pointer->ptr, &pointer->pitch, extent.width, rows);
}

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags)
{
    return begin_allocation(pointer)
               ?: FORWARD(cuMemAllocManaged, (CUdeviceptr *)pointer, size, flags);
}

cudaError_t cudaFree(void *pointer)
{
    return pointer ? FORWARD(cuMemFree, (CUdeviceptr)pointer) : runtime_report(runtime_enter());
}

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags)
{
    return begin_allocation(pointer) ?: FORWARD(cuMemHostAlloc, pointer, size, flags);
}

cudaError_t cudaMallocHost(void **pointer, size_t size)
{
    return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaFreeHost(void *pointer)
{
    return FORWARD(cuMemFreeHost, pointer);
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags)
{
    return FORWARD(cuMemHostRegister, pointer, size, flags);
}

cudaError_t cudaHostUnregister(void *pointer)
{
    return FORWARD(cuMemHostUnregister, pointer);
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags)
{
    return FORWARD(cuMemHostGetDevicePointer, (CUdeviceptr *)device, host, flags);
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *host)
{
    return FORWARD(cuMemHostGetFlags, flags, host);
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    return FORWARD(cuMemGetInfo, available, total);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location)
{
    CUmemLocation where = {(CUmemLocationType)location.type, location.id};
    return FORWARD(cuMemAdvise, (CUdeviceptr)pointer, size, (CUmem_advise)advice, where);
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    cudaError_t error = runtime_report(runtime_enter() ?: expect(attributes));
    if (error)
        return error;
    *attributes =
        (struct cudaPointerAttributes){cudaMemoryTypeUnregistered, .device = cudaInvalidDeviceId};

#define ASK(value, name)                                                                           \
    DRIVER(cuPointerGetAttribute, value, CU_POINTER_ATTRIBUTE_##name, (CUdeviceptr)pointer)
    unsigned type = 0, is_managed = false;
    if (ASK(&type, MEMORY_TYPE) != cudaSuccess) {
        attributes->hostPointer = (void *)pointer;
        return cudaSuccess;
    }
    ASK(&is_managed, IS_MANAGED);
    ASK(&attributes->device, DEVICE_ORDINAL);
    ASK(&attributes->devicePointer, DEVICE_POINTER);
    ASK(&attributes->hostPointer, HOST_POINTER); /* fails, and leaves it null, for device memory */
#undef ASK
    attributes->type = is_managed ? cudaMemoryTypeManaged : (enum cudaMemoryType)type;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol)
{
    return runtime_report(expect(address)
                              ?: registry_find_variable(symbol, (CUdeviceptr *)address, NULL));
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol)
{
    return runtime_report(expect(size) ?: registry_find_variable(symbol, NULL, size));
}
