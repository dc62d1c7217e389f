/* Runs the threads of a gang: SIMT divergence and reconvergence.
 *
 * The policy is "minimum PC". The decoder has ordered the basic blocks so that the join of two
 * paths comes after both. We always run the group at the earliest block, and groups that reach the
 * same block merge. So threads that diverge at a branch reconverge as soon as they can, with no
 * reconvergence stack and no analysis.
 *
 * That order alone would starve the holder of a lock, which waits after the loop that the others
 * spin in. So a loop whose atomics and volatile loads keep seeing the same values is parked until
 * all other threads have run. So is any loop that has run for very long. Under the lockstep
 * schedule its whole warp is parked with it, as on hardware before Volta. */
#include "runtime/executor/run/run.h"

#include <fenv.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

/* gang_run inlines all that it calls, except these. */
#define RARE __attribute__((noinline))

/* A loop that polls uses up its budget of iterations sooner. */
enum { POLLING_ITERATION_COST = 64, ITERATIONS_BETWEEN_CHECKS = 256 };

static enum schedule schedule_of(const struct gang *gang)
{
    return gang->block->grid->device->options.schedule;
}

/* ---- Groups ---- */

/* Finds the registers that are live in the inactive lanes of active warps. See code.h. */
static void update_live_mask(struct gang *gang)
{
    u64 live_in = 0;
    if (gang->warps != gang->full_warps) {
        for (u32 i = 0; i < gang->ready_count; i++)
            live_in |= gang->ready[i].at->live_in;
        for (u32 i = 0; i < gang->waiting_count; i++) {
            const struct group *group = &gang->waiting[i];
            live_in |= group->reason == WAITING_FOR_LANES ? UINT64_MAX : group->at->live_in;
        }
    }
    gang->live_mask = live_in | SLOW_ALWAYS;
    gang_watch(gang, gang->is_watched);
}

void gang_make_ready(struct gang *gang, const struct basic_block *at, const struct lanes *lanes)
{
    struct group *ready = gang->ready;
    u32 index = gang->ready_count;
    while (index > 0 && ready[index - 1].at < at)
        index--;
    if (index > 0 && ready[index - 1].at == at) {
        lanes_add(&ready[index - 1].lanes, lanes);
        return;
    }
    if (index < gang->ready_count)
        memmove(&ready[index + 1], &ready[index], (gang->ready_count - index) * sizeof *ready);
    ready[index].lanes = *lanes;
    ready[index].at = at;
    gang->ready_count++;
}

void gang_wait(struct gang *gang, const struct group *group)
{
    gang->waiting[gang->waiting_count++] = *group;
}

void gang_release(struct gang *gang, u32 index, struct lanes lanes)
{
    struct group *group = &gang->waiting[index];
    gang_make_ready(gang, group->at, &lanes);
    lanes_remove(&group->lanes, &lanes);
    if (lanes_are_empty(&group->lanes))
        *group = gang->waiting[--gang->waiting_count];
}

u32 gang_take_equal(const struct gang *gang, struct register_place place, struct lanes *lanes,
                    struct lanes *taken)
{
    u32 first = 0;
    while (!lanes->of[first])
        first++;
    u32 value = words_of(gang, place, first)[__builtin_ctz(lanes->of[first])];

    *taken = *lanes;
    for (u32 warp = first; place.stride && warp < GANG_WARPS; warp++) {
        const u32 *values = words_of(gang, place, warp);
        u32 differences = 0;
        for (u32 lane = 0; lanes->of[warp] && lane < WARP_SIZE; lane++)
            differences |= values[lane] ^ value;
        FOR_EACH_BIT(lane, differences ? lanes->of[warp] : 0)
            taken->of[warp] &= ~((u32)(values[lane] != value) << lane);
    }
    lanes_remove(lanes, taken);
    return value;
}

/* ---- Operations ---- */

/* The x87 unit, which fesetround would also set, is slow to switch and never used. */
static void set_rounding(enum rounding rounding)
{
#ifdef __x86_64__
    static const u32 modes[] = {_MM_ROUND_NEAREST, _MM_ROUND_TOWARD_ZERO, _MM_ROUND_DOWN,
                                _MM_ROUND_UP};
    _mm_setcsr(_MM_MASK_MASK | modes[rounding]);
#else
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    fesetround(modes[rounding]);
#endif
}

static void run_guarded(const struct operation *operation, struct gang *gang)
{
    struct lanes all = gang->active, chosen = {0};
    FOR_EACH_BIT(warp, gang->warps)
        chosen.of[warp] = all.of[warp] & *words_of(gang, operation->source[GUARD], warp);
    gang_activate(gang, &chosen);
    if (gang->warps)
        operation->run(operation, gang);
    gang_activate(gang, &all);
}

static RARE void run_slow_path(const struct operation *operation, struct gang *gang)
{

    if (gang->is_watched)
        gang->block->grid->device->observer->before_operation(operation, gang);
    if (operation->is_guarded) {
        run_guarded(operation, gang);
        return;
    }
    if (operation->rounding != ROUND_NEAREST)
        set_rounding(operation->rounding);
    if (operation->live_mask & gang->live_mask & ~(SLOW_ALWAYS | SLOW_IF_WATCHED))
        gang->block->grid->code->run_masked(operation, gang);
    else
        operation->run(operation, gang);
    if (operation->rounding != ROUND_NEAREST)
        set_rounding(ROUND_NEAREST);
}

void gang_run_operation(struct gang *gang, const struct operation *operation)
{
    if (operation->live_mask & gang->live_mask)
        run_slow_path(operation, gang);
    else
        operation->run(operation, gang);
}

void gang_run_operations(struct gang *gang, const struct operation *operations)
{
    for (const struct operation *operation = operations; operation->run; operation++)
        gang_run_operation(gang, operation);
}

/* ---- The ends of basic blocks ---- */

static inline const struct basic_block *branch(struct gang *gang, const struct basic_block *block)
{
    struct register_place condition = block->last->source[0];
    const struct lanes *truths = row_of(gang, condition, 0);
    if (condition.stride == 0)
        return block->targets[truths->of[0] & 1];
    struct lanes sides[2] = {gang->active, gang->active};
    lanes_remove(&sides[0], truths);
    lanes_remove(&sides[1], &sides[0]);
    if (lanes_are_empty(&sides[1]))
        return block->targets[0];
    if (lanes_are_empty(&sides[0]))
        return block->targets[1];

    bool earlier = block->targets[1] < block->targets[0];
    gang_make_ready(gang, block->targets[!earlier], &sides[!earlier]);
    gang_activate(gang, &sides[earlier]);
    update_live_mask(gang);
    return block->targets[earlier];
}

static RARE const struct basic_block *switch_lanes(struct gang *gang,
                                                   const struct basic_block *block)
{
    struct lanes left = gang->active, taken;
    for (bool is_first = true; !lanes_are_empty(&left); is_first = false) {
        u32 choice = gang_take_equal(gang, block->last->source[0], &left, &taken);
        if (choice >= block->target_count || !block->targets[choice]) {
            gang_activate(gang, &taken);
            fault_raise(first_active(gang), block->last, EXECUTOR_INVALID_PC,
                        "jump or call to an invalid target");
        }
        if (is_first && lanes_are_empty(&left))
            return block->targets[choice];
        gang_make_ready(gang, block->targets[choice], &taken);
    }
    return NULL;
}

static void exit_lanes(struct gang *gang)
{
    struct block *block = gang->block;
    lanes_remove(&gang->alive, &gang->active);
    u32 ended_warps = gang->warps & ~lanes_warps(&gang->alive);
    block->live_warps &= ~(ended_warps << gang->first_warp);
    block->made_progress = true;
    if (gang->waiting_count > 0)
        collective_note_exits(gang);
    if (block->barriers_in_use)
        barrier_note_exits(block);
}

/* Runs a terminator. Returns the active lanes' next block, or NULL if they are no longer active. */
static inline const struct basic_block *finish(struct gang *gang, const struct basic_block *block)
{
    if (block->last->opcode == OP_BRANCH)
        return branch(gang, block);
    switch (block->last->opcode) {
    case OP_SWITCH:
        return switch_lanes(gang, block);
    case OP_BARRIER:
        return barrier_arrive(gang, block) ? block->targets[0] : NULL;
    case OP_COLLECTIVE:
        return collective_arrive(gang, block) ? block->targets[0] : NULL;
    case OP_EXIT:
        exit_lanes(gang);
        return NULL;
    default:
        return block->targets[0];
    }
}

/* ---- Loops ---- */

enum verdict { GO_ON, HAND_OVER, PARK_GROUP, PARK_GANG };

static bool is_spinning(struct gang *gang)
{
    bool is_known = false;
    for (u32 i = 0; i < RECENT_POLLS; i++)
        is_known |= gang->recent_polls[i] == gang->poll_hash;
    if (!is_known) {
        memmove(&gang->recent_polls[1], gang->recent_polls, (RECENT_POLLS - 1) * sizeof(u64));
        gang->recent_polls[0] = gang->poll_hash;
        gang->spin_score = 0;
    } else if (gang->spin_score < SPIN_THRESHOLD) {
        gang->spin_score += gang->poll_weight;
    }
    gang->poll_hash = gang->poll_weight = 0;
    gang->polled_in_iteration = gang->iterations;
    if (schedule_of(gang) == SCHEDULE_RANDOM)
        return worker_random(gang->block->worker, 2);
    return gang->spin_score >= SPIN_THRESHOLD;
}

static bool is_wanted(struct gang *gang)
{
    struct block *block = gang->block;
    const struct tier *tier = block->grid->device->tier;
    return tier && gang->iterations % ITERATIONS_BETWEEN_CHECKS == 0 &&
           (block->is_wanted = tier->wants(block));
}

/* A loop that has used up its budget of iterations is parked with its whole gang, which keeps its
 * warps converged. Only if other lanes of those warps have waited through the whole budget is the
 * loop parked alone, so that they can run ahead. */
static RARE enum verdict check_back_edge(struct gang *gang)
{
    bool may_split = schedule_of(gang) != SCHEDULE_LOCKSTEP;
    if (gang->iterations % ITERATIONS_BETWEEN_CHECKS == 0) {
        worker_check_in(gang->block->worker);
        gang->budget_used += ITERATIONS_BETWEEN_CHECKS;
    }
    if (gang->poll_weight) {
        gang->budget_used += POLLING_ITERATION_COST;
        if (is_spinning(gang))
            return may_split ? PARK_GROUP : PARK_GANG;
    }
    if (gang->budget_used < ITERATION_BUDGET)
        return is_wanted(gang) ? HAND_OVER : GO_ON;

    may_split &= !gang->was_whole;
    gang->budget_used = 0;
    gang->was_whole = false;
    return may_split ? PARK_GROUP : PARK_GANG;
}

static RARE void park(struct gang *gang, const struct basic_block *block,
                      const struct basic_block *next, enum verdict verdict)
{
    gang_wait(gang, &(struct group){gang->active, next, WAITING_IN_LOOP, .cause = block->last});
    FOR_EACH_BIT(warp, verdict == PARK_GROUP ? gang->warps : 0)
        gang->drifted_warps |= (u32)(gang->active.of[warp] != gang->alive.of[warp]) << warp;
    while (verdict == PARK_GANG && gang->ready_count > 0) {
        const struct group *group = &gang->ready[--gang->ready_count];
        gang_wait(gang, &(struct group){group->lanes, group->at, WAITING_FOR_TURN,
                                        .cause = group->at->operations});
    }
}

/* Runs a basic block. Returns the active lanes' next block, or NULL. */
static inline const struct basic_block *advance(struct gang *gang, const struct basic_block *block)
{
    gang->block->worker->instructions += block->instruction_count + 1;
    gang_run_operations(gang, block->operations);
    if (gang->is_watched)
        gang->block->grid->device->observer->before_operation(block->last, gang);
    const struct basic_block *next = finish(gang, block);
    if (!next || next > block ||
        (++gang->iterations % ITERATIONS_BETWEEN_CHECKS != 0 && !gang->poll_weight))
        return next;
    enum verdict verdict = check_back_edge(gang);
    if (verdict == GO_ON)
        return next;
    if (verdict == HAND_OVER)
        gang_make_ready(gang, next, &gang->active);
    else
        park(gang, block, next, verdict);
    return NULL;
}

__attribute__((flatten)) void gang_run(struct gang *gang)
{
    while (gang->ready_count > 0 && !gang->block->is_wanted) {
        const struct group *group = &gang->ready[--gang->ready_count];
        const struct basic_block *block = group->at;
        gang_activate(gang, &group->lanes);
        update_live_mask(gang);
        gang->was_whole |= gang->ready_count == 0;
        do
            block = advance(gang, block);
        while (block && (gang->ready_count == 0 || block < gang->ready[gang->ready_count - 1].at));
        if (block)
            gang_make_ready(gang, block, &gang->active);
    }
}

/* Activates some lanes of a ready group, and returns their basic block. */
static const struct basic_block *take_lanes(struct gang *gang, u32 index, const struct lanes *lanes)
{
    struct group *group = &gang->ready[index];
    const struct basic_block *block = group->at;
    lanes_remove(&group->lanes, lanes);
    if (lanes_are_empty(&group->lanes))
        memmove(group, group + 1, (--gang->ready_count - index) * sizeof *group);
    gang_activate(gang, lanes);
    update_live_mask(gang);
    return block;
}

/* Activates the earliest of some lanes, and returns their basic block, or NULL. */
static const struct basic_block *take_earliest(struct gang *gang, const struct lanes *wanted)
{
    for (u32 index = gang->ready_count; index-- > 0;) {
        struct lanes lanes = gang->ready[index].lanes, others = lanes;
        lanes_remove(&others, wanted);
        lanes_remove(&lanes, &others);
        if (!lanes_are_empty(&lanes))
            return take_lanes(gang, index, &lanes);
    }
    return NULL;
}

static void go_on_at(struct gang *gang, const struct basic_block *next)
{
    if (next)
        gang_make_ready(gang, next, &gang->active);
}

bool gang_step(struct gang *gang, const struct lanes *lanes)
{
    const struct basic_block *block = take_earliest(gang, lanes);
    if (block)
        go_on_at(gang, advance(gang, block));
    return block;
}

void gang_finish_block(struct gang *gang, const struct basic_block *block)
{
    go_on_at(gang, finish(gang, block));
}

bool gang_run_warp(struct gang *gang, u32 warp, s32 *budget)
{
    struct lanes lanes = {0};
    lanes.of[warp] = ALL_LANES;
    bool has_run = false;
    for (const struct basic_block *block; *budget > 0 && (block = take_earliest(gang, &lanes));) {
        *budget -= (s32)block->instruction_count + 1;
        has_run = true;
        go_on_at(gang, advance(gang, block));
        if (block->last->opcode == OP_BARRIER)
            break;
    }
    return has_run;
}

/* Under the random schedule a gang is one warp. Any group of it may run, and after a store even
 * some lanes of a group, which shows up a missing __syncwarp. */
void gang_step_randomly(struct gang *gang)
{
    struct worker *worker = gang->block->worker;
    u32 index = worker_random(worker, gang->ready_count);
    struct group *group = &gang->ready[index];
    const struct basic_block *block = group->at;

    struct lanes chosen = group->lanes;
    u32 some = chosen.of[0] & worker_random(worker, ALL_LANES);
    if (block->follows_store && some && worker_random(worker, 4) == 0)
        chosen.of[0] = some;
    gang->drifted_warps |= chosen.of[0] != gang->alive.of[0];
    go_on_at(gang, advance(gang, take_lanes(gang, index, &chosen)));
}
