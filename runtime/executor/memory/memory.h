/* Global memory: one reservation of the host's address space, in three zones of equal size.
 *
 *     | device addresses, never mapped | their backing | managed and pinned memory |
 *
 * So the host faults on a device pointer, and a kernel reaches the bytes by adding a constant.
 * Like a GPU, we map memory in granules of 2 MiB, and a kernel faults only outside those.
 */
#ifndef RUNTIME_EXECUTOR_MEMORY_H
#define RUNTIME_EXECUTOR_MEMORY_H

#include "runtime/executor/memory/ranges.h"

#include <pthread.h>

enum { ZONES = 3, GRANULE_BITS = 21, GRANULE_SIZE = 1 << GRANULE_BITS };
_Static_assert((int)GRANULE_SIZE == DEVICE_GRANULE, "clients map whole granules");

struct global_memory {
    void *reservation;
    uint64_t start, zone_size;
    bool *is_mapped; /* for each granule of the reservation; kernels read it without the lock */

    pthread_mutex_t lock;
    size_t total, used;
    struct ranges device, host, registered;

    size_t heap_size; /* for malloc in kernels, made at the first call */
    uint64_t heap_start;
    struct ranges heap;

    struct observer *observer;                  /* or NULL */
    uint64_t next_device, next_host, next_heap; /* where to look for room, if it wants gaps */
};

/* The red zone on each side of an allocation, for an observer that wants gaps. */
static inline uint64_t memory_gap(uint64_t size)
{
    return size < (16 << 10) ? 16 << 10 : size < (256 << 20) ? size : 256 << 20;
}

bool memory_open(struct global_memory *memory);
void memory_close(struct global_memory *memory);
void memory_reset(struct global_memory *memory);

/* Takes the size, kind, flags and privacy from `allocation`, and fills in the rest. */
enum executor_status memory_allocate(struct global_memory *memory, struct allocation *allocation,
                                     size_t alignment);
enum executor_status memory_free(struct global_memory *memory, uint64_t address, bool is_private);

/* The kernels' malloc and free. The first returns 0 without room, and the second false if the
 * address did not come from it. */
uint64_t memory_heap_allocate(struct global_memory *memory, size_t size, size_t alignment);
bool memory_heap_free(struct global_memory *memory, uint64_t address);

char *memory_translate_slowly(struct global_memory *memory, uint64_t first, uint64_t last);

/* Finds the longest range around an address that a kernel may use, cut to start at an aligned
 * address. Returns the host's address of that start; or NULL, with the size 0. */
char *memory_find_span(struct global_memory *memory, uint64_t address, uint64_t *start,
                       uint64_t *size);

static inline bool memory_is_device_address(const struct global_memory *memory, uint64_t address)
{
    return address - memory->start < memory->zone_size;
}

/* Whether the host's address is in the reservation, where validity goes by granules. */
static inline bool memory_is_ours(const struct global_memory *memory, uint64_t address)
{
    return address - memory->start < ZONES * memory->zone_size;
}

/* Returns the host's address of `first`, or NULL unless a kernel may use all bytes up to `last`. */
static inline char *memory_translate(struct global_memory *memory, uint64_t first, uint64_t last)
{
    if (memory_is_device_address(memory, first) && (first ^ last) < GRANULE_SIZE &&
        memory->is_mapped[(first - memory->start) >> GRANULE_BITS])
        return (char *)(first + memory->zone_size);
    return memory_translate_slowly(memory, first, last);
}

#endif
