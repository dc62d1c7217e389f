/* Narrowing conversions inside braces (C++17 [dcl.init.list] 7). nvcc only warns of them, and
 * programs rely on that. But in a SFINAE context one is a failure, which is how std::variant
 * chooses its alternative. */
#include "frontend/check/calls/calls.h"

#include <math.h>

/* Whether `from` has a value that `to` cannot represent. */
static bool may_narrow(const struct type *from, const struct type *to)
{
    if (type_is_floating(from) || type_is_floating(to))
        return type_is_floating(from) != type_is_floating(to) || type_ranks_below(to, from);
    if (from->kind == TYPE_BOOL || to->kind == TYPE_BOOL)
        return from->kind != TYPE_BOOL;
    return type_is_signed(from) == type_is_signed(to)
               ? type_size(to) < type_size(from)
               : type_is_signed(from) || type_size(to) <= type_size(from);
}

static bool constant_fits(const struct expression *constant, const struct type *to)
{
    if (constant->kind == EXPRESSION_FLOATING)
        return type_is_floating(to) &&
               (isfinite((float)constant->floating) || !isfinite(constant->floating));
    if (constant->kind != EXPRESSION_INTEGER)
        return false;
    bool is_negative = (int64_t)constant->integer < 0;
    if (to->kind == TYPE_BOOL)
        return constant->integer <= 1;
    return type_is_floating(to) ||
           (type_wrap(to, constant->integer) == constant->integer &&
            (!is_negative || type_is_signed(to) == type_is_signed(constant->type)));
}

static bool holds_all_values(const struct type *to, const struct enumeration *enumeration)
{
    return !enumeration->has_fixed_type && type_is_integer(to) &&
           (to->kind != TYPE_BOOL || enumeration->most <= 1) &&
           (enumeration->least == 0 || type_is_signed(to)) &&
           type_wrap(to, enumeration->most) == enumeration->most &&
           type_wrap(to, (uint64_t)enumeration->least) == (uint64_t)enumeration->least;
}

static bool narrows(struct checker *checker, struct expression *value, const struct type *to)
{
    const struct type *from = value->type;
    if (from->target)
        return to->kind == TYPE_BOOL;
    if (!type_is_arithmetic(from) || !may_narrow(type_underlying(from), to) ||
        (from->kind == TYPE_ENUM && holds_all_values(to, from->enumeration)))
        return false;
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    const struct expression *constant =
        expression_folded(checker, expression_value(checker, value));
    error_trap_end_deferred(checker, &trap);
    return !constant_fits(constant, to);
}

bool narrowing_check(struct checker *checker, const struct type *type, struct expression *item)
{
    bool is_error = checker_in_sfinae_context(checker);
    type = type_referred(type)->unqualified;
    if (!type_is_arithmetic(type) || type->kind == TYPE_ENUM ||
        checker->context.is_ranking_overload ||
        (!is_error && (checker->error_trap || token_is_system(item->token))))
        return true;
    if (item->type->kind == TYPE_RECORD) {
        struct function *converter =
            conversion_find(checker, item, type, USER_CONVERSIONS_IMPLICIT).function;
        if (!converter || !converter->has_this)
            return true;
        item =
            call_function(checker, converter, item, (struct expression_list){0}, true, item->token);
    }
    if (!narrows(checker, item, type))
        return true;
    (is_error ? report_error : report_warning)(
        checker, item->token, "narrowing from '%s' to '%s' inside braces",
        checker_spell(checker, item->type->unqualified), checker_spell(checker, type));
    return !is_error;
}
