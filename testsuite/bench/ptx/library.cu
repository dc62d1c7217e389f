// The kernels that the script `library` measures: one for each use of a header or an intrinsic.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_fp8.h>
#include <curand_kernel.h>

namespace cg = cooperative_groups;

// Four calls, on neighbouring values a, b and c, so that they outweigh the loads and stores.
#define VALUE(name, Type, call)                                                                    \
    static __device__ __forceinline__ auto name##_of(Type a, Type b, Type c)                       \
    {                                                                                              \
        return call;                                                                               \
    }                                                                                              \
    extern "C" __global__ void name(decltype(name##_of({}, {}, {})) *out, const Type *in)          \
    {                                                                                              \
        in += threadIdx.x, out += threadIdx.x;                                                     \
        Type a = in[0], b = in[64], c = in[128], d = in[192];                                      \
        out[0] = name##_of(a, b, c), out[64] = name##_of(b, c, d);                                 \
        out[128] = name##_of(c, d, a), out[192] = name##_of(d, a, b);                              \
    }

#define NARROW(name, call) VALUE(half_##name, half, call) VALUE(bfloat_##name, nv_bfloat16, call)
#define NARROW2(name, call)                                                                        \
    VALUE(half2_##name, half2, call) VALUE(bfloat2_##name, nv_bfloat162, call)
#define NARROW_CALLS(EACH, h, two)                                                                 \
    EACH(add, a + b)                                                                               \
    EACH(divide, a / b)                                                                            \
    EACH(negate, -a *b)                                                                            \
    EACH(abs, __habs##two(a) + b)                                                                  \
    EACH(fma, __hfma##two(a, b, c))                                                                \
    EACH(fma_relu, __hfma##two##_relu(a, b, c))                                                    \
    EACH(add_sat, __hadd##two##_sat(a, b))                                                         \
    EACH(max, __hmax##two(a, b))                                                                   \
    EACH(max_nan, __hmax##two##_nan(a, b))                                                         \
    EACH(less, a < b ? a : c)                                                                      \
    EACH(greater, __hgt##two(a, b))                                                                \
    EACH(isnan, __hisnan##two(a))                                                                  \
    EACH(floor, h##floor(a))                                                                       \
    EACH(sqrt, h##sqrt(a))                                                                         \
    EACH(rsqrt, h##rsqrt(a))                                                                       \
    EACH(rcp, h##rcp(a))                                                                           \
    EACH(exp, h##exp(a))                                                                           \
    EACH(exp2, h##exp2(a))                                                                         \
    EACH(log, h##log(a))                                                                           \
    EACH(sin, h##sin(a))                                                                           \
    EACH(tanh, h##tanh(a))
NARROW_CALLS(NARROW, h, )
NARROW_CALLS(NARROW2, h2, 2)
NARROW2(mask, __hgt2_mask(a, b))
NARROW(to_float, (float)a)
NARROW(to_int, (int)a)
VALUE(half_of_float, float, half(a))
VALUE(half_of_double, double, half(a))
VALUE(half_of_int, int, half(a))
VALUE(half2_of_floats, float, __floats2half2_rn(a, b))
VALUE(half2_to_floats, half2, __half22float2(a))
VALUE(bfloat_of_float, float, nv_bfloat16(a))
VALUE(bfloat_of_double, double, nv_bfloat16(a))
VALUE(bfloat_of_int, int, nv_bfloat16(a))
VALUE(bfloat2_of_floats, float, __floats2bfloat162_rn(a, b))
VALUE(bfloat2_to_floats, nv_bfloat162, __bfloat1622float2(a))

#define MINIFLOAT(name, Type, Pair)                                                                \
    VALUE(name##_of_float, float, Type(a))                                                         \
    VALUE(name##_of_half, half, Type(a))                                                           \
    VALUE(name##_of_double, double, Type(a))                                                       \
    VALUE(name##_of_floats, float2, Pair(a))                                                       \
    VALUE(name##_to_float, Type, (float)a)                                                         \
    VALUE(name##_to_floats, Pair, (float2)a)
MINIFLOAT(e4m3, __nv_fp8_e4m3, __nv_fp8x2_e4m3)
MINIFLOAT(e5m2, __nv_fp8_e5m2, __nv_fp8x2_e5m2)
MINIFLOAT(e8m0, __nv_fp8_e8m0, __nv_fp8x2_e8m0)
MINIFLOAT(e2m1, __nv_fp4_e2m1, __nv_fp4x2_e2m1)

#define LANES(name)                                                                                \
    VALUE(name##2, unsigned, __##name##2(a, b)) VALUE(name##4, unsigned, __##name##4(a, b))
LANES(vadd)
LANES(vsub)
LANES(vaddss)
LANES(vaddus)
LANES(vsubss)
LANES(vsubus)
LANES(vabsdiffs)
LANES(vabsdiffu)
LANES(vsads)
LANES(vsadu)
LANES(vavgs)
LANES(vavgu)
LANES(vhaddu)
LANES(vmaxs)
LANES(vminu)
LANES(vcmpeq)
LANES(vcmplts)
LANES(vcmpgeu)
LANES(vsetne)
LANES(vsetgts)
VALUE(vabs4, unsigned, __vabs4(a))
VALUE(vabsss2, unsigned, __vabsss2(a))
VALUE(vneg4, unsigned, __vneg4(a))
VALUE(vimax3_s32, int, __vimax3_s32(a, b, c))
VALUE(viaddmax_s16x2, unsigned, __viaddmax_s16x2(a, b, c))
VALUE(vimin3_u16x2, unsigned, __vimin3_u16x2(a, b, c))
VALUE(frsqrt_rn, float, __frsqrt_rn(a))

VALUE(complex_divide, cuComplex, cuCdivf(a, b))
VALUE(complex_abs, cuComplex, cuCabsf(a))
VALUE(complex_fma, cuComplex, cuCfmaf(a, b, c))
VALUE(double_complex_divide, cuDoubleComplex, cuCdiv(a, b))
VALUE(double_complex_abs, cuDoubleComplex, cuCabs(a))

#define TILE cg::tiled_partition<32>(cg::this_thread_block())
VALUE(tile_shuffle, float, TILE.shfl_down(a, 1))
VALUE(tile_reduce, float, cg::reduce(TILE, a, cg::plus<float>()))
VALUE(tile_reduce_int, int, cg::reduce(TILE, a, cg::plus<int>()))
VALUE(tile_scan, float, cg::inclusive_scan(TILE, a))
VALUE(coalesced_reduce, float, cg::reduce(cg::coalesced_threads(), a, cg::plus<float>()))
VALUE(coalesced_shuffle, int, cg::coalesced_threads().shfl(a, 0))
VALUE(grid_sync, int, (cg::this_grid().sync(), a))

#define DRAW(name, State, call)                                                                    \
    extern "C" __global__ void name(State *states, double *out)                                    \
    {                                                                                              \
        State state = states[threadIdx.x];                                                         \
        out[threadIdx.x] = call;                                                                   \
        states[threadIdx.x] = state;                                                               \
    }
#define GENERATOR(name, State)                                                                     \
    DRAW(name##_init, State, (curand_init((long)out, threadIdx.x, 0, &state), 0))                  \
    DRAW(name##_uniform, State, curand_uniform(&state))                                            \
    DRAW(name##_uniform_double, State, curand_uniform_double(&state))                              \
    DRAW(name##_normal, State, curand_normal(&state))                                              \
    DRAW(name##_normal_double, State, curand_normal_double(&state))                                \
    DRAW(name##_poisson, State, curand_poisson(&state, *out))
GENERATOR(xorwow, curandStateXORWOW)
GENERATOR(philox, curandStatePhilox4_32_10)
GENERATOR(mrg, curandStateMRG32k3a)
