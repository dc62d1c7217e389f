/* The longer meanings of lanewise.def, each for one lane.
 *
 * Most are written without loops, calls or tables, so that the compiler can vectorise them. They
 * use only operations that IEEE 754 defines exactly, and so give the same bits on every processor.
 */
#ifndef RUNTIME_EXECUTOR_LANES_SEMANTICS_H
#define RUNTIME_EXECUTOR_LANES_SEMANTICS_H

#include "runtime/executor/code.h"

#include <math.h>

#define INLINE static inline __attribute__((always_inline))

/* ---- Integers ---- */

/* A double holds a 32-bit quotient closely enough to truncate it, and vectors can divide doubles.
 * Division by zero is unspecified; as on a GPU, it gives all ones. */
INLINE u32 quotient_u32(u32 a, u32 b)
{
    return (u32)((f64)a / (b | (b == 0))) | -(u32)(b == 0);
}

INLINE s32 quotient_s32(s32 a, s32 b)
{
    bool has_no_quotient = (b == 0) | ((a == INT32_MIN) & (b == -1));
    return (s32)((f64)a / (has_no_quotient ? 1 : b)) | -(b == 0);
}

INLINE u32 shift_left_32(u32 a, u32 count)
{
    return (a << (count & 31)) & -(u32)(count < 32);
}

INLINE u64 shift_left_64(u64 a, u64 count)
{
    return (a << (count & 63)) & -(u64)(count < 64);
}

INLINE u64 extract_unsigned(u64 a, u64 start, u64 length)
{
    return (a >> (start & 63)) & -(u64)(start < 64) & (shift_left_64(1, length) - 1);
}

INLINE s64 extract_signed(s64 a, u32 start, u32 length)
{
    u64 shifted = (u64)(a >> (start < 63 ? start : 63));
    u32 spare = length < 64 ? 64 - length : 0;
    return length == 0 ? 0 : (s64)(shifted << spare) >> spare;
}

INLINE u32 count_ones(u32 a)
{
    a -= a >> 1 & 0x55555555;
    a = (a & 0x33333333) + (a >> 2 & 0x33333333);
    a = (a + (a >> 4)) & 0x0f0f0f0f;
    a += a >> 8;
    return (a + (a >> 16)) & 63;
}

INLINE u32 reverse_bits(u32 a)
{
    a = (a >> 1 & 0x55555555) | (a & 0x55555555) << 1;
    a = (a >> 2 & 0x33333333) | (a & 0x33333333) << 2;
    a = (a >> 4 & 0x0f0f0f0f) | (a & 0x0f0f0f0f) << 4;
    return __builtin_bswap32(a);
}

static inline u32 find_nth_one(u32 mask, u32 base, s32 offset)
{
    if (offset == 0)
        return base < 32 && (mask >> base & 1) ? base : UINT32_MAX;
    int direction = offset > 0 ? 1 : -1;
    for (u32 position = base; position < 32; position += direction) {
        offset -= mask >> position & 1 ? direction : 0;
        if (offset == 0)
            return position;
    }
    return UINT32_MAX;
}

/* A selector picks one of eight bytes, and its top bit asks for the byte's sign alone. */
INLINE u32 select_byte(u32 low, u32 high, u32 selector)
{
    u32 byte = (selector & 4 ? high : low) >> 8 * (selector & 3) & 255;
    return selector & 8 ? -(byte >> 7) & 255 : byte;
}

INLINE u32 permute_bytes(u32 a, u32 b, u32 selectors)
{
    return select_byte(a, b, selectors) | select_byte(a, b, selectors >> 4) << 8 |
           select_byte(a, b, selectors >> 8) << 16 | select_byte(a, b, selectors >> 12) << 24;
}

/* ---- Floating point ---- */

#define DEFINE_FLOAT_HELPERS(type, bits_type)                                                      \
    INLINE bits_type bits_of_##type(type a)                                                        \
    {                                                                                              \
        return (union {                                                                            \
                   type value;                                                                     \
                   bits_type bits;                                                                 \
               }){.value = a}                                                                      \
            .bits;                                                                                 \
    }                                                                                              \
    INLINE type type##_of_bits(bits_type a)                                                        \
    {                                                                                              \
        return (union {                                                                            \
                   type value;                                                                     \
                   bits_type bits;                                                                 \
               }){.bits = a}                                                                       \
            .value;                                                                                \
    }                                                                                              \
    /* A NaN loses to a number, and -0 is less than +0. */                                         \
    INLINE type lesser_##type(type a, type b)                                                      \
    {                                                                                              \
        type tie = type##_of_bits(bits_of_##type(a) | bits_of_##type(b));                          \
        return a == b ? tie : (a < b) | isunordered(b, b) ? a : b;                                 \
    }                                                                                              \
    /* Takes NaN to zero. */                                                                       \
    INLINE type at_least_##type(type a, type lowest)                                               \
    {                                                                                              \
        type number = isunordered(a, a) ? 0 : a;                                                   \
        return number < lowest ? lowest : number;                                                  \
    }

DEFINE_FLOAT_HELPERS(f32, u32)
DEFINE_FLOAT_HELPERS(f64, u64)

/* Single precision yields only one NaN on a GPU, and it is positive. */
INLINE f32 canonical(f32 a)
{
    return isunordered(a, a) ? f32_of_bits(0x7fffffff) : a;
}

/* Double precision passes on its first NaN. We must say so where the compiler may swap operands. */
INLINE f64 nan_or(f64 a, f64 otherwise)
{
    return isunordered(a, a) ? f64_of_bits(bits_of_f64(a) | UINT64_C(1) << 51) : otherwise;
}

INLINE f32 flush_subnormal(f32 a)
{
    u32 bits = bits_of_f32(a);
    return f32_of_bits(bits & 0x7f800000 ? bits : bits & 0x80000000);
}

/* For an exponent from -126 to 127. */
INLINE f32 two_to_the(s32 exponent)
{
    return f32_of_bits((u32)(exponent + 127) << 23);
}

/* 2^a = 2^n 2^f, with |f| <= 1/2 and the Taylor series of 2^f. Good to one ulp. */
INLINE f32 power_of_two(f32 a)
{
    const f32 shifter = 0x1.8p23F; /* adding it leaves the nearest integer in the low bits */
    f32 x = a > 160 ? 160 : a;
    x = x < -160 ? -160 : x;
    f32 shifted = x + shifter, f = x - (shifted - shifter);
    s32 n = (s32)(bits_of_f32(shifted) - bits_of_f32(shifter));

    f32 series = fmaf(1.5252734e-5F, f, 1.5403530e-4F);
    series = fmaf(series, f, 1.3333558e-3F);
    series = fmaf(series, f, 9.6181291e-3F);
    series = fmaf(series, f, 5.5504109e-2F);
    series = fmaf(series, f, 2.4022651e-1F);
    series = fmaf(series, f, 6.9314718e-1F);
    return fmaf(series, f, 1) * two_to_the(n >> 1) * two_to_the(n - (n >> 1));
}

/* a = 2^n m with m near 1, and ln m = 2 atanh s, where s = (m - 1) / (m + 1). */
INLINE f32 binary_logarithm(f32 a)
{
    bool is_small = a < 0x1p-100F;
    u32 bits = bits_of_f32(a * (is_small ? 0x1p32F : 1));
    s32 n = (s32)(bits - bits_of_f32((f32)M_SQRT1_2)) >> 23;
    f64 m = f32_of_bits(bits - ((u32)n << 23));
    f64 s = (m - 1) / (m + 1), s2 = s * s;
    f64 series = 1 + s2 * (1. / 3 + s2 * (1. / 5 + s2 * (1. / 7 + s2 * (1. / 9))));
    f32 result = (f32)((is_small ? n - 32 : n) + 2 * M_LOG2E * s * series);
    f32 at_edge = a == 0 ? -INFINITY : a < 0 ? NAN : a;
    return ((a > 0) & (a < INFINITY)) ? result : at_edge;
}

static const f64 TURNS_PER_RADIAN = M_1_PI / 2;

/* Reduces to a quarter turn either way, and sums the Taylor series. */
INLINE f32 sine_of_turns(f64 turns)
{
    f64 part = turns - rint(turns), size = fabs(part), mirrored = 0.5 - size;
    f64 x = 2 * M_PI * copysign(size < mirrored ? size : mirrored, turns == 0 ? turns : part);
    f64 x2 = x * x;
    f64 tail = 1. / 362880 - x2 * (1. / 39916800 - x2 * (1. / 6227020800));
    return (f32)(x * (1 - x2 * (1. / 6 - x2 * (1. / 120 - x2 * (1. / 5040 - x2 * tail)))));
}

/* ---- Formats narrower than f32 ---- */

/* Moves the fields into place, and multiplies to correct the exponent's bias. */
INLINE f32 widen_f16(u32 a)
{
    u32 magnitude = a & 0x7fff;
    u32 bits = bits_of_f32(f32_of_bits(magnitude << 13) * 0x1p112F) | (a & 0x8000) << 16;
    return f32_of_bits(magnitude > 0x7c00    ? bits | 0x7fffffff
                       : magnitude == 0x7c00 ? bits | 0x7f800000
                                             : bits);
}

INLINE f32 widen_e4m3(u32 a)
{
    u32 bits = bits_of_f32(f32_of_bits((a & 0x7f) << 20) * 0x1p120F) | (a & 0x80) << 24;
    return f32_of_bits((a & 0x7f) == 0x7f ? 0x7fffffff : bits);
}

/* Counts the units in the last place of the new format, and rounds that count. A count that
 * overflows its field carries into the exponent, as it should. */
INLINE u32 narrow(f32 a, const struct narrowing *to)
{
    u32 is_negative = bits_of_f32(a) >> 31;
    f32 size = fabsf(a) < 0x1.fffffep127F ? fabsf(a) : 0x1.fffffep127F;
    s32 exponent = (s32)(bits_of_f32(size) >> 23) - 127;
    exponent = exponent > to->least_exponent ? exponent : to->least_exponent;

    f32 units = size * two_to_the(1 - exponent) * two_to_the(to->fraction_bits - 1);
    s32 whole = (s32)units;
    f32 rest = units - (f32)whole;
    f32 threshold = is_negative ? to->negative_threshold : to->positive_threshold;
    whole += (rest > threshold) | ((rest == threshold) & whole & to->ties_to_even);

    u32 code = ((u32)(exponent - to->least_exponent) << to->fraction_bits) + (u32)whole;
    u32 limit = is_negative ? to->negative_limit : to->positive_limit;
    code = fabsf(a) == INFINITY ? to->infinity : code < limit ? code : limit;
    return isunordered(a, a) ? to->sign_bit - 1 : code | (to->sign_bit & -is_negative);
}

#endif
