/* Files are known by name from the start, but most are never quoted, so they are read lazily. */
#include "support/source.h"

#include "support/prefix.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct source_file *source_file(struct source_set *set, const char *path)
{
    struct source_file *file = table_find_string(&set->by_path, path);
    if (!file) {
        file = ARENA_NEW(set->arena, struct source_file);
        file->path = arena_string(set->arena, path);
        file->arena = set->arena;
        *table_slot_string(set->arena, &set->by_path, file->path) = file;
        ARRAY_PUSH(set->arena, &set->files, file);
    }
    return file;
}

size_t source_mark_length(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return starts_with(text, mark) ? strlen(mark) : 0;
}

/* A line marker can name anything, and a pipe or a device might never end. */
static bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Without a byte-order mark, the zero bytes in the first two characters show the encoding. */
static const char *wide_encoding(const char *start, size_t size)
{
    if (size < 4)
        return NULL;
    bool is_first_half_zero = !start[0] && !start[1], is_second_half_zero = !start[2] && !start[3];
    if (is_first_half_zero != is_second_half_zero)
        return "UTF-32";
    bool has_mark = memcmp(start, "\xff\xfe", 2) == 0 || memcmp(start, "\xfe\xff", 2) == 0;
    return has_mark || (!start[0] == !start[2] && !start[1] == !start[3] && !start[0] != !start[1])
               ? "UTF-16"
               : NULL;
}

const char *source_check_encoding(struct arena *arena, const char *path, const char *text,
                                  size_t size)
{
    const char *encoding = wide_encoding(text, size);
    return encoding ? arena_format(arena, "'%s' is encoded in %s; save it as UTF-8", path, encoding)
                    : NULL;
}

const char *source_check_file_encoding(struct arena *arena, const char *path)
{
    char start[4];
    FILE *stream = is_regular_file(path) ? fopen(path, "rbe") : NULL;
    if (!stream)
        return NULL;
    size_t size = fread(start, 1, sizeof start, stream);
    fclose(stream);
    return source_check_encoding(arena, path, start, size);
}

void source_set_text(struct source_file *file, const char *text, size_t size)
{
    char *line = arena_substring(file->arena, text, size);
    const char *end = line + size;
    line += source_mark_length(line);

    file->is_read = true;
    file->lines.count = 0;
    while (line < end) {
        ARRAY_PUSH(file->arena, &file->lines, line);
        while (line < end && *line != '\r' && *line != '\n')
            line++;
        size_t ending = line[0] == '\r' && line[1] == '\n' ? 2 : 1;
        *line = '\0';
        line += ending;
    }
}

const char *source_line(struct source_file *file, uint32_t line)
{
    if (!file->is_read) {
        struct arena scratch = {0};
        size_t size = 0;
        const char *text =
            is_regular_file(file->path) ? source_read(&scratch, file->path, &size) : NULL;
        source_set_text(file, text ? text : "", size);
        arena_release(&scratch);
    }
    return line >= 1 && line <= file->lines.count ? file->lines.items[line - 1] : NULL;
}

static void close_descriptor(void *descriptor, void *unused)
{
    (void)unused;
    close(*(int *)descriptor);
}

/* A pipe, or a file under /proc, does not tell its size. */
static char *read_all(struct arena *arena, int descriptor, const struct stat *status, size_t *size)
{
    char *text = NULL;
    size_t expected = S_ISREG(status->st_mode) ? status->st_size : 0, capacity = 0;
    for (*size = 0; expected < SOURCE_SIZE_LIMIT && *size < SOURCE_SIZE_LIMIT;) {
        if (*size == capacity) {
            capacity = 2 * capacity + expected + 64;
            text = arena_grow(arena, text, *size, capacity + SOURCE_PADDING);
        }
        ssize_t count = read(descriptor, text + *size, capacity - *size);
        if (count < 0 && errno != EINTR)
            return NULL;
        *size += count > 0 ? count : 0;
        if (count == 0 || (count > 0 && *size == expected))
            return text;
    }
    errno = EFBIG;
    return NULL;
}

char *source_read_with_status(struct arena *arena, const char *path, size_t *size,
                              struct stat *status)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    arena_add_cleanup(close_descriptor, &descriptor, NULL);
    char *text = fstat(descriptor, status) == 0 ? read_all(arena, descriptor, status, size) : NULL;
    arena_remove_cleanup(&descriptor);
    int error = errno;
    close(descriptor);
    errno = error;
    return text;
}

char *source_read(struct arena *arena, const char *path, size_t *size)
{
    size_t length;
    char *text = source_read_with_status(arena, path, &length, &(struct stat){0});
    if (text && size)
        *size = length;
    return text;
}
