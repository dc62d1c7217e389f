// The spellings that CUDA 13 removed, and that courses still use. nvcc 13 cannot build this.
// RUN: ptxcc -run %s
#include "expect.h"

__global__ void give_up()
{
    __trap();
}

static void test_forms_without_edge_data()
{
    cudaGraph_t graph;
    cudaGraphNode_t first, second;
    cudaGraphNodeParams empty = {cudaGraphNodeTypeEmpty};
    size_t before = 0, after = 1;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddNode(&first, graph, NULL, 0, &empty));
    OK(cudaGraphAddNode(&second, graph, &first, 1, &empty));
    OK(cudaGraphNodeGetDependentNodes(first, NULL, &before));
    OK(cudaGraphRemoveDependencies(graph, &first, &second, 1));
    OK(cudaGraphNodeGetDependencies(second, NULL, &after));
    CHECK(before == 1 && after == 0);

    cudaStream_t stream = new_stream();
    cudaStreamCaptureStatus status;
    const cudaGraphNode_t *frontier;
    OK(cudaStreamBeginCaptureToGraph(stream, graph, NULL, NULL, 0, cudaStreamCaptureModeGlobal));
    OK(cudaStreamUpdateCaptureDependencies(stream, &second, 1, cudaStreamSetCaptureDependencies));
    OK(cudaStreamGetCaptureInfo_v2(stream, &status, NULL, NULL, &frontier, &after));
    CHECK(after == 1 && frontier[0] == second);
    OK(cudaStreamEndCapture(stream, &graph));

    cudaFuncCache preference;
    OK(cudaThreadGetCacheConfig(&preference));
    FAILS(InvalidValue, cudaThreadGetCacheConfig(NULL));
}

int main()
{
    test_forms_without_edge_data();
    size_t size = 0;
    OK(cudaThreadSetLimit(cudaLimitStackSize, 2048));
    OK(cudaThreadGetLimit(&size, cudaLimitStackSize));
    CHECK(size == 2048);
    FAILS(InvalidValue, cudaThreadSetLimit(cudaLimitStackSize, too_much));
    FAILS(InvalidValue, cudaThreadGetLimit(NULL, cudaLimitStackSize));
    OK(cudaThreadSetCacheConfig(cudaFuncCachePreferL1));
    FAILS(InvalidValue, cudaThreadSetCacheConfig((cudaFuncCache)9));

    cudaDeviceProp has;
    OK(cudaGetDeviceProperties(&has, 0));
    CHECK(has.clockRate > 0 && has.memoryClockRate > 0 && has.deviceOverlap);
    CHECK(has.computeMode == cudaComputeModeDefault && has.kernelExecTimeoutEnabled <= 1);

    int *number = NULL;
    OK(cudaMallocManaged(&number, sizeof *number));
    *number = 1;
    OK(cudaMemAdvise(number, 4, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId));
    OK(cudaMemPrefetchAsync(number, 4, 0));
    FAILS(InvalidDevice, cudaMemPrefetchAsync(number, 4, no_device));

    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    append_digit<<<1, 1, 0, stream>>>(number, 2);
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, graph, NULL, NULL, 0));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaThreadSynchronize());
    CHECK(*number == 12);

    give_up<<<1, 1>>>();
    FAILS(LaunchFailure, cudaThreadSynchronize());
    OK(cudaThreadExit());
    return verdict();
}
