/* "Logic and Shift Instructions", and the others that treat a value as bits. A shift by the width
 * or more shifts everything out, which many of these rely on. */
#include "runtime/executor/translate/translate.h"

void translate_logic(struct translator *translator)
{
    enum ptx_opcode opcode = opcode_of(translator);
    enum ptx_type type = take_type(translator, BITS | (opcode == PTX_CNOT ? 0 : TYPE_SET(PRED)));
    struct decoded_value *a = read_operand(translator, 1, type);
    if (opcode == PTX_CNOT) {
        write_result(translator, type, choose(is_zero(extend(a, type)), like(a, 1), like(a, 0)));
        return;
    }

    struct decoded_value *b =
        opcode == PTX_NOT ? like(a, UINT64_MAX) : read_operand(translator, 2, type);
    enum opcode on_bits = opcode == PTX_AND  ? FOR_WIDTH(AND_, a)
                          : opcode == PTX_OR ? FOR_WIDTH(OR_, a)
                                             : FOR_WIDTH(XOR_, a);
    enum opcode on_truths = opcode == PTX_AND  ? OP_AND_PREDICATE
                            : opcode == PTX_OR ? OP_OR_PREDICATE
                                               : OP_XOR_PREDICATE;
    write_result(translator, type, binary(type == PTX_PRED ? on_truths : on_bits, a, b));
}

/* The first input chooses between the two halves of a truth table with `size` entries. */
static struct decoded_value *look_up(u32 table, u32 size, struct decoded_value **inputs)
{
    u32 half = size / 2, all = (1U << half) - 1, low = table & all, high = table >> half & all;
    if (low == 0 && high == all)
        return inputs[0];
    if (low == high && (low == 0 || low == all))
        return like(inputs[0], low ? UINT32_MAX : 0);
    if (low == high)
        return look_up(low, half, inputs + 1);
    if (size == 2)
        return with_constant(OP_XOR_32, inputs[0], UINT32_MAX);
    return ternary(OP_MERGE_32, look_up(high, half, inputs + 1), look_up(low, half, inputs + 1),
                   inputs[0]);
}

void translate_table_logic(struct translator *translator)
{
    enum ptx_type type = take_type(translator, TYPE_SET(B32));
    struct decoded_value *inputs[3];
    for (u32 i = 0; i < 3; i++)
        inputs[i] = read_operand(translator, 1 + i, type);
    struct decoded_value *result = look_up(read_immediate(translator, 4) & 255, 8, inputs);
    int combination = take_any(translator, "and or");
    if (combination < 0)
        write_result(translator, type, result);
    else
        write_results(translator, type, result,
                      binary(combination ? OP_OR_PREDICATE : OP_AND_PREDICATE,
                             negation(is_zero(result)), read_operand(translator, 5, PTX_PRED)));
}

/* ---- Shifts ---- */

void translate_shift(struct translator *translator)
{
    enum ptx_type type =
        take_type(translator, opcode_of(translator) == PTX_SHL ? BITS : BITS | INTEGERS);
    struct decoded_value *a = read_operand(translator, 1, type);
    struct decoded_value *count = read_operand(translator, 2, PTX_U32);
    write_result(translator, type,
                 opcode_of(translator) == PTX_SHL
                     ? binary(FOR_WIDTH(SHL_, a), a, count)
                     : binary(FOR_SIGN(SHR, type, a), extend(a, type), count));
}

/* A count of bits under .clamp or .wrap. */
static struct decoded_value *read_count(struct translator *translator, u32 index, bool clamps)
{
    return with_constant(clamps ? OP_MIN_U32 : OP_AND_32, read_operand(translator, index, PTX_U32),
                         clamps ? 32 : 31);
}

void translate_funnel(struct translator *translator)
{
    enum opcode opcode = take_one(translator, "l r") ? OP_FUNNEL_RIGHT : OP_FUNNEL_LEFT;
    enum ptx_type type = take_type(translator, TYPE_SET(B32));
    write_result(translator, type,
                 ternary(opcode, read_operand(translator, 1, type),
                         read_operand(translator, 2, type),
                         read_count(translator, 3, take_one(translator, "wrap clamp"))));
}

/* ---- Counting ---- */

/* The position of the highest bit that differs from the sign, or -1. */
static struct decoded_value *highest_bit(struct decoded_value *a, enum ptx_type type)
{
    a = extend_to_64(a, type);
    if (is_signed(type))
        a = binary(OP_XOR_64, a, with_constant(OP_SHR_S64, a, 63));
    struct decoded_value *zeros = unary(OP_LEADING_ZEROS, a);
    return subtract(like(zeros, 63), zeros);
}

void translate_count(struct translator *translator)
{
    enum ptx_opcode opcode = opcode_of(translator);
    enum ptx_type type = take_type(translator, opcode == PTX_BFIND ? WIDE_INTEGERS : WIDE_BITS);
    struct decoded_value *a = read_operand(translator, 1, type), *result;
    if (opcode == PTX_POPC) {
        result = unary(OP_COUNT_ONES, element_of(a, 32, 0));
        if (type == PTX_B64)
            result = add(result, unary(OP_COUNT_ONES, element_of(a, 32, 1)));
    } else {
        result = highest_bit(a, type);
        struct decoded_value *from_top = subtract(like(result, bits_of(type) - 1), result);
        if (opcode == PTX_CLZ)
            result = from_top;
        else if (take(translator, "shiftamt"))
            result = choose(with_constant(OP_EQUAL_32, result, UINT32_MAX), result, from_top);
    }
    write_result(translator, PTX_U32, result);
}

static void translate_ternary(struct translator *translator, enum opcode opcode, enum ptx_type type)
{
    write_result(translator, type,
                 ternary(opcode, read_operand(translator, 1, type),
                         read_operand(translator, 2, PTX_B32),
                         read_operand(translator, 3, PTX_B32)));
}

void translate_find_nth(struct translator *translator)
{
    translate_ternary(translator, OP_FIND_NTH_ONE, take_type(translator, TYPE_SET(B32)));
}

void translate_reverse(struct translator *translator)
{
    enum ptx_type type = take_type(translator, WIDE_BITS);
    struct decoded_value *a = read_operand(translator, 1, type), *words[2];
    u32 count = bits_of(type) / 32;
    for (u32 i = 0; i < count; i++)
        words[count - 1 - i] = unary(OP_REVERSE_BITS, element_of(a, 32, i));
    write_result(translator, type, pack_elements(words, 32, count));
}

/* ---- Fields ---- */

void translate_extract(struct translator *translator)
{
    static const enum opcode opcodes[PTX_TYPE_COUNT] = {[PTX_U32] = OP_EXTRACT_U32,
                                                        [PTX_U64] = OP_EXTRACT_U64,
                                                        [PTX_S32] = OP_EXTRACT_S32,
                                                        [PTX_S64] = OP_EXTRACT_S64};
    enum ptx_type type = take_type(translator, WIDE_INTEGERS);
    translate_ternary(translator, opcodes[type], type);
}

static struct decoded_value *field_mask(const struct decoded_value *model,
                                        struct decoded_value *start, struct decoded_value *length)
{
    struct decoded_value *one = like(model, 1);
    enum opcode shift = FOR_WIDTH(SHL_, model);
    return binary(shift, subtract(binary(shift, one, length), one), start);
}

void translate_insert(struct translator *translator)
{
    enum ptx_type type = take_type(translator, WIDE_BITS);
    struct decoded_value *field = read_operand(translator, 1, type);
    struct decoded_value *start = extend(read_operand(translator, 3, PTX_U32), PTX_U8);
    struct decoded_value *mask =
        field_mask(field, start, extend(read_operand(translator, 4, PTX_U32), PTX_U8));
    write_result(translator, type,
                 ternary(FOR_WIDTH(MERGE_, field), binary(FOR_WIDTH(SHL_, field), field, start),
                         read_operand(translator, 2, type), mask));
}

void translate_extend(struct translator *translator)
{
    enum ptx_type type = take_type(translator, TYPES_OF_32_BITS);
    struct decoded_value *a = read_operand(translator, 1, type);
    write_result(translator, type,
                 ternary(is_signed(type) ? OP_EXTRACT_S32 : OP_EXTRACT_U32, a, like(a, 0),
                         read_count(translator, 2, take_one(translator, "wrap clamp"))));
}

void translate_mask(struct translator *translator)
{
    enum ptx_type type = take_type(translator, TYPE_SET(B32));
    bool clamps = take_one(translator, "wrap clamp");
    struct decoded_value *start = read_count(translator, 1, clamps);
    write_result(translator, type, field_mask(start, start, read_count(translator, 2, clamps)));
}

/* Each mode is four ordinary selectors, of which the low bits of c pick one. */
void translate_permute(struct translator *translator)
{
    static const u64 modes[] = {0x6543543243213210, 0x0123701267015670, 0x3333222211110000,
                                0x3333322232113210, 0x3210221011100000, 0x3232101032321010};
    enum ptx_type type = take_type(translator, TYPE_SET(B32));
    struct decoded_value *selectors = read_operand(translator, 3, type);
    int mode = take_any(translator, "f4e b4e rc8 ecl ecr rc16");
    if (mode >= 0) {
        struct decoded_value *start =
            with_constant(OP_SHL_32, with_constant(OP_AND_32, selectors, 3), 4);
        selectors =
            unary(OP_LOW_WORD,
                  binary(OP_SHR_U64, constant(translator->decoder, WIDTH_64, modes[mode]), start));
    }
    write_result(translator, type,
                 ternary(OP_PERMUTE_BYTES, read_operand(translator, 1, type),
                         read_operand(translator, 2, type), selectors));
}
