/* The calls that list a graph's nodes and edges, and draw it. */
#include "runtime/driver/graphs/graph.h"

#include <string.h>

/* The caller's array, which is filled as far as it goes. With no array, nodes are only counted. */
struct listing {
    CUgraphNode *nodes;
    size_t room, count;
};

static void list(struct listing *listing, CUgraphNode node)
{
    if (!listing->nodes)
        listing->count++;
    else if (listing->count < listing->room)
        listing->nodes[listing->count++] = node;
}

static size_t end_listing(const struct listing *listing)
{
    for (size_t i = listing->count; listing->nodes && i < listing->room; i++)
        listing->nodes[i] = NULL;
    return listing->count;
}

static CUresult list_nodes(CUgraph graph, CUgraphNode *nodes, size_t *count, bool only_roots)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_graph(graph) ?: require(count);
    if (error)
        return error;
    struct listing listing = {nodes, *count, 0};
    if (!nodes && !only_roots)
        return ANSWER(count, graph->node_count);
    FOR_EACH_NODE(node, graph)
        if (!only_roots || TAILQ_EMPTY(&node->dependencies))
            list(&listing, node);
    return ANSWER(count, end_listing(&listing));
}

CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count)
{
    return list_nodes(graph, nodes, count, false);
}

CUresult cuGraphGetRootNodes(CUgraph graph, CUgraphNode *nodes, size_t *count)
{
    return list_nodes(graph, nodes, count, true);
}

CUresult cuGraphGetEdges(CUgraph graph, CUgraphNode *from, CUgraphNode *to, CUgraphEdgeData *edges,
                         size_t *count)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_graph(graph) ?: require(count && !from == !to && (from || !edges));
    if (error)
        return error;
    if (!from)
        return ANSWER(count, graph->edge_count);
    struct listing tails = {from, *count, 0}, heads = {to, *count, 0};
    FOR_EACH_NODE(node, graph) {
        FOR_EACH_EDGE(edge, node, dependencies) {
            list(&tails, edge->from);
            list(&heads, node);
        }
    }
    if (edges)
        memset(edges, 0, *count * sizeof *edges);
    end_listing(&tails);
    return ANSWER(count, end_listing(&heads));
}

static CUresult list_neighbours(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
                                size_t *count, bool wants_dependents)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_node(node) ?: require(count && (nodes || !edges));
    if (error)
        return error;
    struct listing listing = {nodes, nodes ? *count : 0, 0};
    if (wants_dependents) {
        FOR_EACH_EDGE(edge, node, dependents)
            list(&listing, edge->to);
    } else {
        FOR_EACH_EDGE(edge, node, dependencies)
            list(&listing, edge->from);
    }
    if (edges)
        memset(edges, 0, *count * sizeof *edges);
    return ANSWER(count, end_listing(&listing));
}

CUresult cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
                                    size_t *count)
{
    return list_neighbours(node, nodes, edges, count, false);
}

CUresult cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
                                      size_t *count)
{
    return list_neighbours(node, nodes, edges, count, true);
}

static void print_dot_node(FILE *file, CUgraphNode node)
{
    static const char *const type_names[] = {
        [CU_GRAPH_NODE_TYPE_MEMCPY] = "copy",
        [CU_GRAPH_NODE_TYPE_MEMSET] = "fill",
        [CU_GRAPH_NODE_TYPE_HOST] = "host function",
        [CU_GRAPH_NODE_TYPE_GRAPH] = "child graph",
        [CU_GRAPH_NODE_TYPE_EMPTY] = "empty",
        [CU_GRAPH_NODE_TYPE_WAIT_EVENT] = "wait",
        [CU_GRAPH_NODE_TYPE_EVENT_RECORD] = "record",
        [CU_GRAPH_NODE_TYPE_MEM_ALLOC] = "allocate",
        [CU_GRAPH_NODE_TYPE_MEM_FREE] = "free",
        [CU_GRAPH_NODE_TYPE_KERNEL] = "kernel",
        [CU_GRAPH_NODE_TYPE_CONDITIONAL] = "conditional",
    };
    /* A PTX name holds nothing that DOT needs escaped. */
    const struct stream_operation *operation = &node->step.operation;
    bool has_name = operation->kind == OPERATION_KERNEL &&
                    object_survives(operation->kernel.function, operation->kernel.function_serial);
    fprintf(file, "    node%u [label=\"%s\"];\n", node->index,
            has_name ? operation->kernel.launch.kernel->name : type_names[node->step.type]);
    FOR_EACH_EDGE(edge, node, dependencies)
        fprintf(file, "    node%u -> node%u;\n", edge->from->index, node->index);
}

CUresult cuGraphDebugDotPrint(CUgraph graph, const char *path, unsigned flags)
{
    (void)flags; /* they only ask for more detail */
    HOLD_DRIVER_LOCK;
    CUresult error = check_graph(graph) ?: require(path);
    FILE *file = error ? NULL : fopen(path, "we");
    if (!file)
        return error ?: CUDA_ERROR_OPERATING_SYSTEM;
    fputs("digraph cuda {\n", file);
    uint32_t count = 0;
    FOR_EACH_NODE(node, graph)
        node->index = count++;
    FOR_EACH_NODE(node, graph)
        print_dot_node(file, node);
    fputs("}\n", file);
    return require_else(fclose(file) == 0, CUDA_ERROR_OPERATING_SYSTEM);
}
