/* A name expression is a constant expression at the end of the file, whose value is the address of
 * a kernel or of a device variable:
 *
 *     scale<float, 4>        &table        static_cast<void (*)(int)>(overloaded)
 *
 * With no host code to launch it, that is how a template kernel comes to be instantiated.
 */
#include "frontend/name_expressions.h"

#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"
#include "frontend/lower/lower.h"
#include "middle/ir/ir.h"

/* Resolves a name that stands for a set of overloads, with or without `&`. */
static struct expression *choose_function(struct checker *checker, struct expression *expression)
{
    if (expression->kind != EXPRESSION_OVERLOADS)
        return expression;
    struct function *function = overloads_single(checker, expression);
    if (function)
        return overloads_chosen(checker, expression, function);

    const struct overloads *overloads = expression->overloads;
    struct entity *first = overloads->entities.items[0];
    if (overloads->entities.count > 1)
        return expression_fail(checker, expression->token,
                               "'%s' is overloaded; cast it to the type of the kernel you mean",
                               overloads->name->text);
    if (first->kind != ENTITY_TEMPLATE || !overloads->template_arguments)
        return expression_fail(checker, expression->token, "'%s' needs template arguments here",
                               overloads->name->text);
    /* Outside a trap, this says why substitution fails. */
    function = template_for_type(checker, first->template, overloads->template_arguments, NULL,
                                 expression->token);
    return function || checker->diagnostics->error_count == 0
               ? expression_fail(checker, expression->token,
                                 "these template arguments do not fit '%s'", overloads->name->text)
               : expression_error(checker);
}

/* What the expression points to; NULL after an error. */
static const struct entity *find_target(struct checker *checker, struct range tokens)
{
    struct expression *expression = choose_function(checker, check_expression(checker, tokens));
    bool is_variable = expression->kind == EXPRESSION_VARIABLE;
    expression = expression_value(checker, expression);
    if (expression_is_error(expression))
        return NULL;

    struct constant address = {0};
    if (expression->type->kind == TYPE_POINTER && !lower_constant(checker, expression, &address))
        return NULL;
    if (address.entity && address.bits == 0)
        return address.entity;
    report_error(checker, tokens.first,
                 "a name expression must be the address of a kernel or of a whole variable%s",
                 is_variable ? "; put '&' before a variable's name" : "");
    return NULL;
}

static const struct ir_symbol *request_kernel(struct checker *checker, struct function *function,
                                              const struct token *use)
{
    if (!function_is_kernel(function)) {
        report_error(checker, use, "'%s' is not a __global__ function",
                     describe_function_name(checker->arena, function));
        report_note(checker, function->token, "it is declared here");
        return NULL;
    }
    lower_root_function(checker, function);
    return &function->ir->symbol;
}

static const struct ir_symbol *request_variable(struct checker *checker, struct variable *variable,
                                                const struct token *use)
{
    bool is_managed = variable->attributes.keywords & KEYWORD_BIT(MANAGED);
    if (is_managed || variable->storage == STORAGE_SHARED || variable->storage == STORAGE_INDEX) {
        report_error(checker, use, "a name expression cannot name the %s variable '%s'",
                     is_managed                            ? "__managed__"
                     : variable->storage == STORAGE_SHARED ? "__shared__"
                                                           : "built-in",
                     variable->name->text);
        return NULL;
    }
    lower_root_variable(checker, variable);
    variable->global->symbol.is_kept = variable->is_defined; /* a constant would be dropped */
    variable->global->is_read_only = false;
    return &variable->global->symbol;
}

const struct ir_symbol *name_expression_request(struct checker *checker, struct range tokens)
{
    const struct entity *target = find_target(checker, tokens);
    return !target ? NULL
           : target->kind == ENTITY_FUNCTION
               ? request_kernel(checker, target->function, tokens.first)
               : request_variable(checker, target->variable, tokens.first);
}
