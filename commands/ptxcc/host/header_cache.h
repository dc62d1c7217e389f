/* The implicit header, precompiled once for each host compiler and set of options. */
#ifndef COMMANDS_PTXCC_HOST_HEADER_CACHE_H
#define COMMANDS_PTXCC_HOST_HEADER_CACHE_H

#include "commands/ptxcc/driver.h"

/* Returns a folder that holds it, to go first on the include path. Returns NULL, in silence, if it
 * cannot be had; compiling is then only slower. */
const char *header_cache_folder(struct driver *driver);

#endif
