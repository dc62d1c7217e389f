/* Pools of stream-ordered memory. Their structures are laid out as the driver's are. */
#include "runtime/cudart/cudart.h"

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties)
{
    return FORWARD(cuMemPoolCreate, pool, (const CUmemPoolProps *)properties);
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool)
{
    return FORWARD(cuMemPoolDestroy, pool);
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr which, void *value)
{
    return FORWARD(cuMemPoolGetAttribute, pool, (CUmemPool_attribute)which, value);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr which, void *value)
{
    return FORWARD(cuMemPoolSetAttribute, pool, (CUmemPool_attribute)which, value);
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *access,
                                 size_t count)
{
    return FORWARD(cuMemPoolSetAccess, pool, (const CUmemAccessDesc *)access, count);
}

cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 struct cudaMemLocation *location)
{
    return FORWARD(cuMemPoolGetAccess, (CUmemAccess_flags *)flags, pool, (CUmemLocation *)location);
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t size)
{
    return FORWARD(cuMemPoolTrimTo, pool, size);
}

cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                                     enum cudaMemAllocationType type)
{
    return FORWARD(cuMemGetDefaultMemPool, pool, (CUmemLocation *)location,
                   (CUmemAllocationType)type);
}

cudaError_t cudaMemGetMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                              enum cudaMemAllocationType type)
{
    return FORWARD(cuMemGetMemPool, pool, (CUmemLocation *)location, (CUmemAllocationType)type);
}

cudaError_t cudaMemSetMemPool(struct cudaMemLocation *location, enum cudaMemAllocationType type,
                              cudaMemPool_t pool)
{
    return FORWARD(cuMemSetMemPool, (CUmemLocation *)location, (CUmemAllocationType)type, pool);
}
