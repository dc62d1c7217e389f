/* The front end's steps, and the roots that its work starts from: the kernels, the device variables
 * and the user's __device__ functions. Everything else is parsed only if one of those reaches it.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/statements/statements.h"
#include "frontend/check/templates/templates.h"
#include "frontend/device_only.h"
#include "frontend/kernels.h"
#include "frontend/lower/lower.h"
#include "frontend/mangle/mangle.h"
#include "frontend/name_expressions.h"

#include <string.h>

struct frontend {
    struct checker checker;
    struct kernels kernels;
    struct declaration_list variable_templates;
};

struct frontend *frontend_open(const struct token_list *tokens, struct diagnostics *diagnostics,
                               struct frontend_options options)
{
    struct frontend *frontend = ARENA_NEW(tokens->arena, struct frontend);
    struct checker *checker = &frontend->checker;
    checker->diagnostics = diagnostics;
    checker->options = options;
    checker_begin(checker, tokens);
    checker->lowering = lowering_create(checker);
    frontend->kernels = kernels_gather(checker);
    ARRAY_FOR_EACH(declaration, &checker->device_declarations) {
        if ((*declaration)->outline.heads.count > 0 && (*declaration)->outline.form == FORM_DATA)
            ARRAY_PUSH(checker->arena, &frontend->variable_templates, *declaration);
    }
    return frontend;
}

static bool is_declared_before(const struct scope *namespace, const struct name *name,
                               const struct token *use)
{
    const struct binding *binding = scope_find(namespace, name);
    bool is_there = binding && (binding->declarations.count == 0 ||
                                binding->declarations.items[0]->outline.all.first < use);
    ARRAY_FOR_EACH(directive, &namespace->directives)
        is_there = is_there ||
                   (!directive->position && is_declared_before(directive->namespace, name, use));
    return is_there;
}

static bool is_global_std(const struct token *token, const struct token *libcudacxx_end)
{
    return token[-1].kind == TOKEN_SCOPE ? token[-2].kind != TOKEN_IDENTIFIER
                                         : token >= libcudacxx_end;
}

bool frontend_needs_standard_headers(struct frontend *frontend)
{
    struct checker *checker = &frontend->checker;
    const struct name *std = checker_name(checker, "std"),
                      *list = checker_name(checker, "initializer_list");
    const struct name *limits = checker_name(checker, "numeric_limits");
    const struct binding *binding = scope_find(checker->global, std);
    if (!binding || binding->meanings.count == 0)
        return false;
    const struct scope *namespace = binding->meanings.items[0].entity->namespace;
    const struct token *libcudacxx_end = checker->tokens.all.first; /* there, std is cuda::std */
    for (const struct token *token = checker->tokens.all.first + checker->tokens.implicit_count;
         token < checker->tokens.all.end; token++) {
        struct namespace_outline opened;
        if (token->kind == TOKEN_NAMESPACE && token_is_word(token + 1, "cuda") &&
            token >= libcudacxx_end && outline_namespace(token, &opened))
            libcudacxx_end = token_skip(opened.body);
        const struct name *needed = NULL;
        if (token->kind == TOKEN_IDENTIFIER && token->name == limits && !token_is_system(token))
            needed = limits;
        else if (token->kind == TOKEN_IDENTIFIER && token->name == std &&
                 token[1].kind == TOKEN_SCOPE && token[2].kind == TOKEN_IDENTIFIER &&
                 is_global_std(token, libcudacxx_end))
            needed = token[2].name;
        else if (token->kind == TOKEN_LEFT_BRACE && token[-1].kind == TOKEN_COLON &&
                 token_skip(token)->kind == TOKEN_RIGHT_PAREN &&
                 !token_is_system(token)) /* for (x : {1, 2}) */
            needed = list;
        if (needed && !is_declared_before(namespace, needed, token))
            return true;
    }
    return false;
}

static const struct token *find_first_use(const struct checker *checker, const struct name *name)
{
    const struct token *token = checker->tokens.all.first;
    while (token < checker->tokens.all.end &&
           (token->kind != TOKEN_IDENTIFIER || token->name != name || token_is_system(token)))
        token++;
    return token;
}

struct intrinsic_overloads frontend_find_intrinsic(struct frontend *frontend, const char *name)
{
    struct checker *checker = &frontend->checker;
    struct intrinsic_overloads overloads = {0};
    const struct binding *binding = scope_find(checker->global, checker_name(checker, "%s", name));
    const struct token *use = binding ? find_first_use(checker, binding->name) : NULL;
    for (uint32_t i = 0; binding && i < binding->declarations.count; i++) {
        const struct outline *outline = &binding->declarations.items[i]->outline;
        struct declarator_outline function = {0};
        if (!outline_next_declarator(&checker->index_outliner, outline, &function) ||
            !function.body || function.body > use ||
            (function.keywords & (KEYWORD_BIT(DEVICE) | KEYWORD_BIT(HOST) | KEYWORD_BIT(EXTERN))) !=
                KEYWORD_BIT(DEVICE))
            continue;
        struct range tokens = {outline->tokens.first, function.body};
        struct intrinsic_overload overload = {
            outline->heads.count > 0 ? range_spell(checker->arena, outline->heads.items[0]) : NULL,
            range_spell(checker->arena, tokens)};
        /* The host has none of the library's helpers. */
        if (!strstr(overload.signature, "__ptxcc") &&
            !(overload.head && strstr(overload.head, "__ptxcc")))
            ARRAY_PUSH(checker->arena, &overloads, overload);
    }
    return overloads;
}

static void add_root_function(struct checker *checker, struct function *function)
{
    const struct definition *definition = &function->definition;
    if (function_is_kernel(function) && !definition->is_for_device &&
        !definition->is_specialisation) {
        report_error(checker, definition->all.first,
                     "the kernel '%s' is defined without __global__", function->name->text);
        report_note(checker, function->token, "it is first declared here");
    }
    lower_root_function(checker, function);
}

/* Makes the entity a root. A __host__ __device__ function may be meant for the host alone, so it is
 * a root only if another file may call it. If no device code calls it, it is checked at the end,
 * and not lowered. */
static void add_root(struct checker *checker, const struct entity *entity)
{
    if (entity->kind == ENTITY_VARIABLE) {
        struct variable *variable = entity->variable;
        if (variable->is_defined &&
            (variable->storage == STORAGE_DEVICE || variable->storage == STORAGE_CONSTANT))
            lower_root_variable(checker, variable);
    } else if (entity->kind == ENTITY_FUNCTION) {
        struct function *function = entity->function;
        bool is_for_both = function->attributes.keywords & KEYWORD_BIT(HOST);
        if (!function_is_for_device(function) || function_is_compiler_generated(function) ||
            !function_find_definition(checker, function))
            return;
        if (is_for_both && (!checker->options.relocatable || function_is_inline(function)))
            ARRAY_PUSH(checker->arena, &checker->uncalled_functions, function);
        else
            add_root_function(checker, function);
    }
}

static void check_root(struct checker *checker, struct declaration *declaration)
{
    if (declaration->outline.heads.count > 0 &&
        !range_is_empty(ARRAY_LAST(&declaration->outline.heads)))
        return;
    index_check(checker, declaration);
    ARRAY_FOR_EACH(entity, &declaration->entities)
        add_root(checker, *entity);

    const struct type *type = declaration->defined_type;
    if (!type || type->kind != TYPE_RECORD || !record_try_open(checker, type->record))
        return;
    const struct declaration_list *members = &type->record->scope->declarations;
    for (uint32_t i = 0; i < members->count; i++) {
        struct declaration *member = members->items[i];
        bool is_defined =
            member->outline.has_body || declaration->outline.form == FORM_INSTANTIATION;
        if (is_defined &&
            (declaration_holds_device_code(member) || checker->options.is_device_only))
            check_root(checker, member);
    }
}

void frontend_check(struct frontend *frontend)
{
    struct checker *checker = &frontend->checker;
    if (checker->options.is_device_only)
        device_only_check(checker);
    ARRAY_FOR_EACH(declaration, &checker->device_declarations)
        check_root(checker, *declaration);
}

bool frontend_find_kernels_alone(struct frontend *frontend, bool may_name_instances)
{
    struct checker *checker = &frontend->checker;
    if (kernels_may_be_launched(checker, &frontend->kernels) || kernels_may_be_hidden(checker))
        return false;
    ARRAY_FOR_EACH(declaration, &frontend->kernels.instantiations) {
        if ((*declaration)->outline.tokens.first->kind == TOKEN_EXTERN)
            continue;
        if (!may_name_instances)
            return false;
        check_root(checker, *declaration);
        if ((*declaration)->failure)
            report_failure(checker, (*declaration)->failure);
    }
    return true;
}

bool frontend_request_kernel(struct frontend *frontend, const struct kernel_request *request)
{
    struct checker *checker = &frontend->checker;
    struct function *kernel = kernels_find(checker, &frontend->kernels, request);
    if (!kernel)
        return false;
    kernel->symbol = request->symbol;
    lower_root_function(checker, kernel);
    if (checker->diagnostics->error_count == 0)
        kernel_check_layout(checker, kernel, request);
    return true;
}

void frontend_request_variable(struct frontend *frontend, const char *symbol)
{
    struct checker *checker = &frontend->checker;
    ARRAY_FOR_EACH(declaration, &frontend->variable_templates) {
        if (!strstr(symbol, (*declaration)->outline.name.name->text))
            continue;
        index_check(checker, *declaration);
        if ((*declaration)->entities.count == 0)
            continue;

        /* The symbol may belong to something else, so the instance's mangled name must equal it. */
        const struct token *name = (*declaration)->outline.name.token;
        struct template *template = (*declaration)->entities.items[0]->template;
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        const struct argument_list *arguments = template_arguments_of_symbol(checker, symbol, name);
        if (arguments && arguments->count == template_parameters(checker, *declaration)->count)
            arguments = template_complete(checker, template, NULL, arguments->items, name);
        else
            arguments = NULL;
        struct variable *variable = template_variable(checker, template, arguments);
        if (!error_trap_end_deferred(checker, &trap) && variable &&
            strcmp(mangle_variable(checker, variable).text, symbol) == 0)
            add_root(checker, entity_of_variable(checker, variable));
    }
}

const struct ir_symbol *frontend_request_name(struct frontend *frontend, uint32_t index)
{
    struct checker *checker = &frontend->checker;
    return name_expression_request(checker, checker->tokens.expressions.items[index]);
}

struct ir_module *frontend_lower(struct frontend *frontend)
{
    ARRAY_FOR_EACH(function, &frontend->checker.uncalled_functions)
        function_check_uncalled(&frontend->checker, *function);
    return lower_finish(&frontend->checker);
}

const char *frontend_lambda_result(struct frontend *frontend, uint32_t number)
{
    const struct type *type = host_lambda_result(&frontend->checker, number);
    return type ? checker_spell(&frontend->checker, type) : NULL;
}

const char *frontend_builtin_name(size_t index)
{
    static const char *const forms[] = {"__builtin_bit_cast", "__builtin_offsetof",
                                        "__integer_pack", "__underlying_type"};
    if (index < COUNT_OF(forms))
        return forms[index];
    index -= COUNT_OF(forms);
    return index < BUILTIN_COUNT ? builtin_name(index) : trait_name(index - BUILTIN_COUNT);
}

const struct token_list *frontend_tokens(const struct frontend *frontend)
{
    return &frontend->checker.tokens;
}

void frontend_print_ast(const struct frontend *frontend, FILE *stream)
{
    ARRAY_FOR_EACH(function, &frontend->checker.checked_functions) {
        const struct token *body = (*function)->definition.body;
        if (body && !token_is_system(body))
            describe_body(frontend->checker.arena, *function, stream);
    }
}
