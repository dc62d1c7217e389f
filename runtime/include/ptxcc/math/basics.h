/* What the math functions are built from: the two formats, and the instructions that work on them.
 *
 * Each function is written once, as a template over `Real`, which is float or double. Only the
 * polynomials differ. Three habits keep the results the same under every compiler option:
 *
 *   - A sum of products is spelt with fma, and a product that must be rounded with `multiply`,
 *     since the optimiser may or may not fuse a * b + c.
 *   - There is no `/` or sqrt on variables, since -prec-div and -prec-sqrt change them.
 *   - An `approximate_` instruction is trusted only as far as the PTX ISA promises.
 *
 * Two more keep the machine code short:
 *
 *   - The correctly rounded division and square root each bring a subroutine of up to 100
 *     instructions, for operands at the ends of the range. `quotient` and `root` refine an
 *     approximation instead, and their callers keep away from those ends.
 *   - Special cases are chosen with `pick`, not with a branch. Then neighbouring calls share their
 *     constants, and the optimiser can reuse a call's result or move it out of a loop.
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
    static constexpr int fraction_bits = 23, high_fraction_bits = 23, bias = 127;
    static constexpr float smallest_normal = 0x1p-126f, infinity = __builtin_inff();
    static constexpr float all_integers = 0x1p23f; /* from here up, numbers have no fraction */
};
template <> struct Format<double> {
    typedef unsigned long long Bits;
    typedef long long SignedBits;
    static constexpr int fraction_bits = 52, high_fraction_bits = 20, bias = 1023;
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
    __PTXCC_BINARY(type, add_toward_zero, type, "add.rz." #type)                                   \
    __PTXCC_BINARY(type, sign_onto, type, "copysign." #type)

__PTXCC_BASICS(float, unsigned, f32, __PTXCC_FLUSH)
__PTXCC_BASICS(double, unsigned long long, f64, )

/* These take subnormal numbers as zeros, which spares the instructions that would scale them. */

/* Within 1 ulp. */
__PTXCC_UNARY(f32, approximate_reciprocal, f32, "rcp.approx.ftz.f32")
/* Within 2^-22.9. */
__PTXCC_UNARY(f32, approximate_rsqrt, f32, "rsqrt.approx.ftz.f32")
/* Within 2 ulp of the correctly rounded result. */
__PTXCC_UNARY(f32, approximate_exp2, f32, "ex2.approx.ftz.f32")
/* Within 2^-22: absolutely between 1/2 and 2, and relatively elsewhere. */
__PTXCC_UNARY(f32, approximate_log2, f32, "lg2.approx.ftz.f32")
/* These read and write only the high word, so they are good to 19 bits. */
__PTXCC_UNARY(f64, approximate_reciprocal, f64, "rcp.approx.ftz.f64")
__PTXCC_UNARY(f64, approximate_rsqrt, f64, "rsqrt.approx.ftz.f64")

/* The 32 bits that hold the sign and the exponent. A GPU works on them in one instruction. */
__PTXCC_DEVICE unsigned high_word(float x) { return bits(x); }
__PTXCC_DEVICE unsigned high_word(double x) { return (unsigned)(bits(x) >> 32); }
__PTXCC_DEVICE float with_high_word(float, unsigned word) { return from_bits(word); }
__PTXCC_DEVICE double with_high_word(double x, unsigned word)
{
    return from_bits((unsigned long long)word << 32 | (unsigned)bits(x));
}
enum : unsigned { sign_bit = 1U << 31 };

/* As arguments, both values are computed before the choice, which therefore needs no branch. */
template <class Type> __PTXCC_DEVICE Type pick(bool condition, Type chosen, Type otherwise)
{
    return condition ? chosen : otherwise;
}

/* x * y, rounded before anything is added to it. A product of zero comes out as +0. */
__PTXCC_MATH Real multiply(Real x, Real y) { return __ptxcc_fma(x, y, Real(0)); }

__PTXCC_MATH Real copysign(Real x, Real sign) { return sign_onto(sign, x); }
__PTXCC_MATH bool signbit(Real x) { return (typename Format<Real>::SignedBits)bits(x) < 0; }
__PTXCC_MATH bool isnan(Real x) { return x != x; }
__PTXCC_MATH bool isinf(Real x) { return fabs(x) == Format<Real>::infinity; }
__PTXCC_MATH bool isfinite(Real x) { return fabs(x) < Format<Real>::infinity; }
__PTXCC_MATH bool is_positive_finite(Real x) { return (x > 0) & (x < Format<Real>::infinity); }

__PTXCC_MATH Real not_a_number() { return Real(__builtin_nanf("")); }

/* -x if `sign` has the sign bit, and otherwise x. */
__PTXCC_MATH Real flip_sign(Real x, unsigned sign)
{
    return with_high_word(x, high_word(x) ^ (sign & sign_bit));
}

/* x, or about `limit` with the sign of x if that is smaller. Unlike fmin, these keep a NaN. The
 * forms are those that take the fewest machine instructions. */
__PTXCC_DEVICE double limit_size(double x, double limit)
{
    unsigned word = high_word(x);
    return with_high_word(x, pick(fabs(x) > limit, (word & sign_bit) | high_word(limit), word));
}
__PTXCC_DEVICE float limit_size(float x, float limit)
{
    x = pick(x > limit, limit, x);
    return pick(x < -limit, -limit, x);
}

/* The absolute value of that. */
__PTXCC_MATH Real limited_size(Real x, Real limit)
{
    return with_high_word(x, pick(fabs(x) > limit, high_word(limit), high_word(x) & ~sign_bit));
}

/* One step of a third-order iteration toward 1 / x, which triples the good bits. */
__PTXCC_DEVICE double refine_reciprocal(double x, double guess)
{
    double error = fma(-x, guess, 1.0);
    return fma(fma(error, error, error), guess, guess);
}

/* 1 / x to about an ulp, where both are normal numbers. */
__PTXCC_DEVICE float reciprocal(float x) { return approximate_reciprocal(x); }
__PTXCC_DEVICE double reciprocal(double x)
{
    return refine_reciprocal(x, approximate_reciprocal(x));
}

/* The same for 1 / sqrt x. A step takes the error 1 - x guess^2. */
__PTXCC_DEVICE float refine_rsqrt(float guess, float error)
{
    return fma(0.5f * guess, error, guess);
}
__PTXCC_DEVICE double refine_rsqrt(double guess, double error)
{
    return fma(fma(error, 0.375, 0.5), error * guess, guess);
}

__PTXCC_DEVICE float reciprocal_root(float x) { return approximate_rsqrt(x); }
__PTXCC_DEVICE double reciprocal_root(double x)
{
    double guess = approximate_rsqrt(x);
    return refine_rsqrt(guess, fma(-x, guess * guess, 1.0));
}

/* x / y to a little over half an ulp, where y and 1 / y are normal numbers. */
__PTXCC_MATH Real quotient(Real x, Real y)
{
    Real inverse = reciprocal(y), guess = x * inverse;
    return fma(fma(-guess, y, x), inverse, guess);
}

/* sqrt x to a little over half an ulp, where x is finite, and zero or far from subnormal. */
__PTXCC_MATH Real root(Real x)
{
    Real inverse = reciprocal_root(x + Format<Real>::smallest_normal), guess = x * inverse;
    return fma(fma(-guess, guess, x), Real(0.5) * inverse, guess);
}

/* Adding this rounds a small number to an integer, and leaves that in the sum's low bits. */
__PTXCC_MATH Real shifter() { return Real(1.5) * Format<Real>::all_integers; }

/* 2^n, for the exponent of a normal number. */
__PTXCC_MATH Real power_of_two(int n)
{
    return with_high_word(Real(0), (unsigned)(n + Format<Real>::bias)
                                       << Format<Real>::high_fraction_bits);
}

/* 1 / x, for a power of two. */
__PTXCC_MATH Real invert_power(Real x)
{
    return with_high_word(Real(0), 2 * high_word(Real(1)) - high_word(x));
}

/* 2^n as two factors of about the same size, for n up to twice the largest exponent. */
template <class Real> struct Power {
    Real first, second;
};

/* Takes n plus twice the bias, and reads only its low bits. */
__PTXCC_MATH Power<Real> split_power_of_two(unsigned biased)
{
    const int shift = Format<Real>::high_fraction_bits;
    unsigned first = biased << (shift - 1) & ~0U << shift;
    return {with_high_word(Real(0), first), with_high_word(Real(0), (biased << shift) - first)};
}

/* x * 2^n. For x near 1 the first product is exact, so a subnormal result is rounded only once. */
__PTXCC_MATH Real scale(Real x, int n)
{
    Power<Real> power = split_power_of_two<Real>(n + 2 * Format<Real>::bias);
    return x * power.first * power.second;
}

/* mantissa * 2^exponent */
template <class Real> struct Scientific {
    Real mantissa;
    int exponent;
};

/* Splits a positive normal x so that lowest <= mantissa < 2 * lowest. Subtracting the bits of
 * `lowest` leaves the exponent in the exponent field. Any other x gets a mantissa in that range
 * too.
 */
__PTXCC_MATH Scientific<Real> decompose_normal(Real x, Real lowest)
{
    const int shift = Format<Real>::high_fraction_bits;
    int exponent = (int)(high_word(x) - high_word(lowest)) >> shift;
    return {with_high_word(x, high_word(x) - ((unsigned)exponent << shift)), exponent};
}

/* Scales a subnormal x up to a normal number, and makes a NaN quiet. */
__PTXCC_MATH Scientific<Real> normalise(Real x)
{
    bool is_normal = x >= Format<Real>::smallest_normal;
    return {pick(is_normal, x, x * Format<Real>::all_integers),
            pick(is_normal, 0, -Format<Real>::fraction_bits)};
}

/* The same as decompose_normal, for any positive finite x. */
__PTXCC_MATH Scientific<Real> decompose(Real x, Real lowest)
{
    Scientific<Real> normal = normalise(x), parts = decompose_normal(normal.mantissa, lowest);
    return {parts.mantissa, parts.exponent + normal.exponent};
}

} // namespace __ptxcc

#endif
