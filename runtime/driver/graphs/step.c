/* Turns the description of a node into a step. Each kind is checked and described by the code that
 * does so for a stream. */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

struct node_step step_of_operation(const struct stream_operation *operation)
{
    CUgraphNodeType type = operation->kind == OPERATION_KERNEL ? CU_GRAPH_NODE_TYPE_KERNEL
                           : operation->kind == OPERATION_FILL ? CU_GRAPH_NODE_TYPE_MEMSET
                           : operation->kind == OPERATION_CALL ? CU_GRAPH_NODE_TYPE_HOST
                                                               : CU_GRAPH_NODE_TYPE_EMPTY;
    return (struct node_step){type, .operation = *operation};
}

static CUresult describe_fill(const CUDA_MEMSET_NODE_PARAMS_v2 *fill,
                              struct stream_operation *operation)
{
    CUDA_MEMSET_NODE_PARAMS rows = {fill->dst,         fill->pitch, fill->value,
                                    fill->elementSize, fill->width, fill->height};
    return check_handle(fill->ctx ?: context_current(), OBJECT_CONTEXT)
               ?: fill_describe(&rows, operation);
}

static CUresult describe_child(CUDA_CHILD_GRAPH_NODE_PARAMS *child, struct node_step *step)
{
    if (child->ownership)
        return driver_refuse("moving a graph into a child node");
    step->bodies = &child->graph;
    step->body_count = 1;
    return check_clonable(child->graph);
}

static CUresult describe(CUgraph graph, CUgraphNodeParams *given, bool is_cooperative,
                         struct node_step *step)
{
    *step = (struct node_step){.type = given->type};
    switch (given->type) {
    case CU_GRAPH_NODE_TYPE_EMPTY:
        return CUDA_SUCCESS;
    case CU_GRAPH_NODE_TYPE_KERNEL:
        return launch_describe(&given->kernel, is_cooperative, &step->operation);
    case CU_GRAPH_NODE_TYPE_MEMCPY:
        step->copy = given->memcpy.copyParams;
        return check_handle(given->memcpy.copyCtx ?: context_current(), OBJECT_CONTEXT)
                   ?: copy_describe(&step->copy, &step->operation);
    case CU_GRAPH_NODE_TYPE_MEMSET:
        return describe_fill(&given->memset, &step->operation);
    case CU_GRAPH_NODE_TYPE_HOST:
        step->operation = (struct stream_operation){
            OPERATION_CALL, .call = {.function = given->host.fn, .data = given->host.userData}};
        return require(given->host.fn);
    case CU_GRAPH_NODE_TYPE_GRAPH:
        return describe_child(&given->graph, step);
    case CU_GRAPH_NODE_TYPE_WAIT_EVENT:
    case CU_GRAPH_NODE_TYPE_EVENT_RECORD:
        step->event = given->eventWait.event;
        return require(object_is(step->event, OBJECT_EVENT));
    case CU_GRAPH_NODE_TYPE_MEM_ALLOC:
        return check_pool_properties(&given->alloc.poolProps)
                   ?: step_describe_allocation(graph, given->alloc.bytesize, step);
    case CU_GRAPH_NODE_TYPE_MEM_FREE:
        return step_describe_free(graph, given->free.dptr, step);
    case CU_GRAPH_NODE_TYPE_CONDITIONAL:
        return step_describe_conditional(&given->conditional, step);
    }
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult step_describe_change(CUgraphNode node, CUgraphNodeParams *description,
                              struct node_step *step)
{
    CUresult error =
        check_node(node) ?: require(description && description->type == node->step.type);
    if (error || node->step.buffer)
        return error ?: driver_refuse("changing an allocation, free or conditional node");
    const struct stream_operation *old = &node->step.operation;
    return describe(node->graph, description,
                    old->kind == OPERATION_KERNEL && old->kernel.launch.is_cooperative, step);
}

CUresult cuGraphAddNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies,
                        const CUgraphEdgeData *edges, size_t count, CUgraphNodeParams *description)
{
    (void)edges; /* a special edge only lets work start sooner than a plain one */
    HOLD_DRIVER_LOCK;
    struct node_step step;
    CUresult error = check_dependencies(graph, dependencies, count) ?: require(node && description);
    error = error ?: describe(graph, description, false, &step);
    if (error)
        return error;
    *node = graph_add(graph, dependencies, count, &step);
    if (step.type == CU_GRAPH_NODE_TYPE_MEM_ALLOC)
        description->alloc.dptr = step.buffer->address;
    if (step.type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
        description->conditional.phGraph_out = (*node)->step.bodies;
    return CUDA_SUCCESS;
}

CUresult cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams *description)
{
    HOLD_DRIVER_LOCK;
    struct node_step step;
    CUresult error = step_describe_change(node, description, &step);
    if (!error)
        graph_set_step(node, &step);
    return error;
}
