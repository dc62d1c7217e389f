/* C++ names, made short enough to read. */
#ifndef SUPPORT_NAMES_H
#define SUPPORT_NAMES_H

#include "support/arena.h"

/* Returns the text with each long list of template arguments abridged, and without the namespaces
 * that only hold a library's version. */
const char *names_shorten(struct arena *arena, const char *text);

/* The same for a demangled function. If that is still long, its result and parameters go. */
const char *names_shorten_function(struct arena *arena, const char *text);

#endif
