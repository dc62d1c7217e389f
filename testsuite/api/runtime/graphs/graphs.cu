// Graphs that are built node by node.
// RUN: ptxcc -run %s
// RUN: grep 'node0 -> node1' graph.dot
#include "../expect.h"

/* The parameters of a node that appends a digit. */
struct Append : cudaKernelNodeParams {
    int *number, digit;
    void *arguments[2];

    Append(int *target, int value) : cudaKernelNodeParams(), number(target), digit(value)
    {
        arguments[0] = &number;
        arguments[1] = &digit;
        func = (void *)append_digit;
        gridDim = blockDim = 1;
        kernelParams = arguments;
    }
};

static cudaGraph_t new_graph()
{
    cudaGraph_t graph = NULL;
    OK(cudaGraphCreate(&graph, 0));
    return graph;
}

static cudaGraphNode_t add_append(cudaGraph_t graph, int *number, int digit,
                                  cudaGraphNode_t after = NULL)
{
    cudaGraphNode_t node = NULL;
    Append launch(number, digit);
    OK(cudaGraphAddKernelNode(&node, graph, &after, after != NULL, &launch));
    return node;
}

static int result_of(cudaGraphExec_t executable, int *number)
{
    OK(cudaMemset(number, 0, sizeof *number));
    OK(cudaGraphLaunch(executable, 0));
    return fetch(number);
}

static int result_of(cudaGraph_t graph, int *number)
{
    cudaGraphExec_t executable = NULL;
    OK(cudaGraphInstantiate(&executable, graph, 0));
    int result = result_of(executable, number);
    OK(cudaGraphExecDestroy(executable));
    return result;
}

static void negate(void *number)
{
    *(int *)number *= -1;
}

static void test_kinds_of_node()
{
    int *number = device_zeros(1), *pinned = NULL;
    OK(cudaMallocHost(&pinned, sizeof *pinned));
    cudaGraph_t graph = new_graph(), child = new_graph();
    cudaEvent_t event = new_event(), dead = dead_event();
    add_append(child, number, 3, add_append(child, number, 2));

    cudaMemsetParams fill = {number, 0, 1, 4, 1, 1};
    cudaHostNodeParams call = {negate, pinned};
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(number, 4, 4, 1);
    copy.dstPtr = make_cudaPitchedPtr(pinned, 4, 4, 1);
    copy.extent = make_cudaExtent(4, 1, 1);
    copy.kind = cudaMemcpyDeviceToHost;

    cudaGraphNode_t nodes[8], node;
    OK(cudaGraphAddMemsetNode(&nodes[0], graph, NULL, 0, &fill));
    OK(cudaGraphAddChildGraphNode(&nodes[1], graph, &nodes[0], 1, child));
    OK(cudaGraphAddEventRecordNode(&nodes[2], graph, &nodes[1], 1, event));
    OK(cudaGraphAddEventWaitNode(&nodes[3], graph, &nodes[2], 1, event));
    OK(cudaGraphAddMemcpyNode(&nodes[4], graph, &nodes[3], 1, &copy));
    OK(cudaGraphAddHostNode(&nodes[5], graph, &nodes[4], 1, &call));
    OK(cudaGraphAddEmptyNode(&nodes[6], graph, &nodes[4], 2));
    OK(cudaGraphAddMemcpyNode1D(&nodes[7], graph, &nodes[6], 1, number, pinned, 4,
                                cudaMemcpyHostToDevice));
    OK(cudaGraphDestroy(child)); /* the node has a copy */
    CHECK(result_of(graph, number) == -123);

    cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
    OK(cudaGraphNodeGetType(nodes[5], &type));
    CHECK(type == cudaGraphNodeTypeHost);
    OK(cudaGraphDebugDotPrint(graph, "graph.dot", 0));

    Append launch(number, 1);
    launch.func = (void *)negate;
    fill.elementSize = 3;
    FAILS(InvalidDeviceFunction, cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch));
    FAILS(InvalidValue, cudaGraphAddMemsetNode(&node, graph, NULL, 0, &fill));
    FAILS(InvalidValue, cudaGraphAddChildGraphNode(&node, graph, NULL, 0, child));
    FAILS(InvalidValue, cudaGraphAddEventRecordNode(&node, graph, NULL, 0, dead));
    FAILS(InvalidValue, cudaGraphAddEventWaitNode(&node, graph, NULL, 0, dead));
    FAILS(InvalidValue, cudaGraphAddMemcpyNode(&node, graph, NULL, 0, NULL));
    FAILS(InvalidValue, cudaGraphAddHostNode(&node, graph, NULL, 0, NULL));
    FAILS(InvalidValue, cudaGraphAddEmptyNode(&node, new_graph(), nodes, 1));
    FAILS(InvalidValue,
          cudaGraphAddMemcpyNode1D(&node, graph, NULL, 0, number, pinned, 5, cudaMemcpyDefault));
    FAILS(InvalidValue, cudaGraphNodeGetType(NULL, &type));
    FAILS(OperatingSystem, cudaGraphDebugDotPrint(graph, "no/such/folder", 0));
    FAILS(InvalidValue, cudaGraphCreate(&graph, 1));
    FAILS(InvalidValue, cudaGraphDestroy(child));
}

static void test_edges()
{
    int *number = device_zeros(1);
    cudaGraph_t graph = new_graph(), clone = NULL;
    cudaGraphNode_t one = add_append(graph, number, 1), two = add_append(graph, number, 2);
    cudaGraphNode_t listed[3], head, copy;
    size_t count = 0;
    OK(cudaGraphAddDependencies(graph, &two, &one, NULL, 1));
    CHECK(result_of(graph, number) == 21);
    OK(cudaGraphGetNodes(graph, NULL, &count));
    CHECK(count == 2);
    count = 3;
    OK(cudaGraphGetRootNodes(graph, listed, &count));
    CHECK(count == 1 && listed[0] == two && !listed[2]);
    OK(cudaGraphGetEdges(graph, listed, &head, NULL, &count));
    CHECK(count == 1 && listed[0] == two && head == one);

    OK(cudaGraphClone(&clone, graph));
    OK(cudaGraphNodeFindInClone(&copy, two, clone));
    OK(cudaGraphDestroyNode(copy));
    CHECK(result_of(clone, number) == 1);

    cudaGraphExec_t executable;
    OK(cudaGraphAddDependencies(graph, &one, &two, NULL, 1));
    FAILS(InvalidValue, cudaGraphInstantiate(&executable, graph, 0)); /* a cycle */
    OK(cudaGraphRemoveDependencies(graph, &two, &one, NULL, 1));
    CHECK(result_of(graph, number) == 12);

    FAILS(InvalidValue, cudaGraphAddDependencies(graph, &one, &two, NULL, 1));
    FAILS(InvalidValue, cudaGraphRemoveDependencies(graph, &two, &one, NULL, 1));
    FAILS(InvalidValue, cudaGraphGetNodes(graph, NULL, NULL));
    FAILS(InvalidValue, cudaGraphGetRootNodes(NULL, NULL, &count));
    FAILS(InvalidValue, cudaGraphGetEdges(graph, listed, NULL, NULL, &count));
    FAILS(InvalidValue, cudaGraphClone(&clone, NULL));
    FAILS(InvalidValue, cudaGraphNodeFindInClone(&copy, two, clone));
    FAILS(InvalidValue, cudaGraphDestroyNode(NULL));
}

static void test_updates()
{
    int *number = device_zeros(1);
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t node = add_append(graph, number, 1), empty;
    cudaGraphExec_t executable = NULL;
    cudaGraphExecUpdateResultInfo outcome;
    OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    OK(cudaGraphUpload(executable, 0));

    Append two(number, 2), three(number, 3);
    cudaKernelNodeParams found;
    OK(cudaGraphKernelNodeSetParams(node, &two));
    OK(cudaGraphKernelNodeGetParams(node, &found));
    CHECK(found.func == two.func && *(int *)found.kernelParams[1] == 2);
    CHECK(result_of(executable, number) == 1);
    OK(cudaGraphExecUpdate(executable, graph, &outcome));
    CHECK(result_of(executable, number) == 2);
    OK(cudaGraphExecKernelNodeSetParams(executable, node, &three));
    CHECK(result_of(executable, number) == 3);

    OK(cudaGraphAddEmptyNode(&empty, graph, NULL, 0));
    FAILS(GraphExecUpdateFailure, cudaGraphExecUpdate(executable, graph, &outcome));
    CHECK(outcome.result == cudaGraphExecUpdateErrorTopologyChanged);
    FAILS(InvalidValue, cudaGraphKernelNodeSetParams(empty, &two));
    FAILS(InvalidValue, cudaGraphKernelNodeGetParams(empty, &found));
    FAILS(InvalidValue, cudaGraphExecKernelNodeSetParams(executable, empty, &two));
    FAILS(InvalidValue, cudaGraphInstantiateWithFlags(&executable, NULL, 0));
    FAILS(InvalidValue, cudaGraphUpload(NULL, 0));
    FAILS(InvalidValue, cudaGraphLaunch(NULL, 0));
    FAILS(InvalidValue, cudaGraphExecDestroy(NULL));
}

int main()
{
    test_kinds_of_node();
    test_edges();
    test_updates();
    return verdict();
}
