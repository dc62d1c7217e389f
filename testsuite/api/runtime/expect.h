/* What the Runtime API's tests share. Each is a program that prints PASS, and that nvcc builds too.
 *
 *     OK(call)            the call succeeds
 *     FAILS(Name, call)   it returns cudaErrorName, which is then the thread's last error
 *     CHECK(condition)
 */
#ifndef TESTSUITE_API_RUNTIME_EXPECT_H
#define TESTSUITE_API_RUNTIME_EXPECT_H

#include <sched.h>
#include <stdio.h>

#define OK(...) expect_result(cudaSuccess, __VA_ARGS__, #__VA_ARGS__, __LINE__)
#define FAILS(name, ...) expect_result(cudaError##name, __VA_ARGS__, #__VA_ARGS__, __LINE__)
#define CHECK(...) expect_true(__VA_ARGS__, #__VA_ARGS__, __LINE__)

static unsigned failures;

inline void expect_true(bool holds, const char *text, int line)
{
    if (holds)
        return;
    printf("line %d: %s\n", line, text);
    __atomic_fetch_add(&failures, 1, __ATOMIC_RELAXED);
}

inline void expect_result(cudaError_t wanted, cudaError_t result, const char *text, int line)
{
    cudaError_t last = cudaGetLastError();
    bool holds = result == wanted && last == (wanted == cudaErrorNotReady ? cudaSuccess : wanted);
    expect_true(holds, text, line);
    if (!holds)
        printf("    returned %s, and left %s\n", cudaGetErrorName(result), cudaGetErrorName(last));
}

inline int verdict()
{
    puts(failures ? "FAIL" : "PASS");
    return failures != 0;
}

const int no_device = 1000;
const size_t too_much = (size_t)1 << 50;
const cudaMemcpyKind no_direction = (cudaMemcpyKind)7;

template <class Value> Value fetch(const Value *address)
{
    Value value = Value();
    OK(cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

inline int *device_zeros(size_t count)
{
    int *zeros = NULL;
    OK(cudaMalloc(&zeros, count * sizeof *zeros));
    OK(cudaMemset(zeros, 0, count * sizeof *zeros));
    OK(cudaDeviceSynchronize());
    return zeros;
}

inline cudaStream_t new_stream(unsigned flags = cudaStreamDefault)
{
    cudaStream_t stream = NULL;
    OK(cudaStreamCreateWithFlags(&stream, flags));
    return stream;
}

inline cudaEvent_t new_event()
{
    cudaEvent_t event = NULL;
    OK(cudaEventCreate(&event));
    return event;
}

inline cudaStream_t dead_stream()
{
    cudaStream_t stream = new_stream();
    OK(cudaStreamDestroy(stream));
    return stream;
}

inline cudaEvent_t dead_event()
{
    cudaEvent_t event = new_event();
    OK(cudaEventDestroy(event));
    return event;
}

/* Blocks a stream until it is opened, so that tests of order depend on no timing. */
struct Gate {
    int is_open;

    explicit Gate(cudaStream_t stream) : is_open(false)
    {
        OK(cudaLaunchHostFunc(stream, wait, &is_open));
    }
    void open() { __atomic_store_n(&is_open, true, __ATOMIC_RELEASE); }

    static void wait(void *flag)
    {
        while (!__atomic_load_n((int *)flag, __ATOMIC_ACQUIRE))
            sched_yield();
    }
};

/* The digits of the number tell in which order the launches ran. */
static __global__ void append_digit(int *number, int digit)
{
    *number = *number * 10 + digit;
}

#endif
