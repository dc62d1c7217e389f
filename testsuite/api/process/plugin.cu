// A library for hosts that open it with dlopen. It uses much of the runtime, and frees little.
#include <cstdio>
#include <unistd.h>

#ifndef VERSION
#define VERSION 1
#endif

__device__ int calls;
__device__ char ballast[4 << 20];
#ifdef MANAGED
__managed__ int managed_calls;
#endif

static __global__ void slowly_set(int *out, int rounds)
{
    unsigned x = threadIdx.x + 1;
    for (int i = 0; i < rounds; i++)
        x = x * 1664525 + 1013904223;
    if (blockIdx.x + threadIdx.x == 0)
        *out = x ? 42 : 43;
}

static __global__ void count(int *out)
{
    ballast[calls] = 1;
    *out = 100 * VERSION + ++calls;
}

static __global__ void add_one(int *number)
{
    ++*number;
}
static __global__ void say()
{
    printf("last words\n");
}

// Its destructor runs as the library is closed, and still needs the device.
static struct Owner {
    int *memory;
    ~Owner()
    {
        if (cudaFree(memory))
            puts("FAIL: cudaFree in a destructor");
    }
} owner;

extern "C" {
// Returns managed memory that a kernel will set to 42.
int *start()
{
    int *out;
    cudaMallocManaged(&out, sizeof *out);
    *out = 0;
    slowly_set<<<1, 1>>>(out, 3000000);
    return out;
}

int *allocate()
{
    int *number = NULL;
    cudaMalloc(&number, 2 * sizeof *number);
    cudaMemset(number, 0, sizeof *number);
    return number;
}

int increment(int *number)
{
    int value = -1;
    add_one<<<1, 1>>>(number);
    cudaMemcpy(&value, number, sizeof value, cudaMemcpyDeviceToHost);
    return cudaGetLastError() ? -1 : value;
}

// Returns 100 times the version, plus the calls since it was loaded. It leaves a kernel running.
int work()
{
    int value = -1;
    if (!owner.memory)
        owner.memory = allocate();
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamCreate(&stream);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    count<<<1, 1, 0, stream>>>(owner.memory);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&executable, graph);
    cudaGraphLaunch(executable, stream);
    cudaMemcpy(&value, owner.memory, sizeof value, cudaMemcpyDeviceToHost);
#ifndef UNTIDY
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
#endif
#ifdef MANAGED
    if (++managed_calls != value % 100)
        return -1;
#endif
    slowly_set<<<64, 32, 0, stream>>>(owner.memory + 1, 1000);
    cudaStreamDestroy(stream);
    return cudaGetLastError() ? -1 : value;
}

int speak()
{
    say<<<1, 1>>>();
    return 0;
}
int fault()
{
    slowly_set<<<1, 1>>>(NULL, 3000000);
    return usleep(10000);
}
int reset()
{
    return cudaDeviceReset();
}
}
