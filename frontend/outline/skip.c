/* Finding where things end, without parsing them.
 *
 * Brackets are paired already, so the one difficulty is `<`: the comma in `f<a, b>(c)` ends
 * nothing, and the one in `x < a, b > c` does. A `<` is taken to nest if the name before it is a
 * template's, which our caller decides, and there is a `>` to close it.
 */
#include "frontend/outline/skip.h"

#include <string.h>

enum { DEEPEST_ANGLES = 256 };

const struct token *skip_attributes(const struct token *token)
{
    for (;;) {
        if (token_role(token) == ROLE_ATTRIBUTE && token[1].kind == TOKEN_LEFT_PAREN)
            token = token_skip(token + 1);
        else if (token->kind == TOKEN_PRAGMA_UNROLL ||
                 (token->kind == TOKEN_LEFT_BRACKET && token_attribute_list(token).first))
            token = token_skip(token);
        else if (token_is_cuda_qualifier(token))
            token++;
        else
            return token;
    }
}

const struct token *skip_member_separators(const struct token *token)
{
    while (token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_COLON ||
           token_is_access_specifier(token))
        token++;
    return token;
}

const struct token *skip_label(const struct token *token)
{
    if (token->kind != TOKEN_CASE && token->kind != TOKEN_DEFAULT)
        return token->kind == TOKEN_IDENTIFIER && token[1].kind == TOKEN_COLON ? token + 2 : NULL;
    for (uint32_t questions = 0; token->kind != TOKEN_SEMICOLON && !token_closes(token);
         token = token_skip(token)) {
        if (token->kind == TOKEN_QUESTION)
            questions++;
        else if (token->kind == TOKEN_COLON && questions-- == 0)
            return token + 1;
    }
    return NULL;
}

/* Angle brackets */

static bool may_precede_arguments(const struct token *token)
{
    return token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_TEMPLATE ||
           token_role(token) == ROLE_CAST;
}

/* Whether a `<` follows this token, and opens template arguments. */
static bool expects_arguments(const struct outliner *outliner, const struct token *token)
{
    return token[1].kind == TOKEN_LESS && may_precede_arguments(token) &&
           (token->kind != TOKEN_IDENTIFIER || token[-1].kind == TOKEN_TEMPLATE ||
            outliner->names_template(outliner->context, token));
}

/* Whether the list that `less` opens must have ended before this token. */
static bool is_past_list(const struct token *less, const struct token *token)
{
    return token->kind == TOKEN_SEMICOLON || token_closes(token) ||
           (token_role(token) == ROLE_SPECIFIER && token[-1].kind != TOKEN_RIGHT_BRACKET &&
            token[-1].kind != TOKEN_RIGHT_PAREN) ||
           (token->kind == TOKEN_ASSIGN && less[-1].kind != TOKEN_TEMPLATE &&
            less[-1].kind != TOKEN_RIGHT_BRACKET);
}

const struct token *skip_to_closing_angle(const struct outliner *outliner, const struct token *less,
                                          const struct token *end)
{
    uint32_t depth = 1;
    for (const struct token *token = less + 1;
         token < end && !is_past_list(less, token) && depth <= DEEPEST_ANGLES;
         token = token_skip(token)) {
        if (token->kind == TOKEN_LESS && expects_arguments(outliner, token - 1))
            depth++;
        else if (token->kind == TOKEN_GREATER && --depth == 0)
            return token;
    }
    return NULL;
}

/* Whether the tokens after this `>` show that the outermost list has ended: a declarator follows
 * template arguments, and a whole declaration follows a template head. */
static bool ends_whole_list(const struct token *greater, bool is_head)
{
    const struct token *next = greater + 1;
    while (token_role(next) == ROLE_QUALIFIER || next->kind == TOKEN_STAR ||
           next->kind == TOKEN_AMPERSAND)
        next++;
    if (!is_head)
        return next->kind == TOKEN_IDENTIFIER || next->kind == TOKEN_OPERATOR ||
               next->kind == TOKEN_LEFT_BRACE || next->kind == TOKEN_COLON;
    if (token_role(next) == ROLE_TAG) /* unless it is `template <class> class Box` */
        next++;
    if (next->kind == TOKEN_IDENTIFIER)
        return next[1].kind != TOKEN_ASSIGN && next[1].kind != TOKEN_COMMA &&
               next[1].kind != TOKEN_GREATER;
    return token_role(next) != ROLE_NONE;
}

/* Recovers from a wrong guess. In `enable_if_t<rank < 4, int> x`, `rank` may be taken for
 * std::rank, and then the angle brackets never balance. So we look at what follows each `>`, and
 * failing that take the last one. */
const struct token *skip_to_list_end(const struct outliner *outliner, const struct token *less,
                                     const struct token *end)
{
    const struct token *closer = skip_to_closing_angle(outliner, less, end);
    if (closer)
        return closer;
    uint32_t opener_count = 0;
    for (const struct token *token = less + 1; token < end && !is_past_list(less, token);
         token = token_skip(token)) {
        if (token->kind == TOKEN_LESS && ++opener_count == DEEPEST_ANGLES)
            return NULL;
        closer = token->kind == TOKEN_GREATER ? token : closer;
        if (closer == token && ends_whole_list(token, less[-1].kind == TOKEN_TEMPLATE))
            break;
    }
    return closer;
}

const struct token *skip_back_to_opening_angle(const struct token *greater)
{
    uint32_t depth = 0;
    for (const struct token *token = greater;
         token->kind != TOKEN_SEMICOLON && token->kind != TOKEN_END && !token_opens(token);
         token--) {
        if (token_closes(token))
            token = token_partner(token);
        else if (token->kind == TOKEN_GREATER)
            depth++;
        else if (token->kind == TOKEN_LESS && may_precede_arguments(token - 1) && --depth == 0)
            return token;
    }
    return NULL;
}

const struct token *skip_back_qualifier(const struct token *token)
{
    for (;;) {
        const struct token *joint = token - 1 - (token[-1].kind == TOKEN_TEMPLATE);
        if (joint->kind != TOKEN_SCOPE)
            return token;
        token = joint - 1;
        if (token->kind == TOKEN_RIGHT_PAREN &&
            token_role(token_partner(token) - 1) == ROLE_COMPUTED_TYPE)
            return token_partner(token) - 1;
        if (token->kind == TOKEN_GREATER) {
            const struct token *less = skip_back_to_opening_angle(token);
            token = less ? less - 1 : token;
        }
        if (token->kind != TOKEN_IDENTIFIER)
            return joint;
    }
}

/* Items */

/* The object's type is not known here, so `p->size < a, b > c` is a comparison unless what follows
 * the `>` says otherwise: a call, or the end of a trailing result type. */
static bool ends_member_arguments(const struct token *member, const struct token *closer)
{
    const struct token *next = closer + 1;
    if (next->kind == TOKEN_LEFT_PAREN || member[-1].kind == TOKEN_DOT)
        return next->kind == TOKEN_LEFT_PAREN;
    while (token_is_pointer_sign(next) || token_role(next) == ROLE_QUALIFIER)
        next++;
    return token_closes(next) || next->kind == TOKEN_COMMA || next->kind == TOKEN_ASSIGN ||
           next->kind == TOKEN_SEMICOLON || next->kind == TOKEN_LEFT_BRACE ||
           next->kind == TOKEN_SCOPE;
}

/* `[]<class T, int N>` begins a lambda, and `operator()<int, 3>` calls one. */
static bool precedes_lambda_list(const struct token *token)
{
    return (token->kind == TOKEN_LEFT_BRACKET
                ? token[-1].kind == TOKEN_ASSIGN || token[-1].kind == TOKEN_COMMA ||
                      token_opens(token - 1)
                : token->kind == TOKEN_LEFT_PAREN && token[-1].kind == TOKEN_OPERATOR) &&
           token_skip(token)->kind == TOKEN_LESS;
}

const struct token *skip_item(const struct outliner *outliner, const struct token *token,
                              const struct token *end)
{
    bool is_operator = token->kind == TOKEN_OPERATOR && token + 1 < end;
    token += is_operator;
    if (precedes_lambda_list(token))
        return token_skip(skip_to_closing_angle(outliner, token_skip(token), end) ?: token);
    if (is_operator)
        return token_skip(token);
    const struct token *closer = token + 1 < end && expects_arguments(outliner, token)
                                     ? skip_to_closing_angle(outliner, token + 1, end)
                                     : NULL;
    bool is_member = token[-1].kind == TOKEN_DOT || token[-1].kind == TOKEN_ARROW;
    if (closer && (!is_member || ends_member_arguments(token, closer)))
        return closer + 1;
    return token_skip(token);
}

const struct token *skip_to(const struct outliner *outliner, struct range tokens,
                            enum token_kind kind)
{
    const struct token *token = tokens.first;
    while (token < tokens.end && token->kind != kind)
        token = skip_item(outliner, token, tokens.end);
    return token < tokens.end ? token : tokens.end;
}

const struct token *skip_trailing_type(const struct outliner *outliner, struct range tokens)
{
    const struct token *token = tokens.first;
    while (token < tokens.end && !token_closes(token) && token->kind != TOKEN_LEFT_BRACE &&
           token->kind != TOKEN_SEMICOLON && token->kind != TOKEN_ASSIGN &&
           token->kind != TOKEN_COMMA && !token_is_word(token, "override") &&
           !token_is_word(token, "final") && !token_is_word(token, "requires")) {
        const struct token *next = skip_name(outliner, (struct range){token, tokens.end}).end;
        token = starts_name(token) && next > token ? next : token_skip(token);
    }
    return token;
}

const struct token *skip_member_initialisers(const struct outliner *outliner, struct range tokens)
{
    const struct token *token = tokens.first;
    while (token < tokens.end && token->kind != TOKEN_SEMICOLON &&
           !(token->kind == TOKEN_LEFT_BRACE &&
             (token_closes(token - 1) || token[-1].kind == TOKEN_ELLIPSIS)))
        token = skip_item(outliner, token, tokens.end);
    return token;
}

const struct token *skip_requirements(const struct token *token)
{
    if (!token_is_word(token, "requires"))
        return NULL;
    token = token[1].kind == TOKEN_LEFT_PAREN ? token_skip(token + 1) : token + 1;
    return token->kind == TOKEN_LEFT_BRACE ? token_skip(token) : NULL;
}

/* As in `__is_same(T, U)`. */
static bool starts_built_in_trait(const struct token *token)
{
    return token->kind == TOKEN_IDENTIFIER && token[1].kind == TOKEN_LEFT_PAREN &&
           strncmp(token->name->text, "__", 2) == 0;
}

const struct token *skip_clause(const struct outliner *outliner, struct range tokens)
{
    const struct token *token = tokens.first;
    if (token >= tokens.end || !token_is_word(token, "requires"))
        return token;
    do {
        token++;
        const struct token *requirements = skip_requirements(token);
        token = requirements                   ? requirements
                : starts_built_in_trait(token) ? token_skip(token + 1)
                : starts_name(token) ? skip_name(outliner, (struct range){token, tokens.end}).end
                                     : token_skip(token);
    } while (token < tokens.end && (token->kind == TOKEN_AND || token->kind == TOKEN_OR));
    return token;
}

/* Names */

bool starts_name(const struct token *token)
{
    return token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_SCOPE ||
           token->kind == TOKEN_OPERATOR;
}

void skip_special_name(const struct outliner *outliner, struct range tokens,
                       struct name_syntax *name)
{
    struct token_list *list = outliner->tokens;
    const struct token *first = tokens.first + 1;
    if (tokens.first->kind == TOKEN_TILDE) {
        name->name = list->destructor;
        name->end = skip_item(outliner, first, tokens.end);
        return;
    }

    bool allocates = first->kind == TOKEN_NEW || first->kind == TOKEN_DELETE;
    if (!allocates && (starts_name(first) || token_role(first) != ROLE_NONE)) {
        name->name = list->conversion;
        name->end = skip_to(outliner, (struct range){first, tokens.end}, TOKEN_LEFT_PAREN);
        if (name->end < tokens.end && token_role(name->end - 1) == ROLE_COMPUTED_TYPE)
            name->end = skip_to(outliner, (struct range){token_skip(name->end), tokens.end},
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
    name->name = token_list_operator_name(list, kind);
    if (kind == TOKEN_STRING) {
        name->end++;
        name->name = token_list_name(
            list, arena_format(list->arena, "operator\"\"%s", token_spelling(first + 1)));
    } else if (kind == TOKEN_LESS_EQUAL && name->end->kind == TOKEN_GREATER) {
        name->end++;
        name->name = token_list_operator_name(list, TOKEN_SPACESHIP);
    } else if (allocates && name->end->kind == TOKEN_LEFT_BRACKET) {
        name->end = token_skip(name->end);
        name->name = token_list_name(list, arena_format(list->arena, "%s[]", name->name->text));
    }
}

struct name_syntax skip_name(const struct outliner *outliner, struct range tokens)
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
            skip_special_name(outliner, (struct range){token, tokens.end}, &name);
        } else {
            break;
        }
        const struct token *closer = name.end < tokens.end && name.end->kind == TOKEN_LESS
                                         ? skip_to_list_end(outliner, name.end, tokens.end)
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

const struct token *skip_member_pointer(const struct outliner *outliner, struct range tokens)
{
    if (range_is_empty(tokens) || !starts_name(tokens.first))
        return NULL;
    struct name_syntax name = skip_name(outliner, tokens);
    return name.qualifier.first && name.token->kind == TOKEN_STAR ? name.token + 1 : NULL;
}

bool starts_constructor_parameters(const struct outliner *outliner, const struct token *token)
{
    return token->kind == TOKEN_LEFT_PAREN && token[1].kind != TOKEN_STAR &&
           token[1].kind != TOKEN_AMPERSAND && token_skip(token)->kind != TOKEN_LEFT_PAREN &&
           !skip_member_pointer(outliner, token_contents(token));
}

struct tag_syntax skip_tag(const struct outliner *outliner, struct range tokens)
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
        tag.name = skip_name(outliner, (struct range){token, tokens.end});
        token = tag.name.end;
    }
    tag.is_final = token_is_word(token, "final") &&
                   (token[1].kind == TOKEN_COLON || token[1].kind == TOKEN_LEFT_BRACE);
    token += tag.is_final;

    if (token < tokens.end && token->kind == TOKEN_COLON) {
        tag.bases.first = ++token;
        while (token < tokens.end && token->kind != TOKEN_LEFT_BRACE &&
               token->kind != TOKEN_SEMICOLON)
            token = skip_item(outliner, token, tokens.end);
        tag.bases.end = token;
    }
    if (token < tokens.end && token->kind == TOKEN_LEFT_BRACE) {
        tag.body = token;
        token = token_skip(token);
        while (token->kind == TOKEN_ATTRIBUTE || token_is_cuda_qualifier(token))
            token = token->kind == TOKEN_ATTRIBUTE ? token_skip(token + 1) : token + 1;
    }
    tag.end = token;
    return tag;
}
