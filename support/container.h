/* What a container, or any other control group, lets this process use. */
#ifndef SUPPORT_CONTAINER_H
#define SUPPORT_CONTAINER_H

#include <stdint.h>

/* These return UINT64_MAX for no limit. /proc and /sys are sought in `root`, which is "" outside
 * tests. */
uint64_t container_memory(const char *root);
uint64_t container_processors(const char *root); /* rounded up */

#endif
