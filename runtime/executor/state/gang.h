/* The state of a gang: its registers, and each thread's program counter.
 *
 * Threads of a gang that are at the same basic block form a group, and one group at a time is
 * active. Between basic blocks no thread's state is on the C stack, so the scheduler can switch to
 * any other group there. */
#ifndef RUNTIME_EXECUTOR_STATE_GANG_H
#define RUNTIME_EXECUTOR_STATE_GANG_H

#include "runtime/executor/state/lanes.h"

enum { RECENT_POLLS = 4 };

/* Spin detection: each poll that sees no new value adds its weight to the gang's `spin_score`. At
 * the threshold, the loop counts as spinning. */
enum { LOAD_POLL_WEIGHT = 1, ATOMIC_POLL_WEIGHT = 8, SPIN_THRESHOLD = 16 };

enum waiting { WAITING_AT_BARRIER, WAITING_FOR_LANES, WAITING_IN_LOOP, WAITING_FOR_TURN };

struct group {
    struct lanes lanes;
    const struct basic_block *at; /* what it runs next */

    /* Only for a group that waits: */
    enum waiting reason;
    u32 barrier;
    const struct operation *cause;
};

/* The range of an index over the active lanes. See lanes/memory/index_range.h. */
struct index_range {
    bool is_usable; /* they differ from `bias` by 32 bits at most */
    s32 stride;     /* from lane to lane within each vector, or -1 if that varies */
    s32 lowest, highest;
    u32 varying_bits;
    u64 bias;
};

struct gang {
    char *registers;
    struct lanes active;
    u32 warps, full_warps; /* the warps with some active lanes, and with all 32 */
    u64 live_mask;         /* see LIVE_REGISTER_BITS in code.h */
    struct index_range *index_ranges;
    u64 *histories; /* the address that each access last went to */
    struct block *block;
    char *local; /* word by word, a row for each warp */
    u32 first_warp;
    struct lanes threads, alive;

    struct group *ready; /* sorted so that the earliest basic block is last */
    struct group *waiting;
    u32 ready_count, waiting_count;

    /* For spin detection. See run/gang.c. */
    u32 iterations, polled_in_iteration, budget_used;
    u32 poll_weight, spin_score;
    u64 poll_hash, recent_polls[RECENT_POLLS];
    bool is_watched; /* see `before_operation` in observer.h */
    bool was_whole;
    u32 drifted_warps; /* whose lanes we may have put in different iterations of a loop */
};

struct thread {
    struct gang *gang;
    u32 warp, lane;
};

static inline struct thread first_active(struct gang *gang)
{
    u32 warp = __builtin_ctz(gang->warps);
    return (struct thread){gang, warp, __builtin_ctz(gang->active.of[warp])};
}

static inline void gang_activate(struct gang *gang, const struct lanes *lanes)
{
    gang->active = *lanes;
    gang->warps = lanes_warps(&gang->active);
    gang->full_warps = lanes_find_warps(&gang->active, ALL_LANES);
}

static inline void gang_watch(struct gang *gang, bool is_watched)
{
    gang->is_watched = is_watched;
    gang->live_mask = (gang->live_mask & ~SLOW_IF_WATCHED) | (is_watched ? SLOW_IF_WATCHED : 0);
}

/* ---- Registers ---- */

static inline void *row_of(const struct gang *gang, struct register_place place, u32 warp)
{
    return gang->registers + place.offset + (size_t)warp * place.stride;
}

static inline u32 *words_of(const struct gang *gang, struct register_place place, u32 warp)
{
    return row_of(gang, place, warp);
}

static inline u64 *longs_of(const struct gang *gang, struct register_place place, u32 warp)
{
    return row_of(gang, place, warp);
}

/* Shared and local addresses wrap at 32 bits. */
static inline u64 generic_address(enum ptx_space space, u64 address)
{
    return space == PTX_SHARED  ? SHARED_WINDOW + (u32)address
           : space == PTX_LOCAL ? LOCAL_WINDOW + (u32)address
                                : address;
}

/* The generic address that a lane of an access reaches. */
static inline u64 access_address(const struct operation *operation, const struct gang *gang,
                                 u32 warp, u32 lane)
{
    const struct memory_access *access = &operation->detail.access;
    u64 index;
    if (access->index_kind == INDEX_64) {
        index = longs_of(gang, operation->source[INDEX], warp)[lane];
    } else {
        u32 sum = words_of(gang, operation->source[INDEX], warp)[lane] +
                  *words_of(gang, operation->source[SHIFT], 0) + access->shift;
        index = access->index_kind == INDEX_S32 ? (u64)(s64)(s32)sum : sum;
    }
    u64 address =
        *longs_of(gang, operation->source[BASE], 0) + index * access->scale + (u64)access->offset;
    return generic_address(access->space, address);
}

#endif
