/* The host rewrite: one walk over the tokens, which acts only where it meets CUDA.
 *
 * Each keyword is removed. The first keyword of a declaration also has the declaration outlined
 * (declaration.c) and rewritten as a function or a variable. A `<<<` starts a launch. All else,
 * which is nearly everything, is copied for the host compiler to judge.
 *
 * The result calls what ptxcc/host_stubs.h defines, and ends with the constructors that register
 * the file's device code.
 */
#include "frontend/host/rewriter.h"

static bool opens_namespace(const struct token *opener)
{
    if (opener->kind != TOKEN_LEFT_BRACE)
        return false;
    const struct token *token = opener - 1;
    if (token->kind == TOKEN_STRING)
        return token[-1].kind == TOKEN_EXTERN;
    while (token->kind == TOKEN_IDENTIFIER || token->kind == TOKEN_SCOPE ||
           token->kind == TOKEN_ATTRIBUTE ||
           (token->kind == TOKEN_RIGHT_PAREN && token_partner(token)[-1].kind == TOKEN_ATTRIBUTE))
        token = (token_closes(token) ? token_partner(token) : token) - 1;
    return token->kind == TOKEN_NAMESPACE;
}

static void note_global(struct rewriter *rewriter, struct location where)
{
    struct kernel_origin *last = &rewriter->last_global;
    bool is_same_line = last->path == where.file->path && last->line == where.line;
    *last =
        (struct kernel_origin){where.file->path, where.line, is_same_line ? last->ordinal + 1 : 0};
}

static bool is_space_keyword(const struct token *token)
{
    return token->kind >= TOKEN_GLOBAL && token->kind <= TOKEN_MANAGED;
}

static void rewrite_declaration(struct rewriter *rewriter, const struct token *keyword)
{
    struct declaration declaration = declaration_around(keyword);
    for (const struct token *token = declaration.first; token < keyword;
         token = token_skip(token)) {
        if (is_space_keyword(token))
            return; /* done at that one */
    }

    if (!declaration.parameters)
        rewrite_variable(rewriter, &declaration, keyword);
    else if (declaration.has[TOKEN_GLOBAL])
        rewrite_kernel(rewriter, &declaration, keyword);
    else if (declaration_is_device_only(&declaration))
        rewrite_device_function(rewriter, &declaration, keyword);
    rewriter->result.registers_module |=
        !declaration.parameters || declaration.has[TOKEN_GLOBAL] || rewriter->options.relocatable;
}

/* Returns the next token to look at. */
static const struct token *rewrite_token(struct rewriter *rewriter, const struct token *token)
{
    struct edits *edits = &rewriter->edits;
    if (token->kind == TOKEN_LAUNCH_BOUNDS || token->kind == TOKEN_PRAGMA_UNROLL) {
        const struct token *end = token_opens(token) ? token_skip(token) : token_skip(token + 1);
        edits_replace(edits, token, end - 1, "");
        return end;
    }
    if (token->kind == TOKEN_ATTRIBUTE || token->kind == TOKEN_LEFT_BRACKET) {
        const struct token *end = skip_attribute(token); /* __noinline__ names an attribute too */
        if (end)
            return end;
    }

    if (rewriter->enclosing && token == token_partner(rewriter->enclosing)) {
        rewriter->enclosing = NULL;
    } else if (token_opens(token)) {
        if (!rewriter->enclosing && !opens_namespace(token))
            rewriter->enclosing = token;
    } else if (is_space_keyword(token)) {
        if (token->kind == TOKEN_GLOBAL)
            note_global(rewriter, token->location);
        if (!lambda_of_specifier(token))
            rewrite_declaration(rewriter, token);
        else if (token->kind == TOKEN_DEVICE)
            rewrite_lambda(rewriter, token);
        edits_replace(edits, token, token, "");
    } else if (token->kind == TOKEN_FORCEINLINE) {
        edits_replace(edits, token, token,
                      declaration_around(token).has[TOKEN_INLINE] ? "" : "inline");
    } else if (token->kind == TOKEN_NOINLINE || token->kind == TOKEN_GRID_CONSTANT) {
        edits_replace(edits, token, token, "");
    } else if (token->kind == TOKEN_SHIFT_LEFT || token->kind == TOKEN_LESS) {
        rewrite_launch(rewriter, token);
    } else if (token->kind == TOKEN_SCOPE && !rewriter->enclosing) {
        rewrite_unmarked_member(rewriter, token);
    }
    return token + 1;
}

/* Priorities from 101 are the first that are not the system's. So every file's device code is known
 * before any managed variable is bound, and those are bound before any static initialiser runs. */
static void write_constructors(const struct rewriter *rewriter, FILE *stream)
{
    fprintf(stream,
            "\n# 1 \"<ptxcc>\" 3\n"
            "__attribute__((__constructor__(101), __cold__)) static void __ptxcc_start()\n"
            "{ __ptxcc_register(%s(" HOST_MODULE_SYMBOL ".__wrapper)); }\n",
            rewriter->options.relocatable ? "__ptxccRegisterRelocatable"
                                          : "__cudaRegisterFatBinary");
    if (rewriter->managed_count > 0)
        fputs("__attribute__((__constructor__(102), __cold__)) static void __ptxcc_bind()\n"
              "{ __ptxcc_bind_managed(); }\n",
              stream);
}

struct host_rewrite host_rewrite(char *text, size_t size, struct host_rewrite_options options,
                                 struct source_set *sources, struct diagnostics *diagnostics,
                                 FILE *stream)
{
    struct rewriter rewriter = {
        .arena = sources->arena,
        .diagnostics = diagnostics,
        .options = options,
        .edits = {.arena = sources->arena, .text = text, .size = size},
        .result.registers_module = options.always_registers,
    };
    struct token_list tokens;
    if (!token_list_scan(&tokens, text, size, sources, diagnostics))
        return rewriter.result;

    for (const struct token *token = tokens.all.first; token < tokens.all.end;)
        token = rewrite_token(&rewriter, token);
    check_launched_functions(&rewriter, tokens.all);
    edits_write(&rewriter.edits, stream);
    if (rewriter.result.registers_module)
        write_constructors(&rewriter, stream);
    return rewriter.result;
}
