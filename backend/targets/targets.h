/* The architectures that PTX can be written for. */
#ifndef BACKEND_TARGETS_TARGETS_H
#define BACKEND_TARGETS_TARGETS_H

#include <stdbool.h>
#include <stddef.h>

/* sm_90a is {90, 'a'}. The suffix is 'a' for PTX that runs on that one GPU, 'f' for PTX that runs
 * on its family, and otherwise 0. */
struct target {
    unsigned number;
    char suffix;
};

bool target_exists(struct target target);

/* The number of each target in rising order, and 0 past the last. Former names are left out. */
unsigned target_listed(size_t index);

/* The lowest .version that has the target: 63 for 6.3. */
unsigned target_version(struct target target);

/* Whether code for `target` may use what `base` has. */
bool target_includes(struct target target, struct target base);

#endif
