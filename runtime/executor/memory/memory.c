/* Allocates global memory, and finds it again. All bookkeeping is kept apart from the memory
 * itself, where no kernel can damage it. */
#include "runtime/executor/device.h"

#include "support/container.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HEAP_ALIGNMENT = 16, SMALLEST_IN_HUGE_PAGES = 256 << 10 };

/* The reservation has room to align its start. */
static size_t reserved_size(const struct global_memory *memory)
{
    return ZONES * memory->zone_size + GRANULE_SIZE;
}

bool memory_open(struct global_memory *memory)
{
    size_t physical = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    uint64_t granted = container_memory("");
    physical = granted < physical ? granted : physical;
    *memory = (struct global_memory){.lock = PTHREAD_MUTEX_INITIALIZER,
                                     .device.unit = DEVICE_ALLOCATION_ALIGNMENT,
                                     .host.unit = DEVICE_ALLOCATION_ALIGNMENT,
                                     .heap_size = DEVICE_DEFAULT_HEAP_SIZE,
                                     .heap.unit = HEAP_ALIGNMENT};

    /* Zones are twice what we hand out, for the gaps. Of a limited address space, we leave half. */
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    size_t allowed = limit.rlim_cur / 2 / (2 * (size_t)ZONES), wanted = physical / 4 * 3;
    for (memory->total = wanted < allowed ? wanted : allowed; memory->total >= GRANULE_SIZE;
         memory->total /= 2) {
        memory->total = round_up(memory->total, GRANULE_SIZE);
        memory->zone_size = 2 * memory->total;
        memory->reservation = mmap(NULL, reserved_size(memory), PROT_NONE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (memory->reservation == MAP_FAILED)
            continue;
        memory->start = round_up((uint64_t)memory->reservation, GRANULE_SIZE);
        memory->is_mapped = calloc(ZONES * memory->zone_size >> GRANULE_BITS, sizeof(bool));
        if (!memory->is_mapped)
            munmap(memory->reservation, reserved_size(memory));
        return memory->is_mapped;
    }
    return false;
}

void memory_close(struct global_memory *memory)
{
    struct ranges *sets[] = {&memory->device, &memory->host, &memory->registered, &memory->heap};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        ranges_clear(sets[i]);
    munmap(memory->reservation, reserved_size(memory));
    free(memory->is_mapped);
}

static struct ranges *set_holding(struct global_memory *memory, uint64_t address)
{
    return memory_is_device_address(memory, address) ? &memory->device
           : memory_is_ours(memory, address)         ? &memory->host
                                                     : &memory->registered;
}

static char *backing_of(const struct global_memory *memory, uint64_t address)
{
    return (char *)(address + (memory_is_device_address(memory, address) ? memory->zone_size : 0));
}

static bool *flag_of(const struct global_memory *memory, uint64_t address)
{
    return &memory->is_mapped[(address - memory->start) >> GRANULE_BITS];
}

static bool map_granules(struct global_memory *memory, uint64_t address, size_t size)
{
    uint64_t from = address & ~(uint64_t)(GRANULE_SIZE - 1);
    size_t length = round_up(address + size, GRANULE_SIZE) - from;
    if (size < SMALLEST_IN_HUGE_PAGES && length == GRANULE_SIZE && *flag_of(memory, from))
        return true;
    if (mprotect(backing_of(memory, from), length, PROT_READ | PROT_WRITE) != 0)
        return false;
    if (size >= SMALLEST_IN_HUGE_PAGES)
        madvise(backing_of(memory, from), length, MADV_HUGEPAGE);
    memset(flag_of(memory, from), true, length >> GRANULE_BITS);
    return true;
}

/* The pages are given back, but stay accessible, so that a kernel that still runs is harmless. */
static void release(struct global_memory *memory, struct ranges *set, struct allocation *allocation)
{
    uint64_t from = allocation->address & ~(uint64_t)(GRANULE_SIZE - 1);
    uint64_t to = round_up(allocation->address + allocation->size, GRANULE_SIZE);
    size_t size = allocation->is_reserved ? 0 : allocation->size;
    NOTIFY(memory->observer, freed, memory->observer, allocation->address);
    ranges_remove(set, allocation);
    if (set == &memory->registered)
        return;

    memory->used -= round_up(size, DEVICE_ALLOCATION_ALIGNMENT);
    if (ranges_find(set, from, GRANULE_SIZE))
        from += GRANULE_SIZE;
    if (from < to && ranges_find(set, to - GRANULE_SIZE, GRANULE_SIZE))
        to -= GRANULE_SIZE;
    if (from < to) {
        memset(flag_of(memory, from), false, (to - from) >> GRANULE_BITS);
        madvise(backing_of(memory, from), to - from, MADV_DONTNEED);
    }
}

void memory_reset(struct global_memory *memory)
{
    pthread_mutex_lock(&memory->lock);
    for (struct allocation *piece; (piece = ranges_find(&memory->heap, 0, SIZE_MAX));) {
        NOTIFY(memory->observer, freed, memory->observer, piece->address);
        ranges_remove(&memory->heap, piece);
    }
    if (memory->heap_start)
        release(memory, &memory->device, ranges_find(&memory->device, memory->heap_start, 1));
    memory->heap_start = memory->next_heap = 0;
    memory->heap_size = DEVICE_DEFAULT_HEAP_SIZE;
    pthread_mutex_unlock(&memory->lock);
}

static bool has_gaps(const struct global_memory *memory)
{
    return memory->observer && memory->observer->wants_gaps;
}

/* With gaps this is next fit: the search starts at `next`, so a freed address is reused as late as
 * possible. */
static uint64_t find_room(const struct global_memory *memory, const struct ranges *set,
                          uint64_t start, uint64_t end, size_t size, size_t alignment, uint64_t gap,
                          uint64_t *next)
{
    if (!has_gaps(memory))
        return ranges_find_room(set, start, end, size, alignment);
    uint64_t address = round_up((*next > start ? *next : start) + gap, alignment);
    if (size > end - start || address + size + gap > end ||
        ranges_find(set, address - gap, size + 2 * gap)) {
        address =
            ranges_find_room(set, start, end, size + round_up(gap, alignment) + gap, alignment);
        address = address ? address + round_up(gap, alignment)
                          : ranges_find_room(set, start, end, size, alignment);
    }
    *next = address + size + gap;
    return address;
}

static bool allocate(struct global_memory *memory, struct allocation *allocation, size_t alignment)
{
    if (allocation->size > memory->total - memory->used)
        return false;
    if (alignment < DEVICE_ALLOCATION_ALIGNMENT)
        alignment = DEVICE_ALLOCATION_ALIGNMENT;
    if (allocation->size >= GRANULE_SIZE)
        alignment = GRANULE_SIZE;

    uint64_t zone = memory->start + (allocation->kind == MEMORY_DEVICE ? 0 : 2 * memory->zone_size);
    struct ranges *set = set_holding(memory, zone);
    allocation->address =
        find_room(memory, set, zone + GRANULE_SIZE, zone + memory->zone_size - GRANULE_SIZE,
                  allocation->size, alignment, memory_gap(allocation->size),
                  set == &memory->device ? &memory->next_device : &memory->next_host);
    allocation->host = backing_of(memory, allocation->address);
    if (!allocation->address || !map_granules(memory, allocation->address, allocation->size) ||
        !ranges_add(set, *allocation))
        return false;
    memory->used += round_up(allocation->size, DEVICE_ALLOCATION_ALIGNMENT);
    return true;
}

enum executor_status memory_allocate(struct global_memory *memory, struct allocation *allocation,
                                     size_t alignment)
{
    pthread_mutex_lock(&memory->lock);
    bool is_done = allocate(memory, allocation, alignment);
    pthread_mutex_unlock(&memory->lock);
    if (is_done)
        NOTIFY(memory->observer, allocated, memory->observer, allocation);
    return is_done ? EXECUTOR_SUCCESS : EXECUTOR_OUT_OF_MEMORY;
}

enum executor_status memory_free(struct global_memory *memory, uint64_t address, bool is_private)
{
    pthread_mutex_lock(&memory->lock);
    struct ranges *set = set_holding(memory, address);
    struct allocation *found = ranges_find(set, address, 1);
    bool is_valid = found && found->address == address && found->is_private == is_private;
    if (is_valid)
        release(memory, set, found);
    pthread_mutex_unlock(&memory->lock);
    return is_valid ? EXECUTOR_SUCCESS : EXECUTOR_INVALID_VALUE;
}

char *memory_translate_slowly(struct global_memory *memory, uint64_t first, uint64_t last)
{
    struct ranges *set = set_holding(memory, first);
    if (last < first || set != set_holding(memory, last))
        return NULL;
    if (set != &memory->registered) {
        const bool *flags = flag_of(memory, first);
        size_t count = (size_t)(flag_of(memory, last) - flags) + 1;
        return memchr(flags, false, count) ? NULL : backing_of(memory, first);
    }

    pthread_mutex_lock(&memory->lock);
    const struct allocation *found = ranges_find(set, first, 1);
    bool is_inside = found && last - found->address < found->size;
    pthread_mutex_unlock(&memory->lock);
    return is_inside ? (char *)first : NULL;
}

char *memory_find_span(struct global_memory *memory, uint64_t address, uint64_t *start,
                       uint64_t *size)
{
    enum { WIDEST_ACCESS = 64 };
    uint64_t end = *start = 0;
    if (!memory_is_ours(memory, address)) {
        pthread_mutex_lock(&memory->lock);
        const struct allocation *found = ranges_find(&memory->registered, address, 1);
        if (found && found->size > WIDEST_ACCESS) {
            *start = round_up(found->address, WIDEST_ACCESS);
            end = found->address + found->size;
        }
        pthread_mutex_unlock(&memory->lock);
    } else if (*flag_of(memory, address)) {
        /* The first and last granules of a zone are never mapped. */
        const bool *own = flag_of(memory, address), *all = memory->is_mapped;
        const bool *before = memrchr(all, false, (size_t)(own - all)),
                   *after = rawmemchr(own, false);
        *start = memory->start + ((uint64_t)(before + 1 - all) << GRANULE_BITS);
        end = memory->start + ((uint64_t)(after - all) << GRANULE_BITS);
    }
    *size = end - *start;
    return *size ? backing_of(memory, *start) : NULL;
}

/* ---- The heap ---- */

uint64_t memory_heap_allocate(struct global_memory *memory, size_t size, size_t alignment)
{
    if (alignment & (alignment - 1))
        return 0;
    pthread_mutex_lock(&memory->lock);
    struct allocation whole = {.size = memory->heap_size * (has_gaps(memory) ? 4 : 1),
                               .is_private = true};
    if (!memory->heap_start && whole.size > 0 && allocate(memory, &whole, 0))
        memory->heap_start = whole.address;

    struct allocation piece = {.size = size > 0 ? size : 1};
    if (memory->heap_start)
        piece.address =
            find_room(memory, &memory->heap, memory->heap_start, memory->heap_start + whole.size,
                      piece.size, alignment > HEAP_ALIGNMENT ? alignment : HEAP_ALIGNMENT,
                      HEAP_ALIGNMENT, &memory->next_heap);
    if (piece.address && !ranges_add(&memory->heap, piece))
        piece.address = 0;
    pthread_mutex_unlock(&memory->lock);
    return piece.address;
}

bool memory_heap_free(struct global_memory *memory, uint64_t address)
{
    pthread_mutex_lock(&memory->lock);
    struct allocation *piece = ranges_find(&memory->heap, address, 1);
    bool is_valid = piece && piece->address == address;
    if (is_valid)
        ranges_remove(&memory->heap, piece);
    pthread_mutex_unlock(&memory->lock);
    return is_valid;
}

/* ---- What clients see ---- */

enum executor_status device_allocate(struct device *device, enum memory_kind kind, size_t size,
                                     uint32_t flags, uint64_t *address)
{
    if (size == 0 || kind == MEMORY_REGISTERED)
        return EXECUTOR_INVALID_VALUE;
    struct allocation allocation = {.size = size, .kind = kind, .flags = flags};
    enum executor_status status = memory_allocate(&device->memory, &allocation, 0);
    if (status == EXECUTOR_SUCCESS)
        *address = allocation.address;
    return status;
}

enum executor_status device_register(struct device *device, void *host, size_t size, uint32_t flags)
{
    struct global_memory *memory = &device->memory;
    uint64_t address = (uint64_t)host;
    if (!host || address + size <= address || memory_is_device_address(memory, address))
        return EXECUTOR_INVALID_VALUE;

    struct allocation range = {address, size, MEMORY_REGISTERED, flags, .host = host};
    enum executor_status status = EXECUTOR_SUCCESS;
    pthread_mutex_lock(&memory->lock);
    if (set_holding(memory, address) != &memory->registered ||
        ranges_find(&memory->registered, address, size))
        status = EXECUTOR_ALREADY_REGISTERED;
    else if (!ranges_add(&memory->registered, range))
        status = EXECUTOR_OUT_OF_MEMORY;
    pthread_mutex_unlock(&memory->lock);
    if (status == EXECUTOR_SUCCESS)
        NOTIFY(memory->observer, allocated, memory->observer, &range);
    return status;
}

enum executor_status device_reserve(struct device *device, size_t size, size_t alignment,
                                    uint64_t hint, uint32_t flags, uint64_t *address)
{
    struct global_memory *memory = &device->memory;
    uint64_t start = memory->start + GRANULE_SIZE;
    uint64_t end = memory->start + memory->zone_size - GRANULE_SIZE;
    pthread_mutex_lock(&memory->lock);
    bool is_free = hint >= start && hint < end && size <= end - hint && hint % alignment == 0 &&
                   !ranges_find(&memory->device, hint, size);
    *address = is_free ? hint : ranges_find_room(&memory->device, start, end, size, alignment);
    struct allocation range = {*address,
                               size,
                               MEMORY_DEVICE,
                               flags,
                               .is_reserved = true,
                               .host = backing_of(memory, *address)};
    bool is_done = range.address && ranges_add(&memory->device, range);
    pthread_mutex_unlock(&memory->lock);
    if (is_done)
        NOTIFY(memory->observer, allocated, memory->observer, &range);
    return is_done ? EXECUTOR_SUCCESS : EXECUTOR_OUT_OF_MEMORY;
}

void device_grant_access(struct device *device, uint64_t address, size_t size, bool is_granted)
{
    pthread_mutex_lock(&device->memory.lock);
    memset(flag_of(&device->memory, address), is_granted, size >> GRANULE_BITS);
    pthread_mutex_unlock(&device->memory.lock);
}

enum executor_status device_free(struct device *device, uint64_t address)
{
    return memory_free(&device->memory, address, false);
}

bool device_find_allocation(struct device *device, uint64_t address, struct allocation *found)
{
    struct global_memory *memory = &device->memory;
    pthread_mutex_lock(&memory->lock);
    const struct allocation *allocation = ranges_find(set_holding(memory, address), address, 1);
    if (allocation)
        *found = *allocation;
    pthread_mutex_unlock(&memory->lock);
    return allocation;
}

void *device_host_view(struct device *device, uint64_t address, size_t size)
{
    struct allocation found;
    if (!device_find_allocation(device, address, &found))
        return NULL;
    if (found.is_reserved)
        return memory_translate_slowly(&device->memory, address, address + (size ? size - 1 : 0));
    if (size > found.size - (address - found.address))
        return NULL;
    return (char *)found.host + (address - found.address);
}

bool device_owns_address(struct device *device, uint64_t address)
{
    return memory_is_device_address(&device->memory, address);
}

void device_memory_usage(struct device *device, size_t *available, size_t *total)
{
    pthread_mutex_lock(&device->memory.lock);
    *total = device->memory.total;
    *available = *total - device->memory.used;
    pthread_mutex_unlock(&device->memory.lock);
}
