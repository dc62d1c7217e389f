/* cuRAND's device interface: three generators, and distributions over them.
 *
 * The integers and the uniform numbers are cuRAND's own, bit for bit. The normal numbers come from
 * the same uniform ones by the Box-Muller transform, and differ only as our logarithm and sine do.
 */
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "cuda_runtime.h"
#include "ptxcc/random/mrg32k3a.h"
#include "ptxcc/random/philox.h"
#include "ptxcc/random/xorwow.h"

#ifdef __CUDACC_RTC__
#include "ptxcc/rtc_integers.h"
#endif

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

__PTXCC_BOTH float2 box_muller(float uniform, float angle)
{
    float radius = __builtin_sqrtf(-2 * __builtin_logf(uniform));
#ifdef __CUDA_ARCH__
    return make_float2(radius * __sinf(angle), radius * __cosf(angle));
#else
    return make_float2(radius * __builtin_sinf(angle), radius * __builtin_cosf(angle));
#endif
}

__PTXCC_BOTH double2 box_muller(double uniform, double half_turns)
{
    double radius = __builtin_sqrt(-2 * __builtin_log(uniform));
#ifdef __CUDA_ARCH__
    return make_double2(radius * sinpi(half_turns), radius * cospi(half_turns));
#else
    double angle = half_turns * 3.141592653589793;
    return make_double2(radius * __builtin_sin(angle), radius * __builtin_cos(angle));
#endif
}

__PTXCC_BOTH float2 normal_floats(unsigned first, unsigned second)
{
    const float step = 6.2831855f / 4294967296.0f;
    return box_muller(uniform_float(first), (float)second * step + step / 2);
}

__PTXCC_BOTH double2 normal_doubles(uint4 words)
{
    return box_muller(uniform_double(words.x, words.y), 2 * uniform_double(words.z, words.w));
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

/* MRG32k3a's numbers are not words, so its distributions start from the uniform one. */
__PTXCC_BOTH double curand_uniform_double(curandStateMRG32k3a *state)
{
    return curand_MRG32k3a(state) * 2.3283065498378288e-10;
}

__PTXCC_BOTH float curand_uniform(curandStateMRG32k3a *state)
{
    return (float)curand_uniform_double(state);
}

__PTXCC_BOTH float2 curand_normal2(curandStateMRG32k3a *state)
{
    float first = curand_uniform(state);
    return __ptxcc::box_muller(first, curand_uniform(state) * 6.2831855f);
}

__PTXCC_BOTH double2 curand_normal2_double(curandStateMRG32k3a *state)
{
    double first = curand_uniform_double(state);
    return __ptxcc::box_muller(first, 2 * curand_uniform_double(state));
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

namespace __ptxcc
{

/* Inversion: hands out a uniform number among the outcomes, from the mode outwards. The mode is at
 * least 64, so two terms of Stirling's series give its factorial. */
__PTXCC_RARE_BOTH unsigned invert_poisson(double uniform, double mean)
{
    double mode = __builtin_floor(mean);
    double inverse = 1 / mode, stirling = inverse * (1.0 / 12 - inverse * inverse / 360);
    double above = __builtin_exp(mode * __builtin_log(mean * inverse) + (mode - mean) - stirling) *
                   __builtin_sqrt(inverse * 0.15915494309189535);
    double below = above;
    for (double distance = 0; above > 1e-18; distance++) {
        if ((uniform -= above) <= 0)
            return (unsigned)(mode + distance);
        below *= (mode - distance) / mean;
        if ((uniform -= below) <= 0)
            return (unsigned)(mode - distance - 1);
        above *= mean / (mode + distance + 1);
    }
    return (unsigned)mode; /* rounding left a sliver over */
}

} // namespace __ptxcc

/* For a small mean, counts arrivals (Knuth, TAOCP 3.4.1); for a large one, rounds a normal number.
 * Those give cuRAND's numbers. In between ours have the same distribution, but are not the same. */
template <class State> __PTXCC_BOTH unsigned curand_poisson(State *state, double mean)
{
    if (mean > 4000)
        return (unsigned)(__builtin_sqrt(mean) * curand_normal_double(state) + mean + 0.5);
    if (mean >= 64)
        return __ptxcc::invert_poisson(curand_uniform_double(state), mean);
    unsigned arrivals = 0;
    for (float left = __builtin_expf((float)mean); (left *= curand_uniform(state)) > 1;)
        arrivals++;
    return arrivals;
}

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

__PTXCC_BOTH uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double mean)
{
    return {curand_poisson(state, mean), curand_poisson(state, mean), curand_poisson(state, mean),
            curand_poisson(state, mean)};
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
