/* The token filter for the declaration grammar (a "lexer hack": see parser.h). It tracks how far
 * the declaration has got, since that decides what a token is: a name is a type only until there is
 * one, and `(` may nest a declarator, list parameters or begin an initialiser. Attributes are
 * skipped; the checker reads them. */
#include "frontend/parser/declarations.h"

#define GIVE(kind, result) (value->DECLARATION_TOKEN_##kind = (result), DECLARATION_TOKEN_##kind)

static struct range rest(const struct declaration_parse *state)
{
    return (struct range){state->parse.latest, state->parse.end};
}

static int fail(struct declaration_parse *state)
{
    state->parse.has_failed = true;
    return DECLARATION_TOKEN_DECLARATION_YYerror;
}

/* Whether a declaration with no type yet names a constructor here. */
static bool names_constructor(const struct declaration_parse *state, const struct name_syntax *name)
{
    const struct record *record = state->member_of;
    return record && name->name == record->name &&
           starts_constructor_parameters(state->parse.outliner, name->end);
}

/* CTAD: a class template needs no arguments before a variable with an initialiser, as in
 * `Pair p(1, 2)`. */
static const struct type *read_type_name(struct declaration_parse *state, const struct token *end)
{
    struct parse *parse = &state->parse;
    bool may_be_deduced = end->kind == TOKEN_IDENTIFIER && state->result->is_whole &&
                          !state->member_of && end[-1].kind == TOKEN_IDENTIFIER &&
                          end[-1].name->may_be_template && end + 1 < parse->end;
    const struct type *placeholder =
        may_be_deduced ? template_placeholder(parse->checker,
                                              name_resolve_quietly(parse->checker, rest(state)))
                       : NULL;
    parse->next = end;
    return placeholder ? placeholder : name_resolve_type(parse->checker, rest(state), &parse->next);
}

static int read_name(struct declaration_parse *state, DECLARATION_YYSTYPE *value)
{
    struct parse *parse = &state->parse;
    struct name_syntax name = skip_name(parse->outliner, rest(state));
    if (name.token->kind == TOKEN_STAR) {
        parse->latest = name.token;
        parse->next = name.token + 1;
        state->place = BEFORE_NAME;
        return GIVE(POINTER, ((struct range){name.qualifier.first, name.qualifier.end - 1}));
    }

    if (state->place == IN_SPECIFIERS && name.name &&
        name.end->kind == TOKEN_AUTO) { /* a concept */
        parse->latest = name.end;
        parse->next = name.end + 1;
        state->has_type = true;
        return DECLARATION_TOKEN_KEYWORD;
    }
    if (state->place == IN_SPECIFIERS && !state->has_type) {
        if (names_constructor(state, &name)) {
            name.name = parse->outliner->tokens->constructor;
        } else if (!name.name || name.token->kind == TOKEN_IDENTIFIER) {
            const struct type *type = read_type_name(state, name.end);
            state->has_type = true;
            return type_is_error(type) ? fail(state) : GIVE(TYPE_NAME, type);
        }
    }
    if (!name.name)
        return DECLARATION_TOKEN_DECLARATION_YYUNDEF;
    /* Inside a class, `T x(y)` is never a variable. */
    state->is_function =
        (state->member_of && !name.qualifier.first) || name.token->kind != TOKEN_IDENTIFIER;
    state->place = AFTER_NAME;
    parse->next = name.end;
    return GIVE(NAME, arena_copy(parse->arena, &name, sizeof name));
}

static int read_parenthesis(struct declaration_parse *state, DECLARATION_YYSTYPE *value)
{
    struct parse *parse = &state->parse;
    const struct token *token = parse->latest, *inside = skip_attributes(token + 1);
    struct range contents = token_contents(token);
    if (!declaration_is_past_name(state)) {
        state->place = BEFORE_NAME;
        if (inside->kind == TOKEN_STAR || inside->kind == TOKEN_AMPERSAND ||
            inside->kind == TOKEN_AND || inside->kind == TOKEN_LEFT_PAREN ||
            (starts_name(inside) && !looks_like_parameters(parse->checker, contents)))
            return '(';
    }

    parse->next = token_skip(token);
    bool may_initialise = declaration_is_past_name(state) && !state->is_function &&
                          (parse->next >= parse->end || parse->next->kind == TOKEN_COMMA);
    if (may_initialise && !looks_like_parameters(parse->checker, contents)) {
        struct initialiser_syntax arguments = {INITIALISER_PARENTHESES, {token, parse->next}};
        return GIVE(INITIALISER, arguments);
    }
    state->place = AFTER_PARAMETERS;
    return GIVE(PARAMETERS, contents);
}

static int read_colon(struct declaration_parse *state, DECLARATION_YYSTYPE *value)
{
    struct parse *parse = &state->parse;
    struct range after = {parse->next, parse->end};
    if (state->place == AFTER_PARAMETERS) {
        after.end = skip_member_initialisers(parse->outliner, after);
    } else {
        after.end = skip_to(parse->outliner, after, TOKEN_COMMA);
        after.end = range_find(after, TOKEN_ASSIGN);
        after.end = range_find(after, TOKEN_ATTRIBUTE);
        after.end = range_find(after, TOKEN_LEFT_BRACE); /* C++20's `int bits : 3 {1}` */
    }
    parse->next = after.end;
    return GIVE(AFTER_COLON, after);
}

static int read_keyword(struct declaration_parse *state, DECLARATION_YYSTYPE *value)
{
    struct parse *parse = &state->parse;
    const struct token *token = parse->latest;
    enum keyword_role role = token_role(token);
    if (role == ROLE_QUALIFIER && state->place != IN_SPECIFIERS)
        return GIVE(QUALIFIER, 1U << (token->kind - TOKEN_CONST));
    if (state->place != IN_SPECIFIERS)
        return DECLARATION_TOKEN_DECLARATION_YYUNDEF;
    if (role == ROLE_TAG) {
        struct tag_syntax tag = skip_tag(parse->outliner, rest(state));
        state->has_type = true;
        parse->next = tag.end;
        return GIVE(TAG, arena_copy(parse->arena, &tag, sizeof tag));
    }
    state->has_type |= role == ROLE_TYPE;
    parse->next += token->kind == TOKEN_EXTERN && token[1].kind == TOKEN_STRING;
    if (token->kind == TOKEN_EXPLICIT && token[1].kind == TOKEN_LEFT_PAREN)
        parse->next = token_skip(token + 1);
    return token_is_simple_specifier(token) ? DECLARATION_TOKEN_KEYWORD
                                            : DECLARATION_TOKEN_DECLARATION_YYUNDEF;
}

/* Skips what the grammar does not need: attributes, asm labels, requires-clauses and so on. */
static const struct token *skip_ignored(const struct declaration_parse *state,
                                        const struct token *token)
{
    for (;;) {
        token = skip_attributes(token);
        if (token >= state->parse.end)
            return state->parse.end;
        if (declaration_is_past_name(state) && token->kind == TOKEN_ASM)
            token = token[1].kind == TOKEN_LEFT_PAREN ? token_skip(token + 1) : token + 1;
        else if (state->place == AFTER_PARAMETERS && token_is_word(token, "requires"))
            token = skip_clause(state->parse.outliner, (struct range){token, state->parse.end});
        else if (token->kind == TOKEN_ELLIPSIS ||
                 (state->place == AFTER_PARAMETERS &&
                  (token_is_word(token, "override") || token_is_word(token, "final"))))
            token++;
        else
            return token;
    }
}

static int read_token(struct declaration_parse *state, DECLARATION_YYSTYPE *value)
{
    struct parse *parse = &state->parse;
    const struct token *token = parse->latest;
    switch (token->kind) {
    case TOKEN_STAR:
    case TOKEN_AMPERSAND:
    case TOKEN_AND:
        if (state->place == AFTER_PARAMETERS && token->kind != TOKEN_STAR)
            return GIVE(QUALIFIER, token->kind == TOKEN_AND ? QUALIFIER_RVALUE : QUALIFIER_LVALUE);
        if (state->place == IN_SPECIFIERS)
            state->place = BEFORE_NAME;
        return GIVE(POINTER, (struct range){0});
    case TOKEN_LEFT_PAREN:
        return read_parenthesis(state, value);
    case TOKEN_RIGHT_PAREN:
        state->place = AFTER_NAME;
        return ')';
    case TOKEN_COMMA:
        state->place = BEFORE_NAME;
        return ',';
    case TOKEN_LEFT_BRACKET:
        state->place = AFTER_NAME;
        parse->next = token_skip(token);
        return GIVE(BOUND, token_contents(token));
    case TOKEN_NOEXCEPT:
    case TOKEN_THROW:
        if (token[1].kind == TOKEN_LEFT_PAREN)
            parse->next = token_skip(token + 1);
        return DECLARATION_TOKEN_EXCEPTIONS;
    case TOKEN_ARROW:
        parse->next = skip_trailing_type(parse->outliner, (struct range){token + 1, parse->end});
        return GIVE(TRAILING_TYPE, ((struct range){token + 1, parse->next}));
    case TOKEN_COLON:
        return read_colon(state, value);
    case TOKEN_ASSIGN:
        parse->next = skip_to(parse->outliner, rest(state), TOKEN_COMMA);
        return GIVE(INITIALISER,
                    ((struct initialiser_syntax){INITIALISER_EQUALS, {token + 1, parse->next}}));
    case TOKEN_LEFT_BRACE:
        parse->next = token_skip(token);
        return GIVE(INITIALISER,
                    ((struct initialiser_syntax){INITIALISER_BRACES, {token, parse->next}}));
    default:
        if (!declaration_is_past_name(state) &&
            (name_starts_here(token) || token->kind == TOKEN_TILDE))
            return read_name(state, value);
        return token_role(token) != ROLE_NONE ? read_keyword(state, value)
                                              : DECLARATION_TOKEN_DECLARATION_YYUNDEF;
    }
}

int declaration_yylex(DECLARATION_YYSTYPE *value, const struct token **where,
                      struct declaration_parse *state)
{
    struct parse *parse = &state->parse;
    *where = parse->latest = skip_ignored(state, parse->next);
    if (state->place == IN_SPECIFIERS)
        state->result->specifiers.tokens.end = parse->latest;
    if (parse->latest == parse->end)
        return DECLARATION_TOKEN_YYEOF;
    parse->next = parse->latest + 1;
    int token = read_token(state, value);
    *where = parse->latest;
    return token;
}

struct declaration_syntax *parse_declaration(struct checker *checker, struct range tokens,
                                             const struct record *member_of)
{
    struct declaration_parse state = {
        .parse = parse_begin(checker, tokens),
        .member_of = member_of,
        .result = ARENA_NEW(checker_outliner(checker)->tokens->arena, struct declaration_syntax),
    };
    state.result->specifiers.tokens = tokens;
    state.result->is_whole =
        tokens.end->kind == TOKEN_SEMICOLON && tokens.first[-1].kind != TOKEN_ASSIGN;
    if (declaration_yyparse(&state) == 0)
        return state.result;
    report_suspect_names(checker, tokens);
    return NULL;
}
