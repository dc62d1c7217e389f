/* Pointers to members (C++17 [dcl.mptr], [expr.mptr.oper], [conv.mem]).
 *
 * One to a data member is its offset, as on the host. One to a function is the address of code that
 * takes `this`. Where the host's would hold a table's slot, or an adjustment for `this`, ours leads
 * to a small member that makes the call:
 *
 * A pointer to a data member is its offset, as on the host. A pointer to a member function is the
 * address of code that takes `this`. Where the host's would hold a vtable slot, or an adjustment
 * for `this`, ours points to a thunk that makes the call:
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

/* `function` is a member of `owner`, or of one of its bases. */
static struct expression *point_to_function(struct checker *checker, struct record *owner,
                                            struct function *function, const struct token *token)
{
    const struct type *type =
        type_member_pointer(&checker->types, owner->type, function_value_type(checker, function));
    if (function_is_virtual(checker, function, token) || owner != function->record) {
        if (function->type->is_variadic)
            return expression_unsupported(
                checker, token,
                "a pointer to a virtual or inherited member that takes '...' is not supported");
        function = record_forwarding_member(checker, owner, function, function->type);
    }
    struct expression *code = expression_new(checker, EXPRESSION_FUNCTION, function->type, token);
    code->category = CATEGORY_LVALUE;
    code->function = function;
    return expression_converted(checker, expression_address(checker, code), type);
}

struct expression *member_pointer_to(struct checker *checker, struct entity *member,
                                     const struct token *token)
{
    bool is_field = member->kind == ENTITY_FIELD;
    struct record *owner = is_field ? member->field->record : member->function->record;
    while (owner->anonymous_member)
        owner = owner->anonymous_member->record;

    /* Its type can be asked for inside the class, before that has a layout. */
    if ((!checker->context.is_unevaluated && !record_complete(checker, owner, token)) ||
        (!is_field && !function_deduce_return_type(checker, member->function, token)))
        return expression_error(checker);
    if (!is_field)
        return point_to_function(checker, owner, member->function, token);
    if (member->field->is_bit_field || type_is_reference(member->field->type))
        return expression_fail(checker, token, "there are no pointers to bit-fields or references");
    uint64_t offset = 0;
    for (const struct field *field = member->field; field; field = field->record->anonymous_member)
        offset += field->offset;
    return expression_integer(
        checker, type_member_pointer(&checker->types, owner->type, member->field->type), offset,
        token);
}

struct expression *member_pointer_named(struct checker *checker, const struct resolved_name *name)
{
    if (name->kind != RESOLVED_VALUE || !name->qualifier || !name->qualifier->record)
        return NULL;
    struct entity *member = name->lookup.found.items[0];
    if (member->kind == ENTITY_FIELD)
        return access_check(checker, name->qualifier->record, member_of_entity(member), name->token)
                   ? member_pointer_to(checker, member, name->token)
                   : expression_error(checker);
    if (!entity_is_callable(member))
        return NULL;

    struct expression *overloads = check_name(checker, name);
    if (expression_is_error(overloads))
        return overloads;
    overloads->overloads->may_be_member_pointer = true;
    return overloads->overloads->entities.count == 1 && overloads_single(checker, overloads)
               ? expression_value(checker, overloads)
               : overloads;
}

static bool can_be_called_on(const struct type *function, const struct expression *object)
{
    unsigned allowed = function->this_qualifiers;
    return !(object->type->qualifiers & ~allowed & QUALIFIERS_CV) &&
           !(allowed & (object->category == CATEGORY_LVALUE ? QUALIFIER_RVALUE
                        : allowed & QUALIFIER_CONST         ? 0
                                                            : QUALIFIER_LVALUE));
}

struct expression *member_pointed_to(struct checker *checker, struct expression *object,
                                     struct expression *pointer, const struct token *token)
{
    pointer = expression_value(checker, pointer);
    if (expression_is_error(object) || expression_is_error(pointer))
        return expression_error(checker);
    const struct type *type = pointer->type;
    if (type->kind != TYPE_MEMBER_POINTER ||
        type_base_distance(checker, object->type, type_owner(type)) < 0 ||
        (!type_is_member_offset(type) && !can_be_called_on(type->target, object)))
        return expression_fail(checker, token, "'%s' cannot be applied to '%s' and '%s'",
                               token_spelling(token), checker_spell(checker, object->type),
                               checker_spell(checker, type));
    object = expression_base(checker, object, type_owner(type)->record);
    if (!type_is_member_offset(type))
        return expression_operation(checker, EXPRESSION_BOUND, type->target, TOKEN_DOT_STAR, object,
                                    pointer, token);

    const struct type *target =
        type_qualified(&checker->types, type->target, object->type->qualifiers & QUALIFIERS_CV);
    struct expression *member = expression_dereference(
        checker,
        expression_operation(checker, EXPRESSION_BINARY, type_pointer(&checker->types, target),
                             TOKEN_PLUS, expression_address(checker, object),
                             expression_converted(checker, pointer, type_basic(TYPE_LONG)), token),
        token);
    member->category = object->category;
    return member;
}

static struct expression *is_not_null(struct checker *checker, struct expression *value)
{
    return expression_operation(checker, EXPRESSION_BINARY, type_basic(TYPE_BOOL), TOKEN_NOT_EQUAL,
                                value, expression_null(checker, value->type, value->token),
                                value->token);
}

static struct expression *move_offset(struct checker *checker, struct expression *value,
                                      int64_t bytes, const struct type *type)
{
    struct variable *saved = hidden_variable(checker, value);
    struct expression *moved =
        expression_byte_offset(checker, hidden_value(checker, saved), bytes, type_basic(TYPE_LONG));
    return expression_let(
        checker, saved,
        expression_choice(checker, is_not_null(checker, hidden_value(checker, saved)),
                          expression_converted(checker, moved, type),
                          expression_null(checker, type, value->token), value->token));
}

/* The function that a value is known to lead to, or NULL. */
static struct function *function_named(const struct expression *value)
{
    while (value->kind == EXPRESSION_CONVERT || value->kind == EXPRESSION_ADDRESS)
        value = value->operand;
    return value->kind == EXPRESSION_FUNCTION ? value->function : NULL;
}

struct expression *member_pointer_convert(struct checker *checker, struct expression *value,
                                          const struct type *type)
{
    const struct token *token = value->token;
    if (type->kind == TYPE_BOOL)
        return is_not_null(checker, value);
    if (value->type->kind != TYPE_MEMBER_POINTER) {
        struct expression *null = expression_null(checker, type, token);
        return value->kind == EXPRESSION_INTEGER
                   ? null
                   : expression_comma(checker, expression_discarded(checker, value), null);
    }

    const struct type *from = type_owner(value->type), *to = type_owner(type);
    bool is_downward = type_base_distance(checker, to, from) > 0;
    const struct type *derived = is_downward ? to : from, *base = is_downward ? from : to;
    uint64_t offset = 0;
    if (from != to && !type_complete(checker, derived, token))
        return expression_error(checker);
    record_base_distance(checker, derived->record, base->record, &offset);
    if (offset == 0)
        return expression_converted(checker, value, type);
    if (type_is_member_offset(type))
        return move_offset(checker, value, is_downward ? (int64_t)offset : -(int64_t)offset, type);
    if (is_downward && function_named(value))
        return point_to_function(checker, to->record, function_named(value), token);
    return expression_unsupported(
        checker, token,
        "converting a pointer to a member function so that 'this' must move is "
        "supported only for '&Class::name'");
}
