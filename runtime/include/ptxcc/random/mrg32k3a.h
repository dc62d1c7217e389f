/* MRG32k3a: the difference of two linear recurrences of order three (L'Ecuyer, "Good parameters and
 * implementations for combined multiple recursive random number generators", 1999). Subsequences
 * are 2^76 numbers apart, and sequences 2^127.
 *
 * It jumps as XORWOW does. If x^n = a + bx + cx^2 modulo a recurrence's characteristic polynomial,
 * then the term n places on is a, b and c times this one and the next two.
 */
#ifndef __PTXCC_RANDOM_MRG32K3A_H
#define __PTXCC_RANDOM_MRG32K3A_H

#include "ptxcc/qualifiers.h"

struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];                     /* the last three terms of each, oldest first */
    int boxmuller_flag, boxmuller_flag_double; /* whether a normal number is left over */
    float boxmuller_extra;
    double boxmuller_extra_double;
};
typedef curandStateMRG32k3a curandStateMRG32k3a_t;

namespace __ptxcc
{

struct Quadratic {
    unsigned a, b, c;
};

/* The next term is -`oldest`, `middle` and `newest` times the last three. */
template <unsigned m, unsigned oldest, unsigned middle, unsigned newest> struct Recurrence {
    typedef unsigned long long Wide;
    static const unsigned modulus = m;

    /* p + qr */
    static __PTXCC_BOTH unsigned add(unsigned p, unsigned q, unsigned r)
    {
        return (unsigned)((p + (Wide)q * r) % m);
    }

    static __PTXCC_BOTH unsigned step(unsigned *terms)
    {
        Wide sum =
            (Wide)oldest * (m - terms[0]) + (Wide)middle * terms[1] + (Wide)newest * terms[2];
        terms[0] = terms[1];
        terms[1] = terms[2];
        return terms[2] = (unsigned)(sum % m);
    }

    /* xp + factor * q, modulo the characteristic polynomial */
    static __PTXCC_BOTH Quadratic shift(Quadratic p, unsigned factor, Quadratic q)
    {
        return {add(add(0, p.c, m - oldest), factor, q.a), add(add(p.a, p.c, middle), factor, q.b),
                add(add(p.b, p.c, newest), factor, q.c)};
    }

    static __PTXCC_BOTH Quadratic multiply(Quadratic p, Quadratic q)
    {
        return shift(shift(shift({0, 0, 0}, p.c, q), p.b, q), p.a, q);
    }

    /* Makes `count` jumps, each of the length that `stride` stands for. */
    static __PTXCC_BOTH void jump(unsigned *terms, Quadratic stride, Wide count)
    {
        Quadratic whole = {1, 0, 0};
        for (; count != 0; count >>= 1, stride = multiply(stride, stride))
            if (count % 2)
                whole = multiply(whole, stride);
        unsigned run[3] = {terms[0], terms[1], terms[2]};
        for (int i = 0; i < 3; i++, step(run))
            terms[i] = add(add(add(0, whole.a, run[0]), whole.b, run[1]), whole.c, run[2]);
    }
};

typedef Recurrence<4294967087U, 810728, 1403580, 0> FirstRecurrence;
typedef Recurrence<4294944443U, 1370589, 0, 527612> SecondRecurrence;

__PTXCC_RARE_BOTH void mrg_jump(curandStateMRG32k3a *state, unsigned long long count,
                                Quadratic first, Quadratic second)
{
    FirstRecurrence::jump(state->s1, first, count);
    SecondRecurrence::jump(state->s2, second, count);
}

} // namespace __ptxcc

/* A whole number from 1 to the first modulus. */
__PTXCC_BOTH double curand_MRG32k3a(curandStateMRG32k3a *state)
{
    unsigned first = __ptxcc::FirstRecurrence::step(state->s1);
    unsigned second = __ptxcc::SecondRecurrence::step(state->s2);
    return first - second + (first > second ? 0 : __ptxcc::FirstRecurrence::modulus);
}

/* That, stretched to 32 bits by cuRAND's factor. */
__PTXCC_BOTH unsigned curand(curandStateMRG32k3a *state)
{
    return (unsigned)(curand_MRG32k3a(state) * 1.000000048662);
}

__PTXCC_BOTH void skipahead(unsigned long long count, curandStateMRG32k3a *state)
{
    __ptxcc::mrg_jump(state, count, {0, 1, 0}, {0, 1, 0});
}

/* These strides are x squared 76 and 127 times. */
__PTXCC_BOTH void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state)
{
    __ptxcc::mrg_jump(state, count, {82758667U, 1871391091U, 4127413238U},
                      {1511326704U, 3759209742U, 1610795712U});
}

__PTXCC_BOTH void skipahead_sequence(unsigned long long count, curandStateMRG32k3a *state)
{
    __ptxcc::mrg_jump(state, count, {2427906178U, 3580155704U, 949770784U},
                      {1464411153U, 277697599U, 1610723613U});
}

/* L'Ecuyer's starting terms are all 12345. As in cuRAND, the seed's halves scale them by turns. */
__PTXCC_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                              unsigned long long offset, curandStateMRG32k3a *state)
{
    unsigned halves[2] = {seed ? (unsigned)seed ^ 0x55555555 : 1,
                          seed ? (unsigned)(seed >> 32) ^ 0xaaaaaaaa : 1};
    *state = curandStateMRG32k3a();
    for (int i = 0; i < 3; i++) {
        state->s1[i] = __ptxcc::FirstRecurrence::add(0, 12345, halves[i % 2]);
        state->s2[i] = __ptxcc::SecondRecurrence::add(0, 12345, halves[1 - i % 2]);
    }
    skipahead_subsequence(subsequence, state);
    skipahead(offset, state);
}

#endif
