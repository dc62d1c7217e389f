/* A memory stream. Its buffer is on the heap, so it is closed if an arena fails meanwhile. */
#include "support/text.h"

#include <stdlib.h>

static void abandon(void *stream, void *argument)
{
    struct text *text = argument;
    fclose(stream);
    free(text->bytes);
}

FILE *text_open(struct text *text)
{
    *text = (struct text){0};
    FILE *stream = open_memstream(&text->bytes, &text->size);
    if (!stream)
        arena_fail();
    arena_add_cleanup(abandon, stream, text);
    return stream;
}

void text_close(struct arena *arena, struct text *text, FILE *stream)
{
    if (fflush(stream) != 0 || ferror(stream))
        arena_fail();
    struct text copy = {arena_substring(arena, text->bytes, text->size), text->size};
    arena_remove_cleanup(stream);
    abandon(stream, text);
    *text = copy;
}
