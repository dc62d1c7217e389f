/* Redundant load elimination, with store-to-load forwarding. After a load or a store we know what
 * its address holds, and a later load of that address can use the value, if nothing between the two
 * may have changed it:
 *
 *     store %p, %x
 *     store %tile, %y          =>      shared memory is not global memory, so %z is %x
 *     %z = load f32 %p
 *
 * The writes on the way to each point form a list, newest first. Where paths join, those of all the
 * paths from the immediate dominator are added, which for a loop's header are those of the loop.
 */
#include "middle/passes/memory/contents.h"

#include "middle/analysis/scoped_table.h"
#include "middle/analysis/values/alias.h"

enum { MOST_WRITES = 96, MOST_BLOCKS = 48, MOST_CANDIDATES = 8 };

struct write {
    const struct write *earlier;
    const struct ir_value *instruction; /* NULL stands for too many to list */
};

struct content {
    struct extent extent;
    struct ir_value *value;
    const struct write *since;
};

struct block_facts {
    struct ir_value_list writes; /* see writes_in */
    bool are_writes_listed;
    const struct write *latest;
    const struct ir_block *searched_for;
};

struct contents {
    struct arena *arena;
    const struct dominators *dominators;
    struct scoped_table known;
    struct block_facts *blocks; /* by block id */
    struct ir_block_list work;
};

struct contents *contents_create(const struct ir_function *function,
                                 const struct dominators *dominators, struct arena *arena)
{
    uint32_t accesses = function->opcode_counts[IR_LOAD] + function->opcode_counts[IR_STORE];
    struct contents *contents = ARENA_NEW(arena, struct contents);
    *contents = (struct contents){
        .arena = arena,
        .dominators = dominators,
        .known = scoped_table_create(accesses, dominators, arena),
        .blocks = ARENA_NEW_ARRAY(arena, struct block_facts, function->block_count),
    };
    return contents;
}

/* Listed on first use, when the block is likely to be in the cache. */
static const struct ir_value_list *writes_in(struct contents *contents,
                                             const struct ir_block *block)
{
    struct block_facts *facts = &contents->blocks[block->id];
    if (!facts->are_writes_listed) {
        IR_FOR_EACH_IN_BLOCK(value, block) {
            if (alias_is_clobber(value))
                ARRAY_PUSH(contents->arena, &facts->writes, value);
        }
    }
    facts->are_writes_listed = true;
    return &facts->writes;
}

static void note_write(struct contents *contents, const struct ir_block *block,
                       const struct ir_value *instruction)
{
    const struct write **latest = &contents->blocks[block->id].latest;
    *latest = arena_copy(contents->arena, &(struct write){*latest, instruction}, sizeof **latest);
}

/* Returns false if there is too much between the block and its dominator to look through. */
static bool note_writes_on_the_way(struct contents *contents, struct ir_block *block,
                                   const struct ir_block *dominator)
{
    uint32_t blocks = 0, writes = 0;
    contents->work.count = 0;
    ARRAY_PUSH(contents->arena, &contents->work, block);
    while (contents->work.count > 0) {
        const struct ir_block *reached = ARRAY_POP(&contents->work);
        ARRAY_FOR_EACH(from, &reached->predecessors) {
            struct block_facts *facts = &contents->blocks[(*from)->id];
            if (*from == dominator || facts->searched_for == block)
                continue;
            facts->searched_for = block;
            writes += writes_in(contents, *from)->count;
            if (++blocks > MOST_BLOCKS || writes > MOST_WRITES)
                return false;
            ARRAY_FOR_EACH(write, &facts->writes)
                note_write(contents, block, *write);
            ARRAY_PUSH(contents->arena, &contents->work, *from);
        }
    }
    return true;
}

void contents_enter(struct contents *contents, struct ir_block *block)
{
    const struct ir_block *dominator = dominator_of(contents->dominators, block);
    if (!dominator)
        return;
    contents->blocks[block->id].latest = contents->blocks[dominator->id].latest;
    if (!note_writes_on_the_way(contents, block, dominator))
        note_write(contents, block, NULL);
}

static bool is_intact(const struct content *content, const struct extent *extent,
                      const struct write *write)
{
    if (extent->is_constant && content->extent.is_constant)
        return true;
    const struct extent *changeable = extent->is_constant ? &content->extent : extent;
    for (int steps = 0; write != content->since; write = write->earlier, steps++) {
        if (steps == MOST_WRITES || !write->instruction ||
            alias_may_write(write->instruction, changeable))
            return false;
    }
    return true;
}

struct ir_value *contents_visit(struct contents *contents, struct ir_value *instruction)
{
    const struct ir_block *block = instruction->block;
    if (alias_is_clobber(instruction))
        note_write(contents, block, instruction);
    if (!alias_is_plain(instruction))
        return NULL;

    bool is_load = instruction->opcode == IR_LOAD;
    struct content content = {alias_extent(instruction),
                              is_load ? instruction : ir_operand(instruction, 1),
                              contents->blocks[block->id].latest};
    uint32_t hash = content.extent.base->id * 8191 + (uint32_t)content.extent.offset;
    const struct scoped_entry *entry = scoped_table_find(&contents->known, hash, block);
    for (int tried = 0; is_load && entry && tried < MOST_CANDIDATES; entry = entry->next, tried++) {
        const struct content *earlier = entry->item;
        if (!alias_is_same(&earlier->extent, &content.extent))
            continue;
        if (is_intact(earlier, &content.extent, content.since))
            return earlier->value;
        break;
    }
    scoped_table_add(&contents->known, hash, block,
                     arena_copy(contents->arena, &content, sizeof content));
    return NULL;
}
