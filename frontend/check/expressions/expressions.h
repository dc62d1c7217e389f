/* Checking expressions. Unless it says otherwise, a function here accepts error nodes without a new
 * message, and returns one after any error. */
#ifndef FRONTEND_CHECK_EXPRESSIONS_EXPRESSIONS_H
#define FRONTEND_CHECK_EXPRESSIONS_EXPRESSIONS_H

#include "frontend/check/expressions/nodes.h"
#include "frontend/check/initialisers/initialisers.h"

/* From tokens and syntax (check.c) */

struct expression *check_expression(struct checker *checker, struct range tokens);
struct expression *check_syntax(struct checker *checker, const struct syntax *syntax);
struct expression_list check_syntax_list(struct checker *checker, struct syntax_list list);

/* Literals (literals.c) */

struct expression *check_literal(struct checker *checker, struct range tokens);

/* Constants (constants.c). If the expression is not a constant, these report that and return
 * false. */

bool check_integer_constant(struct checker *checker, struct range tokens, uint64_t *value);
bool check_boolean_constant(struct checker *checker, struct range tokens, bool *value);
bool expression_integer_constant(struct checker *checker, struct expression *expression,
                                 uint64_t *value);
bool constant_argument(struct checker *checker, struct expression *expression,
                       struct template_argument *argument);

/* Folds a scalar prvalue to a literal. An address is returned as it is. */
struct expression *expression_folded(struct checker *checker, struct expression *expression);

/* Whether code in another function may use this automatic variable, since its value is known. */
bool variable_is_constant(struct checker *checker, struct variable *variable);

/* Names and members (names.c and members.c). The name of a function stays an overload set
 * (EXPRESSION_OVERLOADS) if it is being called, or if it has several overloads. */

struct expression *check_name(struct checker *checker, const struct resolved_name *name);
struct expression *expression_of_entity(struct checker *checker, struct entity *entity,
                                        const struct token *token);
/* The variable that a structured binding, or a member of an anonymous union, is part of. */
const struct variable *alias_variable(const struct entity *alias);
struct expression *check_this(struct checker *checker, const struct token *token);

/* The implicit `*this`, if there is one and it is a `record` or derives from one; else NULL. If a
 * qualifier named one of its bases, that base subobject. */
struct expression *implicit_object(struct checker *checker, const struct record *record,
                                   const struct record *named_in, const struct token *token);

struct expression *check_member(struct checker *checker, const struct syntax *syntax);
struct expression *member_named(struct checker *checker, struct expression *object,
                                struct name *name, const struct token *token);
struct expression *member_of_field(struct checker *checker, struct expression *object,
                                   const struct field *field, const struct token *token);

/* The same for a field that the object's own class declares. That need not be laid out yet. */
struct expression *member_of_own_field(struct checker *checker, struct expression *object,
                                       const struct field *field, const struct token *token);

/* For `object.member` where the member is static: the object is still evaluated, if it has side
 * effects. `object` may be NULL. */
struct expression *member_after_object(struct checker *checker, struct expression *object,
                                       struct expression *member);

/* Operators (operators/built_in.c, arithmetic.c and conditional.c). `[` is the subscript's kind. */

struct expression *operator_prefix(struct checker *checker, enum token_kind operation,
                                   struct expression *operand, const struct token *token);
struct expression *operator_postfix(struct checker *checker, enum token_kind operation,
                                    struct expression *operand, const struct token *token);
struct expression *operator_binary(struct checker *checker, enum token_kind operation,
                                   struct expression *left, struct expression *right,
                                   const struct token *token);
struct expression *operator_conditional(struct checker *checker, struct expression *condition,
                                        struct expression *if_true, struct expression *if_false,
                                        const struct token *token);

/* The built-in operators from `+` to `!=`, on scalar prvalues. */
struct expression *arithmetic_binary(struct checker *checker, enum token_kind operation,
                                     struct expression *left, struct expression *right,
                                     const struct token *token);

const struct type *type_promoted(const struct type *type);
const struct type *expression_promoted_type(const struct expression *value);
struct expression *expression_promoted(struct checker *checker, struct expression *value);

/* The common type of two scalar prvalues: by the usual arithmetic conversions, or the composite
 * pointer type. NULL if there is none. */
const struct type *common_type(struct checker *checker, struct expression *a, struct expression *b);

/* C++20's comparisons (operators/comparisons.c) */

/* The built-in `<=>`, on scalar prvalues. */
struct expression *compare_three_ways(struct checker *checker, struct expression *left,
                                      struct expression *right, const struct token *token);

/* The common comparison category: the weaker of two of std's orderings. `a` may be NULL, for the
 * strongest. */
const struct type *ordering_common(struct checker *checker, const struct type *a,
                                   const struct type *b, const struct token *token);
struct expression *ordering_named(struct checker *checker, const struct type *ordering,
                                  const char *name, const struct token *token);

/* Pointers to members (operators/member_pointers.c) */

/* `&name`; NULL if the name is not that of a member that needs an object. */
struct expression *member_pointer_named(struct checker *checker, const struct resolved_name *name);
struct expression *member_pointer_to(struct checker *checker, struct entity *member,
                                     const struct token *token);

/* `object.*pointer` */
struct expression *member_pointed_to(struct checker *checker, struct expression *object,
                                     struct expression *pointer, const struct token *token);

/* From null, to bool, or between a class and its base. */
struct expression *member_pointer_convert(struct checker *checker, struct expression *value,
                                          const struct type *type);

/* Casts (operators/casts.c). `keyword` is a named cast's, or any other kind for `(T)x`. */

struct expression *cast_to(struct checker *checker, enum token_kind keyword,
                           const struct type *type, struct expression *operand,
                           const struct token *token);

/* A discarded-value expression: one that is evaluated only for its side effects. */
struct expression *expression_discarded(struct checker *checker, struct expression *expression);

/* sizeof, decltype and the type traits (queries.c and traits.c) */

struct expression *check_unevaluated(struct checker *checker, const struct syntax *syntax);
struct expression *check_size_of(struct checker *checker, const struct type *type,
                                 const struct token *keyword);
struct expression *check_type_query(struct checker *checker, const struct syntax *syntax);
const struct type *check_computed_type(struct checker *checker, const struct token *keyword);
const struct type *expression_declared_type(struct checker *checker, struct expression *expression);

bool trait_is_named(const struct token *token);
const char *trait_name(size_t index); /* NULL past the last */
struct expression *check_trait(struct checker *checker, const struct token *name,
                               struct range operands);

/* noexcept (exceptions.c) */

/* One of the `THROWS_` values, for what follows a function's parameters. */
uint64_t check_exceptions(struct checker *checker, struct deferred written);
const struct type *type_with_exceptions(struct checker *checker, const struct type *function,
                                        uint64_t exceptions);

bool function_may_throw(struct checker *checker, struct function *function);
bool expression_may_throw(struct checker *checker, const struct expression *expression);

/* The type that the function's name has as an expression. */
const struct type *function_value_type(struct checker *checker, struct function *function);

/* Built-in functions (calls/builtins.c) */

/* BUILTIN_COUNT if no built-in function has this name. */
enum builtin builtin_named(const struct name *name);
const char *builtin_name(enum builtin id);
struct expression *builtin_call(struct checker *checker, enum builtin id,
                                struct expression_list arguments, const struct token *token);

/* Looks for the device library's version of one of GCC's, such as `__builtin_sqrtf`. */
void builtin_find_substitute(struct checker *checker, struct lookup *lookup);

/* new and delete (allocation.c), and lambdas (lambdas.c) */

struct expression *check_new(struct checker *checker, const struct syntax *syntax);
struct expression *check_delete(struct checker *checker, struct expression *pointer,
                                const struct token *keyword);
/* The last step of `delete pointer`: frees the memory, once the object is destroyed. */
struct expression *deallocate_object(struct checker *checker, struct expression *pointer);

/* Whether a class with a virtual destructor is freed by a user's `operator delete`. */
bool record_has_own_deallocator(struct checker *checker, const struct record *record);

struct expression *check_lambda(struct checker *checker, struct range tokens);

/* Gives a closure that has its fields the call operator of the lambda `tokens`, and a layout. */
bool lambda_complete(struct checker *checker, struct record *closure, struct range tokens);

/* If the host has named this type for one of its lambdas, defines it (host_lambdas.c). Returns
 * false if the device side has no such lambda. */
bool host_lambda_define(struct checker *checker, const struct type *type, const struct token *use);

/* The arithmetic type that such a lambda returns, or a type wide enough for all its instances. NULL
 * if device code has called none that returns a number. */
const struct type *host_lambda_result(struct checker *checker, uint32_t number);

/* The function that a closure with no captures converts to a pointer to, or NULL. `wanted` is its
 * type, or NULL for any. */
struct function *lambda_as_function(struct checker *checker, struct record *closure,
                                    const struct type *wanted, const struct token *token);

#endif
