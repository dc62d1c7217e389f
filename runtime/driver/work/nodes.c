/* The kinds of node. Each is checked and described by the code that does so for a stream. */
#include "runtime/driver/code/code.h"
#include "runtime/driver/memory/memory.h"
#include "runtime/driver/work/graph.h"

CUresult cuGraphAddEmptyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                             size_t count)
{
    HOLD_DRIVER_LOCK;
    struct step step = {.type = CU_GRAPH_NODE_TYPE_EMPTY};
    return graph_add(node, graph, dependencies, count, &step);
}

CUresult cuGraphAddKernelNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_KERNEL_NODE_PARAMS *launch)
{
    HOLD_DRIVER_LOCK;
    struct parameter_buffer parameters;
    struct step step = {.type = CU_GRAPH_NODE_TYPE_KERNEL};
    CUresult error = launch_describe(launch, false, &parameters, &step.operation);
    return error ?: graph_add(node, graph, dependencies, count, &step);
}

CUresult cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_MEMCPY3D *copy, CUcontext context)
{
    HOLD_DRIVER_LOCK;
    struct step step = {.type = CU_GRAPH_NODE_TYPE_MEMCPY};
    CUresult error = check_handle(context, OBJECT_CONTEXT) ?: copy_describe(copy, &step.operation);
    return error ?: graph_add(node, graph, dependencies, count, &step);
}

CUresult cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                              size_t count, const CUDA_MEMSET_NODE_PARAMS *fill, CUcontext context)
{
    HOLD_DRIVER_LOCK;
    struct step step = {.type = CU_GRAPH_NODE_TYPE_MEMSET};
    CUresult error = check_handle(context, OBJECT_CONTEXT) ?: fill_describe(fill, &step.operation);
    return error ?: graph_add(node, graph, dependencies, count, &step);
}

CUresult cuGraphAddHostNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                            size_t count, const CUDA_HOST_NODE_PARAMS *call)
{
    HOLD_DRIVER_LOCK;
    if (!call || !call->fn)
        return CUDA_ERROR_INVALID_VALUE;
    struct step step = {
        .type = CU_GRAPH_NODE_TYPE_HOST,
        .operation = {OPERATION_CALL, .call = {.function = call->fn, .data = call->userData}},
    };
    return graph_add(node, graph, dependencies, count, &step);
}

CUresult cuGraphAddChildGraphNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                                  size_t count, CUgraph child)
{
    HOLD_DRIVER_LOCK;
    struct step step = {CU_GRAPH_NODE_TYPE_GRAPH, .child = child};
    return check_graph(child) ?: graph_add(node, graph, dependencies, count, &step);
}

CUresult cuGraphAddEventRecordNode(CUgraphNode *node, CUgraph graph,
                                   const CUgraphNode *dependencies, size_t count, CUevent event)
{
    HOLD_DRIVER_LOCK;
    struct step step = {CU_GRAPH_NODE_TYPE_EVENT_RECORD, .event = event};
    return require(object_is(event, OBJECT_EVENT))
               ?: graph_add(node, graph, dependencies, count, &step);
}

CUresult cuGraphAddEventWaitNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                                 size_t count, CUevent event)
{
    HOLD_DRIVER_LOCK;
    struct step step = {CU_GRAPH_NODE_TYPE_WAIT_EVENT, .event = event};
    return require(object_is(event, OBJECT_EVENT))
               ?: graph_add(node, graph, dependencies, count, &step);
}

static CUresult check_kernel_node(CUgraphNode node)
{
    return check_node(node) ?: require(node->step.type == CU_GRAPH_NODE_TYPE_KERNEL);
}

CUresult graph_set_launch(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *launch)
{
    struct parameter_buffer parameters;
    struct step step = {.type = CU_GRAPH_NODE_TYPE_KERNEL};
    CUresult error = check_kernel_node(node);
    error = error
                ?: launch_describe(launch, node->step.operation.kernel.launch.is_cooperative,
                                   &parameters, &step.operation);
    if (!error)
        graph_set_step(node, &step);
    return error;
}

CUresult cuGraphKernelNodeSetParams(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *launch)
{
    HOLD_DRIVER_LOCK;
    return graph_set_launch(node, launch);
}

/* The arguments that this returns are the node's own, and last until the node changes. */
CUresult cuGraphKernelNodeGetParams(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *launch)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_kernel_node(node) ?: require(launch);
    if (error)
        return error;
    const struct operation *operation = &node->step.operation;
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
