/* The container in which a program carries its device code. */
#ifndef COMPILER_FATBIN_H
#define COMPILER_FATBIN_H

#include "backend/targets/targets.h"
#include "support/diagnostics.h"
#include "support/text.h"

struct ptx_image {
    struct target target;
    struct text text;
    const char *jit_flags; /* options for the driver's assembler */
};

struct ptx_images ARRAY_OF(struct ptx_image);

/* Picks, from the options for ptxas, those that an image must carry: a driver that lacked them
 * would give another result, or fail to launch a kernel. Reports a bad value. */
const char *fatbin_jit_flags(struct arena *arena, const char *const *flags, size_t count,
                             struct diagnostics *diagnostics);

struct text fatbin_pack(struct arena *arena, const struct ptx_images *images);

#endif
