/* Divergence analysis: works out at compile time what the interpreter's scheduler would do with a
 * unit's lanes.
 *
 * Lanes that diverge at a branch wait at its targets, and the earliest block with lanes runs first.
 * So each block has a set of *waiters*: the later blocks where other lanes may be while it runs. A
 * branch on a uniform value with no waiters in between stays a plain jump (Moll and Hack, "Partial
 * Control-Flow Linearization", 2018). A value that is written while lanes wait with an older one
 * must be blended with that, and so is varying. */
#include "runtime/executor/native/flow/flow.h"

static bool add_waiter(struct flow *flow, struct flow_blocks *set, struct flow_block *block)
{
    u32 place = 0;
    while (place < set->count && set->items[place]->index < block->index)
        place++;
    if (flow_only_exits(block) || (place < set->count && set->items[place] == block))
        return false;
    ARRAY_PUSH(&flow->arena, set, block);
    for (u32 i = set->count - 1; i > place; i--)
        set->items[i] = set->items[i - 1];
    set->items[place] = block;
    return true;
}

void flow_list_next(struct flow *flow, const struct flow_block *block, const struct flow_edge *edge,
                    struct flow_blocks *next)
{
    next->count = 0;
    ARRAY_FOR_EACH(waiter, &block->waiters)
        ARRAY_PUSH(&flow->arena, next, *waiter);
    ARRAY_FOR_EACH(other, &block->outgoing) {
        if (block->diverges || *other == edge)
            add_waiter(flow, next, (*other)->to);
    }
}

/* The first of these blocks runs next, and the rest wait. */
static bool pass_on(struct flow *flow, const struct flow_blocks *set)
{
    bool has_changed = false;
    for (u32 i = 1; i < set->count; i++)
        has_changed |= add_waiter(flow, &set->items[0]->waiters, set->items[i]);
    return has_changed;
}

static bool blend(struct flow_value *value)
{
    bool was_blended = value->is_blended;
    value->is_blended = true;
    return !was_blended;
}

/* Marks as blended the values that `block` defines and that are live at `waiter`. */
static bool blend_needed(const struct flow_block *block, const struct flow_block *waiter,
                         enum value_origin origin)
{
    bool has_changed = false;
    ARRAY_FOR_EACH(binding, &waiter->live) {
        if (binding->value->block == block && binding->value->origin == origin)
            has_changed |= blend(binding->value);
    }
    return has_changed;
}

static bool analyze_edge(struct flow *flow, const struct flow_edge *edge, struct flow_blocks *next)
{
    const struct flow_block *block = edge->from;
    bool has_changed = false;
    flow_list_next(flow, block, edge, next);
    ARRAY_FOR_EACH(other, &block->outgoing) {
        if (block->diverges && *other != edge)
            has_changed |= blend_needed(edge->to, (*other)->to, ORIGIN_PHI);
    }
    ARRAY_FOR_EACH(waiter, &block->waiters)
        has_changed |= blend_needed(edge->to, *waiter, ORIGIN_PHI);
    return pass_on(flow, next) || has_changed;
}

/* Compiled code waits at a barrier only with all of a unit's lanes, so none are left waiting. */
bool flow_refine_divergence(struct flow *flow)
{
    bool has_changed = false;
    struct flow_blocks next = {0};
    ARRAY_FOR_EACH(each, &flow->blocks) {
        struct flow_block *block = *each;
        block->diverges = (block->ending == OP_BRANCH || block->ending == OP_SWITCH) &&
                          !shape_is_scalar(ARRAY_LAST(&block->ops).sources[0]->shape);
        has_changed |= pass_on(flow, &block->waiters);
        ARRAY_FOR_EACH(waiter, &block->waiters)
            has_changed |= blend_needed(block, *waiter, ORIGIN_OP);
        for (u32 i = 0; block->ending != OP_BARRIER && i < block->outgoing.count; i++)
            has_changed |= analyze_edge(flow, block->outgoing.items[i], &next);
    }
    return has_changed;
}

static bool loses_lanes(const struct flow_block *block)
{
    bool has_others = block->diverges || block->waiters.count > 0;
    ARRAY_FOR_EACH(edge, &block->outgoing) {
        if (has_others && flow_only_exits((*edge)->to))
            return true;
    }
    return has_others && block->ending == OP_EXIT;
}

void flow_find_whole_blocks(struct flow *flow)
{
    u32 end = 0;
    while (flow->threads % flow->lanes == 0 && end < flow->blocks.count &&
           (end == 0 || !loses_lanes(flow->blocks.items[end - 1])))
        end++;
    bool has_loss = end == 0 || loses_lanes(flow->blocks.items[end - 1]);
    for (u32 i = end, first = end - 1; has_loss && i-- > 0;) {
        const struct flow_block *header = flow->blocks.items[i];
        if (header->is_header && header->loop_end >= first)
            first = end = i;
    }
    for (u32 i = 0; i < flow->blocks.count; i++)
        flow->blocks.items[i]->is_whole = i < end && flow->blocks.items[i]->waiters.count == 0;
}
