/* Operators. An overloaded one is tried first if an operand is of a class or an enumeration.
 * Otherwise the operands become scalars, and the built-in meaning applies. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

/* The variable that an object is, or is visibly a member or an element of; or NULL. */
static const struct variable *variable_around(const struct expression *object)
{
    if (object->kind == EXPRESSION_MEMBER)
        return variable_around(object->member.object);
    if (object->kind != EXPRESSION_DEREFERENCE)
        return object->kind == EXPRESSION_VARIABLE ? object->variable : NULL;
    const struct expression *pointer = object->operand;
    while (pointer->kind == EXPRESSION_BINARY || pointer->kind == EXPRESSION_CONVERT)
        pointer = pointer->kind == EXPRESSION_BINARY ? pointer->operation.left : pointer->operand;
    return pointer->kind == EXPRESSION_ADDRESS ? variable_around(pointer->operand) : NULL;
}

static bool is_assignable(struct checker *checker, const struct expression *target,
                          const struct token *token)
{
    const struct variable *variable = variable_around(target);
    const char *subject = variable && variable->name
                              ? arena_format(checker->arena, "'%s'", variable->name->text)
                              : "this";
    if (target->category != CATEGORY_LVALUE || target->type->kind == TYPE_FUNCTION)
        report_error(checker, token, "'%s' needs a variable or another object to change",
                     token_spelling(token));
    else if (target->type->kind == TYPE_ARRAY)
        report_error(checker, token, "an array cannot be assigned to as a whole");
    else if (variable && variable->storage == STORAGE_CONSTANT)
        report_error(checker, token,
                     "%s is __constant__, so only the host can change it, with cudaMemcpyToSymbol",
                     subject);
    else if (target->type->qualifiers & QUALIFIER_CONST)
        report_error(checker, token, "%s is read-only: its type is '%s'", subject,
                     checker_spell(checker, target->type));
    else
        return type_complete(checker, target->type, token);
    return false;
}

/* Compound assignment: `target op= operand`, in which the target is evaluated only once. */
static struct expression *update(struct checker *checker, enum token_kind operation,
                                 struct expression *target, struct expression *operand,
                                 const struct token *token)
{
    if (expression_is_error(operand) || !is_assignable(checker, target, token))
        return expression_error(checker);
    const struct type *type = target->type->unqualified;
    struct expression *node = expression_new(checker, EXPRESSION_UPDATE, target->type, token);
    node->category = CATEGORY_LVALUE;
    node->update.target = target;
    node->update.operand = operand;
    node->update.old = variable_create(checker, NULL, type, token);
    node->update.saved_operand = variable_create(checker, NULL, operand->type, token);

    /* A narrow bit-field of an unsigned type is promoted to int. */
    struct expression *old = hidden_value(checker, node->update.old);
    struct expression *saved = hidden_value(checker, node->update.saved_operand);
    old = expression_converted(
        checker, old, expression_promoted(checker, expression_load(checker, target))->type);
    saved = expression_converted(checker, saved, expression_promoted(checker, operand)->type);
    node->update.value =
        initialise_copy(checker, type, arithmetic_binary(checker, operation, old, saved, token));
    return expression_is_error(node->update.value) ? node->update.value : node;
}

static struct expression *step(struct checker *checker, enum token_kind operation,
                               struct expression *target, const struct token *token)
{
    if (target->type->kind == TYPE_ENUM ||
        (target->type->kind == TYPE_BOOL && checker_in_sfinae_context(checker)))
        return expression_fail(checker, token, "'%s' cannot be applied to '%s'",
                               token_kind_spelling(operation),
                               checker_spell(checker, target->type));
    return update(checker, operation == TOKEN_INCREMENT ? TOKEN_PLUS : TOKEN_MINUS, target,
                  expression_integer(checker, type_basic(TYPE_INT), 1, token), token);
}

static struct expression *take_address(struct checker *checker, struct expression *operand,
                                       const struct token *token)
{
    if (operand->kind == EXPRESSION_OVERLOADS)
        return operand;
    if (expression_bit_field(operand))
        return expression_fail(checker, token, "a bit-field has no address");
    if (operand->category != CATEGORY_LVALUE)
        return expression_fail(checker, token, "this is a temporary value, which has no address");
    return expression_address(checker, operand);
}

static struct expression *apply_prefix(struct checker *checker, enum token_kind operation,
                                       struct expression *value, const struct token *token)
{
    const struct type *type = value->type;
    if (operation == TOKEN_STAR && type->kind == TYPE_POINTER && type->target->kind != TYPE_VOID)
        return expression_dereference(checker, value, token);
    if (operation == TOKEN_PLUS && (type_is_arithmetic(type) || type->kind == TYPE_POINTER))
        return expression_promoted(checker, value);
    if ((operation == TOKEN_MINUS && type_is_arithmetic(type)) ||
        (operation == TOKEN_TILDE && type_is_integral(type))) {
        value = expression_promoted(checker, value);
        if (operation == TOKEN_MINUS && value->kind == EXPRESSION_FLOATING)
            return expression_floating(checker, value->type, -value->floating, token);
        if (operation == TOKEN_MINUS && value->kind == EXPRESSION_INTEGER)
            return expression_integer(checker, value->type, -value->integer, token);
        return expression_operation(checker, EXPRESSION_UNARY, value->type, operation, value, NULL,
                                    token);
    }
    if (expression_is_error(value))
        return value;
    return expression_fail(checker, token, "'%s' cannot be applied to '%s'",
                           token_kind_spelling(operation), checker_spell(checker, type));
}

struct expression *operator_prefix(struct checker *checker, enum token_kind operation,
                                   struct expression *operand, const struct token *token)
{
    struct expression_list operands = expression_pair(checker, operand, NULL);
    struct expression *call = call_operator(checker, operation, operands, token);
    if (call)
        return call;
    operand = operands.items[0];
    switch (operation) {
    case TOKEN_AMPERSAND:
        return take_address(checker, operand, token);
    case TOKEN_NOT:
        return expression_operation(checker, EXPRESSION_UNARY, type_basic(TYPE_BOOL), operation,
                                    convert_to_bool(checker, operand), NULL, token);
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        return step(checker, operation, operand, token);
    default:
        return apply_prefix(checker, operation, expression_value(checker, operand), token);
    }
}

struct expression *operator_postfix(struct checker *checker, enum token_kind operation,
                                    struct expression *operand, const struct token *token)
{
    struct expression_list operands = expression_pair(
        checker, operand, expression_integer(checker, type_basic(TYPE_INT), 0, token));
    struct expression *result = call_operator(checker, operation, operands, token);
    if (result)
        return result;
    result = step(checker, operation, operands.items[0], token);
    result->category = CATEGORY_PRVALUE;
    result->type = result->type->unqualified;
    return result;
}

static struct expression *subscript(struct checker *checker, struct expression *left,
                                    struct expression *right, const struct token *token)
{
    bool is_reversed = right->type->kind == TYPE_POINTER;
    struct expression *pointer = is_reversed ? right : left, *index = is_reversed ? left : right;
    if (pointer->type->kind != TYPE_POINTER)
        return expression_fail(checker, token, "'%s' is not an array or a pointer",
                               checker_spell(checker, left->type));
    if (!type_is_integral(index->type))
        return expression_fail(checker, index->token, "an index must be an integer, not '%s'",
                               checker_spell(checker, index->type));
    if (!type_complete(checker, pointer->type->target, token))
        return expression_error(checker);

    /* C++17 [expr.sub] 1: in `i[p]` too, what stands first is evaluated first. */
    struct variable *saved =
        is_reversed && index->kind != EXPRESSION_INTEGER ? hidden_variable(checker, index) : NULL;
    struct expression *element = expression_dereference(
        checker,
        arithmetic_binary(checker, TOKEN_PLUS, pointer,
                          saved ? hidden_value(checker, saved) : index, token),
        token);
    return saved ? expression_let(checker, saved, element) : element;
}

static struct expression *logical(struct checker *checker, enum token_kind operation,
                                  struct expression *left, struct expression *right,
                                  const struct token *token)
{
    bool is_or = operation == TOKEN_OR;
    struct expression *short_circuit =
        expression_integer(checker, type_basic(TYPE_BOOL), is_or, token);
    left = convert_to_bool(checker, left);
    right = convert_to_bool(checker, right);
    return expression_choice(checker, left, is_or ? short_circuit : right,
                             is_or ? right : short_circuit, token);
}

static struct expression *assignment(struct checker *checker, enum token_kind operation,
                                     struct expression_list operands, const struct token *token)
{
    struct expression *target = operands.items[0];
    if (operation != TOKEN_ASSIGN)
        return update(checker, operator_without_assignment(operation), target,
                      expression_value(checker, operands.items[1]), token);
    if (!is_assignable(checker, target, token))
        return expression_error(checker);
    return expression_assign(checker, target,
                             initialise_copy(checker, target->type->unqualified, operands.items[1]),
                             token);
}

struct expression *operator_binary(struct checker *checker, enum token_kind operation,
                                   struct expression *left, struct expression *right,
                                   const struct token *token)
{
    struct expression_list operands = expression_pair(checker, left, right);
    if (operation == TOKEN_DOT_STAR)
        return member_pointed_to(checker, left, right, token);
    struct expression *call = call_operator(checker, operation, operands, token);
    if (call)
        return call;
    left = operands.items[0];
    right = operands.items[1];
    if (operation == TOKEN_COMMA)
        return expression_comma(
            checker, expression_discarded(checker, left),
            right->type->kind == TYPE_OVERLOADS ? expression_value(checker, right) : right);
    if (operation == TOKEN_ARROW_STAR)
        return member_pointed_to(checker, operator_prefix(checker, TOKEN_STAR, left, token), right,
                                 token);
    if (operation == TOKEN_AND || operation == TOKEN_OR)
        return logical(checker, operation, left, right, token);
    if (operator_is_assignment(operation))
        return assignment(checker, operation, operands, token);

    left = expression_value(checker, left);
    right = expression_value(checker, right);
    if (expression_is_error(left) || expression_is_error(right))
        return expression_error(checker);
    if (operation == TOKEN_SPACESHIP)
        return compare_three_ways(checker, left, right, token);
    return operation == TOKEN_LEFT_BRACKET
               ? subscript(checker, left, right, token)
               : arithmetic_binary(checker, operation, left, right, token);
}
