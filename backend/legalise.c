/* Legalisation: rewrites, still in the IR, what PTX has no instruction for.
 *
 *  - Aggregates are copied and passed piece by piece.
 *  - An access that is not aligned to its size becomes several that are.
 *  - PTX has no arithmetic on bytes or predicates, and converts floats only to whole words, so
 *    such work is done in 32 bits:
 *
 *        %q = udiv i8 %a, %b     =>     %q = trunc i8 (udiv i32 (zext %a), (zext %b))
 *
 * Adding or masking bytes needs no help: the low bits of a result depend only on the low bits of
 * its operands.
 */
#include "backend/machine.h"
#include "middle/passes/passes.h"

static bool is_signed(const struct ir_value *value)
{
    switch (value->opcode) {
    case IR_SMULHI:
    case IR_SDIV:
    case IR_SREM:
    case IR_SSHR:
    case IR_SMIN:
    case IR_SMAX:
    case IR_ABS:
    case IR_STOF:
        return true;
    default:
        return value->opcode == IR_COMPARE && value->predicate & IR_AS_SIGNED;
    }
}

static bool has_narrow_operands(const struct ir_value *value)
{
    enum ir_opcode opcode = value->opcode;
    if (!ir_has_trait(value, IR_ON_INTEGERS) && opcode != IR_COMPARE && opcode != IR_STOF &&
        opcode != IR_UTOF)
        return false;
    enum ir_type type = ir_operand(value, 0)->type;
    if ((type != IR_I1 && type != IR_I8) || opcode == IR_AND || opcode == IR_OR || opcode == IR_XOR)
        return false;
    return type == IR_I1 || (opcode != IR_ADD && opcode != IR_SUB && opcode != IR_MUL);
}

static struct ir_value *widened(struct ir_builder *builder, struct ir_value *value, bool as_signed)
{
    if (ir_is_constant(value))
        return ir_constant(builder->function, IR_I32,
                           as_signed ? (uint64_t)ir_signed_value(value) : value->bits);
    return ir_build_resize(builder, IR_I32, value, as_signed);
}

/* Makes the instruction compute an i32, which is then cut down for its users. */
static void widen_result(struct ir_value *value)
{
    struct ir_builder builder = ir_builder_after(value);
    struct ir_value *narrow = ir_build(&builder, IR_TRUNC, value->type, 0, NULL);
    ir_replace_uses(value, narrow);
    ir_add_operand(builder.function, narrow, value);
    value->type = IR_I32;
}

static void widen_operands(struct ir_value *value)
{
    struct ir_builder builder = ir_builder_before(value);
    bool as_signed = is_signed(value);
    unsigned bits = ir_type_bits(ir_operand(value, 0)->type);
    for (uint32_t i = 0; i < value->operand_count; i++)
        ir_set_operand(value, i, widened(&builder, ir_operand(value, i), as_signed));

    if (value->opcode == IR_SMULHI || value->opcode == IR_UMULHI) {
        ir_set_operand(
            value, 0,
            ir_build_binary(&builder, IR_MUL, ir_operand(value, 0), ir_operand(value, 1)));
        ir_set_operand(value, 1, ir_constant(builder.function, IR_I32, bits));
        ir_set_opcode(value, IR_SSHR);
    }
    if (ir_has_trait(value, IR_ON_INTEGERS))
        widen_result(value);
}

static void split_load(struct ir_value *load)
{
    struct ir_builder builder = ir_builder_before(load);
    enum ir_type type = ir_bits_type(load->type);
    struct ir_value *whole = NULL;
    for (uint32_t at = 0; at < load->size; at += load->alignment) {
        struct ir_value *address = ir_build_constant_offset(&builder, ir_operand(load, 0), at);
        struct ir_value *piece =
            ir_build_load(&builder, ir_integer_type(load->alignment), address, load->alignment);
        piece->flags = load->flags;
        piece = ir_build_resize(&builder, type, piece, false);
        whole = whole ? ir_build_binary(&builder, IR_OR, whole,
                                        ir_build_with_constant(&builder, IR_SHL, piece, 8 * at))
                      : piece;
    }
    ir_replace(load, ir_build_convert(&builder, IR_BITCAST, load->type, whole));
}

static void split_store(struct ir_value *store)
{
    struct ir_builder builder = ir_builder_before(store);
    struct ir_value *whole =
        ir_build_convert(&builder, IR_BITCAST, ir_integer_type(store->size), ir_operand(store, 1));
    for (uint32_t at = 0; at < store->size; at += store->alignment) {
        struct ir_value *piece =
            at > 0 ? ir_build_with_constant(&builder, IR_USHR, whole, 8 * at) : whole;
        piece = ir_build_resize(&builder, ir_integer_type(store->alignment), piece, false);
        struct ir_value *address = ir_build_constant_offset(&builder, ir_operand(store, 0), at);
        ir_build_store(&builder, address, piece, store->alignment)->flags = store->flags;
    }
    ir_remove(store);
}

/* There is no selp for predicates. */
static void select_by_logic(struct ir_value *select)
{
    struct ir_builder builder = ir_builder_before(select);
    struct ir_value *condition = ir_operand(select, 0);
    struct ir_value *if_true = ir_build_binary(&builder, IR_AND, condition, ir_operand(select, 1));
    struct ir_value *opposite = ir_build_with_constant(&builder, IR_XOR, condition, 1);
    struct ir_value *if_false = ir_build_binary(&builder, IR_AND, opposite, ir_operand(select, 2));
    ir_replace(select, ir_build_binary(&builder, IR_OR, if_true, if_false));
}

void legalise_function(struct ir_function *function)
{
    pass_apply(pass_split_calls, function);
    pass_apply(pass_expand_copies, function);
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (value->opcode == IR_LOAD && value->alignment < value->size)
            split_load(value);
        else if (value->opcode == IR_STORE && value->alignment < value->size)
            split_store(value);
        else if (value->opcode == IR_SELECT && value->type == IR_I1)
            select_by_logic(value);
        else if ((value->opcode == IR_FTOS || value->opcode == IR_FTOU) &&
                 ir_type_is_narrow(value->type))
            widen_result(value);
        else if (has_narrow_operands(value))
            widen_operands(value);
    }
}
