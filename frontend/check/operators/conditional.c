/* `condition ? a : b` (C++17 [expr.cond]). The two arms must be brought to one type and category.
 */
#include "frontend/check/calls/calls.h"

/* The type that `from` converts to so as to match the other arm, or NULL (C++17 [expr.cond] 4). */
static const struct type *matching_type(struct checker *checker, struct expression *from,
                                        const struct expression *to)
{
    struct type_table *types = &checker->types;
    if (expression_is_glvalue(to)) {
        const struct type *reference = type_reference(
            types, to->category == CATEGORY_LVALUE ? TYPE_LVALUE_REFERENCE : TYPE_RVALUE_REFERENCE,
            to->type);
        struct conversion conversion =
            conversion_find(checker, from, reference, USER_CONVERSIONS_IMPLICIT);
        const struct function *function = conversion.function;
        const struct expression *source =
            function ? expression_declval(checker, function->type->target, from->token) : from;
        if (conversion.form != CONVERSION_NONE && source->category == to->category &&
            type_base_distance(checker, source->type, to->type) >= 0)
            return reference;
    }
    if (from->type->kind != TYPE_RECORD && to->type->kind != TYPE_RECORD)
        return NULL;
    if (type_base_distance(checker, from->type, to->type) >= 0)
        return from->type->qualifiers & ~to->type->qualifiers & QUALIFIERS_CV ? NULL : to->type;
    const struct type *type =
        to->type->kind == TYPE_RECORD ? to->type : type_decayed(types, to->type);
    return type_base_distance(checker, to->type, from->type) < 0 &&
                   conversion_exists(checker, from, type)
               ? type
               : NULL;
}

static struct expression *convert_arm(struct checker *checker, struct expression *arm,
                                      const struct type *type)
{
    if (type_is_reference(type) && type->target->unqualified == arm->type->unqualified)
        return expression_viewed(checker, arm, type->target, arm->category);
    if (type->kind == TYPE_RECORD && type_base_distance(checker, arm->type, type) > 0 &&
        !access_check_base(checker, arm->type->record, type->record, arm->token))
        return expression_error(checker);
    struct expression *converted = expression_copy(
        checker, expression_result(checker, type, initialise_copy(checker, type, arm)));
    if (type->kind == TYPE_RECORD && !expression_is_error(converted))
        converted->type = type;
    return converted;
}

/* An arm that throws takes the other's type. */
static bool adopt_type(struct checker *checker, struct expression *problem,
                       struct expression **other)
{
    if (problem->kind != EXPRESSION_PROBLEM)
        return false;
    *other = expression_value(checker, *other);
    problem->type = (*other)->type;
    problem->category = (*other)->category;
    return true;
}

/* Converts both arms to prvalues of one type. */
static bool meet_as_values(struct checker *checker, struct expression **a, struct expression **b,
                           const struct token *token)
{
    const struct type *type = (*a)->type;
    if (type->kind == TYPE_RECORD && type == (*b)->type) {
        *a = convert_arm(checker, *a, type);
        *b = convert_arm(checker, *b, type);
        return true;
    }
    struct resolution resolution = {checker, token, expression_pair(checker, *a, *b),
                                    .is_operator = true};
    if (type->kind == TYPE_RECORD || (*b)->type->kind == TYPE_RECORD) {
        resolution_add_built_in(&resolution, TOKEN_QUESTION);
        const struct candidate *best = resolution_best(&resolution);
        if (!best)
            return false;
        resolution_convert_operands(&resolution, best);
    }
    struct expression *first = expression_value(checker, resolution.operands.items[0]);
    struct expression *second = expression_value(checker, resolution.operands.items[1]);
    type = first->type;
    if (type != second->type && !expression_is_error(first) && !expression_is_error(second))
        type = common_type(checker, first, second);
    if (!type)
        return false;
    *a = convert_scalar(checker, first, type);
    *b = convert_scalar(checker, second, type);
    return true;
}

struct expression *operator_conditional(struct checker *checker, struct expression *condition,
                                        struct expression *if_true, struct expression *if_false,
                                        const struct token *token)
{
    condition = convert_to_bool(checker, condition);
    if (expression_is_error(if_true) || expression_is_error(if_false) ||
        adopt_type(checker, if_true, &if_false) || adopt_type(checker, if_false, &if_true) ||
        (if_true->type->kind == TYPE_VOID && if_false->type->kind == TYPE_VOID))
        return expression_choice(checker, condition, if_true, if_false, token);

    if (if_true->type != if_false->type) {
        const struct type *first = matching_type(checker, if_true, if_false);
        const struct type *second = matching_type(checker, if_false, if_true);
        if (first && second)
            return expression_fail(
                checker, token, "'?:' is ambiguous: '%s' and '%s' each convert to the other",
                checker_spell(checker, if_true->type), checker_spell(checker, if_false->type));
        if_true = first ? convert_arm(checker, if_true, first) : if_true;
        if_false = second ? convert_arm(checker, if_false, second) : if_false;
    }
    bool is_object = if_true->type == if_false->type && if_true->category == if_false->category &&
                     expression_is_glvalue(if_true) && !expression_bit_field(if_true) &&
                     !expression_bit_field(if_false);
    if (is_object || meet_as_values(checker, &if_true, &if_false, token))
        return expression_choice(checker, condition, if_true, if_false, token);
    return expression_fail(checker, token, "the two sides of '?:' differ in type: '%s' and '%s'",
                           checker_spell(checker, if_true->type),
                           checker_spell(checker, if_false->type));
}
