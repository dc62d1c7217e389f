/* Whole graphs, their edges, and executable graphs. The driver keeps them, and edge data and the
 * outcome of an update are laid out as its own are. */
#include "runtime/cudart/cudart.h"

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

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph,
                                             unsigned value, unsigned flags)
{
    return FORWARD(cuGraphConditionalHandleCreate, (CUgraphConditionalHandle *)handle, graph,
                   runtime_context(), value, flags);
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

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         cudaGraphEdgeData *edges, size_t *count)
{
    return FORWARD(cuGraphNodeGetDependencies, node, nodes, (CUgraphEdgeData *)edges, count);
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           cudaGraphEdgeData *edges, size_t *count)
{
    return FORWARD(cuGraphNodeGetDependentNodes, node, nodes, (CUgraphEdgeData *)edges, count);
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

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned is_enabled)
{
    return FORWARD(cuGraphNodeSetEnabled, executable, node, is_enabled);
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned *is_enabled)
{
    return FORWARD(cuGraphNodeGetEnabled, executable, node, is_enabled);
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long *flags)
{
    return FORWARD(cuGraphExecGetFlags, executable, (cuuint64_t *)flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable)
{
    return FORWARD(cuGraphExecDestroy, executable);
}
