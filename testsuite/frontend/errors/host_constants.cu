// Device code may use the value of a host constant, but the constant is not in device memory. A
// constexpr function is a host function, unless an option says otherwise.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error: --check-prefix=STRICT
// RUN: not ptxcc -ptx %s --expt-relaxed-constexpr 2>&1 | FileCheck %s --implicit-check-not=error:
#include <algorithm>

constexpr int table[] = {10, 20, 30};
constexpr int limit = 5;
constexpr int twice(int x) { return 2 * x; }

__global__ void values(int *out)
{
    constexpr int folded = table[1];
    *out = folded + limit;
}

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'table'
__global__ void indexes(int *out) { *out = table[*out]; }
// STRICT-DAG: :[[@LINE+1]]:{{.*}} error: 'twice'
__global__ void calls(int *out) { *out = twice(*out); }
// STRICT-DAG: :[[@LINE+1]]:{{.*}} error: 'std::min
__global__ void compares(int *out) { *out = std::min(out[0], out[1]); }
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}}exceptions
__host__ __device__ void never_called() { throw 1; }
