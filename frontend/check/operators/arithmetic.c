/* The built-in binary operators on scalars, and the usual arithmetic conversions, which give their
 * operands one type (C++17 [expr] 11). Pointer arithmetic is scaled here, so that lowering sees
 * only bytes:
 *
 *     p + i      =>      p + (long)i * sizeof *p
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

const struct type *type_promoted(const struct type *type)
{
    if (type->kind == TYPE_ENUM)
        return type_is_scoped_enum(type) ? type->unqualified : type->enumeration->promoted;
    if (type->kind == TYPE_CHAR32)
        return type_basic(TYPE_UNSIGNED);
    return type_is_integer(type) && type_ranks_below(type, type_basic(TYPE_INT))
               ? type_basic(TYPE_INT)
               : type->unqualified;
}

/* A bit-field promotes by its width, not by its type (C++17 [conv.prom] 5). */
const struct type *expression_promoted_type(const struct expression *value)
{
    const struct expression *place = value;
    while (place->kind == EXPRESSION_COMMA)
        place = place->operation.right;
    if (place->kind == EXPRESSION_LOAD)
        place = place->operand;
    else if (place->kind == EXPRESSION_UPDATE) /* after `bits++` too, as in nvcc */
        place = place->update.target;
    const struct field *field = expression_bit_field(place);
    if (!field || field->bit_width > 32 || !type_is_integer(value->type))
        return type_promoted(value->type);
    return type_basic(field->bit_width < 32 || type_is_signed(value->type) ? TYPE_INT
                                                                           : TYPE_UNSIGNED);
}

struct expression *expression_promoted(struct checker *checker, struct expression *value)
{
    return expression_converted(checker, value, expression_promoted_type(value));
}

static const struct type *common_arithmetic_type(const struct type *a, const struct type *b)
{
    /* If the higher type is signed, and no wider than the lower, unsigned one, the result is the
     * unsigned version of the higher. */
    const struct type *high = type_ranks_below(b, a) ? a : b, *low = high == a ? b : a;
    bool becomes_unsigned = type_is_integer(high) && type_is_signed(high) && !type_is_signed(low) &&
                            type_size(high) == type_size(low);
    return becomes_unsigned ? type_unsigned(high) : high;
}

/* The cv-combined type: each level has the qualifiers of both, and const is added above a level
 * that gains one. */
static const struct type *merge_qualifiers(struct type_table *types, const struct type *a,
                                           const struct type *b)
{
    const struct type *merged = a->unqualified;
    unsigned qualifiers = (a->qualifiers | b->qualifiers) & QUALIFIERS_CV;
    if (a->kind == TYPE_POINTER && b->kind == TYPE_POINTER && merged != b->unqualified) {
        const struct type *target = merge_qualifiers(types, a->target, b->target);
        return target ? type_qualified(types, type_pointer(types, target),
                                       qualifiers | QUALIFIER_CONST)
                      : NULL;
    }
    return merged == b->unqualified ? type_qualified(types, merged, qualifiers) : NULL;
}

static const struct type *common_pointer_type(struct checker *checker, const struct type *a,
                                              const struct type *b)
{
    struct type_table *types = &checker->types;
    if (type_loses_noexcept(a->target, b->target) || type_loses_noexcept(b->target, a->target))
        return a->target->exceptions == THROWS_NOTHING ? b : a;

    /* GCC allows a function pointer with a `void *`, but not in a SFINAE context. */
    if ((a->target->kind == TYPE_FUNCTION) != (b->target->kind == TYPE_FUNCTION) &&
        checker_in_sfinae_context(checker))
        return NULL;
    const struct type *target = merge_qualifiers(types, a->target, b->target);
    if (!target &&
        (a->target->kind == TYPE_VOID || type_base_distance(checker, b->target, a->target) > 0))
        target = type_qualified(types, a->target, b->target->qualifiers & QUALIFIERS_CV);
    if (!target &&
        (b->target->kind == TYPE_VOID || type_base_distance(checker, a->target, b->target) > 0))
        target = type_qualified(types, b->target, a->target->qualifiers & QUALIFIERS_CV);
    return target ? type_pointer(types, target) : NULL;
}

static bool is_null(const struct expression *value)
{
    return value->is_null_pointer_constant || value->type->kind == TYPE_NULLPTR;
}

const struct type *common_type(struct checker *checker, struct expression *a, struct expression *b)
{
    const struct type *first = a->type->unqualified, *second = b->type->unqualified;
    if (type_is_arithmetic(first) && type_is_arithmetic(second))
        return common_arithmetic_type(expression_promoted_type(a), expression_promoted_type(b));
    if (first == second)
        return type_is_scalar(first) ? first : NULL;
    if (first->kind == TYPE_POINTER && second->kind == TYPE_POINTER)
        return common_pointer_type(checker, first, second);
    if (first->kind == TYPE_MEMBER_POINTER && second->kind == TYPE_MEMBER_POINTER) {
        struct type_table *types = &checker->types;
        first = type_with_target(types, first,
                                 type_qualified(types, first->target, second->target->qualifiers));
        second = type_with_target(types, second,
                                  type_qualified(types, second->target, first->target->qualifiers));
    }
    if (first->kind == TYPE_MEMBER_POINTER || second->kind == TYPE_MEMBER_POINTER)
        return conversion_exists(checker, b, first) && first->target     ? first
               : conversion_exists(checker, a, second) && second->target ? second
                                                                         : NULL;
    if (is_null(b) && (first->kind == TYPE_POINTER || first->kind == TYPE_NULLPTR))
        return first;
    return is_null(a) && (second->kind == TYPE_POINTER || second->kind == TYPE_NULLPTR) ? second
                                                                                        : NULL;
}

static struct expression *long_operation(struct checker *checker, enum token_kind operation,
                                         struct expression *left, int64_t right)
{
    const struct type *type = type_basic(TYPE_LONG);
    left = expression_converted(checker, left, type);
    if (operation == TOKEN_STAR && left->kind == EXPRESSION_INTEGER)
        return expression_integer(checker, type, left->integer * (uint64_t)right, left->token);
    if (right == (operation == TOKEN_SHIFT_RIGHT ? 0 : 1))
        return left;
    return expression_operation(checker, EXPRESSION_BINARY, type, operation, left,
                                expression_integer(checker, type, (uint64_t)right, left->token),
                                left->token);
}

/* As in GCC and nvcc, arithmetic on a `void *` counts bytes, but not in a SFINAE context. Returns 0
 * after an error. */
static int64_t stride_of(struct checker *checker, const struct type *pointer,
                         const struct token *token)
{
    if (pointer->target->kind == TYPE_VOID && !checker_in_sfinae_context(checker)) {
        report_warning(checker, token, "arithmetic on a pointer to void counts bytes");
        return 1;
    }
    return type_complete(checker, pointer->target, token) ? (int64_t)type_size(pointer->target) : 0;
}

static struct expression *offset_pointer(struct checker *checker, struct expression *pointer,
                                         struct expression *index, int64_t sign,
                                         const struct token *token)
{
    int64_t stride = stride_of(checker, pointer->type, token);
    if (stride == 0)
        return expression_error(checker);
    return expression_operation(checker, EXPRESSION_BINARY, pointer->type, TOKEN_PLUS, pointer,
                                long_operation(checker, TOKEN_STAR, index, sign * stride), token);
}

static struct expression *subtract_pointers(struct checker *checker, struct expression *left,
                                            struct expression *right, const struct token *token)
{
    const struct type *type = type_basic(TYPE_LONG);
    int64_t stride = stride_of(checker, left->type, token);
    if (stride == 0)
        return expression_error(checker);
    struct expression *bytes = expression_operation(
        checker, EXPRESSION_BINARY, type, TOKEN_MINUS, expression_converted(checker, left, type),
        expression_converted(checker, right, type), token);

    /* The division is exact, so a shift does it. */
    return stride & (stride - 1) ? long_operation(checker, TOKEN_SLASH, bytes, stride)
                                 : long_operation(checker, TOKEN_SHIFT_RIGHT, bytes,
                                                  __builtin_ctzll((uint64_t)stride));
}

static struct expression *pointer_arithmetic(struct checker *checker, enum token_kind operation,
                                             struct expression *left, struct expression *right,
                                             const struct token *token)
{
    bool adds = operation == TOKEN_PLUS;
    if (left->type->kind == TYPE_POINTER && type_is_integral(right->type))
        return offset_pointer(checker, left, right, adds ? 1 : -1, token);
    if (adds && type_is_integral(left->type))
        return offset_pointer(checker, right, left, 1, token);
    if (!adds && left->type->kind == right->type->kind &&
        left->type->target->unqualified == right->type->target->unqualified)
        return subtract_pointers(checker, left, right, token);
    return NULL;
}

/* NULL if the operator does not take these types. */
static struct expression *apply(struct checker *checker, enum token_kind operation,
                                struct expression *left, struct expression *right,
                                const struct token *token)
{
    bool are_integers = type_is_integral(left->type) && type_is_integral(right->type);
    if (operation == TOKEN_SHIFT_LEFT || operation == TOKEN_SHIFT_RIGHT) {
        left = expression_promoted(checker, left);
        return are_integers
                   ? expression_operation(checker, EXPRESSION_BINARY, left->type, operation, left,
                                          expression_promoted(checker, right), token)
                   : NULL;
    }
    if (operator_is_additive(operation) &&
        (left->type->kind == TYPE_POINTER || right->type->kind == TYPE_POINTER))
        return pointer_arithmetic(checker, operation, left, right, token);

    const struct type *type = common_type(checker, left, right);
    bool compares = operator_is_comparison(operation);
    if (!type || !(compares ||
                   (operator_is_for_integers(operation) ? are_integers : type_is_arithmetic(type))))
        return NULL;
    if ((operation == TOKEN_SLASH || operation == TOKEN_PERCENT) && are_integers &&
        right->kind == EXPRESSION_INTEGER && right->integer == 0 &&
        !checker->context.scope->in_template)
        report_warning(checker, token, "division by zero");
    type = type_underlying(type);
    return expression_operation(checker, EXPRESSION_BINARY, compares ? type_basic(TYPE_BOOL) : type,
                                operation, convert_scalar(checker, left, type),
                                convert_scalar(checker, right, type), token);
}

struct expression *arithmetic_binary(struct checker *checker, enum token_kind operation,
                                     struct expression *left, struct expression *right,
                                     const struct token *token)
{
    if (expression_is_error(left) || expression_is_error(right))
        return expression_error(checker);
    struct expression *result = apply(checker, operation, left, right, token);
    if (result)
        return result;
    bool wants_fmod = operation == TOKEN_PERCENT &&
                      (type_is_floating(left->type) || type_is_floating(right->type));
    return expression_fail(checker, token, "'%s' cannot be applied to '%s' and '%s'%s",
                           token_kind_spelling(operation), checker_spell(checker, left->type),
                           checker_spell(checker, right->type), wants_fmod ? "; use fmod" : "");
}
