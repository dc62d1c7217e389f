/* The scheduler, which interprets. Workers run blocks, and blocks run their gangs. */
#ifndef RUNTIME_EXECUTOR_RUN_RUN_H
#define RUNTIME_EXECUTOR_RUN_RUN_H

#include "runtime/executor/state/fault.h"

/* ---- gang.c ---- */

/* A loop yields after this many iterations. */
enum { ITERATION_BUDGET = 1 << 22 };

void gang_run_operation(struct gang *gang, const struct operation *operation);
void gang_run_operations(struct gang *gang, const struct operation *operations);

/* The first runs until no group is ready, and the second for one basic block. */
void gang_run(struct gang *gang);
void gang_step_randomly(struct gang *gang);

/* Runs one warp alone, until it waits, comes to a barrier, or has used up a budget of instructions.
 * Returns whether it ran at all. */
bool gang_run_warp(struct gang *gang, u32 warp, s32 *budget);

/* Runs one basic block for the earliest of some lanes. Returns false if none of them is ready. */
bool gang_step(struct gang *gang, const struct lanes *lanes);

/* Runs a basic block's terminator for the active lanes, which have run its other operations. */
void gang_finish_block(struct gang *gang, const struct basic_block *block);

void gang_make_ready(struct gang *gang, const struct basic_block *at, const struct lanes *lanes);
void gang_wait(struct gang *gang, const struct group *group);

/* Makes some lanes of a waiting group ready. If none are left, another takes the group's index. */
void gang_release(struct gang *gang, u32 index, struct lanes lanes);

/* Moves the lanes that share the first one's value of a register from `lanes` to `taken`. */
u32 gang_take_equal(const struct gang *gang, struct register_place place, struct lanes *lanes,
                    struct lanes *taken);

/* ---- barrier.c and collective.c. Each returns whether the active lanes may go on. ---- */

bool barrier_arrive(struct gang *gang, const struct basic_block *block);
void barrier_note_exits(struct block *block);
bool collective_arrive(struct gang *gang, const struct basic_block *block);
void collective_note_exits(struct gang *gang);

/* ---- block.c ---- */

/* Returns NULL without memory. A block's state can be reused for any block of its grid. */
struct block *block_create(struct worker *worker);
void block_destroy(struct block *block);
void block_start(struct block *block, u64 number);

/* The steps of block_start, which the native tier calls one by one. */
void block_set_number(struct block *block, u64 number);
void block_begin_life(struct block *block);
void block_clear_threads(struct block *block);
void block_run_setup(struct block *block);

/* The last fused block of a row may have fewer parts. */
static inline u32 block_warp_count(const struct block *block)
{
    const struct grid *grid = block->grid;
    u32 left = grid->launch->grid[0] - block->index[0];
    return grid->block_warps * (left < grid->fused_count ? left : grid->fused_count);
}

enum turn { TURN_ENDED, TURN_YIELDED, TURN_INTERRUPTED /* by the random schedule */ };
enum turn block_run(struct block *block);

/* ---- drift.c ---- */

struct drift drift_plan(struct grid *grid);
void drift_begin_block(struct block *block);

/* Returns when no warp can run, or when they may go on together. */
void drift_run(struct block *block);

/* ---- copies.c ---- */

handler run_async_store, run_copy_control;
void copies_forget(struct block *block);
void copies_release(struct block *block);

/* ---- worker.c ---- */

void worker_run(struct task *task);

/* To be called now and then. It leaves if the launch has failed, wakes the pool, and shows
 * progress. */
void worker_check_in(struct worker *worker);
u32 worker_random(struct worker *worker, u32 bound);

/* ---- deadlock.c ---- */

void deadlock_add_worker(struct worker *worker);
void deadlock_remove_worker(struct worker *worker);

/* The worker begins, or ends, running its grid's children. */
void deadlock_delegate(struct worker *worker, bool begins);

/* Called after a round in which a block yielded. `is_stuck` says that the round made no
 * progress. */
void deadlock_consider(struct worker *worker, bool is_stuck);

/* ---- launch.c ---- */

/* Runs a launch that has been checked, but none of its children. `origin` may be NULL. */
enum executor_status grid_run(struct launch_tree *tree, const struct launch *launch,
                              const struct launch_origin *origin, struct child_work **children);

/* ---- nested/children.c ---- */

/* Returns NULL without memory. */
struct child_work *children_create(struct grid *grid);
void children_set_observer_state(struct child_work *children, void *state);

/* Runs the queued work, unless its grid ended with a fault, and destroys `children`. */
enum executor_status children_finish(struct child_work *children, enum executor_status status);

/* For a grid that seems to wait for its children. Tail launches are left. */
bool children_may_run_early(struct grid *grid);
void children_run_early(struct worker *worker);

#endif
