/* Exception specifications (C++17 [except.spec]). Nothing throws on the device, but `noexcept` is
 * part of a function's type and can decide which overload is chosen, so every answer must be the
 * host compiler's.
 *
 * A declared function's specification is evaluated only when it is needed, since it may name
 * members that come later. So `function->type` leaves it out, and `function_value_type` puts it in.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/statements/statements.h"
#include "frontend/check/templates/templates.h"
#include "frontend/model/search.h"

#include <string.h>

uint64_t check_exceptions(struct checker *checker, struct deferred written)
{
    if (!written.scope || range_is_empty(written.tokens))
        return written.scope ? THROWS_NOTHING : THROWS_ANYTHING;
    struct scope *scope = scope_create(checker, SCOPE_BLOCK, written.scope);
    scope->is_complete_class_context = true;
    struct context outer = checker_enter(checker, scope);
    uint64_t exceptions = THROWS_NOTHING;
    bool holds;
    if (template_mentions_placeholder(checker, written.tokens)) {
        struct template_argument condition = template_dependent_value(checker, written.tokens);
        exceptions = condition.kind == ARGUMENT_PARAMETER ? THROWS_BY_PARAMETER + condition.value
                                                          : THROWS_UNDEDUCED;
    } else if (!checker_is_too_deep(checker, written.tokens.first) &&
               check_boolean_constant(checker, written.tokens, &holds) && !holds) {
        exceptions = THROWS_ANYTHING;
    }
    checker_leave(checker, outer);
    return exceptions;
}

const struct type *type_with_exceptions(struct checker *checker, const struct type *function,
                                        uint64_t exceptions)
{
    if (function->kind != TYPE_FUNCTION || checker->options.standard < STANDARD_CXX17)
        return function;
    struct type model = *function;
    model.exceptions = exceptions;
    return type_intern(&checker->types, model);
}

static bool destruction_may_throw(struct checker *checker, const struct type *type)
{
    struct function *destructor = type_destructor(type);
    return destructor && function_may_throw(checker, destructor);
}

static bool node_may_throw(const struct expression *node, void *context)
{
    struct checker *checker = context;
    if (node->kind == EXPRESSION_TEMPORARY)
        return destruction_may_throw(checker, node->type);
    if (node->kind == EXPRESSION_DESTROY)
        return destruction_may_throw(checker, node->operation.left->type);
    if (node->kind != EXPRESSION_CALL && node->kind != EXPRESSION_CONSTRUCT)
        return node->kind == EXPRESSION_PROBLEM;
    ARRAY_FOR_EACH(argument, &node->call.arguments) {
        if (destruction_may_throw(checker, (*argument)->type))
            return true;
    }
    return node->call.function ? function_may_throw(checker, node->call.function)
                               : node->call.callee->type->target->exceptions != THROWS_NOTHING;
}

bool expression_may_throw(struct checker *checker, const struct expression *expression)
{
    return expression_search(expression, (struct search){node_may_throw, checker}) ||
           (!expression_is_glvalue(expression) && destruction_may_throw(checker, expression->type));
}

/* The implicit exception specification: a destructor, or a compiler-generated member, may throw if
 * what it calls for its bases and fields may. */
static bool implicitly_may_throw(struct checker *checker, struct function *function)
{
    if (function->role == FUNCTION_DESTRUCTOR) {
        bool throws = false;
        record_complete(checker, function->record, function->token);
        ARRAY_FOR_EACH(base, &function->record->bases)
            throws |= destruction_may_throw(checker, base->record->type);
        ARRAY_FOR_EACH(field, &function->record->fields)
            throws |= destruction_may_throw(checker, (*field)->type);
        return throws;
    }
    if (function->inherited && function->role == FUNCTION_ORDINARY)
        return function_may_throw(checker, function->inherited);
    if (!function_is_compiler_generated(function))
        return strncmp(function->name->text, "operator delete", strlen("operator delete")) != 0;
    return !function->is_trivial && !function->is_deleted &&
           function_check_body(checker, function) &&
           statement_search(function->body, (struct search){node_may_throw, checker});
}

bool function_may_throw(struct checker *checker, struct function *function)
{
    if (function->exception_progress != PROGRESS_DONE) {
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        function->may_throw =
            function->exception_specification.scope
                ? check_exceptions(checker, function->exception_specification) != THROWS_NOTHING
                : implicitly_may_throw(checker, function);
        const struct failure *failure = error_trap_end_instantiation(checker, &trap);
        if (failure)
            report_failure(checker, failure);
        else
            function->exception_progress = PROGRESS_DONE;
    }
    return function->may_throw;
}

const struct type *function_value_type(struct checker *checker, struct function *function)
{
    return function_may_throw(checker, function)
               ? function->type
               : type_with_exceptions(checker, function->type, THROWS_NOTHING);
}
