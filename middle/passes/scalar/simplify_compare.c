/* Rules for comparisons and selects, and for the truth values that they make and take. */
#include "middle/ir/fold.h"
#include "middle/passes/scalar/simplify.h"

enum { OUTCOMES = IR_IF_LESS | IR_IF_EQUAL | IR_IF_GREATER };

static struct ir_value *truth(const struct ir_builder *builder, bool holds)
{
    return ir_constant(builder->function, IR_I1, holds);
}

static bool is_equality(enum ir_predicate predicate)
{
    return predicate == IR_EQ || predicate == IR_NE;
}

/* Takes `value` apart as base + addend, exactly; or if `may_wrap`, modulo its width. */
static const struct ir_value *split_addend(const struct ir_value *value, bool may_wrap,
                                           int64_t *addend)
{
    bool splits =
        ir_is_with_constant(value, IR_OFFSET) ||
        (ir_is_with_constant(value, IR_ADD) && (may_wrap || value->flags & IR_NO_SIGNED_WRAP));
    *addend = splits ? ir_signed_value(ir_operand(value, 1)) : 0;
    return splits ? ir_operand(value, 0) : value;
}

static unsigned possible_outcomes(enum ir_predicate predicate, const struct ir_value *a,
                                  const struct ir_value *b)
{
    bool reads_as_signed = is_equality(predicate) || predicate & IR_AS_SIGNED;
    struct value_range left = {0}, right = {0};
    if (a == b)
        return IR_IF_EQUAL;
    if ((reads_as_signed || ir_type_is_pointer(a->type)) &&
        split_addend(a, is_equality(predicate), &left.low) ==
            split_addend(b, is_equality(predicate), &right.low)) {
        left.high = left.low;
        right.high = right.low;
    } else {
        left = range_of(a);
        right = range_of(b);
        if (!reads_as_signed && (left.low < 0 || right.low < 0))
            return ir_is_bits(b, 0) ? IR_IF_EQUAL | IR_IF_GREATER : OUTCOMES;
    }
    return (left.low < right.high ? IR_IF_LESS : 0) | (left.high > right.low ? IR_IF_GREATER : 0) |
           (left.low <= right.high && right.low <= left.high ? IR_IF_EQUAL : 0);
}

/* If the value is one of two constants, the comparison reduces to the condition that chose between
 * them. */
static struct ir_value *compare_choice(struct ir_builder *builder, const struct ir_value *compare,
                                       struct ir_value *a, const struct ir_value *b)
{
    uint64_t choices[2] = {0, 1}, outcomes[2];
    bool is_select = a->opcode == IR_SELECT && ir_is_constant(ir_operand(a, 1)) &&
                     ir_is_constant(ir_operand(a, 2));
    if (is_select) {
        choices[0] = ir_operand(a, 2)->bits;
        choices[1] = ir_operand(a, 1)->bits;
    } else if (a->type != IR_I1 && !(a->opcode == IR_ZEXT && ir_operand(a, 0)->type == IR_I1)) {
        return NULL;
    }
    for (int i = 0; i < 2; i++) {
        if (!ir_fold(compare, (uint64_t[]){choices[i], b->bits}, &outcomes[i]))
            return NULL;
    }
    struct ir_value *condition = a->type == IR_I1 && !is_select ? a : ir_operand(a, 0);
    if (outcomes[0] == outcomes[1])
        return truth(builder, outcomes[0]);
    return outcomes[1] ? condition : simplify_not(builder, condition);
}

static struct ir_value *compare_with_constant(struct ir_builder *builder,
                                              enum ir_predicate predicate, struct ir_value *a,
                                              struct ir_value *b)
{
    if ((predicate == IR_ULT || predicate == IR_UGE) && b->bits == 1)
        return ir_build_compare(builder, predicate == IR_ULT ? IR_EQ : IR_NE, a,
                                simplify_constant(builder, b, 0));
    if (a->operand_count != 2 || !ir_has_one_use(a) || !is_equality(predicate))
        return NULL;
    struct ir_value *x = ir_operand(a, 0), *y = ir_operand(a, 1);
    if ((a->opcode == IR_SUB || a->opcode == IR_XOR) && b->bits == 0)
        return ir_build_compare(builder, predicate, x, y);
    /* A bit is tested where it is: (x >> 5) & 1 is zero just when x & 32 is. */
    if (ir_is_with_constant(a, IR_AND) && b->bits == 0 &&
        (ir_is_with_constant(x, IR_USHR) || ir_is_with_constant(x, IR_SSHR))) {
        uint64_t amount = ir_operand(x, 1)->bits;
        if (amount < ir_type_bits(a->type) && y->bits <= ir_type_mask(a->type) >> amount)
            return ir_build_compare(
                builder, predicate,
                ir_build_with_constant(builder, IR_AND, ir_operand(x, 0), y->bits << amount), b);
    }
    if (ir_is_with_constant(a, IR_ADD))
        return ir_build_compare(builder, predicate, x,
                                simplify_constant(builder, b, b->bits - y->bits));
    /* Whether x % 8 is zero does not depend on the sign. */
    if (ir_is_with_constant(a, IR_SREM) && b->bits == 0 && __builtin_popcountll(y->bits) == 1)
        return ir_build_compare(builder, predicate,
                                ir_build_with_constant(builder, IR_AND, x, y->bits - 1), b);
    return NULL;
}

/* x + 1 < 8 is x < 7. A loop's counter is left alone, or both its old and its next value would stay
 * live. */
static struct ir_value *compare_without_addend(struct ir_builder *builder,
                                               enum ir_predicate predicate,
                                               const struct ir_value *a, struct ir_value *b)
{
    if (!(predicate & IR_AS_SIGNED) || !ir_is_with_constant(a, IR_ADD) ||
        !(a->flags & IR_NO_SIGNED_WRAP) || ir_operand(a, 0)->opcode == IR_PHI)
        return NULL;
    __int128 bound = (__int128)ir_signed_value(b) - ir_signed_value(ir_operand(a, 1));
    return bound == ir_sign_extend(a->type, bound)
               ? ir_build_compare(builder, predicate, ir_operand(a, 0),
                                  simplify_constant(builder, b, bound))
               : NULL;
}

/* Extending with zeros changes neither equality nor order, and what it makes is never negative. */
static struct ir_value *compare_unextended(struct ir_builder *builder, enum ir_predicate predicate,
                                           const struct ir_value *a, struct ir_value *b)
{
    enum ir_type type = a->opcode == IR_ZEXT ? ir_operand(a, 0)->type : IR_VOID;
    if (type != IR_I32 && !(type == IR_I1 && is_equality(predicate)))
        return NULL;
    bool fits = ir_is_constant(b) ? b->bits <= ir_type_mask(type)
                                  : b->opcode == IR_ZEXT && ir_operand(b, 0)->type == type;
    return fits ? ir_build_compare(builder, predicate & ~IR_AS_SIGNED, ir_operand(a, 0),
                                   ir_build_resize(builder, type, b, false))
                : NULL;
}

/* Comparing two sign-extended 32-bit values gives the same result as comparing the originals, which
 * is cheaper. */
static struct ir_value *compare_as_words(struct ir_builder *builder, enum ir_predicate predicate,
                                         const struct ir_value *a, struct ir_value *b)
{
    if (a->opcode != IR_SEXT || ir_operand(a, 0)->type != IR_I32)
        return NULL;
    bool fits = ir_is_constant(b) ? ir_signed_value(b) == (int32_t)b->bits
                                  : b->opcode == IR_SEXT && ir_operand(b, 0)->type == IR_I32;
    return fits ? ir_build_compare(builder, predicate, ir_operand(a, 0),
                                   ir_build_resize(builder, IR_I32, b, true))
                : NULL;
}

/* Comparing two widened floats gives the same result as comparing the originals. */
static struct ir_value *compare_as_floats(struct ir_builder *builder, enum ir_predicate predicate,
                                          const struct ir_value *a, struct ir_value *b)
{
    if (a->opcode != IR_FCONVERT || a->type != IR_F64)
        return NULL;
    bool fits = ir_is_constant(b) ? ir_float_value(b) == (float)ir_float_value(b)
                                  : b->opcode == IR_FCONVERT;
    return fits ? ir_build_compare(builder, predicate, ir_operand(a, 0),
                                   ir_build_convert(builder, IR_FCONVERT, IR_F32, b))
                : NULL;
}

/* No variable or function that is defined here lies at address 0. */
static bool is_never_null(const struct ir_value *pointer)
{
    while (pointer->opcode == IR_SPACECAST || pointer->opcode == IR_OFFSET)
        pointer = ir_operand(pointer, 0);
    return pointer->opcode == IR_SLOT || pointer->opcode == IR_ADDRESS;
}

struct ir_value *simplify_compare(struct ir_builder *builder, struct ir_value *compare)
{
    enum ir_predicate predicate = compare->predicate;
    struct ir_value *a = ir_operand(compare, 0), *b = ir_operand(compare, 1);
    struct ir_value *result = ir_is_constant(b) ? compare_choice(builder, compare, a, b) : NULL;
    if (result || predicate & IR_AS_FLOAT)
        return result ? result : compare_as_floats(builder, predicate, a, b);
    if (a->type == IR_PTR && is_equality(predicate) && ir_is_bits(b, 0) && is_never_null(a))
        return truth(builder, predicate == IR_NE);

    unsigned possible = possible_outcomes(predicate, a, b);
    if ((possible & predicate) == 0 || (possible & ~predicate) == 0)
        return truth(builder, possible & predicate);
    if (a->type == IR_I1 && is_equality(predicate)) {
        result = ir_build_binary(builder, IR_XOR, a, b);
        return predicate == IR_NE ? result : simplify_not(builder, result);
    }
    result = ir_is_constant(b) ? compare_with_constant(builder, predicate, a, b) : NULL;
    if (!result && ir_is_constant(b))
        result = compare_without_addend(builder, predicate, a, b);
    if (!result)
        result = compare_unextended(builder, predicate, a, b);
    return result ? result : compare_as_words(builder, predicate, a, b);
}

/* x >= 0 && x < n is one unsigned comparison, if n is not negative; so is its opposite. */
struct ir_value *simplify_range_check(struct ir_builder *builder, const struct ir_value *logic,
                                      struct ir_value *a, struct ir_value *b)
{
    if (logic->opcode == IR_XOR || a->opcode != IR_COMPARE || b->opcode != IR_COMPARE ||
        ir_operand(a, 0) != ir_operand(b, 0))
        return NULL;
    for (int is_swapped = 0; is_swapped < 2; is_swapped++) {
        const struct ir_value *lower = is_swapped ? b : a, *upper = is_swapped ? a : b;
        bool is_inside = logic->opcode == IR_AND;
        enum ir_predicate within =
            is_inside ? upper->predicate : ir_predicate_negated(upper->predicate);
        if (lower->predicate == (is_inside ? IR_SGE : IR_SLT) &&
            ir_is_bits(ir_operand(lower, 1), 0) && (within == IR_SLT || within == IR_SLE) &&
            range_is_non_negative(ir_operand(upper, 1)))
            return ir_build_compare(builder, upper->predicate & ~IR_AS_SIGNED, ir_operand(a, 0),
                                    ir_operand(upper, 1));
    }
    return NULL;
}

/* Selects */

static struct ir_value *select_as_logic(struct ir_builder *builder, struct ir_value *condition,
                                        struct ir_value *a, struct ir_value *b)
{
    if (ir_is_bits(b, 0) || b == condition)
        return ir_build_binary(builder, IR_AND, condition, a);
    if (ir_is_bits(a, 1) || a == condition)
        return ir_build_binary(builder, IR_OR, condition, b);
    if (ir_is_bits(a, 0))
        return ir_build_binary(builder, IR_AND, simplify_not(builder, condition), b);
    return ir_is_bits(b, 1) ? ir_build_binary(builder, IR_OR, simplify_not(builder, condition), a)
                            : NULL;
}

static bool is_negation_of(const struct ir_value *negation, const struct ir_value *value)
{
    return negation->opcode == IR_SUB && ir_is_bits(ir_operand(negation, 0), 0) &&
           ir_operand(negation, 1) == value;
}

/* x < y ? x : y, and x < 0 ? -x : x. With floats neither is quite min or abs, because of NaN. */
static struct ir_value *select_as_min_max(struct ir_builder *builder,
                                          const struct ir_value *compare, struct ir_value *a,
                                          struct ir_value *b)
{
    enum ir_predicate predicate = compare->predicate;
    struct ir_value *x = ir_operand(compare, 0), *y = ir_operand(compare, 1);
    bool is_signed = predicate & IR_AS_SIGNED, is_less = predicate & IR_IF_LESS;
    if (is_signed && ir_is_bits(y, 0) &&
        (is_less ? b == x && is_negation_of(a, x) : a == x && is_negation_of(b, x)))
        return ir_build_unary(builder, IR_ABS, x);
    if (!(a == x && b == y) && !(a == y && b == x))
        return NULL;
    if (is_equality(predicate))
        return predicate == IR_EQ ? b : a;
    bool is_minimum = is_less == (a == x);
    return ir_build_binary(
        builder, is_signed ? (is_minimum ? IR_SMIN : IR_SMAX) : (is_minimum ? IR_UMIN : IR_UMAX), x,
        y);
}

static bool is_truth_value(const struct ir_value *value)
{
    return ir_is_bits(value, 0) || ir_is_bits(value, 1) ||
           (value->opcode == IR_ZEXT && ir_operand(value, 0)->type == IR_I1);
}

struct ir_value *simplify_select(struct ir_builder *builder, struct ir_value *select)
{
    struct ir_value *condition = ir_operand(select, 0), *a = ir_operand(select, 1),
                    *b = ir_operand(select, 2);
    if (ir_is_constant(condition))
        return condition->bits ? a : b;
    if (a == b || b->opcode == IR_UNDEFINED)
        return a;
    if (a->opcode == IR_UNDEFINED)
        return b;
    if (simplify_match_not(condition))
        return ir_build_select(builder, ir_operand(condition, 0), b, a);
    if (a->opcode == IR_SELECT && ir_operand(a, 0) == condition)
        return ir_build_select(builder, condition, ir_operand(a, 1), b);
    if (b->opcode == IR_SELECT && ir_operand(b, 0) == condition)
        return ir_build_select(builder, condition, a, ir_operand(b, 2));
    if (select->type == IR_I1)
        return select_as_logic(builder, condition, a, b);
    if (!ir_type_is_integer(select->type))
        return NULL;

    bool has_constant = ir_is_constant(a) || ir_is_constant(b),
         is_opposite = ir_is_bits(a, 0) && ir_is_bits(b, 1);
    if (has_constant && !is_opposite && is_truth_value(a) && is_truth_value(b)) {
        a = ir_build_resize(builder, IR_I1, a, false);
        return ir_build_resize(
            builder, select->type,
            ir_build_select(builder, condition, a, ir_build_resize(builder, IR_I1, b, false)),
            false);
    }
    return condition->opcode == IR_COMPARE ? select_as_min_max(builder, condition, a, b) : NULL;
}

/* Flags */

enum { LARGEST_WEB = 24 };

/* The phis and selects that a flag passes through. */
struct web {
    const struct ir_value *members[LARGEST_WEB];
    uint32_t count;
};

static bool holds_only_truth(struct web *web, const struct ir_value *value)
{
    if (value->opcode != IR_PHI && value->opcode != IR_SELECT)
        return is_truth_value(value) || value->opcode == IR_UNDEFINED;
    for (uint32_t i = 0; i < web->count; i++) {
        if (web->members[i] == value)
            return true;
    }
    if (web->count == LARGEST_WEB)
        return false;
    web->members[web->count++] = value;
    for (uint32_t i = value->opcode == IR_SELECT; i < value->operand_count; i++) {
        if (!holds_only_truth(web, ir_operand(value, i)))
            return false;
    }
    return true;
}

/* A bool is a byte in memory, and so comes out of sroa as an i8. This narrows it to an i1, which
 * fits a predicate register. */
struct ir_value *simplify_flag(struct ir_value *phi)
{
    struct web web;
    web.count = 0;
    if (phi->type != IR_I8 || !holds_only_truth(&web, phi))
        return NULL;
    struct ir_builder builder = ir_builder_before(phi);
    struct ir_value *flag = ir_build(&builder, IR_PHI, IR_I1, 0, NULL);
    flag->name = phi->name;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        builder = ir_builder_before(phi->block->predecessors.items[i]->last);
        ir_add_operand(builder.function, flag,
                       ir_build_resize(&builder, IR_I1, ir_operand(phi, i), false));
    }
    builder = ir_builder_after(phi);
    return ir_build_resize(&builder, IR_I8, flag, false);
}
