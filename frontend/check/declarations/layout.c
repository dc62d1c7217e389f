/* Class layout: the offsets of bases and fields. The host and the device exchange objects as bytes,
 * so this must be exactly what g++ does: the Itanium C++ ABI, section 2.4, and for bit-fields the
 * System V ABI.
 *
 * The vtable pointer, or the primary base, which has one, comes first. An empty base takes no room
 * (the empty base optimisation), unless two objects of one type would then share an address.
 */
#include "frontend/check/declarations/declarations.h"

enum { POINTER_SIZE = 8 };

struct empty_part {
    const struct record *record;
    uint64_t offset;
};

struct layout {
    struct checker *checker;
    struct record *record;
    uint64_t next_bit;
    uint32_t packing; /* the largest alignment that `#pragma pack` allows, or 0 */
    ARRAY(struct empty_part) empty_parts;
    uint64_t empty_end; /* they all start before this offset */
};

static uint64_t round_up(uint64_t value, uint64_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/* Whether an empty class inside `type`, placed at `offset`, would share its address with another of
 * the same type. If `is_placed`, those empty classes are noted for later parts to avoid. */
static bool visit_empty_parts(struct layout *layout, const struct type *type, uint64_t offset,
                              bool is_placed)
{
    type = type_element(type);
    if (type->kind != TYPE_RECORD || (!is_placed && offset >= layout->empty_end))
        return false;
    const struct record *record = type->record;
    bool collides = false;
    ARRAY_FOR_EACH(part, &layout->empty_parts)
        collides |= part->record == record && part->offset == offset;
    if (is_placed && record->is_empty) {
        ARRAY_PUSH(layout->checker->arena, &layout->empty_parts,
                   (struct empty_part){record, offset});
        layout->empty_end = offset < layout->empty_end ? layout->empty_end : offset + 1;
    }
    ARRAY_FOR_EACH(base, &record->bases)
        collides |= visit_empty_parts(layout, base->record->type, offset + base->offset, is_placed);
    ARRAY_FOR_EACH(field, &record->fields)
        collides |= visit_empty_parts(layout, (*field)->type, offset + (*field)->offset, is_placed);
    return collides;
}

static uint64_t first_free_offset(struct layout *layout, const struct type *type,
                                  uint32_t alignment)
{
    uint64_t offset = round_up(round_up(layout->next_bit, 8) / 8, alignment);
    while (visit_empty_parts(layout, type, offset, false))
        offset += alignment;
    return offset;
}

static void occupy(struct layout *layout, uint64_t end, uint32_t alignment)
{
    struct record *record = layout->record;
    record->size = end > record->size ? end : record->size;
    record->alignment = alignment > record->alignment ? alignment : record->alignment;
}

static uint32_t limit_alignment(const struct layout *layout, uint32_t alignment)
{
    return layout->packing && layout->packing < alignment ? layout->packing : alignment;
}

static void place_base(struct layout *layout, struct base *base)
{
    const struct record *part = base->record;
    uint32_t alignment = limit_alignment(layout, part->alignment);
    bool fits_at_start = part->is_empty && !visit_empty_parts(layout, part->type, 0, false);
    base->offset = fits_at_start ? 0 : first_free_offset(layout, part->type, alignment);
    visit_empty_parts(layout, part->type, base->offset, true);

    uint64_t size = part->is_empty || part->is_pod ? part->size : part->data_size;
    if (!part->is_empty)
        layout->next_bit = 8 * (base->offset + size);
    occupy(layout, base->offset + size, alignment);
    layout->record->is_empty &= part->is_empty;
    layout->record->holds_member_offset |= part->holds_member_offset;
}

static void place_bit_field(struct layout *layout, struct field *field, uint32_t alignment,
                            bool is_packed)
{
    uint64_t unit = 8 * type_size(field->type), bit = layout->next_bit;
    if (field->bit_width == 0 || (!is_packed && bit % unit + field->bit_width > unit))
        bit = round_up(bit, unit);
    field->offset = bit / 8;
    field->bit_offset = bit % 8;
    layout->next_bit = bit + field->bit_width;
    occupy(layout, round_up(layout->next_bit, 8) / 8, field->name ? alignment : 1);
}

static void place_field(struct layout *layout, struct field *field)
{
    struct record *record = layout->record;
    const struct type *type = type_stored(&layout->checker->types, field->type);
    bool is_packed = record->attributes.is_packed || field->attributes.is_packed;
    uint32_t alignment = is_packed ? 1 : type_alignment(type);
    if (field->attributes.alignment > alignment)
        alignment = field->attributes.alignment;
    alignment = limit_alignment(layout, alignment);

    if (!record->is_union || field == record->fields.items[0])
        record->holds_member_offset |= type_holds_member_offset(type);
    if (record->is_union)
        layout->next_bit = 0;
    if (field->attributes.may_overlap &&
        type->kind == TYPE_RECORD) { /* [[no_unique_address]]: placed like a base */
        struct base as_base = {.record = type->record};
        place_base(layout, &as_base);
        field->offset = as_base.offset;
        return;
    }
    record->is_empty &= field->is_bit_field && field->bit_width == 0;
    if (field->is_bit_field) {
        place_bit_field(layout, field, alignment, is_packed || layout->packing);
        return;
    }
    field->offset = first_free_offset(layout, type, alignment);
    layout->next_bit = 8 * (field->offset + type_size(type));
    occupy(layout, layout->next_bit / 8, alignment);
}

void record_lay_out(struct checker *checker, struct record *record)
{
    struct layout layout = {.checker = checker,
                            .record = record,
                            .packing = record->tag ? record->tag->body->packing : 0};
    record->alignment = record->attributes.alignment ? record->attributes.alignment : 1;
    record->is_empty = !record->is_polymorphic;

    struct base *primary = NULL;
    ARRAY_FOR_EACH(base, &record->bases) {
        if (!primary && base->record->is_polymorphic)
            primary = base;
    }
    if (primary) {
        place_base(&layout, primary);
    } else if (record->is_polymorphic) {
        layout.next_bit = 8 * POINTER_SIZE;
        occupy(&layout, POINTER_SIZE,
               record->attributes.is_packed ? 1 : limit_alignment(&layout, POINTER_SIZE));
    }
    ARRAY_FOR_EACH(base, &record->bases) {
        if (base != primary)
            place_base(&layout, base);
    }
    ARRAY_FOR_EACH(field, &record->fields)
        place_field(&layout, *field);

    if (record->size > LARGEST_OBJECT)
        report_error(checker, record->token, "this class is too large");
    record->data_size = record->size;
    record->size =
        round_up(record->size == 0 && record->is_empty ? 1 : record->size, record->alignment);
}
