/* Overload resolution (C++17 [over.match]). Each candidate gets a conversion for each operand. One
 * is best if it is no worse than any other for any operand, and better somewhere. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

#include <string.h>

/* C++17 [over.match.funcs] 4 and 5. */
struct conversion conversion_of_object(struct checker *checker, const struct expression *object,
                                       const struct function *function)
{
    if (!function->has_this || function->role == FUNCTION_DESTRUCTOR)
        return (struct conversion){.matches_any_object = true};
    unsigned qualifiers = function->type->this_qualifiers;
    bool is_lvalue = object->category == CATEGORY_LVALUE;
    struct conversion conversion = {
        .target =
            type_qualified(&checker->types, object->type->unqualified, qualifiers & QUALIFIERS_CV),
        .binding = qualifiers & QUALIFIER_RVALUE   ? BINDS_PREFERRED
                   : qualifiers & QUALIFIER_LVALUE ? BINDS_OTHER
                                                   : BINDS_NOTHING};
    bool category_fits = is_lvalue
                             ? !(qualifiers & QUALIFIER_RVALUE)
                             : !(qualifiers & QUALIFIER_LVALUE) || (qualifiers & QUALIFIER_CONST);
    if (!category_fits || (object->type->qualifiers & ~qualifiers & QUALIFIERS_CV))
        conversion.form = CONVERSION_NONE;
    return conversion;
}

/* An inherited member operator competes with non-members, so the conversion of its object to the
 * base class is ranked too. */
static void rank_inherited_object(struct checker *checker, struct conversion *conversion,
                                  const struct type *object, const struct function *function)
{
    int distance = type_base_distance(checker, object, function->record->type);
    if (distance > 0 && !scope_find(object->record->scope, function->name)) {
        conversion->rank = RANK_CONVERSION;
        conversion->base_distance = distance;
    }
}

static uint32_t first_argument(const struct resolution *resolution, const struct scope *home)
{
    return resolution->has_object && (home->record || !resolution->is_operator);
}

static void find_conversions(struct resolution *resolution, struct candidate *candidate)
{
    struct checker *checker = resolution->checker;
    const struct function *function = candidate->function;
    const struct expression_list *operands = &resolution->operands;
    uint32_t first = candidate->first_argument, count = operands->count - first;
    uint32_t parameter_count = type_parameter_count(function->type);
    if (count < function_required_count(function) ||
        (count > parameter_count && !function->type->is_variadic)) {
        candidate->viability = NONVIABLE_COUNT;
        return;
    }
    enum user_conversions allowed =
        resolution->forbids_user_conversions ? USER_CONVERSIONS_NONE : USER_CONVERSIONS_IMPLICIT;
    candidate->conversions =
        resolution->spare ? resolution->spare
                          : ARENA_NEW_ARRAY(checker->arena, struct conversion, operands->count);
    resolution->spare = NULL;
    for (uint32_t i = 0; i < operands->count; i++) {
        struct conversion *conversion = &candidate->conversions[i];
        if (i < first)
            *conversion = conversion_of_object(checker, operands->items[0], function);
        else if (i - first < parameter_count)
            *conversion = conversion_find(checker, operands->items[i],
                                          type_parameter(function->type, i - first), allowed);
        else
            *conversion = (struct conversion){.form = CONVERSION_ELLIPSIS};
        if (i < first && resolution->is_operator)
            rank_inherited_object(checker, conversion, operands->items[0]->type, function);
        if (conversion->form == CONVERSION_NONE) {
            candidate->viability = NONVIABLE_OPERAND;
            candidate->nonviable_operand = i;
            resolution->spare = candidate->conversions;
            return;
        }
    }
}

struct candidate *resolution_add_function(struct resolution *resolution, struct function *function)
{
    if (resolution->excludes_explicit && (function->attributes.keywords & KEYWORD_BIT(EXPLICIT)))
        return NULL;
    /* C++17 [class.copy.ctor] 10: a defaulted move that is deleted is not a candidate. */
    if (function->is_defaulted && function->is_deleted &&
        (function->special == SPECIAL_MOVE_CONSTRUCTOR ||
         function->special == SPECIAL_MOVE_ASSIGNMENT))
        return NULL;
    ARRAY_FOR_EACH(other, &resolution->candidates) {
        if (other->function == function)
            return other;
    }
    struct candidate candidate = {function, function->token,
                                  .first_argument = first_argument(resolution, function->home)};
    find_conversions(resolution, &candidate);
    ARRAY_PUSH(resolution->checker->arena, &resolution->candidates, candidate);
    return &ARRAY_LAST(&resolution->candidates);
}

static void add_template(struct resolution *resolution, const struct entity *entity)
{
    struct checker *checker = resolution->checker;
    uint32_t first = first_argument(resolution, entity->template->home);
    struct expression_list arguments = expressions_from(resolution->operands, first);
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    struct function *function = template_for_call(
        checker, entity->template, resolution->template_arguments, arguments, resolution->token);
    const struct failure *failure = error_trap_end_sfinae(checker, &trap);

    /* C++17 [class.copy.ctor] 5: a template never gives `X(X)`. */
    bool takes_itself = function && function->role == FUNCTION_CONSTRUCTOR &&
                        type_parameter_count(function->type) == 1 &&
                        type_parameter(function->type, 0) == function->record->type;
    if (function && !failure && !takes_itself)
        resolution_add_function(resolution, function);
    else if (failure)
        ARRAY_PUSH(checker->arena, &resolution->candidates,
                   (struct candidate){NULL, entity->token, .viability = NONVIABLE_TEMPLATE,
                                      .failure = failure});
}

void resolution_add(struct resolution *resolution, struct entity_list entities)
{
    enum { MOST_NONVIABLE = 128 }; /* non-viable candidates are kept only for error messages */
    ARRAY_FOR_EACH(entity, &entities) {
        if ((*entity)->kind == ENTITY_FUNCTION && !resolution->template_arguments)
            resolution_add_function(resolution, (*entity)->function);
        else if ((*entity)->kind == ENTITY_TEMPLATE && entity_is_callable(*entity))
            add_template(resolution, *entity);
        if (resolution->candidates.count > MOST_NONVIABLE &&
            ARRAY_LAST(&resolution->candidates).viability != VIABLE)
            resolution->candidates.count--;
    }
}

/* The system's headers and the device library offer many of the same functions, and a user may
 * write one more. Where the language sees a tie, we take the device's, and then the user's. */
static int preference(const struct function *function)
{
    return 2 * function_is_for_device(function) + !token_is_system(function->token);
}

static bool may_repeat_others(const struct function *function)
{
    return token_is_system(function->token) && !function->token->location.file->is_cccl;
}

static int break_tie(struct checker *checker, const struct function *a, const struct function *b,
                     uint32_t argument_count)
{
    int order = (b->template != NULL) - (a->template != NULL);
    if (order == 0 && a->template)
        order = template_compare(checker, a, b, argument_count);
    if (order == 0 && a->template)
        order = a->template->guide_rank - b->template->guide_rank;

    /* A class's own member hides the one that `using Base::f` brought in. */
    if (order == 0 && a->record && b->record && a->record != b->record &&
        a->name != checker->names.conversion && a->type->arguments == b->type->arguments)
        order = (type_base_distance(checker, a->record->type, b->record->type) > 0) -
                (type_base_distance(checker, b->record->type, a->record->type) > 0);
    if (order == 0 && !a->is_built_in && !b->is_built_in &&
        (may_repeat_others(a) || may_repeat_others(b)))
        order = preference(a) - preference(b);
    return order;
}

/* Positive if `a` is the better, and negative if `b` is (C++17 [over.match.best]). */
static int compare(const struct resolution *resolution, const struct candidate *a,
                   const struct candidate *b)
{
    bool a_wins = false, b_wins = false;
    for (uint32_t i = 0; i < resolution->operands.count; i++) {
        int order = conversion_compare(&a->conversions[i], &b->conversions[i]);
        a_wins |= order > 0;
        b_wins |= order < 0;
    }
    /* As in GCC, a comparison that is ambiguous with its own reversed form (C++20) is taken as
     * written. */
    if (a_wins && b_wins && a->function->type->arguments == b->function->type->arguments)
        return (b->rewriting == REVERSED) - (a->rewriting == REVERSED);
    if (a_wins || b_wins)
        return a_wins - b_wins;
    int order = conversion_compare(&a->result, &b->result);
    if (order == 0 && (a->rewriting == REVERSED) == (b->rewriting == REVERSED))
        order = break_tie(resolution->checker, a->function, b->function,
                          resolution->operands.count - a->first_argument);
    else if (order == 0)
        order = (b->function->template != NULL) - (a->function->template != NULL);
    return order ? order : (int)b->rewriting - (int)a->rewriting;
}

const struct candidate *resolution_best(struct resolution *resolution)
{
    const struct candidate *best = NULL;
    ARRAY_FOR_EACH(candidate, &resolution->candidates) {
        if (candidate->viability == VIABLE && (!best || compare(resolution, candidate, best) > 0))
            best = candidate;
    }
    resolution->is_ambiguous = false;
    ARRAY_FOR_EACH(candidate, &resolution->candidates) {
        if (candidate->viability == VIABLE && candidate != best &&
            compare(resolution, best, candidate) <= 0)
            resolution->is_ambiguous = true;
    }
    return resolution->is_ambiguous ? NULL : best;
}

static const char *why_not_viable(const struct resolution *resolution,
                                  const struct candidate *candidate)
{
    struct checker *checker = resolution->checker;
    if (candidate->viability == NONVIABLE_TEMPLATE)
        return failure_message(candidate->failure);
    const struct type *type = candidate->function->type;
    uint32_t first = candidate->first_argument, index = candidate->nonviable_operand;
    if (candidate->viability == NONVIABLE_COUNT) {
        uint32_t given = resolution->operands.count - first,
                 least = function_required_count(candidate->function);
        uint32_t count = given < least ? least : type_parameter_count(type);
        const char *bound = least == type_parameter_count(type) && !type->is_variadic ? ""
                            : given < least                                           ? "at least "
                                                                                      : "at most ";
        return arena_format(checker->arena, "it takes %s%u argument%s, not %u", bound, count,
                            count == 1 ? "" : "s", given);
    }
    const struct expression *operand = resolution->operands.items[index];
    const char *given = checker_spell(checker, operand->type);
    if (index < first)
        return arena_format(checker->arena, "it cannot be called on a '%s'", given);
    const struct type *wanted = type_parameter(type, index - first);
    bool is_temporary =
        wanted->kind == TYPE_LVALUE_REFERENCE && operand->category != CATEGORY_LVALUE;
    return arena_format(checker->arena, "argument %u is %s'%s', which does not convert to '%s'",
                        index - first + 1, is_temporary ? "a temporary " : "", given,
                        checker_spell(checker, wanted));
}

static const char *operand_types(const struct resolution *resolution)
{
    const char *text = "";
    for (uint32_t i = resolution->has_object && !resolution->is_operator;
         i < resolution->operands.count; i++)
        text =
            arena_format(resolution->checker->arena, "%s%s%s", text, *text ? ", " : "",
                         checker_spell(resolution->checker, resolution->operands.items[i]->type));
    return text;
}

struct expression *resolution_report(const struct resolution *resolution, const char *what)
{
    enum { MOST_NOTES = 8 };
    struct checker *checker = resolution->checker;
    ARRAY_FOR_EACH(operand, &resolution->operands) {
        if (resolution->is_operator && (*operand)->type->kind == TYPE_RECORD &&
            (*operand)->type->record->complex_element)
            return expression_unsupported(
                checker, resolution->token,
                "arithmetic on _Complex is not supported in device code; use cuComplex.h");
    }
    bool are_for_host = resolution->candidates.count > 0 && !resolution->is_operator;
    ARRAY_FOR_EACH(candidate, &resolution->candidates)
        are_for_host &= candidate->function && !function_runs_on_device(candidate->function);
    if (are_for_host && !checker->context.is_unevaluated)
        return expression_fail(checker, resolution->token,
                               "'%s' is a host function, which device code cannot call", what);
    if (resolution->candidates.count == 1 && !resolution->is_operator) {
        const struct candidate *sole = resolution->candidates.items;
        const struct token *token = sole->viability == NONVIABLE_OPERAND
                                        ? resolution->operands.items[sole->nonviable_operand]->token
                                        : resolution->token;
        report_error(checker, token, "cannot call '%s': %s", what,
                     why_not_viable(resolution, sole));
        report_note(checker, sole->token, "it is declared here");
        return expression_error(checker);
    }
    report_error(checker, resolution->token,
                 resolution->is_ambiguous ? "more than one '%s' fits (%s) equally well"
                                          : "no '%s' takes (%s)",
                 what, operand_types(resolution));

    /* The user's own candidates come first. */
    uint32_t shown = 0;
    for (int is_system = 0; is_system < 2; is_system++) {
        ARRAY_FOR_EACH(candidate, &resolution->candidates) {
            if (token_is_system(candidate->token) != is_system ||
                (candidate->viability == VIABLE) != resolution->is_ambiguous ||
                (is_system && resolution->is_operator && !resolution->is_ambiguous) ||
                shown++ >= MOST_NOTES)
                continue;
            const struct function *function = candidate->function;
            const char *name =
                !function ? what
                : function->is_built_in
                    ? arena_format(checker->arena, "built-in %s%s", what,
                                   checker_spell(checker, function->type) + strlen("void "))
                    : describe_function(checker->arena, function);
            if (resolution->is_ambiguous)
                report_note(checker, candidate->token, "candidate '%s'", name);
            else
                report_note(checker, candidate->token, "candidate '%s': %s", name,
                            why_not_viable(resolution, candidate));
        }
    }
    return expression_error(checker);
}

struct expression *expression_overloads(struct checker *checker, struct overloads overloads,
                                        const struct token *token)
{
    struct expression *node =
        expression_new(checker, EXPRESSION_OVERLOADS, type_basic(TYPE_OVERLOADS), token);
    node->category = CATEGORY_LVALUE;
    node->overloads = arena_copy(checker->arena, &overloads, sizeof overloads);
    return node;
}

/* The address of an overloaded function (C++17 [over.over]). With no target type, a template counts
 * only if its arguments are explicit. */
struct function *overloads_of_type(struct checker *checker, const struct expression *overloads,
                                   const struct type *type)
{
    const struct written_arguments *written = overloads->overloads->template_arguments;
    if (type && type->kind != TYPE_FUNCTION)
        return NULL;
    struct function *best = NULL;
    bool is_ambiguous = false;
    ARRAY_FOR_EACH(entity, &overloads->overloads->entities) {
        struct function *function =
            (*entity)->kind == ENTITY_FUNCTION && !written ? (*entity)->function : NULL;
        if ((*entity)->kind == ENTITY_TEMPLATE && !type && !written)
            return NULL;
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        if ((*entity)->kind == ENTITY_TEMPLATE)
            function =
                template_for_type(checker, (*entity)->template, written, type, overloads->token);
        if (function && type && functions_share_parameters(function->type, type))
            function_deduce_return_type(checker, function, overloads->token);
        error_trap_end_sfinae(checker, &trap);
        if (!function || function == best ||
            (type && !(functions_share_parameters(function->type, type) &&
                       type_gains_qualifiers(function_value_type(checker, function), type))))
            continue;
        int order = !best                          ? 1
                    : function->type == best->type ? break_tie(checker, function, best, UINT32_MAX)
                                                   : 0;
        is_ambiguous = order == 0 || (is_ambiguous && (order < 0 || !type));
        best = order > 0 ? function : best;
    }
    return is_ambiguous ? NULL : best;
}

struct function *overloads_single(struct checker *checker, const struct expression *overloads)
{
    return overloads_of_type(checker, overloads, NULL);
}

struct expression *overloads_chosen(struct checker *checker, const struct expression *overloads,
                                    struct function *function)
{
    if (!access_check(checker, overloads->overloads->named_in, member_of_function(function),
                      overloads->token))
        return expression_error(checker);
    if (function->has_this && overloads->overloads->may_be_member_pointer)
        return member_pointer_to(checker, entity_of_function(checker, function), overloads->token);
    return member_after_object(checker, overloads->overloads->object,
                               expression_function(checker, function, overloads->token));
}
