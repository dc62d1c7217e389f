/* Template argument deduction (C++17 [temp.deduct]): matching a pattern such as `Pair<T, N> *`
 * against a type. It only has to find the arguments. They are then substituted, by parsing the
 * pattern again, and that checks the non-deduced contexts. A call's arguments must still
 * convert. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

#include <string.h>

struct deduction deduction_begin(struct checker *checker,
                                 const struct template_parameter_list *parameters, bool is_exact)
{
    uint32_t count = parameters ? parameters->count : 1;
    return (struct deduction){.checker = checker,
                              .parameters = parameters,
                              .arguments =
                                  ARENA_NEW_ARRAY(checker->arena, struct template_argument, count),
                              .count = count,
                              .is_exact = is_exact};
}

/* Whether a deduced argument agrees with the explicit one. `get<1>(tuple)` relies on this to choose
 * among the tuple's bases. */
static bool is_as_written(const struct deduction *deduction, const struct written_argument *written,
                          const struct template_argument *argument)
{
    uint64_t value;
    if (argument->kind == ARGUMENT_TYPE && written->argument.kind == ARGUMENT_TYPE)
        return argument->type == written->argument.type;
    return !written->expression || !type_is_integer(written->expression->type) ||
           (expression_integer_constant(deduction->checker, written->expression, &value) &&
            value == argument->value);
}

static bool assign(struct deduction *deduction, uint64_t index, struct template_argument argument)
{
    if (index >= deduction->count)
        return false;
    if (index < deduction->written_count)
        return !deduction->is_inside_class ||
               is_as_written(deduction, &deduction->written[index], &argument);
    struct template_argument *known = &deduction->arguments[index];
    argument.is_expansion = false;
    if (known->kind == ARGUMENT_NONE)
        *known = argument;
    return arguments_equal(known, &argument);
}

static bool deduce_argument(struct deduction *deduction, const struct template_argument *pattern,
                            const struct template_argument *argument)
{
    switch (pattern->kind) {
    case ARGUMENT_UNDEDUCED: /* in partial ordering, `N + 1` is more specialised than `M` */
        return argument->kind != ARGUMENT_PARAMETER;
    case ARGUMENT_PARAMETER:
        return assign(deduction, pattern->value, *argument);
    case ARGUMENT_TYPE:
        return argument->kind == ARGUMENT_TYPE &&
               deduce_type(deduction, pattern->type, argument->type);
    case ARGUMENT_PACK:
        return argument->kind == ARGUMENT_PACK &&
               deduce_list(deduction, pattern->pack, argument->pack);
    case ARGUMENT_NONE:
    case ARGUMENT_VALUE:
    case ARGUMENT_TEMPLATE:
        break;
    }
    return arguments_equal(pattern, argument);
}

/* A pack expansion is matched once for each element. Parameter packs collect the results, and every
 * other parameter must get the same argument each time. */
struct expansion {
    struct deduction *outer;
    struct argument_array *elements; /* for each parameter */
};

static struct expansion expansion_begin(struct deduction *outer)
{
    return (struct expansion){
        outer, ARENA_NEW_ARRAY(outer->checker->arena, struct argument_array, outer->count)};
}

static struct deduction expansion_element(const struct expansion *expansion)
{
    struct deduction element = *expansion->outer;
    element.arguments =
        ARENA_NEW_ARRAY(element.checker->arena, struct template_argument, element.count);
    return element;
}

static bool expansion_add(struct expansion *expansion, const struct deduction *element)
{
    for (uint32_t i = 0; i < element->count; i++) {
        if (element->arguments[i].kind == ARGUMENT_NONE)
            continue;
        if (element->parameters->items[i].is_pack && element->arguments[i].kind != ARGUMENT_PACK)
            ARRAY_PUSH(element->checker->arena, &expansion->elements[i], element->arguments[i]);
        else if (!assign(expansion->outer, i, element->arguments[i]))
            return false;
    }
    return true;
}

static bool expansion_finish(struct expansion *expansion)
{
    struct deduction *outer = expansion->outer;
    for (uint32_t i = 0; i < outer->count; i++) {
        const struct argument_array *elements = &expansion->elements[i];
        struct template_argument pack = {
            ARGUMENT_PACK,
            .pack = argument_list(&outer->checker->types, elements->items, elements->count)};
        if (elements->count > 0 && !assign(outer, i, pack))
            return false;
    }
    return true;
}

/* `Tuple<Ts...>` may stand for a class's fixed arguments and its pack together. */
static bool deduce_each(struct expansion *expansion, const struct template_argument *pattern,
                        const struct argument_list *list, uint32_t first)
{
    for (uint32_t i = first; i < list->count; i++) {
        const struct template_argument *argument = &list->items[i];
        struct deduction element = expansion_element(expansion);
        if (argument->kind == ARGUMENT_PACK ? !deduce_each(expansion, pattern, argument->pack, 0)
                                            : !deduce_argument(&element, pattern, argument) ||
                                                  !expansion_add(expansion, &element))
            return false;
    }
    return true;
}

bool deduce_list(struct deduction *deduction, const struct argument_list *pattern,
                 const struct argument_list *list)
{
    uint32_t i = 0;
    for (; i < pattern->count && !pattern->items[i].is_expansion; i++) {
        if (i == list->count || list->items[i].is_expansion ||
            !deduce_argument(deduction, &pattern->items[i], &list->items[i]))
            return false;
    }
    if (i == pattern->count)
        return i == list->count;

    struct expansion expansion = expansion_begin(deduction);
    return deduce_each(&expansion, &pattern->items[i], list, i) && expansion_finish(&expansion);
}

static bool deduce_template_id(struct deduction *deduction, const struct type *pattern,
                               struct template *template, const struct argument_list *arguments)
{
    if (!pattern->template->is_parameter)
        return template == pattern->template &&
               deduce_list(deduction, pattern->arguments, arguments);

    /* For a template template parameter, `Box<T>` ignores the actual template's packs and
     * defaults. */
    const struct argument_list *wanted = pattern->arguments;
    bool takes_all =
        deduction->is_exact || (wanted->count > 0 && wanted->items[wanted->count - 1].is_expansion);
    struct argument_array flat = {0};
    for (uint32_t i = 0; template && i < arguments->count; i++) {
        const struct template_argument *argument = &arguments->items[i];
        bool is_pack = argument->kind == ARGUMENT_PACK;
        for (uint32_t j = 0;
             j < (is_pack ? argument->pack->count : 1) && (takes_all || flat.count < wanted->count);
             j++)
            ARRAY_PUSH(deduction->checker->arena, &flat,
                       is_pack ? argument->pack->items[j] : *argument);
    }
    return template &&
           assign(deduction, pattern->template->index,
                  (struct template_argument){ARGUMENT_TEMPLATE, .template = template}) &&
           deduce_list(deduction, wanted,
                       argument_list(&deduction->checker->types, flat.items, flat.count));
}

static bool deduce_specialisation(struct deduction *deduction, const struct type *pattern,
                                  const struct type *type)
{
    if (type->kind == TYPE_SPECIALISATION)
        return deduce_template_id(deduction, pattern, type->template, type->arguments);
    if (type->kind != TYPE_RECORD)
        return false;

    struct record *record = type->record;
    size_t size = deduction->count * sizeof *deduction->arguments;
    const struct template_argument *before =
        arena_copy(deduction->checker->arena, deduction->arguments, size);
    bool was_inside = deduction->is_inside_class;
    deduction->is_inside_class = true;
    bool matches = deduce_template_id(deduction, pattern, record->template, record->arguments);
    deduction->is_inside_class = was_inside;
    if (matches)
        return true;

    /* An argument may be of a derived class (C++17 [temp.deduct.call] 4). */
    if (deduction->is_exact || !record_try_open(deduction->checker, record))
        return false;
    for (uint32_t i = 0; i < record->bases.count; i++) {
        memcpy(deduction->arguments, before, size);
        if (deduce_specialisation(deduction, pattern, record->bases.items[i].record->type))
            return true;
    }
    return false;
}

static bool deduce_length(struct deduction *deduction, const struct type *pattern,
                          const struct type *type)
{
    if (!pattern->arguments)
        return !type->arguments && pattern->length == type->length;
    if (type->arguments)
        return deduce_list(deduction, pattern->arguments, type->arguments);
    struct template_argument length = {ARGUMENT_VALUE, .type = type_basic(TYPE_UNSIGNED_LONG),
                                       .value = type->length};
    return type->length != UNKNOWN_LENGTH &&
           deduce_argument(deduction, pattern->arguments->items, &length);
}

static bool deduce_exceptions(struct deduction *deduction, uint64_t pattern, uint64_t exceptions)
{
    struct template_argument condition = {ARGUMENT_VALUE, .type = type_basic(TYPE_BOOL),
                                          .value = exceptions};
    if (exceptions >= THROWS_UNDEDUCED)
        condition = (struct template_argument){ARGUMENT_PARAMETER,
                                               .value = exceptions - THROWS_BY_PARAMETER};
    if (pattern >= THROWS_BY_PARAMETER)
        return assign(deduction, pattern - THROWS_BY_PARAMETER, condition);
    bool may_convert = !deduction->is_exact && !deduction->is_inside_class;
    return pattern == exceptions || pattern == THROWS_UNDEDUCED ||
           (may_convert && pattern == THROWS_ANYTHING);
}

bool deduce_type(struct deduction *deduction, const struct type *pattern, const struct type *type)
{
    /* In partial ordering, `void_t<typename T::x>` matches `void`. */
    if (type->kind == TYPE_UNDEDUCED && !pattern->is_dependent)
        return true;
    if (!pattern->is_dependent)
        return deduction->is_exact ? pattern == type : pattern->unqualified == type->unqualified;
    if (pattern->kind == TYPE_UNDEDUCED)
        return true;
    if (pattern->kind == TYPE_PARAMETER || pattern->kind == TYPE_AUTO) {
        if (deduction->is_exact && (pattern->qualifiers & ~type->qualifiers))
            return false;
        type = type_with_qualifiers(&deduction->checker->types, type,
                                    type->qualifiers & ~pattern->qualifiers);
        return assign(deduction, pattern->index,
                      (struct template_argument){ARGUMENT_TYPE, .type = type});
    }
    if (deduction->is_exact && pattern->kind != TYPE_ARRAY &&
        pattern->qualifiers != type->qualifiers)
        return false;
    if (pattern->kind == TYPE_SPECIALISATION)
        return deduce_specialisation(deduction, pattern, type);
    if (pattern->kind != type->kind || !pattern->target)
        return false;
    if (pattern->kind == TYPE_POINTER && pattern->target->qualifiers &&
        type->target->kind == TYPE_FUNCTION)
        return false;
    if (pattern->kind == TYPE_ARRAY && !deduce_length(deduction, pattern, type))
        return false;
    if (pattern->kind == TYPE_MEMBER_POINTER &&
        !deduce_list(deduction, pattern->arguments, type->arguments))
        return false;
    if (pattern->kind == TYPE_FUNCTION &&
        (pattern->is_variadic != type->is_variadic ||
         pattern->this_qualifiers != type->this_qualifiers ||
         !deduce_exceptions(deduction, pattern->exceptions, type->exceptions) ||
         !deduce_list(deduction, pattern->arguments, type->arguments)))
        return false;
    return deduce_type(deduction, pattern->target, type->target);
}

static bool has_something_to_deduce(const struct deduction *deduction, const struct type *pattern);

static bool list_has_something_to_deduce(const struct deduction *deduction,
                                         const struct argument_list *list)
{
    for (uint32_t i = 0; list && i < list->count; i++) {
        const struct template_argument *item = &list->items[i];
        if ((item->kind == ARGUMENT_PARAMETER && item->value >= deduction->written_count) ||
            (item->kind == ARGUMENT_TYPE && has_something_to_deduce(deduction, item->type)) ||
            (item->kind == ARGUMENT_PACK && list_has_something_to_deduce(deduction, item->pack)))
            return true;
    }
    return false;
}

static bool has_something_to_deduce(const struct deduction *deduction, const struct type *pattern)
{
    if (pattern->kind == TYPE_PARAMETER || pattern->kind == TYPE_AUTO)
        return pattern->index >= deduction->written_count;
    if ((pattern->kind == TYPE_SPECIALISATION && pattern->template->is_parameter) ||
        (pattern->kind == TYPE_FUNCTION && pattern->exceptions >= THROWS_BY_PARAMETER))
        return true;
    return pattern->is_dependent &&
           ((pattern->target && has_something_to_deduce(deduction, pattern->target)) ||
            list_has_something_to_deduce(deduction, pattern->arguments));
}

static bool deduce_from_value(struct deduction *deduction, const struct type *pattern,
                              struct expression *value);

/* C++17 [temp.deduct.call] 6: an overload set is used for deduction only if exactly one of its
 * functions matches. */
static struct function *sole_deducible(const struct deduction *deduction,
                                       const struct type *pattern,
                                       const struct expression *overloads)
{
    struct checker *checker = deduction->checker;
    const struct entity_list *entities = &overloads->overloads->entities;
    struct function *sole = NULL;
    if (entities->count == 1 || overloads->overloads->template_arguments)
        return overloads_single(checker, overloads);
    ARRAY_FOR_EACH(entity, entities) {
        if ((*entity)->kind != ENTITY_FUNCTION)
            return NULL;
    }
    ARRAY_FOR_EACH(entity, entities) {
        struct deduction trial = *deduction;
        trial.arguments = ARENA_NEW_ARRAY(checker->arena, struct template_argument, trial.count);
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        bool fits = deduce_from_value(&trial, pattern,
                                      overloads_chosen(checker, overloads, (*entity)->function));
        if (error_trap_end_sfinae(checker, &trap) || !fits)
            continue;
        if (sole)
            return NULL;
        sole = (*entity)->function;
    }
    return sole;
}

/* A braced list such as `{1, 2}` deduces an initializer_list or an array. For any other parameter
 * it is a non-deduced context. */
static bool deduce_from_braces(struct deduction *deduction, const struct type *pattern,
                               const struct expression *braces)
{
    pattern = type_referred(pattern);
    const struct type *element =
        pattern->kind == TYPE_ARRAY ? pattern->target : type_initializer_list_element(pattern);
    for (uint32_t i = 0; element && i < braces->list.count; i++) {
        if (!deduce_from_value(deduction, element->unqualified, braces->list.items[i]))
            return false;
    }
    return pattern->kind != TYPE_ARRAY || !pattern->arguments ||
           deduce_length(deduction, pattern,
                         type_array(&deduction->checker->types, element, braces->list.count));
}

static bool deduce_from_value(struct deduction *deduction, const struct type *pattern,
                              struct expression *value)
{
    struct type_table *types = &deduction->checker->types;
    if (!has_something_to_deduce(deduction, pattern))
        return true;
    if (value->kind == EXPRESSION_BRACES)
        return deduce_from_braces(deduction, pattern, value);
    if (value->kind == EXPRESSION_OVERLOADS) {
        struct function *function = sole_deducible(deduction, pattern, value);
        if (!function)
            return true;
        value = overloads_chosen(deduction->checker, value, function);
    }

    const struct type *type = value->type;
    if (!type_is_reference(pattern))
        return deduce_type(deduction, pattern->unqualified, type_decayed(types, type));
    const struct type *target = pattern->target;
    bool forwards = pattern->kind == TYPE_RVALUE_REFERENCE && target->qualifiers == 0 &&
                    (target->kind == TYPE_PARAMETER || target->kind == TYPE_AUTO);
    if (forwards && value->category == CATEGORY_LVALUE)
        type = type_reference(types, TYPE_LVALUE_REFERENCE, type);
    return deduce_type(deduction, target, type);
}

bool deduce_call(struct deduction *deduction, const struct type *function,
                 struct expression_list arguments)
{
    const struct argument_list *parameters = function->arguments;
    for (uint32_t i = 0; i < parameters->count && i < arguments.count; i++) {
        const struct type *pattern = parameters->items[i].type;
        if (!parameters->items[i].is_expansion) {
            if (!deduce_from_value(deduction, pattern, arguments.items[i]))
                return false;
            continue;
        }
        struct expansion expansion = expansion_begin(deduction);
        for (uint32_t j = i; i + 1 == parameters->count && j < arguments.count; j++) {
            struct deduction element = expansion_element(&expansion);
            if (!deduce_from_value(&element, pattern, arguments.items[j]) ||
                !expansion_add(&expansion, &element))
                return false;
        }
        return expansion_finish(&expansion);
    }
    return true;
}

static const struct type *replace_auto(struct type_table *types, const struct type *pattern,
                                       const struct type *type)
{
    if (pattern->kind == TYPE_AUTO)
        return type_qualified(types, type, pattern->qualifiers);
    return type_with_target(types, pattern, replace_auto(types, pattern->target, type));
}

const struct type *deduce_auto(struct checker *checker, const struct type *pattern,
                               struct expression *initialiser)
{
    if (expression_is_error(initialiser))
        return type_basic(TYPE_ERROR);
    if (pattern->kind == TYPE_DECLTYPE_AUTO)
        return expression_declared_type(checker, initialiser);

    struct deduction deduction = deduction_begin(checker, NULL, false);
    if (initialiser->kind == EXPRESSION_BRACES && type_referred(pattern)->kind == TYPE_AUTO) {
        const struct type *element = type_basic(TYPE_AUTO);
        bool agrees = initialiser->list.count > 0;
        ARRAY_FOR_EACH(item, &initialiser->list)
            agrees &= deduce_from_value(&deduction, element, *item);
        if (agrees && deduction.arguments[0].kind == ARGUMENT_TYPE)
            return replace_auto(
                &checker->types, pattern,
                type_initializer_list(checker, deduction.arguments[0].type, initialiser->token));
    } else if (deduce_from_value(&deduction, pattern, initialiser) &&
               deduction.arguments[0].kind == ARGUMENT_TYPE) {
        return replace_auto(&checker->types, pattern, deduction.arguments[0].type);
    }
    report_error(checker, initialiser->token, "'%s' cannot be deduced from '%s'",
                 checker_spell(checker, pattern), checker_spell(checker, initialiser->type));
    return type_basic(TYPE_ERROR);
}
