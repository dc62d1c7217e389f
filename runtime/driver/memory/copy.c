/* Copies. Every one is treated as a three-dimensional one.
 *
 * When a call returns follows "API synchronization behavior" in the manual. The host may touch its
 * own pageable memory as soon as even an asynchronous copy returns, so such a copy either waits or
 * takes the bytes with it. A synchronous call waits unless only the device could tell.
 */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

enum { MAX_STAGED_SIZE = 1 << 20 };

/* One end of a copy, as its caller names it. */
struct end {
    CUmemorytype type;
    const void *host;
    CUdeviceptr device;
    CUarray array;
    size_t x, y, z, pitch, height;
};

/* `side` is src or dst. */
#define END_OF(copy, side)                                                                         \
    ((struct end){(copy)->side##MemoryType, (copy)->side##Host, (copy)->side##Device,              \
                  (copy)->side##Array, (copy)->side##XInBytes, (copy)->side##Y, (copy)->side##Z,   \
                  (copy)->side##Pitch, (copy)->side##Height})

static bool fits(size_t offset, size_t size, size_t limit)
{
    return offset <= limit && size <= limit - offset;
}

bool region_is_mapped(const struct pitched_region *region, const struct box *size)
{
    return device_host_view(driver.device, region->address, region_span(region, size));
}

static void move_to_corner(struct pitched_region *region, const struct end *end)
{
    region->address += end->x + end->y * region->pitch + end->z * region->slice_pitch;
}

static CUresult locate_in_array(const struct end *end, const struct box *size,
                                struct pitched_region *region)
{
    if (!object_is(end->array, OBJECT_ARRAY))
        return CUDA_ERROR_INVALID_HANDLE;
    const struct box *whole = &end->array->size;
    *region = end->array->texels;
    move_to_corner(region, end);
    return require(end->x % (whole->width / end->array->shape.Width) == 0 &&
                   fits(end->x, size->width, whole->width) &&
                   fits(end->y, size->height, whole->height) &&
                   fits(end->z, size->depth, whole->depth));
}

static CUresult locate(struct end end, const struct box *size, struct pitched_region *region,
                       enum refusal refusal)
{
    if (end.type == CU_MEMORYTYPE_ARRAY)
        return locate_in_array(&end, size, region);
    *region = (struct pitched_region){
        .address = end.type == CU_MEMORYTYPE_HOST ? (uintptr_t)end.host : end.device,
        .pitch = end.pitch,
        .slice_pitch = end.pitch * end.height,
    };
    bool has_rows = size->height > 1 || size->depth > 1;
    if (!region->address || !end.type || end.type > CU_MEMORYTYPE_UNIFIED ||
        (has_rows && (end.pitch > MAX_PITCH || !fits(end.x, size->width, end.pitch))) ||
        (size->depth > 1 && !fits(end.y, size->height, end.height)))
        return CUDA_ERROR_INVALID_VALUE;

    move_to_corner(region, &end);
    if (region_is_mapped(region, size))
        return CUDA_SUCCESS;

    /* What starts in an allocation and leaves it is an overrun, not the host's own memory. */
    struct allocation overrun;
    region->is_pageable = true;
    if (end.type != CU_MEMORYTYPE_DEVICE && region_span(region, size) <= PTRDIFF_MAX &&
        !device_owns_address(driver.device, region->address) &&
        !device_find_allocation(driver.device, region->address, &overrun))
        return CUDA_SUCCESS;
    TELL_OBSERVER(refused, refusal, region->address, region_span(region, size));
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult copy_describe(const CUDA_MEMCPY3D *copy, struct stream_operation *operation)
{
    if (!copy || copy->srcLOD || copy->dstLOD)
        return CUDA_ERROR_INVALID_VALUE;
    struct box size = {copy->WidthInBytes, copy->Height, copy->Depth};
    *operation = (struct stream_operation){box_is_empty(&size) ? OPERATION_NOTHING : OPERATION_COPY,
                                           .copy.size = size};
    if (box_is_empty(&size))
        return CUDA_SUCCESS;
    return locate(END_OF(copy, dst), &size, &operation->copy.to, REFUSED_WRITE)
               ?: locate(END_OF(copy, src), &size, &operation->copy.from, REFUSED_READ);
}

bool region_may_lag(const struct pitched_region *region)
{
    return device_owns_address(driver.device, region->address) &&
           !(context_current()->flags & CU_CTX_SYNC_MEMOPS);
}

/* Whether the call must wait. If it need not, but the source may change, stages the source. */
static bool must_wait(struct stream_operation *operation, enum timing timing)
{
    const struct pitched_region *to = &operation->copy.to, *from = &operation->copy.from;
    if (timing == SYNCHRONOUS)
        return !region_may_lag(to) || !region_may_lag(from);
    if (to->is_pageable || !from->is_pageable)
        return to->is_pageable;

    size_t span = region_span(from, &operation->copy.size);
    if (span > MAX_STAGED_SIZE)
        return true;
    operation->payload = (const void *)from->address;
    operation->payload_size = span;
    return false;
}

static CUresult copy_box(const CUDA_MEMCPY3D *copy, CUstream stream, enum timing timing)
{
    HOLD_DRIVER_LOCK;
    struct stream_operation operation;
    CUresult error = stream_find_for_work(&stream) ?: copy_describe(copy, &operation);
    if (error || operation.kind == OPERATION_NOTHING)
        return error;
    if (stream->capture)
        return capture_add(
            stream, &(struct node_step){CU_GRAPH_NODE_TYPE_MEMCPY, operation, .copy = *copy});
    if (!must_wait(&operation, timing))
        return stream_submit(stream, &operation);
    return timing == SYNCHRONOUS || operation.copy.to.is_pageable
               ? stream_perform(stream, &operation)
               : stream_perform_early(stream, &operation);
}

static CUresult copy_rectangle(const CUDA_MEMCPY2D *copy, CUstream stream, enum timing timing)
{
    if (!copy)
        return CUDA_ERROR_INVALID_VALUE;
#define SAME(member) .member = copy->member
    CUDA_MEMCPY3D box = {
        SAME(srcXInBytes), SAME(srcY),          SAME(srcMemoryType), SAME(srcHost),
        SAME(srcDevice),   SAME(srcArray),      SAME(srcPitch),      SAME(dstXInBytes),
        SAME(dstY),        SAME(dstMemoryType), SAME(dstHost),       SAME(dstDevice),
        SAME(dstArray),    SAME(dstPitch),      SAME(WidthInBytes),  SAME(Height),
        .Depth = 1,
    };
#undef SAME
    return copy_box(&box, stream, timing);
}

/* Which ends of a plain copy must be memory that the device can reach. */
enum direction { ANY_TO_ANY = 0, TO_DEVICE = 1, FROM_DEVICE = 2, WITHIN_DEVICE = 3 };

static CUresult copy_bytes(CUdeviceptr to, CUdeviceptr from, size_t size, enum direction direction,
                           CUstream stream, enum timing timing)
{
    CUDA_MEMCPY3D box = {
        .dstMemoryType = direction & TO_DEVICE ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_UNIFIED,
        .srcMemoryType = direction & FROM_DEVICE ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_UNIFIED,
        .dstDevice = to,
        .srcDevice = from,
        .WidthInBytes = size,
        .Height = 1,
        .Depth = 1,
    };
    return copy_box(&box, stream, timing);
}

CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size)
{
    return copy_bytes(to, from, size, ANY_TO_ANY, NULL, SYNCHRONOUS);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream)
{
    return copy_bytes(to, from, size, ANY_TO_ANY, stream, ASYNCHRONOUS);
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t size)
{
    return copy_bytes(to, (uintptr_t)from, size, TO_DEVICE, NULL, SYNCHRONOUS);
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream)
{
    return copy_bytes(to, (uintptr_t)from, size, TO_DEVICE, stream, ASYNCHRONOUS);
}

CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t size)
{
    return copy_bytes((uintptr_t)to, from, size, FROM_DEVICE, NULL, SYNCHRONOUS);
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream)
{
    return copy_bytes((uintptr_t)to, from, size, FROM_DEVICE, stream, ASYNCHRONOUS);
}

CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size)
{
    return copy_bytes(to, from, size, WITHIN_DEVICE, NULL, SYNCHRONOUS);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream)
{
    return copy_bytes(to, from, size, WITHIN_DEVICE, stream, ASYNCHRONOUS);
}

/* All contexts share one address space. */
static CUresult check_contexts(CUcontext first, CUcontext second)
{
    HOLD_DRIVER_LOCK;
    bool are_valid = object_is(first, OBJECT_CONTEXT) && object_is(second, OBJECT_CONTEXT);
    return check_driver() ?: require_else(are_valid, CUDA_ERROR_INVALID_CONTEXT);
}

CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                      CUcontext from_context, size_t size)
{
    return check_contexts(to_context, from_context) ?: cuMemcpyDtoD(to, from, size);
}

CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                           CUcontext from_context, size_t size, CUstream stream)
{
    return check_contexts(to_context, from_context) ?: cuMemcpyDtoDAsync(to, from, size, stream);
}

/* A copy along the first row of an array. `side` is src or dst. */
#define ROW_COPY(size, ...)                                                                        \
    cuMemcpy2D(&(CUDA_MEMCPY2D){__VA_ARGS__, .WidthInBytes = size, .Height = 1})
#define IN_ARRAY(side, array, offset)                                                              \
    .side##MemoryType = CU_MEMORYTYPE_ARRAY, .side##Array = array, .side##XInBytes = offset
#define ON_HOST(side, pointer) .side##MemoryType = CU_MEMORYTYPE_HOST, .side##Host = pointer
#define ON_DEVICE(side, address) .side##MemoryType = CU_MEMORYTYPE_DEVICE, .side##Device = address

CUresult cuMemcpyHtoA(CUarray to, size_t offset, const void *from, size_t size)
{
    return ROW_COPY(size, IN_ARRAY(dst, to, offset), ON_HOST(src, from));
}

CUresult cuMemcpyAtoH(void *to, CUarray from, size_t offset, size_t size)
{
    return ROW_COPY(size, ON_HOST(dst, to), IN_ARRAY(src, from, offset));
}

CUresult cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t size)
{
    return ROW_COPY(size, IN_ARRAY(dst, to, offset), ON_DEVICE(src, from));
}

CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t size)
{
    return ROW_COPY(size, ON_DEVICE(dst, to), IN_ARRAY(src, from, offset));
}

CUresult cuMemcpyAtoA(CUarray to, size_t to_offset, CUarray from, size_t from_offset, size_t size)
{
    return ROW_COPY(size, IN_ARRAY(dst, to, to_offset), IN_ARRAY(src, from, from_offset));
}

CUresult cuMemcpy2D(const CUDA_MEMCPY2D *copy)
{
    return copy_rectangle(copy, NULL, SYNCHRONOUS);
}

CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy)
{
    return copy_rectangle(copy, NULL, SYNCHRONOUS);
}

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *copy, CUstream stream)
{
    return copy_rectangle(copy, stream, ASYNCHRONOUS);
}

CUresult cuMemcpy3D(const CUDA_MEMCPY3D *copy)
{
    return copy_box(copy, NULL, SYNCHRONOUS);
}

CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *copy, CUstream stream)
{
    return copy_box(copy, stream, ASYNCHRONOUS);
}
