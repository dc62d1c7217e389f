/* Allocation in stream order. Memory is allocated at once, which is never too late, and freed when
 * the stream gets there. The executor recycles memory itself, so a pool only keeps the accounts. */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

struct CUmemPoolHandle_st {
    struct object object;
    size_t max_size; /* 0 for no limit */
    uint64_t attributes[CU_MEMPOOL_ATTR_USED_MEM_HIGH + 1];
};

static struct {
    CUmemoryPool original, current, of_graphs;
} device_pools;

static CUmemoryPool create_pool(size_t max_size)
{
    CUmemoryPool pool = object_create(OBJECT_POOL, sizeof *pool, NULL);
    pool->max_size = max_size;
    for (int which = 1; which < CU_MEMPOOL_ATTR_RELEASE_THRESHOLD; which++)
        pool->attributes[which] = true;
    return pool;
}

static CUmemoryPool default_pool(void)
{
    return device_pools.original ?: (device_pools.original = create_pool(0));
}

static CUmemoryPool current_pool(void)
{
    return device_pools.current ?: default_pool();
}

CUmemoryPool pool_of_graphs(void)
{
    return device_pools.of_graphs ?: (device_pools.of_graphs = create_pool(0));
}

static CUresult check_pool(CUmemoryPool pool)
{
    return check_driver() ?: require(object_is(pool, OBJECT_POOL));
}

static void raise_to(uint64_t *figure, uint64_t least)
{
    if (*figure < least)
        *figure = least;
}

/* Brings the other figures into line with what is in use, keeping up to `kept` bytes reserved. */
static void settle(CUmemoryPool pool, uint64_t kept)
{
    uint64_t *figures = pool->attributes;
    uint64_t *reserved = &figures[CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT];
    if (*reserved > kept)
        *reserved = kept;
    raise_to(reserved, figures[CU_MEMPOOL_ATTR_USED_MEM_CURRENT]);
    raise_to(&figures[CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH], *reserved);
    raise_to(&figures[CU_MEMPOOL_ATTR_USED_MEM_HIGH], figures[CU_MEMPOOL_ATTR_USED_MEM_CURRENT]);
}

void pool_take_back(CUmemoryPool pool, size_t size)
{
    pool->attributes[CU_MEMPOOL_ATTR_USED_MEM_CURRENT] -= size;
    settle(pool, pool->attributes[CU_MEMPOOL_ATTR_RELEASE_THRESHOLD]);
    if (!pool->object.is_live && !pool->attributes[CU_MEMPOOL_ATTR_USED_MEM_CURRENT])
        object_retire(&pool->object); /* it was destroyed with memory still in use */
}

CUresult pool_lend(CUmemoryPool pool, size_t size, struct buffer **buffer)
{
    uint64_t *used = &pool->attributes[CU_MEMPOOL_ATTR_USED_MEM_CURRENT];
    if (pool->max_size && size > pool->max_size - *used)
        return CUDA_ERROR_OUT_OF_MEMORY;
    CUresult error = buffer_create(MEMORY_DEVICE, size, buffer);
    if (error)
        return error;
    (*buffer)->object.owner = NULL;
    (*buffer)->pool = pool;
    *used += size;
    settle(pool, UINT64_MAX);
    return CUDA_SUCCESS;
}

static CUresult allocate_from(CUmemoryPool pool, CUdeviceptr *address, size_t size, CUstream stream)
{
    CUresult error = stream_find_for_work(&stream) ?: check_pool(pool) ?: ANSWER(address, 0);
    if (error || !size)
        return error;
    if (stream->capture) {
        struct step step;
        error =
            step_describe_allocation(stream->capture, size, &step) ?: capture_add(stream, &step);
        return error ?: ANSWER(address, step.buffer->address);
    }
    struct buffer *buffer;
    return pool_lend(pool, size, &buffer) ?: ANSWER(address, buffer->address);
}

CUresult cuMemAllocFromPoolAsync(CUdeviceptr *address, size_t size, CUmemoryPool pool,
                                 CUstream stream)
{
    HOLD_DRIVER_LOCK;
    return allocate_from(pool, address, size, stream);
}

CUresult cuMemAllocAsync(CUdeviceptr *address, size_t size, CUstream stream)
{
    HOLD_DRIVER_LOCK;
    return allocate_from(current_pool(), address, size, stream);
}

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream)
{
    HOLD_DRIVER_LOCK;
    CUresult error = stream_find_for_work(&stream);
    if (error || !address)
        return error;
    if (stream->capture) {
        struct step step;
        return step_describe_free(stream->capture, address, &step) ?: capture_add(stream, &step);
    }
    struct buffer *buffer = buffer_to_free(address);
    return require(buffer) ?: buffer_free_in_order(buffer, stream);
}

CUresult cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    return check_device(device) ?: ANSWER(pool, default_pool());
}

CUresult cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice device)
{
    HOLD_DRIVER_LOCK;
    return check_device(device) ?: ANSWER(pool, current_pool());
}

CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_device(device) ?: check_pool(pool);
    if (!error)
        device_pools.current = pool;
    return error;
}

CUresult check_pool_properties(const CUmemPoolProps *properties)
{
    CUresult error = require(properties && properties->allocType == CU_MEM_ALLOCATION_TYPE_PINNED);
    error = error ?: check_driver() ?: check_device_location(properties->location);
    if (error || !properties->handleTypes)
        return error;
    return driver_refuse("sharing memory between processes");
}

CUresult cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties)
{
    HOLD_DRIVER_LOCK;
    return check_pool_properties(properties) ?: ANSWER(pool, create_pool(properties->maxSize));
}

CUresult cuMemPoolDestroy(CUmemoryPool pool)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_pool(pool) ?: require(pool != device_pools.original);
    if (error)
        return error;
    if (pool == device_pools.current)
        device_pools.current = NULL;
    pool->object.is_live = false;
    pool_take_back(pool, 0);
    return CUDA_SUCCESS;
}

static CUresult check_attribute(CUmemoryPool pool, CUmemPool_attribute which, const void *value)
{
    return check_pool(pool) ?: require(value && which && which <= CU_MEMPOOL_ATTR_USED_MEM_HIGH);
}

/* The policies are ints, and the sizes are 64 bits wide. */
static bool is_policy(CUmemPool_attribute which)
{
    return which < CU_MEMPOOL_ATTR_RELEASE_THRESHOLD;
}

CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute which, void *value)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_attribute(pool, which, value);
    if (is_policy(which))
        return error ?: ANSWER((int *)value, pool->attributes[which]);
    return error ?: ANSWER((uint64_t *)value, pool->attributes[which]);
}

CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute which, void *value)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_attribute(pool, which, value);
    if (error)
        return error;
    uint64_t figure = is_policy(which) ? *(int *)value != 0 : *(uint64_t *)value;
    bool is_high_mark =
        which == CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH || which == CU_MEMPOOL_ATTR_USED_MEM_HIGH;
    if (which > CU_MEMPOOL_ATTR_RELEASE_THRESHOLD && (!is_high_mark || figure != 0))
        return CUDA_ERROR_INVALID_VALUE; /* of the accounts, a high mark may only be reset */
    pool->attributes[which] = figure;
    settle(pool, UINT64_MAX);
    return CUDA_SUCCESS;
}

/* The only device is the pool's own, whose access cannot be taken away. */
CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *access, size_t count)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_pool(pool) ?: require(access || !count);
    for (size_t i = 0; !error && i < count; i++)
        error = check_location(access[i].location)
                    ?: require(access[i].location.type == CU_MEM_LOCATION_TYPE_DEVICE &&
                               access[i].flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
    return error;
}

CUresult cuMemPoolGetAccess(CUmemAccess_flags *flags, CUmemoryPool pool, CUmemLocation *location)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_pool(pool) ?: require(location) ?: check_location(*location);
    return error
               ?: ANSWER(flags, location->type == CU_MEM_LOCATION_TYPE_DEVICE
                                    ? CU_MEM_ACCESS_FLAGS_PROT_READWRITE
                                    : CU_MEM_ACCESS_FLAGS_PROT_NONE);
}

CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t size)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_pool(pool);
    if (!error)
        settle(pool, size);
    return error;
}
