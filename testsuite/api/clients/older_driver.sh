# shellcheck shell=bash
# On a driver for CUDA 12.0, calls whose signatures have since changed go to their older forms.
mkdir nvidia
gcc -shared -fPIC -I"$SOURCE" "$SOURCE/testsuite/api/clients/mock_driver.c" -o nvidia/libcuda.so.1
cat >program.cu <<'END'
#include <assert.h>
int main()
{
    void *memory = (void *)64;
    cudaStream_t stream = (cudaStream_t)0x50;
    cudaGraph_t graph = (cudaGraph_t)0x60;
    cudaGraphNode_t from = (cudaGraphNode_t)0x70, to = (cudaGraphNode_t)0x80;
    assert(!cudaMemPrefetchAsync(memory, 4, 0, stream));
    assert(!cudaMemAdvise(memory, 4, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId));
    float time;
    assert(!cudaEventElapsedTime(&time, (cudaEvent_t)0x10, (cudaEvent_t)0x20) && time == 1.5f);

    cudaStreamCaptureStatus status;
    unsigned long long id;
    cudaGraph_t captured;
    const cudaGraphNode_t *nodes;
    size_t count;
    assert(!cudaStreamGetCaptureInfo(stream, &status, &id, &captured, &nodes, nullptr, &count));
    assert(status == cudaStreamCaptureStatusActive && id == 7 && count == 3);
    assert(!cudaStreamUpdateCaptureDependencies(stream, &from, nullptr, 1, 1));

    cudaGraphEdgeData edge = {};
    assert(!cudaGraphAddDependencies(graph, &from, &to, &edge, 1));
    assert(!cudaGraphRemoveDependencies(graph, &from, &to, nullptr, 1));
    edge.type = 1;
    assert(cudaGraphAddDependencies(graph, &from, &to, &edge, 1) == cudaErrorCallRequiresNewerDriver);
    assert(!cudaGraphNodeGetDependencies(to, &from, &edge, &count) && from == to && !edge.type);
    assert(!cudaGraphNodeGetDependentNodes(to, &from, nullptr, &count) && count == 1);
    assert(!cudaGraphGetEdges(graph, &from, &to, &edge, &count) && !from && count == 1);
}
END
cat >expected <<'END'
mock: context of device 0
prefetch 64 4 0 0x50
advise 64 4 3 -1
time 0x10 0x20
capture 0x50
update 0x50 0x70 1 1
cuGraphAddDependencies 0x60 0x70 0x80 1
cuGraphRemoveDependencies 0x60 0x70 0x80 1
cuGraphNodeGetDependencies 0x80
cuGraphNodeGetDependentNodes 0x80
edges 0x60
END
ptxcc program.cu -o program
for first in '' "$BUILD/lib/ptxcc/lib64:"; do
    LD_LIBRARY_PATH=$first$PWD/nvidia MOCK_DEVICES=x PTXCC_DEVICE=gpu ./program | diff expected -
done
