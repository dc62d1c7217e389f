// expect: uninitialized
// Undefined values that come to matter. The finding is at the read that each came from.
// RUN: %S/../expect-faults %s
#include "../cases.h"

__global__ void branch(const int *in, int *out)
{
    int key = in[threadIdx.x]; // <-- branch
    for (int i = 0; i < key + 3; i++)
        atomicAdd(out, 1);
}

__global__ void address(const int *in, int *out)
{
    int bin = in[threadIdx.x]; // <-- address
    out[bin & 15] = 1 + threadIdx.x / 64;
}

__global__ void printed(const int *in)
{
    int value = in[0]; // <-- printed
    printf("%d\n", value);
}

__global__ void partly(double *sum)
{
    *sum += 1.5; // <-- partly
}

__global__ void through_shared(const int *in, int *out)
{
    __shared__ int tile[64];
    tile[threadIdx.x] = 3 * in[threadIdx.x]; // <-- through_shared
    __syncthreads();
    out[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void through_shuffle(const int *in, int *out)
{
    int sum = in[threadIdx.x]; // <-- through_shuffle
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_down_sync(~0U, sum, step);
    if (threadIdx.x == 0)
        *out = sum;
}

__device__ __noinline__ int twice(int x)
{
    return 2 * x;
}

__global__ void through_call(const int *in, int *out)
{
    int value = in[0]; // <-- through_call
    *out = twice(value);
}

__global__ void local_array(int *out, int count, int index)
{
    int values[16];
    for (int i = 0; i < count; i++)
        values[i] = i * count;
    *out = values[index]; // <-- local_array
}

__global__ void one_byte(const unsigned *in, int *out)
{
    if (*in >> 24) // <-- one_byte
        atomicAdd(out, 1);
}

__global__ void set_bit(unsigned *bits)
{
    bits[threadIdx.x] |= 4; // <-- set_bit
}

__global__ void managed(int *total)
{
    atomicAdd(total, 1); // <-- managed
}

// It runs long enough for its blocks to be compiled to machine code.
__global__ void late(const float *in, float *out, int count)
{
    float sum = 0;
    for (int i = threadIdx.x; i < count; i += 32)
        sum = sum * 0.5F + in[i] * in[i]; // <-- late
    out[threadIdx.x] = sum;
}

template <class T> T *defined_up_to(size_t bytes, size_t count)
{
    T *memory = undefined<T>(count);
    cudaMemset(memory, 0, bytes);
    return memory;
}

void run_cases(int *out)
{
    if (is_case("branch"))
        branch<<<1, 32>>>(undefined<int>(32), out);
    if (is_case("address"))
        address<<<1, 1>>>(undefined<int>(32), out);
    if (is_case("printed"))
        printed<<<1, 1>>>(undefined<int>(1));
    if (is_case("partly"))
        partly<<<1, 1>>>(defined_up_to<double>(4, 1));
    if (is_case("through_shared"))
        through_shared<<<1, 64>>>(defined_up_to<int>(63 * 4, 64), out);
    if (is_case("through_shuffle"))
        through_shuffle<<<1, 32>>>(defined_up_to<int>(31 * 4, 32), out);
    if (is_case("through_call"))
        through_call<<<1, 1>>>(undefined<int>(1), out);
    if (is_case("local_array"))
        local_array<<<1, 1>>>(out, 5, 12);
    if (is_case("one_byte"))
        one_byte<<<1, 1>>>(defined_up_to<unsigned>(3, 1), out);
    if (is_case("set_bit"))
        set_bit<<<1, 32>>>(undefined<unsigned>(32));
    if (is_case("late"))
        late<<<1, 32>>>(defined_up_to<float>(4 * 99999, 100000), (float *)out, 100000);
    int *total;
    if (is_case("managed") && cudaMallocManaged(&total, sizeof *total) == cudaSuccess)
        managed<<<1, 32>>>(total);
}
