/* `object.name` and `pointer->name` (C++17 [expr.ref]). */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

struct expression *member_of_field(struct checker *checker, struct expression *object,
                                   const struct field *field, const struct token *token)
{
    if (expression_is_error(object) || !type_complete(checker, object->type, token))
        return expression_error(checker);
    const struct field *holder = field->record->anonymous_member;
    object = holder && object->type->record != field->record
                 ? member_of_field(checker, object, holder, token)
                 : expression_base(checker, object, field->record);
    return member_of_own_field(checker, object, field, token);
}

struct expression *member_of_own_field(struct checker *checker, struct expression *object,
                                       const struct field *field, const struct token *token)
{

    unsigned qualifiers = object->type->qualifiers & QUALIFIERS_CV;
    if (field->attributes.keywords & KEYWORD_BIT(MUTABLE))
        qualifiers &= ~(unsigned)QUALIFIER_CONST;
    object = expression_copy(checker, object);
    object->token = token;
    struct expression *member =
        expression_part(checker, object, type_qualified(&checker->types, field->type, qualifiers),
                        field->offset, field);
    member->declared_type = field->type;
    return member;
}

/* The object that `->` leads to, through any number of overloaded arrows. */
static struct expression *follow_arrow(struct checker *checker, struct expression *pointer,
                                       const struct token *token)
{
    enum { MOST_ARROWS = 256 };
    for (int i = 0; i < MOST_ARROWS && pointer->type->kind == TYPE_RECORD; i++) {
        struct name *arrow = checker_operator_name(checker, TOKEN_ARROW);
        if (!type_complete(checker, pointer->type, token))
            return expression_error(checker);
        if (lookup_member(checker, pointer->type->record, arrow).count == 0)
            return expression_fail(checker, token, "'%s' is not a pointer; did you mean '.'?",
                                   checker_spell(checker, pointer->type));
        pointer =
            call_operator(checker, TOKEN_ARROW, expression_pair(checker, pointer, NULL), token);
    }
    pointer = expression_value(checker, pointer);
    if (pointer->type->kind == TYPE_POINTER || expression_is_error(pointer))
        return expression_dereference(checker, pointer, token);
    return expression_fail(checker, token, "'->' needs a pointer, and this is '%s'",
                           checker_spell(checker, pointer->type));
}

static bool has_members(struct checker *checker, const struct expression *object,
                        const struct token *token)
{
    const struct type *type = object->type;
    if (type->kind == TYPE_RECORD)
        return type_complete(checker, type, token);
    if (!type_is_error(type))
        report_error(checker, token, "'%s' has no members%s", checker_spell(checker, type),
                     type->kind == TYPE_POINTER && type->target->kind == TYPE_RECORD
                         ? "; did you mean '->'?"
                         : "");
    return false;
}

struct expression *member_after_object(struct checker *checker, struct expression *object,
                                       struct expression *member)
{
    const struct expression *root = object;
    while (root && (root->kind == EXPRESSION_MEMBER || root->kind == EXPRESSION_DEREFERENCE ||
                    root->kind == EXPRESSION_LOAD))
        root = root->kind == EXPRESSION_MEMBER ? root->member.object : root->operand;
    return !root || root->kind == EXPRESSION_VARIABLE || checker->context.is_unevaluated
               ? member
               : expression_comma(checker, expression_discarded(checker, object), member);
}

static struct expression *find_member(struct checker *checker, struct scope *scope,
                                      struct overloads member, const struct token *token)
{
    struct lookup lookup = {.name = member.name};
    lookup_qualified(checker, scope, &lookup);
    if (lookup.found.count == 0) {
        lookup_report(checker, scope, &lookup, token);
        return expression_error(checker);
    }
    struct entity *entity = lookup.found.items[0];
    member.entities = lookup.found;
    member.named_in = scope->record;
    if (entity_is_callable(entity))
        return expression_overloads(checker, member, token);
    if (lookup.found.count > 1 && entity->kind == ENTITY_FIELD)
        return expression_fail(checker, token, "more than one base has a member named '%s'",
                               member.name->text);
    if (!access_check(checker, scope->record, member_of_entity(entity), token))
        return expression_error(checker);
    if (entity->kind == ENTITY_FIELD)
        return member_of_field(checker, member.object, entity->field, token);
    return member_after_object(checker, member.object,
                               expression_of_entity(checker, entity, token));
}

struct expression *member_named(struct checker *checker, struct expression *object,
                                struct name *name, const struct token *token)
{
    if (!has_members(checker, object, token))
        return expression_error(checker);
    return find_member(checker, object->type->record->scope,
                       (struct overloads){.name = name, .object = object}, token);
}

/* In `p->Base::f()`, Base is looked up in the object's class first. */
static struct scope *member_qualifier(struct checker *checker, const struct record *record,
                                      struct range qualifier)
{
    struct error_trap trap;
    struct context outer = checker_enter(checker, record->scope);
    error_trap_begin(checker, &trap);
    struct scope *scope =
        qualifier.first + 2 == qualifier.end ? name_resolve_qualifier(checker, qualifier) : NULL;
    error_trap_end_deferred(checker, &trap);
    checker_leave(checker, outer);
    return scope ? scope : name_resolve_qualifier(checker, qualifier);
}

struct expression *check_member(struct checker *checker, const struct syntax *syntax)
{
    const struct name_syntax *name = syntax->member;
    struct expression *object = check_syntax(checker, syntax->left);
    if (syntax->operation == TOKEN_ARROW)
        object = follow_arrow(checker, object, name->token);
    struct overloads member = {name->name, .object = object,
                               .is_qualified = name->qualifier.first != NULL};

    /* A pseudo-destructor: `p->~T()` is allowed, and does nothing, when T is a scalar. */
    if (name->name == checker->names.destructor && type_is_scalar(object->type))
        return expression_overloads(checker, member, name->token);
    if (!has_members(checker, object, name->token))
        return expression_error(checker);
    const struct record *record = object->type->record;
    struct scope *scope =
        member.is_qualified ? member_qualifier(checker, record, name->qualifier) : record->scope;
    if (name->arguments.first)
        member.template_arguments = template_read_arguments(checker, name->arguments);
    if (!scope || (name->arguments.first && !member.template_arguments))
        return expression_error(checker);
    if (scope->record && scope->record != record)
        member.object = expression_base(checker, object, scope->record);

    if (name->conversion.first && scope->record)
        return overloads_of_conversion(checker, scope->record, member, name->conversion);
    return find_member(checker, scope, member, name->token);
}

bool member_names_template(struct checker *checker, struct syntax *object,
                           enum token_kind operation, const struct token *token)
{
    struct expression *checked = check_syntax(checker, object);
    *object = (struct syntax){.kind = SYNTAX_CHECKED, .token = object->token, .checked = checked};

    struct error_trap trap;
    error_trap_begin(checker, &trap);
    if (operation == TOKEN_ARROW)
        checked = follow_arrow(checker, checked, token);
    struct entity_list members = {0};
    if (has_members(checker, checked, token))
        members = lookup_member(checker, checked->type->record, token->name);
    error_trap_end_sfinae(checker, &trap);

    ARRAY_FOR_EACH(member, &members) {
        if ((*member)->kind == ENTITY_TEMPLATE || (*member)->is_tag)
            return true;
    }
    return members.count == 0;
}
