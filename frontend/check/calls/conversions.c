/* Implicit conversion sequences: whether a value can initialise a type, and how well
 * (C++17 [over.best.ics], [over.ics.rank]). This file only finds and ranks them. The code in
 * initialisers/ builds the one that is chosen. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

static const struct conversion NO_CONVERSION = {.form = CONVERSION_NONE};

static int lower_wins(int a, int b)
{
    return (a < b) - (a > b);
}

int conversion_compare(const struct conversion *a, const struct conversion *b)
{
    if (a->matches_any_object || b->matches_any_object)
        return 0;
    if (a->is_to_initializer_list != b->is_to_initializer_list)
        return a->is_to_initializer_list ? 1 : -1;
    if (a->array_length && b->array_length && a->array_length != b->array_length &&
        a->form == b->form && a->rank == b->rank)
        return a->array_length < b->array_length ? 1 : -1;
    if (a->form != b->form)
        return lower_wins(a->form, b->form);
    if (a->function != b->function || a->list_class != b->list_class)
        return 0;
    if (a->rank != b->rank)
        return lower_wins(a->rank, b->rank);
    if (a->base_distance && b->base_distance && a->base_distance != b->base_distance)
        return lower_wins(a->base_distance, b->base_distance);
    if (a->adds_qualifiers != b->adds_qualifiers)
        return lower_wins(a->adds_qualifiers, b->adds_qualifiers);
    if (a->binding != b->binding && a->binding != BINDS_NOTHING && b->binding != BINDS_NOTHING)
        return a->binding == BINDS_PREFERRED ? 1 : -1;
    if (!a->target || !b->target)
        return 0;
    if (a->target == b->target) /* two references to one kind of pointer */
        return 0;
    return type_gains_qualifiers(a->target, b->target) -
           type_gains_qualifiers(b->target, a->target);
}

/* The type in a conversion function's name. */
static const struct type *converts_to(const struct function *function)
{
    return (function->template ? function->template->pattern : function->type)->target;
}

/* Each conversion function of a class and its bases; a template is specialised for `type`. */
static void collect_conversion_functions(struct checker *checker, struct record *record,
                                         const struct type *type, const struct token *token,
                                         struct function_list *functions)
{
    uint32_t derived_count = functions->count;
    struct entity_list members = {0};
    if (scope_find(record->scope, checker->names.conversion))
        members = lookup_member(checker, record, checker->names.conversion);
    ARRAY_FOR_EACH(member, &members) {
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        struct function *function =
            (*member)->kind == ENTITY_FUNCTION ? (*member)->function
            : type ? template_for_type(checker, (*member)->template, NULL, type, token)
                   : NULL;
        bool is_hidden = !function || !function_deduce_return_type(checker, function, token);
        error_trap_end_sfinae(checker, &trap);
        for (uint32_t i = 0; !is_hidden && i < derived_count; i++)
            is_hidden = converts_to(functions->items[i]) == converts_to(function);
        if (!is_hidden)
            ARRAY_PUSH(checker->arena, functions, function);
    }
    ARRAY_FOR_EACH(base, &record->bases)
        collect_conversion_functions(checker, base->record, type, token, functions);
}

struct function_list conversion_functions_of(struct checker *checker,
                                             const struct expression *value,
                                             const struct type *type)
{
    struct function_list functions = {0};
    if (value->type->kind == TYPE_RECORD && record_try_open(checker, value->type->record))
        collect_conversion_functions(checker, value->type->record, type, value->token, &functions);
    return functions;
}

struct expression *overloads_of_conversion(struct checker *checker, struct record *record,
                                           struct overloads named, struct range result)
{
    const struct type *type = check_type(checker, result);
    if (type_is_error(type))
        return expression_error(checker);
    struct function_list converters = {0};
    collect_conversion_functions(checker, record, type_referred(type), result.first, &converters);
    named.entities = (struct entity_list){0};
    ARRAY_FOR_EACH(converter, &converters) {
        if ((*converter)->type->target == type)
            ARRAY_PUSH(checker->arena, &named.entities, entity_of_function(checker, *converter));
    }
    if (named.entities.count == 0)
        return expression_fail(checker, result.first - 1, "'%s' has no 'operator %s'",
                               checker_spell(checker, record->type), checker_spell(checker, type));
    return expression_overloads(checker, named, result.first - 1);
}

static bool is_complete(struct checker *checker, const struct type *type, const struct token *token)
{
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    bool result = type_complete(checker, type, token);
    error_trap_end_sfinae(checker, &trap);
    return result;
}

/* An explicit conversion function is a candidate only for exactly the type that it names. */
void resolution_add_conversion_functions(struct resolution *resolution, const struct type *type,
                                         bool allows_explicit, enum binding_way way)
{
    struct checker *checker = resolution->checker;
    const struct type *plain = type_referred(type)->unqualified;
    struct function_list converters =
        conversion_functions_of(checker, resolution->operands.items[0], plain);
    resolution->has_object = true;
    resolution->excludes_explicit = false;
    ARRAY_FOR_EACH(converter, &converters) {
        const struct type *result = (*converter)->type->target;
        if (way != TO_TEMPORARY &&
            (result->kind != (way == TO_LVALUE ? TYPE_LVALUE_REFERENCE : TYPE_RVALUE_REFERENCE) ||
             type_base_distance(checker, result->target, plain) < 0))
            continue;
        struct expression *given = expression_declval(checker, result, resolution->token);
        struct conversion rest = conversion_find(checker, given, type, USER_CONVERSIONS_NONE);

        /* A function that returns an lvalue is a candidate, though the rvalue reference will then
         * fail to bind. */
        if (rest.form == CONVERSION_NONE && way == TO_TEMPORARY &&
            type->kind == TYPE_RVALUE_REFERENCE)
            rest = conversion_find(checker, given, plain, USER_CONVERSIONS_NONE);
        bool is_explicit = (*converter)->attributes.keywords & KEYWORD_BIT(EXPLICIT);
        if (rest.form == CONVERSION_NONE ||
            (is_explicit &&
             (!allows_explicit || rest.rank != RANK_EXACT ||
              (type_is_reference(type) && (way == TO_TEMPORARY || !type_is_reference(result))))))
            continue;
        resolution_add_function(resolution, *converter)->result = rest;
    }
}

/* A constructor gives a temporary. If that cannot bind, as to `std::ostream &`, the class need not
 * be parsed at all. */
static void add_converting_constructors(struct resolution *resolution, const struct type *type)
{
    struct checker *checker = resolution->checker;
    const struct type *object = type_referred(type);
    if (object->kind != TYPE_RECORD)
        return;
    struct conversion rest = conversion_find(
        checker, expression_declval(checker, object->unqualified, resolution->token), type,
        USER_CONVERSIONS_NONE);
    if (rest.form == CONVERSION_NONE || !is_complete(checker, object, resolution->token) ||
        scope_binding(checker, object->record->scope, checker->names.constructor)
                ->declarations.count == 0)
        return;
    resolution->excludes_explicit = true;
    resolution_add_constructors(resolution, object->record);
    ARRAY_FOR_EACH(candidate, &resolution->candidates)
        candidate->result = rest;
}

/* C++17 [over.match.copy], [over.match.conv], [over.match.ref]. */
static struct conversion by_user(struct checker *checker, struct expression *value,
                                 const struct type *type, enum user_conversions allowed)
{
    const struct type *object = type_referred(type);
    if (allowed == USER_CONVERSIONS_NONE ||
        (value->type->kind != TYPE_RECORD && object->kind != TYPE_RECORD))
        return NO_CONVERSION;
    if (value->type->kind == TYPE_RECORD && object->kind == TYPE_POINTER &&
        object->target->kind == TYPE_FUNCTION && value->type->record->is_closure) {
        struct function *function =
            lambda_as_function(checker, value->type->record, object->target, value->token);
        return function ? (struct conversion){CONVERSION_USER, .function = function}
                        : NO_CONVERSION;
    }

    struct resolution resolution = {
        checker, value->token, {&value, 1, 0}, .forbids_user_conversions = true};
    const struct candidate *best = NULL;
    for (enum binding_way way = type_is_reference(type) ? TO_LVALUE : TO_TEMPORARY;
         way <= TO_TEMPORARY && !best && !resolution.is_ambiguous; way++) {
        resolution.candidates.count = 0;
        resolution.has_object = false;
        if (way == TO_TEMPORARY)
            add_converting_constructors(&resolution, type);
        resolution_add_conversion_functions(&resolution, type, allowed == USER_CONVERSIONS_EXPLICIT,
                                            way);
        best = resolution_best(&resolution);
    }
    if (best ? best->result.binding == BINDS_NOTHING && type_is_reference(type)
             : !resolution.is_ambiguous)
        return NO_CONVERSION;
    struct conversion conversion = best ? best->result : (struct conversion){0};
    conversion.form = CONVERSION_USER;
    conversion.function = best ? best->function : NULL;
    return conversion;
}

static struct conversion worst_of(struct checker *checker, struct expression_list items,
                                  const struct type *element)
{
    struct conversion worst = {0};
    ARRAY_FOR_EACH(item, &items) {
        struct conversion conversion =
            conversion_find(checker, *item, element->unqualified, USER_CONVERSIONS_IMPLICIT);
        if (conversion.form == CONVERSION_NONE)
            return conversion;
        if (conversion_compare(&conversion, &worst) < 0)
            worst = conversion;
    }
    return worst;
}

/* C++17 [over.ics.list]. */
static struct conversion from_braces(struct checker *checker, struct expression *braces,
                                     const struct type *type, enum user_conversions allowed)
{
    struct expression_list items = braces->list;
    const struct type *element = type_initializer_list_element(type);
    if (element) {
        struct conversion conversion = worst_of(checker, items, element);
        conversion.is_to_initializer_list = conversion.form != CONVERSION_NONE;
        return conversion;
    }
    if (type->kind == TYPE_ARRAY) {
        bool is_text = items.count == 1 && string_initialises(type, items.items[0]);
        struct conversion conversion = is_text ? (struct conversion){0}
                                       : items.count <= type->length
                                           ? worst_of(checker, items, type->target)
                                           : NO_CONVERSION;
        conversion.array_length = type->length;
        return conversion;
    }
    if (type->kind != TYPE_RECORD)
        return items.count <= 1 && type_is_scalar(type) ? worst_of(checker, items, type)
                                                        : NO_CONVERSION;
    struct resolution whole = {checker, .token = braces->token};
    if (items.count == 1 && type_base_distance(checker, items.items[0]->type, type) >= 0 &&
        !resolution_add_initializer_list_constructors(
            &whole, lookup_member(checker, type->record, checker->names.constructor), braces))
        return conversion_find(checker, items.items[0], type, allowed);
    if (allowed == USER_CONVERSIONS_NONE || !is_complete(checker, type, braces->token))
        return NO_CONVERSION;

    bool fits;
    if (type->record->is_aggregate) {
        struct error_trap trap;
        bool was_ranking_overload = checker->context.is_ranking_overload;
        checker->context.is_ranking_overload = true;
        error_trap_begin(checker, &trap);
        fits = !expression_is_error(initialise_aggregate(checker, type, braces));
        checker->context.is_ranking_overload = was_ranking_overload;
        error_trap_end_sfinae(checker, &trap);
    } else {
        struct resolution resolution = {checker, .token = braces->token};
        resolution_add_list_constructors(&resolution, type->record, braces);
        fits = resolution_best(&resolution) || resolution.is_ambiguous;
    }
    return fits ? (struct conversion){CONVERSION_USER, .target = type, .list_class = type->record}
                : NO_CONVERSION;
}

static bool are_similar_pointers(const struct type *from, const struct type *to)
{
    return from->kind == TYPE_POINTER && to->kind == TYPE_POINTER &&
           from->target->kind != TYPE_FUNCTION && type_gains_qualifiers(from->target, to->target);
}

int reference_distance(struct checker *checker, const struct type *from, const struct type *target)
{
    return are_similar_pointers(from, target) && (target->qualifiers & QUALIFIER_CONST)
               ? 0
               : type_base_distance(checker, from, target);
}

/* C++17 [dcl.init.ref], [over.ics.ref]. */
static struct conversion to_reference(struct checker *checker, struct expression *value,
                                      const struct type *type, enum user_conversions allowed)
{
    const struct type *target = type->target;
    bool is_to_lvalue = type->kind == TYPE_LVALUE_REFERENCE;
    bool takes_rvalues = !is_to_lvalue || (target->qualifiers & QUALIFIERS_CV) == QUALIFIER_CONST;
    if (target->kind == TYPE_FUNCTION && value->type->kind != TYPE_RECORD) {
        if (value->type->kind != TYPE_FUNCTION && value->type->kind != TYPE_OVERLOADS)
            return NO_CONVERSION;
        struct conversion conversion =
            conversion_standard(checker, value, type_pointer(&checker->types, target));
        conversion.binding = is_to_lvalue ? BINDS_PREFERRED : BINDS_OTHER;
        return conversion;
    }
    if (value->kind == EXPRESSION_BRACES && value->list.count == 1 &&
        type_base_distance(checker, value->list.items[0]->type, target) >= 0)
        value = value->list.items[0];

    struct conversion conversion;
    if (!is_to_lvalue && value->category == CATEGORY_LVALUE &&
        are_similar_pointers(value->type, target))
        return NO_CONVERSION;
    int distance = reference_distance(checker, value->type, target);
    if (distance >= 0) {
        bool is_lvalue = value->category == CATEGORY_LVALUE;
        if ((value->type->qualifiers & ~target->qualifiers & QUALIFIERS_CV) ||
            (is_lvalue ? !is_to_lvalue : !takes_rvalues))
            return NO_CONVERSION;
        conversion = (struct conversion){.rank = distance ? RANK_CONVERSION : RANK_EXACT,
                                         .base_distance = distance,
                                         .target = target};
    } else if (value->kind != EXPRESSION_BRACES &&
               (value->type->kind == TYPE_RECORD || target->kind == TYPE_RECORD)) {
        return by_user(checker, value, type, allowed);
    } else {
        conversion = takes_rvalues ? conversion_find(checker, value, target->unqualified,
                                                     allowed == USER_CONVERSIONS_NONE
                                                         ? allowed
                                                         : USER_CONVERSIONS_IMPLICIT)
                                   : NO_CONVERSION;
    }
    conversion.binding = is_to_lvalue ? BINDS_OTHER : BINDS_PREFERRED;
    return conversion;
}

struct conversion conversion_find(struct checker *checker, struct expression *value,
                                  const struct type *type, enum user_conversions allowed)
{
    if (value->kind == EXPRESSION_DESIGNATED)
        return NO_CONVERSION;
    if (type_is_reference(type))
        return to_reference(checker, value, type, allowed);
    if (value->kind == EXPRESSION_BRACES)
        return from_braces(checker, value, type->unqualified, allowed);
    if (type->kind == TYPE_BOOL && value->type->kind == TYPE_NULLPTR &&
        allowed != USER_CONVERSIONS_EXPLICIT)
        return NO_CONVERSION;
    if (type->kind != TYPE_RECORD && value->type->kind != TYPE_RECORD)
        return type_is_scalar(type) ? conversion_standard(checker, value, type) : NO_CONVERSION;
    int distance = type_base_distance(checker, value->type, type);
    if (distance < 0)
        return by_user(checker, value, type, allowed);
    return (struct conversion){.rank = distance ? RANK_CONVERSION : RANK_EXACT,
                               .base_distance = distance};
}

bool conversion_exists(struct checker *checker, struct expression *value, const struct type *type)
{
    return conversion_find(checker, value, type, USER_CONVERSIONS_IMPLICIT).form != CONVERSION_NONE;
}

struct expression *convert_to_bool(struct checker *checker, struct expression *value)
{
    return initialise_direct(checker, type_basic(TYPE_BOOL), expression_pair(checker, value, NULL),
                             value->token);
}

struct expression *convert_to_scalar(struct checker *checker, struct expression *value,
                                     const struct type *preferred)
{
    if (value->type->kind != TYPE_RECORD)
        return value->kind == EXPRESSION_BRACES ? NULL : expression_value(checker, value);
    struct function *lambda = lambda_as_function(checker, value->type->record, NULL, value->token);
    if (lambda)
        return expression_address(checker, expression_function(checker, lambda, value->token));

    struct resolution resolution = {checker, value->token, expression_pair(checker, value, NULL),
                                    .has_object = true, .excludes_explicit = true};
    struct function_list converters = conversion_functions_of(checker, value, NULL);
    ARRAY_FOR_EACH(converter, &converters) {
        const struct type *result =
            type_decayed(&checker->types, type_referred((*converter)->type->target));
        struct candidate *candidate =
            type_is_scalar(result) ? resolution_add_function(&resolution, *converter) : NULL;
        if (candidate && preferred)
            candidate->result = conversion_standard(
                checker, expression_declval(checker, result, value->token), preferred);
    }
    const struct candidate *best = resolution_best(&resolution);
    return best ? expression_value(checker, call_candidate(&resolution, best, true)) : NULL;
}
