// <cmath> takes integers and mixed types, and counts each integer as a double ([cmath.syn]). The
// same checks run on the host, where they test the host's library, and on the device.
// RUN: ptxcc %s -o program && ./program
// RUN: ptxcc --expt-relaxed-constexpr -std=c++20 %s -o program && ./program
#include "check.h"

#include <cmath>
#include <type_traits>

template <class A, class B> __host__ __device__ bool agree(A a, B b)
{
    return std::is_same<A, B>::value && (a == b || (a != a && b != b));
}

#define BOTH(call, in_double) CHECK(agree(std::call, std::in_double) && agree(call, in_double))
#define ONE(name) BOTH(name(x), name((double)x));
#define TWO(name) BOTH(name(x, y), name((double)x, (double)y));
#define IN_STD(call, in_double) CHECK(agree(std::call, std::in_double));
#define TEST_ONE(name) IN_STD(name(x), name((double)x))
#define TEST_TWO(name) IN_STD(name(x, y), name((double)x, (double)y))

// clang-format off
template <class Integer> __host__ __device__ void of_one(Integer x)
{
    ONE(exp) ONE(exp2) ONE(expm1) ONE(log) ONE(log2) ONE(log10) ONE(log1p) ONE(logb) ONE(sqrt)
    ONE(cbrt) ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos) ONE(atan) ONE(sinh) ONE(cosh) ONE(tanh)
    ONE(asinh) ONE(acosh) ONE(atanh) ONE(erf) ONE(erfc) ONE(tgamma) ONE(lgamma) ONE(fabs) ONE(floor)
    ONE(ceil) ONE(trunc) ONE(round) ONE(rint) ONE(nearbyint) ONE(ilogb) ONE(lrint) ONE(lround)
    ONE(llrint) ONE(llround)
    TEST_ONE(isnan) TEST_ONE(isinf) TEST_ONE(isfinite) TEST_ONE(isnormal) TEST_ONE(signbit)
    TEST_ONE(fpclassify)

    int exponent, wanted;
    BOTH(frexp(x, &exponent), frexp((double)x, &wanted));
    CHECK(exponent == wanted);
    double whole;
    BOTH(modf(x, &whole), modf((double)x, &whole));
    BOTH(ldexp(x, 3), ldexp((double)x, 3));
    BOTH(scalbn(x, 3), scalbn((double)x, 3));
    BOTH(scalbln(x, 3), scalbln((double)x, 3));
}

template <class Left, class Right> __host__ __device__ void of_two(Left x, Right y)
{
    TWO(pow) TWO(atan2) TWO(hypot) TWO(fmod) TWO(remainder) TWO(fmin) TWO(fmax) TWO(fdim)
    TWO(copysign) TWO(nextafter)
    TEST_TWO(isgreater) TEST_TWO(isgreaterequal) TEST_TWO(isless) TEST_TWO(islessequal)
    TEST_TWO(islessgreater) TEST_TWO(isunordered)

    int quotient, wanted;
    BOTH(remquo(x, y, &quotient), remquo((double)x, (double)y, &wanted));
    CHECK(quotient % 8 == wanted % 8);
    BOTH(fma(x, y, x), fma((double)x, (double)y, (double)x));
    BOTH(fma(1.0f, x, y), fma(1.0, (double)x, (double)y));
    IN_STD(hypot(x, y, x), hypot((double)x, (double)y, (double)x))
}
// clang-format on

__host__ __device__ void check_all()
{
    of_one(opaque(16777217L));
    of_one(opaque(u'a'));
    of_two(opaque(-1), opaque(2U));
    of_two(opaque(16777217), opaque(16777216.0f));
    of_two(opaque(0.1f), opaque(0.1));

    // The second argument of these is a count, and does not make a float a double.
    CHECK(agree(std::ldexp(opaque(1.5f), (short)2), 6.0f));
    CHECK(agree(std::scalbn(opaque(1.5f), 2L), 6.0f));
    CHECK(agree(std::scalbln(opaque(1.5f), 2), 6.0f));
    CHECK(agree(std::rint(std::hypot(opaque(2.0f), 3.0f, 6.0f)), 7.0f));
    CHECK(agree(std::abs(opaque((short)-3)), 3));
}

__global__ void kernel()
{
    check_all();
}

int main()
{
    check_all();
    kernel<<<1, 1>>>();
    return verdict();
}
