// What streams, events and tail launches put in order, and that a parent ends after its children.
// RUN: %S/run-everywhere %s
// RUN: %S/run-everywhere %s --default-stream=per-thread -DPER_THREAD
#include "expect.h"

__global__ void append(int *number, int digit)
{
    *number = *number * 10 + digit;
}

__global__ void append_later(int *number, int digit, bool by_tail)
{
    append<<<1, 1, 0, by_tail ? cudaStreamTailLaunch : cudaStreamFireAndForget>>>(number, digit);
}

// The next in a stream waits for the descendants of the last.
__global__ void in_stream(int *numbers)
{
    cudaStream_t own, streams[3] = {0, cudaStreamPerThread};
    GIVES(Success, cudaStreamCreateWithFlags(&own, cudaStreamNonBlocking));
    streams[2] = own;
    for (int i = 0; i < 3; i++) {
        int *number = &numbers[3 * blockIdx.x + i];
        append_later<<<1, 1, 0, streams[i]>>>(number, 1, false);
        append_later<<<1, 1, 0, streams[i]>>>(number, 2, true);
        append<<<1, 1, 0, streams[i]>>>(number, 3);
    }
    GIVES(Success, cudaStreamDestroy(own));
}

__global__ void between_threads(int *number)
{
    __shared__ cudaStream_t shared;
    if (threadIdx.x == 0)
        cudaStreamCreateWithFlags(&shared, cudaStreamNonBlocking);
    for (int turn = 3; turn > 0; turn--) {
        __syncthreads();
        if (threadIdx.x != 32 * turn)
            continue;
        append<<<1, 1, 0, shared>>>(number, turn);
#ifdef PER_THREAD
        append<<<1, 1, 0, cudaStreamLegacy>>>(number + 1, turn);
#else
        append<<<1, 1>>>(number + 1, turn);
#endif
    }
}

// The number passes back and forth between two streams, and one event serves each time.
__global__ void through_events(int *number)
{
    cudaStream_t streams[2];
    cudaEvent_t event;
    for (cudaStream_t &stream : streams)
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    GIVES(Success, cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    for (int digit = 1; digit <= 5; digit++) {
        GIVES(Success, cudaStreamWaitEvent(streams[digit % 2], event, 0));
        append<<<1, 1, 0, streams[digit % 2]>>>(number, digit);
        GIVES(Success, cudaEventRecord(event, streams[digit % 2]));
    }
    GIVES(Success, cudaEventDestroy(event));
}

// Far more than may be pending at once.
__global__ void iterate(int *count, int left)
{
    ++*count;
    if (left > 1)
        iterate<<<1, 1, 0, cudaStreamTailLaunch>>>(count, left - 1);
}

__global__ void iterate_within(int *count)
{
    iterate<<<1, 1>>>(count, 2100);
    append<<<1, 1>>>(count, 7);
}

__global__ void descend(int *count, int left)
{
    ++*count;
    if (left > 1)
        descend<<<1, 1>>>(count, left - 1);
    LEAVES(Success);
}

int main()
{
    int *numbers = device_zeros(24);
    in_stream<<<8, 1>>>(numbers);
    for (int i = 0; i < 24; i++)
        CHECK(fetch(&numbers[i]) == 123);

    numbers = device_zeros(7);
    between_threads<<<1, 128>>>(numbers);
    CHECK(fetch(&numbers[0]) == 321 && fetch(&numbers[1]) == 321);
    through_events<<<1, 1>>>(&numbers[2]);
    CHECK(fetch(&numbers[2]) == 12345);
    iterate<<<1, 1>>>(&numbers[3], 2100);
    CHECK(fetch(&numbers[3]) == 2100);
    iterate_within<<<1, 1>>>(&numbers[4]);
    CHECK(fetch(&numbers[4]) == 21007);
    descend<<<1, 1>>>(&numbers[5], 100);
    CHECK(fetch(&numbers[5]) == 100);

    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    append_later<<<1, 1, 0, stream>>>(&numbers[6], 1, true);
    append_later<<<1, 1, 0, stream>>>(&numbers[6], 2, false);
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaGraphLaunch(executable, stream));
    OK(cudaStreamSynchronize(stream));
    CHECK(fetch(&numbers[6]) == 1212);

    // A kernel that launches may not replace one that did not, nor be under a condition.
    int *number = &numbers[6], digit = 0;
    void *arguments[] = {&number, &digit};
    cudaGraphNodeParams plain = {cudaGraphNodeTypeKernel},
                        condition = {cudaGraphNodeTypeConditional};
    cudaGraphNodeParams launching = {cudaGraphNodeTypeKernel};
    plain.kernel = {(void *)append, 1, 1, 0, arguments};
    launching.kernel = {(void *)descend, 1, 1, 0, arguments};
    cudaGraphNode_t node;
    OK(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &plain));
    OK(cudaGraphInstantiate(&executable, graph));
    FAILS(InvalidValue, cudaGraphExecNodeSetParams(executable, node, &launching));
    condition.conditional.size = 1;
    OK(cudaGraphConditionalHandleCreate(&condition.conditional.handle, graph));
    OK(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &condition));
    OK(cudaGraphAddNode(&node, condition.conditional.phGraph_out[0], NULL, NULL, 0, &launching));
    FAILS(InvalidValue, cudaGraphInstantiate(&executable, graph));
    OK(cudaGraphDestroy(graph));
    return verdict_of_both();
}
