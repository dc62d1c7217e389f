/* The standard headers in this folder serve compilations that have no host compiler. They hold what
 * device code can use. A program that needs them does not compile with NVIDIA's NVRTC, so under
 * ours the first one gives a warning, unless another of our headers includes it. */
#if defined __CUDACC_RTC__ && !defined __PTXCC_NO_NOTICE
#define __PTXCC_NO_NOTICE
#warning "NVIDIA's NVRTC has no standard headers; <cuda/std/...> works with both"
#endif
