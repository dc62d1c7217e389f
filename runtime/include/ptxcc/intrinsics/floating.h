/* Floating-point intrinsics: arithmetic and conversions with a chosen rounding, the bits of a
 * number, and the fast functions that give up accuracy for the GPU's special function unit. */
#ifndef __PTXCC_INTRINSICS_FLOATING_H
#define __PTXCC_INTRINSICS_FLOATING_H

#include "ptxcc/math/exponential.h"

/* An instruction that names its rounding is never fused with another. */
#define __PTXCC_ROUNDED_ARITHMETIC(type, letter, fused, mode, modifiers)                           \
    __PTXCC_BINARY(type, __##letter##add_##mode, type, "add" modifiers)                            \
    __PTXCC_BINARY(type, __##letter##sub_##mode, type, "sub" modifiers)                            \
    __PTXCC_BINARY(type, __##letter##mul_##mode, type, "mul" modifiers)                            \
    __PTXCC_BINARY(type, __##letter##div_##mode, type, "div" modifiers)                            \
    __PTXCC_UNARY(type, __##letter##rcp_##mode, type, "rcp" modifiers)                             \
    __PTXCC_UNARY(type, __##letter##sqrt_##mode, type, "sqrt" modifiers)                           \
    __PTXCC_TERNARY(type, __##fused##_##mode, type, "fma" modifiers)

/* Both ways between floating point and one integer type. To an integer, the result saturates. */
#define __PTXCC_ROUNDED_CONVERSIONS(name, type, mode, rounding)                                    \
    __PTXCC_UNARY(type, __float2##name##_##mode, f32,                                              \
                  "cvt" rounding "i" __PTXCC_FLUSH "." #type ".f32")                               \
    __PTXCC_UNARY(type, __double2##name##_##mode, f64, "cvt" rounding "i." #type ".f64")           \
    __PTXCC_UNARY(f32, __##name##2float_##mode, type, "cvt" rounding ".f32." #type)

#define __PTXCC_ROUNDED_INTRINSICS(mode, rounding)                                                 \
    __PTXCC_ROUNDED_ARITHMETIC(f32, f, fmaf, mode, rounding __PTXCC_FLUSH ".f32")                  \
    __PTXCC_ROUNDED_ARITHMETIC(f64, d, fma, mode, rounding ".f64")                                 \
    __PTXCC_TERNARY(f32, __fmaf_ieee_##mode, f32, "fma" rounding ".f32")                           \
    __PTXCC_ROUNDED_CONVERSIONS(int, s32, mode, rounding)                                          \
    __PTXCC_ROUNDED_CONVERSIONS(uint, u32, mode, rounding)                                         \
    __PTXCC_ROUNDED_CONVERSIONS(ll, s64, mode, rounding)                                           \
    __PTXCC_ROUNDED_CONVERSIONS(ull, u64, mode, rounding)                                          \
    __PTXCC_UNARY(f64, __ll2double_##mode, s64, "cvt" rounding ".f64.s64")                         \
    __PTXCC_UNARY(f64, __ull2double_##mode, u64, "cvt" rounding ".f64.u64")                        \
    __PTXCC_UNARY(f32, __double2float_##mode, f64, "cvt" rounding __PTXCC_FLUSH ".f32.f64")

__PTXCC_ROUNDING_MODES(__PTXCC_ROUNDED_INTRINSICS)

__PTXCC_DEVICE double __int2double_rn(int x) { return x; }
__PTXCC_DEVICE double __uint2double_rn(unsigned x) { return x; }
__PTXCC_DEVICE float __frsqrt_rn(float x) { return (float)__drcp_rn(__dsqrt_rn(x)); }
__PTXCC_UNARY(f32, __saturatef, f32, "cvt" __PTXCC_FLUSH ".sat.f32.f32")

#define __PTXCC_REINTERPRET(To, name, From)                                                        \
    __PTXCC_DEVICE To name(From x) { return __builtin_bit_cast(To, x); }
__PTXCC_REINTERPRET(int, __float_as_int, float)
__PTXCC_REINTERPRET(unsigned, __float_as_uint, float)
__PTXCC_REINTERPRET(float, __int_as_float, int)
__PTXCC_REINTERPRET(float, __uint_as_float, unsigned)
__PTXCC_REINTERPRET(long long, __double_as_longlong, double)
__PTXCC_REINTERPRET(double, __longlong_as_double, long long)

__PTXCC_DEVICE int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
__PTXCC_DEVICE int __double2loint(double x) { return (int)__double_as_longlong(x); }
__PTXCC_DEVICE double __hiloint2double(int high, int low)
{
    return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}

__PTXCC_BINARY(f32, __fdividef, f32, "div.approx" __PTXCC_FLUSH ".f32")
__PTXCC_UNARY(f32, __exp2f, f32, "ex2.approx" __PTXCC_FLUSH ".f32")
__PTXCC_UNARY(f32, __log2f, f32, "lg2.approx" __PTXCC_FLUSH ".f32")
__PTXCC_UNARY(f32, __sinf, f32, "sin.approx" __PTXCC_FLUSH ".f32")
__PTXCC_UNARY(f32, __cosf, f32, "cos.approx" __PTXCC_FLUSH ".f32")

__PTXCC_DEVICE float __expf(float x) { return __exp2f(x * 1.44269504f); }
__PTXCC_DEVICE float __exp10f(float x) { return __exp2f(x * 3.32192809f); }
__PTXCC_DEVICE float __logf(float x) { return __log2f(x) * 0.693147181f; }
__PTXCC_DEVICE float __log10f(float x) { return __log2f(x) * 0.301029996f; }
__PTXCC_DEVICE float __powf(float x, float y) { return __exp2f(y * __log2f(x)); }
__PTXCC_DEVICE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
__PTXCC_DEVICE void __sincosf(float x, float *sine, float *cosine)
{
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

#if __CUDA_ARCH__ >= 750
__PTXCC_UNARY(f32, __tanhf, f32, "tanh.approx.f32")
#else
__PTXCC_DEVICE float __tanhf(float x) { return __ptxcc::tanh(x); }
#endif

#endif
