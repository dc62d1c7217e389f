/* The built-in `<=>` (C++20 [expr.spaceship]), and the orderings that it gives. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

enum strength { PARTIAL, WEAK, STRONG };

static const struct type *ordering_type(struct checker *checker, enum strength strength,
                                        const struct token *token)
{
    static const char *const names[] = {"partial_ordering", "weak_ordering", "strong_ordering"};
    const struct entity *entity = lookup_in_std(checker, names[strength]);
    if (entity && entity->kind == ENTITY_TYPE)
        return entity->type;
    return expression_fail(checker, token, "'<=>' needs #include <compare>")->type;
}

const struct type *ordering_common(struct checker *checker, const struct type *a,
                                   const struct type *b, const struct token *token)
{
    enum strength strength = PARTIAL;
    while (strength < STRONG && a != ordering_type(checker, strength, token) &&
           b != ordering_type(checker, strength, token))
        strength++;
    return ordering_type(checker, strength, token);
}

struct expression *ordering_named(struct checker *checker, const struct type *ordering,
                                  const char *name, const struct token *token)
{
    struct entity_list found = {0};
    if (ordering->kind == TYPE_RECORD && record_open(checker, ordering->record, token))
        found = lookup_member(checker, ordering->record, checker_name(checker, "%s", name));
    if (found.count > 0)
        return initialise_copy(checker, ordering,
                               expression_of_entity(checker, found.items[0], token));
    return type_is_error(ordering) ? expression_error(checker)
                                   : expression_fail(checker, token, "'%s' is not an ordering",
                                                     checker_spell(checker, ordering));
}

struct expression *compare_three_ways(struct checker *checker, struct expression *left,
                                      struct expression *right, const struct token *token)
{
    static const struct {
        enum token_kind test;
        const char *name;
    } outcomes[] = {{TOKEN_GREATER, "greater"}, {TOKEN_LESS, "less"}, {TOKEN_EQUAL, "equivalent"}};
    bool is_partial = type_is_floating(left->type) || type_is_floating(right->type);
    const struct type *type = ordering_type(checker, is_partial ? PARTIAL : STRONG, token);
    struct variable *a = hidden_variable(checker, left), *b = hidden_variable(checker, right);
    struct expression *result =
        ordering_named(checker, type, is_partial ? "unordered" : "greater", token);
    for (size_t i = !is_partial; i < COUNT_OF(outcomes); i++)
        result = expression_choice(
            checker,
            arithmetic_binary(checker, outcomes[i].test, hidden_value(checker, a),
                              hidden_value(checker, b), token),
            ordering_named(checker, type, outcomes[i].name, token), result, token);
    return expression_let(checker, a, expression_let(checker, b, result));
}
