// expect: out-of-bounds
// Overruns in each space, by a byte and by a whole array.
// RUN: %S/../expect-faults %s
#include "../cases.h"

__constant__ int weights[4] = {1, 2, 3, 4}, biases[4] = {5, 6, 7, 8};
__device__ int first_table[8], second_table[8];

__global__ void one_byte(char *text, int length)
{
    text[length] = 0; // <-- one_byte
}

__global__ void before_start(int *out)
{
    const int *in = out;
    out[100 + threadIdx.x] = in[(int)threadIdx.x - 1]; // <-- before_start
}

__global__ void shared_neighbour(int *out, int distance)
{
    __shared__ int left[32], right[1024];
    left[threadIdx.x] = right[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = right[31 - threadIdx.x];
    out[threadIdx.x] += left[threadIdx.x + distance]; // <-- shared_neighbour
}

__global__ void dynamic_shared(int *out)
{
    extern __shared__ int cells[];
    cells[threadIdx.x] = 1; // <-- dynamic_shared
    __syncthreads();
    out[threadIdx.x] = cells[0];
}

__device__ __noinline__ void put(int *cells, int index)
{
    cells[index] = index; // <-- shared_pointer
}

__global__ void shared_pointer(int *out)
{
    __shared__ int even[32], odd[32];
    put(threadIdx.x % 2 ? odd : even, threadIdx.x + 1);
    __syncthreads();
    out[threadIdx.x] = even[1] + odd[2];
}

__global__ void local_array(int *out, int count)
{
    int digits[8];
    for (int i = 0; i < 8; i++)
        digits[i] = out[i];
    out[8] = digits[count]; // <-- local_array
}

__global__ void constant_table(int *out, int index)
{
    out[0] = biases[index - 4];
    out[1] = weights[index]; // <-- constant_table
}

__global__ void global_table(int index)
{
    second_table[0] = 1;
    first_table[index] = 1; // <-- global_table
}

__global__ void host_pointer(int *numbers)
{
    atomicAdd(numbers, 1); // <-- host_pointer
}

__global__ void half_a_vector(const int2 *pairs, int *out)
{
    int2 pair = pairs[threadIdx.x]; // <-- half_a_vector
    out[threadIdx.x] = pair.x + pair.y;
}

__global__ void heap(int *out, int count)
{
    int *numbers = (int *)malloc(count * sizeof(int));
    ((volatile int *)numbers)[count] = 1; // <-- heap
    free(numbers);
}

void run_cases(int *out)
{
    int on_host[64] = {};
    if (is_case("one_byte"))
        one_byte<<<1, 1>>>(zeroed<char>(13), 13);
    if (is_case("before_start"))
        before_start<<<1, 32>>>(out);
    if (is_case("shared_neighbour"))
        shared_neighbour<<<1, 32>>>(out, 96);
    if (is_case("dynamic_shared"))
        dynamic_shared<<<1, 64, 64>>>(out);
    if (is_case("shared_pointer"))
        shared_pointer<<<1, 32>>>(out);
    if (is_case("local_array"))
        local_array<<<1, 1>>>(out, 8);
    if (is_case("constant_table"))
        constant_table<<<1, 1>>>(out, 4);
    if (is_case("global_table"))
        global_table<<<1, 1>>>(8);
    if (is_case("host_pointer"))
        host_pointer<<<1, 1>>>(on_host);
    if (is_case("half_a_vector"))
        half_a_vector<<<1, 4>>>((int2 *)zeroed<int>(7), out);
    if (is_case("heap"))
        heap<<<1, 2>>>(out, 4);
    if (is_case("copy"))
        cudaMemcpy(zeroed<int>(16), on_host, sizeof on_host, cudaMemcpyHostToDevice); // <-- copy
    if (is_case("fill"))
        cudaMemset(out + 1, 0, sizeof(int) << 16); // <-- fill
}
