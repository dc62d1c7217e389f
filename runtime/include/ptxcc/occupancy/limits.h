/* Part of cuda_occupancy.h: how many blocks each resource of a multiprocessor allows. */
#ifndef __PTXCC_OCCUPANCY_LIMITS_H
#define __PTXCC_OCCUPANCY_LIMITS_H

#include "types.h"

#include <limits.h>

/* What a GPU's properties do not say. */
struct __ptxcc_multiprocessor {
    int capability; /* the lowest that is like this, as 10 * major + minor */
    int blocks;
    int barriers; /* 0 where they never run out */
    size_t shared_unit;
    short carveouts[10]; /* in KiB: the sizes that shared memory may take from the L1 cache */
};

__PTXCC_BOTH struct __ptxcc_multiprocessor
__ptxcc_multiprocessor_of(const cudaOccDeviceProp *device)
{
    const struct __ptxcc_multiprocessor kinds[] = {
        {120, 24, 24, 128, {0, 8, 16, 32, 64, 100}},
        {110, 24, 24, 128, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}},
        {102, 32, 64, 128, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}},
        {101, 24, 24, 128, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}},
        {90, 32, 64, 128, {0, 8, 16, 32, 64, 100, 132, 164, 196, 228}},
        {89, 24, 0, 128, {0, 8, 16, 32, 64, 100}},
        {88, 16, 0, 128, {0, 8, 16, 32, 64, 100}},
        {87, 16, 0, 128, {0, 8, 16, 32, 64, 100, 132, 164}},
        {81, 16, 0, 128, {0, 8, 16, 32, 64, 100}},
        {80, 32, 0, 128, {0, 8, 16, 32, 64, 100, 132, 164}},
        {75, 16, 0, 256, {32, 64}},
        {70, 32, 0, 256, {0, 8, 16, 32, 64, 96}},
        {50, 32, 0, 256, {0}},
    };
    unsigned i = 0;
    while (kinds[i].capability > 10 * device->computeMajor + device->computeMinor)
        i++;
    return kinds[i];
}

__PTXCC_BOTH cudaOccError __ptxcc_check_occupancy(const cudaOccDeviceProp *device,
                                                  const cudaOccFuncAttributes *kernel,
                                                  const cudaOccDeviceState *state)
{
    if (!device || !kernel || !state || device->maxThreadsPerBlock <= 0 ||
        device->maxThreadsPerMultiprocessor <= 0 || device->regsPerBlock <= 0 ||
        device->regsPerMultiprocessor <= 0 || device->warpSize <= 0 || !device->sharedMemPerBlock ||
        !device->sharedMemPerMultiprocessor || device->numSms <= 0 ||
        kernel->maxThreadsPerBlock <= 0 || kernel->numRegs < 0)
        return CUDA_OCC_ERROR_INVALID_INPUT;
    if (device->computeMajor < 5 || device->computeMajor > 12 || device->computeMinor < 0)
        return CUDA_OCC_ERROR_UNKNOWN_DEVICE;
    return CUDA_OCC_SUCCESS;
}

__PTXCC_BOTH int __ptxcc_limit_by_barriers(const cudaOccDeviceProp *device,
                                           const cudaOccFuncAttributes *kernel)
{
    int barriers = __ptxcc_multiprocessor_of(device).barriers;
    return barriers && kernel->numBlockBarriers ? barriers / kernel->numBlockBarriers : INT_MAX;
}

__PTXCC_BOTH int __ptxcc_limit_by_virtual_resources(const cudaOccDeviceProp *device,
                                                    const cudaOccFuncAttributes *kernel)
{
    return device->computeMajor >= 10 && kernel->virtualResourceCount
               ? 128 / kernel->virtualResourceCount
               : INT_MAX;
}

/* Each warp takes its registers, 256 at a time, from one of the multiprocessor's four partitions.
 */
__PTXCC_BOTH void __ptxcc_limit_by_registers(cudaOccResult *result, const cudaOccDeviceProp *device,
                                             const cudaOccFuncAttributes *kernel, int warps)
{
    int capability = 10 * device->computeMajor + device->computeMinor;
    int partitions = capability == 60 ? 2 : 4;
    int of_warp = (kernel->numRegs * device->warpSize + 255) / 256 * 256;
    result->allocatedRegistersPerBlock = of_warp * warps;
    result->partitionedGCConfig = capability >= 52 && capability < 70 && capability != 60
                                      ? kernel->partitionedGCConfig
                                      : PARTITIONED_GC_OFF;
    if (of_warp * ((warps + 3) / 4 * 4) > device->regsPerBlock ||
        kernel->numRegs > (capability < 70 ? 255 : 256)) {
        result->blockLimitRegs = 0;
        return;
    }
    if (!of_warp) {
        result->blockLimitRegs = INT_MAX;
        return;
    }

    /* With partitioned global caching, a block must lie in one half of the multiprocessor. */
    int resident = device->regsPerMultiprocessor / partitions / of_warp * partitions;
    if (result->partitionedGCConfig == PARTITIONED_GC_ON && resident / 2 < warps)
        result->partitionedGCConfig = PARTITIONED_GC_OFF;
    result->blockLimitRegs =
        result->partitionedGCConfig ? resident / 2 / warps * 2 : resident / warps;
}

/* The smallest carveout that holds `size` bytes, or (size_t)-1. */
__PTXCC_BOTH size_t __ptxcc_carveout_for(const cudaOccDeviceProp *device, size_t size)
{
    struct __ptxcc_multiprocessor kind = __ptxcc_multiprocessor_of(device);
    for (unsigned i = 0; i < sizeof kind.carveouts / sizeof *kind.carveouts; i++) {
        if (size <= (size_t)kind.carveouts[i] * 1024)
            return (size_t)kind.carveouts[i] * 1024;
    }
    return (size_t)-1;
}

/* The most shared memory that a block may have, with what the system reserves in it. */
__PTXCC_BOTH size_t __ptxcc_most_shared(const cudaOccDeviceProp *device,
                                        const cudaOccFuncAttributes *kernel)
{
    size_t reserved = device->computeMajor >= 8 ? device->reservedSharedMemPerBlock : 0;
    size_t wanted = reserved + kernel->sharedSizeBytes + kernel->maxDynamicSharedSizeBytes;
    int opts_in = kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_OPTIN && device->computeMajor >= 7 &&
                  wanted > device->sharedMemPerBlock;
    return reserved + (opts_in ? device->sharedMemPerBlockOptin : device->sharedMemPerBlock);
}

/* A multiprocessor's shared memory, as the program would have it; (size_t)-1 if it cannot. */
__PTXCC_BOTH size_t __ptxcc_preferred_shared_size(const cudaOccDeviceProp *device,
                                                  const cudaOccDeviceState *state)
{
    int percent = state->carveoutConfig;
    if (device->computeMajor < 7)
        return device->sharedMemPerMultiprocessor;
    if (percent == SHAREDMEM_CARVEOUT_DEFAULT)
        percent = state->cacheConfig == CACHE_PREFER_L1      ? 0
                  : state->cacheConfig == CACHE_PREFER_EQUAL ? 50
                                                             : 100;
    if (percent < 0 || percent > 100)
        return (size_t)-1;
    return __ptxcc_carveout_for(device, device->sharedMemPerMultiprocessor * (size_t)percent / 100);
}

__PTXCC_BOTH cudaOccError __ptxcc_limit_by_shared_memory(cudaOccResult *result,
                                                         const cudaOccDeviceProp *device,
                                                         const cudaOccFuncAttributes *kernel,
                                                         const cudaOccDeviceState *state,
                                                         size_t dynamic_size)
{
    size_t all = __ptxcc_preferred_shared_size(device, state);
    if (all == (size_t)-1)
        return CUDA_OCC_ERROR_INVALID_INPUT;
    size_t unit = __ptxcc_multiprocessor_of(device).shared_unit;
    size_t fixed = kernel->sharedSizeBytes + device->reservedSharedMemPerBlock;
    size_t size = (fixed + dynamic_size + unit - 1) / unit * unit;
    int opts_in = kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_OPTIN;

    /* The preference gives way if it has no room for even one block. */
    if (all < size && device->computeMajor >= 7)
        all = __ptxcc_carveout_for(device, size);
    result->allocatedSharedMemPerBlock = size;
    if (size > __ptxcc_most_shared(device, kernel) ||
        (opts_in && dynamic_size > kernel->maxDynamicSharedSizeBytes))
        result->blockLimitSharedMem = 0;
    else
        result->blockLimitSharedMem = size ? (int)(all / size) : INT_MAX;
    return CUDA_OCC_SUCCESS;
}

#endif
