/* Constant expressions, in the places where the language requires one. Lowering evaluates them. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/evaluator.h"

#include <string.h>

static bool evaluate(struct checker *checker, struct expression *value, struct constant *constant)
{
    if (value->kind != EXPRESSION_INTEGER)
        return !expression_is_error(value) && lower_constant(checker, value, constant);
    *constant = (struct constant){.bits = value->integer};
    return true;
}

/* A constant is evaluated even inside sizeof or decltype. */
static struct expression *check_evaluated(struct checker *checker, struct range tokens)
{
    bool was_unevaluated = checker->context.is_unevaluated;
    checker->context.is_unevaluated = false;
    struct expression *expression = check_expression(checker, tokens);
    checker->context.is_unevaluated = was_unevaluated;
    return expression;
}

bool expression_integer_constant(struct checker *checker, struct expression *expression,
                                 uint64_t *value)
{
    struct expression *scalar = convert_to_scalar(checker, expression, type_basic(TYPE_INT));
    if (scalar && expression_is_error(scalar))
        return false;
    if (!scalar || !type_is_integer(type_underlying(scalar->type))) {
        report_error(checker, expression->token, "an integer constant is needed here, not '%s'",
                     checker_spell(checker, expression->type));
        return false;
    }
    struct constant constant;
    if (!evaluate(checker, scalar, &constant))
        return false;
    if (constant.is_address) {
        report_error(checker, expression->token, "an address is not an integer constant");
        return false;
    }
    *value = constant.bits;
    return true;
}

bool check_integer_constant(struct checker *checker, struct range tokens, uint64_t *value)
{
    return expression_integer_constant(checker, check_evaluated(checker, tokens), value);
}

bool check_boolean_constant(struct checker *checker, struct range tokens, bool *value)
{
    struct constant constant;
    if (!evaluate(checker, convert_to_bool(checker, check_evaluated(checker, tokens)), &constant))
        return false;
    *value = constant.bits != 0;
    return true;
}

bool constant_argument(struct checker *checker, struct expression *expression,
                       struct template_argument *argument)
{
    if (expression->type->kind == TYPE_RECORD) {
        struct variable *object = lower_template_object(checker, expression);
        argument->entity = object ? entity_of_variable(checker, object) : NULL;
        return object;
    }
    struct constant constant;
    if (!evaluate(checker, expression, &constant))
        return false;
    if (constant.is_address && !constant.entity) {
        report_error(checker, expression->token,
                     "a string's address cannot be a template's argument");
        return false;
    }
    argument->value = constant.bits;
    argument->entity = constant.entity;
    return true;
}

struct expression *expression_folded(struct checker *checker, struct expression *expression)
{
    struct constant constant;
    if (type_is_int128(expression->type))
        return expression;
    if (!evaluate(checker, expression, &constant))
        return expression_error(checker);
    if (constant.is_address)
        return expression;
    if (!type_is_floating(expression->type))
        return expression_integer(checker, expression->type, constant.bits, expression->token);
    double value;
    memcpy(&value, &constant.bits, sizeof value);
    return expression_floating(checker, expression->type, value, expression->token);
}

bool variable_is_constant(struct checker *checker, struct variable *variable)
{
    if (!variable_may_be_constant(variable) || !variable->initialiser ||
        !type_is_scalar(variable->type) || type_is_int128(variable->type))
        return variable->attributes.keywords & KEYWORD_BIT(CONSTEXPR);
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    struct expression *literal = expression_folded(checker, variable->initialiser);
    error_trap_end_deferred(checker, &trap);
    if (literal->kind != EXPRESSION_INTEGER && literal->kind != EXPRESSION_FLOATING)
        return false;
    variable->initialiser = literal;
    return true;
}
