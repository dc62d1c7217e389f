/* "Integer Arithmetic Instructions", and the carry chain. */
#include "runtime/executor/translate/translate.h"

#include <string.h>

#define PACKED_INTEGERS (TYPE_SET(U16X2) | TYPE_SET(S16X2))

/* `opcode` is a 64-bit addition or subtraction. */
static struct decoded_value *saturated(enum opcode opcode, struct decoded_value *a,
                                       struct decoded_value *b)
{
    struct decoded_value *exact = binary(opcode, unary(OP_FROM_S32, a), unary(OP_FROM_S32, b));
    return unary(OP_LOW_WORD, clamp_signed(exact, INT32_MIN, INT32_MAX));
}

/* ---- Addition ---- */

/* As in the hardware, a subtraction adds the complement, so its flag is set if it did not borrow.
 * Only a chain that mixes additions and subtractions can tell. */
static struct decoded_value *add_in_chain(struct translator *translator, struct decoded_value *a,
                                          struct decoded_value *b, bool subtracts, bool takes_carry)
{
    struct decoded_value *carry =
        takes_carry ? choose(variable_read(translator->carry), like(a, 1), like(a, 0))
                    : like(a, subtracts);
    struct decoded_value *partial =
        add(a, subtracts ? with_constant(FOR_WIDTH(XOR_, b), b, UINT64_MAX) : b);
    struct decoded_value *sum = add(partial, carry);
    if (take(translator, "cc"))
        assign(translator, translator->carry,
               binary(OP_OR_PREDICATE, binary(FOR_WIDTH(LESS_U, a), partial, a),
                      binary(FOR_WIDTH(LESS_U, a), sum, partial)));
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
    enum ptx_type type = take_type(translator, is_chained  ? WIDE_INTEGERS
                                               : subtracts ? INTEGERS
                                                           : INTEGERS | PACKED_INTEGERS);
    struct decoded_value *a = read_operand(translator, 1, type),
                         *b = read_operand(translator, 2, type);
    struct decoded_value *result;
    if (is_chained) {
        result = add_in_chain(translator, a, b, subtracts, takes_carry);
    } else if (type == PTX_S32 && take(translator, "sat")) {
        result = saturated(subtracts ? OP_SUB_64 : OP_ADD_64, a, b);
    } else if (is_packed(type)) {
        struct decoded_value *halves[] = {add(a, b),
                                          add(element_of(a, 16, 1), element_of(b, 16, 1))};
        result = pack_elements(halves, 16, 2);
    } else {
        result = subtracts ? subtract(a, b) : add(a, b);
    }
    write_result(translator, type, result);
}

/* ---- Multiplication ---- */

enum part { PART_LOW, PART_HIGH, PART_WIDE };

static struct decoded_value *multiply(struct decoded_value *a, struct decoded_value *b,
                                      enum ptx_type type, enum part part)
{
    if (part == PART_LOW)
        return binary(FOR_WIDTH(MUL_, a), a, b);
    if (bits_of(type) == 16) {
        struct decoded_value *product = binary(OP_MUL_32, extend(a, type), extend(b, type));
        return part == PART_HIGH ? element_of(product, 16, 1) : product;
    }
    if (part == PART_HIGH)
        return binary(FOR_SIGN(MUL_HIGH, type, a), a, b);
    return binary(is_signed(type) ? OP_MUL_WIDE_S32 : OP_MUL_WIDE_U32, a, b);
}

void translate_multiply(struct translator *translator)
{
    bool takes_carry = opcode_of(translator) == PTX_MADC;
    bool is_chained = takes_carry || sets_carry(translator);
    enum ptx_type type = take_type(translator, is_chained ? WIDE_INTEGERS : INTEGERS), whole = type;
    enum part part =
        take_one(translator, bits_of(type) == 64 || is_chained ? "lo hi" : "lo hi wide");
    if (part == PART_WIDE)
        whole = bits_of(type) == 16 ? PTX_B32 : PTX_B64;
    struct decoded_value *a = read_operand(translator, 1, type),
                         *b = read_operand(translator, 2, type);
    struct decoded_value *result = multiply(a, b, type, part);
    if (opcode_of(translator) != PTX_MUL) {
        struct decoded_value *c = read_operand(translator, 3, whole);
        if (is_chained)
            result = add_in_chain(translator, result, c, false, takes_carry);
        else if (type == PTX_S32 && part == PART_HIGH && take(translator, "sat"))
            result = saturated(OP_ADD_64, result, c);
        else if (part == PART_LOW && a->width == WIDTH_32)
            result = ternary(OP_MAD_32, a, b, c);
        else
            result = add(result, c);
    }
    write_result(translator, whole, result);
}

static struct decoded_value *read_24_bits(struct translator *translator, u32 index,
                                          enum ptx_type type)
{
    struct decoded_value *raised =
        with_constant(OP_SHL_32, read_operand(translator, index, type), 8);
    return with_constant(FOR_SIGN(SHR, type, raised), raised, 8);
}

void translate_multiply_24(struct translator *translator)
{
    enum ptx_type type = take_type(translator, TYPES_OF_32_BITS);
    bool is_high = take_one(translator, "lo hi") == PART_HIGH;
    struct decoded_value *a = read_24_bits(translator, 1, type),
                         *b = read_24_bits(translator, 2, type);
    struct decoded_value *result = multiply(a, b, type, is_high ? PART_WIDE : PART_LOW);
    if (is_high)
        result = unary(OP_LOW_WORD, with_constant(OP_SHR_U64, result, 16));
    if (opcode_of(translator) == PTX_MAD24) {
        struct decoded_value *c = read_operand(translator, 3, type);
        bool saturates = type == PTX_S32 && is_high && take(translator, "sat");
        result = saturates ? saturated(OP_ADD_64, result, c) : add(result, c);
    }
    write_result(translator, type, result);
}

void translate_dot(struct translator *translator)
{
    bool is_four_way = opcode_of(translator) == PTX_DP4A;
    u32 first_byte = is_four_way ? 0 : 2 * take_one(translator, "lo hi");
    bool is_a_signed = is_signed(take_type(translator, TYPES_OF_32_BITS));
    enum ptx_type b_type = is_signed(take_type(translator, TYPES_OF_32_BITS)) ? PTX_S8 : PTX_U8;
    enum ptx_type a_type =
        is_four_way ? (is_a_signed ? PTX_S8 : PTX_U8) : (is_a_signed ? PTX_S16 : PTX_U16);

    struct decoded_value *a = read_operand(translator, 1, PTX_B32),
                         *b = read_operand(translator, 2, PTX_B32);
    struct decoded_value *sum = read_operand(translator, 3, PTX_B32);
    for (u32 i = 0; i < 32 / bits_of(a_type); i++)
        sum = ternary(OP_MAD_32, extend(element_of(a, bits_of(a_type), i), a_type),
                      extend(element_of(b, 8, first_byte + i), b_type), sum);
    write_result(translator, PTX_B32, sum);
}

/* ---- The rest ---- */

void translate_divide(struct translator *translator)
{
    enum ptx_type type = take_type(translator, INTEGERS);
    struct decoded_value *a = read_extended(translator, 1, type),
                         *b = read_extended(translator, 2, type);
    struct decoded_value *result = binary(FOR_SIGN(DIV, type, a), a, b);
    if (opcode_of(translator) == PTX_REM)
        result = subtract(a, multiply(result, b, type, PART_LOW));
    write_result(translator, type, result);
}

void translate_sign(struct translator *translator)
{
    enum ptx_type type = take_type(translator, TYPE_SET(S16) | TYPE_SET(S32) | TYPE_SET(S64));
    struct decoded_value *a = read_extended(translator, 1, type), *result = subtract(like(a, 0), a);
    if (opcode_of(translator) == PTX_ABS)
        result = binary(FOR_WIDTH(MAX_S, a), a, result);
    write_result(translator, type, result);
}

void translate_extreme(struct translator *translator)
{
    enum ptx_type type = take_type(translator, INTEGERS | PACKED_INTEGERS);
    enum ptx_type element = ptx_types[type].element;
    bool rectifies = (type == PTX_S32 || type == PTX_S16X2) && take(translator, "relu");
    struct decoded_value *a = read_operand(translator, 1, type),
                         *b = read_operand(translator, 2, type);
    struct decoded_value *results[2];
    u32 bits = bits_of(element), count = bits_of(type) / bits;
    for (u32 i = 0; i < count; i++) {
        results[i] = extreme(opcode_of(translator) == PTX_MIN, element,
                             extend(element_of(a, bits, i), element),
                             extend(element_of(b, bits, i), element));
        if (rectifies)
            results[i] = with_constant(OP_MAX_S32, results[i], 0);
    }
    write_result(translator, type, pack_elements(results, bits, count));
}

void translate_distance(struct translator *translator)
{
    enum ptx_type type = take_type(translator, INTEGERS);
    struct decoded_value *a = read_extended(translator, 1, type),
                         *b = read_extended(translator, 2, type);
    write_result(translator, type, add(distance(type, a, b), read_operand(translator, 3, type)));
}
