/* Implied conditions. In a block with one predecessor, we know which way the branch before it went.
 * Under `if (i < n)` that decides `i < n` and `n <= i`; under `if (t < 32)` it decides `t < 64`. */
#include "middle/analysis/values/conditions.h"

#include "middle/analysis/values/ranges.h"

enum { OUTCOMES = IR_IF_LESS | IR_IF_EQUAL | IR_IF_GREATER, DEEPEST = 4, MOST_FACTS = 16 };

struct fact {
    const struct ir_value *condition;
    bool holds;
};

/* A comparison is hashed by its non-constant operand with the lower id. */
static uint32_t hash_of(const struct ir_value *condition)
{
    if (condition->opcode != IR_COMPARE)
        return condition->id;
    const struct ir_value *a = ir_operand(condition, 0), *b = ir_operand(condition, 1);
    return ir_is_constant(b) || a->id < b->id ? a->id : b->id;
}

static void learn(struct scoped_table *facts, const struct ir_value *condition, bool holds,
                  const struct ir_block *block, int depth)
{
    scoped_table_add(
        facts, hash_of(condition), block,
        arena_copy(facts->arena, &(struct fact){condition, holds}, sizeof(struct fact)));
    for (uint32_t i = 0; depth > 0 && condition->opcode == (holds ? IR_AND : IR_OR) && i < 2; i++)
        learn(facts, ir_operand(condition, i), holds, block, depth - 1);
}

void conditions_enter(struct scoped_table *facts, const struct ir_block *block)
{
    const struct ir_block *from =
        block->predecessors.count == 1 ? block->predecessors.items[0] : NULL;
    if (from && from->successor_count == 2)
        learn(facts, ir_operand(from->last, 0), from->successors[0] == block, block, DEEPEST);
}

static bool is_equality(enum ir_predicate predicate)
{
    return predicate == IR_EQ || predicate == IR_NE;
}

/* Given the possible outcomes of comparing x with the constant `known`, those of comparing it with
 * `asked`. */
static unsigned shifted_outcomes(unsigned outcomes, const struct ir_value *known,
                                 const struct ir_value *asked, bool is_signed)
{
    bool is_higher =
        is_signed ? ir_signed_value(asked) > ir_signed_value(known) : asked->bits > known->bits;
    if (outcomes & (is_higher ? IR_IF_GREATER : IR_IF_LESS))
        return OUTCOMES;
    return is_higher ? IR_IF_LESS : IR_IF_GREATER;
}

static enum verdict deduce(const struct fact *fact, const struct ir_value *asked)
{
    const struct ir_value *known = fact->condition;
    if (known == asked)
        return fact->holds;
    if (known->opcode != IR_COMPARE || asked->opcode != IR_COMPARE)
        return VERDICT_UNKNOWN;

    enum ir_predicate given =
        fact->holds ? known->predicate : ir_predicate_negated(known->predicate);
    bool is_swapped = ir_operand(known, 0) != ir_operand(asked, 0);
    const struct ir_value *bound = ir_operand(known, !is_swapped), *other = ir_operand(asked, 1);
    given = is_swapped ? ir_predicate_swapped(given) : given;
    if (ir_operand(known, is_swapped) != ir_operand(asked, 0))
        return VERDICT_UNKNOWN;
    /* Signed and unsigned order agree only where nothing is negative. */
    if ((given ^ asked->predicate) & IR_AS_SIGNED && !is_equality(given) &&
        !is_equality(asked->predicate) &&
        !(range_is_non_negative(ir_operand(asked, 0)) && range_is_non_negative(bound) &&
          range_is_non_negative(other)))
        return VERDICT_UNKNOWN;

    unsigned possible = given & (OUTCOMES | IR_IF_UNORDERED);
    if (bound != other) {
        if (!ir_is_constant(bound) || !ir_is_constant(other) || given & IR_AS_FLOAT)
            return VERDICT_UNKNOWN;
        possible =
            shifted_outcomes(possible, bound, other, (given | asked->predicate) & IR_AS_SIGNED);
    }
    if ((possible & asked->predicate) == 0)
        return VERDICT_FALSE;
    return (possible & ~asked->predicate) == 0 ? VERDICT_TRUE : VERDICT_UNKNOWN;
}

enum verdict conditions_decide(struct scoped_table *facts, const struct ir_value *condition,
                               const struct ir_block *block)
{
    const struct scoped_entry *entry = scoped_table_find(facts, hash_of(condition), block);
    for (int tried = 0; entry && tried < MOST_FACTS; entry = entry->next, tried++) {
        enum verdict verdict = deduce(entry->item, condition);
        if (verdict != VERDICT_UNKNOWN)
            return verdict;
    }
    return VERDICT_UNKNOWN;
}
