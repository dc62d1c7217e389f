/* The three encodings that we need: the original one with REX, VEX for AVX2, and EVEX for AVX-512.
 * We always choose the most general form of each, which leaves few cases. */
#include "runtime/executor/native/x86.h"

enum { PREFIX_NONE, PREFIX_66, PREFIX_F3 };
enum { HALF_SIZE = 0x66, REX = 0x40 };
enum { MAP_0F = 1, MAP_0F38, MAP_0F3A };

static const struct encoding {
    u8 prefix, map, opcode, wide;
    s16 immediate;
} encodings[] = {
#define INSTRUCTION(id, prefix, map, opcode, wide, immediate)                                      \
    [X86_##id] = {PREFIX_##prefix, MAP_##map, opcode, wide, immediate},
#include "runtime/executor/native/x86.def"
#undef INSTRUCTION
};

void x86_bytes(struct assembler *assembler, u64 bytes, u32 size)
{
    for (u32 i = 0; i < size; i++)
        ARRAY_PUSH(assembler->arena, &assembler->bytes, (u8)(bytes >> 8 * i));
}

/* The bits R, X and B, which extend the three register numbers in ModRM and SIB. */
static u32 extensions(u32 number, struct operand other)
{
    u32 x = other.is_memory ? other.index >> 3 : other.base >> 4;
    return (number >> 3 & 1) << 2 | x << 1 | (other.base >> 3 & 1);
}

static void add_operands(struct assembler *assembler, u32 number, struct operand other)
{
    enum { WITH_DISPLACEMENT = 0x80, WITH_SIB = 4, DIRECT = 0xc0 };
    if (!other.is_memory) {
        x86_bytes(assembler, DIRECT | number % 8 << 3 | other.base % 8, 1);
        return;
    }
    x86_bytes(assembler, WITH_DISPLACEMENT | number % 8 << 3 | WITH_SIB, 1);
    x86_bytes(assembler, __builtin_ctz(other.scale) << 6 | other.index % 8 << 3 | other.base % 8,
              1);
    x86_bytes(assembler, (u32)other.displacement, 4);
}

void x86_scalar(struct assembler *assembler, u32 opcode, u32 size, u32 number, struct operand other)
{
    u32 rex = (size == 8) << 3 | extensions(number, other);
    if (size == 2)
        x86_bytes(assembler, HALF_SIZE, 1);
    if (rex)
        x86_bytes(assembler, REX | rex, 1);
    if (opcode > UINT8_MAX)
        x86_bytes(assembler, opcode >> 8, 1);
    x86_bytes(assembler, opcode, 1);
    add_operands(assembler, number, other);
}

void x86_short(struct assembler *assembler, u32 opcode, u32 number)
{
    if (number >= R8)
        x86_bytes(assembler, REX | 1, 1);
    x86_bytes(assembler, opcode + number % 8, 1);
}

/* The last byte of EVEX. A rounding mode takes the place of the length. */
static u32 evex_options(const struct vector_instruction *instruction)
{
    enum { FULL_LENGTH = 0x40, ROUNDS = 0x10 };
    static const u32 lengths[] = {[ROUND_NEAREST] = FULL_LENGTH,
                                  [ROUND_DOWN] = ROUNDS | 0x20,
                                  [ROUND_UP] = ROUNDS | 0x40,
                                  [ROUND_TO_ZERO] = ROUNDS | 0x60};
    return instruction->zeroes_others << 7 | lengths[instruction->rounding] |
           (instruction->first < 16) << 3 | instruction->mask;
}

void x86_vector(struct assembler *assembler, struct vector_instruction instruction)
{
    enum { VEX = 0xc4, EVEX = 0x62 };
    const struct encoding *encoding = &encodings[instruction.id];
    bool is_long = instruction.id < X86_MASK_FROM_W;
    bool is_evex = is_long && assembler->vector_lanes == 16;
    x86_bytes(assembler, is_evex ? EVEX : VEX, 1);
    x86_bytes(assembler,
              (extensions(instruction.result, instruction.second) ^ 7) << 5 |
                  (is_evex && instruction.result < 16) << 4 | encoding->map,
              1);
    x86_bytes(assembler,
              (encoding->wide > !is_evex) << 7 | (~instruction.first & 15) << 3 | is_long << 2 |
                  encoding->prefix,
              1);
    if (is_evex)
        x86_bytes(assembler, evex_options(&instruction), 1);
    x86_bytes(assembler, encoding->opcode, 1);
    add_operands(assembler, instruction.result, instruction.second);
    if (encoding->immediate >= 0)
        x86_bytes(assembler, encoding->immediate, 1);
}
