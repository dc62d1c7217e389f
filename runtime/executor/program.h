/* The private state of a program: linked modules, with their variables in memory. */
#ifndef RUNTIME_EXECUTOR_PROGRAM_H
#define RUNTIME_EXECUTOR_PROGRAM_H

#include "runtime/executor/device.h"

struct program {
    struct device *device;
    const struct program *first; /* whose managed variables it uses, or NULL */
    pthread_mutex_t lock;        /* for the arena, once the program is linked */
    struct arena arena;
    struct source_set sources;

    ARRAY(struct program_kernel *) kernels;
    ARRAY(struct program_variable) variables;
    struct table kernels_by_name, variables_by_name;
    struct ptx_symbols callable;    /* the functions whose addresses are taken, in that order */
    struct pointer_table addresses; /* of those, and of variables in global memory */
    struct pointer_table kernels_by_symbol; /* those whose addresses are taken */
    struct pointer_table explained;         /* the instructions that have had a message */
    u64 error_strings;                      /* see nested/queries.c; or 0 */
};

struct program_kernel {
    struct kernel kernel; /* first, so that a pointer to it leads here */
    struct program *program;
    struct ptx_symbol *symbol;
    struct ptx_symbols functions;                /* all that it may call, and itself first */
    struct ptx_symbols shared;                   /* the .shared variables of those */
    const struct code *_Atomic code;             /* NULL until it is decoded */
    struct variant *_Atomic variants;            /* see native/versions.h */
    _Atomic u64 launched_blocks, drifted_blocks; /* see run/drift.c */
};

static inline struct program_kernel *program_kernel_of(const struct kernel *kernel)
{
    return (struct program_kernel *)kernel;
}

/* The address of a function, or of a .global or .const variable; else 0. */
static inline u64 program_address_of(const struct program *program, const struct ptx_symbol *symbol)
{
    return (u64)pointer_table_find(&program->addresses, symbol->definition);
}

/* The kernel that device code has this address for, or NULL. */
const struct kernel *program_kernel_at(const struct program *program, u64 address);

/* Gives a variable the next aligned offset from `end`, and moves that past it. */
static inline u64 place_variable(u64 *end, const struct ptx_variable *variable)
{
    u64 offset = round_up(*end, variable->alignment);
    *end = offset + variable->size;
    return offset;
}

#endif
