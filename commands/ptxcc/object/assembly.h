/* The assembly that the host compiler made of the rewritten source. */
#ifndef COMMANDS_PTXCC_OBJECT_ASSEMBLY_H
#define COMMANDS_PTXCC_OBJECT_ASSEMBLY_H

#include "frontend/frontend.h"

struct host_symbol {
    const char *name;
    const char *new_name;   /* what to call it from now on; at first its name */
    const char *definition; /* the line of its label; NULL if the file has none */
    bool is_weak;
    bool is_made_local; /* its .globl is dropped */
};

struct kernel_stub {
    struct host_symbol *function, *slot;
    uint32_t definition; /* the rewrite's number for the kernel that it is an instance of */
    struct parameter_layouts parameters;
    bool has_code; /* for some architecture */
};

struct assembly {
    struct arena *arena;
    const char *text;
    struct table symbols;
    ARRAY(struct kernel_stub) stubs;
    ARRAY(const char *) instances; /* the symbols that may be of a variable template */
    bool is_changed;
};

struct assembly assembly_read(struct arena *arena, const char *text);

/* Returns the symbol if this file defines it, or NULL. */
struct host_symbol *assembly_find(const struct assembly *assembly, const char *name);

/* Returns NULL if the function is no kernel's stub. */
const struct kernel_stub *assembly_find_stub(const struct assembly *assembly,
                                             const struct host_symbol *function);

/* Keeps the linker from confusing the symbol with one of the same name in another file. `tag` is
 * unique to this file. */
void assembly_make_private(struct assembly *assembly, struct host_symbol *symbol, const char *tag);

void assembly_write(const struct assembly *assembly, FILE *stream);

#endif
