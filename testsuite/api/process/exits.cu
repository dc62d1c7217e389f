// A program may exit at any moment, even in a signal handler, and is told of kernels that it
// leaves.
// RUN: ptxcc %s -o program
// RUN: ./program brief 2>&1 | diff - <(echo done)
// RUN: ./program endless 2>&1 | FileCheck %s --check-prefix=CHECK-LEFT
// RUN: for run in $(seq 20); do timeout 60 ./program calling || [ $? = 3 ]; done
// RUN: for run in $(seq 5); do timeout 60 ptxrun --check --profile ./program calling 2>/dev/null || [ $? = 3 ]; done
// RUN: { timeout 60 ./program running || [ $? = 3 ]; } 2>&1 | FileCheck %s --check-prefix=CHECK-LEFT
// RUN: for how in running sleeping; do { timeout 60 ptxrun --profile ./program $how || [ $? = 3 ]; } 2>&1 | FileCheck %s --check-prefixes=CHECK-LEFT,CHECK-PROFILE; done
// RUN: ./program threads | diff - <(echo PASS)

// CHECK-LEFT: begun
// CHECK-LEFT: warning: the program exited with 1 kernel still running or queued
// CHECK-PROFILE: kernel 'say_done()': 1 launch
#include "../runtime/expect.h"

#include <dirent.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

__global__ void say_done()
{
    printf("done\n");
}
__global__ void nothing() {}

__global__ void endless(volatile unsigned long *count)
{
    printf("begun\n");
    for (;;)
        *count = *count + 1;
}

__global__ void busy()
{
    for (long start = clock64(); clock64() - start < 100000;) {
    }
}

// Its destructor runs inside the handler.
static struct Owner {
    void *memory;
    ~Owner()
    {
        if (!memory)
            return;
        nothing<<<1, 1>>>();
        cudaFree(memory);
    }
} owner;

static volatile unsigned long *count;

static void *signal_once_begun(void *)
{
    while (!*count)
        sched_yield();
    kill(getpid(), SIGINT);
    return NULL;
}

static void check_masks()
{
    int others = 0;
    DIR *tasks = opendir("/proc/self/task");
    for (dirent *task; (task = readdir(tasks));) {
        char path[300], line[300];
        unsigned long long blocked = 0;
        if (task->d_name[0] == '.' || atoi(task->d_name) == getpid())
            continue;
        snprintf(path, sizeof path, "/proc/self/task/%s/status", task->d_name);
        FILE *status = fopen(path, "r");
        while (fgets(line, sizeof line, status) && sscanf(line, "SigBlk: %llx", &blocked) != 1) {
        }
        fclose(status);
        const int signals[] = {SIGINT, SIGTERM, SIGALRM, SIGUSR1, SIGCHLD, SIGRTMIN};
        for (int number : signals)
            CHECK(blocked >> (number - 1) & 1);
        others++;
    }
    closedir(tasks);
    CHECK(others >= 2);
}

int main(int, char **arguments)
{
    auto is = [&](const char *name) { return strcmp(arguments[1], name) == 0; };
    signal(SIGINT, [](int) { exit(3); });
    signal(SIGALRM, [](int) { exit(3); });
    if (is("threads")) {
        setenv("PTXCC_JOBS", "2", true);
        busy<<<64, 256>>>();
        while (cudaStreamQuery(0) == cudaErrorNotReady)
            sched_yield();
        check_masks();
        return verdict();
    }
    if (is("calling")) {
        OK(cudaMalloc(&owner.memory, 4));
        for (ualarm(10000, 0);; cudaFree(device_zeros(1)))
            nothing<<<1, 1>>>();
    }
    say_done<<<1, 1>>>();
    if (is("brief"))
        return 0;

    OK(cudaMallocManaged(&count, sizeof *count));
    *count = 0;
    endless<<<1, 1>>>(count);
    if (is("endless")) {
        while (!*count)
            sched_yield();
        return 0;
    }
    pthread_t thread;
    pthread_create(&thread, NULL, signal_once_begun, NULL);
    pthread_detach(thread);
    if (is("running"))
        cudaDeviceSynchronize();
    for (;;)
        pause();
}
