/* A memory stream. Its buffer is on the heap, so it is closed if an arena fails meanwhile.
 * glibc's open_memstream is not safe here: when its buffer cannot grow, it drops text and sets no
 * error.
 */
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

static size_t capacity_for(size_t size)
{
    size_t capacity = BUFSIZ;
    while (capacity < size)
        capacity *= 2;
    return capacity;
}

static ssize_t append(void *cookie, const char *bytes, size_t size)
{
    struct text *text = cookie;
    if (!text->bytes || text->size + size > capacity_for(text->size)) {
        char *larger = realloc(text->bytes, capacity_for(text->size + size));
        if (!larger)
            return 0;
        text->bytes = larger;
    }
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    return (ssize_t)size;
}

static void abandon(void *stream, void *argument)
{
    struct text *text = argument;
    fclose(stream);
    free(text->bytes);
}

FILE *text_open(struct text *text)
{
    *text = (struct text){0};
    FILE *stream = fopencookie(text, "w", (cookie_io_functions_t){.write = append});
    if (!stream)
        arena_fail();
    arena_add_cleanup(abandon, stream, text);
    return stream;
}

void text_close(struct arena *arena, struct text *text, FILE *stream)
{
    if (fflush(stream) != 0 || ferror(stream))
        arena_fail();
    struct text copy = {arena_substring(arena, text->bytes ? text->bytes : "", text->size),
                        text->size};
    arena_remove_cleanup(stream);
    abandon(stream, text);
    *text = copy;
}
