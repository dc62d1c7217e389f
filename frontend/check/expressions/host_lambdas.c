/* The device's half of a lambda that a host function passes to a kernel.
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
#include "frontend/tokens/marked_lambdas.h"

#include <string.h>

enum { LAMBDA_NUMBER, LAMBDA_CALL, LAMBDA_CLASS, LAMBDA_ARGUMENTS, LAMBDA_COPIES };
enum { MEANING_NAME, MEANING_TYPE, MEANING_VALUE, COPY_IS_KNOWN = MEANING_VALUE, COPY_BITS };

struct host_lambda {
    struct checker *checker;
    struct record *closure;
    struct range tokens;
    struct scope *locals; /* what the lambda uses of the host function */
};

static const struct marked_lambda *find_lambda(struct checker *checker, uint32_t number)
{
    if (checker->marked_lambdas.count == 0) {
        for (const struct token *token = checker->tokens.all.first; token < checker->tokens.all.end;
             token++) {
            if (token->kind == TOKEN_DEVICE)
                marked_lambda_read(checker->arena, &checker->marked_lambdas, token);
        }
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
    const struct argument *items = meaning->items;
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

/* A constant has a field like any other copy, but its name means its value. */
static void declare_copy(struct host_lambda *lambda, const struct argument *copy)
{
    const struct type *type = copy[MEANING_TYPE].type;
    type = type_is_reference(type) ? type->target : type;
    uint64_t number = copy[MEANING_NAME].value;
    struct name *name = find_name(lambda, number);
    struct field *field =
        add_field(lambda, name ? name : checker_name(lambda->checker, "<unused>"), type);
    struct argument value = {ARGUMENT_VALUE, .type = type->unqualified,
                             .value = copy[COPY_BITS].value};
    declare_local(lambda, number,
                  copy[COPY_IS_KNOWN].value && type_size(type) <= sizeof value.value
                      ? (struct entity){ENTITY_CONSTANT, .constant = value}
                      : (struct entity){ENTITY_CAPTURE, .declared_type = type, .field = field});
}

static void repeat_statement(struct host_lambda *lambda, struct range tokens)
{
    struct checker *checker = lambda->checker;
    const struct token *first = tokens.first;
    if (index_namespace_use(checker, lambda->locals, tokens))
        return;
    bool is_using = first->kind == TOKEN_USING && first[2].kind != TOKEN_ASSIGN;
    bool is_tag = token_role(first) == ROLE_TAG && tokens.end[-1].kind == TOKEN_RIGHT_BRACE;
    if (!is_using && !is_tag)
        return;
    struct declaration *declaration = ARENA_NEW(checker->arena, struct declaration);
    outline_declaration(&checker->outliner, (struct range){first, tokens.end + 1}, NULL,
                        &declaration->outline);
    declaration->scope = declaration->home = is_tag ? lambda->closure->scope : lambda->locals;
    declaration_check(checker, declaration);
}

/* What the host function says with `using` and `namespace`, and the types that it defines, depend
 * on no local's type. So we read those statements ourselves, in the blocks around the lambda. */
static void repeat_statements(struct host_lambda *lambda, const struct token *token)
{
    struct checker *checker = lambda->checker;
    struct context outer = checker_enter(checker, lambda->locals);
    struct trap trap;
    trap_begin(checker, &trap);
    const struct token *limit = lambda->tokens.first;
    for (bool is_in_function = false; token < limit;) {
        enum token_kind before = token[-1].kind;
        if (is_in_function && (before == TOKEN_SEMICOLON || before == TOKEN_LEFT_BRACE ||
                               before == TOKEN_RIGHT_BRACE)) {
            const struct token *end = range_find((struct range){token, limit}, TOKEN_SEMICOLON);
            if (end < limit)
                repeat_statement(lambda, (struct range){token, end});
        }
        bool goes_inside = token_skip(token) > limit;
        is_in_function |= goes_inside && before != TOKEN_IDENTIFIER && before != TOKEN_GREATER;
        token = goes_inside ? token + 1 : token_skip(token);
    }
    trap_end(checker, &trap);
    checker_leave(checker, outer);
}

bool host_lambda_define(struct checker *checker, const struct type *type, const struct token *use)
{
    struct record *closure = type->kind == TYPE_RECORD ? type->record : NULL;
    if (!closure || closure->state != RECORD_DECLARED ||
        strcmp(closure->name->text, "__ptxcc_lambda") != 0)
        return true;
    const struct argument *arguments = closure->arguments->items;
    const struct marked_lambda *marked =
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
    repeat_statements(&lambda, function->outline.all.first);
    lambda_complete(checker, closure, marked->tokens);
    return true;
}
