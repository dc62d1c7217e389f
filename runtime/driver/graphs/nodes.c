/* The calls for each kind of node. Those that add or change one are the general call, with a
 * description made up from their arguments. */
#include "runtime/driver/graphs/graph.h"

#define NODE(kind, ...) (&(CUgraphNodeParams){.type = CU_GRAPH_NODE_TYPE_##kind, __VA_ARGS__})

/* A null argument makes a null description. */
#define KERNEL(launch) (launch ? NODE(KERNEL, .kernel = *launch) : NULL)
#define CALL(call) (call ? NODE(HOST, .host = *call) : NULL)
#define COPY(copy, context)                                                                        \
    (copy ? NODE(MEMCPY, .memcpy = {.copyCtx = context, .copyParams = *copy}) : NULL)
#define FILL(fill, context)                                                                        \
    (fill ? NODE(MEMSET, .memset = {fill->dst, fill->pitch, fill->value, fill->elementSize,        \
                                    fill->width, fill->height, context})                           \
          : NULL)

/* ---- Adding ---- */

CUresult cuGraphAddEmptyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                             size_t count)
{
    return cuGraphAddNode(node, graph, dependencies, NULL, count, NODE(EMPTY, ));
}

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_KERNEL_NODE_PARAMS *launch)
{
    return cuGraphAddNode(node, graph, dependencies, NULL, count, KERNEL(launch));
}

CUresult cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_MEMCPY3D *copy, CUcontext context)
{
    return cuGraphAddNode(node, graph, dependencies, NULL, count, COPY(copy, context));
}

CUresult cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_MEMSET_NODE_PARAMS *fill, CUcontext context)
{
    return cuGraphAddNode(node, graph, dependencies, NULL, count, FILL(fill, context));
}

CUresult cuGraphAddHostNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                            size_t count, const CUDA_HOST_NODE_PARAMS *call)
{
    return cuGraphAddNode(node, graph, dependencies, NULL, count, CALL(call));
}

CUresult cuGraphAddChildGraphNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                                  size_t count, CUgraph child)
{
    return cuGraphAddNode(node, graph, dependencies, NULL, count,
                          NODE(GRAPH, .graph.graph = child));
}

CUresult cuGraphAddEventRecordNode(CUgraphNode *node, CUgraph graph,
                                   const CUgraphNode *dependencies, size_t count, CUevent event)
{
    return cuGraphAddNode(node, graph, dependencies, NULL, count,
                          NODE(EVENT_RECORD, .eventRecord = {event}));
}

CUresult cuGraphAddEventWaitNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                                 size_t count, CUevent event)
{
    return cuGraphAddNode(node, graph, dependencies, NULL, count,
                          NODE(WAIT_EVENT, .eventWait = {event}));
}

CUresult cuGraphAddMemAllocNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                                size_t count, CUDA_MEM_ALLOC_NODE_PARAMS *allocation)
{
    CUgraphNodeParams *description = allocation ? NODE(MEM_ALLOC, .alloc = *allocation) : NULL;
    return cuGraphAddNode(node, graph, dependencies, NULL, count, description)
               ?: ANSWER(allocation, description->alloc);
}

CUresult cuGraphAddMemFreeNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                               size_t count, CUdeviceptr address)
{
    return cuGraphAddNode(node, graph, dependencies, NULL, count,
                          NODE(MEM_FREE, .free = {address}));
}

/* ---- Changing ---- */

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *launch)
{
    return cuGraphNodeSetParams(node, KERNEL(launch));
}

CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D *copy)
{
    return cuGraphNodeSetParams(node, COPY(copy, NULL));
}

CUresult cuGraphMemsetNodeSetParams(CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *fill)
{
    return cuGraphNodeSetParams(node, FILL(fill, NULL));
}

CUresult cuGraphHostNodeSetParams(CUgraphNode node, const CUDA_HOST_NODE_PARAMS *call)
{
    return cuGraphNodeSetParams(node, CALL(call));
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *launch)
{
    return cuGraphExecNodeSetParams(executable, node, KERNEL(launch));
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMCPY3D *copy, CUcontext context)
{
    return cuGraphExecNodeSetParams(executable, node, COPY(copy, context));
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMSET_NODE_PARAMS *fill, CUcontext context)
{
    return cuGraphExecNodeSetParams(executable, node, FILL(fill, context));
}

CUresult cuGraphExecHostNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                      const CUDA_HOST_NODE_PARAMS *call)
{
    return cuGraphExecNodeSetParams(executable, node, CALL(call));
}

CUresult cuGraphExecChildGraphNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraph child)
{
    return cuGraphExecNodeSetParams(executable, node, NODE(GRAPH, .graph.graph = child));
}

/* ---- Asking ---- */

static CUresult check_type(CUgraphNode node, CUgraphNodeType type)
{
    return check_node(node) ?: require(node->step.type == type);
}

/* The arguments that this returns are the node's own, and last until the node changes. */
CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *launch)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_type(node, CU_GRAPH_NODE_TYPE_KERNEL) ?: require(launch);
    if (error)
        return error;
    const struct stream_operation *operation = &node->step.operation;
    if (!object_survives(operation->kernel.function, operation->kernel.function_serial))
        return CUDA_ERROR_INVALID_HANDLE;

    const struct launch *kept = &operation->kernel.launch;
    if (!node->arguments)
        node->arguments = calloc(kept->kernel->parameter_count + 1, sizeof(void *));
    if (!node->arguments)
        return CUDA_ERROR_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < kept->kernel->parameter_count; i++)
        node->arguments[i] = (char *)operation->payload + kept->kernel->parameters[i].offset;

    *launch = (CUDA_KERNEL_NODE_PARAMS){
        operation->kernel.function,
        kept->grid[0],
        kept->grid[1],
        kept->grid[2],
        kept->block[0],
        kept->block[1],
        kept->block[2],
        kept->dynamic_shared_size,
        .kernelParams = node->arguments,
    };
    return CUDA_SUCCESS;
}

CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *copy)
{
    HOLD_DRIVER_LOCK;
    return check_type(node, CU_GRAPH_NODE_TYPE_MEMCPY) ?: ANSWER(copy, node->step.copy);
}

CUresult cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS *fill)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_type(node, CU_GRAPH_NODE_TYPE_MEMSET);
    if (error)
        return error;
    const struct stream_operation *kept = &node->step.operation;
    CUDA_MEMSET_NODE_PARAMS rows = {kept->fill.to.address,
                                    kept->fill.to.pitch,
                                    kept->fill.value,
                                    kept->fill.value_size,
                                    kept->fill.size.width / kept->fill.value_size,
                                    kept->fill.size.height};
    return ANSWER(fill, rows);
}

CUresult cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS *call)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_type(node, CU_GRAPH_NODE_TYPE_HOST);
    if (error)
        return error;
    const struct stream_operation *kept = &node->step.operation;
    return ANSWER(call, ((CUDA_HOST_NODE_PARAMS){kept->call.function, kept->call.data}));
}

CUresult cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph *child)
{
    HOLD_DRIVER_LOCK;
    return check_type(node, CU_GRAPH_NODE_TYPE_GRAPH) ?: ANSWER(child, node->step.bodies[0]);
}
