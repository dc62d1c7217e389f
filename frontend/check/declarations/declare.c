/* Parses a declaration of a namespace or a class, when lookup first reaches it. Only signatures and
 * types are checked here: bodies and initialisers wait until they are needed. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

static void declare_type_name(struct checker *checker, const struct token *token,
                              const struct type *type)
{
    struct scope *home = scope_home(checker->context.scope);
    struct entity model = {ENTITY_TYPE, token->name, token, .type = type};
    scope_add(checker, home, entity_create(checker, model), token);
}

/* Our types carry no alignment of their own, so a typedef can align only the unnamed class that it
 * names. */
static bool align_alias(struct checker *checker, const struct type *type, uint32_t alignment,
                        bool is_first_name, const struct token *token)
{
    if (!alignment || !type_complete(checker, type, token) || alignment == type_alignment(type))
        return true;
    if (is_first_name && type_size(type) % alignment == 0) {
        type->record->alignment = alignment;
        return true;
    }
    report_unsupported(checker, token,
                       "an alignment on a typedef is not supported; put it after 'struct'");
    return false;
}

void declare_typedef(struct checker *checker, const struct declared *declared)
{
    const struct type *type = declared->type;
    if (!declared->name)
        return;
    /* C++17 [dcl.typedef] 9: an unnamed class is known to the linker by its first typedef. */
    bool is_first_name =
        type->kind == TYPE_RECORD && !type->record->name && !type->record->is_closure;
    if (is_first_name)
        type->record->name = declared->name->name;
    if (type->kind == TYPE_ENUM && !type->enumeration->name)
        type->enumeration->name = declared->name->name;

    if (align_alias(checker, type, declared->attributes.alignment, is_first_name, declared->token))
        declare_type_name(checker, declared->token, type);
}

void declare_alias(struct checker *checker, const struct declaration *declaration)
{
    struct range tokens = {range_find(declaration->outline.tokens, TOKEN_ASSIGN) + 1,
                           declaration->outline.tokens.end};
    if (!declaration->outline.name.name || tokens.first > tokens.end) {
        report_error(checker, declaration->outline.tokens.first,
                     "expected a name and '=' after 'using'");
        return;
    }
    const struct type *type = check_type(checker, tokens);
    struct attributes attributes = {0};
    attributes_read(checker, declaration->outline.tokens, &attributes);
    if (!type_is_error(type) && tokens.end[-1].kind != TOKEN_RIGHT_BRACE)
        align_alias(checker, type, attributes.alignment, false, declaration->outline.name.token);
    if (!type_is_error(type) || checker->context.body)
        declare_type_name(checker, declaration->outline.name.token, type);
}

static void bring_in(struct checker *checker, const struct name_syntax *name)
{
    if (!name->qualifier.first) {
        report_error(checker, name->token, "expected a qualified name");
        return;
    }
    struct scope *source = name_resolve_qualifier(checker, name->qualifier);
    if (!source || !name->name)
        return;
    if (name->name == checker->names.constructor &&
        !(source->record && record_complete(checker, source->record, name->token)))
        return;

    struct lookup lookup = {.name = name->name, .position = name->token};
    lookup_qualified(checker, source, &lookup);
    if (lookup.found.count == 0)
        lookup_report(checker, source, &lookup, name->token);
    ARRAY_FOR_EACH(entity, &lookup.found) {
        enum special_member special =
            (*entity)->kind == ENTITY_FUNCTION ? (*entity)->function->special : SPECIAL_NONE;
        if (special != SPECIAL_COPY_CONSTRUCTOR && special != SPECIAL_MOVE_CONSTRUCTOR)
            scope_add(checker, scope_home(checker->context.scope), *entity, name->token);
    }
}

static void bring_in_each(struct checker *checker, const struct name_syntax *name)
{
    struct list_items bases = {0};
    if (name->end->kind != TOKEN_ELLIPSIS ||
        !pack_expand(checker, name->qualifier, name->qualifier, &bases))
        bring_in(checker, name);
    struct scope *scope = checker->context.scope;
    ARRAY_FOR_EACH(base, &bases) {
        checker->context.scope = base->part.scope;
        bring_in(checker, name);
    }
    checker->context.scope = scope;
}

void declare_using(struct checker *checker, const struct declaration *declaration)
{
    const struct record *record = scope_home(checker->context.scope)->record;
    struct name_syntax name = declaration->outline.name;
    do
        bring_in_each(checker, &name);
    while (outline_next_used_name(&checker->outliner, declaration->outline.tokens,
                                  record ? record->name : NULL, &name));
}

void declare_using_enum(struct checker *checker, struct range name)
{
    const struct type *type = name_resolve_type(checker, name, NULL);
    if (type->kind != TYPE_ENUM) {
        if (!type_is_error(type))
            report_error(checker, name.first, "'%s' is not an enumeration",
                         checker_spell(checker, type));
        return;
    }
    ARRAY_FOR_EACH(binding, &type->enumeration->scope->bindings) {
        ARRAY_FOR_EACH(meaning, &(*binding)->meanings)
            scope_add(checker, checker->context.scope, meaning->entity, name.first);
    }
}

void check_static_assert(struct checker *checker, struct range tokens)
{
    const struct token *keyword = tokens.first;
    if (keyword[1].kind != TOKEN_LEFT_PAREN) {
        report_error(checker, keyword + 1, "expected '(' after 'static_assert'");
        return;
    }
    struct range condition = token_contents(keyword + 1), message = {condition.end, condition.end};
    while (message.first[-1].kind == TOKEN_STRING)
        message.first--;
    if (!range_is_empty(message) && message.first[-1].kind == TOKEN_COMMA)
        condition.end = message.first - 1;

    bool holds;
    if (!check_boolean_constant(checker, condition, &holds) || holds)
        return;
    const struct expression *text =
        range_is_empty(message) ? NULL : check_literal(checker, message);
    if (text && text->kind == EXPRESSION_STRING)
        report_error(checker, keyword, "static assertion failed: %s", text->string);
    else
        report_error(checker, keyword, "static assertion failed");
}

/* The members of `union { int i; float f; };` are found in the class around it. */
static void declare_anonymous_member(struct checker *checker, struct declaration *declaration,
                                     const struct type *type)
{
    struct declared declared = {.type = type, .token = declaration->outline.tag.key};
    struct field *field = field_declare(checker, &declared, declaration->home->record);
    type->record->anonymous_member = field;
    ARRAY_PUSH(checker->arena, &declaration->entities,
               entity_create(checker, (struct entity){ENTITY_FIELD, .field = field}));
    if (!record_open(checker, type->record, declared.token))
        return;
    ARRAY_FOR_EACH(name, &declaration->outline.names) {
        struct entity_list members = lookup_member(checker, type->record, *name);
        ARRAY_FOR_EACH(member, &members)
            scope_add(checker, declaration->home, *member, NULL);
    }
}

static struct entity *declare_one(struct checker *checker, const struct declaration *declaration,
                                  const struct declared *declared)
{
    struct record *record = declaration->home->record;
    keyword_set keywords = declared->attributes.keywords;
    bool is_field =
        record && !(keywords & KEYWORD_BIT(STATIC)) && !declaration->outline.name.qualifier.first;
    if (keywords & KEYWORD_BIT(TYPEDEF)) {
        declare_typedef(checker, declared);
        return NULL;
    }
    if (declared->type->kind != TYPE_FUNCTION && is_field &&
        (declared->name || declared->declarator->after_colon.first)) {
        struct field *field = field_declare(checker, declared, record);
        struct entity *entity = entity_create(
            checker, (struct entity){ENTITY_FIELD, field->name, field->token, .field = field});
        if (field->name)
            scope_add(checker, declaration->home, entity, NULL);
        return entity;
    }
    if (!declared->name) {
        report_error(checker, declared->token, "expected a name in this declaration");
        return NULL;
    }
    if (declared->type->kind == TYPE_FUNCTION)
        return entity_of_function(
            checker, function_declare_in(checker, declared, declaration->home, declaration));
    return entity_of_variable(checker, variable_declare(checker, declared, declaration));
}

static void declare_all(struct checker *checker, struct declaration *declaration)
{
    struct record *record = declaration->home->record;
    const struct declaration_syntax *syntax =
        declaration->syntax ? declaration->syntax
                            : parse_declaration(checker, declaration->outline.tokens, record);
    if (!syntax)
        return;
    const struct type *base = specifiers_type(checker, syntax);
    if (base && base->kind == TYPE_RECORD && declaration->outline.is_anonymous && record)
        declare_anonymous_member(checker, declaration, base);
    if (base && syntax->specifiers.tag && syntax->specifiers.tag->body)
        declaration->defined_type = base;

    ARRAY_FOR_EACH(declarator, &syntax->declarators) {
        struct declared declared =
            declarator_apply(checker, &syntax->specifiers, base, declarator, record);
        struct entity *entity =
            type_is_error(declared.type) ? NULL : declare_one(checker, declaration, &declared);
        if (entity)
            ARRAY_PUSH(checker->arena, &declaration->entities, entity);
    }
}

struct declared declaration_declared(struct checker *checker, const struct declaration *declaration)
{
    struct record *record = declaration->home->record;
    const struct declaration_syntax *syntax = declaration->syntax;
    if (!syntax)
        return check_single_declaration(checker, declaration->outline.tokens, record);
    return declarator_apply(checker, &syntax->specifiers, specifiers_type(checker, syntax),
                            syntax->declarators.items, record);
}

static void declare(struct checker *checker, struct declaration *declaration)
{
    if (declaration->outline.heads.count == 0 && declaration->outline.form == FORM_FUNCTION &&
        declaration->scope->in_template && constraints_exclude_member(checker, declaration))
        return;
    if (declaration->outline.heads.count > 0) {
        template_declare(checker, declaration);
        return;
    }
    switch (declaration->outline.form) {
    case FORM_DATA:
    case FORM_FUNCTION:
    case FORM_TAG:
        declare_all(checker, declaration);
        break;
    case FORM_ALIAS:
        declare_alias(checker, declaration);
        break;
    case FORM_USING:
        declare_using(checker, declaration);
        break;
    case FORM_CONCEPT: /* it has a head */
        break;
    case FORM_STATIC_ASSERT:
        check_static_assert(checker, declaration->outline.tokens);
        break;
    case FORM_INSTANTIATION:
        template_instantiate_explicitly(checker, declaration);
        break;
    case FORM_GUIDE:
        break;
    }
}

void declaration_check(struct checker *checker, struct declaration *declaration)
{
    if (declaration->progress != PROGRESS_NOT_STARTED)
        return;
    declaration->progress = PROGRESS_UNDER_WAY;
    struct context outer = checker_enter(checker, declaration->scope);
    const struct record *record = declaration->home->record;
    checker->context.instantiation = record ? record->instantiation : NULL;

    struct error_trap trap;
    error_trap_begin(checker, &trap);
    if (!checker_is_too_deep(checker, declaration->outline.all.first))
        declare(checker, declaration);
    declaration->failure = error_trap_end_instantiation(checker, &trap);
    declaration->progress = PROGRESS_DONE;

    if (declaration->failure && !token_is_system(declaration->outline.all.first) &&
        (declaration->outline.keywords & (KEYWORD_BIT(DEVICE) | KEYWORD_BIT(GLOBAL)))) {
        checker->error_trap = NULL;
        report_failure(checker, declaration->failure);
        checker->error_trap = trap.outer;
    }
    checker_leave(checker, outer);
}
