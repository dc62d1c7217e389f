/* The token filter for the expression grammar (a "lexer hack": see parser.h). The previous token
 * says whether an operand or an operator comes next. That tells a cast from a call, a lambda from a
 * subscript, and subtraction from negation. */
#include "frontend/outline/chevrons.h"
#include "frontend/parser/expressions.h"

#define GIVE(kind, result) (value->EXPRESSION_TOKEN_##kind = (result), EXPRESSION_TOKEN_##kind)
#define NODE(what, ...) make(parse, (struct syntax){.kind = SYNTAX_##what, __VA_ARGS__})

static struct syntax *make(const struct parse *parse, struct syntax model)
{
    model.token = parse->latest;
    return arena_copy(parse->arena, &model, sizeof model);
}

static struct range rest(const struct parse *parse)
{
    return (struct range){parse->latest, parse->end};
}

static int fail(struct parse *parse, const char *message)
{
    report_unsupported(parse->checker, parse->latest, "%s", message);
    parse->has_failed = true;
    return EXPRESSION_TOKEN_EXPRESSION_YYerror;
}

static int binary_token(enum token_kind kind)
{
    switch (kind) {
    case TOKEN_DOT_STAR:
    case TOKEN_ARROW_STAR:
        return EXPRESSION_TOKEN_POINTED_MEMBER;
    case TOKEN_STAR:
    case TOKEN_SLASH:
    case TOKEN_PERCENT:
        return EXPRESSION_TOKEN_PRODUCT;
    case TOKEN_PLUS:
    case TOKEN_MINUS:
        return EXPRESSION_TOKEN_SUM;
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return EXPRESSION_TOKEN_SHIFT;
    case TOKEN_LESS:
    case TOKEN_GREATER:
    case TOKEN_LESS_EQUAL:
    case TOKEN_GREATER_EQUAL:
        return EXPRESSION_TOKEN_RELATION;
    case TOKEN_SPACESHIP:
        return EXPRESSION_TOKEN_ORDER;
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
        return EXPRESSION_TOKEN_EQUALITY;
    case TOKEN_AMPERSAND:
        return EXPRESSION_TOKEN_BIT_AND;
    case TOKEN_CARET:
        return EXPRESSION_TOKEN_BIT_XOR;
    case TOKEN_BAR:
        return EXPRESSION_TOKEN_BIT_OR;
    case TOKEN_AND:
        return EXPRESSION_TOKEN_AND;
    case TOKEN_OR:
        return EXPRESSION_TOKEN_OR;
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        return EXPRESSION_TOKEN_STEP;
    case TOKEN_DOT:
    case TOKEN_ARROW:
        return EXPRESSION_TOKEN_SELECT;
    default:
        return operator_is_assignment(kind) ? EXPRESSION_TOKEN_ASSIGN
                                            : EXPRESSION_TOKEN_EXPRESSION_YYUNDEF;
    }
}

/* A list with `...` in it is expanded and checked here, since each of its elements has to be parsed
 * with the packs bound differently. */
static int read_list_opener(struct parse *parse, EXPRESSION_YYSTYPE *value)
{
    const struct token *opener = parse->latest;
    struct range contents = token_contents(opener);
    if (range_find(contents, TOKEN_ELLIPSIS) == contents.end)
        return *token_spelling(opener);

    struct syntax *list = opener->kind == TOKEN_LEFT_PAREN ? NODE(ARGUMENTS) : NODE(BRACES);
    struct expression_list items = check_expression_list(parse->checker, contents);
    ARRAY_FOR_EACH(item, &items)
        ARRAY_PUSH(parse->arena, &list->list, NODE(CHECKED, .checked = *item));
    parse->next = token_skip(opener);
    return list->kind == SYNTAX_BRACES ? GIVE(EXPANDED_BRACES, list)
                                       : GIVE(EXPANDED_ARGUMENTS, list);
}

/* `<<<grid, block>>>`, which is left as tokens. */
static int read_configuration(struct parse *parse, EXPRESSION_YYSTYPE *value)
{
    const struct token *first = chevron_opening_end(parse->latest) + 1;
    const struct token *closing = chevron_find_closing(first, parse->end);
    if (!closing)
        return fail(parse, LAUNCH_FORM_MESSAGE "the '>>>('");
    parse->next = closing + 3;
    return GIVE(CONFIGURATION, NODE(LAUNCH, .tokens = {first, closing}));
}

static int read_operator(struct parse *parse, EXPRESSION_YYSTYPE *value)
{
    const struct token *token = parse->latest;
    enum token_kind kind = token->kind;
    if (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACE)
        return read_list_opener(parse, value);
    if (token_is_bracket(token) || kind == TOKEN_COMMA || kind == TOKEN_QUESTION ||
        kind == TOKEN_COLON)
        return *token_spelling(token);
    if (kind == TOKEN_LESS_EQUAL && token->touches_next && token[1].kind == TOKEN_GREATER) {
        kind = TOKEN_SPACESHIP;
        parse->next++;
    }
    if (chevron_opening_end(token))
        return read_configuration(parse, value);
    if (kind == TOKEN_GREATER && token->touches_next && token + 1 < parse->end &&
        token[1].kind == TOKEN_GREATER) {
        kind = TOKEN_SHIFT_RIGHT;
        parse->next++;
    }
    value->EXPRESSION_TOKEN_ASSIGN = kind; /* every operator's value has this type */
    return binary_token(kind);
}

static int read_member_name(struct expression_parse *state, EXPRESSION_YYSTYPE *value)
{
    struct parse *parse = &state->parse;
    const struct token *token = parse->latest;
    struct name_syntax name = skip_name(parse->outliner, rest(parse));
    if (!name.name)
        return EXPRESSION_TOKEN_EXPRESSION_YYUNDEF;

    /* In `p.x < a || b > ::c`, what looks like one name is three. */
    if (token->kind == TOKEN_IDENTIFIER && token[1].kind == TOKEN_LESS && name.end > token + 1 &&
        !(token->name->may_be_template &&
          member_names_template(parse->checker, state->object, token[-1].kind, token)))
        name = (struct name_syntax){.name = token->name, .token = token, .end = token + 1};
    parse->next = name.end;
    return GIVE(MEMBER_NAME, arena_copy(parse->arena, &name, sizeof name));
}

static int read_name(struct parse *parse, EXPRESSION_YYSTYPE *value)
{
    const struct token *token = parse->latest;
    if (token_role(token) == ROLE_TYPE) {
        while (token_role(parse->next) == ROLE_TYPE)
            parse->next++;
        return GIVE(TYPE_NAME, NODE(CONSTRUCT, .tokens = {token, parse->next}));
    }
    if (skip_requirements(token)) {
        parse->next = skip_requirements(token);
        return GIVE(PRIMARY, NODE(CHECKED, .checked = check_requirements(parse->checker, token)));
    }
    if (token[1].kind == TOKEN_LEFT_PAREN && type_query_is_named(token)) {
        parse->next = token_skip(token + 1);
        return GIVE(PRIMARY, NODE(TYPE_QUERY, .tokens = token_contents(token + 1)));
    }
    const struct resolved_name *name = name_resolve(parse->checker, rest(parse));
    parse->next = name->end;
    bool is_constructed =
        name->end->kind == TOKEN_LEFT_PAREN || name->end->kind == TOKEN_LEFT_BRACE;
    const struct type *type = name->kind == RESOLVED_TYPE ? name->type
                              : is_constructed ? template_placeholder(parse->checker, name)
                                               : NULL;
    if (type && is_constructed) /* else `T::x` is used as a value: a substitution failure */
        return GIVE(TYPE_NAME, NODE(CONSTRUCT, .type = type));
    return GIVE(PRIMARY, NODE(NAME, .name = name));
}

static int read_parenthesis(struct parse *parse, EXPRESSION_YYSTYPE *value)
{
    const struct token *token = parse->latest;
    struct range contents = token_contents(token);
    parse->next = token_skip(token);
    if (contents.first->kind == TOKEN_LEFT_BRACE)
        return GIVE(PRIMARY, NODE(BLOCK, .tokens = contents));
    struct expression *fold = check_fold(parse->checker, contents);
    if (fold)
        return GIVE(PRIMARY, NODE(CHECKED, .checked = fold));
    if (looks_like_type(parse->checker, contents, false))
        return GIVE(CAST, NODE(CAST, .tokens = contents));
    parse->next = token + 1;
    return '(';
}

static int read_size_query(struct parse *parse, EXPRESSION_YYSTYPE *value)
{
    const struct token *token = parse->latest;
    bool is_pack = token[1].kind == TOKEN_ELLIPSIS;
    const struct token *opener = token + 1 + is_pack;
    if (opener->kind != TOKEN_LEFT_PAREN ||
        !(is_pack || looks_like_type(parse->checker, token_contents(opener), false)))
        return GIVE(PREFIX, token->kind);
    parse->next = token_skip(opener);
    return GIVE(PRIMARY, NODE(TYPE_QUERY, .tokens = token_contents(opener)));
}

/* new (placement) T *[bound][3] */
static int read_new(struct parse *parse, EXPRESSION_YYSTYPE *value)
{
    struct syntax *node = NODE(NEW);
    const struct token *token = parse->next;
    if (token->kind == TOKEN_LEFT_PAREN &&
        !looks_like_type(parse->checker, token_contents(token), false)) {
        node->placement = token_contents(token);
        token = token_skip(token);
    }
    if (token->kind == TOKEN_LEFT_PAREN) {
        node->tokens = token_contents(token);
        parse->next = token_skip(token);
        return GIVE(NEW, node);
    }

    node->tokens.first = token;
    while (token_role(token) == ROLE_QUALIFIER)
        token++;
    if (token_role(token) == ROLE_TAG || starts_name(token) || token->kind == TOKEN_TYPENAME)
        token =
            skip_name(parse->outliner, (struct range){token + !starts_name(token), parse->end}).end;
    else if (token_role(token) == ROLE_COMPUTED_TYPE)
        token = token_skip(token + 1);
    while (token < parse->end && (token_role(token) == ROLE_TYPE || token->kind == TOKEN_STAR ||
                                  token_role(token) == ROLE_QUALIFIER))
        token++;
    node->tokens.end = node->bound.first = token;
    while (token < parse->end && token->kind == TOKEN_LEFT_BRACKET)
        token = token_skip(token);
    parse->next = node->bound.end = token;
    return GIVE(NEW, node);
}

static int read_bracket(struct expression_parse *state, EXPRESSION_YYSTYPE *value)
{
    struct parse *parse = &state->parse;
    const struct token *token = parse->latest;
    parse->next = token_skip(token);
    if (parse->next->kind == TOKEN_ASSIGN || parse->next->kind == TOKEN_DOT ||
        parse->next->kind == TOKEN_LEFT_BRACKET || state->previous == EXPRESSION_TOKEN_DESIGNATOR)
        return GIVE(DESIGNATOR, NODE(DESIGNATED));
    const struct token *body = skip_to(parse->outliner, rest(parse), TOKEN_LEFT_BRACE);
    if (body == parse->end)
        return EXPRESSION_TOKEN_EXPRESSION_YYUNDEF;
    parse->next = token_skip(body);
    return GIVE(PRIMARY, NODE(LAMBDA, .tokens = {token, parse->next}));
}

/* GNU's old `{x: 1}`, which is not the end of `{a ? b, x : 1}`. */
static bool is_colon_designator(const struct token *name)
{
    if (name->kind != TOKEN_IDENTIFIER || name[1].kind != TOKEN_COLON)
        return false;
    const struct token *token = name - 1;
    while (name[-1].kind == TOKEN_COMMA && !token_opens(token) && token->kind != TOKEN_QUESTION &&
           token->kind != TOKEN_COLON && token->kind != TOKEN_END)
        token = (token_closes(token) ? token_partner(token) : token) - 1;
    return token->kind == TOKEN_LEFT_BRACE || (token < name - 1 && token->kind == TOKEN_COLON);
}

static int read_operand(struct expression_parse *state, EXPRESSION_YYSTYPE *value)
{
    struct parse *parse = &state->parse;
    if (parse->latest->kind == TOKEN_SCOPE &&
        (parse->next->kind == TOKEN_NEW || parse->next->kind == TOKEN_DELETE))
        parse->latest = parse->next++;
    const struct token *token = parse->latest;
    if (is_colon_designator(token))
        return GIVE(DESIGNATOR, NODE(DESIGNATED));
    if (token->kind == TOKEN_COLON && state->previous == EXPRESSION_TOKEN_DESIGNATOR)
        return GIVE(ASSIGN, TOKEN_ASSIGN);
    switch (token->kind) {
    case TOKEN_STRING:
        while (parse->next < parse->end && parse->next->kind == TOKEN_STRING)
            parse->next++;
        /* fall through */
    case TOKEN_CHARACTER: /* a suffix is scanned as a name */
        parse->next += parse->next < parse->end && parse->next[-1].touches_next &&
                       parse->next->kind == TOKEN_IDENTIFIER;
        /* fall through */
    case TOKEN_NUMBER:
    case TOKEN_TRUE:
    case TOKEN_FALSE:
    case TOKEN_NULL:
    case TOKEN_NULLPTR:
    case TOKEN_THIS:
        return GIVE(PRIMARY, NODE(LITERAL, .tokens = {token, parse->next}));
    case TOKEN_DELETE:
        if (parse->next->kind == TOKEN_LEFT_BRACKET)
            parse->next = token_skip(parse->next);
        /* fall through */
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_STAR:
    case TOKEN_AMPERSAND:
    case TOKEN_NOT:
    case TOKEN_TILDE:
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
    case TOKEN_NOEXCEPT:
    case TOKEN_REAL:
    case TOKEN_IMAGINARY:
        return GIVE(PREFIX, token->kind);
    case TOKEN_THROW:
        return GIVE(THROW, token->kind);
    case TOKEN_SIZEOF:
    case TOKEN_ALIGNOF:
        return read_size_query(parse, value);
    case TOKEN_NEW:
        return read_new(parse, value);
    case TOKEN_LEFT_PAREN:
        return read_parenthesis(parse, value);
    case TOKEN_LEFT_BRACKET:
        return read_bracket(state, value);
    case TOKEN_DOT:
        parse->latest = parse->next++;
        return GIVE(DESIGNATOR, NODE(DESIGNATED));
    case TOKEN_TYPEID:
    case TOKEN_DYNAMIC_CAST:
        return fail(parse, "device code has no run-time type information");
    default:
        break;
    }

    if (token_role(token) == ROLE_CAST && token[1].kind == TOKEN_LESS) {
        const struct token *closer = skip_to_closing_angle(parse->outliner, token + 1, parse->end);
        if (!closer)
            return EXPRESSION_TOKEN_EXPRESSION_YYUNDEF;
        parse->next = closer + 1;
        return GIVE(NAMED_CAST, NODE(CAST, .tokens = {token + 2, closer}));
    }
    if (name_starts_here(token) || token_role(token) == ROLE_TYPE)
        return read_name(parse, value);
    return read_operator(parse, value);
}

static bool ends_operand(int token)
{
    return token == EXPRESSION_TOKEN_PRIMARY || token == EXPRESSION_TOKEN_MEMBER_NAME ||
           token == EXPRESSION_TOKEN_STEP || token == EXPRESSION_TOKEN_TYPE_NAME ||
           token == EXPRESSION_TOKEN_NEW || token == EXPRESSION_TOKEN_EXPANDED_ARGUMENTS ||
           token == EXPRESSION_TOKEN_EXPANDED_BRACES || token == EXPRESSION_TOKEN_CONFIGURATION ||
           token == ')' || token == ']' || token == '}';
}

int expression_yylex(EXPRESSION_YYSTYPE *value, const struct token **where,
                     struct expression_parse *state)
{
    struct parse *parse = &state->parse;
    while (parse->next < parse->end && parse->next->kind == TOKEN_PRAGMA_UNROLL)
        parse->next = token_skip(parse->next);
    *where = parse->latest = parse->next;
    if (parse->next >= parse->end)
        return EXPRESSION_TOKEN_YYEOF;
    parse->next++;

    if (state->previous == EXPRESSION_TOKEN_SELECT)
        state->previous = read_member_name(state, value);
    else if (state->previous == EXPRESSION_TOKEN_NAMED_CAST)
        state->previous = (unsigned char)*token_spelling(parse->latest);
    else if (ends_operand(state->previous))
        state->previous = read_operator(parse, value);
    else
        state->previous = read_operand(state, value);
    *where = parse->latest;
    return state->previous;
}

struct syntax *parse_expression(struct checker *checker, struct range tokens)
{
    struct expression_parse state = {.parse = parse_begin(checker, tokens)};
    if (expression_yyparse(&state) == 0)
        return state.result;
    report_suspect_names(checker, (struct range){state.parse.latest, tokens.end});
    return NULL;
}
