/* Our objects register their own device code, and the runtime links it, so linking is the host's
 * ordinary kind. That is why CMake, or anyone, can link them with plain g++.
 */
#include "commands/ptxcc/phases/link.h"

#include "commands/ptxcc/host/compiler.h"
#include "commands/ptxcc/object/registration.h"
#include "support/prefix.h"

#include <string.h>
#include <unistd.h>

static struct words link_command(struct driver *driver, const struct words *objects,
                                 const struct words *flags, const char *output)
{
    struct arena *arena = &driver->arena;
    const struct options *options = &driver->options;
    const char *libraries = arena_format(arena, "%s/lib", driver->toolkit);
    struct words command = host_command(driver, LANGUAGE_CXX);
    if (options_value(options, OPTION_RELOCATABLE_LINK)) {
        WORDS_ADD(arena, &command, "-r", "-nostdlib", "-o", output);
        words_extend(arena, &command, objects);
        words_extend(arena, &command, flags);
        return command;
    }
    if (options_value(options, OPTION_SHARED))
        WORDS_ADD(arena, &command, "-shared");

    /* Our folder comes before a toolkit's that the user names. In a group, as with nvcc, libraries
     * may come in any order. */
    WORDS_ADD(arena, &command, "-o", output, arena_format(arena, "-L%s", libraries));
    words_extend(arena, &command, objects);
    WORDS_ADD(arena, &command, "-Wl,--start-group");
    words_extend(arena, &command, flags);
    bool is_shared = options->runtime == RUNTIME_SHARED || words_contain(flags, "-lcudart");
    if (options->runtime != RUNTIME_NONE)
        WORDS_ADD(arena, &command, "-lcudadevrt", is_shared ? "-lcudart" : "-lcudart_static",
                  "-lrt", "-lpthread", "-ldl");
    WORDS_ADD(arena, &command, "-Wl,--end-group");

    if (is_shared || words_contain(flags, "-lcuda") || words_contain(flags, "-lnvrtc"))
        WORDS_ADD(arena, &command, "-Wl,--enable-new-dtags", "-Xlinker", "-rpath", "-Xlinker",
                  libraries);
    /* -ccbin may name a C compiler's driver, which does not add these itself. */
    if (!strstr(basename(options->host_compiler), "++"))
        WORDS_ADD(arena, &command, "-lstdc++", "-lm");
    return command;
}

/* Our -lcuda ties a program to this machine, and many Makefiles name it needlessly. So it is left
 * out if the program links without it. */
static bool link_program(struct driver *driver, const struct words *objects, const char *output)
{
    const struct words *flags = &driver->options.link_flags;
    struct words others = {0};
    ARRAY_FOR_EACH(flag, flags) {
        if (strcmp(*flag, "-lcuda") != 0)
            WORDS_ADD(&driver->arena, &others, *flag);
    }
    if (others.count < flags->count && !options_value(&driver->options, OPTION_SHARED)) {
        struct process trial = {link_command(driver, objects, &others, output),
                                .error_path = "/dev/null"};
        process_start(&driver->workspace, &trial);
        if (process_finish(&driver->workspace, &trial))
            return true;
    }
    return process_run(&driver->workspace, link_command(driver, objects, flags, output));
}

static bool make_archive(struct driver *driver, const struct words *objects, const char *output)
{
    struct arena *arena = &driver->arena;
    const char *archiver = options_value(&driver->options, OPTION_ARCHIVER);
    struct words flags = options_list(arena, &driver->options, OPTION_ARCHIVER_OPTIONS);
    struct words command = {0};
    WORDS_ADD(arena, &command, archiver ? archiver : "ar", "-qcs");
    words_extend(arena, &command, &flags);
    WORDS_ADD(arena, &command, output);
    words_extend(arena, &command, objects);
    return process_run(&driver->workspace, command);
}

/* Device code links only from static libraries. */
static void add_archives(struct driver *driver, struct words *command)
{
    struct arena *arena = &driver->arena;
    ARRAY_FOR_EACH(input, &driver->options.inputs) {
        if (input->language == LANGUAGE_LIBRARY && strcmp(strrchr(input->path, '.'), ".a") == 0)
            WORDS_ADD(arena, command, input->path);
    }
    struct words names = options_list(arena, &driver->options, OPTION_LINK_LIBRARY);
    struct words folders = options_list(arena, &driver->options, OPTION_LIBRARY_PATH);
    ARRAY_FOR_EACH(name, &names) {
        ARRAY_FOR_EACH(folder, &folders) {
            const char *path = arena_format(arena, "%s/lib%s.a", *folder, *name);
            if (!starts_with(*name, "cuda") && access(path, R_OK) == 0) {
                WORDS_ADD(arena, command, path);
                break;
            }
        }
    }
}

/* nm writes a marker as `name.device_symbol`, or demangled, `f(int) [clone .device_symbol]`. */
static void report_undefined_markers(struct driver *driver, char *listing)
{
    for (char *line; (line = strtok_r(NULL, "\n", &listing));) {
        char *suffix = strstr(line, " [clone " DEVICE_MARKER_SUFFIX);
        suffix = suffix ? suffix : strstr(line, DEVICE_MARKER_SUFFIX);
        const char *name = strstr(line, "U ");
        if (suffix && name)
            driver_error(driver, "undefined device symbol '%.*s'", (int)(suffix - name - 2),
                         name + 2);
    }
}

/* -dlink makes an empty object, since the runtime links device code, but it must report errors. A
 * trial link finds the symbols that are defined twice, and leaves those that are not defined at
 * all. */
static bool check_device_link(struct driver *driver, const struct words *objects,
                              const char *output)
{
    struct arena *arena = &driver->arena;
    struct workspace *workspace = &driver->workspace;
    const char *trial = workspace_path(workspace, "trial.o");
    struct words empty = host_assemble(driver), link = {0};
    WORDS_ADD(arena, &empty, "-Wa,--noexecstack", "-x", "assembler");
    host_add_files(driver, &empty, "/dev/null", output);

    WORDS_ADD(arena, &link, driver->options.host_compiler, "-r", "-nostdlib", "-fno-lto", "-o",
              trial, output);
    words_extend(arena, &link, objects);
    WORDS_ADD(arena, &link, "-Wl,--start-group");
    add_archives(driver, &link);
    WORDS_ADD(arena, &link, "-Wl,--end-group");
    if (!process_run(workspace, empty) || !process_run(workspace, link))
        return false;

    struct process list = {.output_path = workspace_path(workspace, "undefined")};
    WORDS_ADD(arena, &list.command, "nm", "--undefined-only", "--demangle", "--quiet", trial);
    process_start(workspace, &list);
    char *listing =
        process_finish(workspace, &list) ? workspace_read(workspace, list.output_path, NULL) : NULL;
    if (listing)
        report_undefined_markers(driver, listing);
    return listing;
}

bool link_objects(struct driver *driver, const struct words *objects)
{
    enum goal goal = driver->options.goal;
    const char *output = workspace_path(&driver->workspace, "linked");
    bool is_made = goal == GOAL_PROGRAM   ? link_program(driver, objects, output)
                   : goal == GOAL_ARCHIVE ? make_archive(driver, objects, output)
                                          : check_device_link(driver, objects, output);
    return is_made && driver_publish(driver, output, driver_output(driver, NULL));
}
