/* What the back end's steps share. A function goes through them in this order:
 *
 *     legalise.c    rewrites what PTX has no instruction for
 *     layout.c      orders the blocks
 *     select/       replaces each instruction by PTX
 *     registers.c   leaves SSA, and names each value's register
 *     function.c    prints
 *
 * Before those, parameters.c settles how kernels declare their pointers.
 *
 * There is no second IR. A selected instruction is an IR_ASM, like inline PTX: a text with
 * placeholders for its result and its operands. Only phis, extracts, jumps and branches stay as
 * they were.
 */
#ifndef BACKEND_MACHINE_H
#define BACKEND_MACHINE_H

#include "backend/backend.h"
#include "middle/analysis/loops.h"
#include "middle/ir/builder.h"

/* Flags that only the back end uses. */
enum {
    MACHINE_SIGN_EXTENDS = 1 << IR_FLAG_COUNT, /* on a load into a wider register */
    MACHINE_UNIFORM = 2 << IR_FLAG_COUNT,      /* on a branch that splits no warp */
    MACHINE_COPIES = 4 << IR_FLAG_COUNT,       /* on a mov that leaving SSA has added */
};

enum register_class {
    CLASS_PRED,
    CLASS_B16,
    CLASS_B32,
    CLASS_B64,
    CLASS_F32,
    CLASS_F64,
    CLASS_COUNT
};

struct register_class_info {
    const char *prefix, *type;
};

extern const struct register_class_info register_classes[CLASS_COUNT];

enum register_class register_class_of(enum ir_type type);

/* The state for one module. */
struct backend {
    const struct backend_options *options;
    struct diagnostics *diagnostics;
    struct arena *arena;
    FILE *stream;
    unsigned version;           /* of PTX, that the text so far needs: 63 for 6.3 */
    struct table checked_texts; /* of inline PTX */
    struct {
        const char *name; /* or NULL */
        struct location where;
    } unsynchronised; /* a shfl or vote without .sync */
    ARRAY(const struct source_file *) files;
    uint32_t prototype_count;
};

/* The state for one function. */
struct machine {
    struct backend *backend;
    struct ir_function *function;
    struct arena *arena;
    const struct loops *loops;
    ARRAY(const char *) frame; /* the declarations of its slots */
    uint32_t register_counts[CLASS_COUNT];
};

/* Gives the type ptr.global to the parameters that can be declared so. */
void parameters_find_global(struct ir_function *kernel);

void legalise_function(struct ir_function *function);
void layout_function(struct machine *machine);
void select_function(struct machine *machine);
void registers_assign(struct machine *machine);
void function_write(struct backend *backend, struct ir_function *function);
void function_declare(struct backend *backend, const struct ir_function *function);
void globals_write(struct backend *backend, const struct ir_module *module);
void limits_check(struct backend *backend, const struct ir_module *module);

/* Adds a selected instruction. In its text, %0 is the result if there is one. */
struct ir_value *machine_build(struct ir_builder *builder, enum ir_type type, const char *text,
                               uint32_t operand_count, struct ir_value *const *operands);

static inline bool machine_is_inline_asm(const struct ir_value *instruction)
{
    return instruction->opcode == IR_ASM && !instruction->assembly->is_selected;
}

/* Spelling (spell.c) */

const char *spell_symbol(struct backend *backend, const struct ir_symbol *symbol);
const char *spell_linkage(const struct ir_symbol *symbol);
const char *spell_space(enum ir_type pointer); /* ".global"; nothing for a generic pointer */
const char *spell_parameter_name(struct backend *backend, const struct ir_function *function,
                                 uint32_t index);
/* A .param declaration, by nvcc's conventions. */
const char *spell_parameter(struct arena *arena, const struct ir_passing *passing, bool in_kernel,
                            const char *name);
/* "u32", "s32" or "b32", by `kind`; but floats and predicates have only one spelling. */
const char *spell_type(char kind, enum ir_type type);

/* The .target and the .version (targets/features.c) */

void features_require_version(struct backend *backend, unsigned version);

/* Reports inline PTX that the target lacks, and raises the version to what it needs. */
void features_check_asm(struct backend *backend, const struct ir_value *instruction);

/* Reports what the final version no longer has. */
void features_check_version(struct backend *backend);

#endif
