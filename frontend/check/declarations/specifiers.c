/* The part of a declaration before its declarators: the base type, and the attributes. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

#include <string.h>

static const keyword_set SIGN_KEYWORDS = KEYWORD_BIT(SIGNED) | KEYWORD_BIT(UNSIGNED);

/* C++17 [dcl.type.simple], table 11. Returns TYPE_ERROR for a combination that is not in it. */
static enum type_kind keyword_type(keyword_set keywords, uint32_t long_count)
{
    static const struct {
        keyword_set keywords;
        uint32_t long_count;
        enum type_kind plain, if_signed, if_unsigned;
    } rows[] = {
        {KEYWORD_BIT(VOID), 0, TYPE_VOID, TYPE_ERROR, TYPE_ERROR},
        {KEYWORD_BIT(BOOL), 0, TYPE_BOOL, TYPE_ERROR, TYPE_ERROR},
        {KEYWORD_BIT(CHAR), 0, TYPE_CHAR, TYPE_SIGNED_CHAR, TYPE_UNSIGNED_CHAR},
        {KEYWORD_BIT(WCHAR), 0, TYPE_WCHAR, TYPE_ERROR, TYPE_ERROR},
        {KEYWORD_BIT(CHAR16), 0, TYPE_CHAR16, TYPE_ERROR, TYPE_ERROR},
        {KEYWORD_BIT(CHAR32), 0, TYPE_CHAR32, TYPE_ERROR, TYPE_ERROR},
        {KEYWORD_BIT(SHORT), 0, TYPE_SHORT, TYPE_SHORT, TYPE_UNSIGNED_SHORT},
        {0, 0, TYPE_INT, TYPE_INT, TYPE_UNSIGNED},
        {KEYWORD_BIT(LONG), 1, TYPE_LONG, TYPE_LONG, TYPE_UNSIGNED_LONG},
        {KEYWORD_BIT(LONG), 2, TYPE_LONG_LONG, TYPE_LONG_LONG, TYPE_UNSIGNED_LONG_LONG},
        {KEYWORD_BIT(INT128), 0, TYPE_INT128, TYPE_INT128, TYPE_UNSIGNED_INT128},
        {KEYWORD_BIT(FLOAT), 0, TYPE_FLOAT, TYPE_ERROR, TYPE_ERROR},
        {KEYWORD_BIT(DOUBLE), 0, TYPE_DOUBLE, TYPE_ERROR, TYPE_ERROR},
        {KEYWORD_BIT(DOUBLE) | KEYWORD_BIT(LONG), 1, TYPE_LONG_DOUBLE, TYPE_ERROR, TYPE_ERROR},
        {KEYWORD_BIT(AUTO), 0, TYPE_AUTO, TYPE_ERROR, TYPE_ERROR},
    };
    keyword_set core = keywords & ~SIGN_KEYWORDS;
    if (!(core & ~(KEYWORD_BIT(INT) | KEYWORD_BIT(SHORT) | KEYWORD_BIT(LONG))))
        core &= ~KEYWORD_BIT(INT);
    for (size_t i = 0; i < COUNT_OF(rows) && (keywords & SIGN_KEYWORDS) != SIGN_KEYWORDS; i++) {
        if (rows[i].keywords == core && rows[i].long_count == long_count)
            return keywords & KEYWORD_BIT(SIGNED)     ? rows[i].if_signed
                   : keywords & KEYWORD_BIT(UNSIGNED) ? rows[i].if_unsigned
                                                      : rows[i].plain;
    }
    return TYPE_ERROR;
}

static const struct type *unqualified_type(struct checker *checker,
                                           const struct declaration_syntax *syntax)
{
    const struct specifiers *specifiers = &syntax->specifiers;
    keyword_set keywords = specifiers->keywords & TYPE_KEYWORDS;
    const struct token *token = specifiers->tokens.first;

    if (keywords == 0 && specifiers->tag)
        return tag_type(checker, specifiers->tag,
                        syntax->declarators.count == 0 && syntax->is_whole);
    if (keywords == 0)
        return specifiers->named; /* or none, for a constructor */

    /* Each `auto` among a function's parameters is an invented template parameter. */
    const struct entity *invented =
        specifiers->auto_token ? scope_peek(checker->context.scope, specifiers->auto_token) : NULL;
    if (invented && invented->kind == ENTITY_TYPE)
        return invented->type;

    enum type_kind kind = keyword_type(keywords & ~KEYWORD_BIT(COMPLEX), specifiers->long_count);
    if (kind == TYPE_ERROR || specifiers->named || specifiers->tag) {
        report_error(checker, token, "these words do not make a type; is a ';' missing?");
        return type_basic(TYPE_ERROR);
    }
    if (kind == TYPE_LONG_DOUBLE && checker->context.body)
        report_warning(checker, token, "'long double' is treated as 'double' in device code");
    return keywords & KEYWORD_BIT(COMPLEX)
               ? type_complex(checker, keywords == KEYWORD_BIT(COMPLEX) ? TYPE_DOUBLE : kind, token)
               : type_basic(kind);
}

const struct type *specifiers_type(struct checker *checker, const struct declaration_syntax *syntax)
{
    const struct type *type = unqualified_type(checker, syntax);
    unsigned qualifiers =
        (syntax->specifiers.keywords / KEYWORD_BIT(CONST)) & (QUALIFIERS_CV | QUALIFIER_RESTRICT);
    return type ? type_qualified(&checker->types, type, qualifiers) : NULL;
}

static void read_alignment(struct checker *checker, struct range tokens,
                           struct attributes *attributes)
{
    enum { LARGEST_ALIGNMENT = 1 << 20 };
    uint64_t alignment = 0;
    if (template_mentions_placeholder(checker, tokens))
        return;
    if (looks_like_type(checker, tokens, false)) {
        const struct type *type = check_type(checker, tokens);
        if (type_complete(checker, type, tokens.first))
            alignment = type_alignment(type);
    } else if (check_integer_constant(checker, tokens, &alignment) &&
               ((alignment & (alignment - 1)) || alignment > LARGEST_ALIGNMENT)) {
        report_error(checker, tokens.first, "an alignment must be a power of two, up to %d",
                     LARGEST_ALIGNMENT);
        return;
    }
    if (alignment > attributes->alignment)
        attributes->alignment = (uint32_t)alignment;
}

static void read_launch_bounds(struct checker *checker, struct range tokens,
                               struct attributes *attributes)
{
    if (template_mentions_placeholder(checker, tokens))
        return;
    struct list_items bounds = list_split(checker, tokens);
    for (uint32_t i = 0; i < bounds.count && i < 2; i++) {
        uint64_t bound = 0;
        check_integer_constant(checker, bounds.items[i].part.tokens, &bound);
        *(i == 0 ? &attributes->max_threads : &attributes->min_blocks) = (uint32_t)bound;
    }
}

static void read_register_limit(struct checker *checker, struct range tokens,
                                struct attributes *attributes)
{
    uint64_t limit;
    if (template_mentions_placeholder(checker, tokens) ||
        !check_integer_constant(checker, tokens, &limit))
        return;
    if (limit == 0 || limit > INT32_MAX)
        report_error(checker, tokens.first, "__maxnreg__ takes a positive number of registers");
    else
        attributes->max_registers = (uint32_t)limit;
}

/* GCC lets `aligned` be written `__aligned__`. */
static bool is_attribute(const struct token *token, const char *word)
{
    const char *spelling = token_spelling(token);
    size_t length = strlen(word);
    if (strncmp(spelling, "__", 2) == 0)
        return strncmp(spelling + 2, word, length) == 0 && strcmp(spelling + 2 + length, "__") == 0;
    return strcmp(spelling, word) == 0;
}

static void read_gnu_attributes(struct checker *checker, struct range list,
                                struct attributes *attributes)
{
    enum { DEFAULT_ALIGNMENT = 16 };
    for (const struct token *token = list.first; token < list.end; token = token_skip(token)) {
        bool has_arguments = token[1].kind == TOKEN_LEFT_PAREN;
        if (is_attribute(token, "aligned") && has_arguments)
            read_alignment(checker, token_contents(token + 1), attributes);
        else if (is_attribute(token, "aligned"))
            attributes->alignment = DEFAULT_ALIGNMENT;
        else if (is_attribute(token, "maxnreg") && has_arguments)
            read_register_limit(checker, token_contents(token + 1), attributes);
        else if (is_attribute(token, "launch_bounds") && has_arguments)
            read_launch_bounds(checker, token_contents(token + 1), attributes);
        else if (is_attribute(token, "packed"))
            attributes->is_packed = true;
        else if (is_attribute(token, "always_inline"))
            attributes->keywords |= KEYWORD_BIT(FORCEINLINE);
        else if (is_attribute(token, "noinline"))
            attributes->keywords |= KEYWORD_BIT(NOINLINE);
        else if (is_attribute(token, "no_unique_address"))
            attributes->may_overlap = true;
        else if (is_attribute(token, "vector_size") || is_attribute(token, "mode") ||
                 is_attribute(token, "cleanup"))
            report_unsupported(checker, token, "the attribute '%s' is not supported in device code",
                               token_spelling(token));
    }
}

void attributes_read(struct checker *checker, struct range tokens, struct attributes *attributes)
{
    for (const struct token *token = tokens.first; token < tokens.end; token = token_skip(token)) {
        if (token_is_cuda_qualifier(token))
            attributes->keywords |= KEYWORD_OF(token->kind);
        if (token->kind == TOKEN_LEFT_BRACKET && skip_attributes(token) > token)
            read_gnu_attributes(checker, token_contents(token + 1), attributes);
        bool is_explicit;
        if (token->kind == TOKEN_EXPLICIT && token[1].kind == TOKEN_LEFT_PAREN &&
            !checker->context.scope->in_pattern &&
            check_boolean_constant(checker, token_contents(token + 1), &is_explicit) &&
            !is_explicit)
            attributes->keywords &= ~KEYWORD_BIT(EXPLICIT);
        if (token_role(token) != ROLE_ATTRIBUTE || token[1].kind != TOKEN_LEFT_PAREN)
            continue;
        struct range operands = token_contents(token + 1);
        if (token->kind == TOKEN_ALIGNAS)
            read_alignment(checker, operands, attributes);
        else if (token->kind == TOKEN_LAUNCH_BOUNDS)
            read_launch_bounds(checker, operands, attributes);
        else if (operands.first->kind == TOKEN_LEFT_PAREN)
            read_gnu_attributes(checker, token_contents(operands.first), attributes);
    }
}
