// Correct kernels that look faulty. A report on any of them is a false positive.
// RUN: %S/../expect-silence %s
#include "../cases.h"

#include <cooperative_groups.h>

__device__ unsigned arrived;
__device__ int lock, counter;

// ---- Definedness ----

struct padded {
    char tag;
    double value;
    short count;
};

struct large {
    padded parts[8];
};

struct fields {
    unsigned low : 3, high : 9;
};

__global__ void fill_padded(large *items, fields *bits, float4 *points)
{
    for (padded &part : items[threadIdx.x].parts) {
        part.tag = 1;
        part.value = 2;
        part.count = 3;
    }
    bits[threadIdx.x].high = 5;
    points[threadIdx.x].x = points[threadIdx.x].y = points[threadIdx.x].z = 1;
}

__global__ void copy_padded(const large *from, large *to, const float4 *points, int *out)
{
    __shared__ padded staged[32];
    staged[threadIdx.x] = from[threadIdx.x].parts[1];
    __syncthreads();
    to[threadIdx.x] = from[threadIdx.x];
    to[threadIdx.x].parts[0] = staged[31 - threadIdx.x];
    float4 point = points[threadIdx.x];
    out[threadIdx.x] = (int)(point.x + point.y + point.z);
}

__global__ void copy_words(const int *from, int *to)
{
    to[threadIdx.x] = from[threadIdx.x];
}

// ---- Barriers and warps ----

__global__ void early_exit(int *out, int count)
{
    __shared__ int cells[128];
    if (threadIdx.x >= count)
        return;
    cells[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = cells[count - 1 - threadIdx.x];
}

__global__ void either_side(int *out)
{
    if (threadIdx.x % 2) {
        out[threadIdx.x] = 1;
        asm volatile("barrier.sync 0;" ::: "memory");
    } else {
        asm volatile("barrier.sync 0;" ::: "memory");
        out[threadIdx.x] = out[threadIdx.x + 1];
    }
}

__global__ void neighbouring_bytes(char *text)
{
    __shared__ char letters[64];
    letters[threadIdx.x] = text[blockIdx.x * 64 + threadIdx.x];
    __syncthreads();
    text[blockIdx.x * 64 + threadIdx.x] = letters[63 - threadIdx.x];
}

__global__ void neighbouring_vectors(int4 *quads)
{
    int4 quad = quads[blockIdx.x * 40 + threadIdx.x];
    __syncthreads();
    quads[blockIdx.x * 40 + (threadIdx.x + 1) % 40] = make_int4(quad.y, quad.z, quad.w, quad.x + 1);
}

// Lane 0 learns of lane 2's write only through lane 1.
__global__ void relay(int *out)
{
    __shared__ int cell;
    if (threadIdx.x == 2)
        cell = 1;
    if (threadIdx.x != 0)
        __syncwarp(0b110);
    if (threadIdx.x != 2)
        __syncwarp(0b011);
    if (threadIdx.x == 0)
        *out = cell;
}

__global__ void shuffle_then_write(int *out)
{
    int value = out[31 - threadIdx.x];
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffff, value, distance);
    if (threadIdx.x == 0)
        out[0] = value;
}

__global__ void named_barriers(int *out)
{
    __shared__ int cells[32];
    for (int round = 0; round < 3 && threadIdx.x < 64; round++) {
        if (threadIdx.x < 32) {
            cells[threadIdx.x] = round;
            asm volatile("bar.arrive 1, 64;" ::: "memory");
            asm volatile("bar.sync 2, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            out[threadIdx.x] += cells[63 - threadIdx.x];
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
}

// ---- Atomics and flags ----

__global__ void add_by_swapping(unsigned long long *total, int *greatest)
{
    unsigned long long old = *total, assumed;
    do {
        assumed = old;
        old = atomicCAS(total, assumed, assumed + 3);
    } while (assumed != old);
    if (*greatest < (int)threadIdx.x)
        atomicMax(greatest, threadIdx.x);
}

__global__ void locked()
{
    while (atomicCAS(&lock, 0, 1) != 0) {}
    __threadfence();
    counter++;
    __threadfence();
    atomicExch(&lock, 0);
}

// Every thread fences its own write, and one signals for the block.
__global__ void last_block(int *out)
{
    __shared__ bool is_last;
    out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0)
        is_last = atomicAdd(&arrived, 1) == gridDim.x - 1;
    __syncthreads();
    if (!is_last)
        return;
    int sum = 0;
    for (int block = 0; block < gridDim.x; block++)
        sum += out[block * blockDim.x + threadIdx.x];
    out[threadIdx.x] = sum;
    if (threadIdx.x == 0)
        arrived = 0;
}

// The last block reads the first one's write through a chain of flags.
__global__ void chain(int *values, volatile int *flags)
{
    int before = 0;
    if (blockIdx.x > 0) {
        while (flags[blockIdx.x - 1] == 0) {}
        __threadfence();
        before = values[blockIdx.x - 1] + values[0];
    }
    values[blockIdx.x] = before + 1;
    __threadfence();
    flags[blockIdx.x] = 1;
}

__global__ void volatile_hand_off(int *out)
{
    __shared__ volatile int message, is_ready;
    if (threadIdx.x == 0)
        is_ready = 0;
    __syncthreads();
    if (threadIdx.x == 32) {
        message = 42;
        is_ready = 1;
    } else if (threadIdx.x == 0) {
        while (!is_ready) {}
        *out = message;
    }
}

__global__ void whole_grid(int *out)
{
    cooperative_groups::grid_group grid = cooperative_groups::this_grid();
    for (int round = 0; round < 3; round++) {
        int other = out[grid.size() - 1 - grid.thread_rank()];
        grid.sync();
        out[grid.thread_rank()] = other + 1;
        grid.sync();
    }
}

// ---- Streams ----

__global__ void slow_write(int *cell)
{
    for (long long start = clock64(); clock64() - start < 1000000;) {}
    *cell = 1;
}

__global__ void read_all(const int *cells, int *out)
{
    out[threadIdx.x] = cells[threadIdx.x] + 1;
}

// The default stream waits for every one of the others.
static void run_streams(int *out)
{
    int *cells = undefined<int>(8);
    for (int i = 0; i < 8; i++) {
        cudaStream_t stream;
        cudaStreamCreate(&stream);
        slow_write<<<1, 1, 0, stream>>>(cells + i);
    }
    read_all<<<1, 8>>>(cells, out);
}

// ---- Addresses ----

__device__ int depth_of(int n, int *above)
{
    int own[3] = {n, n + 1, above[n % 3]};
    return n == 0 ? own[2] : depth_of(n - 1, own) + own[n % 3];
}

__global__ void odd_pointers(int *one_based, int *end, long distance, int *out)
{
    __shared__ int front[32], back[32];
    int *current = front, *next = back, start[3] = {1, 2, 3};
    current[threadIdx.x] = one_based[threadIdx.x + 1] + end[-1] + one_based[distance];
    for (int round = 0; round < 3; round++) {
        __syncthreads();
        next[threadIdx.x] = current[31 - threadIdx.x];
        int *old = current;
        current = next;
        next = old;
    }
    out[threadIdx.x] = current[threadIdx.x] + depth_of(threadIdx.x % 4, start);
}

void run_cases(int *out)
{
    large *items = undefined<large>(32);
    float4 *points = undefined<float4>(32);
    fill_padded<<<1, 32>>>(items, undefined<fields>(32), points);
    copy_padded<<<1, 32>>>(items, undefined<large>(32), points, out);
    copy_words<<<1, 96>>>((int *)items, undefined<int>(96));

    either_side<<<1, 64>>>(out);
    early_exit<<<1, 128>>>(out, 70);
    neighbouring_bytes<<<3, 64>>>((char *)out);
    neighbouring_vectors<<<3, 40>>>(zeroed<int4>(120));
    relay<<<1, 3>>>(out);
    shuffle_then_write<<<1, 32>>>(out);
    named_barriers<<<1, 96>>>(out);

    add_by_swapping<<<3, 64>>>(zeroed<unsigned long long>(1), zeroed<int>(1));
    locked<<<8, 40>>>();
    last_block<<<200, 96>>>(out);
    chain<<<40, 1>>>(out, zeroed<int>(40));
    volatile_hand_off<<<1, 64>>>(out);
    void *arguments[] = {&out};
    cudaLaunchCooperativeKernel((void *)whole_grid, 6, 64, arguments);

    run_streams(out);

    int *numbers = zeroed<int>(32), *elsewhere = zeroed<int>(1);
    odd_pointers<<<1, 32>>>(numbers - 1, numbers + 32, elsewhere - (numbers - 1), out);
}
