/* Most of the time to build a small program would go on reading the implicit header, so what comes
 * of that is kept in the user's cache. cache/ works out the key.
 *
 * For the host side it is a precompiled header, which is possible because the header needs no
 * rewriting. With -fpch-preprocess, the preprocessor leaves a pragma in its place, and the pragma
 * survives the rewrite.
 *
 * For the device side it is the preprocessed text, and a header of the macros that were defined.
 *
 * The host compiler reads both through the workspace, so an entry may be evicted while it works.
 */
#include "commands/ptxcc/host/header_cache.h"

#include "commands/ptxcc/host/cache/parts.h"
#include "commands/ptxcc/host/compiler.h"
#include "support/prefix.h"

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

/* `own` has the flags that only this side has. */
static bool settle(struct header_command *command, struct words given, struct words own,
                   struct survey *survey)
{
    struct driver *driver = command->driver;
    host_add_cuda_flags(driver, &own);
    WORDS_ADD(&driver->arena, &own, arena_format(&driver->arena, "%s/include", driver->toolkit));
    return header_command_read(command, &given, &own) && survey_settle(command, survey);
}

/* ---- The host side ---- */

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

static bool precompile(const struct header_command *command, const struct survey *survey,
                       struct cache_key key, const char *path)
{
    struct arena *arena = &command->driver->arena;
    struct words more = {0};
    WORDS_ADD(arena, &more, "-c", "-x", "c++-header");  /* without -c, mpicxx would link */
    WORDS_ADD(arena, &more, "-MD", "-MF", "/dev/null"); /* for -fpch-deps */
    const char *messages, *output = header_command_run(command, &more, &messages);
    struct text value;
    if (!output || !(value.bytes = source_read(arena, output, &value.size)) ||
        !survey_is_current(arena, survey))
        return false;
    header_command_store(command, key, value);
    return rename(output, path) == 0;
}

static const char *find_precompiled(struct header_command *command)
{
    struct driver *driver = command->driver;
    const char *precompiled = workspace_path(&driver->workspace, CACHED_HEADER ".gch");
    struct survey survey;
    if (strpbrk(precompiled, "\"\\\n") || /* GCC does not escape the path in its pragma */
        !settle(command, host_preprocess_host_side(driver, NULL), (struct words){0}, &survey))
        return NULL;

    struct cache_key key = header_command_key(command, "precompiled", survey.stamp);
    unlink(precompiled);
    bool is_there = link_held(command, key, precompiled) ||
                    (cache_has_room(command->cache, LARGEST_PRECOMPILED) &&
                     precompile(command, &survey, key, precompiled));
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

/* ---- The device side ---- */

/* Returns the text, a NUL and the macros. The output has the directives among the text, and those
 * before the header are built in. */
static struct text part_text_from_macros(struct arena *arena, const char *line)
{
    const char *header = line ? strstr(line, "/" IMPLICIT_HEADER "\" 1") : NULL;
    if (!header)
        return (struct text){0};

    struct text both, macros;
    FILE *text_stream = text_open(&both), *macro_stream = text_open(&macros);
    fputs("#pragma GCC system_header\n", macro_stream);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        if (end < header)
            continue;
        bool is_macro = starts_with(line, "#define ") || starts_with(line, "#undef ");
        if (is_macro)
            fwrite(line, 1, end + 1 - line, macro_stream);
        else if (!starts_with(line, "#include"))
            fwrite(line, 1, end - line, text_stream);
        fputc('\n', text_stream);
    }
    text_close(arena, &macros, macro_stream);
    fprintf(text_stream, "%c%s", '\0', macros.bytes);
    text_close(arena, &both, text_stream);
    return both;
}

/* A header of macros cannot restore the preprocessor's other state. */
static bool keeps_other_state(struct arena *arena, const struct survey *survey)
{
    static const char *const signs[] = {"__COUNTER__", "once", "push_macro", "poison"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (survey_mentions(arena, survey, signs[i]))
            return true;
    }
    return false;
}

static struct text find_preprocessed(struct header_command *command,
                                     struct architecture architecture)
{
    struct driver *driver = command->driver;
    struct words own = {0};
    host_add_device_side_flags(driver, &own, architecture);
    struct survey survey;
    struct text both = {0};
    if (!settle(command, host_preprocess_device_side(driver, architecture, IMPLICIT_HEADER, false),
                own, &survey) ||
        keeps_other_state(&driver->arena, &survey))
        return both;

    struct cache_key key = header_command_key(command, "preprocessed", survey.stamp);
    if ((both.bytes = cache_read(command->cache, key, &driver->arena, &both.size)))
        return both;
    both = part_text_from_macros(&driver->arena, survey_output(command, &survey));
    if (both.bytes && survey_is_current(&driver->arena, &survey))
        header_command_store(command, key, both);
    return both;
}

struct preprocessed_header header_cache_device_side(struct driver *driver,
                                                    struct architecture architecture)
{
    struct cache cache;
    if (!open_cache(driver, &cache))
        return (struct preprocessed_header){0};
    struct text both =
        find_preprocessed(&(struct header_command){driver, .cache = &cache}, architecture);
    cache_close(&cache);

    const char *path = workspace_path(&driver->workspace, "macros.h");
    size_t size = both.bytes ? strlen(both.bytes) : 0;
    if (!both.bytes ||
        !workspace_write(&driver->workspace, path, both.bytes + size + 1, both.size - size - 1))
        return (struct preprocessed_header){0};
    return (struct preprocessed_header){path, {both.bytes, size}};
}
