/* Graphs. The driver keeps them; we translate the kernels and copies in their nodes. Edge data and
 * the structures for fills, host functions and updates are laid out as the driver's are. */
#include "runtime/cudart/cudart.h"

static cudaError_t translate_launch(const struct cudaKernelNodeParams *launch,
                                    CUDA_KERNEL_NODE_PARAMS *translated)
{
    if (!launch)
        return runtime_report(cudaErrorInvalidValue);
    *translated = (CUDA_KERNEL_NODE_PARAMS){
        .gridDimX = launch->gridDim.x,
        .gridDimY = launch->gridDim.y,
        .gridDimZ = launch->gridDim.z,
        .blockDimX = launch->blockDim.x,
        .blockDimY = launch->blockDim.y,
        .blockDimZ = launch->blockDim.z,
        .sharedMemBytes = launch->sharedMemBytes,
        .kernelParams = launch->kernelParams,
        .extra = launch->extra,
    };
    return cudaGetFuncBySymbol(&translated->func, launch->func);
}

/* ---- Building ---- */

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags)
{
    return FORWARD(cuGraphCreate, graph, flags);
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph)
{
    return FORWARD(cuGraphClone, clone, graph);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    return FORWARD(cuGraphDestroy, graph);
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t count)
{
    return FORWARD(cuGraphAddEmptyNode, node, graph, dependencies, count);
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const struct cudaKernelNodeParams *launch)
{
    CUDA_KERNEL_NODE_PARAMS translated;
    return translate_launch(launch, &translated)
               ?: FORWARD(cuGraphAddKernelNode, node, graph, dependencies, count, &translated);
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const struct cudaMemcpy3DParms *copy)
{
    CUDA_MEMCPY3D translated;
    return runtime_report(translate_copy(copy, &translated))
               ?: FORWARD(cuGraphAddMemcpyNode, node, graph, dependencies, count, &translated,
                          runtime_context());
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count, void *to,
                                     const void *from, size_t size, enum cudaMemcpyKind kind)
{
    struct cudaMemcpy3DParms copy = {
        .srcPtr = {(void *)from, size, size, 1},
        .dstPtr = {to, size, size, 1},
        .extent = {size, 1, 1},
        .kind = kind,
    };
    return cudaGraphAddMemcpyNode(node, graph, dependencies, count, &copy);
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *dependencies, size_t count,
                                   const struct cudaMemsetParams *fill)
{
    return FORWARD(cuGraphAddMemsetNode, node, graph, dependencies, count,
                   (const CUDA_MEMSET_NODE_PARAMS *)fill, runtime_context());
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *dependencies, size_t count,
                                 const struct cudaHostNodeParams *call)
{
    return FORWARD(cuGraphAddHostNode, node, graph, dependencies, count,
                   (const CUDA_HOST_NODE_PARAMS *)call);
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *dependencies, size_t count,
                                       cudaGraph_t child)
{
    return FORWARD(cuGraphAddChildGraphNode, node, graph, dependencies, count, child);
}

cudaError_t cudaGraphAddEventRecordNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                        const cudaGraphNode_t *dependencies, size_t count,
                                        cudaEvent_t event)
{
    return FORWARD(cuGraphAddEventRecordNode, node, graph, dependencies, count, event);
}

cudaError_t cudaGraphAddEventWaitNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                      const cudaGraphNode_t *dependencies, size_t count,
                                      cudaEvent_t event)
{
    return FORWARD(cuGraphAddEventWaitNode, node, graph, dependencies, count, event);
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node)
{
    return FORWARD(cuGraphDestroyNode, node);
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count)
{
    return FORWARD(cuGraphAddDependencies, graph, from, to, (const CUgraphEdgeData *)edges, count);
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count)
{
    return FORWARD(cuGraphRemoveDependencies, graph, from, to, (const CUgraphEdgeData *)edges,
                   count);
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *launch)
{
    CUDA_KERNEL_NODE_PARAMS translated;
    return translate_launch(launch, &translated)
               ?: FORWARD(cuGraphKernelNodeSetParams, node, &translated);
}

/* ---- Asking ---- */

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    return FORWARD(cuGraphGetNodes, graph, nodes, count);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    return FORWARD(cuGraphGetRootNodes, graph, nodes, count);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count)
{
    return FORWARD(cuGraphGetEdges, graph, from, to, (CUgraphEdgeData *)edges, count);
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, enum cudaGraphNodeType *type)
{
    return FORWARD(cuGraphNodeGetType, node, (CUgraphNodeType *)type);
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *node, cudaGraphNode_t original,
                                     cudaGraph_t clone)
{
    return FORWARD(cuGraphNodeFindInClone, node, original, clone);
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned flags)
{
    return FORWARD(cuGraphDebugDotPrint, graph, path, flags);
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, struct cudaKernelNodeParams *launch)
{
    CUDA_KERNEL_NODE_PARAMS kept = {0};
    cudaError_t error =
        runtime_report(expect(launch)) ?: FORWARD(cuGraphKernelNodeGetParams, node, &kept);
    if (error)
        return error;
    *launch = (struct cudaKernelNodeParams){
        .func = (void *)registry_stub_of(kept.func),
        .gridDim = {kept.gridDimX, kept.gridDimY, kept.gridDimZ},
        .blockDim = {kept.blockDimX, kept.blockDimY, kept.blockDimZ},
        .sharedMemBytes = kept.sharedMemBytes,
        .kernelParams = kept.kernelParams,
        .extra = kept.extra,
    };
    return cudaSuccess;
}

/* ---- Executable graphs ---- */

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags)
{
    return FORWARD(cuGraphInstantiateWithFlags, executable, graph, flags);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags)
{
    return cudaGraphInstantiateWithFlags(executable, graph, flags);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome)
{
    return FORWARD(cuGraphExecUpdate, executable, graph, (CUgraphExecUpdateResultInfo *)outcome);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *launch)
{
    CUDA_KERNEL_NODE_PARAMS translated;
    return translate_launch(launch, &translated)
               ?: FORWARD(cuGraphExecKernelNodeSetParams, executable, node, &translated);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable)
{
    return FORWARD(cuGraphExecDestroy, executable);
}
