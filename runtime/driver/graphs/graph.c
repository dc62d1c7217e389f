/* The shape of a graph: its nodes, and the calls that edit and copy it. */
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
    uint64_t seen = error ? 0 : graph_new_mark(graph);
    for (size_t i = 0; !error && i < count; i++) {
        error = require(nodes[i]->mark != seen);
        nodes[i]->mark = seen;
    }
    return error;
}

/* ---- Nodes ---- */

static void release_step(CUgraphNode node)
{
    free((void *)node->step.operation.payload);
    free(node->arguments);
    node->arguments = NULL;
    for (uint32_t i = 0; i < node->step.body_count; i++)
        graph_destroy(node->step.bodies[i]);
    free(node->step.bodies);
    if (node->step.buffer)
        buffer_release(node->step.buffer);
}

void graph_set_step(CUgraphNode node, const struct node_step *step)
{
    struct node_step kept = *step;
    size_t size = step->operation.payload_size;
    void *payload = size ? malloc(size) : NULL;
    kept.bodies = step->body_count ? calloc(step->body_count, sizeof(CUgraph)) : NULL;
    if ((size && !payload) || (step->body_count && !kept.bodies))
        arena_fail();
    kept.operation.payload = payload ? memcpy(payload, step->operation.payload, size) : NULL;
    for (uint32_t i = 0; i < step->body_count; i++) {
        kept.bodies[i] = step->bodies ? graph_clone(step->bodies[i]) : graph_create();
        kept.bodies[i]->parent = node;
        kept.bodies[i]->body_index = i;
    }
    if (step->buffer)
        step->buffer->holders++;
    release_step(node);
    node->step = kept;
}

CUgraphNode graph_add(CUgraph graph, const CUgraphNode *dependencies, size_t count,
                      const struct node_step *step)
{
    CUgraphNode node = object_create(OBJECT_NODE, sizeof *node, NULL);
    node->graph = graph;
    graph_set_step(node, step);
    TAILQ_INIT(&node->dependencies);
    TAILQ_INIT(&node->dependents);
    for (size_t i = 0; i < count; i++)
        edge_add(dependencies[i], node);
    TAILQ_INSERT_TAIL(&graph->nodes, node, in_graph);
    graph->node_count++;
    graph->has_memory_nodes |=
        step->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC || step->type == CU_GRAPH_NODE_TYPE_MEM_FREE;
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
        check_node(node) ?: require(!node->graph->capture && !node->graph->has_memory_nodes);
    if (error)
        return error;
    CUgraph graph = node->graph;
    edges_remove_all(node);
    table_remove(&graph->copies, &node->original, sizeof node->original);
    TAILQ_REMOVE(&graph->nodes, node, in_graph);
    graph->node_count--;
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
    CUgraph graph = object_create(OBJECT_GRAPH, sizeof *graph, NULL);
    TAILQ_INIT(&graph->nodes);
    return graph;
}

CUgraph graph_clone(CUgraph graph)
{
    CUgraph clone = graph_create();
    FOR_EACH_NODE(node, graph) {
        CUgraphNode copy = node->counterpart = graph_add(clone, NULL, 0, &node->step);
        copy->original = node->object.serial;
        copy->is_disabled = node->is_disabled;
        copy->hints = node->hints;
    }
    FOR_EACH_NODE(node, graph)
        FOR_EACH_EDGE(edge, node, dependencies)
            edge_add(edge->from->counterpart, node->counterpart);
    conditions_copy(clone, graph);
    return clone;
}

void graph_destroy(CUgraph graph)
{
    if (graph->capture)
        capture_end(graph->capture);
    ARRAY_FOR_EACH(condition, &graph->conditions)
        buffer_release(condition->buffer);
    FOR_EACH_NODE(node, graph)
        destroy_node(node);
    arena_release(&graph->arena);
    object_retire(&graph->object);
}

bool graph_has(CUgraph graph, unsigned type_bits)
{
    FOR_EACH_NODE(node, graph) {
        const struct node_step *step = &node->step;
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
               ?: require(!graph->has_memory_nodes &&
                          !graph_has(graph, NODE_TYPE_BIT(CONDITIONAL)));
}

static CUgraphNode copy_at_top(CUgraph clone, CUgraphNode original)
{
    if (!clone->copies.count) {
        FOR_EACH_NODE(copy, clone)
            *table_slot(&clone->arena, &clone->copies, &copy->original, sizeof copy->original) =
                copy;
    }
    return table_find(&clone->copies, &original->object.serial, sizeof original->object.serial);
}

/* The copy of a node in a body is in the same body of its parent's copy. */
CUgraphNode graph_find_copy(CUgraph clone, CUgraphNode original)
{
    CUgraphNode copy = copy_at_top(clone, original), parent = original->graph->parent;
    if (copy || !parent || !(parent = graph_find_copy(clone, parent)))
        return copy;
    return copy_at_top(parent->step.bodies[original->graph->body_index], original);
}

/* Appends the node after all that it depends on, by a depth-first search. A chain may be longer
 * than the caller's stack is deep, so the way back is kept in the nodes. */
static bool sort_from(CUgraphNode node, uint64_t entered, uint64_t left)
{
    CUgraph graph = node->graph;
    struct edge *edge = TAILQ_FIRST(&node->dependencies);
    node->mark = entered;
    node->entry = NULL;
    for (;;) {
        if (!edge) {
            node->mark = left;
            ARRAY_PUSH(&graph->arena, &graph->order, node);
            if (!(edge = node->entry))
                return true;
            node = edge->to;
        }
        if (edge->from->mark == entered)
            return false;
        if (edge->from->mark == left) {
            edge = TAILQ_NEXT(edge, among_dependencies);
            continue;
        }
        node = edge->from;
        node->mark = entered;
        node->entry = edge;
        edge = TAILQ_FIRST(&node->dependencies);
    }
}

bool graph_sort(CUgraph graph)
{
    uint64_t entered = graph_new_mark(graph), left = graph_new_mark(graph);
    FOR_EACH_NODE(node, graph) {
        if (node->mark != left && !sort_from(node, entered, left))
            return false;
        for (uint32_t i = 0; i < node->step.body_count; i++)
            if (!graph_sort(node->step.bodies[i]))
                return false;
    }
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
    CUresult error = check_graph(graph) ?: require(!graph->parent) ?: require_else(!graph->capture, CUDA_ERROR_ILLEGAL_STATE);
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
