/* Finds the windows that compiled code checks its accesses against. See flow/accesses.c. */
#include "runtime/executor/native/run/runner.h"

#include "runtime/executor/native/write/write.h"
#include "runtime/executor/run/run.h"

/* Mapped memory. The start is aligned for any access. */
struct span {
    u64 start, size;
    char *host;
};

static struct span span_around(const struct block *block, const struct flow_step *step, u64 address)
{
    const struct launch *launch = block->grid->launch;
    struct span span = {0};
    if (address - SHARED_WINDOW < WINDOW_SIZE && write_aliases_anything(step))
        return (struct span){SHARED_WINDOW, block->shared_size, block->shared};
    if (address - PARAMETER_WINDOW < WINDOW_SIZE && step->operation->opcode == OP_LOAD &&
        step->access.root < ROOT_PARAMETER)
        return (struct span){PARAMETER_WINDOW, launch->kernel->parameter_size,
                             (char *)launch->parameters};
    span.host = memory_find_span(block->memory, address, &span.start, &span.size);
    return span;
}

/* The part of an access's address that is the same throughout the launch. */
static u64 fixed_part(const struct block *block, const struct flow_step *step)
{
    const struct flow_value *base = step->sources[BASE];
    return (u64)step->operation->detail.access.offset +
           (base->origin == ORIGIN_LAUNCH ? *longs_of(block->gangs, base->place, 0) : base->bits);
}

static s64 divide_down(s64 dividend, s64 divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

/* `origin` is how far into the span the index 0 reaches. */
static struct window index_window(const struct flow_step *step, struct span span, s64 origin)
{
    const struct memory_access *access = &step->operation->detail.access;
    if ((origin - access->skew) % access->whole_size || origin > INT64_MAX / 2 ||
        origin < INT64_MIN / 2)
        return (struct window){0};
    s64 first_byte = origin + step->access.lowest;
    s64 first = -divide_down(first_byte, access->scale);
    s64 last = divide_down((s64)span.size - step->access.span - first_byte, access->scale);
    if (step->access.starts_at_least && first > step->access.least_index)
        return (struct window){0};
    first = first > step->access.least_index ? first : step->access.least_index;
    last = last < step->access.most_index ? last : step->access.most_index;
    u64 count = first <= last ? (u64)(last - first + 1) : 0;
    return (struct window){(u64)first, count < UINT32_MAX ? count : UINT32_MAX,
                           (char *)((u64)span.host + (u64)origin), 0};
}

static void set_window(struct runner *runner, const struct flow_step *step, struct span span)
{
    enum window_kind kind = step->access.window_kind;
    u64 start = span.start - (kind == WINDOW_OF_ADDRESSES ? 0 : fixed_part(runner->block, step));
    u64 alignment = step->operation->detail.access.whole_size, end = span.size + alignment;
    u64 limit = end > step->access.room ? (end - step->access.room) / alignment : 0;
    runner->next_windows[step->access.window] =
        kind == WINDOW_OF_INDICES ? index_window(step, span, (s64)-start)
                                  : (struct window){start, span.size, span.host, limit};
    runner->spans[step->access.window] = (struct address_range){span.start, span.size};
    runner->has_new_windows = true;
}

void windows_move(struct runner *runner, const struct flow_step *step, struct gang *gang)
{
    enum address_region region = step->access.region;
    if (!flow_is_access(step) || region == REGION_SHARED || region == REGION_LOCAL)
        return;
    struct thread first = first_active(gang);
    u64 address = access_address(step->operation, gang, first.warp, first.lane);
    struct address_range known = runner->spans[step->access.window];
    struct span found = address - known.first < known.size
                            ? (struct span){0}
                            : span_around(runner->block, step, address);
    if (found.size)
        set_window(runner, step, found);
    if (step->access.starts_at_least)
        runner->has_negative_offset |=
            !runner->next_windows[step->access.window].size ||
            (s64)(address - fixed_part(runner->block, step)) <
                step->access.least_index * step->operation->detail.access.scale;
}

/* Where nothing says better, an access probably goes where the one before it does. */
void windows_guess(struct runner *runner)
{
    const struct block *block = runner->block;
    struct span last = {0};
    ARRAY_FOR_EACH(each, &runner->flow->windows) {
        const struct flow_step *step = *each;
        u64 address = step->access.root >= ROOT_PARAMETER
                          ? flow_value_of_root(step->access.root, block->grid->launch)
                          : fixed_part(block, step);
        struct span found =
            address - last.start < last.size ? last : span_around(block, step, address);
        last = found.size && found.start < SHARED_WINDOW ? found : last;
        set_window(runner, step, found.size ? found : last);
    }
}
