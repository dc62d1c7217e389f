/* Bit-fields. One is read and written through just the bytes that it touches, since another thread
 * may own the member beside it. Those bytes are accessed in aligned pieces. */
#include "frontend/lower/code/code.h"

struct piece {
    struct place place;
    const struct type *type;
    int position; /* of its lowest bit, counted from the field's */
};

static enum ir_type working_type(const struct field *field)
{
    return type_size(field->type) > sizeof(uint32_t) ? IR_I64 : IR_I32;
}

static uint32_t byte_count(const struct field *field)
{
    return (field->bit_offset + field->bit_width + 7) / 8;
}

static struct piece piece_at(struct emitter *emitter, struct place place, uint32_t offset)
{
    static const enum type_kind kinds[] = {[1] = TYPE_UNSIGNED_CHAR,
                                           [2] = TYPE_UNSIGNED_SHORT,
                                           [4] = TYPE_UNSIGNED,
                                           [8] = TYPE_UNSIGNED_LONG};
    const struct field *field = place.bit_field;
    int128_refuse(emitter, field->type);
    struct place start = place_at(emitter, place, offset);
    uint32_t size = ir_type_size(working_type(field));
    while (size > start.alignment || size > byte_count(field) - offset)
        size /= 2;
    return (struct piece){start, type_basic(kinds[size]), (int)(8 * offset - field->bit_offset)};
}

static struct ir_value *apply(struct emitter *emitter, enum ir_opcode opcode,
                              struct ir_value *value, uint64_t operand)
{
    return emit_folded(emitter, ir_build_with_constant(&emitter->builder, opcode, value, operand));
}

static struct ir_value *shift_up(struct emitter *emitter, struct ir_value *value, int distance)
{
    if (distance == 0)
        return value;
    return distance > 0 ? apply(emitter, IR_SHL, value, distance)
                        : apply(emitter, IR_USHR, value, -distance);
}

static struct ir_value *resize(struct emitter *emitter, enum ir_type type, struct ir_value *value)
{
    return emit_folded(emitter, ir_build_resize(&emitter->builder, type, value, false));
}

/* The field's value, from a word that has it in its lowest bits. */
static struct ir_value *extend(struct emitter *emitter, const struct field *field,
                               struct ir_value *word)
{
    unsigned bits = ir_type_bits(word->type);
    unsigned unused = field->bit_width < bits ? bits - field->bit_width : 0;
    word = type_is_signed(field->type)
               ? apply(emitter, IR_SSHR, apply(emitter, IR_SHL, word, unused), unused)
               : apply(emitter, IR_AND, word, ir_type_mask(word->type) >> unused);
    return emit_from_stored(emitter, resize(emitter, lower_stored_type(field->type), word),
                            field->type);
}

struct ir_value *bit_field_load(struct emitter *emitter, struct place place)
{
    const struct field *field = place.bit_field;
    struct ir_value *word = emit_constant(emitter, working_type(field), 0);
    for (uint32_t offset = 0; offset < byte_count(field);) {
        struct piece piece = piece_at(emitter, place, offset);
        struct ir_value *bits = emit_load(emitter, piece.place, piece.type);
        bits = shift_up(emitter, resize(emitter, word->type, bits), piece.position);
        word = offset ? ir_build_binary(&emitter->builder, IR_OR, word, bits) : bits;
        offset += type_size(piece.type);
    }
    return extend(emitter, field, word);
}

struct ir_value *bit_field_store(struct emitter *emitter, struct place place,
                                 struct ir_value *value)
{
    const struct field *field = place.bit_field;
    struct ir_value *word = resize(emitter, working_type(field), value);
    uint64_t ones = field->bit_width < 64 ? (UINT64_C(1) << field->bit_width) - 1 : UINT64_MAX;
    for (uint32_t offset = 0; offset < byte_count(field);) {
        struct piece piece = piece_at(emitter, place, offset);
        enum ir_type type = lower_type(piece.type);
        uint64_t mask = piece.position >= 64 ? 0
                        : piece.position > 0 ? ones >> piece.position
                                             : ones << -piece.position;
        struct ir_value *bits = resize(emitter, type, shift_up(emitter, word, -piece.position));
        if (~mask & ir_type_mask(type)) {
            struct ir_value *others =
                apply(emitter, IR_AND, emit_load(emitter, piece.place, piece.type), ~mask);
            bits = ir_build_binary(&emitter->builder, IR_OR, others,
                                   apply(emitter, IR_AND, bits, mask));
        }
        emit_store(emitter, piece.place, piece.type, bits);
        offset += type_size(piece.type);
    }
    return extend(emitter, field, word);
}
