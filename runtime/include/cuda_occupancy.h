/* The occupancy calculator: how many blocks of a kernel fit on one multiprocessor of a given GPU.
 * It needs no driver, and works for compute capabilities 5.0 to 12.x. For C and C++.
 *
 * Each resource (warps, registers, shared memory, slots for blocks, barriers) allows some number of
 * blocks, and the answer is the least. The sizes are those of the Programming Guide's "Compute
 * Capabilities".
 */
#ifndef __cuda_occupancy_h__
#define __cuda_occupancy_h__

#include "ptxcc/occupancy/limits.h"

__PTXCC_BOTH cudaOccError cudaOccMaxActiveBlocksPerMultiprocessor(
    cudaOccResult *result, const cudaOccDeviceProp *device, const cudaOccFuncAttributes *kernel,
    const cudaOccDeviceState *state, int block_size, size_t dynamic_size)
{
    cudaOccError error = result && block_size > 0 ? __ptxcc_check_occupancy(device, kernel, state)
                                                  : CUDA_OCC_ERROR_INVALID_INPUT;
    if (error)
        return error;
    int warps = (block_size + device->warpSize - 1) / device->warpSize;
    result->blockLimitBlocks = __ptxcc_multiprocessor_of(device).blocks;
    result->blockLimitBarriers = __ptxcc_limit_by_barriers(device, kernel);
    result->blockLimitVirtual = __ptxcc_limit_by_virtual_resources(device, kernel);
    __ptxcc_limit_by_registers(result, device, kernel, warps);
    int halves = result->partitionedGCConfig ? 2 : 1;
    int room = device->maxThreadsPerMultiprocessor / device->warpSize / halves;
    result->blockLimitWarps = block_size > device->maxThreadsPerBlock ? 0 : room / warps * halves;
    error = __ptxcc_limit_by_shared_memory(result, device, kernel, state, dynamic_size);
    if (error)
        return error;

    /* In the order of cudaOccLimitingFactor's bits. The last two add to what the first four say. */
    const int limits[] = {result->blockLimitWarps,     result->blockLimitRegs,
                          result->blockLimitSharedMem, result->blockLimitBlocks,
                          result->blockLimitBarriers,  result->blockLimitVirtual};
    result->activeBlocksPerMultiprocessor = INT_MAX;
    result->limitingFactors = 0;
    for (unsigned i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (limits[i] < result->activeBlocksPerMultiprocessor) {
            result->activeBlocksPerMultiprocessor = limits[i];
            result->limitingFactors = i < 4 ? 0 : result->limitingFactors;
        }
        if (limits[i] == result->activeBlocksPerMultiprocessor)
            result->limitingFactors |= 1U << i;
    }
    return CUDA_OCC_SUCCESS;
}

/* The most dynamic shared memory with which so many blocks still fit. */
__PTXCC_BOTH cudaOccError cudaOccAvailableDynamicSMemPerBlock(size_t *dynamic_size,
                                                              const cudaOccDeviceProp *device,
                                                              const cudaOccFuncAttributes *kernel,
                                                              const cudaOccDeviceState *state,
                                                              int blocks, int block_size)
{
    cudaOccResult result;
    cudaOccError error =
        cudaOccMaxActiveBlocksPerMultiprocessor(&result, device, kernel, state, block_size, 0);
    if (error)
        return error;
    if (!dynamic_size || blocks <= 0 || result.activeBlocksPerMultiprocessor < blocks)
        return CUDA_OCC_ERROR_INVALID_INPUT;
    size_t unit = __ptxcc_multiprocessor_of(device).shared_unit;
    size_t all = blocks == 1 ? device->sharedMemPerMultiprocessor
                             : __ptxcc_preferred_shared_size(device, state);
    if (!all)
        all = __ptxcc_carveout_for(device, 1);
    size_t each = all / (size_t)blocks / unit * unit, most = __ptxcc_most_shared(device, kernel);
    each = (each < most ? each : most) - kernel->sharedSizeBytes;
    *dynamic_size =
        each < kernel->maxDynamicSharedSizeBytes ? each : kernel->maxDynamicSharedSizeBytes;
    return CUDA_OCC_SUCCESS;
}

/* The body of a search for the largest block that keeps the most threads on a multiprocessor.
 * `dynamic_size` is the shared memory for a block of `size` threads. */
#define __PTXCC_FIND_BEST_BLOCK(dynamic_size)                                                      \
    cudaOccError error = grid_size && block_size ? __ptxcc_check_occupancy(device, kernel, state)  \
                                                 : CUDA_OCC_ERROR_INVALID_INPUT;                   \
    if (error)                                                                                     \
        return error;                                                                              \
    int size = kernel->maxThreadsPerBlock < device->maxThreadsPerBlock                             \
                   ? kernel->maxThreadsPerBlock                                                    \
                   : device->maxThreadsPerBlock;                                                   \
    int best_size = 0, best_blocks = 0;                                                            \
    for (; size > 0; size = (size - 1) / device->warpSize * device->warpSize) {                    \
        cudaOccResult result;                                                                      \
        error = cudaOccMaxActiveBlocksPerMultiprocessor(&result, device, kernel, state, size,      \
                                                        dynamic_size);                             \
        if (error)                                                                                 \
            return error;                                                                          \
        if (result.activeBlocksPerMultiprocessor * size > best_blocks * best_size) {               \
            best_blocks = result.activeBlocksPerMultiprocessor;                                    \
            best_size = size;                                                                      \
        }                                                                                          \
    }                                                                                              \
    *grid_size = best_blocks * device->numSms;                                                     \
    *block_size = best_size;                                                                       \
    return CUDA_OCC_SUCCESS

__PTXCC_BOTH cudaOccError cudaOccMaxPotentialOccupancyBlockSize(int *grid_size, int *block_size,
                                                                const cudaOccDeviceProp *device,
                                                                const cudaOccFuncAttributes *kernel,
                                                                const cudaOccDeviceState *state,
                                                                size_t (*size_for)(int),
                                                                size_t fixed_size)
{
    __PTXCC_FIND_BEST_BLOCK(size_for ? size_for(size) : fixed_size);
}

#ifdef __cplusplus
template <class Function>
__PTXCC_BOTH cudaOccError cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(
    int *grid_size, int *block_size, const cudaOccDeviceProp *device,
    const cudaOccFuncAttributes *kernel, const cudaOccDeviceState *state, Function size_for)
{
    __PTXCC_FIND_BEST_BLOCK(size_for(size));
}

__PTXCC_BOTH cudaOccError cudaOccMaxPotentialOccupancyBlockSize(int *grid_size, int *block_size,
                                                                const cudaOccDeviceProp *device,
                                                                const cudaOccFuncAttributes *kernel,
                                                                const cudaOccDeviceState *state,
                                                                size_t fixed_size = 0)
{
    return cudaOccMaxPotentialOccupancyBlockSize(grid_size, block_size, device, kernel, state, NULL,
                                                 fixed_size);
}
#endif

#endif
