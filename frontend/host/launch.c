/* A launch becomes a plain call of the kernel's stub, after the configuration has been put where
 * the stub will find it:
 *
 *     k<T><<<grid, block>>>(x)
 *  => (__ptxcc_located(__cudaPushCallConfiguration(grid, block)) ? (void)0 : k<T>(x))
 *
 * The callee has to move, so we must find where it begins. It is a postfix expression, and is read
 * backwards from the `<<<`.
 */
#include "frontend/host/rewriter.h"
#include "frontend/outline/chevrons.h"

/* Whether a postfix expression can end with this token. The `)` of an `if` cannot. */
static bool ends_operand(const struct token *token)
{
    if (token->kind == TOKEN_RIGHT_PAREN) {
        const struct token *before = token_partner(token) - 1;
        return before->kind != TOKEN_CONSTEXPR &&
               (token_role(before) != ROLE_STATEMENT || before->kind == TOKEN_RETURN ||
                before->kind == TOKEN_ELSE || before->kind == TOKEN_DO);
    }
    return token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_THIS ||
           token->kind == TOKEN_RIGHT_BRACKET || token->kind == TOKEN_GREATER;
}

/* Returns the first token of the postfix expression that ends with `token`, or NULL. */
static const struct token *find_callee(const struct token *token)
{
    while (ends_operand(token)) {
        if (token_closes(token)) {
            token = token_partner(token);
            if (!ends_operand(token - 1))
                return token;
            token--;
            continue;
        }
        if (token->kind == TOKEN_GREATER) {
            token = skip_back_to_opening_angle(token);
            if (!token)
                return NULL;
            token--;
        }
        token = skip_back_qualifier(token);
        const struct token *joint = token - 1 - (token[-1].kind == TOKEN_TEMPLATE);
        if (joint->kind != TOKEN_DOT && joint->kind != TOKEN_ARROW)
            return token;
        token = joint - 1;
    }
    return NULL;
}

void rewrite_launch(struct rewriter *rewriter, const struct token *token)
{
    const struct token *opening_end = chevron_opening_end(token);
    if (!opening_end)
        return;
    const struct token *callee = find_callee(token - 1);
    const struct token *closing = chevron_find_closing(opening_end + 1, NULL);
    if (!callee || !closing) {
        diagnose_error(rewriter->diagnostics, host_token_location(token), LAUNCH_FORM_MESSAGE "%s",
                       callee ? "the '>>>('" : "the kernel");
        return;
    }

    struct edits *edits = &rewriter->edits;
    edits_replace(edits, callee, opening_end, "(__ptxcc_located(__cudaPushCallConfiguration(");
    edits_replace(edits, closing, closing + 2,
                  arena_format(rewriter->arena, ")) ? (void)0 : %s",
                               range_spell(rewriter->arena, (struct range){callee, token})));
    edits_insert_after(edits, token_partner(closing + 3), ")");
    edits_realign_after(edits, opening_end);
    edits_realign_after(edits, closing + 2);
    edits_realign_after(edits, token_partner(closing + 3));
    if (callee + 1 == token)
        ARRAY_PUSH(rewriter->arena, &rewriter->plain_callees, callee);
}

/* A launch of a host function would be a plain call of it. Without looking names up, we are sure of
 * that mistake where a name is only ever declared as `void name(`, called and launched. */
void check_launched_functions(struct rewriter *rewriter, struct range all)
{
    ARRAY_FOR_EACH(callee, &rewriter->plain_callees) {
        const struct name *name = (*callee)->name;
        if (pointer_table_find(&rewriter->launchable, name))
            continue;
        *pointer_table_slot(rewriter->arena, &rewriter->launchable, name) = (void *)name;

        const struct token *declared = NULL, *token = all.first;
        for (; token < all.end; token++) {
            if (token->kind != TOKEN_IDENTIFIER || token->name != name ||
                chevron_opening_end(token + 1))
                continue;
            if (token[1].kind != TOKEN_LEFT_PAREN)
                break; /* it may be a pointer to a kernel */
            declared = token[-1].kind == TOKEN_VOID ? token : declared;
        }
        if (declared && token == all.end) {
            diagnose_error(rewriter->diagnostics, host_token_location(*callee),
                           "'%s' is not a kernel, and cannot be launched", token_spelling(*callee));
            diagnose_note(rewriter->diagnostics, host_token_location(declared),
                          "declare it __global__ to make it one");
        }
    }
}
