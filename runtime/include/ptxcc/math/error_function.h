/* The error function, its complements and its inverses, and the normal distribution.
 *
 * The complements rest on erfcx(x) = e^(x^2) erfc(x). That falls off like 1/x, so
 * (1 + 2x) erfcx(x) hardly varies, and one polynomial in (x - 3) / (x + 3) covers every positive x
 * (Shepherd and Laframboise, "Chebyshev approximation of (1 + 2x) exp(x^2) erfc x", 1981).
 */
#ifndef __PTXCC_MATH_ERROR_FUNCTION_H
#define __PTXCC_MATH_ERROR_FUNCTION_H

#include "logarithm.h"

namespace __ptxcc
{

/* For an x that is not negative, and far from overflow. */
__PTXCC_MATH Real erfcx_numerator(Real x)
{
    Real t = fma(quotient(x, x + 3), Real(2), Real(-1));
    return fma(erfcx_polynomial(t), Real(0.5), Real(0.5));
}

__PTXCC_MATH Real moderate_erfcx(Real x) { return quotient(erfcx_numerator(x), x + Real(0.5)); }

/* An x beyond this has an e^(x^2) of infinity, and a square that is within the exponent limit. */
__PTXCC_MATH Real root_of_exponent_limit() { return sizeof(Real) == 4 ? 11 : 28; }

__PTXCC_MATH Real erfcx(Real x)
{
    Real size = fabs(x), numerator = erfcx_numerator(limited_size(x, Real(0x1p100)));
    Real value = quotient(numerator / 4, fma(size, Real(0.25), Real(0.125)));
    value = pick(isinf(x), Real(0), value);
    Real limited = limited_size(x, root_of_exponent_limit<Real>());
    return pick(x < 0, fma(exp_of_pair(exact_product(limited, limited)), Real(2), -value), value);
}

__PTXCC_MATH Real erfc(Real x)
{
    Real size = limited_size(x, root_of_exponent_limit<Real>());
    Real tail = moderate_erfcx(size) * exp_of_pair(exact_product(size, -size));
    return pick(x < 0, 2 - tail, tail);
}

/* From 1 up, erfc is small enough to come from the approximate instruction. */
__PTXCC_DEVICE float erf(float x)
{
    float complement = approximate_exp2(log2_erfc_polynomial(fmin(fabs(x), 4.0f)));
    return pick(fabs(x) >= 1, copysign(1 - complement, x), fma(erf_polynomial(x * x), x, x));
}

/* 1 - e^(ln erfc x), which as expm1 serves for a small x too. */
__PTXCC_DEVICE double erf(double x)
{
    double size = limited_size(x, 6.0), excess = log_erfc_polynomial(size);
    double high = fma(size, excess, size), low = fma(size, excess, size - high);
    return copysign(expm1_of_pair(-Pair<double>{high, low}), x);
}

/* erfc(-x / sqrt 2) / 2, with the exponent taken from x itself, before any rounding. */
__PTXCC_MATH Real normcdf(Real x)
{
    Real size = limited_size(x, Real(1.5) * root_of_exponent_limit<Real>());
    Real scaled = Real(0.5) * moderate_erfcx(size * Real(0.70710678118654752));
    Real tail = scaled * exp_of_pair(exact_product(size, Real(-0.5) * size));
    return pick(x > 0, 1 - tail, tail);
}

/* ln x to an absolute error that the inverses can bear, for a positive finite x. */
__PTXCC_DEVICE double rough_log(double x) { return log(x); }
__PTXCC_DEVICE float rough_log(float x)
{
    Scientific<float> parts = decompose_normal(x * 0x1p23f, lowest_mantissa<float>());
    return fma((float)(parts.exponent - 23), ln_2<float>().high,
               approximate_log2(parts.mantissa) * ln_2<float>().high);
}

/* The x with erf x = value, given also the complement 1 - |value|. As a function of
 * ln(1 - value^2), x / value is smooth (Giles, "Approximating the erfinv function", 2011). In the
 * tail, x is nearly the root of -ln complement. */
__PTXCC_MATH Real invert_erf(Real value, Real complement)
{
    bool is_central = complement > Real(0x1p-9);
    Real w = -rough_log(pick(is_central, fma(complement, fabs(value), complement), complement));
    if (is_central)
        return fma(erfinv_polynomial(w), value, value);
    Real leading = root(w), size = leading + erfinv_tail_polynomial(reciprocal_root(leading));
    Real special = approximate_rsqrt(complement * Format<Real>::all_integers); /* infinity or NaN */
    return copysign(pick(complement > 0, size, special), value);
}

__PTXCC_MATH Real erfinv(Real x) { return copysign(invert_erf(x, 1 - fabs(x)), x); }
__PTXCC_MATH Real erfcinv(Real x) { return invert_erf(1 - x, pick(x > 1, 2 - x, x)); }
__PTXCC_MATH Real normcdfinv(Real x) { return multiply(erfcinv(x + x), Real(-1.4142135623730951)); }

} // namespace __ptxcc

#endif
