/* A preorder walk of the typed tree, which stops at the first match. */
#include "frontend/model/search.h"

static const struct expression *search_both(const struct expression *first,
                                            const struct expression *second, struct search search)
{
    const struct expression *found = expression_search(first, search);
    return found ? found : expression_search(second, search);
}

static const struct expression *search_list(struct expression_list list, struct search search)
{
    const struct expression *found = NULL;
    for (uint32_t i = 0; !found && i < list.count; i++)
        found = expression_search(list.items[i], search);
    return found;
}

const struct expression *expression_search(const struct expression *node, struct search search)
{
    if (!node || search.matches(node, search.context))
        return node;
    const struct expression *found = NULL;
    switch (node->kind) {
    case EXPRESSION_MEMBER:
        return expression_search(node->member.object, search);
    case EXPRESSION_DEREFERENCE:
    case EXPRESSION_TEMPORARY:
    case EXPRESSION_LOAD:
    case EXPRESSION_ADDRESS:
    case EXPRESSION_CONVERT:
        return expression_search(node->operand, search);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_UNARY:
    case EXPRESSION_BINARY:
    case EXPRESSION_COMMA:
    case EXPRESSION_INITIALISE:
    case EXPRESSION_DESTROY:
    case EXPRESSION_BOUND:
        return search_both(node->operation.left, node->operation.right, search);
    case EXPRESSION_UPDATE:
        return search_both(node->update.operand, node->update.target, search);
    case EXPRESSION_CALL:
    case EXPRESSION_CONSTRUCT:
        found = expression_search(node->call.callee, search);
        return found ? found : search_list(node->call.arguments, search);
    case EXPRESSION_BUILTIN:
        return search_list(node->builtin.arguments, search);
    case EXPRESSION_CONDITIONAL:
        found = expression_search(node->conditional.condition, search);
        return found ? found
                     : search_both(node->conditional.if_true, node->conditional.if_false, search);
    case EXPRESSION_LET:
        return search_both(node->let.variable->initialiser, node->let.body, search);
    case EXPRESSION_BLOCK:
        found = statement_search(node->block.statement, search);
        return found ? found : expression_search(node->block.value, search);
    case EXPRESSION_AGGREGATE:
        for (uint32_t i = 0; !found && i < node->aggregate.elements.count; i++)
            found = expression_search(node->aggregate.elements.items[i].value, search);
        return found;
    case EXPRESSION_REPEAT:
        return search_both(node->repeat.count, node->repeat.element, search);
    case EXPRESSION_BRACES:
        return search_list(node->list, search);
    case EXPRESSION_DESIGNATED:
        return expression_search(node->designated.value, search);
    case EXPRESSION_ERROR:
    case EXPRESSION_PROBLEM:
    case EXPRESSION_STRING:
    case EXPRESSION_VARIABLE:
    case EXPRESSION_FUNCTION:
    case EXPRESSION_INTEGER:
    case EXPRESSION_FLOATING:
    case EXPRESSION_NOTHING:
    case EXPRESSION_ZERO:
    case EXPRESSION_OVERLOADS:
        break;
    }
    return NULL;
}

const struct expression *statement_search(const struct statement *statement, struct search search)
{
    const struct expression *found = NULL;
    if (!statement)
        return NULL;
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        for (uint32_t i = 0; !found && i < statement->block.statements.count; i++)
            found = statement_search(statement->block.statements.items[i], search);
        return found;
    case STATEMENT_EXPRESSION:
    case STATEMENT_RETURN:
        return expression_search(statement->expression, search);
    case STATEMENT_VARIABLE:
        return expression_search(statement->variable->initialiser, search);
    case STATEMENT_IF:
        found = expression_search(statement->branch.condition, search);
        found = found ? found : statement_search(statement->branch.then, search);
        return found ? found : statement_search(statement->branch.otherwise, search);
    case STATEMENT_LOOP:
        found = search_both(statement->loop.condition, statement->loop.step, search);
        return found ? found : statement_search(statement->loop.body, search);
    case STATEMENT_SWITCH:
        found = expression_search(statement->selection.value, search);
        return found ? found : statement_search(statement->selection.body, search);
    case STATEMENT_ASM:
        for (uint32_t i = 0; !found && i < statement->assembly.outputs.count; i++)
            found = expression_search(statement->assembly.outputs.items[i].value, search);
        for (uint32_t i = 0; !found && i < statement->assembly.inputs.count; i++)
            found = expression_search(statement->assembly.inputs.items[i].value, search);
        return found;
    case STATEMENT_LABEL:
    case STATEMENT_JUMP:
        break;
    }
    return NULL;
}
