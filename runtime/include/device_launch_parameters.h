/* Where a thread stands in its launch. The compiler knows these variables by their names.
 *
 * The host side sees the declarations too, so that a __host__ __device__ function may mention them.
 */
#ifndef __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#include "vector_types.h"

#ifdef __CUDA_ARCH__
#define __PTXCC_LAUNCH_PARAMETER extern const __device__
#else
#define __PTXCC_LAUNCH_PARAMETER extern const
#endif

__PTXCC_LAUNCH_PARAMETER uint3 threadIdx;
__PTXCC_LAUNCH_PARAMETER uint3 blockIdx;
__PTXCC_LAUNCH_PARAMETER dim3 blockDim;
__PTXCC_LAUNCH_PARAMETER dim3 gridDim;
__PTXCC_LAUNCH_PARAMETER int warpSize;

#endif
