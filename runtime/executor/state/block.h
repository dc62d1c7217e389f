/* The state of a block: its gangs, its memory and its barriers. */
#ifndef RUNTIME_EXECUTOR_STATE_BLOCK_H
#define RUNTIME_EXECUTOR_STATE_BLOCK_H

#include "runtime/executor/state/gang.h"

enum { BLOCK_WARPS = DEVICE_MAX_BLOCK_THREADS / WARP_SIZE, BARRIERS = 16 };

struct barrier {
    /* Warps that have partly arrived, and their lanes that have. */
    u32 partial_warps, lanes[BLOCK_WARPS];
    u32 warps, arrivals; /* warps that have wholly arrived: as a set, and as a count with repeats */
    u32 expected;        /* warps, or 0 for all */
    u32 threads, votes;
};

enum { READ_DEVICE_MEMORY = 1, READ_HOST_MEMORY = 2 };

struct block {
    struct grid *grid;
    struct worker *worker;
    struct global_memory *memory;
    u64 number;
    u32 index[3]; /* of the first, in a fused block */
    char *shared;
    u32 shared_size, local_size;

    struct gang *gangs;
    u32 gang_count;
    u32 live_warps;
    u32 barriers_in_use;
    struct barrier barriers[BARRIERS];

    s32 drift_left; /* instructions: see drift.c */
    u32 drift_rounds;
    struct copy_queue *copy_queues; /* one for each warp, or NULL: see copies.c */

    /* See struct tier in grid.h. Exponential backoff: each time that a block returns from compiled
     * code, it is interpreted for longer before it is offered again. */
    u32 iterations_before_offer, backoff, compiled_budgets;
    bool is_wanted, has_run_compiled, stays_interpreted;

    /* Since it last yielded: */
    bool made_progress; /* a thread ended, or changed what other blocks see */
    u32 reads;          /* READ_ flags */
    u32 idle_turns;     /* in a row without progress */
    u64 state_hash;
    u64 hashed_in, stuck_as_of; /* the epochs of that hash, and of the one before */
    bool is_stuck, has_yielded;

    char *state; /* registers, shared and local memory, in one piece */
    size_t state_size;
    struct block *next;
    void *observer_state;
};

/* Where a byte of one thread's local memory is. Only the rest of its word follows it. */
static inline char *local_byte(const struct gang *gang, u32 warp, u32 lane, u32 address)
{
    size_t word = (size_t)warp * (gang->block->local_size / 4) + address / 4;
    return gang->local + 4 * (word * WARP_SIZE + lane) + address % 4;
}

#endif
