/* Those of the Runtime API's C++ overloads that kernels may call too. */
#ifndef PTXCC_OVERLOADS_BOTH_SIDES_H
#define PTXCC_OVERLOADS_BOTH_SIDES_H

#include "../../cuda_runtime_api.h"
#include "../qualifiers.h"

extern "C++" {

template <class T> __PTXCC_BOTH cudaError_t cudaMalloc(T **pointer, size_t size)
{
    return ::cudaMalloc((void **)pointer, size);
}

template <class T>
__PTXCC_BOTH cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel)
{
    return ::cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class T>
__PTXCC_BOTH cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel,
                                                                       int block_size,
                                                                       size_t shared_size)
{
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, block_size,
                                                           shared_size);
}

template <class T>
__PTXCC_BOTH cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, T kernel, int block_size, size_t shared_size, unsigned flags)
{
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                    block_size, shared_size, flags);
}

/* Finds the largest block that keeps most threads resident, and the grid that fills the device. */
template <class SharedSize, class T>
__PTXCC_BOTH cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *grid_size,
                                                                        int *block_size, T kernel,
                                                                        SharedSize shared_size,
                                                                        int limit = 0)
{
    cudaFuncAttributes attributes = cudaFuncAttributes();
    int device = 0, processors = 0, most_threads = 0;
    if (!grid_size || !block_size)
        return cudaErrorInvalidValue;
    cudaError_t error = ::cudaFuncGetAttributes(&attributes, (const void *)kernel);
    if (!error)
        error = ::cudaGetDevice(&device);
    if (!error)
        error = ::cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device);
    if (limit <= 0 || limit > attributes.maxThreadsPerBlock)
        limit = attributes.maxThreadsPerBlock;

    *grid_size = *block_size = 0;
    for (int size = limit; !error && size > 0; size = (size - 1) / 32 * 32) {
        int blocks = 0;
        error = ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, (const void *)kernel, size,
                                                                shared_size(size));
        if (blocks * size > most_threads) {
            most_threads = blocks * size;
            *grid_size = blocks * processors;
            *block_size = size;
        }
    }
    return error;
}

template <class SharedSize, class T>
__PTXCC_BOTH cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int *grid_size, int *block_size, T kernel, SharedSize shared_size, int limit = 0,
    unsigned = cudaOccupancyDefault)
{
    return ::cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid_size, block_size, kernel,
                                                            shared_size, limit);
}

namespace __ptxcc
{
struct fixed_size {
    size_t size;
    __PTXCC_BOTH size_t operator()(int) const { return size; }
};
} // namespace __ptxcc

template <class T>
__PTXCC_BOTH cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid_size, int *block_size,
                                                            T kernel, size_t shared_size = 0,
                                                            int limit = 0)
{
    __ptxcc::fixed_size fixed = {shared_size};
    return ::cudaOccupancyMaxPotentialBlockSizeVariableSMem(grid_size, block_size, kernel, fixed,
                                                            limit);
}

template <class T>
__PTXCC_BOTH cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(
    int *grid_size, int *block_size, T kernel, size_t shared_size = 0, int limit = 0,
    unsigned = cudaOccupancyDefault)
{
    return ::cudaOccupancyMaxPotentialBlockSize(grid_size, block_size, kernel, shared_size, limit);
}
}

#endif
