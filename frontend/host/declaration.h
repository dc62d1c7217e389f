/* The outline of a declaration, found from its brackets and keywords. No name is looked up. */
#ifndef FRONTEND_HOST_DECLARATION_H
#define FRONTEND_HOST_DECLARATION_H

#include "frontend/tokens/token.h"

/*     template <class T> __device__ Box<T>::Box(T x) : value(x) { }
 *     ^first             ^specifiers   name^   ^     ^          ^ ^last
 *                                     parameters   initialisers body
 *
 * A part that is absent is NULL. A variable has no parameters, and ends at its `;`. */
struct declaration {
    const struct token *first, *specifiers, *name, *parameters, *initialisers, *body, *last;
    bool has[TOKEN_KIND_COUNT]; /* the keywords that stand outside all its brackets */
};

/* Outlines the declaration that has `token` among its specifiers or in its name. */
struct declaration declaration_around(const struct token *token);

/* Whether it is marked __device__ and not __host__. */
bool declaration_is_device_only(const struct declaration *declaration);

/* Whether the name follows a `::`. */
bool declaration_is_qualified(const struct declaration *declaration);

/* Like token_skip, but a name's template arguments go with the name. */
const struct token *skip_with_arguments(const struct token *token);

/* Returns the `<` that a `>` closes, or NULL if there is none in the statement. */
const struct token *find_opening_angle(const struct token *greater);

/* If an attribute begins here, returns the token after it; else NULL. */
const struct token *skip_attribute(const struct token *token);

/* parameters.c: the name in a parameter, or in one declarator of a variable. */
struct declared_name {
    const struct token *token; /* the name, or if there is none, the token it would precede */
    bool exists, is_pack;
};

struct declared_names ARRAY_OF(struct declared_name);

/* Whether a declarator that begins here has a `*`, a `&` or a `Class::*` first. */
bool begins_pointer(const struct token *token);

struct declared_name find_parameter_name(const struct token *first);

/* `opener` is the `(` of a parameter list. */
struct declared_names find_parameter_names(struct arena *arena, const struct token *opener);
struct declared_names find_variable_names(struct arena *arena,
                                          const struct declaration *declaration);

#endif
