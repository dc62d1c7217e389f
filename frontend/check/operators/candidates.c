/* The built-in operators, as candidates in overload resolution (C++17 [over.built]).
 *
 * The standard lists one for every pair of arithmetic types and for every pointer type. As GCC
 * does, we make only those for the types that the operands have, or that their conversion functions
 * give:
 *
 *     struct Ratio { operator double(); } r;      r * 2      =>      operator*(double, int)
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

struct type_list ARRAY_OF(const struct type *);

/* The types that an operand has or converts to. An lvalue is listed as a reference. */
static struct type_list types_of(struct checker *checker, const struct expression *operand)
{
    struct type_list types = {0};
    if (operand->type->kind != TYPE_RECORD) {
        ARRAY_PUSH(checker->arena, &types,
                   operand->category == CATEGORY_LVALUE
                       ? type_reference(&checker->types, TYPE_LVALUE_REFERENCE, operand->type)
                       : operand->type);
        return types;
    }
    struct function *lambda =
        lambda_as_function(checker, operand->type->record, NULL, operand->token);
    if (lambda)
        ARRAY_PUSH(checker->arena, &types, function_value_type(checker, lambda));
    struct function_list converters = conversion_functions_of(checker, operand, NULL);
    ARRAY_FOR_EACH(converter, &converters)
        ARRAY_PUSH(checker->arena, &types, (*converter)->type->target);
    return types;
}

/* `second` is NULL for a unary operator. One that the user has declared too is left out. */
static void add(struct resolution *resolution, const struct type *first, const struct type *second)
{
    struct checker *checker = resolution->checker;
    const struct type *type = type_function(&checker->types, type_basic(TYPE_VOID),
                                            (const struct type *[]){first, second}, second ? 2 : 1);
    ARRAY_FOR_EACH(other, &resolution->candidates) {
        if (other->function && !other->function->template && !other->function->has_this &&
            other->function->type->arguments == type->arguments)
            return;
    }
    struct function model = {checker_name(checker, "<built-in>"),
                             resolution->token,
                             type,
                             type,
                             checker->global,
                             .is_built_in = true};
    resolution_add_function(resolution, arena_copy(checker->arena, &model, sizeof model));
}

static bool can_be_changed(const struct type *type)
{
    return type->kind == TYPE_LVALUE_REFERENCE && !(type->target->qualifiers & QUALIFIER_CONST) &&
           (type->target->kind == TYPE_POINTER ||
            (type_is_arithmetic(type->target) && type->target->kind != TYPE_ENUM));
}

static bool takes_only_integers(enum token_kind operation)
{
    return operation == TOKEN_TILDE || operator_is_for_integers(operation);
}

static bool takes_number(enum token_kind operation, const struct type *type)
{
    return takes_only_integers(operation) ? type_is_integral(type) : type_is_arithmetic(type);
}

static bool points_to_object(const struct type *type)
{
    return type->kind == TYPE_POINTER && type->target->kind != TYPE_VOID &&
           type->target->kind != TYPE_FUNCTION;
}

static void add_unary(struct resolution *resolution, enum token_kind operation,
                      const struct type *given)
{
    const struct type *type = type_decayed(&resolution->checker->types, type_referred(given));
    if (operation == TOKEN_INCREMENT || operation == TOKEN_DECREMENT) {
        if (can_be_changed(given))
            add(resolution, given, resolution->operands.count > 1 ? type_basic(TYPE_INT) : NULL);
    } else if (type->kind == TYPE_POINTER
                   ? operation == TOKEN_PLUS ||
                         (operation == TOKEN_STAR && type->target->kind != TYPE_VOID)
                   : operation != TOKEN_STAR && takes_number(operation, type)) {
        add(resolution, type_promoted(type), NULL);
    }
}

/* Adds the candidates whose two parameters have the same pointer or enumeration type, for
 * comparisons and `?:`. */
static void add_alike(struct resolution *resolution, enum token_kind operation,
                      const struct type *a, const struct type *b)
{
    bool has_null =
        resolution->operands.items[0]->is_null_pointer_constant ||
        resolution->operands.items[1]->is_null_pointer_constant ||
        (operation != TOKEN_QUESTION && (a->kind == TYPE_NULLPTR || b->kind == TYPE_NULLPTR));
    if (a->kind != b->kind && !has_null)
        return;
    const struct type *common =
        a->kind == TYPE_POINTER && b->kind == TYPE_POINTER
            ? common_type(resolution->checker,
                          expression_declval(resolution->checker, a, resolution->token),
                          expression_declval(resolution->checker, b, resolution->token))
            : NULL;
    const struct type *const both[] = {common ? common : a, common ? common : b};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        if (type_is_scalar(both[i]) &&
            (!type_is_arithmetic(both[i]) || both[i]->kind == TYPE_ENUM) &&
            (both[i]->kind != TYPE_NULLPTR || !both[!i]->target))
            add(resolution, both[i], both[i]);
    }
}

static void add_binary(struct resolution *resolution, enum token_kind operation,
                       const struct type *left, const struct type *right)
{
    struct type_table *types = &resolution->checker->types;
    const struct type *a = type_decayed(types, type_referred(left)),
                      *b = type_decayed(types, type_referred(right));
    const struct type *distance = type_basic(TYPE_LONG), *target = NULL;
    if (operator_is_compound_assignment(operation)) {
        if (!can_be_changed(left))
            return;
        operation = operator_without_assignment(operation);
        target = left;
    }
    bool is_symmetric = operation == TOKEN_PLUS || operation == TOKEN_LEFT_BRACKET;
    bool compares = operation == TOKEN_SPACESHIP || operation == TOKEN_QUESTION ||
                    operator_is_comparison(operation);
    bool are_one_enumeration = compares && a == b && a->kind == TYPE_ENUM;
    if (operation != TOKEN_LEFT_BRACKET && !are_one_enumeration && takes_number(operation, a) &&
        takes_number(operation, b))
        add(resolution, target ? target : type_promoted(a), type_promoted(b));
    else if (compares)
        add_alike(resolution, operation, a, b);
    else if ((is_symmetric || operation == TOKEN_MINUS) && points_to_object(a) &&
             type_is_integral(b))
        add(resolution, target ? target : a, distance);
    else if (is_symmetric && !target && type_is_integral(a) && points_to_object(b))
        add(resolution, distance, b);
    else if (operation == TOKEN_MINUS && !target && points_to_object(a) && points_to_object(b))
        add_alike(resolution, operation, a, b);
}

void resolution_add_built_in(struct resolution *resolution, enum token_kind operation)
{
    const struct expression_list *operands = &resolution->operands;
    const struct type *truth = type_basic(TYPE_BOOL);
    if (operation == TOKEN_NOT || operation == TOKEN_AND || operation == TOKEN_OR) {
        add(resolution, truth, operands->count > 1 ? truth : NULL);
        return;
    }
    struct type_list left = types_of(resolution->checker, operands->items[0]);
    if (operands->count == 1 || operation == TOKEN_INCREMENT || operation == TOKEN_DECREMENT) {
        ARRAY_FOR_EACH(type, &left)
            add_unary(resolution, operation, *type);
        return;
    }

    /* An operand may have only a conversion template, which gives whatever the other needs. */
    struct type_list right = types_of(resolution->checker, operands->items[1]);
    left = left.count > 0 ? left : right;
    right = right.count > 0 ? right : left;
    ARRAY_FOR_EACH(a, &left) {
        ARRAY_FOR_EACH(b, &right)
            add_binary(resolution, operation, *a, *b);
    }
}

void resolution_convert_operands(const struct resolution *resolution,
                                 const struct candidate *built_in)
{
    struct checker *checker = resolution->checker;
    for (uint32_t i = 0; i < resolution->operands.count; i++) {
        struct expression **operand = &resolution->operands.items[i];
        struct function *converter = built_in->conversions[i].function;
        const struct type *type = type_parameter(built_in->function->type, i);
        /* With no second standard conversion (C++17 [over.match.oper] 7). */
        if (converter && converter->has_this)
            *operand = call_function(checker, converter, *operand, (struct expression_list){0},
                                     true, (*operand)->token);
        else if ((*operand)->type->kind == TYPE_RECORD)
            *operand = initialise_copy(checker, type, *operand);
    }
}
