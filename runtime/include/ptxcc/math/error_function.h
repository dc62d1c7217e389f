/* The error function, its complements and its inverses, and the normal distribution.
 *
 * Away from zero all rest on erfcx(x) = e^(x^2) erfc(x). That falls off like 1/x, so
 * (1 + 2x) erfcx(x) hardly varies, and one polynomial in (x - 3) / (x + 3) covers every positive x
 * (Shepherd and Laframboise, "Chebyshev approximation of (1 + 2x) exp(x^2) erfc x", 1981).
 */
#ifndef __PTXCC_MATH_ERROR_FUNCTION_H
#define __PTXCC_MATH_ERROR_FUNCTION_H

#include "logarithm.h"

namespace __ptxcc
{

__PTXCC_MATH Real positive_erfcx(Real x)
{
    Real finite = fmin(x, Real(1e30));
    Real t = fma(divide(finite, finite + 3), Real(2), Real(-1));
    return divide(fma(erfcx_polynomial(t), Real(0.5), Real(0.5)), x + Real(0.5));
}

__PTXCC_MATH Real erfcx(Real x)
{
    Real value = positive_erfcx(fabs(x));
    return x < 0 ? fma(exp_of_pair(exact_product(x, x)), Real(2), -value) : value;
}

__PTXCC_MATH Real erfc(Real x)
{
    Real tail = positive_erfcx(fabs(x)) * exp_of_pair(exact_product(x, -x));
    return x < 0 ? 2 - tail : tail;
}

/* erfc x from 1 up, to the absolute accuracy that erf needs. */
__PTXCC_DEVICE float rough_erfc(float x) { return exp2(log2_erfc_polynomial(fmin(x, 4.0f) - 1)); }
__PTXCC_DEVICE double rough_erfc(double x) { return positive_erfcx(x) * exp(-x * x); }

__PTXCC_MATH Real erf(Real x)
{
    if (fabs(x) >= 1)
        return copysign(1 - rough_erfc(fabs(x)), x);
    return fma(erf_polynomial(x * x), x, x);
}

/* erfc(-x / sqrt 2) / 2, with the exponent taken from x itself, before any rounding. */
__PTXCC_MATH Real normcdf(Real x)
{
    Real scaled = Real(0.5) * positive_erfcx(fabs(x) * Real(0.70710678118654752));
    Real tail = scaled * exp_of_pair(exact_product(x, Real(-0.5) * x));
    return x > 0 ? 1 - tail : tail;
}

/* The x >= 0 with erf x = value and erfc x = complement. Whichever is smaller must be exact.
 * Newton's method starts from Winitzki's closed form, which is good to two or three digits, and
 * in the tail it works on ln erfc, which is nearly a parabola. */
__PTXCC_RARE double invert_erf(double value, double complement)
{
    const double half_root_pi = 0.88622692545275801;
    if (!(complement > 0))
        return complement == 0 ? Format<double>::infinity : not_a_number<double>();
    if (value < 0.5) {
        double x = half_root_pi * value * fma(value * value, 0.3, 1.0);
        for (int step = 0; step < 3; step++)
            x = fma(value - erf(x), half_root_pi * exp(x * x), x);
        return x;
    }
    double logarithm = log(complement * (1 + value)), middle = 4.33 + logarithm / 2;
    double x = square_root(square_root(middle * middle - logarithm / 0.147) - middle);
    Pair<double> target = log_as_pair(complement);
    for (int step = 0; step < 3; step++) {
        double scaled = positive_erfcx(x);
        double error = (log_as_pair(scaled) + exact_product(x, -x) + -target).high;
        x = fma(error, half_root_pi * scaled, x);
    }
    return x;
}

__PTXCC_DEVICE double erfinv(double x) { return copysign(invert_erf(fabs(x), 1 - fabs(x)), x); }

__PTXCC_DEVICE double erfcinv(double x)
{
    return copysign(invert_erf(fabs(1 - x), x > 1 ? 2 - x : x), 1 - x);
}

__PTXCC_DEVICE double normcdfinv(double x) { return fma(erfcinv(x + x), -1.4142135623730951, 0.0); }

} // namespace __ptxcc

#endif
