/* A PTX module as it was written, with each name resolved to its declaration.
 *
 * The reader knows the shape of an instruction, but not what its modifiers mean or which operands
 * it takes. That is left to whoever runs it, so a module may hold instructions that nobody can.
 */
#ifndef RUNTIME_PTX_SYNTAX_H
#define RUNTIME_PTX_SYNTAX_H

#include "support/diagnostics.h"

enum ptx_type {
    PTX_NO_TYPE,
#define TYPE(id, text, bits, class, element) PTX_##id,
#include "runtime/ptx/types.def"
#undef TYPE
    PTX_TYPE_COUNT
};

enum ptx_class { PTX_OPAQUE, PTX_PREDICATE, PTX_BITS, PTX_UNSIGNED, PTX_SIGNED, PTX_FLOAT };

struct ptx_type_info {
    const char *text;
    uint32_t bits;
    enum ptx_class class;
    enum ptx_type element;
};

extern const struct ptx_type_info ptx_types[PTX_TYPE_COUNT];

/* Takes the name without its dot. Returns PTX_NO_TYPE if it is not a type's. */
enum ptx_type ptx_find_type(const char *text);

enum ptx_opcode {
#define OPCODE(id, text) PTX_##id,
#include "runtime/ptx/opcodes.def"
#undef OPCODE
    PTX_OPCODE_COUNT
};

extern const char *const ptx_opcode_names[PTX_OPCODE_COUNT];

enum ptx_special {
    PTX_NOT_SPECIAL,
#define REGISTER(id, pattern) PTX_SPECIAL_##id,
#include "runtime/ptx/special_registers.def"
#undef REGISTER
    PTX_SPECIAL_COUNT
};

enum ptx_space { PTX_GENERIC, PTX_REG, PTX_CONST, PTX_GLOBAL, PTX_LOCAL, PTX_PARAM, PTX_SHARED };
enum ptx_linkage { PTX_PRIVATE, PTX_EXTERN, PTX_WEAK, PTX_VISIBLE };

enum ptx_operand_kind {
    PTX_INTEGER,
    PTX_SINGLE,  /* 0f3f800000 */
    PTX_DOUBLE,  /* 1.0 or 0d3ff0000000000000 */
    PTX_NAME,    /* name, !name, name+4, name.x, name[item], generic(name) */
    PTX_SINK,    /* _ */
    PTX_ADDRESS, /* [item] or [texture, coordinates] */
    PTX_VECTOR,  /* {items} */
    PTX_LIST,    /* (items) */
    PTX_PAIR,    /* item|item */
};

struct ptx_operands ARRAY_OF(struct ptx_operand *);

struct ptx_operand {
    enum ptx_operand_kind kind;
    struct location where;
    uint64_t bits; /* a constant, or the offset from a name */
    bool is_unsigned;

    const char *name;
    const char *component;     /* "x" in %tid.x, or NULL */
    struct ptx_symbol *symbol; /* NULL for a special register */
    enum ptx_special special;
    bool is_negated, is_generic;
    uint64_t byte_mask; /* 0xff00(name), which picks a byte of an address; else 0 */

    struct ptx_operands items; /* a name has one if a register is its index */
};

static inline bool ptx_is_constant(const struct ptx_operand *operand)
{
    return operand->kind <= PTX_DOUBLE;
}

/* A .loc directive. */
struct ptx_line {
    uint64_t file_number;
    struct location where;
    struct ptx_line *inlined_at; /* or NULL */
};

struct ptx_instruction {
    enum ptx_opcode opcode;
    const char *text; /* "ld.global.f32" */
    ARRAY(const char *) modifiers;
    struct ptx_operand *guard; /* or NULL */
    struct ptx_operands operands;
    struct location where;
    struct ptx_line *line; /* or NULL */
    struct ptx_scope *scope;
};

/* One scalar of a variable's initialiser. */
struct ptx_initial_value {
    uint64_t element;
    struct ptx_operand *value;
};

struct ptx_variable {
    enum ptx_space space;
    enum ptx_type type;
    uint32_t vector_length; /* 1 for a scalar */
    uint32_t alignment;
    uint64_t size; /* in bytes; 0 for name[] */
    bool is_managed;
    ARRAY(struct ptx_initial_value) initial_values;
};

struct ptx_symbols ARRAY_OF(struct ptx_symbol *);

struct ptx_function {
    bool is_kernel, has_body;
    struct ptx_symbols results, parameters;
    struct ptx_symbols locals; /* all that it declares, results and parameters too */
    ARRAY(struct ptx_instruction) instructions;
    struct ptx_symbols references; /* the module's names that it uses, once each */
    bool calls_indirectly;
    uint32_t max_block[3], required_block[3]; /* .maxntid and .reqntid, or zero */
    bool needs_clusters;
};

enum ptx_symbol_kind { PTX_VARIABLE, PTX_FUNCTION, PTX_LABEL, PTX_TARGETS, PTX_PROTOTYPE };

struct ptx_symbol {
    enum ptx_symbol_kind kind;
    const char *name;
    struct location where;
    struct ptx_module *module;
    struct ptx_function *owner; /* NULL at the module's level */
    uint32_t index;             /* in the owner's locals */
    uint32_t position;          /* how many of the owner's instructions come before it */
    enum ptx_linkage linkage;
    bool is_used, is_address_taken;

    /* What the name stands for: itself, until the linker finds it in another module. */
    struct ptx_symbol *definition;

    union {
        struct ptx_variable variable;
        struct ptx_function function; /* or a prototype */
        struct ptx_operands targets;  /* of .branchtargets or .calltargets */
    };
};

struct ptx_module {
    uint32_t index;           /* among the modules linked with it */
    uint32_t version, target; /* 63 for 6.3, and 75 for sm_75 */
    bool forbids_contraction; /* by `.target debug`, or by the options that came with it */
    struct ptx_symbols symbols;
};

enum { PTX_NEWEST_VERSION = 99 };

/* Reads a module into the arena of `sources`. Returns NULL after reporting errors. */
struct ptx_module *ptx_read(struct source_set *sources, struct diagnostics *diagnostics,
                            const char *name, const char *text, size_t size);

/* Sets the definition of every name that the modules share. `is_built_in` says which functions
 * need none. Returns false after reporting errors. */
bool ptx_link(struct arena *arena, struct diagnostics *diagnostics, struct ptx_module **modules,
              size_t count, bool (*is_built_in)(const char *name));

/* Whether a function or variable has a body or storage, here or in a module linked with it. */
bool ptx_is_defined(const struct ptx_symbol *symbol);

/* Where its author would look for an instruction: the source line, outside any library header
 * that it was inlined from, or without line information the line of PTX. */
struct location ptx_source_location(const struct ptx_instruction *instruction);

bool ptx_instruction_has(const struct ptx_instruction *instruction, const char *modifier);

/* Whether its first operand is what it writes. */
bool ptx_instruction_has_result(const struct ptx_instruction *instruction);

/* The size by which an index into an array is scaled. */
uint64_t ptx_element_size(const struct ptx_variable *variable);

/* Whether a constant may stand for a value of `type`, and its bits as one. */
bool ptx_constant_suits(const struct ptx_operand *constant, enum ptx_type type);
uint64_t ptx_constant_bits(const struct ptx_operand *constant, enum ptx_type type);

#endif
