/* Initialising an object or a reference from expressions (C++17 [dcl.init] 17, [dcl.init.ref]). */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

static struct expression *initialise(struct checker *checker, const struct type *type,
                                     struct expression *value, enum user_conversions allowed);

static struct expression *no_conversion(struct checker *checker, const struct expression *value,
                                        const struct type *type)
{
    const struct type *from = type_decayed(&checker->types, value->type);
    const char *to = checker_spell(checker, type);
    if (from->kind == TYPE_VOID)
        return expression_fail(checker, value->token, "this has no value, and a '%s' is needed",
                               to);
    if (type->kind == TYPE_LVALUE_REFERENCE && value->category != CATEGORY_LVALUE &&
        !(type->target->qualifiers & QUALIFIER_CONST))
        return expression_fail(checker, value->token, "'%s' cannot refer to a temporary value", to);
    bool needs_cast =
        from->kind == TYPE_POINTER && type->kind == TYPE_POINTER && from->target->kind == TYPE_VOID;
    return expression_fail(checker, value->token, "'%s' does not convert to '%s'%s",
                           checker_spell(checker, value->type), to,
                           needs_cast ? " without a cast" : "");
}

/* Calls the constructor or conversion function that leads from `value` towards `type`. */
static struct expression *convert_by_user(struct checker *checker, const struct type *type,
                                          struct expression *value, enum user_conversions allowed)
{
    struct conversion conversion = conversion_find(checker, value, type, allowed);
    struct function *function = conversion.function;
    if (conversion.form == CONVERSION_NONE)
        return no_conversion(checker, value, type);
    if (!function)
        return expression_fail(checker, value->token, "'%s' converts to '%s' in more than one way",
                               checker_spell(checker, value->type), checker_spell(checker, type));
    if (!function->has_this) /* a lambda's */
        return expression_address(checker, expression_function(checker, function, value->token));
    if (function->role != FUNCTION_CONSTRUCTOR)
        return call_function(checker, function, value, (struct expression_list){0}, true,
                             value->token);

    struct resolution resolution = {checker, value->token,
                                    .operands = expression_pair(checker, value, NULL)};
    resolution_add_function(&resolution, function);
    return resolution_construct(&resolution, type_referred(type)->record);
}

/* A packed field may be misaligned, which a reference cannot record. As in GCC, a const reference
 * binds to a copy. */
static bool is_packed_scalar(const struct expression *value)
{
    const struct field *field = value->kind == EXPRESSION_MEMBER ? value->member.field : NULL;
    return field && type_is_scalar(value->type) &&
           (field->record->alignment | field->offset) % type_alignment(value->type) != 0;
}

static struct expression *bind_reference(struct checker *checker, const struct type *type,
                                         struct expression *value, enum user_conversions allowed)
{
    const struct type *target = type->target;
    if (target->kind == TYPE_FUNCTION &&
        (value->kind == EXPRESSION_OVERLOADS || value->type->kind == TYPE_FUNCTION))
        return initialise(checker, type_pointer(&checker->types, target), value, allowed);
    bool is_related = reference_distance(checker, value->type, target) >= 0;
    if (!is_related && (value->type->kind == TYPE_RECORD || target->kind == TYPE_RECORD))
        return initialise(checker, type, convert_by_user(checker, type, value, allowed),
                          USER_CONVERSIONS_NONE);
    if (conversion_find(checker, value, type, allowed).form == CONVERSION_NONE)
        return no_conversion(checker, value, type);

    if (is_related && target->kind == TYPE_RECORD &&
        !access_check_base(checker, value->type->record, target->record, value->token))
        return expression_error(checker);
    if (expression_bit_field(value) && !(target->qualifiers & QUALIFIER_CONST))
        return expression_fail(checker, value->token, "a reference cannot refer to a bit-field");
    if (!is_related || expression_bit_field(value) ||
        (is_packed_scalar(value) && (target->qualifiers & QUALIFIER_CONST)))
        value = initialise(checker, target->unqualified, value, allowed);
    value = target->kind == TYPE_RECORD ? expression_base(checker, value, target->record)
                                        : expression_materialised(checker, value);
    return expression_converted(checker, expression_address(checker, value),
                                type_pointer(&checker->types, target));
}

/* The common case, which needs no overload resolution. */
static bool copies_as_bytes(struct checker *checker, const struct record *record)
{
    const struct function *copy = record->special[SPECIAL_COPY_CONSTRUCTOR];
    const struct function *move = record->special[SPECIAL_MOVE_CONSTRUCTOR];
    return record->is_trivial_to_copy && copy->is_trivial && !copy->is_deleted &&
           !(move && move->is_deleted) && !record->has_constructor_templates && !record->is_empty &&
           access_allows(checker, copy);
}

/* As in GCC (CWG 2327), a conversion function that gives the class competes with its constructors,
 * and its result is not copied. */
struct expression *initialise_by_conversion_function(struct resolution *constructors,
                                                     const struct type *type, bool is_direct)
{
    struct checker *checker = constructors->checker;
    struct expression *source =
        constructors->operands.count == 1 ? constructors->operands.items[0] : NULL;
    if (!source || source->type->kind != TYPE_RECORD ||
        type_base_distance(checker, source->type, type) >= 0)
        return NULL;

    struct resolution converters = {checker, source->token, constructors->operands,
                                    .forbids_user_conversions = true};
    resolution_add_conversion_functions(&converters, type, is_direct, TO_TEMPORARY);
    const struct candidate *converter = resolution_best(&converters);
    const struct type *result = converter ? converter->function->type->target : NULL;
    if (!result || type_referred(result)->unqualified != type->unqualified)
        return NULL;
    const struct candidate *best = resolution_best(constructors);
    if (best && (type_is_reference(result)
                     ? best->conversions[0].form != CONVERSION_USER
                     : conversion_compare(&converter->conversions[0], &best->conversions[0]) <= 0))
        return NULL;
    return initialise(checker, type,
                      call_function(checker, converter->function, source,
                                    (struct expression_list){0}, true, source->token),
                      USER_CONVERSIONS_NONE);
}

static struct expression *construct(struct checker *checker, const struct type *type,
                                    struct expression_list arguments, bool is_direct,
                                    const struct token *token)
{
    struct expression *source = arguments.count == 1 ? arguments.items[0] : NULL;
    if (source && source->type->unqualified == type->unqualified) {
        if (!expression_is_glvalue(source))
            return source;
        if (copies_as_bytes(checker, type->record))
            return expression_load(checker, source);
    }
    struct resolution resolution = {checker, token, arguments, .excludes_explicit = !is_direct};
    resolution_add_constructors(&resolution, type->record);
    struct expression *converted = initialise_by_conversion_function(&resolution, type, is_direct);
    if (converted)
        return converted;
    if (checker->options.standard >= STANDARD_CXX20 && is_direct && arguments.count > 0 &&
        type->record->is_aggregate &&
        !resolution_best(&resolution)) { /* C++20 [dcl.init] 17.6.2.2 */
        struct expression *braces =
            expression_new(checker, EXPRESSION_BRACES, type_basic(TYPE_BRACES), token);
        braces->list = arguments;
        return initialise_aggregate(checker, type, braces);
    }
    return resolution_construct(&resolution, type->record);
}

static struct expression *initialise_from_string(struct checker *checker, const struct type *type,
                                                 const struct expression *string)
{
    uint64_t length = string->type->length, width = type_size(type->target);
    if (type->length != UNKNOWN_LENGTH && type->length < length - 1)
        return expression_fail(checker, string->token, "this string is too long for '%s'",
                               checker_spell(checker, type));
    length = type->length == UNKNOWN_LENGTH ? length : type->length;
    struct expression *sized = expression_copy(checker, string);
    sized->type = type_array(&checker->types, type->target->unqualified, length);
    sized->string = arena_grow(checker->arena, string->string, type_size(string->type) - width,
                               (length + 1) * width);
    return expression_load(checker, sized);
}

static struct expression *initialise_scalar(struct checker *checker, const struct type *type,
                                            struct expression *value)
{
    const struct type *from = type_decayed(&checker->types, value->type);
    if (from->kind == TYPE_POINTER && from->target->kind == TYPE_FUNCTION &&
        type->kind == TYPE_POINTER && type->target->kind == TYPE_VOID && !checker->error_trap) {
        report_warning(checker, value->token, "C++ needs a cast to turn a function into '%s'",
                       checker_spell(checker, type)); /* nvcc only warns */
    } else if (conversion_standard(checker, value, type).form == CONVERSION_NONE) {
        if (value->kind != EXPRESSION_OVERLOADS || type->target)
            return no_conversion(checker, value, type);
        return initialise_copy(checker, type, expression_value(checker, value));
    }
    if (value->kind == EXPRESSION_OVERLOADS)
        value = overloads_chosen(checker, value, overloads_of_type(checker, value, type->target));
    return convert_scalar(checker, expression_value(checker, value), type);
}

static struct expression *initialise(struct checker *checker, const struct type *type,
                                     struct expression *value, enum user_conversions allowed)
{
    if (expression_is_error(value) ||
        !(type->kind == TYPE_ARRAY || type_complete(checker, type, value->token)))
        return expression_error(checker);
    if (value->kind == EXPRESSION_DESIGNATED)
        return expression_fail(checker, value->token, "only an aggregate's list can name members");
    if (value->kind == EXPRESSION_BRACES)
        return initialise_list(checker, type, value, false);
    if (type_is_reference(type))
        return bind_reference(checker, type, value, allowed);
    if (type->kind == TYPE_ARRAY) {
        if (string_initialises(type, value))
            return initialise_from_string(checker, type, value);
        return expression_fail(checker, value->token, "an array must be initialised with braces");
    }
    if (value->type->kind == TYPE_NULLPTR &&
        conversion_find(checker, value, type, allowed).form == CONVERSION_NONE)
        return no_conversion(checker, value, type);
    if (type->kind != TYPE_RECORD && value->type->kind != TYPE_RECORD)
        return initialise_scalar(checker, type, value);
    if (type_base_distance(checker, value->type, type) >= 0)
        return construct(checker, type, expression_pair(checker, value, NULL), false, value->token);
    return initialise(checker, type, convert_by_user(checker, type, value, allowed),
                      USER_CONVERSIONS_NONE);
}

struct expression *initialise_copy(struct checker *checker, const struct type *type,
                                   struct expression *value)
{
    return initialise(checker, type, value, USER_CONVERSIONS_IMPLICIT);
}

struct expression *initialise_each(struct checker *checker, const struct type *array,
                                   struct expression *count, struct expression *element)
{
    if (expression_is_error(element))
        return element;
    if (element->kind == EXPRESSION_NOTHING)
        return expression_new(checker, EXPRESSION_NOTHING, array, element->token);
    struct expression *repeat = expression_new(checker, EXPRESSION_REPEAT, array, element->token);
    repeat->repeat.count = count;
    repeat->repeat.element = element;
    return repeat;
}

struct expression *initialise_default(struct checker *checker, const struct type *type,
                                      const struct token *token)
{
    if (!type_complete(checker, type, token))
        return expression_error(checker);
    type = type->unqualified;
    if (type->kind == TYPE_ARRAY)
        return initialise_each(checker, type, expression_size(checker, type->length, token),
                               initialise_default(checker, type->target, token));
    const struct function *constructor =
        type->kind == TYPE_RECORD ? type->record->special[SPECIAL_DEFAULT_CONSTRUCTOR] : NULL;
    if (type->kind != TYPE_RECORD ||
        (constructor && constructor->is_trivial && !constructor->is_deleted &&
         access_allows(checker, constructor)))
        return expression_new(checker, EXPRESSION_NOTHING, type, token);
    return construct(checker, type, (struct expression_list){0}, true, token);
}

/* Value-initialisation, `T()`: zeros, and then the default constructor, unless the user wrote that
 * (C++17 [dcl.init] 8). */
static struct expression *initialise_value(struct checker *checker, const struct type *type,
                                           const struct token *token)
{
    if (type_is_reference(type))
        return expression_fail(checker, token, "a reference needs something to refer to");
    if (type_is_floating(type))
        return expression_floating(checker, type, 0, token);
    if (type_is_scalar(type))
        return expression_null(checker, type, token);
    struct expression *zero = expression_new(checker, EXPRESSION_ZERO, type, token);
    if (type->kind == TYPE_ARRAY) {
        struct expression *element = initialise_value(checker, type->target, token);
        return element->kind == EXPRESSION_ZERO || type_is_scalar(type->target)
                   ? zero
                   : initialise_each(checker, type, expression_size(checker, type->length, token),
                                     element);
    }

    struct expression *call = initialise_default(checker, type, token);
    if (expression_is_error(call) || type->record->is_empty ||
        (call->kind == EXPRESSION_CONSTRUCT &&
         !function_is_compiler_generated(call->call.function)))
        return call;
    if (call->kind == EXPRESSION_NOTHING)
        return zero;
    struct expression *both = expression_new(checker, EXPRESSION_AGGREGATE, type, token);
    ARRAY_PUSH(checker->arena, &both->aggregate.elements, (struct element){.value = zero});
    ARRAY_PUSH(checker->arena, &both->aggregate.elements, (struct element){.value = call});
    return both;
}

struct expression *initialise_direct(struct checker *checker, const struct type *type,
                                     struct expression_list arguments, const struct token *token)
{
    if (expression_list_has_error(arguments) || !type_complete(checker, type, token))
        return expression_error(checker);
    if (arguments.count == 0)
        return initialise_value(checker, type->unqualified, token);
    if (type->kind == TYPE_RECORD)
        return construct(checker, type, arguments, true, token);
    if (arguments.count > 1)
        return expression_fail(checker, arguments.items[1]->token, "'%s' takes only one value",
                               checker_spell(checker, type));
    return initialise(checker, type, arguments.items[0], USER_CONVERSIONS_EXPLICIT);
}

struct expression *initialise_memberwise(struct checker *checker, const struct type *type,
                                         struct expression *source)
{
    return initialise_elementwise(checker, type, source, true);
}

struct expression *initialise_elementwise(struct checker *checker, const struct type *type,
                                          struct expression *source, bool is_direct)
{
    const struct token *token = source->token;
    if (type->kind != TYPE_ARRAY || expression_is_error(source))
        return is_direct
                   ? initialise_direct(checker, type, expression_pair(checker, source, NULL), token)
                   : initialise_copy(checker, type, source);
    const struct type *element = type_element(type);
    if (element->kind != TYPE_RECORD || copies_as_bytes(checker, element->record))
        return expression_load(checker, source);

    struct variable *index = variable_create(checker, NULL, type_basic(TYPE_UNSIGNED_LONG), token);
    struct expression *item =
        operator_binary(checker, TOKEN_LEFT_BRACKET, source, hidden_value(checker, index), token);
    item->category = source->category;
    struct expression *repeat =
        initialise_each(checker, type->unqualified, expression_size(checker, type->length, token),
                        initialise_elementwise(checker, type->target, item, is_direct));
    if (repeat->kind == EXPRESSION_REPEAT)
        repeat->repeat.index = index;
    return repeat;
}

struct expression *initialise_field(struct checker *checker, const struct field *field,
                                    struct variable *this)
{
    struct scope *scope = scope_create(checker, SCOPE_BLOCK, field->record->scope);
    scope->function = this->function;
    scope->is_complete_class_context = true;
    struct entity named_this = {ENTITY_VARIABLE, checker->names.this, this->token,
                                .variable = this};
    scope_add(checker, scope, entity_create(checker, named_this), NULL);

    struct context outer = checker_enter(checker, scope);
    struct expression *value = expression_error(checker);
    if (!checker_is_too_deep(checker, field->token)) {
        struct initialiser initialiser = initialiser_check(checker, field->written);
        value = initialiser_apply(checker, field->type, &initialiser);
    }
    checker_leave(checker, outer);
    return value;
}

struct initialiser initialiser_check(struct checker *checker,
                                     const struct initialiser_syntax *written)
{
    struct initialiser initialiser = {written->form, written->tokens.first, {0}};
    if (written->form == INITIALISER_PARENTHESES)
        initialiser.arguments = check_expression_list(checker, token_contents(initialiser.token));
    else if (written->form != INITIALISER_NONE)
        initialiser.arguments =
            expression_pair(checker, check_expression(checker, written->tokens), NULL);
    return initialiser;
}

const struct type *initialiser_deduce(struct checker *checker, const struct type *pattern,
                                      const struct initialiser *initialiser)
{
    if (type_is_placeholder(pattern))
        return template_deduce_class(checker, pattern, initialiser);

    /* `auto x{1}` is an int, and `auto x = {1}` a list. */
    struct expression_list values = initialiser->arguments;
    if (initialiser->form == INITIALISER_BRACES && values.items[0]->kind == EXPRESSION_BRACES)
        values = values.items[0]->list;
    if (values.count == 1)
        return deduce_auto(checker, pattern, values.items[0]);
    report_error(checker, initialiser->token,
                 "'auto' needs exactly one value to take its type from");
    return type_basic(TYPE_ERROR);
}

struct expression *initialiser_apply(struct checker *checker, const struct type *type,
                                     const struct initialiser *initialiser)
{
    switch (initialiser->form) {
    case INITIALISER_NONE:
        break;
    case INITIALISER_EQUALS:
        return initialise_copy(checker, type, initialiser->arguments.items[0]);
    case INITIALISER_PARENTHESES:
        return initialise_direct(checker, type, initialiser->arguments, initialiser->token);
    case INITIALISER_BRACES:
        return initialise_list(checker, type, initialiser->arguments.items[0], true);
    }
    return initialise_default(checker, type, initialiser->token);
}
