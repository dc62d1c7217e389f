/* Inline PTX: `asm volatile("text" : outputs : inputs : clobbers)`. The text is not parsed here.
 * Each operand is given the type that its constraint's register has. */
#include "frontend/check/statements/body.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Inline PTX Assembly in CUDA, "Constraints". */
static const struct {
    char letter;
    enum type_kind kind;
} registers[] = {
    {'h', TYPE_UNSIGNED_SHORT}, {'r', TYPE_UNSIGNED}, {'l', TYPE_UNSIGNED_LONG},
    {'f', TYPE_FLOAT},          {'d', TYPE_DOUBLE},
};

static const struct type *register_type(char letter)
{
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        if (registers[i].letter == letter)
            return type_basic(registers[i].kind);
    }
    return NULL;
}

/* Reads adjacent strings, and moves `tokens` past them. NULL after an error. */
static const char *read_text(struct checker *checker, struct range *tokens)
{
    struct range strings = {tokens->first, tokens->first};
    while (strings.end < tokens->end && strings.end->kind == TOKEN_STRING)
        strings.end++;
    tokens->first = strings.end;
    const struct expression *text =
        range_is_empty(strings) ? expression_fail(checker, strings.first, "expected a string here")
                                : check_literal(checker, strings);
    return text->kind == EXPRESSION_STRING ? text->string : NULL;
}

static struct expression *fit_register(struct checker *checker, struct expression *value,
                                       char letter, const struct type *type, bool is_output)
{
    const struct type *own = value->type;
    if (expression_is_error(value))
        return value;
    if (is_output && (value->category != CATEGORY_LVALUE || (own->qualifiers & QUALIFIER_CONST)))
        return expression_fail(checker, value->token,
                               "an output must be an object that can be changed");
    if (!is_output && type_is_integral(own) && type_is_integer(type) &&
        type_size(own) < type_size(type) && type_size(type) <= 4)
        return expression_converted(checker, value, type);
    if (!type_is_scalar(own) || type_size(own) != type_size(type))
        return expression_fail(checker, value->token,
                               "the constraint '%c' needs a scalar of %u bytes, not '%s'", letter,
                               (unsigned)type_size(type), checker_spell(checker, own));
    if (type_is_floating(own) == type_is_floating(type))
        return value;
    if (is_output)
        return expression_viewed(checker, value, type, CATEGORY_LVALUE);
    return expression_builtin(
        checker, BUILTIN_BIT_CAST, type,
        expression_pair(checker, expression_materialised(checker, value), NULL), value->token);
}

/* The constraint "C": pastes the characters of a constant array into the text, in place of the
 * operand. */
static bool paste_operand(struct checker *checker, struct statement *assembly,
                          struct expression *array)
{
    const struct token *token = array->token;
    const char *characters = "";
    for (uint64_t i = 0, character;; i++) {
        if (!expression_integer_constant(checker,
                                         operator_binary(checker, TOKEN_LEFT_BRACKET,
                                                         expression_copy(checker, array),
                                                         expression_size(checker, i, token), token),
                                         &character))
            return false;
        if (character == 0)
            break;
        characters = arena_format(checker->arena, character == '%' ? "%s%%%c" : "%s%c", characters,
                                  (char)character);
    }

    uint32_t operand = assembly->assembly.outputs.count + assembly->assembly.inputs.count;
    const char *done = "", *rest = assembly->assembly.text;
    for (char *sign = (char *)rest; (sign = strchr(sign, '%'));) {
        char *end = sign + 1 + (sign[1] == '%');
        if (isdigit((unsigned char)sign[1]) && strtoul(sign + 1, &end, 10) == operand) {
            done = arena_format(checker->arena, "%s%.*s%s", done, (int)(sign - rest), rest,
                                characters);
            rest = end;
        }
        sign = end;
    }
    assembly->assembly.text = arena_format(checker->arena, "%s%s", done, rest);
    return true;
}

static struct expression *check_operand(struct checker *checker, char letter,
                                        struct expression *value, bool is_output)
{
    if (!is_output)
        value = expression_value(checker, value);
    if (letter == 'n' && !is_output && type_is_integer(type_underlying(value->type)))
        return expression_folded(checker, value);
    const struct type *type = register_type(letter);
    if (type || expression_is_error(value))
        return fit_register(checker, value, letter, type, is_output);
    return expression_fail(checker, value->token,
                           "the constraint '%c' is not supported for this operand", letter);
}

/* GCC's way to write "a register, or an immediate if the value turns out to be a constant". nvcc
 * does not have it. The device library uses it where PTX takes either. */
static bool allows_immediate(const char *constraint)
{
    return strcmp(constraint, "rn") == 0 || strcmp(constraint, "fF") == 0 ||
           strcmp(constraint, "dF") == 0;
}

/* Returns false if the constraint is malformed. */
static bool read_constraint(const struct statement *assembly, const char *constraint,
                            bool is_output, struct asm_operand *operand)
{
    size_t modifiers = strspn(constraint, "=+&");
    *operand = (struct asm_operand){constraint[modifiers], .is_also_read = strchr(constraint, '+')};
    if (!is_output && allows_immediate(constraint)) {
        operand->allows_immediate = true;
        return true;
    }
    if (is_output || !isdigit((unsigned char)*constraint))
        return strlen(constraint) == modifiers + 1 && (modifiers > 0) == is_output;

    char *end;
    unsigned long output = strtoul(constraint, &end, 10);
    if (*end || output >= assembly->assembly.outputs.count)
        return false;
    *operand = (struct asm_operand){assembly->assembly.outputs.items[output].letter,
                                    .is_tied = true, .output = (uint32_t)output};
    return true;
}

static bool read_operands(struct checker *checker, struct statement *assembly, struct range tokens,
                          bool is_output)
{
    while (tokens.first < tokens.end) {
        const struct token *start = tokens.first;
        const char *constraint = read_text(checker, &tokens);
        if (!constraint)
            return false;
        struct asm_operand operand;
        if (tokens.first->kind != TOKEN_LEFT_PAREN ||
            !read_constraint(assembly, constraint, is_output, &operand)) {
            report_error(checker, start,
                         is_output ? "an output is written like \"=r\"(x)"
                                   : "an input is written like \"r\"(x)");
            return false;
        }
        struct expression *value = check_expression(checker, token_contents(tokens.first));
        if (operand.letter == 'C' && !is_output) {
            if (expression_is_error(value) || !paste_operand(checker, assembly, value))
                return false;
            operand.letter = 'n'; /* it keeps its number, though nothing refers to that now */
            value = expression_size(checker, 0, start);
        }
        operand.value = check_operand(checker, operand.letter, value, is_output);
        if (expression_is_error(operand.value))
            return false;
        if (is_output)
            ARRAY_PUSH(checker->arena, &assembly->assembly.outputs, operand);
        else
            ARRAY_PUSH(checker->arena, &assembly->assembly.inputs, operand);
        tokens.first = token_skip(tokens.first);
        tokens.first += tokens.first < tokens.end && tokens.first->kind == TOKEN_COMMA;
    }
    return true;
}

static bool read_clobbers(struct checker *checker, struct statement *assembly, struct range tokens)
{
    for (; tokens.first < tokens.end; tokens.first++) {
        const char *clobber = read_text(checker, &tokens);
        if (!clobber)
            return false;
        assembly->assembly.clobbers_memory |= strcmp(clobber, "memory") == 0;
    }
    return true;
}

static bool operands_exist(struct checker *checker, const struct statement *assembly)
{
    uint32_t count = assembly->assembly.outputs.count + assembly->assembly.inputs.count;
    for (const char *text = assembly->assembly.text; (text = strchr(text, '%'));
         text += 1 + (text[1] == '%')) {
        if (isdigit((unsigned char)text[1]) && strtoul(text + 1, NULL, 10) >= count) {
            report_error(checker, assembly->token, "there is no operand %%%lu",
                         strtoul(text + 1, NULL, 10));
            return false;
        }
    }
    return true;
}

static bool read_sections(struct checker *checker, struct statement *assembly, struct range tokens)
{
    assembly->assembly.text = read_text(checker, &tokens);
    bool is_good = assembly->assembly.text;
    for (int section = 0; is_good && tokens.first < tokens.end;) {
        section += tokens.first->kind == TOKEN_COLON   ? 1
                   : tokens.first->kind == TOKEN_SCOPE ? 2
                                                       : 4;
        if (section > 3) {
            report_error(checker, tokens.first, "'%s' is not expected here",
                         token_spelling(tokens.first));
            return false;
        }
        tokens.first++;
        struct range part = {
            tokens.first,
            range_find((struct range){tokens.first, range_find(tokens, TOKEN_COLON)}, TOKEN_SCOPE)};
        is_good = section == 3 ? read_clobbers(checker, assembly, part)
                               : read_operands(checker, assembly, part, section == 1);
        tokens.first = part.end;
    }
    return is_good && operands_exist(checker, assembly);
}

void check_assembly(struct checker *checker, struct range tokens)
{
    struct statement assembly = {.kind = STATEMENT_ASM, .token = tokens.first};
    const struct token *token = tokens.first + 1;
    for (; token->kind == TOKEN_VOLATILE || token->kind == TOKEN_INLINE; token++)
        assembly.assembly.is_volatile |= token->kind == TOKEN_VOLATILE;
    if (token->kind != TOKEN_LEFT_PAREN || token_skip(token) != tokens.end) {
        report_error(checker, token, "expected '(\"...\");' after 'asm'");
        return;
    }
    if (!read_sections(checker, &assembly, token_contents(token)))
        return;
    assembly.assembly.is_volatile |= assembly.assembly.outputs.count == 0;
    statement_add(checker, STATEMENT_ASM, assembly.token)->assembly = assembly.assembly;
}
