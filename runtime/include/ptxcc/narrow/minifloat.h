/* Floating-point formats of 8, 6 and 4 bits: what cuda_fp8.h, cuda_fp6.h and cuda_fp4.h share.
 *
 * The formats are those of the Open Compute Project's "8-bit Floating Point" and "Microscaling
 * Formats" specifications (PTX ISA, "Alternate Floating-Point Data Formats"). EnMm has n bits of
 * exponent and m of fraction. They differ from IEEE 754 in what their highest codes mean:
 *
 *     E5M2               infinity and NaNs, as in IEEE 754
 *     E4M3               one NaN, and no infinity
 *     E3M2, E2M3, E2M1   all are numbers
 *     E8M0               one NaN. It also has no sign and no zero: each code is a power of two.
 */
#ifndef __PTXCC_NARROW_MINIFLOAT_H
#define __PTXCC_NARROW_MINIFLOAT_H

#include "cuda_bf16.h"
#include "device_types.h"

#ifndef __CUDACC_RTC__
#include <assert.h>
#endif

namespace __ptxcc
{

struct Minifloat {
    int exponent_bits, fraction_bits;
    unsigned largest;  /* the code of the largest number */
    unsigned overflow; /* the code of what is larger still */
    unsigned nan;      /* the code that a NaN becomes */
};

/* A finite float or double is significand * 2^(exponent - 62). Only for a subnormal number or zero
 * is the significand less than 2^62. */
struct Unpacked {
    bool is_negative, is_finite, is_nan;
    bool is_double;
    int exponent;
    unsigned long long significand;
};

__PTXCC_BOTH Unpacked unpack_bits(unsigned long long word, int exponent_bits, int fraction_bits)
{
    unsigned long long one = 1ULL << fraction_bits, fraction = word & (one - 1);
    int highest = (1 << exponent_bits) - 1, biased = (int)(word >> fraction_bits) & highest;
    return {word >> fraction_bits >> exponent_bits != 0,
            biased != highest,
            biased == highest && fraction != 0,
            exponent_bits == 11,
            (biased ? biased : 1) - highest / 2,
            (biased ? one | fraction : fraction) << (62 - fraction_bits)};
}
__PTXCC_BOTH Unpacked unpack(float x) { return unpack_bits(reinterpret<unsigned>(x), 8, 23); }
__PTXCC_BOTH Unpacked unpack(double x)
{
    return unpack_bits(reinterpret<unsigned long long>(x), 11, 52);
}
__PTXCC_BOTH Unpacked unpack(__half_raw x) { return unpack(f16::widen(x.x)); }
__PTXCC_BOTH Unpacked unpack(__nv_bfloat16_raw x) { return unpack_bits(x.x, 8, 7); }

__PTXCC_BOTH unsigned char round_to_minifloat(Unpacked x, Minifloat format, cudaRoundMode mode)
{
    assert(mode == cudaRoundNearest || mode == cudaRoundZero);
    if (x.is_nan)
        return (unsigned char)format.nan;

    /* What falls below the smallest exponent is shifted out. */
    int biased = x.exponent + (1 << (format.exponent_bits - 1)) - 1;
    int shift = 62 - format.fraction_bits + (biased < 1 ? 1 - biased : 0);
    unsigned long long kept = 0;
    if (shift < 64) {
        kept = x.significand >> shift;
        unsigned long long lost = x.significand - (kept << shift), half = 1ULL << (shift - 1);
        kept += mode == cudaRoundNearest && lost + (kept & 1) > half;
    }

    unsigned code = (unsigned)kept + ((biased < 1 ? 0U : biased - 1U) << format.fraction_bits);
    unsigned sign = (unsigned)x.is_negative << (format.exponent_bits + format.fraction_bits);
    return (unsigned char)(sign | (code > format.largest ? format.overflow : code));
}

/* A half holds every value exactly. */
__PTXCC_BOTH __half_raw minifloat_to_half(unsigned code, Minifloat format)
{
    unsigned sign_bit = 1U << (format.exponent_bits + format.fraction_bits);
    unsigned size = code & (sign_bit - 1), one = 1U << format.fraction_bits;
    unsigned sign = code & sign_bit ? narrow_sign : 0;
    if (size > format.largest && (size == format.nan || size != format.overflow))
        return {narrow_nan};
    if (format.exponent_bits == 5)
        return {(unsigned short)(sign | size << (10 - format.fraction_bits))};

    unsigned steps = size < one ? size : (one + size % one) << (size / one - 1);
    unsigned steps_in_one = one << ((1 << (format.exponent_bits - 1)) - 2);
    return {(unsigned short)(sign | f16::narrow_rn((float)steps * (1.0f / (float)steps_in_one)))};
}

} // namespace __ptxcc

/* The functions from each wider type to one minifloat and to a pair, whose halves are `width` bits
 * apart. Their parameters after the first are `rest`, and `convert` makes a code of __value. */
#define __PTXCC_TO_MINIFLOAT(Pair, width, One, one, Two, two, rest, convert)                       \
    __PTXCC_BOTH unsigned char __nv_cvt_##one(One __value, __PTXCC_LIST rest) { return convert; }  \
    __PTXCC_BOTH Pair __nv_cvt_##two(Two __pair, __PTXCC_LIST rest)                                \
    {                                                                                              \
        One __value = One{__pair.x};                                                               \
        unsigned __low = convert;                                                                  \
        __value = One{__pair.y};                                                                   \
        return (Pair)(__low | (unsigned)convert << width);                                         \
    }
#define __PTXCC_LIST(...) __VA_ARGS__

#define __PTXCC_MINIFLOAT_FUNCTIONS(name, Pair, width, Kind, rest, convert)                        \
    __PTXCC_TO_MINIFLOAT(Pair, width, double, double_to_##name, double2, double2_to_##name##x2,    \
                         rest, convert)                                                            \
    __PTXCC_TO_MINIFLOAT(Pair, width, float, float_to_##name, float2, float2_to_##name##x2, rest,  \
                         convert)                                                                  \
    __PTXCC_TO_MINIFLOAT(Pair, width, __half_raw, halfraw_to_##name, __half2_raw,                  \
                         halfraw2_to_##name##x2, rest, convert)                                    \
    __PTXCC_TO_MINIFLOAT(Pair, width, __nv_bfloat16_raw, bfloat16raw_to_##name,                    \
                         __nv_bfloat162_raw, bfloat16raw2_to_##name##x2, rest, convert)            \
    __PTXCC_BOTH __half_raw __nv_cvt_##name##_to_halfraw(unsigned char __code, Kind __kind)        \
    {                                                                                              \
        return __ptxcc::decode(__code, __kind);                                                    \
    }                                                                                              \
    __PTXCC_BOTH __half2_raw __nv_cvt_##name##x2_to_halfraw2(Pair __codes, Kind __kind)            \
    {                                                                                              \
        return {__ptxcc::decode((unsigned char)__codes, __kind).x,                                 \
                __ptxcc::decode((unsigned char)(__codes >> width), __kind).x};                     \
    }

#endif
