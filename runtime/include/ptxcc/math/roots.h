/* Cube roots, and the lengths of vectors. Each scales its argument to near 1, where nothing can
 * overflow or vanish, and scales the result back. */
#ifndef __PTXCC_MATH_ROOTS_H
#define __PTXCC_MATH_ROOTS_H

#include "pair.h"

namespace __ptxcc
{

__PTXCC_UNARY(f32, rsqrt, f32, "rsqrt.approx" __PTXCC_FLUSH ".f32")
__PTXCC_UNARY(f64, rsqrt, f64, "rsqrt.approx.f64")

/* x = mantissa * 8^exponent, with a mantissa that is a normal float, as is its reciprocal. */
__PTXCC_DEVICE Scientific<float> remove_cubes(float x)
{
    return {x * pick(x < 1, 0x1p24f, 0x1p-24f), pick(x < 1, -8, 8)};
}

__PTXCC_DEVICE Scientific<double> remove_cubes(double x)
{
    Scientific<double> parts = decompose(x, 1.0);
    int third = parts.exponent * (65536 / 3) >> 16; /* need not be exact */
    unsigned rest = (unsigned)(parts.exponent - 3 * third) << Format<double>::high_fraction_bits;
    return {with_high_word(parts.mantissa, high_word(parts.mantissa) + rest), third};
}

/* x^(power / 3), for a power of 1 or -1. If the cube of a guess is too small by the share e, then
 * the root is the guess times (1 - e)^(-1/3) = 1 + e/3 + 2e^2/9 + ... */
__PTXCC_MATH Real cube_root_power(Real x, int power)
{
    Scientific<Real> parts = remove_cubes(fabs(x));
    Real m = parts.mantissa;
    Real guess = approximate_exp2(approximate_log2((float)m) * (power / 3.0f));
    Real error = power > 0 ? fma(-guess * guess, guess, m) * reciprocal(m)
                           : fma(-guess * guess, guess * m, Real(1));
    Real slope = sizeof(Real) == 4 ? Real(1.0 / 3) : fma(error, Real(2.0 / 9), Real(1.0 / 3));
    Real result = fma(error * slope, guess, guess) * power_of_two<Real>(power * parts.exponent);
    return pick(is_positive_finite(fabs(x)), copysign(result, x),
                power > 0 ? x : approximate_reciprocal(x + x));
}

__PTXCC_MATH Real cbrt(Real x) { return cube_root_power(x, 1); }
__PTXCC_MATH Real rcbrt(Real x) { return cube_root_power(x, -1); }

/* The power of two of a vector's largest element, kept to where it and its reciprocal are normal.
 */
__PTXCC_MATH Real vector_scale(int count, const Real *elements)
{
    const unsigned field = high_word(Format<Real>::infinity);
    unsigned largest = high_word(Format<Real>::smallest_normal);
    for (int i = 0; i < count; i++)
        largest = __ptxcc_max(largest, high_word(elements[i]) & field);
    const unsigned highest = high_word(invert_power(Format<Real>::smallest_normal));
    return with_high_word(Real(0), __ptxcc_min(largest, highest));
}

/* An infinite element outweighs a NaN. */
__PTXCC_MATH bool has_infinity(int count, const Real *elements)
{
    bool found = false;
    for (int i = 0; i < count; i++)
        found |= isinf(elements[i]);
    return found;
}

__PTXCC_MATH Real length(int count, const Real *elements)
{
    Real unit = vector_scale(count, elements), sum = 0;
    for (int i = 0; i < count; i++) {
        Real element = elements[i] * invert_power(unit);
        sum = fma(element, element, sum);
    }
    return pick(has_infinity(count, elements), Format<Real>::infinity, root(sum) * unit);
}

/* CUDA allows a double less error here than a plain sum has. So that sum starts from a number above
 * any square, which makes each step of it exact, and what rounding loses easy to find. */
__PTXCC_MATH Real reciprocal_length(int count, const Real *elements)
{
    const bool is_compensated = sizeof(Real) == 8;
    const Real start = is_compensated ? 16 : 0;
    Real factor = invert_power(vector_scale(count, elements)), sum = start, lost = 0;
    for (int i = 0; i < count; i++) {
        Real element = elements[i] * factor, next = fma(element, element, sum);
        if (is_compensated)
            lost += fma(element, element, sum - next);
        sum = next;
    }
    sum -= start;
    Real total = is_compensated ? sum + lost : sum, guess = approximate_rsqrt(total);
    Real error = fma(-sum, guess * guess, Real(1));
    if (is_compensated)
        error = fma(-lost, guess * guess, error);
    Real result = pick(total == 0, guess, refine_rsqrt(guess, error) * factor);
    return pick(has_infinity(count, elements), Real(0), result);
}

__PTXCC_MATH Real hypot(Real x, Real y)
{
    const Real elements[] = {x, y};
    return length(2, elements);
}

__PTXCC_MATH Real rhypot(Real x, Real y)
{
    const Real elements[] = {x, y};
    return reciprocal_length(2, elements);
}

} // namespace __ptxcc

#endif
