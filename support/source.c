/* Files are known by name from the start, but most are never quoted, so their text is read late. */
#include "support/source.h"

#include "support/prefix.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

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

/* With no byte-order mark, the zeros of the first two characters tell. */
const char *source_wide_encoding(const char *path)
{
    unsigned char start[4];
    FILE *stream = is_regular_file(path) ? fopen(path, "rbe") : NULL;
    if (!stream)
        return NULL;
    size_t size = fread(start, 1, sizeof start, stream);
    fclose(stream);
    if (size < sizeof start)
        return NULL;
    bool is_first_half_zero = !start[0] && !start[1], is_second_half_zero = !start[2] && !start[3];
    if (is_first_half_zero != is_second_half_zero)
        return "UTF-32";
    bool has_mark = memcmp(start, "\xff\xfe", 2) == 0 || memcmp(start, "\xfe\xff", 2) == 0;
    return has_mark || (!start[0] == !start[2] && !start[1] == !start[3] && !start[0] != !start[1])
               ? "UTF-16"
               : NULL;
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

char *source_read(struct arena *arena, const char *path, size_t *size)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return NULL;

    struct stat status;
    size_t length = 0, expected = fstat(fileno(stream), &status) == 0 ? status.st_size : 0;
    char *text = NULL;
    for (size_t capacity = expected + 64; expected < SOURCE_SIZE_LIMIT; capacity *= 2) {
        text = arena_grow(arena, text, length, capacity + 2);
        expected = length += fread(text + length, 1, capacity - length, stream);
        if (length < capacity)
            break;
    }

    int error = expected >= SOURCE_SIZE_LIMIT ? EFBIG : ferror(stream) ? errno : 0;
    fclose(stream);
    if (error) {
        errno = error;
        return NULL;
    }
    if (size)
        *size = length;
    return text;
}
