// expect: race
// Races between lanes, warps and blocks, and synchronisation that falls just short.
// RUN: %S/../expect-faults %s
#include "../cases.h"

__device__ int message, flag, lock, counter;

__global__ void between_lanes(int *out)
{
    __shared__ int cells[32];
    cells[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = cells[threadIdx.x ^ 1]; // <-- between_lanes
}

__global__ void volatile_warp(int *out)
{
    __shared__ volatile int cells[64];
    cells[threadIdx.x] = cells[threadIdx.x + 32] = threadIdx.x;
    __syncthreads();
    for (int distance = 16; distance > 0; distance /= 2)
        cells[threadIdx.x] += cells[threadIdx.x + distance]; // <-- volatile_warp
    __syncthreads();
    out[threadIdx.x] = cells[0];
}

__global__ void volatile_count(volatile int *total)
{
    *total = *total + 1; // <-- volatile_count
}

__global__ void volatile_maximum(volatile int *best)
{
    if ((int)blockIdx.x >= *best)
        *best = blockIdx.x; // <-- volatile_maximum
}

__global__ void half_warps(int *out)
{
    __shared__ int cells[32];
    cells[threadIdx.x] = threadIdx.x;
    __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
    out[threadIdx.x] = cells[threadIdx.x ^ 16]; // <-- half_warps
}

__global__ void between_warps(int *out)
{
    __shared__ int cells[64];
    cells[threadIdx.x] = threadIdx.x;
    __syncwarp();
    out[threadIdx.x] = cells[threadIdx.x ^ 32]; // <-- between_warps
}

__global__ void next_tile(int *out, int tiles)
{
    __shared__ int tile[512];
    for (int i = 0; i < tiles; i++) {
        tile[threadIdx.x] = i + threadIdx.x;
        __syncthreads();
        out[threadIdx.x] += tile[511 - threadIdx.x]; // <-- next_tile
    }
}

// Many blocks take the same path before one differs, after its first accesses.
__global__ void late_block(int *out)
{
    __shared__ int cells[64];
    cells[threadIdx.x] = threadIdx.x;
    int index = blockIdx.x == 90 ? threadIdx.x ^ 32 : threadIdx.x;
    out[blockIdx.x * 64 + threadIdx.x] = cells[index]; // <-- late_block
}

// The writer is itself the last to read.
__global__ void many_readers(int *out)
{
    int seen = out[0];
    if (blockIdx.x == gridDim.x - 1 && threadIdx.x == blockDim.x - 1)
        out[0] = seen + 1; // <-- many_readers
    out[1 + blockIdx.x * blockDim.x + threadIdx.x] = seen;
}

__global__ void lost_update(int *out)
{
    if (threadIdx.x == 0)
        *out += 1; // <-- lost_update
}

__global__ void in_place(char *text)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    char next = text[i + 1];
    __syncthreads();
    text[i] = next + 1; // <-- in_place
}

__global__ void vectors(int4 *quads)
{
    int4 quad = quads[threadIdx.x + 32];
    quads[threadIdx.x] = make_int4(quad.y + 1, quad.z + 2, quad.w + 3, quad.x + 4); // <-- vectors
}

__global__ void cleared_late(int *out)
{
    __shared__ int total;
    if (threadIdx.x == 0)
        total = 0;
    atomicAdd(&total, 1); // <-- cleared_late
    __syncthreads();
    out[threadIdx.x] = total;
}

__global__ void early_fence(int *out)
{
    if (blockIdx.x == 0) {
        __threadfence();
        message = 42;
        atomicExch(&flag, 1);
    } else {
        while (atomicAdd(&flag, 0) == 0) {}
        __threadfence();
        *out = message; // <-- early_fence
    }
}

__global__ void narrow_fence(int *out)
{
    if (blockIdx.x == 0) {
        message = 42;
        __threadfence_block();
        atomicExch(&flag, 1);
    } else {
        while (atomicAdd(&flag, 0) == 0) {}
        __threadfence();
        *out = message; // <-- narrow_fence
    }
}

__global__ void unfenced_lock()
{
    while (atomicCAS(&lock, 0, 1) != 0) {}
    counter++; // <-- unfenced_lock
    atomicExch(&lock, 0);
}

__global__ void two_locks(int *locks)
{
    int *own = &locks[blockIdx.x % 2];
    while (atomicCAS(own, 0, 1) != 0) {}
    __threadfence();
    counter++; // <-- two_locks
    __threadfence();
    atomicExch(own, 0);
}

__global__ void narrow_atomic(int *out)
{
    atomicAdd_block(out, 1); // <-- narrow_atomic
}

void run_cases(int *out)
{
    if (is_case("between_lanes"))
        between_lanes<<<1, 32>>>(out);
    if (is_case("volatile_warp"))
        volatile_warp<<<1, 32>>>(out);
    if (is_case("volatile_count"))
        volatile_count<<<8, 1>>>(out);
    if (is_case("volatile_maximum"))
        volatile_maximum<<<8, 1>>>(out);
    if (is_case("half_warps"))
        half_warps<<<1, 32>>>(out);
    if (is_case("between_warps"))
        between_warps<<<1, 64>>>(out);
    if (is_case("next_tile"))
        next_tile<<<1, 512>>>(out, 3);
    if (is_case("late_block"))
        late_block<<<100, 64>>>(out);
    if (is_case("many_readers"))
        many_readers<<<2, 64>>>(out);
    if (is_case("lost_update"))
        lost_update<<<2, 32>>>(out);
    if (is_case("in_place"))
        in_place<<<2, 64>>>((char *)out);
    if (is_case("vectors"))
        vectors<<<1, 64>>>((int4 *)out);
    if (is_case("cleared_late"))
        cleared_late<<<1, 64>>>(out);
    if (is_case("early_fence"))
        early_fence<<<2, 1>>>(out);
    if (is_case("narrow_fence"))
        narrow_fence<<<2, 1>>>(out);
    if (is_case("unfenced_lock"))
        unfenced_lock<<<4, 1>>>();
    if (is_case("two_locks"))
        two_locks<<<4, 1>>>(out);
    if (is_case("narrow_atomic"))
        narrow_atomic<<<2, 32>>>(out);
}
