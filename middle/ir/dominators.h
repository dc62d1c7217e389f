/* Dominators: block A dominates block B if every path from the entry to B passes through A.
 * The result describes the graph as it was when it was computed. */
#ifndef MIDDLE_IR_DOMINATORS_H
#define MIDDLE_IR_DOMINATORS_H

#include "middle/ir/ir.h"

struct dominator_node {
    struct ir_block *parent;
    uint32_t rank;        /* its place in `order` */
    uint32_t first, size; /* its subtree's place in `preorder` */
};

struct dominators {
    /* Reverse postorder: a block comes after its predecessors, except those that close a cycle. */
    struct ir_block_list order;
    /* A walk down the tree, which meets the children of a block in reverse postorder. */
    struct ir_block_list preorder;
    struct dominator_node *nodes; /* by block id */
};

const struct dominators *dominators_compute(const struct ir_function *function,
                                            struct arena *arena);

/* The immediate dominator: the nearest one except the block itself. NULL for the entry. */
static inline struct ir_block *dominator_of(const struct dominators *dominators,
                                            const struct ir_block *block)
{
    return dominators->nodes[block->id].parent;
}

/* Every block dominates itself. */
static inline bool dominates(const struct dominators *dominators, const struct ir_block *a,
                             const struct ir_block *b)
{
    const struct dominator_node *above = &dominators->nodes[a->id];
    return dominators->nodes[b->id].first - above->first < above->size;
}

static inline bool is_forward_edge(const struct dominators *dominators, const struct ir_block *from,
                                   const struct ir_block *to)
{
    return dominators->nodes[from->id].rank < dominators->nodes[to->id].rank;
}

/* The nearest common dominator. `a` may be NULL, which gives `b`. */
struct ir_block *dominators_meet(const struct dominators *dominators, struct ir_block *a,
                                 struct ir_block *b);

/* Dominance frontiers, by block id: the joins at which each block's dominance ends. */
const struct ir_block_list *dominators_frontiers(const struct dominators *dominators,
                                                 const struct ir_function *function,
                                                 struct arena *arena);

#endif
