/* The names that device code calls the math functions by.
 *
 * Each has C's two names, as in `sinf` and `sin`, and C++'s overloads: `sin` of a float is a float,
 * and `sin` of an integer is a double. Those of the C standard are in namespace std as well.
 */
#ifndef __PTXCC_MATH_NAMES_H
#define __PTXCC_MATH_NAMES_H

#include "bessel.h"
#include "error_function.h"
#include "exact.h"
#include "gamma.h"
#include "ptxcc/intrinsics/floating.h"
#include "roots.h"

namespace __ptxcc
{

/* Number<T>::Double exists only for arithmetic types, and so keeps a template to those. */
template <class Type> struct Number {
};
#define __PTXCC_NUMBER(Type)                                                                       \
    template <> struct Number<Type> {                                                              \
        typedef double Double;                                                                     \
    };
#define __PTXCC_SIGNED_AND_UNSIGNED(Type) __PTXCC_NUMBER(signed Type) __PTXCC_NUMBER(unsigned Type)
__PTXCC_SIGNED_AND_UNSIGNED(char)
__PTXCC_SIGNED_AND_UNSIGNED(short)
__PTXCC_SIGNED_AND_UNSIGNED(int)
__PTXCC_SIGNED_AND_UNSIGNED(long)
__PTXCC_SIGNED_AND_UNSIGNED(long long)
__PTXCC_NUMBER(bool)
__PTXCC_NUMBER(char)
__PTXCC_NUMBER(wchar_t)
__PTXCC_NUMBER(char16_t)
__PTXCC_NUMBER(char32_t)
__PTXCC_NUMBER(float)
__PTXCC_NUMBER(double)

} // namespace __ptxcc

#define __PTXCC_IN_STD(name)                                                                       \
    namespace __PTXCC_STD                                                                          \
    {                                                                                              \
    using ::name;                                                                                  \
    using ::name##f;                                                                               \
    }
#define __PTXCC_DOUBLE_IF_NUMBER(Type) typename __ptxcc::Number<Type>::Double

/* A function of one argument, given how to compute it from a float x. GCC's built-in for it is no
 * overload, and takes anything as a double. */
#define __PTXCC_ONE_WITH(name, of_float)                                                           \
    __PTXCC_DEVICE float name##f(float x) { return of_float; }                                     \
    __PTXCC_DEVICE float name(float x) { return of_float; }                                        \
    __PTXCC_DEVICE double name(double x) { return __ptxcc::name(x); }                              \
    __PTXCC_DEVICE double __ptxcc_builtin_##name(double x) { return name(x); }                     \
    template <class Type> __PTXCC_DEVICE __PTXCC_DOUBLE_IF_NUMBER(Type) name(Type x)               \
    {                                                                                              \
        return __ptxcc::name((double)x);                                                           \
    }
#define __PTXCC_TWO_WITH(name, of_floats)                                                          \
    __PTXCC_DEVICE float name##f(float x, float y) { return of_floats; }                           \
    __PTXCC_DEVICE float name(float x, float y) { return of_floats; }                              \
    __PTXCC_DEVICE double name(double x, double y) { return __ptxcc::name(x, y); }                 \
    __PTXCC_DEVICE double __ptxcc_builtin_##name(double x, double y) { return name(x, y); }        \
    template <class Left, class Right, class = __PTXCC_DOUBLE_IF_NUMBER(Right)>                    \
    __PTXCC_DEVICE __PTXCC_DOUBLE_IF_NUMBER(Left) name(Left x, Right y)                            \
    {                                                                                              \
        return __ptxcc::name((double)x, (double)y);                                                \
    }

/* --use_fast_math puts an intrinsic, such as __sinf, in the place of some functions. */
#ifdef __PTXCC_FAST_MATH__
#define __PTXCC_MAYBE_FAST(name) __##name##f
#else
#define __PTXCC_MAYBE_FAST(name) __ptxcc::name
#endif

#define __PTXCC_ONE(name) __PTXCC_ONE_WITH(name, __ptxcc::name(x))
#define __PTXCC_STANDARD(name) __PTXCC_ONE(name) __PTXCC_IN_STD(name)
#define __PTXCC_STANDARD_OR_FAST(name)                                                             \
    __PTXCC_ONE_WITH(name, __PTXCC_MAYBE_FAST(name)(x)) __PTXCC_IN_STD(name)
#define __PTXCC_STANDARD_TWO(name) __PTXCC_TWO_WITH(name, __ptxcc::name(x, y)) __PTXCC_IN_STD(name)

/* Any other signature. SHAPE(Real, name, body) defines `name` to call __ptxcc::body. */
#define __PTXCC_SHAPED(SHAPE, name)                                                                \
    SHAPE(float, name##f, name) SHAPE(float, name, name) SHAPE(double, name, name)

namespace __ptxcc
{

/* Functions that are others under a new name. */
__PTXCC_MATH Real sqrt(Real x) { return __ptxcc_sqrt(x); }
__PTXCC_MATH Real nearbyint(Real x) { return rint(x); }
__PTXCC_MATH Real scalbn(Real x, int n) { return ldexp(x, n); }
__PTXCC_MATH long lrint(Real x) { return (long)rint(x); }
__PTXCC_MATH long lround(Real x) { return (long)round(x); }
__PTXCC_MATH long long llrint(Real x) { return lrint(x); }
__PTXCC_MATH long long llround(Real x) { return lround(x); }
__PTXCC_MATH Real j0(Real x) { return bessel_j(0, x); }
__PTXCC_MATH Real j1(Real x) { return bessel_j(1, x); }
__PTXCC_MATH Real y0(Real x) { return bessel_y(0, x); }
__PTXCC_MATH Real y1(Real x) { return bessel_y(1, x); }
__PTXCC_MATH Real cyl_bessel_i0(Real x) { return bessel_i(0, x); }
__PTXCC_MATH Real cyl_bessel_i1(Real x) { return bessel_i(1, x); }

__PTXCC_MATH bool isnormal(Real x)
{
    return isfinite(x) && fabs(x) >= Format<Real>::smallest_normal;
}
__PTXCC_MATH int fpclassify(Real x)
{
    /* FP_NAN and the others, which NVRTC does not define. */
    return isnan(x) ? 0 : isinf(x) ? 1 : x == 0 ? 2 : isnormal(x) ? 4 : 3;
}

} // namespace __ptxcc

/* C's functions of one argument. */
__PTXCC_STANDARD_OR_FAST(exp)
__PTXCC_STANDARD_OR_FAST(log)
__PTXCC_STANDARD_OR_FAST(log2)
__PTXCC_STANDARD_OR_FAST(log10)
__PTXCC_STANDARD_OR_FAST(sin)
__PTXCC_STANDARD_OR_FAST(cos)
__PTXCC_STANDARD_OR_FAST(tan)
__PTXCC_STANDARD_OR_FAST(tanh)
__PTXCC_STANDARD(exp2)
__PTXCC_STANDARD(expm1)
__PTXCC_STANDARD(log1p)
__PTXCC_STANDARD(logb)
__PTXCC_STANDARD(sqrt)
__PTXCC_STANDARD(cbrt)
__PTXCC_STANDARD(asin)
__PTXCC_STANDARD(acos)
__PTXCC_STANDARD(atan)
__PTXCC_STANDARD(sinh)
__PTXCC_STANDARD(cosh)
__PTXCC_STANDARD(asinh)
__PTXCC_STANDARD(acosh)
__PTXCC_STANDARD(atanh)
__PTXCC_STANDARD(erf)
__PTXCC_STANDARD(erfc)
__PTXCC_STANDARD(tgamma)
__PTXCC_STANDARD(lgamma)
__PTXCC_STANDARD(fabs)
__PTXCC_STANDARD(floor)
__PTXCC_STANDARD(ceil)
__PTXCC_STANDARD(trunc)
__PTXCC_STANDARD(round)
__PTXCC_STANDARD(rint)
__PTXCC_STANDARD(nearbyint)

/* C's functions of two. */
__PTXCC_TWO_WITH(pow, __PTXCC_MAYBE_FAST(pow)(x, y))
__PTXCC_IN_STD(pow)
__PTXCC_STANDARD_TWO(atan2)
__PTXCC_STANDARD_TWO(hypot)
__PTXCC_STANDARD_TWO(fmod)
__PTXCC_STANDARD_TWO(remainder)
__PTXCC_STANDARD_TWO(fmin)
__PTXCC_STANDARD_TWO(fmax)
__PTXCC_STANDARD_TWO(fdim)
__PTXCC_STANDARD_TWO(copysign)
__PTXCC_STANDARD_TWO(nextafter)

/* CUDA's additions. */
__PTXCC_ONE_WITH(exp10, __PTXCC_MAYBE_FAST(exp10)(x))
__PTXCC_ONE(rsqrt)
__PTXCC_ONE(rcbrt)
__PTXCC_ONE(sinpi)
__PTXCC_ONE(cospi)
__PTXCC_ONE(erfcx)
__PTXCC_ONE(erfinv)
__PTXCC_ONE(erfcinv)
__PTXCC_ONE(normcdf)
__PTXCC_ONE(normcdfinv)
__PTXCC_ONE(j0)
__PTXCC_ONE(j1)
__PTXCC_ONE(y0)
__PTXCC_ONE(y1)
__PTXCC_ONE(cyl_bessel_i0)
__PTXCC_ONE(cyl_bessel_i1)
__PTXCC_TWO_WITH(rhypot, __ptxcc::rhypot(x, y))
__PTXCC_DEVICE float fdividef(float x, float y) { return x / y; }
__PTXCC_DEVICE double fdivide(double x, double y) { return x / y; }

#define __PTXCC_FUSED(Real, name, body)                                                            \
    __PTXCC_DEVICE Real name(Real x, Real y, Real z) { return __ptxcc_fma(x, y, z); }
#define __PTXCC_WITH_COUNT(Real, name, body)                                                       \
    __PTXCC_DEVICE Real name(Real x, int n) { return __ptxcc::body(x, n); }
#define __PTXCC_WITH_LONG(Real, name, body)                                                        \
    __PTXCC_DEVICE Real name(Real x, long n) { return __ptxcc::body(x, n); }
#define __PTXCC_WITH_EXPONENT(Real, name, body)                                                    \
    __PTXCC_DEVICE Real name(Real x, int *n) { return __ptxcc::body(x, n); }
#define __PTXCC_WITH_WHOLE(Real, name, body)                                                       \
    __PTXCC_DEVICE Real name(Real x, Real *n) { return __ptxcc::body(x, n); }
#define __PTXCC_WITH_QUOTIENT(Real, name, body)                                                    \
    __PTXCC_DEVICE Real name(Real x, Real y, int *n) { return __ptxcc::body(x, y, n); }
#define __PTXCC_TO_INT(Real, name, body)                                                           \
    __PTXCC_DEVICE int name(Real x) { return __ptxcc::body(x); }
#define __PTXCC_TO_LONG(Real, name, body)                                                          \
    __PTXCC_DEVICE long name(Real x) { return __ptxcc::body(x); }
#define __PTXCC_TO_LONG_LONG(Real, name, body)                                                     \
    __PTXCC_DEVICE long long name(Real x) { return __ptxcc::body(x); }
#define __PTXCC_OF_ORDER(Real, name, body)                                                         \
    __PTXCC_DEVICE Real name(int n, Real x) { return __ptxcc::body(n, x); }
#define __PTXCC_TWO_RESULTS(Real, name, body)                                                      \
    __PTXCC_DEVICE void name(Real x, Real *s, Real *c) { __ptxcc::body(x, s, c); }

__PTXCC_SHAPED(__PTXCC_FUSED, fma)
__PTXCC_SHAPED(__PTXCC_WITH_COUNT, ldexp)
__PTXCC_SHAPED(__PTXCC_WITH_COUNT, scalbn)
__PTXCC_SHAPED(__PTXCC_WITH_LONG, scalbln)
__PTXCC_SHAPED(__PTXCC_WITH_EXPONENT, frexp)
__PTXCC_SHAPED(__PTXCC_WITH_WHOLE, modf)
__PTXCC_SHAPED(__PTXCC_WITH_QUOTIENT, remquo)
__PTXCC_SHAPED(__PTXCC_TO_INT, ilogb)
__PTXCC_SHAPED(__PTXCC_TO_LONG, lrint)
__PTXCC_SHAPED(__PTXCC_TO_LONG, lround)
__PTXCC_SHAPED(__PTXCC_TO_LONG_LONG, llrint)
__PTXCC_SHAPED(__PTXCC_TO_LONG_LONG, llround)
__PTXCC_SHAPED(__PTXCC_OF_ORDER, jn)
__PTXCC_SHAPED(__PTXCC_OF_ORDER, yn)
__PTXCC_SHAPED(__PTXCC_TWO_RESULTS, sincospi)

__PTXCC_TWO_RESULTS(double, sincos, sincos)
__PTXCC_DEVICE void sincosf(float x, float *s, float *c) { __PTXCC_MAYBE_FAST(sincos)(x, s, c); }
__PTXCC_DEVICE void sincos(float x, float *s, float *c) { __PTXCC_MAYBE_FAST(sincos)(x, s, c); }

template <class First, class Second, class Third, class = __PTXCC_DOUBLE_IF_NUMBER(Second),
          class = __PTXCC_DOUBLE_IF_NUMBER(Third)>
__PTXCC_DEVICE __PTXCC_DOUBLE_IF_NUMBER(First) fma(First x, Second y, Third z)
{
    return __ptxcc_fma((double)x, (double)y, (double)z);
}
template <class Left, class Right, class = __PTXCC_DOUBLE_IF_NUMBER(Right)>
__PTXCC_DEVICE __PTXCC_DOUBLE_IF_NUMBER(Left) remquo(Left x, Right y, int *n)
{
    return __ptxcc::remquo((double)x, (double)y, n);
}

/* An integer counts as a double ([cmath.syn]). */
#define __PTXCC_OF_NUMBER(Result, name, parameters, arguments)                                     \
    template <class Type, class = __PTXCC_DOUBLE_IF_NUMBER(Type)>                                  \
    __PTXCC_DEVICE Result name parameters                                                          \
    {                                                                                              \
        return name arguments;                                                                     \
    }                                                                                              \
    __PTXCC_IN_STD(name)
__PTXCC_OF_NUMBER(double, ldexp, (Type x, int n), ((double)x, n))
__PTXCC_OF_NUMBER(double, scalbn, (Type x, int n), ((double)x, n))
__PTXCC_OF_NUMBER(double, scalbln, (Type x, long n), ((double)x, n))
__PTXCC_OF_NUMBER(double, frexp, (Type x, int *n), ((double)x, n))
__PTXCC_OF_NUMBER(int, ilogb, (Type x), ((double)x))
__PTXCC_OF_NUMBER(long, lrint, (Type x), ((double)x))
__PTXCC_OF_NUMBER(long, lround, (Type x), ((double)x))
__PTXCC_OF_NUMBER(long long, llrint, (Type x), ((double)x))
__PTXCC_OF_NUMBER(long long, llround, (Type x), ((double)x))
__PTXCC_IN_STD(fma)
__PTXCC_IN_STD(remquo)
__PTXCC_IN_STD(modf)

__PTXCC_DEVICE float nanf(const char *) { return __builtin_nanf(""); }
__PTXCC_DEVICE double nan(const char *) { return __builtin_nan(""); }
__PTXCC_IN_STD(nan)

/* The lengths of vectors, and their reciprocals. */
#define __PTXCC_NORMS(Real, any, three, four, body)                                                \
    __PTXCC_DEVICE Real any(int count, const Real *elements)                                       \
    {                                                                                              \
        return __ptxcc::body(count, elements);                                                     \
    }                                                                                              \
    __PTXCC_DEVICE Real three(Real x, Real y, Real z)                                              \
    {                                                                                              \
        const Real elements[] = {x, y, z};                                                         \
        return __ptxcc::body(3, elements);                                                         \
    }                                                                                              \
    __PTXCC_DEVICE Real four(Real x, Real y, Real z, Real w)                                       \
    {                                                                                              \
        const Real elements[] = {x, y, z, w};                                                      \
        return __ptxcc::body(4, elements);                                                         \
    }
__PTXCC_NORMS(float, normf, norm3df, norm4df, length)
__PTXCC_NORMS(double, norm, norm3d, norm4d, length)
__PTXCC_NORMS(float, rnormf, rnorm3df, rnorm4df, reciprocal_length)
__PTXCC_NORMS(double, rnorm, rnorm3d, rnorm4d, reciprocal_length)

/* C++17's hypot of three is only in std. */
namespace __ptxcc
{
namespace only_in_std
{
__PTXCC_DEVICE float hypot(float x, float y, float z) { return norm3df(x, y, z); }
__PTXCC_DEVICE double hypot(double x, double y, double z) { return norm3d(x, y, z); }
template <class First, class Second, class Third, class = __PTXCC_DOUBLE_IF_NUMBER(Second),
          class = __PTXCC_DOUBLE_IF_NUMBER(Third)>
__PTXCC_DEVICE __PTXCC_DOUBLE_IF_NUMBER(First) hypot(First x, Second y, Third z)
{
    return norm3d((double)x, (double)y, (double)z);
}
} // namespace only_in_std
} // namespace __ptxcc
namespace __PTXCC_STD
{
using __ptxcc::only_in_std::hypot;
}

/* Classifying and comparing. */
#define __PTXCC_CLASSIFIER(Result, name)                                                           \
    __PTXCC_DEVICE Result name(float x) { return __ptxcc::name(x); }                               \
    __PTXCC_DEVICE Result name(double x) { return __ptxcc::name(x); }                              \
    template <class Type, class = __PTXCC_DOUBLE_IF_NUMBER(Type)>                                  \
    __PTXCC_DEVICE Result name(Type x)                                                             \
    {                                                                                              \
        return __ptxcc::name((double)x);                                                           \
    }                                                                                              \
    namespace __PTXCC_STD                                                                          \
    {                                                                                              \
    using ::name;                                                                                  \
    }
__PTXCC_CLASSIFIER(bool, isnan)
__PTXCC_CLASSIFIER(bool, isinf)
__PTXCC_CLASSIFIER(bool, isfinite)
__PTXCC_CLASSIFIER(bool, isnormal)
__PTXCC_CLASSIFIER(bool, signbit)
__PTXCC_CLASSIFIER(int, fpclassify)

/* The C library's own names for them. */
#define __PTXCC_C_CLASSIFIER(name, test)                                                           \
    __PTXCC_DEVICE int __##name(double x) { return test(x); }                                      \
    __PTXCC_DEVICE int __##name##f(float x) { return test(x); }
__PTXCC_C_CLASSIFIER(isnan, __ptxcc::isnan)
__PTXCC_C_CLASSIFIER(isinf, __ptxcc::isinf)
__PTXCC_C_CLASSIFIER(finite, __ptxcc::isfinite)
__PTXCC_C_CLASSIFIER(signbit, __ptxcc::signbit)

#define __PTXCC_COMPARISON(name, test)                                                             \
    __PTXCC_DEVICE bool name(float x, float y) { return test; }                                    \
    __PTXCC_DEVICE bool name(double x, double y) { return test; }                                  \
    template <class Left, class Right, class = __PTXCC_DOUBLE_IF_NUMBER(Left),                     \
              class = __PTXCC_DOUBLE_IF_NUMBER(Right)>                                             \
    __PTXCC_DEVICE bool name(Left x, Right y)                                                      \
    {                                                                                              \
        return name((double)x, (double)y);                                                         \
    }                                                                                              \
    namespace __PTXCC_STD                                                                          \
    {                                                                                              \
    using ::name;                                                                                  \
    }
__PTXCC_COMPARISON(isgreater, x > y)
__PTXCC_COMPARISON(isgreaterequal, x >= y)
__PTXCC_COMPARISON(isless, x < y)
__PTXCC_COMPARISON(islessequal, x <= y)
__PTXCC_COMPARISON(islessgreater, x<y || x> y)
__PTXCC_COMPARISON(isunordered, x != x || y != y)

#define __PTXCC_ABSOLUTE(Type, name)                                                               \
    __PTXCC_DEVICE Type name(Type x) { return __ptxcc_abs(x); }
__PTXCC_ABSOLUTE(int, abs)
__PTXCC_ABSOLUTE(long, abs)
__PTXCC_ABSOLUTE(long long, abs)
__PTXCC_ABSOLUTE(float, abs)
__PTXCC_ABSOLUTE(double, abs)
__PTXCC_ABSOLUTE(long, labs)
__PTXCC_ABSOLUTE(long long, llabs)
namespace __PTXCC_STD
{
using ::abs;
using ::labs;
using ::llabs;
} // namespace __PTXCC_STD

#endif
