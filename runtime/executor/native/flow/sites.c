/* Lists the places where compiled code may stop, and lays out the *frame* in which a unit then
 * keeps its values.
 *
 * A unit stops at each barrier, so that the next can run; at the head of a loop when its fuel is
 * used up; and at a step that only the interpreter can go on from. It can start again at the first
 * two kinds of site, and so can a block that the interpreter has begun.
 */
#include "runtime/executor/native/flow/flow.h"

enum { FRAME_ALIGNMENT = 64 };

struct planner {
    struct flow *flow;
    const struct flow_site **last_kept;    /* by value */
    const struct flow_site **last_reached; /* by block */
};

static u32 take_room(struct flow *flow, u32 size)
{
    u32 offset = (u32)round_up(flow->frame_size, size < FRAME_ALIGNMENT ? size : FRAME_ALIGNMENT);
    flow->frame_size = offset + size;
    return offset;
}

/* A scalar takes eight bytes, and a predicate's lanes are the bits of one. */
static void give_place(struct flow *flow, struct flow_value *value)
{
    bool is_vector = value->shape.spread == SPREAD_VARYING && value->width != WIDTH_PREDICATE;
    if (!value->frame_offset)
        value->frame_offset = take_room(flow, is_vector ? value->width / WARP_SIZE * flow->lanes
                                                        : sizeof(u64) * flow_parts(flow, value));
}

/* Marks the blocks that may have run since the last barrier. */
static void mark_recent(struct planner *planner, const struct flow_site *site,
                        struct flow_block *start)
{
    struct flow_blocks work = {0};
    ARRAY_PUSH(&planner->flow->arena, &work, start);
    while (work.count > 0) {
        const struct flow_block *block = ARRAY_POP(&work);
        if (planner->last_reached[block->index] == site)
            continue;
        planner->last_reached[block->index] = site;
        ARRAY_FOR_EACH(edge, &block->incoming) {
            if ((*edge)->from->ending != OP_BARRIER)
                ARRAY_PUSH(&planner->flow->arena, &work, (*edge)->from);
        }
    }
}

static void keep(struct planner *planner, struct flow_site *site, const struct binding_list *live)
{
    struct flow *flow = planner->flow;
    ARRAY_FOR_EACH(binding, live) {
        struct flow_value *value = binding->value;
        if (value->origin < ORIGIN_STEP || planner->last_kept[value->number] == site)
            continue;
        planner->last_kept[value->number] = site;
        give_place(flow, value);
        ARRAY_PUSH(&flow->arena, &site->kept, value);
        if (planner->last_reached[value->block->index] == site ||
            (value->origin == ORIGIN_PHI && value->block == site->block))
            ARRAY_PUSH(&flow->arena, &site->changed, value);
    }
}

static struct flow_site *add_site(struct planner *planner, struct flow_site model)
{
    struct flow *flow = planner->flow;
    struct flow_site *site = arena_copy(&flow->arena, &model, sizeof model);
    site->number = flow->sites.count;
    site->live = flow_live_before(flow, site->block, site->position);
    ARRAY_PUSH(&flow->arena, &flow->sites, site);

    const struct flow_blocks *waiters = flow_waiters_at(site);
    mark_recent(planner, site, site->barrier ?: site->block);
    ARRAY_FOR_EACH(waiter, waiters)
        mark_recent(planner, site, *waiter);
    keep(planner, site, &site->live);
    ARRAY_FOR_EACH(waiter, waiters) {
        keep(planner, site, &(*waiter)->live);
        (*waiter)->mask_offset = (*waiter)->mask_offset ?: take_room(flow, sizeof(u32));
    }
    return site;
}

bool flow_is_plain_barrier(const struct flow_step *step)
{
    const struct flow_value *number = step->sources[0], *threads = step->sources[1];
    return step->operation->detail.barrier == BARRIER_SYNC && number->origin == ORIGIN_CONSTANT &&
           threads->origin == ORIGIN_CONSTANT && (number->bits | threads->bits) == 0;
}

static bool may_depart(const struct flow_block *block, const struct flow_step *step)
{
    if (step != &ARRAY_LAST(&block->steps))
        return step->result && step->result->is_assumed && step->result->shape.stride;
    switch (block->ending) {
    case OP_BARRIER:
        return block->waiters.count > 0 || !flow_is_plain_barrier(step);
    case OP_COLLECTIVE:
        return block->waiters.count > 0;
    default:
        return block->ending == OP_SWITCH;
    }
}

static bool polls(const struct flow_block *block)
{
    ARRAY_FOR_EACH(step, &block->steps) {
        if (flow_is_access(step) && step->result && step->operation->detail.access.polls)
            return true;
    }
    return false;
}

/* A pass must end with all units at one barrier, so no loop yields in a kernel that has any. */
bool flow_may_yield(const struct flow *flow, const struct flow_block *header)
{
    if (!header->is_header || header->polls || flow->threads <= flow->lanes ||
        (flow->sites.count > 1 && flow->sites.items[1]->kind == SITE_BARRIER))
        return false;
    for (u32 i = header->index; i <= header->loop_end; i++) {
        ARRAY_FOR_EACH(step, &flow->blocks.items[i]->steps) {
            if (step->access.pitch && step->access.region == REGION_WINDOW)
                return true;
        }
    }
    return false;
}

static void add_other_sites(struct planner *planner, struct flow_block *block)
{
    for (u32 i = block->index; block->is_header && i <= block->loop_end; i++)
        block->polls |= polls(planner->flow->blocks.items[i]);
    block->yields = planner->flow->interleaves && flow_may_yield(planner->flow, block);
    planner->flow->has_passes |= block->yields;
    if (block->is_header)
        block->site = add_site(planner, (struct flow_site){.kind = SITE_LOOP, .block = block});
    for (u32 i = 0; i < block->steps.count; i++) {
        if (may_depart(block, &block->steps.items[i]))
            block->steps.items[i].departure = add_site(
                planner, (struct flow_site){.kind = SITE_DEPARTURE, .block = block, .position = i});
    }
}

/* The barriers' values come first, since they are the ones in constant use. */
void flow_plan_sites(struct flow *flow)
{
    struct planner planner = {
        flow, ARENA_NEW_ARRAY(&flow->arena, const struct flow_site *, flow->values.count),
        ARENA_NEW_ARRAY(&flow->arena, const struct flow_site *, flow->blocks.count)};
    struct flow_site start = {.kind = SITE_START, .block = flow->entry};
    ARRAY_PUSH(&flow->arena, &flow->sites, arena_copy(&flow->arena, &start, sizeof start));
    ARRAY_FOR_EACH(each, &flow->blocks) {
        struct flow_block *block = *each;
        if (block->ending != OP_BARRIER || !flow_is_plain_barrier(&ARRAY_LAST(&block->steps)))
            continue;
        flow->has_passes = true;
        block->barrier_site =
            add_site(&planner, (struct flow_site){.kind = SITE_BARRIER,
                                                  .block = block->outgoing.items[0]->to,
                                                  .barrier = block});
    }
    ARRAY_FOR_EACH(block, &flow->blocks)
        add_other_sites(&planner, *block);
    flow->frame_size = (u32)round_up(flow->frame_size, FRAME_ALIGNMENT) | FRAME_ALIGNMENT;
}
