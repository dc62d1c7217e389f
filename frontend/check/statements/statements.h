/* Function bodies and their statements. */
#ifndef FRONTEND_CHECK_STATEMENTS_STATEMENTS_H
#define FRONTEND_CHECK_STATEMENTS_STATEMENTS_H

#include "frontend/check/names/names.h"

/* Finds the function's definition and checks it, once. Returns whether `function->body` is there
 * now: it is not if nothing defines the function, or while the body is being checked. The body's
 * variables for `this` and the parameters are those of `function->definition.prototype`. */
bool function_check_body(struct checker *checker, struct function *function);

/* For a __host__ __device__ function that device code never calls: reports the errors that nvcc
 * would. */
void function_check_uncalled(struct checker *checker, struct function *function);

/* GNU's statement expression, `({ ... })`. */
struct expression *check_block_expression(struct checker *checker, const struct token *brace);

#endif
