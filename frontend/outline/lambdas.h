/* The outline of a lambda. One marked __device__ (nvcc's "extended lambda") also has a number,
 * which the host and device sides agree on. */
#ifndef FRONTEND_OUTLINE_LAMBDAS_H
#define FRONTEND_OUTLINE_LAMBDAS_H

#include "frontend/outline/skip.h"

struct lambda_outline {
    struct range tokens;            /* from `[` to `}` */
    struct range head;              /* what the `<...>` after the captures holds; may be absent */
    const struct token *parameters; /* their `(`, or NULL */
    struct range result;            /* the type after `->`; may be absent */
    const struct token *body;
    keyword_set keywords;
    uint32_t number; /* see marked_lambda_read */
};

/* Whether a lambda begins at the token. */
bool outline_lambda(const struct outliner *outliner, const struct token *token,
                    struct lambda_outline *lambda);

/* Returns the __device__ lambda that begins here, or NULL, and files it in `by_number`. The number
 * is made from its place in the source. The tokens of a file must be given in order. */
const struct lambda_outline *marked_lambda_read(const struct outliner *outliner,
                                                struct table *by_number, const struct token *token);

/* Hashes a name to the number that stands for it in the lambda's type. */
uint32_t marked_lambda_name(const char *name);

#endif
