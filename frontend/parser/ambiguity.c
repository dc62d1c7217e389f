/* Disambiguation, including the "most vexing parse". `T(x);` declares x, `T(x).f();` calls f, and
 * `a * b;` depends on what a is. C++'s rule is that whatever can be a declaration is one
 * (C++17 [stmt.ambig], [dcl.ambig.res]), so we scan ahead for the shape of one: specifiers with a
 * type among them, then something like a declarator. */
#include "frontend/parser/parser.h"

enum declarator_rule { NAME_REQUIRED, NAME_OPTIONAL, NAME_ABSENT, NAME_AND_FUNCTION_ABSENT };

static bool is_member_sign(const struct token *token)
{
    return token->kind == TOKEN_SCOPE && token[1].kind == TOKEN_STAR;
}

/* Where the type's name or keyword that starts here ends, or NULL if none does. */
static const struct token *looks_like_type_name(struct checker *checker, struct range tokens)
{
    const struct token *token = tokens.first;
    if (token >= tokens.end)
        return NULL;
    if (token_role(token) == ROLE_TYPE)
        return token + 1;
    if (token_role(token) == ROLE_TAG)
        return skip_tag(checker_outliner(checker), tokens).end;
    if (!name_starts_here(token))
        return NULL;
    const struct resolved_name *name = name_resolve_quietly(checker, tokens);
    bool must_be_type = token->kind == TOKEN_TYPENAME || (token_role(token) == ROLE_COMPUTED_TYPE &&
                                                          name->end == token_skip(token + 1));
    return (name->kind == RESOLVED_TYPE || must_be_type) && !is_member_sign(name->end) ? name->end
                                                                                       : NULL;
}

/* Returns where the specifiers end, or NULL if they hold no type. */
static const struct token *skip_specifiers(struct checker *checker, struct range tokens)
{
    bool has_type = false;
    for (const struct token *token = tokens.first;;) {
        token = skip_attributes(token);
        if (token >= tokens.end)
            return has_type ? tokens.end : NULL;
        enum keyword_role role = token_role(token);
        if (token_is_simple_specifier(token)) {
            has_type |= role == ROLE_TYPE;
            token++;
        } else if (has_type) {
            return token;
        } else {
            token = looks_like_type_name(checker, (struct range){token, tokens.end});
            if (!token)
                return NULL;
            has_type = true;
        }
    }
}

/* `const & noexcept(B) -> R`, after a function's parameters. */
static const struct token *skip_function_tail(struct checker *checker, struct range tokens)
{
    const struct token *token = tokens.first;
    while (token < tokens.end && (token_role(token) == ROLE_QUALIFIER ||
                                  token->kind == TOKEN_AMPERSAND || token->kind == TOKEN_AND))
        token++;
    if (token < tokens.end && (token->kind == TOKEN_NOEXCEPT || token->kind == TOKEN_THROW))
        token = token[1].kind == TOKEN_LEFT_PAREN ? token_skip(token + 1) : token + 1;
    struct range result = {token + 1, tokens.end};
    if (token < tokens.end && token->kind == TOKEN_ARROW && skip_specifiers(checker, result))
        return skip_trailing_type(checker_outliner(checker), result);
    return token;
}

/* Returns where the declarator ends, or NULL if a name that must be there is not. */
static const struct token *skip_declarator(struct checker *checker, struct range tokens,
                                           enum declarator_rule rule)
{
    const struct token *token = tokens.first;
    while ((token = skip_attributes(token)) < tokens.end) {
        const struct token *next =
            token_is_pointer_sign(token) || token_role(token) == ROLE_QUALIFIER ||
                    token->kind == TOKEN_ELLIPSIS
                ? token + 1
                : skip_member_pointer(checker_outliner(checker), (struct range){token, tokens.end});
        if (!next)
            break;
        token = next;
    }

    bool is_nested = false;
    if (token < tokens.end && token->kind == TOKEN_IDENTIFIER &&
        (rule == NAME_REQUIRED || rule == NAME_OPTIONAL)) {
        token++;
    } else if (token < tokens.end && token->kind == TOKEN_LEFT_PAREN && token->partner > 1 &&
               skip_declarator(checker, token_contents(token), rule) == token_partner(token)) {
        token = token_skip(token);
        is_nested = true;
    } else if (rule == NAME_REQUIRED) {
        return NULL;
    }

    bool may_be_function = rule != NAME_AND_FUNCTION_ABSENT || is_nested;
    while (token < tokens.end && (token->kind == TOKEN_LEFT_BRACKET ||
                                  (token->kind == TOKEN_LEFT_PAREN && may_be_function &&
                                   looks_like_parameters(checker, token_contents(token))))) {
        token = token->kind == TOKEN_LEFT_PAREN
                    ? skip_function_tail(checker, (struct range){token_skip(token), tokens.end})
                    : token_skip(token);
    }
    return token < tokens.end ? token : tokens.end;
}

bool looks_like_type(struct checker *checker, struct range tokens, bool may_be_function)
{
    const struct token *declarator = skip_specifiers(checker, tokens);
    return declarator &&
           skip_declarator(checker, (struct range){declarator, tokens.end},
                           may_be_function ? NAME_ABSENT : NAME_AND_FUNCTION_ABSENT) == tokens.end;
}

bool looks_like_parameters(struct checker *checker, struct range tokens)
{
    for (const struct token *token = tokens.first; token < tokens.end;) {
        struct range parameter = {token, skip_to(checker_outliner(checker),
                                                 (struct range){token, tokens.end}, TOKEN_COMMA)};
        /* Two names in a row cannot be an expression, so the first is a type, perhaps misspelt. */
        if (token->kind == TOKEN_ELLIPSIS ||
            (token->kind == TOKEN_IDENTIFIER && token[1].kind == TOKEN_IDENTIFIER))
            return true;
        const struct token *ellipsis =
            skip_to(checker_outliner(checker), parameter, TOKEN_ELLIPSIS);
        if (ellipsis < parameter.end && ellipsis[-1].kind != TOKEN_SIZEOF) {
            /* A pack has to be expanded before its name means anything. */
            return ellipsis + 1 < parameter.end || token_is_pointer_sign(ellipsis - 1) ||
                   (ellipsis[-1].kind == TOKEN_IDENTIFIER &&
                    pack_holds_types(checker, ellipsis - 1));
        }
        token = skip_specifiers(checker, parameter);
        if (token)
            token = skip_declarator(checker, (struct range){token, parameter.end}, NAME_OPTIONAL);
        if (!token || (token < parameter.end && token->kind != TOKEN_ASSIGN))
            return false;
        token = parameter.end + 1;
    }
    return true;
}

bool looks_like_declaration(struct checker *checker, struct range tokens)
{
    const struct token *first = skip_attributes(tokens.first);
    if (first >= tokens.end)
        return false;
    enum keyword_role role = token_role(first);
    if (role == ROLE_QUALIFIER || role == ROLE_SPECIFIER || role == ROLE_TAG)
        return true;

    const struct token *after = looks_like_type_name(checker, (struct range){first, tokens.end});
    if (!after) {
        /* Two names in a row are a declaration, even if the first is not known as a type. */
        after = name_starts_here(first)
                    ? name_resolve_quietly(checker, (struct range){first, tokens.end})->end
                    : tokens.end;
        return after < tokens.end && (after->kind == TOKEN_IDENTIFIER || after->kind == TOKEN_AUTO);
    }
    if (after >= tokens.end || after->kind != TOKEN_LEFT_PAREN)
        return after >= tokens.end || after->kind != TOKEN_LEFT_BRACE;
    after = skip_declarator(checker, (struct range){after, tokens.end}, NAME_REQUIRED);
    return after && (after == tokens.end || after->kind == TOKEN_ASSIGN ||
                     after->kind == TOKEN_COMMA || after->kind == TOKEN_LEFT_BRACE);
}
