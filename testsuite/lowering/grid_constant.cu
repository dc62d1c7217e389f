// A __grid_constant__ parameter has one address for all threads, and is not copied.
// RUN: check_program %s
// RUN: check_with_nvcc %s
// RUN: ptxcc -ptx %s -o - | FileCheck %s
#include <cstdio>

struct Table {
    int values[40];
    int *out;
};

__managed__ int failures;

__noinline__ __device__ int element(const Table &table, int i)
{
    return table.values[i];
}

// CHECK: .entry {{.*}}escapes
// CHECK-NOT: .local
// CHECK: cvta.param
__global__ void escapes(const __grid_constant__ Table table, const __grid_constant__ short scale,
                        const int plain)
{
    __shared__ const void *first;
    if (threadIdx.x == 0)
        first = &table;
    __syncthreads();
    if (first != &table || !__isGridConstant(&table.out) || !__isGridConstant(&scale) ||
        element(table, threadIdx.x) * scale != -2 * (int)threadIdx.x + plain)
        atomicAdd(&failures, 1);
}

// CHECK: .entry {{.*}}stays
// CHECK: .param .u32
// CHECK-NOT: cvta.param
// CHECK: st.global
__global__ void stays(const __grid_constant__ Table table, const __grid_constant__ int scale)
{
    table.out[threadIdx.x] = table.values[threadIdx.x] * scale;
}

int main()
{
    Table table;
    cudaMallocManaged(&table.out, sizeof table.values);
    for (int i = 0; i < 40; i++)
        table.values[i] = i;
    escapes<<<2, 40>>>(table, -2, 0);
    stays<<<1, 40>>>(table, 3);
    bool has_run = cudaDeviceSynchronize() == cudaSuccess;
    puts(has_run && failures == 0 && table.out[39] == 117 ? "PASS" : "FAIL");
}
