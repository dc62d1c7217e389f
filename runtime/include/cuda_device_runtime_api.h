/* The device runtime: the part of the Runtime API that kernels may call, with -rdc=true. Each
 * function here is the device's side of one that cuda_runtime_api.h declares, and has its default
 * arguments. docs/nested-launches.md describes them. */
#ifndef __CUDA_DEVICE_RUNTIME_API_H__
#define __CUDA_DEVICE_RUNTIME_API_H__

#include "cuda_runtime_api.h"

#if defined __CUDACC__ && defined __cplusplus

#ifndef CUDA_FORCE_CDP1_IF_SUPPORTED
#define cudaStreamTailLaunch ((cudaStream_t)0x3)
#define cudaStreamFireAndForget ((cudaStream_t)0x4)
#endif

/* Each of these takes a function's result, the end of its name, its parameters and its arguments.
 */
#define __PTXCC_OMIT(result, name, parameters, arguments)
#define __PTXCC_DECLARE(result, name, parameters, arguments) result cuda##name parameters;
#define __PTXCC_FAIL(result, name, parameters, arguments)                                          \
    __device__ inline result cuda##name parameters { return cudaErrorUnknown; }
#define __PTXCC_FORWARD_TO(symbol, result, name, parameters, arguments)                            \
    __device__ result symbol parameters;                                                           \
    __device__ __forceinline__ result cuda##name parameters { return symbol arguments; }

#ifdef CUDA_FORCE_CDP1_IF_SUPPORTED
#define __PTXCC_FORWARD(result, name, parameters, arguments)                                       \
    __device__ result cuda##name parameters;
#else
#define __PTXCC_FORWARD(result, name, ...)                                                         \
    __PTXCC_FORWARD_TO(__cudaCDP2##name, result, name, __VA_ARGS__)
#endif

/* per_thread_stream.h renames the functions that the host has too, and those alone. */
#ifndef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __PTXCC_FORWARD_STREAM __PTXCC_FORWARD
#define __PTXCC_FORWARD_LAUNCH __PTXCC_FORWARD
#elif defined CUDA_FORCE_CDP1_IF_SUPPORTED
#define __PTXCC_FORWARD_STREAM __PTXCC_FORWARD
#define __PTXCC_FORWARD_LAUNCH(result, name, ...)                                                  \
    __PTXCC_FORWARD_TO(cuda##name##_ptsz, result, name, __VA_ARGS__)
#else
#define __PTXCC_FORWARD_STREAM(result, name, ...)                                                  \
    __PTXCC_FORWARD_TO(__cudaCDP2##name##_ptsz, result, name, __VA_ARGS__)
#define __PTXCC_FORWARD_LAUNCH __PTXCC_FORWARD_STREAM
#endif

#if defined __CUDA_ARCH__ && (defined __CUDACC_RDC__ || defined __CUDACC_EWP__)
#define __PTXCC_CALL_PLAIN __PTXCC_FORWARD
#define __PTXCC_CALL_STUB __PTXCC_FORWARD
#define __PTXCC_CALL_BUFFER __PTXCC_FORWARD
#define __PTXCC_CALL_STREAM __PTXCC_FORWARD_STREAM
#define __PTXCC_CALL_LAUNCH __PTXCC_FORWARD_LAUNCH
#else
#define __PTXCC_CALL_PLAIN __PTXCC_OMIT
#define __PTXCC_CALL_BUFFER __PTXCC_DECLARE
#define __PTXCC_CALL_STREAM __PTXCC_OMIT
#define __PTXCC_CALL_LAUNCH __PTXCC_DECLARE
#ifdef __CUDA_ARCH__
#define __PTXCC_CALL_STUB __PTXCC_FAIL
#else
#define __PTXCC_CALL_STUB __PTXCC_OMIT
#endif
#endif

extern "C" {
#define PTXCC_DEVICE_CALL(kind, ...) __PTXCC_CALL_##kind(__VA_ARGS__)
#include "ptxcc/device_runtime.def"

/* CUDA 12 took waiting away from kernels. Older versions of CUB do it by this other name. */
#if defined __CUDA_ARCH__ && (defined __CUDACC_RDC__ || defined __CUDACC_EWP__)
__device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance(void);
#if defined CUDA_FORCE_CDP1_IF_SUPPORTED && __CUDA_ARCH__ < 900
__device__ cudaError_t cudaDeviceSynchronize(void);
#endif
#else
cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance(void);
#endif
}

#include "ptxcc/overloads/both_sides.h"

#endif
#endif
