/* Reads and defines a flow's values.
 *
 * Blocks are skipped when no lanes are at them, so a definition need not dominate its uses. A value
 * that crosses blocks is therefore kept in variables, from which LLVM builds its own phis.
 */
#include "runtime/executor/native/write/writer.h"

struct llvm_value write_load_at(struct writer *writer, struct llvm_value pointer, u64 offset,
                                enum llvm_type type, u32 lanes, enum aliasing aliasing)
{
    return text_load(writer->text, EXPRESSION(writer, "(at a b)", pointer, NUMBER(writer, offset)),
                     type, lanes, aliasing);
}

void write_store_at(struct writer *writer, struct llvm_value pointer, u64 offset,
                    struct llvm_value value, enum aliasing aliasing)
{
    text_store(writer->text, EXPRESSION(writer, "(at a b)", pointer, NUMBER(writer, offset)), value,
               aliasing);
}

struct llvm_value write_unit(struct writer *writer)
{
    return EXPRESSION(writer, "(at a (mul (zext:i64 b) c))", MACHINE_FIELD(writer, units, TYPE_PTR),
                      writer->unit_number, NUMBER(writer, sizeof(struct simd_unit)));
}

void write_set_safepoint(struct writer *writer, struct llvm_value safepoint)
{
    write_store_at(writer, write_unit(writer), offsetof(struct simd_unit, safepoint),
                   text_typed(writer->text, safepoint, TYPE_I32), ALIAS_FRAME);
}

enum llvm_type type_of_width(enum width width, bool is_float)
{
    return width == WIDTH_PREDICATE ? TYPE_I1 : type_of_size(width / WARP_SIZE, is_float);
}

enum llvm_type write_type_of(const struct flow_value *value)
{
    return type_of_width(value->width, value->is_float && !value->shape.stride);
}

struct llvm_value write_as(struct writer *writer, struct llvm_value term, enum llvm_type type)
{
    return term.type == type ? term
                             : text_let(writer->text, type, term.lanes, "bitcast %T to %Y", term,
                                        (struct llvm_value){"", type, term.lanes});
}

static enum llvm_type integer_like(enum llvm_type type)
{
    return type_is_integer(type) ? type : type_of_size(type_bits(type) / 8, false);
}

/* ---- The interpreter's registers ---- */

static struct llvm_value rows_of(struct writer *writer, enum llvm_type type)
{
    return type == TYPE_I1        ? UNIT_FIELD(writer, predicates, TYPE_PTR)
           : type_bits(type) > 32 ? UNIT_FIELD(writer, longs, TYPE_PTR)
                                  : UNIT_FIELD(writer, words, TYPE_PTR);
}

static struct llvm_value first_lane_of(struct writer *writer)
{
    return writer->lanes == WARP_SIZE ? NUMBER(writer, 0)
                                      : UNIT_FIELD(writer, first_lane, TYPE_I32);
}

struct llvm_value write_read_register(struct writer *writer, struct register_place place,
                                      enum llvm_type type, u32 first, u32 lanes,
                                      enum aliasing aliasing)
{
    struct llvm_value rows =
        place.stride ? rows_of(writer, type) : MACHINE_FIELD(writer, registers, TYPE_PTR);
    if (type != TYPE_I1)
        return write_load_at(writer, rows, place.offset + first * type_bits(type) / 8, type, lanes,
                             aliasing);
    struct llvm_value word = write_load_at(writer, rows, place.offset, TYPE_I32, 0, aliasing);
    if (place.stride)
        word = EXPRESSION(writer, "(lshr a b)", word, first_lane_of(writer));
    return text_mask_of(writer->text, word, lanes);
}

void write_fill_register(struct writer *writer, struct register_place place,
                         const struct flow_value *value)
{
    if (!place.stride || place.offset == value->place.offset)
        return;
    enum llvm_type type = type_of_width(place.stride, false);
    struct llvm_value all =
        text_broadcast(writer->text, write_lanes(writer, value, type, true), writer->lanes);
    if (type == TYPE_I1)
        all = EXPRESSION(writer, "(shl (bits a) b)", all, first_lane_of(writer));
    write_store_at(writer, rows_of(writer, type), place.offset, all, ALIAS_ANY);
}

/* ---- Reading ---- */

static bool is_thread_index(const struct flow_value *value)
{
    const struct operation *operation = value->op->operation;
    return operation->opcode == OP_SPECIAL && special_is_thread_index(operation->detail.special) &&
           value->shape.kind != SHAPE_VARYING;
}

/* After a mispredicted branch, this is ready sooner than a load of it would be. */
static struct llvm_value compute_thread_index(struct writer *writer, u32 axis, u32 segment)
{
    const struct flow *flow = writer->flow;
    u32 units = (u32)round_up(flow->threads, flow->threads < WARP_SIZE ? flow->lanes : WARP_SIZE) /
                flow->lanes;
    u32 pitch = axis == 0 ? 1 : axis == 1 ? flow->block[0] : flow->block[0] * flow->block[1];
    struct llvm_value unit = writer->unit_number;
    if (flow->code->allows_fusion && flow->threads <= GANG_WARPS / 2 * WARP_SIZE)
        unit = EXPRESSION(writer, "(urem a b)", unit, NUMBER(writer, units));
    struct llvm_value index =
        EXPRESSION(writer, "(udiv (add (mul a b) c) d)", unit, NUMBER(writer, flow->lanes),
                   NUMBER(writer, segment * flow->segment_lanes), NUMBER(writer, pitch));
    return pitch * flow->block[axis] == flow->threads
               ? index
               : EXPRESSION(writer, "(urem a b)", index, NUMBER(writer, flow->block[axis]));
}

struct llvm_value write_base(struct writer *writer, const struct flow_value *value, u32 segment,
                             enum llvm_type type, bool is_exact)
{
    u32 part = segment % flow_parts(writer->flow, value);
    struct llvm_value term = writer->defined[value->number].of[part];
    if (value->origin == ORIGIN_CONSTANT)
        term = text_constant(writer->text, integer_like(type), value->bits);
    else if (value->origin == ORIGIN_LAUNCH && is_thread_index(value))
        term = compute_thread_index(writer, value->op->operation->detail.special - SPECIAL_THREAD_X,
                                    part);
    else if (value->origin == ORIGIN_LAUNCH)
        term = write_read_register(writer, value->place, type, part * writer->flow->segment_lanes,
                                   value->shape.kind == SHAPE_VARYING ? writer->lanes : 0,
                                   ALIAS_FIXED);
    else if (value->origin != ORIGIN_BLOCK && (value->block != writer->block || !term.name))
        term = text_get(writer->text, writer->variables[value->number].of[part]);
    if (value->is_raw && is_exact)
        term = EXPRESSION(writer, "f = (as:f32 a) (select (uno f f) 0x7fffffff (as:i32 f))", term);
    return write_as(writer, term, type);
}

struct llvm_value write_join_segments(struct writer *writer, const struct llvm_value *parts,
                                      u32 count)
{
    struct llvm_value segments[MOST_SEGMENTS];
    if (count == 1 && !parts->lanes)
        return *parts;
    for (u32 i = 0; i < flow_segments(writer->flow); i++)
        segments[i] = text_broadcast(writer->text, parts[i % count], writer->flow->segment_lanes);
    return text_concatenate(writer->text, segments, flow_segments(writer->flow));
}

struct llvm_value write_lanes(struct writer *writer, const struct flow_value *value,
                              enum llvm_type type, bool is_exact)
{
    struct lane_shape shape = value->shape;
    if (shape.kind == SHAPE_VARYING || shape_is_scalar(shape))
        return write_base(writer, value, 0, type, is_exact);

    struct parts bases;
    enum llvm_type own = shape.stride ? integer_like(type) : type;
    u32 count = flow_parts(writer->flow, value);
    for (u32 i = 0; i < count; i++)
        bases.of[i] = write_base(writer, value, i, own, is_exact);
    struct llvm_value all = write_join_segments(writer, bases.of, count);
    if (shape.stride)
        all = EXPRESSION(
            writer, "(add a b)", all,
            text_ramp(writer->text, own, writer->lanes, writer->flow->segment_lanes, shape.stride));
    return write_as(writer, all, type);
}

struct parts write_parts(struct writer *writer, const struct flow_value *value,
                         const struct flow_value *like, bool is_exact)
{
    struct parts parts = {0};
    enum llvm_type type = write_type_of(like);
    for (u32 i = 0; i < flow_parts(writer->flow, like); i++)
        parts.of[i] = like->shape.kind == SHAPE_VARYING
                          ? write_lanes(writer, value, type, is_exact)
                          : write_base(writer, value, i, type, is_exact);
    return parts;
}

/* ---- Writing ---- */

struct parts write_new_variables(struct writer *writer, const struct flow_value *value)
{
    struct parts variables = {0};
    for (u32 i = 0; i < flow_parts(writer->flow, value); i++)
        variables.of[i] = text_variable(writer->text, write_type_of(value),
                                        value->shape.kind == SHAPE_VARYING ? writer->lanes : 0);
    return variables;
}

void write_assign(struct writer *writer, const struct flow_value *value, struct parts parts,
                  const struct llvm_value *mask)
{
    for (u32 i = 0; i < flow_parts(writer->flow, value); i++) {
        struct llvm_value variable = writer->variables[value->number].of[i];
        struct llvm_value new = write_as(writer, parts.of[i], variable.type);
        if (mask)
            new =
                EXPRESSION(writer, "(select a b c)", *mask, new, text_get(writer->text, variable));
        text_set(writer->text, variable, new);
    }
}

void write_define(struct writer *writer, const struct flow_value *value, struct parts parts)
{
    if (value->shape.kind == SHAPE_VARYING)
        parts.of[0] = text_broadcast(writer->text, parts.of[0], writer->lanes);
    writer->defined[value->number] = parts;
    if (value->crosses_blocks)
        write_assign(writer, value, parts, value->is_blended ? &writer->mask : NULL);
}
