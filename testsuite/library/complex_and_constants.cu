// cuComplex.h, math_constants.h and the vector types, on both sides.
#include "check.h"

#include <cuComplex.h>
#include <math_constants.h>

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(float4) == 16, "");
static_assert(alignof(char4) == 4 && alignof(short2) == 4 && alignof(long2) == 16, "");
static_assert(sizeof(double4_32a) == 32 && alignof(double4_32a) == 32 && dim3(2).z == 1, "");

__host__ __device__ void both_sides()
{
    cuComplex a = make_cuComplex(opaque(3.0f), 4), b = cuConjf(make_cuFloatComplex(1, -1));
    CHECK(cuCabsf(a) == 5 && cuCrealf(cuCmulf(a, b)) == -1 && cuCimagf(cuCfmaf(a, b, a)) == 11);
    CHECK(cuCrealf(cuCdivf(a, b)) == 3.5f && cuCimagf(cuCsubf(cuCaddf(a, a), b)) == 7);

    cuDoubleComplex huge = make_cuDoubleComplex(opaque(0x3p1000), 0x4p1000);
    CHECK(cuCabs(huge) == 0x5p1000 && fabs(cuCreal(cuCdiv(huge, huge)) - 1) < 1e-15);
    CHECK(cuCimag(cuComplexFloatToDouble(a)) == 4);

    CHECK(CUDART_PI == M_PI && CUDART_PI_F == (float)M_PI && CUDART_LN2 == M_LN2);
    CHECK(isinf(CUDART_INF_F) && isnan(CUDART_NAN) && signbit(CUDART_NEG_ZERO_F));
    CHECK(make_uchar3(1, 2, 3).z == 3 && make_double2(1, 2).y == 2 && uint3(dim3(4, 5)).y == 5);
}

__global__ void on_device()
{
    both_sides();
}

int main()
{
    both_sides();
    on_device<<<1, 1>>>();
    return verdict();
}
