/* Adding statements to the body being checked. Each remembers the youngest variable there that has
 * a destructor, and each such variable the one before it, so a jump knows what it leaves behind. */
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

/* A temporary that a reference or an initializer_list is bound to lives as long as that does
 * (C++17 [class.temporary] 6), so it becomes a variable. */
static void extend_temporaries(struct checker *checker, struct expression *value,
                               const struct type *type)
{
    if (value->kind == EXPRESSION_AGGREGATE) {
        bool is_list = type_initializer_list_element(value->type);
        ARRAY_FOR_EACH(element, &value->aggregate.elements)
            extend_temporaries(checker, element->value,
                               is_list          ? NULL
                               : element->field ? element->field->type
                                                : element->value->type);
        return;
    }
    if (type && !type_is_reference(type))
        return;
    while (value->kind == EXPRESSION_CONVERT || value->kind == EXPRESSION_ADDRESS ||
           value->kind == EXPRESSION_DEREFERENCE || value->kind == EXPRESSION_MEMBER ||
           value->kind == EXPRESSION_BINARY)
        value = value->kind == EXPRESSION_MEMBER   ? value->member.object
                : value->kind == EXPRESSION_BINARY ? value->operation.left
                                                   : value->operand;
    if (value->kind != EXPRESSION_TEMPORARY)
        return;
    struct variable *variable = hidden_variable(checker, value->operand);
    statement_add_variable(checker, variable);
    value->kind = EXPRESSION_VARIABLE;
    value->variable = variable;
}

void statement_add_variable(struct checker *checker, struct variable *variable)
{
    struct body *body = checker->context.body;
    if (expression_is_error(variable->initialiser))
        return;
    extend_temporaries(checker, variable->initialiser, variable->type);
    statement_add(checker, STATEMENT_VARIABLE, variable->token)->variable = variable;
    if (type_destructor(variable->type)) {
        variable->older_live = body->live;
        body->live = variable;
    }
}

struct label *label_create(struct checker *checker, const struct token *token)
{
    struct label *label = ARENA_NEW(checker->arena, struct label);
    *label = (struct label){.token = token, .live = checker->context.body->live};
    return label;
}

void label_place(struct checker *checker, struct label *label)
{
    label->is_placed = true;
    label->live = checker->context.body->live;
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
