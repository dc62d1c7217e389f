/* What the host keeps of functions that run on the device.
 *
 * A kernel keeps its signature, so the host compiler resolves overloads, converts arguments and
 * deduces template arguments for us. Its body becomes a stub that launches it:
 *
 *     __global__ void k(int *p, int) { ... }
 *  => void k(int *p, int __ptxcc_1)
 *     {
 *         static size_t __ptxcc_slot_7[] = {0, layout of p, layout of __ptxcc_1};
 *         void *__ptxcc_arguments[] = {&p, &__ptxcc_1, 0};
 *         __ptxcc_launch(__func__, __ptxcc_slot_7[0], __ptxcc_arguments);
 *     }
 *
 * The runtime knows a kernel by its stub's address, which an overloaded function or a template has
 * no way to spell. So registration stores it in the slot. The layouts are read back from the
 * assembly, for the device side to check its own against.
 *
 * A __device__ function stays defined, as virtual tables and initialisers may hold its address, but
 * its body only reports the mistake of calling it.
 */
#include "frontend/host/rewriter.h"

static const char *write_stub(struct rewriter *rewriter, const struct declarator_outline *kernel)
{
    struct arena *arena = rewriter->arena;
    struct parameter_outlines parameters =
        outline_parameters(&rewriter->outliner, token_contents(kernel->parameters));
    const char *addresses = "", *layouts = "";
    for (uint32_t i = 0; i < parameters.count; i++) {
        struct parameter_outline parameter = parameters.items[i];
        const char *name = parameter.has_name ? token_spelling(parameter.token)
                                              : arena_format(arena, " __ptxcc_%u ", i);
        if (!parameter.has_name)
            edits_insert_before(&rewriter->edits, parameter.token, name);
        const char *passed = arena_format(arena, "__ptxcc_passed<__decltype(%s)>", name);
        const char *expansion = parameter.is_pack ? "..." : "";
        addresses = arena_format(
            arena,
            "%s%s::__at((void *)__builtin_addressof(%s), __builtin_alloca(sizeof(void *)))%s, ",
            addresses, passed, name, expansion);
        layouts = arena_format(arena, "%s, %s::__layout%s", layouts, passed, expansion);
    }
    const char *slot = arena_format(arena, HOST_SLOT_PREFIX "%u", rewriter->result.kernels.count);
    return arena_format(arena,
                        "{ static volatile ::size_t %s[] __attribute__((__used__)) = {0%s}; "
                        "void *__ptxcc_arguments[] = {%s0}; "
                        "__ptxcc_launch(__func__, (void *)%s[0], __ptxcc_arguments); }",
                        slot, layouts, addresses, slot);
}

void rewrite_kernel(struct rewriter *rewriter, const struct host_declaration *declaration,
                    const struct declarator_outline *kernel)
{
    const struct outline *outline = &declaration->outline;
    *pointer_table_slot(rewriter->arena, &rewriter->launchable, kernel->name.name) = rewriter;
    if (!kernel->body)
        return;
    const struct token *last = kernel->tokens.end - 1;
    edits_insert_before(&rewriter->edits, specifier_place(outline), "__attribute__((__used__)) ");
    edits_suppress_warnings(&rewriter->edits, kernel->body, last);
    edits_replace(&rewriter->edits, kernel->body, last, write_stub(rewriter, kernel));
    ARRAY_PUSH(rewriter->arena, &rewriter->result.kernels,
               (struct host_kernel){kernel->name.name->text,
                                    outline_spell_signature(&rewriter->outliner, outline, kernel),
                                    kernel->name.token->location});
}

/* An empty constructor or destructor is kept: it may run on a __device__ variable's shadow. */
static bool does_nothing(const struct declarator_outline *function)
{
    const struct token *token =
        function->member_initialisers ? function->member_initialisers : function->body;
    for (; token < function->tokens.end; token = token_skip(token)) {
        if (token_opens(token) && !range_is_empty(token_contents(token)))
            return false;
    }
    return true;
}

/* Without a return statement `auto` is void, as it is to nvcc, but `auto &` would be an error. */
static bool deduces_pointer_or_reference(const struct declarator_outline *function)
{
    const struct token *token = function->tokens.first;
    return (function->keywords & KEYWORD_BIT(AUTO)) &&
           token_is_pointer_sign(skip_attributes(token));
}

bool rewrite_device_function(struct rewriter *rewriter, const struct host_declaration *declaration,
                             const struct declarator_outline *function)
{
    struct edits *edits = &rewriter->edits;
    const struct outline *outline = &declaration->outline;
    bool is_qualified = function->name.qualifier.first;
    bool is_free = declaration->scope->kind == HOST_NAMESPACE && !is_qualified;
    if (!function->body || (function->keywords & KEYWORD_BIT(CONSTEXPR)) ||
        (!is_free && does_nothing(function)))
        return true;

    /* A constructor needs its initialisers, which are device code, so it is left undefined. */
    if (function->member_initialisers && is_qualified) {
        edits_replace(edits, outline->all.first, outline->end - 1, "");
    } else if (function->member_initialisers) {
        edits_replace(edits, function->member_initialisers, function->tokens.end - 1, ";");
    } else {
        edits_replace(edits, function->body, function->tokens.end - 1,
                      deduces_pointer_or_reference(function) ? DEVICE_ONLY_BODY
                          "static int *__ptxcc_none; return __ptxcc_none; }"
                                                             : DEVICE_ONLY_BODY "}");
    }

    /* Members do not get the attribute, since the host compiler's thunks call them. */
    if (is_free && rewriter->options.refuses_device_calls && !token_is_system(function->body))
        edits_insert_before(edits, specifier_place(outline), DEVICE_ONLY_ATTRIBUTES);
    return false;
}
