/* Calls compiled code until a block ends, or must go to the interpreter.
 *
 * Compiled code returns when it has run a number of iterations, its *fuel*, so that a long loop
 * notices a fault elsewhere and shows its progress. It never decides that threads are spinning: a
 * loop that polls for long, or that has used up its budget, is handed to the interpreter. */
#include "runtime/executor/native/run/runner.h"

#include "runtime/executor/native/write/write.h"
#include "runtime/executor/run/run.h"

#include <stdlib.h>
#include <string.h>

/* Fuel starts low, since a refilled bounds cache takes effect only at the next call. */
enum { FIRST_FUEL = 1 << 8, MOST_FUEL = 1 << 15, CACHE_LINE = 64 };

/* A warp is split only if some lanes have waited through this many budgets. */
enum { BUDGETS_BEFORE_SPLITTING = 64 };

static void locate_units(struct runner *runner)
{
    const struct grid *grid = runner->block->grid;
    u32 all = ALL_LANES >> (WARP_SIZE - runner->flow->lanes);
    for (u32 i = 0; i < grid->block_warps * grid->fused_count * runner->units_per_warp; i++) {
        struct unit_location location = location_of(runner, i);
        char *registers = location.gang->registers;
        size_t warp_start = (size_t)location.warp * WARP_SIZE,
               thread = warp_start + location.first_lane;
        u32 lanes = location.gang->threads.of[location.warp] >> location.first_lane & all;
        runner->machine->units[i] =
            (struct simd_unit){.safepoint = lanes ? 0 : UNIT_EXITED,
                               .lanes = lanes,
                               .first_lane = location.first_lane,
                               .words = registers + thread * sizeof(u32),
                               .longs = registers + thread * sizeof(u64),
                               .predicates = registers + location.warp * sizeof(u32),
                               .local = location.gang->local + warp_start * grid->local_size +
                                        location.first_lane * sizeof(u32),
                               .frame = runner->frames + (size_t)i * runner->flow->frame_size};
    }
}

static void adopt(struct runner *runner, struct block *block)
{
    runner->block = block;
    runner->machine->registers = block->gangs->registers;
    runner->machine->shared = block->shared;
    locate_units(runner);
    call_outs_prepare(runner);
    bounds_caches_guess(runner);
}

struct runner *runner_create(const struct flow *flow, machine_code *code, struct block *block)
{
    const struct grid *grid = block->grid;
    u32 units_per_warp =
        ((flow->threads < WARP_SIZE ? flow->threads : WARP_SIZE) + flow->lanes - 1) / flow->lanes;
    size_t count = (size_t)grid->block_warps * grid->fused_count * units_per_warp;
    size_t head_size = sizeof(struct runner) + sizeof(struct machine_state) +
                       count * sizeof(struct simd_unit) +
                       (2 * sizeof(struct bounds_cache) + sizeof(struct address_range)) *
                           flow->bounds_caches.count;
    struct runner *runner = malloc(head_size + CACHE_LINE + count * flow->frame_size);
    if (!runner)
        return NULL;
    struct machine_state *machine = (struct machine_state *)(runner + 1);
    *machine =
        (struct machine_state){.shared_size = block->shared_size,
                               .local_size = block->local_size,
                               .memory_start = block->memory->start,
                               .units = (struct simd_unit *)(machine->bounds_caches +
                                                             2 * (size_t)flow->bounds_caches.count),
                               .unit_count = (u32)count,
                               .trampoline = trampoline_for(grid->device->vectors->lanes)};
    *runner = (struct runner){
        .machine = machine,
        .flow = flow,
        .code = code,
        .needs_block_setup = write_needs_block_setup(flow),
        .units_per_warp = units_per_warp,
        .frames = (char *)round_up((u64)runner + head_size, CACHE_LINE),
        .fuel = FIRST_FUEL,
        .next_caches = machine->bounds_caches + flow->bounds_caches.count,
        .spans = (struct address_range *)(machine->units + count),
    };
    adopt(runner, block);
    return runner;
}

void runner_destroy(struct runner *runner)
{
    for (u32 i = 0; runner->copies && i < runner->flow->ops.count; i++)
        free(runner->copies[i]);
    free(runner->copies);
    free(runner);
}

static enum outcome call(struct runner *runner)
{
    struct machine_state *machine = runner->machine;
    if (runner->has_new_caches)
        memcpy(machine->bounds_caches, runner->next_caches,
               runner->flow->bounds_caches.count * sizeof *machine->bounds_caches);
    runner->has_new_caches = false;
    machine->fuel = runner->fuel;
    runner->fuel = runner->fuel < MOST_FUEL ? 2 * runner->fuel : MOST_FUEL;
    return runner->code(machine);
}

/* The interpreter then yields within a few iterations, as if it had run the whole loop. */
static void use_up_budgets(struct block *block)
{
    bool may_split = ++block->compiled_budgets % BUDGETS_BEFORE_SPLITTING == 0;
    for (u32 i = 0; i < block->gang_count; i++) {
        block->gangs[i].budget_used = ITERATION_BUDGET;
        block->gangs[i].was_whole = !may_split;
    }
}

/* Once a unit has used up the block's budget, each later unit runs once more before the block
 * yields. */
static enum ending run_on(struct runner *runner, bool is_fresh)
{
    struct machine_state *machine = runner->machine;
    runner->has_stale_units = true;
    machine->is_fresh = false;
    u32 iterations = 0, last_poller = UINT32_MAX;
    for (enum outcome outcome = OUTCOME_PAUSED; outcome != OUTCOME_PASS_ENDED;) {
        const struct flow_safepoint *safepoint =
            runner->flow->safepoints.items[machine->units[machine->unit].safepoint];
        if (safepoint->kind == SAFEPOINT_SIDE_EXIT ||
            (safepoint->block->polls && last_poller == machine->unit)) {
            transfer_to_interpreter(runner, machine->unit, is_fresh);
            return safepoint->kind == SAFEPOINT_LOOP                       ? ENDING_YIELDED
                   : safepoint->position + 1 < safepoint->block->ops.count ? ENDING_OVERFLOWED
                                                                           : ENDING_SIDE_EXIT;
        }
        last_poller =
            safepoint->block->polls && runner->fuel == MOST_FUEL ? machine->unit : UINT32_MAX;
        worker_check_in(runner->block->worker);
        iterations += (u32)runner->fuel;
        machine->stops_after_pass = iterations >= ITERATION_BUDGET;
        machine->unit += machine->stops_after_pass;
        outcome = machine->unit < machine->unit_count ? call(runner) : OUTCOME_PASS_ENDED;
        if (outcome == OUTCOME_ENDED)
            return ENDING_DONE;
    }
    transfer_to_interpreter(runner, machine->unit_count, is_fresh);
    use_up_budgets(runner->block);
    return ENDING_YIELDED;
}

static void aim(struct runner *runner, struct block *block)
{
    struct machine_state *machine = runner->machine;
    if (block != runner->block)
        adopt(runner, block);
    /* One word at a time: a wider load would stall, as store forwarding would fail. */
    const volatile u32 *index = block->index;
    for (u32 axis = 0; axis < 3; axis++)
        machine->index[axis] = index[axis];
    machine->multiprocessor = block->number % DEVICE_MULTIPROCESSORS;
    machine->unit_count = block_warp_count(block) * runner->units_per_warp;
    machine->unit = machine->stops_after_pass = 0;
}

enum ending runner_start(struct runner *runner, struct block *block, u64 number)
{
    const struct grid *grid = block->grid;
    struct machine_state *machine = runner->machine;
    block_set_number(block, number);
    aim(runner, block);
    u32 all_units = grid->block_warps * grid->fused_count * runner->units_per_warp;
    for (u32 i = 0; runner->has_stale_units && i < all_units; i++)
        machine->units[i].safepoint = machine->units[i].lanes ? 0 : UNIT_EXITED;
    runner->has_stale_units = runner->flow->has_passes;
    machine->is_fresh = grid->threads < WARP_SIZE || grid->threads % WARP_SIZE == 0;
    runner->has_block_setup = runner->needs_block_setup;
    if (runner->needs_block_setup)
        block_run_setup(block);
    if (block->copy_queues)
        copies_forget(block);
    return call(runner) == OUTCOME_ENDED ? ENDING_DONE : run_on(runner, true);
}

bool runner_resume(struct runner *runner, struct block *block, enum ending *ending)
{
    aim(runner, block);
    runner->has_stale_units = runner->has_block_setup = true;
    runner->machine->is_fresh = false;
    if (!transfer_from_interpreter(runner))
        return false;
    *ending = call(runner) == OUTCOME_ENDED ? ENDING_DONE : run_on(runner, false);
    if (*ending == ENDING_DONE) {
        block->live_warps = 0;
        block->made_progress = true;
    }
    return true;
}
