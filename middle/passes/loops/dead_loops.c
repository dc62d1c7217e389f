/* Dead loop elimination (loop deletion). A counted loop that has no side effect, and whose values
 * are not used after it, need only run once. Then dead-code removes the rest:
 *
 *     loop: %i = phi [entry: 0], [loop: %next]
 *           %next = add nsw i32 %i, 1              =>      jump done
 *           branch (%next < %n), loop, done
 *
 * A loop that is not counted may be infinite on purpose, and stays.
 */
#include "middle/analysis/induction.h"
#include "middle/passes/passes.h"

static bool is_needed(const struct loops *loops, const struct loop *loop,
                      const struct ir_block *block)
{
    if (block != loop->latch && loop_exit_from(loops, loop, block))
        return true;
    IR_FOR_EACH_IN_BLOCK(value, block) {
        if (value->next && ir_has_effect(value))
            return true;
        IR_FOR_EACH_USE(use, value) {
            if (!loop_contains(loops, loop, use->user->block))
                return true;
        }
    }
    return false;
}

static bool is_dead(const struct loops *loops, const struct loop *loop)
{
    struct counter counter;
    if (!induction_find_counter(loops, loop, &counter))
        return false;
    ARRAY_FOR_EACH(block, &loop->blocks) {
        if (is_needed(loops, loop, *block))
            return false;
    }
    return true;
}

bool pass_dead_loops(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_prepare(function, scratch);
    bool *holds_live_loop = ARENA_NEW_ARRAY(scratch, bool, loops->all.count), changed = false;
    ARRAY_FOR_EACH(item, &loops->all) {
        const struct loop *loop = *item;
        if (holds_live_loop[loop->id] || !is_dead(loops, loop)) {
            loop_mark_ancestors(loop, holds_live_loop);
            continue;
        }
        ir_branch_to_jump(loop->latch, loop_exit_from(loops, loop, loop->latch));
        changed = true;
    }
    return changed;
}
