/* Writes the machine code of a segment: a loop that takes one vector of lanes through all of its
 * operations. Predicates stay in the file as bits, and pass through RAX. */
#include "runtime/executor/native/generator.h"

#include <stdlib.h>

/* The opcodes of the scalar instructions. Those of logic are for a byte; add 1 for more. */
enum {
    OR = 0x0a,
    AND = 0x22,
    XOR = 0x32,
    STORE = 0x88,
    ADD = 0x03,
    LOAD = 0x8b,
    LOAD_SIGNED = 0x63,
    LOAD_BYTE = 0x0fb6,
    MULTIPLY = 0x69,
    SHIFT_LEFT = 0xc1,
    SHIFT_LEFT_NUMBER = 4,
    NOT = 0xf7,
    NOT_NUMBER = 2,
    FIND_LOWEST = 0x0fbc,
    PREFETCH = 0x0f18,
    PREFETCH_NUMBER = 3,
    PUSH = 0x50,
    POP = 0x58,
};
enum { COUNT_ZEROS = 0xf3 /* a prefix that makes FIND_LOWEST quick */ };
enum { JUMP_UNLESS_ZERO = 0x850f, CLEAR_UPPER_HALVES = 0x77f8c5, RETURN = 0xc3 };

enum { CACHE_LINE = 64 };

static const u8 index_registers[INDEX_REGISTERS] = {RBX, RBP, R12, R13, R14, R15};

/* ---- Values ---- */

static u32 generate_narrowing(struct generator *generator, const struct operation *operation)
{
    u32 low = follow_recipe(generator, operation, (struct piece){.is_wide = true});
    u32 high = follow_recipe(generator, operation, (struct piece){.is_wide = true, .half = 1});
    emit_vector(generator, X86_EVEN_WORDS, low, low, in_register(high));
    emit_vector(generator, X86_MOVE, high, 0,
                constant_operand(PAIRS_IN_ORDER + generator->has_mask_registers));
    emit_vector(generator, X86_PERMUTE_D, low, high, in_register(low));
    return low;
}

static u32 generate_selection(struct generator *generator, const struct operation *operation,
                              struct piece piece)
{
    struct operand sources[2];
    for (u32 i = 0; i < 2; i++) {
        piece.place = operation->source[i];
        sources[i] = fetch_piece(generator, piece);
    }
    u32 result = take_register(generator);
    set_mask(generator, predicate_operand(operation->source[2]), piece);
    emit_blend(generator, piece.is_wide, result, into_register(generator, sources[1], TEMPORARY),
               sources[0]);
    return result;
}

/* ---- Predicates ---- */

/* An instruction on RAX and one vector's bits in memory. */
static void on_bits(struct generator *generator, u32 opcode, struct operand bits)
{
    u32 size = generator->assembler->vector_lanes / 8;
    x86_scalar(generator->assembler, opcode + (size > 1), opcode == LOAD_BYTE ? 4 : size, RAX,
               bits);
}

static void write_predicate(struct generator *generator, const struct operation *operation)
{
    struct operand home = predicate_operand(operation->result);
    if (generator->has_idle_lanes && operation->outlives_block) {
        on_bits(generator, XOR, home);
        on_bits(generator, AND, active_operand());
        on_bits(generator, XOR, home);
    }
    on_bits(generator, STORE, home);
}

static void generate_logic(struct generator *generator, const struct operation *operation)
{
    enum opcode opcode = operation->opcode;
    on_bits(generator, LOAD_BYTE, predicate_operand(operation->source[0]));
    if (opcode != OP_MOVE_PREDICATE)
        on_bits(generator,
                opcode == OP_AND_PREDICATE  ? AND
                : opcode == OP_OR_PREDICATE ? OR
                                            : XOR,
                predicate_operand(operation->source[1]));
    write_predicate(generator, operation);
}

static void generate_comparison(struct generator *generator, const struct operation *operation)
{
    struct assembler *assembler = generator->assembler;
    bool is_wide = has_wide_sources(operation);
    for (u32 half = 0; half <= is_wide; half++) {
        u32 truths =
            follow_recipe(generator, operation, (struct piece){.is_wide = is_wide, .half = half});
        if (generator->has_mask_registers)
            emit_vector(generator, X86_MASK_OUT, half ? R11 : RAX, 0, in_register(MASK_REGISTER));
        else
            emit_vector(generator, is_wide ? X86_SIGNS_Q : X86_SIGNS_D, half ? R11 : RAX, 0,
                        in_register(truths));
    }
    if (is_wide) {
        generator->stream_at_hand = NULL;
        x86_scalar(assembler, SHIFT_LEFT, 4, SHIFT_LEFT_NUMBER, in_register(R11));
        x86_bytes(assembler, assembler->vector_lanes / 2, 1);
        x86_scalar(assembler, OR + 1, 4, RAX, in_register(R11));
    }
    if (operation->detail.is_inverted)
        x86_scalar(assembler, NOT, 4, NOT_NUMBER, in_register(RAX));
    write_predicate(generator, operation);
}

/* ---- Accesses ---- */

bool can_generate_access(const struct operation *operation, enum shape shape, u32 vector_lanes)
{
    bool loads = operation->opcode == OP_LOAD,
         is_narrow = operation->detail.access.size < sizeof(u32);
    if (shape == SHAPE_ALIKE)
        return loads && !is_narrow;
    return shape == SHAPE_CONSECUTIVE && (loads || !is_narrow || vector_lanes == 16);
}

static struct operand course_field(u32 stream, size_t offset)
{
    return in_memory(COURSES, NO_INDEX, 1, (s64)(stream * sizeof(struct course) + offset));
}

/* Returns a register with index * scale for the vector's first lane, or NO_INDEX. */
static u32 scaled_index(struct generator *generator, u32 stream)
{
    struct assembler *assembler = generator->assembler;
    const struct operation *lowest = &generator->span.streams[stream].lowest;
    const struct access *access = &lowest->detail.access;
    if (!lowest->source[INDEX].stride)
        return NO_INDEX;
    for (u32 i = 0; i < INDEX_REGISTERS; i++) {
        const struct access *other = generator->indices_at_hand[i];
        if (other && other->survey == access->survey && other->scale == access->scale)
            return index_registers[i];
    }
    u32 turn = generator->indices_fetched++ % INDEX_REGISTERS, index = index_registers[turn];
    generator->indices_at_hand[turn] = access;
    x86_scalar(assembler, LOAD, 8, index, course_field(stream, offsetof(struct course, indices)));
    x86_scalar(assembler, LOAD_SIGNED, 8, index, in_memory(index, LANE, sizeof(s32), 0));
    x86_scalar(assembler, MULTIPLY, 8, index, in_register(index));
    x86_bytes(assembler, access->scale, 4);
    return index;
}

/* Where the vector's first lane has an access. */
static struct operand locate(struct generator *generator, const struct item *item)
{
    const struct stream *stream = &generator->span.streams[item->stream];
    if (generator->stream_at_hand != stream)
        x86_scalar(generator->assembler, LOAD, 8, ORIGIN,
                   course_field(item->stream, offsetof(struct course, origin)));
    generator->stream_at_hand = stream;
    return in_memory(ORIGIN, scaled_index(generator, item->stream), 1,
                     item->operation->detail.access.offset - stream->lowest.detail.access.offset);
}

/* Whether the access is the first of its stream to touch some lines of global memory. */
static bool should_prefetch(const struct generator *generator, const struct item *item)
{
    const struct access *access = &item->operation->detail.access;
    for (const struct item *other = &generator->span.items->items[generator->span.first];
         other < item; other++) {
        if (is_access(other->operation) && other->stream == item->stream &&
            llabs(other->operation->detail.access.offset - access->offset) < CACHE_LINE)
            return false;
    }
    return access->space == PTX_GLOBAL || access->space == PTX_GENERIC;
}

/* AVX2 has no masks for bytes, so a load reads its idle lanes too. See find_courses. */
static u32 generate_narrow_access(struct generator *generator, const struct operation *operation,
                                  struct operand memory)
{
    bool is_byte = operation->detail.access.size == 1;
    if (operation->opcode == OP_LOAD) {
        u32 result = take_register(generator);
        emit_vector(generator, is_byte ? X86_FROM_BYTES : X86_FROM_SHORTS, result, 0, memory);
        return result;
    }
    struct piece piece = {.place = operation->source[OPERAND]};
    u32 source = into_register(generator, fetch_piece(generator, piece), TEMPORARY);
    set_mask(generator, active_operand(), piece);
    x86_vector(generator->assembler,
               (struct vector_instruction){is_byte ? X86_BYTES_OUT : X86_SHORTS_OUT, source, 0,
                                           memory, .mask = MASK_REGISTER});
    return 0;
}

static u32 generate_access(struct generator *generator, const struct item *item, struct piece piece)
{
    struct assembler *assembler = generator->assembler;
    const struct operation *operation = item->operation;
    const struct stream *stream = &generator->span.streams[item->stream];
    struct operand memory = locate(generator, item);
    if (stream->pitch == 0) {
        u32 result = take_register(generator);
        emit_vector(generator,
                    !piece.is_wide                  ? X86_BROADCAST_D
                    : generator->has_mask_registers ? X86_BROADCAST_Q5
                                                    : X86_BROADCAST_Q2,
                    result, 0, memory);
        return result;
    }

    memory.displacement += (s32)(piece.half * sizeof(u32) * assembler->vector_lanes);
    if (should_prefetch(generator, item)) {
        x86_scalar(assembler, LOAD, 8, RAX,
                   course_field(item->stream, offsetof(struct course, later_origin)));
        x86_scalar(assembler, PREFETCH, 4, PREFETCH_NUMBER,
                   in_memory(RAX, memory.index, 1, memory.displacement));
    }
    if (operation->detail.access.size < sizeof(u32))
        return generate_narrow_access(generator, operation, memory);
    if (operation->opcode == OP_STORE) {
        piece.place = operation->source[OPERAND];
        store_active(generator, piece, memory,
                     into_register(generator, fetch_piece(generator, piece), TEMPORARY));
        return 0;
    }
    u32 result = take_register(generator);
    load_active(generator, piece, result, memory);
    return result;
}

/* ---- Segments ---- */

static void generate_item(struct generator *generator, const struct item *item)
{
    const struct operation *operation = item->operation;
    u32 results[2] = {0};
    if (is_logic(operation)) {
        generate_logic(generator, operation);
    } else if (operation->result_width == WIDTH_PREDICATE) {
        generate_comparison(generator, operation);
    } else if (has_wide_sources(operation)) {
        results[0] = generate_narrowing(generator, operation);
    } else {
        struct piece piece = {.is_wide = is_access(operation)
                                             ? operation->detail.access.size == sizeof(u64)
                                             : operation->result_width == WIDTH_64};
        for (; piece.half <= piece.is_wide; piece.half++)
            results[piece.half] = is_access(operation) ? generate_access(generator, item, piece)
                                  : is_selection(operation)
                                      ? generate_selection(generator, operation, piece)
                                      : follow_recipe(generator, operation, piece);
    }
    retire_operation(generator, results);
}

void generate_segment(struct assembler *assembler, struct span span, bool has_idle_lanes)
{
    struct generator generator = {assembler, span, has_idle_lanes,
                                  .has_mask_registers = assembler->vector_lanes == 16};
    for (u32 i = 0; i < MOST_REGISTERS; i++)
        generator.holdings[i].next_use = (u32)NO_USE;
    u32 saved = span.stream_count < INDEX_REGISTERS ? span.stream_count : INDEX_REGISTERS;
    for (u32 i = 0; i < saved; i++)
        x86_short(assembler, PUSH, index_registers[i]);

    u32 top = assembler->bytes.count;
    x86_bytes(assembler, COUNT_ZEROS, 1);
    x86_scalar(assembler, FIND_LOWEST, 4, BYTE, in_register(VECTORS_LEFT));
    x86_scalar(assembler, MULTIPLY, 4, LANE, in_register(BYTE));
    x86_bytes(assembler, 8, 4);
    for (generator.position = span.first; generator.position < span.end; generator.position++)
        generate_item(&generator, &span.items->items[generator.position]);
    emit_vector(&generator, X86_CLEAR_LOWEST, 1, VECTORS_LEFT, in_register(VECTORS_LEFT));
    x86_bytes(assembler, JUMP_UNLESS_ZERO, 2);
    x86_bytes(assembler, top - (assembler->bytes.count + 4), 4);

    while (saved > 0)
        x86_short(assembler, POP, index_registers[--saved]);
    x86_bytes(assembler, CLEAR_UPPER_HALVES, 3);
    x86_bytes(assembler, RETURN, 1);
}
