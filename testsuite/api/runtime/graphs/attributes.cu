// The attributes of kernel nodes.
// RUN: ptxcc -run %s
#include "../expect.h"

#include <cooperative_groups.h>

__global__ void count_after_all(int *counts)
{
    atomicAdd(counts, 1);
    cooperative_groups::this_grid().sync();
    atomicAdd(counts + 1, counts[0]);
}

static cudaGraphNode_t add_node(cudaGraph_t graph, unsigned blocks, int *counts)
{
    void *arguments[] = {&counts};
    cudaKernelNodeParams launch = {(void *)count_after_all, blocks, 1, 0, arguments, NULL};
    cudaGraphNode_t node = NULL;
    OK(cudaGraphAddKernelNode(&node, graph, NULL, 0, &launch));
    return node;
}

int main()
{
    int *counts = device_zeros(2);
    cudaGraph_t graph, clone;
    OK(cudaGraphCreate(&graph, 0));
    cudaGraphNode_t node = add_node(graph, 4, counts), copy, empty;
    cudaKernelNodeAttrValue value = {};
    value.priority = -1;
    OK(cudaGraphKernelNodeSetAttribute(node, cudaKernelNodeAttributePriority, &value));
    value.cooperative = 1;
    OK(cudaGraphKernelNodeSetAttribute(node, cudaKernelNodeAttributeCooperative, &value));

    cudaGraphExec_t executable;
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, 0));
    CHECK(fetch(counts + 1) == 16);

    OK(cudaGraphClone(&clone, graph));
    OK(cudaGraphNodeFindInClone(&copy, node, clone));
    node = add_node(graph, 2, counts);
    OK(cudaGraphKernelNodeCopyAttributes(node, copy));
    OK(cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributePriority, &value));
    CHECK(value.priority == -1);
    OK(cudaGraphKernelNodeGetAttribute(node, cudaKernelNodeAttributeCooperative, &value));
    CHECK(value.cooperative == 1);

    node = add_node(graph, 1 << 20, counts);
    OK(cudaGraphAddEmptyNode(&empty, graph, NULL, 0));
    FAILS(CooperativeLaunchTooLarge,
          cudaGraphKernelNodeSetAttribute(node, cudaKernelNodeAttributeCooperative, &value));
    FAILS(InvalidValue, cudaGraphKernelNodeGetAttribute(node, cudaLaunchAttributeIgnore, &value));
    FAILS(InvalidValue, cudaGraphKernelNodeCopyAttributes(empty, copy));
    return verdict();
}
