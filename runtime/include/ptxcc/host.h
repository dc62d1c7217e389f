/* What the host side of a .cu file has without including anything. g++ reads this as it stands, so
 * it uses none of CUDA's keywords. */
#ifndef __PTXCC_HOST_H
#define __PTXCC_HOST_H

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

/* CUDA's additions to the math library, worked out in long double. */
namespace __ptxcc
{

const long double long_pi = 3.14159265358979323846264L;

inline long double rsqrt(long double x) { return 1 / sqrtl(x); }
inline long double rcbrt(long double x) { return 1 / cbrtl(x); }
inline long double normcdf(long double x) { return erfcl(-x / sqrtl(2)) / 2; }
inline long double cospi(long double x) { return sinl(long_pi * (0.5L - fabsl(remainderl(x, 2)))); }

inline long double sinpi(long double x)
{
    long double rest = remainderl(x, 1);
    if (rest == 0)
        return rest;
    return sinl(long_pi * (fmodl(x - rest, 2) == 0 ? rest : -rest));
}

/* Before e^(x^2) overflows, the asymptotic series takes over. */
inline long double erfcx(long double x)
{
    if (x < 30)
        return expl(x * x) * erfcl(x);
    long double sum = 1;
    for (int odd = 15; odd > 0; odd -= 2)
        sum = 1 - odd * sum / (2 * x * x);
    return sum / (x * sqrtl(long_pi));
}

/* The x >= 0 with erf x = value and erfc x = complement, by Newton's method on erf or on ln erfc.
 * Both are concave, so it closes in from one side. */
inline long double invert_erf(long double value, long double complement)
{
    if (!(complement > 0))
        return complement == 0 ? INFINITY : NAN;
    long double x = value < 0.5 ? 0 : sqrtl(-logl(complement));
    for (int step = 0; step < 8; step++) {
        long double error = value < 0.5 ? value - erfl(x) : erfcl(x) * logl(erfcl(x) / complement);
        x += error * expl(x * x) * sqrtl(long_pi) / 2;
    }
    return x;
}

inline long double erfinv(long double x)
{
    return copysignl(invert_erf(fabsl(x), 1 - fabsl(x)), x);
}
inline long double erfcinv(long double x)
{
    return copysignl(invert_erf(fabsl(1 - x), fminl(x, 2 - x)), 1 - x);
}
inline long double normcdfinv(long double x) { return 0 - sqrtl(2) * erfcinv(2 * x); }

} // namespace __ptxcc

/* Newer C libraries declare some of these too, as noexcept. */
#define __PTXCC_HOST_MATH(name)                                                                    \
    inline float name##f(float x) noexcept { return (float)__ptxcc::name(x); }                     \
    inline double name(double x) noexcept { return (double)__ptxcc::name(x); }                     \
    inline float name(float x) noexcept { return name##f(x); }                                     \
    template <class Integer>                                                                       \
    typename std::enable_if<std::is_integral<Integer>::value, double>::type name(Integer x)        \
    {                                                                                              \
        return name((double)x);                                                                    \
    }

__PTXCC_HOST_MATH(rsqrt)
__PTXCC_HOST_MATH(rcbrt)
__PTXCC_HOST_MATH(sinpi)
__PTXCC_HOST_MATH(cospi)
__PTXCC_HOST_MATH(erfcx)
__PTXCC_HOST_MATH(erfinv)
__PTXCC_HOST_MATH(erfcinv)
__PTXCC_HOST_MATH(normcdf)
__PTXCC_HOST_MATH(normcdfinv)

#define __PTXCC_HOST_SINCOSPI(Real, name)                                                          \
    inline void name(Real x, Real *sine, Real *cosine)                                             \
    {                                                                                              \
        *sine = sinpi(x);                                                                          \
        *cosine = cospi(x);                                                                        \
    }
__PTXCC_HOST_SINCOSPI(float, sincospif)
__PTXCC_HOST_SINCOSPI(float, sincospi)
__PTXCC_HOST_SINCOSPI(double, sincospi)

inline void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }

/* A __host__ __device__ template may name these, as long as the host never calls it. */
void __syncthreads();
void __syncwarp(unsigned mask = 0xffffffff);
void __threadfence();
void __threadfence_block();
void __threadfence_system();
void __trap();

#endif
