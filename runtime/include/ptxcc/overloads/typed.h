/* The Runtime API's C++ layer: overloads that take typed pointers, kernels and device variables as
 * they are. Each passes its arguments to the C function. */
#ifndef PTXCC_OVERLOADS_TYPED_H
#define PTXCC_OVERLOADS_TYPED_H

#include "both_sides.h"

extern "C++" {

/* Allocation */

template <class T>
cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height)
{
    return ::cudaMallocPitch((void **)pointer, pitch, width, height);
}

template <class T>
cudaError_t cudaMallocManaged(T **pointer, size_t size, unsigned flags = cudaMemAttachGlobal)
{
    return ::cudaMallocManaged((void **)pointer, size, flags);
}

template <class T> cudaError_t cudaHostAlloc(T **pointer, size_t size, unsigned flags)
{
    return ::cudaHostAlloc((void **)pointer, size, flags);
}

template <class T> cudaError_t cudaMallocHost(T **pointer, size_t size, unsigned flags = 0)
{
    return ::cudaHostAlloc((void **)pointer, size, flags);
}

template <class T> cudaError_t cudaHostGetDevicePointer(T **device, void *host, unsigned flags)
{
    return ::cudaHostGetDevicePointer((void **)device, host, flags);
}

template <class T> cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaStream_t stream)
{
    return ::cudaMallocAsync((void **)pointer, size, stream);
}

template <class T>
cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t size, cudaMemPool_t pool,
                                    cudaStream_t stream)
{
    return ::cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class T>
cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream)
{
    return ::cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class T>
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *pointer, size_t size = 0,
                                     unsigned flags = cudaMemAttachSingle)
{
    return ::cudaStreamAttachMemAsync(stream, (void *)pointer, size, flags);
}

/* Device variables */

template <class T>
cudaError_t cudaLibraryGetGlobal(T **address, size_t *size, cudaLibrary_t library, const char *name)
{
    return ::cudaLibraryGetGlobal((void **)address, size, library, name);
}

template <class T>
cudaError_t cudaLibraryGetManaged(T **address, size_t *size, cudaLibrary_t library,
                                  const char *name)
{
    return ::cudaLibraryGetManaged((void **)address, size, library, name);
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return ::cudaMemcpyToSymbol((const void *)&symbol, from, size, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return ::cudaMemcpyFromSymbol(to, (const void *)&symbol, size, offset, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = 0)
{
    return ::cudaMemcpyToSymbolAsync((const void *)&symbol, from, size, offset, kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = 0)
{
    return ::cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, size, offset, kind, stream);
}

template <class T> cudaError_t cudaGetSymbolAddress(void **address, const T &symbol)
{
    return ::cudaGetSymbolAddress(address, (const void *)&symbol);
}

template <class T> cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol)
{
    return ::cudaGetSymbolSize(size, (const void *)&symbol);
}

template <class T>
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                           const cudaGraphNode_t *dependencies, size_t count,
                                           const T &symbol, const void *from, size_t size,
                                           size_t offset, cudaMemcpyKind kind)
{
    return ::cudaGraphAddMemcpyNodeToSymbol(node, graph, dependencies, count, (const void *)&symbol,
                                            from, size, offset, kind);
}

template <class T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                             const cudaGraphNode_t *dependencies, size_t count,
                                             void *to, const T &symbol, size_t size, size_t offset,
                                             cudaMemcpyKind kind)
{
    return ::cudaGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, count, to,
                                              (const void *)&symbol, size, offset, kind);
}

/* Kernels */

template <class T>
cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_size = 0, cudaStream_t stream = 0)
{
    return ::cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_size, stream);
}

template <class T>
cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_size = 0, cudaStream_t stream = 0)
{
    return ::cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_size,
                                         stream);
}

#if __cplusplus >= 201103L
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *configuration,
                               void (*kernel)(Parameters...), Arguments &&...arguments)
{
    /* The call converts each argument to the type of its parameter. */
    return [&](Parameters... converted) {
        void *addresses[] = {(void *)&converted..., nullptr};
        return ::cudaLaunchKernelExC(configuration, (const void *)kernel, addresses);
    }(static_cast<Arguments &&>(arguments)...);
}

/* A handle does not tell its parameters' types, so the arguments must have them already. */
template <class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *configuration, cudaKernel_t kernel,
                               Arguments &&...arguments)
{
    void *addresses[] = {(void *)&arguments..., nullptr};
    return ::cudaLaunchKernelExC(configuration, (const void *)kernel, addresses);
}
#endif

template <class T> cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute which, int value)
{
    return ::cudaFuncSetAttribute((const void *)kernel, which, value);
}

template <class T> cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache preference)
{
    return ::cudaFuncSetCacheConfig((const void *)kernel, preference);
}

template <class T> cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig banks)
{
    return ::cudaFuncSetSharedMemConfig((const void *)kernel, banks);
}

template <class T> cudaError_t cudaFuncGetName(const char **name, T *kernel)
{
    return ::cudaFuncGetName(name, (const void *)kernel);
}

template <class T> cudaError_t cudaGetKernel(cudaKernel_t *handle, T *kernel)
{
    return ::cudaGetKernel(handle, (const void *)kernel);
}

template <class T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared_size, T *kernel, int blocks,
                                                      int block_size)
{
    return ::cudaOccupancyAvailableDynamicSMemPerBlock(shared_size, (const void *)kernel, blocks,
                                                       block_size);
}

/* Events */

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return ::cudaEventCreateWithFlags(event, flags);
}
}

#endif
