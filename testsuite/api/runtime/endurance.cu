// 100,000 launches from 8 threads, and 1,000 faults and resets, each with no growth in memory.
// RUN: ptxcc -run %s 2>/dev/null
#include "expect.h"

#include <malloc.h>
#include <pthread.h>

enum { THREADS = 8, ROUNDS = 10, LAUNCHES = 100000, RESETS = 1000 };

__global__ void count(int *total)
{
    atomicAdd(total, 1);
}

/* The odd threads share the default stream. */
static void *launch_many(void *index)
{
    const int launches = LAUNCHES / THREADS / ROUNDS;
    int *total = device_zeros(1);
    cudaStream_t stream = (size_t)index % 2 ? NULL : new_stream();
    for (int i = 0; i < launches; i++) {
        count<<<2, 2, 0, stream>>>(total);
        if (i % 100 == 0) {
            cudaEvent_t event = new_event();
            OK(cudaEventRecord(event, stream));
            OK(cudaEventSynchronize(event));
            OK(cudaEventDestroy(event));
        }
    }
    CHECK(fetch(total) == 4 * launches);
    OK(cudaFree(total));
    if (stream)
        OK(cudaStreamDestroy(stream));
    return NULL;
}

static void launch_from_threads()
{
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, launch_many, (void *)i);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void fault_and_reset()
{
    for (int i = 0; i < RESETS / ROUNDS; i++) {
        int *total = device_zeros(1 << 14);
        count<<<4, 32, 0, new_stream()>>>(total);
        CHECK(fetch(total) == 128);
        count<<<4, 32>>>(NULL);
        FAILS(IllegalAddress, cudaDeviceSynchronize());
        OK(cudaDeviceReset());
    }
}

struct Usage {
    long heap, resident;

    Usage() : resident(0)
    {
        struct mallinfo2 figures = mallinfo2();
        heap = figures.uordblks + figures.hblkhd;
        FILE *file = fopen("/proc/self/statm", "r");
        CHECK(fscanf(file, "%*d %ld", &resident) == 1);
        fclose(file);
        resident *= 4096;
    }
};

/* The first rounds fill pools and caches. The slack is for threads that start late. */
static void expect_no_growth(const char *name, void (*round)())
{
    round();
    round();
    Usage before;
    for (int i = 0; i < ROUNDS; i++)
        round();
    Usage after;
    printf("%s: the heap grew by %ld bytes, and resident memory by %ld\n", name,
           after.heap - before.heap, after.resident - before.resident);
#ifndef __SANITIZE_THREAD__ /* which keeps a history of every thread */
    CHECK(after.heap - before.heap < 512 << 10 && after.resident - before.resident < 4 << 20);
#endif
}

int main()
{
    expect_no_growth("launches", launch_from_threads);
    expect_no_growth("resets", fault_and_reset);
    return verdict();
}
