/* The order of the passes, and the loop that runs them. */
#include "middle/pipeline.h"

#include "middle/ir/text.h"
#include "middle/ir/verify.h"
#include "middle/passes/passes.h"
#include "middle/remarks.h"
#include "support/spelling.h"

#include <string.h>

static const char optimising_pipeline[] =
    /* The inliner judges a function by its size, so that must be the true one. */
    "prune,sroa,simplify,tidy-cfg,tail-calls,inline,prune,"
    /* Alias analysis needs address spaces, and inlining has just shown where pointers come from. */
    "infer-spaces,split-calls,sroa,constants,simplify,tidy-cfg,number-values,"
    /* All of `a && b` should be in a loop's header before that is copied. */
    "thread-jumps,tidy-cfg,if-convert,simplify,rotate,simplify,tidy-cfg,"
    /* Unrolling frees arrays, which may have held pointers. What is copied after that stays. */
    "unroll-fully,expand-copies,infer-spaces,read-only,"
    "simplify,number-values,simplify,tidy-cfg,thread-jumps,tidy-cfg,if-convert,"
    /* Loops shrink to what must be in them before they are measured for unrolling. */
    "hoist,widen-counters,unswitch,hoist,promote,simplify,number-values,dead-code,dead-loops,"
    "tidy-cfg,unroll-partly,"
    /* A division hides its range once it is a multiplication, so it is expanded late. */
    "tidy-cfg,simplify,divide,simplify,number-values,hoist,"
    /* Once neighbours share a base, more loads are seen to be the same, and can be vectors. */
    "reuse-addresses,simplify,number-values,dead-stores,dead-code,vectorise,"
    /* Only the one base of each group of addresses is left to be reduced. */
    "reduce-strength,hoist,simplify,number-values,dead-code,"
    "contract,tidy-cfg,sink,report-stack,prune";

/* Enough for the device library's inline PTX to find its constant operands. */
static const char debugging_pipeline[] =
    "sroa,inline-forced,prune,sroa,constants,tidy-cfg,dead-code";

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
    ir_renumber(function);
    bool changed = pass(function, spare ? spare : &own);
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

static void run_pass(const struct pass *pass, struct ir_module *module)
{
    if (pass->on_module) {
        struct arena scratch = {0};
        pass->on_module(module, &scratch);
        arena_release(&scratch);
        return;
    }
    ARRAY_FOR_EACH(function, &module->functions) {
        if ((*function)->entry)
            pass_apply(pass->on_function, *function);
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
    const char *names = options->passes        ? options->passes
                        : module->is_optimised ? ""
                        : options->optimise    ? optimising_pipeline
                                               : debugging_pipeline;
    const char *printed = options->print_after ? options->print_after : "";
    struct pass_list to_run = {0}, to_print = {0};
    if (!find_passes(names, &to_run, module->arena, diagnostics) ||
        !find_passes(strcmp(printed, "all") == 0 ? names : printed, &to_print, module->arena,
                     diagnostics) ||
        (options->verify_each && !ir_verify(module, diagnostics)) ||
        (options->remarks && !remarks_open(module, options->remarks, diagnostics)))
        return false;

    struct arena spare = {0};
    module->spare = &spare;
    bool succeeded = run_passes(module, &to_run, &to_print, options, diagnostics);
    module->spare = NULL;
    arena_release(&spare);
    remarks_close(module);
    module->is_optimised |= !options->passes;
    return succeeded;
}
