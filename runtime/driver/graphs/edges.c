/* Edges. Each is on two lists: its head's dependencies and its tail's dependents. One of the two is
 * nearly always short, and a graph in which both are long gets a table of its edges. So finding,
 * adding and removing an edge take constant time, whatever the graph's shape. */
#include "runtime/driver/graphs/graph.h"

enum { LONGEST_SEARCH = 16 };

static void index_edge(struct edge *edge)
{
    CUgraph graph = edge->to->graph;
    *table_slot(&graph->arena, &graph->edges, edge->ends, sizeof edge->ends) = edge;
}

static struct edge *find(CUgraphNode from, CUgraphNode to)
{
    struct edge *in = TAILQ_FIRST(&to->dependencies), *out = TAILQ_FIRST(&from->dependents);
    for (int i = 0; i < LONGEST_SEARCH; i++) {
        if (!in || !out)
            return NULL;
        if (in->from == from || out->to == to)
            return in->from == from ? in : out;
        in = TAILQ_NEXT(in, among_dependencies);
        out = TAILQ_NEXT(out, among_dependents);
    }
    if (!to->graph->edges.count) {
        FOR_EACH_NODE(node, to->graph)
            FOR_EACH_EDGE(edge, node, dependencies)
                index_edge(edge);
    }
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
    graph->edge_count++;
    if (graph->edges.count)
        index_edge(edge);
}

static void remove_edge(struct edge *edge)
{
    CUgraph graph = edge->to->graph;
    graph->edge_count--;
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
