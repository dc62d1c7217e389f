/* Changes to preprocessed text, collected in any order and made in one pass.
 *
 * An edit inside a range that another edit replaces is dropped. New text has no newline in it.
 */
#ifndef FRONTEND_HOST_EDITS_H
#define FRONTEND_HOST_EDITS_H

#include "frontend/tokens/token.h"

/* Set the first three, and zero the rest. */
struct edits {
    struct arena *arena;
    const char *text;
    size_t size;
    ARRAY(struct edit) list;
};

void edits_insert_before(struct edits *edits, const struct token *token, const char *text);
void edits_insert_after(struct edits *edits, const struct token *token, const char *text);

/* Inserts text of our own, before or after the token, that the host compiler places at `where` and
 * gives no warnings for. */
void edits_insert_generated(struct edits *edits, const struct token *token, struct location where,
                            const char *text);
void edits_insert_generated_after(struct edits *edits, const struct token *token,
                                  struct location where, const char *text);

/* Replaces the tokens from `first` to `last`, both included. */
void edits_replace(struct edits *edits, const struct token *first, const struct token *last,
                   const char *text);

/* After text has grown, puts what follows the token back in its own columns. */
void edits_realign_after(struct edits *edits, const struct token *token);

/* Has the host compiler take these tokens for a system header's, where it gives no warnings. */
void edits_suppress_warnings(struct edits *edits, const struct token *first,
                             const struct token *last);

void edits_write(struct edits *edits, FILE *stream);

#endif
