/* Rules for integer and floating arithmetic. A floating rule must give the very same bits, for
 * every input: x + 0 stays, since -0 + 0 is +0. */
#include "middle/ir/fold.h"
#include "middle/passes/scalar/simplify.h"

#include <math.h>

static struct ir_value *with_flags(struct ir_value *value, unsigned flags)
{
    value->flags = flags;
    return value;
}

static bool is_power_of_two(const struct ir_value *value)
{
    return ir_is_constant(value) && __builtin_popcountll(value->bits) == 1;
}

static bool is_negation(const struct ir_value *value)
{
    return value->opcode == IR_SUB && ir_is_bits(ir_operand(value, 0), 0);
}

/* Identities, such as x + 0, x * 1, x & 0 and x - x. */
static struct ir_value *identity(struct ir_builder *builder, const struct ir_value *value,
                                 struct ir_value *a, struct ir_value *b)
{
    bool is_zero = ir_is_bits(b, 0), is_one = ir_is_bits(b, 1);
    switch (value->opcode) {
    case IR_SUB:
    case IR_XOR:
        return is_zero ? a : a == b ? simplify_constant(builder, a, 0) : NULL;
    case IR_ADD:
        return is_zero ? a : NULL;
    case IR_SHL:
    case IR_USHR:
    case IR_SSHR:
        return is_zero || ir_is_bits(a, 0) ? a : NULL;
    case IR_MUL:
        return is_zero ? b : is_one ? a : NULL;
    case IR_SDIV:
    case IR_UDIV:
        return is_one ? a : NULL;
    case IR_SREM:
    case IR_UREM:
        return is_one ? simplify_constant(builder, a, 0) : NULL;
    case IR_AND:
    case IR_UMIN:
        return is_zero ? b : a == b || ir_is_bits(b, -1) ? a : NULL;
    case IR_OR:
    case IR_UMAX:
        return ir_is_bits(b, -1) ? b : a == b || is_zero ? a : NULL;
    case IR_SMIN:
    case IR_SMAX:
        return a == b ? a : NULL;
    default:
        return NULL;
    }
}

/* Reassociation: (x + 1) + 2 is x + 3. If neither step overflowed, the one step will not, provided
 * that 3 fits. */
static struct ir_value *join_constants(struct ir_builder *builder, const struct ir_value *value,
                                       const struct ir_value *a, const struct ir_value *b)
{
    uint64_t joined;
    if (!ir_has_trait(value, IR_ASSOCIATES) || !ir_is_with_constant(a, value->opcode) ||
        !ir_is_constant(b) ||
        !ir_evaluate(value, (uint64_t[]){ir_operand(a, 1)->bits, b->bits}, &joined))
        return NULL;
    /* Addresses that are made from one index can only share it while they keep their nsw. */
    if (value->opcode == IR_ADD && value->flags & ~a->flags && !ir_has_one_use(a))
        return NULL;
    __int128 first = ir_signed_value(ir_operand(a, 1)), second = ir_signed_value(b);
    bool fits = (value->opcode == IR_ADD ? first + second : first * second) ==
                ir_sign_extend(a->type, joined);
    return with_flags(ir_build_with_constant(builder, value->opcode, ir_operand(a, 0), joined),
                      fits ? value->flags & a->flags : 0);
}

static struct ir_value *simplify_add(struct ir_builder *builder, struct ir_value *a,
                                     struct ir_value *b)
{
    if (is_negation(b))
        return ir_build_binary(builder, IR_SUB, a, ir_operand(b, 1));
    if (is_negation(a))
        return ir_build_binary(builder, IR_SUB, b, ir_operand(a, 1));
    if (a->opcode == IR_SUB && ir_operand(a, 1) == b)
        return ir_operand(a, 0);
    if (b->opcode == IR_SUB && ir_operand(b, 1) == a)
        return ir_operand(b, 0);
    return NULL;
}

static struct ir_value *simplify_sub(struct ir_builder *builder, const struct ir_value *value,
                                     struct ir_value *a, struct ir_value *b)
{
    if (ir_is_constant(b))
        return with_flags(ir_build_with_constant(builder, IR_ADD, a, -b->bits),
                          ir_is_bits(b, -b->bits) ? 0 : value->flags);
    if (is_negation(b))
        return ir_build_binary(builder, IR_ADD, a, ir_operand(b, 1));
    for (uint32_t i = 0; a->opcode == IR_ADD && i < 2; i++) {
        if (ir_operand(a, i) == b)
            return ir_operand(a, 1 - i);
    }
    return b->opcode == IR_SUB && ir_operand(b, 0) == a ? ir_operand(b, 1) : NULL;
}

static struct ir_value *simplify_mul(struct ir_builder *builder, const struct ir_value *value,
                                     struct ir_value *a, const struct ir_value *b)
{
    if (ir_is_bits(b, -1))
        return with_flags(ir_build_binary(builder, IR_SUB, simplify_constant(builder, a, 0), a),
                          value->flags);
    if (is_power_of_two(b))
        return with_flags(ir_build_with_constant(builder, IR_SHL, a, __builtin_ctzll(b->bits)),
                          ir_signed_value(b) > 0 ? value->flags : 0);
    if (ir_is_constant(b) && ir_is_with_constant(a, IR_SHL) && ir_operand(a, 1)->bits < 31 &&
        b->bits < (uint64_t)INT32_MAX >> ir_operand(a, 1)->bits && !ir_type_is_narrow(a->type))
        return with_flags(ir_build_with_constant(builder, IR_MUL, ir_operand(a, 0),
                                                 b->bits << ir_operand(a, 1)->bits),
                          value->flags & a->flags);
    return NULL;
}

/* A 64-bit division takes four times as long as a 32-bit one. If only the divisor may be wider, the
 * quotient is 0 whenever it is. */
static struct ir_value *divide_as_words(struct ir_builder *builder, const struct ir_value *value,
                                        struct value_range dividend, struct value_range divisor)
{
    struct ir_value *a = ir_operand(value, 0), *b = ir_operand(value, 1);
    if (a->type != IR_I64 || dividend.low < 0 || dividend.high > UINT32_MAX)
        return NULL;
    struct ir_value *low = ir_build_resize(builder, IR_I32, a, false);
    low = ir_build_binary(builder, value->opcode, low, ir_build_resize(builder, IR_I32, b, false));
    if (divisor.low < 0 || divisor.high > UINT32_MAX) {
        struct ir_value *fits =
            ir_build_compare(builder, IR_ULE, b, simplify_constant(builder, b, UINT32_MAX));
        low =
            ir_build_select(builder, fits, low,
                            value->opcode == IR_UDIV ? simplify_constant(builder, low, 0)
                                                     : ir_build_resize(builder, IR_I32, a, false));
    }
    return ir_build_resize(builder, IR_I64, low, false);
}

/* Signed division must round towards zero, which costs extra. It need not if nothing is negative.
 */
static struct ir_value *simplify_division(struct ir_builder *builder, const struct ir_value *value,
                                          struct ir_value *a, struct ir_value *b)
{
    bool is_quotient = value->opcode == IR_SDIV || value->opcode == IR_UDIV;
    struct value_range dividend = range_of(a), divisor = range_of(b);
    if (dividend.low >= 0 && dividend.high < divisor.low)
        return is_quotient ? simplify_constant(builder, a, 0) : a;
    if (value->opcode == IR_SDIV || value->opcode == IR_SREM)
        return dividend.low >= 0 && divisor.low >= 0
                   ? ir_build_binary(builder, is_quotient ? IR_UDIV : IR_UREM, a, b)
                   : NULL;
    if (!is_power_of_two(b))
        return divide_as_words(builder, value, dividend, divisor);
    return ir_build_with_constant(builder, is_quotient ? IR_USHR : IR_AND, a,
                                  is_quotient ? (uint64_t)__builtin_ctzll(b->bits) : b->bits - 1);
}

static struct ir_value *simplify_shift(struct ir_builder *builder, const struct ir_value *value,
                                       struct ir_value *a, struct ir_value *b)
{
    enum ir_opcode opcode = value->opcode;
    unsigned width = ir_type_bits(a->type);
    if (opcode == IR_SSHR && range_is_non_negative(a))
        return ir_build_binary(builder, IR_USHR, a, b);
    if (!ir_is_constant(b) || b->bits >= width)
        return NULL;
    if (opcode != IR_SSHR && range_possible_bits(value) == 0)
        return simplify_constant(builder, a, 0);
    if (a->operand_count != 2 || !ir_is_constant(ir_operand(a, 1)))
        return NULL;

    struct ir_value *inner = ir_operand(a, 0);
    uint64_t earlier = ir_operand(a, 1)->bits;
    if (a->opcode == opcode && earlier < width - b->bits)
        return with_flags(ir_build_with_constant(builder, opcode, inner, earlier + b->bits),
                          value->flags & a->flags);
    if (opcode == IR_SHL && a->opcode == IR_MUL && ir_has_one_use(a))
        return ir_sign_extend(a->type, earlier << b->bits) >> b->bits ==
                       ir_signed_value(ir_operand(a, 1))
                   ? with_flags(ir_build_with_constant(builder, IR_MUL, inner, earlier << b->bits),
                                value->flags & a->flags)
                   : NULL;
    /* A field that was taken out is put back in its place. */
    if (opcode == IR_SHL && a->opcode == IR_AND && ir_is_with_constant(inner, IR_USHR) &&
        ir_operand(inner, 1) == b)
        return ir_build_with_constant(builder, IR_AND, ir_operand(inner, 0), earlier << b->bits);
    if (earlier != b->bits)
        return NULL;
    if (opcode == IR_SSHR && a->opcode == IR_SHL && a->flags & IR_NO_SIGNED_WRAP)
        return inner;
    if (opcode == IR_USHR && a->opcode == IR_SHL)
        return ir_build_with_constant(builder, IR_AND, inner, ir_type_mask(a->type) >> earlier);
    if (opcode == IR_SHL && (a->opcode == IR_USHR || a->opcode == IR_SSHR))
        return ir_build_with_constant(builder, IR_AND, inner, UINT64_MAX << earlier);
    return NULL;
}

/* Of `a | b`, the one that matters if only the bits of `mask` are wanted; or NULL. */
static struct ir_value *side_that_matters(const struct ir_value *value, uint64_t mask)
{
    for (uint32_t i = 0; (value->opcode == IR_OR || value->opcode == IR_XOR) && i < 2; i++) {
        if ((range_possible_bits(ir_operand(value, i)) & mask) == 0)
            return ir_operand(value, 1 - i);
    }
    return NULL;
}

/* Takes a field out of a word that was just put together. */
static struct ir_value *simplify_field(struct ir_builder *builder, const struct ir_value *value,
                                       struct ir_value *a, struct ir_value *b)
{
    if (!ir_is_constant(b) || (value->opcode == IR_USHR && b->bits >= 64))
        return NULL;
    if (value->opcode == IR_AND) {
        uint64_t possible = range_possible_bits(a);
        if ((possible & ~b->bits) == 0)
            return a;
        if ((possible & b->bits) == 0)
            return simplify_constant(builder, a, 0);
    }
    struct ir_value *side =
        side_that_matters(a, value->opcode == IR_AND ? b->bits : UINT64_MAX << b->bits);
    return side ? ir_build_binary(builder, value->opcode, side, b) : NULL;
}

static struct ir_value *simplify_logic(struct ir_builder *builder, const struct ir_value *value,
                                       struct ir_value *a, struct ir_value *b)
{
    enum ir_opcode opcode = value->opcode;
    if (opcode == IR_XOR && a->opcode == IR_COMPARE && ir_is_bits(b, 1) && ir_has_one_use(a))
        return ir_build_compare(builder, ir_predicate_negated(a->predicate), ir_operand(a, 0),
                                ir_operand(a, 1));
    if (simplify_match_not(a) == b || simplify_match_not(b) == a)
        return simplify_constant(builder, a, opcode == IR_AND ? 0 : -1);
    if (opcode != IR_XOR && simplify_match_not(a) && simplify_match_not(b) && ir_has_one_use(a) &&
        ir_has_one_use(b))
        return simplify_not(builder, ir_build_binary(builder, opcode == IR_AND ? IR_OR : IR_AND,
                                                     ir_operand(a, 0), ir_operand(b, 0)));

    struct ir_value *range_check = simplify_range_check(builder, value, a, b);
    if (range_check)
        return range_check;

    /* Logic on extended values, such as C's bools, can be done before they are extended. */
    if (a->opcode == IR_ZEXT && ir_operand(a, 0)->type == IR_I1 && ir_has_one_use(a)) {
        if (ir_is_bits(b, 1) || (b->opcode == IR_ZEXT && ir_operand(b, 0)->type == IR_I1))
            return ir_build_resize(builder, a->type,
                                   ir_build_binary(builder, opcode, ir_operand(a, 0),
                                                   ir_build_resize(builder, IR_I1, b, false)),
                                   false);
    }
    if (opcode == IR_OR && ir_is_with_constant(a, IR_AND) && ir_is_with_constant(b, IR_AND) &&
        ir_operand(a, 0) == ir_operand(b, 0))
        return ir_build_with_constant(builder, IR_AND, ir_operand(a, 0),
                                      ir_operand(a, 1)->bits | ir_operand(b, 1)->bits);
    return opcode == IR_AND ? simplify_field(builder, value, a, b) : NULL;
}

static struct ir_value *simplify_min_max(const struct ir_value *value, struct ir_value *a,
                                         struct ir_value *b)
{
    struct value_range left = range_of(a), right = range_of(b);
    bool is_minimum = value->opcode == IR_SMIN || value->opcode == IR_UMIN;
    if ((value->opcode == IR_UMIN || value->opcode == IR_UMAX) && (left.low < 0 || right.low < 0))
        return NULL;
    if (left.high <= right.low)
        return is_minimum ? a : b;
    return right.high <= left.low ? (is_minimum ? b : a) : NULL;
}

static struct ir_value *simplify_by_opcode(struct ir_builder *builder, struct ir_value *value,
                                           struct ir_value *a, struct ir_value *b)
{
    struct ir_value *result;
    switch (value->opcode) {
    case IR_ADD:
        return simplify_add(builder, a, b);
    case IR_SUB:
        return simplify_sub(builder, value, a, b);
    case IR_MUL:
        return simplify_mul(builder, value, a, b);
    case IR_SDIV:
    case IR_UDIV:
    case IR_SREM:
    case IR_UREM:
        return simplify_division(builder, value, a, b);
    case IR_USHR:
        result = simplify_field(builder, value, a, b);
        return result ? result : simplify_shift(builder, value, a, b);
    case IR_SHL:
    case IR_SSHR:
        return simplify_shift(builder, value, a, b);
    case IR_AND:
    case IR_OR:
    case IR_XOR:
        return simplify_logic(builder, value, a, b);
    case IR_SMULHI:
    case IR_UMULHI:
        return NULL;
    default:
        return simplify_min_max(value, a, b);
    }
}

struct ir_value *simplify_integer(struct ir_builder *builder, struct ir_value *value)
{
    struct ir_value *a = ir_operand(value, 0);
    if (value->opcode == IR_ABS)
        return range_is_non_negative(a) ? a : NULL;

    struct ir_value *b = ir_operand(value, 1), *result = identity(builder, value, a, b);
    if (!result)
        result = join_constants(builder, value, a, b);
    if (!result)
        result = simplify_by_opcode(builder, value, a, b);
    bool may_wrap = value->opcode == IR_ADD || value->opcode == IR_SUB || value->opcode == IR_MUL ||
                    value->opcode == IR_SHL;
    if (!result && may_wrap && !value->flags && range_cannot_wrap(value))
        result = with_flags(value, IR_NO_SIGNED_WRAP);
    return result;
}

/* Floats */

static bool is_number(const struct ir_value *value, double number)
{
    return ir_is_bits(value, ir_float_bits(value->type, number));
}

/* Dividing by a power of two is exactly multiplying by its reciprocal. */
static struct ir_value *exact_reciprocal(const struct ir_builder *builder,
                                         const struct ir_value *divisor)
{
    int exponent;
    if (!ir_is_constant(divisor) || fabs(frexp(ir_float_value(divisor), &exponent)) != 0.5 ||
        exponent < -100 || exponent > 100)
        return NULL;
    return ir_float_constant(builder->function, divisor->type, 1 / ir_float_value(divisor));
}

static struct ir_value *simplify_product(struct ir_builder *builder, struct ir_value *a,
                                         struct ir_value *b)
{
    if (is_number(b, 1))
        return a;
    if (is_number(b, -1))
        return ir_build_unary(builder, IR_FNEG, a);
    if (a->opcode == IR_FNEG && (b->opcode == IR_FNEG || ir_is_constant(b)))
        return ir_build_binary(builder, IR_FMUL, ir_operand(a, 0),
                               ir_build_unary(builder, IR_FNEG, b));
    return NULL;
}

struct ir_value *simplify_float(struct ir_builder *builder, struct ir_value *value)
{
    struct ir_value *a = ir_operand(value, 0), *b = ir_operand(value, value->operand_count > 1);
    switch (value->opcode) {
    case IR_FADD:
        if (b->opcode == IR_FNEG)
            return ir_build_binary(builder, IR_FSUB, a, ir_operand(b, 0));
        if (a->opcode == IR_FNEG)
            return ir_build_binary(builder, IR_FSUB, b, ir_operand(a, 0));
        return is_number(b, -0.0) ? a : NULL;
    case IR_FSUB:
        if (b->opcode == IR_FNEG)
            return ir_build_binary(builder, IR_FADD, a, ir_operand(b, 0));
        return is_number(b, 0.0) ? a : NULL;
    case IR_FMUL:
        return simplify_product(builder, a, b);
    case IR_FDIV:
        b = exact_reciprocal(builder, b);
        return b ? ir_build_binary(builder, IR_FMUL, a, b) : NULL;
    case IR_FMA:
        return is_number(b, 1) ? ir_build_binary(builder, IR_FADD, a, ir_operand(value, 2)) : NULL;
    case IR_FNEG:
        return a->opcode == IR_FNEG ? ir_operand(a, 0) : NULL;
    case IR_FABS:
        return a->opcode == IR_FNEG || a->opcode == IR_FABS
                   ? ir_build_unary(builder, IR_FABS, ir_operand(a, 0))
                   : NULL;
    default:
        return NULL;
    }
}
