/* Aggregate initialisation: of arrays, and of classes with nothing but public data
 * (C++17 [dcl.init.aggr]). Inner braces may be left out (brace elision), so one cursor supplies the
 * items at every depth of the type:
 *
 *     struct { int a[2], b; } s = {1, 2, 3};      a[0] = 1, a[1] = 2, b = 3
 *
 * C's designators, `.b = 3` and `[1] = 2`, move to another part.
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

struct cursor {
    struct checker *checker;
    struct expression_list items;
    uint32_t next;
    bool has_failed;
    bool may_narrow; /* the list was written in parentheses */
};

static struct expression *read_aggregate(struct cursor *cursor, const struct type *type,
                                         bool has_braces, const struct token *token);

static struct expression *fail(struct cursor *cursor)
{
    cursor->has_failed = true;
    cursor->next = cursor->items.count;
    return expression_error(cursor->checker);
}

/* The next item, unless the list has ended or a designator leads out of an unbraced part. */
static struct expression *peek(const struct cursor *cursor, bool has_braces)
{
    struct expression *item =
        cursor->next < cursor->items.count ? cursor->items.items[cursor->next] : NULL;
    return item && (has_braces || item->kind != EXPRESSION_DESIGNATED) ? item : NULL;
}

static struct expression *read_part(struct cursor *cursor, const struct type *type)
{
    struct checker *checker = cursor->checker;
    struct expression **item = &cursor->items.items[cursor->next];
    if ((*item)->kind == EXPRESSION_DESIGNATED)
        *item = (*item)->designated.value;
    bool omits_braces = (*item)->kind != EXPRESSION_BRACES && type_is_aggregate(type) &&
                        !string_initialises(type, *item) &&
                        !conversion_exists(checker, *item, type);
    uint32_t start = cursor->next;
    if (omits_braces) {
        struct expression *value = read_aggregate(cursor, type->unqualified, false, (*item)->token);
        if (cursor->next > start)
            return value;
    }
    cursor->next++;
    struct expression *value =
        (cursor->may_narrow ? initialise_copy : initialise_item)(checker, type, *item);
    return expression_is_error(value) ? fail(cursor) : value;
}

/* The initial value of an element that has no item in the list; NULL if zeros will do. */
static struct expression *absent_value(struct cursor *cursor, const struct type *type,
                                       const struct token *token)
{
    struct checker *checker = cursor->checker;
    if (type_element(type)->kind != TYPE_RECORD && !type_is_reference(type))
        return NULL;
    struct expression *empty =
        expression_new(checker, EXPRESSION_BRACES, type_basic(TYPE_BRACES), token);
    struct expression *value = type_is_reference(type)
                                   ? initialise_direct(checker, type, empty->list, token)
                                   : initialise_list(checker, type, empty, false);
    if (expression_is_error(value))
        return fail(cursor);
    return value->kind == EXPRESSION_ZERO || value->kind == EXPRESSION_NOTHING ? NULL : value;
}

static struct expression *finish(const struct cursor *cursor, struct expression *whole,
                                 bool has_gaps)
{
    struct checker *checker = cursor->checker;
    if (cursor->has_failed)
        return expression_error(checker);
    if (!has_gaps)
        return whole;
    struct expression *zero = expression_new(checker, EXPRESSION_ZERO, whole->type, whole->token);
    struct expression given = *whole;
    whole->aggregate.elements = zero->aggregate.elements;
    ARRAY_PUSH(checker->arena, &whole->aggregate.elements, (struct element){.value = zero});
    ARRAY_FOR_EACH(element, &given.aggregate.elements)
        ARRAY_PUSH(checker->arena, &whole->aggregate.elements, *element);
    return given.aggregate.elements.count > 0 ? whole : zero;
}

static struct expression *read_array(struct cursor *cursor, const struct type *type,
                                     bool has_braces, const struct token *token)
{
    struct checker *checker = cursor->checker;
    struct expression *array = expression_new(checker, EXPRESSION_AGGREGATE, type, token);
    uint64_t index = 0, end = 0, stride = type_size(type->target);
    bool has_gaps = false;
    for (struct expression *item; (item = peek(cursor, has_braces)); index++) {
        if (item->kind == EXPRESSION_DESIGNATED) {
            if (!item->designated.index)
                report_error(checker, item->token, "an array has no members to name");
            if (!item->designated.index ||
                !expression_integer_constant(checker, item->designated.index, &index))
                return fail(cursor);
            has_gaps = true;
        }
        if (index >= type->length || (int64_t)index < 0)
            break;
        ARRAY_PUSH(checker->arena, &array->aggregate.elements,
                   (struct element){index * stride, NULL, read_part(cursor, type->target)});
        end = index >= end ? index + 1 : end;
    }
    if (type->length == UNKNOWN_LENGTH)
        array->type = type_array(&checker->types, type->target, end);

    uint64_t absent_count = array->type->length - end;
    struct expression *absent =
        absent_count > 0 || has_gaps ? absent_value(cursor, type->target, token) : NULL;
    if (absent && has_gaps) {
        report_unsupported(checker, token, "designators are not supported for an array of '%s'",
                           checker_spell(checker, type->target));
        return fail(cursor);
    }
    if (absent)
        ARRAY_PUSH(
            checker->arena, &array->aggregate.elements,
            (struct element){
                end * stride, NULL,
                initialise_each(checker, type_array(&checker->types, type->target, absent_count),
                                expression_size(checker, absent_count, token), absent)});
    return finish(cursor, array, has_gaps || (absent_count > 0 && !absent));
}

struct part {
    const struct type *type;
    struct element element;
};

struct part_list ARRAY_OF(struct part);

static struct part_list parts_of(struct checker *checker, const struct record *record)
{
    struct part_list parts = {0};
    ARRAY_FOR_EACH(base, &record->bases)
        ARRAY_PUSH(checker->arena, &parts,
                   (struct part){base->record->type, {.offset = base->offset}});
    ARRAY_FOR_EACH(field, &record->fields) {
        if (((*field)->name || !(*field)->is_bit_field) &&
            (!type_is_unsized((*field)->type) || record->type == checker->context.flexible))
            ARRAY_PUSH(checker->arena, &parts,
                       (struct part){(*field)->type, {(*field)->offset, .field = *field}});
    }
    return parts;
}

/* The part that the designator at the cursor names, or the count after an error. A member of an
 * anonymous union gets braces of its own: `.x = 1` becomes `{.x = 1}`. */
static uint32_t find_designated(struct cursor *cursor, struct part_list parts,
                                const struct type *type)
{
    struct checker *checker = cursor->checker;
    struct expression **item = &cursor->items.items[cursor->next];
    const struct token *name = (*item)->designated.field;
    for (uint32_t i = 0; name && i < parts.count; i++) {
        const struct field *field = parts.items[i].element.field;
        if (field && field->name == name->name)
            return i;
        if (!field || field->name ||
            lookup_member(checker, field->type->record, name->name).count == 0)
            continue;
        struct expression *braces =
            expression_new(checker, EXPRESSION_BRACES, type_basic(TYPE_BRACES), name);
        for (uint32_t j = cursor->next; j < cursor->items.count; j++) {
            struct expression *other = cursor->items.items[j];
            if (other->kind != EXPRESSION_DESIGNATED || !other->designated.field ||
                lookup_member(checker, field->type->record, other->designated.field->name).count ==
                    0)
                break;
            ARRAY_PUSH(checker->arena, &braces->list, other);
        }
        cursor->next += braces->list.count - 1;
        cursor->items.items[cursor->next] = braces;
        return i;
    }
    report_error(checker, (*item)->token, "'%s' has no member named '%s'",
                 checker_spell(checker, type), token_spelling((*item)->token));
    fail(cursor);
    return parts.count;
}

static struct expression *read_record(struct cursor *cursor, const struct type *type,
                                      bool has_braces, const struct token *token)
{
    struct checker *checker = cursor->checker;
    const struct record *record = type->record;
    struct part_list parts = parts_of(checker, record);
    uint32_t index = 0;
    bool has_item = false;
    for (struct expression *item; (item = peek(cursor, has_braces)); has_item = true) {
        if (item->kind == EXPRESSION_DESIGNATED)
            index = find_designated(cursor, parts, type);
        if (index >= parts.count)
            break;
        parts.items[index].element.value = read_part(cursor, parts.items[index].type);
        index = record->is_union ? parts.count : index + 1;
    }

    struct expression *object = expression_new(checker, EXPRESSION_AGGREGATE, type, token);
    bool has_gaps = record->is_union;
    ARRAY_FOR_EACH(part, &parts) {
        struct element element = part->element;
        if (!element.value && element.field && element.field->written &&
            !(record->is_union && has_item)) {
            if (!object->aggregate.this)
                object->aggregate.this =
                    variable_create(checker, NULL, type_pointer(&checker->types, type), token);
            element.value = initialise_field(checker, element.field, object->aggregate.this);
            cursor->has_failed |= expression_is_error(element.value);
        } else if (!element.value && !record->is_union && !type_is_unsized(part->type)) {
            element.value = absent_value(cursor, part->type, token);
        }
        has_gaps |= !element.value || (element.field && element.field->is_bit_field);
        if (element.value)
            ARRAY_PUSH(checker->arena, &object->aggregate.elements, element);
    }
    return finish(cursor, object, has_gaps && !record->is_empty);
}

static struct expression *read_aggregate(struct cursor *cursor, const struct type *type,
                                         bool has_braces, const struct token *token)
{
    return type->kind == TYPE_ARRAY ? read_array(cursor, type, has_braces, token)
                                    : read_record(cursor, type, has_braces, token);
}

struct expression *initialise_aggregate(struct checker *checker, const struct type *type,
                                        struct expression *braces)
{
    /* The items are rewritten as they are read, and the list may be tried against several types. */
    struct cursor cursor = {checker, .items = braces->list,
                            .may_narrow = braces->token->kind != TOKEN_LEFT_BRACE};
    cursor.items.items = arena_copy(checker->arena, braces->list.items,
                                    braces->list.count * sizeof *braces->list.items);
    struct expression *value = read_aggregate(&cursor, type->unqualified, true, braces->token);
    if (cursor.next < cursor.items.count)
        return expression_fail(checker, cursor.items.items[cursor.next]->token,
                               "too many values for '%s'", checker_spell(checker, type));
    return value;
}
