/* `condition ? a : b` (C++17 [expr.cond]). The two arms must be brought to one type and category.
 */
#include "frontend/check/calls/calls.h"

/* `from` as the other arm's kind of thing, or NULL if it does not convert to that. */
static struct expression *match_arm(struct checker *checker, struct expression *from,
                                    const struct expression *to)
{
    const struct type *type = to->type;
    bool is_related = type_base_distance(checker, from->type, type) >= 0;
    bool loses_qualifiers = from->type->qualifiers & ~type->qualifiers & QUALIFIERS_CV;
    if (is_related && from->category == to->category && expression_is_glvalue(to) &&
        !loses_qualifiers) {
        if (type->kind == TYPE_RECORD)
            from = expression_base(checker, from, type->record);
        return expression_viewed(checker, from, type, to->category);
    }
    if (is_related || (from->type->kind != TYPE_RECORD && type->kind != TYPE_RECORD) ||
        type_base_distance(checker, type, from->type) >= 0) {
        return is_related && type->kind == TYPE_RECORD && from->type->record != type->record
                   ? initialise_copy(checker, type->unqualified, from)
                   : NULL;
    }
    type = type_decayed(&checker->types, type);
    return conversion_exists(checker, from, type) ? initialise_copy(checker, type, from) : NULL;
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

/* Makes both arms prvalues of one type. */
static bool meet_as_values(struct checker *checker, struct expression **a, struct expression **b)
{
    const struct type *type = (*a)->type->unqualified;
    if (type->kind == TYPE_RECORD && type == (*b)->type->unqualified) {
        *a = initialise_copy(checker, type, *a);
        *b = initialise_copy(checker, type, *b);
        return true;
    }
    struct expression *first = convert_to_scalar(checker, *a, NULL);
    struct expression *second = convert_to_scalar(checker, *b, NULL);
    if (!first || !second)
        return false;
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
        struct expression *first = match_arm(checker, if_true, if_false);
        struct expression *second = match_arm(checker, if_false, if_true);
        /* If each converts to the other, as a half and a float do, the scalar is taken. */
        if (first && (!second || if_false->type->kind != TYPE_RECORD))
            if_true = first;
        else if (second)
            if_false = second;
    }
    bool is_object = if_true->type == if_false->type && if_true->category == if_false->category &&
                     expression_is_glvalue(if_true) && !expression_bit_field(if_true) &&
                     !expression_bit_field(if_false);
    if (is_object || meet_as_values(checker, &if_true, &if_false))
        return expression_choice(checker, condition, if_true, if_false, token);
    return expression_fail(checker, token, "the two sides of '?:' differ in type: '%s' and '%s'",
                           checker_spell(checker, if_true->type),
                           checker_spell(checker, if_false->type));
}
