/* The dominator tree, by Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001): a
 * block's immediate dominator is the nearest common ancestor of its predecessors in the tree so
 * far, and that is repeated until nothing changes. Numbering the tree then answers "does A dominate
 * B?" with one comparison. */
#include "middle/ir/dominators.h"

struct visit {
    struct ir_block *block;
    uint32_t successors_left;
};

/* Reverse postorder, by a depth-first search. It has its own stack, as a graph may be too deep for
 * recursion. Taking the last successor first puts a branch's true side before its false side. */
static void find_order(struct dominators *dominators, const struct ir_function *function,
                       struct arena *arena)
{
    struct ir_block **order = ARENA_NEW_ARRAY(arena, struct ir_block *, function->block_count);
    struct visit *stack = ARENA_NEW_ARRAY(arena, struct visit, function->block_count);
    uint32_t depth = 0, start = function->block_count;

    stack[depth++] = (struct visit){function->entry, function->entry->successor_count};
    dominators->nodes[function->entry->id].size = 1;
    while (depth > 0) {
        struct visit *top = &stack[depth - 1];
        if (top->successors_left == 0) {
            order[--start] = stack[--depth].block;
            continue;
        }
        struct ir_block *next = top->block->successors[--top->successors_left];
        if (dominators->nodes[next->id].size == 0) {
            dominators->nodes[next->id].size = 1;
            stack[depth++] = (struct visit){next, next->successor_count};
        }
    }
    dominators->order = (struct ir_block_list){order + start, function->block_count - start, 0};
    for (uint32_t i = 0; i < dominators->order.count; i++)
        dominators->nodes[dominators->order.items[i]->id].rank = i;
}

/* The paper's "intersect": climbs the tree from two blocks to their nearest common ancestor.
 * `stamps` marks the blocks that earlier climbs for the same join have passed. `met` dominates all
 * of those, so no path is climbed twice. */
static struct ir_block *climb(const struct dominators *dominators, struct ir_block *met,
                              struct ir_block *block, uint32_t *stamps, uint32_t stamp)
{
    while (met != block && stamps[block->id] != stamp) {
        struct ir_block **later = is_forward_edge(dominators, met, block) ? &block : &met;
        stamps[(*later)->id] = stamp;
        *later = dominator_of(dominators, *later);
    }
    return met;
}

static void find_parents(struct dominators *dominators, const struct ir_function *function,
                         struct arena *arena)
{
    uint32_t *stamps = ARENA_NEW_ARRAY(arena, uint32_t, function->block_count), stamp = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 1; i < dominators->order.count; i++) {
            struct ir_block *block = dominators->order.items[i], *parent = NULL;
            stamp++;
            ARRAY_FOR_EACH(from, &block->predecessors) {
                if (*from == function->entry || dominator_of(dominators, *from))
                    parent = parent ? climb(dominators, parent, *from, stamps, stamp) : *from;
            }
            changed |= dominators->nodes[block->id].parent != parent;
            dominators->nodes[block->id].parent = parent;
        }
    }
}

static void number_tree(struct dominators *dominators, const struct ir_function *function,
                        struct arena *arena)
{
    const struct ir_block_list *order = &dominators->order;
    for (uint32_t i = order->count; i-- > 1;) {
        const struct dominator_node *node = &dominators->nodes[order->items[i]->id];
        dominators->nodes[node->parent->id].size += node->size;
    }

    uint32_t *next_free = ARENA_NEW_ARRAY(arena, uint32_t, function->block_count);
    dominators->preorder = (struct ir_block_list){
        ARENA_NEW_ARRAY(arena, struct ir_block *, order->count), order->count, 0};
    ARRAY_FOR_EACH(block, order) {
        struct dominator_node *node = &dominators->nodes[(*block)->id];
        if (node->parent) {
            node->first = next_free[node->parent->id];
            next_free[node->parent->id] += node->size;
        }
        next_free[(*block)->id] = node->first + 1;
        dominators->preorder.items[node->first] = *block;
    }
}

const struct dominators *dominators_compute(const struct ir_function *function, struct arena *arena)
{
    struct dominators *dominators = ARENA_NEW(arena, struct dominators);
    dominators->nodes = ARENA_NEW_ARRAY(arena, struct dominator_node, function->block_count);
    find_order(dominators, function, arena);
    find_parents(dominators, function, arena);
    number_tree(dominators, function, arena);
    return dominators;
}

struct ir_block *dominators_meet(const struct dominators *dominators, struct ir_block *a,
                                 struct ir_block *b)
{
    if (!a || dominates(dominators, b, a))
        return b;
    while (!dominates(dominators, a, b))
        a = dominator_of(dominators, a);
    return a;
}

const struct ir_block_list *dominators_frontiers(const struct dominators *dominators,
                                                 const struct ir_function *function,
                                                 struct arena *arena)
{
    struct ir_block_list *frontiers =
        ARENA_NEW_ARRAY(arena, struct ir_block_list, function->block_count);
    IR_FOR_EACH_BLOCK(join, function) {
        ARRAY_FOR_EACH(from, &join->predecessors) {
            for (struct ir_block *block = *from; block != dominator_of(dominators, join);
                 block = dominator_of(dominators, block)) {
                struct ir_block_list *frontier = &frontiers[block->id];
                if (frontier->count > 0 && ARRAY_LAST(frontier) == join)
                    break;
                ARRAY_PUSH(arena, frontier, join);
            }
        }
    }
    return frontiers;
}
