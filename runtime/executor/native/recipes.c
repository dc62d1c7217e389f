/* Writes the instructions of a lanewise operation, by following its line of recipes.def. */
#include "runtime/executor/native/generator.h"

enum { LONGEST_RECIPE = 8 };

#define WORDS(a, b)                                                                                \
    {                                                                                              \
        a, b, a, b, a, b, a, b, a, b, a, b, a, b, a, b                                             \
    }
static _Alignas(64) const u32 constants[CONSTANT_COUNT][16] = {
    [ONE] = WORDS(0x3f800000, 0x3f800000),
    [SIGN] = WORDS(0x80000000, 0x80000000),
    [EXPONENT] = WORDS(0x7f800000, 0x7f800000),
    [NOT_A_NUMBER] = WORDS(0x7fffffff, 0x7fffffff),
    [WORD_16] = WORDS(16, 16),
    [WORD_24] = WORDS(24, 24),
    [WORD_32] = WORDS(32, 32),
    [WORD_255] = WORDS(255, 255),
    [ALL_ONES] = WORDS(0xffffffff, 0xffffffff),
    [LONG_32] = WORDS(32, 0),
    [LONG_SIGN] = WORDS(0, 0x80000000),
    [HIGH_WORDS] = WORDS(0, 0xffffffff),
    [LOW_HALVES] = WORDS(0xffff, 0xffff),
    [TWO_TO_THE_16] = WORDS(0x47800000, 0x47800000),
    [TWO_TO_THE_52] = WORDS(0, 0x43300000),
    [TWO_TO_THE_84] = WORDS(0, 0x45300000),
    [TWO_TO_THE_84_AND_63] = WORDS(0x80000000, 0x45300000),
    [PAIRS_IN_ORDER] = {0, 1, 4, 5, 2, 3, 6, 7},
    {0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15},
    [BIT_TO_SIGN] = {31, 30, 29, 28, 27, 26, 25, 24},
    {31, 31, 30, 30, 29, 29, 28, 28},
    {27, 27, 26, 26, 25, 25, 24, 24},
};

const void *const native_constants = constants;

enum ingredient {
    A = CONSTANT_COUNT,
    B,
    C,
    NARROW_A,
    NARROW_B,
    NARROW_C,
    R,
    T,
    S, /* a second temporary, which lasts only until a step needs SCRATCH */
    NOTHING,
    INGREDIENT_COUNT
};
enum recipe_kind { NO_RECIPE, PLAIN, NARROWING, SINGLE, DOUBLE, TEST, FLOAT_TEST, WIDE_TEST };

static const struct recipe {
    enum recipe_kind kind;
    struct recipe_step {
        u8 instruction, result, first, second;
    } steps[LONGEST_RECIPE + 1];
} recipes[OPCODE_COUNT] = {
#define DO(instruction, result, first, second)                                                     \
    {                                                                                              \
        X86_##instruction, result, first, second                                                   \
    }
#define HIGH_PRODUCT(multiply)                                                                     \
    DO(SHR_Q, T, A, LONG_32), DO(SHR_Q, R, B, LONG_32), DO(multiply, T, T, R),                     \
        DO(AND, T, T, HIGH_WORDS), DO(multiply, R, A, B), DO(SHR_Q, R, R, LONG_32),                \
        DO(OR, R, R, T)
/* The two orders differ only in which zero they pick. */
#define EXTREME(pick, join)                                                                        \
    DO(UNLESS_NAN, R, A, B), DO(UNLESS_NAN, T, B, R), DO(pick, S, R, T), DO(pick, R, T, R),        \
        DO(join, R, R, S)
#define FROM_TWO_WORDS(power)                                                                      \
    DO(SHR_Q, T, A, LONG_32), DO(XOR, T, T, power), DO(SUB_PD, T, T, power),                       \
        DO(SUB_PD, T, T, TWO_TO_THE_52), DO(AND_NOT, R, HIGH_WORDS, A),                            \
        DO(OR, R, R, TWO_TO_THE_52), DO(ADD_PD, R, R, T)
#define RECIPE(id, kind, ...) [OP_##id] = {kind, {__VA_ARGS__}},
#include "runtime/executor/native/recipes.def"
};

static enum recipe_kind kind_of(const struct operation *operation)
{
    return recipes[operation->opcode].kind;
}

bool hides_nan(const struct operation *operation)
{
    return kind_of(operation) == SINGLE || kind_of(operation) == FLOAT_TEST;
}

bool has_wide_sources(const struct operation *operation)
{
    return kind_of(operation) == WIDE_TEST || kind_of(operation) == NARROWING;
}

bool can_generate(const struct operation *operation, u32 vector_lanes)
{
    enum recipe_kind kind = kind_of(operation);
    if (operation->rounding != ROUND_NEAREST)
        return vector_lanes == 16 && (kind == SINGLE || kind == DOUBLE);
    return kind != NO_RECIPE || is_selection(operation) || is_logic(operation);
}

static void gather_ingredients(struct generator *generator, const struct operation *operation,
                               struct piece piece, struct operand *operands)
{
    bool is_used[INGREDIENT_COUNT] = {0};
    for (const struct recipe_step *step = recipes[operation->opcode].steps; step->instruction;
         step++)
        is_used[step->first] = is_used[step->second] = true;
    for (u32 i = 0; i < CONSTANT_COUNT; i++)
        operands[i] = constant_operand(i);
    for (u32 i = A; i <= C; i++) {
        piece.place = operation->source[i - A];
        if (is_used[i])
            operands[i] = fetch_piece(generator, piece);
    }
    for (u32 i = NARROW_A; i <= NARROW_C; i++) {
        if (is_used[i])
            operands[i] = fetch_narrow(generator, operation->source[i - NARROW_A], piece.half);
    }
    operands[R] = in_register(take_register(generator));
    operands[T] = in_register(TEMPORARY);
    operands[S] = in_register(SCRATCH);
    operands[NOTHING] = in_register(0);
}

static void replace_nans(struct generator *generator, u32 result, struct operand tested,
                         struct operand otherwise)
{
    u32 number = into_register(generator, tested, result);
    emit_vector(generator, X86_UNORDERED_PS,
                generator->has_mask_registers ? MASK_REGISTER : SCRATCH, number,
                in_register(number));
    emit_blend(generator, false, result, number, otherwise);
}

u32 follow_recipe(struct generator *generator, const struct operation *operation,
                  struct piece piece)
{
    const struct recipe *recipe = &recipes[operation->opcode];
    struct operand operands[INGREDIENT_COUNT];
    gather_ingredients(generator, operation, piece, operands);
    for (const struct recipe_step *step = recipe->steps; step->instruction; step++) {
        if (step->instruction == X86_UNLESS_NAN) {
            replace_nans(generator, operands[step->result].base, operands[step->first],
                         operands[step->second]);
            continue;
        }
        bool is_last = !step[1].instruction;
        struct vector_instruction instruction = {
            step->instruction, operands[step->result].base,
            into_register(generator, operands[step->first], SCRATCH), operands[step->second],
            .rounding = is_last ? operation->rounding : ROUND_NEAREST};
        if (instruction.rounding != ROUND_NEAREST)
            instruction.second =
                in_register(into_register(generator, instruction.second, TEMPORARY));
        if (is_last && recipe->kind >= TEST && generator->has_mask_registers)
            instruction.result = MASK_REGISTER;
        x86_vector(generator->assembler, instruction);
    }

    u32 result = operands[R].base;
    if (recipe->kind == SINGLE &&
        fate_of(generator, operation->result, operation->outlives_block).shows_nan)
        replace_nans(generator, result, operands[R], operands[NOT_A_NUMBER]);
    return result;
}
