/* GCC reports a mistake in a functor with pages of Thrust's templates, and the user's line
 * somewhere among them. We put that line first, as the front end does for its own errors:
 *
 *     thrust/a.h: In instantiation of '...':
 *     thrust/b.h:5:3:   required from '...'
 *     a.cu:9:5:   required from here
 *     thrust/a.h:7:1: error: no match for ...
 *
 *  => a.cu:9:5: error: no match for ...
 *     thrust/a.h:7:1: note: the library meets the error here
 *
 * A line that is none of these is printed as it is.
 */
#include "commands/ptxcc/host/messages.h"

#include "support/names.h"
#include "support/prefix.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LIBRARY_NOTES = 2 };

struct reader {
    struct driver *driver;
    struct location user_place;    /* the user's innermost line in the present instantiation */
    struct location last_reported; /* for the latest error in a library */
    uint32_t library_notes;        /* of the present message */
    bool is_hiding;                /* the present message, with its notes */
    bool shows_quote;              /* under the latest line */
};

/* Reads the `path:line:column: ` or `path: ` that a line begins with, and returns what follows. */
static const char *read_place(struct reader *reader, const char *line, struct location *place)
{
    for (const char *colon = line; (colon = strchr(colon, ':')); colon++) {
        place->file = table_find(&reader->driver->sources.by_path, line, colon - line);
        if (!place->file)
            continue;
        char *rest = (char *)colon;
        place->line = isdigit((unsigned char)rest[1]) ? strtoul(rest + 1, &rest, 10) : 0;
        place->column = *rest && isdigit((unsigned char)rest[1]) ? strtoul(rest + 1, &rest, 10) : 0;
        return starts_with(rest, ": ") ? rest + 2 : NULL;
    }
    return NULL;
}

/* Leaves out each ` [with T = ...]`. */
static const char *shorten(struct arena *arena, const char *text)
{
    for (const char *start; (start = strstr(text, " [with "));) {
        const char *end = start + 2;
        for (int depth = 1; *end && depth > 0; end++)
            depth += (*end == '[') - (*end == ']');
        text = arena_format(arena, "%.*s%s", (int)(start - text), text, end);
    }
    return names_shorten(arena, text);
}

static void print_line(struct reader *reader, const char *line, bool is_shown)
{
    reader->shows_quote = is_shown;
    if (is_shown)
        fprintf(stderr, "%s\n", shorten(&reader->driver->arena, line));
}

/* One mistake makes many errors in a library, and the first says the most. */
static void print_library_error(struct reader *reader, struct location place, const char *text)
{
    struct driver *driver = reader->driver;
    reader->shows_quote = false;
    reader->is_hiding = reader->last_reported.file == reader->user_place.file &&
                        reader->last_reported.line == reader->user_place.line;
    if (reader->is_hiding)
        return;
    reader->last_reported = reader->user_place;
    diagnose_error(&driver->diagnostics, reader->user_place, "%s", shorten(&driver->arena, text));
    diagnose_note(&driver->diagnostics, place, "the library meets the error here");
}

static void read_line(struct reader *reader, const char *line)
{
    struct location place;
    const char *text = read_place(reader, line, &place);
    bool is_in_library = text && location_is_in_library(place);
    if (!text) {
        const char *start = line + strspn(line, " ");
        bool is_inclusion = starts_with(line, "In file included from ") ||
                            (start > line && starts_with(start, "from "));
        if (!is_inclusion && (reader->shows_quote || start[strspn(start, "0123456789+ ")] != '|'))
            fprintf(stderr, "%s\n", line);
    } else if (place.line == 0) { /* In instantiation of ..., In function ..., At global scope */
        reader->user_place = (struct location){0};
        print_line(reader, line, !is_in_library);
    } else if (*text == ' ') { /* required from ... */
        if (!is_in_library && !reader->user_place.file)
            reader->user_place = place;
    } else if (starts_with(text, "note: ")) {
        print_line(reader, line,
                   !reader->is_hiding &&
                       (!is_in_library || reader->library_notes++ < MOST_LIBRARY_NOTES));
    } else if (starts_with(text, "error: ") && is_in_library && reader->user_place.file) {
        reader->library_notes = 0;
        print_library_error(reader, place, text + strlen("error: "));
    } else {
        reader->library_notes = 0;
        reader->is_hiding = false;
        print_line(reader, line, true);
        if (reader->user_place.file)
            diagnose_note(&reader->driver->diagnostics, reader->user_place, "it is needed here");
    }
}

void host_messages_print(struct driver *driver, const char *messages)
{
    struct reader reader = {.driver = driver};
    char *rest = arena_string(&driver->arena, messages);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));)
        read_line(&reader, line);
}
