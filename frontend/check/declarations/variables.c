/* Variables: their storage, and their initialisers. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

struct variable *variable_create(struct checker *checker, struct name *name,
                                 const struct type *type, const struct token *token)
{
    struct variable *variable = ARENA_NEW(checker->arena, struct variable);
    *variable = (struct variable){.name = name,
                                  .token = token,
                                  .type = type,
                                  .home = checker->context.scope,
                                  .function = checker->context.scope->function,
                                  .progress = PROGRESS_DONE};
    return variable;
}

static bool is_index_variable(const struct declared *declared)
{
    const struct token *token = declared->token;
    return token_is_system(token) &&
           (token_is_word(token, "threadIdx") || token_is_word(token, "blockIdx") ||
            token_is_word(token, "blockDim") || token_is_word(token, "gridDim") ||
            token_is_word(token, "warpSize"));
}

static enum storage storage_of(const struct declared *declared, const struct scope *home)
{
    keyword_set keywords = declared->attributes.keywords;
    if (keywords & KEYWORD_BIT(SHARED))
        return STORAGE_SHARED;
    if (keywords & KEYWORD_BIT(CONSTANT))
        return STORAGE_CONSTANT;
    if (home->kind == SCOPE_BLOCK)
        return keywords & (KEYWORD_BIT(STATIC) | KEYWORD_BIT(EXTERN)) ? STORAGE_DEVICE
                                                                      : STORAGE_AUTOMATIC;
    if (!(keywords & (KEYWORD_BIT(DEVICE) | KEYWORD_BIT(MANAGED))))
        return STORAGE_HOST;
    return is_index_variable(declared) ? STORAGE_INDEX : STORAGE_DEVICE;
}

static void add_declaration(struct checker *checker, struct variable *variable,
                            const struct declared *declared)
{
    keyword_set keywords = declared->attributes.keywords;
    const struct initialiser_syntax *written = &declared->declarator->initialiser;
    variable->attributes.keywords |= keywords;
    if (declared->attributes.alignment > variable->attributes.alignment)
        variable->attributes.alignment = declared->attributes.alignment;
    if (variable->storage == STORAGE_HOST)
        variable->storage = storage_of(declared, variable->home);
    if (type_is_unsized(variable->type))
        variable->type = declared->type;
    if (keywords & KEYWORD_BIT(CONSTEXPR))
        variable->type = type_qualified(&checker->types, variable->type, QUALIFIER_CONST);
    if (variable->storage == STORAGE_HOST && checker->options.is_device_only &&
        !variable_may_be_constant(variable))
        variable->storage = STORAGE_DEVICE;
    if (keywords & KEYWORD_BIT(THREAD_LOCAL) && variable->storage != STORAGE_HOST)
        report_error(checker, declared->token, "'thread_local' is not allowed in device code");

    /* Inside its class, a static member is only declared, unless it has its value there. */
    bool is_in_class = variable->home->record && !declared->name->qualifier.first;
    bool has_initialiser = written->form != INITIALISER_NONE;
    if (has_initialiser && variable->written && variable->written->form != INITIALISER_NONE)
        report_error(checker, declared->token, "'%s' is defined twice", variable->name->text);
    if (has_initialiser ||
        (!variable->is_defined && !is_in_class && !(keywords & KEYWORD_BIT(EXTERN)))) {
        variable->is_defined = true;
        variable->written = written;
        variable->written_scope = checker->context.scope;
    }
}

struct variable *variable_from(struct checker *checker, const struct declared *declared,
                               struct scope *home)
{
    struct variable *variable =
        variable_create(checker, declared->name->name, declared->type, declared->token);
    variable->home = home;
    variable->storage = storage_of(declared, home);
    variable->progress = PROGRESS_NOT_STARTED;
    add_declaration(checker, variable, declared);
    return variable;
}

struct variable *variable_declare(struct checker *checker, const struct declared *declared,
                                  const struct declaration *declaration)
{
    struct scope *home = declaration->home;
    struct variable *variable = NULL;
    ARRAY_FOR_EACH(meaning, &scope_binding(checker, home, declared->name->name)->meanings) {
        if (meaning->entity->kind == ENTITY_VARIABLE && meaning->entity->variable->home == home)
            variable = meaning->entity->variable;
    }
    if (variable) {
        add_declaration(checker, variable, declared);
    } else {
        variable = variable_from(checker, declared, home);
        variable->has_c_linkage = declaration->has_c_linkage;
    }
    scope_add(checker, home, entity_of_variable(checker, variable), declared->token);

    /* Any one of its declarations may be the one that has the qualifier, or the value. */
    if (!variable->is_defined && home->kind == SCOPE_NAMESPACE)
        index_check_all(checker, home, variable->name);
    return variable;
}

bool variable_may_be_constant(const struct variable *variable)
{
    return (variable->type->qualifiers & QUALIFIERS_CV) == QUALIFIER_CONST ||
           (variable->attributes.keywords & KEYWORD_BIT(CONSTEXPR));
}

/* CUDA allows a device variable to have an "empty constructor", which does nothing, even if that is
 * a host function. */
static bool has_empty_constructor(struct checker *checker, const struct type *type)
{
    type = type_element(type);
    if (type->kind != TYPE_RECORD)
        return true;
    struct function *constructor = type->record->special[SPECIAL_DEFAULT_CONSTRUCTOR];
    if (!constructor || constructor->is_deleted || type->record->is_polymorphic)
        return false;
    const struct definition *definition = &constructor->definition;
    bool is_empty =
        constructor->is_defaulted ||
        (function_find_definition(checker, constructor) && definition->body &&
         range_is_empty(token_contents(definition->body)) &&
         !definition->member_initialisers.first && type_parameter_count(constructor->type) == 0);
    ARRAY_FOR_EACH(base, &type->record->bases)
        is_empty &= has_empty_constructor(checker, base->record->type);
    ARRAY_FOR_EACH(field, &type->record->fields)
        is_empty &= !(*field)->written && has_empty_constructor(checker, (*field)->type);
    return is_empty;
}

static struct expression *check_initialiser(struct checker *checker, struct variable *variable)
{
    const struct initialiser_syntax *written = variable->written;
    const struct token *token = variable->token;
    if (variable->storage == STORAGE_SHARED) {
        if (written->form != INITIALISER_NONE)
            return expression_fail(checker, token, "a __shared__ variable cannot be initialised");
        return type_complete(checker, variable->type, token)
                   ? expression_new(checker, EXPRESSION_NOTHING, variable->type, token)
                   : expression_error(checker);
    }
    if (written->form == INITIALISER_NONE) {
        if (variable->type->is_dependent || type_is_reference(variable->type) ||
            (variable_may_be_constant(variable) && type_is_scalar(variable->type) &&
             variable->storage == STORAGE_AUTOMATIC))
            return expression_fail(checker, token, "'%s' needs an initialiser",
                                   variable->name->text);
        struct expression *value = initialise_default(checker, variable->type, token);
        return variable->storage != STORAGE_AUTOMATIC && variable->storage != STORAGE_HOST &&
                       !expression_is_error(value) && has_empty_constructor(checker, variable->type)
                   ? expression_new(checker, EXPRESSION_NOTHING, variable->type, token)
                   : value;
    }

    struct initialiser initialiser = initialiser_check(checker, written);
    if (variable->type->is_dependent)
        variable->type = initialiser_deduce(checker, variable->type, &initialiser);
    if (variable->storage != STORAGE_AUTOMATIC)
        checker->context.flexible = variable->type->unqualified;
    return initialiser_apply(checker, variable->type, &initialiser);
}

bool variable_initialise(struct checker *checker, struct variable *variable)
{
    if (variable->progress == PROGRESS_NOT_STARTED && !variable->is_defined &&
        variable->home->kind != SCOPE_BLOCK)
        index_check_all(checker, variable->home, variable->name);
    if (variable->progress != PROGRESS_NOT_STARTED || !variable->is_defined)
        return !variable->initialiser || !expression_is_error(variable->initialiser);

    variable->progress = PROGRESS_UNDER_WAY;
    struct context outer = checker_enter(checker, variable->written_scope);
    if (variable->home->kind == SCOPE_BLOCK)
        checker->context.body = outer.body;
    else if (variable->home->record)
        checker->context.instantiation = variable->home->record->instantiation;
    struct error_trap trap;
    bool is_trapped = checker->error_trap;
    if (is_trapped)
        error_trap_begin(checker, &trap);
    struct expression *initialiser = checker_is_too_deep(checker, variable->token)
                                         ? expression_error(checker)
                                         : check_initialiser(checker, variable);
    const struct failure *failure =
        is_trapped ? error_trap_end_instantiation(checker, &trap) : NULL;
    checker_leave(checker, outer);

    /* A trapped error may never be shown, so it is not cached: the next use checks the initialiser
     * again. */
    if (failure) {
        report_failure(checker, failure);
        variable->progress = PROGRESS_NOT_STARTED;
        return false;
    }
    if (variable->type->kind == TYPE_ARRAY && !expression_is_error(initialiser))
        variable->type =
            type_qualified(&checker->types, initialiser->type, variable->type->qualifiers);
    if (variable->type->is_dependent)
        variable->type = type_basic(TYPE_ERROR);
    variable->initialiser = initialiser;
    variable->progress = PROGRESS_DONE;
    return !expression_is_error(initialiser);
}
