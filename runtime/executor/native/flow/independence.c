/* Dependence analysis: decides whether the lanes of a warp may be run in parts, one after another.
 *
 * On a GPU the converged lanes of a warp run in lockstep, and warp-synchronous kernels rely on
 * that: all lanes read before any writes. The same order makes a race lose its updates, which we
 * must not hide. So a warp stays whole if its lanes might access each other's bytes with no barrier
 * between. Pointers from different parameters are assumed not to alias, which is checked at each
 * launch. */
#include "runtime/executor/native/flow/flow.h"

#include <string.h>

/* Pointers that are farther apart than this in one allocation are assumed to be separate arrays. */
enum { NEAR_BYTES = 1 << 16 };

enum { SHORTEST_ROW_BITS = 4, DEEPEST_SUM = 16 };

struct search {
    struct flow *flow;
    const struct flow_op **last_reached; /* by block */
    u32 *last_visit;                     /* by value */
    u32 visits;
};

bool flow_needs_whole_warps(const struct flow *flow)
{
    ARRAY_FOR_EACH(op, &flow->ops) {
        enum opcode opcode = (*op)->operation->opcode;
        if (opcode == OP_COLLECTIVE || opcode == OP_ACTIVE_MASK)
            return true;
    }
    return false;
}

/* These reach memory in ways that we do not follow, or say that another thread writes there. */
static bool may_communicate(const struct flow_op *op)
{
    enum opcode opcode = op->operation->opcode;
    return opcode == OP_COPIES || opcode == OP_DEVICE_CALL || opcode == OP_SURFACE ||
           (opcode == OP_LOAD && op->operation->detail.access.polls);
}

static bool depends_on(struct search *search, const struct flow_value *value,
                       const struct flow_value *loaded)
{
    struct flow *flow = search->flow;
    ARRAY(const struct flow_value *) work = {0};
    ARRAY_PUSH(&flow->arena, &work, value);
    for (search->visits++; work.count > 0;) {
        value = ARRAY_POP(&work);
        if (value == loaded)
            return true;
        if (flow_is_hoisted(value) || search->last_visit[value->number] == search->visits)
            continue;
        search->last_visit[value->number] = search->visits;
        for (u32 i = 0; value->origin == ORIGIN_PHI && i < value->block->incoming.count; i++)
            ARRAY_PUSH(&flow->arena, &work,
                       value->block->incoming.items[i]->values[value->position]);
        for (u32 i = 0; value->op && i < SOURCE_COUNT; i++)
            ARRAY_PUSH(&flow->arena, &work, value->op->sources[i]);
    }
    return false;
}

static bool may_overlap(const struct flow_op *a, const struct flow_op *b)
{
    enum root x = a->access.root, y = b->access.root;
    if (x == ROOT_LOCAL || y == ROOT_LOCAL || a->operation->detail.access.space == PTX_CONST ||
        b->operation->detail.access.space == PTX_CONST)
        return false;
    if (x == ROOT_SHARED || y == ROOT_SHARED)
        return x == y || (x == ROOT_SHARED ? b : a)->operation->detail.access.space == PTX_GENERIC;
    return x == y || !root_is_identified(x) || !root_is_identified(y);
}

/* Whether a lane reaches the same element through both. */
static bool have_one_element(const struct flow_op *a, const struct flow_op *b)
{
    const struct memory_access *x = &a->operation->detail.access, *y = &b->operation->detail.access;
    u64 distance = (u64)x->offset - (u64)y->offset;
    u64 element = (u64)(a->sources[INDEX]->shape.stride ?: 1) * x->scale;
    return a->sources[INDEX] == b->sources[INDEX] && a->sources[BASE] == b->sources[BASE] &&
           a->sources[SHIFT] == b->sources[SHIFT] && x->scale == y->scale && x->shift == y->shift &&
           (distance < element || -distance < element);
}

/* Whether an op multiplies a strided value, such as the thread's index, by the length of a row. */
static bool makes_row(const struct flow_op *op)
{
    enum opcode opcode = op->operation->opcode;
    const struct flow_value *a = op->sources[0], *b = op->sources[1];
    const struct flow_value *length = a->shape.stride ? b : a;
    if (opcode == OP_SHL_32 || opcode == OP_SHL_64)
        return a->shape.stride && b->origin == ORIGIN_CONSTANT && b->bits >= SHORTEST_ROW_BITS;
    return (opcode == OP_MUL_32 || opcode == OP_MUL_64 || opcode == OP_MAD_32 ||
            opcode == OP_MUL_WIDE_S32 || opcode == OP_MUL_WIDE_U32) &&
           (a->shape.stride || b->shape.stride) && shape_is_scalar(length->shape) &&
           (length->origin == ORIGIN_LAUNCH ||
            (length->origin == ORIGIN_CONSTANT && length->bits >> SHORTEST_ROW_BITS));
}

/* Such an op, and what its result is then multiplied by. */
struct row {
    const struct flow_op *op;
    u64 factor;
};

/* Looks for one among the terms of a sum. */
static struct row find_row(struct search *search, const struct flow_value *value, u64 factor,
                           u32 depth)
{
    const struct flow_op *op = value->op;
    struct row row = {0};
    search->visits += depth == 0;
    if (depth++ > DEEPEST_SUM || value->origin == ORIGIN_CONSTANT ||
        search->last_visit[value->number] == search->visits)
        return row;
    search->last_visit[value->number] = search->visits;
    for (u32 i = 0; !op && !row.op && i < value->block->incoming.count; i++)
        row = find_row(search, value->block->incoming.items[i]->values[value->position], factor,
                       depth);
    if (!op || makes_row(op))
        return op ? (struct row){op, factor} : row;
    const struct flow_value *a = op->sources[0], *b = op->sources[1];
    switch (op->operation->opcode) {
    case OP_ADD_32:
    case OP_ADD_64:
        row = find_row(search, a, factor, depth);
        return row.op ? row : find_row(search, b, factor, depth);
    case OP_MAD_32:
        return find_row(search, op->sources[2], factor, depth);
    case OP_FROM_S32:
    case OP_FROM_U32:
        return find_row(search, a, factor, depth);
    case OP_MUL_WIDE_S32:
    case OP_MUL_WIDE_U32:
        return find_row(search, a, factor * b->bits, depth);
    case OP_SHL_64:
        return find_row(search, a, factor << b->bits % 64, depth);
    default:
        return row;
    }
}

/* Whether both reach a row of global memory that is the thread's own: a[i * n + j], a[i * n + k].
 */
static bool have_one_row(struct search *search, const struct flow_op *a, const struct flow_op *b)
{
    if (a->access.root == ROOT_SHARED || a->sources[BASE] != b->sources[BASE] ||
        a->sources[SHIFT] != b->sources[SHIFT])
        return false;
    const struct memory_access *p = &a->operation->detail.access, *q = &b->operation->detail.access;
    struct row one = find_row(search, a->sources[INDEX], p->scale, 0);
    struct row other = find_row(search, b->sources[INDEX], q->scale, 0);
    const struct flow_op *x = one.op, *y = other.op;
    if (!x || !y || x->sources[0] != y->sources[0] || x->sources[1] != y->sources[1] ||
        one.factor != other.factor)
        return false;

    /* A compiler turns (i + 1) * 16 into i * 16 + 16. */
    const struct flow_value *length = x->sources[x->sources[0]->shape.stride != 0];
    bool shifts = x->operation->opcode == OP_SHL_32 || x->operation->opcode == OP_SHL_64;
    u64 bytes = (shifts ? UINT64_C(1) << length->bits % 64 : length->bits) * one.factor;
    u64 distance = (u64)p->offset - (u64)q->offset + (u64)(s32)(p->shift - q->shift) * p->scale;
    return length->origin != ORIGIN_CONSTANT || distance < bytes || -distance < bytes;
}

static bool has_one_address(const struct flow_op *op)
{
    struct lane_shape index = op->sources[INDEX]->shape;
    return index.kind != SHAPE_VARYING && !index.stride;
}

/* Where loaded data decides the address of a write, as in a graph search, no program can rely on
 * two threads being in one warp. But a read-modify-write of such an address may be a race. */
static bool conflicts(struct search *search, const struct flow_op *write,
                      const struct flow_op *other)
{
    enum opcode first = write->operation->opcode, second = other->operation->opcode;
    const struct flow_value *index = write->sources[INDEX];
    if (!may_overlap(write, other) || write == other || (first == OP_ATOMIC && second == OP_ATOMIC))
        return false;
    if ((have_one_element(write, other) && index->shape.stride) ||
        have_one_row(search, write, other))
        return false;
    if (first == OP_STORE && second == OP_STORE)
        return has_one_address(write) != has_one_address(other);
    if (!index->is_gathered || write->access.root == ROOT_SHARED)
        return true;
    return first == OP_STORE && depends_on(search, write->sources[OPERAND], other->result);
}

/* Marks the blocks that can run after this one, or else before, with no barrier between. */
static void mark_neighbours(struct search *search, const struct flow_op *op,
                            struct flow_block *start, bool goes_forward)
{
    struct flow_blocks work = {0};
    const struct flow_op **reached = search->last_reached + goes_forward;
    reached[2 * (size_t)start->index] = op;
    ARRAY_PUSH(&search->flow->arena, &work, start);
    while (work.count > 0) {
        const struct flow_block *block = ARRAY_POP(&work);
        ARRAY_FOR_EACH(edge, goes_forward ? &block->outgoing : &block->incoming) {
            struct flow_block *next = goes_forward ? (*edge)->to : (*edge)->from;
            if ((*edge)->from->ending == OP_BARRIER || reached[2 * (size_t)next->index] == op)
                continue;
            reached[2 * (size_t)next->index] = op;
            ARRAY_PUSH(&search->flow->arena, &work, next);
        }
    }
}

static bool has_conflict(struct search *search, struct flow_block *home,
                         const struct flow_op *write)
{
    mark_neighbours(search, write, home, false);
    mark_neighbours(search, write, home, true);
    ARRAY_FOR_EACH(block, &search->flow->blocks) {
        const struct flow_op **reached = &search->last_reached[2 * (size_t)(*block)->index];
        if (reached[0] != write && reached[1] != write)
            continue;
        ARRAY_FOR_EACH(other, &(*block)->ops) {
            if (flow_is_access(other) && conflicts(search, write, other))
                return true;
        }
    }
    return false;
}

bool flow_has_independent_lanes(struct flow *flow)
{
    struct search search = {
        flow, ARENA_NEW_ARRAY(&flow->arena, const struct flow_op *, 2 * flow->blocks.count),
        ARENA_NEW_ARRAY(&flow->arena, u32, flow->values.count), 0};
    ARRAY_FOR_EACH(block, &flow->blocks) {
        ARRAY_FOR_EACH(op, &(*block)->ops) {
            bool writes = flow_is_access(op) && op->operation->opcode != OP_LOAD &&
                          op->access.root != ROOT_LOCAL;
            if (may_communicate(op) || (writes && has_conflict(&search, *block, op)))
                return false;
        }
    }
    return true;
}

/* ---- Parameters ---- */

void flow_list_pointers(struct flow *flow)
{
    ARRAY_FOR_EACH(each, &flow->ops) {
        const struct flow_op *op = *each;
        if (!flow_is_access(op) || !root_is_parameter(op->access.root))
            continue;
        u32 i = 0;
        while (i < flow->pointers.count && flow->pointers.items[i].root != op->access.root)
            i++;
        if (i == flow->pointers.count)
            ARRAY_PUSH(&flow->arena, &flow->pointers,
                       (struct flow_pointer){.root = op->access.root});
        flow->pointers.items[i].is_written |= op->operation->opcode != OP_LOAD;
    }
}

u64 flow_value_of_root(enum root root, const struct launch *launch)
{
    u64 address;
    memcpy(&address, (const char *)launch->parameters + root - ROOT_PARAMETER, sizeof address);
    return address;
}

static bool may_be_one_array(struct device *device, u64 one, u64 other)
{
    struct allocation allocation;
    return one - other + NEAR_BYTES < 2 * (u64)NEAR_BYTES &&
           device_find_allocation(device, one, &allocation) &&
           other - allocation.address < allocation.size;
}

bool flow_has_distinct_arrays(const struct flow *flow, const struct grid *grid)
{
    ARRAY_FOR_EACH(one, &flow->pointers) {
        ARRAY_FOR_EACH(other, &flow->pointers) {
            if (one->is_written && one != other &&
                may_be_one_array(grid->device, flow_value_of_root(one->root, grid->launch),
                                 flow_value_of_root(other->root, grid->launch)))
                return false;
        }
    }
    return true;
}
