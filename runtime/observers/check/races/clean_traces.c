/* Memoises the race check for shared memory: skips it where a block repeats a sequence of accesses
 * that was found to have no race.
 *
 * After a barrier, all earlier accesses are ordered. So whether an interval between barriers has a
 * race depends only on the accesses within it, and most kernels make the same ones in every block
 * and iteration. A worker keeps a trie of such sequences, called clean traces. While a block
 * follows one, its accesses are not even stamped. If it leaves the trie, the stamps are made
 * then. */
#include "runtime/observers/check/check.h"

#include <string.h>

enum { MOST_TRACE_NODES = 2048, LONGEST_TRACE = 512 };

struct trace_key {
    const struct trace_node *from; /* NULL at the start of an interval */
    u32 site, first_warp;
    u64 first_address;
    struct lanes lanes;
};

/* A node of the trie: one access by a gang. */
struct trace_node {
    struct trace_key key;
    struct trace_node *likely; /* the child that the last block took */
    u32 length, variable;
    warp_addresses addresses[GANG_WARPS];
};

static void make_key(struct trace_key *key, const struct site *site, const struct gang *gang)
{
    memset(key, 0, sizeof *key);
    key->from = check_of(gang->block)->cursor.position;
    key->site = site->index;
    key->first_warp = gang->first_warp;
    key->first_address = gang->block->worker->extent.first;
    key->lanes = gang->active;
}

/* The two keys have the same parent. */
static bool is_same_key(const struct trace_key *a, const struct trace_key *b)
{
    return a->site == b->site && a->first_warp == b->first_warp &&
           a->first_address == b->first_address &&
           memcmp(a->lanes.of, b->lanes.of, sizeof a->lanes.of) == 0;
}

/* An index that depends on nothing but the thread is the same in every block. */
static bool has_same_addresses(const struct trace_node *node, const struct site *site,
                               struct gang *gang)
{
    if (site->operation.detail.access.index_range >= VARYING_INDEX_RANGES)
        return true;
    warp_addresses *addresses = site_addresses(site, gang);
    u64 differences = 0;
    FOR_EACH_BIT(warp, gang->full_warps)
        differences |= memcmp(addresses[warp], node->addresses[warp], sizeof(warp_addresses)) != 0;
    FOR_EACH_BIT(warp, gang->warps & ~gang->full_warps) {
        FOR_EACH_BIT(lane, gang->active.of[warp])
            differences |= addresses[warp][lane] ^ node->addresses[warp][lane];
    }
    return differences == 0;
}

static void stamp_up_to(struct block *block, const struct trace_node *node)
{
    struct worker_watch *watch = watch_of(block);
    if (node == check_of(block)->cursor.stamped)
        return;
    stamp_up_to(block, node->key.from);

    /* The values that were stored are long gone from their registers. */

    struct span span = check_of(block)->variables[node->variable];
    span.bytes = race_scratch_bytes(block);

    const struct site *site = watch->launch->plan->sites.items[node->key.site];
    struct gang *gang = &block->gangs[node->key.first_warp / block->grid->code->gang_warps];
    for (u32 warp = 0; warp < GANG_WARPS; warp++) {
        u32 lanes = node->key.lanes.of[warp];
        if (lanes)
            race_check(&(struct warp_request){site, gang, warp, lanes, &span, node->addresses[warp],
                                              false});
    }
}

static void catch_up(struct block *block)
{
    struct trace_cursor *cursor = &check_of(block)->cursor;
    stamp_up_to(block, cursor->position);
    cursor->stamped = cursor->position;
}

void clean_trace_leave(struct block *block)
{
    catch_up(block);
    check_of(block)->cursor.is_left = true;
}

bool clean_trace_follow(const struct site *site, struct gang *gang)
{
    struct trace_cursor *cursor = &check_of(gang->block)->cursor;
    if (cursor->is_left)
        return false;
    struct trace_key key;
    make_key(&key, site, gang);
    struct trace_node *next = cursor->position ? cursor->position->likely : NULL;
    if (!next || !is_same_key(&next->key, &key))
        next = table_find(&watch_of(gang->block)->check->trace_nodes, &key, sizeof key);
    if (cursor->position)
        cursor->position->likely = next;
    if (next && !has_same_addresses(next, site, gang)) {
        clean_trace_leave(gang->block);
        return false;
    }
    if (next)
        cursor->position = next;
    else
        catch_up(gang->block);
    return next;
}

void clean_trace_extend(const struct site *site, struct gang *gang, const struct span *span,
                        bool is_clean)
{
    struct worker_watch *watch = watch_of(gang->block);
    struct trace_cursor *cursor = &check_of(gang->block)->cursor;
    u32 length = cursor->position ? cursor->position->length + 1 : 1;
    cursor->is_left |=
        !is_clean || length > LONGEST_TRACE || watch->check->trace_nodes.count == MOST_TRACE_NODES;
    if (cursor->is_left)
        return;

    struct trace_node *next = ARENA_NEW(&watch->arena, struct trace_node);
    make_key(&next->key, site, gang);
    next->length = length;
    next->variable = (u32)(span - check_of(gang->block)->variables);
    memcpy(next->addresses, site_addresses(site, gang), sizeof next->addresses);
    *table_slot(&watch->arena, &watch->check->trace_nodes, &next->key, sizeof next->key) = next;
    cursor->position = cursor->stamped = next;
}
