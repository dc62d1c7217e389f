/* From source text to PTX. */
#include "compiler/phases.h"

#include "compiler/features.h"
#include "compiler/on_demand.h"
#include "middle/warnings.h"

#include <string.h>

/* Preprocessing */

/* The user's macros and folders, with ours in their places. */
static struct preprocess_input complete_input(const struct compilation *compilation,
                                              library_parts parts)
{
    struct arena *arena = compilation->sources->arena;
    const struct compile_options *options = &compilation->options;
    struct preprocess_input input = compilation->input;
    input.macros = compile_macros(arena, options, MACROS_OF_DEVICE_SIDE);
    on_demand_keep_only(arena, parts, &input.macros);
    ARRAY_FOR_EACH(macro, &compilation->input.macros)
        ARRAY_PUSH(arena, &input.macros, *macro);

    input.folders = (struct include_folders){0};
    ARRAY_PUSH(arena, &input.folders,
               (struct include_folder){options->include_folder, FOLDER_SYSTEM});
    ARRAY_FOR_EACH(folder, &compilation->input.folders)
        ARRAY_PUSH(arena, &input.folders, *folder);
    if (!options->host)
        ARRAY_PUSH(arena, &input.folders,
                   (struct include_folder){
                       arena_format(arena, "%s/ptxcc/freestanding", options->include_folder),
                       FOLDER_AFTER});
    return input;
}

static struct preprocess_setup make_setup(const struct compilation *compilation)
{
    static const char *const versions[] = {
        [STANDARD_CXX14] = "#define __cplusplus 201402L",
        [STANDARD_CXX17] = "#define __cplusplus 201703L",
        [STANDARD_CXX20] = "#define __cplusplus 202002L",
    };
    struct arena *arena = compilation->sources->arena;
    const struct host_environment *host = compilation->options.host;
    enum standard standard = compilation->options.language.standard;
    struct preprocess_setup setup = {
        .predefined = host ? host->macros : versions[standard],
        .has_trigraphs =
            standard == STANDARD_CXX14 && host && strstr(host->macros, "__STRICT_ANSI__"),
    };
    features_set_up(arena, host, &setup);
    if (!host)
        ARRAY_PUSH(arena, &setup.includes, "ptxcc/freestanding/predefined.h");
    ARRAY_PUSH(arena, &setup.includes, IMPLICIT_HEADER);
    return setup;
}

/* A second run releases all that the first has made, and does not repeat its warnings. */
static bool run_preprocessor(struct compilation *compilation, const struct preprocess_setup *setup,
                             library_parts parts, struct token_list *tokens)
{
    struct diagnostics *diagnostics = compilation->diagnostics;
    struct preprocess_input input = complete_input(compilation, parts);
    bool was_hiding = diagnostics->hide_warnings;
    diagnostics->hide_warnings |=
        compilation->preprocessed.is_valid || compilation->options.hides_preprocessor_warnings;
    if (compilation->arena)
        arena_release(compilation->arena);
    compilation->arena = ARENA_NEW(compilation->sources->arena, struct arena);
    token_list_begin(tokens, compilation->arena);
    compilation->preprocessed =
        preprocess(&input, setup, tokens, compilation->sources, diagnostics);
    diagnostics->hide_warnings = was_hiding;
    return compilation->preprocessed.is_valid;
}

bool compilation_preprocess(struct compilation *compilation, enum text_form form, FILE *stream)
{
    struct preprocess_setup setup = make_setup(compilation);
    setup.text_stream = stream;
    setup.text_form = form;
    return run_preprocessor(compilation, &setup, ALL_LIBRARY_PARTS, &(struct token_list){0});
}

/* The phases */

static bool open_with_needed_headers(struct compilation *compilation)
{
    const struct compile_options *options = &compilation->options;
    struct preprocess_setup setup = make_setup(compilation);
    struct token_list tokens;
    library_parts first = on_demand_first_parts(&options->language);
    if (!run_preprocessor(compilation, &setup, first, &tokens))
        return false;
    library_parts parts = first | on_demand_find_parts(&tokens);
    if (parts != first && !run_preprocessor(compilation, &setup, parts, &tokens))
        return false;
    struct frontend *frontend = frontend_open(&tokens, compilation->diagnostics, options->language);

    if (options->host && frontend_needs_standard_headers(frontend)) {
        on_demand_add_standard_headers(compilation->sources->arena, &setup);
        if (!run_preprocessor(compilation, &setup, parts, &tokens))
            return false;
        frontend = frontend_open(&tokens, compilation->diagnostics, options->language);
    }
    compilation->frontend = frontend;
    return true;
}

static bool has_no_errors(const struct compilation *compilation)
{
    return compilation->diagnostics->error_count == 0;
}

static bool goes_on(struct compilation *compilation, compilation_hook *hook)
{
    return has_no_errors(compilation) && (!hook || hook(compilation)) && has_no_errors(compilation);
}

static bool optimise_and_write(struct compilation *compilation)
{
    const struct compile_options *options = &compilation->options;
    if (!pipeline_run(compilation->module, &options->passes, compilation->diagnostics) ||
        !goes_on(compilation, compilation->hooks.optimised))
        return false;
    FILE *stream = text_open(&compilation->ptx);
    backend_write_ptx(compilation->module, &options->code, compilation->diagnostics, stream);
    text_close(compilation->sources->arena, &compilation->ptx, stream);
    return has_no_errors(compilation);
}

bool compilation_run_on_module(struct compilation *compilation, struct ir_module *module)
{
    compilation->module = module;
    return goes_on(compilation, compilation->hooks.lowered) && optimise_and_write(compilation);
}

bool compilation_run(struct compilation *compilation)
{
    /* An error that indexing finds does not keep checking from finding more. */
    if (!open_with_needed_headers(compilation) ||
        (has_no_errors(compilation) && !goes_on(compilation, compilation->hooks.opened)))
        return false;
    frontend_check(compilation->frontend);
    for (uint32_t i = 0; i < compilation->input.expressions.count; i++)
        ARRAY_PUSH(compilation->sources->arena, &compilation->named_symbols,
                   frontend_request_name(compilation->frontend, i));
    if (!goes_on(compilation, compilation->hooks.checked))
        return false;
    struct ir_module *module = frontend_lower(compilation->frontend);
    if (module && has_no_errors(compilation))
        warn_of_unset_variables(module, compilation->diagnostics);
    return module && compilation_run_on_module(compilation, module);
}
