// What device code may not do gives its error and one message, and a fault in a child reaches the host.
// RUN: ptxcc -w -rdc=true %s -o program
// RUN: ./program refused 2>&1 | FileCheck %s --check-prefix=REFUSED --implicit-check-not=error:
// RUN: ./program pending 2>&1 | FileCheck %s --check-prefix=PENDING --implicit-check-not=error:
// RUN: ./program fault 2>&1 | FileCheck %s --check-prefix=FAULT
// RUN: for space in local shared; do ./program $space 2>&1 | FileCheck %s --check-prefix=PRIVATE; done
// RUN: ./program unlucky 2>&1 | diff - <(echo PASS)
// RUN: ./program spins 2>&1 | FileCheck %s --check-prefix=SPINS
// RUN: ./program stuck 2>&1 | FileCheck %s --check-prefix=STUCK
// RUN: ./program cooperates 2>&1 | FileCheck %s --check-prefix=COOPERATES
// RUN: ptxcc -w -rdc=true -DCUDA_FORCE_CDP1_IF_SUPPORTED %s -o legacy
// RUN: ./legacy 2>&1 | FileCheck %s --check-prefix=LEGACY
// RUN: ptxcc -w -DWHOLE %s -o whole && ./whole
#include "../expect.h"

#if defined WHOLE
// As under nvcc.
__global__ void allocates() { void *block; HOLDS(cudaMalloc(&block, 4) == cudaErrorUnknown); }
int main() { allocates<<<1, 1>>>(); return verdict_of_both(); }

#elif defined CUDA_FORCE_CDP1_IF_SUPPORTED
// LEGACY: error: a grid at depth 3 cannot wait for its children; raise cudaLimitDevRuntimeSyncDepth
// LEGACY: error: cannot launch kernel {{.*}} grids nest 24 deep at most
// LEGACY: error: illegal address
// LEGACY: {{^}}PASS
__global__ void descend(int depth)
{
    descend<<<1, 1>>>(depth + 1);
    HOLDS(cudaGetLastError() == (depth < 24 ? cudaSuccess : cudaErrorLaunchMaxDepthExceeded));
    HOLDS(cudaDeviceSynchronize() == (depth <= 2 ? cudaSuccess : cudaErrorSyncDepthExceeded));
}
__global__ void store(int *out) { *out = 1; }
__global__ void waits_for_fault() { store<<<1, 1>>>(NULL); cudaDeviceSynchronize(); printf("went on\n"); }

int main()
{
    descend<<<1, 1>>>(1);
    unsigned count = 1;
    OK(cudaMemcpyFromSymbol(&count, device_failures, sizeof count));
    waits_for_fault<<<1, 1>>>();
    CHECK(count == 0 && cudaDeviceSynchronize() == cudaErrorIllegalAddress);
    return verdict();
}

#else
struct Large { char bytes[5000]; };
__global__ void takes_large(Large large) {}
__global__ void store(int *out, int value) { *out = value; }
__global__ void copy(int *to, const int *from) { *to = *from; }
__global__ void count(int *total) { atomicAdd(total, 1); }
__global__ void nothing() {}

__global__ void borrows(cudaStream_t stream)
{
    nothing<<<1, 1, 0, stream>>>();
    LEAVES(ErrorInvalidResourceHandle);
}

__global__ void refused(int *out, void (*hosts_address)(), Large *large)
{
    __shared__ int cell;
    cudaStream_t stream;
    cudaEvent_t event;
    // REFUSED: failures.cu:[[@LINE+2]]:{{.*}} error: cannot launch kernel 'nothing()': gridDim.x is 0
    // REFUSED: note: in kernel 'refused({{.*}})', block (0,0,0), thread (0,0,0)
    nothing<<<0, 1>>>(); LEAVES(ErrorInvalidConfiguration);
    // REFUSED: error: {{.*}} a block has 2048 threads, and may have 1024
    nothing<<<1, dim3(64, 32)>>>(); LEAVES(ErrorInvalidConfiguration);
    // REFUSED: error: {{.*}} it asks for 60000 bytes of dynamic shared memory, and may have 49152
    nothing<<<1, 1, 60000>>>(); LEAVES(ErrorInvalidConfiguration);
    // REFUSED: error: {{.*}} is not the address that device code has for a kernel
    hosts_address<<<1, 1>>>(); LEAVES(ErrorInvalidDeviceFunction);
    // REFUSED: error: {{.*}} 4096 bytes of parameters at most
    takes_large<<<1, 1>>>(*large); LEAVES(ErrorLaunchOutOfResources);
    // REFUSED: error: {{.*}} its parameters need a large enough buffer
    GIVES(ErrorInvalidValue, cudaLaunchDevice((void *)store, cudaGetParameterBuffer(8, 8), 1, 1, 0, 0));
    // REFUSED: error: a stream in device code must have the flag cudaStreamNonBlocking
    GIVES(ErrorInvalidValue, cudaStreamCreateWithFlags(&stream, cudaStreamDefault));
    // REFUSED: error: an event in device code must have the flag cudaEventDisableTiming
    GIVES(ErrorInvalidValue, cudaEventCreateWithFlags(&event, cudaEventDefault));

    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    // REFUSED: error: cudaStreamTailLaunch cannot record or wait for an event
    GIVES(ErrorInvalidValue, cudaEventRecord(event, cudaStreamTailLaunch));
    // REFUSED: error: cudaStreamFireAndForget cannot record or wait for an event
    GIVES(ErrorInvalidValue, cudaStreamWaitEvent(cudaStreamFireAndForget, event, 0));
    cudaEventDestroy(event);
    // REFUSED: error: this event has been destroyed
    GIVES(ErrorInvalidResourceHandle, cudaEventRecord(event, stream));

    // REFUSED: error: the target of this copy or fill is in shared memory
    GIVES(ErrorInvalidValue, cudaMemsetAsync(&cell, 0, sizeof cell));
    // REFUSED: error: the source of this copy or fill is in local memory
    GIVES(ErrorInvalidValue, cudaMemcpyAsync(out, &event, 4, cudaMemcpyDeviceToDevice));
    // REFUSED: error: the target of this copy or fill is not within one allocation
    GIVES(ErrorInvalidValue, cudaMemsetAsync(out, 0, 1 << 20));
    // REFUSED: error: a copy in device code must be cudaMemcpyDeviceToDevice
    GIVES(ErrorInvalidMemcpyDirection, cudaMemcpyAsync(out, out + 1, 4, cudaMemcpyHostToDevice));
    // REFUSED: error: cudaFree in device code takes only what device code has allocated
    GIVES(ErrorInvalidValue, cudaFree(out));
    // REFUSED: error: this stream has been destroyed, or this grid did not create it
    // REFUSED: failures.cu:[[@LINE+2]]:{{.*}} note: it was launched here, by kernel 'refused
    // REFUSED: {{^}}PASS
    if (threadIdx.x == 0) borrows<<<1, 1>>>(stream);
}

// PENDING: error: cannot launch from device code: 2048 are pending{{.*}} cudaLimitDevRuntimePendingLaunchCount
// PENDING: {{^}}PASS
__global__ void many(int *totals)
{
    count<<<1, 1>>>(&totals[0]);
    if (cudaGetLastError() == cudaErrorLaunchPendingCountExceeded)
        atomicAdd(&totals[1], 1);
}

// FAULT: error: illegal address: 4-byte store at 0x0
// FAULT: note: in kernel 'store(int*, int)'
// FAULT: failures.cu:[[@LINE+5]]:{{.*}} note: it was launched here, by kernel 'faults(int*)', block (1,0,0), thread (2,0,0)
// FAULT: {{^}}PASS
__global__ void faults(int *out)
{
    if (blockIdx.x == 1 && threadIdx.x == 2) {
        store<<<1, 1>>>(NULL, 1);
        store<<<1, 1, 0, cudaStreamTailLaunch>>>(out, 1);
    }
}

// PRIVATE: error: illegal address: {{.*}} in the shared or local memory of the kernel that launched this one
// PRIVATE: {{^}}PASS
__global__ void lends(int *out, bool is_shared)
{
    __shared__ int cell;
    int own = cell = 1;
    copy<<<1, 1>>>(out, is_shared ? &cell : &own);
}

// What has no order does not happen in the order in which it was written.
__global__ void unlucky(int *out)
{
    store<<<1, 1, 0, cudaStreamFireAndForget>>>(&out[0], 1);
    copy<<<1, 1, 0, cudaStreamFireAndForget>>>(&out[1], &out[0]);
    for (int i = 0; i < 100000; i++)
        out[2] |= ((volatile int *)out)[0];
}

// SPINS: warning: kernel 'spins(int*, bool)' seems to wait for a kernel that it launched
// SPINS: {{^}}PASS
// STUCK: error: deadlock: no thread of kernel 'spins(int*, bool)' can go on
// STUCK: note: a kernel that device code launches need not run at the same time as its parent
// STUCK: {{^}}PASS
__global__ void spins(int *flag, bool by_tail)
{
    store<<<1, 1, 0, by_tail ? cudaStreamTailLaunch : 0>>>(flag, 1);
    while (!*(volatile int *)flag) {}
}

// COOPERATES: error: {{.*}} a kernel that launches others cannot be cooperative
// COOPERATES: {{^}}PASS
int main(int, char **arguments)
{
    auto is = [&](const char *name) { return strcmp(arguments[1], name) == 0; };
    int *out = device_zeros(2000);
    cudaError_t wanted = cudaSuccess;
    if (is("refused")) {
        refused<<<1, 4>>>(out, nothing, (Large *)out);
    } else if (is("pending")) {
        many<<<10, 256>>>(&out[0]);
        CHECK(fetch(&out[0]) == 2048 && fetch(&out[1]) == 512);
        OK(cudaDeviceSetLimit(cudaLimitDevRuntimePendingLaunchCount, 2560));
        many<<<10, 256>>>(&out[2]);
        CHECK(fetch(&out[2]) == 2560 && fetch(&out[3]) == 0);
    } else if (is("fault")) {
        OK(cudaMallocManaged(&out, sizeof *out));
        *out = 0;
        faults<<<2, 4>>>(out);
        CHECK(cudaDeviceSynchronize() == (wanted = cudaErrorIllegalAddress) && *out == 0);
    } else if (is("local") || is("shared")) {
        lends<<<1, 1>>>(out, is("shared"));
        wanted = cudaErrorIllegalAddress;
    } else if (is("unlucky")) {
        unlucky<<<1, 1>>>(out);
        CHECK(fetch(&out[0]) == 1 && fetch(&out[1]) == 0 && fetch(&out[2]) == 0);
    } else if (is("cooperates")) {
        void *parameters[] = {&out};
        FAILS(NotPermitted, cudaLaunchCooperativeKernel(many, 1, 1, parameters));
    } else {
        spins<<<1, 1>>>(out, is("stuck"));
        wanted = is("stuck") ? cudaErrorLaunchTimeout : cudaSuccess;
    }
    CHECK(cudaDeviceSynchronize() == wanted);
    return wanted ? verdict() : verdict_of_both();
}
#endif
