/* The module while it is being built: its symbols, and what each stands for.
 *
 * A symbol is declared when code first mentions it, and defined when a root reaches it or a
 * constant needs it. Only those that a root reaches get their names and stay.
 */
#ifndef FRONTEND_LOWER_MODULE_MODULE_H
#define FRONTEND_LOWER_MODULE_MODULE_H

#include "frontend/lower/lower.h"
#include "middle/ir/builder.h"

/* Why something is not a constant, as the end of a sentence. If `reason` is NULL, an error has been
 * reported already. */
struct not_constant {
    const char *reason;
    struct location location;
};

enum problem_kind {
    PROBLEM_ALWAYS,
    PROBLEM_IF_NEEDED, /* an error if a kernel or another file needs the code */
    PROBLEM_IF_SHARED, /* a long double: an error if the host can reach one */
    PROBLEM_WARNING,
};

/* A deferred error: something that device code cannot do. It is reported only if its marker
 * instruction is reachable. */
struct problem {
    enum problem_kind kind;
    const struct ir_value *marker;
    const char *message; /* NULL if it has been reported */
};

struct reference {
    struct item *target;
    struct location location;
};

/* One symbol. With neither a function nor a variable, it is compiler-generated, as a string is. */
struct item {
    struct ir_symbol *symbol;
    struct function *function;
    struct variable *variable;
    const char *name; /* of a compiler-generated symbol */
    enum progress progress;

    ARRAY(struct problem) problems;       /* of a function */
    bool has_value;                       /* of a global: its initial bytes are known */
    struct not_constant why_not_constant; /* if they are not */
    /* The only reason: it holds the address of a local or shared variable. */
    bool holds_non_static_address;

    bool is_reached, is_needed; /* from any root; from a kernel or another file */
    const struct item *user;    /* the first to reach it */
    struct location use;
    ARRAY(struct reference) references;
};

struct item_list ARRAY_OF(struct item *);

struct lowering {
    struct checker *checker;
    struct arena *arena;
    struct ir_module *module;
    struct item_list items[2]; /* by is_function, and then by id */
    struct table strings;
    struct table dynamic_shared;   /* `extern __shared__` arrays, by name */
    struct pointer_table vtables;  /* by record */
    struct table template_objects; /* by type and bytes */
    struct ir_function *vprintf, *trampoline;

    struct table name_counts; /* how many symbols have asked for each name */
};

/* Symbols (symbols.c) */

static inline struct item *item_of(const struct lowering *lowering, const struct ir_symbol *symbol)
{
    return lowering->items[symbol->is_function].items[symbol->id];
}

/* These two make compiler-generated symbols. The name need not be unique. */
struct ir_function *symbols_add_function(struct lowering *lowering, const char *name,
                                         const struct ir_signature *signature);
struct ir_global *symbols_add_table(struct lowering *lowering, const char *name,
                                    const uint8_t *bytes, uint64_t size, uint32_t alignment);

struct ir_function *symbols_function(struct lowering *lowering, struct function *function);
struct ir_global *symbols_variable(struct lowering *lowering, struct variable *variable);
struct ir_global *symbols_string(struct lowering *lowering, const struct expression *string);

/* Whether the driver supplies the function: malloc, for example. */
bool function_is_system_call(const struct function *function);

/* Whether the variable is an array whose size the launch gives. */
bool variable_is_dynamic_shared(const struct variable *variable);

uint32_t variable_alignment(struct lowering *lowering, const struct variable *variable);

/* Types and calling conventions (conventions.c) */

/* The type of a scalar in a register, and in memory. They differ only for bool. */
enum ir_type lower_type(const struct type *type);
enum ir_type lower_stored_type(const struct type *type);

static inline bool type_is_object(const struct type *type)
{
    return type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY;
}

/* Whether an object of this type holds one, or leads to one through pointers. */
bool type_reaches_long_double(struct lowering *lowering, const struct type *type);

/* Whether objects of this type are passed to and from device functions by their addresses. */
bool type_is_passed_indirectly(const struct type *type);

/* The parameters are the address for an indirect result, `this`, those of the type, and for `...`
 * the address of the other arguments. */
struct ir_signature lower_signature(struct lowering *lowering, const struct type *type,
                                    bool has_this);
struct ir_signature lower_function_signature(struct lowering *lowering, struct function *function);

/* Whether all threads see the parameter at one address (__grid_constant__), instead of having a
 * copy each. */
bool parameter_is_shared_by_grid(struct lowering *lowering, struct function *function,
                                 struct variable *parameter);

/* Virtual tables, or vtables (vtables.c) */

/* The vtable pointer at byte `offset` of an object points to byte `entry` of the class's vtable
 * group. */
struct vtable_pointer {
    uint64_t offset, entry;
};

struct vtable_group {
    struct ir_global *global;
    ARRAY(struct vtable_pointer) pointers;
};

enum { POINTER_SIZE = 8 };

/* It is less than a pointer's in a packed class. */
static inline uint32_t vtable_pointer_alignment(const struct record *record)
{
    return record->alignment < POINTER_SIZE ? record->alignment : POINTER_SIZE;
}

const struct vtable_group *vtables_of(struct lowering *lowering, struct record *record);

/* The words before a vtable's first entry. The first two exist only if it holds the trampoline. */
enum { WORD_DESTRUCTOR = -3, WORD_DEALLOCATOR, WORD_OFFSET_TO_TOP };

struct ir_value *vtables_read(struct ir_builder *builder, struct ir_value *table, enum ir_type type,
                              int64_t word);

/* The trampoline calls the destructor in its object's WORD_DESTRUCTOR. `destructor` only gives the
 * signature. */
struct ir_function *vtables_destructor_trampoline(struct lowering *lowering,
                                                  struct function *destructor);

/* Names and linkage (linkage.c) */

void linkage_assign(struct lowering *lowering, struct item *item);

/* Calls of the Runtime API (runtime_calls.c) */

/* The first adds a note to the error for a call of a host function. The second warns of a call that
 * is allowed, and is sure to fail. */
void runtime_calls_advise(struct lowering *lowering, const struct token *use,
                          const struct function *function);
void runtime_calls_check(struct lowering *lowering, const struct token *use,
                         const struct function *function);

#endif
