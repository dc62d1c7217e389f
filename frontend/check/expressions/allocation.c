/* `new` and `delete`, written out in simpler terms (C++17 [expr.new], [expr.delete]):
 *
 *     new T(x)    =>    let p = (T *)operator new(sizeof(T)) in (p ? initialise *p with x : 0), p
 *
 * An array whose elements have destructors keeps its length just before the first of them, as the
 * Itanium C++ ABI has it (section 2.7).
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

static uint64_t cookie_size(const struct type *element)
{
    if (!type_destructor(element))
        return 0;
    return type_alignment(element) > sizeof(uint64_t) ? type_alignment(element) : sizeof(uint64_t);
}

static struct expression *cookie_of(struct checker *checker, struct expression *elements)
{
    const struct type *pointer = type_pointer(&checker->types, type_basic(TYPE_UNSIGNED_LONG));
    return expression_dereference(
        checker, expression_moved(checker, elements, -(int64_t)sizeof(uint64_t), pointer),
        elements->token);
}

/* The class's own `operator new` or `operator delete`, or else the global one. */
static struct expression *find_operator(struct checker *checker, const struct type *type,
                                        bool is_array, const struct token *keyword)
{
    struct lookup lookup = {.name = checker_name(checker, "operator %s%s", token_spelling(keyword),
                                                 is_array ? "[]" : "")};
    type = type_element(type);
    if (type->kind == TYPE_RECORD && keyword[-1].kind != TOKEN_SCOPE)
        lookup.found = lookup_member(checker, type->record, lookup.name);
    if (lookup.found.count == 0)
        lookup_qualified(checker, checker->global, &lookup);
    struct overloads operators = {lookup.name, lookup.found, .is_qualified = true};
    return expression_overloads(checker, operators, keyword);
}

static struct expression *unless_null(struct checker *checker, struct variable *pointer,
                                      struct expression *action)
{
    return expression_choice(checker, convert_to_bool(checker, hidden_value(checker, pointer)),
                             expression_discarded(checker, action),
                             expression_void(checker, pointer->token), pointer->token);
}

static struct expression *initialise_at(struct checker *checker, struct expression *pointer,
                                        struct expression *value)
{
    const struct type *type = type_pointer(&checker->types, value->type);
    struct expression *object = expression_dereference(
        checker, expression_converted(checker, pointer, type), pointer->token);
    return expression_operation(checker, EXPRESSION_INITIALISE, type_basic(TYPE_VOID), TOKEN_NEW,
                                object, value, value->token);
}

struct allocation {
    const struct syntax *syntax;
    const struct type *element;
    struct variable *count; /* NULL unless it is an array */
    struct initialiser initialiser;
};

static struct expression *initialise_elements(struct checker *checker, const struct allocation *new,
                                              struct variable *pointer)
{
    const struct token *token = new->syntax->token;
    const struct type *array = type_array(&checker->types, new->element, UNKNOWN_LENGTH);
    struct expression *start = hidden_value(checker, pointer),
                      *count = hidden_value(checker, new->count);
    struct expression *listed = expression_void(checker, token);
    if (new->initialiser.form ==
        INITIALISER_BRACES &&new->initialiser.arguments.items[0]->list.count > 0) {
        struct expression *value = initialiser_apply(checker, array, &new->initialiser);
        if (expression_is_error(value))
            return value;
        struct expression *length = expression_size(checker, value->type->length, token);
        listed = initialise_at(checker, start, value);
        const struct expression *written = new->count->initialiser;
        if (written->kind == EXPRESSION_INTEGER && written->integer < value->type->length)
            return expression_fail(checker, token, "too many values for this array");
        if (written->kind == EXPRESSION_INTEGER && written->integer == value->type->length)
            return listed;
        start = arithmetic_binary(checker, TOKEN_PLUS, start, length, token);
        count = arithmetic_binary(checker, TOKEN_MINUS, count, length, token);
    } else if (new->initialiser.form ==
               INITIALISER_PARENTHESES &&new->initialiser.arguments.count > 0) {
        return expression_fail(checker, token, "an array cannot be initialised with parentheses");
    }
    struct expression *each =
        new->initialiser.form == INITIALISER_NONE
            ? initialise_default(checker, new->element, token)
            : initialise_direct(checker, new->element, (struct expression_list){0}, token);
    if (each->kind == EXPRESSION_NOTHING)
        return listed;
    return expression_comma(
        checker, listed,
        initialise_at(checker, start, initialise_each(checker, array, count, each)));
}

static struct expression *allocate(struct checker *checker, const struct allocation *new)
{
    const struct token *token = new->syntax->token;
    struct expression_list placement = check_expression_list(checker, new->syntax->placement);
    struct expression *size = expression_size(checker, type_size(new->element), token);
    uint64_t cookie = new->count &&placement.count == 0 ? cookie_size(new->element) : 0;
    if (new->count) {
        size =
            arithmetic_binary(checker, TOKEN_STAR, hidden_value(checker, new->count), size, token);
        size = arithmetic_binary(checker, TOKEN_PLUS, size, expression_size(checker, cookie, token),
                                 token);
    }
    struct expression_list arguments = expression_pair(checker, size, NULL);
    ARRAY_FOR_EACH(argument, &placement)
        ARRAY_PUSH(checker->arena, &arguments, *argument);
    struct expression *block = call_expression(
        checker, find_operator(checker, new->element, new->count, token), arguments, token);
    const struct type *type = type_pointer(&checker->types, new->element);
    struct variable *pointer = hidden_variable(checker, expression_converted(checker, block, type));
    if (expression_is_error(block))
        return block;

    struct expression *action =
        new->count ? initialise_elements(checker, new, pointer)
                   : initialise_at(checker, hidden_value(checker, pointer),
                                   initialiser_apply(checker, new->element, &new->initialiser));
    if (cookie > 0) {
        struct expression *skip = expression_assign(
            checker, expression_variable(checker, pointer, token),
            expression_moved(checker, hidden_value(checker, pointer), (int64_t)cookie, type),
            token);
        struct expression *note =
            expression_assign(checker, cookie_of(checker, expression_load(checker, skip)),
                              hidden_value(checker, new->count), token);
        action = expression_comma(checker, expression_discarded(checker, note), action);
    }
    return expression_let(checker, pointer,
                          expression_comma(checker, unless_null(checker, pointer, action),
                                           hidden_value(checker, pointer)));
}

struct expression *check_new(struct checker *checker, const struct syntax *syntax)
{
    const struct token *token = syntax->token;
    struct allocation new = {syntax, check_type(checker, syntax->tokens),
                             .initialiser.token = token};
    if (syntax->left && syntax->left->kind == SYNTAX_BRACES) {
        new.initialiser.form = INITIALISER_BRACES;
        new.initialiser.arguments =
            expression_pair(checker, check_syntax(checker, syntax->left), NULL);
    } else if (syntax->left) {
        new.initialiser.form = INITIALISER_PARENTHESES;
        new.initialiser.arguments = check_syntax_list(checker, syntax->left->list);
    }
    if (new.element->is_dependent)
        new.element = initialiser_deduce(checker, new.element, &new.initialiser);

    /* Only the first bound may be unknown until the program runs. */
    struct expression *count = NULL;
    for (const struct token *end = syntax->bound.end; end > syntax->bound.first;) {
        end = token_partner(end - 1);
        if (end > syntax->bound.first)
            new.element = check_array_type(checker, new.element, token_contents(end));
        else
            count = check_expression(checker, token_contents(end));
    }
    if (!count && new.element->kind == TYPE_ARRAY) {
        count = expression_size(checker, new.element->length, token);
        new.element = new.element->target;
    }
    if (!type_complete(checker, new.element, token) ||
        expression_list_has_error(new.initialiser.arguments))
        return expression_error(checker);
    if (!count)
        return allocate(checker, &new);
    new.count =
        hidden_variable(checker, initialise_copy(checker, type_basic(TYPE_UNSIGNED_LONG), count));
    return expression_let(checker, new.count, allocate(checker, &new));
}

/* A class may have only the form of `operator delete` that is told the size. */
static struct expression *release(struct checker *checker, const struct type *type,
                                  struct expression *block, const struct token *keyword)
{
    struct expression *callee =
        find_operator(checker, type, keyword[1].kind == TOKEN_LEFT_BRACKET, keyword);
    const struct function *sole = overloads_single(checker, callee);
    if (sole && type_parameter_count(sole->type) == 2 && keyword[1].kind == TOKEN_LEFT_BRACKET)
        return expression_unsupported(checker, keyword,
                                      "an 'operator delete[]' that takes a size is not supported");
    struct expression *size = sole && type_parameter_count(sole->type) == 2
                                  ? expression_size(checker, type_size(type), keyword)
                                  : NULL;
    block =
        expression_converted(checker, block, type_pointer(&checker->types, type_basic(TYPE_VOID)));
    return call_expression(checker, callee, expression_pair(checker, block, size), keyword);
}

struct expression *check_delete(struct checker *checker, struct expression *pointer,
                                const struct token *keyword)
{
    const struct type *untyped = type_pointer(&checker->types, type_basic(TYPE_VOID));
    pointer = convert_to_scalar(checker, pointer, untyped);
    if (pointer && expression_is_error(pointer))
        return pointer;
    if (!pointer || pointer->type->kind != TYPE_POINTER)
        return expression_fail(checker, keyword, "only a pointer can be deleted");
    const struct type *type = pointer->type->target;
    if (type->kind != TYPE_VOID &&
        !(type_complete(checker, type, keyword) && type_check_destructor(checker, type, keyword)))
        return expression_error(checker);

    struct variable *saved = hidden_variable(checker, pointer);
    struct expression *block = hidden_value(checker, saved), *count = NULL;
    struct expression *object = expression_dereference(checker, block, keyword);
    struct function *destructor = type_destructor(type);
    struct expression *destroy = expression_void(checker, keyword);
    if (destructor && keyword[1].kind == TOKEN_LEFT_BRACKET) {
        count = expression_load(checker, cookie_of(checker, block));
        block = expression_moved(checker, block, -(int64_t)cookie_size(type), untyped);
    }
    if (destructor && destructor->is_virtual && !count) {
        block = expression_builtin(checker, BUILTIN_WHOLE_OBJECT, untyped,
                                   expression_pair(checker, block, NULL), keyword);
        destroy =
            call_function(checker, destructor, object, (struct expression_list){0}, true, keyword);
    } else if (destructor) {
        destroy = expression_operation(checker, EXPRESSION_DESTROY, type_basic(TYPE_VOID),
                                       TOKEN_DELETE, object, count, keyword);
    }
    struct variable *whole = hidden_variable(checker, block);
    struct expression *action = expression_comma(
        checker, destroy, release(checker, type, hidden_value(checker, whole), keyword));
    return expression_let(checker, saved,
                          unless_null(checker, saved, expression_let(checker, whole, action)));
}
