/* What a kernel needs of an SM, together with the functions that it calls. */
#ifndef BACKEND_RESOURCES_H
#define BACKEND_RESOURCES_H

#include "middle/ir/ir.h"

#include <stdio.h>

/* The module's ids must be up to date. Zero the rest. */
struct reach {
    const struct ir_module *module;
    struct arena *arena;
    const struct ir_function **seen_by; /* for each function and variable: the last kernel */
    ARRAY(const struct ir_function *) functions; /* that the latest kernel reaches, itself first */
    uint64_t shared_size;                        /* of the variables that those use */
};

void resources_follow(struct reach *reach, const struct ir_function *kernel);

/* Prints estimates for each kernel of an optimised module, in the manner of `ptxas -v`. */
void resources_print(struct ir_module *module, FILE *stream);

/* The offset at which a variable ends, if it is placed after `total` bytes of others. */
static inline uint64_t resources_append(uint64_t total, uint64_t size, uint32_t alignment)
{
    return ((total + alignment - 1) & -(uint64_t)alignment) + size;
}

#endif
