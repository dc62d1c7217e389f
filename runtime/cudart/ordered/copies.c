/* Copies and fills. Each synchronous function is its asynchronous twin in the stream SYNCHRONOUS.
 */
#include "runtime/cudart/ordered/ordered.h"

static char no_stream;
#define SYNCHRONOUS ((cudaStream_t)&no_stream)

/* The driver's synchronous calls use the legacy stream. When stream 0 is the thread's own, we make
 * the asynchronous call in that stream, and wait. */
#define ISSUE(stream, name, ...)                                                                   \
    runtime_report(stream != SYNCHRONOUS ? DRIVER(name##Async, __VA_ARGS__, stream_meant(stream)) \
                   : !stream_meant(NULL) ? DRIVER(name, __VA_ARGS__) \
                   : DRIVER(name##Async, __VA_ARGS__, stream_meant(NULL)) ?: DRIVER(cuStreamSynchronize, stream_meant(NULL)))

/* ---- Plain copies ---- */

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    cudaError_t error =
        runtime_enter() ?: expect_else(kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    if (error)
        return runtime_report(error);
    CUdeviceptr target = (CUdeviceptr)to, source = (CUdeviceptr)from;
    if (kind == cudaMemcpyHostToDevice)
        return ISSUE(stream, cuMemcpyHtoD, target, from, size);
    if (kind == cudaMemcpyDeviceToHost)
        return ISSUE(stream, cuMemcpyDtoH, to, source, size);
    if (kind == cudaMemcpyDeviceToDevice)
        return ISSUE(stream, cuMemcpyDtoD, target, source, size);
    return ISSUE(stream, cuMemcpy, target, source, size);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, enum cudaMemcpyKind kind)
{
    return cudaMemcpyAsync(to, from, size, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    char *to;
    return find_in_symbol(symbol, offset, size, kind, cudaMemcpyHostToDevice, &to)
               ?: cudaMemcpyAsync(to, from, size, kind, stream);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               enum cudaMemcpyKind kind)
{
    return cudaMemcpyToSymbolAsync(symbol, from, size, offset, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    char *from;
    return find_in_symbol(symbol, offset, size, kind, cudaMemcpyDeviceToHost, &from)
               ?: cudaMemcpyAsync(to, from, size, kind, stream);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    return cudaMemcpyFromSymbolAsync(to, symbol, size, offset, kind, SYNCHRONOUS);
}

/* ---- Copies with rows ---- */

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream)
{
    CUDA_MEMCPY3D translated;
    return runtime_report(translate_copy(copy, &translated))
               ?: ISSUE(stream, cuMemcpy3D, &translated);
}

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy)
{
    return cudaMemcpy3DAsync(copy, SYNCHRONOUS);
}

cudaError_t cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *copy, cudaStream_t stream)
{
    cudaError_t error = expect(copy) ?: runtime_check_device(copy->srcDevice) ?: runtime_check_device(copy->dstDevice);
    if (error)
        return runtime_report(error);
    struct cudaMemcpy3DParms plain = {copy->srcArray, copy->srcPos,     copy->srcPtr,
                                      copy->dstArray, copy->dstPos,     copy->dstPtr,
                                      copy->extent,   cudaMemcpyDefault};
    return cudaMemcpy3DAsync(&plain, stream);
}

cudaError_t cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *copy)
{
    return cudaMemcpy3DPeerAsync(copy, SYNCHRONOUS);
}

/* `copy` has its two ends filled in. */
static cudaError_t copy_rows(struct cudaMemcpy3DParms copy, size_t width, size_t height,
                             enum cudaMemcpyKind kind, cudaStream_t stream)
{
    copy.extent = (struct cudaExtent){width, height, 1};
    copy.kind = kind;
    CUDA_MEMCPY3D translated;
    cudaError_t error = translate_byte_copy(&copy, &translated);
    bool is_too_wide = (copy.srcPtr.ptr && width > copy.srcPtr.pitch) ||
                       (copy.dstPtr.ptr && width > copy.dstPtr.pitch);
    error = error ?: expect_else(!is_too_wide, cudaErrorInvalidPitchValue);
    return runtime_report(error) ?: ISSUE(stream, cuMemcpy3D, &translated);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, enum cudaMemcpyKind kind,
                              cudaStream_t stream)
{
    struct cudaMemcpy3DParms ends = {
        .srcPtr = {(void *)from, from_pitch, width, height},
        .dstPtr = {to, to_pitch, width, height},
    };
    return copy_rows(ends, width, height, kind, stream);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t column, size_t row, const void *from,
                                     size_t pitch, size_t width, size_t height,
                                     enum cudaMemcpyKind kind, cudaStream_t stream)
{
    struct cudaMemcpy3DParms ends = {
        .srcPtr = {(void *)from, pitch, width, height},
        .dstArray = to,
        .dstPos = {column, row, 0},
    };
    return copy_rows(ends, width, height, kind, stream);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t column, size_t row, const void *from,
                                size_t pitch, size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return cudaMemcpy2DToArrayAsync(to, column, row, from, pitch, width, height, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from,
                                       size_t column, size_t row, size_t width, size_t height,
                                       enum cudaMemcpyKind kind, cudaStream_t stream)
{
    struct cudaMemcpy3DParms ends = {
        .srcArray = (cudaArray_t)from,
        .srcPos = {column, row, 0},
        .dstPtr = {to, pitch, width, height},
    };
    return copy_rows(ends, width, height, kind, stream);
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t column,
                                  size_t row, size_t width, size_t height, enum cudaMemcpyKind kind)
{
    return cudaMemcpy2DFromArrayAsync(to, pitch, from, column, row, width, height, kind,
                                      SYNCHRONOUS);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_column, size_t to_row,
                                     cudaArray_const_t from, size_t from_column, size_t from_row,
                                     size_t width, size_t height, enum cudaMemcpyKind kind)
{
    struct cudaMemcpy3DParms ends = {
        .srcArray = (cudaArray_t)from,
        .srcPos = {from_column, from_row, 0},
        .dstArray = to,
        .dstPos = {to_column, to_row, 0},
    };
    return copy_rows(ends, width, height, kind, SYNCHRONOUS);
}

/* The oldest array copies take a run of bytes, which goes on from one row to the next. That is the
 * rest of a row, some whole rows, and the start of another. */
static cudaError_t copy_run(cudaArray_t array, size_t column, size_t row, char *bytes, size_t size,
                            bool is_to_array, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    CUDA_ARRAY3D_DESCRIPTOR shape;
    size_t texel_size;
    cudaError_t error = array_shape(array, &shape, &texel_size);
    if (error)
        return runtime_report(error);
    size_t pitch = shape.Width * texel_size, rows = shape.Height ?: 1;
    if (column >= pitch || row >= rows || size > (rows - row) * pitch - column)
        return runtime_report(cudaErrorInvalidValue);

    while (!error && size) {
        size_t width = size < pitch - column ? size : pitch - column;
        size_t height = width == pitch ? size / pitch : 1;
        error = is_to_array ? cudaMemcpy2DToArrayAsync(array, column, row, bytes, width, width,
                                                       height, kind, stream)
                            : cudaMemcpy2DFromArrayAsync(bytes, width, array, column, row, width,
                                                         height, kind, stream);
        bytes += width * height;
        size -= width * height;
        row += height;
        column = 0;
    }
    return error;
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t column, size_t row, const void *from,
                                   size_t size, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_run(to, column, row, (char *)from, size, true, kind, stream);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t column, size_t row, const void *from,
                              size_t size, enum cudaMemcpyKind kind)
{
    return cudaMemcpyToArrayAsync(to, column, row, from, size, kind, SYNCHRONOUS);
}

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t column, size_t row,
                                     size_t size, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    return copy_run((cudaArray_t)from, column, row, to, size, false, kind, stream);
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t column, size_t row,
                                size_t size, enum cudaMemcpyKind kind)
{
    return cudaMemcpyFromArrayAsync(to, from, column, row, size, kind, SYNCHRONOUS);
}

/* ---- Fills ---- */

cudaError_t cudaMemsetAsync(void *to, int value, size_t size, cudaStream_t stream)
{
    return runtime_report(runtime_enter())
               ?: ISSUE(stream, cuMemsetD8, (CUdeviceptr)to, value, size);
}

cudaError_t cudaMemset(void *to, int value, size_t size)
{
    return cudaMemsetAsync(to, value, size, SYNCHRONOUS);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream)
{
    return runtime_report(runtime_enter())
               ?: ISSUE(stream, cuMemsetD2D8, (CUdeviceptr)to, pitch, value, width, height);
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height)
{
    return cudaMemset2DAsync(to, pitch, value, width, height, SYNCHRONOUS);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value, struct cudaExtent extent,
                              cudaStream_t stream)
{
    cudaError_t error = runtime_report(expect(extent.depth <= 1 || extent.height <= to.ysize));
    for (size_t z = 0; !error && z < extent.depth; z++)
        error = cudaMemset2DAsync((char *)to.ptr + z * to.pitch * to.ysize, to.pitch, value,
                                  extent.width, extent.height, stream);
    return error;
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent)
{
    return cudaMemset3DAsync(to, value, extent, SYNCHRONOUS);
}

cudaError_t cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *sizes,
                                 size_t count, struct cudaMemcpyAttributes *attributes,
                                 size_t *firsts, size_t attribute_count, cudaStream_t stream)
{
    return FORWARD(cuMemcpyBatchAsync, (CUdeviceptr *)to, (CUdeviceptr *)from, (size_t *)sizes,
                   count, (CUmemcpyAttributes *)attributes, firsts, attribute_count,
                   stream_meant(stream));
}
