/* Checking a function's body, and what it returns. */
#include "frontend/check/statements/body.h"
#include "frontend/check/templates/templates.h"
#include "frontend/model/search.h"

static void set_result_type(struct checker *checker, const struct type *result,
                            const struct token *token)
{
    struct function *function = checker->context.body->function;
    if (type_is_error(result))
        return;
    if (function->type->is_dependent)
        function->type = type_with_target(&checker->types, function->type, result);
    else if (function->type->target != result)
        report_error(checker, token, "this returns '%s', but an earlier statement returns '%s'",
                     checker_spell(checker, result),
                     checker_spell(checker, function->type->target));
}

static bool calls_conversion(const struct expression *node, void *context)
{
    const struct checker *checker = context;
    return node->kind == EXPRESSION_CALL && node->call.function &&
           node->call.function->name == checker->names.conversion;
}

/* Implicit move: a local that is returned is moved, if it can be (C++17 [class.copy.elision] 3).
 * C++20 adds what an rvalue reference refers to, and moving into a conversion function. */
static struct expression *initialise_result(struct checker *checker, const struct type *type,
                                            struct expression *value)
{
    bool is_cxx20 = checker->options.standard >= STANDARD_CXX20;
    const struct expression *name = value;
    if (is_cxx20 && value->kind == EXPRESSION_DEREFERENCE &&
        value->operand->kind == EXPRESSION_LOAD &&
        value->operand->operand->kind == EXPRESSION_VARIABLE &&
        value->operand->operand->variable->type->kind == TYPE_RVALUE_REFERENCE)
        name = value->operand->operand;
    if (name->kind == EXPRESSION_VARIABLE && name->variable->storage == STORAGE_AUTOMATIC &&
        value->type->kind == TYPE_RECORD && !type_is_reference(type)) {
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        struct expression *moved = initialise_copy(
            checker, type, expression_viewed(checker, value, value->type, CATEGORY_XVALUE));
        if (!error_trap_end_sfinae(checker, &trap) &&
            (is_cxx20 || !expression_search(moved, (struct search){calls_conversion, checker})))
            return moved;
    }
    return initialise_copy(checker, type, value);
}

/* Named return value optimisation (NRVO). As in GCC, it applies only to a variable of the outermost
 * block. */
static void note_nrvo_candidate(struct body *body, const struct expression *value)
{
    const struct function *function = body->function;
    struct variable *variable = value->kind == EXPRESSION_VARIABLE ? value->variable : NULL;
    if (variable && variable->storage == STORAGE_AUTOMATIC && variable->type->kind == TYPE_RECORD &&
        variable->type->record->is_non_trivial_for_calls && variable->attributes.alignment == 0 &&
        !(variable->type->qualifiers & QUALIFIER_VOLATILE) &&
        variable->type->unqualified == function->type->target->unqualified &&
        variable->home->parent == function->definition.prototype->scope && variable->initialiser &&
        (!body->nrvo_variable || body->nrvo_variable == variable)) {
        body->nrvo_variable = variable;
        body->nrvo_return_count++;
    }
}

void statement_add_return(struct checker *checker, struct expression *value,
                          const struct token *token)
{
    struct body *body = checker->context.body;
    struct function *function = body->function;
    const struct type *written = function->written_type->target;
    bool is_void = !value || value->type->kind == TYPE_VOID;
    body->return_count++;
    if (written->is_dependent)
        set_result_type(
            checker, is_void ? type_basic(TYPE_VOID) : deduce_auto(checker, written, value), token);
    const struct type *type = function->type->target;
    if (type->is_dependent || (value && expression_is_error(value)))
        return;

    if (type->kind == TYPE_VOID && !is_void) {
        report_error(checker, value->token,
                     function_is_kernel(function)
                         ? "a kernel cannot return a value; write it through a pointer parameter"
                         : "this function returns void, so it cannot return a value");
    } else if (type->kind == TYPE_VOID) {
        if (value)
            statement_add_expression(checker, value);
        if (body->on_return)
            label_jump(checker, body->on_return, token);
        else
            statement_add(checker, STATEMENT_RETURN, token);
    } else if (!value) {
        report_error(checker, token, "this function must return a '%s'",
                     checker_spell(checker, type));
    } else {
        note_nrvo_candidate(body, value);
        value = initialise_result(checker, type, value);
        if (!expression_is_error(value))
            statement_add(checker, STATEMENT_RETURN, token)->expression = value;
    }
}

/* A member that the compiler declared has no declarator to take its variables from. */
static struct prototype *invent_prototype(struct checker *checker, const struct function *function)
{
    struct prototype *prototype = ARENA_NEW(checker->arena, struct prototype);
    prototype->scope = scope_create(checker, SCOPE_BLOCK, function->record->scope);
    prototype->this =
        variable_create(checker, checker->names.this,
                        type_pointer(&checker->types, function->record->type), function->token);
    for (uint32_t i = 0; i < type_parameter_count(function->type); i++)
        ARRAY_PUSH(
            checker->arena, &prototype->parameters,
            variable_create(checker, NULL, type_parameter(function->type, i), function->token));
    return prototype;
}

/* The parameters were parsed before it was known which function they belong to. */
static bool adopt_parameters(struct checker *checker, struct function *function)
{
    struct prototype *prototype = function->definition.prototype;
    prototype->scope->function = function;
    if (function->has_this) {
        prototype->this->function = function;
    } else if (prototype->this) {
        scope_binding(checker, prototype->scope, checker->names.this)->meanings.count = 0;
        prototype->this = NULL;
    }
    const struct type *result = function->type->target;
    bool is_good = (!function->has_this || function->record->is_closure ||
                    record_complete(checker, function->record, function->token)) &&
                   (result->kind != TYPE_RECORD || type_complete(checker, result, function->token));
    ARRAY_FOR_EACH(parameter, &prototype->parameters) {
        (*parameter)->function = function;
        is_good &= type_complete(checker, (*parameter)->type, (*parameter)->token);
    }
    return is_good;
}

static void check_contents(struct checker *checker, struct function *function)
{
    struct body *body = checker->context.body;
    const struct token *brace = function->definition.body;
    if (function->role == FUNCTION_CONSTRUCTOR &&
        (brace || function->inherited || function->special != SPECIAL_NONE)) {
        members_initialise(checker);
    } else if (function->role == FUNCTION_DESTRUCTOR) {
        members_set_vtables(checker);
        body->on_return = label_create(checker, function->token);
    } else if (function->name == checker->names.release && !brace) {
        statement_add_expression(
            checker, deallocate_object(
                         checker, hidden_value(checker, function->definition.prototype->this)));
    } else if (function->inherited) {
        statement_add_return(checker, members_forward(checker), function->token);
    } else if (function->special != SPECIAL_NONE && !brace) {
        members_assign(checker);
    } else if (!brace && !comparison_add_default(checker)) {
        report_error(checker, function->token, "this function cannot be '= default'");
    }

    const struct statement_syntax *syntax = brace ? parse_body(checker, brace) : NULL;
    if (syntax && body->on_return) {
        check_statement(checker, syntax);
    } else if (syntax) {
        ARRAY_FOR_EACH(statement, &syntax->statements)
            check_statement(checker, *statement);
    }
    if (body->on_return) {
        label_place(checker, body->on_return);
        members_destroy(checker);
    }

    jumps_finish(checker);
    if (syntax && body->return_count == 0 && function->type->is_dependent)
        set_result_type(checker, type_basic(TYPE_VOID), brace);
    else if (syntax && body->return_count == 0 && function->type->target->kind != TYPE_VOID)
        report_warning(checker, token_partner(brace), "'%s' never returns its value",
                       describe_function_name(checker->arena, function));
}

bool function_check_body(struct checker *checker, struct function *function)
{
    if (function->progress != PROGRESS_NOT_STARTED)
        return function->body;
    if (!function_find_definition(checker, function) && function->is_defaulted)
        function->definition.prototype = invent_prototype(checker, function);
    if (!function->definition.prototype || function->progress != PROGRESS_NOT_STARTED)
        return function->body;

    /* A body is outside the immediate context, so SFINAE never hides an error in it
     * (C++17 [temp.deduct] 8). */
    struct error_trap *trap = checker->error_trap;
    checker->error_trap = NULL;
    function->progress = PROGRESS_UNDER_WAY;
    struct body body = {.function = function};
    struct context outer = checker_enter(checker, function->definition.prototype->scope);
    checker->context.body = &body;
    checker->context.instantiation = function->instantiation;
    if (!checker_is_too_deep(checker, function->token) && adopt_parameters(checker, function)) {
        struct open_block open = block_open(
            checker, function->definition.body ? function->definition.body : function->token);
        checker->context.scope->shares_names = checker->context.scope->is_complete_class_context =
            true;
        check_contents(checker, function);
        struct statement *block = block_close(checker, open);
        function->body = function->type->is_dependent ? NULL : block;
        if (body.nrvo_return_count == body.return_count)
            function->nrvo_variable = body.nrvo_variable;
    }
    if (function->body)
        ARRAY_PUSH(checker->arena, &checker->checked_functions, function);
    checker_leave(checker, outer);
    function->progress = PROGRESS_DONE;
    checker->error_trap = trap;
    return function->body;
}

/* Finds what only the host can do. A host variable counts only if nvcc would emit the function as
 * device code, which it does unless that is inline or static. */
static bool is_host_only(const struct expression *node, void *context)
{
    const struct function *function = context;
    bool is_emitted =
        !function_is_inline(function) && !function->template &&
        (function->record || !(function->attributes.keywords & KEYWORD_BIT(STATIC))) &&
        (function->home->name || function->record || !function->home->parent);
    return node->kind == EXPRESSION_PROBLEM ||
           (is_emitted && node->kind == EXPRESSION_VARIABLE &&
            node->variable->storage == STORAGE_HOST && !variable_may_be_constant(node->variable));
}

void function_check_uncalled(struct checker *checker, struct function *function)
{
    if (function->progress != PROGRESS_NOT_STARTED)
        return;
    checker->uncalled = UNCALLED_CHECKING;
    function_check_body(checker, function);
    const struct expression *node =
        statement_search(function->body, (struct search){is_host_only, function});
    if (node && node->kind == EXPRESSION_PROBLEM)
        report_error(checker, node->token, "%s", node->problem);
    else if (node)
        report_error(checker, node->token, "'%s' is a host variable, which device code cannot use",
                     node->variable->name->text);
    checker->uncalled = UNCALLED_NOT_CHECKING;
}
