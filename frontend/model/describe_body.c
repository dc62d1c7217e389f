/* --emit=ast: one node to a line, with its children indented under it.
 *
 *     return                                     <3:5>
 *       binary * : float
 *         load : float
 *           variable x : float, lvalue
 *         floating 2 : float
 */
#include "frontend/model/describe.h"

#include <inttypes.h>

struct printer {
    struct arena *arena;
    FILE *stream;
    int depth;
    struct location parent; /* an expression shows its place only if that is on another line */
};

static void print_statement(struct printer printer, const struct statement *statement);

static const char *variable_name(const struct variable *variable)
{
    return variable->name ? variable->name->text : "<hidden>";
}

static const char *expression_detail(struct arena *arena, const struct expression *expression)
{
    static const char *const builtin_names[] = {
#define BUILTIN(id, name, shape, argument_count) #id,
#include "frontend/model/builtins.def"
#undef BUILTIN
    };
    switch (expression->kind) {
    case EXPRESSION_INTEGER:
        return arena_format(arena, "%" PRId64, (int64_t)expression->integer);
    case EXPRESSION_FLOATING:
        return arena_format(arena, "%.17g", expression->floating);
    case EXPRESSION_VARIABLE:
        return variable_name(expression->variable);
    case EXPRESSION_FUNCTION:
        return describe_function_name(arena, expression->function);
    case EXPRESSION_MEMBER: {
        const struct field *field = expression->member.field;
        return arena_format(arena, "%s at %" PRIu64,
                            field && field->name ? field->name->text : "part",
                            expression_member_offset(expression));
    }
    case EXPRESSION_UNARY:
    case EXPRESSION_BINARY:
        return token_kind_spelling(expression->operation.operation);
    case EXPRESSION_CALL:
    case EXPRESSION_CONSTRUCT:
        return expression->call.function ? describe_function_name(arena, expression->call.function)
                                         : NULL;
    case EXPRESSION_BUILTIN:
        return builtin_names[expression->builtin.id];
    default:
        return NULL;
    }
}

static void print_expression(struct printer printer, const struct expression *expression);

static void print_expressions(struct printer printer, const struct expression_list *list)
{
    ARRAY_FOR_EACH(item, list)
        print_expression(printer, *item);
}

static void print_operands(struct printer printer, const struct expression *expression)
{
    const struct expression *operands[3] = {0};
    switch (expression->kind) {
    case EXPRESSION_DEREFERENCE:
    case EXPRESSION_TEMPORARY:
    case EXPRESSION_LOAD:
    case EXPRESSION_ADDRESS:
    case EXPRESSION_CONVERT:
        operands[0] = expression->operand;
        break;
    case EXPRESSION_MEMBER:
        operands[0] = expression->member.object;
        break;
    case EXPRESSION_ASSIGN:
    case EXPRESSION_UNARY:
    case EXPRESSION_BINARY:
    case EXPRESSION_COMMA:
    case EXPRESSION_INITIALISE:
    case EXPRESSION_DESTROY:
        operands[0] = expression->operation.left;
        operands[1] = expression->operation.right;
        break;
    case EXPRESSION_UPDATE:
        operands[0] = expression->update.target;
        operands[1] = expression->update.operand;
        operands[2] = expression->update.value;
        break;
    case EXPRESSION_CONDITIONAL:
        operands[0] = expression->conditional.condition;
        operands[1] = expression->conditional.if_true;
        operands[2] = expression->conditional.if_false;
        break;
    case EXPRESSION_LET:
        operands[0] = expression->let.variable->initialiser;
        operands[1] = expression->let.body;
        break;
    case EXPRESSION_REPEAT:
        operands[0] = expression->repeat.count;
        operands[1] = expression->repeat.element;
        break;
    case EXPRESSION_BLOCK:
        print_statement(printer, expression->block.statement);
        operands[0] = expression->block.value;
        break;
    case EXPRESSION_CALL:
    case EXPRESSION_CONSTRUCT:
        print_expression(printer, expression->call.callee);
        print_expressions(printer, &expression->call.arguments);
        break;
    case EXPRESSION_BUILTIN:
        print_expressions(printer, &expression->builtin.arguments);
        break;
    case EXPRESSION_AGGREGATE:
        ARRAY_FOR_EACH(element, &expression->aggregate.elements)
            print_expression(printer, element->value);
        break;
    default:
        break;
    }
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        print_expression(printer, operands[i]);
}

static void print_expression(struct printer printer, const struct expression *expression)
{
    static const char *const kinds[] = {
#define EXPRESSION(id, text) text,
#include "frontend/model/expressions.def"
#undef EXPRESSION
    };
    static const char *const categories[] = {"", ", lvalue", ", xvalue"};
    if (!expression)
        return;
    const char *detail = expression_detail(printer.arena, expression);
    fprintf(printer.stream, "%*s%s%s%s : %s%s", 2 * printer.depth++, "", kinds[expression->kind],
            detail ? " " : "", detail ? detail : "", describe_type(printer.arena, expression->type),
            categories[expression->category]);
    struct location where = expression->token ? expression->token->location : printer.parent;
    if (where.file == printer.parent.file && where.line != printer.parent.line) {
        fprintf(printer.stream, "  <%u:%u>", where.line, where.column);
        printer.parent = where;
    }
    fputc('\n', printer.stream);
    print_operands(printer, expression);
}

static void print_statement(struct printer printer, const struct statement *statement)
{
    static const char *const kinds[] = {
        [STATEMENT_BLOCK] = "block",   [STATEMENT_EXPRESSION] = "evaluate",
        [STATEMENT_VARIABLE] = "let",  [STATEMENT_IF] = "if",
        [STATEMENT_LOOP] = "loop",     [STATEMENT_SWITCH] = "switch",
        [STATEMENT_LABEL] = "label",   [STATEMENT_JUMP] = "jump",
        [STATEMENT_RETURN] = "return", [STATEMENT_ASM] = "asm",
    };
    if (!statement)
        return;
    fprintf(printer.stream, "%*s%s", 2 * printer.depth++, "", kinds[statement->kind]);
    if (statement->kind == STATEMENT_VARIABLE)
        fprintf(printer.stream, " %s : %s", variable_name(statement->variable),
                describe_type(printer.arena, statement->variable->type));
    if (statement->kind == STATEMENT_LABEL || statement->kind == STATEMENT_JUMP)
        fprintf(printer.stream, " %s", token_spelling(statement->token));
    fprintf(printer.stream, "  <%u:%u>\n", statement->token->location.line,
            statement->token->location.column);
    printer.parent = statement->token->location;

    switch (statement->kind) {
    case STATEMENT_BLOCK:
        ARRAY_FOR_EACH(inner, &statement->block.statements)
            print_statement(printer, *inner);
        break;
    case STATEMENT_EXPRESSION:
    case STATEMENT_RETURN:
        print_expression(printer, statement->expression);
        break;
    case STATEMENT_VARIABLE:
        print_expression(printer, statement->variable->initialiser);
        break;
    case STATEMENT_IF:
        print_expression(printer, statement->branch.condition);
        print_statement(printer, statement->branch.then);
        print_statement(printer, statement->branch.otherwise);
        break;
    case STATEMENT_LOOP:
        print_expression(printer, statement->loop.condition);
        print_statement(printer, statement->loop.body);
        print_expression(printer, statement->loop.step);
        break;
    case STATEMENT_SWITCH:
        print_expression(printer, statement->selection.value);
        print_statement(printer, statement->selection.body);
        break;
    case STATEMENT_ASM:
        ARRAY_FOR_EACH(output, &statement->assembly.outputs)
            print_expression(printer, output->value);
        ARRAY_FOR_EACH(input, &statement->assembly.inputs)
            print_expression(printer, input->value);
        break;
    case STATEMENT_LABEL:
    case STATEMENT_JUMP:
        break;
    }
}

void describe_body(struct arena *arena, const struct function *function, FILE *stream)
{
    struct location where = function->definition.body->location;
    fprintf(stream, "%s %s  <%s:%u:%u>\n", function_is_kernel(function) ? "kernel" : "function",
            describe_function(arena, function), where.file->path, where.line, where.column);
    ARRAY_FOR_EACH(parameter, &function->definition.prototype->parameters)
        fprintf(stream, "  parameter %s : %s\n", variable_name(*parameter),
                describe_type(arena, (*parameter)->type));
    print_statement((struct printer){arena, stream, 1, where}, function->body);
}
