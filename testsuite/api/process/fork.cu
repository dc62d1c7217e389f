// A child that is forked before CUDA starts has a device of its own, and a later one gets errors.
// What our threads held at the fork would count as a child's leak.
// RUN: export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
// RUN: ptxcc %s -o program
// RUN: for runner in '' 'ptxrun --check=race'; do timeout 100 $runner ./program 2>said | diff - <(echo PASS); [ "$(grep -c 'error: a process that was forked' said)" = 20 ]; done
#include "../runtime/expect.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

__device__ int variable;
__global__ void wait_for(volatile int *flag)
{
    while (!*flag) {
    }
}

static void in_child(void (*work)())
{
    pid_t child = fork();
    if (child == 0) {
        work();
        exit(failures != 0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
}

static void works()
{
    int *number = device_zeros(1);
    append_digit<<<1, 1>>>(number, 7);
    CHECK(fetch(number) == 7);
}

static void is_refused()
{
    void *memory;
    append_digit<<<1, 1>>>(NULL, 7);
    FAILS(InitializationError, cudaPeekAtLastError());
    FAILS(InitializationError, cudaDeviceSynchronize());
    FAILS(InitializationError, cudaMalloc(&memory, 4));
    FAILS(InitializationError, cudaGetSymbolAddress(&memory, variable));
    FAILS(InitializationError, cudaDeviceReset());
}

static int *flag;

// It often holds a lock at the moment of a fork.
static void *keep_calling(void *)
{
    for (void *address; !__atomic_load_n(flag, __ATOMIC_RELAXED); sched_yield())
        OK(cudaGetSymbolAddress(&address, variable));
    return NULL;
}

int main()
{
    in_child(works);
    OK(cudaMallocManaged(&flag, sizeof *flag));
    *flag = 0;
    wait_for<<<1, 1>>>(flag);
    pthread_t thread;
    pthread_create(&thread, NULL, keep_calling, NULL);
    for (int i = 0; i < 20; i++)
        in_child(is_refused);
    __atomic_store_n(flag, 1, __ATOMIC_RELAXED);
    pthread_join(thread, NULL);
    works();
    return verdict();
}
