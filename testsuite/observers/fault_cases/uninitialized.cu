// expect: uninitialized
// Reads of bytes that nothing has written.
// RUN: %S/../expect-faults %s
#include "../cases.h"

struct pair {
    int key, value;
};

__global__ void last_cell(int *out)
{
    __shared__ int cells[32];
    if (threadIdx.x < 31)
        cells[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = cells[threadIdx.x]; // <-- last_cell
}

__global__ void earlier_block(int *out)
{
    __shared__ int total;
    if (blockIdx.x == 0 && threadIdx.x == 0)
        total = 0;
    __syncthreads();
    atomicAdd(&total, 1); // <-- earlier_block
    __syncthreads();
    out[blockIdx.x * 32 + threadIdx.x] = total;
}

__global__ void short_fill(const int *in, int *out)
{
    out[threadIdx.x] = in[threadIdx.x] + 1; // <-- short_fill
}

__global__ void copied(const int *in, int *out)
{
    out[threadIdx.x] = 2 * in[threadIdx.x]; // <-- copied
}

__global__ void member(pair *pairs, int *out)
{
    pairs[threadIdx.x].key = 1;
    out[threadIdx.x] = 3 * pairs[threadIdx.x].value; // <-- member
}

__global__ void heap(int *out)
{
    volatile int *numbers = (int *)malloc(2 * sizeof(int));
    numbers[0] = 1;
    out[0] = numbers[1] + 1; // <-- heap
    free((void *)numbers);
}

void run_cases(int *out)
{
    int *some = undefined<int>(32), *copy = undefined<int>(32);
    cudaMemset(some, 0, 32);
    cudaMemcpy(copy, some, 32 * sizeof(int), cudaMemcpyDeviceToDevice);
    if (is_case("last_cell"))
        last_cell<<<1, 32>>>(out);
    if (is_case("earlier_block"))
        earlier_block<<<2, 32>>>(out);
    if (is_case("short_fill"))
        short_fill<<<1, 32>>>(some, out);
    if (is_case("copied"))
        copied<<<1, 32>>>(copy, out);
    if (is_case("member"))
        member<<<1, 32>>>(undefined<pair>(32), out);
    if (is_case("heap"))
        heap<<<1, 1>>>(out);
}
