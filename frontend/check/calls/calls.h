/* Calls: implicit conversion sequences, overload resolution, and the call itself. */
#ifndef FRONTEND_CHECK_CALLS_CALLS_H
#define FRONTEND_CHECK_CALLS_CALLS_H

#include "frontend/check/expressions/expressions.h"

/* Implicit conversion sequences (standard.c and conversions.c; C++17 [over.best.ics]) */

/* Both of these go from better to worse. */
enum conversion_form { CONVERSION_STANDARD, CONVERSION_USER, CONVERSION_ELLIPSIS, CONVERSION_NONE };
enum rank {
    RANK_EXACT,
    RANK_UNDERLYING, /* promotion of an enumeration to its fixed underlying type */
    RANK_PROMOTION,
    RANK_CONVERSION,
    RANK_POINTER_TO_BOOL,
};

/* A tie-breaker between references (C++17 [over.ics.rank] 3.2): an rvalue prefers `T &&` to
 * `const T &`, and a function prefers an lvalue reference. */
enum binding_kind { BINDS_NOTHING, BINDS_OTHER, BINDS_PREFERRED };

/* An implicit conversion sequence. For a user-defined one, the members from `rank` on describe its
 * second standard conversion, which follows the function. */
struct conversion {
    enum conversion_form form;
    struct function *function;       /* NULL if there is no single best one */
    bool matches_any_object;         /* the implicit object of a static member function */
    const struct record *list_class; /* the class that a braced list initialises */
    bool is_to_initializer_list;
    bool adds_qualifiers;  /* it has a qualification conversion: T * to const T * */
    uint64_t array_length; /* of the array that a braced list initialises */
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

/* The number of derivations from `type` to `base`: 0 if they differ only in qualifiers, and -1 if
 * it is not a base. */
int type_base_distance(struct checker *checker, const struct type *type, const struct type *base);

/* Whether a qualification conversion leads from a pointer to `from` to a pointer to `to`. */
bool type_gains_qualifiers(const struct type *from, const struct type *to);

/* Like type_base_distance, for binding a reference to `target`. An `int *const &` binds directly to
 * an `int *`, with no temporary (CWG 2352). */
int reference_distance(struct checker *checker, const struct type *from, const struct type *target);

/* Converts between scalars. Between a class and its base, a pointer is adjusted unless it is null.
 */
struct expression *convert_scalar(struct checker *checker, struct expression *value,
                                  const struct type *type);

/* Looks up a conversion function such as `operator int` in `record`. Returns `named` as an overload
 * set, with the functions that were found. */
struct expression *overloads_of_conversion(struct checker *checker, struct record *record,
                                           struct overloads named, struct range result);

/* The conversion functions of an object's class and its bases. A template is among them if it can
 * be specialised for `type`, which may be NULL. */
struct function_list conversion_functions_of(struct checker *checker,
                                             const struct expression *value,
                                             const struct type *type);

/* The contextual conversion that `if` makes. */
struct expression *convert_to_bool(struct checker *checker, struct expression *value);

/* The contextual conversion to a scalar prvalue, for `switch`, `delete` or a call. A class object
 * goes through one of its conversion functions: if there are several, the one that gives
 * `preferred`. NULL if none fits. */
struct expression *convert_to_scalar(struct checker *checker, struct expression *value,
                                     const struct type *preferred);

/* Overload resolution (overloads.c; C++17 [over.match]) */

struct candidate {
    struct function *function; /* NULL if deduction failed */
    const struct token *token;
    struct conversion *conversions; /* one for each operand */
    struct conversion result; /* for a user-defined conversion, the second standard conversion */
    uint32_t first_argument;  /* the operand that goes to its first parameter */
    enum { VIABLE, NONVIABLE_COUNT, NONVIABLE_OPERAND, NONVIABLE_TEMPLATE } viability;
    /* For C++20's rewritten comparisons. */
    enum rewriting { AS_WRITTEN, REWRITTEN, REVERSED } rewriting;
    uint32_t nonviable_operand;
    const struct failure *failure;
};

struct resolution {
    struct checker *checker;
    const struct token *token;
    struct expression_list operands;
    const struct written_arguments *template_arguments;
    bool has_object;  /* the implicit object is the first operand */
    bool is_operator; /* so a non-member takes that object as its first argument */
    bool excludes_explicit;
    bool forbids_user_conversions; /* a sequence may hold only one user-defined conversion */

    ARRAY(struct candidate) candidates;
    bool is_ambiguous;
    struct conversion *spare; /* memory to reuse, from a candidate that was not viable */
};

/* The conversion sequence for a member function's implicit object parameter. */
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

/* Resolves an overload set with no call: to its only function, or to the one of this type. NULL if
 * there is none. */
struct function *overloads_single(struct checker *checker, const struct expression *overloads);
struct function *overloads_of_type(struct checker *checker, const struct expression *overloads,
                                   const struct type *type);

/* The expression that an overload set becomes once one of its functions is chosen. */
struct expression *overloads_chosen(struct checker *checker, const struct expression *overloads,
                                    struct function *function);

/* Calls (calls.c) */

struct expression *check_call(struct checker *checker, const struct syntax *syntax);
struct expression *call_expression(struct checker *checker, struct expression *callee,
                                   struct expression_list arguments, const struct token *token);

/* `name(arguments)`, where only ADL looks for the name. `written` may be NULL. */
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

/* Deduces an `auto` return type, by checking the body. False after an error. */
bool function_deduce_return_type(struct checker *checker, struct function *function,
                                 const struct token *use);

/* A launch from device code (launches.c). */
struct expression *check_launch(struct checker *checker, const struct syntax *syntax);

/* Warns where the arguments of a call of printf do not suit its format (formats.c). */
void format_check(struct checker *checker, struct expression_list arguments);

/* Constructors (constructors.c) */

/* Adds a complete class's constructors as candidates. */
void resolution_add_constructors(struct resolution *resolution, struct record *record);

/* To bind a reference through a conversion function, these three ways are tried in order
 * (C++17 [dcl.init.ref] 5). */
enum binding_way { TO_LVALUE, TO_RVALUE, TO_TEMPORARY };

/* The conversion functions that lead from the only operand to `type`. */
void resolution_add_conversion_functions(struct resolution *resolution, const struct type *type,
                                         bool allows_explicit, enum binding_way way);

/* The same for a braced list: those that take an initializer_list come first. Sets the operands. */
void resolution_add_list_constructors(struct resolution *resolution, struct record *record,
                                      struct expression *braces);

/* The first phase of list-initialisation (C++17 [over.match.list]): passes the list as one argument
 * to the initializer_list constructors. Changes nothing if none is viable. */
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

/* The same for a defaulted comparison, which must not find itself as a candidate. */
struct expression *call_rewritten_operator(struct checker *checker, enum token_kind operation,
                                           struct expression_list operands,
                                           const struct token *token);

#endif
