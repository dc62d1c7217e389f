/* Resolves a whole name, one part at a time: `std::numeric_limits<T>::max` looks up std, looks in
 * it, reads the arguments, opens the class that they give, and looks in that. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

bool name_starts_here(const struct token *token)
{
    return starts_name(token) || token->kind == TOKEN_TYPENAME ||
           token_role(token) == ROLE_COMPUTED_TYPE;
}

/* The template that an entity names. A class's injected name counts, when arguments follow it. */
static struct template *template_named(const struct entity *entity)
{
    if (entity->kind == ENTITY_TEMPLATE)
        return entity->template;
    if (entity->kind == ENTITY_TYPE && entity->is_tag && entity->type->kind == TYPE_RECORD)
        return entity->type->record->template;
    if (entity->kind == ENTITY_TYPE && entity->is_tag && entity->type->kind == TYPE_SPECIALISATION)
        return entity->type->template;
    return NULL;
}

static bool takes_arguments(const struct resolved_name *name)
{
    ARRAY_FOR_EACH(entity, &name->lookup.found) {
        if (template_named(*entity) || (*entity)->is_placeholder)
            return (*entity)->kind != ENTITY_CONSTANT || (*entity)->constant.type == NULL;
    }
    /* ADL may yet find a template of this name. */
    return name->lookup.name->may_be_template &&
           (name->lookup.found.count == 0 ||
            (!name->qualifier && name->lookup.found.items[0]->kind == ENTITY_FUNCTION));
}

static void classify(struct checker *checker, struct resolved_name *name)
{
    if (name->lookup.found.count == 0) {
        name->kind = RESOLVED_NOTHING;
        return;
    }
    /* Of two things that are not functions, the user's wins over a header's. */
    struct entity_list *found = &name->lookup.found;
    struct entity *entity = found->items[0];
    for (uint32_t i = 1; i < found->count && !entity_is_callable(entity); i++) {
        struct entity *other = found->items[i];
        bool is_same = entity->kind == other->kind && entity->type == other->type;
        if (is_same || !entity->token || !other->token || token_is_system(other->token))
            continue;
        if (!token_is_system(entity->token) && !(entity->is_tag && other->is_tag)) {
            report_error(checker, name->token, "'%s' is ambiguous", entity->name->text);
            report_note(checker, entity->token, "it could be this");
            report_note(checker, other->token, "or this");
        }
        entity = found->items[0] = other;
    }

    if (entity->kind == ENTITY_NAMESPACE) {
        name->kind = RESOLVED_NAMESPACE;
    } else if (entity->kind == ENTITY_TYPE) {
        name->kind = RESOLVED_TYPE;
        name->type = entity->type;
    } else if (entity_is_type_template(entity)) {
        name->kind = RESOLVED_TEMPLATE;
    } else if (entity->kind == ENTITY_PACK) {
        report_error(checker, name->token, "the pack '%s' must be expanded with '...'",
                     entity->name->text);
    } else {
        name->kind = RESOLVED_VALUE;
    }
}

static void apply_concept(struct checker *checker, struct resolved_name *name,
                          struct template *concept, const struct written_arguments *written)
{
    const struct argument_list *arguments =
        template_complete(checker, concept, written, NULL, name->token);
    name->kind = !arguments                ? RESOLVED_ERROR
                 : arguments->is_dependent ? RESOLVED_DEPENDENT
                                           : RESOLVED_VALUE;
    if (name->kind != RESOLVED_VALUE)
        return;
    struct template_argument answer = {ARGUMENT_VALUE, .type = type_basic(TYPE_BOOL),
                                       .value = concept_holds(checker, concept, arguments)};
    name->lookup.found = (struct entity_list){0};
    ARRAY_PUSH(checker->arena, &name->lookup.found,
               entity_create(checker, (struct entity){ENTITY_CONSTANT, concept->name, name->token,
                                                      .constant = answer}));
}

static void apply_arguments(struct checker *checker, struct resolved_name *name,
                            struct range tokens)
{
    struct entity *entity = name->lookup.found.count ? name->lookup.found.items[0] : NULL;

    const struct written_arguments *written = template_read_arguments(checker, tokens);
    struct template *template = entity ? template_named(entity) : NULL;
    if (!written) {
        name->kind = RESOLVED_ERROR;
    } else if (entity && entity->is_placeholder && entity->kind == ENTITY_CONSTANT) {
        name->kind = RESOLVED_TYPE;
        name->type = template_parameter_applied(checker, entity, written);
    } else if (!template || template->kind == TEMPLATE_FUNCTION) {
        name->arguments = written;
    } else if (template->kind == TEMPLATE_CONCEPT) {
        apply_concept(checker, name, template, written);
    } else if (template->kind == TEMPLATE_VARIABLE) {
        struct variable *variable = template_variable(
            checker, template, template_complete(checker, template, written, NULL, name->token));
        name->kind = variable ? RESOLVED_VALUE : RESOLVED_DEPENDENT;
        name->lookup.found = (struct entity_list){0};
        if (variable)
            ARRAY_PUSH(checker->arena, &name->lookup.found, entity_of_variable(checker, variable));
    } else {
        name->kind = RESOLVED_TYPE;
        name->type = template_type(checker, template, written, name->token);
    }
}

static void resolve_part(struct checker *checker, struct resolved_name *name, struct range tokens)
{
    const struct token *token = tokens.first + (tokens.first->kind == TOKEN_TEMPLATE);
    struct name_syntax part = {.name = token->name, .token = token, .end = token + 1};
    name->token = token;
    name->end = part.end;
    if (token->kind == TOKEN_OPERATOR || token->kind == TOKEN_TILDE) {
        skip_special_name(&checker->outliner, (struct range){token, tokens.end}, &part);
        name->conversion = part.conversion;
    } else if (token->kind != TOKEN_IDENTIFIER || token >= tokens.end) {
        report_error(checker, token, "expected a name");
        return;
    }

    name->end = part.end;
    name->lookup = (struct lookup){
        part.name, token, .filter = part.end->kind == TOKEN_SCOPE ? LOOKUP_TYPES : LOOKUP_ANY};
    if (name->qualifier)
        lookup_qualified(checker, name->qualifier, &name->lookup);
    else
        lookup_unqualified(checker, checker->context.scope, &name->lookup);
    if (name->lookup.found.count == 0 && !name->qualifier)
        builtin_find_substitute(checker, &name->lookup);
    classify(checker, name);
    const struct entity *found =
        name->lookup.found_in && checker->context.body ? name->lookup.found.items[0] : NULL;
    if (found && (found->kind == ENTITY_TYPE || found->kind == ENTITY_CONSTANT))
        access_check_nested(checker, name->lookup.found_in, found, token);

    if (part.end >= tokens.end || part.end->kind != TOKEN_LESS)
        return;
    if (!takes_arguments(name)) {
        if (token > tokens.first)
            report_error(checker, token, "'%s' is not a template", token_spelling(token));
        return;
    }
    const struct token *closer = skip_to_closing_angle(&checker->outliner, part.end, tokens.end);
    if (closer) {
        name->end = closer + 1;
        apply_arguments(checker, name, (struct range){part.end + 1, closer});
    }
}

/* The scope that a resolved part names, before a `::`. */
static struct scope *scope_named(struct checker *checker, const struct resolved_name *name)
{
    if (name->kind == RESOLVED_NAMESPACE)
        return name->lookup.found.items[0]->namespace;
    if (name->kind == RESOLVED_TYPE && name->type->kind == TYPE_ENUM)
        return name->type->enumeration->scope;
    if (name->kind == RESOLVED_TYPE && name->type->kind == TYPE_RECORD)
        return record_open(checker, name->type->record, name->token) ? name->type->record->scope
                                                                     : NULL;
    if (name->kind == RESOLVED_NOTHING && token_is_word(name->token, "nvcuda"))
        report_unsupported(checker, name->token, "the tensor core library (wmma) is not supported");
    else if (name->kind == RESOLVED_NOTHING)
        lookup_report(checker, name->qualifier, &name->lookup, name->token);
    else if (name->kind == RESOLVED_TYPE && !type_is_error(name->type))
        report_error(checker, name->token, "'%s' has no members",
                     checker_spell(checker, name->type));
    else if (name->kind != RESOLVED_ERROR && name->kind != RESOLVED_TYPE)
        report_error(checker, name->token, "'%s' needs template arguments here",
                     token_spelling(name->token));
    return NULL;
}

static const struct token *skip_whole_name(struct checker *checker, struct range tokens)
{
    tokens.first += tokens.first->kind == TOKEN_TYPENAME;
    if (token_role(tokens.first) == ROLE_COMPUTED_TYPE) {
        tokens.first = token_skip(tokens.first + 1);
        if (tokens.first->kind != TOKEN_SCOPE)
            return tokens.first;
    }
    const struct token *end = skip_name(&checker->outliner, tokens).end;
    return end > tokens.first ? end : end + 1;
}

/* Access is not checked in a declarator such as `Outer::Hidden Outer::make()`, which may name a
 * private member from outside the class. We recognise one by two signs: it is in no body, and does
 * not begin with a template parameter. */
static void check_access(struct checker *checker, const struct resolved_name *name,
                         const struct token *first)
{
    const struct entity *entity = name->lookup.found.count > 0 ? name->lookup.found.items[0] : NULL;
    if (!entity || !name->qualifier->record || entity_is_callable(entity) ||
        entity->kind == ENTITY_FIELD || entity->kind == ENTITY_VARIABLE)
        return;
    const struct scope *scope = checker->context.scope;
    while (scope && !(scope->kind == SCOPE_TEMPLATE && scope_find(scope, first->name)))
        scope = scope->parent;
    if (scope || checker->context.body)
        access_check_nested(checker, name->qualifier->record, entity, name->token);
}

static void resolve(struct checker *checker, struct resolved_name *name, struct range tokens)
{
    bool says_typename = tokens.first->kind == TOKEN_TYPENAME;
    const struct token *token = name->token = tokens.first + says_typename;
    if (token_role(token) == ROLE_COMPUTED_TYPE && token[1].kind == TOKEN_LEFT_PAREN) {
        name->kind = RESOLVED_TYPE;
        name->type = check_computed_type(checker, token);
        name->end = token_skip(token + 1);
    } else {
        if (token->kind == TOKEN_SCOPE)
            name->qualifier = checker->global;
        resolve_part(checker, name,
                     (struct range){token + (token->kind == TOKEN_SCOPE), tokens.end});
    }

    while (name->end < tokens.end && name->end->kind == TOKEN_SCOPE &&
           name->end[1].kind != TOKEN_STAR) {
        struct range rest = {name->end + 1, tokens.end};
        if (name->kind == RESOLVED_TYPE && name->type->is_dependent) {
            name->kind = says_typename ? RESOLVED_TYPE : RESOLVED_DEPENDENT;
            name->end = rest.end = skip_name(&checker->outliner, rest).end;
            name->type = dependent_member(checker, name->type, rest);
            return;
        }
        struct scope *qualifier = scope_named(checker, name);
        *name = (struct resolved_name){.token = name->token, .qualifier = qualifier};
        if (!qualifier)
            return;
        resolve_part(checker, name, rest);
        check_access(checker, name, token);
    }
    if (says_typename && name->kind == RESOLVED_VALUE)
        report_error(checker, name->token, "'%s' is not a type", token_spelling(name->token));
}

const struct resolved_name *name_resolve_quietly(struct checker *checker, struct range tokens)
{
    /* Memoisation. A name is resolved once to classify it and again to parse it, and so is each of
     * its template arguments. Without a cache, the work would double at each level of nesting. */
    struct scope *scope = checker->context.scope;
    bool is_short = tokens.first->kind == TOKEN_IDENTIFIER && tokens.first[1].kind != TOKEN_LESS &&
                    tokens.first[1].kind != TOKEN_SCOPE;
    struct resolved_name *name =
        is_short ? NULL : pointer_table_find(&scope->resolved, tokens.first);
    if (name && name->end <= tokens.end)
        return name;

    name = ARENA_NEW(checker->arena, struct resolved_name);
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    resolve(checker, name, tokens);
    name->failure = error_trap_end_deferred(checker, &trap);
    if (name->failure || name->kind == RESOLVED_ERROR) {
        name->kind = RESOLVED_ERROR;
        name->end = is_short ? tokens.first + 1 : skip_whole_name(checker, tokens);
    }
    if (!is_short)
        *pointer_table_slot(checker->arena, &scope->resolved, tokens.first) = name;
    return name;
}

const struct resolved_name *name_resolve(struct checker *checker, struct range tokens)
{
    const struct resolved_name *name = name_resolve_quietly(checker, tokens);
    if (name->failure)
        report_failure(checker, name->failure);
    return name;
}

const struct type *name_resolve_type(struct checker *checker, struct range tokens,
                                     const struct token **end)
{
    const struct resolved_name *name = name_resolve(checker, tokens);
    if (end)
        *end = name->end;
    switch (name->kind) {
    case RESOLVED_TYPE:
        return name->type;
    case RESOLVED_DEPENDENT:
        return name->type ? name->type : type_basic(TYPE_UNDEDUCED);
    case RESOLVED_NOTHING:
        lookup_report(checker, name->qualifier, &name->lookup, name->token);
        break;
    case RESOLVED_TEMPLATE:
        report_error(checker, name->token, "'%s' needs template arguments here",
                     token_spelling(name->token));
        break;
    case RESOLVED_NAMESPACE:
    case RESOLVED_VALUE:
        report_error(checker, name->token, "'%s' is not a type", token_spelling(name->token));
        break;
    case RESOLVED_ERROR:
        break;
    }
    return type_basic(TYPE_ERROR);
}

struct scope *name_resolve_qualifier(struct checker *checker, struct range qualifier)
{
    qualifier.end--;
    return range_is_empty(qualifier) ? checker->global
                                     : scope_named(checker, name_resolve(checker, qualifier));
}
