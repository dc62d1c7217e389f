/* Declarations inside functions. */
#include "frontend/check/statements/body.h"
#include "frontend/check/templates/templates.h"

struct variable *local_add_hidden(struct checker *checker, const struct type *type,
                                  struct expression *value)
{
    if (type->is_dependent)
        type = deduce_auto(checker, type, value);
    struct variable *variable = hidden_variable(checker, initialise_copy(checker, type, value));
    variable->type = type;
    statement_add_variable(checker, variable);
    return expression_is_error(variable->initialiser) ? NULL : variable;
}

static void add_entity(struct checker *checker, struct entity *entity)
{
    struct scope *scope = checker->context.scope;
    const struct binding *binding = scope_find(scope, entity->name);
    for (const struct scope *inner = scope; !binding && inner->shares_names; inner = inner->parent)
        binding = scope_find(inner->parent, entity->name);
    const struct entity *other =
        binding && binding->meanings.count > 0 ? ARRAY_LAST(&binding->meanings).entity : NULL;
    bool are_external = other && other->kind == ENTITY_VARIABLE &&
                        entity->kind == ENTITY_VARIABLE &&
                        (other->variable->attributes.keywords &
                         entity->variable->attributes.keywords & KEYWORD_BIT(EXTERN));
    if (other && !other->is_tag && other != entity && !are_external) {
        report_error(checker, entity->token, "'%s' is declared twice in this block",
                     entity->name->text);
        report_note(checker, other->token, "the first is here");
    } else if (!are_external) {
        scope_add(checker, scope, entity, entity->token);
    }
}

void local_add_name(struct checker *checker, struct entity entity)
{
    add_entity(checker, entity_create(checker, entity));
}

/* A function or an `extern` variable that is declared in a block belongs to the enclosing
 * namespace. */
static void declare_outer(struct checker *checker, const struct declared *declared)
{
    struct scope *namespace = scope_namespace(checker->context.scope);
    index_check_all(checker, namespace, declared->name->name);
    struct entity *entity =
        declared->type->kind == TYPE_FUNCTION
            ? entity_of_function(checker, function_declare_in(checker, declared, namespace, NULL))
            : entity_of_variable(
                  checker,
                  variable_declare(checker, declared, &(struct declaration){.home = namespace}));
    scope_add(checker, checker->context.scope, entity, declared->token);
}

static bool is_allowed_here(struct checker *checker, const struct variable *variable)
{
    keyword_set keywords = variable->attributes.keywords;
    bool lives_outside =
        (keywords & (KEYWORD_BIT(CONSTANT) | KEYWORD_BIT(MANAGED))) ||
        (keywords & (KEYWORD_BIT(DEVICE) | KEYWORD_BIT(SHARED))) == KEYWORD_BIT(DEVICE);
    if (!lives_outside || (keywords & KEYWORD_BIT(STATIC)))
        return type_check_concrete(checker, variable->type, variable->token) &&
               type_check_destructor(checker, variable->type, variable->token);
    report_error(checker, variable->token, "a %s variable must be declared outside any function",
                 keywords & KEYWORD_BIT(CONSTANT)  ? "__constant__"
                 : keywords & KEYWORD_BIT(MANAGED) ? "__managed__"
                                                   : "__device__");
    return false;
}

static struct variable *declare_variable(struct checker *checker, const struct declared *declared,
                                         struct expression *value)
{
    struct variable *variable = variable_from(checker, declared, checker->context.scope);
    add_entity(checker, entity_of_variable(checker, variable));
    if (value) {
        if (variable->type->is_dependent)
            variable->type = deduce_auto(checker, variable->type, value);
        variable->initialiser = initialise_copy(checker, variable->type, value);
        variable->progress = PROGRESS_DONE;
    }
    bool is_good = !type_is_error(variable->type) && variable_initialise(checker, variable) &&
                   is_allowed_here(checker, variable);
    if (is_good && (variable->attributes.keywords & KEYWORD_BIT(CONSTEXPR)) &&
        type_is_scalar(variable->type)) {
        variable->initialiser = expression_folded(checker, variable->initialiser);
        is_good = !expression_is_error(variable->initialiser);
    }
    if (!is_good) {
        variable->type = type_basic(TYPE_ERROR); /* so that its uses raise no more errors */
        return NULL;
    }
    if (variable->storage == STORAGE_AUTOMATIC)
        statement_add_variable(checker, variable);
    else if (variable->storage == STORAGE_DEVICE) /* a static, whose value must be a constant */
        statement_add_expression(
            checker,
            expression_address(checker, expression_variable(checker, variable, variable->token)));
    return variable;
}

/* The members of `union { int i; float f; };` become names in the block. */
static void declare_anonymous(struct checker *checker, const struct type *type, struct range tokens,
                              keyword_set keywords)
{
    struct name_syntax name = {checker_name(checker, "anonymous"), .token = tokens.first};
    struct declared declared = {type,
                                &name,
                                tokens.first,
                                {.keywords = keywords},
                                .declarator = ARENA_NEW(checker->arena, struct declarator)};
    struct variable *variable = variable_from(checker, &declared, checker->context.scope);
    if (!variable_initialise(checker, variable))
        return;
    if (variable->storage == STORAGE_AUTOMATIC)
        statement_add_variable(checker, variable);
    struct outline outline;
    outline_declaration(&checker->outliner, tokens, NULL, &outline);
    ARRAY_FOR_EACH(member, &outline.names) {
        struct expression *object = expression_variable(checker, variable, tokens.first);
        local_add_name(checker, (struct entity){
                                    ENTITY_ALIAS, *member, tokens.first,
                                    .alias = member_named(checker, object, *member, tokens.first)});
    }
}

/* Reports a missing `typename`, as other compilers do. We do not need the keyword ourselves, since
 * we parse a template only once its arguments are known. */
void require_typename(struct checker *checker, struct range tokens)
{
    while (token_role(tokens.first) == ROLE_QUALIFIER || token_role(tokens.first) == ROLE_SPECIFIER)
        tokens.first++;
    struct scope *scope = checker->context.scope;
    if (!scope->in_template || token_is_system(tokens.first) || !starts_name(tokens.first))
        return;
    const struct resolved_name *name = name_resolve_quietly(checker, tokens);
    if (name->kind == RESOLVED_TYPE && name->qualifier && name->qualifier->record &&
        !scope_encloses(name->qualifier, scope) &&
        scope_binds_any(scope, (struct range){tokens.first, name->token}))
        report_error(
            checker, tokens.first,
            "'%s' depends on a template's parameter, so 'typename' must come before this name",
            token_spelling(name->token));
}

/* What the `auto` in a declared type turned out to be. */
static const struct type *deduced_part(const struct type *written, const struct type *type)
{
    for (; written->target && type->target; type = type->target)
        written = written->target;
    return written->kind == TYPE_AUTO ? type->unqualified : NULL;
}

struct variable *check_local_declaration(struct checker *checker, struct range tokens,
                                         struct expression *value)
{
    if (binding_bracket(tokens)) {
        check_bindings(checker, tokens, value);
        return NULL;
    }
    const struct declaration_syntax *syntax = parse_declaration(checker, tokens, NULL);
    if (!syntax)
        return NULL;
    require_typename(checker, tokens);
    const struct type *base = specifiers_type(checker, syntax), *deduced = NULL;
    const struct tag_syntax *tag = syntax->specifiers.tag;
    if (syntax->declarators.count == 0 && tag && !tag->name.name && base->kind == TYPE_RECORD)
        declare_anonymous(checker, base, tokens, syntax->specifiers.keywords);

    struct variable *variable = NULL;
    ARRAY_FOR_EACH(declarator, &syntax->declarators) {
        struct declared declared =
            declarator_apply(checker, &syntax->specifiers, base, declarator, NULL);
        keyword_set keywords = declared.attributes.keywords;
        if (!declared.name)
            report_error(checker, declarator->tokens.first, "expected a name in this declaration");
        else if (keywords & KEYWORD_BIT(TYPEDEF))
            declare_typedef(checker, &declared);
        else if (declared.type->kind == TYPE_FUNCTION &&
                 declarator->initialiser.form != INITIALISER_NONE)
            report_error(checker, declared.token,
                         "a function cannot be defined inside another; is a '}' missing?");
        else if (declared.type->kind == TYPE_FUNCTION ||
                 (keywords & (KEYWORD_BIT(EXTERN) | KEYWORD_BIT(SHARED))) == KEYWORD_BIT(EXTERN))
            declare_outer(checker, &declared);
        else
            variable = declare_variable(checker, &declared, value);
        const struct type *own = variable && variable->token == declared.token
                                     ? deduced_part(declared.type, variable->type)
                                     : NULL;
        if (own && deduced && own != deduced)
            report_error(checker, declared.token, "'auto' is '%s' here, but was '%s' before",
                         checker_spell(checker, own), checker_spell(checker, deduced));
        deduced = own;
    }
    return variable;
}
