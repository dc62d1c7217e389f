// Graphs and captures so wide that their edges are found through tables.
// RUN: ptxcc -run %s
#include "../expect.h"

enum { WIDTH = 40 };

static size_t edge_count(cudaGraph_t graph)
{
    size_t count;
    OK(cudaGraphGetEdges(graph, NULL, NULL, NULL, &count));
    return count;
}

static void every_node_to_every_node()
{
    cudaGraph_t graph, clone;
    cudaGraphNode_t upper[WIDTH], lower[WIDTH], copy, found[WIDTH];
    OK(cudaGraphCreate(&graph, 0));
    for (int i = 0; i < WIDTH; i++)
        OK(cudaGraphAddEmptyNode(&upper[i], graph, NULL, 0));
    for (int i = 0; i < WIDTH; i++)
        OK(cudaGraphAddEmptyNode(&lower[i], graph, upper, WIDTH));
    FAILS(InvalidValue, cudaGraphAddDependencies(graph, &upper[30], &lower[30], NULL, 1));
    OK(cudaGraphRemoveDependencies(graph, &upper[30], &lower[30], NULL, 1));
    FAILS(InvalidValue, cudaGraphRemoveDependencies(graph, &upper[30], &lower[30], NULL, 1));
    OK(cudaGraphAddDependencies(graph, &upper[30], &lower[30], NULL, 1));
    FAILS(InvalidValue, cudaGraphAddDependencies(graph, &upper[30], &lower[30], NULL, 1));
    OK(cudaGraphDestroyNode(upper[20]));
    CHECK(edge_count(graph) == (WIDTH - 1) * WIDTH);

    size_t count = WIDTH;
    OK(cudaGraphNodeGetDependencies(lower[30], found, NULL, &count));
    CHECK(count == WIDTH - 1 && found[20] == upper[21] && found[WIDTH - 2] == upper[30]);

    OK(cudaGraphClone(&clone, graph));
    OK(cudaGraphNodeFindInClone(&copy, lower[5], clone));
    OK(cudaGraphDestroyNode(copy));
    FAILS(InvalidValue, cudaGraphNodeFindInClone(&copy, lower[5], clone));
    CHECK(edge_count(clone) == (WIDTH - 1) * (WIDTH - 1));
}

__global__ void add(int *sum)
{
    atomicAdd(sum, 1);
}

// Each branch is joined twice, and an event is recorded while the joins are half done.
static void fork_and_join()
{
    int *sum = device_zeros(2);
    cudaStream_t origin = new_stream(), side = new_stream();
    cudaEvent_t fork = new_event(), half = new_event(), joins[WIDTH];
    OK(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
    OK(cudaEventRecord(fork, origin));
    for (int i = 0; i < WIDTH; i++) {
        cudaStream_t branch = new_stream();
        OK(cudaStreamWaitEvent(branch, fork));
        add<<<1, 1, 0, branch>>>(sum);
        OK(cudaEventRecord(joins[i] = new_event(), branch));
        OK(cudaStreamDestroy(branch));
    }
    for (int i = 0; i < 2 * WIDTH; i++) {
        OK(cudaStreamWaitEvent(origin, joins[i % WIDTH]));
        if (i + 1 == WIDTH / 2)
            OK(cudaEventRecord(half, origin));
    }
    append_digit<<<1, 1, 0, origin>>>(sum, 7);
    OK(cudaStreamWaitEvent(side, half));
    add<<<1, 1, 0, side>>>(sum + 1);
    OK(cudaEventRecord(half, side));
    OK(cudaStreamWaitEvent(origin, half));

    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamEndCapture(origin, &graph));
    CHECK(edge_count(graph) == WIDTH + WIDTH / 2);
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, origin));
    CHECK(fetch(sum) == 10 * WIDTH + 7);
}

int main()
{
    every_node_to_every_node();
    fork_and_join();
    return verdict();
}
