/* Scalarising aggregate arguments and results. Until now an aggregate argument or result has been
 * an address, which keeps the variable in memory. PTX passes the bytes, so they are loaded and
 * stored here, where sroa can see it:
 *
 *     call @f, %s       =>      %a = load i32 %s
 *                               %b = load i32 (offset %s, 4)
 *                               call @f, (pack %a, %b)
 */
#include "middle/passes/passes.h"

static enum ir_type piece_type(const struct ir_passing *passing)
{
    return ir_integer_type(
        ir_alignment_at(passing->alignment == 8 ? 8 : 4, passing->alignment | passing->size));
}

static bool pack_operand(struct ir_value *user, uint32_t index, const struct ir_passing *passing)
{
    struct ir_value *address = ir_operand(user, index);
    if (passing->type != IR_TUPLE || address->type == IR_TUPLE)
        return false;
    struct ir_builder builder = ir_builder_before(user);
    struct ir_value *pack = ir_build(&builder, IR_PACK, IR_TUPLE, 0, NULL);
    enum ir_type type = piece_type(passing);
    builder.before = pack;
    for (uint32_t at = 0; at < passing->size; at += ir_type_size(type)) {
        ir_add_operand(builder.function, pack,
                       ir_build_load(&builder, type,
                                     ir_build_constant_offset(&builder, address, at),
                                     ir_alignment_at(passing->alignment, at)));
    }
    ir_set_operand(user, index, pack);
    return true;
}

static bool unpack_result(struct ir_value *call)
{
    const struct ir_passing *passing = &call->signature->result;
    if (passing->type != IR_TUPLE || call->type == IR_TUPLE)
        return false;
    struct ir_value *address = ir_operand(call, call->operand_count - 1);
    ir_remove_operand(call, call->operand_count - 1);
    call->type = IR_TUPLE;

    struct ir_builder extracts = ir_builder_after(call), stores = extracts;
    enum ir_type type = piece_type(passing);
    for (uint32_t at = 0; at < passing->size; at += ir_type_size(type)) {
        struct ir_value *piece = ir_build_extract(&extracts, type, call, at / ir_type_size(type));
        ir_build_store(&stores, ir_build_constant_offset(&stores, address, at), piece,
                       ir_alignment_at(passing->alignment, at));
        extracts.before = piece->next;
    }
    return true;
}

bool pass_split_calls(struct ir_function *function, struct arena *scratch)
{
    (void)scratch;
    if (!ir_contains(function, IR_CALL) && function->signature->result.type != IR_TUPLE)
        return false;
    bool changed = false;
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (value->opcode == IR_RETURN && value->operand_count > 0)
            changed |= pack_operand(value, 0, &function->signature->result);
        if (value->opcode != IR_CALL)
            continue;
        for (uint32_t i = 0; i < value->signature->parameter_count; i++)
            changed |= pack_operand(value, i + 1, &value->signature->parameters[i]);
        changed |= unpack_result(value);
    }
    return changed;
}
