/* The two sides of a CUDA source are compiled at the same time, and meet twice:
 *
 *     host     preprocess -- rewrite -- g++ -S --+-------------------------+-- assemble
 *                                                | which kernels?          | PTX
 *     device   preprocess -- index -- check -----+-- optimise -- back end -+
 *
 * PTX alone needs no host side, unless there are template kernels, or declarations that look wrong.
 * Both sides are compiled again if the host has relied on a wrong guess at a lambda's result.
 */
#include "commands/ptxcc/phases/source.h"

#include "commands/ptxcc/absent/absent.h"
#include "commands/ptxcc/explain/explain.h"
#include "commands/ptxcc/host/cccl.h"
#include "commands/ptxcc/host/compiler.h"
#include "commands/ptxcc/host/dependencies.h"
#include "commands/ptxcc/host/environment.h"
#include "commands/ptxcc/phases/device.h"
#include "commands/ptxcc/phases/sides.h"
#include "middle/ir/text.h"
#include "support/file.h"
#include "support/prefix.h"

#include <string.h>

bool source_supports_goal(const struct input *input, enum goal goal)
{
    switch (input->language) {
    case LANGUAGE_CUDA:
        return true;
    case LANGUAGE_C:
    case LANGUAGE_CXX:
        return goal_only_preprocesses(goal);
    case LANGUAGE_IR:
        return goal == GOAL_IR || goal_is_device_code(goal);
    case LANGUAGE_PTX:
        return goal == GOAL_CUBIN || goal == GOAL_FATBIN;
    case LANGUAGE_OBJECT:
    case LANGUAGE_LIBRARY:
        break;
    }
    return false;
}

bool source_keep_piped(struct driver *driver, struct input *input)
{
    if (input->language != LANGUAGE_CUDA ||
        (strcmp(input->path, STANDARD_INPUT) != 0 && !file_is_stream(input->path)))
        return true;
    size_t size;
    const char *text = workspace_read(&driver->workspace, input->path, &size);
    input->path = "<stdin>";
    input->copy = workspace_path(&driver->workspace, "piped.cu");
    return text && workspace_write(&driver->workspace, input->copy, text, size);
}

/* For what the host compiler reads. Its own messages about a wide encoding do not name the cause.
 */
static bool check_encoding(struct driver *driver, const char *path)
{
    const char *complaint = source_check_file_encoding(&driver->arena, path);
    if (complaint)
        driver_error(driver, "%s", complaint);
    return !complaint;
}

/* Under -H, the preprocessor names each header on a line that begins with dots and a space. */
static void check_headers(struct driver *driver, const char *messages)
{
    char *rest = arena_string(&driver->arena, messages);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));) {
        size_t dots = strspn(line, ".");
        if (dots > 0 && line[dots] == ' ')
            check_encoding(driver, source_file(&driver->sources, line + dots + 1)->path);
    }
    cccl_check_copies(driver);
}

static void explain_missing_header(struct driver *driver, const char *name)
{
    absent_explain_header(driver, name);
    cccl_explain_missing(driver, name);
}

/* After a failure, these preprocess the source once more, quietly, to see if it needs what we lack.
 */

static void explain_cuda_failure(struct unit *unit)
{
    struct driver *driver = unit->driver;
    struct text text;
    if (!driver->host_setup)
        return;
    bool is_preprocessed =
        device_side_preprocess(unit, driver->options.architectures.items[0], false, &text);
    const char *missing = unit->device.preprocessed.missing_header;
    if (unit->host.stage != HOST_IDLE) { /* our own message about one was held back */
        ARRAY_FOR_EACH(file, &driver->sources.files) {
            if (unit->host.has_failed && !(*file)->is_system)
                check_encoding(driver, (*file)->path);
        }
    }
    cccl_check_copies(driver);
    if (is_preprocessed)
        absent_explain_names(driver, text.bytes);
    else if (missing)
        explain_missing_header(driver, missing);
    if (missing && !driver->host_compiler_file)
        diagnose_note(&driver->diagnostics, (struct location){0}, NO_HOST_COMPILER,
                      driver->options.host_compiler);
}

static void explain_plain_failure(struct driver *driver, const struct input *input)
{
    struct workspace *workspace = &driver->workspace;
    const char *output = workspace_path(workspace, "failed.i");
    struct process process = {
        host_compile_plain(driver, input->language),
        .error_path = workspace_path(workspace, "failed.messages"),
    };
    WORDS_ADD(&driver->arena, &process.command, "-E", "-H");
    host_add_files(driver, &process.command, input->path, output);
    process_start(workspace, &process);
    bool is_preprocessed = process_finish(workspace, &process);
    const char *messages = source_read(&driver->arena, process.error_path, NULL);
    const char *text = is_preprocessed ? source_read(&driver->arena, output, NULL) : NULL;
    const char *fatal = messages ? strstr(messages, "fatal error: ") : NULL;
    if (messages)
        check_headers(driver, messages);
    if (text)
        absent_explain_names(driver, text);
    else if (fatal) /* Clang puts the header's name in quotes */
        explain_missing_header(driver, fatal + strlen("fatal error: ") +
                                           starts_with(fatal, "fatal error: '"));
}

bool unit_hides_messages(struct unit *unit, const char *messages)
{
    bool hides = unit->absent_header && absent_is_toolkit_error(unit->driver, messages);
    unit->has_toolkit_errors |= hides;
    return hides;
}

static bool run_plain(struct unit *unit, struct words command)
{
    struct driver *driver = unit->driver;
    struct workspace *workspace = &driver->workspace;
    if (!(unit->absent_header = absent_find_header_included(driver, unit->input->path)))
        return process_run(workspace, command);
    struct process process = {command, .error_path = workspace_path(workspace, "host.messages")};
    process_start(workspace, &process);
    bool has_run = process_finish(workspace, &process);
    const char *messages = source_read(&driver->arena, process.error_path, NULL);
    if (messages && !unit_hides_messages(unit, messages))
        fputs(messages, stderr);
    return has_run;
}

static bool compile_plain(struct unit *unit, const char *output)
{
    struct driver *driver = unit->driver;
    struct words command = host_compile_plain(driver, unit->input->language);
    dependencies_request(driver, unit->input, &command, &unit->rules);
    host_add_files(driver, &command, unit->input->path, output);
    return run_plain(unit, command) &&
           (driver->options.goal != GOAL_PREPROCESSED ||
            driver_publish(driver, output, driver_output(driver, unit->input)));
}

/* Writes what the goal asks for, once the device code is compiled. */
static bool finish(struct unit *unit, const char *object)
{
    struct driver *driver = unit->driver;
    if (unit->shown.bytes)
        return driver_publish_text(driver, unit->shown, driver_output(driver, unit->input));
    return device_finish(driver, unit->input, &unit->code) &&
           (!goal_needs_object(driver->options.goal) ||
            (host_side_advance_to(unit, HOST_COMPILED) && host_side_assemble(unit, object)));
}

/* A .ir or .ptx file. */
static bool compile_device_code(struct unit *unit, const char *object)
{
    struct driver *driver = unit->driver;
    const struct input *input = unit->input;
    struct text text;
    if (!(text.bytes = workspace_read(&driver->workspace, input->path, &text.size)))
        return false;

    unit->code.is_relocatable = true; /* with no host code, nothing else could reach it */
    bool is_compiled;
    if (input->language == LANGUAGE_PTX || driver->options.is_dry_run) {
        is_compiled = device_add_ptx(driver, input, &unit->code, text);
    } else {
        struct ir_module *module =
            ir_parse(text.bytes, input->path, &driver->sources, &driver->diagnostics);
        is_compiled =
            module && device_side_compile(unit, driver->options.architectures.items[0], module);
    }
    return is_compiled && finish(unit, object);
}

/* Their warnings are hidden, as they would repeat those for the first architecture. */
static bool compile_other_architectures(struct unit *unit)
{
    struct driver *driver = unit->driver;
    const struct architectures *architectures = &driver->options.architectures;
    bool was_hiding = driver->diagnostics.hide_warnings, is_compiled = true;
    driver->diagnostics.hide_warnings = true;
    for (uint32_t i = 1; i < architectures->count && is_compiled; i++)
        is_compiled = device_side_compile(unit, architectures->items[i], NULL);
    driver->diagnostics.hide_warnings = was_hiding;
    return is_compiled;
}

static bool try_cuda(struct unit *unit, const char *object)
{
    struct driver *driver = unit->driver;
    enum goal goal = driver->options.goal;
    struct architecture first = driver->options.architectures.items[0];
    if (goal == GOAL_DEPENDENCIES)
        return host_side_advance_to(unit, HOST_PREPROCESSED) &&
               device_side_preprocess(unit, first, true, &(struct text){0});
    if (goal == GOAL_PREPROCESSED)
        return device_side_preprocess(unit, first, true, &unit->shown) && finish(unit, object);
    return host_setup_get(driver) &&
           (!goal_needs_object(goal) || host_side_advance_to(unit, HOST_PREPROCESSING)) &&
           device_side_compile(unit, first, NULL) &&
           (!goal_has_fat_binary(goal) || compile_other_architectures(unit)) &&
           device_side_compare_kernels(unit) && finish(unit, object);
}

static bool compile_cuda(struct unit *unit, const char *object)
{
    struct unit second = *unit;
    bool is_compiled = try_cuda(unit, object);
    if (unit->corrections.count == 0)
        return is_compiled;

    second.corrections = unit->corrections;
    *unit = second;
    struct diagnostics *diagnostics = &unit->driver->diagnostics;
    bool was_hiding = diagnostics->hide_warnings;
    diagnostics->hide_warnings = true;
    is_compiled = try_cuda(unit, object);
    diagnostics->hide_warnings = was_hiding;
    return is_compiled;
}

bool source_compile(struct driver *driver, const struct input *input, const char **object)
{
    const struct options *options = &driver->options;
    if (!check_encoding(driver, input->path))
        return false;
    struct unit unit = {
        .driver = driver,
        .input = input,
        .code.is_relocatable = options->is_relocatable,
        .code.shares_template_stubs = !options_truth(options, OPTION_STATIC_STUBS, true),
    };
    struct explanation explanation = {.driver = driver, .input = input};
    unit.code.explanation = options->explains ? &explanation : NULL;
    if (goal_links(options->goal))
        *object = driver_intermediate(driver, input, ".o");
    else if (options->goal == GOAL_OBJECT || input->language != LANGUAGE_CUDA)
        *object = workspace_path(&driver->workspace, "object");

    bool is_compiled = input->language == LANGUAGE_CUDA ? compile_cuda(&unit, *object)
                       : language_is_host_only(input->language)
                           ? compile_plain(&unit, *object)
                           : compile_device_code(&unit, *object);
    if (!is_compiled && unit.has_toolkit_errors)
        absent_explain_header(driver, unit.absent_header);
    else if (!is_compiled && input->language == LANGUAGE_CUDA)
        explain_cuda_failure(&unit);
    else if (!is_compiled && language_is_host_only(input->language))
        explain_plain_failure(driver, input);
    return is_compiled && dependencies_publish(driver, input, &unit.rules) &&
           (options->goal != GOAL_OBJECT ||
            driver_publish(driver, *object, driver_output(driver, input)));
}
