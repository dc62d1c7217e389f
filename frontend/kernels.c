/* The two sides are preprocessed separately, so their definitions of a kernel may differ.
 * So a stub is matched by the name and namespaces in its symbol. Among overloads, the right one has
 * the same mangled name. We cannot mangle the expressions in a template's signature, so a template
 * also matches if its signature has the same tokens on both sides.
 */
#include "frontend/kernels.h"

#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"
#include "frontend/mangle/mangle.h"
#include "frontend/outline/parameters.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_kernel_declaration(const struct declaration *declaration)
{
    return (declaration->outline.keywords & KEYWORD_BIT(GLOBAL)) && declaration->outline.name.name;
}

static bool is_kernel_instantiation(const struct declaration *declaration)
{
    const struct outline *outline = &declaration->outline;
    return outline->form == FORM_INSTANTIATION &&
           range_find(outline->tokens, TOKEN_GLOBAL) < outline->tokens.end;
}

static void add(struct checker *checker, struct kernels *kernels, struct declaration *declaration)
{
    void **list =
        pointer_table_slot(checker->arena, &kernels->by_name, declaration->outline.name.name);
    if (!*list)
        *list = ARENA_NEW(checker->arena, struct declaration_list);
    ARRAY_PUSH(checker->arena, (struct declaration_list *)*list, declaration);
    if (declaration->outline.heads.count == 0)
        return;
    *pointer_table_slot(checker->arena, &kernels->templates, declaration->outline.name.name) =
        *list;
    if (!kernels->first_template)
        kernels->first_template = declaration->outline.name.token;
}

struct kernels kernels_gather(struct checker *checker)
{
    struct kernels kernels = {0};
    ARRAY_FOR_EACH(item, &checker->all_declarations) {
        struct declaration *declaration = *item;
        const struct outline *outline = &declaration->outline;
        if (is_kernel_declaration(declaration)) {
            add(checker, &kernels, declaration);
        } else if (is_kernel_instantiation(declaration)) {
            ARRAY_PUSH(checker->arena, &kernels.instantiations, declaration);
        } else if (outline->form == FORM_FUNCTION && outline->heads.count == 1 &&
                   range_is_empty(outline->heads.items[0]) &&
                   pointer_table_find(&kernels.by_name, outline->name.name)) {
            add(checker, &kernels, declaration);
            ARRAY_PUSH(checker->arena, &checker->device_declarations, declaration);
        }
    }
    return kernels;
}

bool kernels_may_be_launched(const struct checker *checker, const struct kernels *kernels)
{
    uint32_t passed = 0; /* of the instantiations */
    for (const struct token *token = kernels->first_template;
         token && token < checker->tokens.all.end; token++) {
        if (passed < kernels->instantiations.count &&
            token == kernels->instantiations.items[passed]->outline.tokens.first)
            token = kernels->instantiations.items[passed++]->outline.tokens.end - 1;
        const struct declaration_list *named =
            token->kind == TOKEN_IDENTIFIER ? pointer_table_find(&kernels->templates, token->name)
                                            : NULL;
        bool is_declared = false;
        for (uint32_t i = 0; named && i < named->count; i++)
            is_declared |= named->items[i]->outline.name.token == token;
        if (named && !is_declared)
            return true;
    }
    return false;
}

/* `__global__void k() {}` has the shape of a function, but its type is declared nowhere. */
static bool names_unknown_type(struct checker *checker, const struct declaration *declaration)
{
    const struct token *type = declaration->outline.specifiers.type_name;
    if (!type || type->kind != TOKEN_IDENTIFIER || type[1].kind == TOKEN_SCOPE)
        return false;
    ARRAY_FOR_EACH(head, &declaration->outline.heads) {
        if (range_mentions(*head, type->name))
            return false;
    }
    struct lookup lookup = {type->name, type, .filter = LOOKUP_TYPES};
    lookup_unqualified(checker, declaration->scope, &lookup);
    return lookup.found.count == 0 && !lookup.failure;
}

static bool may_hide_kernel(struct checker *checker, const struct declaration *declaration)
{
    const struct outline *outline = &declaration->outline;
    if (token_is_system(outline->end - 1) || is_kernel_instantiation(declaration))
        return false;
    for (const struct token *token = outline->all.first; token < outline->end; token++) {
        if (token->kind == TOKEN_GLOBAL && !is_kernel_declaration(declaration))
            return true;
    }
    return outline->is_malformed || names_unknown_type(checker, declaration);
}

bool kernels_may_be_hidden(struct checker *checker)
{
    ARRAY_FOR_EACH(declaration, &checker->all_declarations) {
        if (may_hide_kernel(checker, *declaration))
            return true;
    }
    return false;
}

/* Symbols */

/* A function's symbol, cut after its name (Itanium C++ ABI, 5.1.2). */
struct symbol_parts {
    const char *path; /* its namespaces and its name, each followed by `::` */
    const char *rest; /* its template arguments and its parameters; NULL with C linkage */
};

static struct symbol_parts split_symbol(struct arena *arena, const char *symbol)
{
    if (strncmp(symbol, "_Z", 2) != 0)
        return (struct symbol_parts){symbol, NULL};
    bool is_nested = symbol[2] == 'N';
    struct symbol_parts parts = {"", symbol + 2 + is_nested};
    if (strncmp(parts.rest, "St", 2) == 0)
        parts = (struct symbol_parts){"std::", parts.rest + 2};
    do {
        bool is_tag = *parts.rest == 'B';
        const char *number = parts.rest + (is_tag || *parts.rest == 'L');
        char *name;
        size_t length = strtoul(number, &name, 10);
        if (length == 0 || length > strlen(name))
            break;
        if (!is_tag)
            parts.path = arena_format(arena, "%s%.*s::", parts.path, (int)length, name);
        parts.rest = name + length;
    } while (is_nested || *parts.rest == 'B');
    return parts;
}

static const char *path_of(struct arena *arena, const struct scope *scope, const struct name *name)
{
    const char *path = arena_format(arena, "%s::", name->text);
    for (; scope->parent; scope = scope->parent)
        path = arena_format(arena, "%s::%s",
                            scope->name ? scope->name->text : MANGLED_UNNAMED_NAMESPACE, path);
    return path;
}

/* Matching */

struct search {
    struct checker *checker;
    const struct kernel_request *request;
    struct symbol_parts symbol;
    const struct argument_list *arguments; /* that the symbol spells, once they are read */
};

static bool has_same_signature(const struct search *search, const struct outline *outline)
{
    const struct outliner *outliner = &search->checker->index_outliner;
    struct declarator_outline declarator = {0};
    return outline_next_declarator(outliner, outline, &declarator) && declarator.parameters &&
           strcmp(outline_spell_signature(outliner, outline, &declarator),
                  search->request->definition->signature) == 0;
}

static bool has_same_symbol(const struct search *search, const struct function *function)
{
    const char *ours = mangle_function(search->checker, function).text;
    const char *rest = split_symbol(search->checker->arena, ours).rest,
               *theirs = search->symbol.rest;
    return rest && theirs ? strcmp(rest, theirs) == 0 : strcmp(ours, search->request->symbol) == 0;
}

static bool takes_arguments(struct checker *checker, const struct template *template,
                            const struct argument_list *arguments)
{
    const struct template_parameter_list *parameters =
        template_parameters(checker, template->declarations.items[0]);
    bool fits = parameters->count == arguments->count;
    for (uint32_t i = 0; fits && i < arguments->count; i++)
        fits = arguments->items[i].kind ==
               (parameters->items[i].is_pack ? ARGUMENT_PACK : parameters->items[i].kind);
    return fits;
}

static struct function *specialise(struct search *search, struct template *template,
                                   const struct token *name)
{
    struct checker *checker = search->checker;
    if (!takes_arguments(checker, template, search->arguments))
        return NULL;
    const struct argument_list *arguments =
        template_complete(checker, template, NULL, search->arguments->items, name);
    return arguments ? template_specialise(checker, template, arguments, name) : NULL;
}

/* Returns the entity, or its specialisation, if that is the kernel that the host asks for. */
static struct function *match(struct search *search, const struct entity *entity,
                              const struct token *name, bool has_same_spelling)
{
    struct checker *checker = search->checker;
    if (!entity_is_callable(entity) ||
        (search->symbol.rest && strcmp(path_of(checker->arena, entity_home(entity), entity->name),
                                       search->symbol.path) != 0))
        return NULL;
    struct function *function = entity->kind == ENTITY_FUNCTION ? entity->function : NULL;
    struct template *template = function ? function->template : entity->template;
    if (!template) { /* a type with no name has a made-up one, with a `.` or a `$` in it */
        bool is_made_up = has_same_spelling && strpbrk(search->request->symbol, ".$");
        return is_made_up || has_same_symbol(search, function) ? function : NULL;
    }
    if (!search->symbol.rest || *search->symbol.rest != 'I')
        return NULL;
    if (!search->arguments)
        search->arguments = template_arguments_of_symbol(checker, search->request->symbol, name);
    if (!search->arguments)
        return NULL;
    if (has_same_spelling)
        return specialise(search, template, name);

    struct error_trap trap;
    error_trap_begin(checker, &trap);
    function = specialise(search, template, name);
    error_trap_end_deferred(checker, &trap);
    return function && has_same_symbol(search, function) ? function : NULL;
}

static struct function *match_declaration(struct search *search, struct declaration *declaration,
                                          bool has_same_spelling)
{
    struct checker *checker = search->checker;
    index_check(checker, declaration);
    const struct token *name = declaration->outline.name.token;
    if (declaration->failure && has_same_spelling)
        report_failure(checker, declaration->failure);
    ARRAY_FOR_EACH(entity, &declaration->entities) {
        struct function *kernel = match(search, *entity, name, has_same_spelling);
        if (kernel && function_is_kernel(kernel) && function_find_definition(checker, kernel))
            return kernel;
    }
    return NULL;
}

struct function *kernels_find(struct checker *checker, const struct kernels *kernels,
                              const struct kernel_request *request)
{
    const struct declaration_list *named = pointer_table_find(
        &kernels->by_name, token_list_name(&checker->tokens, request->definition->name));
    struct search search = {checker, request, split_symbol(checker->arena, request->symbol), NULL};
    uint32_t error_count = checker->diagnostics->error_count;
    for (int has_same_spelling = true; named && has_same_spelling >= 0; has_same_spelling--) {
        ARRAY_FOR_EACH(declaration, named) {
            struct function *kernel =
                has_same_signature(&search, &(*declaration)->outline) == has_same_spelling
                    ? match_declaration(&search, *declaration, has_same_spelling)
                    : NULL;
            if (kernel || checker->diagnostics->error_count > error_count)
                return kernel;
        }
    }
    return NULL;
}

/* Layouts */

static void explain_difference(struct checker *checker, const struct token *token)
{
    report_note(checker, token,
                "a kernel's parameters, and the types in them, must not depend on __CUDA_ARCH__");
}

void kernel_check_layout(struct checker *checker, const struct function *kernel,
                         const struct kernel_request *request)
{
    const struct variable_list *parameters = &kernel->definition.prototype->parameters;
    const char *name = describe_function_name(checker->arena, kernel);
    if (parameters->count != request->parameters.count) {
        report_error(checker, kernel->token,
                     "'%s' has %u parameters on the device, but %u on the host", name,
                     parameters->count, request->parameters.count);
        explain_difference(checker, kernel->token);
        return;
    }
    for (uint32_t i = 0; i < parameters->count; i++) {
        const struct variable *parameter = parameters->items[i];
        const struct type *type = type_stored(&checker->types, parameter->type);
        struct parameter_layout host = request->parameters.items[i];
        if (!type_complete(checker, type, parameter->token) ||
            (type_size(type) == host.size && type_alignment(type) == host.alignment))
            continue;
        report_error(checker, parameter->token,
                     "parameter %u of '%s', a '%s', has size %" PRIu64 " and alignment %u on the "
                     "device, but size %u and alignment %u on the host",
                     i + 1, name, checker_spell(checker, type), type_size(type),
                     type_alignment(type), host.size, host.alignment);
        explain_difference(checker,
                           type->kind == TYPE_RECORD ? type->record->token : parameter->token);
    }
}
