/* Tiering policy: decides which versions of a kernel to compile, and when.
 *
 * A kernel is compiled once it has run for about as long as compiling takes, so a short program
 * never starts LLVM. The cache is asked much sooner. Further versions follow as the kernel goes on
 * running.
 *
 * Where a run must repeat exactly, age is counted only in interpreted instructions, the kernel
 * waits for its code, and only the most promising version is made. */
#include "runtime/executor/native/versions.h"

#include "runtime/executor/native/write/write.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VARIANTS = 16, FEW_THREADS = 2 };

/* In nanoseconds. */
enum {
    LEAST_COMPILE_TIME = 30000000,
    COMPILE_TIME_PER_INSTRUCTION = 100000,
    POLLING_TIME = 200000
};

/* The cache is asked at this fraction of the age for compiling. */
enum { LOOKUP_DIVISOR = 16 };

/* With more than one gather in 6 ops, a kernel is faster a thread at a time. With more than one
 * scattered access in 24, it may be. */
enum { OPS_PER_GATHER = 6, OPS_PER_SCATTERED = 24 };

/* ---- Variants ---- */

static struct variant *create(struct native *native, const struct grid *grid,
                              const struct variant *retired)
{
    struct variant *variant = malloc(sizeof *variant);
    if (!variant)
        return NULL;
    *variant = (struct variant){.native = native,
                                .kernel = grid->kernel,
                                .next = grid->kernel->variants,
                                .assumptions =
                                    retired ? retired->assumptions & ~retired->broken : ASSUMES_ALL,
                                .instructions = retired ? retired->instructions : 0,
                                .age = retired ? retired->age : 0,
                                .lock = PTHREAD_MUTEX_INITIALIZER,
                                .compile_time = LEAST_COMPILE_TIME};
    memcpy(variant->block, grid->launch->block, sizeof variant->block);
    for (u32 i = 0; i < grid->code->block_count; i++)
        variant->compile_time +=
            (u64)grid->code->blocks[i].instruction_count * COMPILE_TIME_PER_INSTRUCTION;
    grid->kernel->variants = variant;
    return variant;
}

static struct variant *newest_for(const struct grid *grid, u32 *count)
{
    struct variant *variant = grid->kernel->variants;
    for (*count = 0;
         variant && memcmp(variant->block, grid->launch->block, sizeof variant->block) != 0;
         ++*count)
        variant = variant->next;
    return variant;
}

struct variant *variant_find(struct native *native, const struct grid *grid)
{
    u32 count;
    struct variant *variant = newest_for(grid, &count);
    if (variant ? !variant->broken : count >= MOST_VARIANTS)
        return variant;
    pthread_mutex_lock(&grid->kernel->program->lock);
    variant = newest_for(grid, &count);
    if (!variant || variant->broken)
        variant = create(native, grid, variant);
    pthread_mutex_unlock(&grid->kernel->program->lock);
    return variant;
}

void variants_release(struct program_kernel *kernel)
{
    for (struct variant *variant = kernel->variants, *next; variant; variant = next) {
        for (struct code_version *version = variant->versions;
             version < variant->versions + variant->version_count; version++) {
            if (version->state == VERSION_COMPILING)
                codegen_abandon(&variant->native->codegen, &version->job);
            if (version->flow)
                flow_destroy(version->flow);
            image_release(version->image);
        }
        next = variant->next;
        free(variant);
    }
}

/* ---- Which versions ---- */

/* Static counts of a kernel's ops, weighted by loop depth. */
struct workload {
    bool may_yield;
    u64 ops, divergent_ops;
    u64 scattered, gathers; /* accesses to global memory; a gather's index comes from a load */
};

static struct workload estimate_workload(const struct flow *flow)
{
    struct workload workload = {0};
    ARRAY_FOR_EACH(block, &flow->blocks) {
        u64 weight = flow_weight_of(flow, *block);
        workload.may_yield |= flow_may_yield(flow, *block);
        ARRAY_FOR_EACH(op, &(*block)->ops) {
            if (flow_is_lanewise(op) && !op->result)
                continue;
            workload.ops += weight;
            workload.divergent_ops += (*block)->waiters.count > 0 ? weight : 0;
            if (!flow_is_access(op) || op->access.region != REGION_GLOBAL)
                continue;
            workload.scattered += op->access.is_regular ? 0 : weight;
            workload.gathers += op->sources[INDEX]->is_gathered ? weight : 0;
        }
    }
    return workload;
}

static void add_version(struct variant *variant, u32 lanes, bool interleaves)
{
    bool is_new = true;
    for (const struct code_version *version = variant->versions;
         version < variant->versions + variant->version_count; version++)
        is_new &= version->plan.lanes != lanes || version->plan.interleaves != interleaves;
    if (is_new)
        variant->versions[variant->version_count++].plan = (struct unit_plan){lanes, interleaves};
}

static void add_promising_versions(struct variant *variant, struct flow *widest,
                                   const struct grid *grid)
{
    struct workload workload = estimate_workload(widest);
    bool may_split = widest->lanes > 1 && !flow_needs_whole_warps(widest) &&
                     variant->assumptions & ASSUMES_DISTINCT_ARRAYS &&
                     flow_has_distinct_arrays(widest, grid) && flow_has_independent_lanes(widest);
    if (may_split &&
        (grid->threads <= FEW_THREADS || workload.gathers * OPS_PER_GATHER > workload.ops))
        add_version(variant, 1, false);
    add_version(variant, widest->lanes, false);
    if (workload.may_yield)
        add_version(variant, widest->lanes, true);
    if (!may_split)
        return;
    if (workload.scattered * OPS_PER_SCATTERED > workload.ops || grid->threads < SHORTEST_SEGMENT)
        add_version(variant, 1, false);
    if (widest->lanes > SHORTEST_SEGMENT)
        add_version(variant, widest->lanes / 2, false);
    if (workload.scattered || workload.divergent_ops)
        add_version(variant, 1, false);
}

static void list_versions(struct variant *variant, const struct block *block)
{
    struct unit_plan wanted = variant->native->wanted;
    u32 threads = block->grid->threads, widest = threads == 1 ? 1 : SHORTEST_SEGMENT;
    while (widest < threads && widest < WARP_SIZE)
        widest *= 2;
    struct flow *flow =
        flow_create(block, (struct unit_plan){.lanes = widest}, variant->assumptions);
    if (!flow)
        add_version(variant, widest, false);
    else if (wanted.lanes)
        add_version(variant,
                    wanted.lanes > widest || flow_needs_whole_warps(flow) ? widest : wanted.lanes,
                    wanted.interleaves);
    else
        add_promising_versions(variant, flow, block->grid);
    if (variant->native->is_repeatable)
        variant->version_count = 1;
    if (variant->versions->plan.lanes == widest && !variant->versions->plan.interleaves)
        variant->versions->flow = flow;
    else if (flow)
        flow_destroy(flow);
}

/* ---- When ---- */

static void finish_version(struct variant *variant, struct code_version *version,
                           struct code_image image, const char *how)
{
    version->image = image;
    version->state = image.start ? VERSION_READY : VERSION_FAILED;
    native_log(variant, version, "%s%s", image.start ? "" : "not compiled: ", how);
    if (!image.start)
        return;
    if (!variant->best)
        variant->best = version;
    if (!variant->native->is_repeatable && !variant->native->wanted.lanes)
        trial_begin(variant);
}

static char *write_module(struct code_version *version, const struct block *block,
                          struct arena *arena, size_t *size)
{
    char *module = write_kernel(version->flow, block->memory, arena, size);
    return module ? codegen_sign(arena, module, size) : NULL;
}

static void look_up(struct variant *variant, struct code_version *version,
                    const struct block *block, struct arena *arena)
{
    version->flow = version->flow ?: flow_create(block, version->plan, variant->assumptions);
    size_t size;
    char *text = version->flow ? write_module(version, block, arena, &size) : NULL;
    if (!text) {
        finish_version(variant, version, (struct code_image){0}, "the kernel is too large");
        return;
    }
    native_log_module(variant, version, text, size);
    struct code_image image = codegen_look_up(&variant->native->codegen, text, size);
    if (image.start)
        finish_version(variant, version, image, "found in the cache");
    else
        version->state = VERSION_UNCACHED;
}

static void start_job(struct variant *variant, struct code_version *version,
                      const struct block *block, struct arena *arena)
{
    struct codegen *codegen = &variant->native->codegen;
    size_t size = 0;
    char *text = codegen->why_unavailable ? NULL : write_module(version, block, arena, &size);
    if (text && codegen_start(codegen, &version->job, text, size))
        version->state = VERSION_COMPILING;
    else
        finish_version(variant, version, (struct code_image){0}, codegen->why_unavailable);
}

static void collect(struct variant *variant, struct code_version *version, struct arena *arena)
{
    const char *reason;
    u64 time = pool_time() - version->job.start_time;
    struct code_image image =
        codegen_collect(&variant->native->codegen, &version->job, arena, &reason);
    finish_version(variant, version, image,
                   image.start ? arena_format(arena, "compiled in %u ms", (u32)(time / 1000000))
                               : reason);
}

/* Returns the age at which the version must next be updated. */
static u64 advance(struct variant *variant, struct code_version *version, const struct block *block,
                   struct arena *arena)
{
    struct native *native = variant->native;
    u64 age = variant->age, rank = (u64)(version - variant->versions);
    u64 due = native->compile_after ? 0 : variant->compile_time * (1 + 4 * rank);
    u64 lookup = native->is_repeatable ? due : due / LOOKUP_DIVISOR;
    if (version->state == VERSION_UNSEEN && age >= lookup)
        look_up(variant, version, block, arena);
    if (version->state == VERSION_UNCACHED && age >= due &&
        (native->is_repeatable || !codegen_is_busy(&native->codegen)))
        start_job(variant, version, block, arena);
    if (version->state == VERSION_COMPILING && native->is_repeatable)
        codegen_wait(&version->job);
    if (version->state == VERSION_COMPILING && codegen_has_ended(&version->job))
        collect(variant, version, arena);
    return version->state == VERSION_READY || version->state == VERSION_FAILED ? UINT64_MAX
           : version->state == VERSION_UNSEEN                                  ? lookup
           : age < due                                                         ? due
                                                                               : age + POLLING_TIME;
}

static u64 update_variant(struct variant *variant, const struct block *block)
{
    const struct native *native = variant->native;
    u64 first_look = variant->compile_time / (native->is_repeatable ? 1 : LOOKUP_DIVISOR);
    if (native->compile_after ? variant->instructions + 1 < native->compile_after
                              : variant->age < first_look)
        return native->compile_after ? 0 : first_look;
    if (!variant->version_count)
        list_versions(variant, block);
    if (variant->next_trial && variant->age >= variant->next_trial)
        trial_begin(variant);

    struct arena arena = {0};
    u64 next = variant->next_trial ?: UINT64_MAX;
    for (u32 i = 0; i < variant->version_count; i++) {
        u64 age = advance(variant, &variant->versions[i], block, &arena);
        next = age < next ? age : next;
    }
    arena_release(&arena);
    return next;
}

void variant_update(struct variant *variant, const struct block *block)
{
    if (variant->native->is_repeatable)
        pthread_mutex_lock(&variant->lock);
    else if (pthread_mutex_trylock(&variant->lock) != 0)
        return;
    variant->next_age = update_variant(variant, block);
    pthread_mutex_unlock(&variant->lock);
}
