/* Decides whether a warp may be run in parts, one after another.
 *
 * On a GPU the converged lanes of a warp move in step, and careless kernels count on that: all
 * lanes read before any writes. The same order makes a race lose its updates, which we must not
 * hide. So a warp stays whole if its lanes might reach each other's bytes with no barrier between.
 * Pointers that come from different parameters are taken to point to different arrays, which is
 * checked at each launch.
 */
#include "runtime/executor/native/flow/flow.h"

#include <string.h>

/* Pointers that are farther apart in one allocation are taken for arrays carved from it. */
enum { NEAR_BYTES = 1 << 16 };

struct search {
    struct flow *flow;
    const struct flow_step **last_reached; /* by block */
    u32 *last_visit;                       /* by value */
    u32 visits;
};

bool flow_needs_whole_warps(const struct flow *flow)
{
    ARRAY_FOR_EACH(step, &flow->steps) {
        enum opcode opcode = (*step)->operation->opcode;
        if (opcode == OP_COLLECTIVE || opcode == OP_ACTIVE_MASK)
            return true;
    }
    return false;
}

/* These reach memory in ways that we do not follow, or say that another thread writes there. */
static bool may_communicate(const struct flow_step *step)
{
    enum opcode opcode = step->operation->opcode;
    return opcode == OP_COPIES || opcode == OP_DEVICE_CALL || opcode == OP_SURFACE ||
           (opcode == OP_LOAD && step->operation->detail.access.polls);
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
        if (value->origin < ORIGIN_STEP || search->last_visit[value->number] == search->visits)
            continue;
        search->last_visit[value->number] = search->visits;
        for (u32 i = 0; value->origin == ORIGIN_PHI && i < value->block->incoming.count; i++)
            ARRAY_PUSH(&flow->arena, &work,
                       value->block->incoming.items[i]->values[value->position]);
        for (u32 i = 0; value->step && i < SOURCE_COUNT; i++)
            ARRAY_PUSH(&flow->arena, &work, value->step->sources[i]);
    }
    return false;
}

static bool may_overlap(const struct flow_step *a, const struct flow_step *b)
{
    enum root x = a->access.root, y = b->access.root;
    if (x == ROOT_LOCAL || y == ROOT_LOCAL || a->operation->detail.access.space == PTX_CONST ||
        b->operation->detail.access.space == PTX_CONST)
        return false;
    if (x == ROOT_SHARED || y == ROOT_SHARED)
        return x == y || (x == ROOT_SHARED ? b : a)->operation->detail.access.space == PTX_GENERIC;
    return x == y || x < ROOT_VARIABLE || y < ROOT_VARIABLE;
}

/* Whether a lane reaches the same element through both. */
static bool have_one_element(const struct flow_step *a, const struct flow_step *b)
{
    const struct access *x = &a->operation->detail.access, *y = &b->operation->detail.access;
    u64 distance = (u64)x->offset - (u64)y->offset;
    u64 element = (u64)(a->sources[INDEX]->shape.stride ?: 1) * x->scale;
    return a->sources[INDEX] == b->sources[INDEX] && a->sources[BASE] == b->sources[BASE] &&
           a->sources[SHIFT] == b->sources[SHIFT] && x->scale == y->scale && x->shift == y->shift &&
           (distance < element || -distance < element);
}

static bool has_one_address(const struct flow_step *step)
{
    struct lane_shape index = step->sources[INDEX]->shape;
    return index.spread != SPREAD_VARYING && !index.stride;
}

/* Where the data decides what is written, as in a graph search, no program can count on the two
 * threads being in one warp. But an update that reads what it writes may be a race. */
static bool conflicts(struct search *search, const struct flow_step *write,
                      const struct flow_step *other)
{
    enum opcode first = write->operation->opcode, second = other->operation->opcode;
    const struct flow_value *index = write->sources[INDEX];
    if (!may_overlap(write, other) || write == other || (first == OP_ATOMIC && second == OP_ATOMIC))
        return false;
    if (have_one_element(write, other) && index->shape.stride)
        return false;
    if (first == OP_STORE && second == OP_STORE)
        return has_one_address(write) != has_one_address(other);
    if (!index->is_gathered || write->access.root == ROOT_SHARED)
        return true;
    return first == OP_STORE && depends_on(search, write->sources[OPERAND], other->result);
}

/* Marks the blocks that can run after this one, or else before, with no barrier between. */
static void mark_neighbours(struct search *search, const struct flow_step *step,
                            struct flow_block *start, bool goes_forward)
{
    struct flow_blocks work = {0};
    const struct flow_step **reached = search->last_reached + goes_forward;
    reached[2 * (size_t)start->index] = step;
    ARRAY_PUSH(&search->flow->arena, &work, start);
    while (work.count > 0) {
        const struct flow_block *block = ARRAY_POP(&work);
        ARRAY_FOR_EACH(edge, goes_forward ? &block->outgoing : &block->incoming) {
            struct flow_block *next = goes_forward ? (*edge)->to : (*edge)->from;
            if ((*edge)->from->ending == OP_BARRIER || reached[2 * (size_t)next->index] == step)
                continue;
            reached[2 * (size_t)next->index] = step;
            ARRAY_PUSH(&search->flow->arena, &work, next);
        }
    }
}

static bool has_conflict(struct search *search, struct flow_block *home,
                         const struct flow_step *write)
{
    mark_neighbours(search, write, home, false);
    mark_neighbours(search, write, home, true);
    ARRAY_FOR_EACH(block, &search->flow->blocks) {
        const struct flow_step **reached = &search->last_reached[2 * (size_t)(*block)->index];
        if (reached[0] != write && reached[1] != write)
            continue;
        ARRAY_FOR_EACH(other, &(*block)->steps) {
            if (flow_is_access(other) && conflicts(search, write, other))
                return true;
        }
    }
    return false;
}

bool flow_has_independent_lanes(struct flow *flow)
{
    struct search search = {
        flow, ARENA_NEW_ARRAY(&flow->arena, const struct flow_step *, 2 * flow->blocks.count),
        ARENA_NEW_ARRAY(&flow->arena, u32, flow->values.count), 0};
    ARRAY_FOR_EACH(block, &flow->blocks) {
        ARRAY_FOR_EACH(step, &(*block)->steps) {
            bool writes = flow_is_access(step) && step->operation->opcode != OP_LOAD &&
                          step->access.root != ROOT_LOCAL;
            if (may_communicate(step) || (writes && has_conflict(&search, *block, step)))
                return false;
        }
    }
    return true;
}

/* ---- Parameters ---- */

void flow_list_pointers(struct flow *flow)
{
    ARRAY_FOR_EACH(each, &flow->steps) {
        const struct flow_step *step = *each;
        if (!flow_is_access(step) || step->access.root < ROOT_PARAMETER)
            continue;
        u32 i = 0;
        while (i < flow->pointers.count && flow->pointers.items[i].root != step->access.root)
            i++;
        if (i == flow->pointers.count)
            ARRAY_PUSH(&flow->arena, &flow->pointers,
                       (struct flow_pointer){.root = step->access.root});
        flow->pointers.items[i].is_written |= step->operation->opcode != OP_LOAD;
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
