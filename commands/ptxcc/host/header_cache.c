/* Most of the time to build a small program would go on reading the implicit header, so what comes
 * of that is kept in the user's cache. cache/ works out the key.
 *
 * It is a precompiled header, which is possible because the header needs no
 * rewriting. With -fpch-preprocess, the preprocessor leaves a pragma in its place, and the pragma
 * survives the rewrite.
 *
 * The host compiler reads it through the workspace, so an entry may be evicted while it works.
 */
#include "commands/ptxcc/host/header_cache.h"

#include "commands/ptxcc/host/cache/parts.h"
#include "commands/ptxcc/host/compiler.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_PRECOMPILED = 24 << 20 };

/* -include looks in the current folder first. */
static bool open_cache(struct driver *driver, struct cache *cache)
{
    return !driver->host_is_clang && !driver->options.is_dry_run && !driver->options.keep_folder &&
           access(IMPLICIT_HEADER, F_OK) != 0 && cache_open(cache);
}

static bool find_manifest(struct header_command *command, struct manifest *manifest)
{
    struct driver *driver = command->driver;
    struct words given = host_preprocess_host_side(driver, NULL), own = {0};
    host_add_cuda_flags(driver, &own);
    WORDS_ADD(&driver->arena, &own, arena_format(&driver->arena, "%s/include", driver->toolkit));
    return header_command_read(command, &given, &own) && manifest_find(command, manifest);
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

static const char *find_precompiled(struct header_command *command)
{
    struct driver *driver = command->driver;
    const char *precompiled = workspace_path(&driver->workspace, CACHED_HEADER ".gch");
    struct manifest manifest;
    if (strpbrk(precompiled, "\"\\\n") || /* GCC does not escape the path in its pragma */
        !find_manifest(command, &manifest))
        return NULL;

    struct cache_key key = header_command_key(command, "precompiled", manifest.stamp);
    unlink(precompiled);
    bool is_there = link_held(command, key, precompiled) ||
                    (cache_has_room(command->cache, LARGEST_PRECOMPILED) &&
                     precompile(command, &manifest, key, precompiled));
    /* GCC reads the plain header if it finds the precompiled one unfit. */
    return is_there ? header_command_source(driver) : NULL;
}

const char *header_cache_host_side(struct driver *driver)
{
    struct cache cache;
    if (!open_cache(driver, &cache))
        return NULL;
    const char *header = find_precompiled(&(struct header_command){driver, .cache = &cache});
    cache_close(&cache);
    return header;
}
