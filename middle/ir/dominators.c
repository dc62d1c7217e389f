/* The dominator tree, by Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001): a
 * block's immediate dominator is the nearest common ancestor of its predecessors in the tree so
 * far, and that is repeated until nothing changes. Numbering the tree then answers "does A dominate
 * B?" with one comparison. */
#include "middle/ir/dominators.h"

/* A copy of the graph in one small array, by block id. The blocks themselves may lie scattered in
 * memory, so each is read only once. Edge number 2 * id + i leads to successor i of block id. */
struct vertex {
    struct ir_block *block;
    uint32_t first_edge;    /* of those that lead here, or NONE */
    uint32_t next_edges[2]; /* after each of its own, among those that lead to the same block */
    uint32_t parent;        /* in the tree so far, or NONE */
    uint32_t stamp;         /* see climb */
    uint32_t next_free;     /* place in the preorder, for its next child */
};

static const uint32_t NONE = UINT32_MAX;

struct finder {
    struct vertex *vertices;
    struct dominator_node *nodes;
    uint32_t *order, count; /* ids, in reverse postorder */
};

struct visit {
    struct ir_block *block;
    uint32_t successors_left;
};

static struct visit discover(struct finder *finder, struct ir_block *block)
{
    finder->vertices[block->id] =
        (struct vertex){.block = block, .first_edge = NONE, .parent = NONE};
    ir_prefetch(block, 1);
    return (struct visit){block, block->successor_count};
}

/* Reverse postorder, by a depth-first search. It has its own stack, as a graph may be too deep for
 * recursion. Taking the last successor first puts a branch's true side before its false side. */
static void find_order(struct finder *finder, const struct ir_function *function,
                       struct arena *arena)
{
    uint32_t *order = ARENA_NEW_ARRAY(arena, uint32_t, function->block_count);
    struct visit *stack = ARENA_NEW_ARRAY(arena, struct visit, function->block_count);
    uint32_t depth = 0, start = function->block_count;

    stack[depth++] = discover(finder, function->entry);
    while (depth > 0) {
        struct visit *top = &stack[depth - 1];
        if (top->successors_left == 0) {
            order[--start] = stack[--depth].block->id;
            continue;
        }
        uint32_t from = top->block->id, side = --top->successors_left;
        struct ir_block *next = top->block->successors[side];
        struct vertex *to = &finder->vertices[next->id];
        if (!to->block)
            stack[depth++] = discover(finder, next);
        finder->vertices[from].next_edges[side] = to->first_edge;
        to->first_edge = 2 * from + side;
    }
    finder->order = order + start;
    finder->count = function->block_count - start;
    for (uint32_t i = 0; i < finder->count; i++)
        finder->nodes[finder->order[i]] = (struct dominator_node){.rank = i, .size = 1};
}

/* The paper's "intersect": climbs the tree from two blocks to their nearest common ancestor.
 * `stamp` marks the blocks that earlier climbs for the same join have passed. `met` dominates all
 * of those, so no path is climbed twice. */
static uint32_t climb(struct finder *finder, uint32_t met, uint32_t block, uint32_t stamp)
{
    while (met != block && finder->vertices[block].stamp != stamp) {
        uint32_t *later = finder->nodes[met].rank < finder->nodes[block].rank ? &block : &met;
        finder->vertices[*later].stamp = stamp;
        *later = finder->vertices[*later].parent;
    }
    return met;
}

static void find_parents(struct finder *finder)
{
    struct vertex *vertices = finder->vertices;
    uint32_t stamp = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 1; i < finder->count; i++) {
            struct vertex *join = &vertices[finder->order[i]];
            uint32_t parent = NONE;
            stamp++;
            for (uint32_t edge = join->first_edge; edge != NONE;
                 edge = vertices[edge / 2].next_edges[edge % 2]) {
                uint32_t from = edge / 2;
                if (from == finder->order[0] || vertices[from].parent != NONE)
                    parent = parent == NONE ? from : climb(finder, parent, from, stamp);
            }
            changed |= join->parent != parent;
            join->parent = parent;
        }
    }
}

static void number_tree(struct finder *finder, struct dominators *dominators)
{
    for (uint32_t i = finder->count; i-- > 1;) {
        uint32_t id = finder->order[i];
        finder->nodes[finder->vertices[id].parent].size += finder->nodes[id].size;
    }
    for (uint32_t i = 0; i < finder->count; i++) {
        struct vertex *vertex = &finder->vertices[finder->order[i]];
        struct dominator_node *node = &finder->nodes[finder->order[i]];
        if (vertex->parent != NONE) {
            struct vertex *parent = &finder->vertices[vertex->parent];
            node->parent = parent->block;
            node->first = parent->next_free;
            parent->next_free += node->size;
        }
        vertex->next_free = node->first + 1;
        dominators->order.items[i] = dominators->preorder.items[node->first] = vertex->block;
    }
}

const struct dominators *dominators_compute(const struct ir_function *function, struct arena *arena)
{
    struct finder finder = {
        .vertices = ARENA_NEW_ARRAY(arena, struct vertex, function->block_count),
        .nodes = ARENA_NEW_ARRAY(arena, struct dominator_node, function->block_count),
    };
    find_order(&finder, function, arena);
    find_parents(&finder);

    struct dominators *dominators = ARENA_NEW(arena, struct dominators);
    *dominators = (struct dominators){
        .order = {ARENA_NEW_ARRAY(arena, struct ir_block *, finder.count), finder.count, 0},
        .preorder = {ARENA_NEW_ARRAY(arena, struct ir_block *, finder.count), finder.count, 0},
        .nodes = finder.nodes,
    };
    number_tree(&finder, dominators);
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
