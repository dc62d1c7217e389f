/* A lambda is an object of a class that is made for it (C++17 [expr.prim.lambda]):
 *
 *     [&sum, n](int i) { ... }     =>     struct { int &sum; int n; auto operator()(int i) const {
 * ... } }
 *
 * The body is checked only when it is called, and once for each instantiation if it is generic, but
 * the class needs its fields now. So `[=]` and `[&]` capture whatever the body's tokens name. That
 * may be a little too much, which the optimiser removes.
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

struct lambda {
    struct checker *checker;
    struct record *closure;
    struct scope *captures;
    struct expression_list values; /* one for each field */
    bool has_failed;
};

static struct entity *add_field(struct lambda *lambda, struct name *name, const struct type *type,
                                struct expression *value, const struct token *token)
{
    struct checker *checker = lambda->checker;
    struct declared declared = {
        .type = type, .name = &(struct name_syntax){.name = name}, .token = token};
    struct field *field = field_declare(checker, &declared, lambda->closure);
    lambda->has_failed |= expression_is_error(value);
    ARRAY_PUSH(checker->arena, &lambda->closure->fields, field);
    ARRAY_PUSH(checker->arena, &lambda->values, value);
    return entity_create(checker, (struct entity){ENTITY_CAPTURE, name, token, .field = field});
}

static struct entity *capture_object(struct lambda *lambda, struct name *name,
                                     struct expression *object, bool is_by_reference)
{
    struct checker *checker = lambda->checker;
    struct entity *capture =
        !is_by_reference && object->type->kind != TYPE_FUNCTION
            ? add_field(lambda, name, object->type,
                        initialise_memberwise(checker, object->type, object), object->token)
            : add_field(lambda, name,
                        type_reference(&checker->types, TYPE_LVALUE_REFERENCE, object->type),
                        expression_address(checker, object), object->token);
    capture->declared_type = object->declared_type;
    return capture;
}

/* Only what lives in the enclosing function's frame needs capturing, and not if it is a constant.
 */
static bool needs_capture(struct checker *checker, const struct entity *entity)
{
    const struct function *here = checker->context.scope->function;
    if (entity->kind == ENTITY_PACK)
        return entity->elements.count > 0 && needs_capture(checker, entity->elements.items[0]);
    if (entity->kind == ENTITY_CAPTURE)
        return here && entity->field->record == here->record;
    if (entity->kind != ENTITY_VARIABLE)
        return entity->kind == ENTITY_ALIAS;
    struct variable *variable = entity->variable;
    return variable->storage == STORAGE_AUTOMATIC && variable->function == here &&
           !variable->type->is_dependent && !variable_is_constant(checker, variable);
}

/* A constant takes no field, since it must stay a constant. It is kept in global memory, where the
 * lambda shares it with the function or has a copy of its own. */
static void capture_constant(struct lambda *lambda, struct variable *constant, bool is_by_reference)
{
    if (is_by_reference || constant->type->kind == TYPE_ARRAY) {
        constant->is_lent = true;
        return;
    }
    struct variable *copy = arena_copy(lambda->checker->arena, constant, sizeof *constant);
    copy->entity = NULL;
    copy->global = NULL;
    scope_add(lambda->checker, lambda->captures, entity_of_variable(lambda->checker, copy), NULL);
}

static void capture_named(struct lambda *lambda, const struct token *token, bool is_by_reference)
{
    struct checker *checker = lambda->checker;
    struct entity *entity = scope_peek(checker->context.scope, token->name), *capture;
    if (!entity || scope_find(lambda->captures, token->name))
        return;
    if (!needs_capture(checker, entity)) {
        if (entity->kind == ENTITY_VARIABLE && entity->variable->storage == STORAGE_AUTOMATIC &&
            variable_is_constant(checker, entity->variable))
            capture_constant(lambda, entity->variable, is_by_reference);
        return;
    }
    if (entity->kind == ENTITY_PACK) {
        capture = entity_create(checker, (struct entity){ENTITY_PACK, token->name, .token = token});
        ARRAY_FOR_EACH(element, &entity->elements) {
            struct expression *object = expression_of_entity(checker, *element, token);
            ARRAY_PUSH(checker->arena, &capture->elements,
                       capture_object(lambda, token->name, object, is_by_reference));
            ARRAY_LAST(&capture->elements)->pack = capture;
        }
    } else {
        capture = capture_object(lambda, token->name, expression_of_entity(checker, entity, token),
                                 is_by_reference);
    }
    scope_add(checker, lambda->captures, capture, NULL);
}

static void capture_this(struct lambda *lambda, const struct token *token, bool copies_object)
{
    struct checker *checker = lambda->checker;
    if (scope_find(lambda->captures, checker->names.this))
        return;
    struct expression *this = check_this(checker, token);
    struct entity *capture =
        copies_object ? capture_object(lambda, checker->names.this,
                                       expression_dereference(checker, this, token), false)
                      : add_field(lambda, checker->names.this, this->type, this, token);
    scope_add(checker, lambda->captures, capture, NULL);
}

/* `[total = a + b]` */
static void capture_initialised(struct lambda *lambda, struct range tokens, bool is_by_reference)
{
    struct checker *checker = lambda->checker;
    const struct token *name = tokens.first, *after = name + 1;
    struct initialiser_syntax written = {after->kind == TOKEN_ASSIGN       ? INITIALISER_EQUALS
                                         : after->kind == TOKEN_LEFT_PAREN ? INITIALISER_PARENTHESES
                                                                           : INITIALISER_BRACES,
                                         {after + (after->kind == TOKEN_ASSIGN), tokens.end}};
    bool is_bracketed = after->kind == TOKEN_LEFT_PAREN || after->kind == TOKEN_LEFT_BRACE;
    if (after->kind != TOKEN_ASSIGN && !(is_bracketed && token_partner(after) + 1 == tokens.end)) {
        report_error(checker, after, "expected ',' or an initialiser after this capture's name");
        return;
    }
    struct initialiser initialiser = initialiser_check(checker, &written);
    const struct type *type = type_basic(TYPE_AUTO);
    if (is_by_reference)
        type = type_reference(&checker->types, TYPE_LVALUE_REFERENCE, type);
    type = initialiser_deduce(checker, type, &initialiser);
    scope_add(
        checker, lambda->captures,
        add_field(lambda, name->name, type, initialiser_apply(checker, type, &initialiser), name),
        NULL);
}

static void capture_implicitly(struct lambda *lambda, struct range tokens, bool is_by_reference)
{
    struct checker *checker = lambda->checker;
    const struct entity *this = scope_peek(checker->context.scope, checker->names.this);
    struct record *record = this && needs_capture(checker, this)
                                ? check_this(checker, tokens.first)->type->target->record
                                : NULL;
    for (const struct token *token = tokens.first; token < tokens.end; token++) {
        enum token_kind before = token[-1].kind;
        bool is_name =
            token->kind == TOKEN_IDENTIFIER && before != TOKEN_DOT && before != TOKEN_ARROW;
        if (is_name && before != TOKEN_SCOPE)
            capture_named(lambda, token, is_by_reference);
        if (record && (token->kind == TOKEN_THIS ||
                       (is_name && lookup_member(checker, record, token->name).count > 0)))
            capture_this(lambda, token, false);
    }
}

static void read_captures(struct lambda *lambda, struct range tokens)
{
    struct checker *checker = lambda->checker;
    const struct token *by_default = NULL;
    for (struct range rest = token_contents(tokens.first); rest.first < rest.end;) {
        struct range item = {rest.first, skip_to(&checker->outliner, rest, TOKEN_COMMA)};
        rest.first = item.end + 1;
        const struct token *sign = item.first;
        item.first +=
            sign->kind == TOKEN_AMPERSAND || sign->kind == TOKEN_STAR || sign->kind == TOKEN_ASSIGN;
        const struct token *name = item.first;
        if (name == item.end) {
            by_default = sign;
        } else if (name->kind == TOKEN_THIS) {
            capture_this(lambda, name, sign->kind == TOKEN_STAR);
        } else if (name->kind == TOKEN_IDENTIFIER && name + 1 < item.end &&
                   name[1].kind != TOKEN_ELLIPSIS) {
            capture_initialised(lambda, item, sign->kind == TOKEN_AMPERSAND);
        } else if (name->kind == TOKEN_IDENTIFIER &&
                   scope_peek(checker->context.scope, name->name)) {
            capture_named(lambda, name, sign->kind == TOKEN_AMPERSAND);
        } else {
            report_error(checker, name, "'%s' is not a local variable, so it cannot be captured",
                         token_spelling(name));
        }
    }
    if (by_default)
        capture_implicitly(lambda, (struct range){token_skip(tokens.first), tokens.end},
                           by_default->kind == TOKEN_AMPERSAND);
}

/* What the parser would have made of the call operator, had it been written out. */
static struct declaration *declare_call(struct checker *checker, struct range tokens)
{
    struct arena *arena = checker->arena;
    const struct token *token = token_skip(tokens.first), *body = token_partner(tokens.end - 1);
    token = skip_attributes(token);
    struct template_parameter_list parameters = {0};
    const struct token *closer =
        token->kind == TOKEN_LESS ? skip_to_closing_angle(&checker->outliner, token, body) : NULL;
    if (closer) {
        parameters = template_read_head(checker, (struct range){token + 1, closer});
        token = closer + 1;
    }
    token = skip_attributes(token);

    struct name_syntax name = {checker_operator_name(checker, TOKEN_LEFT_PAREN),
                               .token = tokens.first};
    struct derivation named = {DERIVATION_NAME, tokens.first,
                               .name = arena_copy(arena, &name, sizeof name)};
    struct derivation call = {DERIVATION_FUNCTION, tokens.first,
                              .tokens = token->kind == TOKEN_LEFT_PAREN
                                            ? token_contents(token)
                                            : (struct range){body, body},
                              .next = arena_copy(arena, &named, sizeof named)};
    const struct token *arrow = range_find((struct range){token, body}, TOKEN_ARROW);
    if (arrow < body)
        call.trailing = (struct range){arrow + 1, body};
    const struct token *promise = range_find((struct range){token, arrow}, TOKEN_NOEXCEPT);
    call.exceptions = promise < arrow ? promise : NULL;
    if (range_find((struct range){token, arrow}, TOKEN_MUTABLE) == arrow)
        call.qualifiers = QUALIFIER_CONST;
    template_invent_parameters(checker, call.tokens, &parameters);

    struct declaration_syntax *syntax = ARENA_NEW(arena, struct declaration_syntax);
    syntax->specifiers = (struct specifiers){{tokens.first, tokens.first},
                                             KEYWORD_BIT(CONSTEXPR) | KEYWORD_BIT(INLINE),
                                             .named = type_basic(TYPE_AUTO)};
    ARRAY_PUSH(arena, &syntax->declarators,
               (struct declarator){{token, arrow},
                                   arena_copy(arena, &call, sizeof call),
                                   .initialiser = {INITIALISER_BRACES, {body, tokens.end}}});

    struct declaration *declaration = ARENA_NEW(arena, struct declaration);
    *declaration = (struct declaration){
        {tokens, tokens, .form = FORM_FUNCTION, .name = name, .has_body = true}, .syntax = syntax};
    if (parameters.count > 0) {
        ARRAY_PUSH(arena, &declaration->outline.heads, tokens);
        declaration->parameters = arena_copy(arena, &parameters, sizeof parameters);
    }
    return declaration;
}

bool lambda_complete(struct checker *checker, struct record *closure, struct range tokens)
{
    struct declaration *call = declare_call(checker, tokens);
    call->scope = call->home = closure->scope;
    struct binding *binding = scope_binding(checker, closure->scope, call->outline.name.name);
    ARRAY_PUSH(checker->arena, &binding->declarations, call);
    declaration_check(checker, call);
    if (call->failure)
        report_failure(checker, call->failure);
    return !call->failure && record_complete(checker, closure, tokens.first);
}

struct expression *check_lambda(struct checker *checker, struct range tokens)
{
    struct scope *around = checker->context.scope;
    struct record *closure = record_create(checker, NULL, tokens.first, scope_home(around));
    struct lambda lambda = {checker, closure,
                            .captures = scope_create(checker, SCOPE_BLOCK, around)};
    closure->is_closure = true;
    if (around->function)
        closure->number = around->function->local_type_count++;
    record_open_empty(checker, closure, lambda.captures);
    read_captures(&lambda, tokens);
    if (!lambda_complete(checker, closure, tokens) || lambda.has_failed)

        return expression_error(checker);

    struct expression *object =
        expression_new(checker, EXPRESSION_AGGREGATE, closure->type, tokens.first);
    for (uint32_t i = 0; i < closure->fields.count; i++) {
        const struct field *field = closure->fields.items[i];
        ARRAY_PUSH(checker->arena, &object->aggregate.elements,
                   (struct element){field->offset, field, lambda.values.items[i]});
    }
    return object;
}

struct function *lambda_as_function(struct checker *checker, struct record *closure,
                                    const struct type *wanted, const struct token *token)
{
    if (!closure->is_closure || closure->fields.count > 0)
        return NULL;
    const struct entity *entity =
        lookup_member(checker, closure, checker_operator_name(checker, TOKEN_LEFT_PAREN)).items[0];
    struct trap trap;
    trap_begin(checker, &trap);
    struct function *call = entity->kind == ENTITY_FUNCTION
                                ? entity->function
                                : template_for_type(checker, entity->template, NULL, wanted, token);
    trap_end(checker, &trap);
    if (!call || !function_settle_type(checker, call, token))
        return NULL;
    struct type plain = *call->type;
    plain.this_qualifiers = 0;
    plain.unqualified = NULL;
    const struct type *type = type_intern(&checker->types, plain);
    struct function *function = record_forwarding_member(checker, closure, call, type);
    return !wanted || type_gains_qualifiers(function_value_type(checker, function), wanted)
               ? function
               : NULL;
}
