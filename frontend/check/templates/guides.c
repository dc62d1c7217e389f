/* Class template argument deduction (CTAD): finding the arguments from an initialiser, as in
 * `Pair p(1, 2.0)` (C++17 [over.match.class.deduct]).
 *
 * Each deduction guide, and each constructor, becomes a function template that is never called, and
 * overload resolution chooses among those. The implicit guide for a constructor has the class's
 * template parameters before its own, so its leading arguments are the result.
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

const struct type *template_placeholder(struct checker *checker, const struct resolved_name *name)
{
    struct template *template =
        name->kind == RESOLVED_TEMPLATE ? name->lookup.found.items[0]->template : NULL;
    if (!template || template->kind != TEMPLATE_CLASS || template->is_parameter)
        return NULL;
    return type_intern(&checker->types,
                       (struct type){.kind = TYPE_SPECIALISATION,
                                     .template = template,
                                     .arguments = argument_list(&checker->types, NULL, 0)});
}

/* The outline of each member of a class template, which has no scope until it has arguments. */
static struct declaration_list members_of(struct checker *checker, const struct declaration *class)
{
    struct declaration_list members = {0};
    struct range rest = token_contents(class->outline.tag.body);
    while ((rest.first = skip_member_separators(rest.first)) < rest.end) {
        struct declaration *member = ARENA_NEW(checker->arena, struct declaration);
        outline_declaration(&checker->index_outliner, rest, class->outline.name.name,
                            &member->outline);
        rest.first = member->outline.end;
        ARRAY_PUSH(checker->arena, &members, member);
    }
    return members;
}

/* Declares a member for use in a pattern. A typedef is expanded; any other member is a non-deduced
 * context. */
static void add_pattern_member(struct checker *checker, struct scope *scope,
                               struct declaration *member)
{
    const struct outline *outline = &member->outline;
    if (outline->heads.count == 0 &&
        (outline->form == FORM_ALIAS || (outline->keywords & KEYWORD_BIT(TYPEDEF)))) {
        member->scope = member->home = scope;
        declaration_check(checker, member);
    }
    const struct type *unknown = type_basic(TYPE_UNDEDUCED);
    ARRAY_FOR_EACH(name, &outline->names) {
        struct entity entity = {ENTITY_TYPE, *name, outline->all.first, .is_placeholder = true,
                                .type = unknown};
        bool is_type = (*name == outline->tag.name.name && outline->heads.count == 0) ||
                       range_find(outline->tokens, TOKEN_TYPENAME) == outline->tokens.first + 1 ||
                       member->failure;
        if (!is_type) {
            entity.kind = ENTITY_CONSTANT;
            entity.constant = (struct template_argument){
                ARGUMENT_UNDEDUCED, .type = outline->heads.count > 0 ? NULL : unknown};
        }
        if (!scope_find(scope, *name))
            scope_add(checker, scope, entity_create(checker, entity), NULL);
    }
}

struct scope *guide_scope(struct checker *checker, const struct declaration *guide,
                          const struct template_argument *arguments, uint32_t count)
{
    struct declaration *class = guide->guided;
    uint32_t class_count = template_parameters(checker, class)->count;
    if (count < class_count)
        return guide->scope;
    const struct argument_list *list = argument_list(&checker->types, arguments, class_count);
    const struct token *token = guide->outline.name.token;
    const struct type *type =
        template_class(checker, class->entities.items[0]->template, list, token);
    /* Guides use the members of the primary template, and not those of a specialisation. */
    if (!list->is_dependent) {
        struct record *primary = record_create(checker, class->outline.name.name,
                                               class->outline.name.token, class->home);
        primary->type = type;
        primary->tag = &class->outline.tag;
        primary->tag_scope = template_scope(checker, class, list);
        if (record_try_open(checker, primary))
            return primary->scope;
    }

    struct scope *scope = scope_create(checker, SCOPE_BLOCK, template_scope(checker, class, list));
    struct entity own_name = {ENTITY_TYPE, class->outline.name.name, class->outline.name.token,
                              .is_tag = true, .type = type};
    scope_add(checker, scope, entity_create(checker, own_name), NULL);
    struct declaration_list members = members_of(checker, class);
    for (uint32_t i = 0; i < members.count && members.items[i]->outline.end <= token; i++)
        add_pattern_member(checker, scope, members.items[i]);
    return scope;
}

/* `written` is a guide, or a constructor in the class's `definition`. */
static struct entity *make_guide(struct checker *checker, const struct template *class,
                                 const struct declaration *written, struct declaration *definition)
{
    struct arena *arena = checker->arena;
    struct template_parameter_list all = {0}, own = {0}, parameters = {0};
    if (definition)
        parameters = *template_parameters(checker, definition);
    if (written->outline.heads.count > 0)
        own = template_read_head(checker, ARRAY_LAST(&written->outline.heads));
    for (uint32_t i = 0; i < parameters.count + own.count; i++)
        ARRAY_PUSH(arena, &all,
                   i < parameters.count ? parameters.items[i] : own.items[i - parameters.count]);

    struct declaration *declaration = ARENA_NEW(arena, struct declaration);
    const struct token *token = written->outline.name.token, *opener = written->outline.name.end;
    *declaration =
        (struct declaration){{written->outline.all, written->outline.tokens, .form = FORM_FUNCTION,
                              .name = {outline_guide_name(&checker->outliner, class->name), token}},
                             .scope = (definition ? definition : written)->scope,
                             .guided = definition,
                             .home = class->home,
                             .syntax = ARENA_NEW(arena, struct declaration_syntax),
                             .parameters = arena_copy(arena, &all, sizeof all)};
    declaration->outline.clauses = written->outline.clauses;
    struct derivation name = {DERIVATION_NAME, token, .name = &declaration->outline.name};
    struct derivation call = {DERIVATION_FUNCTION, opener, .tokens = token_contents(opener),
                              .next = arena_copy(arena, &name, sizeof name)};
    if (written->outline.form == FORM_GUIDE)
        call.trailing = (struct range){token_skip(opener) + 1, written->outline.tokens.end};
    declaration->syntax->specifiers = (struct specifiers){
        {written->outline.tokens.first, token},
        KEYWORD_BIT(STATIC) | (written->outline.keywords & KEYWORD_BIT(EXPLICIT)),
        .named = type_basic(TYPE_VOID)};
    ARRAY_PUSH(
        arena, &declaration->syntax->declarators,
        (struct declarator){{token, token}, .derivations = arena_copy(arena, &call, sizeof call)});

    struct template *guide = ARENA_NEW(arena, struct template);
    *guide = (struct template){.kind = TEMPLATE_FUNCTION,
                               .name = declaration->outline.name.name,
                               .home = class->home,
                               .guide_rank = !definition ? 2 : own.count == 0};
    ARRAY_PUSH(arena, &guide->declarations, declaration);
    return entity_create(checker,
                         (struct entity){ENTITY_TEMPLATE, guide->name, token, .template = guide});
}

static struct entity_list guides_of(struct checker *checker, struct template *class)
{
    if (class->guides.count > 0)
        return class->guides;
    index_check_all(checker, class->home, class->name);
    const struct binding *binding =
        scope_binding(checker, class->home, outline_guide_name(&checker->outliner, class->name));
    ARRAY_FOR_EACH(written, &binding->declarations)
        ARRAY_PUSH(checker->arena, &class->guides, make_guide(checker, class, *written, NULL));
    ARRAY_FOR_EACH(definition, &class->declarations) {
        struct declaration_list members = {0};
        if ((*definition)->outline.tag.body)
            members = members_of(checker, *definition);
        ARRAY_FOR_EACH(member, &members) {
            if ((*member)->outline.form == FORM_FUNCTION &&
                (*member)->outline.name.name == checker->names.constructor)
                ARRAY_PUSH(checker->arena, &class->guides,
                           make_guide(checker, class, *member, *definition));
        }
    }
    return class->guides;
}

static const struct type *deduce(struct checker *checker, struct template *class,
                                 const struct initialiser *initialiser)
{
    const struct token *use = initialiser->token;
    struct expression_list values = initialiser->arguments;
    struct expression *braces = values.count == 1 && values.items[0]->kind == EXPRESSION_BRACES &&
                                        initialiser->form != INITIALISER_PARENTHESES
                                    ? values.items[0]
                                    : NULL;
    values = braces ? braces->list : values;
    const struct type *sole = values.count == 1 ? values.items[0]->type : NULL;
    if (sole && sole->kind == TYPE_RECORD && sole->record->template == class)
        return sole->unqualified;

    struct resolution resolution = {checker, use, values,
                                    .excludes_explicit =
                                        !braces && initialiser->form == INITIALISER_EQUALS};
    if (!braces || values.count == 0 ||
        !resolution_add_initializer_list_constructors(&resolution, guides_of(checker, class),
                                                      braces))
        resolution_add(&resolution, guides_of(checker, class));
    const struct candidate *best = resolution_best(&resolution);
    if (best && best->function->type->target->kind != TYPE_VOID)
        return best->function->type->target;
    if (best) {
        uint32_t count = template_parameters(checker, class->declarations.items[0])->count;
        return template_class(
            checker, class, argument_list(&checker->types, best->function->arguments->items, count),
            use);
    }
    if (values.count == 0)
        return template_type(checker, class, NULL, use);
    report_error(checker, use, "the template arguments of '%s' cannot be deduced from these values",
                 class->name->text);
    return type_basic(TYPE_ERROR);
}

const struct type *template_deduce_class(struct checker *checker, const struct type *placeholder,
                                         const struct initialiser *initialiser)
{
    if (expression_list_has_error(initialiser->arguments))
        return type_basic(TYPE_ERROR);
    return type_qualified(&checker->types, deduce(checker, placeholder->template, initialiser),
                          placeholder->qualifiers);
}
