/* Calls: how well an argument fits a parameter, which function fits best, and the call itself. */
#ifndef FRONTEND_CHECK_CALLS_CALLS_H
#define FRONTEND_CHECK_CALLS_CALLS_H

#include "frontend/check/expressions/expressions.h"

/* Implicit conversion sequences (standard.c and conversions.c; C++17 [over.best.ics]) */

/* Both of these go from better to worse. */
enum conversion_form { CONVERSION_STANDARD, CONVERSION_USER, CONVERSION_ELLIPSIS, CONVERSION_NONE };
enum rank {
    RANK_EXACT,
    RANK_UNDERLYING, /* an enumeration's promotion to the type written for it */
    RANK_PROMOTION,
    RANK_CONVERSION,
    RANK_POINTER_TO_BOOL,
};

/* Of two kinds of reference, a function prefers the lvalue one, and an rvalue the other. */
enum binding_kind { BINDS_NOTHING, BINDS_OTHER, BINDS_PREFERRED };

/* For a user's conversion, the members from `rank` on describe the step after the function. */
struct conversion {
    enum conversion_form form;
    struct function *function;       /* NULL if there is no single best one */
    bool matches_any_object;         /* the object of a static member function */
    const struct record *list_class; /* that a braced list makes */
    bool is_to_initializer_list;
    bool adds_qualifiers;  /* to what a pointer points to */
    uint64_t array_length; /* that a braced list is to fill */
    enum rank rank;
    enum binding_kind binding;
    int base_distance;         /* void counts as the furthest base */
    const struct type *target; /* what the resulting pointer or reference is to */
};

enum user_conversions {
    USER_CONVERSIONS_NONE,
    USER_CONVERSIONS_IMPLICIT,
    USER_CONVERSIONS_EXPLICIT
};

/* None of these reports anything. */
struct conversion conversion_find(struct checker *checker, struct expression *value,
                                  const struct type *type, enum user_conversions allowed);
struct conversion conversion_standard(struct checker *checker, struct expression *value,
                                      const struct type *scalar);
bool conversion_exists(struct checker *checker, struct expression *value, const struct type *type);

/* Positive if `a` is better, and negative if `b` is. */
int conversion_compare(const struct conversion *a, const struct conversion *b);

/* How many steps lead from `type` to `base`; 0 if they differ only in qualifiers; else -1. */
int type_base_distance(struct checker *checker, const struct type *type, const struct type *base);

/* Whether a pointer to `from` converts to a pointer to `to` just by gaining qualifiers. */
bool type_gains_qualifiers(const struct type *from, const struct type *to);

/* As type_base_distance, for a reference to `target`. One to `const int *const` refers to an `int
 * *` itself, and not to a copy (CWG 2352). */
int reference_distance(struct checker *checker, const struct type *from, const struct type *target);

/* Converts between scalars. A pointer moves if one class is a base of the other, unless it is null.
 */
struct expression *convert_scalar(struct checker *checker, struct expression *value,
                                  const struct type *type);

/* `operator int`, looked for in `record`: `named`, with those functions for its entities. */
struct expression *overloads_of_conversion(struct checker *checker, struct record *record,
                                           struct overloads named, struct range result);

/* The conversion functions of an object's class and its bases. A template is among them if it can
 * be specialised for `type`, which may be NULL. */
struct function_list conversion_functions_of(struct checker *checker,
                                             const struct expression *value,
                                             const struct type *type);

/* The contextual conversion that `if` makes. */
struct expression *convert_to_bool(struct checker *checker, struct expression *value);

/* A prvalue for `switch`, `delete` or a call. An object of a class goes through one of its
 * conversion functions, which gives `preferred` if several give scalars; NULL if none will do. */
struct expression *convert_to_scalar(struct checker *checker, struct expression *value,
                                     const struct type *preferred);

/* Overload resolution (overloads.c; C++17 [over.match]) */

struct candidate {
    struct function *function; /* NULL if deduction failed */
    const struct token *token;
    struct conversion *conversions; /* one for each operand */
    struct conversion result;       /* in a user's conversion, from what the function gives */
    uint32_t first_argument;        /* the operand that goes to its first parameter */
    enum { VIABLE, NONVIABLE_COUNT, NONVIABLE_OPERAND, NONVIABLE_TEMPLATE } viability;
    enum rewriting { AS_WRITTEN, REWRITTEN, REVERSED } rewriting; /* of a comparison, in C++20 */
    uint32_t nonviable_operand;
    const struct failure *failure;
};

struct resolution {
    struct checker *checker;
    const struct token *token;
    struct expression_list operands;
    const struct written_arguments *template_arguments;
    bool has_object;  /* it is the first operand */
    bool is_operator; /* that operand is an argument to a function that is no member */
    bool excludes_explicit;
    bool forbids_user_conversions; /* a user's conversion may not begin with another */

    ARRAY(struct candidate) candidates;
    bool is_ambiguous;
    struct conversion *spare; /* left by a candidate that did not fit */
};

/* How well the object fits a member function's `this`. */
struct conversion conversion_of_object(struct checker *checker, const struct expression *object,
                                       const struct function *function);

void resolution_add(struct resolution *resolution, struct entity_list entities);

/* Returns the new candidate, which is valid until the next is added; NULL if it is left out. */
struct candidate *resolution_add_function(struct resolution *resolution, struct function *function);

/* NULL if none is viable, or none is best. */
const struct candidate *resolution_best(struct resolution *resolution);

/* Says why there is no best, and lists the candidates. Returns an error node. */
struct expression *resolution_report(const struct resolution *resolution, const char *what);

struct expression *expression_overloads(struct checker *checker, struct overloads overloads,
                                        const struct token *token);

/* The one function that an EXPRESSION_OVERLOADS can mean, or that has this type; or NULL. */
struct function *overloads_single(struct checker *checker, const struct expression *overloads);
struct function *overloads_of_type(struct checker *checker, const struct expression *overloads,
                                   const struct type *type);

/* What an EXPRESSION_OVERLOADS comes to once one of its functions is chosen. */
struct expression *overloads_chosen(struct checker *checker, const struct expression *overloads,
                                    struct function *function);

/* Calls (calls.c) */

struct expression *check_call(struct checker *checker, const struct syntax *syntax);
struct expression *call_expression(struct checker *checker, struct expression *callee,
                                   struct expression_list arguments, const struct token *token);

/* `name(arguments)`, found only by argument-dependent lookup. `written` may be NULL. */
struct expression *call_by_adl(struct checker *checker, struct name *name,
                               const struct written_arguments *written,
                               struct expression_list arguments, const struct token *token);

/* `object` is NULL for a constructor, and for a function with no `this`. */
struct expression *call_function(struct checker *checker, struct function *function,
                                 struct expression *object, struct expression_list arguments,
                                 bool may_be_virtual, const struct token *token);

/* Calls the chosen candidate with the resolution's operands. */
struct expression *call_candidate(const struct resolution *resolution,
                                  const struct candidate *candidate, bool may_be_virtual);

/* Works out an `auto` result. False after an error. */
bool function_deduce_return_type(struct checker *checker, struct function *function,
                                 const struct token *use);

/* A launch from device code (launches.c). */
struct expression *check_launch(struct checker *checker, const struct syntax *syntax);

/* Warns where the arguments of a call of printf do not suit its format (formats.c). */
void format_check(struct checker *checker, struct expression_list arguments);

/* Constructors (constructors.c) */

/* Adds a complete class's constructors as candidates. */
void resolution_add_constructors(struct resolution *resolution, struct record *record);

/* A reference is bound in the first of three ways that some function allows (C++17 [dcl.init.ref]
 * 5). */
enum binding_way { TO_LVALUE, TO_RVALUE, TO_TEMPORARY };

/* The conversion functions that lead from the only operand to `type`. */
void resolution_add_conversion_functions(struct resolution *resolution, const struct type *type,
                                         bool allows_explicit, enum binding_way way);

/* The same for a braced list: those that take an initializer_list come first. Sets the operands. */
void resolution_add_list_constructors(struct resolution *resolution, struct record *record,
                                      struct expression *braces);

/* Offers the list whole to those that take an initializer_list. Changes nothing if none does. */
bool resolution_add_initializer_list_constructors(struct resolution *resolution,
                                                  struct entity_list entities,
                                                  struct expression *braces);

/* Calls the best of the constructors that were added, or reports that there is none. */
struct expression *resolution_construct(struct resolution *resolution, struct record *record);

/* Operators (operators/overloaded.c and candidates.c) */

/* `?` stands for the conditional operator, with its two arms. */
void resolution_add_built_in(struct resolution *resolution, enum token_kind operation);

/* Replaces each operand of class type with what the built-in operator takes. */
void resolution_convert_operands(const struct resolution *resolution,
                                 const struct candidate *built_in);

/* NULL if the built-in operator is meant. Any operand that it needs converted is then replaced. */
struct expression *call_operator(struct checker *checker, enum token_kind operation,
                                 struct expression_list operands, const struct token *token);

/* The same for a comparison that is `= default`, which is not to find itself. */
struct expression *call_rewritten_operator(struct checker *checker, enum token_kind operation,
                                           struct expression_list operands,
                                           const struct token *token);

#endif
