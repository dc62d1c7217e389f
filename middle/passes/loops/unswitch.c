/* Loop unswitching. A branch on a loop-invariant condition is moved out, and chooses between two
 * versions of the loop:
 *
 *     for (...) {                          if (transposed)
 *         if (transposed) a;                   for (...) a;
 *         else b;                 =>       else
 *     }                                        for (...) b;
 *
 * A warp whose threads diverged would run one whole loop and then the other, so the condition must
 * be uniform. The warps of a thread block may still disagree, so the loop may have no barrier.
 */
#include "middle/analysis/uniformity.h"
#include "middle/passes/loops/copies.h"
#include "middle/passes/passes.h"

/* In instructions. A select costs little, so it only counts in a small loop. */
enum { LARGEST_LOOP = 120, LARGEST_FOR_SELECT = 20 };

static struct ir_value *find_condition(const struct loops *loops, const struct loop *loop)
{
    struct ir_value *condition = NULL;
    uint32_t size = loop->is_innermost ? loop_size(loop) : UINT32_MAX;
    if (size > LARGEST_LOOP)
        return NULL;
    ARRAY_FOR_EACH(block, &loop->blocks) {
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            if (ir_has_trait(value, IR_CONVERGENT))
                return NULL;
            bool chooses = value->opcode == IR_BRANCH ||
                           (value->opcode == IR_SELECT && size <= LARGEST_FOR_SELECT);
            if (!condition && chooses && !ir_is_constant(ir_operand(value, 0)) &&
                !loop_contains(loops, loop, ir_operand(value, 0)->block))
                condition = ir_operand(value, 0);
        }
    }
    return condition;
}

static void assume(struct ir_block *block, const struct ir_value *condition, bool holds)
{
    IR_FOR_EACH_IN_BLOCK(value, block) {
        for (uint32_t i = 0; i < value->operand_count; i++) {
            if (ir_operand(value, i) == condition)
                ir_set_operand(value, i, ir_constant(block->function, IR_I1, holds));
        }
    }
}

static void unswitch(struct copier *copier, const struct loop *loop, struct ir_value *condition)
{
    copier_begin(copier, loop, loop->preheader);
    struct ir_block *version = copier_open_version(copier, loop, condition, loop->header->name);
    struct ir_block *latch = copier_peel(copier, loop, version),
                    *stub = ir_edge_split(latch, loop->header);
    ir_edge_redirect(latch, stub, version, NULL);
    copier_close_version(loop, version, stub);
    version->unroll = loop->header->unroll;
    ARRAY_FOR_EACH(block, &loop->blocks) {
        assume(clone_of(&copier->cloner, *block), condition, true);
        assume(*block, condition, false);
    }
}

static bool sweep(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_prepare(function, scratch);
    struct ir_value **conditions = ARENA_NEW_ARRAY(scratch, struct ir_value *, loops->all.count);
    const bool *is_divergent = NULL;
    ARRAY_FOR_EACH(loop, &loops->all) {
        struct ir_value *condition = find_condition(loops, *loop);
        if (condition && !is_divergent)
            is_divergent = uniformity_find_divergent(function, loops, scratch);
        if (condition && !is_divergent[condition->id])
            conditions[(*loop)->id] = condition;
    }

    struct copier copier = copier_create(function, loops, scratch);
    bool changed = false;
    ARRAY_FOR_EACH(loop, &loops->all) {
        if (conditions[(*loop)->id]) {
            unswitch(&copier, *loop, conditions[(*loop)->id]);
            changed = true;
        }
    }
    copier_finish(&copier);
    return changed;
}

/* Two sweeps turn one loop into at most four. */
bool pass_unswitch(struct ir_function *function, struct arena *scratch)
{
    if (!sweep(function, scratch))
        return false;
    pass_clean_up(function);
    if (pass_apply(sweep, function))
        pass_clean_up(function);
    return true;
}
