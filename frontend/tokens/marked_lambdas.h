/* Lambdas that are marked __device__, which both sides of a file must recognise alike. */
#ifndef FRONTEND_TOKENS_MARKED_LAMBDAS_H
#define FRONTEND_TOKENS_MARKED_LAMBDAS_H

#include "frontend/tokens/token.h"

struct marked_lambda {
    struct range tokens; /* from `[` to `}` */
    const struct token *body;
    bool is_for_host; /* it is marked __host__ too */
    uint32_t number;  /* made from its place in the source, so both sides have the same */
};

/* If this specifier, such as __host__, is a lambda's, returns that lambda's `[`; else NULL. */
const struct token *lambda_of_specifier(const struct token *specifier);

/* Returns the lambda that this __device__ marks, or NULL, and files it in `by_number`. The keywords
 * of a file must be given in order. */
const struct marked_lambda *marked_lambda_read(struct arena *arena, struct table *by_number,
                                               const struct token *keyword);

/* The number that stands for a name in a lambda's type. */
uint32_t marked_lambda_name(const char *name);

#endif
