/* Most of the time to build a small program would go on g++ reading the implicit header, and
 * <cmath> behind it. That header needs no rewriting, so it is precompiled, and kept in
 *
 *     ~/.cache/ptxcc/1-<hash of the command>/cuda_runtime.h.gch
 *                                           /headers               the files that went into it
 *
 * With -fpch-preprocess, the preprocessor leaves a pragma in its place, which survives the rewrite.
 *
 * GCC itself ignores a precompiled header that was made with other options or macros. What it does
 * not notice is a header that has changed since, so we check that. Files appear by renaming, so
 * concurrent builds need no lock.
 */
#include "commands/ptxcc/host/header_cache.h"

#include "commands/ptxcc/host/compiler.h"
#include "commands/ptxcc/host/dependencies.h"

#include <dirent.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define ENTRY_PREFIX "1-" /* the version of an entry's layout */
enum { UNUSED_LIFETIME = 7 * 24 * 60 * 60 };

static const char *make_cache_folder(struct arena *arena)
{
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!caches || *caches != '/') {
        const struct passwd *user = home && *home ? NULL : getpwuid(getuid());
        home = user ? user->pw_dir : home;
        if (!home || *home != '/')
            return NULL;
        caches = arena_format(arena, "%s/.cache", home);
    }
    const char *folder = arena_format(arena, "%s/ptxcc", caches);
    mkdir(caches, 0700);
    mkdir(folder, 0700);
    /* GCC does not escape the path in its pragma. */
    return strpbrk(folder, "\"\\\n") ? NULL : folder;
}

/* Only macros such as these change the system's headers or ours. */
static bool is_library_macro(const char *flag)
{
    return (starts_with(flag, "-D") || starts_with(flag, "-U")) &&
           (flag[2] == '_' || starts_with(flag + 2, "NDEBUG") ||
            starts_with(flag + 2, "CUDA_API_"));
}

/* Returns false if one of the user's flags is of a kind whose effect we do not know. */
static bool make_command(struct driver *driver, struct words *command)
{
    struct arena *arena = &driver->arena;
    struct words given = host_command(driver, LANGUAGE_CXX);
    WORDS_ADD(arena, command, given.items[0]);
    for (uint32_t i = 1; i < given.count; i++) {
        const char *flag = given.items[i];
        if (flag[0] != '-' || !flag[1] || !strchr("OgfmspWwDUIL", flag[1]) ||
            starts_with(flag, "-Wp,"))
            return false;
        if (strchr("Ogfmsp", flag[1]) || is_library_macro(flag))
            WORDS_ADD(arena, command, flag);
    }
    host_add_cuda_macros(driver, command);
    ARRAY_FOR_EACH(flag, &driver->options.preprocessor_flags) {
        if (is_library_macro(*flag))
            WORDS_ADD(arena, command, *flag);
    }
    WORDS_ADD(arena, command, "-isystem", arena_format(arena, "%s/include", driver->toolkit));
    return true;
}

static bool is_later(struct timespec left, struct timespec right)
{
    return left.tv_sec != right.tv_sec ? left.tv_sec > right.tv_sec : left.tv_nsec > right.tv_nsec;
}

/* A package's files keep their old times of modification, so we go by when they were put there. */
static bool is_fresh(struct arena *arena, const char *precompiled, const char *list)
{
    struct stat made, header;
    const char *rule = source_read(arena, list, NULL);
    if (!rule || stat(precompiled, &made) != 0)
        return false;
    struct words paths = dependencies_split(arena, rule);
    for (uint32_t i = 2; i < paths.count; i++) { /* after the target and the source */
        const char *path = paths.items[i];
        if (strchr(path, '\\'))
            path = words_split(arena, path, " ").items[0];
        if (stat(path, &header) != 0 || is_later(header.st_ctim, made.st_mtim))
            return false;
    }
    return paths.count > 2;
}

static void remove_unused_entries(struct arena *arena, const char *cache)
{
    DIR *folder = opendir(cache);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *path = arena_format(arena, "%s/%s", cache, entry->d_name);
        struct stat status;
        if (starts_with(entry->d_name, ENTRY_PREFIX) && lstat(path, &status) == 0 &&
            time(NULL) - status.st_mtime > UNUSED_LIFETIME)
            remove_tree(path);
    }
    closedir(folder);
}

static bool precompile(struct driver *driver, struct words command, const char *precompiled,
                       const char *list)
{
    static const char text[] = "#include <" IMPLICIT_HEADER ">\n";
    struct workspace *workspace = &driver->workspace;
    const char *source = workspace_path(workspace, "implicit.h");
    const char *new_precompiled = workspace_path(workspace, "implicit.h.gch");
    const char *new_list = workspace_path(workspace, "implicit.d");
    WORDS_ADD(&driver->arena, &command, "-MD", "-MT", "headers", "-MF", new_list, "-x",
              "c++-header");
    host_add_files(driver, &command, source, new_precompiled);

    struct process process = {.command = command, .error_path = "/dev/null"};
    if (!workspace_write(workspace, source, text, strlen(text)))
        return false;
    process_start(workspace, &process);
    return process_finish(workspace, &process) && workspace_publish(workspace, new_list, list) &&
           workspace_publish(workspace, new_precompiled, precompiled);
}

const char *header_cache_folder(struct driver *driver)
{
    struct arena *arena = &driver->arena;
    struct words command = {0};
    if (driver->host_is_clang || !driver->host_compiler_file || driver->options.is_dry_run ||
        driver->options.keep_folder || !make_command(driver, &command))
        return NULL;
    const char *cache = make_cache_folder(arena);
    if (!cache)
        return NULL;

    const char *key = driver->host_compiler_file;
    ARRAY_FOR_EACH(word, &command)
        key = arena_format(arena, "%s\n%s", key, *word);
    const char *entry =
        arena_format(arena, "%s/" ENTRY_PREFIX "%08x", cache, table_hash(key, strlen(key)));
    const char *precompiled = arena_format(arena, "%s/" IMPLICIT_HEADER ".gch", entry);
    const char *list = arena_format(arena, "%s/headers", entry);

    mkdir(entry, 0700);
    utimensat(AT_FDCWD, entry, NULL, 0);
    if (is_fresh(arena, precompiled, list))
        return entry;
    if (access(entry, W_OK) != 0)
        return NULL;
    remove_unused_entries(arena, cache);
    return precompile(driver, command, precompiled, list) ? entry : NULL;
}
