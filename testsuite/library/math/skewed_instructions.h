/* Approximate instructions that are as wrong as the PTX ISA allows, up or down by the operand's
 * bits. A program's own definition of a function takes the place of the library's. */
#ifndef TESTSUITE_LIBRARY_MATH_SKEWED_INSTRUCTIONS_H
#define TESTSUITE_LIBRARY_MATH_SKEWED_INSTRUCTIONS_H

__device__ bool skews_up(float operand)
{
    return __float_as_uint(operand) * 2654435761U >> 31;
}

__device__ float skewed(double exact, int ulps, float operand)
{
    float result = (float)exact;
    if (!isnormal(result) || fabsf(result) > 1e38f)
        return result;
    return __int_as_float(__float_as_int(result) + (skews_up(operand) ? ulps : -ulps));
}

__device__ float flushed(float x)
{
    return fabsf(x) < 0x1p-126f ? copysignf(0, x) : x;
}

namespace __ptxcc
{

__device__ float approximate_reciprocal(float x)
{
    return flushed(skewed(1.0 / flushed(x), 1, x));
}
__device__ float approximate_rsqrt(float x)
{
    double exact = 1 / ::sqrt((double)flushed(x));
    return (float)(exact * (skews_up(x) ? 1 + 0x1.1p-23 : 1 - 0x1.1p-23));
}
__device__ float approximate_exp2(float x)
{
    return flushed(skewed(::exp2((double)x), 2, x));
}
__device__ float exp2(float x)
{
    return skewed(::exp2((double)x), 2, x);
}

__device__ float approximate_log2(float x)
{
    double exact = ::log2((double)flushed(x));
    if (!::isfinite(exact))
        return (float)exact;
    return (float)(exact + (skews_up(x) ? 0x1p-22 : -0x1p-22) * ::fmax(1.0, ::fabs(exact)));
}

} // namespace __ptxcc

#endif
