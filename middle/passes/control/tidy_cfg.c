/* CFG simplification (LLVM's SimplifyCFG): cleans up the control-flow graph after other passes.
 *
 *  - A branch on a constant, or to `unreachable`, becomes a jump.
 *  - A block is joined to its only successor, if it is that one's only predecessor.
 *  - A block that only passes control on is bypassed.
 *  - Blocks that only return become one, so that `if (a) return; if (b) return;` share a target.
 *
 * No instruction is copied, so the threads that reach one together stay the same.
 */
#include "middle/ir/dominators.h"
#include "middle/passes/passes.h"

static bool fold_branch(struct ir_block *block)
{
    if (block->successor_count != 2)
        return false;
    const struct ir_value *condition = ir_operand(block->last, 0);
    for (uint32_t i = 0; i < 2; i++) {
        bool is_never_taken =
            ir_is_bits(condition, i) || condition->opcode == IR_UNDEFINED ||
            (!ir_is_constant(condition) && block->successors[i]->first->opcode == IR_UNREACHABLE);
        if (is_never_taken) {
            ir_branch_to_jump(block, block->successors[1 - i]);
            return true;
        }
    }
    return false;
}

static bool only_passes_on(const struct ir_block *block)
{
    if (!block->previous || block->unroll || ir_first_after_phis(block)->opcode != IR_JUMP)
        return false;
    IR_FOR_EACH_PHI(phi, block) {
        IR_FOR_EACH_USE(use, phi) {
            if (use->user->opcode != IR_PHI || ir_use_block(use) != block)
                return false;
        }
    }
    return true;
}

/* Keeps a loop's header and its single latch, where its threads can reconverge. */
static bool shapes_a_loop(const struct dominators *dominators, const struct ir_block *block)
{
    if (block->predecessors.count > 1 && !is_forward_edge(dominators, block, block->successors[0]))
        return true;
    ARRAY_FOR_EACH(from, &block->predecessors) {
        if (!is_forward_edge(dominators, *from, block))
            return true;
    }
    return false;
}

/* What a phi of the successor receives when control comes from `from` by way of `block`. */
static struct ir_value *input_through(const struct ir_value *phi, const struct ir_block *block,
                                      const struct ir_block *from)
{
    struct ir_value *input = ir_phi_input(phi, block);
    return input->block == block ? ir_phi_input(input, from) : input;
}

static bool bypass_from(struct ir_block *from, struct ir_block *block)
{
    struct ir_block *target = block->successors[0];
    if (from->successor_count == 2 &&
        (from->successors[0] == target || from->successors[1] == target)) {
        IR_FOR_EACH_PHI(phi, target) {
            if (input_through(phi, block, from) != ir_phi_input(phi, from))
                return false;
        }
        ir_branch_to_jump(from, target);
        return true;
    }

    struct arena scratch = {0};
    struct ir_value_list inputs = {0};
    IR_FOR_EACH_PHI(phi, target)
        ARRAY_PUSH(&scratch, &inputs, input_through(phi, block, from));
    ir_edge_redirect(from, block, target, NULL);
    struct ir_value *phi = target->first;
    ARRAY_FOR_EACH(input, &inputs) {
        ir_set_operand(phi, phi->operand_count - 1, *input);
        phi = phi->next;
    }
    arena_release(&scratch);
    return true;
}

static bool bypass(const struct dominators *dominators, struct ir_block *block)
{
    if (!only_passes_on(block) || shapes_a_loop(dominators, block))
        return false;
    bool changed = false;
    for (uint32_t i = block->predecessors.count; i-- > 0;)
        changed |= bypass_from(block->predecessors.items[i], block);
    if (block->predecessors.count == 0)
        ir_block_remove(block);
    return changed;
}

static bool merge_successors(struct ir_block *block)
{
    bool changed = false;
    while (block->successor_count == 1 && block->successors[0]->predecessors.count == 1) {
        ir_block_merge(block);
        changed = true;
    }
    return changed;
}

static bool share_returns(struct ir_function *function)
{
    struct ir_block *shared = NULL;
    bool changed = false;
    for (struct ir_block *block = function->last_block; block->previous; block = block->previous) {
        struct ir_value *first = block->first;
        if (first->opcode != IR_RETURN || first->operand_count > 0)
            continue;
        if (shared) {
            struct ir_builder builder = ir_builder_at_end(block, first->location);
            ir_remove(first);
            ir_build_jump(&builder, shared);
            changed = true;
        } else {
            shared = block;
        }
    }
    return changed;
}

static bool tidy_once(struct ir_function *function, struct arena *scratch)
{
    bool changed = false;
    IR_FOR_EACH_BLOCK(block, function)
        changed |= fold_branch(block);
    if (changed)
        ir_remove_unreachable_blocks(function);

    const struct dominators *dominators = dominators_compute(function, scratch);
    const struct ir_block_list *order = &dominators->order;
    ARRAY_FOR_EACH(block, order)
        changed |= (*block)->function && merge_successors(*block);
    /* Backwards, so that an edge moves once, and not along a whole chain of empty blocks. */
    for (uint32_t i = order->count; i-- > 0;)
        changed |= order->items[i]->function && bypass(dominators, order->items[i]);
    return changed;
}

bool pass_tidy_cfg(struct ir_function *function, struct arena *scratch)
{
    bool changed = share_returns(function);
    while (function->entry->next && tidy_once(function, scratch))
        changed = true;
    return changed;
}
