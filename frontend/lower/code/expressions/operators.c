/* Conversions and operators on scalars. C++ puts the sign in the type, and the IR in the operation.
 * An operation on constants is folded at once, so `if (N > 4)` leaves only one arm. */
#include "frontend/lower/code/code.h"
#include "middle/ir/fold.h"

struct ir_value *emit_folded(struct emitter *emitter, struct ir_value *instruction)
{
    uint64_t operands[3], result;
    if (!instruction->block || instruction->name || instruction->operand_count > COUNT_OF(operands))
        return instruction;
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        if (!ir_is_constant(ir_operand(instruction, i)))
            return instruction;
        operands[i] = ir_operand(instruction, i)->bits;
    }
    if (!ir_fold(instruction, operands, &result))
        return instruction;
    ir_remove(instruction);
    return emit_constant(emitter, instruction->type, result);
}

static struct ir_value *convert(struct emitter *emitter, enum ir_opcode opcode, enum ir_type type,
                                struct ir_value *value)
{
    return emit_folded(emitter, ir_build_convert(&emitter->builder, opcode, type, value));
}

static struct ir_value *resize(struct emitter *emitter, enum ir_type type, struct ir_value *value,
                               bool is_signed)
{
    return emit_folded(emitter, ir_build_resize(&emitter->builder, type, value, is_signed));
}

static struct ir_value *is_not_zero(struct emitter *emitter, struct ir_value *value)
{
    enum ir_predicate predicate = ir_type_is_float(value->type) ? IR_FNEU : IR_NE;
    return emit_folded(emitter, ir_build_compare(&emitter->builder, predicate, value,
                                                 emit_constant(emitter, value->type, 0)));
}

struct ir_value *emit_to_stored(struct emitter *emitter, struct ir_value *value)
{
    return value->type == IR_I1 ? resize(emitter, IR_I8, value, false) : value;
}

struct ir_value *emit_from_stored(struct emitter *emitter, struct ir_value *value,
                                  const struct type *type)
{
    return lower_type(type) == IR_I1 ? is_not_zero(emitter, value) : value;
}

struct ir_value *emit_integer(struct emitter *emitter, const struct type *type, uint64_t bits)
{
    return type_is_int128(type)
               ? int128_from_word(emitter, emit_constant(emitter, IR_I64, bits), true)
               : emit_constant(emitter, lower_type(type), bits);
}

struct ir_value *emit_conversion(struct emitter *emitter, struct ir_value *value,
                                 const struct type *from, const struct type *to)
{
    enum ir_type type = lower_type(to);
    if (type_is_int128(from) || type_is_int128(to))
        return int128_convert(emitter, value, from, to);
    if (value->type == type)
        return value;
    if (type == IR_I1)
        return is_not_zero(emitter, value);
    if (ir_type_is_float(value->type) && ir_type_is_float(type))
        return convert(emitter, IR_FCONVERT, type, value);

    /* A GPU converts between floats and integers of 32 bits or more. */
    if (ir_type_is_float(value->type)) {
        value = convert(emitter, type_is_signed(to) ? IR_FTOS : IR_FTOU,
                        ir_type_is_narrow(type) ? IR_I32 : type, value);
        return resize(emitter, type, value, false);
    }
    if (ir_type_is_float(type)) {
        if (ir_type_is_narrow(value->type))
            value = resize(emitter, IR_I32, value, type_is_signed(from));
        return convert(emitter, type_is_signed(from) ? IR_STOF : IR_UTOF, type, value);
    }
    value = convert(emitter, IR_BITCAST, ir_bits_type(value->type), value);
    value = resize(emitter, ir_bits_type(type), value, type_is_signed(from));
    return convert(emitter, IR_BITCAST, type, value);
}

/* Signed arithmetic must not overflow (C++17 [expr] 4), which the optimiser may count on. */
static struct ir_value *arithmetic(struct emitter *emitter, enum ir_opcode opcode, bool is_signed,
                                   struct ir_value *left, struct ir_value *right)
{
    struct ir_value *result = ir_build_binary(&emitter->builder, opcode, left, right);
    if (is_signed && !ir_type_is_narrow(result->type) &&
        (opcode == IR_ADD || opcode == IR_SUB || opcode == IR_MUL))
        result->flags |= IR_NO_SIGNED_WRAP;
    return emit_folded(emitter, result);
}

struct ir_value *lower_unary(struct emitter *emitter, struct expression *expression)
{
    struct ir_value *operand = lower_value(emitter, expression->operation.left);
    enum ir_type type = operand->type;
    if (expression->operation.operation == TOKEN_PLUS)
        return operand;
    bool negates = expression->operation.operation == TOKEN_MINUS;
    if (type_is_int128(expression->type))
        return int128_apply(emitter, TOKEN_MINUS, false,
                            emit_integer(emitter, expression->type, negates ? 0 : UINT64_MAX),
                            operand);
    if (!negates)
        return arithmetic(emitter, IR_XOR, false, operand,
                          emit_constant(emitter, type, UINT64_MAX));
    if (ir_type_is_float(type))
        return emit_folded(emitter, ir_build_unary(&emitter->builder, IR_FNEG, operand));
    return arithmetic(emitter, IR_SUB, type_is_signed(expression->type),
                      emit_constant(emitter, type, 0), operand);
}

enum operand_kind { ON_UNSIGNED, ON_SIGNED, ON_FLOATS, OPERAND_KIND_COUNT };

static const enum ir_opcode opcodes[TOKEN_KIND_COUNT][OPERAND_KIND_COUNT] = {
    [TOKEN_PLUS] = {IR_ADD, IR_ADD, IR_FADD},
    [TOKEN_MINUS] = {IR_SUB, IR_SUB, IR_FSUB},
    [TOKEN_STAR] = {IR_MUL, IR_MUL, IR_FMUL},
    [TOKEN_SLASH] = {IR_UDIV, IR_SDIV, IR_FDIV},
    [TOKEN_PERCENT] = {IR_UREM, IR_SREM},
    [TOKEN_AMPERSAND] = {IR_AND, IR_AND},
    [TOKEN_BAR] = {IR_OR, IR_OR},
    [TOKEN_CARET] = {IR_XOR, IR_XOR},
    [TOKEN_SHIFT_LEFT] = {IR_SHL, IR_SHL},
    [TOKEN_SHIFT_RIGHT] = {IR_USHR, IR_SSHR},
};

static const enum ir_predicate predicates[TOKEN_KIND_COUNT][OPERAND_KIND_COUNT] = {
    [TOKEN_LESS] = {IR_ULT, IR_SLT, IR_FLT},       [TOKEN_GREATER] = {IR_UGT, IR_SGT, IR_FGT},
    [TOKEN_LESS_EQUAL] = {IR_ULE, IR_SLE, IR_FLE}, [TOKEN_GREATER_EQUAL] = {IR_UGE, IR_SGE, IR_FGE},
    [TOKEN_EQUAL] = {IR_EQ, IR_EQ, IR_FEQ},        [TOKEN_NOT_EQUAL] = {IR_NE, IR_NE, IR_FNEU},
};

struct ir_value *lower_binary(struct emitter *emitter, struct expression *expression)
{
    enum token_kind operation = expression->operation.operation;
    const struct type *type = expression->operation.left->type;
    struct ir_value *left = lower_value(emitter, expression->operation.left);
    struct ir_value *right = lower_value(emitter, expression->operation.right);
    enum operand_kind kind = type_is_floating(type) ? ON_FLOATS
                             : type_is_signed(type) ? ON_SIGNED
                                                    : ON_UNSIGNED;
    const struct type *right_type = expression->operation.right->type;
    if (type_is_int128(type) || type_is_int128(right_type))
        right = emit_conversion(emitter, right, right_type, type);
    if (type_is_int128(type) && !predicates[operation][kind])
        return int128_apply(emitter, operation, kind == ON_SIGNED, left, right);
    if (type_is_int128(type)) {
        left = int128_compare(emitter, kind == ON_SIGNED, left, right);
        right = emit_constant(emitter, IR_I32, 0);
        kind = ON_SIGNED;
    }
    if (predicates[operation][kind])
        return emit_folded(
            emitter, ir_build_compare(&emitter->builder, predicates[operation][kind], left, right));
    if (left->type == IR_PTR)
        return ir_is_bits(right, 0)
                   ? left
                   : emit_folded(emitter, ir_build_offset(&emitter->builder, left, right));
    if (kind != ON_FLOATS)
        right = resize(emitter, left->type, right, false);
    return arithmetic(emitter, opcodes[operation][kind], kind == ON_SIGNED, left, right);
}
