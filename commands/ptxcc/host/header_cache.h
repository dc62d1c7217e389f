/* Precompiled headers: the implicit header and the standard ones, built once for each host compiler
 * and set of relevant options. If the cache cannot be used, compiling is only slower. */
#ifndef COMMANDS_PTXCC_HOST_HEADER_CACHE_H
#define COMMANDS_PTXCC_HOST_HEADER_CACHE_H

#include "commands/ptxcc/driver.h"

#define CACHED_HEADER "ptxcc-implicit.h"

/* Returns the path of a precompiled CACHED_HEADER, to include in its place; or NULL. It has these
 * standard headers too, if builds often want them. */
const char *header_cache_host_side(struct driver *driver, struct words headers);

#endif
