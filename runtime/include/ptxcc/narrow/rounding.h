/* Conversions between float and the 16-bit formats, in integer arithmetic: for the host, and for
 * GPUs that lack the instructions.
 *
 * Anything wider than a float gets there by rounding to odd: a result that is not exact has its
 * last bit set. That keeps enough of what was lost for a second rounding to come out right (Boldo
 * and Melquiond, "Emulation of FMA and correctly rounded sums", 2008).
 */
#ifndef __PTXCC_NARROW_ROUNDING_H
#define __PTXCC_NARROW_ROUNDING_H

#include "host_defines.h"
#include "ptxcc/instructions.h"
#include "vector_functions.h"

/* A mul and an add or sub that name no rounding mode may be fused by the GPU's assembler. */
#define __PTXCC_NARROW_INSTRUCTION(name, type)                                                     \
    __PTXCC_BINARY(b16, name, b16, #name type)                                                     \
    __PTXCC_BINARY(b16, name##_rn, b16, #name ".rn" type)                                          \
    __PTXCC_BINARY(u32, name##2, u32, #name type "x2")                                             \
    __PTXCC_BINARY(u32, name##2_rn, u32, #name ".rn" type "x2")
#define __PTXCC_NARROW_INSTRUCTIONS(type)                                                          \
    __PTXCC_NARROW_INSTRUCTION(add, type)                                                          \
    __PTXCC_NARROW_INSTRUCTION(sub, type)                                                          \
    __PTXCC_NARROW_INSTRUCTION(mul, type)                                                          \
    __PTXCC_UNARY(b16, narrow_rn, f64, "cvt.rn" type ".f64")

namespace __ptxcc
{

/* To nearest, toward zero, up and down. */
enum class Rounding { rn, rz, ru, rd };

const unsigned short narrow_sign = 0x8000, narrow_nan = 0x7fff;

template <class To, class From> __PTXCC_BOTH To reinterpret(From x)
{
#ifdef __CUDA_ARCH__
    return __builtin_bit_cast(To, x);
#else
    To result;
    __builtin_memcpy((void *)&result, &x, sizeof result);
    return result;
#endif
}

__PTXCC_BOTH unsigned short narrow_infinity(int fraction_bits)
{
    return 0x7fff >> fraction_bits << fraction_bits;
}

__PTXCC_BOTH unsigned short round_to_narrow(float x, int fraction_bits, Rounding mode)
{
    unsigned word = reinterpret<unsigned>(x), size = word & 0x7fffffff;
    unsigned sign = word >> 16 & narrow_sign, infinity = narrow_infinity(fraction_bits);
    if (size >= 0x7f800000)
        return size == 0x7f800000 ? sign | infinity : narrow_nan;

    /* Take off the difference in bias. What falls below the smallest exponent is shifted out. */
    int lowest_normal = 129 - (1 << (14 - fraction_bits));
    int exponent = size >> 23 > 0 ? size >> 23 : 1;
    int below = exponent < lowest_normal ? lowest_normal - exponent : 0;
    size -= (exponent < lowest_normal ? exponent - 1 : lowest_normal - 1) << 23;
    int shift = 23 - fraction_bits + (below < 13 ? below : 13);
    unsigned kept = size >> shift, lost = size - (kept << shift), half = 1U << (shift - 1);

    bool outward = mode == (sign ? Rounding::rd : Rounding::ru);
    if (mode == Rounding::rn ? lost + (kept & 1) > half : outward && lost != 0)
        kept++;
    if (kept >= infinity)
        kept = mode == Rounding::rn || outward ? infinity : infinity - 1;
    return sign | kept;
}

__PTXCC_BOTH float round_to_odd(double x)
{
    float nearest = (float)x;
    unsigned word = reinterpret<unsigned>(nearest);
    if (word % 2 == 0 && (nearest < x || nearest > x))
        word += (nearest < x) == (x > 0) ? 1 : -1;
    return reinterpret<float>(word);
}

template <class Integer> __PTXCC_BOTH float integer_to_odd(Integer x)
{
#ifdef __CUDA_ARCH__
    /* Of the results rounded up and down, the odd one is the result rounded to odd. */
    const bool is_unsigned = Integer(-1) > 0;
    float down = is_unsigned ? __ull2float_rd(x) : __ll2float_rd(x);
    float up = is_unsigned ? __ull2float_ru(x) : __ll2float_ru(x);
    return reinterpret<unsigned>(down) % 2 ? down : up;
#else
    float nearest = (float)x;
    if (nearest > -16777216.0f && nearest < 16777216.0f)
        return nearest;
    /* A double may be too short as well, so the last 11 bits are first rounded to odd. */
    return round_to_odd((double)(x >> 11 | ((x & 0x7ff) != 0)) * 2048);
#endif
}

/* Conversion to an integer saturates, and a NaN gives zero, or the lowest long long. */
template <class Integer> __PTXCC_BOTH Integer round_to_integer(float x, Rounding mode)
{
    const Integer top_bit = Integer(1ULL << (8 * sizeof(Integer) - 1));
    const Integer lowest = top_bit > 0 ? 0 : top_bit, highest = ~lowest;
    float whole = mode == Rounding::rn   ? __builtin_rintf(x)
                  : mode == Rounding::ru ? __builtin_ceilf(x)
                  : mode == Rounding::rd ? __builtin_floorf(x)
                                         : x;
#ifdef __CUDA_ARCH__
    if (sizeof(Integer) == 8)
        return lowest == 0 ? __float2ull_rz(whole) : __float2ll_rz(whole);
    if (lowest == 0)
        return __ptxcc_min(__float2uint_rz(whole), (unsigned)highest);
    return __ptxcc_max((int)lowest, __ptxcc_min(__float2int_rz(whole), (int)highest));
#else
    if (x != x)
        return sizeof(Integer) == 8 ? top_bit : 0;
    return whole <= (float)lowest ? lowest : whole >= (float)highest ? highest : (Integer)whole;
#endif
}

} // namespace __ptxcc

#endif
