/* The two sides of a CUDA source are compiled at the same time, and meet twice:
 *
 *     host     preprocess -- rewrite -- g++ -S --+-------------------------+-- assemble
 *                                                | which kernels?          | PTX
 *     device   preprocess -- scan -- check ------+-- optimise -- back end -+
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
#include "commands/ptxcc/phases/device.h"
#include "commands/ptxcc/phases/sides.h"
#include "middle/ir/text.h"

#include <string.h>

bool source_can_reach(const struct input *input, enum goal goal)
{
    switch (input->language) {
    case LANGUAGE_CUDA:
        return true;
    case LANGUAGE_C:
    case LANGUAGE_CXX:
        return goal <= GOAL_PREPROCESSED;
    case LANGUAGE_IR:
        return goal >= GOAL_IR;
    case LANGUAGE_PTX:
        return goal > GOAL_PTX;
    case LANGUAGE_OBJECT:
    case LANGUAGE_LIBRARY:
        break;
    }
    return false;
}

static bool check_encoding(struct driver *driver, const char *path)
{
    const char *encoding = source_wide_encoding(path);
    if (encoding)
        driver_error(driver, "'%s' is encoded in %s; save it as UTF-8", path, encoding);
    return !encoding;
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

/* After a failure, preprocesses the source once more, quietly, to see if it needs what we lack. */
static void explain_failure(struct driver *driver, const struct input *input)
{
    struct workspace *workspace = &driver->workspace;
    const char *output = workspace_path(workspace, "failed.i");
    struct process process = {
        input->language == LANGUAGE_CUDA
            ? host_preprocess_device_side(driver, driver->options.architectures.items[0],
                                          IMPLICIT_HEADER, false)
            : host_compile_plain(driver, input->language),
        .error_path = workspace_path(workspace, "failed.messages"),
    };
    WORDS_ADD(&driver->arena, &process.command, "-E", "-H");
    host_add_files(driver, &process.command, input->path, output);
    process_start(workspace, &process);
    bool is_preprocessed = process_finish(workspace, &process);
    const char *messages = source_read(&driver->arena, process.error_path, NULL);
    const char *text = is_preprocessed ? source_read(&driver->arena, output, NULL) : messages;
    if (messages)
        check_headers(driver, messages);
    if (text)
        (is_preprocessed ? absent_explain_names : absent_explain_header)(driver, text);
}

static bool compile_plain(struct unit *unit, const char *output)
{
    struct driver *driver = unit->driver;
    struct words command = host_compile_plain(driver, unit->input->language);
    dependencies_request(driver, unit->input, &command, &unit->rules);
    host_add_files(driver, &command, unit->input->path, output);
    return process_run(&driver->workspace, command) &&
           (driver->options.goal != GOAL_PREPROCESSED ||
            driver_publish(driver, output, driver_output(driver, unit->input)));
}

static bool compile_host_side_alone(struct unit *unit)
{
    host_side_start_preprocessing(unit);
    return host_side_finish_preprocessing(unit) && host_side_start_compiling(unit) &&
           host_side_finish_compiling(unit);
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
        is_compiled = module && device_add_module(driver, input, &unit->code, module,
                                                  driver->options.architectures.items[0]);
    }
    return is_compiled && device_finish(driver, input, &unit->code) &&
           (driver->options.goal < GOAL_OBJECT ||
            (compile_host_side_alone(unit) && host_side_assemble(unit, object)));
}

static bool read_device_side(struct unit *unit)
{
    return device_side_open(unit) && device_side_check(unit);
}

/* Our messages wait until the host compiler has finished its own, so that the two never mix. */
static bool read_both_sides(struct unit *unit)
{
    struct driver *driver = unit->driver;
    host_side_start_preprocessing(unit);
    if (!host_side_finish_preprocessing(unit) || !host_side_start_compiling(unit))
        return false;

    struct text messages;
    driver->diagnostics.stream = text_open(&messages);
    bool device_is_valid = read_device_side(unit);
    text_close(&driver->arena, &messages, driver->diagnostics.stream);
    driver->diagnostics.stream = stderr;

    bool host_is_valid = host_side_finish_compiling(unit);
    fputs(messages.bytes, stderr);
    return host_is_valid && device_is_valid;
}

/* Their warnings would be the first one's over again. */
static bool compile_other_architectures(struct unit *unit)
{
    struct driver *driver = unit->driver;
    const struct architectures *architectures = &driver->options.architectures;
    bool was_hiding = driver->diagnostics.hide_warnings, is_compiled = true;
    driver->diagnostics.hide_warnings = true;
    for (uint32_t i = 1; i < architectures->count && is_compiled; i++) {
        device_side_start_preprocessing(unit, architectures->items[i]);
        is_compiled = read_device_side(unit) && device_side_generate(unit);
    }
    driver->diagnostics.hide_warnings = was_hiding;
    return is_compiled;
}

static bool print_front_end(struct unit *unit)
{
    struct driver *driver = unit->driver;
    enum goal goal = driver->options.goal;
    if (!(goal == GOAL_PREPROCESSED ? device_side_finish_preprocessing(unit)
          : goal == GOAL_AST        ? read_device_side(unit)
                                    : device_side_open(unit)))
        return false;
    struct text text = unit->device.preprocessed;
    if (goal != GOAL_PREPROCESSED) {
        FILE *stream = text_open(&text);
        (goal == GOAL_AST ? frontend_print_ast : frontend_print_tokens)(unit->device.frontend,
                                                                        stream);
        text_close(&driver->arena, &text, stream);
    }
    return driver_publish_text(driver, text, driver_output(driver, unit->input));
}

static bool try_cuda(struct unit *unit, const char *object)
{
    struct driver *driver = unit->driver;
    enum goal goal = driver->options.goal;
    device_side_start_preprocessing(unit, driver->options.architectures.items[0]);
    if (driver->diagnostics.error_count > 0)
        return false;
    if (goal == GOAL_DEPENDENCIES) {
        host_side_start_preprocessing(unit);
        return host_side_finish_preprocessing(unit) && device_side_finish_preprocessing(unit);
    }
    if (goal <= GOAL_AST)
        return print_front_end(unit);

    bool is_read =
        goal >= GOAL_OBJECT
            ? read_both_sides(unit)
            : read_device_side(unit) && (!frontend_needs_host_compiler(unit->device.frontend) ||
                                         compile_host_side_alone(unit));
    return is_read && device_side_generate(unit) &&
           (goal < GOAL_FATBIN || compile_other_architectures(unit)) &&
           device_side_compare_kernels(unit) && device_finish(driver, unit->input, &unit->code) &&
           (goal < GOAL_OBJECT || host_side_assemble(unit, object));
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
    *object = options->goal > GOAL_OBJECT ? driver_intermediate(driver, input, ".o")
                                          : workspace_path(&driver->workspace, "object");

    bool is_compiled = input->language == LANGUAGE_CUDA ? compile_cuda(&unit, *object)
                       : input->language < LANGUAGE_IR  ? compile_plain(&unit, *object)
                                                        : compile_device_code(&unit, *object);
    if (!is_compiled && input->language < LANGUAGE_IR)
        explain_failure(driver, input);
    return is_compiled && dependencies_publish(driver, input, &unit.rules) &&
           (options->goal != GOAL_OBJECT ||
            driver_publish(driver, *object, driver_output(driver, input)));
}
