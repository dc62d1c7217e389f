/* Turning declarations into entities. */
#ifndef FRONTEND_CHECK_DECLARATIONS_DECLARATIONS_H
#define FRONTEND_CHECK_DECLARATIONS_DECLARATIONS_H

#include "frontend/check/names/names.h"

/* Types (specifiers.c and declarators.c) */

/* The result of one declarator with its specifiers: a name, its type and its attributes. */
struct declared {
    const struct type *type;
    const struct name_syntax *name; /* NULL if it has none */
    const struct token *token;
    struct attributes attributes;
    struct prototype *prototype; /* if it declares a function, and not through a typedef */
    const struct declarator *declarator;
};

const struct type *specifiers_type(struct checker *checker,
                                   const struct declaration_syntax *syntax);
void attributes_read(struct checker *checker, struct range tokens, struct attributes *attributes);

/* `declarator` may be NULL. `member_of` is the class that a function would get `this` from. */
struct declared declarator_apply(struct checker *checker, const struct specifiers *specifiers,
                                 const struct type *base, const struct declarator *declarator,
                                 struct record *member_of);

/* Parses a declaration that has at most one declarator. Its type is the error type on failure. */
struct declared check_single_declaration(struct checker *checker, struct range tokens,
                                         struct record *member_of);
const struct type *check_type(struct checker *checker, struct range tokens);

/* The array type with the bound that `bound` holds, which may be empty. */
const struct type *check_array_type(struct checker *checker, const struct type *element,
                                    struct range bound);

/* Declarations outside functions (declare.c) */

/* Parses an indexed declaration and declares its names, once. An error is saved in the declaration,
 * and is reported at once only if the declaration is the user's device code. */
void declaration_check(struct checker *checker, struct declaration *declaration);

/* The one declarator of a template's declaration, in the current scope. */
struct declared declaration_declared(struct checker *checker,
                                     const struct declaration *declaration);

/* These serve blocks too. */
void declare_typedef(struct checker *checker, const struct declared *declared);
void declare_using(struct checker *checker, const struct declaration *declaration);
void declare_alias(struct checker *checker, const struct declaration *declaration);
void declare_using_enum(struct checker *checker, struct range name);
void check_static_assert(struct checker *checker, struct range tokens);

/* Variables (variables.c) */

struct variable *variable_create(struct checker *checker, struct name *name,
                                 const struct type *type, const struct token *token);

/* A variable outside any function. `home` may already hold it. */
struct variable *variable_declare(struct checker *checker, const struct declared *declared,
                                  const struct declaration *declaration);

/* A variable in a block, or an instance of a variable template; neither has a name yet. */
struct variable *variable_from(struct checker *checker, const struct declared *declared,
                               struct scope *home);

/* Checks the variable's initialiser, which may deduce or complete its type. False after an
 * error. */
bool variable_initialise(struct checker *checker, struct variable *variable);

/* Whether the variable is one whose value may be known when compiling. */
bool variable_may_be_constant(const struct variable *variable);

/* Functions (functions.c) */

struct function *function_create(struct checker *checker, const struct declared *declared,
                                 struct scope *home);

/* Adds what one more declaration says: keywords, default arguments, perhaps the body. */
void function_redeclare(struct checker *checker, struct function *function,
                        const struct declared *declared, const struct declaration *declaration);

/* Finds the function in `home`, or adds it there. `declaration` is NULL in a block. */
struct function *function_declare_in(struct checker *checker, const struct declared *declared,
                                     struct scope *home, const struct declaration *declaration);

/* Parses whatever may still define the function, and returns whether something does. */
bool function_find_definition(struct checker *checker, struct function *function);

/* If the function is not yet known to be __device__, looks for that in its other declarations. */
void function_merge_execution_spaces(struct checker *checker, struct function *function);

uint32_t function_required_count(const struct function *function);
bool functions_share_parameters(const struct type *a, const struct type *b);

/* Whether device code may call it. */
bool function_runs_on_device(const struct function *function);

enum execution_space {
    SPACE_HOST,
    SPACE_CONSTEXPR_HOST, /* --expt-relaxed-constexpr lets device code call it */
    SPACE_BOTH,
    SPACE_DEVICE,
};

/* A lambda with no execution space of its own has that of the enclosing function. */
enum execution_space function_space(const struct function *function);

bool function_is_inline(const struct function *function);

/* Classes and enumerations (tags.c, records.c, layout.c, special_members.c, virtuals.c) */

/* `is_alone`: the declaration has no declarator, so `struct S;` declares a new S in this scope. */
const struct type *tag_type(struct checker *checker, const struct tag_syntax *tag, bool is_alone);

struct record *record_create(struct checker *checker, struct name *name, const struct token *token,
                             struct scope *home);

/* Gives a class its scope, with no members yet. */
void record_open_empty(struct checker *checker, struct record *record, struct scope *around);

/* A `_Complex` is a class of two parts, with no arithmetic: enough to hold a std::complex. */
const struct type *type_complex(struct checker *checker, enum type_kind part,
                                const struct token *token);

/* Opening a class finds its definition and bases, so that its members can be looked up. Completing
 * it also lays it out. These return false after an error, which `record_try_open` does not
 * report. */
bool record_open(struct checker *checker, struct record *record, const struct token *use);
bool record_try_open(struct checker *checker, struct record *record);
bool record_complete(struct checker *checker, struct record *record, const struct token *use);
bool type_complete(struct checker *checker, const struct type *type, const struct token *use);

struct field *field_declare(struct checker *checker, const struct declared *declared,
                            struct record *record);

/* Gives the fields and bases their offsets. */
void record_lay_out(struct checker *checker, struct record *record);

/* How many steps lead from `derived` to its base `base`: 0 for itself, and -1 if none do. Adds the
 * base's offset to `*offset`, unless that is NULL; `derived` must then be complete. */
int record_base_distance(struct checker *checker, struct record *derived, const struct record *base,
                         uint64_t *offset);

void record_declare_special_members(struct checker *checker, struct record *record);

/* Whether an open class has an `operator<=>` that is `= default`. */
bool record_defaults_ordering(struct checker *checker, const struct record *record);

/* A forwarding member: one that only passes its arguments on to `target`. It serves as an inherited
 * constructor, as the function that a lambda converts to, or as the thunk behind a pointer to a
 * member. */
struct function *record_forwarding_member(struct checker *checker, struct record *record,
                                          struct function *target, const struct type *type);

/* Makes a member that calls the class's `operator delete` on a destroyed object. NULL if the global
 * one will do. */
struct function *record_deallocation_thunk(struct checker *checker, struct record *record);

/* The destructor to run on an object of this complete type, or on its elements; NULL for none. */
struct function *type_destructor(const struct type *type);

/* Whether the current scope may destroy an object of this complete type; if not, says why. */
bool type_check_destructor(struct checker *checker, const struct type *type,
                           const struct token *use);

void record_find_virtuals(struct checker *checker, struct record *record);

/* Gives the function a vtable slot if it is virtual, or overrides one that is. */
void record_override(struct checker *checker, struct record *record, struct function *function);

/* Completes the class first, since that is when overriders are found. */
bool function_is_virtual(struct checker *checker, const struct function *function,
                         const struct token *use);

struct vtable_entry {
    struct function *function;
    int64_t this_adjustment;
};

/* The vtable for the subobject that begins at `offset`. */
struct vtable {
    uint64_t offset;
    ARRAY(struct vtable_entry) entries;
};

struct vtable_list ARRAY_OF(struct vtable);

struct vtable_list record_vtables(struct checker *checker, struct record *record);

/* A pure virtual function that makes the class abstract, or NULL. */
const struct function *record_pure_function(struct checker *checker, struct record *record);

/* Whether this complete type is not abstract; if it is, reports that. */
bool type_check_concrete(struct checker *checker, const struct type *type, const struct token *use);

#endif
