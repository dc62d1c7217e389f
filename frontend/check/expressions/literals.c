/* Numbers, characters and strings, from their spellings (C++17 [lex.literal]). */
#include "frontend/check/calls/calls.h"
#include "frontend/check/templates/templates.h"
#include "frontend/tokens/literal.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool takes_number(const struct entity *entity, const struct expression *number)
{
    const struct type *type = entity->kind == ENTITY_FUNCTION ? entity->function->type : NULL;
    return type && type->arguments->count == 1 && type_parameter(type, 0) == number->type;
}

static const struct written_arguments *digit_arguments(struct checker *checker, const char *digits,
                                                       const struct token *token)
{
    struct written_arguments *arguments = ARENA_NEW(checker->arena, struct written_arguments);
    for (; *digits; digits++)
        ARRAY_PUSH(checker->arena, arguments,
                   (struct written_argument){
                       {.kind = ARGUMENT_VALUE},
                       expression_integer(checker, type_basic(TYPE_CHAR), (uint64_t)*digits, token),
                       token});
    return arguments;
}

/* A user-defined literal: `12_km` calls `operator""_km` with the value. If no such operator takes a
 * number, it is given the digits, as a string or as template arguments (C++17 [lex.ext]). For a
 * string, `digits` is NULL. */
static struct expression *call_suffix(struct checker *checker, const char *digits,
                                      const char *suffix, struct expression_list arguments,
                                      const struct token *token)
{
    struct lookup lookup = {.name = checker_name(checker, "operator\"\"%s", suffix),
                            .position = token};
    lookup_unqualified(checker, checker->context.scope, &lookup);
    if (lookup.found.count == 0)
        return expression_fail(checker, token, "'%s' is not a valid suffix here", suffix);
    struct overloads operators = {.name = lookup.name, .entities = lookup.found};
    bool has_template = false;
    ARRAY_FOR_EACH(entity, &lookup.found) {
        digits = takes_number(*entity, arguments.items[0]) ? NULL : digits;
        has_template |= (*entity)->kind == ENTITY_TEMPLATE;
    }
    if (digits) {
        digits = arena_format(checker->arena, "%.*s", (int)(suffix - digits), digits);
        operators.template_arguments =
            has_template ? digit_arguments(checker, digits, token) : NULL;
        arguments = has_template
                        ? (struct expression_list){0}
                        : expression_pair(checker, expression_string(checker, digits, token), NULL);
    }
    return call_expression(checker, expression_overloads(checker, operators, token), arguments,
                           token);
}

static struct expression *read_floating(struct checker *checker, const char *text,
                                        const struct token *token)
{
    char *suffix;
    double value = strtod(text, &suffix);
    if (*suffix == '\0')
        return expression_floating(checker, type_basic(TYPE_DOUBLE), value, token);
    /* Going through a double would round twice. */
    if (strcasecmp(suffix, "f") == 0)
        return expression_floating(checker, type_basic(TYPE_FLOAT), strtof(text, NULL), token);
    struct expression *wide =
        expression_floating(checker, type_basic(TYPE_LONG_DOUBLE), value, token);
    return strcasecmp(suffix, "l") == 0
               ? wide
               : call_suffix(checker, text, suffix, expression_pair(checker, wide, NULL), token);
}

static struct expression *read_integer(struct checker *checker, const char *text,
                                       const struct token *token)
{
    bool is_binary = strncasecmp(text, "0b", 2) == 0;
    char *suffix;
    errno = 0;
    uint64_t value = strtoull(is_binary ? text + 2 : text, &suffix, is_binary ? 2 : 0);
    if (errno == ERANGE && *suffix != '_')
        return expression_fail(checker, token, "this number is too large for any integer type");
    if (isdigit((unsigned char)*suffix))
        return expression_fail(checker, token, "'%c' is not %s digit", *suffix,
                               is_binary ? "a binary" : "an octal");

    uint32_t unsigned_count = 0, long_count = 0;
    for (const char *letter = suffix; *letter; letter++) {
        unsigned_count += tolower((unsigned char)*letter) == 'u';
        long_count += tolower((unsigned char)*letter) == 'l';
    }
    if (unsigned_count > 1 || long_count > 2 || unsigned_count + long_count != strlen(suffix)) {
        struct expression *wide =
            expression_integer(checker, type_basic(TYPE_UNSIGNED_LONG_LONG), value, token);
        return call_suffix(checker, text, suffix, expression_pair(checker, wide, NULL), token);
    }

    /* The first type that holds it. A decimal number is unsigned only if it says so. */
    static const enum type_kind kinds[] = {TYPE_INT,       TYPE_UNSIGNED,
                                           TYPE_LONG,      TYPE_UNSIGNED_LONG,
                                           TYPE_LONG_LONG, TYPE_UNSIGNED_LONG_LONG};
    size_t i = (size_t)2 * long_count;
    for (; i + 1 < COUNT_OF(kinds); i++) {
        const struct type *type = type_basic(kinds[i]);
        bool is_signed = type_is_signed(type);
        if ((is_signed ? unsigned_count == 0 : unsigned_count > 0 || text[0] == '0') &&
            value <= UINT64_MAX >> (64 - 8 * type_size(type) + is_signed))
            break;
    }
    struct expression *literal = expression_integer(checker, type_basic(kinds[i]), value, token);
    literal->is_null_pointer_constant = value == 0;
    return literal;
}

static struct expression *read_number(struct checker *checker, const struct token *token)
{
    char *text = arena_string(checker->arena, token_spelling(token)), *end = text;
    for (const char *digit = text; *digit; digit++) {
        if (*digit != '\'')
            *end++ = *digit;
    }
    *end = '\0';
    bool is_hexadecimal = strncasecmp(text, "0x", 2) == 0;
    bool is_floating = strcspn(text, is_hexadecimal ? ".pP" : ".eE") < strcspn(text, "_");
    return is_floating ? read_floating(checker, text, token) : read_integer(checker, text, token);
}

/* Text, as code units of one width. */
struct units {
    struct arena *arena;
    uint64_t width;
    ARRAY(char) bytes;
};

static void add_unit(struct units *units, uint32_t unit)
{
    for (uint64_t i = 0; i < units->width; i++)
        ARRAY_PUSH(units->arena, &units->bytes, (char)(unit >> 8 * i));
}

static void add_code_point(struct units *units, uint32_t point)
{
    if (units->width == 1 && point >= 0x80) {
        char bytes[4], *end = literal_write_utf8(bytes, point);
        for (const char *byte = bytes; byte < end; byte++)
            add_unit(units, (unsigned char)*byte);
    } else if (units->width == 2 && point >= 0x10000) {
        add_unit(units, 0xd800 + ((point - 0x10000) >> 10));
        add_unit(units, 0xdc00 + (point & 0x3ff));
    } else {
        add_unit(units, point);
    }
}

/* Adds what stands between the quotes. */
static void read_quoted(struct units *units, const char *spelling)
{
    const char *text = strpbrk(spelling, "'\""), *end = strrchr(spelling, *text);
    bool is_raw = text > spelling && text[-1] == 'R';
    size_t delimiter_length = is_raw ? strcspn(text, "(") : 0;
    end -= delimiter_length;
    for (text += 1 + delimiter_length; text < end;) {
        struct literal_character character = *text == '\\' && !is_raw
                                                 ? literal_read_escape(&text)
                                                 : literal_read_plain(&text, units->width > 1);
        (character.is_code_point ? add_code_point : add_unit)(units, character.value);
    }
}

static const struct type *character_type(const struct checker *checker, const char *spelling)
{
    if (strncmp(spelling, "u8", 2) == 0 && checker->options.standard >= STANDARD_CXX20)
        return type_basic(TYPE_CHAR8);
    return type_basic(spelling[0] == 'L'                         ? TYPE_WCHAR
                      : spelling[0] == 'U'                       ? TYPE_CHAR32
                      : spelling[0] == 'u' && spelling[1] != '8' ? TYPE_CHAR16
                                                                 : TYPE_CHAR);
}

static struct expression *read_character(struct checker *checker, const struct token *token)
{
    const struct type *type = character_type(checker, token_spelling(token));
    struct units units = {checker->arena, type_size(type), {0}};
    read_quoted(&units, token_spelling(token));
    if (units.bytes.count == 0)
        return expression_fail(checker, token, "these quotes hold no character");

    /* As in GCC, 'ab' is an int with a in its higher byte. */
    uint64_t value = 0;
    if (units.width == 1) {
        ARRAY_FOR_EACH(byte, &units.bytes)
            value = value << 8 | (unsigned char)*byte;
        type = units.bytes.count > 1 ? type_basic(TYPE_INT) : type;
    } else {
        memcpy(&value, units.bytes.items, units.width);
    }
    return expression_integer(checker, type, value, token);
}

static struct expression *read_strings(struct checker *checker, struct range tokens)
{
    const struct type *type = type_basic(TYPE_CHAR);
    for (const struct token *token = tokens.first; token < tokens.end && type->kind == TYPE_CHAR;
         token++)
        type = character_type(checker, token_spelling(token));
    struct units units = {checker->arena, type_size(type), {0}};
    for (const struct token *token = tokens.first; token < tokens.end; token++)
        read_quoted(&units, token_spelling(token));
    uint64_t length = units.bytes.count / units.width;
    add_unit(&units, 0);

    struct expression *string = expression_string(checker, units.bytes.items, tokens.first);
    string->type = type_array(&checker->types,
                              type_qualified(&checker->types, type, QUALIFIER_CONST), length + 1);
    return string;
}

struct expression *check_literal(struct checker *checker, struct range tokens)
{
    const struct token *token = tokens.first, *last = tokens.end - 1;
    if (last->kind == TOKEN_IDENTIFIER) {
        struct expression *plain = check_literal(checker, (struct range){token, last});
        struct expression *length = plain->kind == EXPRESSION_STRING
                                        ? expression_size(checker, plain->type->length - 1, token)
                                        : NULL;
        return call_suffix(checker, NULL, last->name->text, expression_pair(checker, plain, length),
                           token);
    }
    switch (token->kind) {
    case TOKEN_NUMBER:
        return read_number(checker, token);
    case TOKEN_CHARACTER:
        return read_character(checker, token);
    case TOKEN_STRING:
        return read_strings(checker, tokens);
    case TOKEN_THIS:
        return check_this(checker, token);
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return expression_integer(checker, type_basic(TYPE_BOOL), token->kind == TOKEN_TRUE, token);
    default: {
        struct expression *null = expression_integer(
            checker, type_basic(token->kind == TOKEN_NULL ? TYPE_LONG : TYPE_NULLPTR), 0, token);
        null->is_null_pointer_constant = true;
        return null;
    }
    }
}
