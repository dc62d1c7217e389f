/* A __device__ lambda in a host function may be passed to a kernel (nvcc's extended lambdas).
 *
 * The device side never reads that function, so the lambda's type must tell it all: which lambda
 * this is, and what each local name in it means. The host compiler works the types out, and they
 * reach the device side in the kernel's mangled name.
 *
 *     [=] __device__(int i) { y[i] = T(0); }
 *  => __ptxcc_maker<7, host's part, void, __ptxcc_arguments_of<T's description>,
 *                   __ptxcc_copy<y's number, decltype(y)>>::__make([](int i) { ... }, y)
 *
 * The templates are in ptxcc/host_lambdas.h; check/expressions/host_lambdas.c reads them back.
 */
#include "frontend/host/rewriter.h"

static bool is_for_host(const struct lambda_outline *lambda)
{
    return lambda->keywords & KEYWORD_BIT(HOST);
}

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

static bool describe_locals(struct description *description, const struct captures *captures)
{
    ARRAY_FOR_EACH(item, &captures->locals) {
        const struct local *local = *item;
        const char *name = local->name->text;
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
static bool describe_captures(struct description *description, const struct lambda_outline *lambda,
                              bool has_this)
{
    struct rewriter *rewriter = description->rewriter;
    const char *this = has_this ? "this" : NULL;
    for (struct range rest = token_contents(lambda->tokens.first); rest.first < rest.end;) {
        const struct token *first = rest.first;
        rest.first = skip_to(&rewriter->outliner, rest, TOKEN_COMMA);
        struct range value = {first + 1 + (first[1].kind == TOKEN_ASSIGN), rest.first++};
        if (first->kind == TOKEN_AMPERSAND)
            return false;
        if (first->kind == TOKEN_STAR)
            this = "*this";
        if (first->kind != TOKEN_IDENTIFIER || value.first >= value.end)
            continue;
        if (is_for_host(lambda) || value.first->kind == TOKEN_ELLIPSIS)
            return false; /* it would be evaluated twice, or is a pack */
        if (value.first->kind == TOKEN_LEFT_BRACE)
            value = token_contents(value.first);
        describe_copy(description, token_spelling(first),
                      arena_format(rewriter->arena, "__ptxcc_decayed(%s)",
                                   range_spell(rewriter->arena, value)),
                      false);
    }
    if (this)
        describe_copy(description, "this", this, false);
    return true;
}

static bool is_generic(const struct lambda_outline *lambda)
{
    const struct token *opener = lambda->parameters;
    return lambda->head.first ||
           (opener && range_find(token_contents(opener), TOKEN_AUTO) < token_partner(opener));
}

static bool mentions_parameter(const struct rewriter *rewriter, struct range tokens,
                               struct range list)
{
    struct parameter_outlines parameters = outline_parameters(&rewriter->outliner, list);
    ARRAY_FOR_EACH(parameter, &parameters) {
        if (parameter->has_name && range_mentions(tokens, parameter->token->name))
            return true;
    }
    return false;
}

static const char *guess_call(struct rewriter *rewriter, uint32_t number)
{
    unsigned long guessed = number + 1UL;
    struct lambda_result guess = {
        number, "int",
        arena_format(rewriter->arena, "_ZN13__ptxcc_askedILm%luEE6__markEv", guessed)};
    ARRAY_FOR_EACH(correction, &rewriter->options.corrections) {
        if (correction->number == number)
            guess = *correction;
    }
    ARRAY_PUSH(rewriter->arena, &rewriter->result.guesses, guess);
    return arena_format(rewriter->arena, "__ptxcc_no_call<%s, %luUL>", guess.type, guessed);
}

/* The host's part of the lambda's type. Of a __device__ lambda it knows the result only if that is
 * written out, in terms that mean the same outside the lambda. */
static const char *spell_call(struct rewriter *rewriter, const struct lambda_outline *lambda)
{
    struct range result = lambda->result;
    if (is_for_host(lambda))
        return "void";
    if (!result.first || range_find(result, TOKEN_AUTO) < result.end ||
        result.end[-2].kind == TOKEN_AUTO ||
        (lambda->parameters &&
         mentions_parameter(rewriter, result, token_contents(lambda->parameters))) ||
        (lambda->head.first && mentions_parameter(rewriter, result, lambda->head)))
        return guess_call(rewriter, lambda->number);
    return arena_format(rewriter->arena, "__ptxcc_no_call<%s, 0>",
                        range_spell(rewriter->arena, result));
}

/* The function that a lambda stands in. */
struct host_function {
    const struct token *class_name; /* if it is a member */
    bool has_this, runs_on_host;
};

static struct host_function read_function(const struct rewriter *rewriter,
                                          const struct host_declaration *outermost,
                                          const struct surroundings *around)
{
    struct declarator_outline declarator = {0};
    if (!outline_next_declarator(&rewriter->outliner, &around->function, &declarator))
        return (struct host_function){0};
    struct host_function function = {.class_name = around->class_name};
    keyword_set keywords = declarator.keywords;

    /* In `void A::f() {}`, A may be a class or a namespace, and only the class says if f is static.
     */
    if (around->function.all.first == outermost->outline.all.first) {
        struct redeclarations others = find_redeclarations(rewriter, outermost, &declarator);
        keywords |= (others.in_all & EXECUTION_SPACES) | (others.in_any & KEYWORD_BIT(STATIC));
        if (others.is_member) {
            const struct token *last = declarator.name.qualifier.end - 2;
            function.class_name =
                last->kind == TOKEN_GREATER ? skip_back_to_opening_angle(last) - 1 : last;
        }
    }
    function.has_this = function.class_name && !around->hides_this &&
                        !(keywords & (KEYWORD_BIT(STATIC) | KEYWORD_BIT(FRIEND)));
    function.runs_on_host =
        !is_device_only(keywords) && !(keywords & (KEYWORD_BIT(GLOBAL) | KEYWORD_BIT(CONSTEXPR)));
    return function;
}

/* What nvcc would refuse stays a plain lambda, which is an error only if a kernel is given it. */
static void wrap(struct rewriter *rewriter, const struct host_declaration *declaration,
                 const struct lambda_outline *lambda)
{
    struct arena *arena = rewriter->arena;
    struct surroundings around =
        outline_surroundings(&rewriter->outliner, &declaration->outline, lambda->tokens);
    struct host_function function = read_function(rewriter, declaration, &around);
    if (!function.runs_on_host || (is_for_host(lambda) && is_generic(lambda)))
        return;
    struct captures captures = find_captures(rewriter, &around, lambda);
    struct description description = {rewriter, "", "", ""};
    if (!describe_locals(&description, &captures) ||
        !describe_captures(&description, lambda, function.has_this))
        return;
    guard_other_names(rewriter, &around, lambda);

    struct edits *edits = &rewriter->edits;
    const struct token *first = lambda->tokens.first, *last = lambda->tokens.end - 1;
    edits_insert_before(
        edits, first,
        arena_format(arena, " __ptxcc_maker<%uU, %s, %s, __ptxcc_arguments_of<%s>%s>::__make((",
                     lambda->number, spell_call(rewriter, lambda),
                     function.class_name ? token_spelling(function.class_name) : "void",
                     description.arguments + (*description.arguments == ','), description.copies));
    if (captures.assertion)
        edits_insert_generated(edits, first, first->location,
                               arena_format(arena, "%s, ", captures.assertion));
    edits_insert_after(edits, last, arena_format(arena, ")%s)", description.values));
    if (is_for_host(lambda)) {
        edits_realign_after(edits, first);
        edits_realign_after(edits, last);
    } else {
        edits_replace(edits, first, token_partner(first), "[]");
    }
}

void rewrite_lambda(struct rewriter *rewriter, const struct host_declaration *declaration,
                    const struct lambda_outline *lambda)
{
    wrap(rewriter, declaration, lambda);
    if (!is_for_host(lambda)) {
        const struct token *last = lambda->tokens.end - 1;
        edits_suppress_warnings(&rewriter->edits, token_skip(lambda->tokens.first), last);
        edits_replace(&rewriter->edits, lambda->body, last, DEVICE_ONLY_BODY "}");
    }
}
