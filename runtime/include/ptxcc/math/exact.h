/* The math functions whose results are exact: rounding, remainders, and taking numbers apart. */
#ifndef __PTXCC_MATH_EXACT_H
#define __PTXCC_MATH_EXACT_H

#include "basics.h"

namespace __ptxcc
{

/* Rounding the sum toward zero keeps the number just below one half from reaching 1. */
__PTXCC_MATH Real round(Real x) { return trunc(add_toward_zero(x, copysign(Real(0.5), x))); }

__PTXCC_MATH Real fdim(Real x, Real y) { return x <= y ? Real(0) : x - y; }

__PTXCC_MATH Real modf(Real x, Real *whole)
{
    *whole = trunc(x);
    return copysign(isinf(x) ? Real(0) : x - trunc(x), x);
}

__PTXCC_MATH Real frexp(Real x, int *exponent)
{
    Scientific<Real> parts = decompose(fabs(x), Real(0.5));
    bool is_ordinary = is_positive_finite(fabs(x));
    *exponent = pick(is_ordinary, parts.exponent, 0);
    return pick(is_ordinary, copysign(parts.mantissa, x), x);
}

/* The last factor is as much of 2^n as it can be. If an earlier product is rounded as a subnormal
 * number, the result is therefore zero, and so nothing is rounded twice. */
__PTXCC_MATH Real ldexp(Real x, int n)
{
    const int bias = Format<Real>::bias;
    int last = __ptxcc_max(1 - bias, __ptxcc_min(n, bias));
    int rest = __ptxcc_max(2 - 2 * bias, __ptxcc_min(n - last, 2 * bias));
    return scale(x, rest) * power_of_two<Real>(last);
}

__PTXCC_MATH Real scalbln(Real x, long n)
{
    return ldexp(x, (int)__ptxcc_max(-0x10000L, __ptxcc_min(n, 0x10000L)));
}

__PTXCC_MATH int ilogb(Real x)
{
    if (is_positive_finite(fabs(x)))
        return decompose(fabs(x), Real(1)).exponent;
    return isinf(x) ? 0x7fffffff : -0x7fffffff - 1;
}

__PTXCC_MATH Real logb(Real x)
{
    if (is_positive_finite(fabs(x)))
        return Real(ilogb(x));
    return x == 0 ? -Format<Real>::infinity : fabs(x);
}

__PTXCC_MATH Real nextafter(Real x, Real toward)
{
    if (isnan(x) || isnan(toward))
        return x + toward;
    if (x == toward)
        return toward;
    if (x == 0)
        return copysign(from_bits(typename Format<Real>::Bits(1)), toward);
    return from_bits((x < toward) == (x > 0) ? bits(x) + 1 : bits(x) - 1);
}

/* |x| = quotient |y| + rest. Only the low bits of the quotient are right. */
template <class Real> struct Division {
    Real rest;
    unsigned quotient;
};

/* Long division of the mantissas, nearly a whole one at a time. Each digit is only estimated, and
 * may leave a negative rest, but that is smaller than the divisor and so it is exact. */
__PTXCC_MATH Division<Real> long_division(Real x, Real y)
{
    if (fabs(x) < fabs(y))
        return {fabs(x), 0};
    Scientific<Real> dividend = decompose(fabs(x), Real(1)), divisor = decompose(fabs(y), Real(1));
    Real rest = dividend.mantissa, inverse = reciprocal(divisor.mantissa);
    unsigned quotient = 0;
    int places = dividend.exponent - divisor.exponent;
#pragma unroll 1
    do {
        int step = __ptxcc_min(places, Format<Real>::fraction_bits - 4);
        rest *= power_of_two<Real>(step);
        Real shifted = fma(rest, inverse, shifter<Real>());
        rest = fma(shifter<Real>() - shifted, divisor.mantissa, rest);
        quotient = (quotient << __ptxcc_min(step & 63, 31)) + (unsigned)bits(shifted);
        places -= step;
    } while (places > 0);
    Real positive = scale(pick(rest < 0, rest + divisor.mantissa, rest), divisor.exponent);
    return {pick(isfinite(x) & (fabs(y) > 0), positive, not_a_number<Real>()),
            quotient - (rest < 0)};
}

__PTXCC_MATH Real fmod(Real x, Real y) { return copysign(long_division(x, y).rest, x); }

/* C asks for the quotient's sign and its last three bits. */
__PTXCC_MATH Real remquo(Real x, Real y, int *quotient)
{
    Division<Real> division = long_division(x, y);
    Real rest = division.rest, shortfall = fabs(y) - rest;
    bool rounds_up = (rest > shortfall) | ((rest == shortfall) & division.quotient);
    int count = (division.quotient + rounds_up) % 8;
    *quotient = pick(signbit(x) == signbit(y), count, -count);
    return flip_sign(pick(rounds_up, -shortfall, rest), high_word(x));
}

__PTXCC_MATH Real remainder(Real x, Real y)
{
    int quotient;
    return remquo(x, y, &quotient);
}

} // namespace __ptxcc

#endif
