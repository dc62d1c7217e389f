// What device code may use without an include, and that including the system's headers as well
// changes nothing.
//
// RUN: check_program %s
// RUN: ptxcc -DWITH_HEADERS %s -o program 2>&1 | not grep . && ./program
#ifdef WITH_HEADERS
#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <math.h>
#include <stdlib.h>
using namespace std;
#endif

#include "check.h"

template <class Expected, class Other>
__host__ __device__ bool is_typed(Other value, Expected expected)
{
    return sizeof value == sizeof expected && value == expected;
}

__host__ __device__ void overloads()
{
    float four = opaque(4.0f);
    CHECK(is_typed(sqrt(four), 2.0f) && is_typed(sqrt(opaque(4)), 2.0) &&
          is_typed(std::sqrt(four), 2.0f));
    CHECK(is_typed(pow(four, 0.5f), 2.0f) && is_typed(pow(four, 3), 64.0) &&
          is_typed(pow(opaque(10), 5), 1e5));
    CHECK(is_typed(fmax(four, 5.0), 5.0) && is_typed(std::floor(opaque(7U)), 7.0) &&
          is_typed(log2(opaque(8L)), 3.0));
    CHECK(is_typed(abs(-four), 4.0f) && is_typed(std::abs(opaque(-2L)), 2L) &&
          is_typed(rsqrt(four), 0.5f));
    CHECK(is_typed(min(four, 2.0), 2.0) && is_typed(max(four, opaque(NAN)), 4.0f) &&
          is_typed(max(opaque(2), 3U), 3U));
    CHECK(isnan(opaque(NAN)) && std::isinf(opaque(HUGE_VAL)) && isfinite(four) && signbit(-four));
    CHECK(fminf(four, INFINITY) == 4 && fmaf(four, 2, 1) == 9 && copysignf(four, -0.0f) == -4);
    CHECK(sinpi(opaque(-2.5)) == -1 && cospif(four + 0.5f) == 0 && normcdf(opaque(0.0)) == 0.5);
    CHECK(fabs(erfinv(erf(opaque(0.3))) - 0.3) < 1e-15 &&
          fabs(normcdfinv(opaque(0.975)) - 1.959963984540054) < 1e-14);
    CHECK(fabs(erfcx(opaque(50.0)) - 0.011281536265323773) < 1e-17 && rcbrtf(2 * four) == 0.5f);
}

/* Programs turn these into integers, so nearly right is not enough. */
__device__ void exact_results()
{
    double power = 1, factorial = 1;
    for (int n = 0; n < 16; n++, power *= 10, factorial *= n) {
        CHECK(pow(10, n) == power && log10(power) == n && exp10((double)n) == power &&
              tgamma(n + 1) == factorial);
        CHECK(powf(2, n) == 1 << n && log2f(1 << n) == n && cbrt(n * n * n) == n);
        CHECK(powf(-n, 3) == -n * n * n && pow(n, 4) == n * n * n * n && pow(n * n, 0.5) == n);
    }
    CHECK(sinf(opaque(M_PI_2)) == 1 && cos(opaque(M_PI)) == -1 && acos(opaque(-1.0)) == M_PI &&
          4 * atan(opaque(1.0)) == M_PI);
}

struct Counted {
    int value = 7;
};

__global__ void c_library()
{
    overloads();
    exact_results();
    CHECK(INT_MAX == 2147483647 && RAND_MAX == INT_MAX && UINT_MAX + 1 == 0 &&
          sizeof(uint) + sizeof(int64_t) == 12);

    size_t size = opaque(11);
    char *text = (char *)malloc(size);
    CHECK(text != NULL && memset(text, 'x', size) == text &&
          memcpy(text + 1, "abcdefghijk", size - 8) == text + 1);
    CHECK(text[0] == 'x' && text[3] == 'c' && text[4] == 'x' && text[10] == 'x');
    free(text);

    Counted *one = new Counted, *many = new Counted[size];
    CHECK(one->value + many[10].value == 14);
    delete one;
    delete[] many;

    clock_t start = clock();
    CHECK(clock64() >= start);
}

int main()
{
    overloads();
    c_library<<<1, 1>>>();
    return verdict();
}
