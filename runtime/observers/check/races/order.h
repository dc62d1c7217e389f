/* Happens-before, as the manual's "Memory Consistency Model" defines it, without a vector clock for
 * each of a million threads.
 *
 * Each block has a logical clock, which ticks whenever any of its threads synchronise. An access
 * gets a stamp: the time, the thread and the site. It happens before what a thread does now if:
 *
 *   - it is of an earlier launch, or of the same thread;
 *   - it is older than the block's last barrier, or than a __syncwarp of both lanes; or
 *   - a release covered it, and the thread has acquired that release.
 *
 * Blocks take their times from one counter, in ranges of 64, so a time also identifies its block:
 * the owner. Wherever the state would grow without bound, we drop some, and treat the accesses that
 * it was about as ordered. That may cause false negatives, but no false positives. */
#ifndef RUNTIME_OBSERVERS_CHECK_ORDER_H
#define RUNTIME_OBSERVERS_CHECK_ORDER_H

#include "runtime/observers/check/races/launch_tree.h"

/* A stamp is | time | thread | site |, and 0 stands for no access. */
enum {
    SITE_BITS = 15,
    THREAD_BITS = 10,
    TIME_SHIFT = SITE_BITS + THREAD_BITS,
    TIME_RANGE_BITS = 6
};
enum { MOST_TIME_RANGES = 1 << 24 };

static inline u64 stamp_time(u64 stamp)
{
    return stamp >> TIME_SHIFT;
}
static inline u32 stamp_thread(u64 stamp)
{
    return (u32)(stamp >> SITE_BITS) % (1U << THREAD_BITS);
}
static inline u32 stamp_site(u64 stamp)
{
    return (u32)stamp % (1U << SITE_BITS);
}

enum memory_scope { SCOPE_BLOCK, SCOPE_DEVICE, SCOPE_COUNT };

/* The releases that a thread has acquired. A launch's releases are numbered from 1. The set has all
 * up to `floor`, and for a few flags, all up to a later number. */
enum { KNOWN_FLAGS = 7 };
struct acquired_set {
    u32 floor, count;
    struct {
        u32 flag, number;
    } flags[KNOWN_FLAGS];
};

/* What a warp's next release will cover, because of its fences: the accesses before these times. */
struct fenced {
    u32 lanes;
    u64 lanes_time, warp_time, block_time;
};

struct warp_order {
    u64 time;                /* of its last __syncwarp with all lanes */
    u64 read_time;           /* of its last shuffle or vote, before which its loads are complete */
    u64 part_time;           /* of its last __syncwarp with some lanes */
    u64 (*pairs)[WARP_SIZE]; /* those times for each lane, of each other lane */
    u32 acquiring_lanes;     /* those with an acquired set of their own */

    struct fenced fenced[SCOPE_COUNT];
    u32 released_flag, released_lanes, release_count; /* since its last fence */
    u64 released_time;
};

enum { REMEMBERED_BLOCKS = 64 };

struct block_order {
    u32 owner; /* its number, plus one */
    u64 now, barrier_time;
    u64 unbroken_since; /* all times from this to now are its own */
    bool is_unbroken;   /* since it started */
    bool has_stamped;   /* some access has the current time */
    bool has_fenced, has_released_within;
    u64 fence_time[SCOPE_COUNT], inherited_time[SCOPE_COUNT];
    struct warp_order warps[BLOCK_WARPS];

    struct acquired_set common;
    struct acquired_set *threads;
    struct {
        u32 owner;
        u64 time; /* all of that block's accesses before this happen before all of ours */
    } known_blocks[REMEMBERED_BLOCKS];
};

struct worker_clock {
    u64 next, end;
    bool holds_atomics_lock;
};

struct launch_order {
    u64 start_time; /* of its launch tree, if it has one */
    u32 *owners;    /* the block of each time range since then; 0 if it is another launch's */
    struct tree_node *relative; /* itself, or NULL without a launch tree */
    pthread_mutex_t atomics_lock;

    /* Under the launch's lock: */
    atomic_uint release_count;
    struct acquired_set *flags; /* what acquiring each gives. Addresses are hashed to flags. */
    struct pointer_table logs;
};

/* How far away the thread of an earlier access is. */
enum distance {
    DISTANCE_NONE /* it is ordered */,
    DISTANCE_WARP,
    DISTANCE_BLOCK,
    DISTANCE_GRID,
    DISTANCE_TREE
};

static inline u32 owner_of(const struct launch_order *launch, u64 stamp)
{
    u64 time_range = (stamp_time(stamp) - launch->start_time) >> TIME_RANGE_BITS;
    return time_range < MOST_TIME_RANGES ? launch->owners[time_range] : 0;
}

/* The grid of a stamp that has an owner, if it is not the launch itself; else NULL. */
static inline const struct tree_node *relative_of(const struct launch_order *launch, u64 stamp)
{
    u64 time_range = (stamp_time(stamp) - launch->start_time) >> TIME_RANGE_BITS;
    const struct tree_node *relative = launch->relative && time_range < MOST_TIME_RANGES
                                           ? launch->relative->tree->relatives[time_range]
                                           : NULL;
    return relative != launch->relative ? relative : NULL;
}

/* ---- order.c ---- */

/* A table with a zeroed entry for each time range, of which few are ever touched; or NULL. */
void *time_ranges_reserve(size_t entry_size);
void time_ranges_release(void *table, size_t entry_size);

void order_begin_launch(struct launch_watch *launch);
void order_end_launch(struct launch_watch *launch);
void order_begin_block(struct block *block);

/* Returns a time later than that of each of the block's accesses so far. */
u64 order_tick(struct block *block);

/* Warps are numbered in their block. */
void order_barrier(struct block *block);
void order_warp_barrier(struct block *block, u32 warp, u32 lanes, bool is_whole);
void order_exchange(struct block *block, u32 warp);

/* Whether an access at some distance, by a thread of block `owner`, happens before `thread`. */
bool order_holds(struct block *block, u32 thread, u64 stamp, u32 owner, bool is_read);

/* One worker at a time checks and makes strong accesses to global memory. */
void order_lock_atomics(struct launch_order *launch, struct worker_watch *watch);
void order_unlock_atomics(struct launch_order *launch, struct worker_watch *watch);

/* ---- releases.c ---- */

void acquired_join(struct acquired_set *into, const struct acquired_set *from);
void order_fence(struct block *block, u32 warp, u32 lanes, enum memory_scope scope);

/* A barrier for some warps is a flag, which those that arrive release and those that wait acquire.
 */
void order_arrive(struct block *block, u32 warp, u32 lanes, u32 barrier);
void order_depart(struct block *block, u32 warp, u32 barrier);

void order_before_access(const struct site *site, struct gang *gang);
void order_after_access(const struct site *site, struct gang *gang);

bool is_acquired(struct block *block, u32 thread, u64 stamp, u32 owner);

#endif
