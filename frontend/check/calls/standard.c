/* Standard conversions: those between scalars, which need no user-defined function
 * (C++17 [conv]). */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

#include <limits.h>

int type_base_distance(struct checker *checker, const struct type *type, const struct type *base)
{
    if (type->unqualified == base->unqualified)
        return 0;
    return type->kind == TYPE_RECORD && base->kind == TYPE_RECORD
               ? record_base_distance(checker, type->record, base->record, NULL)
               : -1;
}

static bool keeps_qualifiers(const struct type *from, const struct type *to)
{
    return !(from->qualifiers & ~to->qualifiers & QUALIFIERS_CV);
}

/* A qualification conversion (C++17 [conv.qual]): `int **` becomes `const int *const *`, but not
 * `const int **`. */
bool type_gains_qualifiers(const struct type *from, const struct type *to)
{
    if (type_loses_noexcept(from, to)) /* C++17 [conv.fctptr] */
        return true;
    for (bool is_const_above = true;; from = from->target, to = to->target) {
        bool differs = (from->qualifiers ^ to->qualifiers) & QUALIFIERS_CV;
        if (!keeps_qualifiers(from, to) || (differs && !is_const_above))
            return false;
        if (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY &&
            from->length == to->length) /* CWG 330 */
            continue;
        if (from->kind != TYPE_POINTER || to->kind != TYPE_POINTER)
            return from->unqualified == to->unqualified;
        is_const_above &= (to->qualifiers & QUALIFIER_CONST) != 0;
    }
}

static const struct conversion NO_CONVERSION = {.form = CONVERSION_NONE};

static struct conversion to_pointer(struct checker *checker, const struct expression *value,
                                    const struct type *from, const struct type *target)
{
    struct conversion conversion = {.rank = RANK_CONVERSION};
    if (value->is_null_pointer_constant || from->kind == TYPE_NULLPTR)
        return conversion;
    if (from->kind != TYPE_POINTER)
        return NO_CONVERSION;
    conversion.target = target;
    if (type_gains_qualifiers(from->target, target))
        return (struct conversion){.adds_qualifiers = from->target != target, .target = target};
    /* C allows `char *s = "text"`, and so do the compilers. */
    if (value->kind == EXPRESSION_STRING && from->target->unqualified == target)
        return conversion;

    conversion.base_distance = target->kind == TYPE_VOID && from->target->kind != TYPE_FUNCTION
                                   ? INT_MAX
                                   : type_base_distance(checker, from->target, target);
    return conversion.base_distance > 0 && keeps_qualifiers(from->target, target) ? conversion
                                                                                  : NO_CONVERSION;
}

/* C++17 [conv.mem]: a pointer to a base's member converts to a pointer to the derived class's. */
static struct conversion to_member_pointer(struct checker *checker, const struct expression *value,
                                           const struct type *from, const struct type *to)
{
    if (value->is_null_pointer_constant || from->kind == TYPE_NULLPTR)
        return (struct conversion){.rank = RANK_CONVERSION};
    if (from->kind != TYPE_MEMBER_POINTER || !type_gains_qualifiers(from->target, to->target))
        return NO_CONVERSION;
    int distance = type_base_distance(checker, type_owner(to), type_owner(from));
    return distance < 0 ? NO_CONVERSION
                        : (struct conversion){.rank = distance ? RANK_CONVERSION : RANK_EXACT,
                                              .adds_qualifiers = from->target != to->target,
                                              .base_distance = distance,
                                              .target = to->target};
}

static struct conversion from_overloads(struct checker *checker, const struct expression *overloads,
                                        const struct type *to)
{
    struct function *function =
        to->target ? overloads_of_type(checker, overloads, to->target) : NULL;
    if (!function || function->has_this != (to->kind == TYPE_MEMBER_POINTER))
        return NO_CONVERSION;
    return function->has_this
               ? to_member_pointer(checker, overloads,
                                   type_member_pointer(&checker->types, function->record->type,
                                                       function_value_type(checker, function)),
                                   to)
               : (struct conversion){.target = to->target};
}

struct conversion conversion_standard(struct checker *checker, struct expression *value,
                                      const struct type *scalar)
{
    const struct type *from = type_decayed(&checker->types, value->type), *to = scalar->unqualified;
    if (from->kind == TYPE_OVERLOADS)
        return from_overloads(checker, value, to);
    if (to->kind == TYPE_POINTER)
        return to_pointer(checker, value, from, to->target);
    if (to->kind == TYPE_MEMBER_POINTER)
        return to_member_pointer(checker, value, from, to);
    if (from == to)
        return (struct conversion){.rank = RANK_EXACT};
    if (to->kind == TYPE_BOOL && (from->target || from->kind == TYPE_NULLPTR))
        return (struct conversion){.rank = RANK_POINTER_TO_BOOL};
    if (to->kind == TYPE_NULLPTR && value->is_null_pointer_constant)
        return (struct conversion){.rank = RANK_CONVERSION};
    if (!type_is_arithmetic(from) || !type_is_arithmetic(to) || to->kind == TYPE_ENUM)
        return NO_CONVERSION;

    if (from->kind == TYPE_ENUM && to == type_underlying(from) &&
        type_ranks_below(to, type_basic(TYPE_INT)))
        return (struct conversion){.rank = RANK_UNDERLYING};
    bool promotes =
        from->kind == TYPE_FLOAT ? to->kind == TYPE_DOUBLE : expression_promoted_type(value) == to;
    return (struct conversion){.rank = promotes ? RANK_PROMOTION : RANK_CONVERSION};
}

struct expression *convert_scalar(struct checker *checker, struct expression *value,
                                  const struct type *type)
{
    if (value->type->kind == TYPE_MEMBER_POINTER || type->kind == TYPE_MEMBER_POINTER)
        return member_pointer_convert(checker, value, type->unqualified);
    const struct type *from = value->type->target, *to = type->target;
    if (!from || !to || from->kind != TYPE_RECORD || to->kind != TYPE_RECORD)
        return expression_converted(checker, value, type);
    bool is_upward = type_base_distance(checker, from, to) > 0;
    if (!is_upward && type_base_distance(checker, to, from) <= 0)
        return expression_converted(checker, value, type);

    const struct type *derived = is_upward ? from : to, *base = is_upward ? to : from;
    uint64_t offset = 0;
    if (!type_complete(checker, derived, value->token) ||
        !access_check_base(checker, derived->record, base->record, value->token))
        return expression_error(checker);
    record_base_distance(checker, derived->record, base->record, &offset);
    if (offset == 0)
        return expression_converted(checker, value, type);

    struct variable *saved = hidden_variable(checker, value);
    struct expression *moved =
        expression_byte_offset(checker, hidden_value(checker, saved),
                               is_upward ? (int64_t)offset : -(int64_t)offset, type);
    return expression_let(
        checker, saved,
        expression_choice(checker, convert_to_bool(checker, hidden_value(checker, saved)), moved,
                          expression_integer(checker, type->unqualified, 0, value->token),
                          value->token));
}
