/* Finding where things end, without parsing them.
 *
 * Brackets are paired already, so the one difficulty is `<`: the comma in `f<a, b>(c)` ends
 * nothing, and the one in `x < a, b > c` does. A `<` is taken to nest if some template has the name
 * before it, no local name hides that, and there is a `>` to close it.
 */
#include "frontend/check/expressions/expressions.h"

enum { DEEPEST_ANGLES = 256 };

const struct token *skip_attributes(const struct token *token)
{
    for (;;) {
        if (token_role(token) == ROLE_ATTRIBUTE && token[1].kind == TOKEN_LEFT_PAREN)
            token = token_skip(token + 1);
        else if (token->kind == TOKEN_PRAGMA_UNROLL ||
                 (token->kind == TOKEN_LEFT_BRACKET && token[1].kind == TOKEN_LEFT_BRACKET &&
                  token->partner == token[1].partner + 2))
            token = token_skip(token);
        else if (token->kind >= TOKEN_GLOBAL && token->kind <= TOKEN_NOINLINE)
            token++; /* CUDA's keywords may stand wherever an attribute may */
        else
            return token;
    }
}

/* Whether the `<` after this token is likely to open template arguments. */
static bool expects_arguments(struct checker *checker, const struct token *token)
{
    if (token[1].kind != TOKEN_LESS)
        return false;
    if (token->kind != TOKEN_IDENTIFIER)
        return token->kind == TOKEN_TEMPLATE || token_role(token) == ROLE_CAST;
    enum token_kind before = token[-1].kind;
    if (before == TOKEN_TEMPLATE)
        return true;
    if (!token->name->may_be_template)
        return false;
    if (before == TOKEN_SCOPE || before == TOKEN_DOT || before == TOKEN_ARROW)
        return true;
    const struct entity *local = scope_peek(checker->context.scope, token->name);
    return !local || local->kind == ENTITY_TEMPLATE || local->kind == ENTITY_TYPE ||
           local->kind == ENTITY_FUNCTION || local->element_kind == ARGUMENT_TEMPLATE ||
           (local->kind == ENTITY_CONSTANT && !local->constant.type);
}

const struct token *skip_to_closing_angle(struct checker *checker, const struct token *less,
                                          const struct token *end)
{
    bool is_template_head = less[-1].kind == TOKEN_TEMPLATE;
    uint32_t depth = 1;
    for (const struct token *token = less + 1; token < end; token = token_skip(token)) {
        if (token->kind == TOKEN_SEMICOLON || token_closes(token) || depth > DEEPEST_ANGLES ||
            (token->kind == TOKEN_ASSIGN && !is_template_head))
            break;
        if (token->kind == TOKEN_LESS && expects_arguments(checker, token - 1))
            depth++;
        else if (token->kind == TOKEN_GREATER && --depth == 0)
            return token;
    }
    return NULL;
}

const struct token *skip_item(struct checker *checker, const struct token *token,
                              const struct token *end)
{
    if (token->kind == TOKEN_OPERATOR && token + 1 < end)
        return token_skip(token + 1);
    const struct token *closer = token + 1 < end && expects_arguments(checker, token)
                                     ? skip_to_closing_angle(checker, token + 1, end)
                                     : NULL;
    bool is_member = token[-1].kind == TOKEN_DOT || token[-1].kind == TOKEN_ARROW;
    if (closer && (!is_member || closer[1].kind == TOKEN_LEFT_PAREN))
        return closer + 1;
    return token_skip(token);
}

const struct token *skip_to(struct checker *checker, struct range tokens, enum token_kind kind)
{
    const struct token *token = tokens.first;
    while (token < tokens.end && token->kind != kind)
        token = skip_item(checker, token, tokens.end);
    return token < tokens.end ? token : tokens.end;
}

const struct token *skip_trailing_type(struct checker *checker, struct range tokens)
{
    const struct token *token = tokens.first;
    while (token < tokens.end && !token_closes(token) && token->kind != TOKEN_LEFT_BRACE &&
           token->kind != TOKEN_SEMICOLON && token->kind != TOKEN_ASSIGN &&
           token->kind != TOKEN_COMMA && !token_is_word(token, "override") &&
           !token_is_word(token, "final") && !token_is_word(token, "requires"))
        token = skip_item(checker, token, tokens.end);
    return token;
}

const struct token *skip_member_initialisers(struct checker *checker, struct range tokens)
{
    const struct token *token = tokens.first;
    while (token < tokens.end && token->kind != TOKEN_SEMICOLON &&
           !(token->kind == TOKEN_LEFT_BRACE &&
             (token_closes(token - 1) || token[-1].kind == TOKEN_ELLIPSIS)))
        token = skip_item(checker, token, tokens.end);
    return token;
}

const struct token *skip_requirements(const struct token *token)
{
    if (!token_is_word(token, "requires"))
        return NULL;
    token = token[1].kind == TOKEN_LEFT_PAREN ? token_skip(token + 1) : token + 1;
    return token->kind == TOKEN_LEFT_BRACE ? token_skip(token) : NULL;
}

const struct token *skip_clause(struct checker *checker, struct range tokens)
{
    const struct token *token = tokens.first;
    if (token >= tokens.end || !token_is_word(token, "requires"))
        return token;
    do {
        token++;
        const struct token *requirements = skip_requirements(token);
        token = requirements                 ? requirements
                : type_query_is_named(token) ? token_skip(token + 1)
                : starts_name(token) ? skip_name(checker, (struct range){token, tokens.end}).end
                                     : token_skip(token);
    } while (token < tokens.end && (token->kind == TOKEN_AND || token->kind == TOKEN_OR));
    return token;
}

bool starts_name(const struct token *token)
{
    return token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_SCOPE ||
           token->kind == TOKEN_OPERATOR;
}

void skip_special_name(struct checker *checker, struct range tokens, struct name_syntax *name)
{
    const struct token *first = tokens.first + 1;
    if (tokens.first->kind == TOKEN_TILDE) {
        name->name = checker->names.destructor;
        name->end = skip_item(checker, first, tokens.end);
        return;
    }

    bool allocates = first->kind == TOKEN_NEW || first->kind == TOKEN_DELETE;
    if (!allocates && (starts_name(first) || token_role(first) != ROLE_NONE)) {
        name->name = checker->names.conversion;
        name->end = skip_to(checker, (struct range){first, tokens.end}, TOKEN_LEFT_PAREN);
        if (name->end < tokens.end && token_role(name->end - 1) == ROLE_COMPUTED_TYPE)
            name->end = skip_to(checker, (struct range){token_skip(name->end), tokens.end},
                                TOKEN_LEFT_PAREN);
        name->conversion = (struct range){first, name->end};
        return;
    }

    enum token_kind kind = first->kind;
    name->end = token_skip(first);
    if (kind == TOKEN_GREATER && first->touches_next && first[1].kind == TOKEN_GREATER) {
        kind = TOKEN_SHIFT_RIGHT;
        name->end++;
    }
    name->name = checker_operator_name(checker, kind);
    if (kind == TOKEN_STRING) {
        name->end++;
        name->name = checker_name(checker, "operator\"\"%s", token_spelling(first + 1));
    } else if (kind == TOKEN_LESS_EQUAL && name->end->kind == TOKEN_GREATER) {
        name->end++;
        name->name = checker_operator_name(checker, TOKEN_SPACESHIP);
    } else if (allocates && name->end->kind == TOKEN_LEFT_BRACKET) {
        name->end = token_skip(name->end);
        name->name = checker_name(checker, "%s[]", name->name->text);
    }
}

struct name_syntax skip_name(struct checker *checker, struct range tokens)
{
    struct name_syntax name = {.token = tokens.first, .end = tokens.first};
    const struct token *token = tokens.first + (tokens.first->kind == TOKEN_SCOPE);
    for (; token < tokens.end; token = name.end + 1) {
        name = (struct name_syntax){.end = token};
        if (token > tokens.first)
            name.qualifier = (struct range){tokens.first, token};
        name.token = token += token->kind == TOKEN_TEMPLATE;

        if (token->kind == TOKEN_IDENTIFIER) {
            name.name = token->name;
            name.end = token + 1;
        } else if (token->kind == TOKEN_OPERATOR || token->kind == TOKEN_TILDE) {
            skip_special_name(checker, (struct range){token, tokens.end}, &name);
        } else {
            break;
        }
        const struct token *closer = name.end < tokens.end && name.end->kind == TOKEN_LESS
                                         ? skip_to_closing_angle(checker, name.end, tokens.end)
                                         : NULL;
        if (closer) {
            name.arguments = (struct range){name.end + 1, closer};
            name.end = closer + 1;
        }
        if (name.end >= tokens.end || name.end->kind != TOKEN_SCOPE)
            break;
    }
    return name;
}

const struct token *skip_member_pointer(struct checker *checker, struct range tokens)
{
    if (range_is_empty(tokens) || !starts_name(tokens.first))
        return NULL;
    struct name_syntax name = skip_name(checker, tokens);
    return name.qualifier.first && name.token->kind == TOKEN_STAR ? name.token + 1 : NULL;
}

struct tag_syntax skip_tag(struct checker *checker, struct range tokens)
{
    struct tag_syntax tag = {.key = tokens.first};
    const struct token *token = tokens.first + 1;
    if (tag.key->kind == TOKEN_ENUM &&
        (token->kind == TOKEN_CLASS || token->kind == TOKEN_STRUCT)) {
        tag.is_scoped = true;
        token++;
    }
    token = skip_attributes(token);
    if (token < tokens.end && starts_name(token)) {
        tag.name = skip_name(checker, (struct range){token, tokens.end});
        token = tag.name.end;
    }
    tag.is_final = token_is_word(token, "final") &&
                   (token[1].kind == TOKEN_COLON || token[1].kind == TOKEN_LEFT_BRACE);
    token += tag.is_final;

    if (token < tokens.end && token->kind == TOKEN_COLON) {
        tag.bases.first = ++token;
        while (token < tokens.end && token->kind != TOKEN_LEFT_BRACE &&
               token->kind != TOKEN_SEMICOLON)
            token = skip_item(checker, token, tokens.end);
        tag.bases.end = token;
    }
    if (token < tokens.end && token->kind == TOKEN_LEFT_BRACE) {
        tag.body = token;
        token = token_skip(token);
        while (token->kind == TOKEN_ATTRIBUTE)
            token = token_skip(token + 1);
    }
    tag.end = token;
    return tag;
}
