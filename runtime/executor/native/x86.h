/* Encodes x86-64 instructions ("Instruction Format", in volume 2 of Intel's manual). */
#ifndef RUNTIME_EXECUTOR_NATIVE_X86_H
#define RUNTIME_EXECUTOR_NATIVE_X86_H

#include "runtime/executor/code.h"

enum x86_instruction {
    X86_NONE,
#define INSTRUCTION(id, ...) X86_##id,
#include "runtime/executor/native/x86.def"
#undef INSTRUCTION
    X86_UNLESS_NAN /* no instruction, but a step of a recipe */

};

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15 };
enum { NO_INDEX = RSP };

struct assembler {
    struct arena *arena;
    ARRAY(u8) bytes;
    u32 vector_lanes; /* 8 for AVX2, or 16 for AVX-512 */
};

/* A register of any kind, or the memory at base + index * scale + displacement. */
struct operand {
    bool is_memory;
    u8 base, index, scale;
    s32 displacement;
};

static inline struct operand in_register(u32 number)
{
    return (struct operand){.base = number};
}

static inline struct operand in_memory(u32 base, u32 index, u32 scale, s64 displacement)
{
    return (struct operand){true, base, index, scale, (s32)displacement};
}

/* `result` is the source of an instruction that writes to memory. `first` is 0 where there is
 * none. The rest are for AVX-512. */
struct vector_instruction {
    enum x86_instruction id;
    u32 result, first;
    struct operand second;
    u32 mask; /* a mask register, or 0 */
    bool zeroes_others;
    enum rounding rounding;
};

void x86_vector(struct assembler *assembler, struct vector_instruction instruction);

/* An opcode of one byte, or of 0x0f and another, on operands of `size` bytes. */
void x86_scalar(struct assembler *assembler, u32 opcode, u32 size, u32 number,
                struct operand other);

/* An opcode that has its register in its low bits. */
void x86_short(struct assembler *assembler, u32 opcode, u32 number);

/* The `size` low bytes of a number. */
void x86_bytes(struct assembler *assembler, u64 bytes, u32 size);

#endif
