/* Division by a constant, with "magic numbers". A GPU has no integer divider, and `div` stands for
 * some twenty instructions. Dividing by a constant is multiplying by its reciprocal, in fixed point
 * (Granlund and Montgomery, "Division by Invariant Integers using Multiplication", 1994):
 *
 *     %q = udiv i32 %x, 10       =>      %h = umulhi i32 %x, 0xcccccccd
 *                                        %q = ushr i32 %h, 3
 *
 * A remainder is x - q * d, which also serves where d varies but the quotient is there already.
 */
#include "middle/analysis/values/ranges.h"
#include "middle/ir/dominators.h"
#include "middle/passes/passes.h"

enum { MOST_USES = 32 };

/* x / d is x * multiplier >> (the width of x + shift). The multiplier may be one bit too wide. */
struct reciprocal {
    unsigned __int128 multiplier;
    unsigned shift;
};

/* The multiplier is rounded up, and the error must stay below 1 / d for the largest x. */
static struct reciprocal find_reciprocal(uint64_t divisor, unsigned width, uint64_t largest)
{
    for (unsigned shift = 0;; shift++) {
        unsigned __int128 scale = (unsigned __int128)1 << (width + shift);
        unsigned __int128 multiplier = scale / divisor + 1;
        if ((multiplier * divisor - scale) * largest < scale)
            return (struct reciprocal){multiplier, shift};
    }
}

static struct ir_value *unsigned_quotient(struct ir_builder *builder, struct ir_value *x,
                                          uint64_t divisor)
{
    if (__builtin_popcountll(divisor) == 1)
        return ir_build_with_constant(builder, IR_USHR, x, __builtin_ctzll(divisor));
    struct value_range range = range_of(x);
    uint64_t mask = ir_type_mask(x->type);
    struct reciprocal reciprocal = find_reciprocal(divisor, ir_type_bits(x->type),
                                                   range.low >= 0 ? (uint64_t)range.high : mask);
    struct ir_value *high = ir_build_with_constant(builder, IR_UMULHI, x, reciprocal.multiplier);
    if (reciprocal.multiplier <= mask)
        return ir_build_with_constant(builder, IR_USHR, high, reciprocal.shift);

    /* The missing bit adds x. This is (x + high) / 2, without overflow. */
    struct ir_value *half =
        ir_build_with_constant(builder, IR_USHR, ir_build_binary(builder, IR_SUB, x, high), 1);
    return ir_build_with_constant(builder, IR_USHR, ir_build_binary(builder, IR_ADD, half, high),
                                  reciprocal.shift - 1);
}

/* Shifts round down, so a negative x needs a correction towards zero. */
static struct ir_value *signed_quotient(struct ir_builder *builder, struct ir_value *x,
                                        uint64_t divisor)
{
    unsigned width = ir_type_bits(x->type);
    if (__builtin_popcountll(divisor) == 1) {
        unsigned shift = __builtin_ctzll(divisor);
        struct ir_value *signs =
            shift > 1 ? ir_build_with_constant(builder, IR_SSHR, x, width - 1) : x;
        struct ir_value *bias = ir_build_with_constant(builder, IR_USHR, signs, width - shift);
        return ir_build_with_constant(builder, IR_SSHR, ir_build_binary(builder, IR_ADD, x, bias),
                                      shift);
    }
    uint64_t sign = UINT64_C(1) << (width - 1);
    struct reciprocal reciprocal = find_reciprocal(divisor, width, sign);
    struct ir_value *high = ir_build_with_constant(builder, IR_SMULHI, x, reciprocal.multiplier);
    if (reciprocal.multiplier >= sign) /* it was read as negative */
        high = ir_build_binary(builder, IR_ADD, high, x);
    high = ir_build_with_constant(builder, IR_SSHR, high, reciprocal.shift);
    return ir_build_binary(builder, IR_ADD, high,
                           ir_build_with_constant(builder, IR_USHR, x, width - 1));
}

static struct ir_value *constant_quotient(struct ir_builder *builder, struct ir_value *x,
                                          const struct ir_value *constant, bool is_signed)
{
    bool is_negative = ir_signed_value(constant) < 0;
    uint64_t magnitude = is_negative ? -(uint64_t)ir_signed_value(constant) : constant->bits;
    if (ir_type_is_narrow(x->type) || magnitude < 2 || (is_negative && !is_signed))
        return NULL;
    if (!is_signed)
        return unsigned_quotient(builder, x, magnitude);
    struct ir_value *quotient = signed_quotient(builder, x, magnitude);
    return is_negative ? ir_build_binary(builder, IR_SUB,
                                         ir_constant(builder->function, x->type, 0), quotient)
                       : quotient;
}

/* The division that goes with a remainder, moved up to it if it comes later in the same block. */
static struct ir_value *existing_quotient(const struct dominators *dominators,
                                          struct ir_value *remainder)
{
    uint32_t tried = 0;
    IR_FOR_EACH_USE(use, ir_operand(remainder, 0)) {
        struct ir_value *quotient = use->user;
        if (++tried > MOST_USES)
            break;
        if (quotient->opcode != (remainder->opcode == IR_SREM ? IR_SDIV : IR_UDIV) ||
            use != quotient->operands || ir_operand(quotient, 1) != ir_operand(remainder, 1) ||
            !dominates(dominators, quotient->block, remainder->block))
            continue;
        if (quotient->block == remainder->block && quotient->id > remainder->id) {
            ir_place(quotient, remainder->block, remainder);
            quotient->id = remainder->id;
        }
        return quotient;
    }
    return NULL;
}

static bool rewrite(const struct dominators *dominators, struct ir_value *value)
{
    struct ir_builder builder = ir_builder_before(value);
    struct ir_value *x = ir_operand(value, 0), *divisor = ir_operand(value, 1), *result = NULL;
    bool is_remainder = value->opcode == IR_SREM || value->opcode == IR_UREM;
    if (ir_is_constant(divisor))
        result = constant_quotient(&builder, x, divisor,
                                   value->opcode == IR_SDIV || value->opcode == IR_SREM);
    else if (is_remainder)
        result = existing_quotient(dominators, value);
    if (result && is_remainder)
        result = ir_build_binary(&builder, IR_SUB, x,
                                 ir_build_binary(&builder, IR_MUL, result, divisor));
    if (result)
        ir_replace(value, result);
    return result;
}

bool pass_divide(struct ir_function *function, struct arena *scratch)
{
    if (!ir_contains(function, IR_SDIV) && !ir_contains(function, IR_UDIV) &&
        !ir_contains(function, IR_SREM) && !ir_contains(function, IR_UREM))
        return false;
    struct ir_value_list divisions = {0};
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (ir_opcode_is_division(value->opcode))
            ARRAY_PUSH(scratch, &divisions, value);
    }
    const struct dominators *dominators = dominators_compute(function, scratch);
    bool changed = false;
    ARRAY_FOR_EACH(division, &divisions)
        changed |= rewrite(dominators, *division);
    return changed;
}
