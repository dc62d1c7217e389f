/* cuRAND's device interface: the XORWOW and Philox generators, and distributions over them.
 *
 * The integers and the uniform numbers are cuRAND's own, bit for bit. The normal numbers come from
 * the same uniform ones by the Box-Muller transform, and differ only as our logarithm and sine do.
 */
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "cuda_runtime.h"
#include "ptxcc/random/philox.h"
#include "ptxcc/random/xorwow.h"

namespace __ptxcc
{

/* Uniform numbers are above 0 and up to 1. */
__PTXCC_BOTH float uniform_float(unsigned word)
{
    return (float)word / 4294967296.0f + 1 / 8589934592.0f;
}

__PTXCC_BOTH double uniform_double(unsigned low, unsigned high)
{
    const double step = 1.0 / (1ULL << 53);
    return (double)(low ^ (unsigned long long)high << 21) * step + step / 2;
}

__PTXCC_BOTH float2 normal_floats(unsigned first, unsigned second)
{
    const float step = 6.2831855f / 4294967296.0f;
    float radius = __builtin_sqrtf(-2 * __builtin_logf(uniform_float(first)));
    float angle = (float)second * step + step / 2;
#ifdef __CUDA_ARCH__
    return make_float2(radius * __sinf(angle), radius * __cosf(angle));
#else
    return make_float2(radius * __builtin_sinf(angle), radius * __builtin_cosf(angle));
#endif
}

__PTXCC_BOTH double2 normal_doubles(uint4 words)
{
    double radius = __builtin_sqrt(-2 * __builtin_log(uniform_double(words.x, words.y)));
    double half_turns = 2 * uniform_double(words.z, words.w);
#ifdef __CUDA_ARCH__
    return make_double2(radius * sinpi(half_turns), radius * cospi(half_turns));
#else
    double angle = half_turns * 3.141592653589793;
    return make_double2(radius * __builtin_sin(angle), radius * __builtin_cos(angle));
#endif
}

__PTXCC_BOTH uint4 four_words(curandStatePhilox4_32_10 *state) { return curand4(state); }
__PTXCC_BOTH uint4 four_words(curandStateXORWOW *state)
{
    return {curand(state), curand(state), curand(state), curand(state)}; /* braces keep the order */
}

} // namespace __ptxcc

template <class State> __PTXCC_BOTH float curand_uniform(State *state)
{
    return __ptxcc::uniform_float(curand(state));
}

__PTXCC_BOTH double curand_uniform_double(curandStateXORWOW *state)
{
    unsigned low = curand(state);
    return __ptxcc::uniform_double(low, curand(state));
}

/* With Philox, cuRAND spends only one word on this. */
__PTXCC_BOTH double curand_uniform_double(curandStatePhilox4_32_10 *state)
{
    return (curand(state) + 1.0) / 4294967296.0;
}

template <class State> __PTXCC_BOTH float2 curand_normal2(State *state)
{
    unsigned first = curand(state);
    return __ptxcc::normal_floats(first, curand(state));
}

template <class State> __PTXCC_BOTH double2 curand_normal2_double(State *state)
{
    return __ptxcc::normal_doubles(__ptxcc::four_words(state));
}

/* Normal numbers come in twos, so the state keeps every second one. As in cuRAND, it is good only
 * for the next call of the same distribution, whose number is in the flag. */
#define __PTXCC_ONE_OF_TWO(Real, suffix, distribution, draw_two)                                   \
    if (state->boxmuller_flag##suffix == distribution) {                                           \
        state->boxmuller_flag##suffix = 0;                                                         \
        return state->boxmuller_extra##suffix;                                                     \
    }                                                                                              \
    Real##2 both = draw_two;                                                                       \
    state->boxmuller_flag##suffix = distribution;                                                  \
    state->boxmuller_extra##suffix = both.y;                                                       \
    return both.x

#define __PTXCC_NORMAL(Real, suffix, exponential)                                                  \
    template <class State> __PTXCC_BOTH Real curand_normal##suffix(State *state)                   \
    {                                                                                              \
        __PTXCC_ONE_OF_TWO(Real, suffix, 1, curand_normal2##suffix(state));                        \
    }                                                                                              \
    template <class State>                                                                         \
    __PTXCC_BOTH Real##2 curand_log_normal2##suffix(State *state, Real mean, Real deviation)       \
    {                                                                                              \
        Real##2 both = curand_normal2##suffix(state);                                              \
        return {exponential(mean + deviation * both.x), exponential(mean + deviation * both.y)};   \
    }                                                                                              \
    template <class State>                                                                         \
    __PTXCC_BOTH Real curand_log_normal##suffix(State *state, Real mean, Real deviation)           \
    {                                                                                              \
        __PTXCC_ONE_OF_TWO(Real, suffix, 2, curand_log_normal2##suffix(state, mean, deviation));   \
    }
__PTXCC_NORMAL(float, , __builtin_expf)
__PTXCC_NORMAL(double, _double, __builtin_exp)

/* Philox makes four words at a time, and these use them all. */
__PTXCC_BOTH float4 curand_uniform4(curandStatePhilox4_32_10 *state)
{
    using __ptxcc::uniform_float;
    uint4 words = curand4(state);
    return {uniform_float(words.x), uniform_float(words.y), uniform_float(words.z),
            uniform_float(words.w)};
}

__PTXCC_BOTH double2 curand_uniform2_double(curandStatePhilox4_32_10 *state)
{
    uint4 words = curand4(state);
    return {__ptxcc::uniform_double(words.x, words.y), __ptxcc::uniform_double(words.z, words.w)};
}

__PTXCC_BOTH float4 curand_normal4(curandStatePhilox4_32_10 *state)
{
    uint4 words = curand4(state);
    float2 low = __ptxcc::normal_floats(words.x, words.y),
           high = __ptxcc::normal_floats(words.z, words.w);
    return {low.x, low.y, high.x, high.y};
}

__PTXCC_BOTH float4 curand_log_normal4(curandStatePhilox4_32_10 *state, float mean, float deviation)
{
    float4 four = curand_normal4(state);
    return {__builtin_expf(mean + deviation * four.x), __builtin_expf(mean + deviation * four.y),
            __builtin_expf(mean + deviation * four.z), __builtin_expf(mean + deviation * four.w)};
}

__PTXCC_BOTH double4 curand_uniform4_double(curandStatePhilox4_32_10 *state)
{
    double2 low = curand_uniform2_double(state), high = curand_uniform2_double(state);
    return {low.x, low.y, high.x, high.y};
}

__PTXCC_BOTH double4 curand_normal4_double(curandStatePhilox4_32_10 *state)
{
    double2 low = curand_normal2_double(state), high = curand_normal2_double(state);
    return {low.x, low.y, high.x, high.y};
}

#endif
