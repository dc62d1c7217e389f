/* Twice the precision, as the unevaluated sum of two numbers.
 *
 * The rounding error of a sum or a product is itself a floating-point number, and a few more
 * operations find it (Dekker, "A floating-point technique for extending the available precision",
 * 1971). Functions use pairs for the steps whose error the rest would magnify.
 */
#ifndef __PTXCC_MATH_PAIR_H
#define __PTXCC_MATH_PAIR_H

#include "basics.h"

namespace __ptxcc
{

template <class Real> struct Pair {
    Real high, low;
};

/* a + b exactly, given that a is zero or no smaller than b in exponent. */
__PTXCC_MATH Pair<Real> ordered_sum(Real a, Real b)
{
    Real sum = a + b;
    return {sum, (a - sum) + b};
}

__PTXCC_MATH Pair<Real> exact_sum(Real a, Real b)
{
    Real sum = a + b;
    Real from_b = sum - a;
    return {sum, (a - (sum - from_b)) + (b - from_b)};
}

__PTXCC_MATH Pair<Real> exact_product(Real a, Real b)
{
    Real product = multiply(a, b);
    return {product, fma(a, b, -product)};
}

__PTXCC_MATH Pair<Real> operator-(Pair<Real> a) { return {-a.high, -a.low}; }

__PTXCC_MATH Pair<Real> operator+(Pair<Real> a, Pair<Real> b)
{
    Pair<Real> sum = exact_sum(a.high, b.high);
    return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

__PTXCC_MATH Pair<Real> operator*(Pair<Real> a, Real b)
{
    Pair<Real> product = exact_product(a.high, b);
    return {product.high, fma(a.low, b, product.low)};
}

__PTXCC_MATH Pair<Real> operator*(Pair<Real> a, Pair<Real> b)
{
    Pair<Real> product = a * b.high;
    return {product.high, fma(a.high, b.low, product.low)};
}

/* For a divisor whose reciprocal is a normal number. */
__PTXCC_MATH Pair<Real> operator/(Pair<Real> a, Pair<Real> b)
{
    Real inverse = reciprocal(b.high), guess = multiply(a.high, inverse);
    Real rest = fma(-guess, b.low, fma(-guess, b.high, a.high) + a.low);
    return ordered_sum(guess, multiply(rest, inverse));
}

__PTXCC_MATH Pair<Real> pair(Real x) { return {x, Real(0)}; }
__PTXCC_MATH Real rounded(Pair<Real> x) { return x.high + x.low; }
__PTXCC_MATH Real rounded_product(Pair<Real> a, Real b) { return fma(a.high, b, a.low * b); }

/* A constant, given as two doubles. The optimiser folds this away. */
__PTXCC_MATH Pair<Real> constant(double high, double low)
{
    return {Real(high), Real((high - Real(high)) + low)};
}

#define __PTXCC_CONSTANT(name, high, low)                                                          \
    __PTXCC_MATH Pair<Real> name() { return constant<Real>(high, low); }
__PTXCC_CONSTANT(pi, 0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53)
__PTXCC_CONSTANT(ln_2, 0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56)
__PTXCC_CONSTANT(ln_10, 0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53)
__PTXCC_CONSTANT(log2_e, 0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56)
__PTXCC_CONSTANT(log10_e, 0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57)
__PTXCC_CONSTANT(two_thirds, 0x1.5555555555555p-1, 0x1.5555555555555p-55)
__PTXCC_CONSTANT(euler_gamma, 0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58)

/* These have a short high part, so that its product with an exponent is exact. Both parts are
 * positive, so that an infinite exponent gives an infinity. */
__PTXCC_CONSTANT(short_ln_2, 0x1.62e4p-1, 0x1.7f7d1cf79abcap-20)
__PTXCC_CONSTANT(short_log10_2, 0x1.3441p-2, 0x1.a84fbcff79890p-21)

} // namespace __ptxcc

#endif
