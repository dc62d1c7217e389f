/* Tests how a string begins. */
#ifndef SUPPORT_PREFIX_H
#define SUPPORT_PREFIX_H

#include <stdbool.h>
#include <string.h>

static inline bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

#endif
