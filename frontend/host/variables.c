/* What the host keeps of variables that live on the device.
 *
 * A __device__ or __constant__ variable stays as it is, a shadow that nobody reads: its address is
 * how cudaMemcpyToSymbol names the real one.
 *
 * A __managed__ variable is used by the host too, at an address that only the runtime knows. It
 * becomes a reference, so no use of it needs rewriting, and the original only lends its type:
 *
 *     __managed__ int m[] = {5, 6};
 *  => static int __ptxcc_managed_0[] = {5, 6};
 *     typeof(__ptxcc_managed_0) &m = __ptxcc_already_bound(m);
 *
 * A reference is stored as a pointer, and the runtime fills it in before any initialiser runs.
 */
#include "frontend/host/rewriter.h"

static void rewrite_managed(struct rewriter *rewriter, const struct declaration *declaration,
                            const struct token *keyword)
{
    struct arena *arena = rewriter->arena;
    if (declaration->has[TOKEN_TEMPLATE]) {
        diagnose_error(rewriter->diagnostics, keyword->location,
                       "a __managed__ variable template is not supported");
        return;
    }
    struct range all = {declaration->first, declaration->last};
    bool is_definition = !declaration->has[TOKEN_EXTERN] || range_find(all, TOKEN_ASSIGN) < all.end;
    if (!declaration->has[TOKEN_STATIC] && !declaration->has[TOKEN_EXTERN])
        edits_insert_before(&rewriter->edits, keyword, "static ");

    struct declared_names names = find_variable_names(arena, declaration);
    ARRAY_FOR_EACH(declared, &names) {
        if (!declared->exists)
            continue;
        const char *name = token_spelling(declared->token);
        const char *original = arena_format(arena, "__ptxcc_managed_%u", rewriter->managed_count++);
        const char *reference = arena_format(arena, "__typeof__(%s) &%s", original, name);
        edits_replace(&rewriter->edits, declared->token, declared->token, original);
        edits_insert_after(
            &rewriter->edits, declaration->last,
            is_definition
                ? arena_format(arena,
                               " %s__attribute__((__used__)) %s = __ptxcc_already_bound(%s);",
                               declaration->has[TOKEN_STATIC] ? "static " : "", reference, name)
                : arena_format(arena, " extern %s;", reference));
    }
}

/* Only a __host__ __device__ body can mention these on the host, where they need merely exist. */
static void rewrite_shared(struct rewriter *rewriter, const struct declaration *declaration,
                           const struct token *keyword)
{
    if (declaration->has[TOKEN_EXTERN] && rewriter->enclosing)
        edits_insert_before(&rewriter->edits, keyword, "__attribute__((__weak__)) ");
    else if (!declaration->has[TOKEN_EXTERN] && !declaration->has[TOKEN_STATIC])
        edits_insert_before(&rewriter->edits, keyword, "static ");
}

static void drop_if_designated(struct rewriter *rewriter, const struct token *brace)
{
    for (const struct token *token = brace + 1; token < token_partner(brace); token++) {
        if ((token->kind == TOKEN_DOT || token->kind == TOKEN_LEFT_BRACKET) &&
            (token[-1].kind == TOKEN_LEFT_BRACE || token[-1].kind == TOKEN_COMMA)) {
            edits_replace(&rewriter->edits, brace, token_partner(brace), "{}");
            return;
        }
    }
}

/* g++ takes few of C's designators. The shadow needs no value, but an array with no bound must keep
 * its number of elements. */
static void drop_designated_values(struct rewriter *rewriter, const struct declaration *declaration)
{
    bool is_unsized = false;
    for (const struct token *token = declaration->first; token < declaration->last;
         token = token_skip(token)) {
        if (token->kind == TOKEN_COMMA ||
            (token->kind == TOKEN_LEFT_BRACKET && token->partner == 1))
            is_unsized = token->kind != TOKEN_COMMA;
        if (token->kind != TOKEN_LEFT_BRACE || token[-1].kind != TOKEN_ASSIGN ||
            declaration->has[TOKEN_CONSTEXPR])
            continue;
        if (!is_unsized)
            drop_if_designated(rewriter, token);
        for (const struct token *item = token + 1; is_unsized && item < token_partner(token);
             item = token_skip(item)) {
            if (item->kind == TOKEN_LEFT_BRACE)
                drop_if_designated(rewriter, item);
        }
    }
}

void rewrite_variable(struct rewriter *rewriter, const struct declaration *declaration,
                      const struct token *keyword)
{
    if (declaration->has[TOKEN_MANAGED])
        rewrite_managed(rewriter, declaration, keyword);
    else if (declaration->has[TOKEN_SHARED])
        rewrite_shared(rewriter, declaration, keyword);
    else if (!declaration->has[TOKEN_EXTERN])
        edits_insert_before(&rewriter->edits, keyword, "__attribute__((__used__)) ");
    drop_designated_values(rewriter, declaration);
    edits_silence(&rewriter->edits, declaration->first, declaration->last);
}
