/* Source files, and places in them. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "support/array.h"
#include "support/table.h"

#include <stdbool.h>

struct source_file {
    const char *path;
    bool is_system; /* a header of the system's, or one of ours */
    bool is_cccl;   /* a header of Thrust, CUB or libcu++, however it was found */

    /* The rest is private: the text is read when a line of it is first wanted. */
    struct arena *arena;
    bool is_read;
    ARRAY(const char *) lines;
};

/* Lines and columns count from 1, columns in bytes. A zeroed location is nowhere. */
struct location {
    struct source_file *file;
    uint32_t line, column;
};

/* Whether the place is in code that the user did not write. */
static inline bool location_is_in_library(struct location location)
{
    return location.file && (location.file->is_system || location.file->is_cccl);
}

/* A zeroed location is neither in a library nor in the user's code. */
static inline bool location_is_users(struct location location)
{
    return location.file && !location_is_in_library(location);
}

/* The files of one compilation. Set `arena`, and zero the rest. */
struct source_set {
    struct arena *arena;
    struct table by_path;
    ARRAY(struct source_file *) files; /* in the order that they were first named */
};

/* Returns the set's one record for `path`. The file need not exist. */
struct source_file *source_file(struct source_set *set, const char *path);

/* Gives the file this text, in place of what is on disk. */
void source_set_text(struct source_file *file, const char *text, size_t size);

/* Returns a line without its ending, or NULL if there is no such line. */
const char *source_line(struct source_file *file, uint32_t line);

/* Returns the length of the byte-order mark that the text starts with, or 0. */
size_t source_mark_length(const char *text);

/* These return an error message if the text is in UTF-16 or UTF-32, which nothing here reads, and
 * otherwise NULL. The second reads only the file's start, and passes what is no regular file. */
const char *source_check_encoding(struct arena *arena, const char *path, const char *text,
                                  size_t size);
const char *source_check_file_encoding(struct arena *arena, const char *path);

enum { SOURCE_SIZE_LIMIT = 1 << 30, SOURCE_PADDING = 16 };

/* Reads a whole file that is shorter than the limit, and puts SOURCE_PADDING NULs after it.
 * Returns NULL, with errno set, on failure. `size` may be NULL. */
char *source_read(struct arena *arena, const char *path, size_t *size);

struct stat;
char *source_read_with_status(struct arena *arena, const char *path, size_t *size,
                              struct stat *status);

#endif
