/* Fills the bounds caches that compiled code checks its accesses against. See flow/accesses.c. */
#include "runtime/executor/native/run/runner.h"

#include "runtime/executor/native/write/write.h"
#include "runtime/executor/run/run.h"

/* Mapped memory. The start is aligned for any access. */
struct span {
    u64 start, size;
    char *host;
};

static struct span span_around(const struct block *block, const struct flow_op *op, u64 address)
{
    const struct launch *launch = block->grid->launch;
    struct span span = {0};
    if (address - SHARED_WINDOW < WINDOW_SIZE && write_aliases_anything(op))
        return (struct span){SHARED_WINDOW, block->shared_size, block->shared};
    if (address - PARAMETER_WINDOW < WINDOW_SIZE && op->operation->opcode == OP_LOAD &&
        !root_is_parameter(op->access.root))
        return (struct span){PARAMETER_WINDOW, launch->kernel->parameter_size,
                             (char *)launch->parameters};
    span.host = memory_find_span(block->memory, address, &span.start, &span.size);
    return span;
}

/* The part of an access's address that is the same throughout the launch. */
static u64 fixed_part(const struct block *block, const struct flow_op *op)
{
    const struct flow_value *base = op->sources[BASE];
    return (u64)op->operation->detail.access.offset +
           (base->origin == ORIGIN_LAUNCH ? *longs_of(block->gangs, base->place, 0) : base->bits);
}

static s64 divide_down(s64 dividend, s64 divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

/* `origin` is the offset in the span of index 0. */
static struct bounds_cache index_cache(const struct flow_op *op, struct span span, s64 origin)
{
    const struct memory_access *access = &op->operation->detail.access;
    if ((origin - access->skew) % access->whole_size || origin > INT64_MAX / 2 ||
        origin < INT64_MIN / 2)
        return (struct bounds_cache){0};
    s64 first_byte = origin + op->access.lowest;
    s64 first = -divide_down(first_byte, access->scale);
    s64 last = divide_down((s64)span.size - op->access.span - first_byte, access->scale);
    if (op->access.starts_at_least && first > op->access.least_index)
        return (struct bounds_cache){0};
    first = first > op->access.least_index ? first : op->access.least_index;
    last = last < op->access.most_index ? last : op->access.most_index;
    u64 count = first <= last ? (u64)(last - first + 1) : 0;
    return (struct bounds_cache){(u64)first, count < UINT32_MAX ? count : UINT32_MAX,
                                 (char *)((u64)span.host + (u64)origin), 0};
}

static void set_bounds_cache(struct runner *runner, const struct flow_op *op, struct span span)
{
    enum cache_kind kind = op->access.cache_kind;
    u64 start = span.start - (kind == CACHE_OF_ADDRESSES ? 0 : fixed_part(runner->block, op));
    u64 alignment = op->operation->detail.access.whole_size, end = span.size + alignment;
    u64 limit = end > op->access.room ? (end - op->access.room) / alignment : 0;
    runner->next_caches[op->access.bounds_cache] =
        kind == CACHE_OF_INDICES ? index_cache(op, span, (s64)-start)
                                 : (struct bounds_cache){start, span.size, span.host, limit};
    runner->spans[op->access.bounds_cache] = (struct address_range){span.start, span.size};
    runner->has_new_caches = true;
}

void bounds_caches_move(struct runner *runner, const struct flow_op *op, struct gang *gang)
{
    enum address_region region = op->access.region;
    if (!flow_is_access(op) || region == REGION_SHARED || region == REGION_LOCAL)
        return;
    struct thread first = first_active(gang);
    u64 address = access_address(op->operation, gang, first.warp, first.lane);
    struct address_range known = runner->spans[op->access.bounds_cache];
    struct span found = address - known.first < known.size
                            ? (struct span){0}
                            : span_around(runner->block, op, address);
    if (found.size)
        set_bounds_cache(runner, op, found);
    if (op->access.starts_at_least)
        runner->has_negative_offset |=
            !runner->next_caches[op->access.bounds_cache].size ||
            (s64)(address - fixed_part(runner->block, op)) <
                op->access.least_index * op->operation->detail.access.scale;
}

/* The first contents of each cache. Without a known pointer, we guess the range of the access
 * before. */
void bounds_caches_guess(struct runner *runner)
{
    const struct block *block = runner->block;
    struct span last = {0};
    ARRAY_FOR_EACH(each, &runner->flow->bounds_caches) {
        const struct flow_op *op = *each;
        u64 address = root_is_parameter(op->access.root)
                          ? flow_value_of_root(op->access.root, block->grid->launch)
                          : fixed_part(block, op);
        struct span found =
            address - last.start < last.size ? last : span_around(block, op, address);
        last = found.size && found.start < SHARED_WINDOW ? found : last;
        set_bounds_cache(runner, op, found.size ? found : last);
    }
}
