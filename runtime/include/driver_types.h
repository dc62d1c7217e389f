/* The types and constants of the Runtime API. Values and layouts are CUDA 13's, so that objects
 * built against these headers and against NVIDIA's can share one library. */
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__

#include "host_defines.h"
#include "vector_types.h"

#ifndef __CUDACC_RTC__
#include <stddef.h>
#endif
#ifndef __CUDACC__
#include <limits.h> /* NVIDIA's header brings it, and Jitify relies on that */
#endif

enum cudaError {
    cudaSuccess = 0,
#define PTXCC_ERROR(number, name, driver_name, text) cudaError##name = number,
#define PTXCC_RUNTIME_ERROR(number, name, text) cudaError##name = number,
#define PTXCC_DRIVER_ERROR(number, driver_name, text)
#ifndef __PTXCC_WITHOUT_HOST_TYPES /* NVRTC leaves them out of a program that names none */
#include "ptxcc/errors.def"
#endif
};
typedef enum cudaError cudaError_t;

/* Handles. They are the Driver API's own, and pass freely between the two. */

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUfunc_st *cudaFunction_t;
typedef struct CUkern_st *cudaKernel_t;
typedef struct CUlib_st *cudaLibrary_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;

#include "ptxcc/runtime_types/devices.h"
#include "ptxcc/runtime_types/memory.h"
#ifndef __PTXCC_WITHOUT_HOST_TYPES
#include "ptxcc/runtime_types/streams.h"

#include "ptxcc/runtime_types/graphs.h" /* which builds on those */
#endif

#endif
