/* Loop-invariant code motion (LICM): what is the same in every iteration is computed once, before
 * the loop.
 *
 *     loop: %row = mul i32 %y, %width               %row = mul i32 %y, %width
 *           %at = add i32 %row, %x        =>  loop: %at = add i32 %row, %x
 *
 * Arithmetic cannot fail, so it is hoisted even from a branch that may not be taken, unless it is
 * slow. A load is hoisted if it is guaranteed to execute, and if nothing in the loop may change
 * what it reads. A hoisted value holds a register throughout the loop, so hoisting stops at a high
 * register pressure, and sooner for what may not be needed.
 */
#include "middle/analysis/pressure.h"
#include "middle/analysis/values/alias.h"
#include "middle/passes/passes.h"

enum { MOST_WRITES = 128 };

static bool has_invariant_operands(const struct loops *loops, const struct loop *loop,
                                   const struct ir_value *value)
{
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (loop_contains(loops, loop, ir_operand(value, i)->block))
            return false;
    }
    return true;
}

static bool is_unchanged(const struct ir_value *load, const struct ir_value_list *writes)
{
    struct extent extent = alias_extent(load);
    if (extent.is_constant || writes->count > MOST_WRITES)
        return extent.is_constant;
    ARRAY_FOR_EACH(write, writes) {
        if (alias_may_write(*write, &extent))
            return false;
    }
    return true;
}

static bool can_hoist(const struct ir_value *value, bool is_guaranteed_to_run,
                      const struct ir_value_list *writes)
{
    if (value->opcode == IR_LOAD)
        return alias_is_plain(value) && (is_guaranteed_to_run || alias_is_safe_to_load(value)) &&
               is_unchanged(value, writes);
    return ir_is_function_of_operands(value) &&
           (is_guaranteed_to_run || (value->opcode != IR_ASM && !ir_has_trait(value, IR_SLOW)));
}

/* How many more registers the loop needs once the value is hoisted. Operands that nothing else uses
 * give theirs up. There are only seven predicate registers, so one more counts too. */
static int32_t added_pressure(const struct pressure *pressure, const struct ir_value *value)
{
    int32_t added = value->type == IR_I1 ? 1 : (int32_t)pressure_weight(pressure, value);
    for (uint32_t i = 0; added > 0 && i < value->operand_count; i++) {
        struct ir_value *operand = ir_operand(value, i), *holder = pressure_holder(operand);
        if (ir_has_one_use(operand) && ir_has_one_use(holder))
            added -= (int32_t)pressure_weight(pressure, holder);
    }
    return added;
}

static bool hoist_from(const struct loops *loops, const struct loop *loop,
                       struct pressure **pressure, struct arena *arena)
{
    struct ir_value_list writes = {0};
    ARRAY_FOR_EACH(block, &loop->blocks) {
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            if (alias_is_clobber(value))
                ARRAY_PUSH(arena, &writes, value);
        }
    }

    const struct ir_block *last_guaranteed = loop_last_guaranteed_block(loops, loop);
    int32_t growth = 0;
    bool changed = false;
    ARRAY_FOR_EACH(block, &loop->blocks) {
        if (loop_of(loops, *block) != loop)
            continue;
        bool is_guaranteed_to_run = dominates(loops->dominators, *block, last_guaranteed);
        int32_t limit = is_guaranteed_to_run ? PRESSURE_COSTLY : PRESSURE_FREE;
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            if (!has_invariant_operands(loops, loop, value) ||
                !can_hoist(value, is_guaranteed_to_run, &writes))
                continue;
            if (!*pressure)
                *pressure = pressure_compute(loop->header->function, loops, arena);
            int32_t added = added_pressure(*pressure, value);
            if (added > 0 && pressure_in_loop(*pressure, loop) + growth + added > limit)
                continue;
            ir_place(value, loop->preheader, loop->preheader->last);
            growth += added;
            changed = true;
        }
    }
    if (changed)
        pressure_add(*pressure, pressure_loop_interval(*pressure, loop), growth);
    return changed;
}

bool pass_hoist(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_prepare(function, scratch);
    struct pressure *pressure = NULL; /* computed when there is first something to hoist */
    bool changed = false;
    ARRAY_FOR_EACH(loop, &loops->all)
        changed |= hoist_from(loops, *loop, &pressure, scratch);
    return changed;
}
