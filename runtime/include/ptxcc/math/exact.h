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
    *exponent = 0;
    if (!is_positive_finite(fabs(x)))
        return x;
    Scientific<Real> parts = decompose(fabs(x), Real(0.5));
    *exponent = parts.exponent;
    return copysign(parts.mantissa, x);
}

__PTXCC_MATH Real ldexp(Real x, int n)
{
    const int bias = Format<Real>::bias;
    if (!__PTXCC_RARELY(n <= -bias || n > bias))
        return x * power_of_two<Real>(n);
    int exponent;
    Real mantissa = frexp(x, &exponent);
    const long long limit = bias + bias / 2;
    return scale(mantissa, (int)__ptxcc_max(-limit, __ptxcc_min((long long)n + exponent, limit)));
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

/* x mod y, for positive numbers whose quotient is too small to lose any of its whole part. */
__PTXCC_MATH Real remove_multiples(Real x, Real y)
{
    return fma(-trunc(divide_toward_zero(x, y)), y, x);
}

/* Long division: brings x down to where `remove_multiples` can finish, a mantissa at a time. */
template <class Real> __PTXCC_RARE Real remove_large_multiples(Real x, Real y)
{
    while (x >= y * Format<Real>::all_integers) {
        int excess = ilogb(x) - ilogb(y) - (Format<Real>::fraction_bits - 1);
        x = remove_multiples(x, ldexp(y, excess));
    }
    return x;
}

__PTXCC_MATH Real fmod(Real x, Real y)
{
    Real rest = fabs(x), divisor = fabs(y);
    if (rest < divisor)
        return x;
    if (__PTXCC_RARELY(!(rest < divisor * Format<Real>::all_integers))) {
        if (!isfinite(x) || !(divisor > 0))
            return not_a_number<Real>();
        rest = remove_large_multiples(rest, divisor);
    }
    return copysign(remove_multiples(rest, divisor), x);
}

/* C asks for the quotient's sign and its last three bits, so multiples of 8y can go first. */
__PTXCC_MATH Real remquo(Real x, Real y, int *quotient)
{
    Real divisor = fabs(y);
    Real rest = fmod(fabs(x), 8 * divisor);
    int count = 0;
    for (int bit = 4; bit > 0; bit /= 2) {
        if (rest >= bit * divisor) {
            rest -= bit * divisor;
            count += bit;
        }
    }
    Real shortfall = divisor - rest;
    if (rest > shortfall || (rest == shortfall && count % 2 != 0)) {
        rest = -shortfall;
        count++;
    }
    *quotient = signbit(x) == signbit(y) ? count % 8 : -(count % 8);
    return signbit(x) ? -rest : rest;
}

__PTXCC_MATH Real remainder(Real x, Real y)
{
    int quotient;
    return remquo(x, y, &quotient);
}

} // namespace __ptxcc

#endif
