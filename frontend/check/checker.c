/* The checker's start, and its contexts. */
#include "frontend/check/names/names.h"

/* Each level of a recursive template takes a few contexts, and g++ allows 900 levels. */
enum { DEEPEST_CONTEXT = 4000 };

bool checker_begin(struct checker *checker, char *text, size_t size, struct source_set *sources)
{
    checker->arena = checker->types.arena = sources->arena;
    if (!token_list_scan(&checker->tokens, text, size, sources, checker->diagnostics))
        return false;

    checker->names.constructor = checker_name(checker, "<constructor>");
    checker->names.destructor = checker_name(checker, "<destructor>");
    checker->names.conversion = checker_name(checker, "<conversion>");
    checker->names.this = checker->tokens.name_of_kind[TOKEN_THIS];
    checker->context.scope = checker->global = scope_create(checker, SCOPE_NAMESPACE, NULL);

    template_names_mark(checker, checker->tokens.all);
    index_namespace(checker, checker->global, checker->tokens.all, false);
    return true;
}

struct context checker_enter(struct checker *checker, struct scope *scope)
{
    struct context outer = checker->context;
    checker->context = (struct context){.scope = scope, .instantiation = outer.instantiation};
    checker->depth++;
    return outer;
}

void checker_leave(struct checker *checker, struct context outer)
{
    checker->context = outer;
    checker->depth--;
}

bool checker_is_too_deep(struct checker *checker, const struct token *token)
{
    if (checker->depth < DEEPEST_CONTEXT)
        return false;
    report_error(checker, token, "templates or declarations depend on each other too deeply");
    return true;
}

struct name *checker_name(struct checker *checker, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_list(checker->arena, format, arguments);
    va_end(arguments);
    return token_list_name(&checker->tokens, text);
}

struct name *checker_operator_name(struct checker *checker, enum token_kind kind)
{
    struct name **name = &checker->names.operators[kind];
    if (!*name)
        *name = checker_name(checker, "operator%s%s%s", kind >= TOKEN_VOID ? " " : "",
                             token_kind_spelling(kind),
                             kind == TOKEN_LEFT_PAREN     ? ")"
                             : kind == TOKEN_LEFT_BRACKET ? "]"
                                                          : "");
    return *name;
}
