/* A worker is a host thread's share in a launch. It claims blocks in order, a batch at a time, and
 * normally runs each to its end.
 *
 * A block that gives way may be waiting for one that has not started. So the worker keeps it, and
 * starts more, as many as a GPU would hold at once. When no more can start, and every block of
 * every worker only repeats itself, the launch is deadlocked, unless the host frees it.
 */
#include "runtime/executor/run/run.h"

#include <fenv.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

enum { LARGEST_BATCH = 512, BATCHES_PER_WORKER = 8 };
enum { ROUNDS_BETWEEN_STARTS = 256, RANDOM_RESIDENTS = 4 };

/* In nanoseconds. A kernel that prints stays on one thread for longer, so that a short one prints
 * its blocks in order. */
static const u64 TIME_BEFORE_HELP = 10000, TIME_BEFORE_HELP_IF_PRINTING = 20000000;
static const u64 PATIENCE_WITH_DEVICE_MEMORY = 2000000000, PATIENCE_WITH_HOST_MEMORY = 10000000000;

u32 worker_random(struct worker *worker, u32 bound)
{
    worker->random += UINT64_C(0x9e3779b97f4a7c15);
    return (u32)(mix_hash(mix_hash(0, worker->random), 0) % bound);
}

void worker_attend(struct worker *worker)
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
        NOTIFY(grid->device->observer, lingering, worker);
        show_progress(grid, now);
    }
}

/* ---- Starting blocks ---- */

/* Batches start small, so that help is called in time, and end small, to share the last work. */
static bool claim_blocks(struct worker *worker)
{
    struct grid *grid = worker->grid;
    u64 claimed = grid->claimed_blocks;
    if (claimed >= grid->block_count)
        return false;
    if (claimed > 0)
        worker_attend(worker);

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

    struct block *block = worker->spare ? worker->spare : block_create(worker);
    if (!block)
        fault_silently(worker, EXECUTOR_OUT_OF_MEMORY);
    worker->spare = block->next;

    struct block **last = &worker->running;
    while (*last)
        last = &(*last)->next;
    *last = block;
    block->next = NULL;
    worker->running_count++;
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

/* ---- Deadlock ---- */

/* With the grid's lock held: something happened that might free the others. */
static void begin_epoch(struct grid *grid)
{
    grid->epoch++;
    grid->stuck_reads = 0;
    if (grid->stuck_since)
        grid->device->moving_launches++;
    grid->stuck_since = 0;
}

/* With the grid's lock held. The worker's blocks have all given way, in a round of `epoch`. */
static void note_stuck(struct worker *worker, u64 epoch)
{
    worker->stuck_in_epoch = epoch;
    worker->stuck_as_of = UINT64_MAX;
    worker->waits->block_count = 0;
    for (struct block *block = worker->running; block; block = block->next) {
        waits_add_block(worker->waits, block);
        worker->grid->stuck_reads |= block->reads;
        if (block->stuck_as_of < worker->stuck_as_of)
            worker->stuck_as_of = block->stuck_as_of;
    }
}

/* With the grid's lock held. Returns whether every worker is stuck, and sets `time` to how long
 * nothing on the device has been seen to move. A block that was freed still counts as stuck until
 * it is judged again, so that time ends at the oldest verdict, and not now. */
static bool are_all_stuck(struct grid *grid, u64 *time)
{
    u64 as_of = UINT64_MAX;
    for (const struct worker *worker = grid->workers; worker; worker = worker->next) {
        if (worker->stuck_in_epoch != grid->epoch)
            return false;
        as_of = worker->stuck_as_of < as_of ? worker->stuck_as_of : as_of;
    }
    if (!grid->stuck_since) {
        grid->device->moving_launches--;
        grid->stuck_since = pool_time();
    }
    if (grid->device->moving_launches > 0 && grid->stuck_reads)
        grid->stuck_since = pool_time();
    *time = as_of > grid->stuck_since ? as_of - grid->stuck_since : 0;
    return true;
}

/* Threads that poll device memory may be waiting for a copy, so they get a moment. Those that
 * poll the host's memory may rightly wait for ever. */
static u64 patience_for(u32 reads)
{
    return reads & READ_HOST_MEMORY ? PATIENCE_WITH_HOST_MEMORY
           : reads                  ? PATIENCE_WITH_DEVICE_MEMORY
                                    : 0;
}

static void consider_deadlock(struct worker *worker, u64 epoch, bool is_stuck)
{
    struct grid *grid = worker->grid;
    for (const struct block *block = worker->running; block; block = block->next)
        is_stuck &= block->is_stuck;

    struct waits waits;
    waits.block_count = 0;
    u64 time = 0;
    pthread_mutex_lock(&grid->lock);
    if (is_stuck)
        note_stuck(worker, epoch);
    else
        begin_epoch(grid);
    bool is_still = is_stuck && are_all_stuck(grid, &time);
    u32 reads = grid->stuck_reads;
    for (const struct worker *each = grid->workers; each && time > patience_for(reads);
         each = each->next)
        waits_merge(&waits, each->waits);
    pthread_mutex_unlock(&grid->lock);

    if (waits.block_count > 0 && reads & READ_HOST_MEMORY)
        warn_of_endless_wait(grid, &waits);
    else if (waits.block_count > 0)
        fault_deadlock(worker->running, &waits);
    if (is_still)
        usleep(100);
    else if (is_stuck)
        sched_yield();
}

/* ---- Running ---- */

struct round {
    bool made_progress; /* so that there is no call for another block yet */
    bool gave_way;
};

static struct round run_round(struct worker *worker)
{
    struct round round = {0};
    for (struct block **link = &worker->running; *link;) {
        enum turn turn = block_run(*link);
        round.made_progress |= (*link)->made_progress;
        round.gave_way |= turn == TURN_GAVE_WAY;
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
        u64 epoch = worker->grid->epoch;
        struct round round = run_round(worker);
        if (!round.gave_way)
            continue;

        worker_attend(worker);
        bool has_started =
            (!round.made_progress || rounds % ROUNDS_BETWEEN_STARTS == 0) && start_block(worker);
        consider_deadlock(worker, epoch, !round.made_progress && !has_started);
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
    _Alignas(64) s32 narrowed[CHANGING_SURVEYS][GANG_WARPS][WARP_SIZE];
    struct waits waits;
    struct worker worker = {.grid = grid,
                            .waits = &waits,
                            .random = mix_hash(grid->device->options.seed, grid->number),
                            .narrowed = narrowed};
    NOTIFY(observer, begin_worker, &worker);
    pthread_mutex_lock(&grid->lock);
    worker.next = grid->workers;
    grid->workers = &worker;
    begin_epoch(grid);
    pthread_mutex_unlock(&grid->lock);

    /* The program may round differently, flush subnormals or trap on them. */
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    run_until_fault(&worker);
    fesetenv(&environment);

    pthread_mutex_lock(&grid->lock);
    struct worker **link = &grid->workers;
    while (*link != &worker)
        link = &(*link)->next;
    *link = worker.next;
    begin_epoch(grid);
    pthread_mutex_unlock(&grid->lock);
    NOTIFY(observer, end_worker, &worker);
    destroy_blocks(worker.running);
    destroy_blocks(worker.spare);
}
