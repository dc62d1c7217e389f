/* The signatures that CUDA 12 and 13 changed, and that courses still use. */
#ifndef PTXCC_OVERLOADS_REMOVED_H
#define PTXCC_OVERLOADS_REMOVED_H

#include "../../cuda_runtime_api.h"

extern "C++" {

namespace __ptxcc
{
inline cudaMemLocation location_of(int device)
{
    cudaMemLocation location = {
        device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
    return location;
}
} // namespace __ptxcc

inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                        cudaStream_t stream = 0)
{
    return ::cudaMemPrefetchAsync(pointer, size, __ptxcc::location_of(device), 0, stream);
}

inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice,
                                 int device)
{
    return ::cudaMemAdvise(pointer, size, advice, __ptxcc::location_of(device));
}

inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                        cudaGraphNode_t *, char *log, size_t log_size)
{
    if (log && log_size)
        *log = '\0';
    return ::cudaGraphInstantiate(executable, graph, 0);
}

inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                       cudaGraphNode_t *error_node,
                                       cudaGraphExecUpdateResult *result)
{
    cudaGraphExecUpdateResultInfo outcome = {cudaGraphExecUpdateError, 0, 0};
    cudaError_t error = ::cudaGraphExecUpdate(executable, graph, &outcome);
    if (error_node)
        *error_node = outcome.errorNode;
    if (result)
        *result = outcome.result;
    return error;
}

inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                            const cudaGraphNode_t *to, size_t count)
{
    return ::cudaGraphAddDependencies(graph, from, to, 0, count);
}

inline cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                                     size_t *count)
{
    return ::cudaGraphGetEdges(graph, from, to, 0, count);
}

inline cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                               const cudaGraphNode_t *to, size_t count)
{
    return ::cudaGraphRemoveDependencies(graph, from, to, 0, count);
}

inline cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                size_t *count)
{
    return ::cudaGraphNodeGetDependencies(node, nodes, 0, count);
}

inline cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                                  size_t *count)
{
    return ::cudaGraphNodeGetDependentNodes(node, nodes, 0, count);
}

inline cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t count,
                                    cudaGraphNodeParams *description)
{
    return ::cudaGraphAddNode(node, graph, dependencies, 0, count, description);
}

/* A template, so that a null last argument means the new form. */
template <class Size>
cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **dependencies, Size *count)
{
    return ::cudaStreamGetCaptureInfo(stream, status, id, graph, dependencies, 0, count);
}
#define cudaStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo

inline cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream,
                                                       cudaGraphNode_t *dependencies, size_t count,
                                                       unsigned flags = 0)
{
    return ::cudaStreamUpdateCaptureDependencies(stream, dependencies, 0, count, flags);
}
}

#endif
