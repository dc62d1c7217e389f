/* What the generator's parts share: generate.c writes a segment, recipes.c its arithmetic, and
 * registers.c keeps its values in vector registers. */
#ifndef RUNTIME_EXECUTOR_NATIVE_GENERATOR_H
#define RUNTIME_EXECUTOR_NATIVE_GENERATOR_H

#include "runtime/executor/native/generate.h"

/* The arguments of a machine_code, and the vector that it is at: as a byte, and as a lane. */
enum { FILE_START = RDI, COURSES = RSI, ACTIVE = RDX, CONSTANTS = RCX, VECTORS_LEFT = R8 };
enum { BYTE = R9, LANE = R10, ORIGIN = R11 };

/* Two vector registers are for passing use, and in AVX2 the second also holds masks. */
enum { TEMPORARY, SCRATCH, FIRST_HELD, MOST_REGISTERS = 32, MASK_REGISTER = 1 };

enum { INDEX_REGISTERS = 6, NO_USE = -1 };

enum constant {
    ZERO,
    ONE,
    SIGN,
    EXPONENT,
    NOT_A_NUMBER,
    WORD_16,
    WORD_24,
    WORD_32,
    WORD_255,
    ALL_ONES,
    LONG_32,
    LONG_SIGN,
    HIGH_WORDS,
    LOW_HALVES,
    TWO_TO_THE_16,
    TWO_TO_THE_52,
    TWO_TO_THE_84,
    TWO_TO_THE_84_AND_63,
    PAIRS_IN_ORDER, /* what puts EVEN_WORDS in order: for AVX2, and then for AVX-512 */

    /* Shifts for a mask of AVX2: one for words, and one for each half of longs. */
    BIT_TO_SIGN = PAIRS_IN_ORDER + 2,
    CONSTANT_COUNT = BIT_TO_SIGN + 3
};

/* A value of 32 bits fills one vector register, and a wide one two. */
struct piece {
    struct place place;
    bool is_wide;
    u32 half;
};

struct holding {
    struct piece piece; /* at offset 0 if the register is free */
    u32 next_use;
    bool is_unsaved, is_masked;
};

struct generator {
    struct assembler *assembler;
    struct span span;
    bool has_idle_lanes, has_mask_registers;
    u32 position;
    struct holding holdings[MOST_REGISTERS];
    const struct stream *stream_at_hand; /* whose origin is in ORIGIN */
    const struct access *indices_at_hand[INDEX_REGISTERS];
    u32 indices_fetched;
};

/* What becomes of the value that is in a place after the current operation. */
struct fate {
    u32 next_use; /* within the segment, or NO_USE */
    bool is_needed_later;
    bool shows_nan; /* some use could tell one NaN from another */
};

static inline bool is_selection(const struct operation *operation)
{
    return operation->opcode == OP_SELECT_32 || operation->opcode == OP_SELECT_64;
}

/* ---- recipes.c ---- */

bool hides_nan(const struct operation *operation);

/* Whether its sources have 64 bits, though its result has fewer. */
bool has_wide_sources(const struct operation *operation);

/* Returns the register of one piece of the result. */
u32 follow_recipe(struct generator *generator, const struct operation *operation,
                  struct piece piece);

/* ---- registers.c ---- */

void emit_vector(struct generator *generator, enum x86_instruction id, u32 result, u32 first,
                 struct operand second);
struct operand constant_operand(enum constant constant);
struct operand predicate_operand(struct place place);
struct operand active_operand(void);

/* Returns a register that holds the operand, which is `spare` if it was in memory. */
u32 into_register(struct generator *generator, struct operand operand, u32 spare);

/* The first makes a piece's bits of a predicate the current mask, which the others obey. */
void set_mask(struct generator *generator, struct operand bits, struct piece piece);
void emit_blend(struct generator *generator, bool is_wide, u32 result, u32 if_clear,
                struct operand if_set);

/* These reach only the active lanes' memory. */
void load_active(struct generator *generator, struct piece piece, u32 result,
                 struct operand memory);
void store_active(struct generator *generator, struct piece piece, struct operand memory,
                  u32 source);

struct fate fate_of(const struct generator *generator, struct place place, bool outlives_block);

/* Where a source is. The second is for a 32-bit source of one half of a wide operation. */
struct operand fetch_piece(struct generator *generator, struct piece piece);
struct operand fetch_narrow(struct generator *generator, struct place place, u32 half);

/* A register for a result of the current operation. */
u32 take_register(struct generator *generator);

/* Ends an operation. `results` has a register for each piece of its result, if that is a vector. */
void retire_operation(struct generator *generator, const u32 *results);

#endif
