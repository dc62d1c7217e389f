/* Finds the allocation or variable that an address is in, and decides how to watch it.
 *
 * Memory that a launch cannot write, or reaches only with atomics, can have no race and gets no
 * history. The rest gets cells as large as the smallest access that may reach it.
 */
#include "runtime/observers/check/check.h"

#include <string.h>

static void add_usage(struct usage *into, struct usage from)
{
    into->has_writes |= from.has_writes;
    into->has_strong_writes |= from.has_strong_writes;
    into->has_weak_accesses |= from.has_weak_accesses;
    into->sizes |= from.sizes;
    into->whole_sizes |= from.whole_sizes;
}

static u32 shift_for(struct usage usage)
{
    return __builtin_ctz(usage.sizes | 1U << (CELL_SHIFTS - 1));
}

/* Returns the origins that point into global memory. A parameter may be a mere number. */
static u64 resolve_origins(struct launch_watch *launch)
{
    const struct origins *origins = &launch->plan->origins;
    u64 resolved = 0;
    for (u32 i = 0; i < origins->count; i++) {
        const struct address_origin *origin = &origins->items[i];
        const struct launch *request = launch->grid->launch;
        u64 address = 0;
        if (origin->variable)
            address = program_address_of(launch->plan->kernel->program, origin->variable);
        else if (origin->offset + sizeof address <= request->kernel->parameter_size)
            memcpy(&address, (const char *)request->parameters + origin->offset, sizeof address);
        launch->check->regions[i] = region_near(&launch->session->checker->regions, address);
        resolved |= (u64)(launch->check->regions[i] != NULL) << i;
    }
    return resolved;
}

void spans_begin_launch(struct launch_watch *launch)
{
    struct launch_check *check = launch->check;
    const struct origins *origins = &launch->plan->origins;
    u64 resolved = resolve_origins(launch);
    ARRAY_FOR_EACH(each, &launch->plan->sites) {
        const struct site *site = *each;
        const struct access_facts *facts = &site->facts;
        enum ptx_space space = site->operation.detail.access.space;
        if (!is_access(&site->operation))
            continue;
        struct usage usage = {
            facts->writes, facts->writes && facts->is_strong,
            !facts->is_strong || facts->is_block_scoped || facts->is_volatile_data,
            site->operation.detail.access.size, site->operation.detail.access.whole_size};
        if (!facts->is_race_free && shared_origins(origins, &site->operation, facts->origins))
            add_usage(&check->shared_usage, usage);
        if (space != PTX_GLOBAL && space != PTX_GENERIC)
            continue;
        if (facts->origins & UNKNOWN_ORIGIN ||
            !(facts->origins & (resolved | ~origins->parameters)))
            add_usage(&check->unknown_usage, usage);
        for (u64 left = facts->origins & resolved; left; left &= left - 1)
            add_usage(&check->usages[__builtin_ctzll(left)], usage);
    }
}

/* ---- Global memory ---- */

static struct span span_of_region(struct region *region)
{
    return (struct span){PTX_GLOBAL,      region->address, region->address + region->size,
                         region->address, region,          .bytes = region->bytes};
}

/* What one grid only reads, another may write, so all grids of a launch tree keep histories. They
 * share cells of a word or less. A grid that needs finer cells than the first had does not see the
 * earlier stamps. */
static void watch_in_tree(const struct tree_check *tree, struct usage usage, struct span *span)
{
    enum { WORD_SHIFT = 2 };
    struct region *region = span->region;
    if (region->tree.start_time != tree->start_time)
        region->tree = (__typeof__(region->tree)){tree->start_time, WORD_SHIFT, false};
    if (shift_for(usage) < region->tree.shift)
        region->tree.shift = shift_for(usage);
    span->history = region_lasting_history(region, region->tree.shift);
    span->has_strong_writes = region->tree.has_strong_writes |= usage.has_strong_writes;
}

static void watch_region(const struct launch_watch *launch, struct span *span)
{
    struct usage usage = launch->check->unknown_usage;
    for (u32 i = 0; i < launch->plan->origins.count; i++) {
        if (launch->check->regions[i] == span->region)
            add_usage(&usage, launch->check->usages[i]);
    }
    const struct tree_node *relative = launch->check->order.relative;
    span->has_strong_writes = usage.has_strong_writes;
    if (span->region->kind == REGION_PARAMETERS) {
        span->history = (struct history){0};
    } else if (relative) {
        watch_in_tree(relative->tree, usage, span);
    } else if (usage.has_writes && usage.has_weak_accesses && checks_for(launch, KIND_RACE)) {
        u32 vector_size = usage.whole_sizes & -usage.whole_sizes;
        span->history = region_history(span->region, shift_for(usage));
        span->history.vector_shift = __builtin_ctz(vector_size) - span->history.shift;
        span->history.vector_count = span->region->size / vector_size + 1;
    }
    span->has_footprint = launch->check->submission && span->region->kind != REGION_PARAMETERS &&
                          span->region->kind != REGION_HEAP;
    if (checks_for(launch, KIND_UNINITIALIZED)) {
        region_note_host_writes(span->region, launch->grid->number);
        span->defined = region_defined_bytes(span->region);
    }
    span->defined_until = span->start + span->region->defined_size;
}

/* The variable that all of a site's addresses are derived from, or -1. */
static int sole_origin(const struct plan *plan, const struct site *site)
{
    u64 set = site->facts.origins & ~plan->origins.parameters;
    bool may_be_parameter = set != site->facts.origins &&
                            site->operation.detail.access.space != PTX_SHARED &&
                            site->operation.detail.access.space != PTX_LOCAL &&
                            site->operation.detail.access.space != PTX_CONST;
    return set && set != UNKNOWN_ORIGIN && !(set & (set - 1)) && !may_be_parameter
               ? __builtin_ctzll(set)
               : -1;
}

/* With the session's lock held. */
static struct region *intended_region(const struct launch_watch *launch, const struct site *site,
                                      u64 address)
{
    int origin = sole_origin(launch->plan, site);
    return origin >= 0 && launch->check->regions[origin]
               ? launch->check->regions[origin]
               : region_near(&launch->session->checker->regions, address);
}

static struct span *find_global(struct worker_watch *watch, const struct site *site, u64 address,
                                u64 size)
{
    struct span *span = &watch->check->recent[site->index].global;
    if (region_holds(span->region, address, size) && !span->region->is_freed)
        return span;

    struct session *session = watch->launch->session;
    pthread_mutex_lock(&session->lock);
    struct region *region = intended_region(watch->launch, site, address);
    bool is_found = region_holds(region, address, size) && !region->is_freed;
    if (is_found) {
        *span = span_of_region(region);
        watch_region(watch->launch, span);
    }
    pthread_mutex_unlock(&session->lock);
    return is_found ? span : NULL;
}

/* ---- Shared and local memory ---- */

static void create_variables(struct block *block)
{
    struct worker_watch *watch = watch_of(block);
    const struct code *code = block->grid->code;
    struct usage usage = watch->launch->check->shared_usage;
    u8 *defined = checks_for(watch->launch, KIND_UNINITIALIZED)
                      ? arena_allocate(&watch->arena, block->state_size)
                      : NULL;
    check_of(block)->memory.defined = defined;
    check_of(block)->stack =
        (struct span){PTX_LOCAL, LOCAL_WINDOW, LOCAL_WINDOW + block->local_size, LOCAL_WINDOW,
                      .defined = defined};
    struct history history = {0};
    if (usage.sizes && checks_for(watch->launch, KIND_RACE))
        history = history_in(
            arena_allocate(&watch->arena, history_size(block->shared_size, shift_for(usage))),
            block->shared_size, shift_for(usage));

    struct span *spans = check_of(block)->variables =
        ARENA_NEW_ARRAY(&watch->arena, struct span, code->variables.count);
    for (u32 i = 0; i < code->variables.count; i++) {
        const struct ptx_variable *variable = &code->variables.items[i].symbol->variable;
        bool is_shared = variable->space == PTX_SHARED;
        u64 zero = is_shared ? SHARED_WINDOW : LOCAL_WINDOW,
            start = zero + code->variables.items[i].offset;
        u64 size = is_shared && !variable->size ? block->grid->launch->dynamic_shared_size
                                                : variable->size;
        spans[i] = (struct span){is_shared ? PTX_SHARED : PTX_LOCAL,
                                 start,
                                 start + size,
                                 zero,
                                 .variable = code->variables.items[i].symbol,
                                 .defined = defined};
        if (is_shared) {
            spans[i].bytes = block->shared;

            spans[i].history = history;
            spans[i].has_strong_writes = usage.has_strong_writes;
        }
    }
}

void spans_begin_block(struct block *block)
{
    if (!check_of(block)->variables)
        create_variables(block);
    struct span *spans = check_of(block)->variables;
    for (struct span *span = spans; span < spans + block->grid->code->variables.count; span++) {
        span->defined_until = span->start;
        if (span->defined && span->space == PTX_SHARED)
            memset(span->defined + (span->start - span->zero), false, span->end - span->start);
    }
}

static u64 distance_to(const struct span *span, u64 address)
{
    return address < span->start ? span->start - address
           : address < span->end ? 0
                                 : address - span->end + 1;
}

/* A function that is inlined twice has two copies of each local variable. */
static struct span *intended_variable(const struct site *site, struct block *block, u64 address)
{
    const struct plan *plan = watch_of(block)->launch->plan;
    int origin = sole_origin(plan, site);
    const struct ptx_symbol *wanted = origin >= 0 ? plan->origins.items[origin].variable : NULL;
    struct span *spans = check_of(block)->variables, *nearest = NULL;
    for (struct span *span = spans; span < spans + block->grid->code->variables.count; span++) {
        if (span->zero == (address & ~(WINDOW_SIZE - 1)) && (!wanted || span->variable == wanted) &&
            (!nearest || distance_to(span, address) < distance_to(nearest, address)))
            nearest = span;
    }
    return nearest;
}

static bool is_windowed(u64 address)
{
    return address - SHARED_WINDOW < WINDOW_SIZE || address - LOCAL_WINDOW < WINDOW_SIZE;
}

static bool span_holds(const struct span *span, u64 address, u64 size)
{
    return span && address >= span->start && address < span->end && size <= span->end - address;
}

struct span *span_find(const struct site *site, struct block *block, u64 address, u64 size)
{
    struct worker_watch *watch = watch_of(block);
    if (!is_windowed(address))
        return find_global(watch, site, address, size);

    u32 *recent = &watch->check->recent[site->index].variable;
    struct span *spans = check_of(block)->variables;
    if (*recent && span_holds(&spans[*recent - 1], address, size))
        return &spans[*recent - 1];
    struct span *span = intended_variable(site, block, address);
    if (!span_holds(span, address, size))
        return NULL;
    *recent = (u32)(span - spans) + 1;
    return span;
}

bool span_find_nearest(const struct site *site, struct block *block, u64 address, struct span *span)
{
    const struct launch_watch *launch = watch_of(block)->launch;
    if (is_windowed(address)) {
        const struct span *variable = intended_variable(site, block, address);
        if (variable)
            *span = *variable;
        return variable;
    }
    pthread_mutex_lock(&launch->session->lock);
    struct region *region = intended_region(launch, site, address);
    pthread_mutex_unlock(&launch->session->lock);
    if (region)
        *span = span_of_region(region);
    return region;
}

/* ---- Names ---- */

/* A shared variable is mangled after its function's name, and ours may have a suffix. ptxcc calls a
 * local one __local_NUMBER_NAME. */
static const char *variable_name(struct arena *arena, const char *name)
{
    int prefix = 0;
    (void)sscanf(name, "__local_%*[0-9]_%n", &prefix);
    name = readable_name(arena, name + prefix);
    const char *scope = strrchr(name, ':');
    name = scope ? scope + 1 : name;
    return arena_substring(arena, name, strcspn(name, "$"));
}

static const char *region_name(struct worker_watch *watch, const struct region *region)
{
    const struct launch_watch *launch = watch->launch;
    const struct origins *origins = &launch->plan->origins;
    ARRAY_FOR_EACH(variable, &launch->plan->kernel->program->variables) {
        if (variable->address == region->address)
            return arena_format(&watch->arena, "%s variable '%s'",
                                variable->is_constant ? "constant" : "global",
                                variable_name(&watch->arena, variable->name));
    }
    for (u32 i = 0; i < origins->count; i++) {
        if (launch->check->regions[i] == region && !origins->items[i].variable)
            return arena_format(&watch->arena, "the global allocation in argument %u",
                                origins->items[i].parameter + 1);
    }
    return region->kind == REGION_HEAP         ? "an allocation from malloc"
           : region->kind == REGION_PARAMETERS ? "a parameter buffer"
                                               : "a global allocation";
}

const char *span_name(struct worker_watch *watch, const struct span *span)
{
    if (span->region)
        return region_name(watch, span->region);
    if (strncmp(span->variable->name, "__local_depot", strlen("__local_depot")) == 0)
        return "the thread's local frame";
    return arena_format(&watch->arena, "%s variable '%s'",
                        span->space == PTX_LOCAL        ? "local"
                        : span->variable->variable.size ? "shared"
                                                        : "dynamic shared",
                        variable_name(&watch->arena, span->variable->name));
}
