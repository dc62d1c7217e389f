/* The accesses that are not regular: gathers, scatters, atomics, and all those of local memory.
 *
 * Each tries its fast paths in turn, and ends with a call-out. A fast path checks the active lanes'
 * addresses, sets the result, and goes to the end. */
#include "runtime/executor/native/write/writer.h"

#include <stdlib.h>

struct attempt {
    struct writer *writer;
    struct llvm_text *text;
    const struct flow_op *op;
    const struct memory_access *access;
    struct llvm_value index;  /* a scalar if all lanes have the same */
    struct llvm_value result; /* a variable */
    struct llvm_label end;
};

static void succeed(const struct attempt *attempt, struct llvm_value result)
{
    if (attempt->op->result)
        text_set(attempt->text, attempt->result, write_widen(attempt->writer, result));
    text_jump(attempt->text, attempt->end);
}

static void require_of_active(const struct attempt *attempt, struct llvm_value holds,
                              struct llvm_label otherwise, enum odds odds)
{
    if (holds.lanes)
        holds = EXPRESS(attempt->text, "(not (any (and a (not b))))", attempt->writer->mask, holds);
    text_require(attempt->text, holds, otherwise, odds);
}

/* ---- A lane at a time ---- */

struct lane_loop write_begin_lanes(struct writer *writer, const struct llvm_value *vectors,
                                   u32 count)
{
    struct llvm_text *text = writer->text;
    struct lane_loop loop = {.start = text_label(text)};
    for (u32 i = 0; i < count; i++) {
        loop.values[i] = vectors[i];
        if (vectors[i].lanes)
            text_store(text, writer->buffers[i], vectors[i], ALIAS_ANY);
    }
    if (!writer->lanes)
        return loop;

    loop.left = text_variable(text, TYPE_I32, 0);
    text_set(text, loop.left, EXPRESS(text, "(bits a)", writer->mask));
    text_jump(text, loop.start);
    text_place(text, loop.start);
    loop.lane = EXPRESS(text, "(zext:i64 (cttz a))", text_get(text, loop.left));
    for (u32 i = 0; i < count; i++) {
        if (vectors[i].lanes)
            loop.values[i] =
                text_load(text,
                          EXPRESS(text, "(at a (mul b c))", writer->buffers[i], loop.lane,
                                  NUMBER(writer, type_bits(vectors[i].type) / 8)),
                          vectors[i].type, 0, ALIAS_ANY);
    }
    return loop;
}

void write_end_lanes(struct writer *writer, const struct lane_loop *loop)
{
    struct llvm_text *text = writer->text;
    if (!writer->lanes)
        return;
    struct llvm_value left = EXPRESS(text, "(and a (sub a 1))", text_get(text, loop->left));
    text_set(text, loop->left, left);
    text_require(text, EXPRESS(text, "(eq a 0)", left), loop->start, ODDS_EVEN);
}

/* ---- Moving ---- */

/* A lane's bytes are at host + offset * scale. */
struct targets {
    struct llvm_value host, offsets;
    u32 scale;
};

static struct llvm_value pointers_to(struct llvm_text *text, struct targets targets)
{
    return text_let(text, TYPE_PTR, targets.offsets.lanes, "getelementptr [%u x i8], %T, %T",
                    targets.scale, targets.host, targets.offsets);
}

/* A gather's inactive lanes are sent to `safe`, where LLVM would otherwise branch for each lane. */
static struct llvm_value gather(const struct attempt *attempt, struct targets targets,
                                enum llvm_type type, struct llvm_value safe, enum aliasing aliasing)
{
    struct llvm_text *text = attempt->text;
    struct llvm_value mask = attempt->writer->mask;
    u32 lanes = targets.offsets.lanes;
    if (!lanes)
        return text_load(text, pointers_to(text, targets), type, 0, aliasing);
    if (text->vector_lanes < 16 || type_is_narrow(type)) {
        targets.offsets = EXPRESS(text, "(select a b c)", mask, targets.offsets, safe);
        mask = text_broadcast(text, text_constant(text, TYPE_I1, true), lanes);
    }
    struct llvm_value idle = {"zeroinitializer", type, lanes};
    return text_call(
        text, type, lanes,
        arena_format(&text->arena, "masked.gather.%s.v%up0", text_suffix(text, idle), lanes),
        (struct llvm_value[]){pointers_to(text, targets), text_constant(text, TYPE_I32, 1), mask,
                              idle},
        4);
}

static void scatter(const struct attempt *attempt, struct targets targets, struct llvm_value values,
                    enum aliasing aliasing)
{
    struct lane_loop loop =
        write_begin_lanes(attempt->writer, (struct llvm_value[]){targets.offsets, values}, 2);
    targets.offsets = loop.values[0];
    text_store(attempt->text, pointers_to(attempt->text, targets), loop.values[1], aliasing);
    write_end_lanes(attempt->writer, &loop);
}

static void move(const struct attempt *attempt, struct targets targets, struct llvm_value safe)
{
    const struct flow_op *op = attempt->op;
    struct writer *writer = attempt->writer;
    struct llvm_value result = {0};
    if (op->operation->opcode == OP_LOAD)
        result = gather(attempt, targets, write_element_type(op), safe, write_aliasing(op));
    else if (op->operation->opcode == OP_STORE)
        scatter(attempt, targets, write_stored(writer, op), write_aliasing(op));
    else
        result = write_atomic(
            writer, op, targets.host,
            EXPRESSION(writer, "(mul a b)", targets.offsets, NUMBER(writer, targets.scale)));
    succeed(attempt, result);
}

/* ---- Global and shared memory ---- */

/* A column of a shared tile, as in tile[threadIdx.x][k], has its lanes a constant distance apart.
 * Returns that, or 0 if the access is no such load, or if a gather instruction is better. */
static s64 column_pitch(const struct attempt *attempt)
{
    const struct memory_access *access = attempt->access;
    struct lane_shape shape = attempt->op->sources[INDEX]->shape;
    s64 pitch = (s32)((u64)shape.stride * access->scale);
    bool is_column = attempt->op->operation->opcode == OP_LOAD && access->space == PTX_SHARED &&
                     shape.kind != SHAPE_VARYING && pitch % access->whole_size == 0 &&
                     llabs(pitch) * (attempt->writer->flow->segment_lanes - 1) <= SHARED_SLACK;
    return is_column && attempt->text->vector_lanes < 16 ? pitch : 0;
}

/* Only the first and last active lanes need a check. The inactive ones load too, at worst from the
 * slack around shared memory. */
static void load_column(const struct attempt *attempt, s64 pitch, struct llvm_label otherwise)
{
    static const char *const ENDS[] = {"(add a (mul (cttz (or b c)) d))",
                                       "(add a (mul (sub 31 (ctlz (or b 1))) d))"};
    struct writer *writer = attempt->writer;
    struct llvm_text *text = attempt->text;
    const struct flow_op *op = attempt->op;
    const struct flow_value *index = op->sources[INDEX];
    struct bounds bounds = write_bounds(writer, op, REGION_SHARED);
    u32 lanes = writer->flow->segment_lanes, count = flow_segments(writer->flow);
    enum llvm_type type = write_element_type(op);
    struct parts segments;
    for (u32 i = 0; i < count; i++) {
        struct llvm_value active =
            EXPRESS(text, "(and (lshr (bits a) b) c)", writer->mask, NUMBER(writer, i * lanes),
                    NUMBER(writer, ALL_LANES >> (WARP_SIZE - lanes)));
        struct llvm_value base = write_base(writer, index, i % flow_parts(writer->flow, index),
                                            write_index_type(op), true);
        struct llvm_value first =
            write_position(writer, op, &bounds, write_shifted(writer, op, base), 0);
        if (count > 1)
            first = EXPRESS(text, "(select (eq a 0) b c)", active, NUMBER(writer, 0), first);
        for (size_t end = 0; end < COUNT_OF(ENDS); end++) {
            struct llvm_value position =
                EXPRESS(text, ENDS[end], first, active, NUMBER(writer, 1U << (lanes - 1)),
                        NUMBER(writer, pitch));
            struct llvm_value fits =
                write_fits(writer, op, &bounds, position, 0, attempt->access->size);
            text_require(text, count > 1 ? EXPRESS(text, "(or a (eq b 0))", fits, active) : fits,
                         otherwise, ODDS_ALMOST_ALWAYS);
        }
        struct llvm_value pointer = EXPRESS(text, "(at a (sext:i64 b))", bounds.host, first);
        segments.of[i] = (struct llvm_value){"poison", type, lanes};
        for (u32 lane = 0; lane < lanes; lane++)
            segments.of[i] = text_let(
                text, type, lanes, "insertelement %T, %T, i32 %u", segments.of[i],
                write_load_at(writer, pointer, (u64)(lane * pitch), type, 0, write_aliasing(op)),
                lane);
    }
    succeed(attempt, write_join_segments(writer, segments.of, count));
}

static void reach_by_position(const struct attempt *attempt, enum address_region region,
                              struct llvm_label otherwise, enum odds odds)
{
    struct writer *writer = attempt->writer;
    const struct flow_op *op = attempt->op;
    struct bounds bounds = write_bounds(writer, op, region);
    struct llvm_value position =
        write_position(writer, op, &bounds, write_shifted(writer, op, attempt->index), 0);
    require_of_active(attempt, write_fits(writer, op, &bounds, position, 0, attempt->access->size),
                      otherwise, odds);
    move(attempt, (struct targets){bounds.host, position, 1}, NUMBER(writer, 0));
}

/* With a range of indices, the lanes need no 64-bit arithmetic. */
static void reach_by_index(const struct attempt *attempt, struct llvm_label otherwise,
                           enum odds odds)
{
    struct writer *writer = attempt->writer;
    struct llvm_text *text = attempt->text;
    const struct memory_access *access = attempt->access;
    struct valid_indices range = write_valid_indices(writer, attempt->op);
    struct llvm_value index = write_shifted(writer, attempt->op, attempt->index);
    struct llvm_value scale = NUMBER(writer, access->scale);
    struct llvm_value holds = EXPRESS(text, "(ult (sub a b) c)", index, range.first, range.count);
    if (access->scale % access->whole_size)
        holds = EXPRESS(text, "(and a (eq (and (mul b c) d) 0))", holds, index, scale,
                        NUMBER(writer, access->whole_size - 1U));
    require_of_active(attempt, holds, otherwise, odds);

    if (!index.lanes)
        move(attempt, (struct targets){range.host, write_scaled(writer, attempt->op, index), 1},
             index);
    else if (flow_is_scaled_in_hardware(attempt->op))
        move(attempt, (struct targets){range.host, index, access->scale}, range.first);
    else
        move(attempt, (struct targets){range.host, EXPRESS(text, "(mul a b)", index, scale), 1},
             EXPRESS(text, "(mul a b)", range.first, scale));
}

/* An index that is computed, as by a division or a clamp, is usually regular after all. */
static void try_regular(const struct attempt *attempt, s64 stride)
{
    struct writer *writer = attempt->writer;
    struct llvm_text *text = attempt->text;
    const struct flow_op *op = attempt->op;
    u32 lanes = writer->flow->segment_lanes, count = flow_segments(writer->flow);
    struct llvm_label otherwise = text_label(text);
    struct parts bases = {0};
    for (u32 i = 0; i < count; i++)
        bases.of[i] = text_lane(text, attempt->index, i * lanes);
    text_require(text,
                 EXPRESS(text, "(all (eq a (add b c)))", attempt->index,
                         write_join_segments(writer, bases.of, count),
                         text_ramp(text, attempt->index.type, writer->lanes, lanes, stride)),
                 otherwise, ODDS_EVEN);
    struct parts pointers =
        write_reach(writer, op, &bases, count, stride, otherwise, ODDS_ALMOST_ALWAYS);
    if (op->operation->opcode == OP_STORE) {
        text_require(text, EXPRESS(text, "(all a)", writer->mask), otherwise, ODDS_EVEN);
        struct llvm_value values = text_broadcast(text, write_stored(writer, op), writer->lanes);
        for (u32 i = 0; i < count; i++)
            text_store(text, pointers.of[i], text_slice(text, values, i * lanes, lanes, 1),
                       write_aliasing(op));
        succeed(attempt, values);
    } else {
        for (u32 i = 0; i < count; i++)
            bases.of[i] = text_load(text, pointers.of[i], write_element_type(op),
                                    stride ? lanes : 0, write_aliasing(op));
        succeed(attempt, write_join_segments(writer, bases.of, count));
    }
    text_place(text, otherwise);
}

static void try_memory(const struct attempt *attempt)
{
    const struct flow_op *op = attempt->op;
    const struct flow_value *index = op->sources[INDEX];
    const struct memory_access *access = attempt->access;
    enum opcode opcode = op->operation->opcode;
    if (index->shape.kind == SHAPE_VARYING && !index->is_gathered && opcode != OP_ATOMIC) {
        if (access->size == access->whole_size && access->size % access->scale == 0)
            try_regular(attempt, access->size / access->scale);
        if (opcode == OP_LOAD)
            try_regular(attempt, 0);
    }

    struct llvm_label otherwise = text_label(attempt->text);
    enum address_region region = op->access.region;
    enum odds odds = region == REGION_GLOBAL_OR_LOCAL ? ODDS_EVEN : ODDS_ALMOST_ALWAYS;
    s64 pitch = column_pitch(attempt);
    if (pitch)
        load_column(attempt, pitch, otherwise);
    else if (write_has_index_cache(op, region) ||
             (region != REGION_SHARED && attempt->index.lanes && access->index_kind != INDEX_64))
        reach_by_index(attempt, otherwise, odds);
    else
        reach_by_position(attempt, region, otherwise, odds);
    text_place(attempt->text, otherwise);
}

/* ---- Local memory, where a thread's words are a row apart ---- */

static struct targets local_word(const struct attempt *attempt, struct llvm_value position,
                                 u32 word)
{
    struct writer *writer = attempt->writer;
    struct llvm_value offset =
        EXPRESSION(writer, "(add (mul (lshr a 2) b) c)", position, NUMBER(writer, WIDTH_32),
                   NUMBER(writer, word * WIDTH_32));
    if (offset.lanes)
        offset =
            EXPRESSION(writer, "(add a b)", offset,
                       text_ramp(attempt->text, TYPE_I32, offset.lanes, WARP_SIZE, sizeof(u32)));
    return (struct targets){UNIT_FIELD(writer, local, TYPE_PTR), offset, 1};
}

static struct llvm_value load_local(const struct attempt *attempt, struct targets word,
                                    enum llvm_type type)
{
    struct writer *writer = attempt->writer;
    return word.offsets.lanes ? gather(attempt, word, type, NUMBER(writer, 0), ALIAS_LOCAL)
                              : text_load(attempt->text, pointers_to(attempt->text, word), type,
                                          writer->lanes, ALIAS_LOCAL);
}

static void store_local(const struct attempt *attempt, struct targets word,
                        struct llvm_value values)
{
    struct writer *writer = attempt->writer;
    if (word.offsets.lanes) {
        scatter(attempt, word, values, ALIAS_LOCAL);
        return;
    }
    if (!writer->is_whole)
        values = EXPRESSION(writer, "(select a b c)", writer->mask, values,
                            load_local(attempt, word, values.type));
    text_store(attempt->text, pointers_to(attempt->text, word),
               text_broadcast(attempt->text, values, writer->lanes), ALIAS_LOCAL);
}

static struct llvm_value move_local(const struct attempt *attempt, struct llvm_value position)
{
    struct writer *writer = attempt->writer;
    u32 size = attempt->access->size;
    struct targets low = local_word(attempt, position, 0), high = local_word(attempt, position, 1);
    struct llvm_value place = EXPRESSION(writer, "(shl (and a 3) 3)", position);
    struct llvm_value ones = NUMBER(writer, size < 4 ? (1U << 8 * size) - 1 : 0);
    if (attempt->op->operation->opcode == OP_LOAD) {
        struct llvm_value word =
            load_local(attempt, low, size == 4 ? write_element_type(attempt->op) : TYPE_I32);
        return size == 4  ? word
               : size < 4 ? EXPRESSION(writer, "(and (lshr a b) c)", word, place, ones)
                          : EXPRESSION(writer, "(or (zext:i64 a) (shl (zext:i64 b) 32))", word,
                                       load_local(attempt, high, TYPE_I32));
    }
    struct llvm_value values = write_stored(writer, attempt->op);
    if (size == 8) {
        store_local(attempt, high, EXPRESSION(writer, "(trunc:i32 (lshr (as:i64 a) 32))", values));
        values = EXPRESSION(writer, "(trunc:i32 (as:i64 a))", values);
    } else if (size < 4) {
        values = EXPRESSION(writer, "(or (shl (zext:i32 a) b) (and c (not (shl d b))))", values,
                            place, load_local(attempt, low, TYPE_I32), ones);
    }
    store_local(attempt, low, values);
    return values;
}

static void try_local_at(const struct attempt *attempt, struct llvm_value index,
                         struct llvm_label otherwise)
{
    struct writer *writer = attempt->writer;
    const struct flow_op *op = attempt->op;
    struct bounds bounds = write_bounds(writer, op, REGION_LOCAL);
    struct llvm_value position =
        write_position(writer, op, &bounds, write_shifted(writer, op, index), 0);
    require_of_active(attempt, write_fits(writer, op, &bounds, position, 0, attempt->access->size),
                      otherwise, ODDS_ALMOST_ALWAYS);
    succeed(attempt, move_local(attempt, EXPRESSION(writer, "(resize:i32 a)", position)));
    text_place(attempt->text, otherwise);
}

static void try_local(const struct attempt *attempt)
{
    struct llvm_text *text = attempt->text;
    if (attempt->index.lanes && !attempt->op->sources[INDEX]->is_gathered) {
        struct llvm_label differ = text_label(text);
        struct llvm_value first =
            text_let(text, attempt->index.type, 0, "extractelement %T, %T", attempt->index,
                     EXPRESS(text, "(cttz (bits a))", attempt->writer->mask));
        require_of_active(attempt, EXPRESS(text, "(eq a b)", attempt->index, first), differ,
                          ODDS_EVEN);
        try_local_at(attempt, first, differ);
    }
    try_local_at(attempt, attempt->index, text_label(text));
}

struct parts write_scattered(struct writer *writer, const struct flow_op *op)
{
    struct llvm_text *text = writer->text;
    const struct memory_access *access = &op->operation->detail.access;
    enum address_region region = op->access.region;
    bool is_atomic = op->operation->opcode == OP_ATOMIC;
    if (access->is_half || access->is_async || (is_atomic && !write_has_atomic(writer, op)))
        return write_call_out(writer, op);

    struct attempt attempt = {writer,
                              text,
                              op,
                              access,
                              write_lanes(writer, op->sources[INDEX], write_index_type(op), true),
                              .end = text_label(text)};
    if (op->result)
        attempt.result = text_variable(text, write_type_of(op->result), writer->lanes);
    if (region != REGION_LOCAL)
        try_memory(&attempt);
    if (region_may_be_local(region) && !is_atomic)
        try_local(&attempt);

    /* Where the instruction names its space, the checks above were exact, so this faults. */
    struct parts result = write_call_out(writer, op);
    if (access->space == PTX_SHARED || access->space == PTX_LOCAL)
        text_do(text, "unreachable");
    else
        succeed(&attempt, result.of[0]);
    text_place(text, attempt.end);
    return (struct parts){{op->result ? text_get(text, attempt.result) : attempt.result}};
}
