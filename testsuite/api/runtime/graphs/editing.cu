// Asking what a node does, and changing it, before and after its graph is instantiated.
// RUN: ptxcc -run %s
#include "building.h"

const cudaMemcpyKind in = cudaMemcpyHostToDevice, out = cudaMemcpyDeviceToHost;
__device__ int pair[2];

static void test_kernels()
{
    int *number = device_zeros(1), digit = 7;
    void *arguments[] = {&number, &digit};
    cudaGraphNodeParams seven = launch_of((void *)append_digit, arguments),
                        empty = {cudaGraphNodeTypeEmpty};
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t first = add_digit(graph, NULL, number, 1),
                    second = add_digit(graph, first, number, 2), last = add(graph, second, empty);
    OK(cudaGraphNodeSetParams(first, &seven));
    cudaGraphExec_t executable = instantiate(graph, cudaGraphInstantiateFlagUseNodePriority);
    run(executable);
    OK(cudaGraphExecNodeSetParams(executable, second, &seven));
    run(executable);
    OK(cudaGraphNodeSetEnabled(executable, first, false));
    run(executable);
    cudaGraphExecUpdateResultInfo outcome;
    OK(cudaGraphExecUpdate(executable, graph, &outcome));
    run(executable);
    CHECK(fetch(number) == 727772);

    unsigned is_enabled = true;
    unsigned long long flags = 0;
    OK(cudaGraphNodeGetEnabled(executable, first, &is_enabled));
    OK(cudaGraphExecGetFlags(executable, &flags));
    CHECK(!is_enabled && flags == cudaGraphInstantiateFlagUseNodePriority);
    FAILS(InvalidValue, cudaGraphExecGetFlags(NULL, &flags));
    FAILS(InvalidValue, cudaGraphNodeSetEnabled(executable, last, false));
    FAILS(InvalidValue, cudaGraphNodeGetEnabled(executable, last, &is_enabled));
    FAILS(InvalidValue, cudaGraphNodeSetParams(last, &seven));
    FAILS(InvalidValue, cudaGraphExecNodeSetParams(executable, first, &empty));
    FAILS(InvalidValue, cudaGraphAddNode(&last, graph, NULL, NULL, 0, NULL));
    FAILS(InvalidValue, cudaGraphExecUpdate(executable, NULL, &outcome));
    CHECK(outcome.result == cudaGraphExecUpdateError);

    cudaGraphNode_t found[2];
    size_t count = 2;
    OK(cudaGraphNodeGetDependencies(second, found, NULL, &count));
    CHECK(count == 1 && found[0] == first && !found[1]);
    OK(cudaGraphNodeGetDependentNodes(second, found, NULL, &count));
    CHECK(count == 1 && found[0] == last);
    FAILS(InvalidValue, cudaGraphNodeGetDependencies(second, found, NULL, NULL));
    FAILS(InvalidValue, cudaGraphNodeGetDependentNodes(NULL, found, NULL, &count));
}

static void test_copies()
{
    static int values[] = {3, 4, 5}, result;
    int *cells = NULL;
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t up, down;
    OK(cudaGetSymbolAddress((void **)&cells, pair));
    OK(cudaGraphAddMemcpyNodeToSymbol(&up, graph, NULL, 0, pair, &values[0], 4, 4, in));
    OK(cudaGraphAddMemcpyNodeFromSymbol(&down, graph, &up, 1, &result, pair, 4, 4, out));
    cudaGraphExec_t executable = instantiate(graph);
    run(executable);
    CHECK(result == 3);
    OK(cudaGraphExecMemcpyNodeSetParams1D(executable, up, cells + 1, &values[1], 4, in));
    run(executable);
    CHECK(result == 4);

    cudaMemcpy3DParms copy = {};
    OK(cudaGraphMemcpyNodeSetParams1D(up, cells + 1, &values[2], 4, in));
    OK(cudaGraphMemcpyNodeGetParams(up, &copy));
    CHECK(copy.srcPtr.ptr == &values[2] && copy.dstPtr.ptr == cells + 1 && copy.kind == in);
    OK(cudaGraphExecMemcpyNodeSetParams(executable, up, &copy));
    run(executable);
    CHECK(result == 5);

    copy.extent = make_cudaExtent(2, 2, 1);
    copy.dstPtr.pitch = 2;
    OK(cudaGraphMemcpyNodeSetParams(up, &copy));
    FAILS(InvalidValue, cudaGraphExecMemcpyNodeSetParams(executable, up, &copy));
    FAILS(InvalidValue, cudaGraphExecMemcpyNodeSetParams1D(executable, up, cells, values, 0, in));
    FAILS(InvalidValue, cudaGraphMemcpyNodeSetParams(up, NULL));
    FAILS(InvalidValue, cudaGraphMemcpyNodeSetParams1D(up, NULL, values, 4, in));
    FAILS(InvalidValue, cudaGraphMemcpyNodeGetParams(NULL, &copy));
    FAILS(InvalidValue,
          cudaGraphAddMemcpyNodeToSymbol(&up, graph, NULL, 0, pair, values, 8, 4, in));
    FAILS(InvalidSymbol,
          cudaGraphAddMemcpyNodeFromSymbol(&up, graph, NULL, 0, &result, values, 4, 0, out));
}

static void test_fills()
{
    int *cells = device_zeros(4);
    cudaGraphNodeParams description = {cudaGraphNodeTypeMemset};
    description.memset.dst = cells;
    description.memset.value = 1;
    description.memset.elementSize = 4;
    description.memset.width = description.memset.height = 1;
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t node = add(graph, NULL, description);
    cudaGraphExec_t executable = instantiate(graph);

    cudaMemsetParams fill = {};
    OK(cudaGraphMemsetNodeGetParams(node, &fill));
    CHECK(fill.dst == cells && fill.value == 1 && fill.elementSize == 4 && fill.width == 1);
    fill.value = 9;
    OK(cudaGraphExecMemsetNodeSetParams(executable, node, &fill));
    run(executable);
    CHECK(fetch(cells) == 9);

    cudaGraphExecUpdateResultInfo outcome;
    fill.height = 2;
    fill.pitch = 8;
    OK(cudaGraphMemsetNodeSetParams(node, &fill));
    FAILS(InvalidValue, cudaGraphExecMemsetNodeSetParams(executable, node, &fill));
    FAILS(GraphExecUpdateFailure, cudaGraphExecUpdate(executable, graph, &outcome));
    CHECK(outcome.result == cudaGraphExecUpdateErrorParametersChanged && outcome.errorNode == node);
    FAILS(InvalidValue, cudaGraphMemsetNodeSetParams(node, NULL));
    FAILS(InvalidValue, cudaGraphMemsetNodeGetParams(node, NULL));
}

static void increment(void *counter)
{
    ++*(int *)counter;
}

static void test_calls()
{
    int counters[3] = {};
    cudaHostNodeParams call = {increment, &counters[0]};
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t node;
    OK(cudaGraphAddHostNode(&node, graph, NULL, 0, &call));
    call.userData = &counters[1];
    OK(cudaGraphHostNodeSetParams(node, &call));
    cudaGraphExec_t executable = instantiate(graph);
    run(executable);
    call.userData = &counters[2];
    OK(cudaGraphExecHostNodeSetParams(executable, node, &call));
    run(executable);
    OK(cudaGraphHostNodeGetParams(node, &call));
    CHECK(!counters[0] && counters[1] == 1 && counters[2] == 1 && call.userData == &counters[1]);

    call.fn = NULL;
    FAILS(InvalidValue, cudaGraphHostNodeSetParams(node, &call));
    FAILS(InvalidValue, cudaGraphExecHostNodeSetParams(executable, node, &call));
    FAILS(InvalidValue, cudaGraphHostNodeGetParams(NULL, &call));
}

static void test_children()
{
    int *number = device_zeros(1);
    cudaGraph_t parent = new_graph(), other = new_graph(), embedded = NULL;
    cudaGraphNode_t node;
    OK(cudaGraphAddChildGraphNode(&node, parent, NULL, 0, new_graph()));
    OK(cudaGraphChildGraphNodeGetGraph(node, &embedded));
    cudaGraphNode_t inner = add_digit(embedded, NULL, number, 1);
    cudaGraphExec_t executable = instantiate(parent);
    run(executable);
    cudaGraphNode_t two = add_digit(other, NULL, number, 2);
    OK(cudaGraphExecChildGraphNodeSetParams(executable, node, other));
    run(executable);
    CHECK(fetch(number) == 12);

    add_digit(other, two, number, 3);
    FAILS(InvalidValue, cudaGraphExecChildGraphNodeSetParams(executable, node, other));
    FAILS(InvalidValue, cudaGraphChildGraphNodeGetGraph(inner, &embedded));
}

int main()
{
    test_kernels();
    test_copies();
    test_fills();
    test_calls();
    test_children();
    return verdict();
}
