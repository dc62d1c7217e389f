// Graphs that allocate and free.
// RUN: ptxcc -run %s
#include "building.h"

const size_t size = 1 << 20;

static cudaMemAllocNodeParams request()
{
    cudaMemAllocNodeParams allocation = {};
    allocation.poolProps.allocType = cudaMemAllocationTypePinned;
    allocation.poolProps.location.type = cudaMemLocationTypeDevice;
    allocation.bytesize = size;
    return allocation;
}

/* Allocates a number, and makes it 4. */
static cudaGraph_t allocating_graph(int **number, cudaGraphNode_t *last)
{
    cudaGraph_t graph = new_graph();
    cudaMemAllocNodeParams allocation = request();
    cudaGraphNode_t first;
    OK(cudaGraphAddMemAllocNode(&first, graph, NULL, 0, &allocation));
    *number = (int *)allocation.dptr;
    cudaMemsetParams fill = {*number, 0, 4, 4, 1, 1};
    OK(cudaGraphAddMemsetNode(last, graph, &first, 1, &fill));
    return graph;
}

static unsigned long long account(cudaGraphMemAttributeType which)
{
    unsigned long long value = -1;
    OK(cudaDeviceGetGraphMemAttribute(0, which, &value));
    return value;
}

static void test_each_way_of_freeing()
{
    int *number;
    cudaGraphNode_t node;
    cudaGraph_t graph = allocating_graph(&number, &node), freeing = new_graph();
    cudaGraphExec_t executable = instantiate(graph);
    OK(cudaGraphDestroy(graph));
    run(executable);
    FAILS(InvalidValue, cudaGraphLaunch(executable, 0));
    OK(cudaFree(number));
    FAILS(InvalidValue, cudaFree(number));
    run(executable);
    OK(cudaFreeAsync(number, 0));
    run(executable);

    OK(cudaGraphAddMemFreeNode(&node, freeing, NULL, 0, number));
    FAILS(InvalidValue, cudaGraphAddMemFreeNode(&node, freeing, NULL, 0, number));
    cudaGraphExec_t freer = instantiate(freeing);
    run(freer);
    run(executable);
    CHECK(account(cudaGraphMemAttrUsedMemCurrent) >= size);

    /* The memory outlasts every graph that names it. */
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphExecDestroy(freer));
    OK(cudaGraphDestroy(freeing));
    CHECK(fetch(number) == 4);
    OK(cudaFree(number));
}

static void test_accounts()
{
    unsigned long long zero = 0;
    OK(cudaDeviceGraphMemTrim(0));
    CHECK(account(cudaGraphMemAttrReservedMemCurrent) == 0);
    CHECK(account(cudaGraphMemAttrUsedMemHigh) >= size);
    OK(cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemHigh, &zero));
    CHECK(account(cudaGraphMemAttrUsedMemHigh) == 0);
    FAILS(InvalidValue, cudaDeviceSetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &zero));
    FAILS(InvalidDevice,
          cudaDeviceGetGraphMemAttribute(no_device, cudaGraphMemAttrUsedMemHigh, &zero));
    FAILS(InvalidDevice, cudaDeviceGraphMemTrim(no_device));
}

static void test_relaunching()
{
    int *number;
    cudaGraphNode_t last, node;
    cudaGraphExec_t executable =
        instantiate(allocating_graph(&number, &last), cudaGraphInstantiateFlagAutoFreeOnLaunch);
    run(executable);
    run(executable);
    OK(cudaFree(number));

    cudaGraph_t graph = allocating_graph(&number, &last);
    OK(cudaGraphAddMemFreeNode(&node, graph, &last, 1, number));
    executable = instantiate(graph);
    run(executable);
    run(executable);
    FAILS(InvalidValue, cudaGraphAddMemFreeNode(&node, new_graph(), NULL, 0, number));

    cudaStream_t stream = new_stream();
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMallocAsync(&number, 4, stream));
    OK(cudaMemsetAsync(number, 0, 4, stream));
    append_digit<<<1, 1, 0, stream>>>(number, 6);
    OK(cudaStreamEndCapture(stream, &graph));
    executable = instantiate(graph);
    for (int i = 0; i < 2; i++) {
        run(executable);
        CHECK(fetch(number) == 6);
        OK(cudaFree(number));
    }
}

static void test_restrictions()
{
    int *number;
    cudaGraphNode_t last, node;
    cudaGraph_t graph = allocating_graph(&number, &last), clone;
    cudaGraphExec_t second;
    cudaMemAllocNodeParams untyped = {};
    instantiate(graph);
    FAILS(InvalidValue, cudaGraphInstantiate(&second, graph));
    FAILS(InvalidValue, cudaGraphClone(&clone, graph));
    FAILS(InvalidValue, cudaGraphDestroyNode(last));
    FAILS(InvalidValue, cudaGraphAddChildGraphNode(&node, new_graph(), NULL, 0, graph));
    FAILS(InvalidValue, cudaGraphAddMemFreeNode(&node, graph, NULL, 0, device_zeros(1)));
    FAILS(InvalidValue, cudaGraphAddMemAllocNode(&node, graph, NULL, 0, &untyped));
}

int main()
{
    test_each_way_of_freeing();
    test_accounts();
    test_relaunching();
    test_restrictions();
    return verdict();
}
