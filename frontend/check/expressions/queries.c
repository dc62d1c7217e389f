/* Unevaluated operands: sizeof, alignof, decltype, offsetof and others that only ask about a
 * type. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

struct expression *check_unevaluated(struct checker *checker, const struct syntax *syntax)
{
    struct context outer = checker->context;
    checker->context.is_unevaluated = true;

    struct expression *expression = check_syntax(checker, syntax);
    checker->context = outer;
    return expression;
}

struct expression *check_size_of(struct checker *checker, const struct type *type,
                                 const struct token *keyword)
{
    type = type_referred(type);
    if (keyword->kind == TOKEN_ALIGNOF)
        type = type_element(type);
    if (!type_complete(checker, type, keyword))
        return expression_error(checker);
    return expression_size(
        checker, keyword->kind == TOKEN_ALIGNOF ? type_alignment(type) : type_size(type), keyword);
}

/* `__builtin_offsetof(S, a.b[i])` */
static struct expression *check_offset(struct checker *checker, const struct type *type,
                                       struct range path, const struct token *keyword)
{
    const struct type *size_type = type_basic(TYPE_UNSIGNED_LONG);
    struct expression *offset = expression_size(checker, 0, keyword);
    for (const struct token *token = path.first; token < path.end; token = token_skip(token)) {
        if (token->kind == TOKEN_DOT)
            continue;
        struct expression *step;
        if (token->kind == TOKEN_LEFT_BRACKET && type->kind == TYPE_ARRAY) {
            type = type->target;
            step = operator_binary(checker, TOKEN_STAR,
                                   check_expression(checker, token_contents(token)),
                                   expression_size(checker, type_size(type), token), token);
        } else if (token->kind == TOKEN_IDENTIFIER) {
            const struct expression *member =
                member_named(checker, expression_declval(checker, type, token), token->name, token);
            if (expression_is_error(member))
                return expression_error(checker);
            type = member->type;
            step = expression_size(checker, 0, token);
            for (; member->kind == EXPRESSION_MEMBER; member = member->member.object)
                step->integer += member->member.offset;
        } else {
            return expression_fail(checker, token, "expected a member's name");
        }
        offset = operator_binary(checker, TOKEN_PLUS, offset, step, token);
    }
    return expression_converted(checker, offset, size_type);
}

static struct expression *check_bit_cast(struct checker *checker, const struct type *type,
                                         struct expression *operand, const struct token *keyword)
{
    operand = expression_materialised(checker, operand);
    if (expression_is_error(operand) || !type_complete(checker, type, keyword))
        return expression_error(checker);
    if (type_size(type) != type_size(operand->type))
        return expression_fail(checker, keyword, "'%s' and '%s' differ in size",
                               checker_spell(checker, type), checker_spell(checker, operand->type));
    return expression_builtin(checker, BUILTIN_BIT_CAST, type->unqualified,
                              expression_pair(checker, operand, NULL), keyword);
}

bool type_query_is_named(const struct token *token)
{
    return token->kind == TOKEN_IDENTIFIER && token->name->text[0] == '_' &&
           (token_is_word(token, "__builtin_offsetof") ||
            token_is_word(token, "__builtin_bit_cast") || trait_is_named(token));
}

struct expression *check_type_query(struct checker *checker, const struct syntax *syntax)
{
    const struct token *keyword = syntax->token;
    struct range operands = syntax->tokens;
    if (keyword[1].kind == TOKEN_ELLIPSIS) {
        const struct entity *pack = pack_named(checker, operands.first);
        return pack ? expression_size(checker, pack->elements.count, keyword)
                    : expression_fail(checker, operands.first, "'%s' is not a pack",
                                      token_spelling(operands.first));
    }
    if (keyword->kind != TOKEN_IDENTIFIER)
        return check_size_of(checker, check_type(checker, operands), keyword);
    if (trait_is_named(keyword))
        return check_trait(checker, keyword, operands);

    const struct token *comma = skip_to(&checker->outliner, operands, TOKEN_COMMA);
    if (comma == operands.end)
        return expression_fail(checker, keyword, "'%s' takes two operands",
                               token_spelling(keyword));
    const struct type *type = check_type(checker, (struct range){operands.first, comma});
    operands.first = comma + 1;
    return token_is_word(keyword, "__builtin_offsetof")
               ? check_offset(checker, type, operands, keyword)
               : check_bit_cast(checker, type, check_expression(checker, operands), keyword);
}

/* C++17 [dcl.type.simple] 4. */
const struct type *expression_declared_type(struct checker *checker, struct expression *expression)
{
    if (expression->type->kind == TYPE_OVERLOADS || expression->type->kind == TYPE_BRACES)
        expression = expression_value(checker, expression);
    if (expression->declared_type || !expression_is_glvalue(expression))
        return expression->declared_type ? expression->declared_type : expression->type;
    return type_reference(&checker->types,
                          expression->category == CATEGORY_LVALUE ? TYPE_LVALUE_REFERENCE
                                                                  : TYPE_RVALUE_REFERENCE,
                          expression->type);
}

const struct type *check_computed_type(struct checker *checker, const struct token *keyword)
{
    struct range operand = token_contents(keyword + 1);
    if (operand.first->kind == TOKEN_AUTO && operand.first + 1 == operand.end)
        return type_basic(TYPE_DECLTYPE_AUTO);
    if (template_mentions_placeholder(checker, operand))
        return dependent_decltype(checker, operand);
    if (keyword->kind == TOKEN_UNDERLYING_TYPE)
        return type_underlying(check_type(checker, operand));
    if (keyword->kind == TOKEN_TYPEOF && looks_like_type(checker, operand, false))
        return check_type(checker, operand);

    /* The flag is set before parsing, since the parser checks some subexpressions as it goes. */
    bool was_unevaluated = checker->context.is_unevaluated;
    checker->context.is_unevaluated = true;
    struct expression *expression = check_expression(checker, operand);
    const struct type *type = expression_declared_type(checker, expression);
    checker->context.is_unevaluated = was_unevaluated;
    return keyword->kind == TOKEN_TYPEOF ? type_referred(type) : type;
}
