/* Partial loop unrolling: several iterations share one test, and their loads can overlap in time.
 *
 *     do body(i);                       while (i < n - 3) {
 *     while (++i < n);         =>           body(i); body(i + 1); body(i + 2); body(i + 3);
 *                                           i += 4;
 *                                       }
 *                                       and then the old loop, as the remainder loop
 *
 * A constant trip count that the factor divides needs no remainder loop. With two loops, threads
 * whose counts differ would run the same iteration in different loops, so a loop with a barrier or
 * a shuffle is never split. If a pragma asks, its body is repeated with all its exit tests.
 */
#include "middle/analysis/cost.h"
#include "middle/analysis/induction.h"
#include "middle/analysis/pressure.h"
#include "middle/analysis/values/ranges.h"
#include "middle/passes/loops/copies.h"
#include "middle/passes/passes.h"

enum {
    USUAL_FACTOR = 4,
    EXACT_FACTOR = 16, /* where there is no remainder */
    LARGEST_FACTOR = 1024,
    WARP_SIZE = 32,
};

/* In machine instructions, once it is unrolled. */
enum { LARGEST_BODY = 160, LARGEST_EXACT_BODY = 240, LARGEST_STRIDED_BODY = 60 };

struct loop_summary {
    struct counter counter;
    bool is_counted, has_other_exits, is_convergent, has_atomics;
    int32_t pressure;
    uint64_t iterations; /* the trip count, or 0 */
    uint32_t size, cost; /* in instructions of the IR, and of the machine */
};

static struct loop_summary summarise_loop(const struct loops *loops, const struct loop *loop)
{
    struct loop_summary summary = {.size = loop_size(loop)};
    summary.is_counted = induction_find_counter(loops, loop, &summary.counter);
    summary.iterations = summary.is_counted ? induction_trip_count(&summary.counter) : 0;
    ARRAY_FOR_EACH(block, &loop->blocks) {
        summary.has_other_exits |= *block != loop->latch && loop_exit_from(loops, loop, *block);
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            summary.is_convergent |= ir_has_trait(value, IR_CONVERGENT);
            summary.has_atomics |= value->opcode == IR_ATOMIC;
            summary.cost += cost_of_instruction(value);
        }
    }
    return summary;
}

/* Threads that share a loop take turns, so each has few iterations: `i += 32`, or `i += 256`. */
static bool is_strided(const struct counter *counter)
{
    return counter->step >= WARP_SIZE || counter->step <= -WARP_SIZE;
}

/* Repeats the loop's body `factor` times within the loop. */
static void repeat_body(struct copier *copier, const struct loop *loop, uint32_t factor,
                        bool keeps_tests)
{
    /* The original must stay as it is for as long as it is being copied. */
    struct ir_block *second = clone_region(&copier->cloner, &loop->blocks, loop->latch);
    struct ir_block *latch = clone_of(&copier->cloner, loop->latch);
    for (uint32_t copies = 2; copies < factor; copies++) {
        struct ir_block *earlier = latch;
        latch = copier_peel(copier, loop, earlier);
        if (!keeps_tests)
            ir_branch_to_jump(earlier, clone_of(&copier->cloner, loop->header));
    }
    ir_edge_redirect(loop->latch, loop->header, second, NULL);
    if (!keeps_tests)
        ir_branch_to_jump(loop->latch, second);
}

/* The unrolled loop's test: `factor` more iterations will run if the counter has not reached this
 * bound. */
struct margin {
    enum ir_predicate predicate;
    struct ir_value *bound;
};

static struct margin build_margin(struct ir_builder *builder, const struct counter *counter,
                                  uint32_t factor)
{
    bool rises = counter->step > 0;
    bool is_signed = counter->predicate == IR_NE
                         ? counter->induction.next->flags & IR_NO_SIGNED_WRAP
                         : counter->predicate & IR_AS_SIGNED;
    uint64_t distance = (factor - 1) * (rises ? counter->step : -counter->step) -
                        (counter->predicate & IR_IF_EQUAL ? 1 : 0);

    /* No object lies near either end of the addresses, if those are read as signed. */
    if (ir_type_is_pointer(counter->limit->type))
        return (struct margin){rises ? IR_SLT : IR_SGT,
                               ir_build_constant_offset(builder, counter->limit,
                                                        (int64_t)(rises ? -distance : distance))};

    /* Moving the limit back must not make it wrap. */
    uint64_t lowest = is_signed ? ~(ir_type_mask(counter->limit->type) >> 1) : 0;
    enum ir_opcode clamp =
        rises ? (is_signed ? IR_SMAX : IR_UMAX) : (is_signed ? IR_SMIN : IR_UMIN);
    struct ir_value *clamped = ir_build_with_constant(
        builder, clamp, counter->limit, rises ? lowest + distance : ~lowest - distance);
    return (struct margin){
        (rises ? IR_ULT : IR_UGT) | (is_signed ? IR_AS_SIGNED : 0),
        ir_build_with_constant(builder, IR_ADD, clamped, rises ? -distance : distance)};
}

static struct ir_value *test_margin(struct ir_builder *builder, struct margin margin,
                                    struct ir_value *count)
{
    return ir_build_compare(builder, margin.predicate,
                            ir_build_resize(builder, margin.bound->type, count, true),
                            margin.bound);
}

static void add_unrolled_loop(struct copier *copier, const struct loop *loop,
                              const struct counter *counter, uint32_t factor)
{
    struct ir_block *header = loop->header;
    bool may_grow =
        !header->unroll && !is_strided(counter) && cost_is_latency_bound(copier->loops, loop);
    struct ir_builder builder = ir_builder_before(loop->preheader->last);
    builder.location = loop_location(loop);
    struct margin margin = build_margin(&builder, counter, factor);
    struct ir_block *quick = copier_open_version(
        copier, loop, test_margin(&builder, margin, counter->induction.start), "unrolled");

    struct ir_block *latch = copier_peel(copier, loop, quick);
    for (uint32_t copies = 1; copies < factor; copies++) {
        struct ir_block *earlier = latch;
        latch = copier_peel(copier, loop, earlier);
        ir_branch_to_jump(earlier, clone_of(&copier->cloner, header));
    }

    struct ir_block *rest = ir_block_split(latch->last);
    builder = ir_builder_at_end(latch, builder.location);
    ir_build_branch(&builder,
                    test_margin(&builder, margin, ir_phi_input(counter->induction.phi, rest)),
                    quick, rest);
    copier_close_version(loop, quick, rest);
    /* ptxas would unroll the new loop four times over again, and add remainders of its own. */
    quick->unroll = !may_grow;
    header->unroll = 1;
}

/* A loop that starts at a thread's index and ends at a constant often has only one or two
 * iterations. */
static bool may_be_long(const struct counter *counter, uint32_t factor)
{
    struct value_range start = range_of(counter->induction.start), limit = range_of(counter->limit);
    __int128 span =
        counter->step > 0 ? (__int128)limit.high - start.low : (__int128)limit.low - start.high;
    return span / counter->step > factor || !(counter->predicate & IR_AS_SIGNED || limit.low >= 0);
}

/* The largest factor that divides the trip count. A power of two is preferred, as it suits vector
 * accesses. */
static uint32_t exact_factor(uint64_t iterations, uint32_t most)
{
    uint32_t factor = most < EXACT_FACTOR ? most : EXACT_FACTOR;
    if (iterations == 0 || factor == 0)
        return 1;
    while (iterations % factor != 0 || (iterations % USUAL_FACTOR == 0 && factor & (factor - 1)))
        factor--;
    return factor;
}

/* Unrolling pays by overlapping the loads of several iterations, which branches and atomics
 * prevent, and which takes registers. */
static const char *reason_not_to_unroll(const struct loop *loop, const struct loop_summary *summary)
{
    if (!loop->is_innermost)
        return "there is another loop in it";
    if (!summary->is_counted)
        return "it does not count in constant steps";
    if (summary->has_other_exits)
        return "it has several exits";
    if (summary->has_atomics)
        return "it has an atomic operation";
    if (loop->blocks.count > 1 && summary->iterations == 0)
        return "it has a branch";
    return summary->pressure > PRESSURE_HIGH ? "it needs many registers already" : NULL;
}

/* Returns the factor, or 1 with a reason. */
static uint32_t choose_factor(const struct loop *loop, const struct loop_summary *summary,
                              const char **reason)
{
    uint32_t asked = loop->header->unroll;
    if (asked && asked != IR_UNROLL_FULLY) {
        *reason = "its pragma says so";
        return asked < LARGEST_FACTOR ? asked : LARGEST_FACTOR;
    }
    *reason = reason_not_to_unroll(loop, summary);
    if (*reason)
        return 1;
    uint32_t largest = summary->iterations             ? LARGEST_EXACT_BODY
                       : is_strided(&summary->counter) ? LARGEST_STRIDED_BODY
                                                       : LARGEST_BODY;
    uint32_t most = largest / summary->cost, exact = exact_factor(summary->iterations, most);
    uint32_t usual = most >= USUAL_FACTOR ? USUAL_FACTOR : most >= 2 ? 2 : 1;
    *reason = summary->is_convergent ? "it has a barrier, a call or a warp function"
                                     : "it is large, or has few iterations";
    return 2 * exact > usual || summary->is_convergent || !may_be_long(&summary->counter, usual)
               ? exact
               : usual;
}

static bool unroll(struct copier *copier, const struct pressure *pressure, const struct loop *loop,
                   uint64_t *budget)
{
    struct ir_function *function = loop->header->function;
    struct loop_summary summary = loop->is_innermost || loop->header->unroll
                                      ? summarise_loop(copier->loops, loop)
                                      : (struct loop_summary){0};
    summary.pressure = pressure_in_loop(pressure, loop);
    const char *reason;
    uint32_t factor = choose_factor(loop, &summary, &reason);
    if (factor == 1 || (uint64_t)factor * summary.size > *budget) {
        pass_remark(function, "unroll-partly", loop_location(loop), "did not unroll this loop: %s",
                    factor == 1 ? reason : "the function has grown too large");
        return false;
    }
    copier_spend(loop, budget, (uint64_t)factor * summary.size);
    pass_remark(function, "unroll-partly", loop_location(loop), "unrolled this loop %u times",
                factor);

    copier_begin(copier, loop, loop->latch);
    bool is_exact = summary.iterations > 0 && summary.iterations % factor == 0;
    if (summary.is_counted && !is_exact && !summary.is_convergent) {
        add_unrolled_loop(copier, loop, &summary.counter, factor);
    } else {
        repeat_body(copier, loop, factor, !is_exact);
        loop->header->unroll = loop->header->unroll > 0;
    }
    return true;
}

bool pass_unroll_partly(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_prepare(function, scratch);
    if (loops->all.count == 0)
        return false;
    const struct pressure *pressure = pressure_compute(function, loops, scratch);
    struct copier copier = copier_create(function, loops, scratch);
    bool *is_stale = ARENA_NEW_ARRAY(scratch, bool, loops->all.count), changed = false;
    uint64_t budget = copier_budget(function);
    ARRAY_FOR_EACH(loop, &loops->all) {
        if (!is_stale[(*loop)->id] && unroll(&copier, pressure, *loop, &budget)) {
            loop_mark_ancestors(*loop, is_stale);
            changed = true;
        }
    }
    copier_finish(&copier);
    return changed;
}
