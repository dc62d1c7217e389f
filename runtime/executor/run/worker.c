/* A worker is a host thread's share in a launch. It claims blocks in order, a batch at a time, and
 * normally runs each to its end.
 *
 * A block that yields may be waiting for one that has not started. So the worker keeps it, and
 * starts more, as many as a GPU would hold at once. When no more can start, deadlock.c takes
 * over. */
#include "runtime/executor/run/run.h"

#include "support/hash.h"

#include <stdlib.h>

enum { LARGEST_BATCH = 512, BATCHES_PER_WORKER = 8 };
enum { ROUNDS_BETWEEN_STARTS = 256, RANDOM_RESIDENTS = 4 };

/* In nanoseconds. A kernel that prints stays on one thread for longer, so that a short one prints
 * its blocks in order. */
static const u64 TIME_BEFORE_HELP = 10000, TIME_BEFORE_HELP_IF_PRINTING = 20000000;

u32 worker_random(struct worker *worker, u32 bound)
{
    worker->random += UINT64_C(0x9e3779b97f4a7c15);
    return (u32)(scramble(worker->random) % bound);
}

void worker_check_in(struct worker *worker)
{
    struct grid *grid = worker->grid;
    if (grid->status != EXECUTOR_SUCCESS)
        longjmp(worker->escape, 1);

    u64 now = pool_time();
    if (!grid->has_called_for_help && grid->device->options.jobs > 1 &&
        grid->claimed_blocks < grid->block_count &&
        now - grid->start_time >
            (grid->code->prints ? TIME_BEFORE_HELP_IF_PRINTING : TIME_BEFORE_HELP)) {
        grid->has_called_for_help = true;
        pool_offer(&grid->device->pool, &grid->task);
    }
    if (now >= grid->next_display) {
        NOTIFY(grid->device->observer, still_running, worker);
        progress_show(grid, now);
    }
}

/* ---- Starting blocks ---- */

/* Guided self-scheduling. Batches start small, so that the pool is woken in time, and end small, to
 * balance the load. */
static bool claim_blocks(struct worker *worker)
{
    struct grid *grid = worker->grid;
    u64 claimed = grid->claimed_blocks;
    if (claimed >= grid->block_count)
        return false;
    if (claimed > 0)
        worker_check_in(worker);

    u64 batch = (grid->block_count - claimed) / BATCHES_PER_WORKER / grid->device->options.jobs;
    batch = batch < claimed / 2 ? batch : claimed / 2;
    batch = batch < 1 ? 1 : batch < LARGEST_BATCH ? batch : LARGEST_BATCH;
    worker->next_block = atomic_fetch_add(&grid->claimed_blocks, batch);
    worker->end_block = worker->next_block + batch < grid->block_count ? worker->next_block + batch
                                                                       : grid->block_count;
    return worker->next_block < worker->end_block;
}

/* Returns false if there is no block left, or no room for one. */
static bool start_block(struct worker *worker)
{
    struct grid *grid = worker->grid;
    if (worker->next_block >= worker->end_block && !claim_blocks(worker))
        return false;
    if (worker->running_count > 0 && atomic_fetch_sub(&grid->spare_places, 1) <= 0) {
        grid->spare_places++;
        return false;
    }

    if (!worker->spare && !(worker->spare = block_create(worker)))
        fault_silently(worker, EXECUTOR_OUT_OF_MEMORY);
    struct block *block = worker->spare;
    const struct tier *tier = worker->running ? NULL : grid->device->tier;
    enum tier_result result = tier ? tier->run_blocks(block) : TIER_DECLINED;
    if (result == TIER_ENDED)
        return true;
    worker->spare = block->next;

    struct block **last = &worker->running;
    while (*last)
        last = &(*last)->next;
    *last = block;
    block->next = NULL;
    worker->running_count++;
    if (result == TIER_DECLINED)
        block_start(block, worker->next_block++);
    NOTIFY(grid->device->observer, begin_block, block);
    return true;
}

static void retire_block(struct worker *worker, struct block **link)
{
    struct block *block = *link;
    *link = block->next;
    block->next = worker->spare;
    worker->spare = block;
    if (--worker->running_count > 0)
        worker->grid->spare_places++;
}

/* ---- Running ---- */

struct round {
    bool made_progress; /* so no further block needs to start yet */
    bool yielded;
};

static struct round run_round(struct worker *worker)
{
    struct round round = {0};
    for (struct block **link = &worker->running; *link;) {
        enum turn turn = block_run(*link);
        round.made_progress |= (*link)->made_progress;
        round.yielded |= turn == TURN_YIELDED;
        if (turn == TURN_ENDED)
            retire_block(worker, link);
        else
            link = &(*link)->next;
    }
    return round;
}

static void run_blocks(struct worker *worker)
{
    bool is_random = worker->grid->device->options.schedule == SCHEDULE_RANDOM;
    for (u32 rounds = 1; worker->running || start_block(worker); rounds++) {
        while (is_random && worker->running_count < RANDOM_RESIDENTS && start_block(worker))
            continue;
        struct round round = run_round(worker);
        if (!round.yielded)
            continue;

        worker_check_in(worker);
        bool has_started =
            (!round.made_progress || rounds % ROUNDS_BETWEEN_STARTS == 0) && start_block(worker);
        deadlock_consider(worker, !round.made_progress && !has_started);
    }
}

static void destroy_blocks(struct block *block)
{
    while (block) {
        struct block *next = block->next;
        block_destroy(block);
        block = next;
    }
}

static void run_until_fault(struct worker *worker)
{
    if (setjmp(worker->escape) == 0)
        run_blocks(worker);
}

void worker_run(struct task *task)
{
    struct grid *grid = (struct grid *)task;
    const struct observer *observer = grid->device->observer;
    _Alignas(64) s32 narrowed[VARYING_INDEX_RANGES][GANG_WARPS][WARP_SIZE];
    struct waits waits;
    struct worker worker = {.grid = grid,
                            .waits = &waits,
                            .random = mix_hash(grid->device->options.seed, grid->number),
                            .narrowed = narrowed};
    NOTIFY(observer, begin_worker, &worker);
    deadlock_add_worker(&worker);
    run_until_fault(&worker);
    deadlock_remove_worker(&worker);
    NOTIFY(observer, end_worker, &worker);
    NOTIFY(grid->device->tier, end_worker, &worker);
    destroy_blocks(worker.running);
    destroy_blocks(worker.spare);
    free(worker.arguments);
}
