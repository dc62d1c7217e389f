/* What the scheduler calls: see struct tier in state/grid.h. */
#include "runtime/executor/native/native.h"

#include "runtime/executor/native/run/runner.h"
#include "runtime/executor/native/versions.h"
#include "runtime/executor/run/run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* What an interpreted instruction costs, in nanoseconds, for a gang and for each of its warps. */
enum { TIME_PER_INSTRUCTION = 3, TIME_PER_WARP = 2 };

enum { OVERFLOWS_BEFORE_RECOMPILING = 8 };

/* A thread that runs this many iterations between polls is working, not spinning. */
enum { LONGEST_SPIN = 1024 };

#ifdef __x86_64__
enum { LEAST_VECTOR_LANES = 8 };
#else
enum { LEAST_VECTOR_LANES = 1 };
#endif

/* A worker's part in the native tier, for one launch. */
struct tier_worker {
    struct variant *variant; /* or NULL */
    struct runner *runners[MOST_VERSIONS];
    struct code_version *version; /* for the blocks that it now starts */
    struct sample sample;
    u64 blocks[MOST_VERSIONS];
    u32 overflows;
};

/* glibc's calloc has no cache for each thread, which would make an empty launch a tenth slower. */
static struct tier_worker *state_of(struct worker *worker)
{
    if (!worker->tier_state && (worker->tier_state = malloc(sizeof *worker->tier_state)))
        *worker->tier_state = (struct tier_worker){
            .variant = variant_find((struct native *)worker->grid->device->tier, worker->grid)};
    return worker->tier_state && worker->tier_state->variant ? worker->tier_state : NULL;
}

static void leave_variant(struct tier_worker *state)
{
    if (state->sample.record)
        trial_end_sample(state->variant, &state->sample);
    for (u32 i = 0; i < MOST_VERSIONS; i++) {
        if (!state->runners[i])
            continue;
        state->variant->versions[i].blocks += state->blocks[i];
        native_log(state->variant, &state->variant->versions[i], "ran %" PRIu64 " blocks",
                   state->blocks[i]);
        runner_destroy(state->runners[i]);
    }
}

static void break_assumption(struct variant *variant, enum assumption assumption)
{
    if (!(atomic_fetch_or(&variant->broken, assumption) & assumption))
        native_log(variant, NULL,
                   assumption == ASSUMES_NO_OVERFLOW       ? "an index overflows between lanes"
                   : assumption == ASSUMES_DISTINCT_ARRAYS ? "two parameters lead to one array"
                                                           : "an offset is negative");
}

static void retire_variant(struct tier_worker *state, const struct grid *grid)
{
    struct native *native = state->variant->native;
    leave_variant(state);
    *state = (struct tier_worker){.variant = variant_find(native, grid) ?: state->variant};
}

/* ---- Ageing ---- */

static void count_instructions(struct variant *variant, struct worker *worker)
{
    const struct grid *grid = worker->grid;
    u32 warps = grid->block_warps * grid->fused_count;
    if (!worker->instructions)
        return;
    variant->instructions += worker->instructions;
    variant->age +=
        worker->instructions *
        (TIME_PER_INSTRUCTION + TIME_PER_WARP * (warps < GANG_WARPS ? warps : GANG_WARPS));
    worker->instructions = 0;
}

static void update_variant(struct tier_worker *state, struct block *block)
{
    enum { INSTRUCTIONS_BETWEEN_COUNTS = 1024 };
    struct variant *variant = state->variant;
    if (block->worker->instructions >= INSTRUCTIONS_BETWEEN_COUNTS ||
        variant->native->compile_after)
        count_instructions(variant, block->worker);
    if (variant->age >= variant->next_age)
        variant_update(variant, block);
}

/* ---- Running ---- */

/* Returns NULL if the version cannot be used. */
static struct runner *runner_for(struct tier_worker *state, struct code_version *version,
                                 struct block *block)
{
    struct variant *variant = state->variant;
    if (!version || variant->broken)
        return NULL;
    struct runner **runner = &state->runners[version - variant->versions];
    if (*runner ||
        !(*runner = runner_create(version->flow, (machine_code *)version->image.start, block)))
        return *runner;
    if (!transfer_check_assumptions(*runner))
        break_assumption(variant, ASSUMES_NO_OVERFLOW);
    bool splits_warps =
        version->plan.lanes < WARP_SIZE && version->plan.lanes < block->grid->threads;
    if (splits_warps && !variant->native->wanted.lanes &&
        !flow_has_distinct_arrays(version->flow, block->grid))
        break_assumption(variant, ASSUMES_DISTINCT_ARRAYS);
    return variant->broken ? NULL : *runner;
}

static void note_ending(struct tier_worker *state, struct code_version *version,
                        struct block *block, enum ending ending)
{
    version->side_exits += ending != ENDING_DONE;
    if (ending == ENDING_OVERFLOWED && ++state->overflows > OVERFLOWS_BEFORE_RECOMPILING)
        break_assumption(state->variant, ASSUMES_NO_OVERFLOW);
    block->has_run_compiled = true;
    block->iterations_before_offer = block->backoff = 2 * block->backoff + 1;
    if (ending == ENDING_YIELDED && block->gangs->budget_used >= ITERATION_BUDGET)
        block->backoff = 0;
}

static void begin_turn(struct tier_worker *state, struct block *block)
{
    if (state->variant->broken)
        retire_variant(state, block->grid);
    update_variant(state, block);
    struct sample *sample = &state->sample;
    if (sample->record && sample->blocks < sample->wanted_blocks)
        return;
    if (sample->record)
        trial_end_sample(state->variant, sample);
    state->version = state->variant->is_on_trial
                         ? trial_begin_sample(state->variant, block->grid, sample)
                         : state->variant->best;
}

static enum tier_result run_blocks(struct block *block)
{
    struct worker *worker = block->worker;
    struct tier_worker *state = state_of(worker);
    if (!state || worker->next_block < block->grid->drift.blocks)
        return TIER_DECLINED;
    begin_turn(state, block);
    struct sample *sample = &state->sample;
    struct runner *runner = runner_for(state, state->version, block);
    if (!runner) {
        sample->blocks++;
        return TIER_DECLINED;
    }

    u64 first = worker->next_block, end = worker->end_block, start_time = pool_time();
    if (sample->record && end - first > sample->wanted_blocks - sample->blocks)
        end = first + sample->wanted_blocks - sample->blocks;
    enum ending ending = ENDING_DONE;
    while (ending == ENDING_DONE && worker->next_block < end && !runner->has_negative_offset)
        ending = runner_start(runner, block, worker->next_block++);
    sample->blocks += worker->next_block - first;
    state->blocks[state->version - state->variant->versions] += worker->next_block - first;
    if (!state->variant->native->is_repeatable)
        state->variant->age += pool_time() - start_time;
    if (runner->has_negative_offset)
        break_assumption(state->variant, ASSUMES_NO_NEGATIVE_OFFSET);
    if (ending == ENDING_DONE)
        return TIER_ENDED;
    note_ending(state, state->version, block, ending);
    return TIER_BEGUN;
}

/* A block that the interpreter is being timed on stays there. */
static bool wants(struct block *block)
{
    struct tier_worker *state = state_of(block->worker);
    if (!state)
        return false;
    if (state->variant->broken)
        retire_variant(state, block->grid);
    update_variant(state, block);
    if (!state->variant->best || state->sample.record == &state->variant->interpreted ||
        block->stays_interpreted || block->drift_left > 0)
        return false;
    for (u32 i = 0; i < block->gang_count; i++) {
        const struct gang *gang = &block->gangs[i];
        bool seems_to_spin =
            gang->spin_score && gang->iterations - gang->polled_in_iteration < LONGEST_SPIN;
        if (seems_to_spin || gang->budget_used >= ITERATION_BUDGET)
            return false;
    }
    return block->iterations_before_offer-- == 0;
}

static void take_over(struct block *block)
{
    struct tier_worker *state = block->worker->tier_state;
    struct code_version *version = state->variant->best;
    struct runner *runner = runner_for(state, version, block);
    enum ending ending;
    u64 start_time = pool_time();
    block->iterations_before_offer = UINT32_MAX;
    if (!runner || !runner_resume(runner, block, &ending)) {
        block->iterations_before_offer = block->backoff = 2 * block->backoff + 1;
        return;
    }
    if (runner->has_negative_offset)
        break_assumption(state->variant, ASSUMES_NO_NEGATIVE_OFFSET);
    state->blocks[version - state->variant->versions]++;
    if (!state->variant->native->is_repeatable)
        state->variant->age += pool_time() - start_time;
    note_ending(state, version, block, ending);
}

/* A launch of very few instructions does not age its kernel: entering compiled code costs more. */
static void end_worker(struct worker *worker)
{
    enum { FEWEST_WORTH_COMPILING = 16 };
    struct tier_worker *state = worker->tier_state;
    if (state && state->variant) {
        if (worker->instructions >= FEWEST_WORTH_COMPILING || state->variant->native->compile_after)
            count_instructions(state->variant, worker);
        leave_variant(state);
    }
    free(state);
}

/* ---- The device ---- */

static void close_tier(struct tier *tier)
{
    free(tier);
}

/* A processor without fused multiply-add would have to call the C library. */
static bool has_usable_vectors(const struct device *device)
{
    return device->vectors->lanes >= LEAST_VECTOR_LANES;
}

struct tier *native_open(const struct device *device)
{
    const char *after = getenv("PTXCC_COMPILE_AFTER") ?: "", *lanes = getenv("PTXCC_LANES") ?: "";
    u64 compile_after = strtoull(after, NULL, 10), wanted_lanes = strtoull(lanes, NULL, 10);
    if ((*after && !compile_after) || !has_usable_vectors(device) || device->observer ||
        device->options.schedule != SCHEDULE_INDEPENDENT)
        return NULL;
    struct native *native = malloc(sizeof *native);
    if (!native)
        return NULL;
    bool is_unit =
        wanted_lanes == 1 || wanted_lanes == 8 || wanted_lanes == 16 || wanted_lanes == 32;
    *native = (struct native){.tier = {run_blocks, wants, take_over, end_worker, variants_release,
                                       close_tier, .takes_every_block = is_unit},
                              .codegen.lock = PTHREAD_MUTEX_INITIALIZER,
                              .compile_after = compile_after,
                              .wanted = {is_unit ? (u32)wanted_lanes : 0, strchr(lanes, 'i')},
                              .is_repeatable = compile_after || device->options.jobs == 1,
                              .log_path = secure_getenv("PTXCC_COMPILE_LOG")};
    return &native->tier;
}
