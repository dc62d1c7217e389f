/* The nodes of a graph. We translate kernels and copies; the structures for the other kinds are
 * laid out as the driver's are. Each kind has its own driver call, which older drivers have too. */
#include "runtime/cudart/cudart.h"

#include <string.h>

#define RUN_OF_BYTES(to, from, size, direction)                                                    \
    (&(struct cudaMemcpy3DParms){.srcPtr = {(void *)from, size, size, 1},                          \
                                 .dstPtr = {to, size, size, 1},                                    \
                                 .extent = {size, 1, 1},                                           \
                                 .kind = direction})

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

static cudaError_t translate_node(const struct cudaGraphNodeParams *given,
                                  CUgraphNodeParams *translated)
{
    _Static_assert(sizeof *given == sizeof *translated, "they differ only within the union");
    cudaError_t error = runtime_report(expect(given) ?: runtime_enter());
    if (error)
        return error;
    memcpy(translated, given, sizeof *translated);
    if (given->type == cudaGraphNodeTypeKernel) {
        const struct cudaKernelNodeParamsV2 *kernel = &given->kernel;
        struct cudaKernelNodeParams launch = {kernel->func,         kernel->gridDim,
                                              kernel->blockDim,     kernel->sharedMemBytes,
                                              kernel->kernelParams, kernel->extra};
        return translate_launch(&launch, &translated->kernel);
    }
    if (given->type == cudaGraphNodeTypeMemcpy) {
        translated->memcpy.copyCtx = runtime_context();
        return runtime_report(
            translate_copy(&given->memcpy.copyParams, &translated->memcpy.copyParams));
    }
    if (given->type == cudaGraphNodeTypeMemset)
        translated->memset.ctx = runtime_context();
    if (given->type == cudaGraphNodeTypeConditional)
        translated->conditional.ctx = runtime_context();
    return cudaSuccess;
}

/* ---- Adding ---- */

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                             const cudaGraphNode_t *dependencies, const cudaGraphEdgeData *edges,
                             size_t count, struct cudaGraphNodeParams *description)
{
    CUgraphNodeParams translated;
    cudaError_t error = translate_node(description, &translated)
                            ?: FORWARD(cuGraphAddNode, node, graph, dependencies,
                                       (const CUgraphEdgeData *)edges, count, &translated);
    if (!error && description->type == cudaGraphNodeTypeMemAlloc)
        description->alloc.dptr = (void *)translated.alloc.dptr;
    if (!error && description->type == cudaGraphNodeTypeConditional)
        description->conditional.phGraph_out = translated.conditional.phGraph_out;
    return error;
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
    return cudaGraphAddMemcpyNode(node, graph, dependencies, count,
                                  RUN_OF_BYTES(to, from, size, kind));
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                           const cudaGraphNode_t *dependencies, size_t count,
                                           const void *symbol, const void *from, size_t size,
                                           size_t offset, enum cudaMemcpyKind kind)
{
    char *to;
    return find_in_symbol(symbol, offset, size, kind, cudaMemcpyHostToDevice, &to)
               ?: cudaGraphAddMemcpyNode1D(node, graph, dependencies, count, to, from, size, kind);
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                             const cudaGraphNode_t *dependencies, size_t count,
                                             void *to, const void *symbol, size_t size,
                                             size_t offset, enum cudaMemcpyKind kind)
{
    char *from;
    return find_in_symbol(symbol, offset, size, kind, cudaMemcpyDeviceToHost, &from)
               ?: cudaGraphAddMemcpyNode1D(node, graph, dependencies, count, to, from, size, kind);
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

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *dependencies, size_t count,
                                     struct cudaMemAllocNodeParams *allocation)
{
    return FORWARD(cuGraphAddMemAllocNode, node, graph, dependencies, count,
                   (CUDA_MEM_ALLOC_NODE_PARAMS *)allocation);
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                    const cudaGraphNode_t *dependencies, size_t count,
                                    void *pointer)
{
    return FORWARD(cuGraphAddMemFreeNode, node, graph, dependencies, count, (CUdeviceptr)pointer);
}

/* ---- Changing ---- */

cudaError_t cudaGraphNodeSetParams(cudaGraphNode_t node, struct cudaGraphNodeParams *description)
{
    CUgraphNodeParams translated;
    return translate_node(description, &translated)
               ?: FORWARD(cuGraphNodeSetParams, node, &translated);
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *launch)
{
    CUDA_KERNEL_NODE_PARAMS translated;
    return translate_launch(launch, &translated)
               ?: FORWARD(cuGraphKernelNodeSetParams, node, &translated);
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const struct cudaMemcpy3DParms *copy)
{
    CUDA_MEMCPY3D translated;
    return runtime_report(translate_copy(copy, &translated))
               ?: FORWARD(cuGraphMemcpyNodeSetParams, node, &translated);
}

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from,
                                           size_t size, enum cudaMemcpyKind kind)
{
    return cudaGraphMemcpyNodeSetParams(node, RUN_OF_BYTES(to, from, size, kind));
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const struct cudaMemsetParams *fill)
{
    return FORWARD(cuGraphMemsetNodeSetParams, node, (const CUDA_MEMSET_NODE_PARAMS *)fill);
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const struct cudaHostNodeParams *call)
{
    return FORWARD(cuGraphHostNodeSetParams, node, (const CUDA_HOST_NODE_PARAMS *)call);
}

/* ---- Changing, in an executable graph ---- */

cudaError_t cudaGraphExecNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                       struct cudaGraphNodeParams *description)
{
    CUgraphNodeParams translated;
    return translate_node(description, &translated)
               ?: FORWARD(cuGraphExecNodeSetParams, executable, node, &translated);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaKernelNodeParams *launch)
{
    CUDA_KERNEL_NODE_PARAMS translated;
    return translate_launch(launch, &translated)
               ?: FORWARD(cuGraphExecKernelNodeSetParams, executable, node, &translated);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaMemcpy3DParms *copy)
{
    CUDA_MEMCPY3D translated;
    return runtime_report(translate_copy(copy, &translated))
               ?: FORWARD(cuGraphExecMemcpyNodeSetParams, executable, node, &translated,
                          runtime_context());
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               void *to, const void *from, size_t size,
                                               enum cudaMemcpyKind kind)
{
    return cudaGraphExecMemcpyNodeSetParams(executable, node, RUN_OF_BYTES(to, from, size, kind));
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                             const struct cudaMemsetParams *fill)
{
    return FORWARD(cuGraphExecMemsetNodeSetParams, executable, node,
                   (const CUDA_MEMSET_NODE_PARAMS *)fill, runtime_context());
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                           const struct cudaHostNodeParams *call)
{
    return FORWARD(cuGraphExecHostNodeSetParams, executable, node,
                   (const CUDA_HOST_NODE_PARAMS *)call);
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t executable, cudaGraphNode_t node,
                                                 cudaGraph_t child)
{
    return FORWARD(cuGraphExecChildGraphNodeSetParams, executable, node, child);
}

/* ---- Asking ---- */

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

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, struct cudaMemcpy3DParms *copy)
{
    CUDA_MEMCPY3D kept = {0};
    return runtime_report(expect(copy)) ?: FORWARD(cuGraphMemcpyNodeGetParams, node, &kept) ?: runtime_report(recover_copy(&kept, copy));
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, struct cudaMemsetParams *fill)
{
    return FORWARD(cuGraphMemsetNodeGetParams, node, (CUDA_MEMSET_NODE_PARAMS *)fill);
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, struct cudaHostNodeParams *call)
{
    return FORWARD(cuGraphHostNodeGetParams, node, (CUDA_HOST_NODE_PARAMS *)call);
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child)
{
    return FORWARD(cuGraphChildGraphNodeGetGraph, node, child);
}
