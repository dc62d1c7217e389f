/* Edges. Each is on two lists, its head's dependencies and its tail's dependents, and in a table by
 * its two ends. So finding, adding and removing one take constant time, however wide the graph. */
#include "runtime/driver/graphs/graph.h"

static struct edge *find(CUgraphNode from, CUgraphNode to)
{
    const CUgraphNode ends[] = {from, to};
    return table_find(&to->graph->edges, ends, sizeof ends);
}

void edge_add(CUgraphNode from, CUgraphNode to)
{
    CUgraph graph = to->graph;
    struct edge *edge = graph->spare_edges;
    if (edge)
        graph->spare_edges = edge->next_spare;
    else
        edge = ARENA_NEW(&graph->arena, struct edge);
    *edge = (struct edge){.from = from, .to = to};
    TAILQ_INSERT_TAIL(&to->dependencies, edge, among_dependencies);
    TAILQ_INSERT_TAIL(&from->dependents, edge, among_dependents);
    *table_slot(&graph->arena, &graph->edges, edge->ends, sizeof edge->ends) = edge;
}

static void remove_edge(struct edge *edge)
{
    CUgraph graph = edge->to->graph;
    table_remove(&graph->edges, edge->ends, sizeof edge->ends);
    TAILQ_REMOVE(&edge->to->dependencies, edge, among_dependencies);
    TAILQ_REMOVE(&edge->from->dependents, edge, among_dependents);
    edge->next_spare = graph->spare_edges;
    graph->spare_edges = edge;
}

void edges_remove_all(CUgraphNode node)
{
    for (struct edge *edge;
         (edge = TAILQ_FIRST(&node->dependencies) ?: TAILQ_FIRST(&node->dependents));)
        remove_edge(edge);
}

/* Every edge here is a plain one. The special kinds only let work start sooner. */
static CUresult check_edges(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                            const CUgraphEdgeData *edges, size_t count)
{
    (void)edges;
    return check_nodes_of(graph, from, count) ?: check_nodes_of(graph, to, count);
}

CUresult cuGraphAddDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                const CUgraphEdgeData *edges, size_t count)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_edges(graph, from, to, edges, count);
    for (size_t i = 0; !error && i < count; i++) {
        error = require(from[i] != to[i] && !find(from[i], to[i]));
        if (!error)
            edge_add(from[i], to[i]);
    }
    return error;
}

CUresult cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                   const CUgraphEdgeData *edges, size_t count)
{
    HOLD_DRIVER_LOCK;
    CUresult error =
        check_edges(graph, from, to, edges, count) ?: require(!count || !graph->has_memory_nodes);
    for (size_t i = 0; !error && i < count; i++) {
        struct edge *edge = find(from[i], to[i]);
        error = require(edge);
        if (edge)
            remove_edge(edge);
    }
    return error;
}
