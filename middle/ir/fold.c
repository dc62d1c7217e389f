/* Constant folding. Floats are computed in double: for one operation on two floats, rounding to
 * double and then to float gives the same as rounding once. Only fma and conversions need care.
 *
 * Every opcode that folds has its own case, so a new one is left unfolded until it gets one. */
#include "middle/ir/fold.h"

#include <math.h>

static double to_number(enum ir_type type, uint64_t bits)
{
    return ir_float_value(&(struct ir_value){.type = type, .bits = bits});
}

static bool evaluate_division(enum ir_opcode opcode, enum ir_type type, uint64_t a, uint64_t b,
                              uint64_t *result)
{
    int64_t signed_a = ir_sign_extend(type, a), signed_b = ir_sign_extend(type, b);
    if (b == 0)
        return false;
    if (opcode == IR_UDIV || opcode == IR_UREM)
        *result = opcode == IR_UDIV ? a / b : a % b;
    else if (signed_b == -1) /* which the host may trap on */
        *result = opcode == IR_SDIV ? -a : 0;
    else
        *result = opcode == IR_SDIV ? signed_a / signed_b : signed_a % signed_b;
    return true;
}

static uint64_t evaluate_integer(enum ir_opcode opcode, enum ir_type type, uint64_t a, uint64_t b,
                                 bool *is_known)
{
    int64_t signed_a = ir_sign_extend(type, a), signed_b = ir_sign_extend(type, b);
    unsigned bits = ir_type_bits(type);
    switch (opcode) {
    case IR_ADD:
    case IR_OFFSET:
        return a + b;
    case IR_SUB:
        return a - b;
    case IR_MUL:
        return a * b;
    case IR_SMULHI:
        return (__int128)signed_a * signed_b >> bits;
    case IR_UMULHI:
        return (unsigned __int128)a * b >> bits;
    case IR_AND:
        return a & b;
    case IR_OR:
        return a | b;
    case IR_XOR:
        return a ^ b;
    case IR_SHL:
        return b < bits ? a << b : 0;
    case IR_SSHR:
        return signed_a >> (b < bits ? b : bits - 1);
    case IR_USHR:
        return b < bits ? a >> b : 0;
    case IR_SMIN:
        return signed_a < signed_b ? a : b;
    case IR_SMAX:
        return signed_a > signed_b ? a : b;
    case IR_UMIN:
        return a < b ? a : b;
    case IR_UMAX:
        return a > b ? a : b;
    case IR_ABS:
        return signed_a < 0 ? -a : a;
    default:
        *is_known = false;
        return 0;
    }
}

static uint64_t evaluate_float(const struct ir_value *instruction, const uint64_t *operands,
                               bool *is_known)
{
    enum ir_type type = instruction->type;
    uint64_t sign = UINT64_C(1) << (ir_type_bits(type) - 1);
    double a = to_number(type, operands[0]);
    double b = instruction->operand_count > 1 ? to_number(type, operands[1]) : 0;
    switch (instruction->opcode) {
    case IR_FADD:
        return ir_float_bits(type, a + b);
    case IR_FSUB:
        return ir_float_bits(type, a - b);
    case IR_FMUL:
        return ir_float_bits(type, a * b);
    case IR_FDIV:
        return ir_float_bits(type, a / b);
    case IR_FMIN: /* PTX puts -0 below +0 */
        return a == b ? operands[0] | operands[1] : ir_float_bits(type, fmin(a, b));
    case IR_FMAX:
        return a == b ? operands[0] & operands[1] : ir_float_bits(type, fmax(a, b));
    case IR_FMA: {
        double c = to_number(type, operands[2]);
        return ir_float_bits(type,
                             type == IR_F32 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c));
    }
    case IR_FNEG:
        return operands[0] ^ sign;
    case IR_FABS:
        return operands[0] & ~sign;
    case IR_FSQRT:
        return ir_float_bits(type, sqrt(a));
    default:
        *is_known = false;
        return 0;
    }
}

static bool float_to_integer(double number, enum ir_type to, bool is_signed, uint64_t *result)
{
    double whole = trunc(number), limit = ldexp(1, (int)ir_type_bits(to) - is_signed);
    if (!(whole < limit && whole >= (is_signed ? -limit : 0)))
        return false;
    *result = is_signed ? (uint64_t)(int64_t)whole : (uint64_t)whole;
    return true;
}

static bool evaluate_conversion(enum ir_opcode opcode, enum ir_type from, enum ir_type to,
                                uint64_t a, uint64_t *result)
{
    int64_t signed_a = ir_sign_extend(from, a);
    switch (opcode) {
    case IR_TRUNC:
    case IR_ZEXT:
    case IR_BITCAST:
        *result = a;
        return true;
    case IR_SEXT:
        *result = signed_a;
        return true;
    case IR_FCONVERT:
        *result = ir_float_bits(to, to_number(from, a));
        return true;
    case IR_STOF:
        *result = ir_float_bits(to, to == IR_F32 ? (float)signed_a : (double)signed_a);
        return true;
    case IR_UTOF:
        *result = ir_float_bits(to, to == IR_F32 ? (float)a : (double)a);
        return true;
    case IR_FTOS:
    case IR_FTOU:
        return float_to_integer(to_number(from, a), to, opcode == IR_FTOS, result);
    default: /* such as spacecast, whose result only the GPU knows */
        return false;
    }
}

static bool evaluate_comparison(enum ir_predicate predicate, enum ir_type type, uint64_t a,
                                uint64_t b)
{
    bool is_less = a < b;
    bool is_greater = a > b;
    if (predicate & IR_AS_FLOAT) {
        double left = to_number(type, a), right = to_number(type, b);
        if (isunordered(left, right))
            return predicate & IR_IF_UNORDERED;
        is_less = left < right;
        is_greater = left > right;
    } else if (predicate & IR_AS_SIGNED) {
        is_less = ir_sign_extend(type, a) < ir_sign_extend(type, b);
        is_greater = !is_less && a != b;
    }
    return predicate & (is_less ? IR_IF_LESS : is_greater ? IR_IF_GREATER : IR_IF_EQUAL);
}

bool ir_evaluate(const struct ir_value *instruction, const uint64_t *operand_bits, uint64_t *result)
{
    enum ir_opcode opcode = instruction->opcode;
    if (!ir_has_trait(instruction, IR_PURE) || opcode == IR_SPECIAL)
        return false;

    enum ir_type type = instruction->type, first = ir_operand(instruction, 0)->type;
    uint64_t a = operand_bits[0], b = instruction->operand_count > 1 ? operand_bits[1] : 0,
             bits = 0;
    bool is_known = true;
    if (opcode == IR_COMPARE)
        bits = evaluate_comparison(instruction->predicate, first, a, b);
    else if (opcode == IR_SELECT)
        bits = operand_bits[a ? 1 : 2];
    else if (ir_has_trait(instruction, IR_CONVERTS))
        is_known = evaluate_conversion(opcode, first, type, a, &bits);
    else if (ir_has_trait(instruction, IR_ON_FLOATS))
        bits = evaluate_float(instruction, operand_bits, &is_known);
    else if (ir_opcode_is_division(opcode))
        is_known = evaluate_division(opcode, type, a, b, &bits);
    else
        bits = evaluate_integer(opcode, type, a, b, &is_known);
    *result = bits & ir_type_mask(type);
    return is_known;
}

static bool is_subnormal(enum ir_type type, uint64_t bits)
{
    return type == IR_F32 && fpclassify((float)to_number(type, bits)) == FP_SUBNORMAL;
}

bool ir_fold(const struct ir_value *instruction, const uint64_t *operand_bits, uint64_t *result)
{
    if (!ir_evaluate(instruction, operand_bits, result))
        return false;
    if (instruction->opcode == IR_BITCAST || instruction->opcode == IR_SELECT)
        return true;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (is_subnormal(ir_operand(instruction, i)->type, operand_bits[i]))
            return false;
    }
    enum ir_type type = instruction->type;
    return !ir_type_is_float(type) ||
           !(is_subnormal(type, *result) || isnan(to_number(type, *result)));
}
