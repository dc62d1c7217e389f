/* mov, which also packs a vector into a scalar, and unpacks one. */
#include "runtime/executor/translate/memory/memory.h"

static void repack(struct translator *translator, struct shape whole, u32 count,
                   struct decoded_value **values)
{
    static const enum ptx_type types[] = {
        [1] = PTX_B8, [2] = PTX_B16, [4] = PTX_B32, [8] = PTX_B64};
    const struct ptx_operand *to = operand_at(translator, 0), *from = operand_at(translator, 1);
    u32 size = whole.size * whole.length / count, each = count / whole.length;
    if ((count != 2 && count != 4) || size == 0)
        translator_reject(translator, translator->instruction->where,
                          "expected a vector of 2 or 4 parts");

    struct decoded_value *parts[LONGEST_VECTOR];
    if (operand_element_count(from) == count) {
        operand_read_vector(translator, from, types[size], count, parts);
        for (u32 i = 0; i < whole.length; i++)
            values[i] = build_pack(parts + i * each, 8 * size, each);
        operand_write_vector(translator, to, whole.type, whole.length, values);
    } else {
        operand_read_vector(translator, from, whole.type, whole.length, values);
        for (u32 i = 0; i < count; i++)
            parts[i] = build_extract(values[i / each], 8 * size, i % each);
        operand_write_vector(translator, to, types[size], count, parts);
    }
}

void translate_move(struct translator *translator)
{
    struct shape shape = modifier_take_shape(translator, STORABLE | TYPE_SET(PRED));
    const struct ptx_operand *to = operand_at(translator, 0), *from = operand_at(translator, 1);
    u32 count =
        operand_element_count(to) > 1 ? operand_element_count(to) : operand_element_count(from);
    struct decoded_value *values[LONGEST_VECTOR];
    if (count > 1 && count != shape.length) {
        repack(translator, shape, count, values);
    } else if (shape.length > 1 && from->kind == PTX_INTEGER) {
        translator_refuse(translator, "constants of 128 bits");
    } else {
        operand_read_vector(translator, from, shape.type, shape.length, values);
        operand_write_vector(translator, to, shape.type, shape.length, values);
    }
}
