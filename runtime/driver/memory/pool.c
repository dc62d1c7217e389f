/* Allocation in stream order. Memory is allocated at once, which is never too late, and freed when
 * the stream gets there. The executor recycles memory itself, so a pool only keeps statistics. */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

struct CUmemPoolHandle_st {
    struct driver_object object;
    enum memory_kind kind;
    CUmemAccess_flags device_access; /* to a pool of host memory */
    size_t max_size;                 /* 0 for no limit */
    uint64_t attributes[CU_MEMPOOL_ATTR_USED_MEM_HIGH + 1];
};

/* There is one device and one NUMA node, so a kind of memory has one place. */
static struct {
    CUmemoryPool original[MEMORY_PINNED + 1], current[MEMORY_PINNED + 1], of_graphs;
} pools;

static CUmemoryPool create_pool(enum memory_kind kind, size_t max_size)
{
    CUmemoryPool pool = object_create(OBJECT_POOL, sizeof *pool, NULL);
    pool->kind = kind;
    pool->max_size = max_size;
    for (int which = 1; which < CU_MEMPOOL_ATTR_RELEASE_THRESHOLD; which++)
        pool->attributes[which] = true;
    return pool;
}

static CUmemoryPool default_pool(enum memory_kind kind)
{
    return pools.original[kind] ?: (pools.original[kind] = create_pool(kind, 0));
}

static CUmemoryPool current_pool(enum memory_kind kind)
{
    return pools.current[kind] ?: default_pool(kind);
}

CUmemoryPool pool_of_graphs(void)
{
    return pools.of_graphs ?: (pools.of_graphs = create_pool(MEMORY_DEVICE, 0));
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
    CUresult error = buffer_create(pool->kind, size, buffer);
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
    if (stream->capture && pool->kind != MEMORY_DEVICE)
        return driver_refuse("graphs that allocate host or managed memory");
    if (stream->capture) {
        struct node_step step;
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
    return allocate_from(current_pool(MEMORY_DEVICE), address, size, stream);
}

CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream)
{
    HOLD_DRIVER_LOCK;
    CUresult error = stream_find_for_work(&stream);
    if (error || !address)
        return error;
    if (stream->capture) {
        struct node_step step;
        return step_describe_free(stream->capture, address, &step) ?: capture_add(stream, &step);
    }
    struct buffer *buffer = buffer_to_free(address);
    return require(buffer) ?: buffer_free_in_order(buffer, stream);
}

static CUresult find_kind(const CUmemLocation *location, CUmemAllocationType type,
                          enum memory_kind *kind)
{
    bool is_managed = type == CU_MEM_ALLOCATION_TYPE_MANAGED;
    CUresult error =
        check_driver()
            ?: require(location && (is_managed || type == CU_MEM_ALLOCATION_TYPE_PINNED));
    if (error)
        return error;
    *kind = is_managed                                      ? MEMORY_MANAGED
            : location->type == CU_MEM_LOCATION_TYPE_DEVICE ? MEMORY_DEVICE
                                                            : MEMORY_PINNED;
    return is_managed && location->type == CU_MEM_LOCATION_TYPE_NONE ? CUDA_SUCCESS
                                                                     : check_location(*location);
}

CUresult cuMemGetDefaultMemPool(CUmemoryPool *pool, CUmemLocation *location,
                                CUmemAllocationType type)
{
    HOLD_DRIVER_LOCK;
    enum memory_kind kind;
    return find_kind(location, type, &kind) ?: ANSWER(pool, default_pool(kind));
}

CUresult cuMemGetMemPool(CUmemoryPool *pool, CUmemLocation *location, CUmemAllocationType type)
{
    HOLD_DRIVER_LOCK;
    enum memory_kind kind;
    return find_kind(location, type, &kind) ?: ANSWER(pool, current_pool(kind));
}

CUresult cuMemSetMemPool(CUmemLocation *location, CUmemAllocationType type, CUmemoryPool pool)
{
    HOLD_DRIVER_LOCK;
    enum memory_kind kind;
    CUresult error = find_kind(location, type, &kind) ?: check_pool(pool) ?: require(pool->kind == kind);
    if (!error)
        pools.current[kind] = pool;
    return error;
}

#define ON_DEVICE(device)                                                                          \
    &(CUmemLocation){CU_MEM_LOCATION_TYPE_DEVICE, device}, CU_MEM_ALLOCATION_TYPE_PINNED

CUresult cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device)
{
    return cuMemGetDefaultMemPool(pool, ON_DEVICE(device));
}

CUresult cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice device)
{
    return cuMemGetMemPool(pool, ON_DEVICE(device));
}

CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool)
{
    return cuMemSetMemPool(ON_DEVICE(device), pool);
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
    enum memory_kind kind;
    CUresult error =
        require(properties) ?: find_kind(&properties->location, properties->allocType, &kind);
    if (!error && properties->handleTypes)
        return driver_refuse("sharing memory between processes");
    return error ?: ANSWER(pool, create_pool(kind, properties->maxSize));
}

CUresult cuMemPoolDestroy(CUmemoryPool pool)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_pool(pool) ?: require(pool != pools.original[pool->kind]);
    if (error)
        return error;
    if (pool == pools.current[pool->kind])
        pools.current[pool->kind] = NULL;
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
        /* Of the statistics, a high-water mark may only be reset. */
        return CUDA_ERROR_INVALID_VALUE;
    pool->attributes[which] = figure;
    settle(pool, UINT64_MAX);
    return CUDA_SUCCESS;
}

/* All that may change is the device's right to a pool of host memory, which is only remembered. */
static bool is_visitor(CUmemoryPool pool, CUmemLocation location)
{
    return pool->kind == MEMORY_PINNED && location.type == CU_MEM_LOCATION_TYPE_DEVICE;
}

static CUmemAccess_flags access_from(CUmemoryPool pool, CUmemLocation location)
{
    if (is_visitor(pool, location))
        return pool->device_access;
    return location.type == CU_MEM_LOCATION_TYPE_DEVICE || pool->kind != MEMORY_DEVICE
               ? CU_MEM_ACCESS_FLAGS_PROT_READWRITE
               : CU_MEM_ACCESS_FLAGS_PROT_NONE;
}

CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *access, size_t count)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_pool(pool) ?: require(access || !count);
    for (size_t i = 0; !error && i < count; i++) {
        error = check_location(access[i].location);
        if (!error && is_visitor(pool, access[i].location))
            pool->device_access = access[i].flags;
        else
            error = error
                        ?: require(access[i].flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE &&
                                   access[i].flags == access_from(pool, access[i].location));
    }
    return error;
}

CUresult cuMemPoolGetAccess(CUmemAccess_flags *flags, CUmemoryPool pool, CUmemLocation *location)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_pool(pool) ?: require(location) ?: check_location(*location);
    return error ?: ANSWER(flags, access_from(pool, *location));
}

CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t size)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_pool(pool);
    if (!error)
        settle(pool, size);
    return error;
}
