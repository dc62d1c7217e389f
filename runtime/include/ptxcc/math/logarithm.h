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

__PTXCC_MATH Real lowest_mantissa() { return Real(0.70703125); }

/* 1 / (2 + f), to 16 bits for a float and to an ulp for a double. The optimiser can fold this, as
 * it cannot an approximate instruction, and programs are full of log(10.0) and pow(2, x). */
__PTXCC_DEVICE float reciprocal_of_two_plus(float f) { return reciprocal_polynomial(f); }
__PTXCC_DEVICE double reciprocal_of_two_plus(double f)
{
    return refine_reciprocal(2 + f, reciprocal_polynomial(f));
}

/* ln(1 + f) - f + small. In double precision a polynomial in f would be too long, so it goes
 * through ln(1 + f) = 2 atanh s, where s = f / (2 + f) and therefore 2s = f - sf. */
__PTXCC_DEVICE float log_tail(float f, float small) { return fma(f * f, log_polynomial(f), small); }
__PTXCC_DEVICE double log_tail(double f, double small)
{
    double s = f * reciprocal_of_two_plus(f), square = s * s;
    return fma(s, fma(square, atanh_polynomial(square), -f), small);
}

/* `exponent` if x is positive and finite, and otherwise any logarithm of x. The x must not be
 * subnormal. As unsigned words, NaNs and negative numbers are all above infinity. */
__PTXCC_MATH Real exponent_or_special(int exponent, Real x)
{
    const Real infinity = Format<Real>::infinity;
    unsigned word = high_word(Real(exponent));
    word = pick(high_word(x) >= high_word(infinity),
                __ptxcc_min(high_word(x), high_word(not_a_number<Real>())), word);
    return with_high_word(Real(0), pick(x == 0, high_word(-infinity), word));
}

/* x = (1 + fraction) 2^exponent. If x is not positive and finite, the exponent is its logarithm,
 * and the rest is finite, so that any sum of them is right. */
template <class Real> struct Logarithm {
    Real exponent, fraction;
};

__PTXCC_MATH Logarithm<Real> logarithm_parts(Real x)
{
    Scientific<Real> parts = decompose(x, lowest_mantissa<Real>());
    return {exponent_or_special(parts.exponent, normalise(x).mantissa), parts.mantissa - 1};
}

/* ln x + small */
__PTXCC_MATH Real assemble_logarithm(Logarithm<Real> x, Real small)
{
    Pair<Real> unit = short_ln_2<Real>();
    Real tail = log_tail(x.fraction, fma(x.exponent, unit.low, small));
    return fma(x.exponent, unit.high, x.fraction + tail);
}

/* The float nearest to ln 2 happens to be near enough to need no second part. */
__PTXCC_DEVICE float log(float x)
{
    Logarithm<float> parts = logarithm_parts(x);
    return fma(parts.exponent, ln_2<float>().high, log_tail(parts.fraction, parts.fraction));
}
__PTXCC_DEVICE double log(double x) { return assemble_logarithm(logarithm_parts(x), 0.0); }

/* ln(1 + f) * factor + small */
__PTXCC_MATH Real change_base(Real f, Pair<Real> factor, Real small)
{
    return fma(f, factor.high, fma(log_tail(f, Real(0)), factor.high, fma(f, factor.low, small)));
}

__PTXCC_MATH Real log2(Real x)
{
    Logarithm<Real> parts = logarithm_parts(x);
    return parts.exponent + change_base(parts.fraction, log2_e<Real>(), Real(0));
}

__PTXCC_MATH Real log10(Real x)
{
    Logarithm<Real> parts = logarithm_parts(x);
    Pair<Real> unit = short_log10_2<Real>();
    return fma(parts.exponent, unit.high,
               change_base(parts.fraction, log10_e<Real>(), parts.exponent * unit.low));
}

/* ln(1 + x) + extra ln 2, for a finite x above -1. The rounded sum 1 + x only chooses the exponent
 * e. The fraction is x 2^-e + (2^-e - 1), in which both terms are exact, or too small to matter. */
__PTXCC_MATH Real finite_log1p(Real x, int extra = 0)
{
    int exponent = decompose_normal(x + 1, lowest_mantissa<Real>()).exponent;
    unsigned field = (unsigned)exponent << Format<Real>::high_fraction_bits;
    Real power = with_high_word(Real(0), __ptxcc_max((int)(high_word(Real(1)) - field), 0));
    Pair<Real> fraction = ordered_sum(power - 1, with_high_word(x, high_word(x) - field));
    return assemble_logarithm(Logarithm<Real>{Real(exponent + extra), fraction.high}, fraction.low);
}

__PTXCC_MATH Real log1p(Real x)
{
    Real special = exponent_or_special(0, x + 1);
    return pick(special == 0, copysign(finite_log1p(x), x), special);
}

/* ln(1 + f) = 2 atanh s = 2s + s^3 (2/3 + ...). These add up that series as a head and a tail, with
 * 5 extra bits for a float and 12 for a double, and add something small. */
__PTXCC_DEVICE Pair<float> twice_atanh(float s, float small)
{
    return {2 * s, fma(s * s * s, atanh_polynomial(s * s), small)};
}

__PTXCC_DEVICE Pair<double> twice_atanh(double s, double small)
{
    Pair<double> square = exact_product(s, s);
    double higher = multiply(square.high, finer_atanh_polynomial(square.high));
    Pair<double> factor = ordered_sum(two_thirds<double>().high, higher);
    factor.low += two_thirds<double>().low;
    Pair<double> odd_terms = square * s * factor, sum = ordered_sum(2 * s, odd_terms.high);
    return {sum.high, sum.low + (odd_terms.low + small)};
}

/* The slope of 2 atanh s carries what s lacks of f / (2 + f). */
__PTXCC_MATH Pair<Real> log1p_as_pair(Real f)
{
    Real inverse = reciprocal_of_two_plus(f), s = multiply(f, inverse), square = s * s;
    Real lacking = inverse * fma(-s, f, fma(s, Real(-2), f));
    return twice_atanh(s, lacking * fma(square, fma(square, Real(2), Real(2)), Real(2)));
}

/* e^(y ln |x|). An infinite logarithm or product needs no case of its own: it is limited like any
 * that is too large. */
__PTXCC_MATH Real power_of_size(Real x, Real y)
{
    Logarithm<Real> parts = logarithm_parts(fabs(x));
    Pair<Real> fraction = log1p_as_pair(parts.fraction), unit = short_ln_2<Real>();
    Pair<Real> sum = ordered_sum(parts.exponent * unit.high, fraction.high);
    Real tail = fma(parts.exponent, unit.low, fraction.low);
    Pair<Real> product = ordered_sum(sum.high, sum.low + tail) * y;
    Real rough = (sum.high + tail) * y, limit = exponent_limit<Real>();
    bool is_beyond = fabs(rough) > limit;
    return exp_of_pair(Pair<Real>{pick(is_beyond, flip_sign(limit, high_word(rough)), product.high),
                                  pick(is_beyond, Real(0), product.low)});
}

/* The special cases are those of C11 F.10.4.4. Conversions tell whether y is whole and odd, as the
 * optimiser folds them for a constant. */
__PTXCC_MATH Real general_power(Real x, Real y)
{
    const Real all_even = 2 * Format<Real>::all_integers;
    Real size = pick(fabs(y) > all_even, all_even, fabs(y));
    auto whole = (typename Format<Real>::SignedBits)size;
    Real sign = pick(Real(whole) == size, flip_sign(Real(1), high_word(x) & (unsigned)whole << 31),
                     pick((x < 0) & (x > -Format<Real>::infinity), not_a_number<Real>(), Real(1)));
    return sign * pick((y == 0) | (fabs(x) == 1), Real(1), power_of_size(x, y));
}

/* Squares and cubes are most of the powers in programs, and their exponent is a constant. */
__PTXCC_MATH Real pow(Real x, Real y)
{
    return pick(y == 2, x * x, pick(y == 3, x * x * x, general_power(x, y)));
}

/* Each of these is rearranged for log1p, so that nothing cancels where the result is small. For a
 * huge x, whose square may overflow, asinh x and acosh x are both ln 2x. */
__PTXCC_MATH Real asinh(Real x)
{
    Real size = fabs(x), sum = fma(x, x, Real(1));
    bool is_huge = size > Format<Real>::all_integers;
    Real usual = fma(x * x, reciprocal(fma(sum, reciprocal_root(sum), Real(1))), size);
    return pick(isfinite(x), copysign(finite_log1p(pick(is_huge, size, usual), is_huge), x), x);
}

__PTXCC_MATH Real acosh(Real x)
{
    Real excess = x - 1, usual = excess + root(fma(excess, x, excess));
    bool is_huge = x > Format<Real>::all_integers;
    Real logarithm = pick(isfinite(x), finite_log1p(pick(is_huge, x, usual), is_huge), x);
    return pick(x < 1, not_a_number<Real>(), logarithm);
}

__PTXCC_MATH Real atanh(Real x)
{
    Real size = fabs(x), twice = size + size;
    Real value = Real(0.5) * finite_log1p(fma(twice * size, reciprocal(1 - size), twice));
    Real special = pick(size == 1, Format<Real>::infinity, not_a_number<Real>());
    return copysign(pick(size < 1, value, special), x);
}

} // namespace __ptxcc

#endif
