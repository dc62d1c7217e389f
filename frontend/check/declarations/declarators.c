/* Applies a declarator's derivations to its base type (C++17 [dcl.meaning]). Parameters are parsed
 * one at a time, each in a scope that holds those before it. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

enum { LONGEST_DECLARATOR = 256 };

static const struct type *type_error(struct checker *checker, const struct token *token,
                                     const char *message)
{
    report_error(checker, token, "%s", message);
    return type_basic(TYPE_ERROR);
}

const struct type *check_array_type(struct checker *checker, const struct type *element,
                                    struct range bound)
{
    if (element->kind == TYPE_VOID || element->kind == TYPE_FUNCTION || type_is_reference(element))
        return type_error(checker, bound.first - 1, "an array cannot hold this type");
    if (range_is_empty(bound))
        return type_array(&checker->types, element, UNKNOWN_LENGTH);

    if (template_mentions_placeholder(checker, bound)) {
        struct template_argument length = template_dependent_value(checker, bound);
        return type_intern(&checker->types,
                           (struct type){.kind = TYPE_ARRAY,
                                         .target = element,
                                         .arguments = argument_list(&checker->types, &length, 1)});
    }
    uint64_t length;
    if (!check_integer_constant(checker, bound, &length)) {
        if (checker->context.body)
            report_note(checker, bound.first - 1,
                        "an array's size is fixed when compiling; only an 'extern __shared__' one "
                        "gets its size at the launch");
        return type_basic(TYPE_ERROR);
    }
    if ((int64_t)length < 0)
        return type_error(checker, bound.first, "the size of this array is negative");
    if (length > LARGEST_OBJECT / (type_size(element) + 1))
        return type_error(checker, bound.first, "this array is too large");
    return type_array(&checker->types, element, length);
}

struct parameter_list {
    struct prototype *prototype;
    struct argument_array types;
    bool is_variadic, has_failed;
};

static struct variable *read_parameter(struct checker *checker, struct parameter_list *list,
                                       struct list_item item)
{
    struct range tokens = item.part.tokens;
    const struct token *equals = skip_to(&checker->outliner, tokens, TOKEN_ASSIGN);
    checker->context.scope = item.part.scope;
    struct declared declared =
        check_single_declaration(checker, (struct range){tokens.first, equals}, NULL);
    checker->context.scope = list->prototype->scope;

    const struct type *type = declared.type;
    if (declared.prototype && declared.name)
        type = type_with_exceptions(
            checker, type, check_exceptions(checker, declared.prototype->exception_specification));
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        type = type_decayed(&checker->types, type);
    if (type->kind == TYPE_VOID)
        type = type_error(checker, tokens.first, "a parameter cannot be void");
    if (type_referred(type)->kind == TYPE_AUTO)
        type = type_error(checker, tokens.first, "a parameter cannot be 'auto' here");
    list->has_failed |= type_is_error(type);

    struct variable *parameter =
        variable_create(checker, declared.name ? declared.name->name : NULL, type, declared.token);
    parameter->attributes.keywords = declared.attributes.keywords & KEYWORD_BIT(GRID_CONSTANT);
    struct deferred default_value = {0};
    if (equals < tokens.end)
        default_value = (struct deferred){{equals + 1, tokens.end}, list->prototype->scope};
    ARRAY_PUSH(checker->arena, &list->prototype->parameters, parameter);
    ARRAY_PUSH(checker->arena, &list->prototype->defaults, default_value);
    ARRAY_PUSH(
        checker->arena, &list->types,
        (struct template_argument){ARGUMENT_TYPE, item.is_expansion, .type = type->unqualified});
    return parameter;
}

/* A function parameter pack: `Args... args` is one parameter for each element, and a pack that
 * holds them all. */
static bool read_parameter_pack(struct checker *checker, struct parameter_list *list,
                                struct range tokens, const struct token *ellipsis)
{
    struct list_items items = {0};
    if (!pack_expand(checker, (struct range){tokens.first, ellipsis}, tokens, &items))
        return false;
    struct entity *pack = entity_create(checker, (struct entity){.kind = ENTITY_PACK});
    ARRAY_FOR_EACH(item, &items) {
        struct entity *element = entity_of_variable(checker, read_parameter(checker, list, *item));
        element->pack = pack;
        pack->is_placeholder = item->is_expansion;
        element->is_single = !item->is_expansion;
        ARRAY_PUSH(checker->arena, &pack->elements, element);
    }
    if (ellipsis + 1 < tokens.end && ellipsis[1].kind == TOKEN_IDENTIFIER) {
        pack->token = ellipsis + 1;
        pack->name = pack->token->name;
        scope_add(checker, list->prototype->scope, pack, NULL);
    }
    return true;
}

static void read_parameters(struct checker *checker, struct parameter_list *list,
                            struct range tokens)
{
    if (tokens.first->kind == TOKEN_VOID && tokens.first + 1 == tokens.end)
        return;
    while (tokens.first < tokens.end) {
        struct range item = {tokens.first, skip_to(&checker->outliner, tokens, TOKEN_COMMA)};
        tokens.first = item.end + 1;
        const struct token *ellipsis = skip_to(&checker->outliner, item, TOKEN_ELLIPSIS);
        if (ellipsis < skip_to(&checker->outliner, item, TOKEN_ASSIGN)) {
            if (read_parameter_pack(checker, list, item, ellipsis))
                continue;
            list->is_variadic = true;
            if (ellipsis == item.first)
                continue;
        }
        struct variable *parameter = read_parameter(
            checker, list, (struct list_item){{item, list->prototype->scope}, false});
        if (parameter->name && scope_find(list->prototype->scope, parameter->name))
            report_error(checker, parameter->token, "two parameters are named '%s'",
                         parameter->name->text);
        else if (parameter->name)
            scope_add(checker, list->prototype->scope, entity_of_variable(checker, parameter),
                      NULL);
    }
}

static const struct type *derive_function(struct checker *checker, const struct type *result,
                                          const struct derivation *step, struct record *member_of,
                                          struct prototype *prototype)
{
    struct scope *outer = checker->context.scope;
    checker->context.scope = prototype->scope = scope_create(checker, SCOPE_BLOCK, outer);
    if (step->next && step->next->kind == DERIVATION_NAME)
        prototype->scope->declaring = step->next->name->name;
    if (member_of) {
        const struct type *object =
            type_qualified(&checker->types, member_of->type, step->qualifiers & QUALIFIERS_CV);
        prototype->this = variable_create(checker, checker->names.this,
                                          type_pointer(&checker->types, object), step->token);
        /* In a lambda, `this` is that of the function around it. */
        if (!member_of->is_closure)
            scope_add(checker, prototype->scope, entity_of_variable(checker, prototype->this),
                      NULL);
    }

    struct parameter_list list = {.prototype = prototype};
    read_parameters(checker, &list, step->tokens);
    const struct token *exceptions = step->exceptions;
    struct range condition = exceptions && exceptions[1].kind == TOKEN_LEFT_PAREN
                                 ? token_contents(exceptions + 1)
                                 : (struct range){0};
    if (exceptions && (exceptions->kind == TOKEN_NOEXCEPT || range_is_empty(condition)))
        prototype->exception_specification = (struct deferred){condition, prototype->scope};
    if (step->trailing.first)
        result = check_type(checker, step->trailing);
    checker->context.scope = outer;

    if (list.has_failed)
        return type_basic(TYPE_ERROR);
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
        return type_error(checker, step->token, "a function cannot return an array or a function");
    return type_intern(
        &checker->types,
        (struct type){.kind = TYPE_FUNCTION,
                      .this_qualifiers = (uint8_t)(step->qualifiers & ~QUALIFIER_RESTRICT),
                      .is_variadic = list.is_variadic,
                      .target = result,
                      .arguments =
                          argument_list(&checker->types, list.types.items, list.types.count)});
}

static const struct type *derive_pointer(struct checker *checker, const struct type *target,
                                         const struct derivation *step)
{
    if (target->kind == TYPE_FUNCTION && target->this_qualifiers &&
        !step->tokens.first) /* C++17 [dcl.fct] 6 */
        return type_error(checker, step->token,
                          "only a pointer to a member can lead to a function with qualifiers");
    if (step->token->kind == TOKEN_STAR) {
        if (type_is_reference(target))
            return type_error(checker, step->token, "there are no pointers to references");
        const struct type *owner =
            step->tokens.first ? name_resolve_type(checker, step->tokens, NULL) : NULL;
        if (owner && owner->kind != TYPE_RECORD && !owner->is_dependent && !type_is_error(owner))
            return type_error(checker, step->tokens.first, "only a class has members to point to");
        return type_qualified(&checker->types,
                              owner ? type_member_pointer(&checker->types, owner, target)
                                    : type_pointer(&checker->types, target),
                              step->qualifiers);
    }
    if (target->kind == TYPE_VOID)
        return type_error(checker, step->token, "there are no references to void");
    return type_reference(
        &checker->types,
        step->token->kind == TOKEN_AND ? TYPE_RVALUE_REFERENCE : TYPE_LVALUE_REFERENCE, target);
}

/* A constructor, a destructor or a conversion function has no type before its name. */
static const struct type *implied_type(struct checker *checker, const struct declared *declared)
{
    const struct name_syntax *name = declared->name;
    if (name && name->conversion.first)
        return check_type(checker, name->conversion);
    if (name &&
        (name->name == checker->names.constructor || name->name == checker->names.destructor))
        return type_basic(TYPE_VOID);
    return type_error(checker, declared->token, "expected a type here");
}

struct declared declarator_apply(struct checker *checker, const struct specifiers *specifiers,
                                 const struct type *base, const struct declarator *declarator,
                                 struct record *member_of)
{
    struct declared declared = {.token = specifiers->tokens.first,
                                .attributes.keywords = specifiers->keywords,
                                .declarator = declarator};
    const struct derivation *steps = declarator ? declarator->derivations : NULL;
    uint32_t step_count = 0;
    for (const struct derivation *step = steps; step; step = step->next) {
        if (++step_count == LONGEST_DECLARATOR)
            base = type_error(checker, step->token, "this declarator is too long");
        if (step->kind == DERIVATION_NAME) {
            declared.name = step->name;
            declared.token = step->name->token;
        }
    }
    attributes_read(checker, specifiers->tokens, &declared.attributes);
    if (declarator) {
        attributes_read(checker, declarator->tokens, &declared.attributes);
        declared.attributes.keywords |= outline_qualifiers(declarator->tokens, declared.token);
    }
    if (declared.attributes.keywords &
        (KEYWORD_BIT(STATIC) | KEYWORD_BIT(FRIEND) | KEYWORD_BIT(TYPEDEF)))
        member_of = NULL;

    const struct type *type = base ? base : implied_type(checker, &declared);
    for (const struct derivation *step = steps; step && !type_is_error(type); step = step->next) {
        switch (step->kind) {
        case DERIVATION_NAME:
            continue;
        case DERIVATION_POINTER:
            type = derive_pointer(checker, type, step);
            break;
        case DERIVATION_ARRAY:
            type = check_array_type(checker, type, step->tokens);
            break;
        case DERIVATION_FUNCTION:
            declared.prototype = ARENA_NEW(checker->arena, struct prototype);
            type = derive_function(checker, type, step, member_of, declared.prototype);
            /* A declared function's own noexcept is evaluated later: see exceptions.c. */
            if (!step->next || step->next->kind != DERIVATION_NAME ||
                (declared.attributes.keywords & KEYWORD_BIT(TYPEDEF)))
                type = type_with_exceptions(
                    checker, type,
                    check_exceptions(checker, declared.prototype->exception_specification));
            continue;
        }
        declared.prototype = NULL;
    }
    declared.type = type;
    return declared;
}

struct declared check_single_declaration(struct checker *checker, struct range tokens,
                                         struct record *member_of)
{
    const struct declaration_syntax *syntax = parse_declaration(checker, tokens, member_of);
    if (syntax && syntax->declarators.count > 1)
        report_error(checker, syntax->declarators.items[1].tokens.first,
                     "only one thing can be declared here");
    if (!syntax || syntax->declarators.count > 1)
        return (struct declared){.type = type_basic(TYPE_ERROR), .token = tokens.first};
    return declarator_apply(checker, &syntax->specifiers, specifiers_type(checker, syntax),
                            syntax->declarators.items, member_of);
}

const struct type *check_type(struct checker *checker, struct range tokens)
{
    struct declared declared = check_single_declaration(checker, tokens, NULL);
    if (declared.name)
        return type_error(checker, declared.token, "a type was expected, with no name in it");
    return declared.type;
}
