/* When most threads of a gang are idle, as late in a loop whose length varies, vectors are mostly
 * waste. An access then goes down a list of the active threads. A register's rows lie end to end,
 * so a thread's number is its place in all of them. */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_SPARSE_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_SPARSE_H

#include "runtime/executor/lanes/arithmetic.h"

#include <string.h>

/* Whether the active warps have fewer active lanes than this, on average. */
INLINE bool is_sparser_than(const struct gang *gang, u32 lanes)
{
    if (gang->warps == gang->full_warps)
        return false;
    u32 count = 0;
    for (u32 warp = 0; warp < GANG_WARPS; warp += 2)
        count += __builtin_popcountll(lanes_of_two_warps(&gang->active, warp));
    return count < (u32)__builtin_popcount(gang->warps) * lanes;
}

INLINE bool is_sparse(const struct gang *gang)
{
    return is_sparser_than(gang, WARP_SIZE * 5 / 8);
}

static const struct roll *call_roll(struct gang *gang)
{
    struct roll *roll = &gang->block->worker->roll;
    if (memcmp(roll->lanes.of, gang->active.of, sizeof roll->lanes.of) == 0)
        return roll;
    u32 count = 0;
    for (u32 warp = 0; warp < GANG_WARPS; warp += 2) {
        for (u64 left = lanes_of_two_warps(&gang->active, warp); left; left &= left - 1)
            roll->threads[count++] = (u8)(warp * WARP_SIZE + __builtin_ctzll(left));
    }
    memset(&roll->threads[count], roll->threads[count - 1], ROLL_BATCH);
    roll->lanes = gang->active;
    roll->count = count;
    return roll;
}

/* Declares `thread` as the number of each active thread in turn. */
#define FOR_EACH_ON_ROLL(thread, roll)                                                             \
    for (size_t at = 0, end = (roll)->count, thread;                                               \
         at < end && (thread = (roll)->threads[at], 1); at++)

#endif
