/* Extended lambdas: the device's half of a __device__ lambda that a host function passes to a
 * kernel.
 *
 * That function is never parsed. The host compiler has told us what we need of it instead, as the
 * arguments of a class template that is only declared here (see frontend/host/lambdas.c):
 *
 *     __ptxcc_lambda<number, host's part, class, __ptxcc_arguments_of<...>, __ptxcc_copy<...>...>
 *
 * We make that class the closure: it gets a field for each copy, and the lambda's call operator.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/outline/lambdas.h"
#include "frontend/outline/locals.h"

#include <string.h>

enum { LAMBDA_NUMBER, LAMBDA_CALL, LAMBDA_CLASS, LAMBDA_ARGUMENTS, LAMBDA_COPIES };
enum { MEANING_NAME, MEANING_TYPE, MEANING_VALUE, COPY_IS_KNOWN = MEANING_VALUE, COPY_BITS };

struct host_lambda {
    struct checker *checker;
    struct record *closure;
    struct range tokens;
    struct scope *locals; /* what the lambda uses of the host function */
};

static const struct lambda_outline *find_lambda(struct checker *checker, uint32_t number)
{
    if (checker->marked_lambdas.count == 0) {
        for (const struct token *token = checker->tokens.all.first; token < checker->tokens.all.end;
             token++)
            marked_lambda_read(&checker->index_outliner, &checker->marked_lambdas, token);
    }
    return table_find(&checker->marked_lambdas, &number, sizeof number);
}

static const struct declaration *find_declaration(struct checker *checker,
                                                  const struct token *inside)
{
    ARRAY_FOR_EACH(declaration, &checker->all_declarations) {
        if ((*declaration)->outline.all.first <= inside && inside < (*declaration)->outline.end)
            return *declaration;
    }
    return NULL;
}

/* The class or the namespace of the host function; NULL after an error. */
static struct scope *find_home(struct checker *checker, const struct declaration *function,
                               const struct type *class, const struct token *use)
{
    if (class->kind == TYPE_RECORD)
        return record_open(checker, class->record, use) ? class->record->scope : NULL;
    if (!function->outline.name.qualifier.first)
        return function->scope;
    struct context outer = checker_enter(checker, function->scope);
    struct scope *home = name_resolve_qualifier(checker, function->outline.name.qualifier);
    checker_leave(checker, outer);
    return home;
}

/* NULL if only the host's text of the lambda has the name. */
static struct name *find_name(const struct host_lambda *lambda, uint64_t number)
{
    if (number == marked_lambda_name("this"))
        return lambda->checker->names.this;
    for (const struct token *token = lambda->tokens.first; token < lambda->tokens.end; token++) {
        if (token->kind == TOKEN_IDENTIFIER && marked_lambda_name(token->name->text) == number)
            return token->name;
    }
    return NULL;
}

static void declare_local(struct host_lambda *lambda, uint64_t number, struct entity entity)
{
    entity.name = find_name(lambda, number);
    entity.token = lambda->tokens.first;
    if (entity.name)
        scope_add(lambda->checker, lambda->locals, entity_create(lambda->checker, entity), NULL);
}

static void declare_argument(struct host_lambda *lambda, const struct argument_list *meaning)
{
    const struct template_argument *items = meaning->items;
    declare_local(lambda, items[MEANING_NAME].value,
                  meaning->count > MEANING_VALUE
                      ? (struct entity){ENTITY_CONSTANT, .constant = items[MEANING_VALUE]}
                      : (struct entity){ENTITY_TYPE, .type = items[MEANING_TYPE].type});
}

static struct field *add_field(struct host_lambda *lambda, struct name *name,
                               const struct type *type)
{
    struct checker *checker = lambda->checker;
    struct declared declared = {
        .type = type, .name = &(struct name_syntax){.name = name}, .token = lambda->tokens.first};
    type_complete(checker, type, declared.token);
    struct field *field = field_declare(checker, &declared, lambda->closure);
    ARRAY_PUSH(checker->arena, &lambda->closure->fields, field);
    return field;
}

/* A constant gets a field like any other capture, but its name refers to its value. */
static void declare_copy(struct host_lambda *lambda, const struct template_argument *copy)
{
    const struct type *type = copy[MEANING_TYPE].type;
    type = type_is_reference(type) ? type->target : type;
    uint64_t number = copy[MEANING_NAME].value;
    struct name *name = find_name(lambda, number);
    struct field *field =
        add_field(lambda, name ? name : checker_name(lambda->checker, "<unused>"), type);
    struct template_argument value = {ARGUMENT_VALUE, .type = type->unqualified,
                                      .value = copy[COPY_BITS].value};
    declare_local(lambda, number,
                  copy[COPY_IS_KNOWN].value && type_size(type) <= sizeof value.value
                      ? (struct entity){ENTITY_CONSTANT, .constant = value}
                      : (struct entity){ENTITY_CAPTURE, .declared_type = type, .field = field});
}

/* Whether the local is what its name means where the lambda begins. */
static bool is_visible(const struct host_lambda *lambda, const struct surroundings *around,
                       const struct local *local)
{
    return surroundings_find(around, local->name, lambda->tokens.first) == local;
}

static bool is_partly_hidden(const struct host_lambda *lambda, const struct surroundings *around,
                             struct range statement)
{
    ARRAY_FOR_EACH(local, &around->locals) {
        if (local->kind == LOCAL_DEFINITION && local->token >= statement.first &&
            local->token < statement.end && !is_visible(lambda, around, local))
            return true;
    }
    return false;
}

static void repeat_statement(struct host_lambda *lambda, const struct outline *outline)
{
    struct checker *checker = lambda->checker;
    const struct tag_syntax *tag = &outline->tag;
    if (index_namespace_use(checker, lambda->locals, outline->all) ||
        (outline->form != FORM_USING && (!tag->body || outline->is_anonymous)))
        return;
    struct declaration *declaration = ARENA_NEW(checker->arena, struct declaration);
    outline_declaration(&checker->outliner,
                        tag->body ? (struct range){tag->key, tag->end} : outline->all, NULL,
                        &declaration->outline);
    declaration->scope = declaration->home = tag->body ? lambda->closure->scope : lambda->locals;
    declaration_check(checker, declaration);
}

/* What the host function says with `using` and `namespace`, and the types that it defines, depend
 * on no local's type. So we read those statements ourselves, in the blocks around the lambda. */
static void repeat_statements(struct host_lambda *lambda, const struct surroundings *around)
{
    struct checker *checker = lambda->checker;
    struct context outer = checker_enter(checker, lambda->locals);
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    ARRAY_FOR_EACH(statement, &around->declarations) {
        const struct outline *outline = &statement->outline;
        if (outline->end <= lambda->tokens.first && lambda->tokens.first < statement->scope.end &&
            !is_partly_hidden(lambda, around, outline->all))
            repeat_statement(lambda, outline);
    }
    error_trap_end_deferred(checker, &trap);
    checker_leave(checker, outer);
}

/* A local that the host has not described must still hide any global of its name. Its declaration
 * here is one that has failed, so a use of it is an error. */
static void declare_unknown_locals(struct host_lambda *lambda, const struct surroundings *around)
{
    struct checker *checker = lambda->checker;
    ARRAY_FOR_EACH(local, &around->locals) {
        if (local->kind == LOCAL_OUTER || scope_find(lambda->locals, local->name) ||
            !is_visible(lambda, around, local))
            continue;
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        report_hard_error(
            checker, local->token,
            "cannot tell what a __device__ lambda captures of the host's local '%s'; name "
            "it in the lambda whether or not __CUDA_ARCH__ is defined",
            local->name->text);
        struct declaration failed = {.outline.all = {local->token, local->token},
                                     .progress = PROGRESS_DONE,
                                     .failure = error_trap_end_deferred(checker, &trap)};
        struct binding *binding = scope_binding(checker, lambda->locals, local->name);
        ARRAY_PUSH(checker->arena, &binding->declarations,
                   arena_copy(checker->arena, &failed, sizeof failed));
    }
}

static bool is_host_lambda(const struct record *record)
{
    return record && record->template && strcmp(record->name->text, "__ptxcc_lambda") == 0;
}

const struct type *host_lambda_result(struct checker *checker, uint32_t number)
{
    const struct type *result = NULL;
    ARRAY_FOR_EACH(function, &checker->checked_functions) {
        const struct record *closure = (*function)->record;
        if (!is_host_lambda(closure) || closure->arguments->items[LAMBDA_NUMBER].value != number ||
            (*function)->name != checker_operator_name(checker, TOKEN_LEFT_PAREN))
            continue;
        const struct type *type = (*function)->type->target;
        type = (type_is_reference(type) ? type->target : type)->unqualified;
        if (!type_is_integer(type) && !type_is_floating(type))
            continue;
        bool is_floating = type_is_floating(type) || (result && type_is_floating(result));
        result =
            !result || result == type ? type : type_basic(is_floating ? TYPE_DOUBLE : TYPE_LONG);
    }
    return result;
}

bool host_lambda_define(struct checker *checker, const struct type *type, const struct token *use)
{
    struct record *closure = type->kind == TYPE_RECORD ? type->record : NULL;
    if (!is_host_lambda(closure) || closure->state != RECORD_DECLARED)
        return true;
    const struct template_argument *arguments = closure->arguments->items;
    const struct lambda_outline *marked =
        find_lambda(checker, (uint32_t)arguments[LAMBDA_NUMBER].value);
    const struct declaration *function =
        marked ? find_declaration(checker, marked->tokens.first) : NULL;
    struct scope *home =
        function ? find_home(checker, function, arguments[LAMBDA_CLASS].type, use) : NULL;
    if (!home)
        return false;

    struct host_lambda lambda = {checker, closure, marked->tokens,
                                 scope_create(checker, SCOPE_BLOCK, home)};
    closure->is_closure = true;
    closure->token = marked->tokens.first;
    record_open_empty(checker, closure, lambda.locals);
    const struct argument_list *meanings =
        arguments[LAMBDA_ARGUMENTS].type->record->arguments->items[0].pack;
    for (uint32_t i = 0; i < meanings->count; i++)
        declare_argument(&lambda, meanings->items[i].type->target->record->arguments);
    add_field(&lambda, checker_name(checker, "<host>"),
              type_pointer(&checker->types, type_basic(TYPE_VOID)));
    const struct argument_list *copies = arguments[LAMBDA_COPIES].pack;
    for (uint32_t i = copies->count; i-- > 0;)
        declare_copy(&lambda, copies->items[i].type->record->arguments->items);
    struct surroundings around =
        outline_surroundings(&checker->index_outliner, &function->outline, marked->tokens);
    declare_unknown_locals(&lambda, &around);
    repeat_statements(&lambda, &around);
    lambda_complete(checker, closure, marked->tokens);
    return true;
}
