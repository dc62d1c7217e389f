/* "Logic and Shift Instructions", and the others that treat a value as bits. A shift by the width
 * or more shifts everything out, which many of these rely on. */
#include "runtime/executor/translate/translate.h"

void translate_logic(struct translator *translator)
{
    enum ptx_opcode opcode = opcode_of(translator);
    enum ptx_type type =
        modifier_take_type(translator, BITS | (opcode == PTX_CNOT ? 0 : TYPE_SET(PRED)));
    struct decoded_value *a = operand_read(translator, 1, type);
    if (opcode == PTX_CNOT) {
        operand_write_result(translator, type,
                             build_select(build_is_zero(build_extend(a, type)),
                                          build_constant_like(a, 1), build_constant_like(a, 0)));
        return;
    }

    struct decoded_value *b =
        opcode == PTX_NOT ? build_constant_like(a, UINT64_MAX) : operand_read(translator, 2, type);
    enum opcode on_bits = opcode == PTX_AND  ? FOR_WIDTH(AND_, a)
                          : opcode == PTX_OR ? FOR_WIDTH(OR_, a)
                                             : FOR_WIDTH(XOR_, a);
    enum opcode on_truths = opcode == PTX_AND  ? OP_AND_PREDICATE
                            : opcode == PTX_OR ? OP_OR_PREDICATE
                                               : OP_XOR_PREDICATE;
    operand_write_result(translator, type,
                         build_binary(type == PTX_PRED ? on_truths : on_bits, a, b));
}

/* The first input chooses between the two halves of a truth table with `size` entries. */
static struct decoded_value *look_up(u32 table, u32 size, struct decoded_value **inputs)
{
    u32 half = size / 2, all = (1U << half) - 1, low = table & all, high = table >> half & all;
    if (low == 0 && high == all)
        return inputs[0];
    if (low == high && (low == 0 || low == all))
        return build_constant_like(inputs[0], low ? UINT32_MAX : 0);
    if (low == high)
        return look_up(low, half, inputs + 1);
    if (size == 2)
        return build_with_constant(OP_XOR_32, inputs[0], UINT32_MAX);
    return build_ternary(OP_MERGE_32, look_up(high, half, inputs + 1),
                         look_up(low, half, inputs + 1), inputs[0]);
}

void translate_table_logic(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, TYPE_SET(B32));
    struct decoded_value *inputs[3];
    for (u32 i = 0; i < 3; i++)
        inputs[i] = operand_read(translator, 1 + i, type);
    struct decoded_value *result = look_up(operand_read_immediate(translator, 4) & 255, 8, inputs);
    int combination = modifier_take_any(translator, "and or");
    if (combination < 0)
        operand_write_result(translator, type, result);
    else
        operand_write_results(translator, type, result,
                              build_binary(combination ? OP_OR_PREDICATE : OP_AND_PREDICATE,
                                           build_not(build_is_zero(result)),
                                           operand_read(translator, 5, PTX_PRED)));
}

/* ---- Shifts ---- */

void translate_shift(struct translator *translator)
{
    enum ptx_type type =
        modifier_take_type(translator, opcode_of(translator) == PTX_SHL ? BITS : BITS | INTEGERS);
    struct decoded_value *a = operand_read(translator, 1, type);
    struct decoded_value *count = operand_read(translator, 2, PTX_U32);
    operand_write_result(translator, type,
                         opcode_of(translator) == PTX_SHL
                             ? build_binary(FOR_WIDTH(SHL_, a), a, count)
                             : build_binary(FOR_SIGN(SHR, type, a), build_extend(a, type), count));
}

/* A count of bits under .clamp or .wrap. */
static struct decoded_value *read_count(struct translator *translator, u32 index, bool clamps)
{
    return build_with_constant(clamps ? OP_MIN_U32 : OP_AND_32,
                               operand_read(translator, index, PTX_U32), clamps ? 32 : 31);
}

void translate_funnel(struct translator *translator)
{
    enum opcode opcode = modifier_take_one(translator, "l r") ? OP_FUNNEL_RIGHT : OP_FUNNEL_LEFT;
    enum ptx_type type = modifier_take_type(translator, TYPE_SET(B32));
    operand_write_result(
        translator, type,
        build_ternary(opcode, operand_read(translator, 1, type), operand_read(translator, 2, type),
                      read_count(translator, 3, modifier_take_one(translator, "wrap clamp"))));
}

/* ---- Counting ---- */

/* The position of the highest bit that differs from the sign, or -1. */
static struct decoded_value *highest_bit(struct decoded_value *a, enum ptx_type type)
{
    a = build_extend_to_64(a, type);
    if (is_signed(type))
        a = build_binary(OP_XOR_64, a, build_with_constant(OP_SHR_S64, a, 63));
    struct decoded_value *zeros = build_unary(OP_LEADING_ZEROS, a);
    return build_subtract(build_constant_like(zeros, 63), zeros);
}

void translate_count(struct translator *translator)
{
    enum ptx_opcode opcode = opcode_of(translator);
    enum ptx_type type =
        modifier_take_type(translator, opcode == PTX_BFIND ? WIDE_INTEGERS : WIDE_BITS);
    struct decoded_value *a = operand_read(translator, 1, type), *result;
    if (opcode == PTX_POPC) {
        result = build_unary(OP_COUNT_ONES, build_extract(a, 32, 0));
        if (type == PTX_B64)
            result = build_add(result, build_unary(OP_COUNT_ONES, build_extract(a, 32, 1)));
    } else {
        result = highest_bit(a, type);
        struct decoded_value *from_top =
            build_subtract(build_constant_like(result, bits_of(type) - 1), result);
        if (opcode == PTX_CLZ)
            result = from_top;
        else if (modifier_take(translator, "shiftamt"))
            result = build_select(build_with_constant(OP_EQUAL_32, result, UINT32_MAX), result,
                                  from_top);
    }
    operand_write_result(translator, PTX_U32, result);
}

static void translate_ternary(struct translator *translator, enum opcode opcode, enum ptx_type type)
{
    operand_write_result(translator, type,
                         build_ternary(opcode, operand_read(translator, 1, type),
                                       operand_read(translator, 2, PTX_B32),
                                       operand_read(translator, 3, PTX_B32)));
}

void translate_find_nth(struct translator *translator)
{
    translate_ternary(translator, OP_FIND_NTH_ONE, modifier_take_type(translator, TYPE_SET(B32)));
}

void translate_reverse(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, WIDE_BITS);
    struct decoded_value *a = operand_read(translator, 1, type), *words[2];
    u32 count = bits_of(type) / 32;
    for (u32 i = 0; i < count; i++)
        words[count - 1 - i] = build_unary(OP_REVERSE_BITS, build_extract(a, 32, i));
    operand_write_result(translator, type, build_pack(words, 32, count));
}

/* ---- Fields ---- */

void translate_extract(struct translator *translator)
{
    static const enum opcode opcodes[PTX_TYPE_COUNT] = {[PTX_U32] = OP_EXTRACT_U32,
                                                        [PTX_U64] = OP_EXTRACT_U64,
                                                        [PTX_S32] = OP_EXTRACT_S32,
                                                        [PTX_S64] = OP_EXTRACT_S64};
    enum ptx_type type = modifier_take_type(translator, WIDE_INTEGERS);
    translate_ternary(translator, opcodes[type], type);
}

static struct decoded_value *field_mask(const struct decoded_value *model,
                                        struct decoded_value *start, struct decoded_value *length)
{
    struct decoded_value *one = build_constant_like(model, 1);
    enum opcode shift = FOR_WIDTH(SHL_, model);
    return build_binary(shift, build_subtract(build_binary(shift, one, length), one), start);
}

void translate_insert(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, WIDE_BITS);
    struct decoded_value *field = operand_read(translator, 1, type);
    struct decoded_value *start = build_extend(operand_read(translator, 3, PTX_U32), PTX_U8);
    struct decoded_value *mask =
        field_mask(field, start, build_extend(operand_read(translator, 4, PTX_U32), PTX_U8));
    operand_write_result(translator, type,
                         build_ternary(FOR_WIDTH(MERGE_, field),
                                       build_binary(FOR_WIDTH(SHL_, field), field, start),
                                       operand_read(translator, 2, type), mask));
}

void translate_extend(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, TYPES_OF_32_BITS);
    struct decoded_value *a = operand_read(translator, 1, type);
    operand_write_result(
        translator, type,
        build_ternary(is_signed(type) ? OP_EXTRACT_S32 : OP_EXTRACT_U32, a,
                      build_constant_like(a, 0),
                      read_count(translator, 2, modifier_take_one(translator, "wrap clamp"))));
}

void translate_mask(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, TYPE_SET(B32));
    bool clamps = modifier_take_one(translator, "wrap clamp");
    struct decoded_value *start = read_count(translator, 1, clamps);
    operand_write_result(translator, type,
                         field_mask(start, start, read_count(translator, 2, clamps)));
}

/* Each mode is four ordinary selectors, of which the low bits of c pick one. */
void translate_permute(struct translator *translator)
{
    static const u64 modes[] = {0x6543543243213210, 0x0123701267015670, 0x3333222211110000,
                                0x3333322232113210, 0x3210221011100000, 0x3232101032321010};
    enum ptx_type type = modifier_take_type(translator, TYPE_SET(B32));
    struct decoded_value *selectors = operand_read(translator, 3, type);
    int mode = modifier_take_any(translator, "f4e b4e rc8 ecl ecr rc16");
    if (mode >= 0) {
        struct decoded_value *start =
            build_with_constant(OP_SHL_32, build_with_constant(OP_AND_32, selectors, 3), 4);
        selectors = build_unary(
            OP_LOW_WORD,
            build_binary(OP_SHR_U64, build_constant(translator->decoder, WIDTH_64, modes[mode]),
                         start));
    }
    operand_write_result(translator, type,
                         build_ternary(OP_PERMUTE_BYTES, operand_read(translator, 1, type),
                                       operand_read(translator, 2, type), selectors));
}
