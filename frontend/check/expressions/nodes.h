/* Making nodes of the typed tree. These check almost nothing, and pass error nodes on. */
#ifndef FRONTEND_CHECK_EXPRESSIONS_NODES_H
#define FRONTEND_CHECK_EXPRESSIONS_NODES_H

#include "frontend/check/names/names.h"

/* A prvalue, with no parts yet. */
struct expression *expression_new(struct checker *checker, enum expression_kind kind,
                                  const struct type *type, const struct token *token);
struct expression *expression_copy(struct checker *checker, const struct expression *expression);
struct expression *expression_error(struct checker *checker);
struct expression *expression_fail(struct checker *checker, const struct token *token,
                                   const char *format, ...) __attribute__((format(printf, 3, 4)));

struct expression *expression_unsupported(struct checker *checker, const struct token *token,
                                          const char *format, ...)
    __attribute__((format(printf, 3, 4)));

struct expression *expression_integer(struct checker *checker, const struct type *type,
                                      uint64_t value, const struct token *token);
struct expression *expression_null(struct checker *checker, const struct type *type,
                                   const struct token *token);
struct expression *expression_size(struct checker *checker, uint64_t value,
                                   const struct token *token);
struct expression *expression_floating(struct checker *checker, const struct type *type,
                                       double value, const struct token *token);
struct expression *expression_string(struct checker *checker, const char *text,
                                     const struct token *token);
struct expression *expression_function(struct checker *checker, struct function *function,
                                       const struct token *token);

/* What the variable's name would mean: for a reference, the object that it refers to. */
struct expression *expression_variable(struct checker *checker, struct variable *variable,
                                       const struct token *token);

/* Like std::declval: a dummy result of a call that returns `type`, for code that is never
 * evaluated. */
struct expression *expression_declval(struct checker *checker, const struct type *type,
                                      const struct token *token);

/* `stored` is a prvalue that holds a `type`. If that is a reference, dereferences it. */
struct expression *expression_result(struct checker *checker, const struct type *type,
                                     struct expression *stored);

struct expression *expression_dereference(struct checker *checker, struct expression *pointer,
                                          const struct token *token);
struct expression *expression_address(struct checker *checker, struct expression *object);
struct expression *expression_load(struct checker *checker, struct expression *object);

/* The lvalue-to-rvalue conversion: a scalar is loaded, and an array or a function decays to a
 * pointer. An object of a class is left as it is. */
struct expression *expression_value(struct checker *checker, struct expression *expression);

/* Temporary materialisation: a prvalue is put in a temporary, to give a glvalue. */
struct expression *expression_materialised(struct checker *checker, struct expression *expression);

/* The same object, with this type and category. */
struct expression *expression_viewed(struct checker *checker, struct expression *object,
                                     const struct type *type, enum category category);

/* The subobject of a glvalue that has this type and offset. `field` is NULL for a base. */
struct expression *expression_part(struct checker *checker, struct expression *object,
                                   const struct type *type, uint64_t offset,
                                   const struct field *field);

/* The base-class subobject; the object itself if its class is `base`. */
struct expression *expression_base(struct checker *checker, struct expression *object,
                                   const struct record *base);

/* A scalar prvalue as another type. A pointer keeps its bits. */
struct expression *expression_converted(struct checker *checker, struct expression *value,
                                        const struct type *type);

/* Adds a number of bytes to a pointer, and gives it a new type. */
struct expression *expression_byte_offset(struct checker *checker, struct expression *pointer,
                                          int64_t bytes, const struct type *type);

/* A node of a kind that uses the member `operation`. */
struct expression *expression_operation(struct checker *checker, enum expression_kind kind,
                                        const struct type *type, enum token_kind operation,
                                        struct expression *left, struct expression *right,
                                        const struct token *token);
struct expression *expression_assign(struct checker *checker, struct expression *target,
                                     struct expression *value, const struct token *token);
struct expression *expression_initialise(struct checker *checker, struct expression *pointer,
                                         struct expression *value);
struct expression *expression_comma(struct checker *checker, struct expression *first,
                                    struct expression *second);
struct expression *expression_choice(struct checker *checker, struct expression *condition,
                                     struct expression *if_true, struct expression *if_false,
                                     const struct token *token);
struct expression *expression_builtin(struct checker *checker, enum builtin id,
                                      const struct type *type, struct expression_list arguments,
                                      const struct token *token);
struct expression *expression_void(struct checker *checker, const struct token *token);

/* A nameless variable that is initialised by this prvalue, and `let`, which keeps it alive while
 * `body` is evaluated. */
struct variable *hidden_variable(struct checker *checker, struct expression *value);
struct expression *hidden_value(struct checker *checker, struct variable *variable);
struct expression *expression_let(struct checker *checker, struct variable *variable,
                                  struct expression *body);

/* The tail of a list, which shares its items. */
static inline struct expression_list expressions_from(struct expression_list list, uint32_t first)
{
    return (struct expression_list){first ? list.items + first : list.items, list.count - first, 0};
}

/* Either or both may be NULL. */
struct expression_list expression_pair(struct checker *checker, struct expression *first,
                                       struct expression *second);
bool expression_list_has_error(struct expression_list list);

#endif
