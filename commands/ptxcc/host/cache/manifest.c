/* A manifest lists all that the implicit header depends on under one command: the files that are
 * read, the names that are sought in each folder, and the identifiers that a macro could replace.
 *
 * The first manifest is of a command with none of the user's macros and folders. It shows which of
 * those could affect the header, and they are added to the command. This repeats to a fixed point,
 * since an added flag can make the header read more. The other flags cannot matter.
 */
#include "commands/ptxcc/host/cache/parts.h"
#include "support/hash.h"
#include "support/prefix.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Steps through a list. Returns NULL after the last item. */
static char *next_item(struct arena *arena, const char **list)
{
    const char *start = *list + 1, *end = strchr(start, '\n');
    *list = end;
    return end ? arena_substring(arena, start, end - start) : NULL;
}

static bool manifest_mentions(struct arena *arena, const struct manifest *manifest,
                              const char *identifier)
{
    const char *rest = manifest->prefixes;
    for (const char *prefix; (prefix = next_item(arena, &rest));) {
        if (starts_with(identifier, prefix))
            return true;
    }
    return strstr(manifest->identifiers, arena_format(arena, "\n%s\n", identifier));
}

/* ---- Stamps ---- */

/* Hashes the names of those headers that the folder has. Returns `seed` if it has none. */
static uint64_t stamp_folder(struct arena *arena, uint64_t seed, const char *path,
                             const char *headers)
{
    int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return seed;
    const char *subfolder = NULL; /* such as "bits/": if it is missing, skip its names */
    bool has_subfolder = false;
    for (const char *name; (name = next_item(arena, &headers));) {
        const char *slash = strchr(name, '/');
        if (slash && !(subfolder && starts_with(name, subfolder))) {
            subfolder = arena_substring(arena, name, slash + 1 - name);
            has_subfolder = faccessat(folder, subfolder, F_OK, 0) == 0;
        }
        if ((!slash || has_subfolder) && faccessat(folder, name, F_OK, 0) == 0)
            seed = hash_bytes(hash_bytes(seed, path, strlen(path)), name, strlen(name));
    }
    close(folder);
    return seed;
}

static bool is_later(struct timespec left, struct timespec right)
{
    return left.tv_sec != right.tv_sec ? left.tv_sec > right.tv_sec : left.tv_nsec > right.tv_nsec;
}

/* `newest` becomes the time of the last change that is not in the future. */
static uint64_t take_stamp(struct arena *arena, const struct manifest *manifest,
                           struct timespec *newest)
{
    uint64_t stamp = 0;
    struct timespec now, changed;
    const char *rest = manifest->files;
    for (const char *file; (file = next_item(arena, &rest));) {
        stamp = file_stamp(stamp, file, &changed);
        if (newest && is_later(changed, *newest) && clock_gettime(CLOCK_REALTIME, &now) == 0 &&
            !is_later(changed, now))
            *newest = changed;
    }
    rest = manifest->folders;
    for (const char *folder; (folder = next_item(arena, &rest));)
        stamp = stamp_folder(arena, stamp, folder, manifest->headers);
    return stamp;
}

bool manifest_is_current(struct arena *arena, const struct manifest *manifest)
{
    return take_stamp(arena, manifest, NULL) == manifest->stamp;
}

/* ---- Making a manifest ---- */

struct dependencies {
    struct name_set files, folders;
    struct names names;
    bool is_usable;
};

static const char *run_preprocessor(const struct header_command *command, const char **messages)
{
    struct words more = {0};
    WORDS_ADD(&command->driver->arena, &more, "-E", "-dD", "-dI", "-v", "-x", "c++");
    const char *path = header_command_run(command, &more, messages);
    return path ? source_read(&command->driver->arena, path, NULL) : NULL;
}

static void add_name(struct arena *arena, struct name_set *set, const char *name)
{
    name_set_add(arena, set, name, strlen(name));
}

/* Under -v, the driver shows the program that it runs, and that lists its folders. */
static void read_messages(struct arena *arena, const char *messages,
                          struct dependencies *dependencies)
{
    struct search_path path = search_path_read(arena, messages);
    words_extend(arena, &path.present, &path.absent);
    ARRAY_FOR_EACH(folder, &path.present)
        add_name(arena, &dependencies->folders, *folder);
    char *rest = arena_string(arena, messages);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));) {
        if (*line == ' ' && strstr(line, "cc1plus"))
            add_name(arena, &dependencies->files, words_split(arena, line, " ").items[0]);
        else if (strstr(line, "warning: ")) /* which a cached header would not repeat */
            dependencies->is_usable = false;
    }
    dependencies->is_usable &= dependencies->folders.list.count > 0;
}

static bool is_within(const char *path, const char *folder)
{
    return folder && starts_with(path, folder) &&
           (path[strlen(folder)] == '/' || folder[strlen(folder) - 1] == '/');
}

/* A header of the user's may hold CUDA, which must be rewritten, or deserve a warning. */
static bool is_users(const struct header_command *command, const struct words *marker)
{
    struct arena *arena = &command->driver->arena;
    const char *path = marker->items[2];
    ARRAY_FOR_EACH(flag, &command->optional) {
        if (flag->is_relevant && !flag->is_own && strcmp(flag->option, "-isystem") == 0 &&
            (is_within(path, flag->value) ||
             is_within(path, realpath(flag->value, arena_allocate(arena, PATH_MAX)))))
            return true;
    }
    return marker->count < 5;
}

/* A name in quotes is first sought beside the file that says it. */
static void read_inclusion(struct arena *arena, const char *line, const char *includer,
                           struct dependencies *dependencies)
{
    const char *opening = line + strcspn(line, "<\"");
    if (!*opening)
        return;
    const char *name = arena_substring(arena, opening + 1, strcspn(opening + 1, ">\""));
    if (*opening == '"' && !starts_with(line, "#include_next")) {
        const char *beside =
            arena_format(arena, "%.*s%s", (int)(basename(includer) - includer), includer, name);
        add_name(arena, &dependencies->files, beside);
        if (access(beside, F_OK) == 0)
            return;
    }
    add_name(arena, &dependencies->names.headers, name);
}

/* A line marker is `# LINE "FILE" FLAGS`. Flag 1 enters a file, and 3 calls it the system's. */
static void read_output(const struct header_command *command, const char *output,
                        struct dependencies *dependencies)
{
    struct arena *arena = &command->driver->arena;
    const char *current = "";
    char *rest = arena_string(arena, output);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));) {
        if (starts_with(line, "#include")) {
            read_inclusion(arena, line, current, dependencies);
        } else if (starts_with(line, "# ")) {
            struct words marker = words_split(arena, line, " ");
            current = marker.count > 2 ? marker.items[2] : current;
            if (marker.count < 4 || strcmp(marker.items[3], "1") != 0)
                continue;
            dependencies->is_usable &= !is_users(command, &marker);
            add_name(arena, &dependencies->files, current);
            const char *text = source_read(arena, current, NULL);
            names_scan(arena, text ?: "", &dependencies->names);
            dependencies->is_usable &= text != NULL;
        }
    }
    /* This has what was pasted together, and the definitions of the command's own macros. */
    names_scan(arena, output, &dependencies->names);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char *list_of(struct arena *arena, const struct name_set *set)
{
    struct text text;
    FILE *stream = text_open(&text);
    fputc('\n', stream);
    ARRAY_FOR_EACH(name, &set->list)
        fprintf(stream, "%s\n", *name);
    text_close(arena, &text, stream);
    return text.bytes;
}

static bool make(const struct header_command *command, struct manifest *manifest)
{
    struct arena *arena = &command->driver->arena;
    struct timespec start;
    clock_gettime(CLOCK_REALTIME_COARSE, &start); /* the clock of files */
    const char *messages, *output = run_preprocessor(command, &messages);
    if (!output)
        return false;

    struct dependencies dependencies = {.is_usable = true};
    struct name_set *headers = &dependencies.names.headers;
    add_name(arena, headers, "stdc-predef.h"); /* GCC includes it implicitly */
    read_messages(arena, messages, &dependencies);
    read_output(command, output, &dependencies);
    qsort(headers->list.items, headers->list.count, sizeof *headers->list.items, compare_names);
    *manifest = (struct manifest){
        .is_usable = dependencies.is_usable,
        .files = list_of(arena, &dependencies.files),
        .folders = list_of(arena, &dependencies.folders),
        .headers = list_of(arena, headers),
        .identifiers = list_of(arena, &dependencies.names.identifiers),
        .prefixes = list_of(arena, &dependencies.names.prefixes),
    };
    /* A file that changed meanwhile may have been read as it was before. */
    struct timespec newest = start;
    manifest->stamp = take_stamp(arena, manifest, &newest);
    return !is_later(newest, start);
}

/* ---- Storing it: the stamp, is_usable and the lists, each ended by a NUL ---- */

static void store(const struct header_command *command, struct cache_key key,
                  const struct manifest *manifest)
{
    struct text text;
    FILE *stream = text_open(&text);
    fprintf(stream, "%" PRIx64 "%s", manifest->stamp, manifest->is_usable ? "" : " unusable");
    const char *lists[] = {manifest->files, manifest->folders, manifest->headers,
                           manifest->prefixes, manifest->identifiers};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        fprintf(stream, "%c%s", '\0', lists[i]);
    text_close(&command->driver->arena, &text, stream);
    cache_store(command->driver, command->cache, key, text);
}

static bool load(const struct header_command *command, struct cache_key key,
                 struct manifest *manifest)
{
    char *text = cache_read(command->cache, key, &command->driver->arena, &(size_t){0});
    if (!text)
        return false;
    *manifest = (struct manifest){.stamp = strtoull(text, &text, 16)};
    manifest->is_usable = !*text;
    const char **lists[] = {&manifest->files, &manifest->folders, &manifest->headers,
                            &manifest->prefixes, &manifest->identifiers};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        *lists[i] = text = strchr(text, '\0') + 1;
    return true;
}

/* ---- Finding the flags that matter ---- */

static bool depends_on(struct arena *arena, const struct manifest *manifest,
                       const struct optional_flag *flag)
{
    if (!flag_is_macro(flag))
        return stamp_folder(arena, 0, flag->value, manifest->headers) != 0;
    return manifest_mentions(arena, manifest,
                             arena_substring(arena, flag->value, strcspn(flag->value, "=( \t")));
}

/* Returns whether it marked any flag that was not marked before. */
static bool mark_relevant(struct header_command *command, const struct manifest *manifest)
{
    bool has_grown = false;
    ARRAY_FOR_EACH(flag, &command->optional) {
        if (!flag->is_relevant && depends_on(&command->driver->arena, manifest, flag))
            has_grown = flag->is_relevant = true;
    }
    return has_grown;
}

/* Only the last manifest must be current. A stale one can at worst add a flag for nothing. */
bool manifest_find(struct header_command *command, bool may_make, struct manifest *manifest)
{
    enum { LARGEST_MANIFEST = 1 << 20 };
    for (;;) {
        struct cache_key key = header_command_key(command, "manifest", 0);
        if (load(command, key, manifest)) {
            if (mark_relevant(command, manifest))
                continue;
            if (manifest_is_current(&command->driver->arena, manifest))
                return manifest->is_usable;
        }
        if (!may_make || !cache_has_room(command->cache, LARGEST_MANIFEST) ||
            !make(command, manifest))
            return false;
        store(command, key, manifest);
        if (!mark_relevant(command, manifest))
            return manifest->is_usable;
    }
}
