/* Changes to an executable graph. Its shape is fixed, and only what its nodes do may change. We
 * could allow more than a GPU does, but refuse what the manual says that it refuses. */
#include "runtime/driver/graphs/graph.h"
#include "runtime/driver/memory/memory.h"

typedef CUgraphExecUpdateResultInfo verdict;
#define REFUSAL(reason, node) ((verdict){CU_GRAPH_EXEC_UPDATE_ERROR_##reason, .errorNode = node})

static verdict compare_graphs(CUgraph old, CUgraph new);

static bool fill_may_become(const struct stream_operation *old, const struct stream_operation *new)
{
    const struct box *before = &old->fill.size, *after = &new->fill.size;
    return before->height == after->height &&
           (before->height == 1 ||
            (before->width == after->width && old->fill.to.pitch == new->fill.to.pitch &&
             old->fill.value_size == new->fill.value_size));
}

/* `node` is the one to blame. */
static verdict compare_steps(const struct node_step *old, const struct node_step *new,
                             CUgraphNode node)
{
    if (old->type != new->type)
        return REFUSAL(NODE_TYPE_CHANGED, node);
    if (old->type == CU_GRAPH_NODE_TYPE_KERNEL &&
        old->operation.kernel.launch.is_cooperative != new->operation.kernel.launch.is_cooperative)
        return REFUSAL(ATTRIBUTES_CHANGED, node);
    if (old->type == CU_GRAPH_NODE_TYPE_KERNEL && new->operation.kernel.launches_others &&
        !old->operation.kernel.launches_others)
        return REFUSAL(UNSUPPORTED_FUNCTION_CHANGE, node);
    if ((old->type == CU_GRAPH_NODE_TYPE_MEMSET &&
         !fill_may_become(&old->operation, &new->operation)) ||
        old->choice != new->choice || old->body_count != new->body_count)
        return REFUSAL(PARAMETERS_CHANGED, node);
    verdict outcome = {0};
    for (uint32_t i = 0; !outcome.result && i < new->body_count; i++)
        outcome = compare_graphs(old->bodies[i], new->bodies[i]);
    return outcome;
}

/* Nodes are paired by the order of their making, and edges by the order of theirs. */
static verdict compare_nodes(CUgraphNode old, CUgraphNode new)
{
    verdict outcome = REFUSAL(TOPOLOGY_CHANGED, new);
    const struct edge *old_edge = TAILQ_FIRST(&old->dependencies);
    FOR_EACH_EDGE(edge, new, dependencies) {
        if (!old_edge)
            return REFUSAL(TOPOLOGY_CHANGED, new);
        if (!outcome.errorFromNode && old_edge->from->counterpart != edge->from)
            outcome.errorFromNode = edge->from;
        old_edge = TAILQ_NEXT(old_edge, among_dependencies);
    }
    if (old_edge)
        return REFUSAL(TOPOLOGY_CHANGED, new);
    return outcome.errorFromNode ? outcome : compare_steps(&old->step, &new->step, new);
}

/* Sets each old node's `counterpart`. */
static verdict compare_graphs(CUgraph old, CUgraph new)
{
    if (old->node_count != new->node_count)
        return REFUSAL(TOPOLOGY_CHANGED, NULL);
    CUgraphNode counterpart = TAILQ_FIRST(&new->nodes);
    FOR_EACH_NODE(node, old) {
        node->counterpart = counterpart;
        counterpart = TAILQ_NEXT(counterpart, in_graph);
    }
    FOR_EACH_NODE(node, old) {
        verdict outcome = compare_nodes(node, node->counterpart);
        if (outcome.result)
            return outcome;
    }
    return (verdict){0};
}

/* The nodes stay, so that those of the first graph still name them. */
static void update_graph(CUgraph old, CUgraph new);

static void update_node(CUgraphNode node, const struct node_step *step)
{
    if (!step->body_count) {
        graph_set_step(node, step);
    } else if (step->buffer) {
        step->buffer->holders++;
        buffer_release(node->step.buffer);
        node->step.buffer = step->buffer;
    }
    for (uint32_t i = 0; i < step->body_count; i++)
        update_graph(node->step.bodies[i], step->bodies[i]);
}

static void update_graph(CUgraph old, CUgraph new)
{
    conditions_copy(old, new);
    FOR_EACH_NODE(node, old)
        update_node(node, &node->counterpart->step);
}

CUresult cuGraphExecUpdate(CUgraphExec executable, CUgraph graph, verdict *outcome)
{
    HOLD_DRIVER_LOCK;
    CUresult error = ANSWER(outcome, (verdict){.result = CU_GRAPH_EXEC_UPDATE_ERROR});
    error = error ?: check_executable(executable) ?: check_graph(graph);
    if (error)
        return error;
    *outcome = compare_graphs(executable->graph, graph);
    if (outcome->result)
        return CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE;
    update_graph(executable->graph, graph);
    return CUDA_SUCCESS;
}

/* ---- One node ---- */

/* Replaces a node of the graph that was instantiated by the executable's copy of it. */
static CUresult find_copy(CUgraphExec executable, CUgraphNode *node)
{
    CUresult error = check_executable(executable) ?: check_node(*node);
    return error ?: ANSWER(node, graph_find_copy(executable->graph, *node)) ?: require(*node);
}

static bool is_one_run(const struct node_step *copy)
{
    return copy->operation.kind == OPERATION_COPY && copy->copy.Height == 1 &&
           copy->copy.Depth == 1;
}

CUresult cuGraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                  CUgraphNodeParams *description)
{
    HOLD_DRIVER_LOCK;
    struct node_step step;
    CUresult error = find_copy(executable, &node) ?: step_describe_change(node, description, &step);
    error = error ?: require(!compare_steps(&node->step, &step, node).result);
    if (!error && step.type == CU_GRAPH_NODE_TYPE_MEMCPY)
        error = require(is_one_run(&node->step) && is_one_run(&step));
    if (!error)
        update_node(node, &step);
    return error;
}

static CUresult find_switchable(CUgraphExec executable, CUgraphNode *node)
{
    enum { SWITCHABLE = NODE_TYPE_BIT(KERNEL) | NODE_TYPE_BIT(MEMCPY) | NODE_TYPE_BIT(MEMSET) };
    return find_copy(executable, node) ?: require(SWITCHABLE >> (*node)->step.type & 1);
}

CUresult cuGraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned is_enabled)
{
    HOLD_DRIVER_LOCK;
    CUresult error = find_switchable(executable, &node);
    if (!error)
        node->is_disabled = !is_enabled;
    return error;
}

CUresult cuGraphNodeGetEnabled(CUgraphExec executable, CUgraphNode node, unsigned *is_enabled)
{
    HOLD_DRIVER_LOCK;
    return find_switchable(executable, &node) ?: ANSWER(is_enabled, !node->is_disabled);
}
