/* Asks for memory before it is needed. The processor cannot see a stream in accesses that come a
 * kilobyte at a time, so each access keeps a history of its own. */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_PREFETCH_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_PREFETCH_H

#include "runtime/executor/lanes/memory/survey.h"

enum { CACHE_LINE = 64, PREFETCHED_TURNS = 6 };
enum { LONGEST_STRETCH = 32 << 10, STRETCH_INSTALMENT = 32 * CACHE_LINE };

/* The first cache is kept for the registers. */
INLINE void prefetch(u64 address)
{
    __builtin_prefetch((const void *)address, 0, 1);
}

/* An access will probably move as it did last: from block to block, or from lap to lap. */
INLINE s64 movement_to(struct access_history *history, u64 address)
{
    u64 distance = address - history->address;
    history->address = address;
    return (s64)(distance * PREFETCHED_TURNS);
}

INLINE s64 predict_movement(const struct operation *operation, struct gang *gang,
                            const struct reach *reach)
{
    return movement_to(&gang->histories[operation->detail.access.history],
                       (u64)reached(reach, reach->lowest));
}

/* Lanes that are scattered over a short stretch will probably use all of it in time, and the next
 * block the stretch that follows. We ask for that one in instalments, which overlap with work. */
INLINE void prefetch_stretch(const struct operation *operation, struct gang *gang,
                             const struct reach *reach)
{
    u64 start = (u64)reached(reach, reach->lowest), end = (u64)reached(reach, reach->highest);
    if (reach->space != PTX_GLOBAL || end - start > LONGEST_STRETCH)
        return;
    u64 *frontier = &gang->histories[operation->detail.access.history].frontier;
    u64 next = *frontier - start <= 3 * (u64)LONGEST_STRETCH ? *frontier : start;
    u64 goal = next < end ? end : next + STRETCH_INSTALMENT, limit = end + (end - start);
    for (; next < goal && next < limit; next += CACHE_LINE)
        prefetch(next);
    *frontier = next;
}

#endif
