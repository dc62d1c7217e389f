/* Complex numbers as vectors of two, the real part first. For C and C++, on the host and device. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_functions.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

/* `f` is the suffix of the functions' names. Division scales by the divisor's size first, so that
 * its square cannot overflow. */
#define __PTXCC_COMPLEX(Complex, Real, f)                                                          \
    __PTXCC_BOTH Complex make_##Complex(Real real, Real imaginary)                                 \
    {                                                                                              \
        return make_##Real##2(real, imaginary);                                                    \
    }                                                                                              \
    __PTXCC_BOTH Real cuCreal##f(Complex a) { return a.x; }                                        \
    __PTXCC_BOTH Real cuCimag##f(Complex a) { return a.y; }                                        \
    __PTXCC_BOTH Real cuCabs##f(Complex a) { return __builtin_hypot##f(a.x, a.y); }                \
    __PTXCC_BOTH Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); }                \
    __PTXCC_BOTH Complex cuCadd##f(Complex a, Complex b)                                           \
    {                                                                                              \
        return make_##Complex(a.x + b.x, a.y + b.y);                                               \
    }                                                                                              \
    __PTXCC_BOTH Complex cuCsub##f(Complex a, Complex b)                                           \
    {                                                                                              \
        return make_##Complex(a.x - b.x, a.y - b.y);                                               \
    }                                                                                              \
    __PTXCC_BOTH Complex cuCmul##f(Complex a, Complex b)                                           \
    {                                                                                              \
        return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                       \
    }                                                                                              \
    __PTXCC_BOTH Complex cuCfma##f(Complex a, Complex b, Complex c)                                \
    {                                                                                              \
        return cuCadd##f(cuCmul##f(a, b), c);                                                      \
    }                                                                                              \
    __PTXCC_BOTH Complex cuCdiv##f(Complex a, Complex b)                                           \
    {                                                                                              \
        Real scale = 1 / (__builtin_fabs##f(b.x) + __builtin_fabs##f(b.y));                        \
        Complex unit = make_##Complex(b.x * scale, -b.y * scale);                                  \
        Complex product = cuCmul##f(make_##Complex(a.x * scale, a.y * scale), unit);               \
        Real factor = 1 / (unit.x * unit.x + unit.y * unit.y);                                     \
        return make_##Complex(product.x * factor, product.y * factor);                             \
    }
__PTXCC_COMPLEX(cuFloatComplex, float, f)
__PTXCC_COMPLEX(cuDoubleComplex, double, )

__PTXCC_BOTH cuComplex make_cuComplex(float real, float imaginary)
{
    return make_float2(real, imaginary);
}
__PTXCC_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a)
{
    return make_double2(a.x, a.y);
}
__PTXCC_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a)
{
    return make_float2((float)a.x, (float)a.y);
}

#endif
