/* What files are called, and where they go. */
#include "commands/ptxcc/driver.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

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
