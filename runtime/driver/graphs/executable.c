/* Executable graphs. Instantiating takes a private copy of a graph, and puts its nodes in an order
 * that respects every edge. Launching submits them to the stream in that order: branches that a GPU
 * might overlap run one after the other, each with all the processors. */
#include "runtime/driver/graphs/graph.h"

CUresult check_executable(CUgraphExec executable)
{
    return check_driver() ?: require(object_is(executable, OBJECT_EXECUTABLE));
}

static bool launches_from_device(CUgraph graph)
{
    FOR_EACH_NODE(node, graph) {
        const struct node_step *step = &node->step;
        if (step->type == CU_GRAPH_NODE_TYPE_KERNEL && step->operation.kernel.launches_others)
            return true;
        for (uint32_t i = 0; i < step->body_count; i++)
            if (launches_from_device(step->bodies[i]))
                return true;
    }
    return false;
}

static CUresult check_instantiable(CUgraph graph)
{
    enum {
        NOT_IN_CONDITIONALS =
            NODE_TYPE_BIT(HOST) | NODE_TYPE_BIT(WAIT_EVENT) | NODE_TYPE_BIT(EVENT_RECORD)
    };
    FOR_EACH_NODE(node, graph) {
        const struct node_step *step = &node->step;
        for (uint32_t i = 0; i < step->body_count; i++)
            if (step->type == CU_GRAPH_NODE_TYPE_CONDITIONAL &&
                (graph_has(step->bodies[i], NOT_IN_CONDITIONALS) ||
                 launches_from_device(step->bodies[i])))
                return CUDA_ERROR_INVALID_VALUE;
    }
    /* Two executables would share the addresses that it allocates. */
    return require(!graph->has_memory_nodes ||
                   !object_survives(graph->executable, graph->executable_serial));
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph,
                                     unsigned long long flags)
{
    enum {
        KNOWN = CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH |
                CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY
    };
    HOLD_DRIVER_LOCK;
    if (flags & CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH)
        return driver_refuse("launching graphs from device code");
    CUresult error = check_context() ?: check_graph(graph) ?: require(executable && !(flags & ~KNOWN));
    error = error ?: check_instantiable(graph);
    if (error)
        return error;

    CUgraph copy = graph_clone(graph);
    if (!graph_sort(copy)) {
        graph_destroy(copy);
        return CUDA_ERROR_INVALID_VALUE;
    }
    CUgraphExec made = object_create(OBJECT_EXECUTABLE, sizeof *made, NULL);
    made->graph = copy;
    made->flags = flags;
    graph->executable = made;
    graph->executable_serial = made->object.serial;
    return ANSWER(executable, made);
}

CUresult cuGraphExecDestroy(CUgraphExec executable)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_executable(executable);
    if (error)
        return error;
    graph_destroy(executable->graph);
    object_retire(&executable->object);
    return CUDA_SUCCESS;
}

CUresult cuGraphExecGetFlags(CUgraphExec executable, cuuint64_t *flags)
{
    HOLD_DRIVER_LOCK;
    return check_executable(executable) ?: ANSWER(flags, executable->flags);
}

CUresult cuGraphUpload(CUgraphExec executable, CUstream stream)
{
    HOLD_DRIVER_LOCK;
    return stream_find_for_work(&stream) ?: check_executable(executable);
}

static CUresult submit_graph(CUgraph graph, CUstream stream);

static CUresult submit_step(const struct node_step *step, CUstream stream)
{
    switch (step->type) {
    case CU_GRAPH_NODE_TYPE_EVENT_RECORD:
        return require(object_is(step->event, OBJECT_EVENT)) ?: event_record(step->event, stream);
    case CU_GRAPH_NODE_TYPE_WAIT_EVENT:
        return require(object_is(step->event, OBJECT_EVENT)) ?: event_await(step->event, stream);
    case CU_GRAPH_NODE_TYPE_GRAPH:
        return submit_graph(step->bodies[0], stream);
    case CU_GRAPH_NODE_TYPE_CONDITIONAL:
        return conditional_submit(step, stream);
    case CU_GRAPH_NODE_TYPE_MEM_ALLOC:
    case CU_GRAPH_NODE_TYPE_MEM_FREE:
        return allocation_submit(step, stream);
    case CU_GRAPH_NODE_TYPE_KERNEL:
    case CU_GRAPH_NODE_TYPE_MEMCPY:
    case CU_GRAPH_NODE_TYPE_MEMSET:
    case CU_GRAPH_NODE_TYPE_HOST:
    case CU_GRAPH_NODE_TYPE_EMPTY:
        break;
    }
    return step->operation.kind ? stream_submit(stream, &step->operation) : CUDA_SUCCESS;
}

/* For the race checker, a node happens after only the nodes that it depends on, although all go
 * into one stream. So the stream's vector clock is set anew for each. */
struct node_clocks {
    struct arena arena;
    struct vector_clock start, end;
    struct vector_clock *after; /* each node, by its index */
};

/* Returns NULL if nothing checks the order. */
static struct node_clocks *clocks_begin(CUgraph graph, CUstream stream)
{
    if (!order_is_wanted())
        return NULL;
    struct arena arena = {0};
    struct node_clocks *clocks = ARENA_NEW(&arena, struct node_clocks);
    clocks->after = ARENA_NEW_ARRAY(&arena, struct vector_clock, graph->order.count);
    clocks->start = clocks->end = stream->clock;
    clocks->arena = arena;
    stream->graph_depth++;
    return clocks;
}

static void clocks_enter_node(const struct node_clocks *clocks, CUgraphNode node, CUstream stream)
{
    stream->clock = clocks->start;
    FOR_EACH_EDGE(edge, node, dependencies)
        vector_clock_join(&stream->clock, &clocks->after[edge->from->index]);
}

static void clocks_leave_node(struct node_clocks *clocks, CUgraphNode node, uint32_t index,
                              CUstream stream)
{
    node->index = index;
    clocks->after[index] = stream->clock;
    vector_clock_join(&clocks->end, &stream->clock);
}

static void clocks_end(struct node_clocks *clocks, CUstream stream)
{
    stream->graph_depth--;
    stream->clock = clocks->end;
    struct arena arena = clocks->arena;
    arena_release(&arena);
}

static CUresult submit_graph(CUgraph graph, CUstream stream)
{
    struct node_clocks *clocks = clocks_begin(graph, stream);
    CUresult error = CUDA_SUCCESS;
    for (uint32_t i = 0; i < graph->order.count && !error; i++) {
        CUgraphNode node = graph->order.items[i];
        if (clocks)
            clocks_enter_node(clocks, node, stream);
        error = node->is_disabled ? CUDA_SUCCESS : submit_step(&node->step, stream);
        if (clocks)
            clocks_leave_node(clocks, node, i, stream);
    }
    if (clocks)
        clocks_end(clocks, stream);
    return error;
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream)
{
    HOLD_DRIVER_LOCK;
    CUresult error = stream_find_for_work(&stream) ?: check_executable(executable);
    if (error)
        return error;
    CUgraph graph = executable->graph;
    if (stream->capture) {
        struct node_step child = {CU_GRAPH_NODE_TYPE_GRAPH, .bodies = &graph, .body_count = 1};
        return check_clonable(graph) ?: capture_add(stream, &child);
    }

    /* A launch follows the graph's last one, whichever stream that was in. */
    error = allocations_check(executable);
    if (error)
        return error;
    order_follow(stream, &executable->last_clock);
    if (executable->last_end.stream != stream && !queue_has_reached(executable->last_end))
        error = stream_submit(
            stream, &(struct stream_operation){OPERATION_WAIT, .wait = executable->last_end});
    error = error ?: conditions_begin(graph, stream) ?: submit_graph(graph, stream);
    error = error ?: conditions_end(graph, stream);
    executable->last_end = queue_end(stream);
    executable->last_clock = stream->clock;
    return error;
}
