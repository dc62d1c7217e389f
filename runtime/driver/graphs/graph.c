/* The shape of a graph: its nodes and edges, and the calls that edit and copy them. */
#include "runtime/driver/graphs/graph.h"

#include "runtime/driver/memory/memory.h"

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

CUresult check_dependencies(CUgraph graph, const CUgraphNode *nodes, size_t count)
{
    CUresult error = check_nodes_of(graph, nodes, count);
    for (uint32_t i = 1; !error && i < count; i++)
        error =
            require(!node_list_holds(&(struct node_list){(CUgraphNode *)nodes, i, i}, nodes[i]));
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

/* ---- Nodes ---- */

static void release_step(CUgraphNode node)
{
    free((void *)node->step.operation.payload);
    free(node->arguments);
    node->arguments = NULL;
    for (uint32_t i = 0; i < node->step.body_count; i++)
        graph_destroy(node->step.bodies[i]);
    if (node->step.buffer)
        buffer_release(node->step.buffer);
}

void graph_set_step(CUgraphNode node, const struct step *step)
{
    struct step kept = *step;
    size_t size = step->operation.payload_size;
    void *payload = size ? malloc(size) : NULL;
    kept.operation.payload = payload ? memcpy(payload, step->operation.payload, size) : NULL;
    if (step->body_count)
        kept.bodies = ARENA_NEW_ARRAY(&node->graph->arena, CUgraph, step->body_count);
    for (uint32_t i = 0; i < step->body_count; i++) {
        kept.bodies[i] = step->bodies ? graph_clone(step->bodies[i]) : graph_create();
        kept.bodies[i]->is_body = true;
    }
    if (step->buffer)
        step->buffer->holders++;
    release_step(node);
    node->step = kept;
}

CUgraphNode graph_add(CUgraph graph, const CUgraphNode *dependencies, size_t count,
                      const struct step *step)
{
    CUgraphNode node = object_create(OBJECT_NODE, sizeof *node, NULL);
    node->graph = graph;
    graph_set_step(node, step);
    node->index = graph->nodes.count;
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(&graph->arena, &node->dependencies, dependencies[i]);
    ARRAY_PUSH(&graph->arena, &graph->nodes, node);
    return node;
}

static void destroy_node(CUgraphNode node)
{
    release_step(node);
    object_retire(&node->object);
}

CUresult cuGraphDestroyNode(CUgraphNode node)
{
    HOLD_DRIVER_LOCK;
    CUresult error =
        check_node(node) ?: require(!node->graph->capture && !graph_has(node->graph, MEMORY_NODES));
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
    ARRAY_FOR_EACH(node, &graph->nodes) {
        CUgraphNode copy = graph_add(clone, NULL, 0, &(*node)->step);
        copy->original = (*node)->object.serial;
        copy->is_disabled = (*node)->is_disabled;
        copy->hints = (*node)->hints;
    }
    ARRAY_FOR_EACH(copy, &clone->nodes)
        ARRAY_FOR_EACH(dependency, &graph->nodes.items[(*copy)->index]->dependencies)
            ARRAY_PUSH(&clone->arena, &(*copy)->dependencies,
                       clone->nodes.items[(*dependency)->index]);
    conditions_copy(clone, graph);
    return clone;
}

void graph_destroy(CUgraph graph)
{
    if (graph->capture)
        capture_disband(graph->capture);
    ARRAY_FOR_EACH(condition, &graph->conditions)
        buffer_release(condition->buffer);
    ARRAY_FOR_EACH(node, &graph->nodes)
        destroy_node(*node);
    arena_release(&graph->arena);
    object_retire(&graph->object);
}

bool graph_has(CUgraph graph, unsigned type_bits)
{
    ARRAY_FOR_EACH(node, &graph->nodes) {
        const struct step *step = &(*node)->step;
        if (type_bits >> step->type & 1)
            return true;
        for (uint32_t i = 0; i < step->body_count; i++)
            if (graph_has(step->bodies[i], type_bits))
                return true;
    }
    return false;
}

CUresult check_clonable(CUgraph graph)
{
    return check_graph(graph)
               ?: require(!graph_has(graph, MEMORY_NODES | NODE_TYPE_BIT(CONDITIONAL)));
}

CUgraphNode graph_find_copy(CUgraph clone, CUgraphNode original)
{
    ARRAY_FOR_EACH(node, &clone->nodes) {
        CUgraphNode found = (*node)->original == original->object.serial ? *node : NULL;
        for (uint32_t i = 0; !found && i < (*node)->step.body_count; i++)
            found = graph_find_copy((*node)->step.bodies[i], original);
        if (found)
            return found;
    }
    return NULL;
}

enum visit { NOT_VISITED, BEING_VISITED, VISITED };

/* Appends the node after all that it depends on. */
static bool sort_node(CUgraphNode node, enum visit *visits)
{
    if (visits[node->index] != NOT_VISITED)
        return visits[node->index] == VISITED;
    visits[node->index] = BEING_VISITED;
    ARRAY_FOR_EACH(dependency, &node->dependencies)
        if (!sort_node(*dependency, visits))
            return false;
    for (uint32_t i = 0; i < node->step.body_count; i++)
        if (!graph_sort(node->step.bodies[i]))
            return false;
    visits[node->index] = VISITED;
    ARRAY_PUSH(&node->graph->arena, &node->graph->order, node);
    return true;
}

bool graph_sort(CUgraph graph)
{
    enum visit *visits = ARENA_NEW_ARRAY(&graph->arena, enum visit, graph->nodes.count);
    ARRAY_FOR_EACH(node, &graph->nodes)
        if (!sort_node(*node, visits))
            return false;
    return true;
}

CUresult cuGraphCreate(CUgraph *graph, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    return check_driver() ?: require(!flags) ?: ANSWER(graph, graph_create());
}

CUresult cuGraphClone(CUgraph *clone, CUgraph graph)
{
    HOLD_DRIVER_LOCK;
    return check_clonable(graph) ?: ANSWER(clone, graph_clone(graph));
}

CUresult cuGraphDestroy(CUgraph graph)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_graph(graph) ?: require(!graph->is_body) ?: require_else(!graph->capture, CUDA_ERROR_ILLEGAL_STATE);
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
    CUresult error = check_edges(graph, from, to, edges, count)
                         ?: require(!count || !graph_has(graph, MEMORY_NODES));
    for (size_t i = 0; !error && i < count; i++) {
        error = require(node_list_holds(&to[i]->dependencies, from[i]));
        node_list_remove(&to[i]->dependencies, from[i]);
    }
    return error;
}
