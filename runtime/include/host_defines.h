/* CUDA's keywords. ptxcc reads them itself, but programs test for them with #ifdef, so each is a
 * macro that stands for itself. To any other compiler they mean nothing. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifdef __CUDACC__
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#define __forceinline__ __forceinline__
#define __noinline__ __noinline__
#define __launch_bounds__ __launch_bounds__
#define __grid_constant__ __grid_constant__
#else
/* __noinline__ is left alone: the system's headers use it as the name of an attribute. */
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __forceinline__ __inline__
#define __launch_bounds__(...)
#define __grid_constant__
#endif

#define __align__(n) __attribute__((aligned(n)))
#define __builtin_align__(n) __align__(n)
#define __device_builtin__

/* Hints for nvcc's optimiser, which change no result. */
#define __inline_hint__
#define __nv_pure__

/* The most registers that a thread of a kernel may use. */
#ifdef __CUDA_ARCH__
#define __maxnreg__(count) __attribute__((__maxnreg__(count)))
#else
#define __maxnreg__(count)
#endif

#define CUDARTAPI
#define CUDART_CB

/* An argument that C++ callers may leave out. */
#ifdef __cplusplus
#define __PTXCC_DEFAULT(value) = value
#else
#define __PTXCC_DEFAULT(value)
#endif

#endif
