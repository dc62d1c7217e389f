/* A memory stream fails only when memory runs out, which ends the process as it does in an arena.
 */
#include "commands/ptxcc/system/text.h"

#include <err.h>
#include <stdlib.h>

FILE *text_open(struct text *text)
{
    FILE *stream = open_memstream(&text->bytes, &text->size);
    if (!stream)
        errx(EXIT_FAILURE, "out of memory");
    return stream;
}

void text_close(struct arena *arena, struct text *text, FILE *stream)
{
    if (ferror(stream) || fclose(stream) != 0)
        errx(EXIT_FAILURE, "out of memory");
    char *buffer = text->bytes;
    text->bytes = arena_substring(arena, buffer, text->size);
    free(buffer);
}
