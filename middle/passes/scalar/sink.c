/* Code sinking: a value that only one side of a branch needs is computed on that side.
 *
 *     %g = spacecast ptr.global %sums                branch %is_first, write, done
 *     branch %is_first, write, done        =>    write:
 * write:                                             %g = spacecast ptr.global %sums
 *     store %g, %total                               store %g, %total
 *
 * Nothing sinks further into a loop than its preheader. Sinking a value extends the live ranges of
 * its operands, so one that has several does not sink past a join, where any amount of code may lie
 * between.
 */
#include "middle/analysis/loops.h"
#include "middle/analysis/values/alias.h"
#include "middle/passes/passes.h"

enum { LONGEST_DESCENT = 64 };

/* A select stays, or its condition would hold one of the few predicate registers for longer. */
static bool can_sink(const struct ir_value *value)
{
    if (value->opcode == IR_SELECT)
        return false;
    return value->uses && (ir_is_function_of_operands(value) ||
                           (value->opcode == IR_LOAD && alias_is_safe_to_load(value) &&
                            value->block->function->is_kernel));
}

static bool frees_a_register(const struct ir_value *value)
{
    uint32_t computed = 0;
    for (uint32_t i = 0; i < value->operand_count; i++)
        computed += ir_operand(value, i)->block != NULL;
    return computed <= 1 && (value->type != IR_I1 || computed == 0);
}

static struct ir_block *find_target(const struct loops *loops, const struct ir_value *value)
{
    struct ir_block *home = value->block, *lowest = NULL, *target = NULL;
    IR_FOR_EACH_USE(use, value) {
        if (ir_use_block(use) == home)
            return NULL;
        lowest = dominators_meet(loops->dominators, lowest, ir_use_block(use));
    }
    bool may_pass_joins = frees_a_register(value);
    for (int steps = 0; lowest != home; lowest = dominator_of(loops->dominators, lowest)) {
        const struct loop *loop = loop_of(loops, lowest);
        if (++steps > LONGEST_DESCENT)
            return NULL;
        if (lowest->predecessors.count > 1 && !may_pass_joins)
            target = NULL;
        else if (!target && (!loop || loop_contains(loops, loop, home)))
            target = lowest;
    }
    return target;
}

static bool reads(const struct ir_value *user, const struct ir_value *value)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        if (ir_operand(user, i) == value)
            return true;
    }
    return false;
}

/* A loop variable can be updated in place, with no copy, only if its next value is computed after
 * the last use of the old one. So the next value waits until it is needed. */
static bool delay_update(const struct ir_value *phi, struct ir_value *next)
{
    if (!next->block || !ir_has_trait(next, IR_PURE))
        return false;
    struct ir_value *last_reader = NULL, *at = next->next;
    for (int steps = 0; at->next && steps < LONGEST_DESCENT; at = at->next, steps++) {
        if (reads(at, next))
            break;
        if (reads(at, phi) && at->type != IR_TUPLE)
            last_reader = at;
    }
    if (last_reader)
        ir_place(next, next->block, last_reader->next);
    return last_reader;
}

bool pass_sink(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_prepare(function, scratch);
    const struct ir_block_list *order = &loops->dominators->order;
    bool changed = false;
    for (uint32_t i = order->count; i-- > 0;) {
        IR_FOR_EACH_IN_BLOCK_REVERSE(value, order->items[i]) {
            struct ir_block *target = can_sink(value) ? find_target(loops, value) : NULL;
            if (target) {
                ir_place(value, target, ir_first_after_phis(target));
                changed = true;
            }
        }
    }
    ARRAY_FOR_EACH(loop, &loops->all) {
        IR_FOR_EACH_PHI(phi, (*loop)->header)
            changed |= delay_update(phi, ir_phi_input(phi, (*loop)->latch));
    }
    return changed;
}
