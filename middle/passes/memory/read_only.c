/* Finding invariant loads. If a kernel never writes through a __restrict__ parameter, nothing
 * changes what it points to, in any thread, until the kernel ends:
 *
 *     kernel @k(ptr restrict %x)
 *     %v = load f32 %x              =>      %v = load readonly f32 %x
 *
 * Such a load may cross stores and barriers, and becomes ld.global.nc, which goes through a cache
 * that is not kept coherent.
 */
#include "middle/analysis/values/alias.h"
#include "middle/passes/passes.h"

/* Lists the loads through the parameter. Returns false if it is put to any other use. */
static bool find_loads(struct ir_value *parameter, struct ir_value_list *loads, struct arena *arena)
{
    struct pointer_table seen = {0};
    struct ir_value_list work = {0};
    ARRAY_PUSH(arena, &work, parameter);
    while (work.count > 0) {
        const struct ir_value *pointer = ARRAY_POP(&work);
        IR_FOR_EACH_USE(use, pointer) {
            struct ir_value *user = use->user;
            if (user->opcode == IR_LOAD && !(user->flags & IR_VOLATILE)) {
                ARRAY_PUSH(arena, loads, user);
            } else if (user->opcode == IR_OFFSET || user->opcode == IR_SPACECAST ||
                       user->opcode == IR_PHI || user->opcode == IR_SELECT) {
                if (!pointer_table_find(&seen, user))
                    ARRAY_PUSH(arena, &work, user);
                *pointer_table_slot(arena, &seen, user) = user;
            } else if (user->opcode != IR_COMPARE) {
                return false;
            }
        }
    }
    return true;
}

bool pass_read_only(struct ir_function *function, struct arena *scratch)
{
    bool changed = false;
    for (uint32_t i = 0; function->is_kernel && i < function->signature->parameter_count; i++) {
        struct ir_value *parameter = function->parameters[i];
        struct ir_value_list loads = {0};
        if (!function->signature->parameters[i].is_restrict ||
            !find_loads(parameter, &loads, scratch))
            continue;
        ARRAY_FOR_EACH(load, &loads) {
            if (!((*load)->flags & IR_READ_ONLY) &&
                alias_object(ir_operand(*load, 0)) == parameter) {
                (*load)->flags |= IR_READ_ONLY;
                changed = true;
            }
        }
    }
    return changed;
}
