/* Rules for conversions, and for the pointers and loads that they often sit between. */
#include "middle/passes/scalar/simplify.h"

#include <string.h>

static bool is_extension(const struct ir_value *value)
{
    return value->opcode == IR_SEXT || value->opcode == IR_ZEXT;
}

static bool narrows_for_free(const struct ir_value *value, enum ir_type type)
{
    return ir_is_constant(value) ||
           (is_extension(value) && !ir_type_is_narrower(type, ir_operand(value, 0)->type));
}

static struct ir_value *simplify_truncation(struct ir_builder *builder, enum ir_type type,
                                            struct ir_value *from)
{
    if (is_extension(from) || from->opcode == IR_TRUNC)
        return ir_build_resize(builder, type, ir_operand(from, 0), from->opcode == IR_SEXT);
    if (from->opcode == IR_SELECT && type == IR_I1 && from->type == IR_I8) {
        struct ir_value *if_true = ir_build_resize(builder, type, ir_operand(from, 1), false);
        return ir_build_select(builder, ir_operand(from, 0), if_true,
                               ir_build_resize(builder, type, ir_operand(from, 2), false));
    }
    if (!ir_has_trait(from, IR_ON_INTEGERS) || from->operand_count != 2)
        return NULL;

    struct ir_value *a = ir_operand(from, 0), *b = ir_operand(from, 1);
    uint64_t mask = ir_type_mask(type);
    if (from->opcode == IR_AND && ir_is_constant(b) && (b->bits & mask) == mask)
        return ir_build_resize(builder, type, a, false);
    for (uint32_t i = 0; from->opcode == IR_OR && i < 2; i++) {
        if ((range_possible_bits(ir_operand(from, i)) & mask) == 0)
            return ir_build_resize(builder, type, ir_operand(from, 1 - i), false);
    }

    /* The low bits of these results depend only on the low bits of the operands. */
    bool is_modular = ir_opcode_is_modular(from->opcode) ||
                      (from->opcode == IR_SHL && ir_is_constant(b) &&
                       b->bits < ir_type_bits(type) && ir_type_is_narrower(IR_I8, type));
    bool is_free_a = narrows_for_free(a, type), is_free_b = narrows_for_free(b, type);
    if (!is_modular || type == IR_I1 || !ir_has_one_use(from) ||
        !(type == IR_I32 ? is_free_a || is_free_b : is_free_a && is_free_b))
        return NULL;
    a = ir_build_resize(builder, type, a, false);
    return ir_build_binary(builder, from->opcode, a, ir_build_resize(builder, type, b, false));
}

static struct ir_value *simplify_extension(struct ir_builder *builder, const struct ir_value *value,
                                           struct ir_value *from)
{
    bool is_signed = value->opcode == IR_SEXT;
    if (from->opcode == IR_ZEXT || (from->opcode == IR_SEXT && is_signed))
        return ir_build_convert(builder, from->opcode, value->type, ir_operand(from, 0));
    if (from->opcode == IR_TRUNC) {
        struct ir_value *wide = ir_operand(from, 0);
        struct value_range range = range_of(wide);
        int64_t high = (int64_t)(ir_type_mask(from->type) >> is_signed);
        if (range.high <= high && range.low >= (is_signed ? -high - 1 : 0))
            return ir_build_resize(builder, value->type, wide, true);
        if (!is_signed && wide->type == value->type && ir_type_is_narrow(from->type))
            return ir_build_with_constant(builder, IR_AND, wide, high);
    }
    /* Prefer sext, since the address analysis (polynomial.c) can look through it. */
    if (!is_signed && from->type == IR_I32 && range_is_non_negative(from))
        return ir_build_convert(builder, IR_SEXT, value->type, from);
    return NULL;
}

/* A double has more than twice a float's digits, so one operation on floats gives the same float in
 * either precision (Figueroa, "When is double rounding innocuous?", 1995). */
static struct ir_value *simplify_narrowing(struct ir_builder *builder, const struct ir_value *from)
{
    if (from->opcode == IR_FCONVERT)
        return ir_operand(from, 0);
    bool is_innocuous = from->opcode == IR_FADD || from->opcode == IR_FSUB ||
                        from->opcode == IR_FMUL || from->opcode == IR_FNEG ||
                        from->opcode == IR_FABS;
    if (!is_innocuous || !ir_has_one_use(from))
        return NULL;
    struct ir_value *operands[2];
    for (uint32_t i = 0; i < from->operand_count; i++) {
        const struct ir_value *operand = ir_operand(from, i);
        if (operand->opcode == IR_FCONVERT)
            operands[i] = ir_operand(operand, 0);
        else if (ir_is_constant(operand) &&
                 ir_float_value(operand) == (float)ir_float_value(operand))
            operands[i] = ir_float_constant(builder->function, IR_F32, ir_float_value(operand));
        else
            return NULL;
    }
    return ir_build(builder, from->opcode, IR_F32, from->operand_count, operands);
}

static struct ir_value *simplify_bitcast(struct ir_builder *builder, enum ir_type type,
                                         struct ir_value *from)
{
    if (from->opcode == IR_BITCAST)
        return ir_build_convert(builder, IR_BITCAST, type, ir_operand(from, 0));
    if (from->opcode != IR_LOAD || !ir_has_one_use(from))
        return NULL;
    from->type = type;
    return from;
}

struct ir_value *simplify_conversion(struct ir_builder *builder, struct ir_value *value)
{
    struct ir_value *from = ir_operand(value, 0);
    switch (value->opcode) {
    case IR_TRUNC:
        return simplify_truncation(builder, value->type, from);
    case IR_SEXT:
    case IR_ZEXT:
        return simplify_extension(builder, value, from);
    case IR_FCONVERT:
        return value->type == IR_F32 ? simplify_narrowing(builder, from) : NULL;
    case IR_STOF:
    case IR_UTOF:
        if (from->opcode == IR_ZEXT && ir_operand(from, 0)->type == IR_I1) {
            return ir_build_select(builder, ir_operand(from, 0),
                                   ir_float_constant(builder->function, value->type, 1),
                                   ir_constant(builder->function, value->type, 0));
        }
        return NULL;
    case IR_BITCAST:
        return simplify_bitcast(builder, value->type, from);
    case IR_SPACECAST:
        return from->opcode == IR_SPACECAST && ir_operand(from, 0)->type == value->type
                   ? ir_operand(from, 0)
                   : NULL;
    default:
        return NULL;
    }
}

/* Whether it adds a constant without overflow. Adding to bits that are zero carries nothing. */
static bool is_exact_sum(const struct ir_value *sum, bool is_signed)
{
    if (!ir_is_with_constant(sum, IR_ADD))
        return false;
    const struct ir_value *addend = ir_operand(sum, 1);
    return (is_signed && sum->flags & IR_NO_SIGNED_WRAP) ||
           (ir_signed_value(addend) > 0 &&
            (range_possible_bits(ir_operand(sum, 0)) & addend->bits) == 0);
}

/* &p[i + 1] is &p[i] and a constant, unless i + 1 may overflow before it is extended. */
static struct ir_value *peel_constant(struct ir_builder *builder, struct ir_value *pointer,
                                      struct ir_value *bytes)
{
    uint64_t scale = 1;
    struct ir_value *sum = bytes;
    if (ir_is_with_constant(sum, IR_MUL) ||
        (ir_is_with_constant(sum, IR_SHL) && ir_operand(sum, 1)->bits < 32)) {
        uint64_t bits = ir_operand(sum, 1)->bits;
        scale = sum->opcode == IR_MUL ? bits : UINT64_C(1) << bits;
        sum = ir_operand(sum, 0);
    }
    bool is_signed = sum->opcode != IR_ZEXT;
    if (is_extension(sum) && is_exact_sum(ir_operand(sum, 0), is_signed))
        sum = ir_operand(sum, 0);
    if (!ir_is_with_constant(sum, IR_ADD))
        return NULL;
    struct ir_value *index = ir_build_resize(builder, bytes->type, ir_operand(sum, 0), is_signed);
    pointer =
        ir_build_offset(builder, pointer, ir_build_with_constant(builder, IR_MUL, index, scale));
    return ir_build_offset(
        builder, pointer,
        simplify_constant(builder, bytes, scale * ir_signed_value(ir_operand(sum, 1))));
}

/* Constant offsets go last, where a load or a store adds them for free. */
struct ir_value *simplify_offset(struct ir_builder *builder, struct ir_value *offset)
{
    struct ir_value *pointer = ir_operand(offset, 0), *bytes = ir_operand(offset, 1);
    if (ir_is_bits(bytes, 0))
        return pointer;
    struct ir_value *peeled = peel_constant(builder, pointer, bytes);
    if (peeled || !ir_is_with_constant(pointer, IR_OFFSET))
        return peeled;
    struct ir_value *base = ir_operand(pointer, 0), *constant = ir_operand(pointer, 1);
    if (ir_is_constant(bytes))
        return ir_build_offset(builder, base,
                               simplify_constant(builder, bytes, constant->bits + bytes->bits));
    return ir_build_offset(builder, ir_build_offset(builder, base, bytes), constant);
}

/* A load from a constant table is the constant, or the address, that is there. */
struct ir_value *simplify_load(struct ir_builder *builder, struct ir_value *load)
{
    int64_t offset = 0;
    struct ir_value *base = ir_strip_offsets(ir_operand(load, 0), &offset);
    while (base->opcode == IR_SPACECAST)
        base = ir_strip_offsets(ir_operand(base, 0), &offset);
    const struct ir_global *global = ir_as_global(base);
    if (!global || !global->is_read_only || global->symbol.linkage == IR_EXTERNAL ||
        load->flags & IR_VOLATILE || load->type == IR_TUPLE)
        return NULL;
    uint64_t start = offset, bits = 0;
    if (start > global->size || load->size > global->size - start)
        return NULL;

    ARRAY_FOR_EACH(relocation, &global->relocations) {
        if (relocation->offset == start && load->size == 8) {
            struct ir_value *target =
                ir_build_generic(builder, ir_address(builder->function, relocation->target));
            return ir_build_convert(builder, IR_BITCAST, load->type,
                                    ir_build_constant_offset(builder, target, relocation->addend));
        }
        if (relocation->offset < start + load->size && start < relocation->offset + 8)
            return NULL;
    }
    if (global->bytes)
        memcpy(&bits, global->bytes + start, load->size);
    return ir_constant(builder->function, load->type, bits);
}
