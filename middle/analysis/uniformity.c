/* Uniformity analysis, or divergence analysis, after Coutinho et al., "Divergence Analysis and
 * Optimizations" (2011). Every value is assumed to be uniform until divergence reaches it, which it
 * does in four ways:
 *
 *  - data dependence: from the thread's index, or from its own memory, to whatever uses it;
 *  - sync dependence: threads that took different paths to a block get different values from its
 *    phis;
 *  - temporal divergence: threads that leave a loop in different iterations take different values
 *    with them, and may take different exits;
 *  - reconvergence inside a loop: threads in different iterations may wait for each other, at a
 *    __syncwarp or a lock, and then go on together.
 */
#include "middle/analysis/uniformity.h"

enum { LONGEST_SEARCH = 128 }; /* in blocks; a join with more before it is taken to be divergent */

struct analysis {
    const struct loops *loops;
    struct arena *arena;
    bool *is_divergent; /* by value id */
    /* By block id: the joins whose incoming edge its branch decides. */
    struct ir_block_list *joins_after;
    bool *has_divergent_exit; /* by loop id */
    struct ir_value_list work;
};

static bool is_source(const struct ir_value *value)
{
    switch (value->opcode) {
    case IR_SPECIAL:
        return ir_special_is_thread_index(value->special) || value->special == IR_LANEID;
    case IR_LOAD: /* one address in local memory is a different place for each thread */
        return ir_operand(value, 0)->type == IR_PTR || ir_operand(value, 0)->type == IR_PTR_LOCAL ||
               value->flags & IR_VOLATILE;
    case IR_PHI: /* each thread's register may hold something else */
        for (uint32_t i = 0; i < value->operand_count; i++) {
            if (ir_operand(value, i)->opcode == IR_UNDEFINED)
                return true;
        }
        return false;
    case IR_ALLOCA:
    case IR_ATOMIC:
    case IR_CALL:
    case IR_ASM:
        return true;
    default:
        return false;
    }
}

static void mark(struct analysis *analysis, struct ir_value *value)
{
    if (!analysis->is_divergent[value->id]) {
        analysis->is_divergent[value->id] = true;
        ARRAY_PUSH(analysis->arena, &analysis->work, value);
    }
}

static void mark_phis(struct analysis *analysis, const struct ir_block *join)
{
    IR_FOR_EACH_PHI(phi, join)
        mark(analysis, phi);
}

/* Control dependence: the edge by which a join is entered is chosen by the branches between it and
 * its immediate dominator. A loop header with one entry and one back edge does not count, since
 * threads that run together came by the same edge. */
static void find_choices(struct analysis *analysis, struct ir_block *join,
                         struct ir_block_list *work)
{
    const struct loop *loop = loop_of(analysis->loops, join);
    if (join->first->opcode != IR_PHI ||
        (loop && loop->header == join && join->predecessors.count == 2))
        return;

    const struct ir_block *top = dominator_of(analysis->loops->dominators, join);
    ARRAY_PUSH(analysis->arena, work, join);
    for (uint32_t blocks = 0; work->count > 0; blocks++) {
        if (blocks == LONGEST_SEARCH) {
            mark_phis(analysis, join);
            work->count = 0;
            return;
        }
        const struct ir_block *block = ARRAY_POP(work);
        ARRAY_FOR_EACH(from, &block->predecessors) {
            struct ir_block_list *joins = &analysis->joins_after[(*from)->id];
            if (joins->count > 0 && ARRAY_LAST(joins) == join)
                continue;
            ARRAY_PUSH(analysis->arena, joins, join);
            if (*from != top)
                ARRAY_PUSH(analysis->arena, work, *from);
        }
    }
}

/* Temporal divergence. Threads leave the loop in different iterations, so even a uniform branch
 * sends them out by different exits. */
static void mark_effects_outside(struct analysis *analysis, const struct loop *loop)
{
    ARRAY_FOR_EACH(block, &loop->blocks) {
        ARRAY_FOR_EACH(join, &analysis->joins_after[(*block)->id]) {
            if (!loop_contains(analysis->loops, loop, *join))
                mark_phis(analysis, *join);
        }
        IR_FOR_EACH_IN_BLOCK(value, *block) {
            IR_FOR_EACH_USE(use, value) {
                if (!loop_contains(analysis->loops, loop, use->user->block))
                    mark(analysis, use->user);
            }
        }
    }
}

/* A divergent branch anywhere in a loop may let some threads take an exit that the others skip. */
static void spread_from_branch(struct analysis *analysis, const struct ir_block *block)
{
    ARRAY_FOR_EACH(join, &analysis->joins_after[block->id])
        mark_phis(analysis, *join);
    for (const struct loop *loop = loop_of(analysis->loops, block);
         loop && !analysis->has_divergent_exit[loop->id]; loop = loop->parent) {
        analysis->has_divergent_exit[loop->id] = true;
        mark_effects_outside(analysis, loop);
    }
}

/* Finds the loops in which threads from different iterations may reconverge. __syncthreads does not
 * count: all threads of a thread block must reach it in the same iteration. */
static void mark_reconverging_loops(struct analysis *analysis, const struct ir_function *function)
{
    const struct loops *loops = analysis->loops;
    bool *mixes_iterations = ARENA_NEW_ARRAY(analysis->arena, bool, loops->all.count);
    bool any_mixes = false;
    IR_FOR_EACH_INSTRUCTION(value, function) {
        const struct loop *loop = loop_of(loops, value->block);
        if (loop && !mixes_iterations[loop->id] && value->opcode != IR_BARRIER &&
            ir_communicates(value)) {
            any_mixes = mixes_iterations[loop->id] = true;
            loop_mark_ancestors(loop, mixes_iterations);
        }
    }
    if (!any_mixes)
        return;
    IR_FOR_EACH_INSTRUCTION(value, function) {
        const struct loop *loop = loop_of(loops, value->block);
        if (loop && mixes_iterations[loop->id] &&
            (value->opcode == IR_PHI || value->opcode == IR_LOAD))
            mark(analysis, value);
    }
}

/* An irreducible cycle has iterations like a loop, which the rules above would not see. */
static bool is_irreducible(const struct ir_function *function, const struct dominators *dominators)
{
    IR_FOR_EACH_BLOCK(block, function) {
        ARRAY_FOR_EACH(from, &block->predecessors) {
            if (!is_forward_edge(dominators, *from, block) && !dominates(dominators, block, *from))
                return true;
        }
    }
    return false;
}

const bool *uniformity_find_divergent(const struct ir_function *function, const struct loops *loops,
                                      struct arena *arena)
{
    struct analysis analysis = {
        .loops = loops,
        .arena = arena,
        .is_divergent = ARENA_NEW_ARRAY(arena, bool, function->value_count),
        .joins_after = ARENA_NEW_ARRAY(arena, struct ir_block_list, function->block_count),
        .has_divergent_exit = ARENA_NEW_ARRAY(arena, bool, loops->all.count),
    };
    struct ir_block_list work = {0};
    IR_FOR_EACH_BLOCK(block, function)
        find_choices(&analysis, block, &work);

    for (uint32_t i = 0; !function->is_kernel && i < function->signature->parameter_count; i++)
        mark(&analysis, function->parameters[i]);
    if (loops->all.count > 0)
        mark_reconverging_loops(&analysis, function);
    bool has_unknown_trip_count = is_irreducible(function, loops->dominators);
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (is_source(value) || has_unknown_trip_count)
            mark(&analysis, value);
    }
    while (analysis.work.count > 0) {
        struct ir_value *value = ARRAY_POP(&analysis.work);
        if (value->opcode == IR_BRANCH)
            spread_from_branch(&analysis, value->block);
        IR_FOR_EACH_USE(use, value)
            mark(&analysis, use->user);
    }
    return analysis.is_divergent;
}
