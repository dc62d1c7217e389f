/* Most of the time to build a small program would be spent reading the implicit header and the
 * standard ones, so they are kept precompiled in the user's cache. cache/ works out the key.
 *
 * That is possible because they need no rewriting. With -fpch-preprocess, the preprocessor leaves a
 * pragma in their place, and the pragma survives the rewrite. The host compiler reads the entry
 * through the workspace, so it may be evicted meanwhile.
 */
#include "commands/ptxcc/host/header_cache.h"

#include "commands/ptxcc/host/cache/parts.h"
#include "commands/ptxcc/host/compiler.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_IMPLICIT = 24 << 20, LARGEST_WITH_STANDARD = 128 << 20 };

/* -include looks in the current folder first. */
static bool open_cache(struct driver *driver, struct cache *cache)
{
    return !driver->host_is_clang && !driver->options.is_dry_run && !driver->options.keep_folder &&
           access(IMPLICIT_HEADER, F_OK) != 0 && cache_open(cache);
}

static bool read_command(struct header_command *command)
{
    struct driver *driver = command->driver;
    struct words given = host_preprocess_host_side(driver, NULL), own = {0};
    host_add_cuda_flags(driver, &own);
    WORDS_ADD(&driver->arena, &own, arena_format(&driver->arena, "%s/include", driver->toolkit));
    return header_command_read(command, &given, &own);
}

/* The link leads to the entry through our descriptor, which stays open for the next steps. */
static bool link_held(const struct header_command *command, struct cache_key key, const char *link)
{
    struct arena *arena = &command->driver->arena;
    const char *self = realpath("/proc/self", arena_allocate(arena, PATH_MAX));
    int *held = &command->driver->workspace.held_file;
    if (*held > 0)
        close(*held);
    *held = self ? cache_hold(command->cache, key) : -1;
    return *held >= 0 && symlink(arena_format(arena, "%s/fd/%d", self, *held), link) == 0;
}

static bool precompile(const struct header_command *command, const struct manifest *manifest,
                       struct cache_key key, const char *path)
{
    struct arena *arena = &command->driver->arena;
    struct words more = {0};
    WORDS_ADD(arena, &more, "-c", "-x", "c++-header");  /* without -c, mpicxx would link */
    WORDS_ADD(arena, &more, "-MD", "-MF", "/dev/null"); /* for -fpch-deps */
    const char *messages, *output = header_command_run(command, &more, &messages);
    struct text value;
    if (!output || !(value.bytes = source_read(arena, output, &value.size)) ||
        !manifest_is_current(arena, manifest))
        return false;
    cache_store(command->driver, command->cache, key, value);
    return rename(output, path) == 0;
}

/* Precompiling takes as long as two or three compilations, so it is done only at the second miss
 * for the same headers. If their entry is evicted, it backs off exponentially: to misses 8, 32,
 * 128... */
static bool is_worth_making(const struct header_command *command)
{
    struct arena *arena = &command->driver->arena;
    struct cache_key key = header_command_key(command, "demand", 0);
    const char *stored = cache_read(command->cache, key, arena, &(size_t){0});
    unsigned long misses = (stored ? strtoul(stored, NULL, 10) : 0) + 1;
    char *count = arena_format(arena, "%lu", misses);
    cache_store(command->driver, command->cache, key, (struct text){count, strlen(count)});
    return __builtin_popcountl(misses) == 1 && __builtin_ctzl(misses) % 2 == 1;
}

static const char *find_precompiled(struct header_command command, struct words headers,
                                    const char *precompiled)
{
    struct arena *arena = &command.driver->arena;
    struct header_command unmarked = command;
    command.headers = unmarked.headers = headers;
    command.optional.items = arena_copy(arena, command.optional.items,
                                        command.optional.count * sizeof *command.optional.items);
    bool is_implicit_only = headers.count == 0;
    struct manifest manifest;
    unlink(precompiled);

    /* GCC reads the plain header if it rejects the precompiled one. */
    if (manifest_find(&command, false, &manifest) &&
        link_held(&command, header_command_key(&command, "precompiled", manifest.stamp),
                  precompiled))
        return header_command_source(&command);
    bool is_made =
        cache_has_room(command.cache,
                       is_implicit_only ? LARGEST_IMPLICIT : LARGEST_WITH_STANDARD) &&
        (is_implicit_only || is_worth_making(&unmarked)) &&
        manifest_find(&command, true, &manifest) &&
        precompile(&command, &manifest, header_command_key(&command, "precompiled", manifest.stamp),
                   precompiled);
    return is_made ? header_command_source(&command) : NULL;
}

const char *header_cache_host_side(struct driver *driver, struct words headers)
{
    const char *precompiled = workspace_path(&driver->workspace, CACHED_HEADER ".gch");
    struct cache cache;
    if (strpbrk(precompiled, "\"\\\n") || /* GCC does not escape the path in its pragma */
        !open_cache(driver, &cache))
        return NULL;

    struct header_command command = {driver, .cache = &cache};
    const char *header = NULL;
    if (read_command(&command) &&
        !(headers.count > 0 && (header = find_precompiled(command, headers, precompiled))))
        header = find_precompiled(command, (struct words){0}, precompiled);
    cache_close(&cache);
    return header;
}
