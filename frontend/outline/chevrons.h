/* The chevrons of a launch: kernel<<<grid, block>>>(arguments). */
#ifndef FRONTEND_OUTLINE_CHEVRONS_H
#define FRONTEND_OUTLINE_CHEVRONS_H

#include "frontend/tokens/token.h"

/* A prefix: the caller appends the part that is missing. */
#define LAUNCH_FORM_MESSAGE                                                                        \
    "a launch has the form kernel<<<grid, block>>>(arguments), and this one lacks "

/* Returns the last token of a `<<<` that begins here, or NULL. */
const struct token *chevron_opening_end(const struct token *token);

/* Returns the first token of the `>>> (` that ends a configuration, or NULL. The search stops with
 * the statement, or at `end` if that is not NULL. */
const struct token *chevron_find_closing(const struct token *token, const struct token *end);

#endif
