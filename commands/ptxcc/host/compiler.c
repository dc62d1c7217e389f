/* The host compiler preprocesses both sides, compiles and assembles the host side, and links. This
 * file knows its options, and the macros by which programs recognise nvcc (CUDA Compiler Driver
 * NVCC, "NVCC Identification Macro").
 */
#include "commands/ptxcc/host/compiler.h"

#include "commands/ptxcc/host/cccl.h"
#include "frontend/frontend.h"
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
    words_extend(&driver->arena, &command, &options->host_flags);
    return command;
}

static void add_common_macros(struct driver *driver, struct words *command)
{
    struct arena *arena = &driver->arena;
    WORDS_ADD(arena, command, "-D__NVCC__", "-D__PTXCC__",
              arena_format(arena, "-D__CUDACC_VER_MAJOR__=%d", NVCC_MAJOR),
              arena_format(arena, "-D__CUDACC_VER_MINOR__=%d", NVCC_MINOR),
              arena_format(arena, "-D__CUDACC_VER_BUILD__=%d", NVCC_BUILD),
              arena_format(arena, "-D__CUDA_API_VER_MAJOR__=%d", NVCC_MAJOR),
              arena_format(arena, "-D__CUDA_API_VER_MINOR__=%d", NVCC_MINOR));
    const char *stream = options_value(&driver->options, OPTION_DEFAULT_STREAM);
    if (stream && strcmp(stream, "per-thread") == 0)
        WORDS_ADD(arena, command, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

void host_add_cuda_flags(struct driver *driver, struct words *command)
{
    const struct options *options = &driver->options;
    const struct {
        bool is_defined;
        const char *flag;
    } macros[] = {
        {true, "-D__CUDACC__"},
        {true, "-D__NVCC_DIAG_PRAGMA_SUPPORT__"},
        {options->is_relocatable, "-D__CUDACC_RDC__"},
        {options_value(options, OPTION_DEVICE_DEBUG), "-D__CUDACC_DEBUG__"},
        {options_value(options, OPTION_EXTENDED_LAMBDA) ||
             options_value(options, OPTION_OLD_EXTENDED_LAMBDA),
         "-D__CUDACC_EXTENDED_LAMBDA__"},
        {options_value(options, OPTION_RELAXED_CONSTEXPR), "-D__CUDACC_RELAXED_CONSTEXPR__"},
        {options_value(options, OPTION_FAST_MATH), "-D__PTXCC_FAST_MATH__"},
        {options->flushes_to_zero, "-D__PTXCC_FTZ__"},
    };
    add_common_macros(driver, command);
    for (size_t i = 0; i < COUNT_OF(macros); i++) {
        if (macros[i].is_defined)
            WORDS_ADD(&driver->arena, command, macros[i].flag);
    }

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
    const char *variable = getenv("CPATH");
    char *rest = arena_string(arena, variable ? variable : "");
    for (const char *folder; (folder = strtok_r(NULL, ":", &rest));)
        demote_if_toolkit(driver, command, folder);
}

void host_add_device_side_flags(struct driver *driver, struct words *command,
                                struct architecture architecture)
{
    /* When optimising, the C library swaps some functions for host-only versions. */
    struct arena *arena = &driver->arena;
    WORDS_ADD(arena, command, "-O0", "-g0", "-U_FORTIFY_SOURCE", "-DCUDA_DOUBLE_MATH_FUNCTIONS",
              arena_format(arena, "-D__CUDA_ARCH__=%u0", architecture.number));
    const char *builtin;
    for (size_t i = 0; (builtin = frontend_builtin_name(i)); i++) { /* see ptxcc/has_builtin.h */
        if (*builtin && !starts_with(builtin, "__ptxcc_"))
            WORDS_ADD(arena, command, arena_format(arena, "-D__PTXCC_HAS%s=,1", builtin));
    }
    if (*architecture.suffix)
        WORDS_ADD(arena, command,
                  arena_format(arena, "-D__CUDA_ARCH_FAMILY_SPECIFIC__=%u0", architecture.number));
    if (*architecture.suffix == 'a')
        WORDS_ADD(arena, command,
                  arena_format(arena, "-D__CUDA_ARCH_SPECIFIC__=%u0", architecture.number),
                  arena_format(arena, "-D__CUDA_ARCH_FEAT_SM%u_ALL", architecture.number));
}

static void add_preprocessing(struct driver *driver, struct words *command)
{
    struct arena *arena = &driver->arena;
    const char *list = "";
    ARRAY_FOR_EACH(architecture, &driver->options.architectures)
        list = arena_format(arena, "%s%s%u0", list, *list ? "," : "", architecture->number);
    WORDS_ADD(arena, command, arena_format(arena, "-D__CUDA_ARCH_LIST__=%s", list));
    host_add_cuda_flags(driver, command);
    add_search_paths(driver, command);
    WORDS_ADD(arena, command, "-E", "-x", "c++");
}

struct words host_preprocess_host_side(struct driver *driver, const char *precompiled)
{
    struct words command = host_command(driver, LANGUAGE_CXX);
    if (precompiled)
        WORDS_ADD(&driver->arena, &command, "-fpch-preprocess");
    WORDS_ADD(&driver->arena, &command, "-include", precompiled ? precompiled : IMPLICIT_HEADER);
    add_preprocessing(driver, &command);
    return command;
}

struct words host_preprocess_device_side(struct driver *driver, struct architecture architecture,
                                         const char *implicit_header, bool with_standard_headers)
{
    static const char *const standard_headers[] = {
        "cmath",  "cstdlib",     "cstring", "ctime", "climits",
        "limits", "type_traits", "utility", "new",   "initializer_list",
    };
    struct words command = host_command(driver, LANGUAGE_CXX);
    host_add_device_side_flags(driver, &command, architecture);
    WORDS_ADD(&driver->arena, &command, "-include", implicit_header);
    for (size_t i = 0; with_standard_headers && i < COUNT_OF(standard_headers); i++)
        WORDS_ADD(&driver->arena, &command, "-include", standard_headers[i]);
    add_preprocessing(driver, &command);
    return command;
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
    add_common_macros(driver, &command);
    add_search_paths(driver, &command);
    WORDS_ADD(&driver->arena, &command, driver->options.goal < GOAL_OBJECT ? "-E" : "-c", "-x",
              language == LANGUAGE_C ? "c" : "c++");
    return command;
}

void host_add_files(struct driver *driver, struct words *command, const char *input,
                    const char *output)
{
    WORDS_ADD(&driver->arena, command,
              *input == '@' ? arena_format(&driver->arena, "./%s", input) : input, "-o", output);
}
