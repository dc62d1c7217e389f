/* Virtual memory management: a program reserves addresses, creates memory, maps the one onto the
 * other, and grants access, all in separate calls.
 *
 * The host's own page tables do the work. Created memory is an ordinary buffer whose pages are made
 * shared, and mapping it gives those pages a second address, behind the reservation. So a mapped
 * range is as fast as any other, and two mappings of one handle see the same bytes.
 */
#include "runtime/driver/memory/memory.h"
#include "runtime/executor/memory/ranges.h"

#include <sys/mman.h>
#include <unistd.h>

struct physical {
    struct driver_object object;
    CUmemAllocationProp properties;
    struct buffer *buffer;
    unsigned handles, mappings;
};

/* A mapping's `host` is its struct physical, and its `flags` are its access. */
static struct ranges mappings;

static bool is_whole(uint64_t size)
{
    return size && size % DEVICE_GRANULE == 0;
}

static size_t round_to_granules(size_t size)
{
    return (size + DEVICE_GRANULE - 1) & -(size_t)DEVICE_GRANULE;
}

static char *pages_at(uint64_t address)
{
    struct allocation found;
    device_find_allocation(driver.device, address, &found);
    return (char *)found.host + (address - found.address);
}

/* `sharing` is MAP_SHARED or MAP_PRIVATE. */
static bool renew_pages(uint64_t address, size_t size, int sharing)
{
    return mmap(pages_at(address), size, PROT_READ | PROT_WRITE,
                sharing | MAP_FIXED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != MAP_FAILED;
}

bool virtual_find_mapping(uint64_t address, struct allocation *found)
{
    const struct allocation *mapping = ranges_find(&mappings, address, 1);
    if (mapping) {
        found->address = mapping->address;
        found->size = mapping->size;
    }
    return mapping;
}

void virtual_forget_mappings(void)
{
    ranges_clear(&mappings);
}

/* ---- Addresses ---- */

static bool is_reserved(uint64_t address)
{
    const struct buffer *buffer = buffer_holding(address);
    return buffer && buffer->use == BUFFER_RESERVED;
}

CUresult cuMemAddressReserve(CUdeviceptr *address, size_t size, size_t alignment, CUdeviceptr hint,
                             unsigned long long flags)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_driver()
                         ?: require(address && size && (size | hint) % getpagesize() == 0 &&
                                    (alignment & (alignment - 1)) == 0 && !flags);
    if (error || (size | alignment) > PTRDIFF_MAX / 2)
        return error ?: CUDA_ERROR_OUT_OF_MEMORY;

    struct buffer *buffer = buffer_record(MEMORY_DEVICE, size);
    buffer->use = BUFFER_RESERVED;
    buffer->object.owner = NULL;
    error = (CUresult)device_reserve(driver.device, round_to_granules(size),
                                     round_to_granules(alignment ?: 1), hint, buffer->object.number,
                                     &buffer->address);
    if (error)
        object_retire(&buffer->object);
    return error ?: ANSWER(address, buffer->address);
}

CUresult cuMemAddressFree(CUdeviceptr address, size_t size)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_driver() ?: require(is_reserved(address));
    if (error)
        return error;
    struct buffer *buffer = buffer_holding(address);
    if (buffer->address != address || buffer->size != size || ranges_find(&mappings, address, size))
        return CUDA_ERROR_INVALID_VALUE;
    buffer_destroy(buffer);
    return CUDA_SUCCESS;
}

/* ---- Memory ---- */

static CUresult check_properties(const CUmemAllocationProp *properties)
{
    if (!properties)
        return CUDA_ERROR_INVALID_VALUE;
    return check_pool_properties(&(CUmemPoolProps){
        properties->type, properties->requestedHandleTypes, .location = properties->location});
}

static CUresult find_physical(CUmemGenericAllocationHandle handle, struct physical **memory)
{
    *memory = (struct physical *)handle;
    return check_driver() ?: require(object_is(*memory, OBJECT_PHYSICAL) && (*memory)->handles);
}

static void destroy_if_unused(struct physical *memory)
{
    if (memory->handles || memory->mappings)
        return;
    renew_pages(memory->buffer->address, memory->buffer->size, MAP_PRIVATE);
    buffer_destroy(memory->buffer);
    object_retire(&memory->object);
}

CUresult cuMemGetAllocationGranularity(size_t *granularity, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags which)
{
    HOLD_DRIVER_LOCK;
    CUresult error =
        check_properties(properties) ?: require(which <= CU_MEM_ALLOC_GRANULARITY_RECOMMENDED);
    return error ?: ANSWER(granularity, DEVICE_GRANULE);
}

CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t size,
                     const CUmemAllocationProp *properties, unsigned long long flags)
{
    HOLD_DRIVER_LOCK;
    struct buffer *buffer;
    CUresult error = check_properties(properties) ?: require(handle && is_whole(size) && !flags);
    error = error ?: buffer_create(MEMORY_DEVICE, size, &buffer);
    if (error)
        return error;
    buffer->use = BUFFER_PHYSICAL;
    buffer->object.owner = NULL;

    struct physical *memory = object_create(OBJECT_PHYSICAL, sizeof *memory, NULL);
    memory->properties = *properties;
    memory->properties.allocFlags.compressionType = CU_MEM_ALLOCATION_COMP_NONE; /* only a hint */
    memory->buffer = buffer;
    if (!renew_pages(buffer->address, size, MAP_SHARED)) {
        destroy_if_unused(memory);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    memory->handles = 1;
    return ANSWER(handle, (uintptr_t)memory);
}

CUresult cuMemRelease(CUmemGenericAllocationHandle handle)
{
    HOLD_DRIVER_LOCK;
    struct physical *memory;
    CUresult error = find_physical(handle, &memory);
    if (error)
        return error;
    memory->handles--;
    destroy_if_unused(memory);
    return CUDA_SUCCESS;
}

CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *handle, void *address)
{
    HOLD_DRIVER_LOCK;
    const struct allocation *mapping = ranges_find(&mappings, (uintptr_t)address, 1);
    CUresult error = check_driver() ?: require(mapping) ?: ANSWER(handle, (uintptr_t)mapping->host);
    if (!error)
        ((struct physical *)mapping->host)->handles++;
    return error;
}

CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *properties,
                                                CUmemGenericAllocationHandle handle)
{
    HOLD_DRIVER_LOCK;
    struct physical *memory;
    return find_physical(handle, &memory) ?: ANSWER(properties, memory->properties);
}

/* ---- Mappings ---- */

CUresult cuMemMap(CUdeviceptr address, size_t size, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long flags)
{
    HOLD_DRIVER_LOCK;
    struct physical *memory;
    CUresult error = find_physical(handle, &memory);
    error = error
                ?: require(is_whole(address) && is_whole(size) && size <= memory->buffer->size &&
                           !offset && !flags && !ranges_find(&mappings, address, size));
    for (size_t done = 0; !error && done < size; done += DEVICE_GRANULE)
        error = require(is_reserved(address + done));
    if (error)
        return error;

    /* With an old size of 0, mremap leaves shared pages where they were too. */
    if (mremap(pages_at(memory->buffer->address), 0, size, MREMAP_MAYMOVE | MREMAP_FIXED,
               pages_at(address)) == MAP_FAILED)
        return CUDA_ERROR_OUT_OF_MEMORY;
    if (!ranges_add(&mappings, (struct allocation){address, size, .host = memory})) {
        renew_pages(address, size, MAP_PRIVATE);
        return CUDA_ERROR_OUT_OF_MEMORY;
    }
    memory->mappings++;
    TELL_OBSERVER(written, NULL, address, 0, size); /* perhaps through another mapping */
    return CUDA_SUCCESS;
}

/* The range must be whole mappings, end to end. */
static CUresult check_mapped(uint64_t address, size_t size)
{
    CUresult error = check_driver() ?: require(size);
    for (size_t done = 0; !error && done < size;) {
        const struct allocation *mapping = ranges_find(&mappings, address + done, 1);
        if (!mapping || mapping->address != address + done || mapping->size > size - done)
            return CUDA_ERROR_INVALID_VALUE;
        done += mapping->size;
    }
    return error;
}

CUresult cuMemUnmap(CUdeviceptr address, size_t size)
{
    HOLD_DRIVER_LOCK;
    queue_wait_for_context(context_current());
    CUresult error = check_mapped(address, size);
    for (struct allocation *mapping; !error && (mapping = ranges_find(&mappings, address, size));) {
        device_grant_access(driver.device, mapping->address, mapping->size, false);
        renew_pages(mapping->address, mapping->size, MAP_PRIVATE);
        struct physical *memory = mapping->host;
        memory->mappings--;
        destroy_if_unused(memory);
        ranges_remove(&mappings, mapping);
    }
    return error;
}

CUresult cuMemSetAccess(CUdeviceptr address, size_t size, const CUmemAccessDesc *access,
                        size_t count)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_mapped(address, size) ?: require(access && count);
    for (size_t i = 0; !error && i < count; i++)
        error = check_device_location(access[i].location)
                    ?: require(access[i].flags <= CU_MEM_ACCESS_FLAGS_PROT_READ ||
                               access[i].flags == CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
    if (error)
        return error;
    for (size_t done = 0; done < size;) {
        struct allocation *mapping = ranges_find(&mappings, address + done, 1);
        mapping->flags = access[count - 1].flags;
        done += mapping->size;
    }
    device_grant_access(driver.device, address, size, access[count - 1].flags);
    return CUDA_SUCCESS;
}

CUresult cuMemGetAccess(unsigned long long *flags, const CUmemLocation *location,
                        CUdeviceptr address)
{
    HOLD_DRIVER_LOCK;
    const struct allocation *mapping = ranges_find(&mappings, address, 1);
    CUresult error = check_driver() ?: require(mapping && location) ?: check_location(*location);
    return error
               ?: ANSWER(flags, location->type == CU_MEM_LOCATION_TYPE_DEVICE
                                    ? mapping->flags
                                    : CU_MEM_ACCESS_FLAGS_PROT_NONE);
}
