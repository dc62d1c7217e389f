// expect: race
// Races between a kernel and its children, and between those.
// RUN: %S/../../observers/expect-faults %s -rdc=true
#include "../../observers/cases.h"

#define COPIER(name) __global__ void name(int *out) { out[1] = out[0]; }
COPIER(too_early) // <-- written_after_launch
COPIER(of_other_thread) // <-- written_by_other_thread
COPIER(of_other_block) // <-- written_by_other_block
COPIER(of_counter) // <-- counted_by_others
COPIER(of_grandparent) // <-- written_by_grandparent

__global__ void unawaited(int *out) { *out = 1; } // <-- read_by_parent
__global__ void sibling(int *out, int value) { *out = value; } // <-- two_streams
__global__ void of_block(int *out, int value) { *out = value; } // <-- two_blocks
__global__ void of_event(int *out, int value) { *out = value; } // <-- event_too_early
__global__ void cousin(char *out, int value) { *out = value; } // <-- cousins

__global__ void written_after_launch(int *out)
{
    too_early<<<1, 1>>>(out);
    out[0] = 1;
}

__global__ void written_by_other_thread(int *out)
{
    if (threadIdx.x == 32)
        out[0] = 1;
    if (threadIdx.x == 0)
        of_other_thread<<<1, 1>>>(out);
}

__global__ void written_by_other_block(int *out)
{
    if (blockIdx.x == 0)
        out[0] = 1;
    __syncthreads();
    if (blockIdx.x == 1)
        of_other_block<<<1, 1>>>(out);
}

__global__ void counted_by_others(int *out)
{
    atomicAdd(out, 1);
    if (threadIdx.x == 0)
        of_counter<<<1, 1>>>(out);
}

__global__ void read_by_parent(int *out)
{
    unawaited<<<1, 1>>>(out);
    out[1] = out[0];
}

__global__ void two_streams(int *out)
{
    sibling<<<1, 1>>>(out, 1);
    sibling<<<1, 1, 0, cudaStreamFireAndForget>>>(out, 2);
}

__global__ void two_blocks(int *out) { of_block<<<1, 1>>>(out, 1 + blockIdx.x); }

__global__ void event_too_early(int *out)
{
    cudaStream_t other;
    cudaEvent_t event;
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    cudaEventRecord(event, 0);
    cudaStreamWaitEvent(other, event, 0);
    of_event<<<1, 1, 0, other>>>(out, 1);
    of_event<<<1, 1>>>(out, 2);
}

__global__ void uncle(int *out, int value) { cousin<<<1, 1, 0, cudaStreamTailLaunch>>>((char *)out, value); }
__global__ void cousins(int *out) { uncle<<<1, 1, 0, cudaStreamPerThread>>>(out, 1 + threadIdx.x); }

__global__ void middle(int *out) { of_grandparent<<<1, 1, 0, cudaStreamTailLaunch>>>(out); }
__global__ void written_by_grandparent(int *out)
{
    middle<<<1, 1>>>(out);
    out[0] = 1;
}

void run_cases(int *out)
{
#define CASE(name, grid, block) if (is_case(#name)) name<<<grid, block>>>(out)
    CASE(written_after_launch, 1, 1);
    CASE(written_by_other_thread, 1, 64);
    CASE(written_by_other_block, 2, 1);
    CASE(counted_by_others, 1, 64);
    CASE(read_by_parent, 1, 1);
    CASE(two_streams, 1, 1);
    CASE(two_blocks, 2, 1);
    CASE(event_too_early, 1, 1);
    CASE(cousins, 1, 2);
    CASE(written_by_grandparent, 1, 1);
}
