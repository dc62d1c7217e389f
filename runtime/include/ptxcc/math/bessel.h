/* Bessel functions.
 *
 * For a small x, J of orders 0 and 1 comes from Miller's downward recurrence, Y from Neumann's
 * series in those values, and I from its power series. A large x goes to Hankel's asymptotic series
 * (Abramowitz and Stegun, 9.12, 9.1.88, 9.6.10, 9.2.5 and 9.7.1). Higher orders follow by
 * recurrence.
 *
 * The sums for a small x cancel to nothing at each zero, so they have twice the precision: those of
 * a float are in double, and those of a double in pairs. All are short loops, with no tables.
 */
#ifndef __PTXCC_MATH_BESSEL_H
#define __PTXCC_MATH_BESSEL_H

#include "logarithm.h"
#include "trigonometric.h"

namespace __ptxcc
{

/* What the sums need beyond + and *, for each of the two wider types. */
template <class Real> struct Wider;
template <> struct Wider<float> {
    __device__ static double of(double x) { return x; }
    __device__ static double of(Pair<double> x) { return x.high; }
    __device__ static double ratio(double a, double b) { return a * reciprocal(b); }
    __device__ static double log(double x) { return __ptxcc::log(x); }
    __device__ static float narrow(double x) { return (float)x; }
};
template <> struct Wider<double> {
    __device__ static Pair<double> of(double x) { return pair(x); }
    __device__ static Pair<double> of(Pair<double> x) { return x; }
    __device__ static Pair<double> ratio(Pair<double> a, Pair<double> b) { return a / b; }
    __device__ static double narrow(Pair<double> x) { return rounded(x); }

    /* By the series of 2 atanh s. */
    __device__ static Pair<double> log(double x)
    {
        Scientific<double> parts = decompose(x, lowest_mantissa<double>());
        Pair<double> s = pair(parts.mantissa - 1) / exact_sum(parts.mantissa, 1.0);
        Pair<double> sum = pair(0.0), square = s * s;
#pragma unroll 1
        for (int odd = 41; odd > 0; odd -= 2)
            sum = sum * square + pair(2.0) / pair((double)odd);
        return ln_2<double>() * (double)parts.exponent + sum * s;
    }
};

enum class Kind { first, second };

/* J or Y. The recurrence is on u(k) = J(k) / (x/2)^k, which needs no division, times a factor that
 * is not known until the end: J(0) + 2 J(2) + 2 J(4) + ... is 1. */
__PTXCC_MATH Real bessel_by_recurrence(Kind kind, int order, Real x)
{
    typedef Wider<Real> Wide;
    const double half = 0.5 * x;
    auto square = Wide::of(half) * half, even = Wide::of(1.0), odd = Wide::of(0.0);
    auto total = odd, alternating = odd;
#pragma unroll 1
    for (double k = rint(fma(x, Real(1.5), Real(sizeof(Real) == 4 ? 7 : 14))); k > 0; k--) {
        total = total * square + even;
        auto term = order == 0 ? Wide::ratio(even, Wide::of(k))
                               : Wide::ratio(odd * (2 * k + 1), Wide::of(k * (k + 1)));
        alternating = term + -(alternating * square);
        odd = even * (2 * k) + -(odd * square);
        even = odd * (2 * k - 1) + -(even * square);
    }
    total = even + total * square * 2.0;
    if (kind == Kind::first)
        return Wide::narrow(order == 0 ? Wide::ratio(even, total) : Wide::ratio(odd, total) * half);

    auto factor = Wide::log(x) + (Wide::of(euler_gamma<double>()) + -Wide::of(ln_2<double>()));
    auto sum = order == 0 ? factor * even + alternating * square * 2.0
                          : ((factor + Wide::of(-1.0)) * odd + alternating * square) * half +
                                -Wide::ratio(even, Wide::of(x));
    return Wide::narrow(Wide::ratio(sum * 2.0, total * Wide::of(pi<double>())));
}

/* The even terms of Hankel's series, less the first, and the odd ones. For a sign of -1 they are
 * his P - 1 and Q. */
template <class Real> struct HankelSeries {
    Real even, odd;
};

__PTXCC_MATH HankelSeries<Real> hankel_series(int order, Real x, Real sign)
{
    HankelSeries<Real> sums = {0, 0};
    Real term = 1, mu = 4 * order, eight_x = 8 * limited_size(x, Real(0x1p100));
#pragma unroll 1
    for (Real k = 1; k < (sizeof(Real) == 4 ? 10 : 30); k += 2) {
        term *= fma(1 - 2 * k, 2 * k - 1, mu) * reciprocal(k * eight_x);
        sums.odd += term;
        term *= sign * fma(-1 - 2 * k, 2 * k + 1, mu) * reciprocal(fma(k, eight_x, eight_x));
        sums.even += term;
    }
    return sums;
}

/* For a large x, Y is the same wave as J, one quadrant later. */
__PTXCC_MATH Real bessel_wave(Kind kind, int order, Real x)
{
    HankelSeries<Real> series = hankel_series(order, x, Real(-1));
    Angle<Real> angle = reduce_angle(x);
    unsigned quadrant = angle.quadrant - order - (kind == Kind::second);
    Real sine = sine_of(angle.rest, quadrant), cosine = sine_of(angle.rest, quadrant + 1);
    Real wave = (1 + series.even) * (cosine + sine) - series.odd * (sine - cosine);
    return pick(isinf(x), Real(0), wave * Real(0.56418958354775629) * reciprocal_root(x));
}

/* From here up, Hankel's series gets within CUDA's bound before it diverges. */
__PTXCC_MATH Real lowest_wave() { return sizeof(Real) == 4 ? 8 : 20; }

/* The next three take an order of 0 or 1. */
__PTXCC_MATH Real bessel_j(int order, Real x)
{
    Real value = fabs(x) < lowest_wave<Real>() ? bessel_by_recurrence(Kind::first, order, fabs(x))
                                               : bessel_wave(Kind::first, order, fabs(x));
    return order == 1 ? flip_sign(value, high_word(x)) : value;
}

__PTXCC_MATH Real bessel_y(int order, Real x)
{
    if (x >= lowest_wave<Real>())
        return bessel_wave(Kind::second, order, x);
    if (!(x > 0))
        return pick(x == 0, -Format<Real>::infinity, not_a_number<Real>());
    if (order == 1 && x < Real(0x1p-60))
        return quotient(Real(-0.63661977236758134), x * Real(0x1p64)) * Real(0x1p64);
    return bessel_by_recurrence(Kind::second, order, x);
}

/* The power series has the terms (x/2)^(2k + order) / (k! (k + order)!), and is summed over a
 * common denominator. In Hankel's, e^x overflows before the result does, so its power of two comes
 * last. */
__PTXCC_MATH Real bessel_i(int order, Real x)
{
    typedef Wider<Real> Wide;
    Real size = limited_size(x, exponent_limit<Real>()), value;
    if (size < 20) {
        const double half = 0.5 * size;
        auto square = Wide::of(half) * half, sum = Wide::of(1.0), denominator = sum;
#pragma unroll 1
        for (double k = rint(size + (sizeof(Real) == 4 ? 7 : 16)); k > 0; k--) {
            denominator = denominator * (k * (k + order));
            sum = sum * square + denominator;
        }
        value = Wide::narrow(Wide::ratio(sum, denominator)) * (order == 0 ? 1 : size / 2);
    } else {
        HankelSeries<Real> series = hankel_series(order, size, Real(1));
        Real guess = approximate_rsqrt(size);
        Real factor =
            refine_rsqrt(guess, fma(-size * guess, guess, Real(1))) * Real(0.3989422804014327);
        Exponential<Real> growth = exponential_parts(pair(size));
        factor = fma(series.even - series.odd, factor, factor);
        value = fma(growth.head + growth.tail, factor, factor) * growth.power.first *
                growth.power.second;
    }
    return order == 1 ? copysign(value, x) : value;
}

/* Order n from orders 0 and 1. It is stable for Y, and for J while n is below x. */
__PTXCC_DEVICE double recur_upward(int n, double x, double previous, double current)
{
    double inverse = reciprocal(limited_size(x + 0x1p-1022, 0x1p1000));
#pragma unroll 1
    for (int k = 1; k < n && isfinite(current); k++) {
        double next = fma(2.0 * k * inverse, current, -previous);
        previous = current;
        current = next;
    }
    return n == 0 ? previous : current;
}

/* Beyond x the ratios J(k) / J(k - 1) are found downward, where an error in the first dies away. */
__PTXCC_MATH Real jn(int n, Real x)
{
    if (n < 0 || isnan(x))
        return not_a_number<Real>();
    double size = fabs(x);
    int last_stable = size < n ? (int)size : n;
    double value = recur_upward(last_stable, size, bessel_j(0, fabs(x)), bessel_j(1, fabs(x)));
    if (last_stable < n) {
        double ratio = 0;
#pragma unroll 1
        for (double k = n + 20.0 + 4 * ceil(root((float)size)); k > last_stable; k--) {
            ratio = size * reciprocal(fma(-size, ratio, 2 * k));
            value *= pick(k <= n, ratio, 1.0);
        }
    }
    return flip_sign((Real)value, high_word(x) & (unsigned)n << 31);
}

__PTXCC_MATH Real yn(int n, Real x)
{
    return n < 0 ? not_a_number<Real>() : (Real)recur_upward(n, x, bessel_y(0, x), bessel_y(1, x));
}

} // namespace __ptxcc

#endif
