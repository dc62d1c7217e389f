/* The least that lets clang compile the benchmarks' kernels, so that it spends no time on headers.
 */
#include <__clang_cuda_builtin_vars.h>

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define atomicAdd(address, value) __atomic_fetch_add(address, value, __ATOMIC_RELAXED)
#define fabsf __builtin_fabsf
#define sqrtf __builtin_sqrtf
#define rsqrtf __nvvm_rsqrt_approx_f

extern "C" __device__ float expf(float), logf(float);

struct alignas(16) float4 {
    float x, y, z, w;
};
