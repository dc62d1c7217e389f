/* The qualifiers of the library's functions, for each of the compilers that read these headers.
 *
 * Only the device side of a compilation sees CUDA's keywords here. The host side, and a plain C or
 * C++ compiler, see ordinary inline functions.
 */
#ifndef __PTXCC_QUALIFIERS_H
#define __PTXCC_QUALIFIERS_H

/* A function for both sides, and a long one that is better kept out of its callers. */
#ifdef __CUDA_ARCH__
#define __PTXCC_BOTH __host__ __device__ inline
#define __PTXCC_RARE_BOTH __host__ __PTXCC_RARE
#elif defined __cplusplus
#define __PTXCC_BOTH inline
#define __PTXCC_RARE_BOTH inline
#else
#define __PTXCC_BOTH static __inline__
#endif

/* A function for the device, and the rare path of one, which stays out of its callers. */
#define __PTXCC_DEVICE __device__ inline
#define __PTXCC_RARE __device__ __noinline__ inline

/* Where the C library's functions go besides the global namespace. NVRTC has none of them in std.
 */
#ifdef __CUDACC_RTC__
#define __PTXCC_STD __ptxcc_std
#else
#define __PTXCC_STD std
#endif

#define __PTXCC_ALIGNED(bytes) __attribute__((aligned(bytes)))

#endif
