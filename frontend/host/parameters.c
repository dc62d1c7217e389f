/* Finds the name that a parameter or a variable declares, without knowing which names are types.
 *
 * That is possible because every declaration has exactly one type, and it comes first. Unless a
 * keyword such as `unsigned` has given it, the first name is the type. The next name is the one.
 *
 *     const real *__restrict__ x      unsigned n      Box<int, 2> [4]      real (*)(int)
 *           type               ^      type     ^      type       ^         type   ^
 */
#include "frontend/host/declaration.h"

static const struct token *skip_qualified_name(const struct token *token)
{
    token += token->kind == TOKEN_SCOPE;
    for (;;) {
        token += token->kind == TOKEN_TEMPLATE;
        if (token->kind != TOKEN_IDENTIFIER)
            return token;
        token = skip_with_arguments(token);
        if (token->kind != TOKEN_SCOPE)
            return token;
        token++;
    }
}

static const struct token *skip_specifiers(const struct token *token)
{
    for (bool has_type = false;;) {
        enum keyword_role role = token_role(token);
        if (skip_attribute(token)) {
            token = skip_attribute(token);
        } else if (role == ROLE_COMPUTED_TYPE) {
            token = token_skip(token + 1);
            token = token->kind == TOKEN_SCOPE ? skip_qualified_name(token) : token;
            has_type = true;
        } else if (!has_type && (token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_SCOPE)) {
            token = skip_qualified_name(token);
            has_type = true;
        } else if (role == ROLE_TYPE || token->kind == TOKEN_LEFT_BRACE) {
            token = token_skip(token);
            has_type = true;
        } else if (role == ROLE_QUALIFIER || role == ROLE_SPECIFIER || role == ROLE_TAG ||
                   token->kind == TOKEN_TYPENAME || token->kind == TOKEN_STRING) {
            token++;
        } else {
            return token;
        }
    }
}

/* As in Class::*member. */
static bool begins_member_pointer(const struct token *token)
{
    const struct token *end = skip_qualified_name(token);
    return end > token && end->kind == TOKEN_STAR && end[-1].kind == TOKEN_SCOPE;
}

bool begins_pointer(const struct token *token)
{
    return token->kind == TOKEN_STAR || token->kind == TOKEN_AMPERSAND ||
           token->kind == TOKEN_AND || begins_member_pointer(token);
}

static struct declared_name read_declarator(const struct token *token)
{
    bool is_pack = false;
    for (;;) {
        is_pack |= token->kind == TOKEN_ELLIPSIS;
        if (skip_attribute(token))
            token = skip_attribute(token);
        else if (begins_member_pointer(token))
            token = skip_qualified_name(token);
        else if (begins_pointer(token) || token->kind == TOKEN_ELLIPSIS ||
                 token_role(token) == ROLE_QUALIFIER || token_role(token) == ROLE_SPECIFIER ||
                 (token->kind == TOKEN_LEFT_PAREN && begins_pointer(token + 1)))
            token++;
        else
            return (struct declared_name){token, token->kind == TOKEN_IDENTIFIER, is_pack};
    }
}

/* Returns the token after the next comma, or `end`. In an initialiser, a `<` opens template
 * arguments only if a `>` closes it before anything is assigned: n = a < b, m = c > d. */
static const struct token *skip_to_next(const struct token *token, const struct token *end)
{
    while (token < end && token->kind != TOKEN_COMMA) {
        const struct token *next = skip_with_arguments(token);
        bool is_comparison = range_find((struct range){token + 1, next}, TOKEN_ASSIGN) < next;
        token = !token_opens(token) && is_comparison ? token + 1 : next;
    }
    return token < end ? token + 1 : end;
}

struct declared_name find_parameter_name(const struct token *first)
{
    return read_declarator(skip_specifiers(first));
}

struct declared_names find_parameter_names(struct arena *arena, const struct token *opener)
{
    struct declared_names names = {0};
    struct range list = token_contents(opener);
    if (list.first->kind == TOKEN_VOID && list.first + 1 == list.end)
        return names;
    for (const struct token *token = list.first; token < list.end;) {
        token = skip_specifiers(token);
        ARRAY_PUSH(arena, &names, read_declarator(token));
        token = skip_to_next(token, list.end);
    }
    return names;
}

struct declared_names find_variable_names(struct arena *arena,
                                          const struct declaration *declaration)
{
    struct declared_names names = {0};
    for (const struct token *token = skip_specifiers(declaration->specifiers);
         token < declaration->last; token = skip_to_next(token, declaration->last))
        ARRAY_PUSH(arena, &names, read_declarator(token));
    return names;
}
