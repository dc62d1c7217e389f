/* The host side leaves the device library out, since only device code calls it and that is dropped.
 * But a using-declaration, or a device function's signature, may name one of its functions:
 *
 *     namespace lib { using ::atomicAdd; }
 *
 * Then the device side's declarations of that name go before it.
 */
#include "frontend/host/rewriter.h"

#include "support/prefix.h"

/* Asking makes the host side wait for the device side, so most names are not asked about. */
static bool may_be_intrinsic(const struct rewriter *rewriter, const struct token *token)
{
    const struct token *first = skip_back_qualifier(token);
    if (first + 1 < token || first[-1].kind == TOKEN_DOT)
        return false;
    const struct name *name = token->name;
    if (!starts_with(name->text, "__"))
        return starts_with(name->text, "atomic") || starts_with(name->text, "tex") ||
               starts_with(name->text, "surf") || starts_with(name->text, "clock64");
    return first < token ||
           !(starts_with(name->text, "__builtin_") || starts_with(name->text, "__is_") ||
             declarations_named(rewriter, name).count > 0);
}

static void declare(struct rewriter *rewriter, const struct token *top, const struct name *name)
{
    void **is_known = pointer_table_slot(rewriter->arena, &rewriter->intrinsics, name);
    if (*is_known || !rewriter->options.find_intrinsic)
        return;
    *is_known = rewriter;

    /* They are declared as templates, so that overload resolution prefers a function of the same
     * name that the host or the program has. */
    struct intrinsic_overloads overloads =
        rewriter->options.find_intrinsic(rewriter->options.context, name->text);
    ARRAY_FOR_EACH(overload, &overloads)
        edits_insert_generated(
            &rewriter->edits, top, top->location,
            arena_format(rewriter->arena, "template <%s> %s%s " DEVICE_ONLY_BODY "}",
                         overload->head ? overload->head : "class = void",
                         rewriter->options.refuses_device_calls ? DEVICE_ONLY_ATTRIBUTES : "",
                         overload->signature));
}

void declare_intrinsics(struct rewriter *rewriter, const struct host_declaration *declaration,
                        struct range tokens)
{
    if (token_is_system(declaration->outline.end - 1))
        return;
    for (const struct token *token = tokens.first; (token = skip_attributes(token)) < tokens.end;
         token++) {
        bool is_used =
            token[1].kind == TOKEN_LEFT_PAREN || declaration->outline.form != FORM_FUNCTION;
        if (token->kind == TOKEN_IDENTIFIER && is_used && may_be_intrinsic(rewriter, token))
            declare(rewriter, declaration->top, token->name);
    }
}
