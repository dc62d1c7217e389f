/* Walks an expression's syntax, and hands each construct to the file that knows its rules. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/statements/statements.h"
#include "frontend/check/templates/templates.h"

struct expression *check_expression(struct checker *checker, struct range tokens)
{
    const struct syntax *syntax = parse_expression(checker, tokens);
    return syntax ? check_syntax(checker, syntax) : expression_error(checker);
}

struct expression_list check_syntax_list(struct checker *checker, struct syntax_list list)
{
    struct expression_list expressions = {0};
    ARRAY_FOR_EACH(item, &list)
        ARRAY_PUSH(checker->arena, &expressions, check_syntax(checker, *item));
    return expressions;
}

static struct expression_list check_items(struct checker *checker, struct list_items items)
{
    struct expression_list expressions = {0};
    struct scope *scope = checker->context.scope;
    ARRAY_FOR_EACH(item, &items) {
        checker->context.scope = item->part.scope;
        ARRAY_PUSH(checker->arena, &expressions, check_expression(checker, item->part.tokens));
    }
    checker->context.scope = scope;
    return expressions;
}

struct expression_list check_expression_list(struct checker *checker, struct range tokens)
{
    return check_items(checker, list_split(checker, tokens));
}

/* Fold expressions (C++17 [expr.prim.fold]) */

static bool is_fold_operator(const struct token *token)
{
    return token->kind == TOKEN_COMMA || operator_is_binary(token->kind);
}

static struct expression *empty_fold(struct checker *checker, enum token_kind operation,
                                     const struct token *ellipsis)
{
    if (operation == TOKEN_COMMA)
        return expression_void(checker, ellipsis);
    if (operation != TOKEN_AND && operation != TOKEN_OR)
        return expression_fail(checker, ellipsis, "an empty pack cannot be folded with '%s'",
                               token_kind_spelling(operation));
    return expression_integer(checker, type_basic(TYPE_BOOL), operation == TOKEN_AND, ellipsis);
}

struct expression *check_fold(struct checker *checker, struct range tokens)
{
    const struct token *ellipsis = skip_to(&checker->outliner, tokens, TOKEN_ELLIPSIS);
    const struct token *sign = ellipsis == tokens.first ? ellipsis + 1 : ellipsis - 1;
    if (ellipsis == tokens.end || !is_fold_operator(sign))
        return NULL;
    bool shifts =
        sign->kind == TOKEN_GREATER &&
        (sign > ellipsis ? sign[1].kind == TOKEN_GREATER : ellipsis[2].kind == TOKEN_GREATER);
    enum token_kind operation = shifts ? TOKEN_SHIFT_RIGHT : sign->kind;
    struct range left = {tokens.first, ellipsis - 1 - shifts};
    struct range right = {ellipsis + 2 + shifts, tokens.end};

    struct list_items items = {0};
    bool is_right_fold = left.first < left.end && pack_expand(checker, left, left, &items);
    struct range initial = is_right_fold ? right : left;
    if (!is_right_fold && initial.first < initial.end)
        ARRAY_PUSH(checker->arena, &items,
                   (struct list_item){{initial, checker->context.scope}, false});
    if (!is_right_fold && !pack_expand(checker, right, right, &items))
        return expression_fail(checker, ellipsis, "there is no pack for this '...' to fold");
    if (is_right_fold && initial.first < initial.end)
        ARRAY_PUSH(checker->arena, &items,
                   (struct list_item){{initial, checker->context.scope}, false});

    struct expression_list operands = check_items(checker, items);
    if (operands.count == 0)
        return empty_fold(checker, operation, ellipsis);
    struct expression *result = is_right_fold ? ARRAY_LAST(&operands) : operands.items[0];
    for (uint32_t i = 1; i < operands.count; i++) {
        result = is_right_fold
                     ? operator_binary(checker, operation, operands.items[operands.count - 1 - i],
                                       result, sign)
                     : operator_binary(checker, operation, result, operands.items[i], sign);
    }
    return result;
}

static struct expression *check_complex_part(struct checker *checker, struct expression *whole,
                                             const struct token *keyword)
{
    if (whole->type->kind == TYPE_RECORD && whole->type->record->complex_element)
        return member_of_field(checker, whole,
                               whole->type->record->fields.items[keyword->kind == TOKEN_IMAGINARY],
                               keyword);
    return expression_is_error(whole) ? whole
                                      : expression_fail(checker, keyword, "'%s' needs a _Complex",
                                                        token_spelling(keyword));
}

static struct expression *check_prefix(struct checker *checker, const struct syntax *syntax)
{
    const struct token *token = syntax->token;
    switch (syntax->operation) {
    case TOKEN_SIZEOF:
    case TOKEN_ALIGNOF:
        return check_size_of(checker, check_unevaluated(checker, syntax->left)->type, token);
    case TOKEN_NOEXCEPT: {
        struct expression *operand = check_unevaluated(checker, syntax->left);
        return expression_is_error(operand)
                   ? operand
                   : expression_integer(checker, type_basic(TYPE_BOOL),
                                        !expression_may_throw(checker, operand), token);
    }
    case TOKEN_THROW: {
        struct expression *problem =
            expression_new(checker, EXPRESSION_PROBLEM, type_basic(TYPE_VOID), token);
        problem->problem = "device code cannot throw exceptions";
        return problem;
    }
    case TOKEN_AMPERSAND: {
        struct expression *member = syntax->left->kind == SYNTAX_NAME
                                        ? member_pointer_named(checker, syntax->left->name)
                                        : NULL;
        return member ? member
                      : operator_prefix(checker, TOKEN_AMPERSAND,
                                        check_syntax(checker, syntax->left), token);
    }
    case TOKEN_REAL:
    case TOKEN_IMAGINARY:
        return check_complex_part(checker, check_syntax(checker, syntax->left), token);
    case TOKEN_DELETE:
        return check_delete(checker, check_syntax(checker, syntax->left), token);
    default:
        return operator_prefix(checker, syntax->operation, check_syntax(checker, syntax->left),
                               token);
    }
}

/* `a + b + c + ...` is a left-deep tree, which generated code can make very deep. So this loops
 * instead of recursing. */
static struct expression *check_binary(struct checker *checker, const struct syntax *syntax)
{
    ARRAY(const struct syntax *) spine = {0};
    for (; syntax->kind == SYNTAX_BINARY; syntax = syntax->left)
        ARRAY_PUSH(checker->arena, &spine, syntax);
    struct expression *result = check_syntax(checker, syntax);
    while (spine.count > 0) {
        syntax = ARRAY_POP(&spine);
        result = operator_binary(checker, syntax->operation, result,
                                 check_syntax(checker, syntax->right), syntax->token);
    }
    return result;
}

static struct expression *check_conditional(struct checker *checker, const struct syntax *syntax)
{
    struct expression *condition = check_syntax(checker, syntax->condition);
    if (syntax->left) {
        struct expression *if_true = check_syntax(checker, syntax->left);
        return operator_conditional(checker, condition, if_true,
                                    check_syntax(checker, syntax->right), syntax->token);
    }
    condition = expression_value(checker, condition);
    struct variable *saved =
        hidden_variable(checker, initialise_copy(checker, condition->type->unqualified, condition));
    return expression_let(
        checker, saved,
        operator_conditional(checker, hidden_value(checker, saved), hidden_value(checker, saved),
                             check_syntax(checker, syntax->right), syntax->token));
}

static struct expression *check_braces(struct checker *checker, const struct syntax *syntax)
{
    struct expression *braces =
        expression_new(checker, EXPRESSION_BRACES, type_basic(TYPE_BRACES), syntax->token);
    braces->list = check_syntax_list(checker, syntax->list);
    return expression_list_has_error(braces->list) ? expression_error(checker) : braces;
}

static struct expression *check_designated(struct checker *checker, const struct syntax *syntax)
{
    const struct token *token = syntax->token;
    struct expression *node =
        expression_new(checker, EXPRESSION_DESIGNATED, type_basic(TYPE_BRACES), token);
    if (token->kind == TOKEN_LEFT_BRACKET)
        node->designated.index = check_expression(checker, token_contents(token));
    else if (token->kind == TOKEN_IDENTIFIER)
        node->designated.field = token;
    else
        return expression_fail(checker, token, "expected a member's name after '.'");
    node->designated.value = check_syntax(checker, syntax->left);
    return expression_is_error(node->designated.value) ? node->designated.value : node;
}

/* `T(a, b)`, `T{a, b}`, and C's `(T){a, b}`. */
static struct expression *check_construction(struct checker *checker, const struct syntax *syntax)
{
    const struct type *type = syntax->type ? syntax->type : check_type(checker, syntax->tokens);
    bool is_list = syntax->left->kind == SYNTAX_BRACES;
    struct expression_list arguments =
        is_list ? expression_pair(checker, check_braces(checker, syntax->left), NULL)
                : check_syntax_list(checker, syntax->left->list);
    if (type_is_placeholder(type))
        type = template_deduce_class(
            checker, type,
            &(struct initialiser){is_list ? INITIALISER_BRACES : INITIALISER_PARENTHESES,
                                  syntax->token, arguments});
    if (type->kind == TYPE_RECORD && !(type_complete(checker, type, syntax->token) &&
                                       type_check_concrete(checker, type, syntax->token)))
        return expression_error(checker);
    if (!is_list && arguments.count == 1 && arguments.items[0]->kind != EXPRESSION_BRACES)
        return cast_to(checker, TOKEN_LEFT_PAREN, type, arguments.items[0], syntax->token);
    if (type->kind == TYPE_VOID && (is_list || arguments.count == 0))
        return expression_void(checker, syntax->token);
    return expression_result(checker, type,
                             is_list ? initialise_list(checker, type, arguments.items[0], true)
                                     : initialise_direct(checker, type, arguments, syntax->token));
}

/* Outside a call, an overload set with one function becomes that function. */
static struct expression *resolve_single_overload(struct checker *checker,
                                                  struct expression *expression)
{
    if (expression->kind != EXPRESSION_OVERLOADS)
        return expression;
    struct function *function = overloads_single(checker, expression);
    bool is_sole = function && (expression->overloads->entities.count == 1 || function->has_this);
    return is_sole ? overloads_chosen(checker, expression, function) : expression;
}

struct expression *check_syntax(struct checker *checker, const struct syntax *syntax)
{
    switch (syntax->kind) {
    case SYNTAX_CHECKED:
        return syntax->checked;
    case SYNTAX_LITERAL:
        return check_literal(checker, syntax->tokens);
    case SYNTAX_NAME:
        return resolve_single_overload(checker, check_name(checker, syntax->name));
    case SYNTAX_PARENTHESES:
        return expression_copy(checker, check_syntax(checker, syntax->left));
    case SYNTAX_PREFIX:
        return check_prefix(checker, syntax);
    case SYNTAX_POSTFIX:
        return operator_postfix(checker, syntax->operation, check_syntax(checker, syntax->left),
                                syntax->token);
    case SYNTAX_BINARY:
        return check_binary(checker, syntax);
    case SYNTAX_CONDITIONAL:
        return check_conditional(checker, syntax);
    case SYNTAX_CALL:
        return check_call(checker, syntax);
    case SYNTAX_LAUNCH:
        return check_launch(checker, syntax);
    case SYNTAX_MEMBER:
        return resolve_single_overload(checker, check_member(checker, syntax));
    case SYNTAX_CAST: {
        const struct type *type = check_type(checker, syntax->tokens);
        return cast_to(checker, syntax->token->kind, type, check_syntax(checker, syntax->left),
                       syntax->token);
    }
    case SYNTAX_CONSTRUCT:
        return check_construction(checker, syntax);
    case SYNTAX_ARGUMENTS:
    case SYNTAX_BRACES:
        return check_braces(checker, syntax);
    case SYNTAX_DESIGNATED:
        return check_designated(checker, syntax);
    case SYNTAX_TYPE_QUERY:
        return check_type_query(checker, syntax);
    case SYNTAX_NEW:
        return check_new(checker, syntax);
    case SYNTAX_LAMBDA:
        return check_lambda(checker, syntax->tokens);
    case SYNTAX_BLOCK:
        return check_block_expression(checker, syntax->tokens.first);
    }
    return expression_error(checker);
}
