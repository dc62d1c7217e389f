/* The two sides are preprocessed apart, so they cannot count their lambdas to tell which is which.
 * A lambda's number is a hash of its file and line instead, or the next number that is free. */
#include "frontend/tokens/marked_lambdas.h"

#include <string.h>

/* The specifiers follow the captures or, less often, the parameters. */
const struct token *lambda_of_specifier(const struct token *specifier)
{
    const struct token *before = specifier - 1;
    while (token_role(before) == ROLE_SPECIFIER)
        before--;
    if (before->kind == TOKEN_RIGHT_PAREN)
        before = token_partner(before) - 1;
    if (before->kind != TOKEN_RIGHT_BRACKET)
        return NULL;
    const struct token *opener = token_partner(before);
    return opener[1].kind == TOKEN_LEFT_BRACKET || opener[-1].kind == TOKEN_OPERATOR ? NULL
                                                                                     : opener;
}

uint32_t marked_lambda_name(const char *name)
{
    return table_hash(name, strlen(name));
}

const struct marked_lambda *marked_lambda_read(struct arena *arena, struct table *by_number,
                                               const struct token *keyword)
{
    const struct token *first = lambda_of_specifier(keyword), *body = first;
    if (!first)
        return NULL;
    bool is_for_host = false;
    for (; body->kind != TOKEN_LEFT_BRACE; body = token_skip(body)) {
        if (token_closes(body) || body->kind == TOKEN_END)
            return NULL;
        is_for_host |= body->kind == TOKEN_HOST;
    }

    struct location where = first->location;
    struct marked_lambda *lambda = ARENA_NEW(arena, struct marked_lambda);
    *lambda = (struct marked_lambda){
        {first, token_skip(body)},
        body,
        is_for_host,
        marked_lambda_name(arena_format(arena, "%s:%u", where.file->path, where.line))};
    while (table_find(by_number, &lambda->number, sizeof lambda->number))
        lambda->number++;
    *table_slot(arena, by_number, &lambda->number, sizeof lambda->number) = lambda;
    return lambda;
}
