/* Text that is built by printing to a stream, and kept in an arena. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include "support/arena.h"

#include <stdio.h>

struct text {
    char *bytes; /* with a NUL after them */
    size_t size;
};

/* The text must stay where it is until the stream is closed, and is valid from then on. Running out
 * of memory fails as it does in an arena. */
FILE *text_open(struct text *text);
void text_close(struct arena *arena, struct text *text, FILE *stream);

#endif
