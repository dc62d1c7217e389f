/* What the host keeps of variables that live on the device.
 *
 * A __device__ or __constant__ variable stays as it is, a shadow that nobody reads: its address is
 * how cudaMemcpyToSymbol names the real one.
 *
 * A __managed__ variable is used by the host too, at an address that only the runtime knows. It
 * becomes a reference, so no use of it needs rewriting, and the original only gives it its type:
 *
 *     __managed__ int m[] = {5, 6};
 *  => static int __ptxcc_managed_0[] = {5, 6};
 *     typeof(__ptxcc_managed_0) &m = __ptxcc_already_bound(m);
 *
 * A reference is stored as a pointer, and the runtime fills it in before any initialiser runs. A
 * variable template becomes a template of references.
 */
#include "frontend/host/rewriter.h"

/* Whether `static` can be added for this declarator without changing another. */
static bool may_add_static(const struct outline *outline, const struct declarator_outline *variable,
                           keyword_set space)
{
    bool is_alone = variable->tokens.first == outline->specifiers.end &&
                    variable->tokens.end == outline->tokens.end;
    return (is_alone || (outline->specifiers.keywords & space)) && outline->heads.count == 0 &&
           !(variable->keywords & (KEYWORD_BIT(STATIC) | KEYWORD_BIT(EXTERN)));
}

static void add_static(struct rewriter *rewriter, const struct outline *outline,
                       const struct declarator_outline *variable)
{
    if (variable->tokens.first == outline->specifiers.end)
        edits_insert_before(&rewriter->edits, specifier_place(outline), "static ");
}

/* The head of the template of references, and the arguments that name one of its instances. */
struct template_text {
    const char *head, *arguments;
};

static struct template_text spell_template(struct rewriter *rewriter, const struct outline *outline)
{
    struct arena *arena = rewriter->arena;
    if (outline->heads.count == 0)
        return (struct template_text){"", ""};
    struct range head = ARRAY_LAST(&outline->heads);
    struct parameter_outlines parameters = outline_parameters(&rewriter->outliner, head);
    const char *text = "", *arguments = "";
    const struct token *spelt = outline->all.first;
    for (uint32_t i = 0; i < parameters.count; i++) {
        const struct parameter_outline *parameter = &parameters.items[i];
        const char *invented = parameter->has_name ? "" : arena_format(arena, " __ptxcc_%u ", i);
        text = arena_format(arena, "%s%s%s", text,
                            range_spell(arena, (struct range){spelt, parameter->token}), invented);
        spelt = parameter->token;
        arguments = arena_format(arena, "%s%s%s%s", arguments, i > 0 ? ", " : "",
                                 parameter->has_name ? token_spelling(parameter->token) : invented,
                                 parameter->is_pack ? "..." : "");
    }
    if (outline->name.arguments.first)
        arguments = range_spell(arena, outline->name.arguments);
    return (struct template_text){
        arena_format(arena, "%s%s ", text,
                     range_spell(arena, (struct range){spelt, outline->tokens.first})),
        arena_format(arena, "<%s>", arguments)};
}

/* Returns the original's new name. A template's declarations must all get the same one. */
static const char *rename_original(struct rewriter *rewriter, const struct outline *outline,
                                   const struct declarator_outline *variable)
{
    struct edits *edits = &rewriter->edits;
    const struct name_syntax *name = &variable->name;
    uint32_t number = rewriter->managed_count++;
    if (outline->heads.count > 0) {
        const char *original =
            arena_format(rewriter->arena, "__ptxcc_managed_%s", name->name->text);
        edits_replace(edits, name->token, name->token, original);
        return arena_format(rewriter->arena, "%s%s", range_spell(rewriter->arena, name->qualifier),
                            original);
    }

    /* Nothing refers to the original, so all that matters is that two files may both have it. */
    const char *original =
        arena_format(rewriter->arena, "__ptxcc_managed_%u_%s", number, name->name->text);
    edits_replace(edits, name_first(name), name->token, original);
    if (may_add_static(outline, variable, KEYWORD_BIT(MANAGED)))
        add_static(rewriter, outline, variable);
    else if (!(variable->keywords & KEYWORD_BIT(STATIC)) &&
             (variable->initialiser || !(variable->keywords & KEYWORD_BIT(EXTERN))))
        edits_insert_after(edits, name->token, " [[__gnu__::__weak__]]");
    return original;
}

static void rewrite_managed(struct rewriter *rewriter, const struct outline *outline,
                            const struct declarator_outline *variable)
{
    struct arena *arena = rewriter->arena;
    const struct name_syntax *name = &variable->name;
    const char *original = rename_original(rewriter, outline, variable);
    struct template_text template = spell_template(rewriter, outline);
    const char *plain = range_spell(arena, (struct range){name_first(name), name->token + 1});
    const char *reference =
        arena_format(arena, "__typeof__(%s%s) &%s%s", original, template.arguments, plain,
                     name->arguments.first ? template.arguments : "");

    const struct token *linkage = range_find(outline->tokens, TOKEN_EXTERN);
    const char *storage =
        linkage < outline->tokens.end
            ? range_spell(arena,
                          (struct range){linkage, linkage + 1 + (linkage[1].kind == TOKEN_STRING)})
        : variable->keywords & KEYWORD_BIT(STATIC) ? "static"
        : variable->keywords & KEYWORD_BIT(INLINE) ? "inline"
                                                   : "";
    bool is_definition = linkage == outline->tokens.end || variable->initialiser;
    edits_insert_after(
        &rewriter->edits, outline->end - 1,
        is_definition
            ? arena_format(arena,
                           " %s%s __attribute__((__used__)) %s = __ptxcc_already_bound(%s%s);",
                           template.head, storage, reference, plain, template.arguments)
            : arena_format(arena, " %s%s %s;", template.head, storage, reference));
}

/* Only a __host__ __device__ body can mention these on the host, where they need merely exist. */
static void rewrite_shared(struct rewriter *rewriter, const struct host_declaration *declaration,
                           const struct declarator_outline *variable)
{
    const struct outline *outline = &declaration->outline;
    if (may_add_static(outline, variable, KEYWORD_BIT(SHARED)))
        add_static(rewriter, outline, variable);
    else if ((variable->keywords & KEYWORD_BIT(EXTERN)) && declaration->scope->kind == HOST_BLOCK)
        edits_insert_before(&rewriter->edits, specifier_place(outline),
                            "__attribute__((__weak__)) ");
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

/* g++ accepts few of C's designated initialisers. The shadow needs no value, but an array with no
 * bound must keep its number of elements. */
static void drop_designated_values(struct rewriter *rewriter,
                                   const struct declarator_outline *variable)
{
    const struct token *brace = variable->initialiser;
    if (brace && brace->kind == TOKEN_ASSIGN)
        brace++;
    if (!brace || brace->kind != TOKEN_LEFT_BRACE || (variable->keywords & KEYWORD_BIT(CONSTEXPR)))
        return;
    const struct token *bound = skip_attributes(variable->name.end);
    if (bound->kind != TOKEN_LEFT_BRACKET || bound->partner != 1) {
        drop_if_designated(rewriter, brace);
        return;
    }
    for (const struct token *item = brace + 1; item < token_partner(brace);
         item = token_skip(item)) {
        if (item->kind == TOKEN_LEFT_BRACE)
            drop_if_designated(rewriter, item);
    }
}

void rewrite_variable(struct rewriter *rewriter, const struct host_declaration *declaration,
                      const struct declarator_outline *variable)
{
    const struct outline *outline = &declaration->outline;
    if (variable->keywords & KEYWORD_BIT(MANAGED))
        rewrite_managed(rewriter, outline, variable);
    else if (variable->keywords & KEYWORD_BIT(SHARED))
        rewrite_shared(rewriter, declaration, variable);
    else if (!(variable->keywords & KEYWORD_BIT(EXTERN)))
        edits_insert_before(&rewriter->edits, specifier_place(outline),
                            "__attribute__((__used__)) ");
    drop_designated_values(rewriter, variable);
}
