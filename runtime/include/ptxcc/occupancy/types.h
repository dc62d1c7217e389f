/* Part of cuda_occupancy.h: the descriptions of a GPU and a kernel, and the answer. */
#ifndef __PTXCC_OCCUPANCY_TYPES_H
#define __PTXCC_OCCUPANCY_TYPES_H

#include "../qualifiers.h"

#include <stddef.h>

typedef enum cudaOccError_enum {
    CUDA_OCC_SUCCESS = 0,
    CUDA_OCC_ERROR_INVALID_INPUT = 1,
    CUDA_OCC_ERROR_UNKNOWN_DEVICE = 2
} cudaOccError;

typedef enum cudaOccPartitionedGCConfig_enum {
    PARTITIONED_GC_OFF,
    PARTITIONED_GC_ON,
    PARTITIONED_GC_ON_STRICT
} cudaOccPartitionedGCConfig;

typedef enum cudaOccFuncShmemConfig_enum {
    FUNC_SHMEM_LIMIT_DEFAULT,
    FUNC_SHMEM_LIMIT_OPTIN
} cudaOccFuncShmemConfig;

typedef enum cudaOccCacheConfig_enum {
    CACHE_PREFER_NONE,
    CACHE_PREFER_SHARED,
    CACHE_PREFER_L1,
    CACHE_PREFER_EQUAL
} cudaOccCacheConfig;

typedef enum cudaOccCarveoutConfig_enum {
    SHAREDMEM_CARVEOUT_DEFAULT = -1,
    SHAREDMEM_CARVEOUT_MAX_L1 = 0,
    SHAREDMEM_CARVEOUT_HALF = 50,
    SHAREDMEM_CARVEOUT_MAX_SHARED = 100
} cudaOccCarveoutConfig;

typedef enum cudaOccLimitingFactor_enum {
    OCC_LIMIT_WARPS = 0x01,
    OCC_LIMIT_REGISTERS = 0x02,
    OCC_LIMIT_SHARED_MEMORY = 0x04,
    OCC_LIMIT_BLOCKS = 0x08,
    OCC_LIMIT_BARRIERS = 0x10,
    OCC_LIMIT_VIRTUAL_RESOURCES = 0x20
} cudaOccLimitingFactor;

/* In C++, the members have first values. */
#ifdef __cplusplus
#define __PTXCC_FIRST(value) = value
#else
#define __PTXCC_FIRST(value)
#endif

typedef struct cudaOccDeviceProp {
    int computeMajor __PTXCC_FIRST(0), computeMinor __PTXCC_FIRST(0);
    int maxThreadsPerBlock __PTXCC_FIRST(0), maxThreadsPerMultiprocessor __PTXCC_FIRST(0);
    int regsPerBlock __PTXCC_FIRST(0), regsPerMultiprocessor __PTXCC_FIRST(0);
    int warpSize __PTXCC_FIRST(0);
    size_t sharedMemPerBlock __PTXCC_FIRST(0), sharedMemPerMultiprocessor __PTXCC_FIRST(0);
    int numSms __PTXCC_FIRST(0);
    size_t sharedMemPerBlockOptin __PTXCC_FIRST(0), reservedSharedMemPerBlock __PTXCC_FIRST(0);

#ifdef __cplusplus
    cudaOccDeviceProp() = default;

    /* From a cudaDeviceProp. */
    template <class Properties>
    __PTXCC_BOTH cudaOccDeviceProp(const Properties &p)
        : computeMajor(p.major), computeMinor(p.minor), maxThreadsPerBlock(p.maxThreadsPerBlock),
          maxThreadsPerMultiprocessor(p.maxThreadsPerMultiProcessor), regsPerBlock(p.regsPerBlock),
          regsPerMultiprocessor(p.regsPerMultiprocessor), warpSize(p.warpSize),
          sharedMemPerBlock(p.sharedMemPerBlock),
          sharedMemPerMultiprocessor(p.sharedMemPerMultiprocessor), numSms(p.multiProcessorCount),
          sharedMemPerBlockOptin(p.sharedMemPerBlockOptin),
          reservedSharedMemPerBlock(p.reservedSharedMemPerBlock)
    {
    }
#endif
} cudaOccDeviceProp;

typedef struct cudaOccFuncAttributes {
    int maxThreadsPerBlock __PTXCC_FIRST(0), numRegs __PTXCC_FIRST(0);
    size_t sharedSizeBytes __PTXCC_FIRST(0);
    cudaOccPartitionedGCConfig partitionedGCConfig __PTXCC_FIRST(PARTITIONED_GC_OFF);
    cudaOccFuncShmemConfig shmemLimitConfig __PTXCC_FIRST(FUNC_SHMEM_LIMIT_DEFAULT);
    size_t maxDynamicSharedSizeBytes __PTXCC_FIRST(0);
    int numBlockBarriers __PTXCC_FIRST(0), virtualResourceCount __PTXCC_FIRST(0);

#ifdef __cplusplus
    cudaOccFuncAttributes() = default;

    /* From a cudaFuncAttributes. */
    template <class Attributes>
    __PTXCC_BOTH cudaOccFuncAttributes(const Attributes &a)
        : maxThreadsPerBlock(a.maxThreadsPerBlock), numRegs(a.numRegs),
          sharedSizeBytes(a.sharedSizeBytes), shmemLimitConfig(FUNC_SHMEM_LIMIT_OPTIN),
          maxDynamicSharedSizeBytes(a.maxDynamicSharedSizeBytes), numBlockBarriers(1)
    {
    }
#endif
} cudaOccFuncAttributes;

typedef struct cudaOccDeviceState {
    cudaOccCacheConfig cacheConfig __PTXCC_FIRST(CACHE_PREFER_NONE);
    int carveoutConfig __PTXCC_FIRST(SHAREDMEM_CARVEOUT_DEFAULT); /* a percentage */
} cudaOccDeviceState;

typedef struct cudaOccResult {
    int activeBlocksPerMultiprocessor;
    unsigned limitingFactors;
    int blockLimitRegs, blockLimitSharedMem, blockLimitWarps, blockLimitBlocks, blockLimitBarriers,
        blockLimitVirtual;
    int allocatedRegistersPerBlock;
    size_t allocatedSharedMemPerBlock;
    cudaOccPartitionedGCConfig partitionedGCConfig;
} cudaOccResult;

#endif
