// Graphs that choose and loop.
// RUN: ptxcc -run %s
// RUN: ptxcc -rdc=true %s -o program && ptxrun --jobs=1 ./program
#include "building.h"

typedef cudaGraphConditionalHandle Condition;

__global__ void set_while_below(Condition condition, const int *number, int limit)
{
    cudaGraphSetConditional(condition, *number < limit);
}

static Condition new_condition(cudaGraph_t graph, unsigned value)
{
    Condition condition = 0;
    OK(cudaGraphConditionalHandleCreate(&condition, graph, value, cudaGraphCondAssignDefault));
    return condition;
}

static cudaGraphNodeParams conditional(Condition condition, cudaGraphConditionalNodeType type,
                                       unsigned bodies)
{
    cudaGraphNodeParams description = {cudaGraphNodeTypeConditional};
    description.conditional.handle = condition;
    description.conditional.type = type;
    description.conditional.size = bodies;
    return description;
}

/* Body i appends the digit i + 1, and what follows appends 9. */
static int choose(cudaGraphConditionalNodeType type, unsigned bodies, unsigned value)
{
    int *number = device_zeros(1);
    cudaGraph_t graph = new_graph();
    cudaGraphNodeParams choice = conditional(new_condition(graph, value), type, bodies);
    add_digit(graph, add(graph, NULL, choice), number, 9);
    for (unsigned i = 0; i < bodies; i++)
        add_digit(choice.conditional.phGraph_out[i], NULL, number, i + 1);
    run(instantiate(graph));
    return fetch(number);
}

static void test_loop()
{
    int *number = device_zeros(1);
    cudaGraph_t graph = new_graph();
    Condition again = new_condition(graph, true);
    cudaGraphNodeParams loop = conditional(again, cudaGraphCondTypeWhile, 1);
    add(graph, NULL, loop);

    cudaStream_t stream = new_stream();
    cudaGraph_t body = loop.conditional.phGraph_out[0];
    OK(cudaStreamBeginCaptureToGraph(stream, body, NULL, NULL, 0, cudaStreamCaptureModeGlobal));
    append_digit<<<1, 1, 0, stream>>>(number, 3);
    set_while_below<<<1, 1, 0, stream>>>(again, number, 1000);
    OK(cudaStreamEndCapture(stream, NULL));
    FAILS(InvalidValue,
          cudaStreamBeginCaptureToGraph(stream, NULL, NULL, NULL, 0, cudaStreamCaptureModeGlobal));

    /* The second launch starts from the default again. Both outlive their graph. */
    cudaGraphExec_t executable = instantiate(graph);
    Gate gate(stream);
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphExecDestroy(executable));
    OK(cudaGraphDestroy(graph));
    gate.open();
    CHECK(fetch(number) == 33333);
}

static void test_restrictions()
{
    cudaGraph_t graph = new_graph(), clone;
    Condition condition = new_condition(graph, 1);
    cudaGraphNodeParams choice = conditional(condition, cudaGraphCondTypeWhile, 2);
    cudaGraphNode_t node;
    FAILS(InvalidValue, cudaGraphAddNode(&node, graph, NULL, NULL, 0, &choice));
    FAILS(InvalidValue, cudaGraphConditionalHandleCreate(&condition, graph, 0, 2));
    choice.conditional.size = 1;
    add(graph, NULL, choice);
    FAILS(InvalidValue, cudaGraphClone(&clone, graph));
}

int main()
{
    CHECK(choose(cudaGraphCondTypeIf, 1, 5) == 19 && choose(cudaGraphCondTypeIf, 1, 0) == 9);
    CHECK(choose(cudaGraphCondTypeIf, 2, 0) == 29 && choose(cudaGraphCondTypeWhile, 1, 0) == 9);
    CHECK(choose(cudaGraphCondTypeSwitch, 3, 2) == 39 &&
          choose(cudaGraphCondTypeSwitch, 3, 3) == 9);
    test_loop();
    test_restrictions();
    return verdict();
}
