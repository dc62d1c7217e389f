/* Remarks on the stack. When the other passes are done, each slot that is left is slow local
 * memory, and -Rpass points at what keeps it there. This pass changes nothing. */
#include "middle/passes/passes.h"

static const char *reason_at(const struct ir_use *use)
{
    const struct ir_value *user = use->user;
    if (user->flags & IR_VOLATILE)
        return "it is volatile, or inline PTX takes its address";
    switch (user->opcode) {
    case IR_OFFSET:
        return ir_is_constant(ir_operand(user, 1)) ? NULL
                                                   : "an index is not known until the kernel runs";
    case IR_PHI:
    case IR_SELECT:
        return "a pointer to it changes while the kernel runs";
    case IR_CALL:
        return "its address is passed to a function that is not inlined";
    case IR_STORE:
        return use == user->operands ? NULL : "its address is stored";
    case IR_SPACECAST:
    case IR_LOAD:
    case IR_COPY:
    case IR_FILL:
        return NULL;
    default:
        return "its address is used as a value";
    }
}

static void report(struct ir_value *slot, struct arena *arena)
{
    const struct ir_function *function = slot->block->function;
    struct ir_value_list pointers = {0};
    ARRAY_PUSH(arena, &pointers, slot);
    for (uint32_t i = 0; i < pointers.count; i++) {
        IR_FOR_EACH_USE(use, pointers.items[i]) {
            const char *reason = reason_at(use);
            if (reason) {
                pass_remark(function, "sroa",
                            (use->user->location.file ? use->user : slot)->location,
                            "'%s' stays in local memory: %s", slot->name, reason);
                return;
            }
            if (use->user->opcode == IR_OFFSET || use->user->opcode == IR_SPACECAST)
                ARRAY_PUSH(arena, &pointers, use->user);
        }
    }
    pass_remark(function, "sroa", slot->location,
                "'%s' stays in local memory: it is too large, or is read past its end", slot->name);
}

bool pass_report_stack(struct ir_function *function, struct arena *scratch)
{
    if (!function->module->remarks)
        return false;
    IR_FOR_EACH_IN_BLOCK(slot, function->entry) {
        if (slot->opcode == IR_SLOT && slot->name)
            report(slot, scratch);
    }
    return false;
}
