// Warp-synchronous kernels expect all lanes of a warp to load before any stores. So they do here,
// even in compiled code, which would rather run these a thread at a time.
// RUN: ptxcc %s -o program
// RUN: for vectors in avx512 avx2; do can_use $vectors || continue; PTXCC_SIMD=$vectors PTXCC_COMPILE_AFTER=1 PTXCC_COMPILE_LOG=log ./program | grep -x PASS; done
// RUN: if can_use avx2 && can_use libllvm; then grep 'own_rows.* 1 lanes: ran' log/log && grep 'two parameters lead to one array' log/log; fi
#include <cstdio>

constexpr int WARPS = 64, ROW = 33;

// These gathers make a kernel suit single threads.
__device__ int zero(const int *zeros, int i)
{
    return zeros[zeros[zeros[zeros[zeros[i]]]]];
}

__global__ void shift_right(const int *from, int *to, const int *zeros)
{
    int i = blockIdx.x * ROW + threadIdx.x;
    to[i] = from[i] + zero(zeros, i) + 1;
}

__global__ void own_rows(int *data, const int *zeros, int count)
{
    int first = (blockIdx.x * ROW + threadIdx.x) * 16;
#pragma unroll 1
    for (int j = 0; j < count; j++)
        data[first + j] = data[first + 15 - j] + zero(zeros, j + threadIdx.x);
}

__global__ void other_rows(int *data, const int *zeros, int count)
{
    int first = (blockIdx.x * ROW + threadIdx.x) * 16;
#pragma unroll 1
    for (int j = 0; j < count; j++)
        data[first + 16 + j] = data[first + j] + zero(zeros, j + threadIdx.x) + 1;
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
    int *data, *zeros, *rows, wrong = 0;
    cudaMallocManaged(&zeros, WARPS * ROW * sizeof *zeros);
    cudaMemset(zeros, 0, WARPS * ROW * sizeof *zeros);
    cudaMallocManaged(&data, WARPS * ROW * sizeof *data);
    for (int i = 0; i < WARPS * ROW; i++)
        data[i] = 10 * i;
    cudaMallocManaged(&rows, 16 * WARPS * ROW * sizeof *rows);
    shift_right<<<WARPS, 32>>>(data, rows, zeros);
    shift_right<<<WARPS, 32>>>(data, data + 1, zeros);
    cudaDeviceSynchronize();
    for (int i = 0; i < WARPS * ROW; i++)
        wrong += i % ROW > 0 && data[i] != 10 * (i - 1) + 1;

    shift_in_shared<<<WARPS, 32>>>(data);
    cudaDeviceSynchronize();
    for (int i = 0; i < WARPS * ROW; i++)
        wrong += i % ROW > 0 && data[i] != 10 * (i % ROW - 1) + 1;

    for (int i = 0; i < 16 * WARPS * ROW; i++)
        rows[i] = i;
    other_rows<<<WARPS, 32>>>(rows, zeros, 16);
    own_rows<<<WARPS, 32>>>(rows, zeros, 8);
    cudaDeviceSynchronize();
    for (int i = 0; i < 16 * WARPS * ROW; i++) {
        int row = i / 16, column = max(i % 16, 15 - i % 16);
        wrong += row % ROW > 0 && row % ROW < 32 && rows[i] != 16 * (row - 1) + column + 1;
    }
    puts(wrong ? "FAIL" : "PASS");
}
