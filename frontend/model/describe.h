/* Types and entities as a user would write them, for messages and for --emit=ast. */
#ifndef FRONTEND_MODEL_DESCRIBE_H
#define FRONTEND_MODEL_DESCRIBE_H

#include "frontend/model/tree.h"

const char *describe_type(struct arena *arena, const struct type *type);

/* The qualified name, with any template arguments. */
const char *describe_function_name(struct arena *arena, const struct function *function);

/* As __PRETTY_FUNCTION__ has it: the result, the name and the parameters. */
const char *describe_function(struct arena *arena, const struct function *function);

/* What `__func__` and `__PRETTY_FUNCTION__` hold: `get`, and `int Box<T>::get() [with T = int]`. */
const char *describe_plain_name(struct arena *arena, const struct function *function);
const char *describe_function_with_arguments(struct arena *arena, const struct function *function);

/* "a::b::", or "" for the global namespace and for blocks. */
const char *describe_scope(struct arena *arena, const struct scope *scope);

/* Prints a checked function as an indented tree. */
void describe_body(struct arena *arena, const struct function *function, FILE *stream);

#endif
