/* The shape of a graph: its nodes and edges, and the calls that edit, copy and list them. */
#include "runtime/driver/work/graph.h"

#include <string.h>

CUresult check_graph(CUgraph graph)
{
    return check_driver() ?: require(object_is(graph, OBJECT_GRAPH));
}

CUresult check_node(CUgraphNode node)
{
    return check_driver() ?: require(object_is(node, OBJECT_NODE));
}

CUresult check_nodes_of(CUgraph graph, const CUgraphNode *nodes, size_t count)
{
    CUresult error = check_graph(graph) ?: require(nodes || !count);
    for (size_t i = 0; !error && i < count; i++)
        error = check_node(nodes[i]) ?: require(nodes[i]->graph == graph);
    return error;
}

bool node_list_holds(const struct node_list *list, CUgraphNode node)
{
    ARRAY_FOR_EACH(item, list)
        if (*item == node)
            return true;
    return false;
}

static void node_list_remove(struct node_list *list, CUgraphNode node)
{
    uint32_t kept = 0;
    ARRAY_FOR_EACH(item, list)
        if (*item != node)
            list->items[kept++] = *item;
    list->count = kept;
}

CUgraphNodeType graph_node_type(const struct operation *operation)
{
    switch (operation->kind) {
    case OPERATION_KERNEL:
        return CU_GRAPH_NODE_TYPE_KERNEL;
    case OPERATION_COPY:
        return CU_GRAPH_NODE_TYPE_MEMCPY;
    case OPERATION_FILL:
        return CU_GRAPH_NODE_TYPE_MEMSET;
    case OPERATION_CALL:
        return CU_GRAPH_NODE_TYPE_HOST;
    case OPERATION_NOTHING:
    case OPERATION_RECORD:
    case OPERATION_WAIT:
    case OPERATION_FREE:
        break;
    }
    return CU_GRAPH_NODE_TYPE_EMPTY;
}

/* ---- Nodes ---- */

static void release_step(CUgraphNode node)
{
    free((void *)node->step.operation.payload);
    free(node->arguments);
    node->arguments = NULL;
    if (node->step.child)
        graph_destroy(node->step.child);
}

void graph_set_step(CUgraphNode node, const struct step *step)
{
    struct step kept = *step;
    size_t size = step->operation.payload_size;
    void *payload = size ? malloc(size) : NULL;
    kept.operation.payload = payload ? memcpy(payload, step->operation.payload, size) : NULL;
    if (step->child)
        kept.child = graph_clone(step->child);
    release_step(node);
    node->step = kept;
}

static CUgraphNode append_node(CUgraph graph, const struct step *step)
{
    CUgraphNode node = object_create(OBJECT_NODE, sizeof *node, NULL);
    node->graph = graph;
    graph_set_step(node, step);
    node->index = graph->nodes.count;
    ARRAY_PUSH(&graph->arena, &graph->nodes, node);
    return node;
}

static void destroy_node(CUgraphNode node)
{
    release_step(node);
    object_retire(&node->object);
}

CUresult graph_add(CUgraphNode *node, CUgraph graph, const CUgraphNode *dependencies, size_t count,
                   const struct step *step)
{
    CUresult error = check_nodes_of(graph, dependencies, count) ?: require(node);
    if (error)
        return error;
    struct node_list distinct = {0};
    for (size_t i = 0; i < count; i++) {
        if (node_list_holds(&distinct, dependencies[i]))
            return CUDA_ERROR_INVALID_VALUE;
        ARRAY_PUSH(&graph->arena, &distinct, dependencies[i]);
    }
    *node = append_node(graph, step);
    (*node)->dependencies = distinct;
    return CUDA_SUCCESS;
}

CUresult cuGraphDestroyNode(CUgraphNode node)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_node(node) ?: require(!node->graph->capture);
    if (error)
        return error;
    struct node_list *nodes = &node->graph->nodes;
    node_list_remove(nodes, node);
    for (uint32_t i = 0; i < nodes->count; i++) {
        nodes->items[i]->index = i;
        node_list_remove(&nodes->items[i]->dependencies, node);
    }
    destroy_node(node);
    return CUDA_SUCCESS;
}

CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *type)
{
    HOLD_DRIVER_LOCK;
    return check_node(node) ?: ANSWER(type, node->step.type);
}

/* ---- Whole graphs ---- */

CUgraph graph_create(void)
{
    return object_create(OBJECT_GRAPH, sizeof(struct CUgraph_st), NULL);
}

CUgraph graph_clone(CUgraph graph)
{
    CUgraph clone = graph_create();
    ARRAY_FOR_EACH(node, &graph->nodes)
        append_node(clone, &(*node)->step)->original = (*node)->object.serial;
    ARRAY_FOR_EACH(copy, &clone->nodes)
        ARRAY_FOR_EACH(dependency, &graph->nodes.items[(*copy)->index]->dependencies)
            ARRAY_PUSH(&clone->arena, &(*copy)->dependencies,
                       clone->nodes.items[(*dependency)->index]);
    return clone;
}

void graph_destroy(CUgraph graph)
{
    ARRAY_FOR_EACH(node, &graph->nodes)
        destroy_node(*node);
    arena_release(&graph->arena);
    object_retire(&graph->object);
}

CUgraphNode graph_find_copy(CUgraph clone, CUgraphNode original)
{
    ARRAY_FOR_EACH(node, &clone->nodes)
        if ((*node)->original == original->object.serial)
            return *node;
    return NULL;
}

CUresult cuGraphCreate(CUgraph *graph, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    return check_driver() ?: require(!flags) ?: ANSWER(graph, graph_create());
}

CUresult cuGraphClone(CUgraph *clone, CUgraph graph)
{
    HOLD_DRIVER_LOCK;
    return check_graph(graph) ?: ANSWER(clone, graph_clone(graph));
}

CUresult cuGraphDestroy(CUgraph graph)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_graph(graph) ?: require_else(!graph->capture, CUDA_ERROR_ILLEGAL_STATE);
    if (!error)
        graph_destroy(graph);
    return error;
}

CUresult cuGraphNodeFindInClone(CUgraphNode *node, CUgraphNode original, CUgraph clone)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_graph(clone) ?: check_node(original);
    return error ?: ANSWER(node, graph_find_copy(clone, original)) ?: require(*node);
}

/* ---- Edges ---- */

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
        error = require(from[i] != to[i] && !node_list_holds(&to[i]->dependencies, from[i]));
        if (!error)
            ARRAY_PUSH(&graph->arena, &to[i]->dependencies, from[i]);
    }
    return error;
}

CUresult cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                   const CUgraphEdgeData *edges, size_t count)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_edges(graph, from, to, edges, count);
    for (size_t i = 0; !error && i < count; i++) {
        error = require(node_list_holds(&to[i]->dependencies, from[i]));
        node_list_remove(&to[i]->dependencies, from[i]);
    }
    return error;
}

/* ---- Lists ---- */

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
    ARRAY_FOR_EACH(node, &graph->nodes)
        if (!only_roots || !(*node)->dependencies.count)
            list(&listing, *node);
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
    struct listing tails = {from, *count, 0}, heads = {to, *count, 0};
    ARRAY_FOR_EACH(node, &graph->nodes) {
        ARRAY_FOR_EACH(dependency, &(*node)->dependencies) {
            list(&tails, *dependency);
            list(&heads, *node);
        }
    }
    if (edges)
        memset(edges, 0, *count * sizeof *edges);
    end_listing(&tails);
    return ANSWER(count, end_listing(&heads));
}

static void print_dot_node(FILE *file, CUgraphNode node)
{
    static const char *const type_names[] = {
        [CU_GRAPH_NODE_TYPE_MEMCPY] = "copy",         [CU_GRAPH_NODE_TYPE_MEMSET] = "fill",
        [CU_GRAPH_NODE_TYPE_HOST] = "host function",  [CU_GRAPH_NODE_TYPE_GRAPH] = "child graph",
        [CU_GRAPH_NODE_TYPE_EMPTY] = "empty",         [CU_GRAPH_NODE_TYPE_WAIT_EVENT] = "wait",
        [CU_GRAPH_NODE_TYPE_EVENT_RECORD] = "record", [CU_GRAPH_NODE_TYPE_MEM_ALLOC] = "allocate",
        [CU_GRAPH_NODE_TYPE_MEM_FREE] = "free",       [CU_GRAPH_NODE_TYPE_KERNEL] = "kernel",
    };
    /* A PTX name holds nothing that DOT needs escaped. */
    const struct operation *operation = &node->step.operation;
    bool has_name = operation->kind == OPERATION_KERNEL &&
                    object_survives(operation->kernel.function, operation->kernel.function_serial);
    fprintf(file, "    node%u [label=\"%s\"];\n", node->index,
            has_name ? operation->kernel.launch.kernel->name : type_names[node->step.type]);
    ARRAY_FOR_EACH(dependency, &node->dependencies)
        fprintf(file, "    node%u -> node%u;\n", (*dependency)->index, node->index);
}

CUresult cuGraphDebugDotPrint(CUgraph graph, const char *path, unsigned flags)
{
    (void)flags; /* they only ask for more detail */
    HOLD_DRIVER_LOCK;
    CUresult error = check_graph(graph) ?: require(path);
    FILE *file = error ? NULL : fopen(path, "w");
    if (!file)
        return error ?: CUDA_ERROR_OPERATING_SYSTEM;
    fputs("digraph cuda {\n", file);
    ARRAY_FOR_EACH(node, &graph->nodes)
        print_dot_node(file, *node);
    fputs("}\n", file);
    return require_else(fclose(file) == 0, CUDA_ERROR_OPERATING_SYSTEM);
}
