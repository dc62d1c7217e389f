/* The checkers' fast paths: vectorised loops over a warp's lanes. */
#ifndef RUNTIME_OBSERVERS_CHECK_ROWS_H
#define RUNTIME_OBSERVERS_CHECK_ROWS_H

#include "runtime/observers/check/check.h"

#define INLINE static inline __attribute__((always_inline))

/* Thresholds with which a warp can classify a stamp by comparisons alone. They are stamps too. */
struct order_bounds {
    u64 ordered_before;     /* all before it are ordered */
    u64 own_start, own_end; /* those between are its own block's, */
    u64 barrier;            /* and ordered if they are before this */
    u64 warp_barrier;       /* or if they are its own warp's, and before this */
    u64 stamp;              /* of its lane 0 */
    bool knows_own;         /* no stamp outside that range is its own block's */
};

bool rows_are_consecutive(const u64 *addresses, u32 lanes, u32 size);

/* The lanes whose accesses are aligned, and within the request's span. */
u32 rows_lanes_within(const struct warp_request *request);

/* These record the cell at `offset` within each lane's access, as race.c would, where comparisons
 * alone show that there is no race. They return the lanes that need the slow path. */
u32 rows_record_writes(const struct warp_request *request, const struct order_bounds *bounds,
                       u32 offset, const char *values);
u32 rows_record_others(const struct warp_request *request, const struct order_bounds *bounds,
                       u32 offset);

#endif
