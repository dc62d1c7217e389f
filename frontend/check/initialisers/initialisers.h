/* Initialisation (C++17 [dcl.init]). Each function gives the prvalue that an object of `type`
 * starts with: for a reference, that is a pointer. An array of unknown length gets one in the
 * result. */
#ifndef FRONTEND_CHECK_INITIALISERS_INITIALISERS_H
#define FRONTEND_CHECK_INITIALISERS_INITIALISERS_H

#include "frontend/check/names/names.h"

/* Objects (objects.c) */

/* Copy-initialisation: `T x = value`, and also an argument or a result. */
struct expression *initialise_copy(struct checker *checker, const struct type *type,
                                   struct expression *value);

/* Direct-initialisation: `T x(arguments)`. With no arguments, value-initialisation: `T()`. */
struct expression *initialise_direct(struct checker *checker, const struct type *type,
                                     struct expression_list arguments, const struct token *token);

/* Initialises a class from the only operand of `constructors`, by that operand's conversion
 * function. NULL if a constructor should be called instead. */
struct resolution;
struct expression *initialise_by_conversion_function(struct resolution *constructors,
                                                     const struct type *type, bool is_direct);

/* Default-initialisation: `T x;` */
struct expression *initialise_default(struct checker *checker, const struct type *type,
                                      const struct token *token);

/* From a glvalue of the same type, as a copy constructor would: arrays are copied too. */
struct expression *initialise_memberwise(struct checker *checker, const struct type *type,
                                         struct expression *source);

/* The same, with explicit constructors left out unless `is_direct`. */
struct expression *initialise_elementwise(struct checker *checker, const struct type *type,
                                          struct expression *source, bool is_direct);

/* From a default member initialiser, for the object that `this` points to. */
struct expression *initialise_field(struct checker *checker, const struct field *field,
                                    struct variable *this);

/* `count` elements of an array, each from the same initialiser. */
struct expression *initialise_each(struct checker *checker, const struct type *array,
                                   struct expression *count, struct expression *element);

/* An initialiser whose expressions are checked, and whose type may still have to be deduced. */
struct initialiser {
    enum initialiser_form form;
    const struct token *token;
    struct expression_list arguments; /* just one, except in parentheses */
};

struct initialiser initialiser_check(struct checker *checker,
                                     const struct initialiser_syntax *written);
const struct type *initialiser_deduce(struct checker *checker, const struct type *pattern,
                                      const struct initialiser *initialiser);
struct expression *initialiser_apply(struct checker *checker, const struct type *type,
                                     const struct initialiser *initialiser);

/* List-initialisation (lists.c and aggregates.c) */

struct expression *initialise_list(struct checker *checker, const struct type *type,
                                   struct expression *braces, bool is_direct);
struct expression *initialise_aggregate(struct checker *checker, const struct type *type,
                                        struct expression *braces);

/* One item of a list: as initialise_copy, with a check for narrowing. */
struct expression *initialise_item(struct checker *checker, const struct type *type,
                                   struct expression *item);

/* Warns if the item narrows. In a SFINAE context that is an error, and the result is false
 * (narrowing.c). */
bool narrowing_check(struct checker *checker, const struct type *type, struct expression *item);

bool string_initialises(const struct type *array, const struct expression *value);
bool type_is_aggregate(const struct type *complete);

/* std::initializer_list<element>, and the reverse; that is NULL for any other type. */
const struct type *type_initializer_list(struct checker *checker, const struct type *element,
                                         const struct token *use);
const struct type *type_initializer_list_element(const struct type *type);

/* The specialisation of a template in std for one type; NULL if the template is not declared. */
const struct type *type_from_std(struct checker *checker, const char *template,
                                 const struct type *argument, const struct token *use);

#endif
