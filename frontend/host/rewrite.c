/* The host rewrite acts only where it meets CUDA, in three steps.
 *
 * One walk over the tokens rewrites each launch, and finds the qualifiers and the marked lambdas.
 * Then each declaration is outlined, and those for the device are rewritten as a function or a
 * variable. Last, the qualifiers are removed. All else, which is nearly everything, is copied for
 * the host compiler to judge.
 *
 * The result calls what ptxcc/host_stubs.h defines, and ends with the constructors that register
 * the file's device code.
 */
#include "frontend/host/rewriter.h"
#include "frontend/tokens/builder.h"

#include <ctype.h>
#include <string.h>

/* Tokens */

static bool is_name_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Recovers a token's column, which the host's preprocessor loses. For example, the third `x` on a
 * line of its output is matched with the third `x` on the user's line, if there is one. */
struct location host_token_location(const struct token *token)
{
    struct location where = token->location;
    const char *line = source_line(where.file, where.line), *spelling = token_spelling(token);
    size_t length = strlen(spelling);
    uint32_t earlier = 0;
    for (const struct token *other = token - 1;
         other->kind != TOKEN_END && other->location.line == where.line &&
         other->location.file == where.file;
         other--)
        earlier += other->kind == token->kind && strcmp(token_spelling(other), spelling) == 0;
    for (const char *at = line; at && (at = strstr(at, spelling)); at += length) {
        bool is_in_word =
            is_name_byte(*at) && (is_name_byte(at[length]) || (at > line && is_name_byte(at[-1])));
        if (!is_in_word && earlier-- == 0)
            return (struct location){where.file, where.line, (uint32_t)(at - line) + 1};
    }
    return where;
}

static void remove_cuda_attributes(struct edits *edits, struct range list)
{
    for (const struct token *end; list.first < list.end; list.first = end + 1) {
        end = range_find(list, TOKEN_COMMA);
        const struct token *word = list.first + (list.first[1].kind == TOKEN_SCOPE ? 2 : 0);
        if (word < end && token_cuda_attribute(word) != TOKEN_END)
            edits_replace(edits, list.first, end - 1, "");
    }
}

/* libcu++ opens libcuda.so.1 by name, to get the driver's cuGetProcAddress. A program with the
 * executor inside has no such file, so libcu++ is made to ask the runtime instead. */
static void redirect_driver_lookup(struct rewriter *rewriter, const struct token *token)
{
    if ((token_is_word(token, "dlopen") || token_is_word(token, "dlsym")) &&
        strstr(token->location.file->path, "cuda/__driver/"))
        edits_insert_before(&rewriter->edits, token, "__ptxcc_");
}

/* Returns the next token to look at. */
static const struct token *read_token(struct rewriter *rewriter, const struct token *token)
{
    if (token->kind == TOKEN_LAUNCH_BOUNDS || token->kind == TOKEN_PRAGMA_UNROLL) {
        const struct token *end = token_opens(token) ? token_skip(token) : token_skip(token + 1);
        edits_replace(&rewriter->edits, token, end - 1, "");
        return end;
    }
    if (token->kind == TOKEN_ATTRIBUTE || token->kind == TOKEN_LEFT_BRACKET) {
        struct range list = token_attribute_list(token); /* __noinline__ names an attribute too */
        remove_cuda_attributes(&rewriter->edits, list);
        if (list.first)
            return list.end;
        const struct lambda_outline *lambda =
            marked_lambda_read(&rewriter->outliner, &rewriter->lambdas_by_number, token);
        if (lambda)
            ARRAY_PUSH(rewriter->arena, &rewriter->lambdas, lambda);
    } else if (token_is_cuda_qualifier(token)) {
        ARRAY_PUSH(rewriter->arena, &rewriter->qualifiers, token);
        *pointer_table_slot(rewriter->arena, &rewriter->cuda_files, token->location.file) =
            rewriter;
    } else if (token->kind == TOKEN_SHIFT_LEFT || token->kind == TOKEN_LESS) {
        rewrite_launch(rewriter, token);
    } else if (token->kind == TOKEN_SCOPE && token[2].kind == TOKEN_LEFT_PAREN) {
        redirect_driver_lookup(rewriter, token + 1);
    }
    return token + 1;
}

static bool holds_qualifier(const struct rewriter *rewriter, struct range tokens)
{
    uint32_t low = 0, high = rewriter->qualifiers.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (rewriter->qualifiers.items[middle] < tokens.first)
            low = middle + 1;
        else
            high = middle;
    }
    return low < rewriter->qualifiers.count && rewriter->qualifiers.items[low] < tokens.end;
}

/* Declarations */

/* Returns whether the host keeps the declarator's body or initialiser. */
static bool rewrite_declarator(struct rewriter *rewriter,
                               const struct host_declaration *declaration,
                               const struct declarator_outline *declarator)
{
    keyword_set keywords = declarator->keywords;
    bool is_function = declarator->parameters && !(keywords & MEMORY_SPACES);
    if (!(keywords & DEVICE_SPACES))
        return true;

    /* `__device__ real x(y);` may be a variable too. */
    rewriter->result.registers_module |= !is_function || (keywords & KEYWORD_BIT(GLOBAL)) ||
                                         rewriter->options.relocatable ||
                                         (!declarator->body && is_device_only(keywords) &&
                                          declaration->scope->kind == HOST_NAMESPACE);
    const struct token *code = declarator->member_initialisers ? declarator->member_initialisers
                               : declarator->body              ? declarator->body
                                                               : declarator->tokens.end;
    declare_intrinsics(
        rewriter, declaration,
        (struct range){declaration->outline.all.first, name_first(&declaration->outline.name)});
    declare_intrinsics(rewriter, declaration, (struct range){declarator->name.end, code});
    if (!is_function)
        rewrite_variable(rewriter, declaration, declarator);
    else if (keywords & KEYWORD_BIT(GLOBAL))
        rewrite_kernel(rewriter, declaration, declarator);
    else if (is_device_only(keywords))
        return rewrite_device_function(rewriter, declaration, declarator);
    return !(keywords & KEYWORD_BIT(GLOBAL));
}

static void rewrite_declaration(struct rewriter *rewriter,
                                const struct host_declaration *declaration)
{
    const struct outline *outline = &declaration->outline;
    rewrite_lenient_forms(rewriter, declaration);
    if (outline->form == FORM_USING)
        declare_intrinsics(rewriter, declaration, outline->all);
    if (!outline->name.name || (outline->keywords & KEYWORD_BIT(TYPEDEF)))
        return;

    bool is_for_device = false;
    for (struct declarator_outline declarator = {0};
         outline_next_declarator(&rewriter->outliner, outline, &declarator) &&
         declarator.name.name;) {
        declarator.keywords = merged_keywords(rewriter, declaration, &declarator);
        is_for_device |=
            is_device_only(declarator.keywords) || (declarator.keywords & MEMORY_SPACES);
        if (rewrite_declarator(rewriter, declaration, &declarator) && !declaration->is_local &&
            holds_qualifier(rewriter, (struct range){declarator.name.end, declarator.tokens.end}))
            collect_local_declarations(rewriter, declaration, declarator.tokens);
    }
    if (is_for_device)
        edits_suppress_warnings(&rewriter->edits, outline->all.first, outline->end - 1);

    const struct token *forced = range_find(outline->tokens, TOKEN_FORCEINLINE);
    if (forced < outline->tokens.end && !(outline->keywords & KEYWORD_BIT(INLINE)))
        edits_replace(&rewriter->edits, forced, forced, "inline");
}

static void rewrite_declarations(struct rewriter *rewriter)
{
    collect_declarations(rewriter);
    uint32_t next_lambda = 0;
    for (uint32_t i = 0; i < rewriter->declarations.count; i++) {
        const struct host_declaration *declaration = rewriter->declarations.items[i];
        rewrite_declaration(rewriter, declaration);
        while (next_lambda < rewriter->lambdas.count &&
               rewriter->lambdas.items[next_lambda]->tokens.first < declaration->outline.end)
            rewrite_lambda(rewriter, declaration, rewriter->lambdas.items[next_lambda++]);
    }
    write_guards(rewriter);
}

/* The text lacks the precompiled header, so we cannot know its templates. Nearly every `<` in a
 * declaration opens arguments, and the reader recovers from those that do not. */
static bool may_name_template(void *context, const struct token *token)
{
    (void)context;
    (void)token;
    return true;
}

/* 101 and 102 are the earliest constructor priorities that a program may use. So every file's
 * device code is known before any managed variable is bound, and those are bound before any static
 * initialiser runs. */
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
    struct token_list *tokens = ARENA_NEW(rewriter.arena, struct token_list);
    if (!token_list_scan(tokens, text, size, sources, diagnostics))
        return rewriter.result;
    rewriter.outliner = (struct outliner){tokens, may_name_template, NULL};
    rewriter.result.tokens = tokens;

    for (const struct token *token = tokens->all.first; token < tokens->all.end;)
        token = read_token(&rewriter, token);
    rewrite_declarations(&rewriter);
    ARRAY_FOR_EACH(qualifier, &rewriter.qualifiers)
        edits_replace(&rewriter.edits, *qualifier, *qualifier, "");
    check_launched_functions(&rewriter, tokens->all);
    edits_write(&rewriter.edits, stream);
    if (rewriter.result.registers_module)
        write_constructors(&rewriter, stream);
    return rewriter.result;
}

bool host_rewrite_uses(const struct host_rewrite *rewrite, const struct host_kernel *kernel)
{
    const struct name *name = token_list_name(rewrite->tokens, kernel->name);
    for (const struct token *token = rewrite->tokens->all.first; token < rewrite->tokens->all.end;
         token++) {
        if (token->kind == TOKEN_IDENTIFIER && token->name == name &&
            token[1].kind != TOKEN_LEFT_PAREN && token[-1].kind != TOKEN_DOT)
            return true;
    }
    return false;
}
