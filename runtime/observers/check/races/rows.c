/* Loops without branches, which the compiler turns into vector instructions where a warp's cells
 * are consecutive. */
#include "runtime/observers/check/races/rows.h"

#include <string.h>

#if defined __x86_64__ && !defined __clang__ && !defined __SANITIZE_THREAD__
#define FOR_EACH_PROCESSOR                                                                         \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#define IN_ANY_ORDER _Pragma("GCC ivdep")
#else
#define FOR_EACH_PROCESSOR
#define IN_ANY_ORDER
#endif

static const u64 THREAD_MASK = ((1U << THREAD_BITS) - 1) << SITE_BITS;
static const u64 WARP_MASK = ((1U << THREAD_BITS) - WARP_SIZE) << SITE_BITS;

FOR_EACH_PROCESSOR bool rows_are_consecutive(const u64 *addresses, u32 lanes, u32 size)
{
    u32 first = __builtin_ctz(lanes);
    u64 expected = addresses[first] - (u64)first * size, differences = 0;
    for (u64 lane = 0; lane < WARP_SIZE; lane++, expected += size)
        differences |= (addresses[lane] ^ expected) & -((u64)lanes >> lane & 1);
    return differences == 0;
}

FOR_EACH_PROCESSOR u32 rows_lanes_within(const struct warp_request *request)
{
    const struct memory_access *access = &request->site->operation.detail.access;
    u64 start = request->span->start, last = request->span->end - start - access->whole_size;
    u64 skew = access->skew, low_bits = access->whole_size - 1U, lanes = 0;
    for (u64 lane = 0; lane < WARP_SIZE; lane++) {
        u64 address = request->addresses[lane] - skew;
        lanes |= (u64)((address - start <= last) & ((address & low_bits) == 0)) << lane;
    }
    return (u32)lanes;
}

INLINE bool is_own_blocks(const struct order_bounds *bounds, u64 stamp)
{
    return stamp - bounds->own_start < bounds->own_end - bounds->own_start;
}

INLINE bool is_ordered(const struct order_bounds *bounds, u64 stamp, u64 own)
{
    return (stamp < bounds->ordered_before) |
           (is_own_blocks(bounds, stamp) &
            ((stamp < bounds->barrier) | !((stamp ^ own) & THREAD_MASK) |
             ((stamp < bounds->warp_barrier) & !((stamp ^ own) & WARP_MASK))));
}

INLINE bool has_row_of_cells(const struct warp_request *request)
{
    const struct memory_access *access = &request->site->operation.detail.access;
    const struct history *history = &request->span->history;
    return request->is_row && access->size == 1U << history->shift &&
           access->whole_size == access->size << history->vector_shift;
}

INLINE void stamp_row(u64 *cells, u64 lanes, u64 stamp)
{
    for (u64 lane = 0; lane < WARP_SIZE; lane++) {
        if (lanes >> lane & 1)
            cells[lane] = stamp | lane << SITE_BITS;
    }
}

/* ---- Weak writes ---- */

INLINE bool may_write(const struct order_bounds *bounds, const struct history *history, u64 cell,
                      u64 own)
{
    return is_ordered(bounds, history->write[cell], own) &
           is_ordered(bounds, history->latest[cell], own) &
           is_ordered(bounds, history->farthest[cell], own);
}

/* The values go in before the stamps: see race.c. */
INLINE u32 write_row(const struct order_bounds *bounds, const struct history *history, u64 first,
                     u64 lanes, char *bytes, const char *values, u32 size)
{
    u64 fast_lanes = 0;
    for (u64 lane = 0; lane < WARP_SIZE; lane++)
        fast_lanes |=
            (u64)may_write(bounds, history, first + lane, bounds->stamp | lane << SITE_BITS)
            << lane;
    fast_lanes &= lanes;
    if (fast_lanes == ALL_LANES && size >= 4 && !history->vector_shift) {
        memcpy(bytes, values, size * WARP_SIZE);
    } else {
        FOR_EACH_BIT(lane, (u32)fast_lanes)
            memcpy(bytes + (lane * size << history->vector_shift),
                   values + lane * (size == 8 ? 8 : 4), size);
    }
    atomic_signal_fence(memory_order_release);
    stamp_row(history->write + first, fast_lanes, bounds->stamp);
    return (u32)(lanes & ~fast_lanes);
}

INLINE u32 write_sized(const struct warp_request *request, const struct order_bounds bounds,
                       u32 offset, const char *values, u32 shift)
{
    const struct history history = request->span->history;
    const u32 size = request->site->operation.detail.access.size, lane_size = size == 8 ? 8 : 4;
    const u64 zero = request->span->zero - offset, *addresses = request->addresses;
    char *bytes = request->span->bytes;
    if (has_row_of_cells(request)) {
        u32 lane = __builtin_ctz(request->lanes);
        u64 distance = addresses[lane] - zero;
        return write_row(&bounds, &history, history_cell(&history, distance) - lane, request->lanes,
                         bytes + (s64)(distance - (lane * size << history.vector_shift)), values,
                         1U << shift);
    }

    u32 slow_lanes = 0;
    FOR_EACH_BIT(lane, request->lanes) {
        u64 distance = addresses[lane] - zero, own = bounds.stamp | lane << SITE_BITS;
        if (!may_write(&bounds, &history, history_cell(&history, distance), own)) {
            slow_lanes |= 1U << lane;
            continue;
        }
        memcpy(bytes + distance, values + lane * lane_size, 1U << shift);
        atomic_signal_fence(memory_order_release);
        history.write[history_cell(&history, distance)] = own;
    }
    return slow_lanes;
}

FOR_EACH_PROCESSOR u32 rows_record_writes(const struct warp_request *request,
                                          const struct order_bounds *bounds, u32 offset,
                                          const char *values)
{
    switch (request->span->history.shift) {
    case 0:
        return write_sized(request, *bounds, offset, values, 0);
    case 1:
        return write_sized(request, *bounds, offset, values, 1);
    case 2:
        return write_sized(request, *bounds, offset, values, 2);
    default:
        return write_sized(request, *bounds, offset, values, 3);
    }
}

/* ---- Reads and atomics ---- */

/* Whether a cell's other accesses need no closer look: they are ordered, or are all reads. */
INLINE bool may_join(const struct order_bounds *bounds, const struct history *history, u64 cell,
                     u64 own, bool are_all_reads)
{
    return is_ordered(bounds, history->write[cell], own) &
           (are_all_reads | (is_ordered(bounds, history->latest[cell], own) &
                             is_ordered(bounds, history->farthest[cell], own)));
}

/* Whether the latest access must be kept, as the farthest. */
INLINE bool is_worth_keeping(const struct order_bounds *bounds, const struct history *history,
                             u64 cell, u64 own)
{
    u64 latest = history->latest[cell], farthest = history->farthest[cell];
    bool is_as_far = (((latest ^ own) & WARP_MASK) != 0) | (((farthest ^ own) & WARP_MASK) == 0);
    return (!is_ordered(bounds, latest, own)) &
           (is_ordered(bounds, farthest, own) | !is_own_blocks(bounds, latest) |
            (is_own_blocks(bounds, farthest) & is_as_far));
}

INLINE u32 join_row(const struct order_bounds *bounds, const struct history *history, u64 first,
                    u64 lanes, bool are_all_reads)
{
    u64 fast_lanes = 0, kept = 0;
    for (u64 lane = 0; lane < WARP_SIZE; lane++) {
        u64 own = bounds->stamp | lane << SITE_BITS;
        fast_lanes |= (u64)may_join(bounds, history, first + lane, own, are_all_reads) << lane;
        kept |= (u64)is_worth_keeping(bounds, history, first + lane, own) << lane;
    }
    fast_lanes &= lanes;
    kept &= fast_lanes;
    if (kept) {
        IN_ANY_ORDER for (u64 lane = 0; lane < WARP_SIZE; lane++)
        {
            u64 latest = history->latest[first + lane];
            if (kept >> lane & 1)
                history->farthest[first + lane] = latest;
        }
    }
    stamp_row(history->latest + first, fast_lanes, bounds->stamp);
    return (u32)(lanes & ~fast_lanes);
}

INLINE u32 join(const struct warp_request *request, const struct order_bounds bounds, u32 offset,
                bool are_all_reads)
{
    const struct history history = request->span->history;
    const u64 zero = request->span->zero - offset, *addresses = request->addresses;
    if (has_row_of_cells(request)) {
        u32 lane = __builtin_ctz(request->lanes);
        return join_row(&bounds, &history, history_cell(&history, addresses[lane] - zero) - lane,
                        request->lanes, are_all_reads);
    }

    /* If all lanes read one cell, it is enough to record two of them. */
    u32 lanes = request->lanes, later_lanes = lanes & (lanes - 1), slow_lanes = 0;
    if (are_all_reads && rows_are_consecutive(addresses, lanes, 0) &&
        history.write[history_cell(&history, addresses[__builtin_ctz(lanes)] - zero)] <
            bounds.ordered_before)
        lanes &= ~(later_lanes & (later_lanes - 1));
    FOR_EACH_BIT(lane, lanes) {
        u64 cell = history_cell(&history, addresses[lane] - zero),
            own = bounds.stamp | lane << SITE_BITS;
        if (!may_join(&bounds, &history, cell, own, are_all_reads)) {
            slow_lanes |= 1U << lane;
            continue;
        }
        if (is_worth_keeping(&bounds, &history, cell, own))
            history.farthest[cell] = history.latest[cell];
        history.latest[cell] = own;
    }
    return slow_lanes;
}

FOR_EACH_PROCESSOR u32 rows_record_others(const struct warp_request *request,
                                          const struct order_bounds *bounds, u32 offset)
{
    bool are_all_reads =
        !request->site->facts.writes && !request->span->has_strong_writes && bounds->knows_own;
    return are_all_reads ? join(request, *bounds, offset, true)
                         : join(request, *bounds, offset, false);
}
