/* The pass manager: the order of the passes, the constraints on it, and the loop that runs them. */
#include "middle/pipeline.h"

#include "middle/ir/text.h"
#include "middle/ir/verify.h"
#include "middle/passes/passes.h"
#include "middle/remarks.h"
#include "support/spelling.h"

#include <string.h>

enum pass_id {
#define PASS(id, name, summary) PASS_##id,
#define MODULE_PASS PASS
#include "middle/passes/passes.def"
#undef PASS
#undef MODULE_PASS
};

/* clang-format off */
static const enum pass_id optimising_pipeline[] = {
    /* Inlining */
    PASS_prune, PASS_sroa, PASS_simplify, PASS_tidy_cfg, PASS_tail_calls, PASS_inline, PASS_prune,
    /* Scalar optimisations on what inlining has exposed */
    PASS_infer_spaces, PASS_split_calls, PASS_sroa, PASS_constants, PASS_simplify, PASS_tidy_cfg,
    PASS_number_values, PASS_thread_jumps, PASS_tidy_cfg, PASS_if_convert, PASS_simplify,
    /* Full unrolling, and the scalar optimisations again */
    PASS_rotate, PASS_simplify, PASS_tidy_cfg, PASS_unroll_fully, PASS_expand_copies,
    PASS_infer_spaces, PASS_read_only, PASS_simplify, PASS_number_values, PASS_simplify, PASS_sroa,
    PASS_tidy_cfg, PASS_thread_jumps, PASS_tidy_cfg, PASS_if_convert,
    /* The loops that are left */
    PASS_hoist, PASS_widen_counters, PASS_unswitch, PASS_hoist, PASS_promote, PASS_simplify,
    PASS_number_values, PASS_dead_code, PASS_dead_loops, PASS_tidy_cfg, PASS_unroll_partly,
    PASS_tidy_cfg, PASS_simplify, PASS_sroa, PASS_divide, PASS_simplify, PASS_number_values,
    PASS_hoist,
    /* Addresses and memory accesses */
    PASS_reuse_addresses, PASS_simplify, PASS_number_values, PASS_hoist_common, PASS_dead_stores,
    PASS_dead_code, PASS_vectorise, PASS_reduce_strength, PASS_hoist, PASS_simplify,
    PASS_number_values,
    /* Preparing for the back end */
    PASS_dead_code, PASS_contract, PASS_tidy_cfg, PASS_sink, PASS_rematerialise, PASS_report_stack,
    PASS_prune,
};

/* For -G: enough for the device library's inline PTX to find its constant operands. */
static const enum pass_id debugging_pipeline[] = {
    PASS_sroa, PASS_inline_forced, PASS_prune, PASS_sroa, PASS_constants, PASS_tidy_cfg,
    PASS_dead_code,
};

/* The phase ordering: why optimising_pipeline is as it is. A pass may run several times, so there
 * are two kinds of constraint. */
static const struct ordering {
    enum pass_id earlier;
    enum {
        PREPARES,   /* `earlier` runs before the first run of `later` */
        THEN_NEEDS, /* `later` runs after the last run of `earlier` */
    } kind;
    enum pass_id later;
    const char *reason;
} orderings[] = {
    {PASS_sroa,            PREPARES,   PASS_inline,          "the inliner needs true sizes"},
    {PASS_simplify,        PREPARES,   PASS_inline,          "the inliner needs true sizes"},
    {PASS_tail_calls,      PREPARES,   PASS_inline,          "a recursive function is not inlined"},
    {PASS_inline,          THEN_NEEDS, PASS_prune,           "inlining leaves functions unused"},
    {PASS_inline,          PREPARES,   PASS_infer_spaces,    "inlining shows a pointer's origin"},
    {PASS_inline,          PREPARES,   PASS_split_calls,     "a split call cannot be inlined"},
    {PASS_split_calls,     THEN_NEEDS, PASS_sroa,            "splitting frees an aggregate's slot"},
    {PASS_infer_spaces,    PREPARES,   PASS_number_values,   "alias analysis needs address spaces"},
    {PASS_if_convert,      PREPARES,   PASS_rotate,          "rotate should copy all of a && b"},
    {PASS_unroll_fully,    THEN_NEEDS, PASS_infer_spaces,    "the freed arrays may hold pointers"},
    {PASS_unroll_fully,    PREPARES,   PASS_expand_copies,   "a copy loop would keep its slot"},
    {PASS_rotate,          PREPARES,   PASS_hoist,           "hoist needs a body that always runs"},
    {PASS_read_only,       PREPARES,   PASS_hoist,           "a read-only load can pass stores"},
    {PASS_hoist,           PREPARES,   PASS_unswitch,        "the condition must be invariant"},
    {PASS_dead_loops,      THEN_NEEDS, PASS_dead_code,       "a dead loop's body is left behind"},
    {PASS_widen_counters,  PREPARES,   PASS_unroll_partly,   "a narrow counter is not recognised"},
    {PASS_promote,         PREPARES,   PASS_unroll_partly,   "unrolling needs a loop's true size"},
    {PASS_unroll_partly,   PREPARES,   PASS_divide,          "divide hides a quotient's range"},
    {PASS_reuse_addresses, PREPARES,   PASS_vectorise,       "a vector needs a common base"},
    {PASS_reuse_addresses, PREPARES,   PASS_reduce_strength, "only one base is left to be reduced"},
    {PASS_reuse_addresses, THEN_NEEDS, PASS_hoist_common,    "rebuilt addresses must be shared"},
    {PASS_hoist,           THEN_NEEDS, PASS_rematerialise,   "hoisting lengthens live ranges"},
    {PASS_number_values,   THEN_NEEDS, PASS_rematerialise,   "numbering would undo the copies"},
};
/* clang-format on */

struct pass {
    const char *name, *summary;
    function_pass *on_function;
    module_pass *on_module;
};

static const struct pass passes[] = {
#define PASS(id, name, summary) {name, summary, pass_##id, NULL},
#define MODULE_PASS(id, name, summary) {name, summary, NULL, pass_##id},
#include "middle/passes/passes.def"
#undef PASS
#undef MODULE_PASS
};

struct pass_list ARRAY_OF(const struct pass *);

bool pass_apply(function_pass *pass, struct ir_function *function)
{
    struct ir_module *module = function->module;
    struct arena own = {0}, *spare = module->spare;
    module->spare = NULL; /* a pass may apply others */
    ir_compact(function);
    bool changed = pass(function, spare ? spare : &own);
    if (changed || !function->is_numbered) /* adding a preheader is not reported as a change */
        function->idle_passes = 0;
    if (spare)
        arena_clear(spare);
    module->spare = spare;
    arena_release(&own);
    return changed;
}

void pass_clean_up(struct ir_function *function)
{
    pass_apply(pass_sroa, function);
    do
        pass_apply(pass_simplify, function);
    while (pass_apply(pass_tidy_cfg, function) && pass_apply(pass_constants, function));
    pass_apply(pass_dead_code, function);
}

void pipeline_list_passes(FILE *stream)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        fprintf(stream, "%-16s %s\n", passes[i].name, passes[i].summary);
}

static const struct pass *find_pass(const char *name, struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (strcmp(passes[i].name, name) == 0)
            return &passes[i];
    }
    struct spelling spelling = {.written = name};
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        spelling_consider(&spelling, passes[i].name);
    if (spelling.nearest)
        diagnose_error(diagnostics, (struct location){0},
                       "there is no pass '%s'; did you mean '%s'?", name, spelling.nearest);
    else
        diagnose_error(diagnostics, (struct location){0},
                       "there is no pass '%s'; --list-passes shows them", name);
    return NULL;
}

static bool find_passes(const char *names, struct pass_list *list, struct arena *arena,
                        struct diagnostics *diagnostics)
{
    char *rest = arena_string(arena, names);
    for (const char *name; (name = strtok_r(rest, ",", &rest));) {
        ARRAY_PUSH(arena, list, find_pass(name, diagnostics));
        if (!ARRAY_LAST(list))
            return false;
    }
    return true;
}

static bool is_kept(const struct ordering *ordering)
{
    bool has_earlier = false, has_later = false;
    for (size_t i = 0; i < COUNT_OF(optimising_pipeline); i++) {
        if (optimising_pipeline[i] == ordering->earlier) {
            has_earlier = true;
            has_later = false;
        } else if (optimising_pipeline[i] == ordering->later) {
            if (ordering->kind == PREPARES)
                return has_earlier;
            has_later = true;
        }
    }
    return has_earlier && has_later;
}

static bool check_orderings(struct diagnostics *diagnostics)
{
    for (const struct ordering *each = orderings; each < orderings + COUNT_OF(orderings); each++) {
        if (is_kept(each))
            continue;
        diagnose_error(diagnostics, (struct location){0},
                       "internal error: the pipeline must run '%s' after '%s', since %s",
                       passes[each->later].name, passes[each->earlier].name, each->reason);
        return false;
    }
    return true;
}

/* Lists the passes that the options name, or else those of a pipeline. */
static bool choose_passes(const struct ir_module *module, const struct pipeline_options *options,
                          struct pass_list *list, struct diagnostics *diagnostics)
{
    if (options->passes)
        return find_passes(options->passes, list, module->arena, diagnostics);
    if (module->is_optimised)
        return true;
    const enum pass_id *ids = options->optimise ? optimising_pipeline : debugging_pipeline;
    size_t count = options->optimise ? COUNT_OF(optimising_pipeline) : COUNT_OF(debugging_pipeline);
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(module->arena, list, &passes[ids[i]]);
    return check_orderings(diagnostics);
}

/* A pass that found nothing to do is skipped, until another one changes the function. */
static void run_unless_idle(const struct pass *pass, struct ir_function *function)
{
    _Static_assert(COUNT_OF(passes) <= 64, "each pass needs a bit of idle_passes");
    uint64_t bit = UINT64_C(1) << (pass - passes);
    if (function->idle_passes & bit)
        return;
    function->idle_passes |= bit; /* pass_apply clears it after a change */
    pass_apply(pass->on_function, function);
}

static void run_pass(const struct pass *pass, struct ir_module *module)
{
    if (pass->on_module) {
        struct arena scratch = {0};
        pass->on_module(module, &scratch);
        arena_release(&scratch);
    }
    ARRAY_FOR_EACH(function, &module->functions) {
        if (pass->on_module)
            (*function)->idle_passes = 0;
        else if ((*function)->entry)
            run_unless_idle(pass, *function);
    }
}

static bool is_listed(const struct pass_list *list, const struct pass *pass)
{
    ARRAY_FOR_EACH(listed, list) {
        if (*listed == pass)
            return true;
    }
    return false;
}

static bool run_passes(struct ir_module *module, const struct pass_list *to_run,
                       const struct pass_list *to_print, const struct pipeline_options *options,
                       struct diagnostics *diagnostics)
{
    ARRAY_FOR_EACH(item, to_run) {
        const struct pass *pass = *item;
        if (pass->on_function == pass_contract && !options->fmad)
            continue;
        run_pass(pass, module);
        if (is_listed(to_print, pass)) {
            fprintf(options->print_stream, "; after %s\n", pass->name);
            ir_print(module, options->print_locations, options->print_stream);
            fputc('\n', options->print_stream);
        }
        if (options->verify_each && !ir_verify(module, diagnostics)) {
            diagnose_note(diagnostics, (struct location){0}, "after the pass '%s'", pass->name);
            return false;
        }
        if (options->observe)
            options->observe(options->observer, pass->name, pass->summary, module);
    }
    return true;
}

bool pipeline_run(struct ir_module *module, const struct pipeline_options *options,
                  struct diagnostics *diagnostics)
{
    const char *printed = options->print_after ? options->print_after : "";
    bool prints_all = strcmp(printed, "all") == 0;
    struct pass_list to_run = {0}, to_print = {0};
    if (!choose_passes(module, options, &to_run, diagnostics) ||
        (!prints_all && !find_passes(printed, &to_print, module->arena, diagnostics)) ||
        (options->verify_each && !ir_verify(module, diagnostics)) ||
        (options->remarks && !remarks_open(module, options->remarks, diagnostics)))
        return false;

    struct arena spare = {0};
    module->spare = &spare;
    bool succeeded =
        run_passes(module, &to_run, prints_all ? &to_run : &to_print, options, diagnostics);
    module->spare = NULL;
    arena_release(&spare);
    remarks_close(module);
    module->is_optimised |= !options->passes;
    return succeeded;
}
