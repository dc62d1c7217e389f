/* Loops. Each becomes the one kind that the tree has, in a block that holds its variables:
 *
 *     for (T x : range) body     =>     { auto &&r = range; auto i = r.begin(); auto end = r.end();
 *                                         for (; i != end; ++i) { T x = *i; body } }
 *
 * Over an array, i is an index, so that unrolling leaves constant subscripts.
 */
#include "frontend/check/statements/body.h"
#include "middle/ir/ir.h"

static struct statement *add_loop(struct checker *checker, struct expression *condition,
                                  struct expression *step, const struct token *token)
{
    struct statement *loop = statement_add(checker, STATEMENT_LOOP, token);
    loop->loop.condition = condition && !expression_is_error(condition) ? condition : NULL;
    loop->loop.step =
        step && !expression_is_error(step) ? expression_discarded(checker, step) : NULL;
    loop->loop.next = label_create(checker, token);
    loop->loop.exit = label_create(checker, token);
    return loop;
}

struct statement *loop_add_counted(struct checker *checker, uint64_t count, struct variable **index,
                                   const struct token *token)
{
    const struct type *type = type_basic(count <= INT32_MAX ? TYPE_INT : TYPE_LONG);
    *index = local_add_hidden(checker, type, expression_integer(checker, type, 0, token));
    struct expression *counter = expression_variable(checker, *index, token);
    return add_loop(checker,
                    operator_binary(checker, TOKEN_LESS, counter,
                                    expression_integer(checker, type, count, token), token),
                    operator_prefix(checker, TOKEN_INCREMENT, counter, token), token);
}

/* Adds the written body to the open block, which will be the loop's. */
static void check_loop_body(struct checker *checker, struct statement *loop,
                            const struct statement_syntax *syntax)
{
    struct body *body = checker->context.body;
    struct label *on_break = body->on_break, *on_continue = body->on_continue;
    body->on_break = loop->loop.exit;
    body->on_continue = loop->loop.next;
    checker->context.scope->shares_names = true;
    struct statement *written = check_substatement(checker, syntax, true);
    ARRAY_PUSH(checker->arena, &body->block->block.statements, written);
    body->on_break = on_break;
    body->on_continue = on_continue;
}

/* A condition that declares a variable goes into the body: `{ T x = f(); if (!x) break; ... }`. */
static struct statement *check_tested_loop(struct checker *checker,
                                           const struct statement_syntax *syntax,
                                           struct range condition, struct range step)
{
    const struct token *token = syntax->token;
    struct statement *loop = add_loop(checker, NULL, NULL, token);
    struct open_block open = block_open(checker, token);
    struct expression *test = range_is_empty(condition) && syntax->kind == STATEMENT_SYNTAX_FOR
                                  ? NULL
                                  : convert_to_bool(checker, check_condition(checker, condition));
    test = test && !expression_is_error(test) ? test : NULL;
    struct expression *stepping =
        range_is_empty(step) ? NULL
                             : expression_discarded(checker, check_expression(checker, step));
    stepping = stepping && !expression_is_error(stepping) ? stepping : NULL;

    bool declares = checker->context.body->block->block.statements.count > 0;
    struct label *next = loop->loop.next;
    if (declares && test) {
        struct statement *branch = statement_add(checker, STATEMENT_IF, token);
        branch->branch.condition = operator_prefix(checker, TOKEN_NOT, test, token);
        struct open_block leaving = block_open(checker, token);
        label_jump(checker, loop->loop.exit, token);
        branch->branch.then = block_close(checker, leaving);
        loop->loop.next = label_create(checker, token);
    } else {
        loop->loop.condition = test;
        loop->loop.step = stepping;
    }
    check_loop_body(checker, loop, syntax->body);
    if (loop->loop.next != next) {
        label_place(checker, loop->loop.next);
        if (stepping)
            statement_add_expression(checker, stepping);
        loop->loop.next = next;
    }
    loop->loop.body = block_close(checker, open);
    return loop;
}

static struct statement *check_do(struct checker *checker, const struct statement_syntax *syntax)
{
    struct statement *loop = add_loop(checker, NULL, NULL, syntax->token);
    struct open_block open = block_open(checker, syntax->token);
    check_loop_body(checker, loop, syntax->body);
    loop->loop.body = block_close(checker, open);
    struct expression *condition =
        convert_to_bool(checker, check_expression(checker, syntax->tokens));
    loop->loop.condition = expression_is_error(condition) ? NULL : condition;
    loop->loop.tests_last = true;
    return loop;
}

/* C++17 [stmt.ranged]: `begin` or `end` is the class's member, if it has one, or else is found by
 * ADL. */
static struct expression *range_bound(struct checker *checker, struct expression *range,
                                      const char *word)
{
    struct name *name = checker_name(checker, "%s", word);
    const struct token *token = range->token;
    struct expression *bound;
    if (range->type->kind != TYPE_RECORD)
        bound = expression_fail(
            checker, token, "a range-for needs an array, or a class with begin and end, not '%s'",
            checker_spell(checker, range->type));
    else if (type_complete(checker, range->type, token) &&
             lookup_member(checker, range->type->record, name).count > 0)
        bound = call_expression(checker, member_named(checker, range, name, token),
                                (struct expression_list){0}, token);
    else
        bound = call_by_adl(checker, name, NULL, expression_pair(checker, range, NULL), token);
    struct variable *variable = local_add_hidden(checker, type_basic(TYPE_AUTO), bound);
    return variable ? expression_variable(checker, variable, token) : expression_error(checker);
}

static struct statement *check_range_loop(struct checker *checker,
                                          const struct statement_syntax *syntax,
                                          struct range declaration, struct range tokens)
{
    const struct token *token = tokens.first;
    struct variable *saved = local_add_hidden(
        checker, type_reference(&checker->types, TYPE_RVALUE_REFERENCE, type_basic(TYPE_AUTO)),
        check_expression(checker, tokens));
    struct expression *range =
        saved ? expression_variable(checker, saved, token) : expression_error(checker);

    struct statement *loop;
    struct expression *element = range;
    if (range->type->kind == TYPE_ARRAY && type_complete(checker, range->type, token)) {
        struct variable *index;
        loop = loop_add_counted(checker, range->type->length, &index, syntax->token);
        element = operator_binary(checker, TOKEN_LEFT_BRACKET, range, hidden_value(checker, index),
                                  token);
    } else if (saved) {
        struct expression *position = range_bound(checker, range, "begin");
        struct expression *end = range_bound(checker, range, "end");
        loop = add_loop(checker,
                        convert_to_bool(checker, operator_binary(checker, TOKEN_NOT_EQUAL, position,
                                                                 end, token)),
                        operator_prefix(checker, TOKEN_INCREMENT, position, token), syntax->token);
        element = operator_prefix(checker, TOKEN_STAR, position, token);
    } else {
        loop = add_loop(checker, NULL, NULL, syntax->token);
    }
    struct open_block open = block_open(checker, syntax->token);
    check_local_declaration(checker, declaration, element);
    check_loop_body(checker, loop, syntax->body);
    loop->loop.body = block_close(checker, open);
    return loop;
}

static struct statement *check_for(struct checker *checker, const struct statement_syntax *syntax)
{
    struct range tokens = syntax->tokens;
    const struct token *first = range_find(tokens, TOKEN_SEMICOLON);
    if (first < tokens.end) {
        check_simple_statement(checker, (struct range){tokens.first, first});
        tokens.first = first + 1;
    }
    const struct token *second = range_find(tokens, TOKEN_SEMICOLON),
                       *colon = range_find(tokens, TOKEN_COLON);
    if (second < tokens.end)
        return check_tested_loop(checker, syntax, (struct range){tokens.first, second},
                                 (struct range){second + 1, tokens.end});
    if (colon < tokens.end)
        return check_range_loop(checker, syntax, (struct range){tokens.first, colon},
                                (struct range){colon + 1, tokens.end});
    report_error(checker, tokens.end, "expected ';' before ')': a 'for' has three parts");
    report_suspect_names(checker, syntax->tokens);
    return NULL;
}

void check_loop(struct checker *checker, const struct statement_syntax *syntax, uint32_t unroll)
{
    struct open_block open = block_open(checker, syntax->token);
    struct statement *loop =
        syntax->kind == STATEMENT_SYNTAX_FOR ? check_for(checker, syntax)
        : syntax->kind == STATEMENT_SYNTAX_DO
            ? check_do(checker, syntax)
            : check_tested_loop(checker, syntax, syntax->tokens, (struct range){0});
    if (loop)
        loop->loop.unroll = unroll;
    block_close_and_add(checker, open);
}

/* The preprocessor does not expand macros in a pragma, so the count may be an unknown name. It is
 * only a hint, so that is not an error. */
void check_unrolled(struct checker *checker, const struct statement_syntax *syntax)
{
    const struct statement_syntax *loop = syntax->body;
    if (!statement_syntax_is_loop(loop)) {
        check_statement(checker, loop);
        return;
    }
    uint64_t count = IR_UNROLL_FULLY;
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    bool is_good = range_is_empty(syntax->tokens) ||
                   (check_integer_constant(checker, syntax->tokens, &count) && count > 0 &&
                    count <= INT32_MAX);
    error_trap_end_deferred(checker, &trap);
    if (!is_good)
        report_warning(checker, syntax->tokens.first,
                       "this count is not a positive constant, so the pragma is ignored");
    check_loop(checker, loop, is_good ? (uint32_t)count : 0);
}
