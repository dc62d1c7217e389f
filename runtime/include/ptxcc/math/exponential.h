/* Exponentials and the hyperbolic functions.
 *
 * With n the integer nearest to x / ln 2, e^x = 2^n e^r, where r = x - n ln 2 is at most 0.35. A
 * polynomial gives e^r, and n goes straight into the exponent fields of two factors. With x limited
 * to just beyond the range, their product overflows or vanishes by itself.
 *
 * expf does not use ex2.approx: that instruction may be 2 ulp out, which is all that expf may be.
 */
#ifndef __PTXCC_MATH_EXPONENTIAL_H
#define __PTXCC_MATH_EXPONENTIAL_H

#include "pair.h"
#include "polynomials.h"

namespace __ptxcc
{

/* An x beyond this has an e^x, or a 2^x, of zero or infinity. */
__PTXCC_MATH Real exponent_limit() { return sizeof(Real) == 4 ? 160 : 1088; }

/* A shifter that also adds the bias for split_power_of_two. */
__PTXCC_MATH Real exponent_shifter() { return shifter<Real>() + 2 * Format<Real>::bias; }

/* e^x = 2^n (1 + head + tail) */
template <class Real> struct Exponential {
    Power<Real> power;
    Real head, tail;
};

/* 2^n (1 + excess) */
__PTXCC_MATH Real assemble_exponential(Power<Real> power, Real excess)
{
    return fma(excess, power.first, power.first) * power.second;
}

/* 2^n e^r, where `shifted` is n plus the shifter. */
__PTXCC_MATH Real reduced_exp(Real shifted, Real r)
{
    return assemble_exponential(split_power_of_two<Real>(bits(shifted)),
                                fma(r * r, exp_polynomial(r), r));
}

__PTXCC_MATH Real exp(Real x)
{
    x = limit_size(x, exponent_limit<Real>());
    Real shifted = fma(x, log2_e<Real>().high, exponent_shifter<Real>()),
         n = shifted - exponent_shifter<Real>();
    Pair<Real> unit = short_ln_2<Real>();
    return reduced_exp(shifted, fma(n, -unit.low, fma(n, -unit.high, x)));
}

/* The parts of 2^extra e^x, for an x within the limit. */
__PTXCC_MATH Exponential<Real> exponential_parts(Pair<Real> x, int extra = 0)
{
    Real shifted = fma(x.high, log2_e<Real>().high, exponent_shifter<Real>()),
         n = shifted - exponent_shifter<Real>();
    Real head = fma(n, -short_ln_2<Real>().high, x.high); /* exact */
    Real low = fma(n, -short_ln_2<Real>().low, x.low);
    Real r = head + low;
    return {split_power_of_two<Real>(bits(shifted) + extra), head,
            fma(r * r, exp_polynomial(r), low)};
}

/* For an x within the limit. Less than half an ulp is lost before the last rounding, so a result
 * that can be exact is. */
__PTXCC_MATH Real exp_of_pair(Pair<Real> x)
{
    Exponential<Real> parts = exponential_parts(x);
    return assemble_exponential(parts.power, parts.head + parts.tail);
}

__PTXCC_MATH Real exp2_by_polynomial(Real x)
{
    x = limit_size(x, exponent_limit<Real>());
    Real shifted = x + exponent_shifter<Real>(), n = shifted - exponent_shifter<Real>();
    return reduced_exp(shifted, rounded_product(short_ln_2<Real>(), x - n));
}

__PTXCC_UNARY(f32, exp2, f32, "ex2.approx" __PTXCC_FLUSH ".f32")
__PTXCC_DEVICE double exp2(double x) { return exp2_by_polynomial(x); }

__PTXCC_MATH Real exp10(Real x)
{
    return exp_of_pair(ln_10<Real>() * limit_size(x, exponent_limit<Real>() * Real(0.375)));
}

/* e^x - 1, for an x within the limit. The 1 is taken off first, where that is exact. */
__PTXCC_MATH Real expm1_of_pair(Pair<Real> x)
{
    Exponential<Real> parts = exponential_parts(x);
    Real first = parts.power.first, second = parts.power.second;
    return fma(parts.tail, first, fma(parts.head, first, first - invert_power(second))) * second;
}

__PTXCC_MATH Real expm1(Real x)
{
    return copysign(expm1_of_pair(pair(limit_size(x, exponent_limit<Real>()))), x);
}

/* (e^|x| + sign e^-|x|) / 2, which is finite a little further than e^x. */
__PTXCC_MATH Real half_sum_of_exponentials(Real x, Real sign)
{
    Exponential<Real> parts = exponential_parts(pair(limited_size(x, exponent_limit<Real>())), -1);
    Real first = parts.power.first, second = parts.power.second;
    Real rising = fma(parts.head + parts.tail, first, first);
    return fma(rising, second, reciprocal(rising) * (sign / 4 * invert_power(second)));
}

__PTXCC_MATH Real cosh(Real x) { return half_sum_of_exponentials(x, Real(1)); }

__PTXCC_MATH Real sinh(Real x)
{
    return pick(fabs(x) < 1, fma(multiply(x * x, sinh_polynomial(x * x)), x, x),
                copysign(half_sum_of_exponentials(x, Real(-1)), x));
}

/* From 1 up, 1 - 2 / (e^2x + 1) damps the error enough to allow the approximate instructions. */
__PTXCC_DEVICE float tanh(float x)
{
    float power = approximate_exp2(fabs(x) * (2 * log2_e<float>().high));
    return pick(fabs(x) < 1, fma(multiply(x * x, tanh_polynomial(x * x)), x, x),
                copysign(fma(reciprocal(power + 1), -2.0f, 1.0f), x));
}

/* u / (u + 2), where u = e^2x - 1 is kept as a pair for the remainder of the division. */
__PTXCC_DEVICE double tanh(double x)
{
    Exponential<double> parts = exponential_parts(pair(2 * limited_size(x, 20.0)));
    double power = parts.power.first * parts.power.second;
    double high = fma(parts.head, power, power - 1), low = parts.tail * power;
    double inverse = reciprocal(high + low + 2), guess = (high + low) * inverse;
    double remainder = fma(guess, -2.0, fma(-guess, high, high)) + fma(-guess, low, low);
    return copysign(fma(remainder, inverse, guess), x);
}

} // namespace __ptxcc

#endif
