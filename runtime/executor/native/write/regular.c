/* Regular loads and stores: one scalar check for each segment, and then whole vectors move.
 *
 * The check covers inactive lanes too, so a load needs no mask. At the edge of memory it may fail
 * although all active lanes are in bounds, and the interpreter then does the access. */
#include "runtime/executor/native/write/writer.h"

enum { CACHE_LINE = 64, PREFETCH_DISTANCE = 4, PREFETCHED_BYTES = 2048 };

/* Addresses keep their stride only while their 32-bit index does not overflow. */
static struct llvm_value stays_affine(struct writer *writer, const struct flow_op *op,
                                      struct llvm_value shifted, s64 stride)
{
    const struct memory_access *access = &op->operation->detail.access;
    s64 least = op->access.least_shift;
    s64 rise = stride * (writer->flow->segment_lanes - 1) + op->access.most_shift - least;
    bool is_signed = access->index_kind == INDEX_S32;
    if (!rise || access->index_kind == INDEX_64 || access->space == PTX_SHARED)
        return text_constant(writer->text, TYPE_I1, true);
    return EXPRESSION(writer, is_signed ? "(sle (add a b) c)" : "(ule (add a b) c)", shifted,
                      NUMBER(writer, least),
                      NUMBER(writer, (is_signed ? INT32_MAX : UINT32_MAX) - rise));
}

static struct parts reach_indices(struct writer *writer, const struct flow_op *op,
                                  const struct parts *bases, u32 count, s64 stride,
                                  struct llvm_label otherwise, enum odds odds)
{
    struct valid_indices range = write_valid_indices(writer, op);
    if (stride && !op->access.is_regular)
        range.count = EXPRESSION(writer, "(usub.sat a b)", range.count,
                                 NUMBER(writer, stride * (writer->flow->segment_lanes - 1)));
    struct parts pointers = {0};
    for (u32 i = 0; i < count; i++) {
        struct llvm_value shifted = write_shifted(writer, op, bases->of[i]);
        text_require(writer->text,
                     EXPRESSION(writer, "(ult (sub a b) c)", shifted, range.first, range.count),
                     otherwise, odds);
        pointers.of[i] =
            EXPRESSION(writer, "(at (at a b) c)", range.host, write_scaled(writer, op, shifted),
                       NUMBER(writer, op->access.lowest));
    }
    return pointers;
}

struct parts write_reach(struct writer *writer, const struct flow_op *op, const struct parts *bases,
                         u32 count, s64 stride, struct llvm_label otherwise, enum odds odds)
{
    if (write_has_index_cache(op, op->access.region))
        return reach_indices(writer, op, bases, count, stride, otherwise, odds);
    struct bounds bounds = write_bounds(writer, op, op->access.region);
    u32 span = flow_span_of(writer->flow, op, (u32)stride * op->operation->detail.access.scale);
    s64 lowest = op->access.lowest;
    struct parts pointers = {0};
    for (u32 i = 0; i < count; i++) {
        struct llvm_value shifted = write_shifted(writer, op, bases->of[i]);
        struct llvm_value position = write_position(writer, op, &bounds, shifted, lowest);
        text_require(writer->text,
                     EXPRESSION(writer, "(and a b)", stays_affine(writer, op, shifted, stride),
                                write_fits(writer, op, &bounds, position, lowest, span)),
                     otherwise, odds);
        pointers.of[i] = EXPRESSION(writer, "(at a (resize:i64 b))", bounds.host, position);
    }
    return pointers;
}

static void prefetch_at(struct llvm_text *text, struct llvm_value pointer)
{
    struct llvm_value arguments[] = {pointer, text_constant(text, TYPE_I32, 0),
                                     text_constant(text, TYPE_I32, 2),
                                     text_constant(text, TYPE_I32, 1)};
    text_call(text, TYPE_NUMBER, 0, "prefetch.p0", arguments, COUNT_OF(arguments));
}

/* Stride prefetching: an access will probably advance as it last did for this unit. The hardware's
 * prefetcher misses that, since other units run in between. */
static void prefetch(struct writer *writer, const struct flow_op *op, const struct parts *pointers,
                     u32 count)
{
    struct llvm_text *text = writer->text;
    struct llvm_value now = text_let(text, TYPE_I64, 0, "ptrtoint %T to i64", pointers->of[0]);
    struct llvm_value last = write_load_at(writer, UNIT_FIELD(writer, frame, TYPE_PTR),
                                           op->access.history, TYPE_I64, 0, ALIAS_FRAME);
    write_store_at(writer, UNIT_FIELD(writer, frame, TYPE_PTR), op->access.history, now,
                   ALIAS_FRAME);
    struct llvm_value ahead =
        EXPRESS(text, "(mul (sub a b) c)", now, last, NUMBER(writer, PREFETCH_DISTANCE));
    for (u32 i = 0; i < count; i++) {
        for (u32 line = 0; line < op->access.pitch * writer->flow->segment_lanes;
             line += CACHE_LINE)
            prefetch_at(text, EXPRESS(text, "(at a (add b c))", pointers->of[i], ahead,
                                      NUMBER(writer, (s64)line - op->access.lowest)));
    }
}

static struct parts reach_regularly(struct writer *writer, const struct flow_op *op,
                                    struct llvm_label otherwise)
{
    const struct flow_value *index = op->sources[INDEX];
    u32 count = flow_parts(writer->flow, index);
    struct parts bases = {0};
    for (u32 i = 0; i < count; i++)
        bases.of[i] = write_base(writer, index, i, write_index_type(op), true);
    struct parts pointers =
        write_reach(writer, op, &bases, count, index->shape.stride, otherwise, ODDS_ALMOST_ALWAYS);
    if (op->access.history)
        prefetch(writer, op, &pointers, count);
    if (op->access.is_sequential)
        prefetch_at(writer->text, EXPRESSION(writer, "(at a b)", pointers.of[0],
                                             NUMBER(writer, PREFETCHED_BYTES)));
    return pointers;
}

/* ---- Loads ---- */

static void reach_group(struct writer *writer, const struct flow_op *leader)
{
    struct llvm_text *text = writer->text;
    u32 count = flow_parts(writer->flow, leader->sources[INDEX]);
    struct llvm_label slow = text_label(text), end = text_label(text);
    struct parts pointers = reach_regularly(writer, leader, slow), variables;
    for (u32 i = 0; i < count; i++) {
        variables.of[i] = text_variable(text, TYPE_PTR, 0);
        text_set(text, variables.of[i], pointers.of[i]);
    }
    text_jump(text, end);

    text_place(text, slow);
    struct llvm_value copy = write_call(writer, leader, offsetof(struct machine_state, load_group));
    for (u32 i = 0; i < count; i++)
        text_set(
            text, variables.of[i],
            EXPRESS(text, "(at a b)", copy,
                    NUMBER(writer, i * flow_span_of(writer->flow, leader, leader->access.pitch))));
    text_jump(text, end);

    text_place(text, end);
    for (u32 i = 0; i < count; i++)
        writer->groups[leader->number].of[i] = text_get(text, variables.of[i]);
}

/* The members of a structure are picked from the same wide vector. */
static struct llvm_value load_segment(struct writer *writer, const struct flow_op *op,
                                      struct llvm_value pointer)
{
    u32 size = op->operation->detail.access.size, pitch = op->access.pitch;
    u32 offset = (u32)(op->access.distance - op->access.leader->access.lowest);
    u32 lanes = writer->flow->segment_lanes, within = pitch > size ? offset % pitch : 0;
    struct llvm_value all = write_load_at(writer, pointer, offset - within, write_element_type(op),
                                          lanes * pitch / size, write_aliasing(op));
    return write_widen(writer, text_slice(writer->text, all, within / size, lanes, pitch / size));
}

/* The fast and the slow path join with the value, not with a pointer, so that the fast path is one
 * instruction. */
static struct llvm_value load_scalar(struct writer *writer, const struct flow_op *op)
{
    struct llvm_text *text = writer->text;
    struct llvm_label slow = text_label(text), end = text_label(text);
    struct llvm_value result = text_variable(text, write_type_of(op->result), 0);
    text_set(text, result, load_segment(writer, op, reach_regularly(writer, op, slow).of[0]));
    text_jump(text, end);
    text_place(text, slow);
    text_set(text, result, write_call_out(writer, op).of[0]);
    text_jump(text, end);
    text_place(text, end);
    return text_get(text, result);
}

struct parts write_regular_load(struct writer *writer, const struct flow_op *op)
{
    if (!writer->lanes && op->access.leader == op && !op->access.next_member)
        return (struct parts){{load_scalar(writer, op)}};
    if (op->access.leader == op)
        reach_group(writer, op);
    u32 count = flow_parts(writer->flow, op->sources[INDEX]);
    struct parts segments = {0};
    for (u32 i = 0; i < count; i++)
        segments.of[i] = load_segment(writer, op, writer->groups[op->access.leader->number].of[i]);
    if (op->result->shape.kind == SHAPE_VARYING)
        return (struct parts){{write_join_segments(writer, segments.of, count)}};
    for (u32 i = count; i < flow_parts(writer->flow, op->result); i++)
        segments.of[i] = segments.of[0];
    return segments;
}

/* ---- Stores ---- */

static void store_masked(struct writer *writer, struct llvm_value pointer, struct llvm_value values,
                         struct llvm_value mask)
{
    struct llvm_text *text = writer->text;
    text_call(text, TYPE_NUMBER, 0,
              arena_format(&text->arena, "masked.store.%s.p0", text_suffix(text, values)),
              (struct llvm_value[]){values, pointer, text_constant(text, TYPE_I32, 1), mask}, 4);
}

/* Leaves gaps between the lanes, with `filler` in them. */
static struct llvm_value spread_out(struct writer *writer, struct llvm_value vector,
                                    struct llvm_value filler, u32 spacing)
{
    u64 choices[WARP_SIZE * MOST_SEGMENTS];
    for (u32 i = 0; i < vector.lanes * spacing; i++)
        choices[i] = i % spacing ? vector.lanes : i / spacing;
    return spacing == 1 ? vector
                        : text_shuffle(writer->text, vector,
                                       text_broadcast(writer->text, filler, vector.lanes),
                                       vector.lanes * spacing, choices);
}

/* One host thread runs a whole block, so in shared memory the inactive lanes may store what is
 * there. */
static void store_segments(struct writer *writer, const struct flow_op *op,
                           const struct parts *pointers, struct llvm_value values, bool is_whole)
{
    struct llvm_text *text = writer->text;
    u32 lanes = writer->flow->segment_lanes;
    u32 spacing = op->access.pitch / op->operation->detail.access.size;
    for (u32 i = 0; i < flow_segments(writer->flow); i++) {
        struct llvm_value pointer = pointers->of[i % flow_parts(writer->flow, op->sources[INDEX])];
        struct llvm_value some = text_slice(text, values, i * lanes, lanes, 1);
        some = spread_out(writer, some, text_typed(text, NUMBER(writer, 0), some.type), spacing);
        if (is_whole && spacing == 1) {
            text_store(text, pointer, some, write_aliasing(op));
            continue;
        }
        struct llvm_value mask =
            spread_out(writer, text_slice(text, writer->mask, i * lanes, lanes, 1),
                       text_constant(text, TYPE_I1, false), spacing);
        if (op->access.region == REGION_SHARED)
            text_store(text, pointer,
                       EXPRESS(text, "(select a b c)", mask, some,
                               text_load(text, pointer, some.type, some.lanes, ALIAS_SHARED)),
                       ALIAS_SHARED);
        else
            store_masked(writer, pointer, some, mask);
    }
}

/* Without mask registers, a masked store is slow, or for narrow lanes does not exist. */
static void store_vectors(struct writer *writer, const struct flow_op *op,
                          const struct parts *pointers, struct llvm_value values)
{
    struct llvm_text *text = writer->text;
    if (writer->is_whole || op->access.region == REGION_SHARED || text->vector_lanes == 16) {
        store_segments(writer, op, pointers, values, writer->is_whole);
        return;
    }
    struct llvm_label partial = text_label(text), end = text_label(text);
    text_require(text, EXPRESS(text, "(all a)", writer->mask), partial, ODDS_EVEN);
    store_segments(writer, op, pointers, values, true);
    text_jump(text, end);
    text_place(text, partial);
    if (text->is_x86 && type_bits(values.type) >= 32)
        store_segments(writer, op, pointers, values, false);
    else
        write_scattered(writer, op);
    text_jump(text, end);
    text_place(text, end);
}

bool write_regular_store(struct writer *writer, const struct flow_op *op)
{
    struct llvm_text *text = writer->text;
    u32 pitch = op->access.pitch, size = op->operation->detail.access.size;
    bool is_scalar = shape_is_scalar(op->sources[INDEX]->shape);
    if ((!pitch && !is_scalar) ||
        (pitch > size &&
         (size < sizeof(u32) || (text->vector_lanes < 16 && op->access.region != REGION_SHARED))))
        return false;

    struct llvm_label slow = text_label(text), end = text_label(text);
    struct parts pointers = reach_regularly(writer, op, slow);
    struct llvm_value values = write_stored(writer, op);
    if (is_scalar && values.lanes) /* as in the interpreter, the last lane wins */
        values = text_let(text, values.type, 0, "extractelement %T, %T", values,
                          EXPRESS(text, "(sub 31 (ctlz (bits a)))", writer->mask));
    if (is_scalar)
        text_store(text, pointers.of[0], values, write_aliasing(op));
    else
        store_vectors(writer, op, &pointers, text_broadcast(text, values, writer->lanes));
    text_jump(text, end);
    text_place(text, slow);
    write_call_out(writer, op);
    text_jump(text, end);
    text_place(text, end);
    return true;
}
