/* Deducing a class template's arguments from an initialiser, as in `Pair p(1, 2.0)` (C++17
 * [over.match.class.deduct]).
 *
 * Each deduction guide, and each constructor, becomes a function template that is never called, and
 * overload resolution chooses among those. A constructor's has the class's template parameters
 * before its own, so the first of its arguments are the answer. Where C++ ranks the two kinds
 * together, we try the guides first. A constructor whose parameters name members of the class takes
 * no part.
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

/* `written` is a guide or a constructor, and `parameters` are those that come before its own. */
static struct entity *make_guide(struct checker *checker, const struct template *class,
                                 const struct declaration *written, struct scope *scope,
                                 struct template_parameter_list parameters)
{
    struct arena *arena = checker->arena;
    struct template_parameter_list all = {0}, own = {0};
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
                             .scope = scope,
                             .home = class->home,
                             .syntax = ARENA_NEW(arena, struct declaration_syntax),
                             .parameters = arena_copy(arena, &all, sizeof all)};
    struct derivation name = {DERIVATION_NAME, token, .name = &declaration->outline.name};
    struct derivation call = {DERIVATION_FUNCTION, opener, .tokens = token_contents(opener),
                              .next = arena_copy(arena, &name, sizeof name)};
    if (written->outline.form == FORM_GUIDE)
        call.trailing = (struct range){token_skip(opener) + 1, written->outline.tokens.end};
    declaration->syntax->specifiers =
        (struct specifiers){{token, token}, KEYWORD_BIT(STATIC), .named = type_basic(TYPE_VOID)};
    ARRAY_PUSH(
        arena, &declaration->syntax->declarators,
        (struct declarator){{token, token}, .derivations = arena_copy(arena, &call, sizeof call)});

    struct template *guide = ARENA_NEW(arena, struct template);
    *guide = (struct template){
        .kind = TEMPLATE_FUNCTION, .name = declaration->outline.name.name, .home = class->home};
    ARRAY_PUSH(arena, &guide->declarations, declaration);
    return entity_create(checker,
                         (struct entity){ENTITY_TEMPLATE, guide->name, token, .template = guide});
}

static struct entity_list written_guides(struct checker *checker, const struct template *class)
{
    struct entity_list guides = {0};
    const struct binding *binding =
        scope_binding(checker, class->home, outline_guide_name(&checker->outliner, class->name));
    ARRAY_FOR_EACH(written, &binding->declarations)
        ARRAY_PUSH(checker->arena, &guides,
                   make_guide(checker, class, *written, (*written)->scope,
                              (struct template_parameter_list){0}));
    return guides;
}

static struct entity_list constructor_guides(struct checker *checker, const struct template *class,
                                             bool with_templates)
{
    struct entity_list guides = {0};
    ARRAY_FOR_EACH(definition, &class->declarations) {
        const struct token *body = (*definition)->outline.tag.body;
        for (struct range rest = body ? token_contents(body) : (struct range){0};
             rest.first < rest.end;) {
            if (rest.first->kind >= TOKEN_PRIVATE && rest.first->kind <= TOKEN_PUBLIC) {
                rest.first += 2;
                continue;
            }
            struct declaration member = {0};
            outline_declaration(&checker->index_outliner, rest, class->name, &member.outline);
            rest.first = member.outline.end;
            if (member.outline.form == FORM_FUNCTION &&
                member.outline.name.name == checker->names.constructor &&
                (with_templates || member.outline.heads.count == 0))
                ARRAY_PUSH(checker->arena, &guides,
                           make_guide(checker, class, &member, (*definition)->scope,
                                      *template_parameters(checker, *definition)));
        }
    }
    return guides;
}

/* A braced list is first offered whole, to a guide that takes an initializer_list. */
static const struct function *best_guide(struct checker *checker, struct entity_list guides,
                                         struct expression_list arguments, const struct token *use)
{
    bool is_list = arguments.count == 1 && arguments.items[0]->kind == EXPRESSION_BRACES;
    struct resolution resolution = {checker, use, .operands = arguments};
    resolution_add(&resolution, guides);
    const struct candidate *best = resolution_best(&resolution);
    if (is_list &&
        !(best && type_parameter_count(best->function->type) > 0 &&
          type_initializer_list_element(type_referred(type_parameter(best->function->type, 0)))))
        return best_guide(checker, guides, arguments.items[0]->list, use);
    return best ? best->function : NULL;
}

static const struct type *deduce(struct checker *checker, struct template *class,
                                 struct expression_list arguments, const struct token *use)
{
    bool is_list = arguments.count == 1 && arguments.items[0]->kind == EXPRESSION_BRACES;
    struct expression_list values = is_list ? arguments.items[0]->list : arguments;
    const struct type *sole = values.count == 1 ? values.items[0]->type : NULL;
    if (sole && sole->kind == TYPE_RECORD && sole->record->template == class)
        return sole->unqualified;

    index_gather(checker, class->home, class->name);
    const struct function *guide =
        best_guide(checker, written_guides(checker, class), arguments, use);
    if (guide)
        return guide->type->target;
    guide = best_guide(checker, constructor_guides(checker, class, true), arguments, use);
    if (!guide) /* in a tie, a constructor that is no template wins */
        guide = best_guide(checker, constructor_guides(checker, class, false), arguments, use);
    if (guide) {
        uint32_t count = template_parameters(checker, class->declarations.items[0])->count;
        return template_class(checker, class,
                              argument_list(&checker->types, guide->arguments->items, count), use);
    }
    if (values.count == 0)
        return template_type(checker, class, NULL, use);
    report_error(checker, use, "the template arguments of '%s' cannot be deduced from these values",
                 class->name->text);
    return type_basic(TYPE_ERROR);
}

const struct type *template_deduce_class(struct checker *checker, const struct type *placeholder,
                                         struct expression_list arguments, const struct token *use)
{
    if (expression_list_has_error(arguments))
        return type_basic(TYPE_ERROR);
    return type_qualified(&checker->types, deduce(checker, placeholder->template, arguments, use),
                          placeholder->qualifiers);
}
