/* Fills. Every one is treated as rows of values of one, two or four bytes. */
#include "runtime/driver/memory/memory.h"

CUresult fill_describe(const CUDA_MEMSET_NODE_PARAMS *fill, struct stream_operation *operation)
{
    struct box size = {0, fill ? fill->height : 0, 1};
    if (!fill || (fill->elementSize != 1 && fill->elementSize != 2 && fill->elementSize != 4) ||
        __builtin_mul_overflow(fill->width, fill->elementSize, &size.width))
        return CUDA_ERROR_INVALID_VALUE;
    struct pitched_region to = {fill->dst, .pitch = size.height > 1 ? fill->pitch : size.width};
    *operation = (struct stream_operation){box_is_empty(&size) ? OPERATION_NOTHING : OPERATION_FILL,
                                           .fill = {to, size, fill->value, fill->elementSize}};
    if (!box_is_empty(&size) && !region_is_mapped(&to, &size))
        TELL_OBSERVER(refused, REFUSED_FILL, to.address, region_span(&to, &size));
    return require(box_is_empty(&size) || (to.pitch >= size.width && region_is_mapped(&to, &size) &&
                                           (to.address | to.pitch) % fill->elementSize == 0));
}

static CUresult fill_rows(CUDA_MEMSET_NODE_PARAMS fill, CUstream stream, enum timing timing)
{
    HOLD_DRIVER_LOCK;
    struct stream_operation operation;
    CUresult error = stream_find_for_work(&stream) ?: fill_describe(&fill, &operation);
    if (error || operation.kind == OPERATION_NOTHING)
        return error;
    if (timing == SYNCHRONOUS && !region_may_lag(&operation.fill.to))
        return stream_perform(stream, &operation);
    return stream_submit(stream, &operation);
}

/* The four calls for one size of value: a run or rows, each synchronous or in a stream. */
#define ROWS(pitch, width, height)                                                                 \
    ((CUDA_MEMSET_NODE_PARAMS){to, pitch, value, sizeof value, width, height})
#define FILLS(run, rows, run_in_stream, rows_in_stream, type)                                      \
    CUresult run(CUdeviceptr to, type value, size_t count)                                         \
    {                                                                                              \
        return fill_rows(ROWS(0, count, 1), NULL, SYNCHRONOUS);                                    \
    }                                                                                              \
    CUresult rows(CUdeviceptr to, size_t pitch, type value, size_t width, size_t height)           \
    {                                                                                              \
        return fill_rows(ROWS(pitch, width, height), NULL, SYNCHRONOUS);                           \
    }                                                                                              \
    CUresult run_in_stream(CUdeviceptr to, type value, size_t count, CUstream stream)              \
    {                                                                                              \
        return fill_rows(ROWS(0, count, 1), stream, ASYNCHRONOUS);                                 \
    }                                                                                              \
    CUresult rows_in_stream(CUdeviceptr to, size_t pitch, type value, size_t width, size_t height, \
                            CUstream stream)                                                       \
    {                                                                                              \
        return fill_rows(ROWS(pitch, width, height), stream, ASYNCHRONOUS);                        \
    }

FILLS(cuMemsetD8, cuMemsetD2D8, cuMemsetD8Async, cuMemsetD2D8Async, unsigned char)
FILLS(cuMemsetD16, cuMemsetD2D16, cuMemsetD16Async, cuMemsetD2D16Async, unsigned short)
FILLS(cuMemsetD32, cuMemsetD2D32, cuMemsetD32Async, cuMemsetD2D32Async, unsigned)
