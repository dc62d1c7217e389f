/* Lists the safepoints, where compiled code may stop, and lays out the *frame* in which a unit then
 * keeps its live values.
 *
 * A unit stops at each barrier, so that the next can run; at a loop header when its fuel is used
 * up; and at a side exit, which is an op that only the interpreter can go on from. It can resume at
 * the first two kinds of safepoint, and a block that the interpreter has begun can enter there. */
#include "runtime/executor/native/flow/flow.h"

enum { FRAME_ALIGNMENT = 64 };

struct planner {
    struct flow *flow;
    const struct flow_safepoint **last_kept;    /* by value */
    const struct flow_safepoint **last_reached; /* by block */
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
    bool is_vector = value->shape.kind == SHAPE_VARYING && value->width != WIDTH_PREDICATE;
    if (!value->frame_offset)
        value->frame_offset = take_room(flow, is_vector ? value->width / WARP_SIZE * flow->lanes
                                                        : sizeof(u64) * flow_parts(flow, value));
}

/* Marks the blocks that may have run since the last barrier. */
static void mark_recent(struct planner *planner, const struct flow_safepoint *safepoint,
                        struct flow_block *start)
{
    struct flow_blocks work = {0};
    ARRAY_PUSH(&planner->flow->arena, &work, start);
    while (work.count > 0) {
        const struct flow_block *block = ARRAY_POP(&work);
        if (planner->last_reached[block->index] == safepoint)
            continue;
        planner->last_reached[block->index] = safepoint;
        ARRAY_FOR_EACH(edge, &block->incoming) {
            if ((*edge)->from->ending != OP_BARRIER)
                ARRAY_PUSH(&planner->flow->arena, &work, (*edge)->from);
        }
    }
}

static void keep(struct planner *planner, struct flow_safepoint *safepoint,
                 const struct binding_list *live)
{
    struct flow *flow = planner->flow;
    ARRAY_FOR_EACH(binding, live) {
        struct flow_value *value = binding->value;
        if (flow_is_hoisted(value) || planner->last_kept[value->number] == safepoint)
            continue;
        planner->last_kept[value->number] = safepoint;
        give_place(flow, value);
        ARRAY_PUSH(&flow->arena, &safepoint->kept, value);
        if (planner->last_reached[value->block->index] == safepoint ||
            (value->origin == ORIGIN_PHI && value->block == safepoint->block))
            ARRAY_PUSH(&flow->arena, &safepoint->changed, value);
    }
}

static struct flow_safepoint *add_safepoint(struct planner *planner, struct flow_safepoint model)
{
    struct flow *flow = planner->flow;
    struct flow_safepoint *safepoint = arena_copy(&flow->arena, &model, sizeof model);
    safepoint->number = flow->safepoints.count;
    safepoint->live = flow_live_before(flow, safepoint->block, safepoint->position);
    ARRAY_PUSH(&flow->arena, &flow->safepoints, safepoint);

    const struct flow_blocks *waiters = flow_waiters_at(safepoint);
    mark_recent(planner, safepoint, safepoint->barrier ?: safepoint->block);
    ARRAY_FOR_EACH(waiter, waiters)
        mark_recent(planner, safepoint, *waiter);
    keep(planner, safepoint, &safepoint->live);
    ARRAY_FOR_EACH(waiter, waiters) {
        keep(planner, safepoint, &(*waiter)->live);
        (*waiter)->mask_offset = (*waiter)->mask_offset ?: take_room(flow, sizeof(u32));
    }
    return safepoint;
}

bool flow_is_plain_barrier(const struct flow_op *op)
{
    const struct flow_value *number = op->sources[0], *threads = op->sources[1];
    return op->operation->detail.barrier == BARRIER_SYNC && number->origin == ORIGIN_CONSTANT &&
           threads->origin == ORIGIN_CONSTANT && (number->bits | threads->bits) == 0;
}

static bool may_side_exit(const struct flow_block *block, const struct flow_op *op)
{
    if (op != &ARRAY_LAST(&block->ops))
        return op->result && op->result->is_assumed && op->result->shape.stride;
    switch (block->ending) {
    case OP_BARRIER:
        return block->waiters.count > 0 || !flow_is_plain_barrier(op);
    case OP_COLLECTIVE:
        return block->waiters.count > 0;
    default:
        return block->ending == OP_SWITCH;
    }
}

static bool polls(const struct flow_block *block)
{
    ARRAY_FOR_EACH(op, &block->ops) {
        if (flow_is_access(op) && op->result && op->operation->detail.access.polls)
            return true;
    }
    return false;
}

/* A pass must end with all units at one barrier, so no loop yields in a kernel that has any. */
bool flow_may_yield(const struct flow *flow, const struct flow_block *header)
{
    if (!header->is_header || header->polls || flow->threads <= flow->lanes ||
        (flow->safepoints.count > 1 && flow->safepoints.items[1]->kind == SAFEPOINT_BARRIER))
        return false;
    for (u32 i = header->index; i <= header->loop_end; i++) {
        ARRAY_FOR_EACH(op, &flow->blocks.items[i]->ops) {
            if (op->access.pitch && op->access.region == REGION_GLOBAL)
                return true;
        }
    }
    return false;
}

static void add_other_safepoints(struct planner *planner, struct flow_block *block)
{
    for (u32 i = block->index; block->is_header && i <= block->loop_end; i++)
        block->polls |= polls(planner->flow->blocks.items[i]);
    block->yields = planner->flow->interleaves && flow_may_yield(planner->flow, block);
    planner->flow->has_passes |= block->yields;
    if (block->is_header)
        block->safepoint =
            add_safepoint(planner, (struct flow_safepoint){.kind = SAFEPOINT_LOOP, .block = block});
    for (u32 i = 0; i < block->ops.count; i++) {
        if (may_side_exit(block, &block->ops.items[i]))
            block->ops.items[i].side_exit = add_safepoint(
                planner, (struct flow_safepoint){
                             .kind = SAFEPOINT_SIDE_EXIT, .block = block, .position = i});
    }
}

/* The barriers' values come first, since they are the ones in constant use. */
void flow_plan_safepoints(struct flow *flow)
{
    struct planner planner = {
        flow, ARENA_NEW_ARRAY(&flow->arena, const struct flow_safepoint *, flow->values.count),
        ARENA_NEW_ARRAY(&flow->arena, const struct flow_safepoint *, flow->blocks.count)};
    struct flow_safepoint start = {.kind = SAFEPOINT_START, .block = flow->entry};
    ARRAY_PUSH(&flow->arena, &flow->safepoints, arena_copy(&flow->arena, &start, sizeof start));
    ARRAY_FOR_EACH(each, &flow->blocks) {
        struct flow_block *block = *each;
        if (block->ending != OP_BARRIER || !flow_is_plain_barrier(&ARRAY_LAST(&block->ops)))
            continue;
        flow->has_passes = true;
        block->barrier_safepoint =
            add_safepoint(&planner, (struct flow_safepoint){.kind = SAFEPOINT_BARRIER,
                                                            .block = block->outgoing.items[0]->to,
                                                            .barrier = block});
    }
    ARRAY_FOR_EACH(block, &flow->blocks)
        add_other_safepoints(&planner, *block);
    flow->frame_size = (u32)round_up(flow->frame_size, FRAME_ALIGNMENT) | FRAME_ALIGNMENT;
}
