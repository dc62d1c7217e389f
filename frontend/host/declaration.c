/* Host code is any C++, and we do not parse it. But a declaration that carries a CUDA keyword has
 * only a few shapes, and its brackets tell them apart:
 *
 *     __device__ real f(int);           a function: a `(` after a name, before any `=`
 *     __device__ real (*p)(int) = f;    a variable: no parameter begins with `*`
 *     __device__ real x(1.5);           a variable: nor with a number
 *
 * Outside initialisers a `<` after a name opens template arguments, as nothing is compared there.
 */
#include "frontend/host/declaration.h"

static bool ends_statement(const struct token *token)
{
    return token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_END;
}

static bool opens_arguments(const struct token *token)
{
    return token->kind == TOKEN_LESS &&
           (token[-1].kind == TOKEN_IDENTIFIER || token[-1].kind == TOKEN_TEMPLATE ||
            token_role(token - 1) == ROLE_CAST);
}

/* In enable_if_t<N < 4, int>, the second `<` is a comparison, and our count never returns to zero.
 * We then meet something that no template argument holds, and settle for the last `>`. */
static const struct token *skip_arguments(const struct token *less)
{
    const struct token *after_last = less + 1;
    unsigned depth = 0;
    for (const struct token *token = less; !ends_statement(token) && !token_closes(token);
         token = token_skip(token)) {
        bool is_body = token->kind == TOKEN_LEFT_BRACE && token[-1].kind != TOKEN_IDENTIFIER &&
                       token[-1].kind != TOKEN_GREATER && token_role(token - 1) != ROLE_TYPE;
        if (is_body || token_role(token) == ROLE_SPECIFIER)
            break;
        depth += opens_arguments(token);
        if (token->kind == TOKEN_GREATER) {
            after_last = token + 1;
            if (--depth == 0)
                break;
        }
    }
    return after_last;
}

const struct token *skip_with_arguments(const struct token *token)
{
    return opens_arguments(token + 1) ? skip_arguments(token + 1) : token_skip(token);
}

const struct token *find_opening_angle(const struct token *greater)
{
    unsigned depth = 0;
    for (const struct token *token = greater; !ends_statement(token) && !token_opens(token);
         token--) {
        if (token_closes(token))
            token = token_partner(token);
        else if (token->kind == TOKEN_GREATER)
            depth++;
        else if (opens_arguments(token) && --depth == 0)
            return token;
    }
    return NULL;
}

const struct token *skip_attribute(const struct token *token)
{
    if (token->kind == TOKEN_LEFT_BRACKET && token[1].kind == TOKEN_LEFT_BRACKET)
        return token_skip(token);
    if (token_role(token) == ROLE_ATTRIBUTE && token[1].kind == TOKEN_LEFT_PAREN)
        return token_skip(token + 1);
    return NULL;
}

static bool begins_declaration(const struct token *token)
{
    const struct token *before = token - 1;
    if (before->kind == TOKEN_COLON)
        return before[-1].kind == TOKEN_PUBLIC || before[-1].kind == TOKEN_PROTECTED ||
               before[-1].kind == TOKEN_PRIVATE;
    /* The braces may be a default argument's: template <int N = int{4}>. */
    if (before->kind == TOKEN_RIGHT_BRACE)
        return token->kind != TOKEN_GREATER && token->kind != TOKEN_COMMA;
    return ends_statement(before) || token_opens(before) || before->kind == TOKEN_PRAGMA_END;
}

static bool begins_value(const struct token *token)
{
    switch (token->kind) {
    case TOKEN_NUMBER:
    case TOKEN_CHARACTER:
    case TOKEN_STRING:
    case TOKEN_MINUS:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_NULL:
    case TOKEN_NULLPTR:
        return true;
    default:
        return false;
    }
}

/* Looks at the first `(` of a declarator. In int (*pick(char))(float), the parameters are inside.
 */
static void find_parameters(struct declaration *declaration, const struct token *opener)
{
    const struct token *inside = opener + 1;
    if (inside->kind != TOKEN_STAR && inside->kind != TOKEN_AMPERSAND) {
        if (!begins_value(inside))
            declaration->parameters = opener;
        return;
    }
    for (; !token_closes(inside); inside = token_skip(inside)) {
        if (inside->kind == TOKEN_IDENTIFIER && inside[1].kind == TOKEN_LEFT_PAREN) {
            declaration->name = inside;
            declaration->parameters = inside + 1;
        }
    }
}

/* Reads up to the first `(` or `=` of a declarator, and returns where it stopped. */
static const struct token *read_head(struct declaration *declaration)
{
    const struct token *token = declaration->specifiers;
    while (!ends_statement(token) && !token_closes(token) && token->kind != TOKEN_ASSIGN) {
        declaration->has[token->kind] = true;
        if (skip_attribute(token)) {
            token = skip_attribute(token);
        } else if (token_role(token) == ROLE_COMPUTED_TYPE || token_is_word(token, "requires") ||
                   (token->kind == TOKEN_EXPLICIT && token[1].kind == TOKEN_LEFT_PAREN)) {
            token = skip_with_arguments(token + 1);
        } else if (token->kind == TOKEN_OPERATOR) {
            declaration->name = token;
            token = token_skip(token + 1);
            while (
                (token->kind != TOKEN_LEFT_PAREN || token_role(token - 1) == ROLE_COMPUTED_TYPE) &&
                !ends_statement(token) && !token_closes(token))
                token = token_skip(token);
        } else if (token->kind == TOKEN_LEFT_PAREN) {
            find_parameters(declaration, token);
            break;
        } else {
            if (token->kind == TOKEN_IDENTIFIER)
                declaration->name = token;
            token = skip_with_arguments(token);
        }
    }
    return token;
}

/* Reads on to the `;`, or to the end of a function's body. */
static void read_tail(struct declaration *declaration, const struct token *token)
{
    bool may_have_body = declaration->parameters;
    for (; !ends_statement(token) && !token_closes(token); token = token_skip(token)) {
        may_have_body &= token->kind != TOKEN_ASSIGN;
        if (!may_have_body)
            continue;
        if (token_role(token) == ROLE_SPECIFIER || token->kind == TOKEN_ARROW)
            declaration->has[token->kind] = true;
        if (token->kind == TOKEN_COLON && !declaration->initialisers)
            declaration->initialisers = token;
        bool initialises_member =
            declaration->initialisers &&
            (token[-1].kind == TOKEN_IDENTIFIER || token[-1].kind == TOKEN_GREATER);
        if (token->kind == TOKEN_LEFT_BRACE && !initialises_member) {
            declaration->body = token;
            declaration->last = token_partner(token);
            return;
        }
    }
    declaration->last = token->kind == TOKEN_SEMICOLON ? token : token - 1;
}

struct declaration declaration_around(const struct token *token)
{
    while (!begins_declaration(token))
        token = token_closes(token - 1) ? token_partner(token - 1) : token - 1;

    struct declaration declaration = {.first = token};
    for (; token->kind == TOKEN_TEMPLATE; token = skip_with_arguments(token))
        declaration.has[TOKEN_TEMPLATE] = true;
    declaration.specifiers = token;

    token = read_head(&declaration);
    if (declaration.has[TOKEN_CONSTANT] || declaration.has[TOKEN_SHARED] ||
        declaration.has[TOKEN_MANAGED] || !declaration.name)
        declaration.parameters = NULL;
    read_tail(&declaration, token);
    return declaration;
}

bool declaration_is_device_only(const struct declaration *declaration)
{
    return declaration->has[TOKEN_DEVICE] && !declaration->has[TOKEN_HOST];
}

bool declaration_is_qualified(const struct declaration *declaration)
{
    const struct token *before = declaration->name - 1;
    return (before->kind == TOKEN_TILDE ? before - 1 : before)->kind == TOKEN_SCOPE;
}
