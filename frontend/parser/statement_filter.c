/* The token filter for the statement grammar. It hands over each condition, declaration and
 * expression as one token, which holds the range. */
#include "frontend/parser/statements.h"

/* A simple statement runs to its semicolon. It also stops at a keyword that can only begin another
 * statement, which limits the damage from a missing semicolon. */
static const struct token *simple_end(const struct token *token)
{
    do
        token = token_skip(token);
    while (token->kind != TOKEN_SEMICOLON && !token_closes(token) &&
           token_role(token) != ROLE_STATEMENT && token->kind != TOKEN_PRAGMA_UNROLL);
    return token;
}

static int keyword_token(const struct token *token)
{
    switch (token->kind) {
    case TOKEN_IF:
        return STATEMENT_TOKEN_IF;
    case TOKEN_ELSE:
        return STATEMENT_TOKEN_ELSE;
    case TOKEN_SWITCH:
        return STATEMENT_TOKEN_SWITCH;
    case TOKEN_WHILE:
        return STATEMENT_TOKEN_WHILE;
    case TOKEN_DO:
        return STATEMENT_TOKEN_DO;
    case TOKEN_FOR:
        return STATEMENT_TOKEN_FOR;
    default:
        return STATEMENT_TOKEN_JUMP;
    }
}

static int read_keyword(struct statement_parse *state, STATEMENT_YYSTYPE *value,
                        const struct token *token)
{
    struct parse *parse = &state->parse;
    if (token->kind == TOKEN_CASE || token->kind == TOKEN_DEFAULT) {
        const struct token *end = skip_label(token);
        if (!end)
            return STATEMENT_TOKEN_STATEMENT_YYUNDEF;
        value->STATEMENT_TOKEN_CASE = (struct range){token + 1, end - 1};
        parse->next = end;
        return STATEMENT_TOKEN_CASE;
    }
    if (token->kind == TOKEN_TRY || token->kind == TOKEN_CATCH) {
        if (token->kind == TOKEN_TRY)
            report_error(parse->checker, token, "device code cannot handle exceptions");
        else
            parse->next = token_skip(token_skip(token + 1));
        return token->kind == TOKEN_TRY ? STATEMENT_TOKEN_LABEL : ';';
    }
    state->awaited = token->kind;
    parse->next += token->kind == TOKEN_IF && token[1].kind == TOKEN_CONSTEXPR;
    return keyword_token(token);
}

int statement_yylex(STATEMENT_YYSTYPE *value, const struct token **where,
                    struct statement_parse *state)
{
    struct parse *parse = &state->parse;
    enum token_kind awaited = state->awaited;
    state->awaited = TOKEN_END;

    const struct token *token = parse->next;
    while (token->kind == TOKEN_LEFT_BRACKET && skip_attributes(token) > token)
        token = token_skip(token); /* [[fallthrough]], [[likely]] */
    *where = parse->latest = token;
    if (token >= parse->end)
        return STATEMENT_TOKEN_YYEOF;
    parse->next = token + 1;

    if (token_role(token) == ROLE_STATEMENT)
        return read_keyword(state, value, token);
    if (token->kind == TOKEN_SEMICOLON || token->kind == TOKEN_RIGHT_BRACE ||
        (token->kind == TOKEN_LEFT_BRACE && awaited != TOKEN_RETURN))
        return *token_spelling(token);
    if (token->kind == TOKEN_IDENTIFIER && token[1].kind == TOKEN_COLON &&
        awaited != TOKEN_RETURN) {
        parse->next++;
        return STATEMENT_TOKEN_LABEL;
    }
    if (token->kind == TOKEN_PRAGMA_UNROLL) {
        value->STATEMENT_TOKEN_UNROLL = token_contents(token);
        parse->next = token_skip(token);
        if (parse->next->kind == TOKEN_RIGHT_BRACE || parse->next->kind == TOKEN_ELSE)
            return statement_yylex(value, where, state);
        return STATEMENT_TOKEN_UNROLL;
    }
    if (token->kind == TOKEN_LEFT_PAREN && (awaited == TOKEN_IF || awaited == TOKEN_SWITCH ||
                                            awaited == TOKEN_WHILE || awaited == TOKEN_FOR)) {
        value->STATEMENT_TOKEN_PARENTHESISED = token_contents(token);
        parse->next = token_skip(token);
        return STATEMENT_TOKEN_PARENTHESISED;
    }
    parse->next = simple_end(token);
    value->STATEMENT_TOKEN_SIMPLE = (struct range){token, parse->next};
    return STATEMENT_TOKEN_SIMPLE;
}

struct statement_syntax *parse_body(struct checker *checker, const struct token *brace)
{
    struct statement_parse state = {
        .parse = parse_begin(checker, (struct range){brace, token_skip(brace)})};
    return statement_yyparse(&state) == 0 ? state.result : NULL;
}
