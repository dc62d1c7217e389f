/* Declaring templates, and instantiating those of classes, aliases and variables. Both are lazy.
 * Declaring a template only notes its tokens. Naming a class's specialisation only makes a record
 * for it; its definition, primary or partial, is chosen when it is opened. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

static struct entity *find_template(struct scope *home, const struct name *name,
                                    enum template_kind kind)
{
    const struct binding *binding = scope_find(home, name);
    for (uint32_t i = 0; binding && i < binding->meanings.count; i++) {
        struct entity *entity = binding->meanings.items[i].entity;
        if (entity->kind == ENTITY_TEMPLATE && entity->template->kind == kind &&
            entity->template->home == home)
            return entity;
    }
    return NULL;
}

static void declare_specialisation(struct checker *checker, struct declaration *declaration)
{
    struct lookup lookup = {.name = declaration->outline.name.name};
    lookup_qualified(checker, declaration->home, &lookup);
    ARRAY_FOR_EACH(entity, &lookup.found) {
        if ((*entity)->kind == ENTITY_TEMPLATE) {
            ARRAY_PUSH(checker->arena, &(*entity)->template->specialisations, declaration);
            return;
        }
    }
}

void template_declare(struct checker *checker, struct declaration *declaration)
{
    struct name *name = declaration->outline.name.name;
    enum template_kind kind = declaration->outline.form == FORM_TAG        ? TEMPLATE_CLASS
                              : declaration->outline.form == FORM_ALIAS    ? TEMPLATE_ALIAS
                              : declaration->outline.form == FORM_CONCEPT  ? TEMPLATE_CONCEPT
                              : declaration->outline.form == FORM_FUNCTION ? TEMPLATE_FUNCTION
                                                                           : TEMPLATE_VARIABLE;
    if (!name)
        return;
    if (kind == TEMPLATE_FUNCTION && !declaration->parameters &&
        range_is_empty(ARRAY_LAST(&declaration->outline.heads))) {
        template_specialise_explicitly(checker, declaration);
        return;
    }
    if (kind != TEMPLATE_FUNCTION && declaration->outline.name.arguments.first) {
        declare_specialisation(checker, declaration);
        return;
    }

    struct entity *entity =
        kind == TEMPLATE_FUNCTION ? NULL : find_template(declaration->home, name, kind);
    if (!entity) {
        struct template *template = ARENA_NEW(checker->arena, struct template);
        *template = (struct template){.kind = kind, .name = name, .home = declaration->home};
        entity = entity_create(checker, (struct entity){ENTITY_TEMPLATE, name,
                                                        declaration->outline.name.token,
                                                        .template = template});
    }
    ARRAY_PUSH(checker->arena, &entity->template->declarations, declaration);
    ARRAY_PUSH(checker->arena, &declaration->entities, entity);

    /* A function's own signature cannot name it, though its body can. */
    const struct token *last = declaration->outline.all.end - 1,
                       *position = declaration->outline.all.first;
    if (kind == TEMPLATE_FUNCTION)
        position = declaration->outline.has_body ? token_partner(last) : last;
    scope_add(checker, declaration->home, entity, position);
}

const struct type *template_class(struct checker *checker, struct template *template,
                                  const struct argument_list *arguments, const struct token *use)
{
    if (arguments->is_dependent)
        return type_intern(&checker->types, (struct type){.kind = TYPE_SPECIALISATION,
                                                          .template = template,
                                                          .arguments = arguments});
    struct record *record = pointer_table_find(&template->instances, arguments);
    if (!record) {
        record = record_create(checker, template->name,
                               template->declarations.items[0]->outline.name.token, template->home);
        record->template = template;
        record->arguments = arguments;
        record->instantiation = checker_instantiation(checker, use, NULL, record);
        *pointer_table_slot(checker->arena, &template->instances, arguments) = record;
    }
    return record->type;
}

const struct type *template_parameter_applied(struct checker *checker,
                                              const struct entity *parameter,
                                              const struct written_arguments *written)
{
    struct argument_array arguments = {0};
    ARRAY_FOR_EACH(each, written) {
        struct template_argument argument = each->argument;
        if (each->expression)
            argument = (struct template_argument){.kind = ARGUMENT_UNDEDUCED};
        ARRAY_PUSH(checker->arena, &arguments, argument);
    }
    if (parameter->constant.kind != ARGUMENT_PARAMETER)
        return type_basic(TYPE_UNDEDUCED);
    /* Template template parameters are interned by index, so that two declarations of one template
     * have the same pattern. */
    while (checker->template_parameters.count <= parameter->constant.value) {
        struct template model = {TEMPLATE_CLASS, parameter->name, checker->global,
                                 .is_parameter = true, .index = checker->template_parameters.count};
        ARRAY_PUSH(checker->arena, &checker->template_parameters,
                   arena_copy(checker->arena, &model, sizeof model));
    }
    return type_intern(
        &checker->types,
        (struct type){.kind = TYPE_SPECIALISATION,
                      .template = checker->template_parameters.items[parameter->constant.value],
                      .arguments =
                          argument_list(&checker->types, arguments.items, arguments.count)});
}

static const struct type *expand_alias(struct checker *checker, struct template *template,
                                       const struct argument_list *arguments,
                                       const struct token *use)
{
    bool is_cached = !checker->spells_dependent_parts || !arguments->is_dependent;
    const struct type *type = pointer_table_find(&template->instances, arguments);
    if (type && is_cached)
        return type;
    for (uint32_t i = 0; i < arguments->count; i++) {
        const struct template_parameter_list *parameters =
            template_parameters(checker, template->declarations.items[0]);
        if (arguments->items[i].kind == ARGUMENT_UNDEDUCED &&
            parameters->items[i].kind != ARGUMENT_VALUE)
            return type_basic(TYPE_UNDEDUCED);
    }

    struct declaration *declaration = template->declarations.items[0];
    struct range tokens = {range_find(declaration->outline.tokens, TOKEN_ASSIGN) + 1,
                           declaration->outline.tokens.end};
    struct context outer = checker_enter(checker, template_scope(checker, declaration, arguments));
    type = tokens.first > tokens.end || checker_is_too_deep(checker, use)
               ? type_basic(TYPE_ERROR)
               : check_type(checker, tokens);
    checker_leave(checker, outer);
    if (!type_is_error(type) && is_cached)
        *pointer_table_slot(checker->arena, &template->instances, arguments) = (void *)type;
    return type;
}

const struct type *template_type(struct checker *checker, struct template *template,
                                 const struct written_arguments *written, const struct token *use)
{
    const struct argument_list *arguments =
        template_complete(checker, template, written, NULL, use);
    if (!arguments)
        return type_basic(TYPE_ERROR);
    if (template->kind == TEMPLATE_CLASS)
        return template_class(checker, template, arguments, use);

    /* `void_t<typename T::x>` is void, but only once T is known to have an x. */
    const struct type *type = expand_alias(checker, template, arguments, use);
    return arguments->is_dependent && !type->is_dependent && !type_is_error(type) &&
                   !checker->spells_dependent_parts
               ? type_basic(TYPE_UNDEDUCED)
               : type;
}

/* The arguments after a partial specialisation's name, substituted in `scope`. NULL on a
 * substitution failure (SFINAE). */
static const struct argument_list *read_pattern(struct checker *checker, struct template *template,
                                                const struct declaration *declaration,
                                                struct scope *scope)
{
    struct error_trap trap;
    struct context outer = checker_enter(checker, scope);
    error_trap_begin(checker, &trap);
    const struct written_arguments *written =
        template_read_arguments(checker, declaration->outline.name.arguments);
    const struct argument_list *arguments =
        written
            ? template_complete(checker, template, written, NULL, declaration->outline.name.token)
            : NULL;
    bool has_failed = error_trap_end_sfinae(checker, &trap);
    checker_leave(checker, outer);
    return has_failed ? NULL : arguments;
}

/* Deduces a partial specialisation's own parameters from the arguments; NULL if it does not
 * match. */
static const struct argument_list *match(struct checker *checker, struct template *template,
                                         struct declaration *specialisation,
                                         const struct argument_list *arguments)
{
    if (!specialisation->pattern)
        specialisation->pattern = read_pattern(checker, template, specialisation,
                                               template_pattern_scope(checker, specialisation));
    const struct template_parameter_list *parameters = template_parameters(checker, specialisation);
    struct deduction deduction = deduction_begin(checker, parameters, true);
    if (!specialisation->pattern || !deduce_list(&deduction, specialisation->pattern, arguments))
        return NULL;
    for (uint32_t i = 0; i < deduction.count; i++) {
        if (deduction.arguments[i].kind != ARGUMENT_NONE)
            continue;
        if (!parameters->items[i].is_pack)
            return NULL;
        deduction.arguments[i] = (struct template_argument){
            ARGUMENT_PACK, .pack = argument_list(&checker->types, NULL, 0)};
    }
    const struct argument_list *bound =
        argument_list(&checker->types, deduction.arguments, deduction.count);
    if (deduction.count > 0 &&
        read_pattern(checker, template, specialisation,
                     template_scope(checker, specialisation, bound)) != arguments)
        return NULL;
    struct context outer = checker_enter(checker, template_scope(checker, specialisation, bound));
    bool is_allowed = constraints_hold(checker, specialisation, bound);
    checker_leave(checker, outer);
    return is_allowed ? bound : NULL;
}

static bool is_at_least_as_specialised(struct checker *checker, struct declaration *a,
                                       struct declaration *b)
{
    struct deduction deduction = deduction_begin(checker, template_parameters(checker, b), true);
    return deduce_list(&deduction, b->pattern, a->pattern);
}

static bool has_content(const struct declaration *declaration)
{
    return declaration->outline.has_body || declaration->outline.form == FORM_DATA;
}

static bool is_explicit(struct checker *checker, struct declaration *specialisation)
{
    return template_parameters(checker, specialisation)->count == 0;
}

/* Whether `a` is more specialised than `b`. If they declare the same specialisation, the definition
 * wins. */
static bool goes_before(struct checker *checker, struct declaration *a, struct declaration *b)
{
    return is_at_least_as_specialised(checker, a, b) &&
           (!is_at_least_as_specialised(checker, b, a) || constraints_compare(checker, a, b) > 0 ||
            (!has_content(b) && constraints_compare(checker, a, b) == 0));
}

/* C++17 [temp.class.spec.match]: the most specialised of those that match, or else the primary
 * template. */
static struct declaration *choose(struct checker *checker, struct template *template,
                                  const struct argument_list *arguments,
                                  const struct argument_list **bound, const struct token *use)
{
    index_check_specialisations(checker, template->home, template->name);
    struct declaration *chosen = NULL;
    struct declaration_list matching = {0};
    for (uint32_t i = 0; i < template->specialisations.count; i++) {
        struct declaration *candidate = template->specialisations.items[i];
        const struct argument_list *matched = match(checker, template, candidate, arguments);
        if (matched)
            ARRAY_PUSH(checker->arena, &matching, candidate);
        if (matched && (!chosen || is_explicit(checker, candidate) > is_explicit(checker, chosen) ||
                        goes_before(checker, candidate, chosen))) {
            chosen = candidate;
            *bound = matched;
        }
    }
    ARRAY_FOR_EACH(other, &matching) {
        if (*other == chosen || is_explicit(checker, chosen) ||
            goes_before(checker, chosen, *other))
            continue;
        report_error(checker, use,
                     "'%s' is ambiguous here: two of its partial specialisations match",
                     template->name->text);
        report_note(checker, chosen->outline.name.token, "this one");
        report_note(checker, (*other)->outline.name.token, "and this");
    }
    if (chosen)
        return chosen;
    *bound = arguments;
    ARRAY_FOR_EACH(declaration, &template->declarations) {
        if (has_content(*declaration))
            chosen = *declaration;
    }
    return chosen;
}

void template_choose_class(struct checker *checker, struct record *record)
{
    struct declaration *chosen = choose(checker, record->template, record->arguments,
                                        &record->bound, record->instantiation->token);
    if (chosen && chosen->outline.has_body && !record->tag) {
        record->tag = &chosen->outline.tag;
        record->token = chosen->outline.name.token;
        record->tag_scope = template_scope(checker, chosen, record->bound);
    }
}

struct variable *template_variable(struct checker *checker, struct template *template,
                                   const struct argument_list *arguments)
{
    if (!arguments || arguments->is_dependent)
        return NULL;
    struct variable *variable = pointer_table_find(&template->instances, arguments);
    if (variable)
        return variable;

    const struct argument_list *bound;
    struct declaration *chosen = choose(checker, template, arguments, &bound,
                                        template->declarations.items[0]->outline.name.token);
    struct context outer = checker_enter(checker, template_scope(checker, chosen, bound));
    struct declared declared = declaration_declared(checker, chosen);
    if (!type_is_error(declared.type) && declared.name) {
        ARRAY_FOR_EACH(primary,
                       &template->declarations) /* a specialisation need not repeat these */
            declared.attributes.keywords |= (*primary)->outline.keywords & DEVICE_SPACES;
        variable = variable_from(checker, &declared, template->home);
        variable->arguments = arguments;
        *pointer_table_slot(checker->arena, &template->instances, arguments) = variable;
    }
    checker_leave(checker, outer);
    return variable;
}
