/* Exponentials and the hyperbolic functions.
 *
 * With n the integer nearest to x / ln 2, e^x = 2^n e^r, where r = x - n ln 2 is at most 0.35. A
 * polynomial gives e^r, and n goes straight into an exponent field.
 *
 * expf does not use ex2.approx: that instruction may be 2 ulp out, which is all that expf may be.
 */
#ifndef __PTXCC_MATH_EXPONENTIAL_H
#define __PTXCC_MATH_EXPONENTIAL_H

#include "pair.h"
#include "polynomials.h"

namespace __ptxcc
{

/* Adding this rounds a small number to an integer n, and leaves n + bias in the sum's low bits. */
__PTXCC_MATH Real exponent_shifter()
{
    return Real(1.5) * Format<Real>::all_integers + Format<Real>::bias;
}

__PTXCC_MATH Real shifted_power_of_two(Real shifted)
{
    return from_bits(bits(shifted) << Format<Real>::fraction_bits);
}

/* e^x = 2^n (1 + head + tail), where `shifted` is n plus the shifter. */
template <class Real> struct Exponential {
    Real shifted, head, tail;
};

__PTXCC_MATH Exponential<Real> exponential_parts(Pair<Real> x)
{
    Real shifted = fma(x.high, log2_e<Real>().high, exponent_shifter<Real>());
    Real n = shifted - exponent_shifter<Real>();
    Real head = fma(n, -ln_2<Real>().high, x.high); /* exact */
    Real low = fma(n, -ln_2<Real>().low, x.low);
    Real r = head + low;
    return {shifted, head, fma(r * r, exp_polynomial(r), low)};
}

/* 2^n (1 + excess). The argument x tells when 2^n is no normal number, or the parts are noise. */
__PTXCC_MATH Real assemble_exponential(Real shifted, Real excess, Real x)
{
    if (__PTXCC_RARELY(fabs(x) > Real(0.69 * (Format<Real>::bias - 1)))) {
        if (fabs(x) > Format<Real>::bias)
            return x > 0 ? Format<Real>::infinity : Real(0);
        return scale(1 + excess, (int)(shifted - exponent_shifter<Real>()));
    }
    Real power = shifted_power_of_two(shifted);
    return fma(excess, power, power);
}

__PTXCC_MATH Real exp(Real x)
{
    Real shifted = fma(x, log2_e<Real>().high, exponent_shifter<Real>());
    Real n = shifted - exponent_shifter<Real>();
    Real r = fma(n, -ln_2<Real>().low, fma(n, -ln_2<Real>().high, x));
    return assemble_exponential(shifted, fma(r * r, exp_polynomial(r), r), x);
}

/* Less than half an ulp is lost before the last rounding, so a result that can be exact is. */
__PTXCC_MATH Real exp_of_pair(Pair<Real> x)
{
    Exponential<Real> parts = exponential_parts(x);
    return assemble_exponential(parts.shifted, parts.head + parts.tail, x.high);
}

/* e^x / 2 for x >= 0, which is finite a little further than e^x. */
__PTXCC_MATH Real half_exp(Real x)
{
    Exponential<Real> parts = exponential_parts(pair(x));
    return assemble_exponential(parts.shifted - 1, parts.head + parts.tail, x);
}

__PTXCC_DEVICE float exp2(float x) { return approximate_exp2(x); }
__PTXCC_DEVICE double exp2(double x) { return exp_of_pair(ln_2<double>() * x); }
__PTXCC_MATH Real exp10(Real x) { return exp_of_pair(ln_10<Real>() * x); }

__PTXCC_MATH Real expm1(Real x)
{
    Exponential<Real> parts = exponential_parts(pair(x));
    if (__PTXCC_RARELY(fabs(x) > Real(0.69 * Format<Real>::fraction_bits)))
        return assemble_exponential(parts.shifted, parts.head + parts.tail, x) - 1;
    Real power = shifted_power_of_two(parts.shifted);
    return copysign(fma(parts.tail, power, fma(parts.head, power, power - 1)), x);
}

__PTXCC_MATH Real sinh(Real x)
{
    if (fabs(x) < 1)
        return fma(multiply(x * x, sinh_polynomial(x * x)), x, x);
    Real half = half_exp(fabs(x));
    return copysign(fma(Real(-0.25), approximate_reciprocal(half), half), x);
}

__PTXCC_MATH Real cosh(Real x)
{
    Real half = half_exp(fabs(x));
    return half + divide(Real(0.25), half);
}

/* e^2x, for tanh, which damps the error enough to allow the approximate instruction. */
__PTXCC_DEVICE float rough_exp_of_twice(float x) { return exp2(x * (2 * log2_e<float>().high)); }
__PTXCC_DEVICE double rough_exp_of_twice(double x) { return exp(2 * x); }

__PTXCC_MATH Real tanh(Real x)
{
    if (fabs(x) < 1)
        return fma(multiply(x * x, tanh_polynomial(x * x)), x, x);
    Real reciprocal = approximate_reciprocal(rough_exp_of_twice(fabs(x)) + 1);
    return copysign(fma(reciprocal, Real(-2), Real(1)), x);
}

} // namespace __ptxcc

#endif
