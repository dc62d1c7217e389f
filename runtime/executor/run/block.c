/* A block's state, and its time slice, or turn.
 *
 * Gangs run one after another until all their threads wait. If some were parked because they were
 * spinning, the block yields to other blocks. If none were, nothing can wake the threads: that is a
 * deadlock. */
#include "runtime/executor/run/run.h"

#include "support/hash.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, RANDOM_TURN_LENGTH = 256 };

/* Cycle detection: a block is stuck if it makes no progress, and the hash of its state repeats.
 * This catches every period that divides the interval between hashes. */
enum { TURNS_BEFORE_HASHING = 24, TURNS_BETWEEN_HASHES = 12 };

/* Takes the next piece of an allocation. */
static void *carve(char **next, size_t size)
{
    void *piece = *next;
    *next += round_up(size, CACHE_LINE);
    return piece;
}

static void set_up_gang(struct block *block, struct gang *gang, u32 first_warp)
{
    const struct grid *grid = block->grid;
    gang->block = block;
    gang->first_warp = first_warp;
    for (u32 warp = 0;
         warp < grid->code->gang_warps && fused_block_index(gang, warp) < grid->fused_count;
         warp++) {
        u32 left = grid->threads - warp_in_block(gang, warp) * WARP_SIZE;
        gang->threads.of[warp] = left >= WARP_SIZE ? ALL_LANES : (1U << left) - 1;
    }
    gang_activate(gang, &gang->threads);
    gang->live_mask = SLOW_ALWAYS;
    gang_run_operations(gang, grid->code->launch_setup);
}

struct block *block_create(struct worker *worker)
{
    struct grid *grid = worker->grid;
    const struct code *code = grid->code;
    u32 warps = grid->block_warps * grid->fused_count;
    u32 gang_count = (warps + code->gang_warps - 1) / code->gang_warps;
    size_t gang_threads = (size_t)(warps < code->gang_warps ? warps : code->gang_warps) * WARP_SIZE;

    u32 shared_size =
        code->dynamic_shared_start + grid->launch->dynamic_shared_size + SHARED_MARGIN;
    size_t registers_size = round_up(code->registers_size, CACHE_LINE);
    size_t local_size = grid->local_size * gang_threads;
    size_t state_size =
        round_up(shared_size, CACHE_LINE) + gang_count * (registers_size + local_size);
    size_t gang_size = sizeof(struct gang) + code->index_range_count * sizeof(struct index_range) +
                       code->access_count * sizeof(u64);
    size_t groups_size = gang_threads * sizeof(struct group);

    size_t slack = code->access_count ? SHARED_SLACK : 0;

    struct block *block = calloc(1, sizeof *block + gang_count * (gang_size + 3 * CACHE_LINE) +
                                        state_size + 2 * slack + CACHE_LINE);
    char *groups = malloc(2 * groups_size * gang_count);
    if (!block || !groups) {
        free(block);
        free(groups);
        return NULL;
    }

    char *next = (char *)round_up((u64)(block + 1), CACHE_LINE);
    block->grid = grid;
    block->worker = worker;
    block->memory = &grid->device->memory;
    block->gang_count = gang_count;
    block->gangs = carve(&next, gang_count * sizeof(struct gang));
    for (u32 i = 0; i < gang_count; i++) {
        block->gangs[i].index_ranges =
            carve(&next, code->index_range_count * sizeof(struct index_range));
        block->gangs[i].histories = carve(&next, code->access_count * sizeof(u64));
    }

    next += slack;
    block->state = next;
    block->state_size = state_size;
    block->shared_size = shared_size;
    block->local_size = grid->local_size;
    block->shared = carve(&next, shared_size);
    for (u32 i = 0; i < gang_count; i++) {
        struct gang *gang = &block->gangs[i];
        gang->ready = (struct group *)(groups + 2 * i * groups_size);
        gang->waiting = gang->ready + gang_threads;
        gang->registers = carve(&next, registers_size);
        gang->local = carve(&next, local_size);
        set_up_gang(block, gang, i * code->gang_warps);
    }
    return block;
}

void block_destroy(struct block *block)
{
    copies_release(block);
    free(block->gangs[0].ready);
    free(block);
}

void block_set_number(struct block *block, u64 number)
{
    const struct grid *grid = block->grid;
    const u32 *extent = grid->launch->grid;
    if (number == block->number + 1 && block->index[0] + grid->fused_count < extent[0]) {
        block->index[0] += grid->fused_count;
    } else {
        block->index[0] = (u32)(number % grid->fused_per_row) * grid->fused_count;
        block->index[1] = (u32)(number / grid->fused_per_row % extent[1]);
        block->index[2] = (u32)(number / grid->fused_per_row / extent[1]);
    }
    block->number = number;
}

void block_begin_life(struct block *block)
{
    block->idle_turns = block->iterations_before_offer = block->backoff = block->compiled_budgets =
        0;
    block->is_stuck = block->has_run_compiled = block->stays_interpreted = false;
    drift_begin_block(block);
    for (struct gang *gang = block->gangs; gang < block->gangs + block->gang_count; gang++) {
        gang->budget_used = gang->spin_score = gang->drifted_warps = 0;
        gang->is_watched = false;
    }
}

void block_clear_threads(struct block *block)
{
    FOR_EACH_BIT(barrier, block->barriers_in_use)
        block->barriers[barrier] = (struct barrier){0};
    block->barriers_in_use = block->live_warps = 0;
    for (struct gang *gang = block->gangs; gang < block->gangs + block->gang_count; gang++) {
        gang->alive = (struct lanes){0};
        gang->ready_count = gang->waiting_count = 0;
    }
}

void block_run_setup(struct block *block)
{
    for (struct gang *gang = block->gangs; gang < block->gangs + block->gang_count; gang++) {
        gang->warps = gang->full_warps = 1; /* these registers have one row */
        gang->live_mask = SLOW_ALWAYS;
        gang_run_operations(gang, block->grid->code->block_setup);
    }
}

/* A fused block is always one gang. */
void block_start(struct block *block, u64 number)
{
    block_set_number(block, number);
    block_begin_life(block);
    block_clear_threads(block);
    copies_forget(block);
    block_run_setup(block);

    u32 warps = block_warp_count(block);
    block->live_warps = (u32)((UINT64_C(1) << warps) - 1);
    for (struct gang *gang = block->gangs; gang < block->gangs + block->gang_count; gang++) {
        gang->alive = gang->threads;
        for (u32 warp = warps; warp < GANG_WARPS; warp++)
            gang->alive.of[warp] = 0;
        gang_make_ready(gang, block->grid->code->entry, &gang->alive);
    }
}

static void run_in_order(struct block *block)
{
    const struct tier *tier = block->grid->device->tier;
    if (block->drift_left > 0)
        drift_run(block);
    block->is_wanted = tier && block->live_warps && tier->wants(block);
    for (u32 i = 0, idle = 0; idle < block->gang_count; i = i + 1 < block->gang_count ? i + 1 : 0) {
        if (block->is_wanted) {
            tier->take_over(block);
            block->is_wanted = false;
            idle = 0;
        }
        idle = block->gangs[i].ready_count > 0 ? 1 : idle + 1;
        gang_run(&block->gangs[i]);
        idle = block->is_wanted ? 0 : idle;
    }
}

/* Returns false if the turn was interrupted with threads still ready. A block that counts as stuck
 * is not interrupted, since that can be checked again only at the end of a whole turn. */
static bool run_randomly(struct block *block)
{
    for (;;) {
        u32 ready[BLOCK_WARPS], count = 0;
        for (u32 i = 0; i < block->gang_count; i++) {
            if (block->gangs[i].ready_count > 0)
                ready[count++] = i;
        }
        if (count == 0)
            return true;
        if (worker_random(block->worker, RANDOM_TURN_LENGTH) == 0 &&
            (!block->is_stuck || block->made_progress))
            return false;
        gang_step_randomly(&block->gangs[ready[worker_random(block->worker, count)]]);
    }
}

static bool is_parked(const struct group *group)
{
    return group->reason == WAITING_IN_LOOP || group->reason == WAITING_FOR_TURN;
}

static u64 hash_state(const struct block *block)
{
    u64 hash = 0;
    for (size_t i = 0; i < block->state_size / sizeof(u64); i++)
        hash = mix_hash(hash, ((const u64 *)block->state)[i]);
    for (const struct gang *gang = block->gangs; gang < block->gangs + block->gang_count; gang++) {
        for (u32 i = 0; i < gang->waiting_count; i++) {
            for (u32 warp = 0; warp < GANG_WARPS; warp++)
                hash += mix_hash(warp, (u64)gang->waiting[i].at) * gang->waiting[i].lanes.of[warp];
        }
    }
    return hash;
}

static void check_for_deadlock(struct block *block)
{
    bool can_wake = false;
    for (const struct gang *gang = block->gangs; gang < block->gangs + block->gang_count; gang++) {
        for (u32 i = 0; i < gang->waiting_count; i++)
            can_wake |= is_parked(&gang->waiting[i]);
    }
    if (!can_wake) {
        struct waits waits = {0};
        waits_add_block(&waits, block);
        fault_deadlock(block, &waits);
    }

    if (block->made_progress) {
        block->idle_turns = 0;
        block->is_stuck = false;
    } else if (++block->idle_turns >= TURNS_BEFORE_HASHING &&
               block->idle_turns % TURNS_BETWEEN_HASHES == 0) {
        u64 hash = hash_state(block);
        /* Compiled code does not record its reads and writes, so only the interpreter can confirm
         * that a block is stuck. */
        block->stays_interpreted |= hash == block->state_hash;
        block->is_stuck = hash == block->state_hash && !block->has_run_compiled;
        block->has_run_compiled = false;
        block->state_hash = hash;
        block->stuck_as_of = block->hashed_in;
        block->hashed_in = block->grid->device->epoch;
    }
    block->has_yielded = true;
}

static void resume(struct block *block)
{
    for (struct gang *gang = block->gangs; gang < block->gangs + block->gang_count; gang++) {
        for (u32 i = gang->waiting_count; i-- > 0;) {
            if (is_parked(&gang->waiting[i]))
                gang_release(gang, i, gang->waiting[i].lanes);
        }
    }
    block->has_yielded = block->made_progress = false;
    block->reads = 0;
    if (!block->backoff)
        block->iterations_before_offer = 0;
}

enum turn block_run(struct block *block)
{
    if (block->has_yielded)
        resume(block);
    if (block->grid->device->options.schedule != SCHEDULE_RANDOM)
        run_in_order(block);
    else if (!run_randomly(block))
        return TURN_INTERRUPTED;

    if (!block->live_warps)
        return TURN_ENDED;
    check_for_deadlock(block);
    return TURN_YIELDED;
}
