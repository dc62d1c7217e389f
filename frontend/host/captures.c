/* Which names in a __device__ lambda are locals of the host function around it?
 *
 * We only outline that function, and do not parse it, and a wrong answer would be silent: the
 * device side would take a global of the same name, or the host would copy one. So the host
 * compiler checks both ways.
 *
 * If we think that a name is a local, but its declaration could also be an expression, a lambda of
 * our own captures it. That compiles only for a local. If we think that it is not, a guard declares
 * it again at the end of each block that mentions it. That fails if the block declares it:
 *
 *     { T (x) = 5; launch([=] __device__ { use(x); }); }
 *  => { T (x) = 5; launch(...); typedef struct __ptxcc_cannot_tell_... x; }
 */
#include "frontend/host/rewriter.h"

#include <stdlib.h>

struct guard {
    struct range body;
    const struct name *name;
    struct location use;
};

/* Whether the token is a name that is looked up in the scopes around it. */
static bool is_unqualified(const struct token *token)
{
    return token->kind == TOKEN_IDENTIFIER && token[-1].kind != TOKEN_DOT &&
           token[-1].kind != TOKEN_SCOPE;
}

/* What a name in the lambda means, if that is a local from outside the lambda. */
static const struct local *find_outer(const struct surroundings *surroundings,
                                      const struct lambda_outline *lambda, const struct token *use)
{
    const struct local *local = surroundings_find(surroundings, use->name, use);
    if (local && local->is_guess && local->token > lambda->tokens.first &&
        local->token[1].kind == TOKEN_RIGHT_PAREN) /* `f(*p)[0] = 1;` more likely uses p */
        local = surroundings_find(surroundings, use->name, lambda->tokens.first);
    if (!local || local->token > lambda->tokens.first)
        return NULL;
    return use[-1].kind != TOKEN_ARROW || local->kind == LOCAL_ARGUMENT ? local : NULL;
}

/* The device side finds a local class or a using-declaration in its own tokens. */
static bool must_be_described(const struct local *local)
{
    return local->kind != LOCAL_DEFINITION && local->kind != LOCAL_OUTER;
}

struct captures find_captures(struct rewriter *rewriter, const struct surroundings *surroundings,
                              const struct lambda_outline *lambda)
{
    struct captures captures = {0};
    struct pointer_table seen = {0};
    const char *guesses = "";
    uint32_t guess_count = 0;
    for (const struct token *token = token_skip(lambda->tokens.first); token < lambda->tokens.end;
         token++) {
        const struct local *local =
            is_unqualified(token) ? find_outer(surroundings, lambda, token) : NULL;
        if (!local || !must_be_described(local) || pointer_table_find(&seen, local))
            continue;
        *pointer_table_slot(rewriter->arena, &seen, local) = rewriter;
        ARRAY_PUSH(rewriter->arena, &captures.locals, local);
        if (local->is_guess)
            guesses = arena_format(rewriter->arena, "%s%s&%s", guesses, guess_count++ ? ", " : "",
                                   local->name->text);
    }
    if (guess_count > 0)
        captures.assertion = arena_format(rewriter->arena, "__ptxcc_expect_locals<%u>([%s] {})",
                                          guess_count, guesses);
    return captures;
}

/* Guards */

static bool may_precede_declarator(enum keyword_role role)
{
    return role == ROLE_TYPE || role == ROLE_QUALIFIER || role == ROLE_SPECIFIER ||
           role == ROLE_ATTRIBUTE || role == ROLE_TAG;
}

/* Judges only by its neighbours. Reserved names are left out, as some are g++'s keywords. */
static bool may_be_declared_here(const struct token *token)
{
    const struct token *before = token - 1, *after = skip_attributes(token + 1);
    while (before->kind == TOKEN_LEFT_PAREN || token_role(before) == ROLE_QUALIFIER)
        before--;
    bool may_follow = before->kind == TOKEN_IDENTIFIER || token_is_pointer_sign(before) ||
                      before->kind == TOKEN_GREATER || before->kind == TOKEN_COMMA ||
                      token_is_bracket(before) || may_precede_declarator(token_role(before));
    bool may_precede = token_is_bracket(after) || after->kind == TOKEN_ASSIGN ||
                       after->kind == TOKEN_COMMA || after->kind == TOKEN_SEMICOLON ||
                       after->kind == TOKEN_COLON || after->kind == TOKEN_ASM;
    bool begins_statement = before + 1 == token && before->kind == TOKEN_LEFT_BRACE;
    return may_follow && may_precede && !begins_statement &&
           (token->name->text[0] != '_' || token->name->text[1] != '_') &&
           !token_is_word(token, "requires");
}

/* `tokens` lead from a block's head towards the lambda. What inner braces hold is not the block's.
 */
static bool may_declare(struct range tokens, const struct name *name)
{
    for (const struct token *token = tokens.first; token < tokens.end; token++) {
        if (token->kind == TOKEN_LEFT_BRACE && token_partner(token) < tokens.end)
            token = token_partner(token);
        else if (token->kind == TOKEN_IDENTIFIER && token->name == name &&
                 may_be_declared_here(token))
            return true;
    }
    return false;
}

/* A block cannot declare a name twice. If it does so after the lambda, no guard is needed. */
static bool declares_later(const struct surroundings *surroundings,
                           const struct block_outline *block, const struct name *name)
{
    const struct local *last = surroundings_find(surroundings, name, block->body.end - 1);
    return last && last->token >= block->head && last->scope.first <= block->body.first;
}

static void guard_name(struct rewriter *rewriter, const struct surroundings *surroundings,
                       const struct lambda_outline *lambda, const struct token *use)
{
    ARRAY_FOR_EACH(block, &surroundings->blocks) {
        bool is_last = block == &ARRAY_LAST(&surroundings->blocks);
        const struct token *end = is_last ? lambda->tokens.first : block[1].head;
        if (!may_declare((struct range){block->head, end}, use->name) ||
            declares_later(surroundings, block, use->name))
            continue;
        if (block->has_value)
            diagnose_error(rewriter->diagnostics, host_token_location(use),
                           "cannot tell whether this lambda captures '%s'; define the lambda "
                           "outside the '({ })'",
                           use->name->text);
        else
            ARRAY_PUSH(rewriter->arena, &rewriter->guards,
                       (struct guard){block->body, use->name, use->location});
    }
}

void guard_other_names(struct rewriter *rewriter, const struct surroundings *surroundings,
                       const struct lambda_outline *lambda)
{
    if (surroundings->is_incomplete)
        diagnose_error(rewriter->diagnostics, host_token_location(lambda->tokens.first),
                       "cannot tell what this lambda captures, as the code around it is not "
                       "understood; move it to a function of its own");
    struct pointer_table seen = {0};
    for (const struct token *token = token_skip(lambda->tokens.first); token < lambda->tokens.end;
         token++) {
        if (!is_unqualified(token) || pointer_table_find(&seen, token->name) ||
            surroundings_find(surroundings, token->name, token) ||
            surroundings_find(surroundings, token->name, lambda->tokens.first))
            continue;
        *pointer_table_slot(rewriter->arena, &seen, token->name) = rewriter;
        guard_name(rewriter, surroundings, lambda, token);
    }
}

/* Where several statements end at one token, the innermost must be closed first. */
static int compare_guards(const void *left_item, const void *right_item)
{
    const struct guard *left = left_item, *right = right_item;
    if (left->body.first != right->body.first)
        return left->body.first > right->body.first ? -1 : 1;
    return (left->use.line > right->use.line) - (left->use.line < right->use.line);
}

void write_guards(struct rewriter *rewriter)
{
    struct edits *edits = &rewriter->edits;
    struct guard *guards = rewriter->guards.items;
    uint32_t count = rewriter->guards.count;
    if (count > 0)
        qsort(guards, count, sizeof *guards, compare_guards);
    for (uint32_t i = 0; i < count; i++) {
        struct range body = guards[i].body;
        const char *text = arena_format(
            rewriter->arena,
            "typedef struct __ptxcc_cannot_tell_whether_a_device_lambda_captures_the_local %s "
            "__attribute__((__unused__));",
            guards[i].name->text);
        if (body.first->kind == TOKEN_LEFT_BRACE) {
            edits_insert_generated(edits, body.end - 1, guards[i].use, text);
            continue;
        }
        edits_insert_generated_after(edits, body.end - 1, guards[i].use, text);
        if (i + 1 == count || guards[i + 1].body.first != body.first) {
            edits_insert_after(edits, body.first - 1, "{");
            edits_insert_after(edits, body.end - 1, "}");
        }
    }
}
