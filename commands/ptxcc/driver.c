/* What the compiler is asked for, what files are called, and where they go. */
#include "commands/ptxcc/driver.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static enum standard standard_named(const char *name)
{
    return !name || strstr(name, "++17") ? STANDARD_CXX17
           : strstr(name, "++2")         ? STANDARD_CXX20
                                         : STANDARD_CXX14;
}

struct compile_options driver_compile_options(struct driver *driver,
                                              struct architecture architecture)
{
    const struct options *options = &driver->options;
    return (struct compile_options){
        .language =
            {
                .relocatable = options->is_relocatable,
                .relaxed_constexpr = options_value(options, OPTION_RELAXED_CONSTEXPR),
                .standard = standard_named(options->standard),
            },
        .passes =
            {
                .optimise = options->optimises_device_code,
                .fmad = options->fuses_multiply_add,
                .passes = options_value(options, OPTION_PASSES),
                .verify_each = options_value(options, OPTION_VERIFY_EACH),
                .print_after = options_value(options, OPTION_PRINT_AFTER),
                .print_locations = options_value(options, OPTION_LINE_INFO),
                .print_stream = stderr,
                .remarks = options_value(options, OPTION_REMARKS),
            },
        .code =
            {
                .target = {architecture.number, *architecture.suffix},
                .line_info = options->has_line_info,
                .fmad = options->fuses_multiply_add,
                .ftz = options->flushes_to_zero,
                .prec_div = options->divides_precisely,
                .prec_sqrt = options->takes_roots_precisely,
                .fast_div = options_value(options, OPTION_FAST_MATH),
            },
        .is_debug = options_value(options, OPTION_DEVICE_DEBUG),
        .has_extended_lambdas = options_value(options, OPTION_EXTENDED_LAMBDA) ||
                                options_value(options, OPTION_OLD_EXTENDED_LAMBDA),
        .include_folder = arena_format(&driver->arena, "%s/include", driver->toolkit),
    };
}

bool driver_check_host_compiler(struct driver *driver)
{
    if (driver->host_compiler_file || driver->options.is_dry_run)
        return true;
    driver_error(driver, NO_HOST_COMPILER, driver->options.host_compiler);
    return false;
}

const char *driver_intermediate(struct driver *driver, const struct input *input,
                                const char *suffix)
{
    /* a/main.cu and b/main.cu need different names. */
    const struct options *options = &driver->options;
    const char *stem = input->stem;
    for (const struct input *other = options->inputs.items; other < input; other++) {
        if (strcmp(other->stem, input->stem) == 0)
            stem =
                arena_format(&driver->arena, "%s-%td", input->stem, input - options->inputs.items);
    }
    const char *name = arena_format(&driver->arena, "%s%s", stem, suffix);
    if (!options->keep_folder)
        return workspace_path(&driver->workspace, name);

    const char *path = arena_format(&driver->arena, "%s/%s", options->keep_folder, name);
    return driver_may_write(driver, path) ? path : workspace_path(&driver->workspace, name);
}

const char *driver_output(struct driver *driver, const struct input *input)
{
    static const char *const suffixes[] = {
        [GOAL_PTX] = ".ptx",     [GOAL_CUBIN] = ".cubin",         [GOAL_FATBIN] = ".fatbin",
        [GOAL_OBJECT] = ".o",    [GOAL_DEVICE_LINK] = "_dlink.o", [GOAL_ARCHIVE] = ".a",
        [GOAL_PROGRAM] = ".out",
    };
    const struct options *options = &driver->options;
    const char *path = options_value(options, OPTION_OUTPUT);
    const char *folder = options_value(options, OPTION_OUTPUT_FOLDER);
    if (path || !suffixes[options->goal])
        return path ? path : "-";
    return arena_format(&driver->arena, "%s%s%s%s", folder ? folder : "", folder ? "/" : "",
                        input ? input->stem : "a",
                        options->explains ? ".html" : suffixes[options->goal]);
}

bool driver_may_write(struct driver *driver, const char *path)
{
    struct stat output, source;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return true;
    ARRAY_FOR_EACH(input, &driver->options.inputs) {
        if (stat(input->path, &source) == 0 && source.st_dev == output.st_dev &&
            source.st_ino == output.st_ino) {
            driver_error(driver, "'%s' is an input, and would be overwritten", path);
            return false;
        }
    }
    return true;
}

bool driver_publish(struct driver *driver, const char *intermediate, const char *destination)
{
    if (driver->diagnostics.error_count > 0 || !driver_may_write(driver, destination))
        return false;
    if (workspace_publish(&driver->workspace, intermediate, destination))
        return true;
    if (errno != EPIPE)
        driver_error(driver, "cannot write '%s': %s", destination, strerror(errno));
    return false;
}

bool driver_publish_text(struct driver *driver, struct text text, const char *destination)
{
    const char *path = workspace_path(&driver->workspace, "output");
    return workspace_write(&driver->workspace, path, text.bytes, text.size) &&
           driver_publish(driver, path, destination);
}
