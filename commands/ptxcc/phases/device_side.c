/* source -> preprocessor, with __CUDA_ARCH__ -> front end -> IR, for device.c to make PTX of */
#include "commands/ptxcc/explain/explain.h"
#include "commands/ptxcc/host/cccl.h"
#include "commands/ptxcc/host/compiler.h"
#include "commands/ptxcc/host/dependencies.h"
#include "commands/ptxcc/host/header_cache.h"
#include "commands/ptxcc/phases/device.h"
#include "commands/ptxcc/phases/sides.h"
#include "middle/warnings.h"
#include "support/hash.h"
#include "support/prefix.h"

#include <string.h>

/* Beside the host side's preprocessor this one would say everything twice, so it is heard only if
 * it alone fails. */
static void start_preprocessor(struct unit *unit, bool with_standard_headers, bool is_quiet)
{
    struct driver *driver = unit->driver;
    struct device_side *side = &unit->device;
    struct preprocessed_header header = {0};
    if (driver->options.goal > GOAL_PREPROCESSED && !dependencies_are_wanted(&driver->options))
        header = header_cache_device_side(driver, side->architecture);
    side->cached_header = header.text;

    struct words command = host_preprocess_device_side(
        driver, side->architecture, header.macros ? header.macros : IMPLICIT_HEADER,
        with_standard_headers);
    dependencies_request(driver, unit->input, &command, &unit->rules);
    side->output =
        driver_intermediate(driver, unit->input,
                            arena_format(&driver->arena, ".compute_%u%s.ii",
                                         side->architecture.number, side->architecture.suffix));
    host_add_files(driver, &command, unit->input->path, side->output);
    side->process = (struct process){
        .command = command,
        .error_path = is_quiet ? workspace_path(&driver->workspace, "messages") : NULL,
    };
    process_start(&driver->workspace, &side->process);
}

void device_side_start_preprocessing(struct unit *unit, struct architecture architecture)
{
    enum goal goal = unit->driver->options.goal;
    unit->device.architecture = architecture;
    unit->device.is_opened = false;
    start_preprocessor(unit, false,
                       goal >= GOAL_OBJECT || goal == GOAL_DEPENDENCIES ||
                           unit->code.images.count > 0);
}

static bool read_preprocessed(struct workspace *workspace, struct device_side *side)
{
    struct text header = side->cached_header, rest;
    if (!(rest.bytes = workspace_read(workspace, side->output, &rest.size)))
        return false;
    side->preprocessed = rest;
    if (header.size > 0) {
        side->preprocessed.size += header.size;
        side->preprocessed.bytes =
            arena_grow(workspace->arena, header.bytes, header.size, side->preprocessed.size + 2);
        memcpy(side->preprocessed.bytes + header.size, rest.bytes, rest.size);
    }
    return true;
}

bool device_side_finish_preprocessing(struct unit *unit)
{
    struct workspace *workspace = &unit->driver->workspace;
    struct device_side *side = &unit->device;
    bool has_started = side->process.id;
    if (process_finish(workspace, &side->process))
        return read_preprocessed(workspace, side);
    const char *messages = has_started && side->process.error_path
                               ? workspace_read(workspace, side->process.error_path, NULL)
                               : NULL;
    fputs(messages ? messages : "", workspace->diagnostics->stream);
    return false;
}

static enum standard standard_named(const char *name)
{
    return !name || strstr(name, "++17") ? STANDARD_CXX17
           : strstr(name, "++2")         ? STANDARD_CXX20
                                         : STANDARD_CXX14;
}

static bool open_front_end(struct unit *unit)
{
    struct driver *driver = unit->driver;
    struct device_side *side = &unit->device;
    struct frontend_options options = {
        .relocatable = driver->options.is_relocatable,
        .relaxed_constexpr = options_value(&driver->options, OPTION_RELAXED_CONSTEXPR),
        .standard = standard_named(driver->options.standard),
    };
    side->frontend = frontend_open(side->preprocessed.bytes, side->preprocessed.size,
                                   &driver->sources, &driver->diagnostics, options);
    return side->frontend && cccl_check_copies(driver);
}

/* Line markers and blank lines are left out, as they differ with and without the header cache. */
static const char *make_tag(struct unit *unit)
{
    uint64_t hash = hash_bytes(0, unit->input->path, strlen(unit->input->path));
    for (const char *line = unit->device.preprocessed.bytes, *end; *line; line = end) {
        line += strspn(line, " \n");
        end = strchrnul(line, '\n');
        if (!starts_with(line, "# "))
            hash = hash_bytes(hash, line, end - line);
    }
    return arena_format(&unit->driver->arena, "%08x", (uint32_t)hash);
}

static bool open_with_needed_headers(struct unit *unit)
{
    struct driver *driver = unit->driver;
    struct device_side *side = &unit->device;
    if (!unit->code.tag && (driver->options.goal >= GOAL_OBJECT || unit->code.is_relocatable))
        unit->code.tag = make_tag(unit);
    if (!open_front_end(unit))
        return false;
    if (!frontend_needs_standard_headers(side->frontend))
        return true;
    start_preprocessor(unit, true, true);
    return device_side_finish_preprocessing(unit) && open_front_end(unit);
}

bool device_side_open(struct unit *unit)
{
    struct device_side *side = &unit->device;
    if (!side->is_opened &&
        !(device_side_finish_preprocessing(unit) && open_with_needed_headers(unit)))
        side->frontend = NULL;
    side->is_opened = true;
    return side->frontend;
}

bool device_side_check(struct unit *unit)
{
    frontend_check(unit->device.frontend);
    return unit->driver->diagnostics.error_count == 0;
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

bool device_side_generate(struct unit *unit)
{
    struct driver *driver = unit->driver;
    struct device_side *side = &unit->device;
    if (driver->options.is_verbose) /* CMake learns the default architecture from this line */
        fprintf(stderr, "#$ : generate PTX, -arch compute_%u%s\n", side->architecture.number,
                side->architecture.suffix);

    const struct host_rewrite *rewrite = &unit->host.rewrite;
    ARRAY_FOR_EACH(stub, &unit->host.assembly.stubs) {
        if (stub->definition >= rewrite->kernels.count)
            continue;
        struct kernel_request request = {&rewrite->kernels.items[stub->definition],
                                         stub->function->name, stub->parameters};
        stub->has_code |= frontend_request_kernel(side->frontend, &request);
    }
    ARRAY_FOR_EACH(symbol, &unit->host.assembly.instances)
        frontend_request_variable(side->frontend, *symbol);
    if (driver->diagnostics.error_count > 0)
        return false;
    struct ir_module *module = frontend_lower(side->frontend);
    if (unit->corrections.count == 0 && driver->diagnostics.error_count == 0 &&
        correct_guesses(unit))
        return false;
    if (unit->code.explanation)
        explain_tree(unit->code.explanation, side->frontend);
    if (module && driver->diagnostics.error_count == 0)
        warn_of_unset_variables(module, &driver->diagnostics);
    return module && driver->diagnostics.error_count == 0 &&
           device_add_module(driver, unit->input, &unit->code, module, side->architecture);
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
