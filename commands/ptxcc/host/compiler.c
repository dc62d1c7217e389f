/* The host compiler preprocesses, compiles and assembles the host side, and links. This file knows
 * its options. */
#include "commands/ptxcc/host/compiler.h"

#include "commands/ptxcc/host/cccl.h"
#include "support/prefix.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct words host_command(struct driver *driver, enum language language)
{
    const struct options *options = &driver->options;
    struct words command = {0};
    WORDS_ADD(&driver->arena, &command, options->host_compiler);
    if (options->standard && (language == LANGUAGE_C) == !strstr(options->standard, "++"))
        WORDS_ADD(&driver->arena, &command, options->standard);
    if (driver->host_is_clang)
        WORDS_ADD(&driver->arena, &command, "-Qunused-arguments");
    if (driver->diagnostics.warnings_are_errors)
        WORDS_ADD(&driver->arena, &command, "-Werror");
    /* For these goals it runs on a CUDA source only to find the instances of template kernels. */
    bool only_names = options->goal == GOAL_IR || goal_is_device_code(options->goal);
    ARRAY_FOR_EACH(flag, &options->host_flags) {
        if (!only_names || !(starts_with(*flag, "-O") || starts_with(*flag, "-g")))
            WORDS_ADD(&driver->arena, &command, *flag);
    }
    if (only_names)
        WORDS_ADD(&driver->arena, &command, "-w");
    return command;
}

static void add_macros(struct driver *driver, struct words *command, enum macro_level level)
{
    struct arena *arena = &driver->arena;
    struct compile_options options =
        driver_compile_options(driver, driver->options.architectures.items[0]);
    struct macro_options macros = compile_macros(arena, &options, level);
    ARRAY_FOR_EACH(macro, &macros)
        WORDS_ADD(arena, command, arena_format(arena, "-D%s", macro->text));
}

static void add_stream_macro(struct driver *driver, struct words *command)
{
    const char *stream = options_value(&driver->options, OPTION_DEFAULT_STREAM);
    if (stream && strcmp(stream, "per-thread") == 0)
        WORDS_ADD(&driver->arena, command, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

void host_add_cuda_flags(struct driver *driver, struct words *command)
{
    add_macros(driver, command, MACROS_OF_CUDA_SOURCE);
    add_stream_macro(driver, command);

    /* GCC would put line markers around each expansion of a system macro, our keywords among them.
     * That is slow, and would undo the markers of the rewrite. */
    if (!driver->host_is_clang)
        WORDS_ADD(&driver->arena, command, "-ftrack-macro-expansion=0");
}

bool host_is_toolkit_folder(struct driver *driver, const char *folder)
{
    return access(arena_format(&driver->arena, "%s/" IMPLICIT_HEADER, folder), F_OK) == 0;
}

/* A Makefile may name NVIDIA's headers, which would hide ours. Naming a folder again with
 * -idirafter moves it to the end of the search. */
static void demote_if_toolkit(struct driver *driver, struct words *command, const char *folder)
{
    if (host_is_toolkit_folder(driver, folder))
        WORDS_ADD(&driver->arena, command, "-idirafter", folder);
}

static void add_search_paths(struct driver *driver, struct words *command)
{
    struct arena *arena = &driver->arena;
    WORDS_ADD(arena, command, "-isystem", arena_format(arena, "%s/include", driver->toolkit));
    words_extend(arena, command, &driver->options.preprocessor_flags);
    WORDS_ADD(arena, command, "-isystem", cccl_folder(driver));

    for (uint32_t i = 0, count = command->count; i < count; i++) {
        const char *word = command->items[i];
        if (starts_with(word, "-I"))
            demote_if_toolkit(driver, command,
                              word[2] || i + 1 == count ? word + 2 : command->items[i + 1]);
    }
    struct words folders = search_variable_folders(arena, "CPATH");
    ARRAY_FOR_EACH(folder, &folders)
        demote_if_toolkit(driver, command, *folder);
}

struct words search_variable_folders(struct arena *arena, const char *variable)
{
    const char *value = getenv(variable);
    char *rest = value && *value ? arena_string(arena, value) : NULL;
    struct words folders = {0};
    for (const char *folder; (folder = strsep(&rest, ":"));)
        WORDS_ADD(arena, &folders, *folder ? folder : ".");
    return folders;
}

static void add_architecture_list(struct driver *driver, struct words *command)
{
    struct arena *arena = &driver->arena;
    const char *list = "";
    ARRAY_FOR_EACH(architecture, &driver->options.architectures)
        list = arena_format(arena, "%s%s%u0", list, *list ? "," : "", architecture->number);
    WORDS_ADD(arena, command, arena_format(arena, "-D__CUDA_ARCH_LIST__=%s", list));
}

struct words host_preprocess_host_side(struct driver *driver, const char *precompiled)
{
    struct words command = host_command(driver, LANGUAGE_CXX);
    if (precompiled)
        WORDS_ADD(&driver->arena, &command, "-fpch-preprocess");
    WORDS_ADD(&driver->arena, &command, "-include", precompiled ? precompiled : IMPLICIT_HEADER);
    add_architecture_list(driver, &command);
    host_add_cuda_flags(driver, &command);
    add_search_paths(driver, &command);
    WORDS_ADD(&driver->arena, &command, "-E", "-x", "c++");
    return command;
}

struct words host_device_side_flags(struct driver *driver)
{
    struct words command = host_command(driver, LANGUAGE_CXX);
    add_architecture_list(driver, &command);
    add_stream_macro(driver, &command);
    add_search_paths(driver, &command);
    return (struct words){command.items + 1, command.count - 1, command.count - 1};
}

struct words host_compile_rewritten(struct driver *driver)
{
    struct words command = host_command(driver, LANGUAGE_CXX);
    WORDS_ADD(&driver->arena, &command, "-Wno-unknown-pragmas", "-fno-lto", "-S", "-x",
              "c++-cpp-output");
    return command;
}

struct words host_assemble(struct driver *driver)
{
    struct words command = {0};
    WORDS_ADD(&driver->arena, &command, driver->options.host_compiler, "-c");
    ARRAY_FOR_EACH(flag, &driver->options.host_flags) {
        if (starts_with(*flag, "-Wa,") || starts_with(*flag, "-B") ||
            starts_with(*flag, "--target"))
            WORDS_ADD(&driver->arena, &command, *flag);
    }
    return command;
}

struct words host_compile_plain(struct driver *driver, enum language language)
{
    struct words command = host_command(driver, language);
    add_macros(driver, &command, MACROS_OF_ANY_SOURCE);
    add_stream_macro(driver, &command);
    add_search_paths(driver, &command);
    WORDS_ADD(&driver->arena, &command, goal_needs_object(driver->options.goal) ? "-c" : "-E", "-x",
              language == LANGUAGE_C ? "c" : "c++");
    return command;
}

void host_add_files(struct driver *driver, struct words *command, const char *input,
                    const char *output)
{
    WORDS_ADD(&driver->arena, command,
              *input == '@' ? arena_format(&driver->arena, "./%s", input) : input, "-o", output);
}
