/* "Integer Arithmetic Instructions", and the carry chain. */
#include "runtime/executor/translate/translate.h"

#include <string.h>

#define PACKED_INTEGERS (TYPE_SET(U16X2) | TYPE_SET(S16X2))

/* `opcode` is a 64-bit addition or subtraction. */
static struct decoded_value *saturated(enum opcode opcode, struct decoded_value *a,
                                       struct decoded_value *b)
{
    struct decoded_value *exact =
        build_binary(opcode, build_unary(OP_FROM_S32, a), build_unary(OP_FROM_S32, b));
    return build_unary(OP_LOW_WORD, build_clamp_signed(exact, INT32_MIN, INT32_MAX));
}

/* ---- Addition ---- */

/* As in the hardware, a subtraction adds the complement, so its flag is set if it did not borrow.
 * Only a chain that mixes additions and subtractions can tell. */
static struct decoded_value *add_in_chain(struct translator *translator, struct decoded_value *a,
                                          struct decoded_value *b, bool subtracts, bool takes_carry)
{
    struct decoded_value *carry =
        takes_carry ? build_select(variable_read(translator->carry), build_constant_like(a, 1),
                                   build_constant_like(a, 0))
                    : build_constant_like(a, subtracts);
    struct decoded_value *partial =
        build_add(a, subtracts ? build_with_constant(FOR_WIDTH(XOR_, b), b, UINT64_MAX) : b);
    struct decoded_value *sum = build_add(partial, carry);
    if (modifier_take(translator, "cc"))
        operand_assign(translator, translator->carry,
                       build_binary(OP_OR_PREDICATE, build_binary(FOR_WIDTH(LESS_U, a), partial, a),
                                    build_binary(FOR_WIDTH(LESS_U, a), sum, partial)));
    return sum;
}

static bool sets_carry(const struct translator *translator)
{
    return strstr(translator->instruction->text, ".cc");
}

void translate_add(struct translator *translator)
{
    enum ptx_opcode opcode = opcode_of(translator);
    bool subtracts = opcode == PTX_SUB || opcode == PTX_SUBC;
    bool takes_carry = opcode == PTX_ADDC || opcode == PTX_SUBC;
    bool is_chained = takes_carry || sets_carry(translator);
    enum ptx_type type = modifier_take_type(translator, is_chained  ? WIDE_INTEGERS
                                                        : subtracts ? INTEGERS
                                                                    : INTEGERS | PACKED_INTEGERS);
    struct decoded_value *a = operand_read(translator, 1, type),
                         *b = operand_read(translator, 2, type);
    struct decoded_value *result;
    if (is_chained) {
        result = add_in_chain(translator, a, b, subtracts, takes_carry);
    } else if (type == PTX_S32 && modifier_take(translator, "sat")) {
        result = saturated(subtracts ? OP_SUB_64 : OP_ADD_64, a, b);
    } else if (is_packed(type)) {
        struct decoded_value *halves[] = {
            build_add(a, b), build_add(build_extract(a, 16, 1), build_extract(b, 16, 1))};
        result = build_pack(halves, 16, 2);
    } else {
        result = subtracts ? build_subtract(a, b) : build_add(a, b);
    }
    operand_write_result(translator, type, result);
}

/* ---- Multiplication ---- */

enum part { PART_LOW, PART_HIGH, PART_WIDE };

static struct decoded_value *multiply(struct decoded_value *a, struct decoded_value *b,
                                      enum ptx_type type, enum part part)
{
    if (part == PART_LOW)
        return build_binary(FOR_WIDTH(MUL_, a), a, b);
    if (bits_of(type) == 16) {
        struct decoded_value *product =
            build_binary(OP_MUL_32, build_extend(a, type), build_extend(b, type));
        return part == PART_HIGH ? build_extract(product, 16, 1) : product;
    }
    if (part == PART_HIGH)
        return build_binary(FOR_SIGN(MUL_HIGH, type, a), a, b);
    return build_binary(is_signed(type) ? OP_MUL_WIDE_S32 : OP_MUL_WIDE_U32, a, b);
}

void translate_multiply(struct translator *translator)
{
    bool takes_carry = opcode_of(translator) == PTX_MADC;
    bool is_chained = takes_carry || sets_carry(translator);
    enum ptx_type type = modifier_take_type(translator, is_chained ? WIDE_INTEGERS : INTEGERS),
                  whole = type;
    enum part part =
        modifier_take_one(translator, bits_of(type) == 64 || is_chained ? "lo hi" : "lo hi wide");
    if (part == PART_WIDE)
        whole = bits_of(type) == 16 ? PTX_B32 : PTX_B64;
    struct decoded_value *a = operand_read(translator, 1, type),
                         *b = operand_read(translator, 2, type);
    struct decoded_value *result = multiply(a, b, type, part);
    if (opcode_of(translator) != PTX_MUL) {
        struct decoded_value *c = operand_read(translator, 3, whole);
        if (is_chained)
            result = add_in_chain(translator, result, c, false, takes_carry);
        else if (type == PTX_S32 && part == PART_HIGH && modifier_take(translator, "sat"))
            result = saturated(OP_ADD_64, result, c);
        else if (part == PART_LOW && a->width == WIDTH_32)
            result = build_ternary(OP_MAD_32, a, b, c);
        else
            result = build_add(result, c);
    }
    operand_write_result(translator, whole, result);
}

static struct decoded_value *read_24_bits(struct translator *translator, u32 index,
                                          enum ptx_type type)
{
    struct decoded_value *raised =
        build_with_constant(OP_SHL_32, operand_read(translator, index, type), 8);
    return build_with_constant(FOR_SIGN(SHR, type, raised), raised, 8);
}

void translate_multiply_24(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, TYPES_OF_32_BITS);
    bool is_high = modifier_take_one(translator, "lo hi") == PART_HIGH;
    struct decoded_value *a = read_24_bits(translator, 1, type),
                         *b = read_24_bits(translator, 2, type);
    struct decoded_value *result = multiply(a, b, type, is_high ? PART_WIDE : PART_LOW);
    if (is_high)
        result = build_unary(OP_LOW_WORD, build_with_constant(OP_SHR_U64, result, 16));
    if (opcode_of(translator) == PTX_MAD24) {
        struct decoded_value *c = operand_read(translator, 3, type);
        bool saturates = type == PTX_S32 && is_high && modifier_take(translator, "sat");
        result = saturates ? saturated(OP_ADD_64, result, c) : build_add(result, c);
    }
    operand_write_result(translator, type, result);
}

void translate_dot(struct translator *translator)
{
    bool is_four_way = opcode_of(translator) == PTX_DP4A;
    u32 first_byte = is_four_way ? 0 : 2 * modifier_take_one(translator, "lo hi");
    bool is_a_signed = is_signed(modifier_take_type(translator, TYPES_OF_32_BITS));
    enum ptx_type b_type =
        is_signed(modifier_take_type(translator, TYPES_OF_32_BITS)) ? PTX_S8 : PTX_U8;
    enum ptx_type a_type =
        is_four_way ? (is_a_signed ? PTX_S8 : PTX_U8) : (is_a_signed ? PTX_S16 : PTX_U16);

    struct decoded_value *a = operand_read(translator, 1, PTX_B32),
                         *b = operand_read(translator, 2, PTX_B32);
    struct decoded_value *sum = operand_read(translator, 3, PTX_B32);
    for (u32 i = 0; i < 32 / bits_of(a_type); i++)
        sum = build_ternary(OP_MAD_32, build_extend(build_extract(a, bits_of(a_type), i), a_type),
                            build_extend(build_extract(b, 8, first_byte + i), b_type), sum);
    operand_write_result(translator, PTX_B32, sum);
}

/* ---- The rest ---- */

void translate_divide(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, INTEGERS);
    struct decoded_value *a = operand_read_extended(translator, 1, type),
                         *b = operand_read_extended(translator, 2, type);
    struct decoded_value *result = build_binary(FOR_SIGN(DIV, type, a), a, b);
    if (opcode_of(translator) == PTX_REM)
        result = build_subtract(a, multiply(result, b, type, PART_LOW));
    operand_write_result(translator, type, result);
}

void translate_sign(struct translator *translator)
{
    enum ptx_type type =
        modifier_take_type(translator, TYPE_SET(S16) | TYPE_SET(S32) | TYPE_SET(S64));
    struct decoded_value *a = operand_read_extended(translator, 1, type),
                         *result = build_subtract(build_constant_like(a, 0), a);
    if (opcode_of(translator) == PTX_ABS)
        result = build_binary(FOR_WIDTH(MAX_S, a), a, result);
    operand_write_result(translator, type, result);
}

void translate_extreme(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, INTEGERS | PACKED_INTEGERS);
    enum ptx_type element = ptx_types[type].element;
    bool rectifies = (type == PTX_S32 || type == PTX_S16X2) && modifier_take(translator, "relu");
    struct decoded_value *a = operand_read(translator, 1, type),
                         *b = operand_read(translator, 2, type);
    struct decoded_value *results[2];
    u32 bits = bits_of(element), count = bits_of(type) / bits;
    for (u32 i = 0; i < count; i++) {
        results[i] = build_min_or_max(opcode_of(translator) == PTX_MIN, element,
                                      build_extend(build_extract(a, bits, i), element),
                                      build_extend(build_extract(b, bits, i), element));
        if (rectifies)
            results[i] = build_with_constant(OP_MAX_S32, results[i], 0);
    }
    operand_write_result(translator, type, build_pack(results, bits, count));
}

void translate_distance(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, INTEGERS);
    struct decoded_value *a = operand_read_extended(translator, 1, type),
                         *b = operand_read_extended(translator, 2, type);
    operand_write_result(translator, type,
                         build_add(build_distance(type, a, b), operand_read(translator, 3, type)));
}
