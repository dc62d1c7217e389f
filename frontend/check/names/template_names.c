/* Whether a `<` opens template arguments (C++17 [temp.names] 3), for code that skips tokens without
 * parsing them.
 *
 * The index must guess: a name counts if some template, somewhere, has it, and no local name hides
 * that. The checker has a scope, so it looks a qualified name up: `Shape::size < 3` is a comparison
 * even though std::size exists.
 */
#include "frontend/check/names/names.h"

static bool may_take_arguments(const struct entity *entity)
{
    return entity->kind == ENTITY_TEMPLATE || entity->kind == ENTITY_TYPE ||
           entity->element_kind == ARGUMENT_TEMPLATE ||
           (entity->kind == ENTITY_CONSTANT && !entity->constant.type);
}

bool template_name_is_likely(void *context, const struct token *token)
{
    const struct checker *checker = context;
    enum token_kind before = token[-1].kind;
    if (!token->name->may_be_template)
        return false;
    if (before == TOKEN_SCOPE || before == TOKEN_DOT || before == TOKEN_ARROW)
        return true;
    const struct entity *local = scope_peek(checker->context.scope, token->name);
    return !local || local->kind == ENTITY_FUNCTION || may_take_arguments(local);
}

/* Resolved names are cached by their first token, so this prefix of one is resolved in a separate
 * scope. */
static const struct resolved_name *resolve_without_arguments(struct checker *checker,
                                                             const struct token *token)
{
    struct scope *scope = checker->context.scope;
    const struct resolved_name *name = pointer_table_find(&scope->resolved, token + 1);
    if (name)
        return name;
    checker->context.scope = scope_create(checker, SCOPE_TEMPLATE, scope);
    name = name_resolve_quietly(checker, (struct range){skip_back_qualifier(token), token + 1});
    checker->context.scope = scope;
    *pointer_table_slot(checker->arena, &scope->resolved, token + 1) = (void *)name;
    return name;
}

/* If lookup finds nothing, as in a pack that is not expanded yet, we keep the guess. */
bool template_name_is_found(void *context, const struct token *token)
{
    bool is_likely = template_name_is_likely(context, token);
    if (!is_likely || token[-1].kind != TOKEN_SCOPE)
        return is_likely;
    const struct resolved_name *name = resolve_without_arguments(context, token);
    if (name->end != token + 1 ||
        (name->kind != RESOLVED_VALUE && name->kind != RESOLVED_DEPENDENT))
        return true;
    if (name->kind == RESOLVED_DEPENDENT) /* without `typename` or `template`, it is a value */
        return skip_back_qualifier(token)[-1].kind == TOKEN_TYPENAME;
    ARRAY_FOR_EACH(entity, &name->lookup.found) {
        if (may_take_arguments(*entity))
            return true;
    }
    return false;
}
