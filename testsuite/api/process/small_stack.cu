// Our calls work on a thread or a fiber with 32 KiB of stack, and under such a limit for all
// threads.
// RUN: ptxcc %s -o program
// RUN: for place in thread fiber; do ./program $place | grep -x PASS; done
// RUN: not ptxrun --check --profile ./program thread >output; grep -x PASS output
// RUN: (ulimit -s 32 && exec -c ./program main) | grep -x PASS
#include "../runtime/expect.h"

#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { STACK_SIZE = 32 << 10, PAGE = 4096 };

__global__ void busy(double *out, int rounds)
{
    double sum = 0;
    for (int i = 0; i < rounds; i++)
        sum += pow(1.0, i) + sin(0.0 * i);
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
    if (blockIdx.x % 32 + threadIdx.x == 0)
        printf("%.1000f\n", sum);
}

// On a GPU a callback has a thread of the driver's, with a stack of the usual size.
static void deep_callback(void *calls)
{
    volatile char room[200 << 10];
    for (size_t i = 0; i < sizeof room; i += PAGE)
        room[i] = 1;
    *(int *)calls += room[0];
}

static void use_runtime()
{
    double *out;
    int calls = 0;
    cudaDeviceProp properties;
    OK(cudaGetDeviceProperties(&properties, 0));
    OK(cudaMalloc(&out, 64 * 128 * sizeof *out));
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    busy<<<64, 128, 0, stream>>>(out, 50);
    OK(cudaLaunchHostFunc(stream, deep_callback, &calls));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, stream));
    CHECK(fetch(out + 64 * 128 - 1) == 50 && calls == 1);

    // Each node of this chain waits for a later one.
    static cudaGraphNode_t chain[20000];
    for (int i = 0; i < 20000; i++) {
        OK(cudaGraphAddEmptyNode(&chain[i], graph, NULL, 0));
        OK(cudaGraphAddDependencies(graph, &chain[i], &chain[i - (i > 0)], NULL, i > 0));
    }
    OK(cudaGraphInstantiate(&executable, graph, 0));

    // Messages take stack too.
    cudaLibrary_t library;
    FAILS(InvalidPtx, cudaLibraryLoadData(&library, ".version 7.0 .target sm_75 nonsense", NULL,
                                          NULL, 0, NULL, NULL, 0));
    FAILS(InvalidValue, cudaFree(out + 1));
    busy<<<1, 2000>>>(out, 1);
    FAILS(InvalidConfiguration, cudaPeekAtLastError());
    busy<<<1, 1>>>(NULL, 1);
    FAILS(IllegalAddress, cudaDeviceSynchronize());
    OK(cudaDeviceReset());
}

int main(int, char **arguments)
{
    if (strcmp(arguments[1], "thread") == 0) {
        pthread_t thread;
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, STACK_SIZE);
        pthread_create(
            &thread, &attributes, [](void *none) { return use_runtime(), none; }, NULL);
        pthread_join(thread, NULL);
    } else if (strcmp(arguments[1], "fiber") == 0) {
        static ucontext_t fiber, caller;
        char *guard =
            (char *)mmap(NULL, 64 * STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        getcontext(&fiber);
        fiber.uc_stack = {guard + 63 * STACK_SIZE, 0, STACK_SIZE};
        fiber.uc_link = &caller;
        mprotect(fiber.uc_stack.ss_sp, STACK_SIZE, PROT_READ | PROT_WRITE);
        makecontext(&fiber, use_runtime, 0);
        swapcontext(&caller, &fiber);
    } else {
        use_runtime();
    }
    return verdict();
}
