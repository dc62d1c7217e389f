/* Each bucket is a stack. In a preorder walk, the entries that are out of scope are always on top,
 * so they are dropped when the bucket is next used, and leaving a block costs nothing. */
#include "middle/analysis/scoped_table.h"

struct scoped_table scoped_table_create(uint32_t expected, const struct dominators *dominators,
                                        struct arena *arena)
{
    unsigned bits = 32 - __builtin_clz(expected | 255);
    return (struct scoped_table){
        arena, dominators, ARENA_NEW_ARRAY(arena, struct scoped_entry *, (size_t)1 << bits), bits};
}

/* Hashes are made of value ids, so those that follow each other in a walk are often close. They get
 * buckets that are close too, and share cache lines: only the high bits are scattered. */
static struct scoped_entry **bucket_of(struct scoped_table *table, uint32_t hash,
                                       const struct ir_block *block)
{
    enum { NEIGHBOURS = 512 };
    uint32_t start = hash / NEIGHBOURS * 0x9e3779b1U >> (32 - table->bits);
    struct scoped_entry **bucket = &table->buckets[(start + hash) & ((1U << table->bits) - 1)];
    while (*bucket && (*bucket)->scope_end <= table->dominators->nodes[block->id].first)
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
    const struct dominator_node *node = &table->dominators->nodes[block->id];
    struct scoped_entry *entry = ARENA_NEW(table->arena, struct scoped_entry);
    *entry = (struct scoped_entry){*bucket, block, item, node->first + node->size};
    *bucket = entry;
}
