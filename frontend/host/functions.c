/* What the host keeps of functions that run on the device.
 *
 * A kernel keeps its signature, so the host compiler resolves overloads, converts arguments and
 * deduces template arguments for us. Its body becomes a stub that launches it:
 *
 *     __global__ void k(int *p, int) { ... }
 *  => void k(int *p, int __ptxcc_1)
 *     {
 *         static void *__ptxcc_slot_7;
 *         void *__ptxcc_arguments[] = {&p, &__ptxcc_1, 0};
 *         __ptxcc_launch(__func__, __ptxcc_slot_7, __ptxcc_arguments);
 *     }
 *
 * The runtime knows a kernel by its stub's address, which an overloaded function or a template has
 * no way to spell. So registration stores it in the slot.
 *
 * A __device__ function stays defined, as virtual tables and initialisers may hold its address, but
 * its body only reports the mistake of calling it.
 */
#include "frontend/host/rewriter.h"

void rewrite_kernel(struct rewriter *rewriter, const struct declaration *declaration,
                    const struct token *keyword)
{
    struct arena *arena = rewriter->arena;
    *pointer_table_slot(arena, &rewriter->launchable, declaration->name->name) = rewriter;
    if (!declaration->body)
        return;
    struct declared_names parameters = find_parameter_names(arena, declaration->parameters);
    const char *addresses = "";
    for (uint32_t i = 0; i < parameters.count; i++) {
        struct declared_name parameter = parameters.items[i];
        const char *name = parameter.exists ? token_spelling(parameter.token)
                                            : arena_format(arena, " __ptxcc_%u ", i);
        if (!parameter.exists)
            edits_insert_before(&rewriter->edits, parameter.token, name);
        addresses = arena_format(arena,
                                 "%s__ptxcc_passed<__decltype(%s)>::__at((void "
                                 "*)__builtin_addressof(%s), __builtin_alloca(sizeof(void *)))%s, ",
                                 addresses, name, name, parameter.is_pack ? "..." : "");
    }

    const char *slot = arena_format(arena, HOST_SLOT_PREFIX "%u", rewriter->result.kernels.count);
    ARRAY_PUSH(arena, &rewriter->result.kernels, rewriter->last_global);
    edits_insert_before(&rewriter->edits, keyword, "__attribute__((__used__)) ");
    edits_silence(&rewriter->edits, declaration->body, declaration->last);
    edits_replace(&rewriter->edits, declaration->body, declaration->last,
                  arena_format(arena,
                               "{ static void *volatile %s __attribute__((__used__)); "
                               "void *__ptxcc_arguments[] = {%s0}; "
                               "__ptxcc_launch(__func__, %s, __ptxcc_arguments); }",
                               slot, addresses, slot));
}

/* Such a constructor or destructor may be a __device__ variable's, and then runs on its shadow. */
static bool does_nothing(const struct declaration *declaration)
{
    const struct token *token =
        declaration->initialisers ? declaration->initialisers : declaration->body;
    for (; token < declaration->last; token = token_skip(token)) {
        if (token_opens(token) && !range_is_empty(token_contents(token)))
            return false;
    }
    return true;
}

/* Without a return statement `auto` is void, as it is to nvcc, but `auto &` would be an error. */
static bool deduces_pointer_or_reference(const struct declaration *declaration)
{
    struct range head = {declaration->specifiers, declaration->name};
    for (const struct token *token = range_find(head, TOKEN_AUTO); token < head.end; token++) {
        if (token->kind == TOKEN_STAR || token->kind == TOKEN_AMPERSAND || token->kind == TOKEN_AND)
            return true;
    }
    return false;
}

static void remember_class(struct rewriter *rewriter)
{
    const struct token *token = declaration_around(rewriter->enclosing).specifiers;
    while (token < rewriter->enclosing && token->kind != TOKEN_IDENTIFIER)
        token = token_skip(token);
    if (token->kind == TOKEN_IDENTIFIER)
        *pointer_table_slot(rewriter->arena, &rewriter->classes, token->name) =
            (void *)rewriter->enclosing;
}

void rewrite_device_function(struct rewriter *rewriter, const struct declaration *declaration,
                             const struct token *keyword)
{
    struct edits *edits = &rewriter->edits;
    bool is_free = !rewriter->enclosing && !declaration_is_qualified(declaration);
    if (!declaration->body && rewriter->enclosing)
        remember_class(rewriter);
    edits_silence(edits, declaration->first, declaration->last);
    if (!declaration->body || declaration->has[TOKEN_CONSTEXPR] ||
        (!is_free && does_nothing(declaration)))
        return;

    /* A constructor cannot do without its initialisers, which are device code. It goes undefined.
     */
    if (declaration->initialisers && declaration_is_qualified(declaration)) {
        edits_replace(edits, declaration->first, declaration->last, "");
    } else if (declaration->initialisers) {
        edits_replace(edits, declaration->initialisers, declaration->last, ";");
    } else {
        edits_replace(edits, declaration->body, declaration->last,
                      deduces_pointer_or_reference(declaration) ? DEVICE_ONLY_BODY
                          "static int *__ptxcc_none; return __ptxcc_none; }"
                                                                : DEVICE_ONLY_BODY "}");
    }

    /* Members are spared, since the host compiler calls them from thunks of its own. */
    if (is_free && rewriter->options.refuses_device_calls && !keyword->location.file->is_system)
        edits_insert_before(edits, keyword,
                            "__attribute__((__noinline__, __error__(\"host code cannot call a "
                            "__device__ function; mark it __host__ __device__\"))) ");
}

/* Whether the class declares this name, and every time as a device function. */
static bool is_device_member(const struct token *class_body, const struct name *name)
{
    bool is_found = false;
    for (const struct token *token = class_body + 1; !token_closes(token);
         token = token_skip(token)) {
        if (token->kind != TOKEN_IDENTIFIER || token->name != name ||
            token[1].kind != TOKEN_LEFT_PAREN)
            continue;
        struct declaration member = declaration_around(token);
        if (member.name != token || member.body)
            continue;
        if (!declaration_is_device_only(&member))
            return false;
        is_found = true;
    }
    return is_found;
}

/* A member that is declared __device__ in its class need not say so again where it is defined. */
void rewrite_unmarked_member(struct rewriter *rewriter, const struct token *scope)
{
    const struct token *name = scope + 1 + (scope[1].kind == TOKEN_TILDE);
    if (name->kind != TOKEN_IDENTIFIER || name[1].kind != TOKEN_LEFT_PAREN)
        return;
    const struct token *after_class =
        scope[-1].kind == TOKEN_GREATER ? find_opening_angle(scope - 1) : scope;
    if (!after_class || after_class[-1].kind != TOKEN_IDENTIFIER)
        return;
    const struct token *class_body = pointer_table_find(&rewriter->classes, after_class[-1].name);
    if (!class_body || !is_device_member(class_body, name->name))
        return;

    struct declaration declaration = declaration_around(name);
    if (declaration.name == name && declaration.body && !declaration.has[TOKEN_DEVICE] &&
        !declaration.has[TOKEN_HOST])
        rewrite_device_function(rewriter, &declaration, name);
}
