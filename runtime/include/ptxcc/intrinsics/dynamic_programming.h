/* DPX: the minima and maxima at the heart of dynamic programming, for both sides.
 *
 *     __vimax3_s32(a, b, c)           max(a, b, c)
 *     __viaddmin_u16x2(a, b, c)       min(a + b, c), on each half of a word; the sum wraps
 *     __vibmax_s32(a, b, &is_first)   max(a, b), and whether that is a
 *
 * With _relu, a negative result becomes 0. The assembler fuses these steps on GPUs that have DPX.
 */
#ifndef __PTXCC_INTRINSICS_DYNAMIC_PROGRAMMING_H
#define __PTXCC_INTRINSICS_DYNAMIC_PROGRAMMING_H

#include "ptxcc/instructions.h"
#include "ptxcc/min_max.h"

namespace __ptxcc
{

#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 900
#define __PTXCC_ON_HALVES(name, opcode, Half, operation) __PTXCC_BINARY(u32, name, u32, opcode)
#else
#define __PTXCC_ON_HALVES(name, opcode, Half, operation)                                           \
    __PTXCC_BOTH unsigned name(unsigned a, unsigned b)                                             \
    {                                                                                              \
        return (unsigned short)operation((Half)a, (Half)b) |                                       \
               (unsigned)operation((Half)(a >> 16), (Half)(b >> 16)) << 16;                        \
    }
#endif

__PTXCC_BOTH unsigned add_32(unsigned a, unsigned b) { return a + b; }
__PTXCC_ON_HALVES(add_16x2, "add.u16x2", unsigned short, add_32)
__PTXCC_ON_HALVES(min_s16x2, "min.s16x2", short, ::min)
__PTXCC_ON_HALVES(max_s16x2, "max.s16x2", short, ::max)
__PTXCC_ON_HALVES(min_u16x2, "min.u16x2", unsigned short, ::min)
__PTXCC_ON_HALVES(max_u16x2, "max.u16x2", unsigned short, ::max)

} // namespace __ptxcc

#define __PTXCC_DPX(name, type, Type, best, add)                                                   \
    __PTXCC_BOTH Type __vi##name##3_##type(Type a, Type b, Type c) { return best(best(a, b), c); } \
    __PTXCC_BOTH Type __viadd##name##_##type(Type a, Type b, Type c)                               \
    {                                                                                              \
        return best((Type)__ptxcc::add(a, b), c);                                                  \
    }
#define __PTXCC_DPX_RELU(name, type, Type, best, greater)                                          \
    __PTXCC_BOTH Type __vi##name##_##type##_relu(Type a, Type b)                                   \
    {                                                                                              \
        return greater(best(a, b), 0);                                                             \
    }                                                                                              \
    __PTXCC_BOTH Type __vi##name##3_##type##_relu(Type a, Type b, Type c)                          \
    {                                                                                              \
        return greater(__vi##name##3_##type(a, b, c), 0);                                          \
    }                                                                                              \
    __PTXCC_BOTH Type __viadd##name##_##type##_relu(Type a, Type b, Type c)                        \
    {                                                                                              \
        return greater(__viadd##name##_##type(a, b, c), 0);                                        \
    }
#define __PTXCC_DPX_WORD(name, type, Type)                                                         \
    __PTXCC_DPX(name, type, Type, ::name, add_32)                                                  \
    __PTXCC_BOTH Type __vib##name##_##type(Type a, Type b, bool *is_first)                         \
    {                                                                                              \
        *is_first = ::name(a, b) == a;                                                             \
        return ::name(a, b);                                                                       \
    }
#define __PTXCC_DPX_HALVES(name, type)                                                             \
    __PTXCC_DPX(name, type, unsigned, __ptxcc::name##_##type, add_16x2)                            \
    __PTXCC_BOTH unsigned __vib##name##_##type(unsigned a, unsigned b, bool *high_is_first,        \
                                               bool *low_is_first)                                 \
    {                                                                                              \
        unsigned best = __ptxcc::name##_##type(a, b);                                              \
        *high_is_first = (best ^ a) >> 16 == 0;                                                    \
        *low_is_first = (best ^ a) << 16 == 0;                                                     \
        return best;                                                                               \
    }
#define __PTXCC_DPX_FAMILY(name)                                                                   \
    __PTXCC_DPX_WORD(name, s32, int)                                                               \
    __PTXCC_DPX_WORD(name, u32, unsigned)                                                          \
    __PTXCC_DPX_HALVES(name, s16x2)                                                                \
    __PTXCC_DPX_HALVES(name, u16x2)                                                                \
    __PTXCC_DPX_RELU(name, s32, int, ::name, ::max)                                                \
    __PTXCC_DPX_RELU(name, s16x2, unsigned, __ptxcc::name##_s16x2, __ptxcc::max_s16x2)
__PTXCC_DPX_FAMILY(min)
__PTXCC_DPX_FAMILY(max)

#endif
