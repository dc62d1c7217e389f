/* The state of a launch: a grid, and the workers that run its blocks. */
#ifndef RUNTIME_EXECUTOR_STATE_GRID_H
#define RUNTIME_EXECUTOR_STATE_GRID_H

#include "runtime/executor/program.h"
#include "runtime/executor/state/block.h"

#include <setjmp.h>

/* An address range that holds all lanes' bytes of one aligned access by a gang. The size is 0 if no
 * such range is known. */
struct address_range {
    u64 first, size;
};

/* For a deadlock report: where threads wait, in the first few blocks that are stuck. */
enum { SHOWN_BLOCKS = 2, SHOWN_PLACES = 8 };

struct waits {
    u32 block_count;
    struct block_waits {
        u64 number;
        u32 index[3], place_count;
        struct waiters { /* the threads at one instruction */
            struct group group;
            u32 threads, first[3];
        } places[SHOWN_PLACES];
    } blocks[SHOWN_BLOCKS];
};

enum tier_result {
    TIER_DECLINED, /* the interpreter is to start the next block */
    TIER_ENDED,    /* some blocks have run to their ends */
    TIER_BEGUN,    /* the interpreter must finish the last of them */
};

/* Tiered execution: a faster way to run blocks than the interpreter. The scheduler offers each
 * block to it. */
struct tier {
    /* Runs some of the blocks that the worker has claimed, in this block's memory. */
    enum tier_result (*run_blocks)(struct block *block);

    /* On-stack replacement. `wants` is called now and then while a block is interpreted. If it
     * returns true, `take_over` is called once no lanes are active, and may run the block to its
     * end. */
    bool (*wants)(struct block *block);
    void (*take_over)(struct block *block);

    void (*end_worker)(struct worker *worker);
    void (*release_kernel)(struct program_kernel *kernel);
    void (*close)(struct tier *tier);

    bool takes_every_block; /* set by tests; then no warps drift */
};

struct worker {
    struct grid *grid;
    jmp_buf escape; /* a fault jumps here */
    struct block *running, *spare;
    u32 running_count;
    u64 next_block, end_block; /* claimed and not yet started */

    /* Others read these, with the device's lock. See deadlock.c. */
    struct worker *next;
    enum { WORKER_MOVING, WORKER_STUCK, WORKER_DELEGATING /* it runs a child */ } state;
    u64 stuck_as_of;
    u32 reads; /* READ_ flags, since it became stuck */
    struct waits *waits;

    struct tier_worker *tier_state;
    u64 instructions; /* interpreted, since the tier last looked */

    u64 random;
    void *observer_state;
    struct address_range
        extent; /* this and the next are an observer's, from lanes/memory/measure.h */
    u64 (*addresses)[WARP_SIZE];
    /* 64-bit indices cut to 32 bits, for each varying index range. */
    s32 (*narrowed)[GANG_WARPS][WARP_SIZE];
    u64 (*arguments)[GANG_WARPS][WARP_SIZE]; /* of a call of the device runtime, or NULL */
    u64 halves[GANG_WARPS][WARP_SIZE][2];    /* see lanes/memory/indivisible.h */
};

/* A kernel that the host launched, and all that it launches in turn. */
struct launch_tree {
    struct device *device;
    struct client *client; /* or NULL */
    u64 workspace;         /* of a cooperative launch */
    u64 pending_limit;
    atomic_size_t pending_launches, pending_events;
};

/* The parent kernel, instruction and thread that launched a grid. */
struct launch_origin {
    struct program_kernel *kernel;
    const struct ptx_instruction *instruction;
    u32 block[3], thread[3];
    u32 depth; /* of the child */
    void *observer_state;
};

/* How many of a grid's first blocks let their warps drift apart, and for how long. See drift.c. */
struct drift {
    u32 blocks;
    s32 instructions; /* of a block's warps together */
};

struct grid {
    struct task task; /* first, so that a pointer to it leads here */
    struct device *device;
    struct program_kernel *kernel;
    const struct code *code;
    const struct launch *launch;
    struct launch_tree *tree;
    const struct launch_origin *origin; /* NULL if the host launched it */
    struct child_work *children;        /* NULL unless it calls the device runtime */
    u32 depth;                          /* 1 if the host launched it */
    u32 number, threads, local_size;
    u32 block_warps;
    /* See code.h. From here on, a fused block counts as one block. */
    u32 fused_count, fused_per_row;
    struct drift drift;
    u64 block_count, workspace;
    u64 start_time;
    atomic_int status;
    atomic_bool has_called_for_help, shows_progress, has_warned;
    atomic_bool has_failed_child; /* whose fault is the status, and has been reported */
    _Atomic u64 next_display;
    void *observer_state;
    FILE *fault_stream; /* if an observer wants the report of a fault */
    const struct ptx_instruction *fault_instruction;

    _Alignas(64) _Atomic u64 claimed_blocks;
    atomic_int spare_places; /* how many more blocks may be resident, beyond one per worker */

    /* With the device's lock: */
    u64 changed_in;  /* the last epoch that one of its workers began */
    u64 stuck_since; /* a time; 0 unless every worker is stuck */
};

static inline u32 fused_block_index(const struct gang *gang, u32 warp)
{
    return (gang->first_warp + warp) / gang->block->grid->block_warps;
}

static inline u32 warp_in_block(const struct gang *gang, u32 warp)
{
    return (gang->first_warp + warp) % gang->block->grid->block_warps;
}

#endif
