/* Which macros a token came through.
 *
 * A token from a macro's body has the location of the macro's use, as that is the line that a user
 * steps through or profiles. Its `origin` leads to the rest. Each expansion reserves one number for
 * each lexeme of the body, as Clang's and GCC's virtual locations do, so one word says both which
 * expansion it was and where in the body. It is 0 for a token that stands where it was written, a
 * macro's argument included, and for all tokens of a system header.
 */
#ifndef FRONTEND_TOKENS_EXPANSIONS_H
#define FRONTEND_TOKENS_EXPANSIONS_H

#include "frontend/tokens/lexer.h"

struct macro_expansion {
    uint32_t first_origin; /* that of the body's first lexeme */
    uint32_t outer;        /* the origin of the macro's name */
    const struct name *macro;
    const struct lexeme *body;
};

/* An outermost use of a macro, and the tokens that it became. In a system header, only those that
 * span several lines are noted. */
struct macro_use {
    struct location location;
    const struct name *macro;
    uint32_t first, end; /* counted from the list's first token */
};

struct macro_frame {
    const struct name *macro;
    struct location spelling; /* in its definition */
    uint32_t outer;
};

/* Steps outwards, from a frame whose `outer` is a token's origin. Returns false after the last. */
bool macro_frame_next(const struct token_list *list, struct macro_frame *frame);

/* Adds a note for each of the user's macros that led to the token with this origin. */
void macro_frames_note(const struct token_list *list, uint32_t origin,
                       struct diagnostics *diagnostics);

/* The line that a host compiler's preprocessor prints the token on. That is the line of the
 * outermost macro, and it does not change at a line splice with no space after it. */
uint32_t token_printed_line(const struct token_list *list, const struct token *token);

/* Prints each use in the user's files: its place, a tab, the macro, a tab and what it became. */
void macro_uses_print(const struct token_list *list, FILE *stream);

#endif
