/* A scope maps each name to a binding: the declarations that may declare it, and what the parsed
 * ones made it mean. */
#include "frontend/check/names/names.h"

struct scope *scope_create(struct checker *checker, enum scope_kind kind, struct scope *parent)
{
    struct scope *scope = ARENA_NEW(checker->arena, struct scope);
    scope->kind = kind;
    scope->parent = parent;
    if (parent) {
        scope->function = parent->function;
        scope->in_template = parent->in_template;
        scope->in_pattern = parent->in_pattern;
    }
    return scope;
}

struct binding *scope_find(const struct scope *scope, const void *key)
{
    return pointer_table_find(&scope->by_name, key);
}

struct binding *scope_binding(struct checker *checker, struct scope *scope, const void *key)
{
    void **slot = pointer_table_slot(checker->arena, &scope->by_name, key);
    if (!*slot) {
        *slot = ARENA_NEW(checker->arena, struct binding);
        ARRAY_PUSH(checker->arena, &scope->bindings, *slot);
    }
    return *slot;
}

struct entity *entity_create(struct checker *checker, struct entity model)
{
    return arena_copy(checker->arena, &model, sizeof model);
}

struct entity *entity_of_variable(struct checker *checker, struct variable *variable)
{
    if (!variable->entity)
        variable->entity =
            entity_create(checker, (struct entity){ENTITY_VARIABLE, variable->name, variable->token,
                                                   .variable = variable});
    return variable->entity;
}

struct entity *entity_of_function(struct checker *checker, struct function *function)
{
    if (!function->entity)
        function->entity =
            entity_create(checker, (struct entity){ENTITY_FUNCTION, function->name, function->token,
                                                   .function = function});
    return function->entity;
}

void scope_add(struct checker *checker, struct scope *scope, struct entity *entity,
               const struct token *position)
{
    struct binding *binding = scope_binding(checker, scope, entity->name);
    binding->name = entity->name;
    if (scope->kind == SCOPE_CLASS)
        position = NULL;
    ARRAY_FOR_EACH(meaning, &binding->meanings) {
        if (meaning->entity == entity) {
            if (!position || (meaning->position && position < meaning->position))
                meaning->position = position;
            return;
        }
    }
    ARRAY_PUSH(checker->arena, &binding->meanings, (struct meaning){entity, position});
}

struct entity *scope_peek(const struct scope *scope, const void *key)
{
    for (; scope->kind != SCOPE_NAMESPACE; scope = scope->parent) {
        const struct binding *binding = scope_find(scope, key);
        if (binding && binding->meanings.count > 0)
            return ARRAY_LAST(&binding->meanings).entity;
    }
    return NULL;
}

bool scope_is_inline(const struct scope *scope)
{
    for (uint32_t i = 0; scope->name && i < scope->parent->directives.count; i++) {
        const struct using_directive *directive = &scope->parent->directives.items[i];
        if (directive->namespace == scope && !directive->position)
            return true;
    }
    return false;
}

bool scope_encloses(const struct scope *outer, const struct scope *scope)
{
    while (scope && scope != outer)
        scope = scope->parent;
    return scope;
}

bool scope_binds_any(const struct scope *scope, struct range tokens)
{
    for (; scope; scope = scope->parent) {
        for (const struct token *token = tokens.first;
             scope->kind == SCOPE_TEMPLATE && token < tokens.end; token++) {
            if (token->kind == TOKEN_IDENTIFIER && scope_find(scope, token->name))
                return true;
        }
    }
    return false;
}

struct scope *scope_home(struct scope *scope)
{
    while (scope->kind == SCOPE_TEMPLATE)
        scope = scope->parent;
    return scope;
}

struct scope *scope_namespace(struct scope *scope)
{
    while (scope->kind != SCOPE_NAMESPACE)
        scope = scope->parent;
    return scope;
}
