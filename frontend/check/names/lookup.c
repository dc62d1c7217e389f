/* Name lookup: unqualified, qualified and argument-dependent (C++17 [basic.lookup]). A name's
 * declarations are parsed when lookup first reaches them. All tokens lie in one array, so "declared
 * before this use" is a comparison of pointers, whatever the order of checking. */
#include "frontend/check/declarations/declarations.h"
#include "support/spelling.h"

#include <string.h>

struct scope_list ARRAY_OF(struct scope *);

bool entity_is_callable(const struct entity *entity)
{
    return entity->kind == ENTITY_FUNCTION ||
           (entity->kind == ENTITY_TEMPLATE && entity->template->kind == TEMPLATE_FUNCTION);
}

const struct scope *entity_home(const struct entity *callable)
{
    return callable->kind == ENTITY_FUNCTION ? callable->function->home : callable->template->home;
}

static bool is_visible(const struct lookup *lookup, const struct token *position)
{
    return !lookup->position || !position || position < lookup->position;
}

static bool passes_filter(const struct lookup *lookup, const struct entity *entity)
{
    return lookup->filter == LOOKUP_ANY || entity->kind == ENTITY_NAMESPACE ||
           entity->kind == ENTITY_TYPE || entity->kind == ENTITY_PACK ||
           entity_is_type_template(entity);
}

/* To avoid duplicates, only the first `earlier_count` results need be compared with the entity. */
static void add_found(struct checker *checker, struct lookup *lookup, struct entity *entity,
                      uint32_t earlier_count)
{
    for (uint32_t i = 0; i < earlier_count && i < lookup->found.count; i++) {
        if (lookup->found.items[i] == entity)
            return;
    }
    /* `struct stat` is hidden by the function `stat`. */
    if (lookup->found.count == 1 && lookup->found.items[0]->is_tag && !entity->is_tag &&
        entity->kind != ENTITY_TYPE)
        lookup->found.count = 0;
    if (!entity->is_tag || lookup->found.count == 0 || lookup->found.items[0]->is_tag)
        ARRAY_PUSH(checker->arena, &lookup->found, entity);
}

/* A declaration with an error may still have declared its names, but perhaps wrongly. */
static bool is_from_failed_declaration(const struct binding *binding, const struct entity *entity)
{
    ARRAY_FOR_EACH(declaration, &binding->declarations) {
        struct range tokens = (*declaration)->outline.all;
        if ((*declaration)->failure && entity->token >= tokens.first && entity->token < tokens.end)
            return true;
    }
    return false;
}

/* A member's signature does not see the members that follow it (C++17 [basic.lookup.unqual] 7). */
static bool is_later_member(const struct lookup *lookup, const struct scope *scope,
                            const struct token *token)
{
    const struct record *record = scope->record;
    return record && record == lookup->unfinished && token >= lookup->position &&
           token < token_partner(record->tag->body);
}

static void search_scope(struct checker *checker, struct scope *scope, struct lookup *lookup)
{
    const struct binding *binding = scope_find(scope, lookup->name);
    if (!binding)
        return;
    for (uint32_t i = 0; i < binding->declarations.count; i++) {
        struct declaration *declaration = binding->declarations.items[i];
        const struct token *first = declaration->outline.all.first;
        if (scope->kind == SCOPE_CLASS ? is_later_member(lookup, scope, first)
                                       : !is_visible(lookup, first))
            continue;
        if (lookup->filter == LOOKUP_TYPES && declaration->outline.form == FORM_FUNCTION &&
            declaration->outline.name.name == lookup->name &&
            !(declaration->outline.keywords & KEYWORD_BIT(TYPEDEF)))
            continue;
        declaration_check(checker, declaration);
        if (declaration->failure && !lookup->failure)
            lookup->failure = declaration->failure;
        /* Report a __device__ overload that we cannot parse, or another would be chosen in
         * silence. */
        if (declaration->failure && declaration->outline.form == FORM_FUNCTION &&
            (declaration->outline.keywords & KEYWORD_BIT(DEVICE)))
            report_failure(checker, declaration->failure);
    }
    uint32_t earlier_count = lookup->found.count;
    ARRAY_FOR_EACH(meaning, &binding->meanings) {
        if (is_visible(lookup, meaning->position) && passes_filter(lookup, meaning->entity) &&
            !is_later_member(lookup, scope, meaning->entity->token) &&
            !(lookup->failure && is_from_failed_declaration(binding, meaning->entity)))
            add_found(checker, lookup, meaning->entity, earlier_count);
    }
}

static bool is_finished(const struct lookup *lookup)
{
    return lookup->found.count > 0 || lookup->failure;
}

static void search_class(struct checker *checker, struct record *record, struct lookup *lookup,
                         bool skips_dependent_bases)
{
    search_scope(checker, record->scope, lookup);
    if (is_finished(lookup) || lookup->name == checker->names.constructor)
        return;
    for (uint32_t i = 0; i < record->bases.count; i++) {
        const struct base *base = &record->bases.items[i];
        if (base->is_dependent && skips_dependent_bases)
            continue;
        struct lookup inner = {lookup->name, lookup->position, .filter = lookup->filter};
        search_class(checker, base->record, &inner, false);
        ARRAY_FOR_EACH(entity, &inner.found)
            add_found(checker, lookup, *entity, UINT32_MAX);
        if (!lookup->failure)
            lookup->failure = inner.failure;
    }
}

static bool add_scope(struct checker *checker, struct scope_list *list, struct scope *scope)
{
    ARRAY_FOR_EACH(known, list) {
        if (*known == scope)
            return false;
    }
    ARRAY_PUSH(checker->arena, list, scope);
    return true;
}

/* Adds the namespaces that the using-directives in `scope` nominate, transitively. */
static void add_nominated(struct checker *checker, const struct scope *scope,
                          const struct lookup *lookup, bool only_inline, struct scope_list *list)
{
    ARRAY_FOR_EACH(directive, &scope->directives) {
        if ((only_inline ? !directive->position : is_visible(lookup, directive->position)) &&
            add_scope(checker, list, directive->namespace))
            add_nominated(checker, directive->namespace, lookup, only_inline, list);
    }
}

/* A lambda's body does not see its own call operator. */
static bool is_own_call(struct checker *checker, const struct record *record,
                        const struct name *name)
{
    return record->is_closure && name == checker_operator_name(checker, TOKEN_LEFT_PAREN);
}

/* C++17 [basic.lookup.qual] 3: only what follows a qualified name is looked up in its scope. */
static bool is_outside(const struct outline *qualified, const struct token *use)
{
    const struct name_syntax *name = &qualified->name;
    return (use >= qualified->tokens.first && use < name->token) ||
           (use >= name->arguments.first && use < name->arguments.end);
}

void lookup_unqualified(struct checker *checker, struct scope *scope, struct lookup *lookup)
{
    /* A nominated namespace's names appear in the nearest namespace that holds both it and the
     * directive (C++17 [namespace.udir]). */
    struct scope_list nominated = {0};
    bool is_complete_class_context = !lookup->position;
    for (; scope && !is_finished(lookup); scope = scope->parent) {
        is_complete_class_context |= scope->is_complete_class_context;
        if (scope->qualified && is_outside(scope->qualified, lookup->position)) {
            lookup_unqualified(checker, scope->outside, lookup);
        } else if (scope->kind != SCOPE_CLASS) {
            search_scope(checker, scope, lookup);
        } else if (!lookup->ignores_members && !is_own_call(checker, scope->record, lookup->name)) {
            const struct tag_syntax *tag = scope->record->tag;
            lookup->unfinished = !is_complete_class_context && tag && tag->body < lookup->position
                                     ? scope->record
                                     : NULL;
            search_class(checker, scope->record, lookup, true);
            lookup->found_in = lookup->found.count > 0 ? scope->record : NULL;
        }
        add_nominated(checker, scope, lookup, false, &nominated);
        ARRAY_FOR_EACH(namespace, &nominated) {
            if (scope->kind == SCOPE_NAMESPACE && scope_encloses(scope, *namespace))
                search_scope(checker, *namespace, lookup);
        }
    }
}

static void search_namespace(struct checker *checker, struct scope *scope, struct lookup *lookup,
                             bool only_inline)
{
    struct scope_list scopes = {0};
    search_scope(checker, scope, lookup);
    add_nominated(checker, scope, lookup, only_inline, &scopes);
    ARRAY_FOR_EACH(namespace, &scopes)
        search_scope(checker, *namespace, lookup);
}

void lookup_qualified(struct checker *checker, struct scope *scope, struct lookup *lookup)
{
    if (scope->kind == SCOPE_CLASS) {
        search_class(checker, scope->record, lookup, false);
        return;
    }
    search_namespace(checker, scope, lookup, true);
    if (!is_finished(lookup))
        search_namespace(checker, scope, lookup, false);
}

struct entity_list lookup_member(struct checker *checker, struct record *record, struct name *name)
{
    struct lookup lookup = {.name = name};
    if (record->scope)
        search_class(checker, record, &lookup, false);
    return lookup.found;
}

struct entity *lookup_in_std(struct checker *checker, const char *name)
{
    struct lookup space = {checker_name(checker, "std"), .filter = LOOKUP_TYPES};
    struct lookup member = {checker_name(checker, "%s", name), .filter = LOOKUP_TYPES};
    lookup_qualified(checker, checker->global, &space);
    if (space.found.count > 0 && space.found.items[0]->kind == ENTITY_NAMESPACE)
        lookup_qualified(checker, space.found.items[0]->namespace, &member);
    return member.found.count > 0 ? member.found.items[0] : NULL;
}

static void associate_type(struct checker *checker, const struct type *type,
                           struct scope_list *scopes);

static void associate_arguments(struct checker *checker, const struct argument_list *arguments,
                                struct scope_list *scopes)
{
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        if (arguments->items[i].kind == ARGUMENT_TYPE)
            associate_type(checker, arguments->items[i].type, scopes);
        else if (arguments->items[i].kind == ARGUMENT_PACK)
            associate_arguments(checker, arguments->items[i].pack, scopes);
        else if (arguments->items[i].kind == ARGUMENT_TEMPLATE)
            add_scope(checker, scopes, scope_namespace(arguments->items[i].template->home));
    }
}

static void associate_home(struct checker *checker, struct scope *home, struct scope_list *scopes)
{
    if (home->record && home->record->friends)
        add_scope(checker, scopes, home->record->friends);
    struct scope *namespace = scope_namespace(home);
    add_scope(checker, scopes, namespace);
    for (; scope_is_inline(namespace); namespace = namespace->parent)
        add_scope(checker, scopes, namespace->parent);
}

static void associate_type(struct checker *checker, const struct type *type,
                           struct scope_list *scopes)
{
    for (; type->target; type = type->target) /* a function's parameters, or a member's class */
        associate_arguments(checker, type->arguments, scopes);
    if (type->kind == TYPE_ENUM)
        associate_home(checker, type->enumeration->home, scopes);
    if (type->kind != TYPE_RECORD)
        return;

    struct record *record = type->record;
    associate_home(checker, record->home, scopes);
    if (record_try_open(checker, record) && !add_scope(checker, scopes, record->scope))
        return;
    if (record->friends)
        add_scope(checker, scopes, record->friends);
    for (uint32_t i = 0; i < record->bases.count; i++)
        associate_type(checker, record->bases.items[i].record->type, scopes);
    associate_arguments(checker, record->arguments, scopes);
}

void lookup_argument_dependent(struct checker *checker, struct expression_list arguments,
                               struct lookup *lookup)
{
    struct scope_list scopes = {0};
    ARRAY_FOR_EACH(argument, &arguments) {
        associate_type(checker, (*argument)->type, &scopes);
        if ((*argument)->kind != EXPRESSION_OVERLOADS)
            continue;
        ARRAY_FOR_EACH(entity, &(*argument)->overloads->entities) {
            if ((*entity)->kind == ENTITY_FUNCTION)
                associate_type(checker, (*entity)->function->type, &scopes);
        }
    }

    /* ADL in an instantiation also sees what is declared after the template. A friend that is only
     * declared in its class is found by its definition, wherever that is. */
    struct lookup more = {lookup->name, lookup->position, .filter = LOOKUP_ANY};
    ARRAY_FOR_EACH(scope, &scopes) {
        bool holds_friends = (*scope)->kind == SCOPE_NAMESPACE && (*scope)->holds_friends;
        if (checker->context.scope->in_template ||
            (holds_friends && scope_find(*scope, lookup->name)))
            more.position = NULL;
    }
    ARRAY_FOR_EACH(scope, &scopes) {
        if ((*scope)->kind == SCOPE_NAMESPACE)
            search_namespace(checker, *scope, &more, true);
    }

    /* The list may be shared with a cached name, so make the next push copy it. */
    lookup->found.capacity = lookup->found.count;
    for (uint32_t i = 0; i < more.found.count; i++) {
        struct entity *entity = more.found.items[i];
        bool is_found_again = i < lookup->found.count && lookup->found.items[i] == entity;
        if (entity_is_callable(entity) && !is_found_again)
            add_found(checker, lookup, entity, UINT32_MAX);
    }
    if (!lookup->failure)
        lookup->failure = more.failure;
    lookup->has_tried_adl = true;
}

static void offer_names(const struct scope *scope, struct spelling *spelling)
{
    ARRAY_FOR_EACH(binding, &scope->bindings) {
        const struct name *name = (*binding)->name;
        if (name && (name->text[0] == '_') == (spelling->written[0] == '_'))
            spelling_consider(spelling, name->text);
    }
    for (uint32_t i = 0; scope->record && i < scope->record->bases.count; i++)
        offer_names(scope->record->bases.items[i].record->scope, spelling);
}

void lookup_report(struct checker *checker, struct scope *scope, const struct lookup *lookup,
                   const struct token *token)
{
    const char *name = lookup->name->text;
    if (lookup->failure) {
        report_failure(checker, lookup->failure);
        report_needed_here(checker, token, name);
        return;
    }
    if (lookup->name->is_suspect && !checker->error_trap && checker->diagnostics->error_count > 0)
        return;

    struct spelling spelling = {.written = name};
    for (const struct scope *around = scope ? scope : checker->context.scope;
         around && !token_is_system(token); around = scope ? NULL : around->parent)
        offer_names(around, &spelling);
    for (enum token_kind kind = TOKEN_VOID; !scope && kind < TOKEN_KIND_COUNT; kind++)
        spelling_consider(&spelling, token_kind_spelling(kind));
    const char *hint = spelling.nearest
                           ? arena_format(checker->arena, "; did you mean '%s'?", spelling.nearest)
                           : "";

    const char *owner = scope ? describe_scope(checker->arena, scope) : "";
    const char *message = *owner ? arena_format(checker->arena, "'%.*s' has no member named '%s'",
                                                (int)strlen(owner) - 2, owner, name)
                                 : arena_format(checker->arena, "'%s' is not declared", name);

    /* Only a member, or a function that ADL may find, can depend on template arguments. Any other
     * missing name is a hard error. */
    if (strncmp(name, "__builtin_", strlen("__builtin_")) == 0)
        report_unsupported(checker, token, "'%s' is not supported in device code%s", name, hint);
    else if (scope ? scope->kind != SCOPE_NAMESPACE : lookup->has_tried_adl)
        report_error(checker, token, "%s%s", message, hint);
    else
        report_hard_error(checker, token, "%s%s", message, hint);
}
