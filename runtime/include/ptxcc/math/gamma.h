/* The gamma function and its logarithm, in double precision.
 *
 * A small argument is stepped to within one half of 2 by G(x + 1) = x G(x), and a polynomial takes
 * over. A large one goes to Stirling's series, and a large negative one is first reflected:
 * G(x) G(-x) = -pi / (x sin pi x). The logarithms are large and cancel, so they are kept in pairs.
 */
#ifndef __PTXCC_MATH_GAMMA_H
#define __PTXCC_MATH_GAMMA_H

#include "logarithm.h"
#include "trigonometric.h"

namespace __ptxcc
{

/* G(x) = e^logarithm * numerator / denominator */
struct Gamma {
    Pair<double> logarithm, numerator, denominator;
};

__PTXCC_DEVICE Gamma small_gamma_parts(double x)
{
    double whole = rint(x), t = x - whole;
    Pair<double> slope =
        pair(1.0) + -euler_gamma<double>() + exact_product(t, lgamma_polynomial(t));
    Gamma parts = {slope * t, pair(1.0), pair(1.0)};
    for (double k = 2; k < whole; k++)
        parts.numerator = parts.numerator * exact_sum(t, k);
    for (double k = whole; k < 2; k++)
        parts.denominator = parts.denominator * exact_sum(t, k);
    return parts;
}

/* ln G(x) for x >= 24. The coefficients are B(2k) / (2k (2k - 1)), from the Bernoulli numbers. */
__PTXCC_DEVICE Pair<double> stirling_series(double x)
{
    double r = divide(1.0, x), s = r * r;
    double series = 1.0 / 12 + s * (-1.0 / 360 + s * (1.0 / 1260 + s * (-1.0 / 1680 + s / 1188)));
    Pair<double> leading = (log_as_pair(x) + pair(-1.0)) * exact_sum(x, -0.5);
    if (isinf(leading.high))
        return pair(leading.high);
    return leading + ln_root_two_pi<double>() + exact_sum(-0.5, multiply(r, series));
}

/* For a finite x that is no pole. */
__PTXCC_RARE Gamma gamma_parts(double x)
{
    if (fabs(x) < 24)
        return small_gamma_parts(x);
    Pair<double> logarithm = stirling_series(fabs(x));
    if (x > 0)
        return {logarithm, pair(1.0), pair(1.0)};
    return {-logarithm, pi<double>(), exact_product(-x, sinpi(x))};
}

__PTXCC_DEVICE bool is_gamma_pole(double x) { return x <= 0 && x == trunc(x); }

__PTXCC_DEVICE double tgamma(double x)
{
    if (fabs(x) < 0x1p-60)
        return divide(1.0, x);
    if (is_gamma_pole(x) || !isfinite(x))
        return x > 0 ? x : not_a_number<double>();
    Gamma parts = gamma_parts(x);
    double factor = (parts.numerator / parts.denominator).high;
    if (x > -24)
        return exp_of_pair(parts.logarithm) * factor;
    /* The exponential alone could be subnormal, and lose bits that the result needs. */
    double root = exp_of_pair(parts.logarithm * 0.5);
    return root * factor * root;
}

__PTXCC_DEVICE Pair<double> log_of_size(Pair<double> x)
{
    return log_as_pair(fabs(x.high)) + pair(divide(x.low, x.high));
}

__PTXCC_DEVICE double lgamma(double x)
{
    if (is_gamma_pole(x) || !isfinite(x))
        return isnan(x) ? x : Format<double>::infinity;
    Gamma parts = gamma_parts(x);
    if (x >= 24)
        return parts.logarithm.high;
    return (parts.logarithm + log_of_size(parts.numerator) + -log_of_size(parts.denominator)).high;
}

} // namespace __ptxcc

#endif
