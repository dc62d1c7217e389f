/* Most of the time to build a small program would go on reading the implicit header, so what comes
 * of that is kept, in ~/.cache/ptxcc/1-<hash of the command>/.
 *
 * For the host side it is a precompiled header, which is possible because the header needs no
 * rewriting. With -fpch-preprocess, the preprocessor leaves a pragma in its place, and the pragma
 * survives the rewrite. GCC itself ignores one that was made with other options or macros.
 *
 * For the device side it is the preprocessed text, and a header of the macros that were defined.
 *
 * An entry lists the files that went into it, and is made again when one has changed. Files appear
 * by renaming, so concurrent builds need no lock.
 */
#include "commands/ptxcc/host/header_cache.h"

#include "commands/ptxcc/host/compiler.h"
#include "commands/ptxcc/host/dependencies.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define ENTRY_PREFIX "1-" /* the version of an entry's layout */
#define INCLUSION "#include <" IMPLICIT_HEADER ">\n"
enum { UNUSED_LIFETIME = 7 * 24 * 60 * 60 };

struct entry {
    const char *folder;
    const char *product; /* the file that is written last */
    const char *list;    /* a make rule for it */
    bool is_fresh;
};

static const char *make_cache_folder(struct arena *arena)
{
    const char *caches = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!caches || *caches != '/') {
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
    if (driver->host_is_clang || driver->options.is_dry_run || driver->options.keep_folder)
        return false;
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
    host_add_cuda_flags(driver, command);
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
static bool is_fresh(struct arena *arena, const char *product, const char *list)
{
    struct stat made, header;
    const char *rule = source_read(arena, list, NULL);
    if (!rule || stat(product, &made) != 0)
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

/* Returns false if the entry is neither fresh nor writable. */
static bool open_entry(struct driver *driver, const struct words *command, const char *product,
                       struct entry *entry)
{
    struct arena *arena = &driver->arena;
    const char *cache = make_cache_folder(arena), *key = driver->host_compiler_file;
    if (!cache)
        return false;
    ARRAY_FOR_EACH(word, command)
        key = arena_format(arena, "%s\n%s", key, *word);
    entry->folder =
        arena_format(arena, "%s/" ENTRY_PREFIX "%08x", cache, table_hash(key, strlen(key)));
    entry->product = arena_format(arena, "%s/%s", entry->folder, product);
    entry->list = arena_format(arena, "%s/headers", entry->folder);

    mkdir(entry->folder, 0700);
    utimensat(AT_FDCWD, entry->folder, NULL, 0);
    entry->is_fresh = is_fresh(arena, entry->product, entry->list);
    if (!entry->is_fresh)
        remove_unused_entries(arena, cache);
    return entry->is_fresh || access(entry->folder, W_OK) == 0;
}

/* Runs the command on the implicit header. Returns the path of its output, or NULL. */
static const char *read_implicit_header(struct driver *driver, struct words command,
                                        const struct entry *entry)
{
    struct workspace *workspace = &driver->workspace;
    const char *source = workspace_path(workspace, "implicit.h");
    const char *output = workspace_path(workspace, "implicit.out");
    const char *list = workspace_path(workspace, "implicit.d");
    WORDS_ADD(&driver->arena, &command, "-MD", "-MT", "headers", "-MF", list);
    host_add_files(driver, &command, source, output);

    struct process process = {.command = command, .error_path = "/dev/null"};
    if (!workspace_write(workspace, source, INCLUSION, strlen(INCLUSION)))
        return NULL;
    process_start(workspace, &process);
    bool is_made =
        process_finish(workspace, &process) && workspace_publish(workspace, list, entry->list);
    return is_made ? output : NULL;
}

const char *header_cache_host_side(struct driver *driver)
{
    struct words command = {0};
    struct entry entry;
    if (!make_command(driver, &command))
        return NULL;
    WORDS_ADD(&driver->arena, &command, "-x", "c++-header");
    if (!open_entry(driver, &command, CACHED_HEADER ".gch", &entry))
        return NULL;
    const char *header = arena_format(&driver->arena, "%s/" CACHED_HEADER, entry.folder);
    if (entry.is_fresh && access(header, R_OK) == 0)
        return header;

    /* GCC reads the plain header if it finds the precompiled one unfit. */
    struct workspace *workspace = &driver->workspace;
    const char *output = read_implicit_header(driver, command, &entry);
    bool is_made = output && workspace_publish(workspace, output, entry.product) &&
                   workspace_write(workspace, output, INCLUSION, strlen(INCLUSION)) &&
                   workspace_publish(workspace, output, header);
    return is_made ? header : NULL;
}

/* The output of -dD has the directives among the text. Those before the header are built in. */
static bool store_text_and_macros(struct driver *driver, const char *output, const char *text_path,
                                  const char *macros_path)
{
    struct workspace *workspace = &driver->workspace;
    const char *line = workspace_read(workspace, output, NULL);
    const char *header = line ? strstr(line, "/" IMPLICIT_HEADER "\" 1") : NULL;
    if (!header)
        return false;

    struct text text, macros;
    FILE *text_stream = text_open(&text), *macro_stream = text_open(&macros);
    fputs("#pragma GCC system_header\n", macro_stream);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        bool is_macro = starts_with(line, "#define ") || starts_with(line, "#undef ");
        if (end > header)
            fwrite(line, 1, end + 1 - line, is_macro ? macro_stream : text_stream);
        if (end > header && is_macro)
            fputc('\n', text_stream);
    }
    text_close(&driver->arena, &text, text_stream);
    text_close(&driver->arena, &macros, macro_stream);
    return workspace_write(workspace, output, macros.bytes, macros.size) &&
           workspace_publish(workspace, output, macros_path) &&
           workspace_write(workspace, output, text.bytes, text.size) &&
           workspace_publish(workspace, output, text_path);
}

/* The header may define M_PI only where -DM_PI has not, and the stored macros cannot tell. */
static bool defines_any(struct arena *arena, const char *macros_path, const struct words *flags)
{
    const char *macros = NULL;
    ARRAY_FOR_EACH(flag, flags) {
        if (!starts_with(*flag, "-D") || is_library_macro(*flag))
            continue;
        macros = macros ? macros : source_read(arena, macros_path, NULL);
        const char *name =
            arena_format(arena, "#define %.*s", (int)strcspn(*flag + 2, "=("), *flag + 2);
        if (!macros || strstr(macros, arena_format(arena, "%s ", name)) ||
            strstr(macros, arena_format(arena, "%s(", name)))
            return true;
    }
    return false;
}

struct preprocessed_header header_cache_device_side(struct driver *driver,
                                                    struct architecture architecture)
{
    struct arena *arena = &driver->arena;
    struct preprocessed_header header = {0};
    struct words command = {0};
    struct entry entry;
    if (!make_command(driver, &command))
        return header;
    host_add_device_side_flags(driver, &command, architecture);
    WORDS_ADD(arena, &command, "-E", "-dD", "-x", "c++");
    if (!open_entry(driver, &command, "text.ii", &entry))
        return header;

    const char *macros = arena_format(arena, "%s/macros.h", entry.folder);
    if (!entry.is_fresh || access(macros, R_OK) != 0) {
        const char *output = read_implicit_header(driver, command, &entry);
        if (!output || !store_text_and_macros(driver, output, entry.product, macros))
            return header;
    }
    if (defines_any(arena, macros, &driver->options.preprocessor_flags) ||
        defines_any(arena, macros, &driver->options.host_flags))
        return header;
    header.text.bytes = source_read(arena, entry.product, &header.text.size);
    header.macros = header.text.bytes ? macros : NULL;
    return header;
}
