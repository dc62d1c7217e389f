// The kernels that the script `math` measures. For each function and type, one kernel calls it
// once, and one calls it four times, which shows how much of its code the calls share.
#include "../../library/math/adapted.h"

using namespace adapted;

template <class Real> __device__ Real sincos_product(Real x)
{
    Real sine, cosine;
    sincos(x, &sine, &cosine);
    return sine * cosine;
}

#define KERNELS(Real, name, call)                                                                  \
    static __device__ __forceinline__ Real name##_of(Real x, Real y)                               \
    {                                                                                              \
        return call;                                                                               \
    }                                                                                              \
    extern "C" __global__ void once_##Real##_##name(Real *x, const Real *y)                        \
    {                                                                                              \
        x[threadIdx.x] = name##_of(x[threadIdx.x], y[threadIdx.x]);                                \
    }                                                                                              \
    extern "C" __global__ void four_##Real##_##name(Real *x, const Real *y)                        \
    {                                                                                              \
        x += threadIdx.x, y += threadIdx.x;                                                        \
        *x = name##_of(x[0], y[0]) * name##_of(x[64], y[64]) +                                     \
             name##_of(x[128], y[128]) * name##_of(x[192], y[192]);                                \
    }
#define BOTH_TYPES(name, call) KERNELS(float, name, call) KERNELS(double, name, call)

#include "calls.def"
