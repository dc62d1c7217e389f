/* Cloning basic blocks, within a function or from one to another. */
#ifndef MIDDLE_TRANSFORM_CLONE_H
#define MIDDLE_TRANSFORM_CLONE_H

#include "middle/ir/builder.h"

/* Set `arena` and `function`, where the copies go, and zero the rest. */
struct cloner {
    struct arena *arena;
    struct ir_function *function;
    struct ir_value_list values; /* by the original's id: its copy */
    struct ir_block_list blocks;
    struct ir_block *last; /* copies are placed after this block, if it is set */
};

void clone_map(struct cloner *cloner, const struct ir_value *original, struct ir_value *copy);

/* The latest copy of a block. */
static inline struct ir_block *clone_of(const struct cloner *cloner, const struct ir_block *block)
{
    return cloner->blocks.items[block->id];
}

/* Copies a region that is entered only by its first block, and returns the copy of that, which no
 * edge enters yet. Its phis are replaced by what they take from the predecessor `from`. Edges that
 * leave the region, or that go back to its start, lead from the copy to the same original blocks.
 * Nothing outside may use the region's values (ssa.h), except the phis on those edges. */
struct ir_block *clone_region(struct cloner *cloner, const struct ir_block_list *region,
                              const struct ir_block *from);

#endif
