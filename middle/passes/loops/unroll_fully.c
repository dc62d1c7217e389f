/* Full loop unrolling: a loop with a known trip count is replaced by one copy of its body for each
 * iteration.
 *
 *     for (i = 0; i < 3; i++)                sum[0] += a[0];
 *         sum[i] += a[i];           =>       sum[1] += a[1];
 *                                            sum[2] += a[2];
 *
 * The counter disappears, and indices become constants. That is how an array such as `sum` gets out
 * of local memory and into registers, which is worth far more, so such loops may grow further. Each
 * iteration keeps its own barriers and shuffles, which the same threads still reach together.
 *
 * Inner loops go first. An inner trip count may depend on an outer counter, so the pass repeats.
 */
#include "middle/analysis/trip_count.h"
#include "middle/passes/loops/copies.h"
#include "middle/passes/passes.h"

/* In machine instructions, after folding. */
enum {
    PLAIN_LIMIT = 480,
    NEST_LIMIT = 150, /* for a loop with others in it */
    SLOT_LIMIT = 1200,
    SLOT_NEST_LIMIT = 1000,
    MOST_PLAIN_ITERATIONS = 32,
    MOST_SLOT_ITERATIONS = 512,
    MOST_NEST_BLOCKS = 200,
    MOST_SWEEPS = 12,
    ESTIMATES_PER_COPY = 32, /* a failed estimate for a huge loop costs some budget too */
};

static bool is_worthwhile(const struct loop *loop, struct trip_estimate estimate)
{
    if (loop->header->unroll)
        return true;
    if (estimate.frees_slots)
        return estimate.cost <= (loop->is_innermost ? SLOT_LIMIT : SLOT_NEST_LIMIT);
    return estimate.iterations <= MOST_PLAIN_ITERATIONS &&
           estimate.cost <= (loop->is_innermost ? PLAIN_LIMIT : NEST_LIMIT);
}

/* Returns how many iterations to unroll, or 0. */
static uint32_t plan(struct loop_simulator *simulator, const struct loop *loop, uint64_t *budget)
{
    uint32_t asked = loop->header->unroll;
    if (asked == 1 || (!asked && !loop->is_innermost && loop->blocks.count > MOST_NEST_BLOCKS))
        return 0;
    uint32_t size = loop_size(loop);
    uint64_t wanted = asked ? asked : MOST_SLOT_ITERATIONS, affordable = *budget / size;
    uint64_t most_iterations = wanted < affordable ? wanted : affordable;

    struct trip_estimate estimate =
        trip_count_estimate(simulator, loop, most_iterations, asked ? UINT32_MAX : SLOT_LIMIT);
    if (asked && estimate.is_counted && estimate.iterations == 0)
        *budget -= most_iterations * size / ESTIMATES_PER_COPY;
    if (estimate.iterations == 0 || !is_worthwhile(loop, estimate))
        return 0;
    copier_spend(loop, budget, (uint64_t)estimate.iterations * size);
    return estimate.iterations;
}

static void unroll(struct copier *copier, const struct loop *loop, uint32_t iterations)
{
    struct ir_function *function = loop->header->function;
    pass_remark(function, "unroll-fully", loop_location(loop),
                "unrolled all %u iterations of this loop", iterations);
    copier_begin(copier, loop, loop->preheader);
    struct ir_block *latch = loop->preheader;
    for (uint32_t i = 0; i < iterations; i++)
        latch = copier_peel(copier, loop, latch);

    struct ir_block *never = ir_block_create(function, NULL);
    struct ir_builder builder = ir_builder_at_end(never, latch->last->location);
    ir_build_unreachable(&builder);
    ir_edge_redirect(latch, loop->header, never, NULL);
}

/* All loops are planned before any is changed. */
static bool sweep(struct ir_function *function, uint64_t *budget, struct arena *arena)
{
    const struct loops *loops = loops_prepare(function, arena);
    if (loops->all.count == 0)
        return false;
    struct loop_simulator *simulator = trip_count_create_simulator(function, loops, arena);
    uint32_t *iterations = ARENA_NEW_ARRAY(arena, uint32_t, loops->all.count);
    bool *must_wait = ARENA_NEW_ARRAY(arena, bool, loops->all.count), changed = false;
    ARRAY_FOR_EACH(loop, &loops->all) {
        if (!must_wait[(*loop)->id] && (iterations[(*loop)->id] = plan(simulator, *loop, budget))) {
            loop_mark_ancestors(*loop, must_wait);
            changed = true;
        }
    }
    if (!changed)
        return false;

    struct copier copier = copier_create(function, loops, arena);
    ARRAY_FOR_EACH(loop, &loops->all) {
        if (iterations[(*loop)->id] > 0)
            unroll(&copier, *loop, iterations[(*loop)->id]);
    }
    copier_finish(&copier);
    return true;
}

bool pass_unroll_fully(struct ir_function *function, struct arena *scratch)
{
    uint64_t budget = copier_budget(function);
    int sweeps = 0;
    while (sweeps < MOST_SWEEPS && sweep(function, &budget, scratch)) {
        pass_apply(pass_constants, function);
        pass_apply(pass_tidy_cfg, function);
        pass_clean_up(function);
        ir_renumber(function);
        sweeps++;
    }
    return sweeps > 0;
}
