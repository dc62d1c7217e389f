// RUN: ptxcc -ptx -Rpass %s -o out.ptx 2>&1 | grep remark: | FileCheck %s
// RUN: ptxcc -ptx -Rpass=unroll %s -o out.ptx 2>&1 | not grep -F '[inline]'
// RUN: ptxcc -ptx %s -o out.ptx 2>&1 | not grep .
// clang-format off
__device__ float twice(float x) { return 2 * x; }
__device__ int depth(int n) { return n < 2 ? n : depth(n - 1) + depth(n - 2); }

__global__ void kernel(int n, const float *in, float *out)
{
    float sums[4] = {};         // CHECK-DAG: remarks.cu:[[@LINE]]:{{.*}} kept 'sums' in registers [sroa]
    float table[8];
    for (int i = 0; i < 4; i++) // CHECK-DAG: :[[@LINE]]:{{.*}} unrolled all 4 iterations of this loop
        sums[i] += twice(in[i]);    // CHECK-DAG: :[[@LINE]]:{{.*}} inlined this call [inline]
    for (int i = 0; i < n; i++) // CHECK-DAG: :[[@LINE]]:{{.*}} unrolled this loop 4 times
        table[i & 7] = in[i];   // CHECK-DAG: :[[@LINE]]:{{.*}} 'table' stays in local memory: an index
    while (out[n] > 0)          // CHECK-DAG: :[[@LINE]]:{{.*}} did not unroll this loop: it does not count
        n /= 2;
    *out = sums[3] + table[0] + depth(n);   // CHECK-DAG: :[[@LINE]]:{{.*}} did not inline this call: the function is recursive
}
