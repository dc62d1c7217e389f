/* Queries to the host compiler, such as `g++ -v`, and the caching of their output. */
#include "commands/ptxcc/host/cache/parts.h"
#include "support/hash.h"
#include "support/prefix.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Change this with the contents of any entry. */
#define VERSION "3"

bool compiler_run_isolated(struct driver *driver, struct words words, const char **messages)
{
    struct workspace *workspace = &driver->workspace;
    struct process process = {words, .error_path = workspace_path(workspace, "implicit.messages")};
    WORDS_ADD(&driver->arena, &process.settings, "LC_ALL=C", "CPATH", "CPLUS_INCLUDE_PATH",
              "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES");
    process_start(workspace, &process);
    bool has_run = process_finish(workspace, &process);
    return (*messages = source_read(&driver->arena, process.error_path, NULL)) && has_run;
}

/* Under -v, the folders stand between two headings, each after a space. */
struct search_path search_path_read(struct arena *arena, const char *messages)
{
    struct search_path path = {0};
    bool is_listing = false;
    char *rest = arena_string(arena, messages);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));) {
        const char *quoted = strchr(line, '"');
        if (starts_with(line, "#include ") || starts_with(line, "End of search list"))
            is_listing = *line == '#';
        else if (is_listing)
            WORDS_ADD(arena, &path.present, line + 1);
        else if (starts_with(line, "ignoring nonexistent directory") && quoted)
            WORDS_ADD(arena, &path.absent,
                      arena_substring(arena, quoted + 1, strcspn(quoted + 1, "\"")));
    }
    return path;
}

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

struct cache_key key_of_words(struct arena *arena, const char *kind, const char *heading,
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

struct cache_key compiler_key(struct driver *driver, const char *kind, const struct words *command)
{
    const char *file = driver->host_compiler_file;
    const char *heading =
        arena_format(&driver->arena, "%s\n%" PRIx64 "\n%s\n%s\n", file, file_stamp(0, file, NULL),
                     getenv("GCC_EXEC_PREFIX") ?: "", getenv("COMPILER_PATH") ?: "");
    return key_of_words(&driver->arena, kind, heading, command);
}

/* GCC's driver names itself in COLLECT_GCC, and Clang's runs itself again with -cc1. */
bool compiler_output_is_cacheable(struct driver *driver, const struct words *command,
                                  const char *messages)
{
    static const char label[] = "\nCOLLECT_GCC=";
    struct arena *arena = &driver->arena;
    ARRAY_FOR_EACH(flag, command) {
        if (strstr(*flag, "=native") || **flag == '@' || starts_with(*flag, "-specs"))
            return false;
    }
    const char *name = strstr(messages, label);
    if (!name)
        return strstr(messages, arena_format(arena, "\"%s\" -cc1 ", driver->host_compiler_file));
    name += strlen(label);
    const char *file = process_find(arena, arena_substring(arena, name, strcspn(name, "\n")));
    return file && strcmp(file, driver->host_compiler_file) == 0;
}

/* The lock keeps a signal from ending us with an entry half written. */
void cache_store(struct driver *driver, const struct cache *cache, struct cache_key key,
                 struct text value)
{
    pthread_mutex_lock(&driver->workspace.lock);
    cache_write(cache, key, value.bytes, value.size);
    pthread_mutex_unlock(&driver->workspace.lock);
}
