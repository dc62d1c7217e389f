// Undefined values that never matter, and barriers that only seem to be skipped.
// RUN: %S/../expect-silence %s
#include "../cases.h"

#include <cuda_pipeline.h>

// As in a merge sort, which fetches the next key before it knows that there is one.
__global__ void loaded_and_dropped(const int *in, int *out, int count)
{
    __shared__ int tile[65];
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    int next = tile[threadIdx.x + 1] * 3 + 1;
    out[threadIdx.x] = threadIdx.x + 1 < count ? next : 0;
}

__global__ void masked_off(const unsigned *in, int *out)
{
    unsigned word = *in;
    if ((word & 0xffff) == 0 && (unsigned char)(word + 1) == 1)
        *out = word << 16;
}

// The lanes that read an absent one do not use what they get.
__global__ void partial_warp(int *out, int count)
{
    unsigned mask = __ballot_sync(~0U, threadIdx.x < count);
    if (threadIdx.x >= count)
        return;
    int sum = threadIdx.x;
    for (int step = 16; step > 0; step /= 2) {
        int other = __shfl_down_sync(mask, sum, step);
        sum += threadIdx.x + step < count ? other : 0;
    }
    if (threadIdx.x == 0)
        *out = sum;
}

__global__ void set_where_used(int *out, int count)
{
    int previous, values[8];
    for (int i = 0; i < count; i++) {
        if (i > 0)
            out[32 * i + threadIdx.x] = previous + values[(i - 1) % 8];
        previous = values[i % 8] = i * threadIdx.x;
    }
}

struct record {
    char tag;
    double weight;
};

__device__ __noinline__ record make(int n)
{
    record made;
    made.tag = 'a';
    made.weight = n > 0 ? make(n - 1).weight + 1 : 0;
    return made;
}

__global__ void padded_results(record *out)
{
    out[threadIdx.x] = make(threadIdx.x % 4);
}

__global__ void early_return(int *out, int count)
{
    __shared__ int cells[64];
    if (threadIdx.x >= count) {
        out[threadIdx.x] = -1;
        return;
    }
    cells[threadIdx.x] = threadIdx.x;
    __syncthreads();
    out[64 + threadIdx.x] = cells[count - 1 - threadIdx.x];
}

__global__ void leaves_loop(int *out)
{
    for (unsigned half = 32; half > 0; half /= 2) {
        if (threadIdx.x >= half)
            return;
        out[threadIdx.x] += out[threadIdx.x + half];
        __syncthreads();
    }
}

__global__ void double_buffered(const int *in, int *out)
{
    __shared__ int tiles[2][64];
    int sum = 0;
    __pipeline_memcpy_async(&tiles[0][threadIdx.x], in + threadIdx.x, sizeof(int));
    __pipeline_commit();
    for (int i = 0; i < 6; i++) {
        if (i < 5)
            __pipeline_memcpy_async(&tiles[~i & 1][threadIdx.x], in + threadIdx.x, sizeof(int));
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        sum += tiles[i & 1][63 - threadIdx.x];
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}

// Blocks take turns through a volatile flag.
__global__ void volatile_relay(volatile int *turn, volatile int *total)
{
    while (*turn < (int)blockIdx.x) {
    }
    *total = *total + 1;
    __threadfence();
    *turn = blockIdx.x + 1;
}

__global__ void add_up(const int *in, int *total)
{
    atomicAdd(total, in[threadIdx.x]);
}

void run_cases(int *out)
{
    int *some = undefined<int>(64), *managed;
    unsigned *half = undefined<unsigned>(1);
    record *records = undefined<record>(32), copies[32];
    cudaMemset(some, 0, 40 * sizeof(int));
    cudaMemset(half, 0, 2);
    loaded_and_dropped<<<1, 64>>>(some, out, 40);
    masked_off<<<1, 1>>>(half, out);
    partial_warp<<<1, 32>>>(out, 5);
    set_where_used<<<1, 32>>>(out, 20);
    padded_results<<<1, 32>>>(records);
    cudaMemcpy(copies, records, sizeof copies, cudaMemcpyDeviceToHost);
    early_return<<<1, 64>>>(out, 40);
    leaves_loop<<<1, 64>>>(out);
    double_buffered<<<1, 64>>>(zeroed<int>(64), out);
    volatile_relay<<<8, 1>>>(zeroed<int>(1), zeroed<int>(1));
    cudaMallocManaged(&managed, 33 * sizeof(int));
    memset(managed, 0, 33 * sizeof(int));
    add_up<<<1, 32>>>(managed, managed + 32);
}
