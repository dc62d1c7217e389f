/* Each query is a search backwards from the load, which stops at the blocks that write. */
#include "middle/analysis/unset.h"

enum { MOST_BLOCKS_SEARCHED = 256 };

/* Each stamp is the number of the variable, or the search, that last set it, so none needs
 * clearing. */
struct block_facts {
    uint32_t written_by, searched_by;
    uint32_t first_write; /* its id */
};

struct unset_finder {
    struct arena *arena;
    const struct ir_block *entry;
    struct block_facts *blocks; /* by id */
    uint32_t variable, search;
    struct ir_block_list work;
};

struct unset_finder *unset_finder_create(const struct ir_function *function, struct arena *arena)
{
    struct unset_finder finder = {
        arena, function->entry,
        .blocks = ARENA_NEW_ARRAY(arena, struct block_facts, function->block_count)};
    return arena_copy(arena, &finder, sizeof finder);
}

static void begin_variable(struct unset_finder *finder, const struct ir_value_list *writes)
{
    finder->variable++;
    ARRAY_FOR_EACH(write, writes) {
        struct block_facts *facts = &finder->blocks[(*write)->block->id];
        if (facts->written_by != finder->variable || (*write)->id < facts->first_write)
            facts->first_write = (*write)->id;
        facts->written_by = finder->variable;
    }
}

static bool search(struct unset_finder *finder, const struct ir_value *load, bool needs_every_path)
{
    struct block_facts *own = &finder->blocks[load->block->id];
    bool is_entry_written = finder->blocks[finder->entry->id].written_by == finder->variable;
    if (own->written_by == finder->variable && own->first_write < load->id)
        return false;
    if (is_entry_written || load->block == finder->entry)
        return load->block == finder->entry;

    bool has_reached_entry = false;
    own->searched_by = ++finder->search;
    finder->work.count = 0;
    ARRAY_PUSH(finder->arena, &finder->work, load->block);
    for (uint32_t next = 0; next < finder->work.count && next < MOST_BLOCKS_SEARCHED; next++) {
        const struct ir_block *block = finder->work.items[next];
        has_reached_entry |= block == finder->entry;
        ARRAY_FOR_EACH(from, &block->predecessors) {
            struct block_facts *facts = &finder->blocks[(*from)->id];
            if (facts->searched_by == finder->search)
                continue;
            facts->searched_by = finder->search;
            if (facts->written_by != finder->variable)
                ARRAY_PUSH(finder->arena, &finder->work, *from);
            else if (needs_every_path)
                return false;
        }
    }
    return has_reached_entry && (!needs_every_path || finder->work.count <= MOST_BLOCKS_SEARCHED);
}

struct ir_value *unset_first_read(struct unset_finder *finder, const struct ir_value_list *writes,
                                  const struct ir_value_list *loads, enum unset_paths paths)
{
    struct ir_value *first = NULL;
    begin_variable(finder, writes);
    ARRAY_FOR_EACH(load, loads) {
        if ((!first || (*load)->id < first->id) &&
            search(finder, *load, paths == UNSET_ON_EVERY_PATH))
            first = *load;
    }
    return first;
}

bool unset_matters_for(const struct ir_value *slot)
{
    return slot->name && location_is_users(slot->location);
}

/* Setting a bit-field loads its neighbours, only to put them back. */
bool unset_matters_at(const struct ir_value *load)
{
    if (!load->uses || !location_is_users(load->location))
        return false;
    const struct ir_value *user = load->uses->user;
    return !ir_has_one_use(load) || !ir_is_with_constant(user, IR_AND) || !ir_has_one_use(user) ||
           user->uses->user->opcode != IR_OR;
}
