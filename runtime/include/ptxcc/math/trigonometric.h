/* Sine, cosine, tangent, and their inverses.
 *
 * An angle is reduced to a count of right angles and a rest within pi/4, where short polynomials
 * serve. The subtraction cancels as many bits as the angle is large, so it needs pi/2 to far more
 * than working precision: in three parts for ordinary angles (Cody and Waite), and to over a
 * thousand bits for huge ones (Payne and Hanek, "Radian reduction for trigonometric functions").
 */
#ifndef __PTXCC_MATH_TRIGONOMETRIC_H
#define __PTXCC_MATH_TRIGONOMETRIC_H

#include "pair.h"
#include "polynomials.h"
#include "ptxcc/intrinsics/integer.h"

namespace __ptxcc
{

/* quadrant * pi/2 + rest. Only the last two bits of the quadrant mean anything. */
template <class Real> struct Angle {
    Real rest;
    unsigned quadrant;
};

/* The bits of 2/pi, after a word of zeros. */
__PTXCC_DEVICE const unsigned *words_of_two_over_pi()
{
    static const unsigned words[] = {
        0x00000000, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
        0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c,
        0xb129a73e, 0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4,
        0x9c845f8b, 0xbdf9283b, 0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf,
        0x27cb09b7, 0x4f463f66, 0x9e5fea2d, 0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea,
        0x6bfb5fb1, 0x1f8d5d08, 0x56033046,
    };
    return words;
}

/* |x| is an integer m times 2^e. Bits of 2/pi before the (e - 2)th only add whole turns to
 * x * 2/pi, so m times the next 192 has the quadrant in its top two bits, and then the rest. A loop
 * finds the product a word at a time, as the registers used here are lost to every caller. */
__PTXCC_RARE Angle<double> reduce_huge_angle(double x)
{
    typedef unsigned long long Wide;
    unsigned sign = high_word(x), m_low = (unsigned)bits(x), m_high = (sign & 0xfffff) | 1 << 20;
    unsigned position = (sign >> 20 & 0x7ff) - 1075 - 2 + 32;
    const unsigned *word = words_of_two_over_pi() + position / 32;
    Wide carry = 0, high = 0, low = 0;
#pragma unroll 1
    for (int i = 5; i >= 0; i--) {
        Wide factor = __funnelshift_l(word[i + 1], word[i], position);
        Wide sum = m_low * factor + (unsigned)carry;
        carry = m_high * factor + (sum >> 32) + (carry >> 32);
        low = low >> 32 | high << 32;
        high = high >> 32 | sum << 32;
    }

    /* Read as signed, the bits below the quadrant count from the nearest right angle. */
    unsigned quadrant = ((unsigned)(high >> 32) + (1 << 29)) >> 30;
    long long units = high - ((Wide)quadrant << 62);
    double head = (double)units,
           tail = fma((double)low, 0x1p-64, (double)(units - (long long)head));
    Pair<double> unit = {pi<double>().high * 0x1p-63, pi<double>().low * 0x1p-63};
    double rest = fma(head, unit.high, fma(head, unit.low, tail * unit.high));
    rest = pick(position < 1024 - 52 - 2 + 32, flip_sign(rest, sign), not_a_number<double>());
    return {rest, pick((int)sign < 0, -quadrant, quadrant)};
}

/* The same for a float, where 96 bits are enough, and so few registers that it may be inlined. */
__PTXCC_RARE Angle<float> reduce_huge_angle(float x)
{
    unsigned m = (bits(x) & 0x7fffff) | 1 << 23, position = (bits(x) >> 23 & 0xff) - 150 - 2 + 32;
    const unsigned *word = words_of_two_over_pi() + position / 32;
    unsigned long long turns =
        (unsigned long long)m * __funnelshift_l(word[2], word[1], position) +
        __ptxcc_mul_high(m, __funnelshift_l(word[3], word[2], position)) +
        ((unsigned long long)(m * __funnelshift_l(word[1], word[0], position)) << 32);
    unsigned quadrant = ((unsigned)(turns >> 32) + (1 << 29)) >> 30;
    float rest = (float)((double)(long long)(turns << 2) * 0x1.921fb54442d18p-64) + (x - x);
    return {x < 0 ? -rest : rest, x < 0 ? -quadrant : quadrant};
}

/* The parts of pi/2 are all rounded down, which lets the sign of a zero through. */
__PTXCC_MATH Angle<Real> reduce_angle_with(Real x, Real limit, Real first, Real second, Real third)
{
    Real shifted = fma(x, Real(0.63661977236758134), shifter<Real>()),
         n = shifted - shifter<Real>();
    Angle<Real> angle = {fma(n, -third, fma(n, -second, fma(n, -first, x))),
                         (unsigned)bits(shifted)};
    if (__PTXCC_RARELY(fabs(x) > limit))
        angle = reduce_huge_angle(x);
    return angle;
}

__PTXCC_DEVICE Angle<float> reduce_angle(float x)
{
    return reduce_angle_with(x, 0x1p17f, 0x1.921fb4p+0f, 0x1.4442dp-24f, 0x1.846988p-48f);
}

__PTXCC_DEVICE Angle<double> reduce_angle(double x)
{
    return reduce_angle_with(x, 0x1p36, 0x1.921fb54442d18p+0, 0x1.1a62633145c06p-54,
                             0x1.c1cd129024e08p-107);
}

/* The sine of an angle, from the sine and cosine of its rest. */
__PTXCC_MATH Real rotate(Real sine, Real cosine, unsigned quadrant)
{
    return flip_sign(pick(quadrant & 1, cosine, sine), quadrant << 30);
}

__PTXCC_MATH Real sine_of(Real rest, unsigned quadrant)
{
    Real square = rest * rest;
    Real sine = fma(multiply(square, sin_polynomial(square)), rest, rest);
    Real cosine = fma(fma(cos_polynomial(square), square, Real(-0.5)), square, Real(1));
    return rotate(sine, cosine, quadrant);
}

__PTXCC_MATH Real sin(Real x)
{
    Angle<Real> angle = reduce_angle(x);
    return sine_of(angle.rest, angle.quadrant);
}

__PTXCC_MATH Real cos(Real x)
{
    Angle<Real> angle = reduce_angle(x);
    return sine_of(angle.rest, angle.quadrant + 1);
}

__PTXCC_MATH void sincos(Real x, Real *sine, Real *cosine)
{
    Angle<Real> angle = reduce_angle(x);
    *sine = sine_of(angle.rest, angle.quadrant);
    *cosine = sine_of(angle.rest, angle.quadrant + 1);
}

__PTXCC_MATH Real tan(Real x)
{
    Angle<Real> angle = reduce_angle(x);
    Real rest = angle.rest, square = rest * rest;
    Real excess = multiply(square, tan_polynomial(square));
    Real tangent = fma(excess, rest, rest);
    /* -1 / tangent, with a Newton step that also makes up for the tangent's rounding. */
    Real guess = -reciprocal(tangent);
    Real lost = fma(excess, rest, rest - tangent);
    return pick(angle.quadrant & 1,
                fma(guess, fma(guess, lost, fma(guess, tangent, Real(1))), guess), tangent);
}

/* sin(pi x + quadrants * pi/2). Here the reduction is exact, however large x is. */
__PTXCC_MATH Real sine_of_half_turns(Real x, unsigned quadrants)
{
    Real within_turn = fma(trunc(x * Real(0.5)), Real(-2), x);
    Real n = rint(within_turn + within_turn);
    Pair<Real> rest = pi<Real>() * fma(n, Real(-0.5), within_turn);
    Real square = rest.high * rest.high;
    Real sine = rest.high + fma(square * sin_polynomial(square), rest.high, rest.low);
    Real drop = fma(fma(cos_polynomial(square), square, Real(-0.5)), square, -rest.high * rest.low);
    return rotate(sine, 1 + drop, (int)n + quadrants);
}

__PTXCC_MATH Real sinpi(Real x)
{
    Real sine = sine_of_half_turns(x, 0);
    return sine == 0 ? copysign(Real(0), x) : sine;
}

/* Adding zero turns -0 into +0. */
__PTXCC_MATH Real cospi(Real x) { return sine_of_half_turns(x, 1) + 0; }

__PTXCC_MATH void sincospi(Real x, Real *sine, Real *cosine)
{
    *sine = sinpi(x);
    *cosine = cospi(x);
}

/* count * pi/2 + factor * angle, for a small integer count and a factor of 1 or 2 in size. */
__PTXCC_MATH Real from_right_angles(Real count, Real factor, Pair<Real> angle)
{
    Real head = fma(factor, angle.high, count * (pi<Real>().high / 2));
    return head + fma(factor, angle.low, count * (pi<Real>().low / 2));
}

/* asin |x| up to one half. Beyond that, asin sqrt((1 - |x|) / 2), which is half of acos |x|. */
__PTXCC_MATH Pair<Real> folded_arcsine(Real x)
{
    bool is_folded = fabs(x) > Real(0.5);
    Real folded = fma(fabs(x), Real(-0.5), Real(0.5));
    Real square = pick(is_folded, folded, x * x), sine = pick(is_folded, root(folded), fabs(x));
    return {sine, square * asin_polynomial(square) * sine};
}

__PTXCC_MATH Real asin(Real x)
{
    Pair<Real> angle = folded_arcsine(x);
    return copysign(
        pick(fabs(x) > Real(0.5), from_right_angles(Real(1), Real(-2), angle), rounded(angle)), x);
}

__PTXCC_MATH Real acos(Real x)
{
    Real sign = copysign(Real(1), x);
    bool is_folded = fabs(x) > Real(0.5);
    return from_right_angles(pick(is_folded, 1 - sign, Real(1)),
                             pick(is_folded, sign + sign, -sign), folded_arcsine(x));
}

/* atan t, for t from 0 to 1. */
__PTXCC_MATH Pair<Real> small_arctangent(Real t)
{
    Real square = t * t;
    return {t, square * atan_polynomial(square) * t};
}

__PTXCC_MATH Real atan(Real x)
{
    Real size = fabs(x), finite = sizeof(Real) == 4 ? size : limit_size(size, Real(0x1p100));
    Pair<Real> angle = small_arctangent(pick(size > 1, reciprocal(finite), size));
    return copysign(pick(size > 1, from_right_angles(Real(1), Real(-1), angle), rounded(angle)), x);
}

__PTXCC_MATH Real atan2(Real y, Real x)
{
    Real run = fabs(x), rise = fabs(y);
    bool is_steep = rise > run;
    Real larger = pick(is_steep, rise, run), smaller = pick(is_steep, run, rise);
    Real factor =
        pick(larger < Real(0x1p64), Real(0x1p54), Real(0x1p-4)); /* for a normal reciprocal */
    Real ratio = quotient(smaller * factor, larger * factor);
    ratio = pick(isinf(larger) & (smaller == smaller), Real(0), ratio);
    ratio = pick(run == rise, pick(run == 0, Real(0), Real(1)), ratio); /* zeros and infinities */
    Real sign = copysign(Real(1), x);
    return copysign(from_right_angles(pick(is_steep, Real(1), 1 - sign),
                                      pick(is_steep, -sign, sign), small_arctangent(ratio)),
                    y);
}

} // namespace __ptxcc

#endif
