/* To a compiler, a function that we lack is merely undeclared, which looks like the user's mistake.
 * Declaring hundreds of names only to refuse them would slow every compilation. So we look for them
 * in the source instead, and only after it has failed to compile.
 */
#include "commands/ptxcc/absent/absent.h"

#include "commands/ptxcc/host/compiler.h"
#include "support/prefix.h"

#include <ctype.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *start, *what;
} headers[] = {
#define HEADER(start, what) {start, what},
#define NAMES(what, patterns)
#include "commands/ptxcc/absent/absent.def"
};

static const struct {
    const char *what, *patterns;
} features[] = {
#define HEADER(start, what)
#define NAMES(what, patterns) {what, patterns},
#include "commands/ptxcc/absent/absent.def"
};

/* Headers */

/* Returns NULL unless the header, whose name begins the text, is one that we lack. */
static const char *library_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        if (*name == *headers[i].start && starts_with(name, headers[i].start))
            return headers[i].what;
    }
    return NULL;
}

void absent_explain_header(struct driver *driver, const char *name)
{
    const char *library = library_of(name);
    if (!library)
        return;
    driver->diagnostics.error_limit = 0; /* this may be the reason for all the others */
    driver_error(driver, "the program uses %s, which ptxcc does not support", library);
}

const char *absent_find_header_read(const struct driver *driver)
{
    ARRAY_FOR_EACH(file, &driver->sources.files) {
        const char *slash = (*file)->is_system ? strrchr((*file)->path, '/') : NULL;
        if (slash && library_of(slash + 1))
            return slash + 1;
    }
    return NULL;
}

const char *absent_find_header_included(struct driver *driver, const char *path)
{
    struct source_file *file = source_file(&driver->sources, path);
    const char *line;
    for (uint32_t number = 1; (line = source_line(file, number)); number++) {
        const char *opening = starts_with(line, "#include") ? strpbrk(line, "<\"") : NULL;
        if (opening && library_of(opening + 1))
            return opening + 1;
    }
    return NULL;
}

/* A toolkit's headers lie in its include folder, or in crt/ there. */
bool absent_is_toolkit_error(struct driver *driver, const char *messages)
{
    const char *error = strstr(messages, " error: ");
    if (!error)
        return false;
    const char *line = memrchr(messages, '\n', error - messages);
    line = line ? line + 1 : messages;
    char *folder = dirname(arena_substring(&driver->arena, line, strcspn(line, ":")));
    const char *last = strrchr(folder, '/');
    if (last && strcmp(last, "/crt") == 0)
        folder = dirname(folder);
    return !starts_with(folder, driver->toolkit) && host_is_toolkit_folder(driver, folder);
}

/* Names */

struct search {
    struct driver *driver;
    struct words patterns[COUNT_OF(features)]; /* emptied once the feature is reported */
    struct table seen;
    struct location place;
    bool is_in_system_header;
};

static void check_name(struct search *search, const char *start, size_t length)
{
    struct driver *driver = search->driver;
    void **seen = table_slot(&driver->arena, &search->seen, start, length);
    if (*seen)
        return;
    const char *name = *seen = arena_substring(&driver->arena, start, length);
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        ARRAY_FOR_EACH(pattern, &search->patterns[i]) {
            if (fnmatch(*pattern, name, 0) != 0)
                continue;
            /* The preprocessor has moved it, so its column is sought in the line as written. */
            struct location place = search->place;
            const char *line = source_line(place.file, place.line);
            const char *written = line ? strstr(line, name) : NULL;
            place.column = written ? written - line + 1 : 1;
            diagnose_error(&driver->diagnostics, place, "'%s': ptxcc does not support %s", name,
                           features[i].what);
            search->patterns[i].count = 0;
            return;
        }
    }
}

/* Steps over a string literal or a path, and returns its end. */
static const char *skip_quoted(const char *next)
{
    for (next++; *next && *next != '"' && *next != '\n'; next++)
        next += *next == '\\' && next[1];
    return next + (*next == '"');
}

/* The header may have been found in NVIDIA's toolkit, and then seldom fits with ours. */
static void check_inclusion(struct search *search)
{
    const char *line = source_line(search->place.file, search->place.line);
    const char *opening = line ? strpbrk(line, "<\"") : NULL;
    if (opening)
        absent_explain_header(search->driver, opening + 1);
}

/* # 12 "path" flags, where flag 1 marks the start of a file, and 3 a system header */
static void read_marker(struct search *search, const char *line)
{
    char *path;
    uint32_t number = strtoul(line + 1, &path, 10);
    path += *path == ' ';
    const char *flags = skip_quoted(path);
    if (search->place.file && !search->is_in_system_header && starts_with(flags, " 1 3"))
        check_inclusion(search);
    search->place.line = number;
    search->is_in_system_header = memchr(flags, '3', strcspn(flags, "\n"));

    char *plain = arena_allocate(&search->driver->arena, flags - path + 1), *end = plain;
    for (const char *next = path + 1; next < flags - 1; next++)
        *end++ = *(next += *next == '\\');
    search->place.file = source_file(&search->driver->sources, plain);
}

static void search_line(struct search *search, const char *next)
{
    while (*next && *next != '\n') {
        size_t length = 0;
        while (isalnum((unsigned char)next[length]) || next[length] == '_')
            length++;
        if (length)
            check_name(search, next, length);
        next = length ? next + length : *next == '"' ? skip_quoted(next) : next + 1;
    }
}

void absent_explain_names(struct driver *driver, const char *source)
{
    struct search search = {.driver = driver};
    for (size_t i = 0; i < COUNT_OF(features); i++)
        search.patterns[i] = words_split(&driver->arena, features[i].patterns, " ");
    driver->diagnostics.error_limit = 0; /* these may be the reason for all the others */

    for (const char *line = source, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (starts_with(line, "# ") && isdigit((unsigned char)line[2])) {
            read_marker(&search, line);
            continue;
        }
        if (search.place.file && !search.is_in_system_header)
            search_line(&search, line);
        search.place.line++;
    }
}
