/* Lists the file's declarations, each with the namespace or class that it stands in. No name is
 * looked up, so a scope is no more than its name and the scope around it. */
#include "frontend/host/rewriter.h"

enum { DEEPEST_SCOPE = 10000 };

struct place {
    const struct host_scope *scope;
    const struct token *top;
    bool is_local;
    uint32_t depth;
};

bool may_be_cuda(const struct rewriter *rewriter, const struct token *token)
{
    return !token_is_system(token) ||
           pointer_table_find(&rewriter->cuda_files, token->location.file);
}

const struct host_scope *declaration_home(const struct host_declaration *declaration)
{
    const struct host_scope *scope = declaration->scope;
    while ((declaration->outline.keywords & KEYWORD_BIT(FRIEND)) && scope->kind != HOST_NAMESPACE)
        scope = scope->outer;
    return scope;
}

const struct host_scope *scope_without_transparent(const struct host_scope *scope)
{
    while (scope->is_transparent)
        scope = scope->outer;
    return scope;
}

const struct token *specifier_place(const struct outline *outline)
{
    const struct token *token = skip_attributes(outline->tokens.first);
    return token->kind == TOKEN_EXTERN && token[1].kind == TOKEN_STRING ? skip_attributes(token + 2)
                                                                        : token;
}

struct host_declarations declarations_named(const struct rewriter *rewriter,
                                            const struct name *name)
{
    const struct host_declarations *list =
        pointer_table_find(&rewriter->declarations_by_name, name);
    return list ? *list : (struct host_declarations){0};
}

static void index_by_name(struct rewriter *rewriter, const struct host_declaration *declaration)
{
    ARRAY_FOR_EACH(name, &declaration->outline.names) {
        void **list = pointer_table_slot(rewriter->arena, &rewriter->declarations_by_name, *name);
        if (!*list)
            *list = ARENA_NEW(rewriter->arena, struct host_declarations);
        ARRAY_PUSH(rewriter->arena, (struct host_declarations *)*list, declaration);
    }
}

static const struct host_scope *add_scope(struct rewriter *rewriter, struct host_scope model)
{
    return arena_copy(rewriter->arena, &model, sizeof model);
}

static void collect_range(struct rewriter *rewriter, struct range tokens, struct place place);

static void collect(struct rewriter *rewriter, const struct outline *outline, struct place place)
{
    bool is_cuda =
        may_be_cuda(rewriter, outline->all.first) || may_be_cuda(rewriter, outline->end - 1);
    if (!is_cuda && outline->form == FORM_FUNCTION)
        return;
    struct host_declaration *declaration = ARENA_NEW(rewriter->arena, struct host_declaration);
    *declaration = (struct host_declaration){*outline, place.scope, place.top, place.is_local};
    if (!place.is_local)
        index_by_name(rewriter, declaration);
    if (!is_cuda)
        return;
    ARRAY_PUSH(rewriter->arena, &rewriter->declarations, declaration);

    const struct tag_syntax *tag = &outline->tag;
    if (!tag->body || tag->key->kind == TOKEN_ENUM)
        return;
    /* `struct Outer::Inner { ... }` */
    for (struct range rest = tag->name.qualifier; rest.first < rest.end;
         rest.first = skip_item(&rewriter->outliner, rest.first, rest.end)) {
        if (rest.first->kind == TOKEN_IDENTIFIER)
            place.scope = add_scope(rewriter, (struct host_scope){HOST_CLASS, place.scope,
                                                                  rest.first->name, false, false});
    }
    place.scope = add_scope(rewriter, (struct host_scope){HOST_CLASS, place.scope, tag->name.name,
                                                          .has_bases = tag->bases.first});
    collect_range(rewriter, token_contents(tag->body), place);
}

static const struct host_scope *open_namespace(struct rewriter *rewriter,
                                               const struct host_scope *outer,
                                               const struct name *name, bool is_inline)
{
    const void *key[] = {outer, name};
    void **scope = table_slot(rewriter->arena, &rewriter->namespaces,
                              arena_copy(rewriter->arena, key, sizeof key), sizeof key);
    if (!*scope)
        *scope = (void *)add_scope(rewriter, (struct host_scope){HOST_NAMESPACE, outer, name,
                                                                 .is_transparent = is_inline});
    return *scope;
}

static void collect_namespace(struct rewriter *rewriter, const struct namespace_outline *namespace,
                              struct place place)
{
    if (!namespace->language && range_is_empty(namespace->names))
        place.scope = open_namespace(rewriter, place.scope, NULL, true);
    for (const struct token *token = namespace->names.first; token < namespace->names.end;
         token++) {
        if (token->kind == TOKEN_IDENTIFIER)
            place.scope = open_namespace(rewriter, place.scope, token->name,
                                         namespace->is_inline || token[-1].kind == TOKEN_INLINE);
    }
    collect_range(rewriter, token_contents(namespace->body), place);
}

static void collect_range(struct rewriter *rewriter, struct range tokens, struct place place)
{
    if (++place.depth > DEEPEST_SCOPE) {
        diagnose_error(rewriter->diagnostics, host_token_location(tokens.first),
                       "declarations are nested too deeply");
        return;
    }
    const struct name *class_name = place.scope->kind == HOST_CLASS ? place.scope->name : NULL;
    while ((tokens.first = skip_member_separators(tokens.first)) < tokens.end) {
        place.top = place.depth == 1 ? tokens.first : place.top;
        struct namespace_outline namespace;
        struct outline outline;
        if (outline_namespace(tokens.first, &namespace)) {
            collect_namespace(rewriter, &namespace, place);
            tokens.first = token_skip(namespace.body);
        } else {
            outline_declaration(&rewriter->outliner, tokens, class_name, &outline);
            collect(rewriter, &outline, place);
            tokens.first = outline.end;
        }
    }
}

void collect_declarations(struct rewriter *rewriter)
{
    struct place place = {.scope = add_scope(rewriter, (struct host_scope){0})};
    collect_range(rewriter, rewriter->outliner.tokens->all, place);
}

void collect_local_declarations(struct rewriter *rewriter, const struct host_declaration *function,
                                struct range tokens)
{
    struct surroundings inside =
        outline_surroundings(&rewriter->outliner, &function->outline, tokens);
    struct place place = {
        add_scope(rewriter, (struct host_scope){HOST_BLOCK, .outer = function->scope}),
        function->top, true, 1};
    ARRAY_FOR_EACH(declaration, &inside.declarations)
        collect(rewriter, &declaration->outline, place);
}
