/* Dynamic parallelism. A launch in device code becomes calls of the device runtime, as under nvcc
 * ("Device-side Launch from PTX" in the programming guide):
 *
 *     k<<<grid, block, shared, stream>>>(x, y)
 *
 *  => buffer = cudaGetParameterBufferV2(k, grid, block, shared),
 *     buffer ? (new (buffer) X(x), new (buffer + 8) Y(y), cudaLaunchDeviceV2(buffer, stream)) : 0
 *
 * The kernel is chosen, and its arguments converted, by checking the plain call `k(x, y)`.
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

enum { GRID, BLOCK, SHARED_SIZE, STREAM, CONFIGURATION_PARTS };

/* The device runtime's function, from cuda_device_runtime_api.h; or NULL, after an error. */
static struct function *runtime_function(struct checker *checker, const char *name,
                                         const struct token *token)
{
    struct lookup lookup = {.name = checker_name(checker, "%s", name)};
    lookup_qualified(checker, checker->global, &lookup);
    if (lookup.found.count == 1 && lookup.found.items[0]->kind == ENTITY_FUNCTION)
        return lookup.found.items[0]->function;
    report_error(checker, token, "a launch needs '%s', as cuda_device_runtime_api.h declares it",
                 name);
    return NULL;
}

/* The arguments are checked before `is_launching` is set, so that it applies only to the outer
 * call. */
static struct expression *check_plain_call(struct checker *checker, const struct syntax *written)
{
    struct syntax call = *written;
    call.list = (struct syntax_list){0};
    ARRAY_FOR_EACH(argument, &written->list) {
        struct syntax checked = {SYNTAX_CHECKED, .token = (*argument)->token,
                                 .checked = check_syntax(checker, *argument)};
        ARRAY_PUSH(checker->arena, &call.list,
                   arena_copy(checker->arena, &checked, sizeof checked));
    }
    checker->context.is_launching = true;
    struct expression *result = check_call(checker, &call);
    checker->context.is_launching = false;
    return result;
}

/* Returns the kernel's address. Any pointer to a function that returns nothing may hold one. */
static struct expression *kernel_of(struct checker *checker, const struct expression *call)
{
    struct function *function = call->kind == EXPRESSION_CALL ? call->call.function : NULL;
    if (function && function_is_kernel(function))
        return expression_address(checker, expression_function(checker, function, call->token));
    if (function) {
        report_error(checker, call->token, "'%s' is not a kernel, and cannot be launched",
                     describe_function_name(checker->arena, function));
        report_note(checker, function->token, "declare it __global__ to make it one");
        return expression_error(checker);
    }
    return call->kind == EXPRESSION_CALL && call->type->kind == TYPE_VOID
               ? call->call.callee
               : expression_fail(checker, call->token, "only a kernel can be launched");
}

/* The variable that an address points into, if the expression shows that; else NULL. */
static const struct variable *pointed_variable(const struct expression *pointer)
{
    while (pointer->type->kind == TYPE_POINTER &&
           (pointer->kind == EXPRESSION_CONVERT || pointer->kind == EXPRESSION_BINARY))
        pointer = pointer->kind == EXPRESSION_CONVERT ? pointer->operand : pointer->operation.left;
    if (pointer->kind != EXPRESSION_ADDRESS)
        return NULL;
    const struct expression *object = pointer->operand;
    while (object->kind == EXPRESSION_MEMBER)
        object = object->member.object;
    return object->kind == EXPRESSION_VARIABLE      ? object->variable
           : object->kind == EXPRESSION_DEREFERENCE ? pointed_variable(object->operand)
                                                    : NULL;
}

/* Returns false after an error. */
static bool check_argument(struct checker *checker, const struct expression *argument)
{
    if (argument->type->kind == TYPE_RECORD && argument->type->record->is_non_trivial_for_calls) {
        report_error(checker, argument->token,
                     "a launch from device code cannot pass a '%s', which is not trivial to copy "
                     "or to destroy",
                     checker_spell(checker, argument->type));
        return false;
    }
    const struct variable *variable = pointed_variable(argument);
    if (variable && variable->name &&
        (variable->storage == STORAGE_AUTOMATIC || variable->storage == STORAGE_SHARED))
        report_warning(checker, argument->token,
                       "'%s' is in %s memory, which the launched kernel cannot reach",
                       variable->name->text,
                       variable->storage == STORAGE_SHARED ? "shared" : "local");
    return true;
}

/* Each argument goes to the next offset that suits its alignment. */
static struct expression *fill_buffer(struct checker *checker, struct variable *buffer,
                                      struct expression_list arguments)
{
    struct expression *filling = expression_void(checker, buffer->token);
    uint64_t end = 0;
    ARRAY_FOR_EACH(each, &arguments) {
        struct expression *argument = *each;
        if (!check_argument(checker, argument))
            return expression_error(checker);
        const struct type *type = argument->type->unqualified;
        uint64_t alignment = type_alignment(type);
        uint64_t offset = (end + alignment - 1) / alignment * alignment;
        end = offset + (type_size(type) ? type_size(type) : 1);
        struct expression *address =
            expression_byte_offset(checker, hidden_value(checker, buffer), (int64_t)offset,
                                   type_pointer(&checker->types, type));
        filling =
            expression_comma(checker, filling, expression_initialise(checker, address, argument));
    }
    return filling;
}

static struct expression *build_launch(struct checker *checker, const struct expression *call,
                                       struct expression *kernel, struct expression_list parts)
{
    const struct token *token = call->token;
    struct function *get_buffer = runtime_function(checker, "cudaGetParameterBufferV2", token);
    struct function *launch = runtime_function(checker, "cudaLaunchDeviceV2", token);
    if (!get_buffer || !launch)
        return expression_error(checker);

    const struct type *stream_type = type_parameter(launch->type, 1);
    struct variable *stream = hidden_variable(
        checker, parts.count > STREAM ? initialise_copy(checker, stream_type, parts.items[STREAM])
                                      : expression_null(checker, stream_type, token));
    struct expression *request[] = {
        expression_converted(checker, kernel, type_parameter(get_buffer->type, 0)),
        parts.items[GRID], parts.items[BLOCK],
        parts.count > SHARED_SIZE
            ? initialise_copy(checker, type_basic(TYPE_UNSIGNED_LONG), parts.items[SHARED_SIZE])
            : expression_size(checker, 0, token)};
    struct variable *buffer = hidden_variable(
        checker,
        call_function(checker, get_buffer, NULL,
                      (struct expression_list){request, COUNT_OF(request), 0}, false, token));
    if (expression_is_error(stream->initialiser) || expression_is_error(buffer->initialiser))
        return expression_error(checker);

    struct expression *start = call_function(
        checker, launch, NULL,
        expression_pair(checker, hidden_value(checker, buffer), hidden_value(checker, stream)),
        false, token);
    struct expression *with_buffer =
        expression_comma(checker, fill_buffer(checker, buffer, call->call.arguments),
                         expression_discarded(checker, start));
    struct expression *choice =
        expression_choice(checker, convert_to_bool(checker, hidden_value(checker, buffer)),
                          with_buffer, expression_void(checker, token), token);
    return expression_let(checker, buffer, expression_let(checker, stream, choice));
}

struct expression *check_launch(struct checker *checker, const struct syntax *syntax)
{
    if (!checker->options.relocatable) {
        struct expression *problem =
            expression_new(checker, EXPRESSION_PROBLEM, type_basic(TYPE_VOID), syntax->left->token);
        problem->problem = "kernel launch from __device__ or __global__ functions requires "
                           "separate compilation mode; compile with -rdc=true";
        return problem;
    }
    struct expression_list parts = check_expression_list(checker, syntax->tokens);
    struct expression *call = check_plain_call(checker, syntax->left);
    if (expression_is_error(call) || expression_list_has_error(parts))
        return expression_error(checker);
    if (parts.count <= BLOCK || parts.count > CONFIGURATION_PARTS)
        return expression_fail(checker, syntax->token,
                               "a launch takes a grid and a block, and then perhaps the size of "
                               "shared memory and a stream");
    struct expression *kernel = kernel_of(checker, call);
    return expression_is_error(kernel) ? kernel : build_launch(checker, call, kernel, parts);
}
