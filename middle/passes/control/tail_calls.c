/* Tail recursion elimination. A function that ends by calling itself can jump to its start instead.
 * That needs no stack, of which a thread has little, and lets it be inlined:
 *
 *     func @gcd(i32 %a, i32 %b)                     again: %a.1 = phi [entry: %a], [more: %b.1]
 *     ...                                 =>               %b.1 = phi [entry: %b], [more: %r]
 *     more: return (call @gcd, %b, %r)              more:  jump again
 *
 * Each call has its own slots, and a barrier or a shuffle is shared only by the threads in that
 * call. So a function with any of those stays as it is.
 */
#include "middle/passes/passes.h"

enum { LONGEST_WAY = 4 };

/* Whether nothing follows the call but jumps, and the return of its result. */
static bool is_tail_call(const struct ir_value *call)
{
    const struct ir_function *function = call->block->function;
    if (ir_as_function(ir_operand(call, 0)) != function ||
        !ir_signatures_match(call->signature, function->signature))
        return false;
    const struct ir_value *result = call, *at = call->next;
    for (int steps = 0; at->opcode == IR_JUMP && steps < LONGEST_WAY; steps++) {
        const struct ir_block *next = at->block->successors[0];
        const struct ir_value *passed = NULL;
        IR_FOR_EACH_PHI(phi, next)
            passed = ir_phi_input(phi, at->block) == result ? phi : passed;
        result = passed ? passed : result;
        at = ir_first_after_phis(next);
    }
    return at->opcode == IR_RETURN && (at->operand_count == 0 || ir_operand(at, 0) == result);
}

/* An aggregate lives in the frame, and `restrict` holds within one call only. */
static bool has_special_passing(const struct ir_signature *signature)
{
    bool is_special = signature->result.type == IR_TUPLE;
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        is_special |=
            signature->parameters[i].type == IR_TUPLE || signature->parameters[i].is_restrict;
    return is_special;
}

/* Its phis stand for the parameters, in their order. */
static struct ir_block *make_header(struct ir_function *function)
{
    struct ir_block *entry = function->entry, *header = ir_block_split(entry->first);
    struct ir_builder builder = ir_builder_at_end(entry, function->symbol.location);
    ir_build_jump(&builder, header);
    header->name = "again";
    for (uint32_t i = function->signature->parameter_count; i-- > 0;) {
        struct ir_value *parameter = function->parameters[i],
                        *phi = ir_phi_create(header, parameter->type);
        phi->name = parameter->name;
        ir_replace_uses(parameter, phi);
        ir_set_operand(phi, 0, parameter);
    }
    return header;
}

bool pass_tail_calls(struct ir_function *function, struct arena *scratch)
{
    if (!ir_contains(function, IR_CALL))
        return false;
    struct ir_value_list calls = {0};
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (value->opcode == IR_CALL && is_tail_call(value))
            ARRAY_PUSH(scratch, &calls, value);
        else if (value->opcode == IR_SLOT || value->opcode == IR_ALLOCA ||
                 (value->opcode != IR_CALL && ir_has_trait(value, IR_CONVERGENT)))
            return false;
    }
    if (calls.count == 0 || has_special_passing(function->signature))
        return false;

    struct ir_block *header = make_header(function);
    ARRAY_FOR_EACH(item, &calls) {
        struct ir_value *call = *item;
        struct ir_builder builder = ir_builder_at_end(call->block, call->location);
        pass_remark(function, "tail-calls", call->location, "made a loop of this recursion");
        ir_remove_terminator(call->block);
        ir_build_jump(&builder, header);
        uint32_t argument = 1;
        IR_FOR_EACH_PHI(phi, header)
            ir_set_operand(phi, phi->operand_count - 1, ir_operand(call, argument++));
        ir_replace(call, ir_undefined(function, call->type));
    }
    ir_remove_unreachable_blocks(function);
    return true;
}
