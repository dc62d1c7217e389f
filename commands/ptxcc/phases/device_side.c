/* Runs the compiler on the device side. Its hooks are where that meets the host side, and where
 * --emit and --explain look at it. */
#include "commands/ptxcc/absent/absent.h"
#include "commands/ptxcc/explain/explain.h"
#include "commands/ptxcc/host/cccl.h"
#include "commands/ptxcc/host/dependencies.h"
#include "commands/ptxcc/host/environment.h"
#include "commands/ptxcc/phases/device.h"
#include "commands/ptxcc/phases/sides.h"
#include "middle/ir/text.h"
#include "support/hash.h"

#include <string.h>

/* Our messages wait until the host compiler has finished its own, so that the two never mix. With a
 * header that we lack, they wait until the end, as they may have to be hidden. */

static void hold_messages(struct unit *unit)
{
    if (unit->driver->diagnostics.stream == stderr)
        unit->driver->diagnostics.stream = text_open(&unit->held_messages);
}

static void release_messages(struct unit *unit, bool shows_them)
{
    struct driver *driver = unit->driver;
    if (driver->diagnostics.stream == stderr)
        return;
    text_close(&driver->arena, &unit->held_messages, driver->diagnostics.stream);
    driver->diagnostics.stream = stderr;
    if (shows_them && !unit_hides_messages(unit, unit->held_messages.bytes))
        fputs(unit->held_messages.bytes, stderr);
}

/* Hooks */

/* Prints the stage that --emit asks for. Returns false, since nothing more is to be done. */
static bool show(struct unit *unit)
{
    const struct options *options = &unit->driver->options;
    const struct compilation *device = &unit->device;
    FILE *stream = text_open(&unit->shown);
    if (options->goal == GOAL_TOKENS)
        token_list_print(frontend_tokens(device->frontend), stream);
    else if (options->goal == GOAL_AST)
        frontend_print_ast(device->frontend, stream);
    else
        ir_print(device->module, options_value(options, OPTION_LINE_INFO), stream);
    text_close(&unit->driver->arena, &unit->shown, stream);
    return false;
}

static const char *make_tag(struct unit *unit)
{
    uint64_t hash = hash_bytes(0, unit->input->path, strlen(unit->input->path));
    const struct token_list *tokens = frontend_tokens(unit->device.frontend);
    for (const struct token *token = tokens->all.first; token < tokens->all.end; token++) {
        hash = mix_hash(hash, token->kind);
        if (!token_is_system(token) && !token_is_bracket(token))
            hash = hash_bytes(hash, token->name->text, token->name->length);
    }
    return arena_format(&unit->driver->arena, "%08x", (uint32_t)hash);
}

static bool after_opening(struct compilation *device)
{
    struct unit *unit = device->client;
    enum goal goal = unit->driver->options.goal;
    if (!cccl_check_copies(unit->driver))
        return false;
    if ((unit->absent_header = absent_find_header_read(unit->driver)))
        hold_messages(unit);
    if (!unit->code.tag && (goal_needs_object(goal) || unit->code.is_relocatable))
        unit->code.tag = make_tag(unit);
    return goal == GOAL_TOKENS
               ? show(unit)
               : !goal_needs_object(goal) || host_side_advance_to(unit, HOST_COMPILING);
}

static void request_instances(struct unit *unit)
{
    const struct host_rewrite *rewrite = &unit->host.rewrite;
    ARRAY_FOR_EACH(stub, &unit->host.assembly.stubs) {
        if (stub->definition >= rewrite->kernels.count)
            continue;
        struct kernel_request request = {&rewrite->kernels.items[stub->definition],
                                         stub->function->name, stub->parameters};
        stub->has_code |= frontend_request_kernel(unit->device.frontend, &request);
    }
    ARRAY_FOR_EACH(symbol, &unit->host.assembly.instances)
        frontend_request_variable(unit->device.frontend, *symbol);
}

/* The host compiler knows which instances of kernels the program uses. If it has not been started,
 * it is left out unless the front end cannot tell alone. */
static bool learn_kernel_instances(struct unit *unit)
{
    if (unit->host.stage != HOST_IDLE)
        return host_side_advance_to(unit, HOST_COMPILED);
    return frontend_find_kernels_alone(unit->device.frontend, !unit->driver->host_compiler_file) ||
           host_side_name_kernels(unit);
}

static bool after_checking(struct compilation *device)
{
    struct unit *unit = device->client;
    struct driver *driver = unit->driver;
    if (driver->options.goal == GOAL_AST)
        return show(unit);
    if (!learn_kernel_instances(unit))
        return false;
    if (!unit->absent_header)
        release_messages(unit, true);

    struct target target = device->options.code.target;
    if (driver->options.is_verbose) /* CMake learns the default architecture from this line */
        fprintf(stderr, "#$ : generate PTX, -arch compute_%u%.1s\n", target.number, &target.suffix);
    request_instances(unit);
    return true;
}

/* Returns whether host code has relied on a wrong guess at a lambda's result. */
static bool correct_guesses(struct unit *unit)
{
    ARRAY_FOR_EACH(guess, &unit->host.rewrite.guesses) {
        const char *type = assembly_find(&unit->host.assembly, guess->mark)
                               ? frontend_lambda_result(unit->device.frontend, guess->number)
                               : NULL;
        if (type && strcmp(type, guess->type) != 0)
            ARRAY_PUSH(&unit->driver->arena, &unit->corrections,
                       (struct lambda_result){guess->number, type, guess->mark});
    }
    return unit->corrections.count > 0;
}

static bool after_lowering(struct compilation *device)
{
    struct unit *unit = device->client;
    if (unit->corrections.count == 0 && correct_guesses(unit))
        return false;
    device_note_symbols(device->module, &unit->code);
    if (unit->code.explanation)
        explain_begin_passes(unit->code.explanation, device);
    return true;
}

static bool after_optimising(struct compilation *device)
{
    struct unit *unit = device->client;
    if (unit->code.explanation) {
        explain_end_passes(unit->code.explanation, true);
        explain_note_pressure(unit->code.explanation, device->module);
    }
    device_estimate_resources(unit->driver, device->module, &unit->code);
    return unit->driver->options.goal != GOAL_IR || show(unit);
}

/* Running */

/* Gives the text too, unless the preprocessor can read it by its name. A dry run reads an empty
 * one. */
static bool find_source(const struct unit *unit, struct named_text *source)
{
    struct workspace *workspace = &unit->driver->workspace;
    const struct input *input = unit->input;
    *source = (struct named_text){.name = input->path};
    return !(workspace->is_dry_run || input->copy) ||
           (source->text =
                workspace_read(workspace, input->copy ? input->copy : input->path, &source->size));
}

static bool prepare(struct unit *unit, struct architecture architecture)
{
    struct driver *driver = unit->driver;
    struct compilation *device = &unit->device;
    *device = (struct compilation){
        .options = driver_compile_options(driver, architecture),
        .sources = &driver->sources,
        .diagnostics = &driver->diagnostics,
        .hooks = {after_opening, after_checking, after_lowering, after_optimising},
        .client = unit,
    };
    if (unit->input->language != LANGUAGE_CUDA)
        return true;
    const struct host_setup *setup = host_setup_get(driver);
    if (setup && !driver->options.is_dry_run)
        device->input = setup->input;
    device->options.host = setup ? setup->host : NULL;
    device->options.hides_preprocessor_warnings = unit->host.stage != HOST_IDLE;
    return setup && find_source(unit, &device->input.source);
}

bool device_side_preprocess(struct unit *unit, struct architecture architecture, bool is_for_user,
                            struct text *text)
{
    struct driver *driver = unit->driver;
    struct diagnostics quiet = {.program = "", .hide_warnings = true};
    if (!prepare(unit, architecture))
        return false;
    struct text ignored;
    if (!is_for_user) {
        quiet.stream = text_open(&ignored);
        unit->device.diagnostics = &quiet;
    }
    FILE *stream = text_open(text);
    bool is_valid = compilation_preprocess(
        &unit->device, is_for_user ? driver->host_setup->text_form : PRINT_WITH_LINE_MARKERS,
        stream);
    text_close(&driver->arena, text, stream);
    if (!is_for_user)
        text_close(&driver->arena, &ignored, quiet.stream);
    return is_valid &&
           (!is_for_user ||
            dependencies_add_files(driver, unit->input, &unit->device.preprocessed, &unit->rules));
}

static bool keep_preprocessed(struct unit *unit, struct architecture architecture)
{
    struct driver *driver = unit->driver;
    const char *suffix =
        arena_format(&driver->arena, ".compute_%u%s.ii", architecture.number, architecture.suffix);
    struct text text;
    return !device_side_preprocess(unit, architecture, false, &text) ||
           workspace_write(&driver->workspace, driver_intermediate(driver, unit->input, suffix),
                           text.bytes, text.size);
}

/* Waits for a host compiler that is still running, and then prints our held messages. If both
 * preprocessors have failed, ours is not shown, since it would repeat the host's error. */
static void finish_messages(struct unit *unit)
{
    enum host_stage stage = unit->host.stage;
    if (unit->code.explanation)
        explain_end_passes(unit->code.explanation, false);
    if (stage == HOST_PREPROCESSING || stage == HOST_COMPILING)
        host_side_advance_to(unit, stage + 1);
    release_messages(unit, !(stage == HOST_PREPROCESSING && unit->host.has_failed) ||
                               unit->device.frontend);
}

bool device_side_compile(struct unit *unit, struct architecture architecture,
                         struct ir_module *module)
{
    struct driver *driver = unit->driver;
    if ((!module && driver->options.keep_folder && !keep_preprocessed(unit, architecture)) ||
        !prepare(unit, architecture))
        return false;
    if (unit->host.stage == HOST_PREPROCESSING)
        hold_messages(unit);
    bool is_compiled =
        module ? compilation_run_on_module(&unit->device, module) : compilation_run(&unit->device);
    finish_messages(unit);
    if (!module && (is_compiled || unit->shown.bytes) &&
        !dependencies_add_files(driver, unit->input, &unit->device.preprocessed, &unit->rules))
        return false;
    return is_compiled ? device_add_compiled(driver, unit->input, &unit->code, unit->device.ptx,
                                             architecture)
                       : unit->shown.bytes != NULL;
}

/* A kernel that only some architectures have, or that only another file launches, may never be
 * launched without its code. It is registered all the same, so that such a launch can name it. */
bool device_side_compare_kernels(struct unit *unit)
{
    struct driver *driver = unit->driver;
    const struct host_side *host = &unit->host;
    ARRAY_FOR_EACH(symbol, &unit->code.symbols) {
        const struct host_symbol *function = assembly_find(&host->assembly, symbol->host_name);
        if (symbol->kind == DEVICE_KERNEL && function &&
            !assembly_find_stub(&host->assembly, function))
            driver_error(driver,
                         "%s: '%s' is a kernel on the device side, but a plain function on "
                         "the host side; mark its definition __global__ on both",
                         unit->input->path, symbol->host_name);
    }
    ARRAY_FOR_EACH(stub, &host->assembly.stubs) {
        if (stub->has_code || stub->definition >= host->rewrite.kernels.count)
            continue;
        const struct host_kernel *kernel = &host->rewrite.kernels.items[stub->definition];
        const char *name = stub->function->name;
        ARRAY_PUSH(&driver->arena, &unit->code.symbols,
                   (struct device_symbol){DEVICE_KERNEL, name, name, 0});
        if (!host_rewrite_uses(&host->rewrite, kernel))
            continue;
        diagnose_error(&driver->diagnostics, kernel->location,
                       "the host uses the kernel '%s', but the device side does not define it",
                       kernel->name);
        diagnose_note(&driver->diagnostics, kernel->location,
                      "it must be defined with the same parameter types whether or not "
                      "__CUDA_ARCH__ is; the host's name for it is '%s'",
                      name);
    }
    return driver->diagnostics.error_count == 0;
}
