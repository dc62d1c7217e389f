// Streams, events and callbacks, and the order that they promise.
// RUN: ptxcc -run %s
// RUN: ptxcc -run --default-stream per-thread %s
#include "expect.h"

/* Gives work that must wait the chance to go ahead wrongly. */
static void let_others_run()
{
    timespec a_while = {0, 50 * 1000 * 1000};
    nanosleep(&a_while, NULL);
}

static void test_descriptions()
{
    cudaStream_t plain = NULL, urgent = NULL, dead = dead_stream();
    int least = 1, greatest = 1, priority = 1;
    unsigned flags = 0;
    unsigned long long ids[2] = {};
    OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    OK(cudaStreamCreate(&plain));
    OK(cudaStreamCreateWithPriority(&urgent, cudaStreamNonBlocking, -100));
    OK(cudaStreamGetPriority(urgent, &priority));
    OK(cudaStreamGetFlags(urgent, &flags));
    OK(cudaStreamGetId(plain, &ids[0]));
    OK(cudaStreamGetId(urgent, &ids[1]));
    CHECK(least == 0 && greatest < 0 && priority == greatest);
    CHECK(flags == cudaStreamNonBlocking && ids[0] != ids[1]);

    cudaStreamAttrValue set = {}, got = {};
    set.syncPolicy = cudaSyncPolicyYield;
    OK(cudaStreamSetAttribute(plain, cudaStreamAttributeSynchronizationPolicy, &set));
    OK(cudaStreamGetAttribute(plain, cudaStreamAttributeSynchronizationPolicy, &got));
    CHECK(got.syncPolicy == cudaSyncPolicyYield);

    FAILS(InvalidValue, cudaStreamCreate(NULL));
    FAILS(InvalidValue, cudaStreamCreateWithFlags(&plain, 2));
    FAILS(InvalidValue, cudaStreamCreateWithPriority(&plain, 2, 0));
    FAILS(InvalidValue, cudaStreamSetAttribute(plain, cudaLaunchAttributeCooperative, &set));
    FAILS(InvalidResourceHandle, cudaStreamGetAttribute(dead, cudaStreamAttributePriority, &got));
    FAILS(InvalidResourceHandle, cudaStreamGetPriority(dead, &priority));
    FAILS(InvalidResourceHandle, cudaStreamGetFlags(dead, &flags));
    FAILS(InvalidResourceHandle, cudaStreamGetId(dead, ids));
    FAILS(InvalidResourceHandle, cudaStreamQuery(dead));
    FAILS(InvalidResourceHandle, cudaStreamSynchronize(dead));
    FAILS(InvalidResourceHandle, cudaStreamDestroy(dead));
    FAILS(InvalidResourceHandle, cudaStreamDestroy(0));
}

/* The legacy stream follows the blocking streams and they follow it. Others pass them all. */
static void test_default_stream()
{
    int *number = device_zeros(1);
    cudaStream_t first = new_stream(), second = new_stream();
    cudaStream_t passing = new_stream(cudaStreamNonBlocking);
    Gate gate(first);
    append_digit<<<1, 1, 0, first>>>(number, 3);

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
    append_digit<<<1, 1>>>(number, 1);
    OK(cudaStreamSynchronize(0));
#else
    append_digit<<<1, 1, 0, cudaStreamPerThread>>>(number, 1);
    OK(cudaStreamSynchronize(cudaStreamPerThread));
    FAILS(NotReady, cudaStreamQuery(0));
#endif
    append_digit<<<1, 1, 0, cudaStreamLegacy>>>(number, 4);
    append_digit<<<1, 1, 0, second>>>(number, 5);
    append_digit<<<1, 1, 0, passing>>>(number, 2);
    OK(cudaStreamSynchronize(passing));
    OK(cudaStreamQuery(passing));
    FAILS(NotReady, cudaStreamQuery(second));

    OK(cudaStreamDestroy(second)); /* its work is still done */
    gate.open();
    OK(cudaDeviceSynchronize());
    CHECK(fetch(number) == 12345);
}

/* It follows all of them, and not only the latest. */
static void test_default_stream_after_several()
{
    int *number = device_zeros(1);
    cudaStream_t earlier = new_stream(), later = new_stream();
    Gate earlier_gate(earlier);
    append_digit<<<1, 1, 0, earlier>>>(number, 1);
    Gate later_gate(later);
    append_digit<<<1, 1, 0, cudaStreamLegacy>>>(number, 2);

    later_gate.open();
    OK(cudaStreamSynchronize(later));
    let_others_run();
    earlier_gate.open();
    OK(cudaDeviceSynchronize());
    CHECK(fetch(number) == 12);
}

static void test_events()
{
    int *number = device_zeros(1);
    float milliseconds = -1;
    cudaStream_t first = new_stream(), second = new_stream();
    cudaEvent_t start = new_event(), end = new_event(), untimed = NULL, dead = dead_event();
    OK(cudaEventQuery(end)); /* one that was never recorded has happened */
    FAILS(InvalidResourceHandle, cudaEventElapsedTime(&milliseconds, start, end));

    OK(cudaEventRecord(start, first));
    Gate gate(first);
    append_digit<<<1, 1, 0, first>>>(number, 1);
    OK(cudaEventRecordWithFlags(end, first, cudaEventRecordDefault));
    OK(cudaStreamWaitEvent(second, end));
    append_digit<<<1, 1, 0, second>>>(number, 2);
    FAILS(NotReady, cudaEventQuery(end));
    FAILS(NotReady, cudaStreamQuery(second));
    FAILS(NotReady, cudaEventElapsedTime(&milliseconds, start, end));
    gate.open();
    OK(cudaEventSynchronize(end));
    OK(cudaEventElapsedTime(&milliseconds, start, end));
    OK(cudaStreamSynchronize(second));
    CHECK(fetch(number) == 12 && milliseconds > 0);

    OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    OK(cudaEventRecord(untimed));
    FAILS(InvalidResourceHandle, cudaEventElapsedTime(&milliseconds, start, untimed));
    FAILS(InvalidValue, cudaEventElapsedTime(NULL, start, end));
    FAILS(InvalidValue, cudaEventCreate(NULL));
    FAILS(InvalidValue, cudaEventCreateWithFlags(&untimed, cudaEventInterprocess));
    FAILS(InvalidValue, cudaEventRecordWithFlags(end, first, 2));
    FAILS(InvalidResourceHandle, cudaEventRecord(dead));
    FAILS(InvalidResourceHandle, cudaEventSynchronize(dead));
    FAILS(InvalidResourceHandle, cudaEventDestroy(dead));
    FAILS(InvalidResourceHandle, cudaStreamWaitEvent(first, dead));
}

static void append_two(void *number)
{
    *(int *)number = *(int *)number * 10 + 2;
}

static void append_four(cudaStream_t, cudaError_t status, void *number)
{
    CHECK(status == cudaSuccess);
    *(int *)number = *(int *)number * 10 + 4;
}

static void call_the_api(void *result)
{
    *(cudaError_t *)result = cudaStreamQuery(0);
    cudaGetLastError();
}

static void test_callbacks()
{
    int *number = NULL;
    cudaError_t result = cudaSuccess;
    cudaStream_t stream = new_stream();
    OK(cudaMallocHost(&number, sizeof *number));
    *number = 0;
    append_digit<<<1, 1, 0, stream>>>(number, 1);
    OK(cudaLaunchHostFunc(stream, append_two, number));
    append_digit<<<1, 1, 0, stream>>>(number, 3);
    OK(cudaStreamAddCallback(stream, append_four, number, 0));
    OK(cudaLaunchHostFunc(stream, call_the_api, &result));

    /* Work goes on though nobody waits for it. */
    while (cudaStreamQuery(stream) == cudaErrorNotReady)
        sched_yield();
    CHECK(*number == 1234 && result == cudaErrorNotPermitted);

    FAILS(InvalidValue, cudaLaunchHostFunc(stream, NULL, NULL));
    FAILS(InvalidResourceHandle, cudaLaunchHostFunc(dead_stream(), append_two, number));
    FAILS(InvalidValue, cudaStreamAddCallback(stream, append_four, number, 1));
    FAILS(InvalidResourceHandle, cudaStreamAddCallback(dead_stream(), append_four, number, 0));
}

__global__ void answer(volatile int *mailbox)
{
    while (*mailbox != 1)
        continue;
    *mailbox = 2;
}

/* A kernel that waits for the host is not deadlocked. */
static void test_running_beside_the_host()
{
    int *mailbox = NULL;
    OK(cudaMallocHost(&mailbox, sizeof *mailbox));
    *mailbox = 0;
    answer<<<1, 1>>>(mailbox);
    let_others_run();
    FAILS(NotReady, cudaStreamQuery(0));
    __atomic_store_n(mailbox, 1, __ATOMIC_RELEASE);
    OK(cudaDeviceSynchronize());
    CHECK(*mailbox == 2);
}

static void test_questions()
{
    cudaStream_t stream = new_stream(), other = new_stream();
    cudaStreamAttrValue value = {};
    int device = -1;
    OK(cudaStreamGetDevice(stream, &device));
    value.syncPolicy = cudaSyncPolicyYield;
    OK(cudaStreamSetAttribute(stream, cudaStreamAttributeSynchronizationPolicy, &value));
    OK(cudaStreamCopyAttributes(other, stream));
    OK(cudaStreamGetAttribute(other, cudaStreamAttributeSynchronizationPolicy, &value));
    CHECK(device == 0 && value.syncPolicy == cudaSyncPolicyYield);
    FAILS(InvalidValue, cudaStreamGetDevice(stream, NULL));
    FAILS(InvalidResourceHandle, cudaStreamCopyAttributes(other, dead_stream()));
    FAILS(IllegalState, cudaStreamWaitEvent(stream, new_event(), cudaEventWaitExternal));
}

int main()
{
    test_questions();
    test_descriptions();
    test_default_stream();
    test_default_stream_after_several();
    test_events();
    test_callbacks();
    test_running_beside_the_host();
    return verdict();
}
