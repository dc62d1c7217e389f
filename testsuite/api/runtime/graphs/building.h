/* Short ways to build and run the graphs of a test. */
#ifndef TESTSUITE_API_RUNTIME_GRAPHS_BUILDING_H
#define TESTSUITE_API_RUNTIME_GRAPHS_BUILDING_H

#include "../expect.h"

inline cudaGraph_t new_graph()
{
    cudaGraph_t graph = NULL;
    OK(cudaGraphCreate(&graph, 0));
    return graph;
}

inline cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned long long flags = 0)
{
    cudaGraphExec_t executable = NULL;
    OK(cudaGraphInstantiate(&executable, graph, flags));
    return executable;
}

inline void run(cudaGraphExec_t executable)
{
    OK(cudaGraphLaunch(executable, 0));
    OK(cudaDeviceSynchronize());
}

inline cudaGraphNode_t add(cudaGraph_t graph, cudaGraphNode_t after,
                           cudaGraphNodeParams &description)
{
    cudaGraphNode_t node = NULL;
    OK(cudaGraphAddNode(&node, graph, &after, NULL, after != NULL, &description));
    return node;
}

/* A launch of one thread. */
inline cudaGraphNodeParams launch_of(void *kernel, void **arguments)
{
    cudaGraphNodeParams description = {cudaGraphNodeTypeKernel};
    description.kernel.func = kernel;
    description.kernel.gridDim = description.kernel.blockDim = dim3(1);
    description.kernel.kernelParams = arguments;
    return description;
}

inline cudaGraphNode_t add_digit(cudaGraph_t graph, cudaGraphNode_t after, int *number, int digit)
{
    void *arguments[] = {&number, &digit};
    cudaGraphNodeParams description = launch_of((void *)append_digit, arguments);
    return add(graph, after, description);
}

#endif
