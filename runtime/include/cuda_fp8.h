/* 8-bit floats: E4M3, E5M2, and the scale factors of E8M0. See ptxcc/narrow/minifloat.h. */
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "ptxcc/narrow/minifloat.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

namespace __ptxcc
{

__PTXCC_BOTH Minifloat format_of(__nv_fp8_interpretation_t kind)
{
    return kind == __NV_E4M3 ? Minifloat{4, 3, 0x7e, 0x7f, 0x7f}
                             : Minifloat{5, 2, 0x7b, 0x7c, 0x7f};
}

__PTXCC_BOTH unsigned char round_unpacked_to_fp8(Unpacked x, __nv_saturation_t saturation,
                                                 __nv_fp8_interpretation_t kind)
{
    Minifloat format = format_of(kind);
    if (saturation == __NV_SATFINITE)
        format.overflow = format.largest;
    if (x.is_double) /* only a double's NaN keeps its sign, and what fits of its payload */
        format.nan =
            (x.is_negative ? 0x80 : 0) | 0x7e | (kind == __NV_E4M3 || (x.significand >> 60 & 1));
    return round_to_minifloat(x, format, cudaRoundNearest);
}

#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 900
#define __PTXCC_FP8_INSTRUCTIONS
__PTXCC_BINARY(b16, to_e4m3x2, f32, "cvt.rn.satfinite.e4m3x2.f32")
__PTXCC_BINARY(b16, to_e5m2x2, f32, "cvt.rn.satfinite.e5m2x2.f32")
__PTXCC_UNARY(u32, of_e4m3x2, b16, "cvt.rn.f16x2.e4m3x2")
__PTXCC_UNARY(u32, of_e5m2x2, b16, "cvt.rn.f16x2.e5m2x2")
#endif

__PTXCC_BOTH float widen(float x) { return x; }
__PTXCC_BOTH double widen(double x) { return x; }
__PTXCC_BOTH float widen(__half_raw x) { return f16::widen(x.x); }
__PTXCC_BOTH float widen(__nv_bfloat16_raw x) { return bf16::widen(x.x); }

template <class Source>
__PTXCC_BOTH unsigned char round_to_fp8(Source x, __nv_saturation_t saturation,
                                        __nv_fp8_interpretation_t kind)
{
#ifdef __PTXCC_FP8_INSTRUCTIONS
    if (sizeof x <= sizeof(float) && saturation == __NV_SATFINITE)
        return kind == __NV_E4M3 ? to_e4m3x2(0, widen(x)) : to_e5m2x2(0, widen(x));
#endif
    return round_unpacked_to_fp8(unpack(x), saturation, kind);
}

__PTXCC_BOTH __half_raw decode(unsigned char code, __nv_fp8_interpretation_t kind)
{
#ifdef __PTXCC_FP8_INSTRUCTIONS
    return {(unsigned short)(kind == __NV_E4M3 ? of_e4m3x2(code) : of_e5m2x2(code))};
#else
    return minifloat_to_half(code, format_of(kind));
#endif
}

/* The code is the exponent plus 127. The sign is ignored. */
__PTXCC_BOTH unsigned char round_to_e8m0(Unpacked x, __nv_saturation_t saturation,
                                         cudaRoundMode mode)
{
    const unsigned long long one = 1ULL << 62;
    assert(mode == cudaRoundZero || mode == cudaRoundPosInf);
    if (x.is_nan)
        return 0xff;
    if (x.significand < one) {
        x.significand <<= 1;
        x.exponent--;
    }
    int code = x.exponent + 127 + (mode == cudaRoundPosInf && x.significand > one);
    if (code > 0xfe)
        return saturation == __NV_SATFINITE || (x.is_finite && mode == cudaRoundZero) ? 0xfe : 0xff;
    return (unsigned char)(code < 0 ? 0 : code);
}

} // namespace __ptxcc

__PTXCC_MINIFLOAT_FUNCTIONS(fp8, __nv_fp8x2_storage_t, 8, __nv_fp8_interpretation_t,
                            (__nv_saturation_t __saturation, __nv_fp8_interpretation_t __kind),
                            __ptxcc::round_to_fp8(__value, __saturation, __kind))

#define __PTXCC_TO_E8M0(One, one, Two, two)                                                        \
    __PTXCC_TO_MINIFLOAT(__nv_fp8x2_storage_t, 8, One, one##_to_e8m0, Two, two##_to_e8m0x2,        \
                         (__nv_saturation_t __saturation, cudaRoundMode __mode),                   \
                         __ptxcc::round_to_e8m0(__ptxcc::unpack(__value), __saturation, __mode))
__PTXCC_TO_E8M0(double, double, double2, double2)
__PTXCC_TO_E8M0(float, float, float2, float2)
__PTXCC_TO_E8M0(__nv_bfloat16_raw, bfloat16raw, __nv_bfloat162_raw, bfloat162raw)

/* The lowest code, 2^-127, is a subnormal bfloat16. */
__PTXCC_BOTH __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t __code)
{
    return {(unsigned short)(__code == 0xff ? __ptxcc::narrow_nan : __code ? __code << 7 : 0x40)};
}

__PTXCC_BOTH __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __codes)
{
    return {__nv_cvt_e8m0_to_bf16raw((unsigned char)__codes).x,
            __nv_cvt_e8m0_to_bf16raw((unsigned char)(__codes >> 8)).x};
}

#ifndef __CUDA_NO_FP8_CONVERSIONS__
#define __PTXCC_MINI_CONSTRUCTORS
#endif
#ifndef __CUDA_NO_FP8_CONVERSION_OPERATORS__
#define __PTXCC_MINI_OPERATORS
#endif
#define __PTXCC_MINI_BITS(count) __nv_fp8##count##_storage_t
#define __PTXCC_MINI_WIDTH 8

#define __PTXCC_MINI(count) __nv_fp8##count##_e4m3
#define __PTXCC_MINI_ENCODE(x) __ptxcc::round_to_fp8(x, __NV_SATFINITE, __NV_E4M3)
#define __PTXCC_MINI_DECODE(code) __ptxcc::f16::widen(__nv_cvt_fp8_to_halfraw(code, __NV_E4M3).x)
#include "ptxcc/narrow/minifloat_types.h"

#define __PTXCC_MINI(count) __nv_fp8##count##_e5m2
#define __PTXCC_MINI_ENCODE(x) __ptxcc::round_to_fp8(x, __NV_SATFINITE, __NV_E5M2)
#define __PTXCC_MINI_DECODE(code) __ptxcc::f16::widen(__nv_cvt_fp8_to_halfraw(code, __NV_E5M2).x)
#include "ptxcc/narrow/minifloat_types.h"

#define __PTXCC_MINI(count) __nv_fp8##count##_e8m0
#define __PTXCC_MINI_ENCODE(x)                                                                     \
    __ptxcc::round_to_e8m0(__ptxcc::unpack(x), __NV_SATFINITE, cudaRoundPosInf)
#define __PTXCC_MINI_DECODE(code) __ptxcc::bf16::widen(__nv_cvt_e8m0_to_bf16raw(code).x)
#define __PTXCC_MINI_SCALE
#include "ptxcc/narrow/minifloat_types.h"

#undef __PTXCC_MINI_CONSTRUCTORS
#undef __PTXCC_MINI_OPERATORS
#undef __PTXCC_MINI_BITS
#undef __PTXCC_MINI_WIDTH

#endif
