/* Half precision: __half, with 5 bits of exponent and 10 of fraction, and its pair __half2.
 *
 * This file has what is particular to the format. The types and functions that users see are in
 * ptxcc/narrow/, and are shared with bfloat16.
 */
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "ptxcc/narrow/rounding.h"

namespace __ptxcc
{
namespace f16
{

const int fraction_bits = 10;
const unsigned one = 0x3c00;

/* An integer that a float cannot hold is far beyond any half. */
template <class Integer> __PTXCC_BOTH float widen_integer(Integer x) { return (float)x; }

#ifdef __CUDA_ARCH__
#define __PTXCC_TO_HALF(mode, rounding)                                                            \
    __PTXCC_UNARY(b16, narrow_##mode, f32, "cvt" rounding ".f16.f32")
__PTXCC_ROUNDING_MODES(__PTXCC_TO_HALF)
__PTXCC_UNARY(f32, widen, b16, "cvt.f32.f16")
__PTXCC_NARROW_INSTRUCTIONS(".f16")
__PTXCC_TERNARY(b16, fused, b16, "fma.rn.f16")
__PTXCC_TERNARY(u32, fused2, u32, "fma.rn.f16x2")
#define __PTXCC_NARROW_ARITHMETIC
#define __PTXCC_NARROW_NATIVE
#define __PTXCC_NARROW_ATOMIC "atom.add.noftz.f16"
#else
inline unsigned short narrow_rn(float x) { return round_to_narrow(x, fraction_bits, Rounding::rn); }
inline unsigned short narrow_rz(float x) { return round_to_narrow(x, fraction_bits, Rounding::rz); }
inline unsigned short narrow_ru(float x) { return round_to_narrow(x, fraction_bits, Rounding::ru); }
inline unsigned short narrow_rd(float x) { return round_to_narrow(x, fraction_bits, Rounding::rd); }

inline float widen(unsigned short x)
{
    unsigned size = x & 0x7fff;
    if (size > 0x7c00)
        return reinterpret<float>(0x7fffffff);
    float value =
        size < 0x400
            ? (float)size / (1 << 24)
            : reinterpret<float>((size << 13) + ((size == 0x7c00 ? 255 - 31 : 127 - 15) << 23));
    return x & narrow_sign ? -value : value;
}
#endif

#ifdef __CUDA_ARCH__
/* A float that rounds to the same half as a / b and as sqrt x. The approximate result is right by
 * itself where its remainder is zero or NaN. */
__PTXCC_DEVICE float rough_quotient(float a, float b)
{
    float inverse = reciprocal(b), guess = a * inverse, remainder = fma(-guess, b, a);
    return pick(fabs(remainder) > 0, fma(remainder, inverse, guess), guess);
}

__PTXCC_UNARY(f32, approximate_root, f32, "sqrt.approx.ftz.f32")
__PTXCC_DEVICE float rough_root(float x)
{
    float guess = approximate_root(x), remainder = fma(-guess, guess, x);
    return pick(fabs(remainder) > 0, fma(remainder, 0.5f * reciprocal(guess), guess), guess);
}

/* Every half is a normal float. */
__PTXCC_DEVICE float rough_rsqrt(float x) { return approximate_rsqrt(x); }
#else
inline float rough_quotient(float a, float b) { return a / b; }
#endif

} // namespace f16
} // namespace __ptxcc

#define __PTXCC_NARROW_HARD_CASES(CASE)                                                            \
    CASE(exp, 0x1.de4p-8f, 0x1.01cp+0f)                                                            \
    CASE(exp, 0x1.73cp-6f, 0x1.05cp+0f)                                                            \
    CASE(exp2, 0x1.714p-11f, 0x1.004p+0f)                                                          \
    CASE(exp10, -0x1.c28p+0f, 0x1.1ccp-6f)                                                         \
    CASE(log, 0x1.4d4p-9f, -0x1.7e4p+2f)                                                           \
    CASE(log, 0x1.5ep-8f, -0x1.4ecp+2f)                                                            \
    CASE(log10, 0x1.e3cp-3f, -0x1.40cp-1f)                                                         \
    CASE(log10, 0x1.fep-3f, -0x1.354p-1f)                                                          \
    CASE(log10, 0x1.f84p+6f, 0x1.0ccp+1f)                                                          \
    CASE(log10, 0x1.74p+11f, 0x1.bccp+1f)                                                          \
    CASE(log10, 0x1.674p+13f, 0x1.03cp+2f)                                                         \
    CASE(sin, 0x1.accp-3f, 0x1.a9cp-3f)                                                            \
    CASE(sin, 0x1.2cp+8f, -0x1.ffcp-1f)                                                            \
    CASE(cos, 0x1.dfp-5f, 0x1.ff4p-1f)                                                             \
    CASE(tanh, 0x1.584p+0f, 0x1.bfp-1f)                                                            \
    CASE(tanh, 0x1.b1p+0f, 0x1.de4p-1f)

#define __PTXCC_FORMAT f16
#define __PTXCC_NARROW_PTX ".f16"
#define __PTXCC_NARROW __half
#define __PTXCC_NARROW2 __half2
#define __PTXCC_RAW __half_raw
#define __PTXCC_RAW2 __half2_raw
#define __PTXCC_NAMED(before, after) before##half##after
#define __PTXCC_NAMED_TWICE(before, between, after) before##half##between##half##after
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __PTXCC_NARROW_TO_INTEGERS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __PTXCC_NARROW_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __PTXCC_NARROW2_OPERATORS
#endif
#include "ptxcc/narrow/instance.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#endif
