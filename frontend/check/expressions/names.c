/* What a name means as an expression (C++17 [expr.prim.id]). Inside a member function a field is
 * reached through `this`, and inside a lambda a captured variable through the closure. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

static struct expression *name_variable(struct checker *checker, struct variable *variable,
                                        const struct token *token)
{
    const char *name = variable->name ? variable->name->text : "this";
    if ((variable->type->is_dependent || type_is_unsized(variable->type)) &&
        !variable_initialise(checker, variable))
        return expression_error(checker);
    if (variable->type->is_dependent)
        return expression_fail(checker, token, "'%s' is used before its type is known", name);

    const struct function *here = checker->context.scope->function;
    if (variable->storage == STORAGE_HOST && token_is_system(variable->token) &&
        !checker->context.is_unevaluated &&
        (token_is_word(token, "cout") || token_is_word(token, "cerr")))
        return (here && function_is_inline(here) ? expression_unsupported : expression_fail)(
            checker, token, "device code has no 'std::%s'; use printf", name);

    if (variable->storage == STORAGE_AUTOMATIC && variable->function != here &&
        !checker->context.is_unevaluated && !variable_is_constant(checker, variable)) {
        bool is_lambda = here && here->record && here->record->is_closure;
        return expression_fail(checker, token,
                               is_lambda ? "'%s' is not captured by this lambda"
                                         : "'%s' belongs to a function, and cannot be used here",
                               name);
    }
    return expression_variable(checker, variable, token);
}

static struct expression *declval_object(struct checker *checker, const struct record *record,
                                         const struct token *token)
{
    return expression_declval(
        checker, type_reference(&checker->types, TYPE_LVALUE_REFERENCE, record->type), token);
}

static struct expression *name_capture(struct checker *checker, const struct field *field,
                                       const struct token *token)
{
    const struct function *here = checker->context.scope->function;
    struct expression *closure;
    if (here && here->record == field->record)
        closure = expression_dereference(
            checker, hidden_value(checker, here->definition.prototype->this), token);
    else if (checker->context.is_unevaluated)
        closure = declval_object(checker, field->record, token);
    else
        return expression_fail(checker, token, "'%s' is not captured by this lambda",
                               field->name->text);
    return member_of_own_field(checker, closure, field, token);
}

static struct expression *name_field(struct checker *checker, const struct field *field,
                                     const struct record *named_in, const struct token *token)
{
    const struct record *record = field->record;
    while (record->anonymous_member)
        record = record->anonymous_member->record;
    struct expression *object = implicit_object(checker, record, named_in, token);
    if (object)
        return member_of_field(checker, object, field, token);
    if (!checker->context.is_unevaluated)
        return expression_fail(checker, token, "the member '%s' needs an object here",
                               field->name->text);

    /* `decltype(x)` may be used inside the class, before that has a layout. */
    struct expression *value = expression_declval(
        checker, type_reference(&checker->types, TYPE_LVALUE_REFERENCE, field->type), token);
    value->declared_type = field->type;
    return value;
}

static struct expression *name_constant(struct checker *checker,
                                        const struct template_argument *constant,
                                        const struct token *token)
{
    const struct type *stored = type_stored(&checker->types, constant->type);
    struct expression *value;
    if (stored->kind == TYPE_RECORD)
        return expression_variable(checker, constant->entity->variable, token);
    if (constant->entity && constant->type->kind == TYPE_MEMBER_POINTER) {
        value = expression_converted(checker, member_pointer_to(checker, constant->entity, token),
                                     stored);
    } else if (constant->entity) {
        struct entity *entity = constant->entity;
        struct expression *object = entity->kind == ENTITY_FUNCTION
                                        ? expression_function(checker, entity->function, token)
                                        : expression_variable(checker, entity->variable, token);
        value = expression_byte_offset(checker, expression_address(checker, object),
                                       (int64_t)constant->value, stored);
    } else if (type_is_floating(stored)) {
        value = expression_floating(checker, stored, argument_floating(constant), token);
    } else {
        value = expression_integer(checker, stored, constant->value, token);
    }
    return expression_result(checker, constant->type, value);
}

const struct variable *alias_variable(const struct entity *alias)
{
    const struct expression *root = alias->alias;
    while (root->kind != EXPRESSION_VARIABLE)
        root = root->kind == EXPRESSION_MEMBER ? root->member.object : root->operand;
    return root->variable;
}

struct expression *expression_of_entity(struct checker *checker, struct entity *entity,
                                        const struct token *token)
{
    switch (entity->kind) {
    case ENTITY_VARIABLE:
        return name_variable(checker, entity->variable, token);
    case ENTITY_FIELD:
        return name_field(checker, entity->field, NULL, token);
    case ENTITY_CONSTANT:
        return name_constant(checker, &entity->constant, token);
    case ENTITY_CAPTURE: {
        struct expression *capture = name_capture(checker, entity->field, token);
        if (entity->declared_type && !expression_is_error(capture))
            capture->declared_type = entity->declared_type;
        return capture;
    }
    case ENTITY_ALIAS: {
        const struct variable *root = alias_variable(entity);
        if (root->function != checker->context.scope->function &&
            root->storage == STORAGE_AUTOMATIC && !checker->context.is_unevaluated)
            return expression_fail(checker, token, "'%s' is not captured here", entity->name->text);
        struct expression *alias = expression_copy(checker, entity->alias);
        alias->declared_type = entity->declared_type ? entity->declared_type : alias->type;
        alias->token = token;
        return alias;
    }
    case ENTITY_FUNCTION:
        return expression_function(checker, entity->function, token);
    case ENTITY_TEMPLATE:
        return expression_fail(checker, token, "'%s' needs template arguments here",
                               entity->name->text);
    case ENTITY_NAMESPACE:
    case ENTITY_TYPE:
    case ENTITY_PACK:
        break;
    }
    return expression_fail(checker, token, "'%s' is not a value", entity->name->text);
}

static struct expression *name_undeclared(struct checker *checker, const struct resolved_name *name)
{
    const struct function *function = checker->context.scope->function;
    const struct token *token = name->token;
    if (function && token_is_word(token, "__PRETTY_FUNCTION__"))
        return expression_string(checker,
                                 describe_function_with_arguments(checker->arena, function), token);
    if (function && (token_is_word(token, "__func__") || token_is_word(token, "__FUNCTION__")))
        return expression_string(checker, describe_plain_name(checker->arena, function), token);
    lookup_report(checker, name->qualifier, &name->lookup, token);
    return expression_error(checker);
}

struct expression *check_name(struct checker *checker, const struct resolved_name *name)
{
    switch (name->kind) {
    case RESOLVED_VALUE:
        break;
    case RESOLVED_NOTHING:
        return name_undeclared(checker, name);
    case RESOLVED_TEMPLATE:
        return expression_fail(checker, name->token, "'%s' needs template arguments here",
                               token_spelling(name->token));
    case RESOLVED_TYPE:
        return expression_fail(checker, name->token, "'%s' is a type, and a value is needed here",
                               token_spelling(name->token));
    case RESOLVED_NAMESPACE:
    case RESOLVED_DEPENDENT:
        return expression_fail(checker, name->token, "'%s' is not a value",
                               token_spelling(name->token));
    case RESOLVED_ERROR:
        return expression_error(checker);
    }

    struct entity *entity = name->lookup.found.items[0];
    const struct record *named_in = name->qualifier ? name->qualifier->record : NULL;
    if (!entity_is_callable(entity)) {
        if (!access_check(checker, named_in, member_of_entity(entity), name->token))
            return expression_error(checker);
        return entity->kind == ENTITY_FIELD
                   ? name_field(checker, entity->field, named_in, name->token)
                   : expression_of_entity(checker, entity, name->token);
    }
    struct overloads overloads = {name->lookup.name, name->lookup.found, name->arguments,
                                  .named_in = named_in, .is_qualified = name->qualifier != NULL};
    const struct scope *scope = name->qualifier ? name->qualifier : entity_home(entity);
    if (name->conversion.first && scope->record)
        return overloads_of_conversion(checker, scope->record, overloads, name->conversion);
    return expression_overloads(checker, overloads, name->token);
}

struct expression *check_this(struct checker *checker, const struct token *token)
{
    struct entity *entity = scope_peek(checker->context.scope, checker->names.this);
    if (!entity)
        return expression_fail(checker, token, "there is no 'this' outside a member function");
    /* After `[*this]` a lambda holds a copy of the object, and not its address. */
    struct expression *this = expression_of_entity(checker, entity, token);
    return this->type->kind == TYPE_RECORD ? expression_address(checker, this)
                                           : expression_value(checker, this);
}

struct expression *implicit_object(struct checker *checker, const struct record *record,
                                   const struct record *named_in, const struct token *token)
{
    const struct entity *entity = scope_peek(checker->context.scope, checker->names.this);
    if (!entity)
        return NULL;
    const struct type *type =
        entity->kind == ENTITY_CAPTURE ? entity->field->type : entity->variable->type;
    struct record *own = (type->kind == TYPE_POINTER ? type->target : type)->record;
    if (record_base_distance(checker, own, record, NULL) < 0 || own->state == RECORD_LAYING_OUT)
        return NULL;
    /* `Left::x` and `Right::x` may be two members, though one base declares both. */
    struct expression *object = expression_dereference(checker, check_this(checker, token), token);
    return named_in && record_base_distance(checker, own, named_in, NULL) > 0
               ? expression_base(checker, object, named_in)
               : object;
}
