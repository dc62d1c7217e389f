/* The index, which makes parsing lazy. It files the outline of each declaration under the names
 * that it may declare. Namespaces are indexed at the start, and a class when something first looks
 * inside it.
 *
 * An out-of-line definition, such as `template <class T> T Box<T>::get() {...}`, belongs to scopes
 * that may not exist yet. It waits under its last name, and each scope that has a member of that
 * name tries to adopt it.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

static void file_under(struct checker *checker, struct scope *scope, struct name *name,
                       struct declaration *declaration)
{
    struct binding *binding = scope_binding(checker, scope, name);
    binding->name = name;
    ARRAY_PUSH(checker->arena, &binding->declarations, declaration);
}

static void file_declaration(struct checker *checker, struct declaration *declaration)
{
    struct name *name = declaration->outline.name.name;
    if (name && declaration->outline.name.qualifier.first &&
        declaration->outline.form != FORM_USING) {
        void **list = pointer_table_slot(checker->arena, &checker->qualified, name);
        if (!*list)
            *list = ARENA_NEW(checker->arena, struct declaration_list);
        ARRAY_PUSH(checker->arena, (struct declaration_list *)*list, declaration);
        return;
    }
    ARRAY_FOR_EACH(declared, &declaration->outline.names)
        file_under(checker, declaration->home, *declared, declaration);

    /* `typedef struct Node *Link;` declares Node too, if nothing before it has. */
    struct name *tag = declaration->outline.tag.name.name;
    if (tag && declaration->home->kind == SCOPE_NAMESPACE && !scope_find(declaration->home, tag))
        file_under(checker, declaration->home, tag, declaration);
}

static struct declaration *outline_in(struct checker *checker, struct scope *scope,
                                      struct range tokens)
{
    struct declaration *declaration = ARENA_NEW(checker->arena, struct declaration);
    outline_declaration(&checker->index_outliner, tokens,
                        scope->record ? scope->record->name : NULL, &declaration->outline);
    declaration->scope = declaration->home = scope;
    return declaration;
}

bool declaration_holds_device_code(const struct declaration *declaration)
{
    if (declaration->outline.keywords & DEVICE_SPACES)
        return true;
    const struct token *body = declaration->outline.tag.body;
    for (const struct token *token = body; body && token < token_partner(body); token++) {
        if (token->kind == TOKEN_DEVICE || token->kind == TOKEN_GLOBAL)
            return true;
    }
    return false;
}

static struct scope *open_namespace(struct checker *checker, struct scope *parent,
                                    const struct token *name_token, bool is_inline)
{
    struct name *name = name_token ? name_token->name : checker_name(checker, "<unnamed>");
    struct binding *binding = scope_binding(checker, parent, name);
    if (binding->meanings.count > 0 && binding->meanings.items[0].entity->kind == ENTITY_NAMESPACE)
        return binding->meanings.items[0].entity->namespace;

    struct scope *scope = scope_create(checker, SCOPE_NAMESPACE, parent);
    scope->name = name_token ? name : NULL;
    struct entity model = {ENTITY_NAMESPACE, name, name_token, .namespace = scope};
    scope_add(checker, parent, entity_create(checker, model), name_token);
    if (is_inline || !name_token)
        ARRAY_PUSH(checker->arena, &parent->directives, (struct using_directive){scope, NULL});
    return scope;
}

static bool is_c_language(const struct token *string)
{
    return string->name->length == sizeof "\"C\"" - 1;
}

static void index_namespace_body(struct checker *checker, struct scope *scope,
                                 const struct namespace_outline *outline, bool has_c_linkage)
{
    if (outline->language)
        has_c_linkage = is_c_language(outline->language);
    else if (range_is_empty(outline->names))
        scope = open_namespace(checker, scope, NULL, true);
    for (const struct token *token = outline->names.first; token < outline->names.end; token++) {
        if (token->kind == TOKEN_IDENTIFIER)
            scope = open_namespace(checker, scope, token,
                                   outline->is_inline || token[-1].kind == TOKEN_INLINE);
    }
    index_namespace(checker, scope, token_contents(outline->body), has_c_linkage);
}

bool index_namespace_use(struct checker *checker, struct scope *scope, struct range tokens)
{
    const struct token *first = tokens.first;
    bool is_alias = first->kind == TOKEN_NAMESPACE && first[2].kind == TOKEN_ASSIGN;
    if (!is_alias && !(first->kind == TOKEN_USING && first[1].kind == TOKEN_NAMESPACE))
        return false;

    tokens.first += is_alias ? 3 : 2;
    const struct resolved_name *name = name_resolve(checker, tokens);
    if (name->kind == RESOLVED_NAMESPACE) {
        struct entity entity = *name->lookup.found.items[0];
        if (is_alias) {
            entity.name = first[1].name;
            scope_add(checker, scope, entity_create(checker, entity), first);
        } else {
            ARRAY_PUSH(checker->arena, &scope->directives,
                       (struct using_directive){entity.namespace, first});
        }
    } else if (name->kind != RESOLVED_ERROR) {
        report_error(checker, name->token, "'%s' is not a namespace", token_spelling(name->token));
    }
    return true;
}

/* An explicit instantiation need not say that its template is for the device. */
static bool is_for_other_files(const struct checker *checker, const struct outline *outline)
{
    return (checker->options.relocatable || checker->options.is_device_only) &&
           outline->form == FORM_INSTANTIATION && outline->tokens.first->kind != TOKEN_EXTERN;
}

static bool is_device_code_by_default(const struct checker *checker, const struct outline *outline)
{
    return checker->options.defaults_to_device && outline->form <= FORM_TAG &&
           !location_is_in_library(outline->end[-1].location);
}

static const struct token *index_one(struct checker *checker, struct scope *scope,
                                     struct range tokens, bool has_c_linkage)
{
    const struct token *token = tokens.first;
    if (token->kind == TOKEN_PRAGMA_UNROLL || token->kind == TOKEN_SEMICOLON)
        return token_skip(token);
    struct namespace_outline namespace;
    if (outline_namespace(token, &namespace)) {
        index_namespace_body(checker, scope, &namespace, has_c_linkage);
        return token_skip(namespace.body);
    }

    /* We leave errors in a using-directive or a namespace alias for the host compiler to report. */
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    bool is_use = index_namespace_use(checker, scope, tokens);
    const struct failure *failure = error_trap_end_deferred(checker, &trap);
    if (failure && checker->options.is_device_only && !location_is_in_library(token->location))
        report_failure(checker, failure);
    if (is_use)
        return range_find(tokens, TOKEN_SEMICOLON);

    struct declaration *declaration = outline_in(checker, scope, tokens);
    const struct outline *outline = &declaration->outline;
    const struct token *linkage = range_find(outline->tokens, TOKEN_EXTERN);
    declaration->has_c_linkage = linkage < outline->tokens.end && linkage[1].kind == TOKEN_STRING
                                     ? is_c_language(linkage + 1)
                                     : has_c_linkage;
    const struct token *kernel = range_find(outline->tokens, TOKEN_GLOBAL);
    if (kernel < outline->tokens.end && outline->form != FORM_INSTANTIATION &&
        (!(outline->keywords & KEYWORD_BIT(GLOBAL)) ||
         (outline->is_malformed && kernel > outline->specifiers.end)))
        report_error(checker, kernel,
                     "the declaration before this kernel does not end; is a ';' missing?");
    file_declaration(checker, declaration);
    ARRAY_PUSH(checker->arena, &checker->all_declarations, declaration);
    if ((declaration->outline.keywords & KEYWORD_BIT(GLOBAL)) ||
        (!token_is_system(declaration->outline.end - 1) &&
         (declaration_holds_device_code(declaration) ||
          is_device_code_by_default(checker, outline) || is_for_other_files(checker, outline))))
        ARRAY_PUSH(checker->arena, &checker->device_declarations, declaration);
    return declaration->outline.end;
}

void index_namespace(struct checker *checker, struct scope *scope, struct range tokens,
                     bool has_c_linkage)
{
    struct context outer = checker_enter(checker, scope);
    while (tokens.first < tokens.end && !checker_is_too_deep(checker, tokens.first))
        tokens.first = index_one(checker, scope, tokens, has_c_linkage);
    checker_leave(checker, outer);
}

void index_class(struct checker *checker, struct record *record)
{
    struct scope *scope = record->scope;
    ARRAY_PUSH(checker->arena, &record->sections,
               (struct section){record->tag->body, access_after(record->tag->key)});
    for (struct range rest = token_contents(record->tag->body); rest.first < rest.end;) {
        const struct token *token = rest.first;
        if (token_is_access_specifier(token)) {
            ARRAY_PUSH(checker->arena, &record->sections,
                       (struct section){token, access_after(token)});
            rest.first += 2;
            continue;
        }
        if (token->kind == TOKEN_SEMICOLON) {
            rest.first++;
            continue;
        }
        struct declaration *declaration = outline_in(checker, scope, rest);
        rest.first = declaration->outline.end;
        declaration->access = ARRAY_LAST(&record->sections).access;
        if (declaration->outline.keywords & KEYWORD_BIT(FRIEND)) {
            ARRAY_PUSH(checker->arena, &record->friend_declarations, declaration);
            if (declaration->outline.form != FORM_FUNCTION ||
                declaration->outline.name.qualifier.first)
                continue;
            if (!record->friends) {
                record->friends = scope_create(checker, SCOPE_NAMESPACE, scope_namespace(scope));
                record->friends->holds_friends = true;
            }
            declaration->home = record->friends;
            /* A friend template that is only declared here would be ambiguous with its own
             * definition. */
            if (!declaration->outline.has_body && (declaration->outline.heads.count > 0 ||
                                                   declaration->outline.name.arguments.first)) {
                scope_binding(checker, record->friends, declaration->outline.name.name);
                continue;
            }
        }
        ARRAY_PUSH(checker->arena, &scope->declarations, declaration);
        file_declaration(checker, declaration);
    }
}

/* Binds the leading template heads of `copy` to the arguments of the class templates around
 * `scope`, outermost first. The bindings are needed twice: around the qualifier, which is looked up
 * where the definition stands, and inside the class, for the rest. */
static bool bind_class_heads(struct checker *checker, const struct scope *scope,
                             struct declaration *copy, struct scope **around)
{
    if (scope->kind != SCOPE_CLASS)
        return true;
    const struct record *record = scope->record;
    if (!bind_class_heads(checker, record->home, copy, around))
        return false;
    if (!record->bound || record->bound->count == 0)
        return true;
    if (copy->outline.heads.count == 0)
        return false;

    struct template_parameter_list parameters =
        template_read_head(checker, copy->outline.heads.items[0]);
    copy->outline.heads.items++;
    copy->outline.heads.count--;
    if (parameters.count == 0) {
        copy->is_specialisation = true;
        return true;
    }
    if (parameters.count != record->bound->count)
        return false;
    *around = template_bind(checker, *around, &parameters, record->bound->items, parameters.count);
    copy->scope =
        template_bind(checker, copy->scope, &parameters, record->bound->items, parameters.count);
    return true;
}

static struct scope *find_qualifier(struct checker *checker, const struct declaration *declaration,
                                    struct scope *around)
{
    struct error_trap trap;
    struct context outer = checker_enter(checker, around);
    error_trap_begin(checker, &trap);
    struct scope *scope = name_resolve_qualifier(checker, declaration->outline.name.qualifier);
    error_trap_end_deferred(checker, &trap);
    checker_leave(checker, outer);
    return scope;
}

static void adopt(struct checker *checker, struct scope *scope, struct declaration *declaration)
{
    if (declaration->outline.heads.count > 0 && scope->record &&
        !range_mentions(declaration->outline.name.qualifier, scope->record->name))
        return;
    struct declaration copy = *declaration;
    struct scope *around = declaration->scope;
    struct scope *inside = scope_create(checker, SCOPE_TEMPLATE, scope);
    inside->qualified = &declaration->outline;
    inside->outside = around;
    copy.scope = inside;
    copy.home = scope;
    if (bind_class_heads(checker, scope, &copy, &around) &&
        find_qualifier(checker, declaration, around) == scope)
        file_under(checker, scope, copy.outline.name.name,
                   arena_copy(checker->arena, &copy, sizeof copy));
}

struct binding *index_check_all(struct checker *checker, struct scope *scope, struct name *name)
{
    struct binding *binding = scope_binding(checker, scope, name);
    const struct declaration_list *waiting = pointer_table_find(&checker->qualified, name);
    if (waiting && !binding->has_out_of_line_definitions &&
        (scope->kind == SCOPE_NAMESPACE || scope->kind == SCOPE_CLASS)) {
        binding->has_out_of_line_definitions = true;
        ARRAY_FOR_EACH(declaration, waiting)
            adopt(checker, scope, *declaration);
    }
    for (uint32_t i = 0; i < binding->declarations.count; i++)
        declaration_check(checker, binding->declarations.items[i]);
    return binding;
}

/* C++17 [namespace.def] 7. */
void index_check_specialisations(struct checker *checker, struct scope *home, struct name *name)
{
    index_check_all(checker, home, name);
    for (; scope_is_inline(home); home = home->parent)
        index_check_all(checker, home->parent, name);
}

void index_check(struct checker *checker, struct declaration *declaration)
{
    if (!declaration->outline.name.qualifier.first || declaration->outline.form == FORM_USING) {
        declaration_check(checker, declaration);
        return;
    }
    struct scope *scope = find_qualifier(checker, declaration, declaration->scope);
    if (!scope)
        return;
    const struct binding *binding = index_check_all(checker, scope, declaration->outline.name.name);
    ARRAY_FOR_EACH(adopted, &binding->declarations) {
        if ((*adopted)->outline.all.first == declaration->outline.all.first)
            declaration->entities = (*adopted)->entities;
    }
}
