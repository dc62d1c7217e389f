/* Cube roots, and the lengths of vectors. Each scales its argument to near 1, where nothing can
 * overflow or vanish, and scales the result back. */
#ifndef __PTXCC_MATH_ROOTS_H
#define __PTXCC_MATH_ROOTS_H

#include "pair.h"

namespace __ptxcc
{

__PTXCC_UNARY(f32, rsqrt, f32, "rsqrt.approx" __PTXCC_FLUSH ".f32")
__PTXCC_UNARY(f64, rsqrt, f64, "rsqrt.approx.f64")

/* x^(power / 3), for a power of 1 or -1, by Newton's method from a guess that is good to 20 bits.
 */
__PTXCC_MATH Real cube_root_power(Real x, int power)
{
    if (!is_positive_finite(fabs(x)))
        return power > 0 ? x : divide(Real(1), x);
    Scientific<Real> parts = decompose(fabs(x), Real(1));
    int third = parts.exponent / 3;
    Real m = parts.mantissa * power_of_two<Real>(parts.exponent - 3 * third);
    Real root = approximate_exp2(approximate_log2((float)m) * (power / 3.0f));
    Real slope = power > 0 ? approximate_reciprocal(3 * root * root) : root * Real(1.0 / 3);
    for (int good_bits = 20; good_bits <= Format<Real>::fraction_bits; good_bits += 20) {
        Pair<Real> cube = exact_product(root, root) * root;
        Real error =
            power > 0 ? (cube.high - m) + cube.low : fma(cube.low, m, fma(cube.high, m, Real(-1)));
        root = fma(-error, slope, root);
    }
    return copysign(root * power_of_two<Real>(power * third), x);
}

__PTXCC_MATH Real cbrt(Real x) { return cube_root_power(x, 1); }
__PTXCC_MATH Real rcbrt(Real x) { return cube_root_power(x, -1); }

/* The exponent of `largest`, kept to where it and its negative are both those of normal numbers. */
__PTXCC_MATH int scaling_exponent(Real largest)
{
    const int bias = Format<Real>::bias;
    int exponent = (int)(bits(largest) >> Format<Real>::fraction_bits) - bias;
    return __ptxcc_max(1 - bias, __ptxcc_min(exponent, bias - 1));
}

__PTXCC_MATH Real hypot(Real x, Real y)
{
    Real largest = fmax(fabs(x), fabs(y));
    int exponent = scaling_exponent(largest);
    x *= power_of_two<Real>(-exponent);
    y *= power_of_two<Real>(-exponent);
    Real length = square_root(fma(x, x, y * y)) * power_of_two<Real>(exponent);
    return isinf(largest) ? largest : length;
}

/* The length of a vector to the power of 1 or -1. An infinite element outweighs a NaN. */
__PTXCC_MATH Real length_power(int count, const Real *elements, int power)
{
    Real largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmax(largest, fabs(elements[i]));
    if (isinf(largest))
        return power > 0 ? largest : Real(0);

    int exponent = scaling_exponent(largest);
    Pair<Real> sum = pair(Real(0));
    for (int i = 0; i < count; i++) {
        Real element = elements[i] * power_of_two<Real>(-exponent);
        sum = sum + exact_product(element, element);
    }
    Real root = square_root(sum.high);
    if (power > 0)
        return root * power_of_two<Real>(exponent);
    if (root == 0)
        return Format<Real>::infinity;
    Pair<Real> length = {root, divide(fma(-root, root, sum.high) + sum.low, root + root)};
    return (pair(Real(1)) / length).high * power_of_two<Real>(-exponent);
}

} // namespace __ptxcc

#endif
