/* The typed tree's constructors. A few simplify as they go, where that saves every later stage some
 * work: a converted literal is a literal, and `&*p` is p. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

#include <string.h>

struct expression *expression_new(struct checker *checker, enum expression_kind kind,
                                  const struct type *type, const struct token *token)
{
    struct expression *expression = ARENA_NEW(checker->arena, struct expression);
    expression->kind = type_is_error(type) ? EXPRESSION_ERROR : kind;
    expression->type = type;
    expression->token = token;
    return expression;
}

struct expression *expression_copy(struct checker *checker, const struct expression *expression)
{
    struct expression *copy = arena_copy(checker->arena, expression, sizeof *expression);
    copy->declared_type = NULL;
    return copy;
}

struct expression *expression_error(struct checker *checker)
{
    return expression_new(checker, EXPRESSION_ERROR, type_basic(TYPE_ERROR),
                          checker->tokens.all.first);
}

struct expression *expression_fail(struct checker *checker, const struct token *token,
                                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_error(checker, token, "%s", arena_format_list(checker->arena, format, arguments));
    va_end(arguments);
    return expression_error(checker);
}

struct expression *expression_unsupported(struct checker *checker, const struct token *token,
                                          const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_unsupported(checker, token, "%s", arena_format_list(checker->arena, format, arguments));
    va_end(arguments);
    return expression_error(checker);
}

struct expression *expression_integer(struct checker *checker, const struct type *type,
                                      uint64_t value, const struct token *token)
{
    struct expression *literal = expression_new(checker, EXPRESSION_INTEGER, type, token);
    literal->integer = type_is_integer(type_underlying(type)) ? type_wrap(type, value) : value;
    return literal;
}

struct expression *expression_null(struct checker *checker, const struct type *type,
                                   const struct token *token)
{
    return expression_integer(checker, type->unqualified,
                              type_is_member_offset(type) ? UINT64_MAX : 0, token);
}

struct expression *expression_size(struct checker *checker, uint64_t value,
                                   const struct token *token)
{
    return expression_integer(checker, type_basic(TYPE_UNSIGNED_LONG), value, token);
}

struct expression *expression_floating(struct checker *checker, const struct type *type,
                                       double value, const struct token *token)
{
    struct expression *literal = expression_new(checker, EXPRESSION_FLOATING, type, token);
    literal->floating = type->kind == TYPE_FLOAT ? (float)value : value;
    return literal;
}

struct expression *expression_string(struct checker *checker, const char *text,
                                     const struct token *token)
{
    struct type_table *types = &checker->types;
    const struct type *character = type_qualified(types, type_basic(TYPE_CHAR), QUALIFIER_CONST);
    struct expression *string = expression_new(
        checker, EXPRESSION_STRING, type_array(types, character, strlen(text) + 1), token);
    string->category = CATEGORY_LVALUE;
    string->string = text;
    return string;
}

struct expression *expression_function(struct checker *checker, struct function *function,
                                       const struct token *token)
{
    if (function->has_this)
        return expression_fail(checker, token, "'%s' is a member function, so it must be called",
                               describe_function_name(checker->arena, function));
    if (!function_deduce_return_type(checker, function, token))
        return expression_error(checker);
    struct expression *node =
        expression_new(checker, EXPRESSION_FUNCTION, function_value_type(checker, function), token);
    node->category = CATEGORY_LVALUE;
    node->function = function;
    node->declared_type = node->type;
    return node;
}

static struct expression *wrap(struct checker *checker, enum expression_kind kind,
                               const struct type *type, struct expression *operand)
{
    if (expression_is_error(operand))
        return operand;
    struct expression *node = expression_new(checker, kind, type, operand->token);
    node->operand = operand;
    return node;
}

/* If the variable or field is a reference, dereferences the pointer that it holds. */
static struct expression *follow(struct checker *checker, const struct type *type,
                                 struct expression *place)
{
    if (type_is_reference(type))
        place = expression_dereference(checker, expression_load(checker, place), place->token);
    place->declared_type = type;
    return place;
}

struct expression *expression_variable(struct checker *checker, struct variable *variable,
                                       const struct token *token)
{
    struct expression *node = expression_new(checker, EXPRESSION_VARIABLE,
                                             type_stored(&checker->types, variable->type), token);
    node->category = CATEGORY_LVALUE;
    node->variable = variable;
    return follow(checker, variable->type, node);
}

struct expression *expression_result(struct checker *checker, const struct type *type,
                                     struct expression *stored)
{
    if (!type_is_reference(type))
        return stored;
    struct expression *object = wrap(checker, EXPRESSION_DEREFERENCE, type->target, stored);
    bool expires = type->kind == TYPE_RVALUE_REFERENCE && type->target->kind != TYPE_FUNCTION;
    object->category = expires ? CATEGORY_XVALUE : CATEGORY_LVALUE;
    return object;
}

struct expression *expression_declval(struct checker *checker, const struct type *type,
                                      const struct token *token)
{
    const struct type *stored = type_stored(&checker->types, type);
    return expression_result(checker, type,
                             expression_new(checker, EXPRESSION_NOTHING, stored, token));
}

struct expression *expression_dereference(struct checker *checker, struct expression *pointer,
                                          const struct token *token)
{
    if (expression_is_error(pointer))
        return pointer;
    struct expression *object =
        wrap(checker, EXPRESSION_DEREFERENCE, pointer->type->target, pointer);
    object->category = CATEGORY_LVALUE;
    object->token = token;
    return object;
}

static struct expression *address_as(struct checker *checker, struct expression *object,
                                     const struct type *target)
{
    const struct type *type = type_pointer(&checker->types, target);
    if (object->kind == EXPRESSION_DEREFERENCE)
        return expression_converted(checker, object->operand, type);
    return wrap(checker, EXPRESSION_ADDRESS, type, object);
}

struct expression *expression_address(struct checker *checker, struct expression *object)
{
    return address_as(checker, object, object->type);
}

struct expression *expression_load(struct checker *checker, struct expression *object)
{
    /* `a < b ? a : b` then chooses between values, and neither needs an address. */
    if (object->kind == EXPRESSION_CONDITIONAL && type_is_scalar(object->type))
        return expression_choice(checker, object->conditional.condition,
                                 expression_load(checker, object->conditional.if_true),
                                 expression_load(checker, object->conditional.if_false),
                                 object->token);
    if (object->kind == EXPRESSION_COMMA && type_is_scalar(object->type))
        return expression_comma(checker, object->operation.left,
                                expression_load(checker, object->operation.right));
    return wrap(checker, EXPRESSION_LOAD, object->type->unqualified, object);
}

struct expression *expression_value(struct checker *checker, struct expression *expression)
{
    switch (expression->type->kind) {
    case TYPE_BRACES:
        return expression_fail(checker, expression->token, "a braced list is not a value");
    case TYPE_OVERLOADS: {
        struct function *function = overloads_single(checker, expression);
        if (!function)
            return expression_fail(checker, expression->token,
                                   "'%s' is overloaded, and nothing here says which is meant",
                                   expression->overloads->name->text);
        return expression_value(checker, overloads_chosen(checker, expression, function));
    }
    case TYPE_ARRAY:
        return address_as(checker, expression_materialised(checker, expression),
                          expression->type->target);
    case TYPE_FUNCTION:
        return expression_address(checker, expression);
    default:
        break;
    }
    return expression_is_glvalue(expression) && type_is_scalar(expression->type)
               ? expression_load(checker, expression)
               : expression;
}

struct expression *expression_materialised(struct checker *checker, struct expression *expression)
{
    if (expression_is_glvalue(expression))
        return expression;
    if (!type_complete(checker, expression->type, expression->token) ||
        !type_check_destructor(checker, expression->type, expression->token))
        return expression_error(checker);
    struct expression *temporary =
        wrap(checker, EXPRESSION_TEMPORARY, expression->type, expression);
    temporary->category = CATEGORY_XVALUE;
    return temporary;
}

struct expression *expression_viewed(struct checker *checker, struct expression *object,
                                     const struct type *type, enum category category)
{
    if (expression_is_error(object))
        return object;
    struct expression *view =
        type->unqualified == object->type->unqualified && object->kind != EXPRESSION_CONDITIONAL
            ? expression_copy(checker, object)
            : expression_dereference(checker, address_as(checker, object, type), object->token);
    view->type = type;
    view->category = category;
    return view;
}

struct expression *expression_part(struct checker *checker, struct expression *object,
                                   const struct type *type, uint64_t offset,
                                   const struct field *field)
{
    if (expression_is_error(object))
        return object;
    struct expression *part = expression_new(checker, EXPRESSION_MEMBER,
                                             type_stored(&checker->types, type), object->token);
    part->category = object->category;
    part->member.object = object;
    part->member.offset = offset;
    part->member.field = field;
    return follow(checker, type, part);
}

struct expression *expression_base(struct checker *checker, struct expression *object,
                                   const struct record *base)
{
    object = expression_materialised(checker, object);
    if (expression_is_error(object) || object->type->record == base)
        return object;
    if (!type_complete(checker, object->type, object->token))
        return expression_error(checker);
    uint64_t offset = 0;
    if (record_base_distance(checker, object->type->record, base, &offset) < 0)
        return expression_fail(checker, object->token, "'%s' is not a base of '%s'",
                               checker_spell(checker, base->type),
                               checker_spell(checker, object->type->unqualified));
    return expression_part(checker, object,
                           type_qualified(&checker->types, base->type, object->type->qualifiers),
                           offset, NULL);
}

struct expression *expression_converted(struct checker *checker, struct expression *value,
                                        const struct type *type)
{
    type = type->unqualified;
    if (value->type == type && !value->declared_type)
        return value;
    if (value->type == type)
        return expression_copy(checker, value);
    if (value->kind == EXPRESSION_INTEGER && type_is_scalar(type) && !type_is_floating(type) &&
        !type_is_int128(type))
        return expression_integer(checker, type,
                                  type->kind == TYPE_BOOL ? value->integer != 0 : value->integer,
                                  value->token);
    if (value->kind == EXPRESSION_INTEGER && value->type->kind == TYPE_INT &&
        type_is_floating(type))
        return expression_floating(checker, type, (int)value->integer, value->token);
    if (value->kind == EXPRESSION_FLOATING && type_is_floating(type))
        return expression_floating(checker, type, value->floating, value->token);
    return wrap(checker, EXPRESSION_CONVERT, type, value);
}

struct expression *expression_byte_offset(struct checker *checker, struct expression *pointer,
                                          int64_t bytes, const struct type *type)
{
    pointer = expression_converted(checker, pointer, type);
    if (bytes == 0)
        return pointer;
    return expression_operation(
        checker, EXPRESSION_BINARY, type->unqualified, TOKEN_PLUS, pointer,
        expression_integer(checker, type_basic(TYPE_LONG), (uint64_t)bytes, pointer->token),
        pointer->token);
}

struct expression *expression_operation(struct checker *checker, enum expression_kind kind,
                                        const struct type *type, enum token_kind operation,
                                        struct expression *left, struct expression *right,
                                        const struct token *token)
{
    if (expression_is_error(left) || (right && expression_is_error(right)))
        return expression_error(checker);
    struct expression *node = expression_new(checker, kind, type, token);
    node->operation.operation = operation;
    node->operation.left = left;
    node->operation.right = right;
    return node;
}

struct expression *expression_assign(struct checker *checker, struct expression *target,
                                     struct expression *value, const struct token *token)
{
    struct expression *node = expression_operation(checker, EXPRESSION_ASSIGN, target->type,
                                                   TOKEN_ASSIGN, target, value, token);
    node->category = CATEGORY_LVALUE;
    return node;
}

struct expression *expression_initialise(struct checker *checker, struct expression *pointer,
                                         struct expression *value)
{
    const struct type *type = type_pointer(&checker->types, value->type);
    struct expression *object = expression_dereference(
        checker, expression_converted(checker, pointer, type), pointer->token);
    return expression_operation(checker, EXPRESSION_INITIALISE, type_basic(TYPE_VOID), TOKEN_NEW,
                                object, value, value->token);
}

struct expression *expression_comma(struct checker *checker, struct expression *first,
                                    struct expression *second)
{
    struct expression *node = expression_operation(checker, EXPRESSION_COMMA, second->type,
                                                   TOKEN_COMMA, first, second, second->token);
    node->category = second->category;
    return node;
}

struct expression *expression_choice(struct checker *checker, struct expression *condition,
                                     struct expression *if_true, struct expression *if_false,
                                     const struct token *token)
{
    if (expression_is_error(condition) || expression_is_error(if_true) ||
        expression_is_error(if_false))
        return expression_error(checker);
    struct expression *node = expression_new(checker, EXPRESSION_CONDITIONAL, if_true->type, token);
    node->category = if_true->category;
    node->conditional.condition = condition;
    node->conditional.if_true = if_true;
    node->conditional.if_false = if_false;
    return node;
}

struct expression *expression_builtin(struct checker *checker, enum builtin id,
                                      const struct type *type, struct expression_list arguments,
                                      const struct token *token)
{
    if (expression_list_has_error(arguments))
        return expression_error(checker);
    struct expression *node = expression_new(checker, EXPRESSION_BUILTIN, type, token);
    node->builtin.id = id;
    node->builtin.arguments = arguments;
    return node;
}

struct expression *expression_void(struct checker *checker, const struct token *token)
{
    return wrap(checker, EXPRESSION_CONVERT, type_basic(TYPE_VOID),
                expression_integer(checker, type_basic(TYPE_INT), 0, token));
}

struct variable *hidden_variable(struct checker *checker, struct expression *value)
{
    struct variable *variable = variable_create(checker, NULL, value->type, value->token);
    variable->initialiser = value;
    variable->is_defined = true;
    return variable;
}

struct expression *hidden_value(struct checker *checker, struct variable *variable)
{
    return expression_load(checker, expression_variable(checker, variable, variable->token));
}

struct expression *expression_let(struct checker *checker, struct variable *variable,
                                  struct expression *body)
{
    if (expression_is_error(variable->initialiser))
        return variable->initialiser;
    struct expression *node = expression_new(checker, EXPRESSION_LET, body->type, body->token);
    node->category = body->category;
    node->let.variable = variable;
    node->let.body = body;
    return node;
}

struct expression_list expression_pair(struct checker *checker, struct expression *first,
                                       struct expression *second)
{
    struct expression_list list = {0};
    if (first)
        ARRAY_PUSH(checker->arena, &list, first);
    if (second)
        ARRAY_PUSH(checker->arena, &list, second);
    return list;
}

bool expression_list_has_error(struct expression_list list)
{
    ARRAY_FOR_EACH(item, &list) {
        if (expression_is_error(*item))
            return true;
    }
    return false;
}
