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
    return expect_else(!has_rows ||
                           (pointer->pitch >= copy->extent.width && pointer->pitch <= INT32_MAX),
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

/* The element of what is not an array is a byte. */
static cudaError_t element_sizes(const struct cudaMemcpy3DParms *copy, size_t *from_size,
                                 size_t *to_size)
{
    CUDA_ARRAY3D_DESCRIPTOR shape;
    *from_size = *to_size = 1;
    cudaError_t error =
        copy->srcArray ? array_shape(copy->srcArray, &shape, from_size) : cudaSuccess;
    if (!error && copy->dstArray)
        error = array_shape(copy->dstArray, &shape, to_size);
    return error ?: expect(!copy->srcArray || !copy->dstArray || *from_size == *to_size);
}

cudaError_t translate_copy(const struct cudaMemcpy3DParms *copy, CUDA_MEMCPY3D *translated)
{
    size_t from_size, to_size;
    cudaError_t error = expect(copy) ?: element_sizes(copy, &from_size, &to_size);
    if (error)
        return error;

    /* Here, but not in two dimensions, a direction that puts an array on the host is corrected. */
    struct cudaMemcpy3DParms in_bytes = *copy;
    if (copy->kind < cudaMemcpyDefault)
        in_bytes.kind |= (copy->srcArray ? cudaMemcpyDeviceToHost : 0) |
                         (copy->dstArray ? cudaMemcpyHostToDevice : 0);
    in_bytes.srcPos.x *= from_size;
    in_bytes.dstPos.x *= to_size;
    in_bytes.extent.width *= copy->srcArray ? from_size : to_size;
    return translate_byte_copy(&in_bytes, translated);
}

cudaError_t recover_copy(const CUDA_MEMCPY3D *translated, struct cudaMemcpy3DParms *copy)
{
#define IS(side, type) (translated->side##MemoryType == CU_MEMORYTYPE_##type)
#define END(side)                                                                                  \
    .side##Array = IS(side, ARRAY) ? (cudaArray_t)translated->side##Array : NULL,                  \
    .side##Pos = {translated->side##XInBytes, translated->side##Y, translated->side##Z},           \
    .side##Ptr = {IS(side, ARRAY)  ? NULL                                                          \
                  : IS(side, HOST) ? (void *)translated->side##Host                                \
                                   : (void *)translated->side##Device,                             \
                  translated->side##Pitch, translated->WidthInBytes, translated->side##Height}

    *copy = (struct cudaMemcpy3DParms){
        END(src),
        END(dst),
        .extent = {translated->WidthInBytes, translated->Height, translated->Depth},
        .kind = IS(src, UNIFIED) || IS(dst, UNIFIED)
                    ? cudaMemcpyDefault
                    : (IS(src, HOST) ? 0 : cudaMemcpyDeviceToHost) |
                          (IS(dst, HOST) ? 0 : cudaMemcpyHostToDevice),
    };
#undef END
#undef IS
    size_t from_size, to_size;
    cudaError_t error = element_sizes(copy, &from_size, &to_size);
    copy->srcPos.x /= from_size;
    copy->dstPos.x /= to_size;
    copy->extent.width /= copy->srcArray ? from_size : to_size;
    return error;
}

cudaError_t find_in_symbol(const void *symbol, size_t offset, size_t size, enum cudaMemcpyKind kind,
                           enum cudaMemcpyKind host_kind, char **address)
{
    CUdeviceptr start = 0;
    size_t room = 0;
    cudaError_t error = registry_find_variable(symbol, &start, &room);
    error = error ?: expect(offset <= room && size <= room - offset);
    *address = (char *)(start + offset);
    bool is_possible =
        kind == host_kind || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault;
    return runtime_report(error ?: expect_else(is_possible, cudaErrorInvalidMemcpyDirection));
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
