// Careless kernels expect all lanes of a warp to load before any stores. So they do here, even in
// machine code, which takes a few lanes at a time.
// RUN: ptxcc %s -o program
// RUN: for vectors in avx512 avx2; do can_use $vectors || continue; PTXCC_SIMD=$vectors PTXCC_COMPILE_AFTER=1 ./program | grep -x PASS; done
#include <cstdio>

constexpr int WARPS = 64, ROW = 33;

__global__ void shift_right(const int *from, int *to)
{
    int i = blockIdx.x * ROW + threadIdx.x;
    to[i] = from[i] + 1;
}

__global__ void shift_in_shared(int *data)
{
    __shared__ int row[ROW];
    row[threadIdx.x] = 10 * threadIdx.x;
    __syncthreads();
    row[threadIdx.x + 1] = row[threadIdx.x] + 1;
    __syncthreads();
    data[blockIdx.x * ROW + threadIdx.x + 1] = row[threadIdx.x + 1];
}

int main()
{
    int *data, wrong = 0;
    cudaMallocManaged(&data, WARPS * ROW * sizeof *data);
    for (int i = 0; i < WARPS * ROW; i++)
        data[i] = 10 * i;
    shift_right<<<WARPS, 32>>>(data, data + 1);
    cudaDeviceSynchronize();
    for (int i = 0; i < WARPS * ROW; i++)
        wrong += i % ROW > 0 && data[i] != 10 * (i - 1) + 1;

    shift_in_shared<<<WARPS, 32>>>(data);
    cudaDeviceSynchronize();
    for (int i = 0; i < WARPS * ROW; i++)
        wrong += i % ROW > 0 && data[i] != 10 * (i % ROW - 1) + 1;
    puts(wrong ? "FAIL" : "PASS");
}
