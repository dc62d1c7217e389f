/* The tokens and the arithmetic of condition.y. */
#include "frontend/preprocess/condition.h"
#include "frontend/tokens/literal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Arithmetic */

/* As in GCC, a negative count shifts the other way, and a large one shifts everything out. */
static uint64_t shift(struct condition_value value, bool is_left, struct condition_value count)
{
    bool is_reversed = !count.is_unsigned && (int64_t)count.bits < 0;
    uint64_t distance = is_reversed ? -count.bits : count.bits;
    uint64_t sign = !value.is_unsigned && (int64_t)value.bits < 0 ? UINT64_MAX : 0;
    if (is_left != is_reversed)
        return distance < 64 ? value.bits << distance : 0;
    return distance < 64 ? (value.bits ^ sign) >> distance ^ sign : sign;
}

static uint64_t divide(uint64_t left, uint64_t right, bool is_unsigned)
{
    if (right == 0)
        return 0;
    if (is_unsigned)
        return left / right;
    return right == UINT64_MAX ? -left : (uint64_t)((int64_t)left / (int64_t)right);
}

struct condition_value condition_apply(struct condition_value left, enum token_kind operator,
                                       struct condition_value right)
{
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    bool is_marked = left.divides_by_zero || right.divides_by_zero;
    uint64_t a = left.bits, b = right.bits, bits;
    switch (operator) {
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return (struct condition_value){shift(left, operator== TOKEN_SHIFT_LEFT, right),
                                        left.is_unsigned, is_marked};
    case TOKEN_LESS:
        return (struct condition_value){is_unsigned ? a < b : (int64_t)a < (int64_t)b, false,
                                        is_marked};
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
        return (struct condition_value){(a == b) == (operator== TOKEN_EQUAL), false, is_marked};
    case TOKEN_SLASH:
    case TOKEN_PERCENT:
        bits = divide(a, b, is_unsigned);
        return (struct condition_value){operator== TOKEN_SLASH ? bits : a - bits * b, is_unsigned,
                                        is_marked || b == 0};
    default:
        bits = operator== TOKEN_STAR ? a * b :
               operator== TOKEN_PLUS ? a + b
               :
               operator== TOKEN_MINUS ? a - b
               :
               operator== TOKEN_AMPERSAND ? a & b
               :
               operator== TOKEN_BAR ? a | b
                                    : a ^ b;
        return (struct condition_value){bits, is_unsigned, is_marked};
    }
}

struct condition_value condition_choose(struct condition_value test, struct condition_value yes,
                                        struct condition_value no)
{
    struct condition_value chosen = test.bits ? yes : no;
    return (struct condition_value){chosen.bits, yes.is_unsigned || no.is_unsigned,
                                    chosen.divides_by_zero || test.divides_by_zero};
}

/* Tokens */

static struct condition_value fail(struct condition *condition, const char *problem)
{
    if (!condition->has_failed)
        pp_error(condition->preprocessor, &condition->latest, "'%s' %s",
                 condition->latest.name->text, problem);
    condition->has_failed = true;
    return (struct condition_value){0};
}

static struct condition_value read_number(struct condition *condition, const struct name *name)
{
    char digits[80], *out = digits, *suffix;
    for (const char *in = name->text; *in && out < digits + sizeof digits - 1; in++)
        out += (*out = *in) != '\'';
    *out = '\0';
    bool is_binary = digits[0] == '0' && (digits[1] == 'b' || digits[1] == 'B');
    errno = 0;
    uint64_t bits = strtoull(digits + (is_binary ? 2 : 0), &suffix, is_binary ? 2 : 0);
    if (errno == ERANGE || out == digits + sizeof digits - 1)
        return fail(condition, "does not fit in 64 bits");
    if (suffix[strspn(suffix, "uUlLzZ")] || strlen(suffix) > 3)
        return fail(condition, "is not an integer");
    return (struct condition_value){bits, strpbrk(suffix, "uU") || bits > INT64_MAX, false};
}

static bool is_macro_defined(struct preprocessor *preprocessor, const char *name)
{
    return name_is_defined(token_list_name(preprocessor->list, name));
}

/* 'ab' is 'a' * 256 + 'b', as in GCC. */
static struct condition_value read_character(struct condition *condition, const char *spelling)
{
    const char *text = strchr(spelling, '\'') + 1;
    bool is_plain = spelling[0] == '\'', is_narrow = is_plain || spelling[1] == '8';
    uint32_t value = 0, count = 0;
    while (*text != '\'') {
        uint32_t point =
            (*text == '\\' ? literal_read_escape(&text) : literal_read_plain(&text, !is_narrow))
                .value;
        value = is_narrow ? value << 8 | (point & 0xff) : point;
        count++;
    }
    if (is_plain && count == 1 && !is_macro_defined(condition->preprocessor, "__CHAR_UNSIGNED__"))
        return (struct condition_value){.bits = (uint64_t)(int8_t)value};
    bool is_signed = spelling[0] == 'L' || (is_plain && count > 1);
    return (struct condition_value){is_signed ? (uint64_t)(int32_t)value : value, !is_signed,
                                    false};
}

static struct condition_value read_defined(struct condition *condition)
{
    struct preprocessor *preprocessor = condition->preprocessor;
    struct lexeme name, closer;
    pp_next_unexpanded(preprocessor, &name);
    bool is_bracketed = lexeme_is(&name, TOKEN_LEFT_PAREN);
    if (is_bracketed) {
        pp_next_unexpanded(preprocessor, &name);
        pp_next_unexpanded(preprocessor, &closer);
    }
    if (!name.name->is_word || (is_bracketed && !lexeme_is(&closer, TOKEN_RIGHT_PAREN)))
        return fail(condition, "needs a name, by itself or in parentheses");
    return (struct condition_value){.bits = name_is_defined(name.name)};
}

int condition_yylex(CONDITION_YYSTYPE *value, struct condition *condition)
{
    static const short operators[TOKEN_KIND_COUNT] = {
#define SAME(id) [TOKEN_##id] = CONDITION_##id
        SAME(OR),         SAME(AND),           SAME(EQUAL),      SAME(NOT_EQUAL),
        SAME(LESS_EQUAL), SAME(GREATER_EQUAL), SAME(SHIFT_LEFT), SAME(SHIFT_RIGHT),
#undef SAME
    };
    struct lexeme lexeme;
    if ((condition->has_ended = !pp_next(condition->preprocessor, &lexeme)))
        return CONDITION_YYEOF;
    condition->latest = lexeme;

    const struct name *name = lexeme.name;
    if (name->kind == TOKEN_NUMBER)
        *value = read_number(condition, name);
    else if (name->kind == TOKEN_CHARACTER)
        *value = read_character(condition, name->text);
    else if (name == condition->preprocessor->names.defined)
        *value = read_defined(condition);
    else if (name_is_identifier(name))
        *value = (struct condition_value){.bits = name->kind == TOKEN_TRUE};
    else if (operators[name->kind])
        return operators[name->kind];
    else {
        const char *spelling = token_kind_spelling(name->kind); /* `!` for `not` */
        return spelling[1] ? CONDITION_CONDITION_YYUNDEF : *spelling;
    }
    return CONDITION_NUMBER;
}
