/* Integers are computed exactly in 128 bits and then cut down, and floats in their own precision.
 * An opcode that has no case here ends the test, so a new one cannot pass unchecked. */
#include "testsuite/middle/rules/evaluate.h"

#include <err.h>
#include <math.h>

typedef __int128 wide;

enum { MOST_JUMPS = 100, LARGEST_OBJECT = 1 << 20 };

static const struct evaluated POISON = {.is_poison = true};

static _Noreturn void lacks_meaning(const struct ir_value *value)
{
    errx(2, "the evaluator does not know '%s'", ir_opcodes[value->opcode].text);
}

static struct evaluated known(uint64_t bits)
{
    return (struct evaluated){.bits = bits};
}

static int64_t as_signed(enum ir_type type, uint64_t bits)
{
    uint64_t sign = UINT64_C(1) << (ir_type_bits(type) - 1);
    return (int64_t)((bits ^ sign) - sign);
}

/* Integers */

static struct evaluated wrapped(const struct ir_value *value, wide exact)
{
    uint64_t bits = (uint64_t)exact & ir_type_mask(value->type);
    return value->flags & IR_NO_SIGNED_WRAP && as_signed(value->type, bits) != exact ? POISON
                                                                                     : known(bits);
}

static struct evaluated compute_integer(const struct ir_value *value, uint64_t a, uint64_t b)
{
    unsigned width = ir_type_bits(value->type), amount = b < width ? b : width;
    wide x = as_signed(value->type, a), y = as_signed(value->type, b);
    switch (value->opcode) {
    case IR_ADD:
        return wrapped(value, x + y);
    case IR_SUB:
        return wrapped(value, x - y);
    case IR_MUL:
        return wrapped(value, x * y);
    case IR_SMULHI:
        return known(x * y >> width);
    case IR_UMULHI:
        return known((unsigned __int128)a * b >> width);
    case IR_SDIV:
        return b ? known(x / y) : POISON;
    case IR_UDIV:
        return b ? known(a / b) : POISON;
    case IR_SREM:
        return b ? known(x % y) : POISON;
    case IR_UREM:
        return b ? known(a % b) : POISON;
    case IR_AND:
        return known(a & b);
    case IR_OR:
        return known(a | b);
    case IR_XOR:
        return known(a ^ b);
    case IR_SHL:
        return wrapped(value, x * ((wide)1 << amount));
    case IR_SSHR:
        return known(x >> amount);
    case IR_USHR:
        return known((wide)a >> amount);
    case IR_SMIN:
        return known(x <= y ? x : y);
    case IR_SMAX:
        return known(x >= y ? x : y);
    case IR_UMIN:
        return known(a <= b ? a : b);
    case IR_UMAX:
        return known(a >= b ? a : b);
    case IR_ABS:
        return known(x >= 0 ? x : -x);
    default:
        lacks_meaning(value);
    }
}

/* Floats */

union number {
    uint64_t bits;
    float f32;
    double f64;
};

static double as_double(enum ir_type type, uint64_t bits)
{
    union number number = {bits};
    return type == IR_F32 ? number.f32 : number.f64;
}

/* Rounds once: a long double holds every integer and every float. */
static struct evaluated rounded(enum ir_type type, long double exact)
{
    union number number = {0};
    if (type == IR_F32)
        number.f32 = (float)exact;
    else
        number.f64 = (double)exact;
    return known(number.bits);
}

static double extreme(double a, double b, bool wants_least)
{
    if (isnan(a) || isnan(b))
        return isnan(a) ? b : a;
    return (a < b || (a == b && signbit(a))) == wants_least ? a : b;
}

static struct evaluated compute_float(const struct ir_value *value, const uint64_t *operands)
{
    enum ir_type type = value->type;
    bool is_single = type == IR_F32;
    double a = as_double(type, operands[0]), b = as_double(type, operands[1]),
           c = as_double(type, operands[2]);
    float x = (float)a, y = (float)b, z = (float)c;
    switch (value->opcode) {
    case IR_FADD:
        return rounded(type, is_single ? x + y : a + b);
    case IR_FSUB:
        return rounded(type, is_single ? x - y : a - b);
    case IR_FMUL:
        return rounded(type, is_single ? x * y : a * b);
    case IR_FDIV:
        return rounded(type, is_single ? x / y : a / b);
    case IR_FMA:
        return rounded(type, is_single ? fmaf(x, y, z) : fma(a, b, c));
    case IR_FSQRT:
        return rounded(type, is_single ? sqrtf(x) : sqrt(a));
    case IR_FMIN:
    case IR_FMAX:
        return rounded(type, extreme(a, b, value->opcode == IR_FMIN));
    case IR_FNEG:
        return rounded(type, -a);
    case IR_FABS:
        return rounded(type, fabs(a));
    default:
        lacks_meaning(value);
    }
}

bool evaluation_agrees(enum ir_type type, uint64_t a, uint64_t b)
{
    return a == b ||
           (ir_type_is_float(type) && isnan(as_double(type, a)) && isnan(as_double(type, b)));
}

/* Memory */

static uint64_t window_of(enum ir_type space)
{
    return space == IR_PTR_GLOBAL ? 0 : (uint64_t)space << 56;
}

static uint64_t address_of(const struct ir_symbol *symbol)
{
    return (symbol->id + UINT64_C(1)) * LARGEST_OBJECT + 8;
}

/* A global that is not read-only has been changed by the time that it is loaded from. */
static struct evaluated load(const struct ir_value *value, uint64_t address)
{
    ARRAY_FOR_EACH(each, &value->block->function->module->globals) {
        const struct ir_global *global = *each;
        uint64_t start = address - address_of(&global->symbol), bits = 0;
        if (start > global->size - value->size)
            continue;
        for (uint64_t at = start + value->size; at-- > start;) {
            uint8_t byte = global->bytes[at];
            ARRAY_FOR_EACH(relocation, &global->relocations) {
                uint64_t target = address_of(relocation->target) + relocation->addend;
                if (at - relocation->offset < 8)
                    byte = target >> 8 * (at - relocation->offset);
            }
            bits = bits << 8 | byte;
        }
        return known(global->is_read_only ? bits : ~bits);
    }
    return POISON;
}

/* Conversions and comparisons */

static struct evaluated convert(const struct ir_value *value, uint64_t a)
{
    enum ir_type from = ir_operand(value, 0)->type, to = value->type;
    switch (value->opcode) {
    case IR_TRUNC:
    case IR_ZEXT:
        return known(a);
    case IR_SEXT:
        return known(as_signed(from, a));
    case IR_FCONVERT:
        return rounded(to, as_double(from, a));
    case IR_STOF:
        return rounded(to, as_signed(from, a));
    case IR_UTOF:
        return rounded(to, a);
    case IR_FTOS:
    case IR_FTOU: {
        if (!(fabs(as_double(from, a)) < 0x1p100))
            return POISON;
        wide whole = (wide)as_double(from, a);
        uint64_t bits = (uint64_t)whole & ir_type_mask(to);
        bool fits = value->opcode == IR_FTOS ? whole == as_signed(to, bits) : whole == bits;
        return fits ? known(bits) : POISON;
    }
    case IR_BITCAST:
        return ir_type_is_float(from) && isnan(as_double(from, a)) ? POISON : known(a);
    case IR_SPACECAST:
        if (to == IR_PTR)
            return known(a + window_of(from));
        return a - window_of(to) <= ir_type_mask(to) ? known(a - window_of(to)) : POISON;
    default:
        lacks_meaning(value);
    }
}

static struct evaluated compare(const struct ir_value *value, uint64_t a, uint64_t b)
{
    enum ir_type type = ir_operand(value, 0)->type;
    enum ir_predicate predicate = value->predicate;
    if (predicate & IR_AS_FLOAT) {
        double x = as_double(type, a), y = as_double(type, b);
        unsigned outcome = x < y    ? IR_IF_LESS
                           : x > y  ? IR_IF_GREATER
                           : x == y ? IR_IF_EQUAL
                                    : IR_IF_UNORDERED;
        return known((predicate & outcome) != 0);
    }
    wide difference =
        predicate & IR_AS_SIGNED ? (wide)as_signed(type, a) - as_signed(type, b) : (wide)a - b;
    /* Only addresses in one object have an order (C11 6.5.8). */
    if (ir_type_is_pointer(type) && predicate != IR_EQ && predicate != IR_NE &&
        (difference > LARGEST_OBJECT || difference < -LARGEST_OBJECT))
        return POISON;
    unsigned outcome = difference < 0 ? IR_IF_LESS : difference > 0 ? IR_IF_GREATER : IR_IF_EQUAL;
    return known((predicate & outcome) != 0);
}

/* Functions */

static struct evaluated operand_of(const struct evaluator *evaluator, const struct ir_value *value,
                                   uint32_t index)
{
    return evaluator->values[ir_operand(value, index)->id];
}

static struct evaluated compute(const struct evaluator *evaluator, const struct ir_value *value,
                                const struct evaluation_inputs *inputs)
{
    if (value->opcode == IR_SELECT) {
        struct evaluated condition = operand_of(evaluator, value, 0);
        return condition.is_poison ? POISON : operand_of(evaluator, value, condition.bits ? 1 : 2);
    }

    /* On truth values `and` and `or` are selects too: one operand may decide, despite the other. */
    bool is_logic = value->type == IR_I1 && (value->opcode == IR_AND || value->opcode == IR_OR);
    bool is_poison = false;
    uint64_t operands[3] = {0};
    for (uint32_t i = 0; i < value->operand_count; i++) {
        struct evaluated operand = operand_of(evaluator, value, i);
        if (is_logic && !operand.is_poison && operand.bits == (value->opcode == IR_OR))
            return operand;
        is_poison |= operand.is_poison;
        operands[i] = operand.bits;
    }
    if (is_poison)
        return POISON;

    unsigned traits = ir_opcodes[value->opcode].traits;
    if (traits & IR_ON_INTEGERS)
        return compute_integer(value, operands[0], operands[1]);
    if (traits & IR_ON_FLOATS)
        return compute_float(value, operands);
    if (traits & IR_CONVERTS)
        return convert(value, operands[0]);
    switch (value->opcode) {
    case IR_COMPARE:
        return compare(value, operands[0], operands[1]);
    case IR_OFFSET:
        return known(operands[0] + operands[1]);
    case IR_LOAD:
        return load(value, operands[0]);
    case IR_SPECIAL:
        return known(inputs->specials[value->special]);
    default:
        lacks_meaning(value);
    }
}

/* Sets a block's phis, all at once, and returns the instruction after them. */
static const struct ir_value *enter(const struct evaluator *evaluator, const struct ir_value *phi,
                                    const struct ir_block *from)
{
    if (phi->opcode != IR_PHI)
        return phi;
    struct evaluated input = evaluator->values[ir_phi_input(phi, from)->id];
    const struct ir_value *rest = enter(evaluator, phi->next, from);
    evaluator->values[phi->id] = input;
    return rest;
}

struct evaluated evaluate(const struct evaluator *evaluator, const struct evaluation_inputs *inputs)
{
    const struct ir_function *function = evaluator->function;
    for (uint32_t i = 0; i < function->signature->parameter_count; i++)
        evaluator->values[function->parameters[i]->id] = known(inputs->parameters[i]);

    const struct ir_value *value = function->entry->first;
    for (int jumps = 0; jumps < MOST_JUMPS; jumps++) {
        const struct ir_block *block = value->block;
        for (; value != block->last; value = value->next) {
            struct evaluated result = compute(evaluator, value, inputs);
            result.bits &= ir_type_mask(value->type);
            evaluator->values[value->id] = result;
        }
        struct evaluated operand =
            value->operand_count ? operand_of(evaluator, value, 0) : known(1);
        if (value->opcode == IR_RETURN || operand.is_poison)
            return operand;
        value = enter(evaluator, block->successors[!operand.bits]->first, block);
    }
    return POISON;
}

struct evaluator evaluator_create(struct arena *arena, const struct ir_function *function)
{
    struct evaluated *values = ARENA_NEW_ARRAY(arena, struct evaluated, function->value_count);
    IR_FOR_EACH_INSTRUCTION(value, function) {
        for (uint32_t i = 0; i < value->operand_count; i++) {
            const struct ir_value *operand = ir_operand(value, i);
            values[operand->id] = operand->opcode == IR_CONSTANT ? known(operand->bits)
                                  : operand->opcode == IR_ADDRESS
                                      ? known(address_of(operand->symbol))
                                      : POISON;
        }
    }
    return (struct evaluator){function, values};
}
