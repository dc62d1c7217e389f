/* Casts (C++17 [expr.static.cast] to [expr.cast]). `(T)x` is the first named cast that works. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

struct cast {
    struct checker *checker;
    const struct type *type;
    struct expression *operand;
    const struct token *token;
};

struct expression *expression_discarded(struct checker *checker, struct expression *expression)
{
    const struct type *type = expression->type;
    if (type->kind == TYPE_VOID)
        return expression;
    /* Just naming a volatile object reads it (C++17 [expr] 12). */
    bool is_read =
        (type->qualifiers & QUALIFIER_VOLATILE) &&
        (expression->kind == EXPRESSION_VARIABLE || expression->kind == EXPRESSION_MEMBER ||
         expression->kind == EXPRESSION_DEREFERENCE);
    if (is_read || type->kind == TYPE_BRACES || type->kind == TYPE_OVERLOADS)
        expression = expression_value(checker, expression);
    else if (!type_is_scalar(type))
        expression = expression_materialised(checker, expression);
    return expression_converted(checker, expression, type_basic(TYPE_VOID));
}

static enum category category_of(const struct type *reference)
{
    return reference->kind == TYPE_LVALUE_REFERENCE || reference->target->kind == TYPE_FUNCTION
               ? CATEGORY_LVALUE
               : CATEGORY_XVALUE;
}

static bool are_similar(const struct type *a, const struct type *b)
{
    while (a->kind == TYPE_POINTER && b->kind == TYPE_POINTER) {
        a = a->target;
        b = b->target;
    }
    return a->unqualified == b->unqualified;
}

/* Each of these three returns NULL if it cannot make the conversion. */

static struct expression *try_const_cast(const struct cast *cast)
{
    struct expression *operand = cast->operand;
    if (type_is_reference(cast->type)) {
        /* In C's style this is a static_cast, which keeps the temporary alive. */
        if (cast->token->kind == TOKEN_CONST_CAST && cast->type->kind == TYPE_RVALUE_REFERENCE &&
            operand->type->kind == TYPE_RECORD)
            operand = expression_materialised(cast->checker, operand);
        return expression_is_glvalue(operand) && are_similar(operand->type, cast->type->target) &&
                       !expression_bit_field(operand)
                   ? expression_viewed(cast->checker, operand, cast->type->target,
                                       category_of(cast->type))
                   : NULL;
    }
    return cast->type->kind == TYPE_POINTER && operand->type->kind != TYPE_OVERLOADS &&
                   are_similar(type_decayed(&cast->checker->types, operand->type), cast->type)
               ? expression_converted(cast->checker, expression_value(cast->checker, operand),
                                      cast->type)
               : NULL;
}

static struct expression *static_cast_to_reference(const struct cast *cast)
{
    struct checker *checker = cast->checker;
    struct expression *operand = cast->operand;
    const struct type *target = cast->type->target;
    bool needs_lvalue = cast->type->kind == TYPE_LVALUE_REFERENCE &&
                        (target->qualifiers & QUALIFIERS_CV) != QUALIFIER_CONST;
    if (expression_is_glvalue(operand) && !expression_bit_field(operand) &&
        !(needs_lvalue && operand->category != CATEGORY_LVALUE)) {
        if (type_base_distance(checker, operand->type, target) >= 0) {
            if (target->kind == TYPE_RECORD)
                operand = expression_base(checker, operand, target->record);
            return expression_viewed(checker, operand, target, category_of(cast->type));
        }
        if (type_base_distance(checker, target, operand->type) > 0) {
            uint64_t offset = 0;
            if (!type_complete(checker, target, cast->token))
                return expression_error(checker);
            record_base_distance(checker, target->record, operand->type->record, &offset);
            return expression_result(
                checker, cast->type,
                expression_byte_offset(checker, expression_address(checker, operand),
                                       -(int64_t)offset, type_pointer(&checker->types, target)));
        }
    }
    if (conversion_find(checker, operand, cast->type, USER_CONVERSIONS_EXPLICIT).form ==
        CONVERSION_NONE)
        return NULL;
    return expression_result(checker, cast->type,
                             initialise_direct(checker, cast->type,
                                               expression_pair(checker, operand, NULL),
                                               cast->token));
}

static struct expression *try_static_cast(const struct cast *cast)
{
    struct checker *checker = cast->checker;
    const struct type *to = cast->type;
    if (to->kind == TYPE_VOID)
        return expression_discarded(checker, cast->operand);
    if (type_is_reference(to))
        return static_cast_to_reference(cast);
    if (to->kind == TYPE_RECORD ||
        conversion_find(checker, cast->operand, to, USER_CONVERSIONS_EXPLICIT).form !=
            CONVERSION_NONE)
        return initialise_direct(checker, to, expression_pair(checker, cast->operand, NULL),
                                 cast->token);

    /* The reverse of an implicit conversion. */
    const struct type *from = type_decayed(&checker->types, cast->operand->type);
    bool are_numbers =
        type_is_arithmetic(type_underlying(from)) && type_is_arithmetic(type_underlying(to));
    bool are_related =
        from->kind == TYPE_POINTER && to->kind == TYPE_POINTER &&
        (!checker_in_sfinae_context(checker) ||
         (from->target->kind == TYPE_FUNCTION) == (to->target->kind == TYPE_FUNCTION)) &&
        (from->target->kind == TYPE_VOID || to->target->kind == TYPE_VOID ||
         (from->target->kind == TYPE_RECORD &&
          (type_base_distance(checker, to->target, from->target) >= 0 ||
           type_base_distance(checker, from->target, to->target) >= 0)));
    are_related |= from->kind == TYPE_MEMBER_POINTER && to->kind == TYPE_MEMBER_POINTER &&
                   type_base_distance(checker, type_owner(from), type_owner(to)) >= 0 &&
                   from->target->unqualified == to->target->unqualified;
    return are_numbers || are_related
               ? convert_scalar(checker, expression_value(checker, cast->operand), to)
               : NULL;
}

static struct expression *try_reinterpret_cast(const struct cast *cast)
{
    struct checker *checker = cast->checker;
    const struct type *to = cast->type->unqualified;
    if (type_is_reference(to)) {
        return expression_is_glvalue(cast->operand) && !expression_bit_field(cast->operand)
                   ? expression_viewed(checker, cast->operand, to->target, category_of(to))
                   : NULL;
    }
    struct expression *value = expression_value(checker, cast->operand);
    const struct type *from = value->type;
    bool is_address = from->kind == TYPE_POINTER || from->kind == TYPE_NULLPTR;
    if (is_address && type_is_integer(to) && type_size(to) < type_size(from))
        report_warning(checker, cast->token, "'%s' is too small to hold a pointer",
                       checker_spell(checker, to));
    bool is_allowed = to->kind == TYPE_POINTER
                          ? is_address || type_is_integer(type_underlying(from))
                          : type_is_integer(to) && (is_address || from == to);
    is_allowed |= from->kind == TYPE_MEMBER_POINTER && to->kind == TYPE_MEMBER_POINTER &&
                  type_size(from) == type_size(to);
    return is_allowed || expression_is_error(value) ? expression_converted(checker, value, to)
                                                    : NULL;
}

static unsigned dropped_qualifiers(struct checker *checker, const struct type *from,
                                   const struct type *to)
{
    if (!type_is_reference(to)) {
        from = type_decayed(&checker->types, from);
        if (from->kind != TYPE_POINTER || to->kind != TYPE_POINTER)
            return 0;
        from = from->target;
    }
    return from->qualifiers & ~to->target->qualifiers & QUALIFIERS_CV;
}

struct expression *cast_to(struct checker *checker, enum token_kind keyword,
                           const struct type *type, struct expression *operand,
                           const struct token *token)
{
    if (type_is_error(type) || expression_is_error(operand))
        return expression_error(checker);
    const struct cast cast = {checker, type, operand, token};
    bool is_plain = keyword != TOKEN_STATIC_CAST && keyword != TOKEN_REINTERPRET_CAST &&
                    keyword != TOKEN_CONST_CAST;
    unsigned dropped = dropped_qualifiers(checker, operand->type, type);
    if (!is_plain && keyword != TOKEN_CONST_CAST && dropped &&
        (keyword == TOKEN_REINTERPRET_CAST || !conversion_exists(checker, operand, type)))
        return expression_fail(checker, token, "'%s' cannot cast %s away", token_spelling(token),
                               dropped & QUALIFIER_CONST ? "const" : "volatile");

    struct expression *result = NULL;
    if (is_plain || keyword == TOKEN_CONST_CAST)
        result = try_const_cast(&cast);
    checker->context.reaches_any_base =
        is_plain && type->kind != TYPE_RECORD && !type_is_arithmetic(type);
    if (!result && (is_plain || keyword == TOKEN_STATIC_CAST))
        result = try_static_cast(&cast);
    checker->context.reaches_any_base = false;
    if (!result && (is_plain || keyword == TOKEN_REINTERPRET_CAST))
        result = try_reinterpret_cast(&cast);
    if (!result)
        return expression_fail(checker, token, "%s cannot turn '%s' into '%s'",
                               is_plain ? "a cast" : token_spelling(token),
                               checker_spell(checker, operand->type), checker_spell(checker, type));
    if (type_is_integer(result->type) &&
        expression_promoted_type(result) != type_promoted(result->type)) {
        /* The result is no longer a bit-field, so it is promoted by its type. */
        struct expression *plain = expression_new(checker, EXPRESSION_CONVERT, result->type, token);
        plain->operand = result;
        return plain;
    }
    /* The result no longer names the variable, so `return` gives it no implicit move and no
     * NRVO. */
    if (result->kind == EXPRESSION_VARIABLE && result->type->kind == TYPE_RECORD)
        return expression_viewed(
            checker, expression_dereference(checker, expression_address(checker, result), token),
            result->type, result->category);
    result = expression_copy(checker, result);
    result->is_null_pointer_constant = false;
    return result;
}
