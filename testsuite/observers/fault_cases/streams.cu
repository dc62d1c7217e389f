// expect: race
// Work that nothing orders, and a host that has not waited.
// RUN: %S/../expect-faults %s
#include "../cases.h"

// Each case has a kernel of its own, so that the report's line tells them apart.
#define BUMP(name)                                                                                 \
    __global__ void name(int *p)                                                                   \
    {                                                                                              \
        p[blockIdx.x * blockDim.x + threadIdx.x]++;                                                \
    }

BUMP(two_streams)     // <-- two_streams
BUMP(one_element)     // <-- one_element
BUMP(after_copy)      // <-- after_copy
BUMP(before_copy)     // <-- before_copy
BUMP(after_fill)      // <-- after_fill
BUMP(early_event)     // <-- early_event
BUMP(wrong_wait)      // <-- wrong_wait
BUMP(later_stream)    // <-- later_stream
BUMP(graph_branches)  // <-- graph_branches
BUMP(large_from_host) // <-- large_from_host
BUMP(bump)

__managed__ int variable[32];

static cudaStream_t stream(unsigned flags = cudaStreamDefault)
{
    cudaStream_t made;
    cudaStreamCreateWithFlags(&made, flags);
    return made;
}

static void between_streams(int *out, int *pinned, cudaStream_t a, cudaStream_t b)
{
    cudaEvent_t event;
    cudaEventCreate(&event);
    if (is_case("two_streams")) {
        two_streams<<<1, 32, 0, a>>>(out);
        two_streams<<<1, 32, 0, b>>>(out);
    }
    if (is_case("one_element")) {
        one_element<<<256, 128, 0, a>>>(out);
        one_element<<<256, 128, 0, b>>>(out + 32767);
    }
    if (is_case("after_copy")) {
        cudaMemcpyAsync(out, pinned, 128, cudaMemcpyDefault, a);
        after_copy<<<1, 32, 0, b>>>(out);
    }
    if (is_case("before_copy")) {
        before_copy<<<1, 32, 0, a>>>(out);
        cudaMemcpyAsync(pinned, out, 128, cudaMemcpyDefault, b);
    }
    if (is_case("after_fill")) {
        cudaMemset(out, 1, 128);
        after_fill<<<1, 32, 0, stream(cudaStreamNonBlocking)>>>(out);
    }
    if (is_case("two_fills")) {
        cudaMemsetAsync(out, 1, 128, a);
        cudaMemsetAsync(out + 31, 2, 128, b); // <-- two_fills
    }
    if (is_case("early_event")) {
        cudaEventRecord(event, a);
        early_event<<<1, 32, 0, a>>>(out);
        cudaStreamWaitEvent(b, event);
        early_event<<<1, 32, 0, b>>>(out);
    }
    if (is_case("wrong_wait")) {
        wrong_wait<<<1, 32, 0, a>>>(out);
        cudaStreamSynchronize(b);
        wrong_wait<<<1, 32, 0, b>>>(out);
    }
    if (is_case("later_stream")) {
        later_stream<<<1, 32>>>(out);
        later_stream<<<1, 32, 0, stream(cudaStreamNonBlocking)>>>(out);
    }
    if (is_case("large_from_host")) {
        static int numbers[1 << 19];
        int *copy = undefined<int>(1 << 19);
        cudaMemcpyAsync(copy, numbers, sizeof numbers, cudaMemcpyDefault, a);
        large_from_host<<<1, 32, 0, b>>>(copy);
    }
    if (is_case("graph_branches")) {
        cudaGraph_t graph;
        cudaGraphExec_t executable;
        cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal);
        cudaEventRecord(event, a);
        cudaStreamWaitEvent(b, event);
        graph_branches<<<1, 32, 0, a>>>(out);
        graph_branches<<<1, 32, 0, b>>>(out);
        cudaEventRecord(event, b);
        cudaStreamWaitEvent(a, event);
        cudaStreamEndCapture(a, &graph);
        cudaGraphInstantiate(&executable, graph);
        cudaGraphLaunch(executable, 0);
    }
}

static void with_host(int *out, int *pinned, cudaStream_t a, cudaStream_t b)
{
    int *managed;
    cudaMallocManaged(&managed, 1 << 16);
    memset(managed, 0, 1 << 16);
    if (is_case("reads_managed")) {
        bump<<<64, 256>>>(managed);
        printf("%d\n", managed[9000]); // <-- reads_managed
    }
    if (is_case("after_neighbour")) {
        bump<<<1, 32>>>(managed);
        managed[32] = 1;
        managed[31] = 2; // <-- after_neighbour
    }
    if (is_case("reads_variable")) {
        bump<<<1, 32>>>(variable);
        printf("%d\n", variable[0]); // <-- reads_variable
    }
    if (is_case("reads_copy")) {
        cudaMemcpyAsync(pinned, out, 128, cudaMemcpyDefault, a);
        cudaStreamSynchronize(b);
        printf("%d\n", pinned[0]); // <-- reads_copy
    }
    if (is_case("refills_source")) {
        cudaMemcpyAsync(out, pinned, 128, cudaMemcpyDefault, a);
        memset(pinned, chosen_case[0], strlen(chosen_case)); // <-- refills_source
    }
    if (is_case("registered")) {
        static int numbers[4096];
        cudaHostRegister(numbers, sizeof numbers, 0);
        cudaMemcpyAsync(numbers, out, sizeof numbers, cudaMemcpyDefault, a);
        printf("%d\n", numbers[2048]); // <-- registered
    }
}

void run_cases(int *out)
{
    int *pinned;
    cudaMallocHost(&pinned, 4096);
    memset(pinned, 0, 4096);
    cudaStream_t a = stream(), b = stream();
    cudaDeviceSynchronize();
    between_streams(out, pinned, a, b);
    with_host(out, pinned, a, b);
}
