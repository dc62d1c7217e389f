/* Keeps a segment's values in vector registers.
 *
 * Every value has its place in the gang's file, so the registers are only a cache of that. A result
 * is written there at once if it is needed after the segment, and otherwise only if its register is
 * wanted. The one given up is the one whose next use is furthest off (Belady, 1966).
 */
#include "runtime/executor/native/generator.h"

void emit_vector(struct generator *generator, enum x86_instruction id, u32 result, u32 first,
                 struct operand second)
{
    x86_vector(
        generator->assembler,
        (struct vector_instruction){.id = id, .result = result, .first = first, .second = second});
}

/* ---- Operands ---- */

struct operand constant_operand(enum constant constant)
{
    return in_memory(CONSTANTS, NO_INDEX, 1, 64 * constant);
}

struct operand predicate_operand(struct place place)
{
    return in_memory(FILE_START, place.stride ? BYTE : NO_INDEX, 1, place.offset);
}

struct operand active_operand(void)
{
    return in_memory(ACTIVE, BYTE, 1, 0);
}

static struct operand home_of(const struct generator *generator, struct piece piece)
{
    if (!piece.place.stride)
        return in_memory(FILE_START, NO_INDEX, 1, piece.place.offset);
    return in_memory(FILE_START, LANE, piece.is_wide ? sizeof(u64) : sizeof(u32),
                     piece.place.offset +
                         piece.half * sizeof(u32) * generator->assembler->vector_lanes);
}

u32 into_register(struct generator *generator, struct operand operand, u32 spare)
{
    if (operand.is_memory)
        emit_vector(generator, X86_MOVE, spare, 0, operand);
    return operand.is_memory ? spare : operand.base;
}

/* ---- Masks ---- */

void set_mask(struct generator *generator, struct operand bits, struct piece piece)
{
    if (generator->has_mask_registers) {
        bits.displacement += (s32)piece.half;
        emit_vector(generator, piece.is_wide ? X86_MASK_FROM_B : X86_MASK_FROM_W, MASK_REGISTER, 0,
                    bits);
    } else {
        emit_vector(generator, X86_BROADCAST_B, SCRATCH, 0, bits);
        emit_vector(generator, X86_SHL_D, SCRATCH, SCRATCH,
                    constant_operand(BIT_TO_SIGN + piece.is_wide + piece.half));
    }
}

void emit_blend(struct generator *generator, bool is_wide, u32 result, u32 if_clear,
                struct operand if_set)
{
    if (generator->has_mask_registers) {
        x86_vector(generator->assembler,
                   (struct vector_instruction){is_wide ? X86_BLEND_Q : X86_BLEND_D, result,
                                               if_clear, if_set, .mask = MASK_REGISTER});
    } else {
        emit_vector(generator, X86_BLEND_SIGNS, result, if_clear, if_set);
        x86_bytes(generator->assembler, SCRATCH << 4, 1);
    }
}

void load_active(struct generator *generator, struct piece piece, u32 result, struct operand memory)
{
    if (!generator->has_idle_lanes) {
        emit_vector(generator, X86_MOVE, result, 0, memory);
        return;
    }
    set_mask(generator, active_operand(), piece);
    if (generator->has_mask_registers)
        x86_vector(generator->assembler,
                   (struct vector_instruction){piece.is_wide ? X86_MOVE_Q : X86_MOVE, result, 0,
                                               memory, MASK_REGISTER, .zeroes_others = true});
    else
        emit_vector(generator, X86_LOAD_SOME, result, SCRATCH, memory);
}

/* A masked store is slow in AVX2, and our own file is safe to read and write whole. */
void store_active(struct generator *generator, struct piece piece, struct operand memory,
                  u32 source)
{
    if (!generator->has_idle_lanes) {
        emit_vector(generator, X86_MOVE_OUT, source, 0, memory);
        return;
    }
    set_mask(generator, active_operand(), piece);
    if (generator->has_mask_registers) {
        x86_vector(generator->assembler,
                   (struct vector_instruction){piece.is_wide ? X86_MOVE_OUT_Q : X86_MOVE_OUT,
                                               source, 0, memory, .mask = MASK_REGISTER});
    } else if (memory.base == FILE_START) {
        emit_blend(generator, piece.is_wide, TEMPORARY, into_register(generator, memory, TEMPORARY),
                   in_register(source));
        emit_vector(generator, X86_MOVE_OUT, TEMPORARY, 0, memory);
    } else {
        emit_vector(generator, X86_STORE_SOME, source, SCRATCH, memory);
    }
}

/* ---- Registers ---- */

static bool reads(const struct operation *operation, struct place place)
{
    for (u32 i = 0; i < SOURCE_COUNT; i++) {
        if (is_same_place(operation->source[i], place))
            return true;
    }
    return false;
}

struct fate fate_of(const struct generator *generator, struct place place, bool outlives_block)
{
    const struct span *span = &generator->span;
    struct fate fate = {.next_use = (u32)NO_USE};
    for (u32 i = generator->position + 1; i < span->items->count; i++) {
        const struct operation *operation = span->items->items[i].operation;
        if (reads(operation, place)) {
            fate.is_needed_later |= i >= span->end;
            fate.shows_nan |= !hides_nan(operation);
            fate.next_use = i < span->end && i < fate.next_use ? i : fate.next_use;
        }
        if (is_same_place(operation->result, place))
            return fate;
    }
    fate.is_needed_later |= outlives_block;
    fate.shows_nan |= outlives_block;
    return fate;
}

static u32 register_count(const struct generator *generator)
{
    return generator->has_mask_registers ? MOST_REGISTERS : MOST_REGISTERS / 2;
}

static void save(struct generator *generator, u32 number)
{
    struct holding *holding = &generator->holdings[number];
    struct operand home = home_of(generator, holding->piece);
    if (holding->is_unsaved && holding->is_masked)
        store_active(generator, holding->piece, home, number);
    else if (holding->is_unsaved)
        emit_vector(generator, X86_MOVE_OUT, number, 0, home);
    holding->is_unsaved = false;
}

/* Returns 0 if no register has it. */
static u32 holder_of(const struct generator *generator, struct place place, u32 half)
{
    for (u32 number = FIRST_HELD; number < register_count(generator); number++) {
        const struct piece *held = &generator->holdings[number].piece;
        if (is_same_place(held->place, place) && held->half == half)
            return number;
    }
    return 0;
}

/* A free register's next use is NO_USE, which is furthest of all. */
u32 take_register(struct generator *generator)
{
    u32 best = FIRST_HELD;
    for (u32 number = FIRST_HELD; number < register_count(generator); number++) {
        if (generator->holdings[number].next_use > generator->holdings[best].next_use)
            best = number;
    }
    save(generator, best);
    generator->holdings[best] = (struct holding){.next_use = generator->position};
    return best;
}

struct operand fetch_piece(struct generator *generator, struct piece piece)
{
    u32 number = holder_of(generator, piece.place, piece.half);
    if (number)
        return in_register(number);
    const struct operation *operation = generator->span.items->items[generator->position].operation;
    if (!piece.place.stride || is_same_place(operation->result, piece.place) ||
        fate_of(generator, piece.place, false).next_use == (u32)NO_USE)
        return home_of(generator, piece);

    number = take_register(generator);
    generator->holdings[number].piece = piece;
    emit_vector(generator, X86_MOVE, number, 0, home_of(generator, piece));
    return in_register(number);
}

struct operand fetch_narrow(struct generator *generator, struct place place, u32 half)
{
    u32 number = holder_of(generator, place, 0);
    if (number && half == 0)
        return in_register(number);
    if (number)
        save(generator, number);
    struct operand home = home_of(generator, (struct piece){.place = place});
    home.displacement += (s32)(half * sizeof(u32) * generator->assembler->vector_lanes / 2);
    return home;
}

static void hold_until(struct holding *holding, u32 next_use)
{
    holding->next_use = next_use;
    if (next_use == (u32)NO_USE)
        *holding = (struct holding){.next_use = next_use};
}

void retire_operation(struct generator *generator, const u32 *results)
{
    const struct operation *operation = generator->span.items->items[generator->position].operation;
    for (u32 number = FIRST_HELD; number < register_count(generator); number++) {
        struct holding *holding = &generator->holdings[number];
        struct place place = holding->piece.place;
        if (!place.offset || is_same_place(place, operation->result))
            hold_until(holding, (u32)NO_USE);
        else if (holding->next_use <= generator->position)
            hold_until(holding, fate_of(generator, place, false).next_use);
    }

    u32 count = operation->result_width / WIDTH_32;
    struct fate fate = fate_of(generator, operation->result, operation->outlives_block);
    for (u32 half = 0; half < count; half++) {
        struct holding *holding = &generator->holdings[results[half]];
        *holding = (struct holding){{operation->result, count == 2, half},
                                    .is_unsaved = true,
                                    .is_masked = operation->outlives_block};
        if (fate.is_needed_later)
            save(generator, results[half]);
        hold_until(holding, fate.next_use);
    }
}
