/* Logarithms, powers, and the inverse hyperbolic functions.
 *
 * With x = m 2^e and m within a factor of sqrt 2 of 1, ln x = e ln 2 + ln m. Then f = m - 1 is
 * exact, and ln m is f and a smaller tail, so that rounding errors fall only on the tail.
 */
#ifndef __PTXCC_MATH_LOGARITHM_H
#define __PTXCC_MATH_LOGARITHM_H

#include "exponential.h"

namespace __ptxcc
{

/* ln(1 + f) - f. In double precision a polynomial in f would be too long, so it goes through
 * ln(1 + f) = 2 atanh s, where s = f / (2 + f) and therefore 2s = f - sf. */
__PTXCC_DEVICE float log_tail(float f) { return f * f * log_polynomial(f); }
__PTXCC_DEVICE double log_tail(double f)
{
    double s = divide(f, 2 + f);
    double square = s * s;
    return s * fma(square, fma(square, atanh_polynomial(square), 2.0 / 3), -f);
}

/* ln x = exponent ln 2 + head + tail */
template <class Real> struct Logarithm {
    Real exponent, head, tail;
};

__PTXCC_MATH Logarithm<Real> logarithm_parts(Real x)
{
    Scientific<Real> parts = decompose(x, Real(0.70703125));
    Real f = parts.mantissa - 1;
    return {Real(parts.exponent), f, log_tail(f)};
}

__PTXCC_MATH Real assemble_logarithm(Logarithm<Real> x)
{
    Pair<Real> unit = ln_2<Real>();
    return fma(x.exponent, unit.high, x.head + fma(x.exponent, unit.low, x.tail));
}

/* Any logarithm of what is not positive and finite. */
__PTXCC_MATH Real special_logarithm(Real x)
{
    return x == 0 ? -Format<Real>::infinity : x > 0 ? x : not_a_number<Real>();
}

__PTXCC_MATH Real log(Real x)
{
    if (__PTXCC_RARELY(!is_positive_finite(x)))
        return special_logarithm(x);
    return assemble_logarithm(logarithm_parts(x));
}

/* (head + tail) * factor + small */
__PTXCC_MATH Real change_base(Logarithm<Real> x, Pair<Real> factor, Real small)
{
    return fma(x.head, factor.high, fma(x.tail, factor.high, fma(x.head, factor.low, small)));
}

__PTXCC_MATH Real log2(Real x)
{
    if (__PTXCC_RARELY(!is_positive_finite(x)))
        return special_logarithm(x);
    Logarithm<Real> parts = logarithm_parts(x);
    return parts.exponent + change_base(parts, log2_e<Real>(), Real(0));
}

__PTXCC_MATH Real log10(Real x)
{
    if (__PTXCC_RARELY(!is_positive_finite(x)))
        return special_logarithm(x);
    Logarithm<Real> parts = logarithm_parts(x);
    Pair<Real> unit = log10_2<Real>();
    Real fraction = change_base(parts, log10_e<Real>(), parts.exponent * unit.low);
    return fma(parts.exponent, unit.high, fraction);
}

__PTXCC_MATH Real log1p(Real x)
{
    Pair<Real> sum = exact_sum(x, Real(1));
    if (__PTXCC_RARELY(!is_positive_finite(sum.high)))
        return special_logarithm(sum.high);
    Logarithm<Real> parts = logarithm_parts(sum.high);
    parts.tail += divide(sum.low, sum.high);
    return copysign(assemble_logarithm(parts), x);
}

/* ln x with 12 extra bits, for a positive finite x: 2s + s^3 (2/3 + ...) in pairs. */
__PTXCC_MATH Pair<Real> log_as_pair(Real x)
{
    Scientific<Real> parts = decompose(x, Real(0.70703125));
    Real f = parts.mantissa - 1;
    Real reciprocal = approximate_reciprocal(parts.mantissa + 1);
    Real s = multiply(f, reciprocal);
    Real s_low = reciprocal * fma(-s, f, fma(s, Real(-2), f));

    Pair<Real> square = exact_product(s, s);
    Real higher = multiply(square.high, atanh_polynomial(square.high));
    Pair<Real> factor = ordered_sum(two_thirds<Real>().high, higher);
    factor.low += two_thirds<Real>().low;
    Pair<Real> odd_terms = square * s * factor;
    Pair<Real> fraction = ordered_sum(s + s, odd_terms.high);
    /* The slope of 2 atanh s carries the low part of s. */
    Real slope = fma(square.high, fma(square.high, Real(2), Real(2)), Real(2));
    Real low = fraction.low + fma(s_low, slope, odd_terms.low);

    Pair<Real> whole = ln_2<Real>() * Real(parts.exponent);
    Pair<Real> sum = ordered_sum(whole.high, fraction.high);
    return ordered_sum(sum.high, sum.low + (whole.low + low));
}

/* The special cases are those of C11 F.10.4.4. */
__PTXCC_MATH Real pow(Real x, Real y)
{
    if (y == 2)
        return x * x;
    Real size = fabs(x), power;
    if (__PTXCC_RARELY(!(is_positive_finite(size) & isfinite(y)))) {
        if (y == 0 || x == 1 || (x == -1 && isinf(y)))
            return 1;
        if (isnan(x) || isnan(y))
            return x + y;
        power = (size > 1) == (y > 0) ? Format<Real>::infinity : Real(0);
    } else {
        power = exp_of_pair(log_as_pair(size) * y);
        if (x > 0)
            return power;
        if (y != trunc(y))
            return not_a_number<Real>();
    }
    bool is_odd = fabs(fma(trunc(y * Real(0.5)), Real(-2), y)) == 1;
    return is_odd ? copysign(power, x) : power;
}

/* Each of these is rearranged for log1p, so that nothing cancels where the result is small. For a
 * huge x, whose square may overflow, asinh x and acosh x are both ln 2x. */
__PTXCC_MATH Real asinh(Real x)
{
    Real size = fabs(x);
    bool is_huge = size > Format<Real>::all_integers;
    Real rest = divide(x * x, 1 + square_root(fma(x, x, Real(1))));
    Real logarithm = log1p(is_huge ? size : size + rest);
    return copysign(is_huge ? logarithm + ln_2<Real>().high : logarithm, x);
}

__PTXCC_MATH Real acosh(Real x)
{
    Real excess = x - 1;
    bool is_huge = x > Format<Real>::all_integers;
    Real logarithm = log1p(is_huge ? excess : excess + square_root(fma(excess, x, excess)));
    return is_huge ? logarithm + ln_2<Real>().high : x < 1 ? not_a_number<Real>() : logarithm;
}

__PTXCC_MATH Real atanh(Real x)
{
    Real size = fabs(x);
    Real ratio = divide(size + size, 1 - size);
    return copysign(Real(0.5) * log1p(size < Real(0.5) ? fma(ratio, size, size + size) : ratio), x);
}

} // namespace __ptxcc

#endif
