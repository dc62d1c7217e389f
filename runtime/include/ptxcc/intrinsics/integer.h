/* Integer intrinsics, and GCC's built-ins for the same jobs. */
#ifndef __PTXCC_INTRINSICS_INTEGER_H
#define __PTXCC_INTRINSICS_INTEGER_H

#include "ptxcc/instructions.h"

__PTXCC_UNARY(s32, __clz, s32, "clz.b32")
__PTXCC_UNARY(s32, __clzll, s64, "clz.b64")
__PTXCC_UNARY(s32, __popc, u32, "popc.b32")
__PTXCC_UNARY(s32, __popcll, u64, "popc.b64")
__PTXCC_UNARY(u32, __brev, u32, "brev.b32")
__PTXCC_UNARY(u64, __brevll, u64, "brev.b64")
__PTXCC_BINARY(s32, __mul24, s32, "mul24.lo.s32")
__PTXCC_BINARY(u32, __umul24, u32, "mul24.lo.u32")
__PTXCC_TERNARY(u32, __sad, s32, "sad.s32")
__PTXCC_TERNARY(u32, __usad, u32, "sad.u32")
__PTXCC_TERNARY(b32, __funnelshift_l, b32, "shf.l.wrap.b32")
__PTXCC_TERNARY(b32, __funnelshift_lc, b32, "shf.l.clamp.b32")
__PTXCC_TERNARY(b32, __funnelshift_r, b32, "shf.r.wrap.b32")
__PTXCC_TERNARY(b32, __funnelshift_rc, b32, "shf.r.clamp.b32")
__PTXCC_TERNARY(u32, __fns, u32, "fns.b32")

namespace __ptxcc
{
/* Counting from the top; -1 if no bit is set. */
__PTXCC_UNARY(s32, first_set_bit, u32, "bfind.shiftamt.u32")
__PTXCC_UNARY(s32, first_set_bit, u64, "bfind.shiftamt.u64")
__PTXCC_TERNARY(b32, permute_bytes, b32, "prmt.b32")
} // namespace __ptxcc

__PTXCC_DEVICE int __ffs(int x) { return __ptxcc::first_set_bit(__brev(x)) + 1; }
__PTXCC_DEVICE int __ffsll(long long x) { return __ptxcc::first_set_bit(__brevll(x)) + 1; }

/* The instruction would take each selector's fourth bit as a request for the byte's sign. */
__PTXCC_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned selectors)
{
    return __ptxcc::permute_bytes(x, y, selectors & 0x7777);
}

#define __PTXCC_HIGH_PRODUCT(Type, name)                                                           \
    __PTXCC_DEVICE Type name(Type x, Type y) { return __ptxcc_mul_high(x, y); }
__PTXCC_HIGH_PRODUCT(int, __mulhi)
__PTXCC_HIGH_PRODUCT(unsigned, __umulhi)
__PTXCC_HIGH_PRODUCT(long long, __mul64hi)
__PTXCC_HIGH_PRODUCT(unsigned long long, __umul64hi)

/* Averages, rounded down and up, that cannot overflow. */
__PTXCC_DEVICE int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
__PTXCC_DEVICE int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
__PTXCC_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
__PTXCC_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }

/* For constant expressions, which cannot hold assembly. */
namespace __ptxcc
{
__PTXCC_DEVICE constexpr int count_ones(unsigned long long x)
{
    return x ? 1 + count_ones(x & x - 1) : 0;
}
__PTXCC_DEVICE constexpr int bit_width(unsigned long long x)
{
    return x ? 1 + bit_width(x >> 1) : 0;
}
} // namespace __ptxcc

/* The compiler looks for __builtin_X under the name __ptxcc_builtin_X. */
#define __PTXCC_BIT_BUILTIN(Result, name, Type, as_constant, at_run_time)                          \
    __PTXCC_DEVICE constexpr Result __ptxcc_builtin_##name(Type x)                                 \
    {                                                                                              \
        return __builtin_is_constant_evaluated() ? as_constant : at_run_time;                      \
    }
#define __PTXCC_BIT_BUILTINS(suffix, Type, width)                                                  \
    __PTXCC_BIT_BUILTIN(int, clz##suffix, Type, 8 * (int)sizeof x - __ptxcc::bit_width(x),         \
                        __clz##width(x))                                                           \
    __PTXCC_BIT_BUILTIN(int, ctz##suffix, Type, __ptxcc::count_ones(~x &x - 1),                    \
                        __clz##width(__brev##width(x)))                                            \
    __PTXCC_BIT_BUILTIN(int, ffs##suffix, Type, __ptxcc::bit_width(x & -x), __ffs##width(x))       \
    __PTXCC_BIT_BUILTIN(int, popcount##suffix, Type, __ptxcc::count_ones(x), __popc##width(x))     \
    __PTXCC_DEVICE constexpr int __ptxcc_builtin_parity##suffix(Type x)                            \
    {                                                                                              \
        return __builtin_popcount##suffix(x) & 1;                                                  \
    }                                                                                              \
    __PTXCC_DEVICE constexpr int __ptxcc_builtin_clrsb##suffix(Type x)                             \
    {                                                                                              \
        return __builtin_clz##suffix((x ^ x << 1) | 1);                                            \
    }
__PTXCC_BIT_BUILTINS(, unsigned, )
__PTXCC_BIT_BUILTINS(l, unsigned long, ll)
__PTXCC_BIT_BUILTINS(ll, unsigned long long, ll)

__PTXCC_DEVICE constexpr unsigned short __ptxcc_builtin_bswap16(unsigned short x)
{
    return x << 8 | x >> 8;
}
__PTXCC_BIT_BUILTIN(unsigned, bswap32, unsigned,
                    (unsigned)__builtin_bswap16(x) << 16 | __builtin_bswap16(x >> 16),
                    __byte_perm(x, 0, 0x0123))
__PTXCC_DEVICE constexpr unsigned long __ptxcc_builtin_bswap64(unsigned long x)
{
    return (unsigned long)__ptxcc_builtin_bswap32(x) << 32 | __ptxcc_builtin_bswap32(x >> 32);
}

#endif
