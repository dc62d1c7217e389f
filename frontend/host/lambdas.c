/* A __device__ lambda in a host function may be passed to a kernel (nvcc's extended lambdas).
 *
 * The device side never reads that function, so the lambda's type must tell it all: which lambda
 * this is, and what each local name in it means. The host compiler works the types out, and they
 * reach the device side in the kernel's mangled name.
 *
 *     [=] __device__(int i) { y[i] = T(0); }
 *  => __ptxcc_maker<7, false, void, __ptxcc_arguments_of<T's description>,
 *                   __ptxcc_copy<y's number, decltype(y)>>::__make([](int i) { ... }, y)
 *
 * The templates are in ptxcc/host_lambdas.h; check/expressions/host_lambdas.c reads them back.
 */
#include "frontend/host/locals.h"
#include "frontend/host/rewriter.h"

struct description {
    struct rewriter *rewriter;
    const char *arguments, *copies, *values; /* each item has a comma before it */
};

static void describe_copy(struct description *description, const char *name, const char *value,
                          bool may_be_constant)
{
    struct arena *arena = description->rewriter->arena;
    const char *bits = arena_format(arena, "__ptxcc_bits(%s)", value);
    const char *constant =
        may_be_constant
            ? arena_format(arena, ", __builtin_constant_p(%s), __builtin_constant_p(%s) ? %s : 0",
                           bits, bits, bits)
            : "";
    description->copies =
        arena_format(arena, "%s, __ptxcc_copy<%uU, __decltype(%s)%s>", description->copies,
                     marked_lambda_name(name), value, constant);
    description->values = arena_format(arena, "%s, %s", description->values, value);
}

static bool describe_locals(struct description *description, const struct surroundings *around)
{
    ARRAY_FOR_EACH(local, &around->used) {
        const char *name = token_spelling(local->name);
        if (local->kind == LOCAL_PACK)
            return false;
        if (local->kind == LOCAL_ARGUMENT)
            description->arguments =
                arena_format(description->rewriter->arena,
                             "%s, __decltype(__ptxcc_describe<%uU, __typeof__(%s), %s>())",
                             description->arguments, marked_lambda_name(name), name, name);
        else
            describe_copy(description, name, name, local->kind == LOCAL_CONST_VARIABLE);
    }
    return true;
}

/* Describes `this`, and captures such as `p = v.data()`. False if one is by reference. */
static bool describe_captures(struct description *description, const struct marked_lambda *lambda,
                              bool has_this)
{
    struct rewriter *rewriter = description->rewriter;
    const char *this = has_this ? "this" : NULL;
    for (struct range rest = token_contents(lambda->tokens.first); rest.first < rest.end;) {
        const struct token *first = rest.first;
        while (rest.first < rest.end && rest.first->kind != TOKEN_COMMA)
            rest.first = skip_with_arguments(rest.first);
        struct range value = {first + 1 + (first[1].kind == TOKEN_ASSIGN), rest.first++};
        if (first->kind == TOKEN_AMPERSAND)
            return false;
        if (first->kind == TOKEN_STAR)
            this = "*this";
        if (first->kind != TOKEN_IDENTIFIER || value.first >= value.end)
            continue;
        if (lambda->is_for_host || value.first->kind == TOKEN_ELLIPSIS)
            return false; /* it would be evaluated twice, or is a pack */
        if (value.first->kind == TOKEN_LEFT_BRACE)
            value = token_contents(value.first);
        describe_copy(description, token_spelling(first),
                      arena_format(rewriter->arena, "__ptxcc_decayed(%s)",
                                   edits_spell(&rewriter->edits, value)),
                      false);
    }
    if (this)
        describe_copy(description, "this", this, false);
    return true;
}

static bool is_generic(const struct marked_lambda *lambda)
{
    const struct token *token = token_skip(lambda->tokens.first);
    while (token_role(token) == ROLE_SPECIFIER)
        token++;
    return token->kind == TOKEN_LESS ||
           (token->kind == TOKEN_LEFT_PAREN &&
            range_find(token_contents(token), TOKEN_AUTO) < token_partner(token));
}

/* What nvcc would refuse stays a plain lambda, which is an error only if a kernel is given it. */
static void wrap(struct rewriter *rewriter, const struct marked_lambda *lambda)
{
    struct description description = {rewriter, "", "", ""};
    struct surroundings around;
    if (!rewriter->enclosing || (lambda->is_for_host && is_generic(lambda)) ||
        !find_surroundings(rewriter->arena, rewriter->enclosing, lambda->tokens, &around) ||
        !describe_locals(&description, &around) ||
        !describe_captures(&description, lambda, around.has_this))
        return;

    struct edits *edits = &rewriter->edits;
    const struct token *first = lambda->tokens.first, *last = lambda->tokens.end - 1;
    edits_insert_before(
        edits, first,
        arena_format(rewriter->arena,
                     " __ptxcc_maker<%uU, %s, %s, __ptxcc_arguments_of<%s>%s>::__make(",
                     lambda->number, lambda->is_for_host ? "true" : "false",
                     around.class_name ? token_spelling(around.class_name) : "void",
                     description.arguments + (*description.arguments == ','), description.copies));
    edits_insert_after(edits, last, arena_format(rewriter->arena, "%s)", description.values));
    if (lambda->is_for_host) {
        edits_realign_after(edits, first);
        edits_realign_after(edits, last);
    } else {
        edits_replace(edits, first, token_partner(first), "[]");
    }
}

void rewrite_lambda(struct rewriter *rewriter, const struct token *keyword)
{
    const struct marked_lambda *lambda =
        marked_lambda_read(rewriter->arena, &rewriter->lambdas, keyword);
    if (!lambda)
        return;
    wrap(rewriter, lambda);
    if (!lambda->is_for_host) {
        const struct token *last = lambda->tokens.end - 1;
        edits_silence(&rewriter->edits, keyword, last);
        edits_replace(&rewriter->edits, lambda->body, last, DEVICE_ONLY_BODY "}");
    }
}
