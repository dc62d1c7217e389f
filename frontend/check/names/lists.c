/* Comma-separated lists, and pack expansion in them (C++17 [temp.variadic]).
 *
 * Templates are instantiated by parsing their tokens again, and packs work the same way: for
 * `f(g(xs)...)` the tokens `g(xs)` are parsed once for each element, in a small scope where xs
 * means that element.
 */
#include "frontend/check/names/names.h"

struct entity *pack_named(const struct checker *checker, const struct token *token)
{
    enum token_kind before = token[-1].kind;
    if ((token->kind != TOKEN_IDENTIFIER && token->kind != TOKEN_AUTO) || before == TOKEN_DOT ||
        before == TOKEN_ARROW || before == TOKEN_SCOPE)
        return NULL;
    const void *key = token->kind == TOKEN_AUTO ? (const void *)token : token->name;
    struct entity *entity = scope_peek(checker->context.scope, key);
    return !entity ? NULL : entity->kind == ENTITY_PACK ? entity : entity->pack;
}

bool pack_holds_types(const struct checker *checker, const struct token *token)
{
    const struct entity *pack = pack_named(checker, token);
    return pack && pack->element_kind == ARGUMENT_TYPE;
}

/* Whether a `...` inside the pattern expands this name already, as in `f(g(xs...), ys)...`. */
static bool is_expanded_inside(const struct token *token, const struct token *end)
{
    if (token[-1].kind == TOKEN_ELLIPSIS || token[-2].kind == TOKEN_ELLIPSIS)
        return token[-2].kind != TOKEN_ELLIPSIS || token[-1].kind != TOKEN_COMMA;
    for (bool is_same_item = true; token < end; token = token_skip(token)) {
        if (token->kind == TOKEN_ELLIPSIS && is_same_item && token[-1].kind != TOKEN_SIZEOF)
            return true;
        if (token->kind == TOKEN_COMMA || token_closes(token))
            is_same_item = token->kind != TOKEN_COMMA;
    }
    return false;
}

bool pack_expand(struct checker *checker, struct range pattern, struct range tokens,
                 struct list_items *items)
{
    ARRAY(const struct token *) names = {0};
    const struct entity *first = NULL;

    for (const struct token *token = pattern.first; token < pattern.end; token++) {
        const struct entity *pack = pack_named(checker, token);
        if (!pack || (token > pattern.first + 1
                          ? is_expanded_inside(token, pattern.end)
                          : token + 1 < pattern.end && token[1].kind == TOKEN_ELLIPSIS))
            continue;
        ARRAY_PUSH(checker->arena, &names, token);
        if (!first || (pack->is_placeholder && !first->is_placeholder))
            first = pack;
        if (pack->elements.count != first->elements.count && !first->is_placeholder) {
            report_error(checker, token, "these packs have different lengths");
            return true;
        }
    }
    if (!first)
        return false;

    for (uint32_t i = 0; i < first->elements.count; i++) {
        struct scope *scope = scope_create(checker, SCOPE_TEMPLATE, checker->context.scope);
        ARRAY_FOR_EACH(name, &names) {
            const struct entity *pack = pack_named(checker, *name);
            const void *key = (*name)->kind == TOKEN_AUTO ? (const void *)*name : (*name)->name;
            struct binding *binding = scope_binding(checker, scope, key);
            if (i < pack->elements.count && binding->meanings.count == 0)
                ARRAY_PUSH(checker->arena, &binding->meanings,
                           (struct meaning){pack->elements.items[i], NULL});
        }
        bool is_expansion = first->is_placeholder && !first->elements.items[i]->is_single;
        ARRAY_PUSH(checker->arena, items, (struct list_item){{tokens, scope}, is_expansion});
    }
    return true;
}

struct list_items list_split(struct checker *checker, struct range tokens)
{
    struct list_items items = {0};
    while (tokens.first < tokens.end) {
        struct range item = {tokens.first, skip_to(&checker->outliner, tokens, TOKEN_COMMA)};
        tokens.first = item.end + 1;
        if (item.end[-1].kind != TOKEN_ELLIPSIS) {
            ARRAY_PUSH(checker->arena, &items,
                       (struct list_item){{item, checker->context.scope}, false});
            continue;
        }
        item.end--;
        if (!pack_expand(checker, item, item, &items))
            report_error(checker, item.end, "there is no pack for this '...' to expand");
    }
    return items;
}
