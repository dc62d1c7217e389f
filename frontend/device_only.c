/* With no host side, no host compiler checks the declarations that device code never uses, so we
 * do. And nothing may be meant for the host (NVRTC User Guide, "Execution Space"):
 *
 *     int twice(int x);    int total;     errors, or __device__ with -default-device
 *     __host__ int f();                   always an error
 *
 * This is judged by the shape of each declaration, so that it holds for templates that are never
 * instantiated. The rest of the front end takes all such functions and variables for the device's.
 */
#include "frontend/device_only.h"

#include "frontend/check/declarations/declarations.h"

#define USE_DEFAULT_DEVICE                                                                         \
    "NVRTC compiles no host code; declare it __device__, or use -default-device"

static bool is_specialisation(const struct outline *outline)
{
    return outline->heads.count > 0 && range_is_empty(ARRAY_LAST(&outline->heads));
}

/* A later declaration need not repeat the qualifiers of the first. */
static bool may_redeclare(const struct declaration *declaration, const struct name *name)
{
    const struct binding *binding = declaration ? scope_find(declaration->home, name) : NULL;
    for (uint32_t i = 0; binding && i < binding->declarations.count; i++) {
        const struct outline *other = &binding->declarations.items[i]->outline;
        if (other->all.first < declaration->outline.all.first &&
            other->keywords & (MEMORY_SPACES | EXECUTION_SPACES) &&
            (!other->has_body || !declaration->outline.has_body) && other->name.name == name)
            return true;
    }
    return false;
}

static void check_function(struct checker *checker, const struct declarator_outline *declarator,
                           bool is_member)
{
    const struct token *token = declarator->name.token, *value = declarator->initialiser;
    keyword_set spaces = declarator->keywords & EXECUTION_SPACES;
    if (value && (value[1].kind == TOKEN_DEFAULT || (is_member && value[1].kind == TOKEN_DELETE)))
        return;
    const char *name = range_spell(checker->arena, (struct range){token, declarator->name.end});
    if (spaces == KEYWORD_BIT(HOST))
        report_error(checker, token, "'%s' is a __host__ function, and NVRTC compiles no host code",
                     name);
    else if (!spaces && !checker->options.defaults_to_device)
        report_error(checker, token, "'%s' is a host function, and " USE_DEFAULT_DEVICE, name);
}

static void check_variable(struct checker *checker, const struct token *token, keyword_set keywords)
{
    if (!(keywords & DEVICE_SPACES) && !checker->options.defaults_to_device)
        report_error(checker, token, "'%s' is a host variable, and " USE_DEFAULT_DEVICE,
                     token->name->text);
}

/* The variable that a parsed declaration declares at this token, or NULL. */
static const struct variable *variable_at(const struct declaration *declaration,
                                          const struct token *token)
{
    for (uint32_t i = 0; declaration && i < declaration->entities.count; i++) {
        const struct entity *entity = declaration->entities.items[i];
        if (entity->kind == ENTITY_VARIABLE && entity->name == token->name)
            return entity->variable;
    }
    return NULL;
}

/* `declaration` is NULL for a member of a class. */
static void check_spaces(struct checker *checker, const struct outline *outline,
                         const struct declaration *declaration)
{
    if (outline->keywords & KEYWORD_BIT(TYPEDEF) || is_specialisation(outline))
        return;
    for (struct declarator_outline declarator = {0};
         outline_next_declarator(&checker->index_outliner, outline, &declarator);) {
        const struct name_syntax *name = &declarator.name;
        if (!name->name || name->qualifier.first || name->arguments.first)
            continue;
        const struct variable *variable = variable_at(declaration, name->token);
        keyword_set keywords = declarator.keywords;
        if (variable) {
            if (!variable_may_be_constant(variable))
                check_variable(checker, name->token, variable->attributes.keywords);
        } else if (declarator.parameters) {
            if (!may_redeclare(declaration, name->name))
                check_function(checker, &declarator, !declaration);
        } else if (!declaration && keywords & KEYWORD_BIT(STATIC) && outline->heads.count == 0 &&
                   !(keywords & KEYWORD_BIT(CONSTEXPR)) &&
                   range_find(outline->tokens, TOKEN_CONST) == outline->tokens.end) {
            check_variable(checker, name->token, keywords);
        }
    }
}

/* The members of every class that is defined among these tokens, nested and local ones too. */
static void check_classes(struct checker *checker, struct range tokens)
{
    const struct outliner *outliner = &checker->index_outliner;
    for (const struct token *token = tokens.first; token < tokens.end; token++) {
        if (token_role(token) != ROLE_TAG || token->kind == TOKEN_ENUM ||
            token[-1].kind == TOKEN_ENUM)
            continue;
        struct tag_syntax tag = skip_tag(outliner, (struct range){token, tokens.end});
        struct range rest = tag.body ? token_contents(tag.body) : (struct range){token, token};
        while (tag.body && (rest.first = skip_member_separators(rest.first)) < rest.end) {
            struct outline member;
            outline_declaration(outliner, rest, tag.name.name, &member);
            check_spaces(checker, &member, NULL);
            rest.first = member.end;
        }
    }
}

/* What we do not support is an error only where device code needs it. */
static void report_unless_unsupported(struct checker *checker, const struct failure *failure)
{
    if (failure && failure_kind(failure) != FAILURE_UNSUPPORTED)
        report_failure(checker, failure);
}

/* C++17 [dcl.typedef] 6. Lookup would let the user's typedef win over a header's in silence. */
static void check_typedefs(struct checker *checker, const struct declaration *declaration)
{
    ARRAY_FOR_EACH(name, &declaration->outline.names) {
        const struct entity *first = NULL;
        const struct binding *binding = index_check_all(checker, declaration->home, *name);
        ARRAY_FOR_EACH(meaning, &binding->meanings) {
            const struct entity *entity = meaning->entity;
            if (entity->kind != ENTITY_TYPE || entity->is_tag || !entity->token)
                continue;
            if (first && first->type != entity->type) {
                const struct entity *later = entity->token > first->token ? entity : first;
                report_error(checker, later->token, "'%s' is declared as both '%s' and '%s'",
                             (*name)->text, checker_spell(checker, first->type),
                             checker_spell(checker, entity->type));
                report_note(checker, (later == first ? entity : first)->token,
                            "the other declaration is here");
                break;
            }
            first = entity;
        }
    }
}

static void check_declaration(struct checker *checker, struct declaration *declaration)
{
    index_check(checker, declaration);
    report_unless_unsupported(checker, declaration->failure);
    if (declaration->outline.keywords & KEYWORD_BIT(TYPEDEF) ||
        declaration->outline.form == FORM_ALIAS)
        check_typedefs(checker, declaration);

    const struct type *type = declaration->defined_type;
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    if (type && type->kind == TYPE_RECORD)
        record_complete(checker, type->record, declaration->outline.all.first);
    ARRAY_FOR_EACH(entity, &declaration->entities) {
        if ((*entity)->kind == ENTITY_VARIABLE)
            variable_initialise(checker, (*entity)->variable);
    }
    report_unless_unsupported(checker, error_trap_end_deferred(checker, &trap));
}

void device_only_check(struct checker *checker)
{
    ARRAY_FOR_EACH(item, &checker->all_declarations) {
        struct declaration *declaration = *item;
        const struct outline *outline = &declaration->outline;
        if (location_is_in_library(outline->end[-1].location))
            continue;
        check_declaration(checker, declaration);
        if (!declaration->failure)
            check_spaces(checker, outline, declaration);
        check_classes(checker, outline->all);
    }
}
