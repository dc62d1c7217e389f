/* Decides which forms of a kernel to compile, and when.
 *
 * A kernel is compiled once it has run for about as long as that takes, so a short program never
 * starts LLVM. The cache is asked much sooner. Further forms follow as the kernel goes on running.
 *
 * Where a run must repeat exactly, age is counted only in interpreted instructions, the kernel
 * waits for its code, and only the most promising form is made.
 */
#include "runtime/executor/native/forms.h"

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

/* With a gather for so few steps, a kernel is better run a thread at a time. With any scattered
 * access for so few, it may well be. */
enum { STEPS_PER_GATHER = 6, STEPS_PER_SCATTERED = 24 };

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
        for (struct form *form = variant->forms; form < variant->forms + variant->form_count;
             form++) {
            if (form->state == FORM_COMPILING)
                codegen_abandon(&variant->native->codegen, &form->job);
            if (form->flow)
                flow_destroy(form->flow);
            image_release(form->image);
        }
        next = variant->next;
        free(variant);
    }
}

/* ---- Which forms ---- */

/* How a kernel's work is spread, with loops counting for more. */
struct workload {
    bool may_yield;
    u64 steps, divergent_steps;
    u64 scattered, gathers; /* accesses to global memory; the second are those that data directs */
};

static struct workload weigh(const struct flow *flow)
{
    struct workload workload = {0};
    ARRAY_FOR_EACH(block, &flow->blocks) {
        u64 weight = flow_weight_of(flow, *block);
        workload.may_yield |= flow_may_yield(flow, *block);
        ARRAY_FOR_EACH(step, &(*block)->steps) {
            if (flow_is_lanewise(step) && !step->result)
                continue;
            workload.steps += weight;
            workload.divergent_steps += (*block)->waiters.count > 0 ? weight : 0;
            if (!flow_is_access(step) || step->access.region != REGION_WINDOW)
                continue;
            workload.scattered += step->access.is_regular ? 0 : weight;
            workload.gathers += step->sources[INDEX]->is_gathered ? weight : 0;
        }
    }
    return workload;
}

static void add_form(struct variant *variant, u32 lanes, bool interleaves)
{
    bool is_new = true;
    for (const struct form *form = variant->forms; form < variant->forms + variant->form_count;
         form++)
        is_new &= form->plan.lanes != lanes || form->plan.interleaves != interleaves;
    if (is_new)
        variant->forms[variant->form_count++].plan = (struct unit_plan){lanes, interleaves};
}

static void add_promising_forms(struct variant *variant, struct flow *widest,
                                const struct grid *grid)
{
    struct workload workload = weigh(widest);
    bool may_split = widest->lanes > 1 && !flow_needs_whole_warps(widest) &&
                     variant->assumptions & ASSUMES_DISTINCT_ARRAYS &&
                     flow_has_distinct_arrays(widest, grid) && flow_has_independent_lanes(widest);
    if (may_split &&
        (grid->threads <= FEW_THREADS || workload.gathers * STEPS_PER_GATHER > workload.steps))
        add_form(variant, 1, false);
    add_form(variant, widest->lanes, false);
    if (workload.may_yield)
        add_form(variant, widest->lanes, true);
    if (!may_split)
        return;
    if (workload.scattered * STEPS_PER_SCATTERED > workload.steps ||
        grid->threads < SHORTEST_SEGMENT)
        add_form(variant, 1, false);
    if (widest->lanes > SHORTEST_SEGMENT)
        add_form(variant, widest->lanes / 2, false);
    if (workload.scattered || workload.divergent_steps)
        add_form(variant, 1, false);
}

static void list_forms(struct variant *variant, const struct block *block)
{
    struct unit_plan wanted = variant->native->wanted;
    u32 threads = block->grid->threads, widest = threads == 1 ? 1 : SHORTEST_SEGMENT;
    while (widest < threads && widest < WARP_SIZE)
        widest *= 2;
    struct flow *flow =
        flow_create(block, (struct unit_plan){.lanes = widest}, variant->assumptions);
    if (!flow)
        add_form(variant, widest, false);
    else if (wanted.lanes)
        add_form(variant,
                 wanted.lanes > widest || flow_needs_whole_warps(flow) ? widest : wanted.lanes,
                 wanted.interleaves);
    else
        add_promising_forms(variant, flow, block->grid);
    if (variant->native->is_repeatable)
        variant->form_count = 1;
    if (variant->forms->plan.lanes == widest && !variant->forms->plan.interleaves)
        variant->forms->flow = flow;
    else if (flow)
        flow_destroy(flow);
}

/* ---- When ---- */

static void settle(struct variant *variant, struct form *form, struct code_image image,
                   const char *how)
{
    form->image = image;
    form->state = image.start ? FORM_READY : FORM_FAILED;
    native_log(variant, form, "%s%s", image.start ? "" : "not compiled: ", how);
    if (!image.start)
        return;
    if (!variant->best)
        variant->best = form;
    if (!variant->native->is_repeatable && !variant->native->wanted.lanes)
        trial_begin(variant);
}

static char *write_module(struct form *form, const struct block *block, struct arena *arena,
                          size_t *size)
{
    char *module = write_kernel(form->flow, block->memory, arena, size);
    return module ? codegen_sign(arena, module, size) : NULL;
}

static void look_up(struct variant *variant, struct form *form, const struct block *block,
                    struct arena *arena)
{
    form->flow = form->flow ?: flow_create(block, form->plan, variant->assumptions);
    size_t size;
    char *text = form->flow ? write_module(form, block, arena, &size) : NULL;
    if (!text) {
        settle(variant, form, (struct code_image){0}, "the kernel is too large");
        return;
    }
    native_log_module(variant, form, text, size);
    struct code_image image = codegen_look_up(&variant->native->codegen, text, size);
    if (image.start)
        settle(variant, form, image, "found in the cache");
    else
        form->state = FORM_UNCACHED;
}

static void start_job(struct variant *variant, struct form *form, const struct block *block,
                      struct arena *arena)
{
    struct codegen *codegen = &variant->native->codegen;
    size_t size = 0;
    char *text = codegen->obstacle ? NULL : write_module(form, block, arena, &size);
    if (text && codegen_start(codegen, &form->job, text, size))
        form->state = FORM_COMPILING;
    else
        settle(variant, form, (struct code_image){0}, codegen->obstacle);
}

static void collect(struct variant *variant, struct form *form, struct arena *arena)
{
    const char *reason;
    u64 time = pool_time() - form->job.start_time;
    struct code_image image =
        codegen_collect(&variant->native->codegen, &form->job, arena, &reason);
    settle(variant, form, image,
           image.start ? arena_format(arena, "compiled in %u ms", (u32)(time / 1000000)) : reason);
}

/* Returns the age at which the form next needs attention. */
static u64 advance(struct variant *variant, struct form *form, const struct block *block,
                   struct arena *arena)
{
    struct native *native = variant->native;
    u64 age = variant->age, rank = (u64)(form - variant->forms);
    u64 due = native->compile_after ? 0 : variant->compile_time * (1 + 4 * rank);
    u64 lookup = native->is_repeatable ? due : due / LOOKUP_DIVISOR;
    if (form->state == FORM_UNSEEN && age >= lookup)
        look_up(variant, form, block, arena);
    if (form->state == FORM_UNCACHED && age >= due &&
        (native->is_repeatable || !codegen_is_busy(&native->codegen)))
        start_job(variant, form, block, arena);
    if (form->state == FORM_COMPILING && native->is_repeatable)
        codegen_wait(&form->job);
    if (form->state == FORM_COMPILING && codegen_has_ended(&form->job))
        collect(variant, form, arena);
    return form->state >= FORM_READY    ? UINT64_MAX
           : form->state == FORM_UNSEEN ? lookup
           : age < due                  ? due
                                        : age + POLLING_TIME;
}

static u64 attend(struct variant *variant, const struct block *block)
{
    const struct native *native = variant->native;
    u64 first_look = variant->compile_time / (native->is_repeatable ? 1 : LOOKUP_DIVISOR);
    if (native->compile_after ? variant->instructions + 1 < native->compile_after
                              : variant->age < first_look)
        return native->compile_after ? 0 : first_look;
    if (!variant->form_count)
        list_forms(variant, block);
    if (variant->next_trial && variant->age >= variant->next_trial)
        trial_begin(variant);

    struct arena arena = {0};
    u64 next = variant->next_trial ?: UINT64_MAX;
    for (u32 i = 0; i < variant->form_count; i++) {
        u64 age = advance(variant, &variant->forms[i], block, &arena);
        next = age < next ? age : next;
    }
    arena_release(&arena);
    return next;
}

void variant_attend(struct variant *variant, const struct block *block)
{
    if (variant->native->is_repeatable)
        pthread_mutex_lock(&variant->lock);
    else if (pthread_mutex_trylock(&variant->lock) != 0)
        return;
    variant->next_age = attend(variant, block);
    pthread_mutex_unlock(&variant->lock);
}
