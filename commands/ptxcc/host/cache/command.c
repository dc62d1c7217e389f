/* A build gives each file flags of its own, and most mean nothing to the implicit header. So flags
 * are of three sorts:
 *
 *     irrelevant -Wall, -L, -frandom-seed     left out
 *     optional   -D, -U, -I, -isystem         left out unless they affect it: see manifest.c
 *     fixed      -O2, -std=, -f..., -m...     always part of the key
 */
#include "commands/ptxcc/host/cache/parts.h"
#include "commands/ptxcc/host/compiler.h"
#include "commands/ptxcc/host/header_cache.h"
#include "support/prefix.h"

#include <inttypes.h>
#include <string.h>

static bool starts_with_any(const char *flag, const char *const *prefixes)
{
    while (*prefixes && !starts_with(flag, *prefixes))
        prefixes++;
    return *prefixes;
}
#define STARTS_WITH_ANY(flag, ...) starts_with_any(flag, (const char *const[]){__VA_ARGS__, NULL})

/* Flags that turn the cache off. They make the compiler read or write other files, or make its
 * output mention the header itself: -g3, for example, records the header's macros. */
static bool is_unknown(const char *flag)
{
    return STARTS_WITH_ANY(flag, "-Wp,", "-Wsystem-headers", "-g3", "-ggdb3", "-fplugin",
                           "-fmodule", "-fpreprocessed", "-fdirectives-only", "-fsyntax-only") ||
           !STARTS_WITH_ANY(flag, "-O", "-g", "-f", "-m", "-p", "-W", "-w", "-L", "-E",
                            "-std=", "-static", "-shared", "-rdynamic", "--sysroot=", "--coverage");
}

bool flag_is_irrelevant(const char *flag)
{
    return STARTS_WITH_ANY(flag, "-W", "-w", "-L", "-E", "-static", "-shared", "-rdynamic", "-pipe",
                           "-frandom-seed", "-fdiagnostics-", "-fno-diagnostics-",
                           "-fmessage-length", "-fmax-errors", "-fopt-info", "-fdump-");
}

static const char *option_with_value(const char *flag)
{
    static const char *const options[] = {"-D",       "-U",         "-I", "-isystem",
                                          "-include", "-idirafter", "-x"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (starts_with(flag, options[i]))
            return options[i];
    }
    return NULL;
}

static void add_search_variable(struct header_command *command, const char *variable,
                                const char *option)
{
    struct arena *arena = &command->driver->arena;
    struct words folders = search_variable_folders(arena, variable);
    ARRAY_FOR_EACH(folder, &folders)
        ARRAY_PUSH(arena, &command->optional, (struct optional_flag){option, .value = *folder});
}

static bool classify_flags(struct header_command *command, const struct words *given,
                           const struct words *own)
{
    struct arena *arena = &command->driver->arena;
    bool is_after_header = false;
    WORDS_ADD(arena, &command->fixed, given->items[0]);
    for (uint32_t i = 1; i < given->count; i++) {
        const char *flag = given->items[i], *option = option_with_value(flag);
        if (!option) {
            if (is_unknown(flag))
                return false;
            if (!flag_is_irrelevant(flag))
                WORDS_ADD(arena, &command->fixed, flag);
            continue;
        }
        const char *value = flag + strlen(option);
        if (!*value && ++i < given->count)
            value = given->items[i];
        if (strcmp(option, "-include") == 0) {
            if (!is_after_header && strcmp(value, IMPLICIT_HEADER) != 0)
                return false;
            is_after_header = true;
        } else if (strcmp(option, "-x") != 0) {
            bool is_own = words_contain(own, given->items[i < given->count ? i : 0]);
            struct optional_flag optional = {option, value, is_own, .is_relevant = is_own};
            if (!flag_is_macro(&optional) && STARTS_WITH_ANY(value, "-", "=", "$SYSROOT"))
                return false;
            ARRAY_PUSH(arena, &command->optional, optional);
        }
    }
    add_search_variable(command, "CPATH", "-I");
    add_search_variable(command, "CPLUS_INCLUDE_PATH", "-isystem");
    return true;
}

/* ---- Running ---- */

static struct words words_of(const struct header_command *command)
{
    struct words words = {0};
    words_extend(&command->driver->arena, &words, &command->fixed);
    ARRAY_FOR_EACH(flag, &command->optional) {
        if (flag->is_relevant)
            WORDS_ADD(&command->driver->arena, &words, flag->option, flag->value);
    }
    return words;
}

const char *header_command_source(const struct header_command *command)
{
    struct driver *driver = command->driver;
    const char *text = "#include <" IMPLICIT_HEADER ">\n";
    ARRAY_FOR_EACH(header, &command->headers)
        text = arena_format(&driver->arena, "%s#include <%s>\n", text, *header);
    const char *path = workspace_path(&driver->workspace, CACHED_HEADER);
    return workspace_write(&driver->workspace, path, text, strlen(text)) ? path : NULL;
}

const char *header_command_run(const struct header_command *command, const struct words *more,
                               const char **messages)
{
    struct driver *driver = command->driver;
    const char *source = header_command_source(command);
    if (!source)
        return NULL;
    const char *output = workspace_path(&driver->workspace, "implicit.out");
    struct words words = words_of(command);
    words_extend(&driver->arena, &words, more);
    host_add_files(driver, &words, source, output);
    return compiler_run_isolated(driver, words, messages) ? output : NULL;
}

/* ---- Keys ---- */

struct cache_key header_command_key(const struct header_command *command, const char *kind,
                                    uint64_t stamp)
{
    struct arena *arena = &command->driver->arena;
    struct words words = words_of(command);
    words_extend(arena, &words, &command->headers);
    WORDS_ADD(arena, &words, arena_format(arena, "%" PRIx64, stamp));
    return key_of_words(arena, kind, command->compiler, &words);
}

/* Under -###, the driver says what it would run. That shows its version, what -march=native means
 * here, and the compiler and flags that a wrapper such as mpicxx chooses today. */
static const char *identify_compiler(const struct header_command *command)
{
    struct driver *driver = command->driver;
    struct arena *arena = &driver->arena;
    struct cache_key key = compiler_key(driver, "compiler", &command->fixed);
    const char *answer;
    if (!(answer = cache_read(command->cache, key, arena, &(size_t){0}))) {
        struct words words = {0};
        words_extend(arena, &words, &command->fixed);
        WORDS_ADD(arena, &words, "-###", "-E", "-x", "c++", "/dev/null");
        if (!compiler_run_isolated(driver, words, &answer))
            return NULL;
        if (compiler_output_is_cacheable(driver, &command->fixed, answer))
            cache_store(driver, command->cache, key, (struct text){(char *)answer, strlen(answer)});
    }
    return strstr(answer, "cc1plus") ? arena_format(arena, "%s%s", (const char *)key.bytes, answer)
                                     : NULL;
}

bool header_command_read(struct header_command *command, const struct words *given,
                         const struct words *own)
{
    return classify_flags(command, given, own) && (command->compiler = identify_compiler(command));
}
