/* XORWOW, cuRAND's default generator: a 160-bit shift register plus a counter (Marsaglia,
 * "Xorshift RNGs", 2003). Its subsequences are 2^67 numbers apart.
 *
 * A step is a linear map A over GF(2), so A^n = p(A), where p is x^n modulo A's characteristic
 * polynomial. To jump n steps is therefore to add up those of the next 160 states that p picks out
 * (Haramoto and others, "Efficient jump ahead for F2-linear random number generators", 2008).
 */
#ifndef __PTXCC_RANDOM_XORWOW_H
#define __PTXCC_RANDOM_XORWOW_H

#include "ptxcc/qualifiers.h"

struct curandStateXORWOW {
    unsigned d, v[5];                          /* the counter and the register */
    int boxmuller_flag, boxmuller_flag_double; /* whether a normal number is left over */
    float boxmuller_extra;
    double boxmuller_extra_double;
};
typedef curandStateXORWOW curandStateXORWOW_t, curandState, curandState_t;

namespace __ptxcc
{

const unsigned xorwow_increment = 362437;

struct ShiftRegister {
    unsigned a, b, c, d, e;
};

__PTXCC_BOTH ShiftRegister xorwow_step(ShiftRegister r)
{
    unsigned oldest = r.a ^ r.a >> 2;
    return {r.b, r.c, r.d, r.e, r.e ^ r.e << 4 ^ oldest ^ oldest << 1};
}

/* Makes count * 2^scale steps. */
__PTXCC_RARE_BOTH ShiftRegister xorwow_jump(ShiftRegister r, unsigned long long count, int scale)
{
    static const unsigned jumps[][5] = {
#include "xorwow_jumps.def"
    };
    for (; count != 0; count >>= 1, scale++) {
        if (count % 2 == 0)
            continue;
        ShiftRegister sum = {0, 0, 0, 0, 0};
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
        for (int word = 0; word < 5; word++) {
            unsigned powers = jumps[scale][word];
#ifdef __CUDA_ARCH__
#pragma unroll 16
#endif
            for (int bit = 0; bit < 32; bit++, powers >>= 1) {
                if (powers & 1)
                    sum = {sum.a ^ r.a, sum.b ^ r.b, sum.c ^ r.c, sum.d ^ r.d, sum.e ^ r.e};
                r = xorwow_step(r);
            }
        }
        r = sum;
    }
    return r;
}

__PTXCC_BOTH ShiftRegister register_of(const curandStateXORWOW *state)
{
    return {state->v[0], state->v[1], state->v[2], state->v[3], state->v[4]};
}

__PTXCC_BOTH void set_register(curandStateXORWOW *state, ShiftRegister r)
{
    state->v[0] = r.a;
    state->v[1] = r.b;
    state->v[2] = r.c;
    state->v[3] = r.d;
    state->v[4] = r.e;
}

} // namespace __ptxcc

__PTXCC_BOTH unsigned curand(curandStateXORWOW *state)
{
    __ptxcc::ShiftRegister r = __ptxcc::xorwow_step(__ptxcc::register_of(state));
    __ptxcc::set_register(state, r);
    return r.e + (state->d += __ptxcc::xorwow_increment);
}

__PTXCC_BOTH void skipahead(unsigned long long count, curandStateXORWOW *state)
{
    if (count != 0)
        __ptxcc::set_register(state, __ptxcc::xorwow_jump(__ptxcc::register_of(state), count, 0));
    state->d += __ptxcc::xorwow_increment * (unsigned)count;
}

/* The counter wraps every 2^32 steps, so it stays as it is. */
__PTXCC_BOTH void skipahead_sequence(unsigned long long count, curandStateXORWOW *state)
{
    if (count != 0)
        __ptxcc::set_register(state, __ptxcc::xorwow_jump(__ptxcc::register_of(state), count, 67));
}

/* The seed's halves are scrambled as in cuRAND, and mixed into Marsaglia's starting state. */
__PTXCC_BOTH void curand_init(unsigned long long seed, unsigned long long subsequence,
                              unsigned long long offset, curandStateXORWOW *state)
{
    unsigned low = ((unsigned)seed ^ 0xaad26b49) * 1099087573U;
    unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefdd) * 2591861531U;
    *state = {6615241 + low + high,
              {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
              0,
              0,
              0,
              0};
    skipahead_sequence(subsequence, state);
    skipahead(offset, state);
}

#endif
