/* A pool by the place and the type of its memory. */
#include "runtime/driver/memory/memory.h"

static CUresult check_place(const CUmemLocation *location, CUmemAllocationType type)
{
    HOLD_DRIVER_LOCK;
    if (type == CU_MEM_ALLOCATION_TYPE_MANAGED)
        return driver_refuse("pools of managed memory");
    return require(location)
               ?: check_pool_properties(&(CUmemPoolProps){type, .location = *location});
}

CUresult cuMemGetDefaultMemPool(CUmemoryPool *pool, CUmemLocation *location,
                                CUmemAllocationType type)
{
    return check_place(location, type) ?: cuDeviceGetDefaultMemPool(pool, location->id);
}

CUresult cuMemGetMemPool(CUmemoryPool *pool, CUmemLocation *location, CUmemAllocationType type)
{
    return check_place(location, type) ?: cuDeviceGetMemPool(pool, location->id);
}

CUresult cuMemSetMemPool(CUmemLocation *location, CUmemAllocationType type, CUmemoryPool pool)
{
    return check_place(location, type) ?: cuDeviceSetMemPool(location->id, pool);
}
