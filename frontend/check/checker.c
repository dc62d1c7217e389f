/* The checker's start, and its contexts. */
#include "frontend/check/names/names.h"

/* Each level of a recursive template takes a few contexts, and g++ allows 900 levels. */
enum { DEEPEST_CONTEXT = 6000, DEEPEST_INSTANTIATION = 1024, MOST_INSTANTIATIONS = 50000 };

void checker_begin(struct checker *checker, const struct token_list *tokens)
{
    checker->arena = checker->types.arena = tokens->arena;
    checker->tokens = *tokens;

    checker->names.constructor = checker->tokens.constructor;
    checker->names.destructor = checker->tokens.destructor;
    checker->names.conversion = checker->tokens.conversion;
    checker->names.release = checker_name(checker, "__release");
    checker->names.this = checker->tokens.name_of_kind[TOKEN_THIS];
    checker->context.scope = checker->global = scope_create(checker, SCOPE_NAMESPACE, NULL);

    checker->outliner = (struct outliner){&checker->tokens, template_name_is_found, checker};
    checker->index_outliner = (struct outliner){&checker->tokens, template_name_is_likely, checker};
    if (checker->options.standard >= STANDARD_CXX20) { /* before C++20, a program may declare it */
        struct entity char8 = {ENTITY_TYPE, checker_name(checker, "char8_t"),
                               .type = type_basic(TYPE_CHAR8)};
        scope_add(checker, checker->global, entity_create(checker, char8), NULL);
    }

    template_names_mark(&checker->index_outliner);
    index_namespace(checker, checker->global, checker->tokens.all, false);
}

const struct outliner *checker_outliner(const struct checker *checker)
{
    return &checker->outliner;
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
    const struct instantiation *chain = checker->context.instantiation;
    bool is_runaway = (chain && chain->depth > DEEPEST_INSTANTIATION) ||
                      checker->substitution_depth > DEEPEST_INSTANTIATION;
    const char *problem = checker->depth >= DEEPEST_CONTEXT
                              ? "declarations are nested, or depend on each other, too deeply"
                          : is_runaway ? "templates are instantiated too deeply"
                          : checker->instantiation_count > MOST_INSTANTIATIONS
                              ? "too many templates are instantiated"
                          : checker->failed_substitutions > MOST_INSTANTIATIONS
                              ? "too many templates are tried for one call"
                              : NULL;
    if (problem && !checker->has_given_up) {
        struct error_trap *trap = checker->error_trap;
        checker->error_trap = NULL;
        report_error(checker, token, "%s", problem);
        checker->error_trap = trap;
        checker->has_given_up = true;
    }
    if (checker->has_given_up)
        report_error(checker, token, "a limit was passed");
    return checker->has_given_up;
}

const struct instantiation *checker_instantiation(struct checker *checker, const struct token *use,
                                                  struct function *function, struct record *record)
{
    const struct instantiation *outer = checker->context.instantiation;
    struct instantiation reason = {use, function, record, outer, outer ? outer->depth + 1 : 1};
    checker->instantiation_count++;
    return arena_copy(checker->arena, &reason, sizeof reason);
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
    return token_list_operator_name(&checker->tokens, kind);
}
