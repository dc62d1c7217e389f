/* 4-bit floats, E2M1, two to a byte. See ptxcc/narrow/minifloat.h. */
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__
#define __CUDA_FP4_TYPES_EXIST__

#include "cuda_fp6.h"

typedef unsigned char __nv_fp4_storage_t;
typedef unsigned char __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

namespace __ptxcc
{
__PTXCC_BOTH Minifloat format_of(__nv_fp4_interpretation_t) { return {2, 1, 7, 7, 7}; }
__PTXCC_BOTH __half_raw decode(unsigned char code, __nv_fp4_interpretation_t kind)
{
    return minifloat_to_half(code, format_of(kind));
}
} // namespace __ptxcc

__PTXCC_MINIFLOAT_FUNCTIONS(fp4, __nv_fp4x2_storage_t, 4, __nv_fp4_interpretation_t,
                            (__nv_fp4_interpretation_t __kind, cudaRoundMode __mode),
                            __ptxcc::round_to_minifloat(__ptxcc::unpack(__value),
                                                        __ptxcc::format_of(__kind), __mode))

#ifndef __CUDA_NO_FP4_CONVERSIONS__
#define __PTXCC_MINI_CONSTRUCTORS
#endif
#ifndef __CUDA_NO_FP4_CONVERSION_OPERATORS__
#define __PTXCC_MINI_OPERATORS
#endif
#define __PTXCC_MINI_BITS(count) __nv_fp4##count##_storage_t
#define __PTXCC_MINI_WIDTH 4

#define __PTXCC_MINI(count) __nv_fp4##count##_e2m1
#define __PTXCC_MINI_ENCODE(x)                                                                     \
    __ptxcc::round_to_minifloat(__ptxcc::unpack(x), __ptxcc::format_of(__NV_E2M1), cudaRoundNearest)
#define __PTXCC_MINI_DECODE(code) __ptxcc::f16::widen(__nv_cvt_fp4_to_halfraw(code, __NV_E2M1).x)
#include "ptxcc/narrow/minifloat_types.h"

#undef __PTXCC_MINI_CONSTRUCTORS
#undef __PTXCC_MINI_OPERATORS
#undef __PTXCC_MINI_BITS
#undef __PTXCC_MINI_WIDTH

#endif
