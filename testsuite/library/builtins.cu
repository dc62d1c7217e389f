// GCC's bit built-ins give the same in constants and at run time; and the small functions that
// libraries name.
#include "check.h"

#include <cuda_fp16.h>

namespace library
{
using ::cyl_bessel_i0f;
using ::fdividef;
using ::norm3d;
using ::rhypot;
using ::rnormf;
} // namespace library

#define BOTH_WAYS(name, x, expected)                                                               \
    static_assert(__builtin_##name(x) == expected, "");                                            \
    CHECK(__builtin_##name(opaque(x)) == expected)

__host__ __device__ void bits()
{
    BOTH_WAYS(clz, 12U, 28);
    BOTH_WAYS(clzl, 1UL << 63, 0);
    BOTH_WAYS(clzll, 1ULL, 63);
    BOTH_WAYS(ctz, 12U, 2);
    BOTH_WAYS(ctzll, 1ULL << 63, 63);
    BOTH_WAYS(ffs, 0, 0);
    BOTH_WAYS(ffsll, -8LL, 4);
    BOTH_WAYS(popcount, ~0U, 32);
    BOTH_WAYS(popcountl, ~1UL, 63);
    BOTH_WAYS(parityll, 7ULL << 40, 1);
    BOTH_WAYS(clrsb, -1, 31);
    BOTH_WAYS(clrsbll, 5LL, 60);
    BOTH_WAYS(bswap16, 0x1234, 0x3412);
    BOTH_WAYS(bswap32, 0x12345678U, 0x78563412U);
    BOTH_WAYS(bswap64, 0x0102030405060708UL, 0x0807060504030201UL);
}

template <class Type> __device__ Type read(const volatile Type &from)
{
    return from;
}

__global__ void kernel(int *global)
{
    bits();
    CHECK(!__isGridConstant(global));
    CHECK(__isnan(opaque(NAN)) && !__isnanf(1) && __isinff(opaque(INFINITY)) && !__isinf(1));
    CHECK(__finite(1) && !__finitef(opaque(NAN)) && __signbit(opaque(-0.0)) && !__signbitf(0));
    CHECK(library::norm3d(2, 3, 6) == 7);
    CHECK(dadd(1, 1e-30, cudaRoundPosInf) > 1 && dsub(1, 1e-30) == 1 && double2int(-2.7) == -2);
    CHECK(__builtin_fmax(1.0L, 2.0L) == 2 && __builtin_pow(2.0f, 3) == 8 && __builtin_sqrt(9) == 3);
    CHECK(syncthreads_count(true) == 1 && __nv_bswap32(opaque(0x01020304)) == 0x04030201);

    void *small = malloc(1), *aligned = __nv_aligned_device_malloc(1, 4096);
    CHECK(aligned && aligned != small && (size_t)aligned % 4096 == 0);
    free(aligned);
    free(small);

    volatile __half_raw raw = {0x3c00};
    volatile __half one;
    one = raw;
    CHECK((float)read(one) == 1);
}

int main()
{
    int *global;
    cudaMalloc(&global, sizeof *global);
    bits();
    kernel<<<1, 1>>>(global);
    return verdict();
}
