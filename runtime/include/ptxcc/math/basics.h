/* What the math functions are built from: the two formats, and the instructions that work on them.
 *
 * Each function is written once, as a template over `Real`, which is float or double. Only the
 * polynomials differ. Three habits keep the results the same under every compiler option:
 *
 *   - A sum of products is spelt with fma, and a product that must be rounded with `multiply`,
 *     since the optimiser may or may not fuse a * b + c.
 *   - Division and square root are the correctly rounded instructions, whatever -prec-div says.
 *   - An `approximate_` instruction is trusted only as far as the PTX ISA promises.
 */
#ifndef __PTXCC_MATH_BASICS_H
#define __PTXCC_MATH_BASICS_H

#include "ptxcc/instructions.h"

#define __PTXCC_MATH template <class Real> __PTXCC_DEVICE
#define __PTXCC_RARELY(condition) __builtin_expect(condition, 0)

namespace __ptxcc
{

template <class Real> struct Format;
template <> struct Format<float> {
    typedef unsigned Bits;
    typedef int SignedBits;
    static constexpr int fraction_bits = 23, bias = 127;
    static constexpr float smallest_normal = 0x1p-126f, infinity = __builtin_inff();
    static constexpr float all_integers = 0x1p23f; /* from here up, numbers have no fraction */
};
template <> struct Format<double> {
    typedef unsigned long long Bits;
    typedef long long SignedBits;
    static constexpr int fraction_bits = 52, bias = 1023;
    static constexpr double smallest_normal = 0x1p-1022, infinity = __builtin_inf();
    static constexpr double all_integers = 0x1p52;
};

#define __PTXCC_BASICS(Real, Bits, type, flush)                                                    \
    __PTXCC_DEVICE Bits bits(Real x) { return __builtin_bit_cast(Bits, x); }                       \
    __PTXCC_DEVICE Real from_bits(Bits x) { return __builtin_bit_cast(Real, x); }                  \
    __PTXCC_DEVICE Real fabs(Real x) { return __ptxcc_abs(x); }                                    \
    __PTXCC_DEVICE Real fmin(Real x, Real y) { return __ptxcc_min(x, y); }                         \
    __PTXCC_DEVICE Real fmax(Real x, Real y) { return __ptxcc_max(x, y); }                         \
    __PTXCC_DEVICE Real fma(Real x, Real y, Real z) { return __ptxcc_fma(x, y, z); }               \
    __PTXCC_UNARY(type, floor, type, "cvt.rmi" flush "." #type "." #type)                          \
    __PTXCC_UNARY(type, ceil, type, "cvt.rpi" flush "." #type "." #type)                           \
    __PTXCC_UNARY(type, trunc, type, "cvt.rzi" flush "." #type "." #type)                          \
    __PTXCC_UNARY(type, rint, type, "cvt.rni" flush "." #type "." #type)                           \
    __PTXCC_UNARY(type, square_root, type, "sqrt.rn." #type)                                       \
    __PTXCC_BINARY(type, divide, type, "div.rn." #type)                                            \
    __PTXCC_BINARY(type, divide_toward_zero, type, "div.rz." #type)                                \
    __PTXCC_BINARY(type, add_toward_zero, type, "add.rz." #type)                                   \
    __PTXCC_BINARY(type, sign_onto, type, "copysign." #type)

__PTXCC_BASICS(float, unsigned, f32, __PTXCC_FLUSH)
__PTXCC_BASICS(double, unsigned long long, f64, )

/* Within 1 ulp. Double precision has no such instruction, and takes the exact one. */
__PTXCC_UNARY(f32, approximate_reciprocal, f32, "rcp.approx.ftz.f32")
__PTXCC_UNARY(f64, approximate_reciprocal, f64, "rcp.rn.f64")
/* Within 2 ulp of the correctly rounded result. */
__PTXCC_UNARY(f32, approximate_exp2, f32, "ex2.approx" __PTXCC_FLUSH ".f32")
/* Within 2^-22: absolutely between 1/2 and 2, and relatively elsewhere. */
__PTXCC_UNARY(f32, approximate_log2, f32, "lg2.approx" __PTXCC_FLUSH ".f32")

/* x * y, rounded before anything is added to it. A product of zero comes out as +0. */
__PTXCC_MATH Real multiply(Real x, Real y) { return __ptxcc_fma(x, y, Real(0)); }

__PTXCC_MATH Real copysign(Real x, Real sign) { return sign_onto(sign, x); }
__PTXCC_MATH bool signbit(Real x) { return (typename Format<Real>::SignedBits)bits(x) < 0; }
__PTXCC_MATH bool isnan(Real x) { return x != x; }
__PTXCC_MATH bool isinf(Real x) { return fabs(x) == Format<Real>::infinity; }
__PTXCC_MATH bool isfinite(Real x) { return fabs(x) < Format<Real>::infinity; }
__PTXCC_MATH bool is_positive_finite(Real x) { return (x > 0) & (x < Format<Real>::infinity); }

__PTXCC_MATH Real not_a_number() { return Real(__builtin_nanf("")); }

/* 2^n, for the exponent of a normal number. */
__PTXCC_MATH Real power_of_two(int n)
{
    return from_bits((typename Format<Real>::Bits)(n + Format<Real>::bias)
                     << Format<Real>::fraction_bits);
}

/* x * 2^n, for x near 1 and n up to twice the largest exponent. The first product is exact, so a
 * subnormal result is rounded only once. */
__PTXCC_MATH Real scale(Real x, int n)
{
    return x * power_of_two<Real>(n >> 1) * power_of_two<Real>(n - (n >> 1));
}

/* mantissa * 2^exponent */
template <class Real> struct Scientific {
    Real mantissa;
    int exponent;
};

/* Splits a positive finite x so that lowest <= mantissa < 2 * lowest. Subtracting the bits of
 * `lowest` leaves the exponent in the exponent field. */
__PTXCC_MATH Scientific<Real> decompose(Real x, Real lowest)
{
    const int shift = Format<Real>::fraction_bits;
    int correction = 0;
    if (__PTXCC_RARELY(x < Format<Real>::smallest_normal)) {
        x *= Format<Real>::all_integers;
        correction = -shift;
    }
    auto exponent = (typename Format<Real>::SignedBits)(bits(x) - bits(lowest)) >> shift;
    auto field = (typename Format<Real>::Bits)exponent << shift;
    return {from_bits(bits(x) - field), (int)exponent + correction};
}

} // namespace __ptxcc

#endif
