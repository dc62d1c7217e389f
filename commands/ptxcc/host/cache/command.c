/* A build gives each file flags of its own, and most mean nothing to the implicit header. So flags
 * are of three sorts:
 *
 *     idle       -Wall, -L, -frandom-seed     left out
 *     optional   -D, -U, -I, -isystem         left out unless the header sees them: see survey.c
 *     fixed      -O2, -std=, -f..., -m...     always part of the key
 */
#include "commands/ptxcc/host/cache/parts.h"
#include "commands/ptxcc/host/compiler.h"
#include "commands/ptxcc/host/header_cache.h"
#include "support/hash.h"
#include "support/prefix.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Change this with the contents of any entry. */
#define VERSION "2"

static bool starts_with_any(const char *flag, const char *const *prefixes)
{
    while (*prefixes && !starts_with(flag, *prefixes))
        prefixes++;
    return *prefixes;
}
#define STARTS_WITH_ANY(flag, ...) starts_with_any(flag, (const char *const[]){__VA_ARGS__, NULL})

/* These have the compiler read or write other files, or speak of the header itself, as the
 * macros in the debugging information of -g3 do. */
static bool is_unknown(const char *flag)
{
    return STARTS_WITH_ANY(flag, "-Wp,", "-Wsystem-headers", "-g3", "-ggdb3", "-fplugin",
                           "-fmodule", "-fpreprocessed", "-fdirectives-only", "-fsyntax-only") ||
           !STARTS_WITH_ANY(flag, "-O", "-g", "-f", "-m", "-p", "-W", "-w", "-L", "-E",
                            "-std=", "-static", "-shared", "-rdynamic", "--sysroot=", "--coverage");
}

static bool is_idle(const char *flag)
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

/* As for GCC, an empty item is the current folder. */
static void add_search_variable(struct header_command *command, const char *variable,
                                const char *option)
{
    struct arena *arena = &command->driver->arena;
    const char *value = getenv(variable);
    char *rest = value && *value ? arena_string(arena, value) : NULL;
    for (const char *folder; (folder = strsep(&rest, ":"));)
        ARRAY_PUSH(arena, &command->optional,
                   (struct optional_flag){option, .value = *folder ? folder : "."});
}

static bool sort_flags(struct header_command *command, const struct words *given,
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
            if (!is_idle(flag))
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
            struct optional_flag optional = {option, value, is_own, .is_seen = is_own};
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

static bool run(struct driver *driver, struct words words, const char **messages)
{
    struct workspace *workspace = &driver->workspace;
    struct process process = {words, .error_path = workspace_path(workspace, "implicit.messages")};
    WORDS_ADD(&driver->arena, &process.settings, "LC_ALL=C", "CPATH", "CPLUS_INCLUDE_PATH",
              "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES");
    process_start(workspace, &process);
    return process_finish(workspace, &process) &&
           (*messages = source_read(&driver->arena, process.error_path, NULL));
}

static struct words words_of(const struct header_command *command)
{
    struct words words = {0};
    words_extend(&command->driver->arena, &words, &command->fixed);
    ARRAY_FOR_EACH(flag, &command->optional) {
        if (flag->is_seen)
            WORDS_ADD(&command->driver->arena, &words, flag->option, flag->value);
    }
    return words;
}

const char *header_command_source(struct driver *driver)
{
    static const char inclusion[] = "#include <" IMPLICIT_HEADER ">\n";
    const char *path = workspace_path(&driver->workspace, CACHED_HEADER);
    return workspace_write(&driver->workspace, path, inclusion, strlen(inclusion)) ? path : NULL;
}

const char *header_command_run(const struct header_command *command, const struct words *more,
                               const char **messages)
{
    struct driver *driver = command->driver;
    const char *source = header_command_source(driver);
    if (!source)
        return NULL;
    const char *output = workspace_path(&driver->workspace, "implicit.out");
    struct words words = words_of(command);
    words_extend(&driver->arena, &words, more);
    host_add_files(driver, &words, source, output);
    return run(driver, words, messages) ? output : NULL;
}

/* ---- Keys ---- */

uint64_t file_stamp(uint64_t seed, const char *path, struct timespec *changed)
{
    /* A package's files keep old times of modification, and a moved tree's keep all their times. */
    struct stat status = {0};
    stat(path, &status);
    const uint64_t facts[] = {status.st_ino,          status.st_size,  status.st_mtime,
                              status.st_mtim.tv_nsec, status.st_ctime, status.st_ctim.tv_nsec};
    if (changed)
        *changed = status.st_ctim;
    return hash_bytes(seed, facts, sizeof facts);
}

static struct cache_key key_of(struct arena *arena, const char *kind, const char *heading,
                               const struct words *words)
{
    struct text text;
    FILE *stream = text_open(&text);
    fprintf(stream, VERSION "\n%s", heading);
    ARRAY_FOR_EACH(word, words)
        fprintf(stream, "%c%s", '\0', *word);
    text_close(arena, &text, stream);
    return (struct cache_key){kind, text.bytes, text.size};
}

struct cache_key header_command_key(const struct header_command *command, const char *kind,
                                    uint64_t stamp)
{
    struct arena *arena = &command->driver->arena;
    struct words words = words_of(command);
    WORDS_ADD(arena, &words, arena_format(arena, "%" PRIx64, stamp));
    return key_of(arena, kind, command->compiler, &words);
}

/* The lock keeps a signal from ending us with an entry half written. */
void header_command_store(const struct header_command *command, struct cache_key key,
                          struct text value)
{
    pthread_mutex_lock(&command->driver->workspace.lock);
    cache_write(command->cache, key, value.bytes, value.size);
    pthread_mutex_unlock(&command->driver->workspace.lock);
}

/* Whether the answer came from GCC's own driver, with no wrapper and no look at the processor. */
static bool is_always_the_same(const struct header_command *command, const char *answer)
{
    static const char label[] = "\nCOLLECT_GCC=";
    struct driver *driver = command->driver;
    ARRAY_FOR_EACH(flag, &command->fixed) {
        if (strstr(*flag, "=native"))
            return false;
    }
    const char *name = strstr(answer, label);
    if (!name)
        return false;
    name += strlen(label);
    const char *file =
        process_find(&driver->arena, arena_substring(&driver->arena, name, strcspn(name, "\n")));
    return file && strcmp(file, driver->host_compiler_file) == 0;
}

/* Under -###, the driver says what it would run. That shows its version, what -march=native means
 * here, and the compiler and flags that a wrapper such as mpicxx chooses today. */
static const char *identify_compiler(const struct header_command *command)
{
    struct driver *driver = command->driver;
    struct arena *arena = &driver->arena;
    const char *file = driver->host_compiler_file, *answer;
    const char *heading =
        arena_format(arena, "%s\n%" PRIx64 "\n%s\n%s\n", file, file_stamp(0, file, NULL),
                     getenv("GCC_EXEC_PREFIX") ?: "", getenv("COMPILER_PATH") ?: "");
    struct cache_key key = key_of(arena, "compiler", heading, &command->fixed);
    if (!(answer = cache_read(command->cache, key, arena, &(size_t){0}))) {
        struct words words = {0};
        words_extend(arena, &words, &command->fixed);
        WORDS_ADD(arena, &words, "-###", "-E", "-x", "c++", "/dev/null");
        if (!run(driver, words, &answer))
            return NULL;
        if (is_always_the_same(command, answer))
            header_command_store(command, key, (struct text){(char *)answer, strlen(answer)});
    }
    return strstr(answer, "cc1plus") ? arena_format(arena, "%s%s", heading, answer) : NULL;
}

bool header_command_read(struct header_command *command, const struct words *given,
                         const struct words *own)
{
    return sort_flags(command, given, own) && (command->compiler = identify_compiler(command));
}
