/* Induction variables are recognised by pattern matching, in the canonical form that simplify and
 * rotate leave.
 */
#include "middle/analysis/induction.h"

enum { LONGEST_STEP = 1 << 20 };

bool induction_match(const struct loops *loops, const struct loop *loop, struct ir_value *value,
                     struct induction *induction)
{
    if (value->opcode != IR_PHI || value->block != loop->header)
        return false;
    struct ir_value *next = ir_phi_input(value, loop->latch);
    for (uint32_t i = 0; (next->opcode == IR_ADD || next->opcode == IR_OFFSET) && i < 2; i++) {
        struct ir_value *step = ir_operand(next, 1 - i);
        if (ir_operand(next, i) == value && !loop_contains(loops, loop, step->block)) {
            *induction =
                (struct induction){value, ir_phi_input(value, loop->preheader), step, next};
            return true;
        }
    }
    return false;
}

static bool match_counter(const struct loops *loops, const struct loop *loop,
                          struct counter *counter)
{
    struct induction *induction = &counter->induction;
    bool is_extended = counter->tested->opcode == IR_SEXT;
    struct ir_value *count = is_extended ? ir_operand(counter->tested, 0) : counter->tested;
    struct ir_value *phi =
        count->opcode == IR_ADD || count->opcode == IR_OFFSET ? ir_operand(count, 0) : count;
    if (ir_type_is_narrow(count->type) || !induction_match(loops, loop, phi, induction) ||
        !ir_is_constant(induction->step) || (count != phi && count != induction->next) ||
        (is_extended && !(induction->next->flags & IR_NO_SIGNED_WRAP)))
        return false;
    counter->tests_next = count != phi;
    counter->step = ir_signed_value(counter->induction.step);
    if (counter->step == 0 || counter->step > LONGEST_STEP || counter->step < -LONGEST_STEP)
        return false;
    unsigned outcomes = counter->predicate & (IR_IF_LESS | IR_IF_GREATER);
    return counter->predicate == IR_NE ||
           outcomes == (counter->step > 0 ? IR_IF_LESS : IR_IF_GREATER);
}

bool induction_find_test(const struct loops *loops, const struct loop *loop,
                         struct counter *counter)
{
    if (!loop_exit_from(loops, loop, loop->latch))
        return false;
    const struct ir_value *compare = ir_operand(loop->latch->last, 0);
    if (compare->opcode != IR_COMPARE)
        return false;
    enum ir_predicate predicate = loop->latch->successors[0] == loop->header
                                      ? compare->predicate
                                      : ir_predicate_negated(compare->predicate);
    bool is_swapped = loop_contains(loops, loop, ir_operand(compare, 1)->block);
    counter->tested = ir_operand(compare, is_swapped);
    counter->limit = ir_operand(compare, !is_swapped);
    counter->predicate = is_swapped ? ir_predicate_swapped(predicate) : predicate;
    return !loop_contains(loops, loop, counter->limit->block);
}

bool induction_find_counter(const struct loops *loops, const struct loop *loop,
                            struct counter *counter)
{
    return induction_find_test(loops, loop, counter) && match_counter(loops, loop, counter);
}

uint64_t induction_trip_count(const struct counter *counter)
{
    const struct ir_value *start = counter->induction.start, *limit = counter->limit;
    if (!ir_is_constant(start) || !ir_is_constant(limit) || !counter->tests_next)
        return 0;
    /* Between these bounds nothing wraps, and signed and unsigned comparisons agree. */
    int64_t first = ir_signed_value(start), last = ir_signed_value(limit);
    int64_t highest = INT32_MAX - LONGEST_STEP;
    int64_t lowest =
        counter->predicate & IR_AS_SIGNED || counter->predicate == IR_NE ? -highest : 0;
    if (first < lowest || first > highest || last < lowest || last > highest)
        return 0;

    int64_t stride = counter->step > 0 ? counter->step : -counter->step;
    int64_t distance = (counter->step > 0 ? last - first : first - last) +
                       (counter->predicate & IR_IF_EQUAL ? 1 : 0);
    if (distance <= 0 || (counter->predicate == IR_NE && distance % stride != 0))
        return 0;
    int64_t iterations = (distance + stride - 1) / stride;
    return first + iterations * counter->step >= lowest ? iterations : 0;
}
