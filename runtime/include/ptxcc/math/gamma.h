/* The gamma function and its logarithm.
 *
 * A polynomial gives 1 / G within one half of 2, and G(x + 1) = x G(x) steps from there to x. The
 * product is kept in a pair, so factorials come out exact where they can. The logarithm of a large
 * argument comes from Stirling's series, and a large negative one is first reflected:
 * G(x) G(-x) = -pi / (x sin pi x).
 */
#ifndef __PTXCC_MATH_GAMMA_H
#define __PTXCC_MATH_GAMMA_H

#include "logarithm.h"
#include "trigonometric.h"

namespace __ptxcc
{

/* G(x) is the product from here up, and its reciprocal below. */
__PTXCC_MATH bool is_gamma_rising(Real x) { return x >= Real(1.5); }

/* G(x) or 1 / G(x), times a power of two. */
__PTXCC_MATH Pair<Real> gamma_product(Real x, Real scale)
{
    Real whole = rint(x), t = x - whole;
    Pair<Real> first =
        constant<Real>(-0x1.b0ee6072093cep-2, -0x1.6cb90701fbfabp-58); /* Euler's constant - 1 */
    Real higher = fma(t, gamma_polynomial(t), first.low);
    Pair<Real> excess = ordered_sum(first.high, higher) * t;
    Pair<Real> product = ordered_sum(Real(1), excess.high);
    product.low += excess.low;
    Real factor = whole, last = 2;
    if (is_gamma_rising(x)) {
        Real inverse = quotient(Real(1), product.high);
        product = {inverse,
                   inverse * fma(-inverse, product.low, fma(-inverse, product.high, Real(1)))};
        factor = 2, last = whole;
    }
    product = {product.high * scale, product.low * scale};
#pragma unroll 1
    for (; factor < last; factor++)
        product = product * ordered_sum(factor, t);
    return product;
}

__PTXCC_MATH bool is_gamma_pole(Real x) { return (x <= 0) & (x == rint(x)); }

__PTXCC_MATH Real tgamma(Real x)
{
    /* Beyond this the result is infinite or zero. The scale keeps the reciprocal a normal number.
     */
    const Real limit = sizeof(Real) == 4 ? 43 : 186, large = sizeof(Real) == 4 ? 0x1p64 : 0x1p128;
    Real scale = is_gamma_rising(x) ? 1 : x < -8 ? invert_power(large) : large;
    bool is_beyond = !(fabs(x) < limit);
    Pair<Real> product = gamma_product(pick(is_beyond, Real(2), x), scale);
    Real inverse = reciprocal(product.high);
    Real error = fma(-inverse, product.low, fma(-inverse, product.high, Real(1)));
    Real result = pick(is_gamma_rising(x), rounded(product), fma(inverse, error, inverse) * scale);
    if (__PTXCC_RARELY(is_beyond | is_gamma_pole(x) | isinf(product.high))) {
        if (!(x < 0))
            return x == 0 ? copysign(Format<Real>::infinity, x) : x * Format<Real>::infinity;
        return is_gamma_pole(x) ? not_a_number<Real>() : copysign(Real(0), x - 2 * rint(x / 2));
    }
    return result;
}

/* ln G(x) + addend, for x >= 24. The series has B(2k) / (2k (2k - 1)), from the Bernoulli numbers.
 */
__PTXCC_MATH Real stirling_series(Real x, Real addend)
{
    Real r = reciprocal(x), s = r * r, series = Real(1.0 / 12);
    if (sizeof(Real) == 8)
        series =
            fma(fma(fma(Real(-1.0 / 1680), s, Real(1.0 / 1260)), s, Real(-1.0 / 360)), s, series);
    const Real constant = Real(0.41893853320467274); /* ln sqrt(2 pi) - 1/2 */
    return fma(x - Real(0.5), log(x) - 1, addend + fma(r, series, constant));
}

__PTXCC_MATH Real lgamma(Real x)
{
    bool is_small = fabs(x) < 24;
    Pair<Real> product = pair(Real(1));
    if (is_small)
        product = gamma_product(x, Real(1));
    else if (x < 0)
        product.high = x * Real(0.31830988618379067) * sinpi(x);
    Real size = fabs(product.high);
    Real correction = flip_sign(product.low, high_word(product.high)) *
                      reciprocal(size + Format<Real>::smallest_normal);
    Real logarithm = assemble_logarithm(logarithm_parts(size), correction);
    if (!is_small)
        logarithm = stirling_series(fabs(x), logarithm);
    Real result = pick(is_gamma_rising(x), logarithm, 0 - logarithm);
    return pick(is_gamma_pole(x) | isinf(x), Format<Real>::infinity, result);
}

} // namespace __ptxcc

#endif
