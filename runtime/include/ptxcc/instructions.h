/* Device functions that are one PTX instruction each.
 *
 *     __PTXCC_BINARY(f32, __fadd_rz, f32, "add.rz.f32")
 *
 * defines `float __fadd_rz(float a, float b)`. The arguments are the result's PTX type, the name,
 * the operands' PTX type, and the instruction, which must have no side effect.
 *
 * With two or three operands, a constant of type f32, f64 or b32 is written as an immediate. So b32
 * is u32, for the instructions that take one.
 */
#ifndef __PTXCC_INSTRUCTIONS_H
#define __PTXCC_INSTRUCTIONS_H

#include "qualifiers.h"

#define __PTXCC_TYPE_b16 unsigned short
#define __PTXCC_TYPE_b32 unsigned
#define __PTXCC_TYPE_s32 int
#define __PTXCC_TYPE_u32 unsigned
#define __PTXCC_TYPE_s64 long long
#define __PTXCC_TYPE_u64 unsigned long long
#define __PTXCC_TYPE_f32 float
#define __PTXCC_TYPE_f64 double

#define __PTXCC_REGISTER_b16 "h"
#define __PTXCC_REGISTER_b32 "r"
#define __PTXCC_REGISTER_s32 "r"
#define __PTXCC_REGISTER_u32 "r"
#define __PTXCC_REGISTER_s64 "l"
#define __PTXCC_REGISTER_u64 "l"
#define __PTXCC_REGISTER_f32 "f"
#define __PTXCC_REGISTER_f64 "d"

#define __PTXCC_OPERAND_b16 "h"
#define __PTXCC_OPERAND_b32 "rn"
#define __PTXCC_OPERAND_s32 "r"
#define __PTXCC_OPERAND_u32 "r"
#define __PTXCC_OPERAND_s64 "l"
#define __PTXCC_OPERAND_u64 "l"
#define __PTXCC_OPERAND_f32 "fF"
#define __PTXCC_OPERAND_f64 "dF"

/* The modifier that -ftz=true adds to single-precision instructions. */
#ifdef __PTXCC_FTZ__
#define __PTXCC_FLUSH ".ftz"
#else
#define __PTXCC_FLUSH
#endif

#define __PTXCC_INSTRUCTION(result, head, text, ...)                                               \
    __PTXCC_DEVICE __PTXCC_TYPE_##result head                                                      \
    {                                                                                              \
        __PTXCC_TYPE_##result d;                                                                   \
        asm(text : "=" __PTXCC_REGISTER_##result(d) : __VA_ARGS__);                                \
        return d;                                                                                  \
    }

#define __PTXCC_UNARY(result, name, type, opcode)                                                  \
    __PTXCC_INSTRUCTION(result, name(__PTXCC_TYPE_##type a), opcode " %0, %1;",                    \
                        __PTXCC_REGISTER_##type(a))
#define __PTXCC_BINARY(result, name, type, opcode)                                                 \
    __PTXCC_INSTRUCTION(result, name(__PTXCC_TYPE_##type a, __PTXCC_TYPE_##type b),                \
                        opcode " %0, %1, %2;", __PTXCC_OPERAND_##type(a),                          \
                        __PTXCC_OPERAND_##type(b))
#define __PTXCC_TERNARY(result, name, type, opcode)                                                \
    __PTXCC_INSTRUCTION(                                                                           \
        result, name(__PTXCC_TYPE_##type a, __PTXCC_TYPE_##type b, __PTXCC_TYPE_##result c),       \
        opcode " %0, %1, %2, %3;", __PTXCC_OPERAND_##type(a), __PTXCC_OPERAND_##type(b),           \
        __PTXCC_OPERAND_##result(c))

/* Each rounding mode: its suffix in CUDA's names, and its modifier in PTX. */
#define __PTXCC_ROUNDING_MODES(MODE) MODE(rn, ".rn") MODE(rz, ".rz") MODE(ru, ".rp") MODE(rd, ".rm")

#endif
