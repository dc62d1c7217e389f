/* The container in which a program carries its device code. */
#ifndef COMMANDS_PTXCC_OBJECT_FATBIN_H
#define COMMANDS_PTXCC_OBJECT_FATBIN_H

#include "commands/ptxcc/options/architecture.h"
#include "support/text.h"

struct ptx_image {
    struct architecture architecture;
    struct text text;
    const char *jit_flags; /* options for the driver's assembler */
};

struct ptx_images ARRAY_OF(struct ptx_image);

struct text fatbin_pack(struct arena *arena, const struct ptx_images *images);

#endif
