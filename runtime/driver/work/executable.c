/* Executable graphs. Instantiating takes a private copy of a graph, and puts its nodes in an order
 * that respects every edge. Launching submits them to the stream in that order: branches that a GPU
 * might overlap run one after the other, each with all the processors. */
#include "runtime/driver/work/graph.h"

struct CUgraphExec_st {
    struct object object;
    CUgraph graph;
    struct node_list order; /* with each child graph's nodes in the place of its node */
    struct position last_end;
};

enum visit { NOT_VISITED, BEING_VISITED, VISITED };

static bool order_graph(CUgraphExec executable, CUgraph graph);

/* Appends the node after all that it depends on. Fails on a cycle. */
static bool order_node(CUgraphExec executable, CUgraphNode node, enum visit *visits)
{
    if (visits[node->index] != NOT_VISITED)
        return visits[node->index] == VISITED;
    visits[node->index] = BEING_VISITED;
    ARRAY_FOR_EACH(dependency, &node->dependencies)
        if (!order_node(executable, *dependency, visits))
            return false;
    visits[node->index] = VISITED;

    if (node->step.child)
        return order_graph(executable, node->step.child);
    ARRAY_PUSH(&executable->graph->arena, &executable->order, node);
    return true;
}

static bool order_graph(CUgraphExec executable, CUgraph graph)
{
    enum visit *visits = ARENA_NEW_ARRAY(&graph->arena, enum visit, graph->nodes.count);
    ARRAY_FOR_EACH(node, &graph->nodes)
        if (!order_node(executable, *node, visits))
            return false;
    return true;
}

static bool adopt(CUgraphExec executable, CUgraph graph)
{
    executable->graph = graph_clone(graph);
    executable->order = (struct node_list){0};
    return order_graph(executable, executable->graph);
}

static void destroy_executable(CUgraphExec executable)
{
    graph_destroy(executable->graph);
    object_retire(&executable->object);
}

static CUresult check_executable(CUgraphExec executable)
{
    return check_driver() ?: require(object_is(executable, OBJECT_EXECUTABLE));
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph,
                                     unsigned long long flags)
{
    enum {
        HINTS = CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH |
                CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY
    };
    HOLD_DRIVER_LOCK;
    if (flags & CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH)
        return CUDA_ERROR_NOT_SUPPORTED;
    CUresult error = check_context() ?: check_graph(graph) ?: require(executable && !(flags & ~HINTS));
    if (error)
        return error;

    CUgraphExec made = object_create(OBJECT_EXECUTABLE, sizeof *made, NULL);
    if (adopt(made, graph))
        return ANSWER(executable, made);
    destroy_executable(made);
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGraphExecDestroy(CUgraphExec executable)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_executable(executable);
    if (!error)
        destroy_executable(executable);
    return error;
}

CUresult cuGraphUpload(CUgraphExec executable, CUstream stream)
{
    HOLD_DRIVER_LOCK;
    return stream_find_for_work(&stream) ?: check_executable(executable);
}

static CUresult submit_step(const struct step *step, CUstream stream)
{
    if (step->event && !object_is(step->event, OBJECT_EVENT))
        return CUDA_ERROR_INVALID_VALUE;
    if (step->type == CU_GRAPH_NODE_TYPE_EVENT_RECORD)
        return event_record(step->event, stream);
    if (step->type == CU_GRAPH_NODE_TYPE_WAIT_EVENT)
        return event_await(step->event, stream);
    return step->operation.kind ? stream_submit(stream, &step->operation) : CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream)
{
    HOLD_DRIVER_LOCK;
    CUresult error = stream_find_for_work(&stream) ?: check_executable(executable);
    if (error)
        return error;
    if (stream->capture)
        return capture_add(stream,
                           &(struct step){CU_GRAPH_NODE_TYPE_GRAPH, .child = executable->graph});

    /* A launch follows the graph's last one, whichever stream that was in. */
    if (executable->last_end.stream != stream && !queue_has_reached(executable->last_end))
        error = stream_submit(stream,
                              &(struct operation){OPERATION_WAIT, .wait = executable->last_end});
    for (uint32_t i = 0; !error && i < executable->order.count; i++)
        error = submit_step(&executable->order.items[i]->step, stream);
    executable->last_end = queue_end(stream);
    return error;
}

CUresult cuGraphExecKernelNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_KERNEL_NODE_PARAMS *launch)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_executable(executable) ?: check_node(node);
    return error ?: graph_set_launch(graph_find_copy(executable->graph, node), launch);
}

static CUgraphExecUpdateResultInfo compare_graphs(CUgraph old, CUgraph new);

/* Nodes are paired by the order of their making, and edges by the order of theirs. */
static CUgraphExecUpdateResultInfo compare_nodes(CUgraphNode old, CUgraphNode new)
{
    CUgraphExecUpdateResultInfo outcome = {CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED, new, NULL};
    if (old->dependencies.count != new->dependencies.count)
        return outcome;
    for (uint32_t i = 0; i < new->dependencies.count; i++) {
        outcome.errorFromNode = new->dependencies.items[i];
        if (old->dependencies.items[i]->index != outcome.errorFromNode->index)
            return outcome;
    }
    if (old->step.type != new->step.type)
        return (CUgraphExecUpdateResultInfo){CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED, new,
                                             NULL};
    if (new->step.child)
        return compare_graphs(old->step.child, new->step.child);
    return (CUgraphExecUpdateResultInfo){0};
}

static CUgraphExecUpdateResultInfo compare_graphs(CUgraph old, CUgraph new)
{
    CUgraphExecUpdateResultInfo outcome = {0};
    if (old->nodes.count != new->nodes.count)
        outcome.result = CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED;
    for (uint32_t i = 0; !outcome.result && i < new->nodes.count; i++)
        outcome = compare_nodes(old->nodes.items[i], new->nodes.items[i]);
    return outcome;
}

CUresult cuGraphExecUpdate(CUgraphExec executable, CUgraph graph,
                           CUgraphExecUpdateResultInfo *outcome)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_executable(executable) ?: check_graph(graph);
    error = error ?: ANSWER(outcome, compare_graphs(executable->graph, graph));
    if (error || outcome->result)
        return error ?: CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE;

    /* Its nodes are still named by those of the graph that it was instantiated from. */
    CUgraph old = executable->graph;
    adopt(executable, graph);
    ARRAY_FOR_EACH(node, &old->nodes)
        executable->graph->nodes.items[(*node)->index]->original = (*node)->original;
    graph_destroy(old);
    return CUDA_SUCCESS;
}
