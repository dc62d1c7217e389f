/* Batches of copies. Each copy says when its source may be read, so unlike a single copy from
 * pageable memory, one of these need neither wait nor take the bytes with it. */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

static CUresult check_attributes(const CUmemcpyAttributes *attributes, const size_t *firsts,
                                 size_t attribute_count, size_t count)
{
    if (!attributes || !firsts || !attribute_count || firsts[0] != 0)
        return CUDA_ERROR_INVALID_VALUE;
    for (size_t i = 0; i < attribute_count; i++) {
        CUmemcpySrcAccessOrder order = attributes[i].srcAccessOrder;
        if (firsts[i] >= (i + 1 < attribute_count ? firsts[i + 1] : count) ||
            order < CU_MEMCPY_SRC_ACCESS_ORDER_STREAM || order > CU_MEMCPY_SRC_ACCESS_ORDER_ANY ||
            attributes[i].flags > CU_MEMCPY_FLAG_PREFER_OVERLAP_WITH_COMPUTE)
            return CUDA_ERROR_INVALID_VALUE;
    }
    return CUDA_SUCCESS;
}

static CUresult describe(CUdeviceptr to, CUdeviceptr from, size_t size,
                         struct stream_operation *operation)
{
    CUDA_MEMCPY3D copy = {.dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                          .srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                          .dstDevice = to,
                          .srcDevice = from,
                          .WidthInBytes = size,
                          .Height = 1,
                          .Depth = 1};
    return copy_describe(&copy, operation);
}

static CUresult submit(CUstream stream, struct stream_operation *copy, CUmemcpySrcAccessOrder order)
{
    if (copy->kind == OPERATION_NOTHING)
        return CUDA_SUCCESS;
    if (order == CU_MEMCPY_SRC_ACCESS_ORDER_DURING_API_CALL) {
        if (!copy->copy.from.is_pageable)
            return stream_perform(stream, copy);
        copy->payload = (const void *)copy->copy.from.address;
        copy->payload_size = copy->copy.size.width;
    }
    return stream_submit(stream, copy);
}

/* The copies have no order among themselves. They run from last to first, which shows up a program
 * that counts on one. */
CUresult cuMemcpyBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *sizes, size_t count,
                            CUmemcpyAttributes *attributes, size_t *firsts, size_t attribute_count,
                            CUstream stream)
{
    HOLD_DRIVER_LOCK;
    CUresult error = require(to && from && sizes && stream && stream != CU_STREAM_LEGACY);
    error = error ?: check_attributes(attributes, firsts, attribute_count, count);
    error = error ?: stream_find_for_work(&stream);
    error = error ?: capture_check_stream_wait(stream); /* a batch cannot be captured either */
    struct stream_operation copy;
    for (size_t i = 0; !error && i < count; i++)
        error = describe(to[i], from[i], sizes[i], &copy);

    for (size_t i = count, group = attribute_count - 1; !error && i-- > 0;) {
        group -= i < firsts[group];
        error = stream_find(&stream) ?: describe(to[i], from[i], sizes[i], &copy) ?: submit(stream, &copy, attributes[group].srcAccessOrder);
    }
    return error;
}
