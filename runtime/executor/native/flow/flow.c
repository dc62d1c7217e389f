/* The passes that make a flow, and the choice of how to cut a unit into segments. */
#include "runtime/executor/native/flow/flow.h"

#include "runtime/executor/device.h"

/* What an access costs, if it is a gather, and for each segment if it is not. */
enum { GATHER_COST = 16, SEGMENT_COST = 1, LOOP_WEIGHT = 8 };

static void find_shapes(struct flow *flow, u32 segment_lanes)
{
    flow->segment_lanes = segment_lanes;
    ARRAY_FOR_EACH(value, &flow->values) {
        (*value)->shape = (struct lane_shape){0};
        (*value)->is_blended = (*value)->is_assumed = false;
    }
    ARRAY_FOR_EACH(block, &flow->blocks)
        (*block)->waiters.count = 0;
    do {
        while (flow_refine_shapes(flow))
            continue;
    } while (flow_refine_divergence(flow));
}

u64 flow_weight_of(const struct flow *flow, const struct flow_block *block)
{
    u64 weight = 1;
    for (u32 i = 0; i <= block->index && weight < UINT32_MAX; i++) {
        const struct flow_block *header = flow->blocks.items[i];
        weight *= header->is_header && flow_is_in_loop(block, header) ? LOOP_WEIGHT : 1;
    }
    return weight;
}

static u64 cost_of_accesses(const struct flow *flow)
{
    u64 total = 0;
    ARRAY_FOR_EACH(block, &flow->blocks) {
        u64 cost = 0;
        ARRAY_FOR_EACH(op, &(*block)->ops) {
            if (flow_is_access(op))
                cost += op->sources[INDEX]->shape.kind == SHAPE_VARYING
                            ? GATHER_COST
                            : SEGMENT_COST * flow_segments(flow);
        }
        total += cost * flow_weight_of(flow, *block);
    }
    return total;
}

/* Shorter segments suit narrow blocks, and indices such as threadIdx.x % 16. */
static void choose_segments(struct flow *flow)
{
    u32 best = flow->lanes;
    u64 least_cost = UINT64_MAX;
    for (u32 lanes = flow->lanes; lanes >= SHORTEST_SEGMENT; lanes /= 2) {
        find_shapes(flow, lanes);
        u64 cost = cost_of_accesses(flow);
        best = cost < least_cost ? lanes : best;
        least_cost = cost < least_cost ? cost : least_cost;
    }
    if (flow->segment_lanes != best)
        find_shapes(flow, best);
}

struct flow *flow_create(const struct block *block, struct unit_plan plan, u32 assumptions)
{
    const struct grid *grid = block->grid;
    const u32 *extent = grid->launch->block;
    struct arena arena = {0};
    struct flow *flow = ARENA_NEW(&arena, struct flow);
    *flow = (struct flow){.arena = arena,
                          .code = grid->code,
                          .block = {extent[0], extent[1], extent[2]},
                          .threads = grid->threads,
                          .lanes = plan.lanes,
                          .interleaves = plan.interleaves,
                          .vector_lanes = grid->device->vectors->lanes,
                          .assumptions = assumptions,
                          .frame_size = FRAME_RUNNING + sizeof(u64)};
    if (!flow_build_graph(flow)) {
        flow_destroy(flow);
        return NULL;
    }
    flow_build_ssa(flow, block);
    flow_analyze_uses(flow, block);
    flow_list_pointers(flow);
    choose_segments(flow);
    flow_find_whole_blocks(flow);
    flow_plan_accesses(flow);
    flow_plan_safepoints(flow);
    return flow;
}

void flow_destroy(struct flow *flow)
{
    struct arena arena = flow->arena;
    arena_release(&arena);
}
