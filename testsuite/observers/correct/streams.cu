// Streams and a host that are ordered, each in its own way, and failures that are looked at.
// RUN: %S/../expect-silence %s
#include "../cases.h"

#include <atomic>
#include <fcntl.h>
#include <unistd.h>

__global__ void bump(int *p, int stride = 1)
{
    p[(blockIdx.x * blockDim.x + threadIdx.x) * stride]++;
}

__global__ void count(int *total)
{
    atomicAdd(total, 1);
}

__global__ void produce(int *data, volatile int *flag)
{
    *data = 5;
    __threadfence_system();
    *flag = 1;
}

__global__ void consume(int *data, volatile int *flag)
{
    while (!*flag) {
    }
    ++*data;
}

static void expect(bool holds)
{
    if (!holds)
        puts("FAIL");
}

static void between_streams(int *out, cudaStream_t a, cudaStream_t b)
{
    cudaEvent_t event;
    cudaEventCreate(&event);
    bump<<<2, 64, 0, a>>>(out, 2);
    bump<<<2, 64, 0, b>>>(out + 1, 2);
    bump<<<4, 64>>>(out);
    count<<<1, 32, 0, a>>>(out);
    count<<<1, 32, 0, b>>>(out);
    cudaEventRecord(event, a);
    cudaStreamWaitEvent(b, event);
    bump<<<1, 32, 0, b>>>(out);
    while (cudaStreamQuery(b) == cudaErrorNotReady) {
    }
    bump<<<1, 32, 0, a>>>(out);
    cudaEventRecord(event, a);
    cudaEventSynchronize(event);
    cudaMemsetAsync(out, 0, 128, b);

    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal);
    bump<<<2, 32, 0, a>>>(out);
    cudaEventRecord(event, a);
    cudaStreamWaitEvent(b, event);
    bump<<<1, 32, 0, a>>>(out);
    bump<<<1, 32, 0, b>>>(out + 32);
    cudaEventRecord(event, b);
    cudaStreamWaitEvent(a, event);
    bump<<<2, 32, 0, a>>>(out);
    cudaStreamEndCapture(a, &graph);
    cudaGraphInstantiate(&executable, graph);
    cudaGraphLaunch(executable, b);
    cudaGraphLaunch(executable, a);

    int *flag = zeroed<int>(1);
    consume<<<1, 1, 0, a>>>(out, flag);
    produce<<<1, 1, 0, b>>>(out, flag);
    cudaDeviceSynchronize();

    for (int i = 0; i < 200; i++) {
        cudaStream_t another;
        cudaStreamCreate(&another);
        bump<<<1, 32, 0, another>>>(out + 32 * i);
        bump<<<1, 32, 0, another>>>(out + 32 * i);
        cudaStreamDestroy(another);
    }
}

static void with_host(int *out, cudaStream_t a)
{
    enum { HALF = 5000 };
    int *managed, *pinned, zeros = open("/dev/zero", O_RDWR);
    cudaMallocManaged(&managed, 4096);
    cudaMallocHost(&pinned, 2 * HALF * sizeof(int));
    memset(managed, 0, 4096);
    memset(pinned, 0, 2 * HALF * sizeof(int));

    // Other bytes of the page, and then system calls.
    bump<<<1, 32>>>(managed);
    for (int i = 32; i < 1024; i++)
        managed[i] = i;
    cudaDeviceSynchronize();
    expect(managed[31] == 1 && managed[1023] == 1023);
    expect(write(zeros, managed, 4096) == 4096 && read(zeros, managed, 4096) == 4096);

    // One half is read from a file while the other is sent, and may itself be read.
    cudaMemcpyAsync(out, pinned, HALF * sizeof(int), cudaMemcpyDefault, a);
    expect(read(zeros, pinned + HALF, HALF * sizeof(int)) == HALF * sizeof(int));
    expect(pinned[7] == 0);
    cudaStreamSynchronize(a);

    // Flags, in both directions.
    volatile int *flag = pinned;
    produce<<<1, 1, 0, a>>>(managed, flag);
    while (!*flag) {
    }
    expect(*managed == 5);
    consume<<<1, 1, 0, a>>>(managed, flag + 1);
    flag[1] = 1;
    cudaStreamSynchronize(a);

    static std::atomic<bool> is_done;
    bump<<<1, 1, 0, a>>>(managed);
    cudaLaunchHostFunc(a, [](void *) { is_done = true; }, nullptr);
    while (!is_done) {
    }
    expect(*managed == 7);
}

static void failures()
{
    int *p;
    if (cudaMalloc(&p, (size_t)1 << 60) == cudaSuccess)
        puts("FAIL");
    cudaError_t error = cudaSetDevice(99);
    expect(error != cudaSuccess);
}

void run_cases(int *out)
{
    cudaStream_t a, b;
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaSetDevice(98);
    expect(cudaGetLastError() != cudaSuccess);
    between_streams(out, a, b);
    with_host(out, a);
    failures();
}
