/* bfloat16: __nv_bfloat16, which is the top half of a float, and its pair __nv_bfloat162.
 *
 * This file has what is particular to the format. The types and functions that users see are in
 * ptxcc/narrow/, and are shared with half precision. Before sm_80, GPUs work in float.
 */
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

namespace __ptxcc
{
namespace bf16
{

const int fraction_bits = 7;
const unsigned one = 0x3f80;

__PTXCC_BOTH float widen(unsigned short x) { return reinterpret<float>((unsigned)x << 16); }
template <class Integer> __PTXCC_BOTH float widen_integer(Integer x) { return integer_to_odd(x); }
__PTXCC_BOTH unsigned short narrow_rz(float x)
{
    return round_to_narrow(x, fraction_bits, Rounding::rz);
}
__PTXCC_BOTH unsigned short narrow_ru(float x)
{
    return round_to_narrow(x, fraction_bits, Rounding::ru);
}
__PTXCC_BOTH unsigned short narrow_rd(float x)
{
    return round_to_narrow(x, fraction_bits, Rounding::rd);
}

#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 800
__PTXCC_UNARY(b16, narrow_rn, f32, "cvt.rn.bf16.f32")
__PTXCC_TERNARY(b16, fused, b16, "fma.rn.bf16")
__PTXCC_TERNARY(u32, fused2, u32, "fma.rn.bf16x2")

#if __CUDA_ARCH__ >= 900
__PTXCC_NARROW_INSTRUCTIONS(".bf16")
#define __PTXCC_NARROW_NATIVE
#else
/* sm_80 has only the fused instruction. The constants are 1, -1 and -0. */
#define __PTXCC_BY_FUSING(Bits, suffix, fused, each)                                               \
    __PTXCC_DEVICE Bits add##suffix(Bits a, Bits b) { return fused(b, 0x3f80U * each, a); }        \
    __PTXCC_DEVICE Bits sub##suffix(Bits a, Bits b) { return fused(b, 0xbf80U * each, a); }        \
    __PTXCC_DEVICE Bits mul##suffix(Bits a, Bits b) { return fused(a, b, 0x8000U * each); }
__PTXCC_BY_FUSING(unsigned short, , fused, 1)
__PTXCC_BY_FUSING(unsigned short, _rn, fused, 1)
__PTXCC_BY_FUSING(unsigned, 2, fused2, 0x10001)
__PTXCC_BY_FUSING(unsigned, 2_rn, fused2, 0x10001)
#endif
#define __PTXCC_NARROW_ARITHMETIC
#else
/* Adding just under one half, or a whole half to an odd number, rounds to nearest even. */
__PTXCC_BOTH unsigned short narrow_rn(float x)
{
    unsigned word = reinterpret<unsigned>(x);
    return x != x ? narrow_nan : (word + 0x7fff + (word >> 16 & 1)) >> 16;
}
#endif

#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 900
#define __PTXCC_NARROW_ATOMIC "atom.add.noftz.bf16"
#endif

#ifdef __CUDA_ARCH__
/* A float that rounds to the same bfloat16 as a / b. Only a subnormal quotient can be near the
 * middle between two, and is then exactly on it. Scaling it down and up again rounds the error
 * away. */
__PTXCC_BINARY(f32, approximate_quotient, f32, "div.full.f32")
__PTXCC_BINARY(f32, product, f32, "mul.rn.f32")
__PTXCC_DEVICE float rough_quotient(float a, float b)
{
    return product(product(approximate_quotient(a, b), 1 / 16.0f), 16);
}

/* No root is near the middle between two. */
__PTXCC_UNARY(f32, rough_root, f32, "sqrt.approx.f32")
__PTXCC_UNARY(f32, rough_rsqrt, f32, "rsqrt.approx.f32")
#else
inline float rough_quotient(float a, float b) { return a / b; }
#endif

} // namespace bf16
} // namespace __ptxcc

#define __PTXCC_NARROW_HARD_CASES(CASE) CASE(exp10, -0x1.2ap-6f, 0x1.eap-1f)

#define __PTXCC_FORMAT bf16
#define __PTXCC_NARROW_PTX ".bf16"
#define __PTXCC_NARROW __nv_bfloat16
#define __PTXCC_NARROW2 __nv_bfloat162
#define __PTXCC_RAW __nv_bfloat16_raw
#define __PTXCC_RAW2 __nv_bfloat162_raw
#define __PTXCC_NAMED(before, after) before##bfloat16##after
#define __PTXCC_NAMED_TWICE(before, between, after) before##bfloat16##between##bfloat16##after
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __PTXCC_NARROW_TO_INTEGERS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __PTXCC_NARROW_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __PTXCC_NARROW2_OPERATORS
#endif
#include "ptxcc/narrow/instance.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif
