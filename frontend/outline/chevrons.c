/* The three characters of a chevron may have spaces between them. */
#include "frontend/outline/chevrons.h"

const struct token *chevron_opening_end(const struct token *token)
{
    if (token[-1].kind == TOKEN_OPERATOR)
        return NULL; /* operator<< <T> */
    if (token[0].kind == TOKEN_SHIFT_LEFT)
        return token[1].kind == TOKEN_LESS ? token + 1 : NULL;
    if (token[0].kind != TOKEN_LESS)
        return NULL;
    if (token[1].kind == TOKEN_SHIFT_LEFT)
        return token + 1;
    return token[1].kind == TOKEN_LESS && token[2].kind == TOKEN_LESS ? token + 2 : NULL;
}

/* A template argument list in the configuration may also end in `>>>(`, so we take the last
 * match. */
const struct token *chevron_find_closing(const struct token *token, const struct token *end)
{
    const struct token *found = NULL;
    for (; (!end || token < end) && token->kind != TOKEN_SEMICOLON && token->kind != TOKEN_END &&
           !token_closes(token) && !chevron_opening_end(token);
         token = token_skip(token)) {
        if (token[0].kind == TOKEN_GREATER && token[1].kind == TOKEN_GREATER &&
            token[2].kind == TOKEN_GREATER && token[3].kind == TOKEN_LEFT_PAREN)
            found = token;
    }
    return found;
}
