/* Execution spaces: which host functions and constants device code may use, by nvcc's rules.
 *
 * nvcc only warns where a __host__ __device__ function calls a host function, and then silently
 * drops the call, with all that depends on it. We warn too, and stop the kernel if it gets there.
 * If nvcc can evaluate a whole expression at compile time, nothing is left to call or to read. It
 * may do that for any call of a constexpr function, so we allow those.
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/lower/constants/constants.h"

#include <string.h>

static struct expression *host_call_failure(struct checker *checker,
                                            const struct function *function)
{
    const struct token *token = function->token;
    const struct type *size = type_basic(TYPE_UNSIGNED);
    struct lookup lookup = {.name = checker_name(checker, "__assertfail")};
    lookup_qualified(checker, checker->global, &lookup);
    struct expression *arguments[] = {
        expression_string(checker, "device code does not call a host function", token),
        expression_string(checker, token->location.file->path, token),
        expression_integer(checker, size, token->location.line, token),
        expression_string(checker, describe_function(checker->arena, function), token),
        expression_size(checker, 1, token),
    };
    struct expression *callee = expression_overloads(
        checker, (struct overloads){lookup.name, .entities = lookup.found}, token);
    return call_expression(checker, callee,
                           (struct expression_list){arguments, COUNT_OF(arguments), 0}, token);
}

void emit_host_call_failure(struct emitter *emitter, const struct function *function)
{
    struct checker *checker = emitter->lowering->checker;
    const struct token *token = function->token;
    struct expression *is_constant = expression_builtin(
        checker, BUILTIN_IS_CONSTANT, type_basic(TYPE_BOOL), (struct expression_list){0}, token);
    lower_effects(emitter, expression_choice(checker, is_constant, expression_void(checker, token),
                                             host_call_failure(checker, function), token));
}

/* nvcc gives device code these without --expt-relaxed-constexpr. */
static bool is_always_allowed(const struct function *function)
{
    static const char *const headers[] = {"/cmath", "/std_abs.h", "/initializer_list", "/compare"};
    if (!token_is_system(function->token))
        return false;
    const char *file = strrchr(function->token->location.file->path, '/');
    for (size_t i = 0; file && i < COUNT_OF(headers); i++) {
        if (strcmp(file, headers[i]) == 0)
            return true;
    }
    return token_is_word(function->token, "move") || token_is_word(function->token, "forward");
}

void spaces_check_call(struct emitter *emitter, struct expression *call)
{
    const struct function *callee = call->call.function, *caller = call->call.caller;
    struct checker *checker = emitter->lowering->checker;
    if (!callee || !caller || checker->options.relaxed_constexpr || token_is_system(call->token) ||
        function_space(callee) != SPACE_CONSTEXPR_HOST || is_always_allowed(callee))
        return;
    const char *message = arena_format(checker->arena,
                                       "'%s' is a constexpr host function, which device code can "
                                       "call only with --expt-relaxed-constexpr",
                                       describe_function_name(checker->arena, callee));
    if (function_space(caller) == SPACE_DEVICE) {
        emit_problem(emitter, message);
    } else if (function_space(caller) == SPACE_BOTH && emitter->item->function) {
        emit_possible_problem(emitter, PROBLEM_WARNING, message);
        if (!(caller->attributes.keywords & KEYWORD_BIT(CONSTEXPR)) &&
            !lower_is_foldable(emitter, call))
            emit_host_call_failure(emitter, callee);
    }
}

/* A host constant has a value on the device, but no address. */
void spaces_check_address(struct emitter *emitter, const struct expression *object)
{
    while (object->kind == EXPRESSION_MEMBER)
        object = object->member.object;
    const struct function *function = emitter->item->function;
    const struct variable *variable = object->kind == EXPRESSION_VARIABLE ? object->variable : NULL;
    if (!variable || variable->storage != STORAGE_HOST || !variable_may_be_constant(variable) ||
        variable->bytes || token_is_system(variable->token) || token_is_system(object->token) ||
        !function || emitter->lowering->checker->options.is_device_only)
        return;
    bool is_lambda = function->record && function->record->is_closure;
    if ((!is_lambda && (function->attributes.keywords & KEYWORD_BIT(CONSTEXPR))) ||
        (emitter->consumer && lower_is_foldable(emitter, emitter->consumer)))
        return;
    emit_possible_problem(
        emitter, PROBLEM_IF_NEEDED,
        arena_format(emitter->lowering->arena,
                     "'%s' is a host constant, so device code cannot index it or refer to it; "
                     "declare it __device__ or __constant__, or copy its value",
                     variable->name->text));
}
