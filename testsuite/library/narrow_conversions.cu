// __half and __nv_bfloat16 convert to each integer type directly, and saturate. nvcc's build
// agrees.
// RUN: check_program %s
// RUN: check_with_nvcc %s
#include "check.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class Narrow, class Other> __host__ __device__ void convert()
{
    Narrow big = opaque(300.0f), low = opaque(-200.0f), huge = opaque(INFINITY), nan = opaque(NAN);
    CHECK((signed char)big == 127 && (unsigned char)big == 255 && (signed char)low == -128);
    CHECK((unsigned char)low == 0 && (unsigned short)low == 0 && (unsigned)low == 0);
    CHECK((short)huge == 32767 && (unsigned short)huge == 65535 && (int)huge == 0x7fffffff);
    CHECK((long)huge == 0x7fffffffffffffff && (unsigned long long)huge == ~0ULL);
    CHECK((int)nan == 0 && (unsigned char)nan == 0 && (unsigned long long)nan == 1ULL << 63);
    CHECK((int)Narrow(opaque(-2.75f)) == -2);
    CHECK((bool)nan && (bool)Narrow(opaque(0.25f)) && !Narrow(opaque(-0.0f)));

    signed char implicitly = big;
    double widened = Narrow(opaque(0.25f));
    CHECK(implicitly == 127 && widened == 0.25 && (float)Other(big) == 300);

    volatile Narrow stored;
    stored = big;
    CHECK((float)Narrow(stored) == 300);
}

__host__ __device__ void convert_both()
{
    convert<half, nv_bfloat16>();
    convert<nv_bfloat16, half>();
    half nan = __ushort_as_half(opaque(0xfe01));
    CHECK(__half_as_ushort(__hmax(nan, nan)) == 0x7fff && (float)__hmin(nan, 2.0f) == 2);
}

__global__ void kernel()
{
    convert_both();
}

int main()
{
    convert_both();
    kernel<<<1, 1>>>();
    return verdict();
}
