/* Calls (C++17 [expr.call]): finding the function, and passing the arguments. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/statements/statements.h"

#include <string.h>

bool function_deduce_return_type(struct checker *checker, struct function *function,
                                 const struct token *use)
{
    if (function->type->is_dependent)
        function_check_body(checker, function);
    if (function->type->is_dependent && function->progress != PROGRESS_DONE)
        report_error(checker, use, "'%s' is used before its result type is known",
                     describe_function_name(checker->arena, function));
    return !function->type->is_dependent;
}

/* The default argument promotions, for an argument that goes to `...` (C++17 [expr.call] 9). */
static struct expression *promote_argument(struct checker *checker, struct expression *argument)
{
    struct expression *value = expression_value(checker, argument);
    const struct type *type = value->type->unqualified;
    if (type->kind == TYPE_VOID)
        return expression_fail(checker, value->token, "this argument has no value");
    if (type->kind == TYPE_RECORD) /* C++17 [conv.lval] 3: no copy in an unevaluated operand */
        return checker->context.is_unevaluated ? value : initialise_copy(checker, type, value);
    if (type->kind == TYPE_FLOAT)
        return expression_converted(checker, value, type_basic(TYPE_DOUBLE));
    return expression_promoted(
        checker, expression_converted(checker, value,
                                      type_is_scoped_enum(type) ? type_underlying(type) : type));
}

static struct expression *default_argument(struct checker *checker, const struct function *function,
                                           uint32_t index, const struct token *token)
{
    /* The caller evaluates it, so any temporary variable that it needs belongs to the caller. */
    const struct deferred *written = &function->defaults.items[index];
    struct scope *scope = scope_create(checker, SCOPE_BLOCK, written->scope);
    scope->function = checker->context.scope->function;
    scope->is_complete_class_context = true;
    struct context outer = checker_enter(checker, scope);
    checker->context.is_unevaluated = outer.is_unevaluated;
    checker->context.call_site = outer.call_site ? outer.call_site : token;
    struct expression *value = checker_is_too_deep(checker, token)
                                   ? expression_error(checker)
                                   : check_expression(checker, written->tokens);
    value = initialise_copy(checker, type_parameter(function->type, index), value);
    checker_leave(checker, outer);
    return value;
}

/* Converts each argument to its parameter's type, and adds it to `call`. `function` is NULL for a
 * call through a pointer. */
static struct expression *pass_arguments(struct checker *checker, struct expression *call,
                                         const struct type *type, const struct function *function,
                                         struct expression_list arguments)
{

    uint32_t count = type_parameter_count(type);
    for (uint32_t i = 0; i < count || i < arguments.count; i++) {
        struct expression *argument =
            i >= arguments.count ? default_argument(checker, function, i, call->token)
            : i < count ? initialise_copy(checker, type_parameter(type, i), arguments.items[i])
                        : promote_argument(checker, arguments.items[i]);
        if (i < count && !type_check_destructor(checker, argument->type, call->token))
            return expression_error(checker);
        ARRAY_PUSH(checker->arena, &call->call.arguments, argument);
    }
    if (expression_list_has_error(call->call.arguments) ||
        (type->target->kind == TYPE_RECORD && !checker->context.is_unevaluated &&
         !type_complete(checker, type->target, call->token)))
        return expression_error(checker);
    if (function && type->is_variadic && function->has_c_linkage &&
        token_is_word(function->token, "printf"))
        format_check(checker, call->call.arguments);
    return expression_result(checker, type->target, call);
}

static struct expression *new_call(struct checker *checker, const struct type *function,
                                   const struct token *token)
{
    const struct type *result = type_stored(&checker->types, function->target);
    return expression_new(checker, EXPRESSION_CALL,
                          result->kind == TYPE_RECORD ? result : result->unqualified, token);
}

/* For devirtualisation: whether the object's dynamic type is known to be its static type. */
static bool is_complete_object(const struct expression *object)
{
    return object->type->record->is_final || object->kind == EXPRESSION_VARIABLE ||
           !expression_is_glvalue(object) ||
           (object->kind == EXPRESSION_MEMBER && object->member.field);
}

/* A trivial assignment just copies bytes, unless a derived class may use the tail padding. */
static bool assigns_bytes(const struct function *function)
{
    const struct record *record = function->record;
    return function->is_trivial && special_member_assigns(function->special) && !record->is_empty &&
           (record->is_pod || record->is_union || record->data_size == record->size);
}

static struct expression *assign_bytes(struct checker *checker, struct expression *target,
                                       struct expression *source, const struct token *token)
{
    const struct type *type = target->type->unqualified;
    if (source->type->unqualified == type && expression_is_glvalue(source))
        source = expression_load(checker, source);
    else if (source->type->unqualified != type)
        source = expression_load(
            checker, expression_dereference(
                         checker,
                         initialise_copy(
                             checker,
                             type_reference(&checker->types, TYPE_LVALUE_REFERENCE,
                                            type_qualified(&checker->types, type, QUALIFIER_CONST)),
                             source),
                         token));
    return expression_assign(checker, target, source, token);
}

static bool is_callable(struct checker *checker, struct function *function,
                        const struct token *token)
{
    const char *problem =
        function->is_deleted ? "'%s' is deleted"
        : function_is_kernel(function) && !checker->context.is_unevaluated &&
                !checker->context.is_launching
            ? "'%s' is a kernel, and a launch needs '<<<grid, block>>>'; a function "
              "that device code calls is __device__"
            : NULL;
    if (problem) {
        report_error(checker, token, problem,
                     function->is_deleted ? describe_function(checker->arena, function)
                                          : describe_function_name(checker->arena, function));
        report_note(checker, function->token, "it is declared here");
    }
    return !problem && function_deduce_return_type(checker, function, token);
}

/* An error in a template's body should point to the call that needs the body. That may be far from
 * where the specialisation, or its class, was first named. */
static void note_first_call(struct checker *checker, struct function *function,
                            const struct token *token)
{
    if (!function->instantiation || function->is_called || checker->context.is_unevaluated)
        return;
    struct instantiation reason = {token, function, NULL, checker->context.instantiation,
                                   function->instantiation->depth};
    function->instantiation = arena_copy(checker->arena, &reason, sizeof reason);
    function->is_called = true;
}

struct expression *call_function(struct checker *checker, struct function *function,
                                 struct expression *object, struct expression_list arguments,
                                 bool may_be_virtual, const struct token *token)
{
    note_first_call(checker, function, token);
    if (!is_callable(checker, function, token))
        return expression_error(checker);
    /* Device code has no exceptions, so a throw in the standard library ends the kernel. */
    if (token_is_system(token) && !function_runs_on_device(function) &&
        strncmp(function->name->text, "__throw_", strlen("__throw_")) == 0)
        return expression_builtin(checker, BUILTIN_TRAP, type_basic(TYPE_VOID),
                                  (struct expression_list){0}, token);
    struct expression *call = new_call(checker, function->type, token);
    call->call.function = function;
    const struct function *here = checker->context.scope->function;
    if (here && here->definition.all.first <= token && token < here->definition.all.end)
        call->call.caller = here;
    if (function->role == FUNCTION_CONSTRUCTOR) {
        call->kind = EXPRESSION_CONSTRUCT;
        call->type = function->record->type;
    } else if (function->has_this) {
        if (!object)
            return expression_fail(checker, token, "'%s' is a member function, and needs an object",
                                   describe_function_name(checker->arena, function));
        if (!access_check(checker, object->type->record, member_of_function(function), token))
            return expression_error(checker);
        bool is_whole = object->type->record == function->record && is_complete_object(object);
        object = expression_base(checker, object, function->record);
        if (assigns_bytes(function))
            return assign_bytes(checker, object, arguments.items[0], token);
        call->call.is_virtual =
            may_be_virtual && !is_whole && function_is_virtual(checker, function, token);
        ARRAY_PUSH(checker->arena, &call->call.arguments, expression_address(checker, object));
    }
    return pass_arguments(checker, call, function->type, function, arguments);
}

struct expression *call_candidate(const struct resolution *resolution,
                                  const struct candidate *candidate, bool may_be_virtual)
{
    struct checker *checker = resolution->checker;
    const struct expression_list *operands = &resolution->operands;
    uint32_t first = candidate->first_argument;
    struct expression *object = first ? operands->items[0] : NULL;
    struct expression *call =
        call_function(checker, candidate->function, object, expressions_from(*operands, first),
                      may_be_virtual, resolution->token);
    return candidate->function->has_this ? call : member_after_object(checker, object, call);
}

static struct expression *call_overloads(struct checker *checker, const struct overloads *overloads,
                                         struct expression_list arguments,
                                         const struct token *token)
{
    struct expression *object = overloads->object;
    if (overloads->entities.count == 0 && object) /* a pseudo-destructor: `p->~T()` on a scalar */
        return expression_discarded(checker, object);
    const struct record *record =
        overloads->entities.count > 0 ? entity_home(overloads->entities.items[0])->record : NULL;
    if (!object && record) {
        /* A lambda that did not capture `this` can still call a static member. */
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        object = implicit_object(checker, record, overloads->named_in, token);
        object = error_trap_end_sfinae(checker, &trap) ? NULL : object;
    }

    struct resolution resolution = {checker, token, expression_pair(checker, object, NULL),
                                    overloads->template_arguments, .has_object = object != NULL};
    ARRAY_FOR_EACH(argument, &arguments)
        ARRAY_PUSH(checker->arena, &resolution.operands, *argument);
    resolution_add(&resolution, overloads->entities);
    const struct candidate *best = resolution_best(&resolution);
    if (!best)
        return resolution_report(&resolution, overloads->name->text);
    if (!best->function->has_this &&
        !access_check(checker, overloads->named_in, member_of_function(best->function), token))
        return expression_error(checker);
    if (!overloads->object && !best->function->has_this)
        return call_function(checker, best->function, NULL, arguments, false, token);
    return call_candidate(&resolution, best, !overloads->is_qualified);
}

/* `this` is NULL unless the pointer is to a member. */
static struct expression *call_pointer(struct checker *checker, struct expression *pointer,
                                       struct expression *this, struct expression_list arguments,
                                       const struct token *token)
{
    const struct type *type =
        pointer->type->kind == TYPE_POINTER || this ? pointer->type->target : pointer->type;
    if (type->kind != TYPE_FUNCTION)
        return expression_fail(checker, token, "'%s' is not a function, so it cannot be called",
                               checker_spell(checker, pointer->type));
    uint32_t count = type_parameter_count(type);
    if (arguments.count < count || (arguments.count > count && !type->is_variadic))
        return expression_fail(checker, token, "this function takes %u argument%s, not %u", count,
                               count == 1 ? "" : "s", arguments.count);
    struct expression *call = new_call(checker, type, token);
    call->call.callee = pointer;
    call->call.arguments = expression_pair(checker, this, NULL);
    return pass_arguments(checker, call, type, NULL, arguments);
}

struct expression *call_expression(struct checker *checker, struct expression *callee,
                                   struct expression_list arguments, const struct token *token)
{
    if (expression_is_error(callee) || expression_list_has_error(arguments))
        return expression_error(checker);
    if (callee->kind == EXPRESSION_OVERLOADS)
        return call_overloads(checker, callee->overloads, arguments, token);
    if (callee->kind == EXPRESSION_BOUND) {
        struct variable *this =
            hidden_variable(checker, expression_address(checker, callee->operation.left));
        return expression_let(checker, this,
                              call_pointer(checker, callee->operation.right,
                                           hidden_value(checker, this), arguments, token));
    }
    if (callee->kind == EXPRESSION_FUNCTION) {
        struct overloads sole = {.name = callee->function->name};
        ARRAY_PUSH(checker->arena, &sole.entities, entity_of_function(checker, callee->function));
        return call_overloads(checker, &sole, arguments, token);
    }
    if (callee->type->kind == TYPE_RECORD) {
        struct name *name = checker_operator_name(checker, TOKEN_LEFT_PAREN);
        if (!type_complete(checker, callee->type, token))
            return expression_error(checker);
        if (lookup_member(checker, callee->type->record, name).count > 0)
            return call_expression(checker, member_named(checker, callee, name, token), arguments,
                                   token);
    }
    struct expression *pointer = convert_to_scalar(checker, callee, NULL);
    return call_pointer(checker, pointer ? pointer : callee, NULL, arguments, token);
}

static struct expression *call_found(struct checker *checker, struct lookup lookup,
                                     const struct written_arguments *written,
                                     struct expression_list arguments, const struct token *token)
{
    if (expression_list_has_error(arguments))
        return expression_error(checker);
    lookup_argument_dependent(checker, arguments, &lookup);
    if (lookup.found.count == 0) {
        lookup_report(checker, NULL, &lookup, token);
        return expression_error(checker);
    }
    return call_overloads(
        checker, &(struct overloads){lookup.name, lookup.found, .template_arguments = written},
        arguments, token);
}

struct expression *call_by_adl(struct checker *checker, struct name *name,
                               const struct written_arguments *written,
                               struct expression_list arguments, const struct token *token)
{
    return call_found(checker, (struct lookup){name, .position = token}, written, arguments, token);
}

/* Whether the callee is an unqualified name that argument-dependent lookup (ADL) applies to. */
static bool allows_adl(const struct syntax *callee)
{
    if (callee->kind != SYNTAX_NAME || callee->name->qualifier)
        return false;
    const struct resolved_name *name = callee->name;
    if (name->kind != RESOLVED_VALUE)
        return name->kind == RESOLVED_NOTHING;
    const struct entity *first = name->lookup.found.items[0];
    return entity_is_callable(first) && !entity_home(first)->record;
}

struct expression *check_call(struct checker *checker, const struct syntax *syntax)
{
    const struct syntax *callee = syntax->left;
    if (allows_adl(callee)) {
        const struct resolved_name *name = callee->name;
        struct expression_list arguments = check_syntax_list(checker, syntax->list);
        enum builtin id =
            name->kind == RESOLVED_NOTHING ? builtin_named(name->lookup.name) : BUILTIN_COUNT;
        return id != BUILTIN_COUNT
                   ? builtin_call(checker, id, arguments, name->token)
                   : call_found(checker, name->lookup, name->arguments, arguments, name->token);
    }
    while (callee->kind == SYNTAX_PARENTHESES)
        callee = callee->left;
    struct expression *function = callee->kind == SYNTAX_NAME ? check_name(checker, callee->name)
                                  : callee->kind == SYNTAX_MEMBER ? check_member(checker, callee)
                                                                  : check_syntax(checker, callee);
    return call_expression(checker, function, check_syntax_list(checker, syntax->list),
                           expression_is_error(function) ? syntax->token : function->token);
}
