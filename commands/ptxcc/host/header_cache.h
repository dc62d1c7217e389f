/* The implicit header and the standard ones, read once for each host compiler and set of options
 * that they can see. Where the cache cannot serve, this fails in silence, and compiling is only
 * slower. */
#ifndef COMMANDS_PTXCC_HOST_HEADER_CACHE_H
#define COMMANDS_PTXCC_HOST_HEADER_CACHE_H

#include "commands/ptxcc/driver.h"

#define CACHED_HEADER "ptxcc-implicit.h"

/* Returns the path of a precompiled CACHED_HEADER, to include in its place; or NULL. */
const char *header_cache_host_side(struct driver *driver, const struct input *input);

#endif
