/* Adding statements to the body being checked. Variables with destructors form a linked list,
 * newest first, and each statement records its head. So a jump knows which variables to destroy. */
#include "frontend/check/statements/body.h"

static struct statement *statement_new(struct checker *checker, enum statement_kind kind,
                                       const struct token *token)
{
    struct statement *statement = ARENA_NEW(checker->arena, struct statement);
    *statement =
        (struct statement){.kind = kind, .token = token, .live = checker->context.body->live};
    return statement;
}

struct statement *statement_add(struct checker *checker, enum statement_kind kind,
                                const struct token *token)
{
    struct statement *statement = statement_new(checker, kind, token);
    ARRAY_PUSH(checker->arena, &checker->context.body->block->block.statements, statement);
    return statement;
}

void statement_add_expression(struct checker *checker, struct expression *expression)
{
    expression = expression_discarded(checker, expression);
    if (!expression_is_error(expression))
        statement_add(checker, STATEMENT_EXPRESSION, expression->token)->expression = expression;
}

static void declare(struct checker *checker, struct variable *variable)
{
    struct body *body = checker->context.body;
    statement_add(checker, STATEMENT_VARIABLE, variable->token)->variable = variable;
    if (type_destructor(variable->type)) {
        variable->older_live = body->live;
        body->live = variable;
    }
}

/* What an object or an address comes from, or NULL. */
static struct expression *inner_part(const struct expression *value)
{
    switch (value->kind) {
    case EXPRESSION_CONVERT:
    case EXPRESSION_ADDRESS:
    case EXPRESSION_DEREFERENCE:
        return value->operand;
    case EXPRESSION_MEMBER:
        return value->member.object;
    case EXPRESSION_BINARY:
        return value->operation.left;
    case EXPRESSION_COMMA:
        return value->operation.right;
    case EXPRESSION_LET:
        return value->let.body;
    default:
        return NULL;
    }
}

static bool is_table_of_literals(const struct expression *value)
{
    if (value->kind != EXPRESSION_AGGREGATE)
        return value->kind == EXPRESSION_INTEGER || value->kind == EXPRESSION_FLOATING;
    ARRAY_FOR_EACH(element, &value->aggregate.elements) {
        if (!is_table_of_literals(element->value))
            return false;
    }
    return true;
}

/* Gives the variable its cleanup flag, and returns the expression that sets the flag. */
static struct expression *add_cleanup_flag(struct checker *checker, struct variable *variable)
{
    const struct type *truth = type_basic(TYPE_BOOL);
    const struct token *token = variable->token;
    variable->cleanup_flag =
        hidden_variable(checker, expression_integer(checker, truth, false, token));
    declare(checker, variable->cleanup_flag);
    return expression_operation(checker, EXPRESSION_INITIALISE, type_basic(TYPE_VOID), TOKEN_ASSIGN,
                                expression_variable(checker, variable->cleanup_flag, token),
                                expression_integer(checker, truth, true, token), token);
}

/* Lifetime extension. A temporary that a reference or an initializer_list is bound to lives as long
 * as that does (C++17 [class.temporary] 6), so it becomes a variable. */
static void extend_temporaries(struct checker *checker, struct expression *value,
                               const struct type *type, bool is_conditional)
{
    if (value->kind == EXPRESSION_AGGREGATE) {
        bool is_list = type_initializer_list_element(value->type);
        ARRAY_FOR_EACH(element, &value->aggregate.elements)
            extend_temporaries(checker, element->value,
                               is_list          ? NULL
                               : element->field ? element->field->type
                                                : element->value->type,
                               is_conditional);
        return;
    }
    if (type && !type_is_reference(type))
        return;
    while (inner_part(value))
        value = inner_part(value);
    if (value->kind == EXPRESSION_CONDITIONAL && expression_is_glvalue(value)) {
        extend_temporaries(checker, value->conditional.if_true, NULL, true);
        extend_temporaries(checker, value->conditional.if_false, NULL, true);
    }
    if (value->kind != EXPRESSION_TEMPORARY)
        return;

    /* It is still initialised at its original place, so the order of evaluation is kept. */
    struct expression *initialiser = value->operand;
    struct variable *variable = hidden_variable(checker, initialiser);
    struct expression *object = expression_variable(checker, variable, value->token);
    extend_temporaries(checker, initialiser, variable->type, is_conditional);
    if (is_conditional && type_destructor(variable->type))
        object = expression_comma(checker, add_cleanup_flag(checker, variable), object);
    if (!is_table_of_literals(initialiser)) {
        variable->initialiser =
            expression_new(checker, EXPRESSION_NOTHING, variable->type, value->token);
        object = expression_comma(checker,
                                  expression_operation(checker, EXPRESSION_INITIALISE,
                                                       type_basic(TYPE_VOID), TOKEN_ASSIGN, object,
                                                       initialiser, value->token),
                                  object);
    }
    declare(checker, variable);
    *value = *object;
}

void statement_add_variable(struct checker *checker, struct variable *variable)
{
    if (expression_is_error(variable->initialiser))
        return;
    extend_temporaries(checker, variable->initialiser, variable->type, false);
    declare(checker, variable);
}

struct label *label_create(struct checker *checker, const struct token *token)
{
    struct label *label = ARENA_NEW(checker->arena, struct label);
    *label = (struct label){
        .token = token, .live = checker->context.body->live, .depth = checker->context.body->depth};
    return label;
}

void label_place(struct checker *checker, struct label *label)
{
    label->is_placed = true;
    label->scope = checker->context.scope;
    label->live = checker->context.body->live;
    label->depth = checker->context.body->depth;
    statement_add(checker, STATEMENT_LABEL, label->token)->label = label;
}

void label_jump(struct checker *checker, struct label *label, const struct token *token)
{
    statement_add(checker, STATEMENT_JUMP, token)->label = label;
}

struct open_block block_open(struct checker *checker, const struct token *token)
{
    struct body *body = checker->context.body;
    struct open_block open = {body->block, checker->context.scope};
    body->block = statement_new(checker, STATEMENT_BLOCK, token);
    body->block->block.outer_live = body->live;
    checker->context.scope = scope_create(checker, SCOPE_BLOCK, open.outer_scope);
    return open;
}

struct statement *block_close(struct checker *checker, struct open_block open)
{
    struct body *body = checker->context.body;
    struct statement *block = body->block;
    block->live = body->live;
    body->live = block->block.outer_live;
    body->block = open.outer;
    checker->context.scope = open.outer_scope;
    return block;
}

void block_close_and_add(struct checker *checker, struct open_block open)
{
    ARRAY_PUSH(checker->arena, &open.outer->block.statements, block_close(checker, open));
}
