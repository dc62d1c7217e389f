/* Jump threading. An inlined `return false` sets a flag that the caller tests at once. Control that
 * comes that way can go straight to where the test would send it:
 *
 *     miss: jump test                                      miss: jump next
 *     test: %hit = phi [miss: 0], [near: %c]        =>     test: branch %c, shade, next
 *           branch %hit, shade, next
 *
 * Threads that skip the test's block no longer reconverge with the others there. That could matter
 * to a vote or a shuffle further on, so that is not done in functions with any. Nor does code move
 * out of a loop in which threads communicate: a lock is taken and released within one iteration on
 * purpose.
 */
#include "middle/analysis/loops.h"
#include "middle/ir/fold.h"
#include "middle/passes/passes.h"
#include "middle/transform/clone.h"
#include "middle/transform/ssa.h"

enum { LONGEST_TEST = 4 };

struct threader {
    const struct loops *loops;
    bool *communicates; /* by loop id */
    bool has_warp_functions;
    struct cloner cloner;
    struct ssa_variables variables;
};

static bool is_only_a_test(const struct ir_block *block)
{
    if (block->successor_count != 2 || block->first->opcode != IR_PHI)
        return false;
    uint32_t length = 0;
    for (const struct ir_value *at = ir_first_after_phis(block); at->next; at = at->next) {
        if (!ir_has_trait(at, IR_PURE) || ++length > LONGEST_TEST)
            return false;
    }
    return true;
}

/* Finds the bits that a value has when its block is entered from `from`. */
static bool evaluate(const struct ir_value *value, const struct ir_block *block,
                     const struct ir_block *from, uint64_t *bits)
{
    if (value->block != block || value->opcode == IR_PHI) {
        value = value->block == block ? ir_phi_input(value, from) : value;
        *bits = value->bits;
        return ir_is_constant(value);
    }
    uint64_t operands[3] = {0};
    for (uint32_t i = 0; i < value->operand_count; i++) {
        if (!evaluate(ir_operand(value, i), block, from, &operands[i]))
            return false;
    }
    return ir_fold(value, operands, bits);
}

static bool is_header(const struct loops *loops, const struct ir_block *block)
{
    return loop_of(loops, block) && loop_of(loops, block)->header == block;
}

static bool may_lead_to(const struct threader *threader, const struct ir_block *block,
                        const struct ir_block *target)
{
    const struct loop *loop = loop_of(threader->loops, block);
    return !is_header(threader->loops, target) && (!loop || !threader->communicates[loop->id] ||
                                                   loop_contains(threader->loops, loop, target));
}

/* Finds how the dominator's test went, if `block` is entered from `from`. */
static bool find_earlier_outcome(const struct dominators *dominators, const struct ir_block *block,
                                 const struct ir_block *from, uint64_t *holds)
{
    const struct ir_block *first = dominator_of(dominators, block);
    for (uint32_t i = 0; i < 2; i++) {
        const struct ir_block *side = first->successors[i];
        *holds = i == 0;
        if (from == first ? side == block
                          : side->predecessors.count == 1 && dominates(dominators, side, from))
            return true;
    }
    return false;
}

/* In `if (c) a; if (c) b;` the second test repeats the first, at the first's join. Threads that
 * skip it would have parted again at once, so that is safe even before a shuffle. */
static bool repeats_test(const struct loops *loops, const struct ir_block *block)
{
    const struct ir_block *first = dominator_of(loops->dominators, block);
    if (block->predecessors.count != 2 || block->successor_count != 2 ||
        first->successor_count != 2 || ir_first_after_phis(block) != block->last ||
        ir_operand(first->last, 0) != ir_operand(block->last, 0))
        return false;
    uint64_t holds[2];
    for (uint32_t i = 0; i < 2; i++) {
        const struct ir_block *from = block->predecessors.items[i];
        if (from->id >= loops->block_count ||
            !find_earlier_outcome(loops->dominators, block, from, &holds[i]))
            return false;
    }
    return holds[0] != holds[1];
}

static bool thread_block(struct threader *threader, struct ir_block *block)
{
    const struct dominators *dominators = threader->loops->dominators;
    bool is_repeat = repeats_test(threader->loops, block);
    if (is_header(threader->loops, block) ||
        (!is_repeat && (threader->has_warp_functions || !is_only_a_test(block))))
        return false;
    struct arena *arena = threader->cloner.arena;
    struct ir_block_list sources[2] = {0}, region = {&block, 1, 1};
    ARRAY_FOR_EACH(from, &block->predecessors) {
        uint64_t holds;
        if ((is_repeat ? find_earlier_outcome(dominators, block, *from, &holds)
                       : evaluate(ir_operand(block->last, 0), block, *from, &holds)) &&
            may_lead_to(threader, block, block->successors[!holds]))
            ARRAY_PUSH(arena, &sources[!holds], *from);
    }
    if (sources[0].count + sources[1].count == 0)
        return false;

    ssa_demote_escaping(&threader->variables, &region);
    for (uint32_t side = 0; side < 2; side++) {
        ARRAY_FOR_EACH(from, &sources[side]) {
            threader->cloner.last = *from;
            struct ir_block *copy = clone_region(&threader->cloner, &region, *from);
            ir_edge_redirect(*from, block, copy, NULL);
            ir_branch_to_jump(copy, copy->successors[side]);
        }
    }
    return true;
}

bool pass_thread_jumps(struct ir_function *function, struct arena *scratch)
{
    if (!ir_contains(function, IR_BRANCH))
        return false;
    const struct loops *loops = loops_compute(function, scratch);
    struct threader threader = {
        .loops = loops,
        .communicates = ARENA_NEW_ARRAY(scratch, bool, loops->all.count),
        .cloner = {.arena = scratch, .function = function},
        .variables = {.arena = scratch},
    };
    IR_FOR_EACH_INSTRUCTION(value, function) {
        threader.has_warp_functions |=
            value->opcode == IR_ASM && ir_has_trait(value, IR_CONVERGENT);
        for (const struct loop *loop = ir_communicates(value) ? loop_of(loops, value->block) : NULL;
             loop; loop = loop->parent)
            threader.communicates[loop->id] = true;
    }

    bool changed = false;
    ARRAY_FOR_EACH(block, &loops->dominators->order)
        changed |= thread_block(&threader, *block);
    if (changed) {
        ir_remove_unreachable_blocks(function);
        ssa_promote(&threader.variables, function);
    }
    return changed;
}
