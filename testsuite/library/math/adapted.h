/* The functions with several results or unusual arguments, as functions of x and y. */
#ifndef TESTSUITE_LIBRARY_MATH_ADAPTED_H
#define TESTSUITE_LIBRARY_MATH_ADAPTED_H

#include <climits>

namespace adapted
{
template <class Real> __device__ Real sincos_difference(Real x)
{
    Real sine, cosine, sine_pi, cosine_pi;
    sincos(x, &sine, &cosine);
    sincospi(x, &sine_pi, &cosine_pi);
    return (sine == sin(x) && cosine == cos(x) && sine_pi == sinpi(x) && cosine_pi == cospi(x)) ||
                   !isfinite(x)
               ? 0
               : 1;
}

template <class Real> __device__ Real frexp_mantissa(Real x)
{
    int exponent;
    return frexp(x, &exponent);
}

template <class Real> __device__ Real modf_fraction(Real x)
{
    Real whole;
    return modf(x, &whole);
}

template <class Real> __device__ Real ldexp_clamped(Real x, Real y)
{
    return ldexp(x, isnan(y) ? 0 : y > 9999 ? INT_MAX : y < -9999 ? INT_MIN : (int)y);
}

template <class Real> __device__ Real remquo_quotient(Real x, Real y)
{
    int quotient;
    return isnan(remquo(x, y, &quotient)) ? 0 : quotient;
}

__device__ float norm3(float x, float y)
{
    return norm3df(x, y, x);
}
__device__ double norm3(double x, double y)
{
    return norm3d(x, y, x);
}
__device__ float rnorm4(float x, float y)
{
    return rnorm4df(x, y, x, y);
}
__device__ double rnorm4(double x, double y)
{
    return rnorm4d(x, y, x, y);
}
} // namespace adapted

#endif
