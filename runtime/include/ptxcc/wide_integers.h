/* __int128. A GPU has no such registers, so the compiler turns each operation into a call of one of
 * these. An operator is passed as its character; shifts are '<' and '>'. */
#ifndef __PTXCC_WIDE_INTEGERS_H
#define __PTXCC_WIDE_INTEGERS_H

#include "qualifiers.h"

struct __PTXCC_ALIGNED(16) __ptxcc_wide {
    unsigned long low, high;
};

#define __PTXCC_WIDE __device__ __forceinline__

__PTXCC_WIDE __ptxcc_wide __ptxcc_wide_negated(__ptxcc_wide a, bool negates = true)
{
    return negates ? __ptxcc_wide{-a.low, ~a.high + (a.low == 0)} : a;
}

/* -1, 0 or 1. */
__PTXCC_WIDE int __ptxcc_wide_compare(bool is_signed, __ptxcc_wide a, __ptxcc_wide b)
{
    if (a.high != b.high)
        return (is_signed ? (long)a.high < (long)b.high : a.high < b.high) ? -1 : 1;
    return (a.low > b.low) - (a.low < b.low);
}

/* Long division, a bit at a time. The quotient moves into `a` as the dividend moves out. */
__PTXCC_RARE __ptxcc_wide __ptxcc_wide_divide(__ptxcc_wide a, __ptxcc_wide b, bool wants_rest)
{
    if ((a.high | b.high) == 0)
        return {wants_rest ? a.low % b.low : a.low / b.low, 0};
    __ptxcc_wide rest = {0, 0};
#pragma unroll 1
    for (int i = 0; i < 128; i++) {
        rest = {rest.low << 1 | a.high >> 63, rest.high << 1 | rest.low >> 63};
        bool fits = __ptxcc_wide_compare(false, rest, b) >= 0;
        a = {a.low << 1 | fits, a.high << 1 | a.low >> 63};
        if (fits)
            rest = {rest.low - b.low, rest.high - b.high - (rest.low < b.low)};
    }
    return wants_rest ? rest : a;
}

__PTXCC_WIDE __ptxcc_wide __ptxcc_wide_apply(char sign, bool is_signed, __ptxcc_wide a,
                                             __ptxcc_wide b)
{
    bool a_is_negative = is_signed && (long)a.high < 0,
         b_is_negative = is_signed && (long)b.high < 0;
    unsigned long fill = -(unsigned long)a_is_negative;
    unsigned n = b.low & 63;
    switch (sign) {
    case '+':
        return {a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
    case '-':
        return {a.low - b.low, a.high - b.high - (a.low < b.low)};
    case '*':
        return {a.low * b.low, __ptxcc_mul_high(a.low, b.low) + a.low * b.high + a.high * b.low};
    case '&':
        return {a.low & b.low, a.high & b.high};
    case '|':
        return {a.low | b.low, a.high | b.high};
    case '^':
        return {a.low ^ b.low, a.high ^ b.high};
    case '<':
        a = b.low & 64 ? __ptxcc_wide{0, a.low} : a;
        return {a.low << n, a.high << n | a.low >> 1 >> (63 - n)};
    case '>':
        a = b.low & 64 ? __ptxcc_wide{a.high, fill} : a;
        return {a.low >> n | a.high << 1 << (63 - n), a.high >> n | fill << 1 << (63 - n)};
    default:
        a = __ptxcc_wide_divide(__ptxcc_wide_negated(a, a_is_negative),
                                __ptxcc_wide_negated(b, b_is_negative), sign == '%');
        return __ptxcc_wide_negated(a, a_is_negative != (sign == '/' && b_is_negative));
    }
}

/* What is shifted out leaves a sticky bit, so that the result is rounded only once. */
__PTXCC_RARE double __ptxcc_wide_to_real(bool is_signed, __ptxcc_wide a, bool is_float)
{
    bool is_negative = is_signed && (long)a.high < 0;
    double scale = is_negative ? -1 : 1;
    for (a = __ptxcc_wide_negated(a, is_negative); a.high; scale *= 2)
        a = {a.low >> 1 | (a.low & 1) | a.high << 63, a.high >> 1};
    return scale * (is_float ? (float)a.low : (double)a.low);
}

__PTXCC_WIDE __ptxcc_wide __ptxcc_wide_from_real(double x)
{
    unsigned long high = (unsigned long)(__ptxcc_abs(x) * 0x1p-64);
    return __ptxcc_wide_negated({(unsigned long)(__ptxcc_abs(x) - high * 0x1p64), high}, x < 0);
}

#endif
