/* 6-bit floats, E2M3 and E3M2, each in a byte of its own. See ptxcc/narrow/minifloat.h. */
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__
#define __CUDA_FP6_TYPES_EXIST__

#include "cuda_fp8.h"

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned __nv_fp6x4_storage_t;

typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;

namespace __ptxcc
{
__PTXCC_BOTH Minifloat format_of(__nv_fp6_interpretation_t kind)
{
    return kind == __NV_E2M3 ? Minifloat{2, 3, 0x1f, 0x1f, 0x1f}
                             : Minifloat{3, 2, 0x1f, 0x1f, 0x1f};
}
__PTXCC_BOTH __half_raw decode(unsigned char code, __nv_fp6_interpretation_t kind)
{
    return minifloat_to_half(code, format_of(kind));
}
} // namespace __ptxcc

__PTXCC_MINIFLOAT_FUNCTIONS(fp6, __nv_fp6x2_storage_t, 8, __nv_fp6_interpretation_t,
                            (__nv_fp6_interpretation_t __kind, cudaRoundMode __mode),
                            __ptxcc::round_to_minifloat(__ptxcc::unpack(__value),
                                                        __ptxcc::format_of(__kind), __mode))

#ifndef __CUDA_NO_FP6_CONVERSIONS__
#define __PTXCC_MINI_CONSTRUCTORS
#endif
#ifndef __CUDA_NO_FP6_CONVERSION_OPERATORS__
#define __PTXCC_MINI_OPERATORS
#endif
#define __PTXCC_MINI_BITS(count) __nv_fp6##count##_storage_t
#define __PTXCC_MINI_WIDTH 8

#define __PTXCC_MINI(count) __nv_fp6##count##_e2m3
#define __PTXCC_MINI_ENCODE(x)                                                                     \
    __ptxcc::round_to_minifloat(__ptxcc::unpack(x), __ptxcc::format_of(__NV_E2M3), cudaRoundNearest)
#define __PTXCC_MINI_DECODE(code) __ptxcc::f16::widen(__nv_cvt_fp6_to_halfraw(code, __NV_E2M3).x)
#include "ptxcc/narrow/minifloat_types.h"

#define __PTXCC_MINI(count) __nv_fp6##count##_e3m2
#define __PTXCC_MINI_ENCODE(x)                                                                     \
    __ptxcc::round_to_minifloat(__ptxcc::unpack(x), __ptxcc::format_of(__NV_E3M2), cudaRoundNearest)
#define __PTXCC_MINI_DECODE(code) __ptxcc::f16::widen(__nv_cvt_fp6_to_halfraw(code, __NV_E3M2).x)
#include "ptxcc/narrow/minifloat_types.h"

#undef __PTXCC_MINI_CONSTRUCTORS
#undef __PTXCC_MINI_OPERATORS
#undef __PTXCC_MINI_BITS
#undef __PTXCC_MINI_WIDTH

#endif
