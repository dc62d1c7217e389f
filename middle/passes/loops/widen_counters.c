/* Induction variable widening: a `short` or `char` counter becomes 32 bits wide. A narrow one may
 * wrap, so other passes cannot analyse it, and each use has to extend it.
 *
 *     %next = add i16 %i, 1                %next = add nsw i32 %i, 1
 *     %wide = sext i32 %next       =>      %more = compare slt %next, %n
 *     %more = compare slt %wide, %n
 *
 * That is correct if it never wraps. Either its start and its limit leave room for one more step,
 * or wrapping would make the loop infinite. C++ lets us assume that a loop ends unless it
 * communicates with other threads (the forward progress guarantee, C++17 [intro.progress]).
 */
#include "middle/analysis/induction.h"
#include "middle/analysis/values/ranges.h"
#include "middle/passes/passes.h"

static bool is_extension(const struct ir_value *value)
{
    return value->opcode == IR_SEXT || value->opcode == IR_ZEXT;
}

static bool find_narrow_counter(const struct loops *loops, const struct loop *loop,
                                struct counter *counter)
{
    if (!induction_find_test(loops, loop, counter) || !is_extension(counter->tested))
        return false;
    struct ir_value *next = ir_operand(counter->tested, 0);
    if (next->opcode != IR_ADD || (next->type != IR_I8 && next->type != IR_I16) ||
        !induction_match(loops, loop, ir_operand(next, 0), &counter->induction) ||
        counter->induction.next != next || !ir_is_constant(counter->induction.step))
        return false;
    counter->step = ir_signed_value(counter->induction.step);
    return (counter->predicate & (IR_IF_LESS | IR_IF_GREATER)) ==
               (counter->step > 0 ? IR_IF_LESS : IR_IF_GREATER) &&
           (counter->predicate & IR_AS_SIGNED || counter->tested->opcode == IR_ZEXT);
}

/* Whether the loop is entered only if the start passes the latch's test too. */
static bool is_guarded(const struct loop *loop, const struct counter *counter)
{
    const struct ir_block *way = loop->preheader;
    if (way->predecessors.count != 1)
        return false;
    const struct ir_block *guard = way->predecessors.items[0];
    const struct ir_value *test = guard->successor_count == 2 ? ir_operand(guard->last, 0) : NULL;
    return test && guard->successors[0] == way && test->opcode == IR_COMPARE &&
           test->predicate == counter->predicate && ir_operand(test, 1) == counter->limit &&
           ir_operand(test, 0)->opcode == counter->tested->opcode &&
           ir_operand(ir_operand(test, 0), 0) == counter->induction.start;
}

static bool must_end_by_counting(const struct loops *loops, const struct loop *loop)
{
    ARRAY_FOR_EACH(block, &loop->blocks) {
        if (*block != loop->latch && loop_exit_from(loops, loop, *block))
            return false;
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            if (ir_communicates(value))
                return false;
        }
    }
    return true;
}

static bool never_wraps(const struct loops *loops, const struct loop *loop,
                        const struct counter *counter)
{
    bool is_signed = counter->tested->opcode == IR_SEXT, rises = counter->step > 0;
    int64_t mask = (int64_t)ir_type_mask(counter->induction.phi->type);
    struct value_range all = {is_signed ? ~(mask >> 1) : 0, is_signed ? mask >> 1 : mask};
    struct value_range start = range_of(counter->induction.start), limit = range_of(counter->limit);
    if (!is_signed && start.low < 0)
        start = start.low == start.high ? (struct value_range){start.low & mask, start.low & mask}
                                        : all;

    /* The last value that can take a step without wrapping. */
    int64_t edge = (rises ? all.high : all.low) - counter->step;
    if ((rises ? start.high > edge : start.low < edge) && !is_guarded(loop, counter))
        return false;
    int64_t slack = !(counter->predicate & IR_IF_EQUAL);
    if ((counter->predicate & IR_AS_SIGNED || limit.low >= 0) &&
        (rises ? limit.high <= edge + slack : limit.low >= edge - slack))
        return true;
    return (counter->step == 1 || counter->step == -1) && must_end_by_counting(loops, loop);
}

static void replace_narrow(struct ir_value *narrow, struct ir_value *wide, enum ir_opcode extension,
                           struct ir_builder *builder)
{
    IR_FOR_EACH_USE(use, narrow) {
        if (use->user->opcode == extension && !ir_type_is_narrow(use->user->type))
            ir_replace_uses(use->user, ir_build_resize(builder, use->user->type, wide, true));
    }
    ir_replace(narrow, ir_build_resize(builder, narrow->type, wide, true));
}

static void widen(const struct loop *loop, const struct counter *counter)
{
    const struct induction *narrow = &counter->induction;
    enum ir_opcode extension = counter->tested->opcode;
    struct ir_value *phi = ir_phi_create(loop->header, IR_I32);
    phi->name = narrow->phi->name;
    phi->location = narrow->phi->location;
    struct ir_builder builder = ir_builder_before(loop->preheader->last);
    ir_set_operand(phi, ir_predecessor_index(loop->header, loop->preheader),
                   ir_build_resize(&builder, IR_I32, narrow->start, extension == IR_SEXT));

    builder = ir_builder_before(narrow->next);
    struct ir_value *next = ir_build_with_constant(&builder, IR_ADD, phi, (uint64_t)counter->step);
    next->flags |= IR_NO_SIGNED_WRAP;
    ir_set_operand(phi, ir_predecessor_index(loop->header, loop->latch), next);
    replace_narrow(narrow->next, next, extension, &builder);
    builder = ir_builder_before(ir_first_after_phis(loop->header));
    replace_narrow(narrow->phi, phi, extension, &builder);
}

bool pass_widen_counters(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_prepare(function, scratch);
    bool changed = false;
    ARRAY_FOR_EACH(loop, &loops->all) {
        struct counter counter;
        if (find_narrow_counter(loops, *loop, &counter) && never_wraps(loops, *loop, &counter)) {
            widen(*loop, &counter);
            changed = true;
        }
    }
    return changed;
}
