/* A kernel's pointer parameter is a generic address, unless it is declared to point into a state
 * space (PTX ISA, "Kernel Parameter Attribute: .ptr"). If it is only used for global memory, saying
 * so saves each thread the conversion:
 *
 *     .param .u64 p                                 .param .u64 .ptr .global .align 1 p
 *     ld.param.u64 %rd1, [p];               =>      ld.param.u64 %rd1, [p];
 *     cvta.to.global.u64 %rd2, %rd1;
 */
#include "backend/machine.h"

static bool is_only_global(const struct ir_value *parameter)
{
    IR_FOR_EACH_USE(use, parameter) {
        if (use->user->opcode != IR_SPACECAST || use->user->type != IR_PTR_GLOBAL)
            return false;
    }
    return parameter->uses;
}

void parameters_find_global(struct ir_function *kernel)
{
    for (uint32_t i = 0; i < kernel->signature->parameter_count; i++) {
        struct ir_value *parameter = kernel->parameters[i];
        if (!is_only_global(parameter))
            continue;
        parameter->type = IR_PTR_GLOBAL;
        struct ir_value_list casts = {0};
        IR_FOR_EACH_USE(use, parameter)
            ARRAY_PUSH(kernel->module->arena, &casts, use->user);
        ARRAY_FOR_EACH(cast, &casts)
            ir_replace(*cast, parameter);
    }
}
