/* The body of a comparison that is `= default` (C++20 [class.compare]). `==` and `<=>` go through
 * the bases and fields in order, and return at the first pair that differs. */
#include "frontend/check/statements/body.h"

static struct expression_list parts_of(struct checker *checker, struct expression *object)
{
    struct expression_list parts = {0};
    ARRAY_FOR_EACH(base, &object->type->record->bases)
        ARRAY_PUSH(checker->arena, &parts, expression_base(checker, object, base->record));
    ARRAY_FOR_EACH(field, &object->type->record->fields) {
        if ((*field)->name || !(*field)->is_bit_field)
            ARRAY_PUSH(checker->arena, &parts,
                       member_of_field(checker, object, *field, object->token));
    }
    return parts;
}

static void compare_part(struct checker *checker, enum token_kind operation, struct expression *a,
                         struct expression *b)
{
    const struct token *token = a->token;
    if (a->type->kind == TYPE_ARRAY) {
        struct variable *index;
        struct statement *loop = loop_add_counted(checker, a->type->length, &index, token);
        struct open_block open = block_open(checker, token);
        compare_part(
            checker, operation,
            operator_binary(checker, TOKEN_LEFT_BRACKET, a, hidden_value(checker, index), token),
            operator_binary(checker, TOKEN_LEFT_BRACKET, b, hidden_value(checker, index), token));
        loop->loop.body = block_close(checker, open);
        return;
    }
    struct variable *outcome = local_add_hidden(checker, type_basic(TYPE_AUTO),
                                                operator_binary(checker, operation, a, b, token));
    if (!outcome)
        return;
    struct expression *value = expression_variable(checker, outcome, token);
    struct expression *zero = expression_null(checker, type_basic(TYPE_INT), token);
    zero->is_null_pointer_constant = true;
    struct statement *test = statement_add(checker, STATEMENT_IF, token);
    test->branch.condition = convert_to_bool(
        checker, operator_binary(checker, operation == TOKEN_EQUAL ? TOKEN_EQUAL : TOKEN_NOT_EQUAL,
                                 value, zero, token));
    struct open_block open = block_open(checker, token);
    statement_add_return(checker, value, token);
    test->branch.then = block_close(checker, open);
}

/* An `auto` result is the common comparison category: the weakest of the parts' orderings. After an
 * error, it stays undeduced. */
static void deduce_ordering(struct checker *checker, struct function *function,
                            struct expression_list parts)
{
    const struct type *ordering = ordering_common(checker, NULL, NULL, function->token);
    ARRAY_FOR_EACH(part, &parts) {
        struct expression *element =
            expression_declval(checker, type_element((*part)->type), function->token);
        ordering = ordering_common(
            checker, ordering,
            operator_binary(checker, TOKEN_SPACESHIP, element, element, function->token)->type,
            function->token);
    }
    if (!type_is_error(ordering))
        function->type = function->written_type =
            type_with_target(&checker->types, function->type, ordering);
}

/* The operator of a name such as `operator<`, or TOKEN_END if it is not a comparison's. */
static enum token_kind comparison_named(struct checker *checker, const struct name *name)
{
    for (int kind = 0; kind < TOKEN_KIND_COUNT; kind++) {
        if ((kind == TOKEN_SPACESHIP || operator_is_comparison(kind)) &&
            name == checker_operator_name(checker, kind))
            return kind;
    }
    return TOKEN_END;
}

bool comparison_add_default(struct checker *checker)
{
    struct function *function = checker->context.body->function;
    const struct prototype *prototype = function->definition.prototype;
    const struct token *token = function->token;
    enum token_kind operation = comparison_named(checker, function->name);
    if (operation == TOKEN_END || function->has_this + prototype->parameters.count != 2)
        return false;

    struct expression *a =
        function->has_this
            ? expression_dereference(checker, hidden_value(checker, prototype->this), token)
            : expression_variable(checker, prototype->parameters.items[0], token);
    struct expression *b = expression_variable(checker, ARRAY_LAST(&prototype->parameters), token);
    if (a->type->kind != TYPE_RECORD || a->type->unqualified != b->type->unqualified ||
        !type_complete(checker, a->type, token))
        return false;
    if (operation != TOKEN_EQUAL && operation != TOKEN_SPACESHIP) {
        struct expression *rewritten =
            call_rewritten_operator(checker, operation, expression_pair(checker, a, b), token);
        if (rewritten)
            statement_add_return(checker, rewritten, token);
        return rewritten;
    }

    struct expression_list left = parts_of(checker, a), right = parts_of(checker, b);
    if (function->type->is_dependent)
        deduce_ordering(checker, function, left);
    if (function->type->is_dependent)
        return true;
    for (uint32_t i = 0; i < left.count; i++)
        compare_part(checker, operation, left.items[i], right.items[i]);
    statement_add_return(checker,
                         operation == TOKEN_EQUAL
                             ? expression_integer(checker, type_basic(TYPE_BOOL), true, token)
                             : ordering_named(checker, function->type->target, "equivalent", token),
                         token);
    return true;
}
