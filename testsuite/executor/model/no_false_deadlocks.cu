// A kernel that spins is not in deadlock while anything could still free it, however slowly. When
// nothing can, it is.
// RUN: ptxcc %s -o program
// RUN: for jobs in 1 3; do PTXCC_JOBS=$jobs ./program 2>&1 | FileCheck %s; done
// RUN: not ptxrun --check ./program 2>&1 | FileCheck %s
// CHECK-NOT: error
// CHECK: all were freed
// CHECK: error: deadlock
// CHECK: PASS
#include "../../api/runtime/expect.h"

#include <pthread.h>
#include <unistd.h>

__global__ void consume(volatile int *flag)
{
    while (!*flag) {
    }
}

__global__ void produce(int *flag)
{
    atomicExch(flag, 1);
}

static cudaStream_t waiting, other;
static int *flag;

// Many times as long as deadlock detection takes.
static void dawdle(void * = NULL)
{
    usleep(300000);
}

static void *produce_late(void *)
{
    dawdle();
    produce<<<1, 1, 0, other>>>(flag);
    return NULL;
}

static void begin()
{
    flag = device_zeros(1);
    consume<<<2, 64, 0, waiting>>>(flag);
}

int main()
{
    waiting = new_stream(cudaStreamNonBlocking);
    other = new_stream(cudaStreamNonBlocking);

    begin(); // by what is queued behind a callback
    OK(cudaLaunchHostFunc(other, dawdle, NULL));
    produce<<<1, 1, 0, other>>>(flag);
    OK(cudaDeviceSynchronize());

    begin(); // by a slow host, with a fill
    dawdle();
    OK(cudaMemsetAsync(flag, 1, sizeof *flag, other));
    OK(cudaDeviceSynchronize());

    begin(); // by another thread, while this one waits
    pthread_t thread;
    pthread_create(&thread, NULL, produce_late, NULL);
    OK(cudaStreamSynchronize(waiting));
    pthread_join(thread, NULL);
    OK(cudaDeviceSynchronize());
    puts("all were freed");
    fflush(stdout);

    begin(); // The producer is queued behind a second consumer.
    consume<<<1, 1, 0, other>>>(flag);
    produce<<<1, 1, 0, other>>>(flag);
    CHECK(cudaDeviceSynchronize() == cudaErrorLaunchTimeout);
    return verdict();
}
