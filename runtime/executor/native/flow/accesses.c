/* Plans the accesses to memory, and their bounds checks.
 *
 * An access is *regular* if its lanes' addresses are equal, consecutive or a few elements apart, so
 * that each segment moves as a vector. Regular loads whose addresses differ by constants form a
 * group, with one check for all.
 *
 * Global memory is checked against a *bounds cache*: the range of mapped memory that the access was
 * last found in. Similar accesses through one pointer share a cache. Where only the index changes
 * during a launch, as in x[i], the cache holds a range of indices, and the check is one comparison.
 * In the code for single threads, which checks most often, we also assume that x[i] is not below x.
 * The range then starts at a constant, which saves a register and a subtraction. */
#include "runtime/executor/native/flow/flow.h"

enum { WIDEST_PITCH = 4 /* elements */, WIDEST_GROUP = 1 << 14, LARGEST_SHIFT = 1 << 10 };

static bool find_gathered(struct flow_value *value)
{
    bool was_gathered = value->is_gathered;
    if (value->shape.kind != SHAPE_VARYING)
        return false;
    if (value->origin == ORIGIN_PHI) {
        ARRAY_FOR_EACH(edge, &value->block->incoming)
            value->is_gathered |= (*edge)->values[value->position]->is_gathered;
    } else if (flow_is_access(value->op)) {
        value->is_gathered = value->width == WIDTH_32 || value->op->sources[INDEX]->is_gathered;
    } else {
        FOR_EACH_OPERAND(source, value->op)
            value->is_gathered |= (*source)->is_gathered && (*source)->width != WIDTH_PREDICATE;
    }
    return value->is_gathered != was_gathered;
}

static bool is_sequential(const struct flow_op *op)
{
    enum { LONGEST_STRIDE = 64 };
    const struct flow_value *index = op->sources[INDEX];
    if (index->origin != ORIGIN_PHI || !shape_is_scalar(index->shape))
        return false;
    ARRAY_FOR_EACH(edge, &index->block->incoming) {
        const struct flow_op *sum = (*edge)->values[index->position]->op;
        if (sum && (sum->operation->opcode == OP_ADD_32 || sum->operation->opcode == OP_ADD_64) &&
            sum->sources[0] == index && sum->sources[1]->origin == ORIGIN_CONSTANT &&
            sum->sources[1]->bits <= LONGEST_STRIDE / (op->operation->detail.access.scale ?: 1))
            return true;
    }
    return false;
}

static void find_regularity(struct flow_op *op)
{
    const struct memory_access *access = &op->operation->detail.access;
    struct lane_shape index = op->sources[INDEX]->shape;
    s64 pitch = index.stride * access->scale;
    op->access.is_regular = index.kind != SHAPE_VARYING && op->operation->opcode != OP_ATOMIC &&
                            !region_may_be_local(op->access.region) && !access->is_half &&
                            !access->is_async && pitch >= 0 && pitch % access->whole_size == 0 &&
                            pitch <= (s64)WIDEST_PITCH * access->size;
    op->access.pitch = op->access.is_regular ? (u32)pitch : 0;
    op->access.leader = op;
}

static bool may_be_grouped(const struct flow_op *op)
{
    const struct operation *operation = op->operation;
    return operation->opcode == OP_LOAD && op->access.is_regular && !operation->is_guarded &&
           !operation->detail.access.polls;
}

static bool join_group(struct flow_op *leader, struct flow_op *op)
{
    const struct memory_access *a = &leader->operation->detail.access,
                               *b = &op->operation->detail.access;
    s64 shift = (s32)(b->shift - a->shift), offset = (s64)((u64)b->offset - (u64)a->offset);
    if (leader->sources[INDEX] != op->sources[INDEX] ||
        leader->sources[BASE] != op->sources[BASE] ||
        leader->sources[SHIFT] != op->sources[SHIFT] || a->space != b->space ||
        a->index_kind != b->index_kind || a->scale != b->scale || a->size != b->size ||
        a->whole_size != b->whole_size || shift > LARGEST_SHIFT || shift < -LARGEST_SHIFT ||
        offset > WIDEST_GROUP || offset < -WIDEST_GROUP)
        return false;
    s64 distance = offset + shift * a->scale;
    if (distance > WIDEST_GROUP || distance < -WIDEST_GROUP ||
        (distance - b->skew + a->skew) % a->whole_size)
        return false;

    struct flow_access *group = &leader->access, *last = group;
    while (last->next_member)
        last = &last->next_member->access;
    last->next_member = op;
    op->access.leader = leader;
    op->access.distance = distance;
    group->lowest = distance < group->lowest ? distance : group->lowest;
    group->highest = distance > group->highest ? distance : group->highest;
    group->least_shift = shift < group->least_shift ? (s32)shift : group->least_shift;
    group->most_shift = shift > group->most_shift ? (s32)shift : group->most_shift;
    return true;
}

/* If its check fails, a whole group is loaded at once. So nothing that writes may come between. */
static bool closes_group(const struct flow_op *op, const struct flow_op *leader)
{
    enum opcode opcode = op->operation->opcode;
    if (flow_is_lanewise(op) || opcode == OP_BOUND)
        return false;
    if (opcode == OP_LOAD)
        return op->operation->detail.access.polls;
    return opcode != OP_STORE || op->access.region == leader->access.region ||
           op->access.root == ROOT_UNKNOWN || leader->access.root == ROOT_UNKNOWN;
}

static void group_loads(struct flow *flow, struct flow_block *block)
{
    ARRAY(struct flow_op *) open = {0};
    ARRAY_FOR_EACH(op, &block->ops) {
        bool has_joined = false;
        for (u32 i = open.count; i-- > 0 && !has_joined;) {
            if (closes_group(op, open.items[i]))
                open.items[i] = ARRAY_POP(&open);
            else
                has_joined = may_be_grouped(op) && join_group(open.items[i], op);
        }
        if (!has_joined && may_be_grouped(op))
            ARRAY_PUSH(&flow->arena, &open, op);
    }
}

u32 flow_span_of(const struct flow *flow, const struct flow_op *leader, u32 pitch)
{
    u32 extent = (u32)(leader->access.highest - leader->access.lowest);
    u32 size = leader->operation->detail.access.size;
    return pitch > size ? extent / pitch * pitch + flow->segment_lanes * pitch
                        : extent + (flow->segment_lanes - 1) * pitch + size;
}

/* A gather's offsets are signed 32-bit numbers, which limits its indices. */
static void limit_indices(const struct flow *flow, struct flow_op *op)
{
    const struct memory_access *access = &op->operation->detail.access;
    struct flow_access *plan = &op->access;
    bool is_signed = access->index_kind == INDEX_S32;
    s64 most = is_signed ? INT32_MAX : UINT32_MAX;
    if (flow->lanes > 1 && !(plan->is_regular && op->operation->opcode == OP_LOAD))
        most = INT32_MAX / (flow_is_scaled_in_hardware(op) ? 1 : access->scale) - 1;
    s64 rise = plan->is_regular ? op->sources[INDEX]->shape.stride * (flow->segment_lanes - 1) : 0;
    plan->least_index = (is_signed ? -most : 0) - plan->least_shift;
    plan->most_index = most - plan->most_shift - rise;
}

static void start_at_pointer(struct flow_op *op)
{
    const struct memory_access *access = &op->operation->detail.access;
    struct flow_access *plan = &op->access;
    bool is_address = access->offset != (s32)access->offset;
    s64 below = -plan->lowest - (is_address ? 0 : access->offset);
    s64 first = below > 0 ? (below + access->scale - 1) / access->scale : 0;
    plan->least_index = first > plan->least_index ? first : plan->least_index;
    plan->starts_at_least = true;
}

static enum cache_kind choose_cache_kind(const struct flow_op *op)
{
    const struct memory_access *access = &op->operation->detail.access;
    if (!flow_is_launch_constant(op->sources[BASE]))
        return CACHE_OF_ADDRESSES;
    return access->index_kind != INDEX_64 && access->scale &&
                   access->scale % access->whole_size == 0
               ? CACHE_OF_INDICES
               : CACHE_OF_OFFSETS;
}

static bool may_share_bounds_cache(const struct flow_op *one, const struct flow_op *other)
{
    const struct memory_access *x = &one->operation->detail.access,
                               *y = &other->operation->detail.access;
    const struct flow_access *a = &one->access, *b = &other->access;
    if (!root_is_identified(a->root) || a->root != b->root || a->room != b->room ||
        x->whole_size != y->whole_size || a->cache_kind != b->cache_kind)
        return false;
    if (a->cache_kind == CACHE_OF_ADDRESSES)
        return root_is_parameter(a->root);
    return one->sources[BASE] == other->sources[BASE] && x->offset == y->offset &&
           (a->cache_kind == CACHE_OF_OFFSETS ||
            (x->scale == y->scale && x->skew == y->skew && a->lowest == b->lowest &&
             a->least_index == b->least_index && a->most_index == b->most_index));
}

static u32 find_bounds_cache(struct flow *flow, struct flow_op *op)
{
    const struct memory_access *access = &op->operation->detail.access;
    struct flow_access *plan = &op->access;
    plan->cache_kind = choose_cache_kind(op);
    plan->span = flow_span_of(flow, op, plan->pitch);
    plan->room = (u32)(access->skew + plan->lowest) % access->whole_size + plan->span;
    limit_indices(flow, op);
    if (plan->cache_kind == CACHE_OF_INDICES && plan->region == REGION_GLOBAL && flow->lanes == 1 &&
        flow->assumptions & ASSUMES_NO_NEGATIVE_OFFSET)
        start_at_pointer(op);
    for (u32 i = 0; i < flow->bounds_caches.count; i++) {
        if (may_share_bounds_cache(op, flow->bounds_caches.items[i]))
            return i;
    }
    ARRAY_PUSH(&flow->arena, &flow->bounds_caches, op);
    return flow->bounds_caches.count - 1;
}

void flow_plan_accesses(struct flow *flow)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        ARRAY_FOR_EACH(value, &flow->values)
            has_changed |= find_gathered(*value);
    }
    ARRAY_FOR_EACH(op, &flow->ops) {
        if (flow_is_access(*op))
            find_regularity(*op);
    }
    ARRAY_FOR_EACH(block, &flow->blocks)
        group_loads(flow, *block);

    ARRAY_FOR_EACH(each, &flow->ops) {
        struct flow_op *op = *each;
        enum address_region region = op->access.region;
        if (op->access.leader != op || region == REGION_SHARED || region == REGION_LOCAL)
            continue;
        op->access.bounds_cache = find_bounds_cache(flow, op);
        op->access.is_sequential = flow->lanes == 1 && is_sequential(op);
        if (op->access.pitch) {
            op->access.history = flow->frame_size;
            flow->frame_size += sizeof(u64);
        }
    }
}
