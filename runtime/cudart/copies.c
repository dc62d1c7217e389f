/* Describes copies in the driver's terms, for streams and graphs alike, and copies between devices.
 * The copies that may use stream 0 are in ordered/copies.c. */
#include "runtime/cudart/cudart.h"

static CUmemorytype memory_type(cudaArray_t array, enum cudaMemcpyKind kind,
                                enum cudaMemcpyKind kind_with_host_here)
{
    if (array)
        return CU_MEMORYTYPE_ARRAY;
    if (kind == cudaMemcpyDefault)
        return CU_MEMORYTYPE_UNIFIED;
    return kind == cudaMemcpyHostToHost || kind == kind_with_host_here ? CU_MEMORYTYPE_HOST
                                                                       : CU_MEMORYTYPE_DEVICE;
}

static cudaError_t check_end(cudaArray_t array, const struct cudaPitchedPtr *pointer,
                             const struct cudaMemcpy3DParms *copy,
                             enum cudaMemcpyKind kind_with_host_here)
{
    if (array)
        return expect(!pointer->ptr)
                   ?: expect_else(memory_type(NULL, copy->kind, kind_with_host_here) !=
                                      CU_MEMORYTYPE_HOST,
                                  cudaErrorInvalidMemcpyDirection);
    bool has_rows = copy->extent.height > 1 || copy->extent.depth > 1;
    return expect_else(!has_rows || pointer->pitch >= copy->extent.width,
                       cudaErrorInvalidPitchValue);
}

cudaError_t translate_byte_copy(const struct cudaMemcpy3DParms *copy, CUDA_MEMCPY3D *translated)
{
/* `side` is src or dst. */
#define END(side, kind_with_host_here)                                                             \
    .side##MemoryType = memory_type(copy->side##Array, copy->kind, kind_with_host_here),           \
    .side##Host = copy->side##Ptr.ptr, .side##Device = (CUdeviceptr)copy->side##Ptr.ptr,           \
    .side##Array = (CUarray)copy->side##Array, .side##XInBytes = copy->side##Pos.x,                \
    .side##Y = copy->side##Pos.y, .side##Z = copy->side##Pos.z,                                    \
    .side##Pitch = copy->side##Ptr.pitch, .side##Height = copy->side##Ptr.ysize

    *translated = (CUDA_MEMCPY3D){
        END(src, cudaMemcpyHostToDevice),   END(dst, cudaMemcpyDeviceToHost),
        .WidthInBytes = copy->extent.width, .Height = copy->extent.height,
        .Depth = copy->extent.depth,
    };
#undef END
    cudaError_t error = runtime_enter();
    error = error ?: expect_else(copy->kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    error = error ?: check_end(copy->srcArray, &copy->srcPtr, copy, cudaMemcpyHostToDevice);
    return error ?: check_end(copy->dstArray, &copy->dstPtr, copy, cudaMemcpyDeviceToHost);
}

cudaError_t translate_copy(const struct cudaMemcpy3DParms *copy, CUDA_MEMCPY3D *translated)
{
    CUDA_ARRAY3D_DESCRIPTOR shape;
    size_t from_size = 1, to_size = 1;
    cudaError_t error = expect(copy);
    if (!error && copy->srcArray)
        error = array_shape(copy->srcArray, &shape, &from_size);
    if (!error && copy->dstArray)
        error = array_shape(copy->dstArray, &shape, &to_size);
    if (error || (copy->srcArray && copy->dstArray && from_size != to_size))
        return error ?: cudaErrorInvalidValue;

    struct cudaMemcpy3DParms in_bytes = *copy;
    in_bytes.srcPos.x *= from_size;
    in_bytes.dstPos.x *= to_size;
    in_bytes.extent.width *= copy->srcArray ? from_size : to_size;
    return translate_byte_copy(&in_bytes, translated);
}

/* Addresses are unified, so they say by themselves which devices they are on. */
static cudaError_t check_peers(int first, int second)
{
    return runtime_report(runtime_check_device(first) ?: runtime_check_device(second));
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size)
{
    return check_peers(to_device, from_device)
               ?: cudaMemcpy(to, from, size, cudaMemcpyDeviceToDevice);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t size, cudaStream_t stream)
{
    return check_peers(to_device, from_device)
               ?: cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
}
