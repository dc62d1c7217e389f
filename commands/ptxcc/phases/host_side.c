/* source -> preprocessor -> our rewrite -> host compiler -> our additions -> assembler -> object */
#include "commands/ptxcc/absent/absent.h"
#include "commands/ptxcc/host/cccl.h"
#include "commands/ptxcc/host/compiler.h"
#include "commands/ptxcc/host/dependencies.h"
#include "commands/ptxcc/host/environment.h"
#include "commands/ptxcc/host/header_cache.h"
#include "commands/ptxcc/host/messages.h"
#include "commands/ptxcc/host/standard_headers.h"
#include "commands/ptxcc/phases/sides.h"

static void start(struct unit *unit, struct words command, const char *input, const char *suffix,
                  const char *error_path)
{
    unit->host.output = driver_intermediate(unit->driver, unit->input, suffix);
    host_add_files(unit->driver, &command, input, unit->host.output);
    unit->host.process =
        (struct process){.command = command,
                         .input_path = unit->input->copy,
                         .error_path = unit->host.is_speculative ? "/dev/null" : error_path};
    process_start(&unit->driver->workspace, &unit->host.process);
}

static struct words choose_precompiled_headers(const struct unit *unit)
{
    struct driver *driver = unit->driver;
    if (unit->host.is_speculative)
        return standard_headers_read(&driver->arena, &unit->device.preprocessed);
    /* A header that -include names comes before the source's own. */
    return unit->input->language == LANGUAGE_CUDA && driver->host_setup->input.includes.count == 0
               ? standard_headers_leading(&driver->arena, unit->input->path)
               : (struct words){0};
}

/* An input that is only device code gets an empty host side, to register it. */
static bool start_preprocessing(struct unit *unit)
{
    struct driver *driver = unit->driver;
    if (!driver_check_host_compiler(driver))
        return false;
    bool is_cuda = unit->input->language == LANGUAGE_CUDA;
    bool will_compile = driver->options.goal != GOAL_DEPENDENCIES;
    struct words command = host_preprocess_host_side(
        driver,
        will_compile ? header_cache_host_side(driver, choose_precompiled_headers(unit)) : NULL);
    if (is_cuda)
        dependencies_request(driver, unit->input, &command, &unit->rules);
    const char *source = unit->input->copy ? "-" : unit->input->path;
    start(unit, command, is_cuda ? source : "/dev/null", ".host.ii", NULL);
    return true;
}

static bool finish_preprocessing(struct unit *unit)
{
    return process_finish(&unit->driver->workspace, &unit->host.process);
}

static struct intrinsic_overloads find_intrinsic(void *context, const char *name)
{
    struct unit *unit = context;
    return unit->device.frontend ? frontend_find_intrinsic(unit->device.frontend, name)
                                 : (struct intrinsic_overloads){0};
}

static bool folds_messages(const struct driver *driver)
{
    return cccl_is_used(driver) && !driver->host_is_clang;
}

static bool start_compiling(struct unit *unit)
{
    struct driver *driver = unit->driver;
    size_t size;
    char *text = workspace_read(&driver->workspace, unit->host.output, &size);
    if (!text)
        return false;

    struct host_rewrite_options options = {
        .relocatable = unit->code.is_relocatable,
        /* Unoptimised code keeps calls that the user's own build may drop. */
        .refuses_device_calls = !driver->host_is_clang && goal_needs_object(driver->options.goal),
        .always_registers = unit->input->language != LANGUAGE_CUDA,
        .corrections = unit->corrections,
        .find_intrinsic = find_intrinsic,
        .context = unit,
    };
    struct text rewritten;
    FILE *stream = text_open(&rewritten);
    unit->host.rewrite =
        host_rewrite(text, size, options, &driver->sources, &driver->diagnostics, stream);
    text_close(&driver->arena, &rewritten, stream);

    const char *path = driver_intermediate(driver, unit->input, ".rewritten.ii");
    if (driver->diagnostics.error_count > 0 || !cccl_check_copies(driver) ||
        !workspace_write(&driver->workspace, path, rewritten.bytes, rewritten.size))
        return false;
    unit->absent_header = absent_find_header_read(driver);
    bool reads_messages = unit->absent_header || folds_messages(driver);
    struct words command = host_compile_rewritten(driver);
    if (unit->corrections.count > 0) /* the first try has given the warnings */
        WORDS_ADD(&driver->arena, &command, "-w");
    start(unit, command, path, ".host.s",
          reads_messages ? workspace_path(&driver->workspace, "host.messages") : NULL);
    return true;
}

static bool finish_compiling(struct unit *unit)
{
    struct workspace *workspace = &unit->driver->workspace;
    struct process *process = &unit->host.process;
    bool has_messages = process->id && process->error_path;
    const char *text = process_finish(workspace, process)
                           ? workspace_read(workspace, unit->host.output, NULL)
                           : NULL;
    const char *messages =
        has_messages ? workspace_read(workspace, process->error_path, NULL) : NULL;
    if (messages && !unit_hides_messages(unit, messages)) {
        if (folds_messages(unit->driver))
            host_messages_print(unit->driver, messages);
        else
            fputs(messages, stderr);
    }
    if (text)
        unit->host.assembly = assembly_read(&unit->driver->arena, text);
    return text;
}

bool host_side_advance_to(struct unit *unit, enum host_stage stage)
{
    static bool (*const steps[])(struct unit *) = {
        [HOST_IDLE] = start_preprocessing,
        [HOST_PREPROCESSING] = finish_preprocessing,
        [HOST_PREPROCESSED] = start_compiling,
        [HOST_COMPILING] = finish_compiling,
    };
    struct host_side *side = &unit->host;
    while (side->stage < stage && !side->has_failed)
        side->has_failed = !steps[side->stage++](unit);
    return !side->has_failed;
}

/* None of this host code is kept, so the first try reads all the standard headers of the program
 * first, precompiled, wherever it includes them. A name that it uses before one may then clash. So
 * that try is silent, and a second, plain one follows if it fails. */
bool host_side_name_kernels(struct unit *unit)
{
    uint32_t rule_count = unit->rules.count;
    unit->host.is_speculative = true;
    if (host_side_advance_to(unit, HOST_COMPILED) || unit->driver->diagnostics.error_count > 0)
        return !unit->host.has_failed;
    unit->host = (struct host_side){0};
    unit->rules.count = rule_count;
    return host_side_advance_to(unit, HOST_COMPILED);
}

bool host_side_assemble(struct unit *unit, const char *object)
{
    struct driver *driver = unit->driver;
    const char *path = unit->host.output;
    if (unit->host.rewrite.registers_module) {
        struct text joined;
        FILE *stream = text_open(&joined);
        registration_write(&unit->host.assembly, &unit->code, stream);
        text_close(&driver->arena, &joined, stream);
        path = driver_intermediate(driver, unit->input, ".joined.s");
        if (!workspace_write(&driver->workspace, path, joined.bytes, joined.size))
            return false;
    }
    struct words command = host_assemble(driver);
    host_add_files(driver, &command, path, object);
    return process_run(&driver->workspace, command);
}
