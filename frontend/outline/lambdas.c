/* Recognising a lambda without parsing it (C++20 [expr.prim.lambda]). A `[` begins one if it does
 * not follow an operand or a declarator, and if only a lambda's parts, such as parameters, stand
 * between its `]` and a body. */
#include "frontend/outline/lambdas.h"

#include "frontend/tokens/expansions.h"

#include <string.h>

static bool may_precede_lambda(const struct token *token)
{
    return token->kind != TOKEN_IDENTIFIER && token->kind != TOKEN_RIGHT_BRACKET &&
           token->kind != TOKEN_OPERATOR && token_role(token) != ROLE_TYPE;
}

/* Skips one part between the captures and the body. Returns `token` if there is none here. */
static const struct token *read_part(const struct outliner *outliner, const struct token *token,
                                     struct lambda_outline *lambda)
{
    struct range rest = {token, outliner->tokens->all.end};
    if (token_role(token) == ROLE_SPECIFIER) {
        lambda->keywords |= KEYWORD_OF(token->kind);
        return token + 1;
    }
    if (token->kind == TOKEN_LESS && !lambda->head.first && !lambda->parameters) {
        const struct token *closer = skip_to_closing_angle(outliner, token, rest.end);
        lambda->head = (struct range){token + 1, closer};
        return closer ? closer + 1 : token;
    }
    if (token->kind == TOKEN_LEFT_PAREN && !lambda->parameters) {
        lambda->parameters = token;
        return token_skip(token);
    }
    if (token->kind == TOKEN_ARROW && (lambda->parameters || lambda->keywords)) {
        rest.first++;
        lambda->result = (struct range){rest.first, skip_trailing_type(outliner, rest)};
        return lambda->result.end;
    }
    if (token->kind == TOKEN_NOEXCEPT || token->kind == TOKEN_THROW ||
        token_role(token) == ROLE_ATTRIBUTE)
        return token[1].kind == TOKEN_LEFT_PAREN ? token_skip(token + 1) : token + 1;
    return skip_attributes(token) > token ? token_skip(token) : skip_clause(outliner, rest);
}

bool outline_lambda(const struct outliner *outliner, const struct token *token,
                    struct lambda_outline *lambda)
{
    if (token->kind != TOKEN_LEFT_BRACKET || !may_precede_lambda(token - 1) ||
        skip_attributes(token) > token)
        return false;
    *lambda = (struct lambda_outline){.tokens.first = token};
    token = token_skip(token);
    for (const struct token *next; (next = read_part(outliner, token, lambda)) > token;)
        token = next;
    lambda->body = token;
    lambda->tokens.end = token_skip(token);
    return token->kind == TOKEN_LEFT_BRACE;
}

uint32_t marked_lambda_name(const char *name)
{
    return table_hash(name, strlen(name));
}

/* The host and device sides are preprocessed separately, and may see different lambdas, so they
 * cannot number them by counting. The number is a hash of the file and line instead; on a
 * collision, the next free number. */
const struct lambda_outline *marked_lambda_read(const struct outliner *outliner,
                                                struct table *by_number, const struct token *token)
{
    struct arena *arena = outliner->tokens->arena;
    struct lambda_outline found;
    if (!outline_lambda(outliner, token, &found) || !(found.keywords & KEYWORD_BIT(DEVICE)))
        return NULL;

    struct lambda_outline *lambda = arena_copy(arena, &found, sizeof found);
    const char *path = token->location.file->path; /* host compilers spell a system's differently */
    lambda->number = marked_lambda_name(arena_format(arena, "%s:%u",
                                                     token_is_system(token) ? basename(path) : path,
                                                     token_printed_line(outliner->tokens, token)));
    while (table_find(by_number, &lambda->number, sizeof lambda->number))
        lambda->number++;
    *table_slot(arena, by_number, &lambda->number, sizeof lambda->number) = lambda;
    return lambda;
}
