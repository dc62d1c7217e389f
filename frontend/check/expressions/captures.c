/* What a lambda captures (C++17 [expr.prim.lambda.capture]).
 *
 * `[=]` and `[&]` capture only what the body uses, but the body cannot be checked until its names
 * are declared. So each local that its tokens name first gets a provisional field. Fields that the
 * checked body never uses are dropped before the closure is laid out. A generic lambda's body is
 * checked only when it is instantiated, so it keeps every local that it names outside `sizeof` and
 * `decltype`, unless it declares that name itself.
 */
#include "frontend/check/expressions/captures.h"

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/model/search.h"
#include "frontend/outline/locals.h"

static struct entity *add_field(struct lambda_captures *captures, struct name *name,
                                const struct type *type, struct capture capture)
{
    struct checker *checker = captures->checker;
    const struct token *token = capture.source->token;
    struct declared declared = {
        .type = type, .name = &(struct name_syntax){.name = name}, .token = token};
    capture.field = field_declare(checker, &declared, captures->closure);
    capture.is_used = !captures->is_implicit;
    ARRAY_PUSH(checker->arena, &captures->list, capture);
    return entity_create(checker,
                         (struct entity){ENTITY_CAPTURE, name, token, .field = capture.field});
}

static struct entity *capture_object(struct lambda_captures *captures, struct name *name,
                                     struct expression *object, bool is_by_reference)
{
    struct checker *checker = captures->checker;
    struct entity *capture =
        !is_by_reference && object->type->kind != TYPE_FUNCTION
            ? add_field(captures, name, object->type,
                        (struct capture){.source = object, .is_copied = true})
            : add_field(captures, name,
                        type_reference(&checker->types, TYPE_LVALUE_REFERENCE, object->type),
                        (struct capture){.source = expression_address(checker, object)});
    capture->declared_type = object->declared_type;
    return capture;
}

/* Only the enclosing function's automatic variables need capturing, and not those that are
 * constants. */
static bool needs_capture(struct checker *checker, const struct entity *entity)
{
    const struct function *here = checker->context.scope->function;
    if (entity->kind == ENTITY_PACK)
        return entity->elements.count > 0 && needs_capture(checker, entity->elements.items[0]);
    if (entity->kind == ENTITY_CAPTURE)
        return here && entity->field->record == here->record;
    if (entity->kind == ENTITY_ALIAS)
        return alias_variable(entity)->function == here;
    if (entity->kind != ENTITY_VARIABLE)
        return false;
    struct variable *variable = entity->variable;
    return variable->storage == STORAGE_AUTOMATIC && variable->function == here &&
           !variable->type->is_dependent && !variable_is_constant(checker, variable);
}

/* A constant gets no field, since it must stay usable in constant expressions. It is kept in global
 * memory, where the lambda shares it with the function or has a copy of its own. */
static void capture_constant(struct lambda_captures *captures, struct variable *constant,
                             bool is_by_reference)
{
    if (is_by_reference || constant->type->kind == TYPE_ARRAY) {
        constant->is_captured_constant = true;
        return;
    }
    struct variable *copy = arena_copy(captures->checker->arena, constant, sizeof *constant);
    copy->entity = NULL;
    copy->global = NULL;
    scope_add(captures->checker, captures->scope, entity_of_variable(captures->checker, copy),
              NULL);
}

static void capture_named(struct lambda_captures *captures, const struct token *token,
                          bool is_by_reference)
{
    struct checker *checker = captures->checker;
    struct entity *entity = scope_peek(checker->context.scope, token->name), *capture;
    if (!entity || scope_find(captures->scope, token->name))
        return;
    if (!needs_capture(checker, entity)) {
        if (entity->kind == ENTITY_VARIABLE && entity->variable->storage == STORAGE_AUTOMATIC &&
            variable_is_constant(checker, entity->variable))
            capture_constant(captures, entity->variable, is_by_reference);
        return;
    }
    if (entity->kind == ENTITY_PACK) {
        capture = entity_create(checker, (struct entity){ENTITY_PACK, token->name, .token = token});
        ARRAY_FOR_EACH(element, &entity->elements) {
            struct expression *object = expression_of_entity(checker, *element, token);
            ARRAY_PUSH(checker->arena, &capture->elements,
                       capture_object(captures, token->name, object, is_by_reference));
            ARRAY_LAST(&capture->elements)->pack = capture;
        }
    } else {
        capture = capture_object(captures, token->name,
                                 expression_of_entity(checker, entity, token), is_by_reference);
    }
    scope_add(checker, captures->scope, capture, NULL);
}

static void capture_this(struct lambda_captures *captures, const struct token *token,
                         bool copies_object)
{
    struct checker *checker = captures->checker;
    if (scope_find(captures->scope, checker->names.this))
        return;
    struct expression *this = check_this(checker, token);
    struct entity *capture =
        copies_object ? capture_object(captures, checker->names.this,
                                       expression_dereference(checker, this, token), false)
                      : add_field(captures, checker->names.this, this->type,
                                  (struct capture){.source = this});
    scope_add(checker, captures->scope, capture, NULL);
}

/* An init-capture: `total = a + b`. */
static struct entity *capture_initialised(struct lambda_captures *captures, struct range tokens,
                                          bool is_by_reference)
{
    struct checker *checker = captures->checker;
    const struct token *name = tokens.first, *after = name + 1;
    struct initialiser_syntax written = {after->kind == TOKEN_ASSIGN       ? INITIALISER_EQUALS
                                         : after->kind == TOKEN_LEFT_PAREN ? INITIALISER_PARENTHESES
                                                                           : INITIALISER_BRACES,
                                         {after + (after->kind == TOKEN_ASSIGN), tokens.end}};
    bool is_bracketed = after->kind == TOKEN_LEFT_PAREN || after->kind == TOKEN_LEFT_BRACE;
    const struct type *type = type_basic(TYPE_ERROR);
    struct expression *value = expression_error(checker);
    if (after->kind != TOKEN_ASSIGN && !(is_bracketed && token_partner(after) + 1 == tokens.end)) {
        report_hard_error(checker, after,
                          "expected ',' or an initialiser after this capture's name");
    } else {
        struct initialiser initialiser = initialiser_check(checker, &written);
        type = type_basic(TYPE_AUTO);
        if (is_by_reference)
            type = type_reference(&checker->types, TYPE_LVALUE_REFERENCE, type);
        type = initialiser_deduce(checker, type, &initialiser);
        value = initialiser_apply(checker, type, &initialiser);
    }
    return add_field(captures, name->name, type, (struct capture){.source = value});
}

/* C++20's init-capture pack, `...copies = values`, from the name on. */
static struct entity *capture_initialised_pack(struct lambda_captures *captures,
                                               struct range tokens, bool is_by_reference)
{
    struct checker *checker = captures->checker;
    struct scope *around = checker->context.scope;
    struct entity *pack = entity_create(
        checker, (struct entity){ENTITY_PACK, tokens.first->name, .token = tokens.first});
    struct list_items items = {0};
    if (!pack_expand(checker, (struct range){tokens.first + 1, tokens.end}, tokens, &items))
        report_error(checker, tokens.first - 1, "there is no pack for this '...' to expand");
    ARRAY_FOR_EACH(item, &items) {
        checker->context.scope = item->part.scope;
        ARRAY_PUSH(checker->arena, &pack->elements,
                   capture_initialised(captures, tokens, is_by_reference));
        ARRAY_LAST(&pack->elements)->pack = pack;
    }
    checker->context.scope = around;
    return pack;
}

static bool names_member_of_object(struct checker *checker, struct record *record,
                                   struct name *name)
{
    struct entity_list members = lookup_member(checker, record, name);
    ARRAY_FOR_EACH(member, &members) {
        if ((*member)->kind == ENTITY_FIELD ||
            (entity_is_callable(*member) &&
             ((*member)->kind != ENTITY_FUNCTION || (*member)->function->has_this)))
            return true;
    }
    return false;
}

static bool leaves_operand_unevaluated(const struct token *token)
{
    return token[1].kind == TOKEN_LEFT_PAREN &&
           (token->kind == TOKEN_SIZEOF || token->kind == TOKEN_ALIGNOF ||
            token->kind == TOKEN_NOEXCEPT || token_role(token) == ROLE_COMPUTED_TYPE);
}

static bool is_own_name(const struct surroundings *own, const struct token *use)
{
    const struct local *local = surroundings_find(own, use->name, use);
    return local && !local->is_guess;
}

static void offer_locals(struct lambda_captures *captures, struct range lambda, bool is_generic,
                         bool is_by_reference)
{
    struct range body = token_contents(token_partner(lambda.end - 1));
    struct surroundings own = {0};
    if (is_generic)
        own = outline_expression_locals(&captures->checker->index_outliner, lambda);
    struct checker *checker = captures->checker;
    const struct entity *this = scope_peek(checker->context.scope, checker->names.this);
    struct record *record = this && needs_capture(checker, this)
                                ? check_this(checker, body.first)->type->target->record
                                : NULL;
    captures->is_implicit = true;
    for (const struct token *token = body.first; token < body.end; token++) {
        enum token_kind before = token[-1].kind;
        bool is_name =
            token->kind == TOKEN_IDENTIFIER && before != TOKEN_DOT && before != TOKEN_ARROW;
        if (is_name && before != TOKEN_SCOPE && !is_own_name(&own, token))
            capture_named(captures, token, is_by_reference);
        if (record && (token->kind == TOKEN_THIS || token->kind == TOKEN_OPERATOR ||
                       (is_name && names_member_of_object(checker, record, token->name))))
            capture_this(captures, token, false);
        if (leaves_operand_unevaluated(token))
            token = token_partner(token + 1);
    }
}

void captures_read(struct lambda_captures *captures, struct range lambda, bool is_generic)
{
    struct checker *checker = captures->checker;
    const struct token *by_default = NULL;
    for (struct range rest = token_contents(lambda.first); rest.first < rest.end;) {
        struct range item = {rest.first, skip_to(&checker->outliner, rest, TOKEN_COMMA)};
        rest.first = item.end + 1;
        const struct token *sign = item.first;
        bool is_by_reference = sign->kind == TOKEN_AMPERSAND;
        item.first += is_by_reference || sign->kind == TOKEN_STAR || sign->kind == TOKEN_ASSIGN;
        const struct token *name = item.first;
        if (name == item.end) {
            by_default = sign;
        } else if (name->kind == TOKEN_THIS) {
            capture_this(captures, name, sign->kind == TOKEN_STAR);
        } else if (name->kind == TOKEN_ELLIPSIS && name[1].kind == TOKEN_IDENTIFIER) {
            item.first++;
            scope_add(checker, captures->scope,
                      capture_initialised_pack(captures, item, is_by_reference), NULL);
        } else if (name->kind == TOKEN_IDENTIFIER && name + 1 < item.end &&
                   name[1].kind != TOKEN_ELLIPSIS) {
            scope_add(checker, captures->scope,
                      capture_initialised(captures, item, is_by_reference), NULL);
        } else if (name->kind == TOKEN_IDENTIFIER &&
                   scope_peek(checker->context.scope, name->name)) {
            capture_named(captures, name, is_by_reference);
        } else {
            report_error(checker, name, "'%s' is not a local variable, so it cannot be captured",
                         token_spelling(name));
        }
    }
    if (by_default)
        offer_locals(captures, lambda, is_generic, by_default->kind == TOKEN_AMPERSAND);
}

static bool note_use(const struct expression *node, void *context)
{
    struct lambda_captures *captures = context;
    const struct field *field = node->kind == EXPRESSION_MEMBER ? node->member.field : NULL;
    for (uint32_t i = 0; field && field->record == captures->closure && i < captures->list.count;
         i++)
        captures->list.items[i].is_used |= captures->list.items[i].field == field;
    return false;
}

struct expression *captures_finish(struct lambda_captures *captures, const struct statement *body)
{
    struct checker *checker = captures->checker;
    struct record *closure = captures->closure;
    statement_search(body, (struct search){note_use, captures});
    struct expression_list values = {0};
    ARRAY_FOR_EACH(capture, &captures->list) {
        if (body && !capture->is_used)
            continue;
        ARRAY_PUSH(checker->arena, &closure->fields, capture->field);
        ARRAY_PUSH(checker->arena, &values,
                   capture->is_copied
                       ? initialise_memberwise(checker, capture->field->type, capture->source)
                       : capture->source);
    }
    if (expression_list_has_error(values) || !record_complete(checker, closure, closure->token))
        return expression_error(checker);

    struct expression *object =
        expression_new(checker, EXPRESSION_AGGREGATE, closure->type, closure->token);
    for (uint32_t i = 0; i < values.count; i++) {
        const struct field *field = closure->fields.items[i];
        ARRAY_PUSH(checker->arena, &object->aggregate.elements,
                   (struct element){field->offset, field, values.items[i]});
    }
    return object;
}
