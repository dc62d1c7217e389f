// Graphs that are captured from streams, and what invalidates a capture.
// RUN: ptxcc -run %s
#include "../expect.h"

#include <pthread.h>

static cudaStreamCaptureStatus status_of(cudaStream_t stream)
{
    cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
    OK(cudaStreamIsCapturing(stream, &status));
    return status;
}

static cudaStream_t capturing_stream()
{
    cudaStream_t stream = new_stream();
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    return stream;
}

static void end_and_launch(cudaStream_t stream, int times)
{
    cudaGraph_t graph = NULL;
    cudaGraphExec_t executable = NULL;
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, graph, 0));
    while (times--)
        OK(cudaGraphLaunch(executable, stream));
}

static void make_wait(cudaStream_t stream, cudaStream_t other)
{
    cudaEvent_t event = new_event();
    OK(cudaEventRecord(event, other));
    OK(cudaStreamWaitEvent(stream, event));
}

static void test_fork_and_join()
{
    int *number = device_zeros(1), *scratch = NULL;
    cudaStream_t side = new_stream(), origin = capturing_stream();
    append_digit<<<1, 1, 0, origin>>>(number, 1);
    make_wait(side, origin);
    CHECK(status_of(side) == cudaStreamCaptureStatusActive);
    OK(cudaMallocAsync(&scratch, 4, side));
    OK(cudaMemcpyAsync(scratch, number, 4, cudaMemcpyDeviceToDevice, side));
    append_digit<<<1, 1, 0, side>>>(scratch, 2);
    make_wait(origin, side);
    OK(cudaMemcpyAsync(number, scratch, 4, cudaMemcpyDeviceToDevice, origin));
    OK(cudaFreeAsync(scratch, origin));
    end_and_launch(origin, 2);
    CHECK(fetch(number) == 1212 && status_of(side) == cudaStreamCaptureStatusNone);
}

static void test_editing()
{
    int *number = device_zeros(1);
    cudaStream_t stream = capturing_stream();
    cudaStreamCaptureStatus status;
    cudaGraph_t graph = NULL;
    const cudaGraphNode_t *frontier = NULL;
    size_t count = 0;
    append_digit<<<1, 1, 0, stream>>>(number, 1);
    OK(cudaStreamGetCaptureInfo(stream, &status, NULL, &graph, &frontier, NULL, &count));
    CHECK(status == cudaStreamCaptureStatusActive && count == 1);

    cudaGraphNode_t node;
    cudaMemsetParams fill = {number, 0, 7, 4, 1, 1};
    OK(cudaGraphAddMemsetNode(&node, graph, frontier, count, &fill));
    OK(cudaStreamUpdateCaptureDependencies(stream, &node, NULL, 1,
                                           cudaStreamSetCaptureDependencies));
    append_digit<<<1, 1, 0, stream>>>(number, 2);
    FAILS(StreamCaptureImplicit, cudaStreamIsCapturing(cudaStreamLegacy, &status));
    FAILS(StreamCaptureImplicit, cudaStreamGetCaptureInfo(cudaStreamLegacy, &status));
    FAILS(IllegalState, cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    end_and_launch(stream, 1);
    CHECK(fetch(number) == 72);

    FAILS(IllegalState, cudaStreamUpdateCaptureDependencies(stream, &node, NULL, 1, 0));
    FAILS(IllegalState, cudaStreamEndCapture(stream, &graph));
    FAILS(StreamCaptureUnsupported,
          cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
}

static void expect_spoilt(cudaStream_t stream)
{
    cudaGraph_t graph;
    CHECK(status_of(stream) == cudaStreamCaptureStatusInvalidated);
    FAILS(StreamCaptureInvalidated, cudaStreamEndCapture(stream, &graph));
    CHECK(!graph);
}

static void *end_from_another_thread(void *stream)
{
    cudaGraph_t graph;
    FAILS(StreamCaptureWrongThread, cudaStreamEndCapture((cudaStream_t)stream, &graph));
    return NULL;
}

static void test_spoiling()
{
    int *number = device_zeros(1);
    cudaGraph_t graph;
    cudaStream_t stream = capturing_stream();
    FAILS(StreamCaptureUnsupported, cudaStreamSynchronize(stream));
    expect_spoilt(stream);

    stream = capturing_stream();
    FAILS(StreamCaptureUnsupported, cudaDeviceSynchronize());
    expect_spoilt(stream);

    stream = capturing_stream();
    FAILS(StreamCaptureImplicit, cudaMemsetAsync(number, 0, 4, cudaStreamLegacy));
    expect_spoilt(stream);

    cudaStream_t side = new_stream();
    stream = capturing_stream();
    make_wait(side, stream);
    append_digit<<<1, 1, 0, side>>>(number, 1);
    FAILS(StreamCaptureUnjoined, cudaStreamEndCapture(stream, &graph));

    pthread_t thread;
    pthread_create(&thread, NULL, end_from_another_thread, capturing_stream());
    pthread_join(thread, NULL);
}

static void test_modes()
{
    int *memory;
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    cudaStream_t stream = capturing_stream();
    OK(cudaThreadExchangeStreamCaptureMode(&mode));
    CHECK(mode == cudaStreamCaptureModeGlobal);
    OK(cudaMalloc(&memory, 4));
    OK(cudaThreadExchangeStreamCaptureMode(&mode));
    FAILS(StreamCaptureUnsupported, cudaMalloc(&memory, 4));
    expect_spoilt(stream);
    FAILS(InvalidValue, cudaThreadExchangeStreamCaptureMode(NULL));
}

int main()
{
    test_fork_and_join();
    test_editing();
    test_spoiling();
    test_modes();
    return verdict();
}
