/* A scoped hash table, for a walk down the dominator tree, in preorder. What is added in a block
 * can be found in the blocks that it dominates, and is forgotten when the walk leaves those. */
#ifndef MIDDLE_ANALYSIS_SCOPED_TABLE_H
#define MIDDLE_ANALYSIS_SCOPED_TABLE_H

#include "middle/ir/dominators.h"

struct scoped_entry {
    struct scoped_entry *next; /* an older one */
    const struct ir_block *block;
    void *item;
    uint32_t scope_end; /* the place in the preorder after the last block that `block` dominates */
};

struct scoped_table {
    struct arena *arena;
    const struct dominators *dominators;
    struct scoped_entry **buckets;
    unsigned bits;
};

/* `expected` is roughly how many entries will be added. */
struct scoped_table scoped_table_create(uint32_t expected, const struct dominators *dominators,
                                        struct arena *arena);

/* The entries with this hash that are in scope in `block`, newest first. Some with other hashes may
 * be among them. */
const struct scoped_entry *scoped_table_find(struct scoped_table *table, uint32_t hash,
                                             const struct ir_block *block);

void scoped_table_add(struct scoped_table *table, uint32_t hash, const struct ir_block *block,
                      void *item);

#endif
