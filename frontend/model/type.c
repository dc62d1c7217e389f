/* Types are hash-consed: a new one is looked up by its bytes, which hold the addresses of its
 * parts. That makes "the same type" one comparison, and a list of template arguments a key. */
#include "frontend/model/entity.h"

#include <string.h>

static const struct type basic_types[BASIC_TYPE_COUNT] = {
#define BASIC_TYPE(id, spelling, size, is_signed, code)                                            \
    [TYPE_##id] = {.kind = TYPE_##id,                                                              \
                   .is_dependent = TYPE_##id >= TYPE_AUTO,                                         \
                   .unqualified = &basic_types[TYPE_##id]},
#include "frontend/model/types.def"
#undef BASIC_TYPE
};

static const struct {
    uint8_t size;
    bool is_signed;
} basic_facts[BASIC_TYPE_COUNT] = {
#define BASIC_TYPE(id, spelling, size, is_signed, code) [TYPE_##id] = {size, is_signed},
#include "frontend/model/types.def"
#undef BASIC_TYPE
};

const struct type *type_basic(enum type_kind kind)
{
    return &basic_types[kind];
}

static bool is_dependent_kind(enum type_kind kind)
{
    return kind == TYPE_AUTO || kind == TYPE_DECLTYPE_AUTO || kind == TYPE_UNDEDUCED ||
           kind == TYPE_PARAMETER || kind == TYPE_SPECIALISATION;
}

const struct type *type_intern(struct type_table *table, struct type model)
{
    if (model.kind == TYPE_ERROR || (model.target && type_is_error(model.target)))
        return type_basic(TYPE_ERROR);
    if (type_is_basic(&model) && model.qualifiers == 0 && !model.arguments)
        return type_basic(model.kind);
    if (model.kind == TYPE_ARRAY)
        model.qualifiers = model.target->qualifiers;
    model.is_dependent = is_dependent_kind(model.kind) ||
                         (model.kind == TYPE_FUNCTION && model.exceptions >= THROWS_UNDEDUCED) ||
                         (model.target && model.target->is_dependent) ||
                         (model.arguments && model.arguments->is_dependent);

    const size_t key_size = offsetof(struct type, unqualified);
    struct type *type = table_find(&table->types, &model, key_size);
    if (type)
        return type;
    type = arena_copy(table->arena, &model, sizeof model);
    *table_slot(table->arena, &table->types, type, key_size) = type;
    type->unqualified = type;
    if (model.qualifiers) {
        model.qualifiers = 0;
        if (model.kind == TYPE_ARRAY)
            model.target = model.target->unqualified;
        type->unqualified = type_intern(table, model);
    }
    return type;
}

bool argument_is_dependent(const struct template_argument *argument)
{
    switch (argument->kind) {
    case ARGUMENT_TYPE:
        return argument->type->is_dependent;
    case ARGUMENT_PACK:
        return argument->pack->is_dependent;
    case ARGUMENT_PARAMETER:
    case ARGUMENT_UNDEDUCED:
        return true;
    case ARGUMENT_NONE:
    case ARGUMENT_VALUE:
    case ARGUMENT_TEMPLATE:
        break;
    }
    return false;
}

double argument_floating(const struct template_argument *argument)
{
    double value;
    memcpy(&value, &argument->value, sizeof value);
    return value;
}

bool arguments_equal(const struct template_argument *a, const struct template_argument *b)
{
    return a->kind == b->kind && a->value == b->value && a->pack == b->pack &&
           (a->kind != ARGUMENT_TYPE || a->type == b->type);
}

const struct argument_list *argument_list(struct type_table *table,
                                          const struct template_argument *items, uint32_t count)
{
    static const struct argument_list empty = {0};
    if (count == 0)
        return &empty;
    size_t size = count * sizeof *items;
    struct argument_list *list = table_find(&table->lists, items, size);
    if (!list) {
        list = ARENA_NEW(table->arena, struct argument_list);
        list->count = count;
        list->items = arena_copy(table->arena, items, size);
        for (uint32_t i = 0; i < count; i++)
            list->is_dependent |= argument_is_dependent(&items[i]);
        *table_slot(table->arena, &table->lists, list->items, size) = list;
    }
    return list;
}

const struct type *type_pointer(struct type_table *table, const struct type *target)
{
    return type_intern(table, (struct type){.kind = TYPE_POINTER, .target = target});
}

const struct type *type_member_pointer(struct type_table *table, const struct type *owner,
                                       const struct type *target)
{
    struct template_argument class = {ARGUMENT_TYPE, .type = owner->unqualified};
    return type_is_error(owner)
               ? owner
               : type_intern(table, (struct type){.kind = TYPE_MEMBER_POINTER,
                                                  .target = target,
                                                  .arguments = argument_list(table, &class, 1)});
}

const struct type *type_reference(struct type_table *table, enum type_kind kind,
                                  const struct type *target)
{
    if (target->kind == TYPE_LVALUE_REFERENCE)
        return target;
    return type_intern(table, (struct type){.kind = kind, .target = type_referred(target)});
}

const struct type *type_array(struct type_table *table, const struct type *element, uint64_t length)
{
    return type_intern(table,
                       (struct type){.kind = TYPE_ARRAY, .target = element, .length = length});
}

const struct type *type_function(struct type_table *table, const struct type *result,
                                 const struct type *const *parameters, uint32_t count)
{
    struct template_argument *items =
        ARENA_NEW_ARRAY(table->arena, struct template_argument, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (struct template_argument){.kind = ARGUMENT_TYPE, .type = parameters[i]};
    return type_intern(table, (struct type){.kind = TYPE_FUNCTION,
                                            .target = result,
                                            .arguments = argument_list(table, items, count)});
}

const struct type *type_with_target(struct type_table *table, const struct type *type,
                                    const struct type *target)
{
    if (type_is_reference(type))
        return type_reference(table, type->kind, target);
    struct type model = *type;
    model.target = target;
    return type_intern(table, model);
}

const struct type *type_with_qualifiers(struct type_table *table, const struct type *type,
                                        unsigned qualifiers)
{
    if (qualifiers == type->qualifiers || type_is_reference(type) || type->kind == TYPE_FUNCTION)
        return type;
    if (type->kind == TYPE_ARRAY)
        return type_with_target(table, type, type_with_qualifiers(table, type->target, qualifiers));
    struct type model = *type;
    model.qualifiers = (uint8_t)qualifiers;
    return type_intern(table, model);
}

const struct type *type_qualified(struct type_table *table, const struct type *type, unsigned added)
{
    return type_with_qualifiers(table, type, type->qualifiers | added);
}

const struct type *type_decayed(struct type_table *table, const struct type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type_pointer(table, type->target);
    return type->kind == TYPE_FUNCTION ? type_pointer(table, type) : type->unqualified;
}

const struct type *type_stored(struct type_table *table, const struct type *type)
{
    return type_is_reference(type) ? type_pointer(table, type->target) : type;
}

const struct type *type_element(const struct type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->target;
    return type;
}

const struct type *type_underlying(const struct type *type)
{
    return type->kind == TYPE_ENUM ? type->enumeration->underlying : type->unqualified;
}

uint64_t type_size(const struct type *type)
{
    type = type_underlying(type);
    if (type->kind == TYPE_ARRAY)
        return type->length == UNKNOWN_LENGTH ? 0 : type->length * type_size(type->target);
    if (type->kind == TYPE_RECORD)
        return type->record->size;
    if (type->kind == TYPE_MEMBER_POINTER && !type_is_member_offset(type))
        return 2 * sizeof(uint64_t); /* as on the host; we use only the first word */
    return type_is_basic(type) ? basic_facts[type->kind].size : sizeof(uint64_t);
}

uint32_t type_alignment(const struct type *type)
{
    type = type_element(type);
    if (type->kind == TYPE_MEMBER_POINTER)
        return sizeof(uint64_t);
    uint64_t alignment = type->kind == TYPE_RECORD ? type->record->alignment : type_size(type);
    return alignment ? (uint32_t)alignment : 1;
}

bool type_loses_noexcept(const struct type *from, const struct type *to)
{
    return from->kind == TYPE_FUNCTION && to->kind == TYPE_FUNCTION &&
           from->exceptions == THROWS_NOTHING && to->exceptions == THROWS_ANYTHING &&
           from->target == to->target && from->arguments == to->arguments &&
           from->is_variadic == to->is_variadic && from->this_qualifiers == to->this_qualifiers;
}

bool type_is_signed(const struct type *type)
{
    type = type_underlying(type);
    return type_is_basic(type) && basic_facts[type->kind].is_signed;
}

bool type_is_scoped_enum(const struct type *type)
{
    return type->kind == TYPE_ENUM && type->enumeration->is_scoped;
}

bool type_holds_member_offset(const struct type *type)
{
    type = type_element(type);
    return type->kind == TYPE_RECORD ? type->record->holds_member_offset
                                     : type_is_member_offset(type);
}

uint64_t type_wrap(const struct type *type, uint64_t bits)
{
    uint64_t size = type_size(type);
    if (size == 0 || size >= sizeof bits)
        return bits;
    unsigned unused = 64 - 8 * (unsigned)size;
    return type_is_signed(type) ? (uint64_t)((int64_t)(bits << unused) >> unused)
                                : bits << unused >> unused;
}
