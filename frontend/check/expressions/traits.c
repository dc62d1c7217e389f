/* Type traits: the compiler's intrinsics, such as `__is_class(T)`, that <type_traits> is built
 * on. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/model/search.h"

struct question {
    struct checker *checker;
    ARRAY(const struct type *) types;
    const struct type *type; /* the first of them */
    const struct token *token;
};

/* The first type's class, or that of its elements, once it is complete; NULL if it has none. */
static const struct record *record_of(const struct question *question)
{
    const struct type *type = type_element(question->type);
    return type->kind == TYPE_RECORD && type_complete(question->checker, type, question->token)
               ? type->record
               : NULL;
}

#define CLASS_TRAIT(name, if_scalar, if_class)                                                     \
    static bool name(const struct question *question)                                              \
    {                                                                                              \
        const struct record *record =                                                              \
            (if_scalar) || question->type->kind != TYPE_ARRAY ? record_of(question) : NULL;        \
        return record ? (if_class) : (if_scalar) && type_is_scalar(type_element(question->type));  \
    }

static bool is_trivial_member(const struct record *record, enum special_member special)
{
    return record->special[special] && record->special[special]->is_trivial;
}

/* Whether the member is non-trivial in the class or in any subobject. As in GCC, a subobject's
 * counts even if the class deletes or hides it. */
static bool has_own_code(const struct record *record, enum special_member special)
{
    const struct function *member = record->special[special];
    bool has = record->is_polymorphic ||
               (member && !function_is_compiler_generated(member) && !member->is_deleted);
    ARRAY_FOR_EACH(base, &record->bases)
        has |= has_own_code(base->record, special);
    ARRAY_FOR_EACH(field, &record->fields) {
        const struct type *type = type_element((*field)->type);
        has |= type->kind == TYPE_RECORD && has_own_code(type->record, special);
    }
    return has;
}

static bool copies_trivially(const struct record *record)
{
    static const enum special_member members[] = {SPECIAL_COPY_CONSTRUCTOR,
                                                  SPECIAL_MOVE_CONSTRUCTOR, SPECIAL_COPY_ASSIGNMENT,
                                                  SPECIAL_MOVE_ASSIGNMENT};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (has_own_code(record, members[i]))
            return false;
    }
    return !type_destructor(record->type);
}

static bool is_nothrow_member(const struct question *question, const struct record *record,
                              enum special_member special)
{
    return record->special[special] &&
           !function_may_throw(question->checker, record->special[special]);
}

/* Whether two objects of equal value have the same bytes: no padding, and no floating point. */
static bool has_no_padding_bits(const struct type *type, uint64_t bit_count)
{
    type = type_element(type);
    if (type->kind != TYPE_RECORD)
        return type_is_reference(type) ||
               (type_is_scalar(type) && !type_is_floating(type) && type->kind != TYPE_NULLPTR);
    const struct record *record = type->record;
    uint64_t used = 0;
    ARRAY_FOR_EACH(base, &record->bases) {
        uint64_t bits = base->record->is_empty ? 0 : 8 * base->record->data_size;
        if (!has_no_padding_bits(base->record->type, bits))
            return false;
        used += bits;
    }
    ARRAY_FOR_EACH(each, &record->fields) {
        const struct field *field = *each;
        uint64_t bits = !field->is_bit_field ? 8 * type_size(field->type)
                        : field->name        ? field->bit_width
                                             : 0;
        if (!has_no_padding_bits(field->type, 8 * type_size(type_element(field->type))) ||
            (record->is_union && bits != bit_count))
            return false;
        used = record->is_union ? bits : used + bits;
    }
    return used == bit_count;
}

/* Standard layout: all its fields are in one class of the hierarchy, with the same access, and it
 * has no vtable. */
static bool has_standard_layout(const struct record *record)
{
    uint32_t classes_with_fields = record->fields.count > 0;
    bool is_standard = !record->is_polymorphic;
    ARRAY_FOR_EACH(base, &record->bases) {
        classes_with_fields += !base->record->is_empty;
        is_standard &= has_standard_layout(base->record);
    }
    ARRAY_FOR_EACH(field, &record->fields) {
        const struct type *type = type_element((*field)->type);
        const struct field *first = record->fields.items[0];
        is_standard &= first->offset == 0 &&
                       access_at(record, (*field)->token) == access_at(record, first->token);
        is_standard &= type->kind == TYPE_RECORD ? has_standard_layout(type->record)
                                                 : !type_is_reference(type);
    }
    return is_standard && classes_with_fields <= 1;
}

static bool has_pure_function(const struct question *question)
{
    const struct record *record = question->type->kind == TYPE_RECORD ? record_of(question) : NULL;
    return record && record_pure_function(question->checker, question->type->record);
}

CLASS_TRAIT(is_empty, false, record->is_empty && !record->is_union)
CLASS_TRAIT(is_final, false, record->is_final)
CLASS_TRAIT(is_polymorphic, false, record->is_polymorphic)
CLASS_TRAIT(is_trivially_copyable, true, copies_trivially(record))
CLASS_TRAIT(is_trivial, true,
            copies_trivially(record) && is_trivial_member(record, SPECIAL_DEFAULT_CONSTRUCTOR))
CLASS_TRAIT(has_trivial_constructor, true, is_trivial_member(record, SPECIAL_DEFAULT_CONSTRUCTOR))
CLASS_TRAIT(has_nothrow_constructor, true,
            is_nothrow_member(question, record, SPECIAL_DEFAULT_CONSTRUCTOR))
CLASS_TRAIT(is_copied_trivially, true, is_trivial_member(record, SPECIAL_COPY_CONSTRUCTOR))
CLASS_TRAIT(is_copied_safely, true, is_nothrow_member(question, record, SPECIAL_COPY_CONSTRUCTOR))
CLASS_TRAIT(is_assigned_trivially, true, is_trivial_member(record, SPECIAL_COPY_ASSIGNMENT))
CLASS_TRAIT(is_assigned_safely, true, is_nothrow_member(question, record, SPECIAL_COPY_ASSIGNMENT))
CLASS_TRAIT(is_standard_layout, true, has_standard_layout(record))
CLASS_TRAIT(is_literal, true, !type_destructor(record->type))
CLASS_TRAIT(has_virtual_destructor, false, record->special[SPECIAL_DESTRUCTOR]->is_virtual)

static bool is_pod(const struct question *question)
{
    return is_trivial(question) && is_standard_layout(question);
}

static bool has_trivial_copy(const struct question *question)
{
    return type_is_reference(question->type) || is_copied_trivially(question);
}

static bool has_nothrow_copy(const struct question *question)
{
    return type_is_reference(question->type) || is_copied_safely(question);
}

static bool has_trivial_assignment(const struct question *question)
{
    return !(question->type->qualifiers & QUALIFIER_CONST) && is_assigned_trivially(question);
}

static bool has_nothrow_assignment(const struct question *question)
{
    return !(question->type->qualifiers & QUALIFIER_CONST) && is_assigned_safely(question);
}

static bool has_unique_representations(const struct question *question)
{
    return is_trivially_copyable(question) &&
           has_no_padding_bits(question->type, 8 * type_size(type_element(question->type)));
}

static bool has_trivial_destructor(const struct question *question)
{
    return question->type->kind != TYPE_VOID && question->type->kind != TYPE_FUNCTION &&
           (!record_of(question) || !type_destructor(question->type));
}

static bool is_aggregate(const struct question *question)
{
    record_of(question);
    return type_is_aggregate(question->type);
}

static bool is_class(const struct question *question)
{
    if (question->type->kind != TYPE_RECORD)
        return false;
    const struct record *record = question->type->record;
    return !record->is_union && !(record->tag && record->tag->key->kind == TOKEN_UNION);
}

static bool is_union(const struct question *question)
{
    return question->type->kind == TYPE_RECORD && !is_class(question);
}

static bool is_enum(const struct question *question)
{
    return question->type->kind == TYPE_ENUM;
}

static bool is_same(const struct question *question)
{
    return question->type == question->types.items[1];
}

static bool is_base_of(const struct question *question)
{
    const struct type *derived = question->types.items[1];
    return is_class(question) && derived->kind == TYPE_RECORD &&
           (derived->record == question->type->record ||
            record_open(question->checker, derived->record, question->token)) &&
           type_base_distance(question->checker, derived, question->type) >= 0;
}

/* What std::declval gives for the type at `index`. */
static struct expression *declval(const struct question *question, uint32_t index)
{
    const struct type *type = question->types.items[index];
    if (type->kind != TYPE_VOID)
        type = type_reference(&question->checker->types, TYPE_RVALUE_REFERENCE, type);
    return expression_declval(question->checker, type, question->token);
}

/* An abstract class cannot be constructed. */
static bool is_abstract(const struct question *question, const struct type *type)
{
    type = type_element(type);
    return type->kind == TYPE_RECORD && type_complete(question->checker, type, question->token) &&
           record_pure_function(question->checker, type->record);
}

/* Each of these builds the expression that a trait tests. One that makes an object includes its
 * destruction. */

static struct expression *construction(const struct question *question)
{
    if (is_abstract(question, question->type))
        return expression_error(question->checker);
    struct expression_list arguments = {0};
    for (uint32_t i = 1; i < question->types.count; i++)
        ARRAY_PUSH(question->checker->arena, &arguments, declval(question, i));
    return expression_discarded(
        question->checker,
        initialise_direct(question->checker, question->type, arguments, question->token));
}

static struct expression *assignment(const struct question *question)
{
    return operator_binary(question->checker, TOKEN_ASSIGN, declval(question, 0),
                           declval(question, 1), question->token);
}

static struct expression *conversion(const struct question *question)
{
    const struct type *to = question->types.items[1];
    if (to->kind == TYPE_VOID && question->type->kind == TYPE_VOID)
        return expression_void(question->checker, question->token);
    if (is_abstract(question, to))
        return expression_error(question->checker);
    return expression_discarded(question->checker,
                                initialise_copy(question->checker, to, declval(question, 0)));
}

static struct expression *destruction(const struct question *question)
{
    struct checker *checker = question->checker;
    if (!type_complete(checker, question->type, question->token))
        return expression_error(checker);
    return expression_discarded(checker,
                                expression_declval(checker, question->type, question->token));
}

static bool is_not_trivial(const struct expression *node, void *context)
{
    (void)context;
    if (node->kind == EXPRESSION_CALL || node->kind == EXPRESSION_CONSTRUCT)
        return !node->call.function || !node->call.function->is_trivial;
    return node->kind == EXPRESSION_TEMPORARY && type_destructor(node->type);
}

/* A trait is either computed by `answer`, or tests the expression from `code` in a SFINAE
 * context. */
static const struct trait {
    const char *name;
    uint32_t operand_count; /* 0 for one or more */
    bool (*answer)(const struct question *question);
    struct expression *(*code)(const struct question *question);
    enum { IS_VALID, IS_NOTHROW, IS_TRIVIAL } demand; /* what the expression must be */
} traits[] = {
    {"__has_nothrow_assign", 1, .answer = has_nothrow_assignment},
    {"__has_nothrow_constructor", 1, .answer = has_nothrow_constructor},
    {"__has_nothrow_copy", 1, .answer = has_nothrow_copy},
    {"__has_trivial_assign", 1, .answer = has_trivial_assignment},
    {"__has_trivial_constructor", 1, .answer = has_trivial_constructor},
    {"__has_trivial_copy", 1, .answer = has_trivial_copy},
    {"__has_unique_object_representations", 1, .answer = has_unique_representations},
    {"__is_convertible_to", 2, .code = conversion},
    {"__is_destructible", 1, .code = destruction},
    {"__is_nothrow_destructible", 1, .code = destruction, IS_NOTHROW},
    {"__is_trivially_destructible", 1, .code = destruction, IS_TRIVIAL},
    {"__has_trivial_destructor", 1, .answer = has_trivial_destructor},
    {"__has_virtual_destructor", 1, .answer = has_virtual_destructor},
    {"__is_abstract", 1, .answer = has_pure_function},
    {"__is_aggregate", 1, .answer = is_aggregate},
    {"__is_assignable", 2, .code = assignment},
    {"__is_base_of", 2, .answer = is_base_of},
    {"__is_class", 1, .answer = is_class},
    {"__is_constructible", 0, .code = construction},
    {"__is_convertible", 2, .code = conversion},
    {"__is_empty", 1, .answer = is_empty},
    {"__is_enum", 1, .answer = is_enum},
    {"__is_final", 1, .answer = is_final},
    {"__is_literal_type", 1, .answer = is_literal},
    {"__is_nothrow_assignable", 2, .code = assignment, IS_NOTHROW},
    {"__is_nothrow_constructible", 0, .code = construction, IS_NOTHROW},
    {"__is_nothrow_convertible", 2, .code = conversion, IS_NOTHROW},
    {"__is_pod", 1, .answer = is_pod},
    {"__is_polymorphic", 1, .answer = is_polymorphic},
    {"__is_same", 2, .answer = is_same},
    {"__is_same_as", 2, .answer = is_same},
    {"__is_standard_layout", 1, .answer = is_standard_layout},
    {"__is_trivial", 1, .answer = is_trivial},
    {"__is_trivially_assignable", 2, .code = assignment, IS_TRIVIAL},
    {"__is_trivially_constructible", 0, .code = construction, IS_TRIVIAL},
    {"__is_trivially_copyable", 1, .answer = is_trivially_copyable},
    {"__is_union", 1, .answer = is_union},
};

static const struct trait *find_trait(const struct token *token)
{
    for (size_t i = 0; i < COUNT_OF(traits); i++) {
        if (token_is_word(token, traits[i].name))
            return &traits[i];
    }
    return NULL;
}

bool trait_is_named(const struct token *token)
{
    return find_trait(token);
}

const char *trait_name(size_t index)
{
    return index < COUNT_OF(traits) ? traits[index].name : NULL;
}

static bool code_is_valid(const struct trait *trait, const struct question *question)
{
    struct checker *checker = question->checker;
    /* Access is checked as if from outside any class or friend (C++17 [meta.unary.prop] 8). */
    struct scope *scope = scope_create(checker, SCOPE_BLOCK, checker->global);
    scope->in_template = true;
    struct context outer = checker_enter(checker, scope);
    checker->context.is_unevaluated = true;
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    const struct expression *code = trait->code(question);
    bool has_failed = error_trap_end_sfinae(checker, &trap) || expression_is_error(code);
    checker_leave(checker, outer);
    if (has_failed || trait->demand == IS_VALID)
        return !has_failed;
    return trait->demand == IS_NOTHROW
               ? !expression_may_throw(checker, code)
               : !expression_search(code, (struct search){.matches = is_not_trivial});
}

struct expression *check_trait(struct checker *checker, const struct token *name,
                               struct range operands)
{
    const struct trait *trait = find_trait(name);
    struct question question = {.checker = checker, .token = name};
    struct list_items items = list_split(checker, operands);
    ARRAY_FOR_EACH(item, &items) {
        struct context outer = checker_enter(checker, item->part.scope);
        ARRAY_PUSH(checker->arena, &question.types, check_type(checker, item->part.tokens));
        checker_leave(checker, outer);
        if (type_is_error(ARRAY_LAST(&question.types)))
            return expression_error(checker);
    }
    if (question.types.count == 0 ||
        (trait->operand_count && question.types.count != trait->operand_count))
        return expression_fail(checker, name, "'%s' is given the wrong number of types",
                               trait->name);
    question.type = question.types.items[0];
    return expression_integer(
        checker, type_basic(TYPE_BOOL),
        trait->answer ? trait->answer(&question) : code_is_valid(trait, &question), name);
}
