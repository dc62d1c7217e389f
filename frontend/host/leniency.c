/* nvcc regenerates host code from its syntax tree. That fixes some forms that programs use and that
 * g++ refuses, so we must fix them too:
 *
 *     struct User { using Box = Box<T>; };      =>      struct User { using Box = ::lib::Box<T>; };
 *     struct ::lib::Trait<int> { ... };         =>      struct lib::Trait<int> { ... };
 *
 * In the first, a name that was used for a type outside the class is then declared inside it
 * (C++17 [basic.scope.class] 2). We qualify the uses that come before that declaration.
 */
#include "frontend/host/rewriter.h"

static bool declares_type(const struct outline *outline, const struct name *name)
{
    return outline->form == FORM_ALIAS || outline->form == FORM_USING ||
           outline->tag.name.name == name || (outline->keywords & KEYWORD_BIT(TYPEDEF));
}

/* The first declaration of the name in the scope; NULL if there is none. */
static const struct outline *find_in(struct host_declarations named, const struct host_scope *scope)
{
    ARRAY_FOR_EACH(declaration, &named) {
        if (scope_without_transparent(declaration_home(*declaration)) == scope)
            return &(*declaration)->outline;
    }
    return NULL;
}

static bool is_member_elsewhere(struct host_declarations named, const struct host_scope *class)
{
    ARRAY_FOR_EACH(declaration, &named) {
        const struct host_scope *home = declaration_home(*declaration);
        if (home->kind == HOST_CLASS && home != class)
            return true;
    }
    return false;
}

/* NULL for a class with no name. */
static const char *spell_qualifier(struct arena *arena, const struct host_scope *scope)
{
    if (scope->kind == HOST_CLASS)
        return scope->name ? arena_format(arena, " %s::", scope->name->text) : NULL;
    const char *text = "::";
    for (; scope->outer; scope = scope->outer)
        text = scope->name ? arena_format(arena, "::%s%s", scope->name->text, text) : text;
    return arena_format(arena, " %s", text);
}

/* What qualifies the name as it is meant here; NULL if it needs nothing, or if we are not sure. */
static const char *find_qualifier(const struct rewriter *rewriter,
                                  const struct host_declaration *member, const struct token *use)
{
    struct host_declarations named = declarations_named(rewriter, use->name);
    const struct host_scope *class = member->scope;
    const struct outline *inner = find_in(named, class);
    if (!inner || inner->end <= use || inner->form == FORM_USING ||
        (inner->tag.name.name == use->name && inner->tag.key < use))
        return NULL;
    ARRAY_FOR_EACH(head, &member->outline.heads) {
        if (range_mentions(*head, use->name))
            return NULL;
    }

    bool may_be_inherited = false;
    for (const struct host_scope *scope = class; scope->outer;) {
        may_be_inherited |= scope->has_bases;
        scope = scope_without_transparent(scope->outer);
        const struct outline *outer = find_in(named, scope);
        if (outer && outer->all.first < use)
            return declares_type(outer, use->name) &&
                           !(may_be_inherited && is_member_elsewhere(named, class))
                       ? spell_qualifier(rewriter->arena, scope)
                       : NULL;
    }
    return may_be_inherited ? NULL : " ::"; /* from the precompiled header, or a using-directive */
}

static void qualify_types(struct rewriter *rewriter, const struct host_declaration *member,
                          struct range tokens)
{
    for (const struct token *token = tokens.first; token < tokens.end; token = token_skip(token)) {
        enum token_kind before = token[-1].kind;
        if (token->kind != TOKEN_IDENTIFIER || before == TOKEN_SCOPE || before == TOKEN_DOT ||
            before == TOKEN_ARROW || before == TOKEN_TEMPLATE || token_role(token - 1) == ROLE_TAG)
            continue;
        const char *qualifier = find_qualifier(rewriter, member, token);
        if (qualifier)
            edits_insert_before(&rewriter->edits, token, qualifier);
    }
}

static void qualify_member_types(struct rewriter *rewriter, const struct host_declaration *member)
{
    const struct outline *outline = &member->outline;
    if (outline->form == FORM_ALIAS)
        qualify_types(rewriter, member, (struct range){outline->name.end, outline->tokens.end});
    if (outline->specifiers.type_name)
        qualify_types(rewriter, member,
                      (struct range){outline->specifiers.type_name, outline->specifiers.end});
    if (outline->form != FORM_FUNCTION || outline->name.end->kind != TOKEN_LEFT_PAREN)
        return;
    struct parameter_outlines parameters =
        outline_parameters(&rewriter->outliner, token_contents(outline->name.end));
    ARRAY_FOR_EACH(parameter, &parameters)
        qualify_types(rewriter, member, (struct range){parameter->tokens.first, parameter->token});
}

void rewrite_lenient_forms(struct rewriter *rewriter, const struct host_declaration *declaration)
{
    const struct tag_syntax *tag = &declaration->outline.tag;
    const struct token *qualifier = tag->name.qualifier.first;
    if (tag->body && qualifier && qualifier->kind == TOKEN_SCOPE)
        edits_replace(&rewriter->edits, qualifier, qualifier, "");
    if (declaration->scope->kind == HOST_CLASS && !declaration->is_local)
        qualify_member_types(rewriter, declaration);
}
