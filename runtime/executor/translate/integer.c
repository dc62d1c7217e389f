/* "Integer Arithmetic Instructions", the carry chain, and the scalar video instructions. */
#include "runtime/executor/translate/translate.h"

#include <string.h>

#define PACKED_INTEGERS (TYPE_SET(U16X2) | TYPE_SET(S16X2))

/* The one of four operations, such as MIN_U32 to MIN_S64, that suits a type and a value. */
#define FOR_SIGN(stem, type, value)                                                                \
    (is_signed(type) ? FOR_WIDTH(stem##_S, value) : FOR_WIDTH(stem##_U, value))

struct value *like(const struct value *model, u64 bits)
{
    return constant(model->decoder, model->width, bits);
}

struct value *extend(struct value *a, enum ptx_type type)
{
    if (bits_of(type) == 8)
        return unary(is_signed(type) ? OP_FROM_S8 : OP_FROM_U8, a);
    if (bits_of(type) == 16)
        return unary(is_signed(type) ? OP_FROM_S16 : OP_FROM_U16, a);
    return a;
}

struct value *extend_to_64(struct value *a, enum ptx_type type)
{
    if (a->width == WIDTH_64)
        return a;
    return unary(is_signed(type) ? OP_FROM_S32 : OP_FROM_U32, extend(a, type));
}

struct value *add(struct value *a, struct value *b)
{
    return binary(FOR_WIDTH(ADD_, a), a, b);
}

struct value *subtract(struct value *a, struct value *b)
{
    return binary(FOR_WIDTH(SUB_, a), a, b);
}

struct value *clamp_signed(struct value *a, s64 least, s64 most)
{
    return with_constant(FOR_WIDTH(MIN_S, a), with_constant(FOR_WIDTH(MAX_S, a), a, least), most);
}

/* `opcode` is a 64-bit addition or subtraction. */
static struct value *saturated(enum opcode opcode, struct value *a, struct value *b)
{
    struct value *exact = binary(opcode, unary(OP_FROM_S32, a), unary(OP_FROM_S32, b));
    return unary(OP_LOW_WORD, clamp_signed(exact, INT32_MIN, INT32_MAX));
}

static enum ptx_opcode opcode_of(const struct translator *translator)
{
    return translator->instruction->opcode;
}

/* ---- Addition ---- */

/* As in the hardware, a subtraction adds the complement, so its flag is set if it did not borrow.
 * Only a chain that mixes additions and subtractions can tell. */
static struct value *add_in_chain(struct translator *translator, struct value *a, struct value *b,
                                  bool subtracts, bool takes_carry)
{
    struct value *carry = takes_carry
                              ? choose(variable_read(translator->carry), like(a, 1), like(a, 0))
                              : like(a, subtracts);
    struct value *partial =
        add(a, subtracts ? with_constant(FOR_WIDTH(XOR_, b), b, UINT64_MAX) : b);
    struct value *sum = add(partial, carry);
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
    struct value *a = read_operand(translator, 1, type), *b = read_operand(translator, 2, type);
    struct value *result;
    if (is_chained) {
        result = add_in_chain(translator, a, b, subtracts, takes_carry);
    } else if (type == PTX_S32 && take(translator, "sat")) {
        result = saturated(subtracts ? OP_SUB_64 : OP_ADD_64, a, b);
    } else if (is_packed(type)) {
        struct value *halves[] = {add(a, b), add(element_of(a, 16, 1), element_of(b, 16, 1))};
        result = pack_elements(halves, 16, 2);
    } else {
        result = subtracts ? subtract(a, b) : add(a, b);
    }
    write_result(translator, type, result);
}

/* ---- Multiplication ---- */

enum part { PART_LOW, PART_HIGH, PART_WIDE };

static struct value *multiply(struct value *a, struct value *b, enum ptx_type type, enum part part)
{
    if (part == PART_LOW)
        return binary(FOR_WIDTH(MUL_, a), a, b);
    if (bits_of(type) == 16) {
        struct value *product = binary(OP_MUL_32, extend(a, type), extend(b, type));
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
    enum part part = take_one(translator, bits_of(type) == 64 ? "lo hi" : "lo hi wide");
    if (part == PART_WIDE)
        whole = bits_of(type) == 16 ? PTX_B32 : PTX_B64;
    struct value *a = read_operand(translator, 1, type), *b = read_operand(translator, 2, type);
    struct value *result = multiply(a, b, type, part);
    if (opcode_of(translator) != PTX_MUL) {
        struct value *c = read_operand(translator, 3, whole);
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

static struct value *read_24_bits(struct translator *translator, u32 index, enum ptx_type type)
{
    struct value *raised = with_constant(OP_SHL_32, read_operand(translator, index, type), 8);
    return with_constant(FOR_SIGN(SHR, type, raised), raised, 8);
}

void translate_multiply_24(struct translator *translator)
{
    enum ptx_type type = take_type(translator, TYPES_OF_32_BITS);
    bool is_high = take_one(translator, "lo hi") == PART_HIGH;
    struct value *a = read_24_bits(translator, 1, type), *b = read_24_bits(translator, 2, type);
    struct value *result = multiply(a, b, type, is_high ? PART_WIDE : PART_LOW);
    if (is_high)
        result = unary(OP_LOW_WORD, with_constant(OP_SHR_U64, result, 16));
    if (opcode_of(translator) == PTX_MAD24) {
        struct value *c = read_operand(translator, 3, type);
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

    struct value *a = read_operand(translator, 1, PTX_B32),
                 *b = read_operand(translator, 2, PTX_B32);
    struct value *sum = read_operand(translator, 3, PTX_B32);
    for (u32 i = 0; i < 32 / bits_of(a_type); i++)
        sum = ternary(OP_MAD_32, extend(element_of(a, bits_of(a_type), i), a_type),
                      extend(element_of(b, 8, first_byte + i), b_type), sum);
    write_result(translator, PTX_B32, sum);
}

/* ---- The rest ---- */

void translate_divide(struct translator *translator)
{
    enum ptx_type type = take_type(translator, INTEGERS);
    struct value *a = read_extended(translator, 1, type), *b = read_extended(translator, 2, type);
    struct value *result = binary(FOR_SIGN(DIV, type, a), a, b);
    if (opcode_of(translator) == PTX_REM)
        result = subtract(a, multiply(result, b, type, PART_LOW));
    write_result(translator, type, result);
}

void translate_sign(struct translator *translator)
{
    enum ptx_type type = take_type(translator, TYPE_SET(S16) | TYPE_SET(S32) | TYPE_SET(S64));
    struct value *a = read_extended(translator, 1, type), *result = subtract(like(a, 0), a);
    if (opcode_of(translator) == PTX_ABS)
        result = binary(FOR_WIDTH(MAX_S, a), a, result);
    write_result(translator, type, result);
}

static struct value *extreme(bool is_least, enum ptx_type type, struct value *a, struct value *b)
{
    return binary(is_least ? FOR_SIGN(MIN, type, a) : FOR_SIGN(MAX, type, a), a, b);
}

static struct value *distance(enum ptx_type type, struct value *a, struct value *b)
{
    return subtract(extreme(false, type, a, b), extreme(true, type, a, b));
}

void translate_extreme(struct translator *translator)
{
    enum ptx_type type = take_type(translator, INTEGERS | PACKED_INTEGERS);
    enum ptx_type element = ptx_types[type].element;
    bool rectifies = (type == PTX_S32 || type == PTX_S16X2) && take(translator, "relu");
    struct value *a = read_operand(translator, 1, type), *b = read_operand(translator, 2, type);
    struct value *results[2];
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
    struct value *a = read_extended(translator, 1, type), *b = read_extended(translator, 2, type);
    write_result(translator, type, add(distance(type, a, b), read_operand(translator, 3, type)));
}

/* ---- "Scalar Video Instructions", which we compute in 64 bits ---- */

/* What .b0 to .b3, .h0 or .h1 selects of an operand. */
struct selection {
    u32 bits, index;
};

static struct selection selection_of(const struct ptx_operand *operand)
{
    const char *name = operand->component;
    if (!name || !strchr("bh", name[0]) || !name[1])
        return (struct selection){32, 0};
    return name[0] == 'b' ? (struct selection){8, name[1] & 3}
                          : (struct selection){16, name[1] & 1};
}

static struct value *read_selected(struct translator *translator, u32 index, enum ptx_type type)
{
    struct selection part = selection_of(operand_at(translator, index));
    struct value *value = element_of(read_operand(translator, index, type), part.bits, part.index);
    if (part.bits < 32)
        type = is_signed(type) ? (part.bits == 8 ? PTX_S8 : PTX_S16)
                               : (part.bits == 8 ? PTX_U8 : PTX_U16);
    return extend_to_64(value, type);
}

/* The manual's intermediate result has 34 bits. */
static struct value *shift_video(struct translator *translator, struct value *a, struct value *b)
{
    enum { SPARE_BITS = 64 - 34 };
    bool clamps = take_one(translator, "wrap clamp");
    struct value *count =
        with_constant(clamps ? OP_MIN_U32 : OP_AND_32, unary(OP_LOW_WORD, b), clamps ? 32 : 31);
    if (opcode_of(translator) == PTX_VSHR)
        return binary(OP_SHR_S64, a, count);
    return with_constant(
        OP_SHR_S64, binary(OP_SHL_64, a, with_constant(OP_ADD_32, count, SPARE_BITS)), SPARE_BITS);
}

void translate_video(struct translator *translator)
{
    enum ptx_type type = take_type(translator, TYPES_OF_32_BITS);
    struct value *a = read_selected(translator, 1, take_type(translator, TYPES_OF_32_BITS));
    struct value *b = read_selected(translator, 2, take_type(translator, TYPES_OF_32_BITS));
    enum ptx_opcode opcode = opcode_of(translator);
    struct value *result = opcode == PTX_VADD       ? add(a, b)
                           : opcode == PTX_VSUB     ? subtract(a, b)
                           : opcode == PTX_VABSDIFF ? distance(PTX_S64, a, b)
                           : opcode == PTX_VMIN || opcode == PTX_VMAX
                               ? extreme(opcode == PTX_VMIN, PTX_S64, a, b)
                               : shift_video(translator, a, b);

    struct selection part = selection_of(operand_at(translator, 0));
    s64 range = INT64_C(1) << part.bits, least = is_signed(type) ? -range / 2 : 0;
    if (take(translator, "sat"))
        result = clamp_signed(result, least, least + range - 1);
    int second = take_any(translator, "add min max");
    if (second >= 0) {
        struct value *c = extend_to_64(read_operand(translator, 3, type), type);
        result = second == 0 ? add(result, c) : extreme(second == 1, PTX_S64, result, c);
    }
    result = unary(OP_LOW_WORD, result);
    u32 start = part.bits * part.index;
    if (part.bits < 32)
        result = ternary(OP_MERGE_32, with_constant(OP_SHL_32, result, start),
                         read_operand(translator, 3, type), like(result, (range - 1) << start));
    write_result(translator, type, result);
}
