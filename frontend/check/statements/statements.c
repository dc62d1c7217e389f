/* Walks a body's statements, and parses each range of tokens when it reaches it, in the scope that
 * the statements before it have made. */
#include "frontend/check/statements/body.h"

void check_simple_statement(struct checker *checker, struct range tokens)
{
    const struct token *first = tokens.first;
    if (skip_attributes(first) >= tokens.end ||
        index_namespace_use(checker, checker->context.scope, tokens))
        return;
    if (first->kind == TOKEN_ASM) {
        check_assembly(checker, tokens);
    } else if (first->kind == TOKEN_STATIC_ASSERT) {
        check_static_assert(checker, tokens);
    } else if (first->kind == TOKEN_USING) {
        struct declaration declaration = {0};
        outline_declaration(&checker->outliner, tokens, NULL, &declaration.outline);
        if (declaration.outline.form == FORM_ALIAS && checker->options.standard < STANDARD_CXX20)
            require_typename(checker,
                             (struct range){range_find(tokens, TOKEN_ASSIGN) + 1, tokens.end});
        if (first[1].kind == TOKEN_ENUM)
            declare_using_enum(checker, (struct range){first + 2, tokens.end});
        else if (declaration.outline.form == FORM_ALIAS)
            declare_alias(checker, &declaration);
        else
            declare_using(checker, &declaration);
    } else if (first->kind == TOKEN_THROW && first + 1 == tokens.end) {
        report_error(checker, first, "device code cannot throw exceptions");
    } else if (looks_like_declaration(checker, tokens)) {
        check_local_declaration(checker, tokens, NULL);
    } else {
        statement_add_expression(checker, check_expression(checker, tokens));
    }
}

struct statement *check_substatement(struct checker *checker, const struct statement_syntax *syntax,
                                     bool is_controlled)
{
    struct open_block open = block_open(checker, syntax->token);
    checker->context.scope->shares_names = is_controlled;
    if (syntax->kind == STATEMENT_SYNTAX_BLOCK) {
        ARRAY_FOR_EACH(inner, &syntax->statements)
            check_statement(checker, *inner);
    } else {
        check_statement(checker, syntax);
    }
    return block_close(checker, open);
}

struct expression *check_condition(struct checker *checker, struct range tokens)
{
    bool declares = (range_find(tokens, TOKEN_ASSIGN) < tokens.end ||
                     tokens.end[-1].kind == TOKEN_RIGHT_BRACE) &&
                    looks_like_declaration(checker, tokens);
    if (!declares)
        return check_expression(checker, tokens);
    struct variable *variable = check_local_declaration(checker, tokens, NULL);
    return variable ? expression_variable(checker, variable, variable->token)
                    : expression_error(checker);
}

/* Checks the init-statement of `if (int n = f(); n > 0)`, and returns the condition. */
static struct range check_init_statement(struct checker *checker, struct range tokens)
{
    const struct token *semicolon = range_find(tokens, TOKEN_SEMICOLON);
    if (semicolon == tokens.end)
        return tokens;
    check_simple_statement(checker, (struct range){tokens.first, semicolon});
    return (struct range){semicolon + 1, tokens.end};
}

static void check_if(struct checker *checker, const struct statement_syntax *syntax)
{
    struct open_block open = block_open(checker, syntax->token);
    struct range tokens = check_init_statement(checker, syntax->tokens);
    if (syntax->token[1].kind == TOKEN_CONSTEXPR) {
        bool holds;
        const struct statement_syntax *taken = !check_boolean_constant(checker, tokens, &holds)
                                                   ? NULL
                                               : holds ? syntax->body
                                                       : syntax->otherwise;
        if (taken)
            check_statement(checker, taken);
    } else {
        struct expression *condition = convert_to_bool(checker, check_condition(checker, tokens));
        struct statement *then = check_substatement(checker, syntax->body, true);
        struct statement *otherwise =
            syntax->otherwise ? check_substatement(checker, syntax->otherwise, true) : NULL;
        if (!expression_is_error(condition)) {
            struct statement *branch = statement_add(checker, STATEMENT_IF, syntax->token);
            branch->branch.condition = condition;
            branch->branch.then = then;
            branch->branch.otherwise = otherwise;
        }
    }
    block_close_and_add(checker, open);
}

static void check_switch(struct checker *checker, const struct statement_syntax *syntax)
{
    struct body *body = checker->context.body;
    struct open_block open = block_open(checker, syntax->token);
    struct expression *written =
        check_condition(checker, check_init_statement(checker, syntax->tokens));
    struct expression *value = convert_to_scalar(checker, written, type_basic(TYPE_INT));
    if (!value || !(expression_is_error(value) || type_is_integer(type_underlying(value->type))))
        value = expression_fail(checker, written->token, "'switch' needs an integer, not '%s'",
                                checker_spell(checker, written->type));

    struct body outer = *body;
    struct statement *selection = statement_add(checker, STATEMENT_SWITCH, syntax->token);
    selection->selection.value = expression_promoted(
        checker, expression_converted(checker, value, type_underlying(value->type)));
    selection->selection.exit = body->on_break = label_create(checker, syntax->token);
    selection->selection.exit->scope = checker->context.scope;
    body->selection = selection;
    body->cases = (struct table){0};
    selection->selection.body = check_substatement(checker, syntax->body, true);
    body->selection = outer.selection;
    body->cases = outer.cases;
    body->on_break = outer.on_break;
    if (expression_is_error(value))
        body->block->block.statements.count--;
    block_close_and_add(checker, open);
}

static void add_case(struct checker *checker, uint64_t value, struct label *label)
{
    struct body *body = checker->context.body;
    void **seen = table_slot(checker->arena, &body->cases,
                             arena_copy(checker->arena, &value, sizeof value), sizeof value);
    if (*seen) {
        report_error(checker, label->token, "this value has a case already");
        report_note(checker, ((const struct label *)*seen)->token, "here");
        return;
    }
    *seen = label;
    ARRAY_PUSH(checker->arena, &body->selection->selection.cases,
               (struct switch_case){value, label});
}

static void check_case(struct checker *checker, const struct statement_syntax *syntax)
{
    enum { WIDEST_RANGE = 4096 };
    struct statement *selection = checker->context.body->selection;
    if (!selection) {
        report_error(checker, syntax->token, "'%s' is not inside a switch",
                     token_spelling(syntax->token));
        return;
    }
    struct label *label = label_create(checker, syntax->token);
    label_place(checker, label);
    jump_check_bypass(checker,
                      (struct jump){selection->token, selection->selection.exit->scope, label});
    if (syntax->token->kind == TOKEN_DEFAULT) {
        if (selection->selection.otherwise)
            report_error(checker, syntax->token, "this switch has a default already");
        selection->selection.otherwise = label;
        return;
    }

    /* GNU's `case 1 ... 5` */
    const struct token *dots = range_find(syntax->tokens, TOKEN_ELLIPSIS);
    uint64_t low, high;
    if (!check_integer_constant(checker, (struct range){syntax->tokens.first, dots}, &low))
        return;
    high = low;
    if (dots < syntax->tokens.end &&
        !check_integer_constant(checker, (struct range){dots + 1, syntax->tokens.end}, &high))
        return;
    if (high - low >= WIDEST_RANGE)
        report_error(checker, dots, "a range of cases must rise, by less than %d", WIDEST_RANGE);
    const struct type *type = selection->selection.value->type;
    for (uint64_t i = 0; high - low < WIDEST_RANGE && i <= high - low && !type_is_error(type); i++)
        add_case(checker, type_wrap(type, low + i), label);
}

void check_statement(struct checker *checker, const struct statement_syntax *syntax)
{
    for (; syntax->kind == STATEMENT_SYNTAX_LABEL || syntax->kind == STATEMENT_SYNTAX_CASE;
         syntax = syntax->body) {
        if (syntax->kind == STATEMENT_SYNTAX_LABEL)
            check_label(checker, syntax->token);
        else
            check_case(checker, syntax);
    }
    switch (syntax->kind) {
    case STATEMENT_SYNTAX_SIMPLE:
        check_simple_statement(checker, syntax->tokens);
        break;
    case STATEMENT_SYNTAX_BLOCK: {
        struct statement *outer = checker->context.body->block;
        ARRAY_PUSH(checker->arena, &outer->block.statements,
                   check_substatement(checker, syntax, false));
        break;
    }
    case STATEMENT_SYNTAX_IF:
        check_if(checker, syntax);
        break;
    case STATEMENT_SYNTAX_SWITCH:
        check_switch(checker, syntax);
        break;
    case STATEMENT_SYNTAX_WHILE:
    case STATEMENT_SYNTAX_DO:
    case STATEMENT_SYNTAX_FOR:
        check_loop(checker, syntax, 0);
        break;
    case STATEMENT_SYNTAX_UNROLL:
        check_unrolled(checker, syntax);
        break;
    case STATEMENT_SYNTAX_JUMP:
        check_jump(checker, syntax);
        break;
    case STATEMENT_SYNTAX_LABEL:
    case STATEMENT_SYNTAX_CASE:
        break;
    }
}

struct expression *check_block_expression(struct checker *checker, const struct token *brace)
{
    if (!checker->context.body)
        return expression_fail(checker, brace, "'({ ... })' can be used only inside a function");
    const struct statement_syntax *syntax = parse_body(checker, brace);
    if (!syntax)
        return expression_error(checker);

    /* Its value is that of its last statement, if that is an expression. */
    struct open_block open = block_open(checker, brace);
    checker->context.body->depth++;
    struct expression *value = expression_void(checker, brace);
    ARRAY_FOR_EACH(inner, &syntax->statements) {
        struct range tokens = (*inner)->tokens;
        if (inner == &ARRAY_LAST(&syntax->statements) &&
            (*inner)->kind == STATEMENT_SYNTAX_SIMPLE && !range_is_empty(tokens) &&
            tokens.first->kind != TOKEN_ASM && !looks_like_declaration(checker, tokens))
            value = expression_value(checker, check_expression(checker, tokens));
        else
            check_statement(checker, *inner);
    }
    if (value->type->kind != TYPE_VOID)
        value = initialise_copy(checker, value->type->unqualified, value);
    struct expression *block = expression_new(checker, EXPRESSION_BLOCK, value->type, brace);
    block->block.value = value;
    checker->context.body->depth--;
    block->block.statement = block_close(checker, open);
    return block;
}
