/* The implicit work of constructors, destructors and defaulted assignments: initialising,
 * destroying or assigning the bases and fields (C++17 [class.base.init], [class.dtor],
 * [class.copy.assign]). It all becomes ordinary statements.
 */
#include "frontend/check/statements/body.h"

/* One member initialiser, as in `: a(1), Base{2}`. */
struct written_member {
    const struct field *field; /* or else */
    const struct record *record;
    struct initialiser initialiser;
    bool is_used;
};

struct construction {
    struct checker *checker;
    struct function *function;
    ARRAY(struct written_member) written;
    struct expression *source; /* that a defaulted constructor copies or moves */
};

static const struct prototype *prototype_of(const struct checker *checker)
{
    return checker->context.body->function->definition.prototype;
}

/* `*this`, which is not const while it is being built or destroyed. */
static struct expression *own_object(struct checker *checker)
{
    const struct token *token = checker->context.body->function->token;
    return expression_dereference(checker, hidden_value(checker, prototype_of(checker)->this),
                                  token);
}

/* A parameter, as std::forward would pass it on. */
static struct expression *forwarded(struct checker *checker, struct variable *parameter)
{
    struct expression *value = expression_variable(checker, parameter, parameter->token);
    if (parameter->type->kind != TYPE_LVALUE_REFERENCE)
        value->category = CATEGORY_XVALUE;
    return value;
}

/* The storage of a field. For a reference, that is the pointer and not the object that it refers
 * to. */
static struct expression *storage_of(struct checker *checker, struct expression *object,
                                     const struct field *field)
{
    return expression_part(checker, object, type_stored(&checker->types, field->type)->unqualified,
                           field->offset, field);
}

static void add_initialisation(struct checker *checker, struct expression *place,
                               struct expression *value)
{
    if (value->kind == EXPRESSION_NOTHING)
        return;
    statement_add_expression(
        checker, type_is_scalar(place->type)
                     ? expression_assign(checker, place, value, value->token)
                     : expression_operation(checker, EXPRESSION_INITIALISE, type_basic(TYPE_VOID),
                                            TOKEN_ASSIGN, place, value, value->token));
}

static void read_written_member(struct construction *construction, struct range tokens)
{
    struct checker *checker = construction->checker;
    struct record *record = construction->function->record;
    const struct token *opener =
        token_closes(tokens.end - 1) ? token_partner(tokens.end - 1) : tokens.first;
    if (opener == tokens.first) {
        report_error(checker, tokens.first,
                     "expected a member, and its value in parentheses or braces");
        return;
    }
    struct written_member member = {0};
    struct entity_list found = {0};
    if (tokens.first + 1 == opener && tokens.first->kind == TOKEN_IDENTIFIER)
        found = lookup_member(checker, record, tokens.first->name);
    if (found.count > 0 && found.items[0]->kind == ENTITY_FIELD) {
        member.field = found.items[0]->field;
    } else {
        const struct type *type =
            name_resolve_type(checker, (struct range){tokens.first, opener}, NULL);
        if (type_is_error(type))
            return;
        member.record = type->kind == TYPE_RECORD ? type->record : NULL;
    }
    struct initialiser_syntax written = {opener->kind == TOKEN_LEFT_BRACE ? INITIALISER_BRACES
                                                                          : INITIALISER_PARENTHESES,
                                         {opener, tokens.end}};
    member.initialiser = initialiser_check(checker, &written);
    ARRAY_PUSH(checker->arena, &construction->written, member);
}

/* Gives the written value for a field, or else for a class; NULL if there is none. */
static struct expression *take_written(struct construction *construction, const struct field *field,
                                       const struct record *record)
{
    ARRAY_FOR_EACH(member, &construction->written) {
        if (member->field == field && member->record == record) {
            member->is_used = true;
            return initialiser_apply(construction->checker, field ? field->type : record->type,
                                     &member->initialiser);
        }
    }
    return NULL;
}

static bool is_anonymous(const struct field *field)
{
    return field->type->kind == TYPE_RECORD && field->type->record->anonymous_member == field;
}

static bool names_part_of(const struct construction *construction, const struct record *record)
{
    ARRAY_FOR_EACH(member, &construction->written) {
        for (const struct field *field = member->field; field;
             field = field->record->anonymous_member) {
            if (field->record == record)
                return true;
        }
    }
    return false;
}

static void initialise_fields(struct construction *construction, struct expression *object,
                              bool is_variant)
{
    struct checker *checker = construction->checker;
    const struct record *record = object->type->record;
    const struct token *token = construction->function->token;
    bool takes_defaults = !record->is_union || !names_part_of(construction, record);
    is_variant |= record->is_union;
    ARRAY_FOR_EACH(each, &record->fields) {
        const struct field *field = *each;
        struct expression *place = storage_of(checker, object, field);
        struct expression *value = take_written(construction, field, NULL);
        if (construction->source) {
            struct expression *source = storage_of(checker, construction->source, field);
            source->type = type_qualified(&checker->types, source->type,
                                          construction->source->type->qualifiers);
            value = initialise_memberwise(checker, place->type, source);
        } else if (is_anonymous(field)) {
            initialise_fields(construction, place, is_variant);
        } else if (!value && field->written && takes_defaults) {
            value = initialise_field(checker, field, prototype_of(checker)->this);
        } else if (!value && !is_variant && type_element(field->type)->kind == TYPE_RECORD) {
            value = initialise_default(checker, field->type, token);
        } else if (!value && type_is_reference(field->type)) {
            report_error(checker, token, "this constructor must initialise the reference '%s'",
                         field->name->text);
        }
        if (value && !(field->is_bit_field && field->bit_width == 0))
            add_initialisation(checker, place, value);
    }
}

/* Forwarding must not be observable, so a parameter with a non-trivial copy is passed on in
 * place. */
static struct expression *forwarded_without_copy(struct checker *checker,
                                                 struct variable *parameter)
{
    struct expression *value = forwarded(checker, parameter);
    parameter->is_forwarded =
        parameter->type->kind == TYPE_RECORD && parameter->type->record->is_non_trivial_for_calls;
    return parameter->is_forwarded ? expression_load(checker, value) : value;
}

struct expression *members_forward(struct checker *checker)
{
    const struct function *function = checker->context.body->function;
    struct function *target = function->inherited;
    struct expression_list arguments = {0};
    ARRAY_FOR_EACH(parameter, &prototype_of(checker)->parameters)
        ARRAY_PUSH(checker->arena, &arguments, forwarded_without_copy(checker, *parameter));
    struct expression *object =
        target->role == FUNCTION_CONSTRUCTOR ? NULL
        : function->has_this                 ? own_object(checker)
                             : expression_declval(checker, target->record->type, function->token);
    return call_function(checker, target, object, arguments, true, function->token);
}

static void initialise_base(struct construction *construction, struct record *base)
{
    struct checker *checker = construction->checker;
    struct function *inherited = construction->function->inherited;
    struct expression *value = take_written(construction, NULL, base);
    if (construction->source) {
        value = initialise_memberwise(checker, base->type,
                                      expression_base(checker, construction->source, base));
    } else if (inherited && record_base_distance(checker, base, inherited->record, NULL) >= 0) {
        value = members_forward(checker);
        if (base != inherited->record && !expression_is_error(value)) {
            value->call.function =
                record_forwarding_member(checker, base, inherited, inherited->type);
            value->type = base->type;
        }
    } else if (!value) {
        value = initialise_default(checker, base->type, construction->function->token);
    }
    add_initialisation(checker, expression_base(checker, own_object(checker), base), value);
}

void members_set_vtables(struct checker *checker)
{
    struct expression *object = own_object(checker);
    if (object->type->record->is_polymorphic)
        statement_add_expression(
            checker,
            expression_builtin(checker, BUILTIN_SET_VTABLES, type_basic(TYPE_VOID),
                               expression_pair(checker, object->operand, NULL), object->token));
}

void members_initialise(struct checker *checker)
{
    struct function *function = checker->context.body->function;
    const struct record *record = function->record;
    struct construction construction = {checker, .function = function};
    if (function->is_defaulted && (function->special == SPECIAL_COPY_CONSTRUCTOR ||
                                   function->special == SPECIAL_MOVE_CONSTRUCTOR))
        construction.source = forwarded(checker, prototype_of(checker)->parameters.items[0]);

    struct scope *scope = checker->context.scope;
    struct list_items items = list_split(checker, function->definition.member_initialisers);
    ARRAY_FOR_EACH(item, &items) {
        checker->context.scope = item->part.scope;
        read_written_member(&construction, item->part.tokens);
    }
    checker->context.scope = scope;

    struct expression *delegation = take_written(&construction, NULL, record);
    if (delegation) {
        add_initialisation(checker, own_object(checker), delegation);
    } else {
        ARRAY_FOR_EACH(base, &record->bases)
            initialise_base(&construction, base->record);
        members_set_vtables(checker);
        initialise_fields(&construction, own_object(checker), false);
    }
    ARRAY_FOR_EACH(member, &construction.written) {
        if (!member->is_used)
            report_error(checker, member->initialiser.token - 1,
                         "this is not a field or a direct base of '%s', or is named twice",
                         checker_spell(checker, record->type));
    }
}

static void add_destruction(struct checker *checker, struct expression *object)
{
    if (type_destructor(object->type))
        statement_add_expression(checker, expression_operation(checker, EXPRESSION_DESTROY,
                                                               type_basic(TYPE_VOID), TOKEN_DELETE,
                                                               object, NULL, object->token));
}

void members_destroy(struct checker *checker)
{
    const struct record *record = checker->context.body->function->record;
    for (uint32_t i = record->fields.count; i-- > 0 && !record->is_union;) {
        if (!is_anonymous(record->fields.items[i]))
            add_destruction(checker,
                            storage_of(checker, own_object(checker), record->fields.items[i]));
    }
    for (uint32_t i = record->bases.count; i-- > 0;)
        add_destruction(
            checker, expression_base(checker, own_object(checker), record->bases.items[i].record));
}

static void assign_part(struct checker *checker, struct expression *target,
                        struct expression *source)
{
    const struct token *token = target->token;
    if (target->type->kind != TYPE_ARRAY) {
        struct expression *assignment =
            target->type->kind == TYPE_RECORD
                ? member_named(checker, target, checker_operator_name(checker, TOKEN_ASSIGN), token)
                : NULL;
        if (assignment && !expression_is_error(assignment))
            assignment->overloads->is_qualified = true;
        statement_add_expression(
            checker, assignment ? call_expression(checker, assignment,
                                                  expression_pair(checker, source, NULL), token)
                                : operator_binary(checker, TOKEN_ASSIGN, target, source, token));
    } else if (type_is_scalar(type_element(target->type))) {
        statement_add_expression(
            checker, expression_assign(checker, target, expression_load(checker, source), token));
    } else {
        struct variable *index;
        struct statement *loop = loop_add_counted(checker, target->type->length, &index, token);
        struct open_block open = block_open(checker, token);
        struct expression *item = operator_binary(checker, TOKEN_LEFT_BRACKET, source,
                                                  hidden_value(checker, index), token);
        item->category = source->category;
        assign_part(checker,
                    operator_binary(checker, TOKEN_LEFT_BRACKET, target,
                                    hidden_value(checker, index), token),
                    item);
        loop->loop.body = block_close(checker, open);
    }
}

void members_assign(struct checker *checker)
{
    const struct function *function = checker->context.body->function;
    struct expression *source = forwarded(checker, prototype_of(checker)->parameters.items[0]);
    ARRAY_FOR_EACH(base, &function->record->bases)
        assign_part(checker, expression_base(checker, own_object(checker), base->record),
                    expression_base(checker, source, base->record));
    ARRAY_FOR_EACH(field, &function->record->fields) {
        if ((*field)->name || !(*field)->is_bit_field)
            assign_part(checker, storage_of(checker, own_object(checker), *field),
                        member_of_field(checker, source, *field, function->token));
    }
    statement_add_return(checker, own_object(checker), function->token);
}
