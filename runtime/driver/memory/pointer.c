/* What may be asked about a pointer, and the hints that may be given about its memory. */
#include "runtime/driver/memory/memory.h"

#include <string.h>

/* ---- Questions about a pointer ---- */

CUresult cuMemGetAddressRange(CUdeviceptr *start, size_t *size, CUdeviceptr address)
{
    HOLD_DRIVER_LOCK;
    struct allocation found;
    CUresult error = check_context();
    if (error || !device_find_allocation(driver.device, address, &found) ||
        (found.is_reserved && !virtual_find_mapping(address, &found)))
        return error ?: CUDA_ERROR_NOT_FOUND;
    if (start)
        *start = found.address;
    if (size)
        *size = found.size;
    return CUDA_SUCCESS;
}

CUresult cuPointerGetAttribute(void *value, CUpointer_attribute which, CUdeviceptr address)
{
    HOLD_DRIVER_LOCK;
    struct allocation found;
    CUresult error =
        check_driver() ?: require(device_find_allocation(driver.device, address, &found));
    if (error)
        return error;
    const struct buffer *buffer = buffer_holding(address);
    bool is_host = found.kind == MEMORY_PINNED || found.kind == MEMORY_REGISTERED;
    switch (which) {
    case CU_POINTER_ATTRIBUTE_CONTEXT:
        return ANSWER((CUcontext *)value, buffer ? buffer->object.owner : context_current());
    case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
        return ANSWER((unsigned *)value, is_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE);
    case CU_POINTER_ATTRIBUTE_DEVICE_POINTER:
        return ANSWER((CUdeviceptr *)value, address);
    case CU_POINTER_ATTRIBUTE_HOST_POINTER:
        return require(found.kind != MEMORY_DEVICE) ?: ANSWER((void **)value, (void *)address);
    case CU_POINTER_ATTRIBUTE_IS_MANAGED:
        return ANSWER((unsigned *)value, found.kind == MEMORY_MANAGED);
    case CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        return ANSWER((int *)value, 0);
    case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        return ANSWER((CUdeviceptr *)value, found.address);
    case CU_POINTER_ATTRIBUTE_RANGE_SIZE:
        return ANSWER((size_t *)value, found.size);
    case CU_POINTER_ATTRIBUTE_BUFFER_ID:
        return require(buffer) ?: ANSWER((unsigned long long *)value, buffer->object.serial);
    case CU_POINTER_ATTRIBUTE_MAPPED:
        return ANSWER((unsigned *)value,
                      !found.is_reserved || virtual_find_mapping(address, &found));
    case CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE:
        return ANSWER((CUmemoryPool *)value, buffer && !buffer->use ? buffer->pool : NULL);
    }
    return CUDA_ERROR_INVALID_VALUE;
}

/* What does not apply to the pointer, or is not known of it, is zero. */
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *which, void **values,
                                CUdeviceptr address)
{
    static const unsigned char sizes[] = {
#define HOLDS(name, type) [CU_POINTER_ATTRIBUTE_##name] = sizeof(type)
        HOLDS(CONTEXT, void *),
        HOLDS(MEMORY_TYPE, unsigned),
        HOLDS(DEVICE_POINTER, CUdeviceptr),
        HOLDS(HOST_POINTER, void *),
        HOLDS(BUFFER_ID, uint64_t),
        HOLDS(IS_MANAGED, unsigned),
        HOLDS(DEVICE_ORDINAL, int),
        HOLDS(RANGE_START_ADDR, CUdeviceptr),
        HOLDS(RANGE_SIZE, size_t),
        HOLDS(MAPPED, unsigned),
        HOLDS(MEMPOOL_HANDLE, void *),
#undef HOLDS
    };
    CUresult error = check_driver() ?: require(which && values);
    for (unsigned i = 0; !error && i < count; i++) {
        error = require(values[i] && which[i] < COUNT_OF(sizes) && sizes[which[i]]);
        if (!error && cuPointerGetAttribute(values[i], which[i], address))
            memset(values[i], 0, sizes[which[i]]);
    }
    return error;
}

/* ---- Hints. Managed memory never moves here, so they are only checked. ---- */

static CUresult check_managed(CUdeviceptr address, size_t size)
{
    struct allocation found;
    return require(device_find_allocation(driver.device, address, &found) &&
                   found.kind == MEMORY_MANAGED && device_host_view(driver.device, address, size));
}

CUresult check_location(CUmemLocation location)
{
    if (location.type == CU_MEM_LOCATION_TYPE_DEVICE)
        return check_device(location.id);
    return require(location.type && location.type <= CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT);
}

CUresult check_device_location(CUmemLocation location)
{
    CUresult error = check_location(location);
    if (error || location.type == CU_MEM_LOCATION_TYPE_DEVICE)
        return error;
    return driver_refuse("virtual memory or a graph's allocations on the host");
}

CUresult cuMemAdvise(CUdeviceptr address, size_t size, CUmem_advise advice, CUmemLocation location)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_context() ?: check_managed(address, size);
    error = error ?: require(size && advice && advice <= CU_MEM_ADVISE_UNSET_ACCESSED_BY);
    if (advice >= CU_MEM_ADVISE_SET_ACCESSED_BY)
        return error ?: check_location(location) ?: require(location.type <= CU_MEM_LOCATION_TYPE_HOST);
    return error || advice != CU_MEM_ADVISE_SET_PREFERRED_LOCATION ? error
                                                                   : check_location(location);
}

CUresult cuMemPrefetchAsync(CUdeviceptr address, size_t size, CUmemLocation location,
                            unsigned flags, CUstream stream)
{
    HOLD_DRIVER_LOCK;
    CUresult error = stream_find_for_work(&stream) ?: check_managed(address, size);
    return error ?: require(size && !flags) ?: check_location(location);
}

CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t size, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    CUresult error = stream_find_for_work(&stream) ?: check_managed(address, size);
    struct allocation whole;
    if (!error && size && device_find_allocation(driver.device, address, &whole))
        error = require(size == whole.size);
    if (error || flags == CU_MEM_ATTACH_GLOBAL || flags == CU_MEM_ATTACH_HOST)
        return error;
    return require(flags == CU_MEM_ATTACH_SINGLE && stream != stream->object.owner->legacy_stream);
}
