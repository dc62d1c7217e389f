/* Each bucket is a stack. In a preorder walk, the entries that are out of scope are always on top,
 * so they are dropped when the bucket is next used, and leaving a block costs nothing. */
#include "middle/analysis/scoped_table.h"

struct scoped_table scoped_table_create(const struct ir_function *function,
                                        const struct dominators *dominators, struct arena *arena)
{
    unsigned bits = 32 - __builtin_clz(function->value_count | 15);
    return (struct scoped_table){
        arena, dominators, ARENA_NEW_ARRAY(arena, struct scoped_entry *, (size_t)1 << bits), bits};
}

static struct scoped_entry **bucket_of(struct scoped_table *table, uint32_t hash,
                                       const struct ir_block *block)
{
    struct scoped_entry **bucket = &table->buckets[hash * 0x9e3779b1U >> (32 - table->bits)];
    while (*bucket && !dominates(table->dominators, (*bucket)->block, block))
        *bucket = (*bucket)->next;
    return bucket;
}

const struct scoped_entry *scoped_table_find(struct scoped_table *table, uint32_t hash,
                                             const struct ir_block *block)
{
    return *bucket_of(table, hash, block);
}

void scoped_table_add(struct scoped_table *table, uint32_t hash, const struct ir_block *block,
                      void *item)
{
    struct scoped_entry **bucket = bucket_of(table, hash, block);
    *bucket =
        arena_copy(table->arena, &(struct scoped_entry){*bucket, block, item}, sizeof **bucket);
}
