/* Value-range analysis, and known bits. Most knowledge starts at the index registers, whose limits
 * are those of a launch: %tid.x is below 1024, so `threadIdx.x + 256` cannot overflow, and `t / 32`
 * is a shift. */
#include "middle/analysis/values/ranges.h"

enum { DEPTH = 6 };

/* Wide enough that nothing overflows before it is checked against its type. */
struct wide_range {
    __int128 low, high;
};

static struct value_range find_range(const struct ir_value *value, int depth);

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static struct value_range whole_range(enum ir_type type)
{
    int64_t high = (int64_t)(ir_type_mask(type) >> 1);
    return (struct value_range){-high - 1, high};
}

static struct value_range either(struct value_range a, struct value_range b)
{
    return (struct value_range){smaller(a.low, b.low), larger(a.high, b.high)};
}

/* All ones, up to the highest bit that is set. */
static uint64_t smeared(uint64_t bits)
{
    return bits ? UINT64_MAX >> __builtin_clzll(bits) : 0;
}

static struct value_range special_range(const struct ir_value *value)
{
    enum ir_special special = value->special;
    if (special == IR_LANEID)
        return (struct value_range){0, 31};
    int axis = special % 3;
    bool counts_blocks = ir_special_counts_blocks(special);
    int64_t limit = counts_blocks ? (axis == 0 ? INT32_MAX : 65535) : axis == 2 ? 64 : 1024;
    const struct ir_function *function = value->block->function;
    if (!counts_blocks && function->is_kernel && function->max_threads)
        limit = smaller(limit, function->max_threads);
    bool is_count = special / 3 % 2;
    return is_count ? (struct value_range){1, limit} : (struct value_range){0, limit - 1};
}

static struct wide_range exact_range(const struct ir_value *value, int depth)
{
    /* If a may be anything, so may the result, and b is not worth a search. */
    struct value_range a = find_range(ir_operand(value, 0), depth),
                       whole = whole_range(value->type);
    struct value_range b =
        find_range(ir_operand(value, 1), a.low == whole.low && a.high == whole.high ? 0 : depth);
    if (value->opcode == IR_ADD)
        return (struct wide_range){(__int128)a.low + b.low, (__int128)a.high + b.high};
    if (value->opcode == IR_SUB)
        return (struct wide_range){(__int128)a.low - b.high, (__int128)a.high - b.low};
    if (value->opcode == IR_SHL && (b.low < 0 || b.high > 62))
        return (struct wide_range){a.low < 0 ? (__int128)INT64_MIN * 2 : 0,
                                   (__int128)INT64_MAX * 2};
    if (value->opcode == IR_SHL)
        b = (struct value_range){INT64_C(1) << b.low, INT64_C(1) << b.high};

    __int128 corners[] = {(__int128)a.low * b.low, (__int128)a.low * b.high,
                          (__int128)a.high * b.low, (__int128)a.high * b.high};
    struct wide_range range = {corners[0], corners[0]};
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
        range.low = corners[i] < range.low ? corners[i] : range.low;
        range.high = corners[i] > range.high ? corners[i] : range.high;
    }
    return range;
}

static struct value_range arithmetic_range(const struct ir_value *value, int depth)
{
    struct value_range whole = whole_range(value->type);
    struct wide_range exact = exact_range(value, depth);
    bool is_low = exact.low<whole.low, is_high = exact.high> whole.high;
    if (((is_low || is_high) && !(value->flags & IR_NO_SIGNED_WRAP)) || exact.low > whole.high ||
        exact.high < whole.low)
        return whole;
    return (struct value_range){is_low ? whole.low : (int64_t)exact.low,
                                is_high ? whole.high : (int64_t)exact.high};
}

static struct value_range binary_range(enum ir_opcode opcode, enum ir_type type,
                                       struct value_range a, struct value_range b)
{
    struct value_range whole = whole_range(type);
    bool are_natural = a.low >= 0 && b.low >= 0,
         has_amount = b.low == b.high && b.low > 0 && b.low < ir_type_bits(type);
    switch (opcode) {
    case IR_AND:
    case IR_UMIN:
        if (are_natural)
            return (struct value_range){0, smaller(a.high, b.high)};
        return a.low >= 0   ? (struct value_range){0, a.high}
               : b.low >= 0 ? (struct value_range){0, b.high}
                            : whole;
    case IR_OR:
    case IR_XOR:
    case IR_UMAX:
        return are_natural ? (struct value_range){0, (int64_t)smeared(a.high | b.high)} : whole;
    case IR_USHR:
    case IR_SSHR:
        if (has_amount && (a.low >= 0 || opcode == IR_SSHR))
            return (struct value_range){a.low >> b.low, a.high >> b.low};
        return has_amount   ? (struct value_range){0, (int64_t)(ir_type_mask(type) >> b.low)}
               : a.low >= 0 ? (struct value_range){0, a.high}
                            : whole;
    case IR_UDIV:
    case IR_SDIV:
        if (b.low > 0 && (a.low >= 0 || opcode == IR_SDIV))
            return either((struct value_range){a.low / b.low, a.high / b.low},
                          (struct value_range){0, 0});
        return b.low > 1 ? (struct value_range){0, (int64_t)(ir_type_mask(type) / b.low)} : whole;
    case IR_UREM:
    case IR_SREM:
        return b.low > 0 ? (struct value_range){opcode == IR_SREM && a.low < 0 ? 1 - b.high : 0,
                                                b.high - 1}
                         : whole;
    case IR_SMIN:
        return (struct value_range){smaller(a.low, b.low), smaller(a.high, b.high)};
    case IR_SMAX:
        return (struct value_range){larger(a.low, b.low), larger(a.high, b.high)};
    default:
        return whole;
    }
}

/* A variable that only grows, or only shrinks, stays on one side of where it started. */
static struct value_range range_from_start(const struct ir_value *start,
                                           const struct ir_value *next, int depth)
{
    struct value_range whole = whole_range(next->type), first = find_range(start, depth);
    struct value_range step = find_range(ir_operand(next, 1), depth);
    bool is_exact = next->flags & IR_NO_SIGNED_WRAP;
    switch (next->opcode) {
    case IR_ADD:
        if (is_exact && step.high <= 0)
            return (struct value_range){whole.low, first.high};
        return is_exact && step.low >= 0 ? (struct value_range){first.low, whole.high} : whole;
    case IR_MUL:
    case IR_SHL:
        return is_exact && step.low > 0 && first.low >= 0
                   ? (struct value_range){first.low, whole.high}
                   : whole;
    case IR_SDIV:
    case IR_UDIV:
    case IR_SSHR:
    case IR_USHR:
        return step.low > 0 && first.low >= 0 ? (struct value_range){0, first.high} : whole;
    default:
        return whole;
    }
}

static struct value_range phi_range(const struct ir_value *phi, int depth)
{
    if (phi->operand_count != 2)
        return whole_range(phi->type);
    for (uint32_t i = 0; i < 2; i++) {
        const struct ir_value *next = ir_operand(phi, i);
        if (next->opcode != IR_PHI && next->operand_count == 2 && ir_operand(next, 0) == phi)
            return range_from_start(ir_operand(phi, 1 - i), next, depth);
    }
    return either(find_range(ir_operand(phi, 0), depth / 2),
                  find_range(ir_operand(phi, 1), depth / 2));
}

static struct value_range resized_range(const struct ir_value *value, int depth)
{
    const struct ir_value *source = ir_operand(value, 0);
    struct value_range whole = whole_range(value->type), range = find_range(source, depth);
    if (value->opcode == IR_ZEXT && range.low < 0)
        return (struct value_range){0, (int64_t)ir_type_mask(source->type)};
    return range.low >= whole.low && range.high <= whole.high ? range : whole;
}

static struct value_range find_range(const struct ir_value *value, int depth)
{
    if (ir_is_constant(value))
        return (struct value_range){ir_signed_value(value), ir_signed_value(value)};
    if (value->opcode == IR_SPECIAL)
        return special_range(value);
    if (depth-- == 0 || !ir_type_is_integer(value->type))
        return whole_range(value->type);

    switch (value->opcode) {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_SHL:
        return arithmetic_range(value, depth);
    case IR_TRUNC:
    case IR_SEXT:
    case IR_ZEXT:
        return resized_range(value, depth);
    case IR_SELECT:
        return either(find_range(ir_operand(value, 1), depth),
                      find_range(ir_operand(value, 2), depth));
    case IR_PHI:
        return phi_range(value, depth);
    default:
        if (!ir_has_trait(value, IR_ON_INTEGERS) || value->operand_count != 2)
            return whole_range(value->type);
        return binary_range(value->opcode, value->type, find_range(ir_operand(value, 0), depth),
                            find_range(ir_operand(value, 1), depth));
    }
}

struct value_range range_of(const struct ir_value *value)
{
    return find_range(value, DEPTH);
}

bool range_cannot_wrap(const struct ir_value *value)
{
    struct value_range whole = whole_range(value->type);
    struct wide_range exact = exact_range(value, DEPTH - 1);
    return exact.low >= whole.low && exact.high <= whole.high;
}

/* Bits */

static uint64_t find_bits(const struct ir_value *value, int depth);

/* Ones from the lowest possible bit upwards: all that carries can reach. */
static uint64_t upwards(uint64_t bits)
{
    return -(bits & -bits);
}

static uint64_t phi_bits(const struct ir_value *phi, int depth)
{
    uint64_t bits = 0;
    for (uint32_t i = 0; i < phi->operand_count && bits != UINT64_MAX; i++) {
        const struct ir_value *input = ir_operand(phi, i);
        bool is_step =
            (input->opcode == IR_ADD || input->opcode == IR_OFFSET) && ir_operand(input, 0) == phi;
        bits |= upwards(find_bits(is_step ? ir_operand(input, 1) : input, depth));
    }
    return bits;
}

static uint64_t operation_bits(const struct ir_value *value, int depth)
{
    const struct ir_value *a = ir_operand(value, 0),
                          *b = ir_operand(value, value->operand_count > 1);
    bool has_amount = ir_is_constant(b) && b->bits < 64;
    switch (value->opcode) {
    case IR_AND:
        return find_bits(a, depth) & find_bits(b, depth);
    case IR_OR:
    case IR_XOR:
        return find_bits(a, depth) | find_bits(b, depth);
    case IR_SELECT:
        return find_bits(b, depth) | find_bits(ir_operand(value, 2), depth);
    case IR_SHL:
        return has_amount ? find_bits(a, depth) << b->bits : upwards(find_bits(a, depth));
    case IR_USHR:
        return has_amount ? find_bits(a, depth) >> b->bits : UINT64_MAX;
    case IR_ADD:
    case IR_SUB:
    case IR_OFFSET:
        return upwards(find_bits(a, depth) | find_bits(b, depth));
    case IR_MUL:
        return -(upwards(find_bits(a, depth)) * upwards(find_bits(b, depth)));
    case IR_TRUNC:
    case IR_ZEXT:
        return find_bits(a, depth);
    case IR_SEXT:
        return ir_sign_extend(a->type, find_bits(a, depth));
    case IR_PHI:
        return value->operand_count == 2 ? phi_bits(value, depth / 2) : UINT64_MAX;
    default:
        return UINT64_MAX;
    }
}

static uint64_t find_bits(const struct ir_value *value, int depth)
{
    uint64_t bits = UINT64_MAX;
    if (ir_is_constant(value))
        bits = value->bits;
    else if (value->opcode == IR_SPECIAL)
        bits = smeared(special_range(value).high);
    else if (value->opcode == IR_SLOT)
        bits = upwards(value->alignment);
    else if (ir_as_global(value))
        bits = upwards(ir_as_global(value)->alignment);
    else if (depth > 0 && value->operand_count > 0)
        bits = operation_bits(value, depth - 1);
    return bits & ir_type_mask(value->type);
}

uint64_t range_possible_bits(const struct ir_value *value)
{
    return find_bits(value, DEPTH + 2);
}
