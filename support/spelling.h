/* Finds the name that someone probably meant. */
#ifndef SUPPORT_SPELLING_H
#define SUPPORT_SPELLING_H

#include <stdint.h>

/* Set `written`, zero the rest, and offer each candidate. */
struct spelling {
    const char *written;
    const char *nearest; /* NULL while no candidate is close enough to suggest */
    uint32_t distance;
};

void spelling_consider(struct spelling *spelling, const char *candidate);

#endif
