/* The files in this folder are compiled twice. With CUDA_API_PER_THREAD_DEFAULT_STREAM defined,
 * the public header renames each of their functions to its twin, such as cudaMemcpyAsync_ptsz, and
 * stream 0 means the calling thread's own stream instead of the legacy one. */
#ifndef RUNTIME_CUDART_ORDERED_ORDERED_H
#define RUNTIME_CUDART_ORDERED_ORDERED_H

#include "runtime/cudart/cudart.h"

static inline CUstream stream_meant(cudaStream_t stream)
{
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    return stream ?: CU_STREAM_PER_THREAD;
#else
    return stream;
#endif
}

#endif
