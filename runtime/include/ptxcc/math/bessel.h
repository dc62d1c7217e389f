/* Bessel functions, in double precision.
 *
 * Orders 0 and 1 come from their power series up to 20, and from Hankel's asymptotic series beyond
 * (Abramowitz and Stegun, 9.1.10, 9.1.11, 9.2.5 and 9.7.1). The power series alternate, and cancel
 * to nothing at each zero, so they are summed in pairs. Higher orders follow by recurrence.
 */
#ifndef __PTXCC_MATH_BESSEL_H
#define __PTXCC_MATH_BESSEL_H

#include "logarithm.h"
#include "trigonometric.h"

namespace __ptxcc
{

/* ln(x / 2) to the whole precision of a pair, by the series of 2 atanh s. */
__PTXCC_DEVICE Pair<double> full_log_of_half(double x)
{
    Scientific<double> parts = decompose(x, 0.70703125);
    Pair<double> s = pair(parts.mantissa - 1) / exact_sum(parts.mantissa, 1.0);
    Pair<double> sum = pair(0.0);
    for (double odd = 41; odd > 0; odd -= 2)
        sum = sum * s * s + pair(2.0) / pair(odd);
    return ln_2<double>() * (parts.exponent - 1.0) + sum * s;
}

/* The sum of the terms (x/2)^order (sign x^2/4)^k / (k! (k + order)!), which is J for a sign of -1
 * and I for 1; and for Y, their sum with the weights H(k) + H(k + order), the harmonic numbers. */
struct BesselSeries {
    Pair<double> plain, weighted;
};

__PTXCC_RARE BesselSeries bessel_series(int order, double x, double sign)
{
    Pair<double> ratio = exact_product(x, sign * x / 4);
    Pair<double> term = pair(order == 0 ? 1 : x / 2), weight = pair((double)order);
    BesselSeries sums = {term, term * weight};
    for (double k = 1; fabs(term.high) > 0x1p-110; k++) {
        Pair<double> divisor = pair(k * (k + order));
        term = term * ratio / divisor;
        weight = weight + pair(2 * k + order) / divisor;
        sums = {sums.plain + term, sums.weighted + term * weight};
    }
    return sums;
}

/* The even and the odd terms of Hankel's series. For a sign of -1 they are his P and Q. */
struct HankelSeries {
    double even, odd;
};

__PTXCC_DEVICE HankelSeries hankel_series(int order, double x, double sign)
{
    HankelSeries sums = {0, 0};
    double term = 1, mu = 4 * order;
    for (double k = 1; k < 30; k += 2) {
        term *= (mu - (2 * k - 1) * (2 * k - 1)) / (8 * k) / x;
        sums.odd += term;
        term *= sign * (mu - (2 * k + 1) * (2 * k + 1)) / (8 * k + 8) / x;
        sums.even += term;
    }
    return {1 + sums.even, sums.odd};
}

/* J for a large x. Y is the same wave, one quadrant later. */
__PTXCC_RARE double bessel_wave(int order, double x, unsigned delay)
{
    if (isinf(x))
        return 0;
    HankelSeries series = hankel_series(order, x, -1);
    Angle<double> angle = reduce_angle(x);
    unsigned quadrant = angle.quadrant - order - delay;
    double sine = sine_of(angle.rest, quadrant), cosine = sine_of(angle.rest, quadrant + 1);
    double wave = series.even * (cosine + sine) - series.odd * (sine - cosine);
    return wave * 0.56418958354775629 / square_root(x);
}

/* The next three take an order of 0 or 1. */
__PTXCC_DEVICE double bessel_j(int order, double x)
{
    double size = fabs(x);
    double value =
        size < 20 ? bessel_series(order, size, -1).plain.high : bessel_wave(order, size, 0);
    return order == 1 && signbit(x) ? -value : value;
}

__PTXCC_RARE double bessel_y(int order, double x)
{
    if (x >= 20)
        return bessel_wave(order, x, 1);
    if (!(x > 0))
        return log(x);
    if (order == 1 && x < 0x1p-60)
        return -0.63661977236758134 / x;
    BesselSeries sums = bessel_series(order, x, -1);
    Pair<double> total =
        (full_log_of_half(x) + euler_gamma<double>()) * sums.plain * 2.0 + -sums.weighted;
    if (order == 1)
        total = total + pair(-2.0) / pair(x);
    return (total / pi<double>()).high;
}

__PTXCC_RARE double bessel_i(int order, double x)
{
    double size = fabs(x), value = size;
    if (size < 20) {
        value = bessel_series(order, size, 1).plain.high;
    } else if (isfinite(x)) {
        HankelSeries series = hankel_series(order, size, 1);
        double root = exp(size / 2); /* e^x overflows before the result does */
        Pair<double> factor = exact_sum(series.even, -series.odd) * 0.3989422804014327;
        value = root * (factor / pair(square_root(size))).high * root;
    }
    return order == 1 ? copysign(value, x) : value;
}

/* Order n from orders 0 and 1. It is stable for Y, and for J while n is below x. */
__PTXCC_DEVICE double recur_upward(int n, double x, double previous, double current)
{
    for (int k = 1; k < n && isfinite(current); k++) {
        double next = fma(2.0 * k / x, current, -previous);
        previous = current;
        current = next;
    }
    return n == 0 ? previous : current;
}

/* Beyond x the ratios J(k) / J(k - 1) are found downward, where an error in the first dies away. */
__PTXCC_RARE double jn(int n, double x)
{
    if (n < 0 || isnan(x))
        return not_a_number<double>();
    double size = fabs(x);
    int last_stable = size < n ? (int)size : n;
    double value = recur_upward(last_stable, size, bessel_j(0, size), bessel_j(1, size));
    if (last_stable < n) {
        double ratio = 0;
        for (double k = n + 20 + 4 * ceil(square_root(size)); k > last_stable; k--) {
            ratio = size / fma(-size, ratio, 2 * k);
            if (k <= n)
                value *= ratio;
        }
    }
    return n % 2 == 1 && signbit(x) ? -value : value;
}

__PTXCC_DEVICE double yn(int n, double x)
{
    return n < 0 ? not_a_number<double>() : recur_upward(n, x, bessel_y(0, x), bessel_y(1, x));
}

} // namespace __ptxcc

#endif
