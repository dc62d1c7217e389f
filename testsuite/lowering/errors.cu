// What device code cannot do is an error only where device code can get to it.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:
// clang-format off
int host_counter;
int on_host(int x) { return x; }
const int computed = on_host(1);

__host__ __device__ inline int never_called() { return on_host(host_counter); }
__device__ int helper() { return on_host(1); }
// CHECK-DAG: [[@LINE-1]]:{{[0-9]+}}: error: 'on_host' is a host function, which device code cannot call
// CHECK-DAG: 5:5: note: declare it __device__, or __host__ __device__ if the host calls it too

__global__ void kernel(int *out)
{
    out[0] = helper();
    
    out[1] = host_counter;
    // CHECK-DAG: [[@LINE-1]]:14: error: 'host_counter' is a host variable, which device code cannot use
    out[2] = computed;
    // CHECK-DAG: [[@LINE-1]]:14: error: 'computed' is a host variable, which device code cannot use
    // CHECK-DAG: note: its value is not known when compiling: it calls 'on_host', which is not constexpr
}

__device__ constexpr int forever(int n) { return forever(n + 1); }
__device__ constexpr int element(int i) { int a[2] = {}; return a[i]; }
__device__ constexpr int quotient(int n) { return 1 / n; }

__device__ int from_host = host_counter;
// CHECK-DAG: [[@LINE-1]]:16: error: the initial value of 'from_host' must be a constant, but the value of 'host_counter' is not known
__device__ void constants(int n)
{
    int a[forever(0)];
    // CHECK-DAG: [[@LINE-1]]:{{[0-9]+}}: error: this must be a constant, but its calls nest too deeply
    int b[element(2)];
    // CHECK-DAG: [[@LINE-1]]:{{[0-9]+}}: error: this must be a constant, but it goes past the end of an object
    int c[quotient(0)];
    // CHECK-DAG: [[@LINE-1]]:{{[0-9]+}}: error: this must be a constant, but it divides by zero
    int d[n];
    // CHECK-DAG: [[@LINE-1]]:11: error: this must be a constant, but the value of 'n' is not known
    constexpr int e = threadIdx.x;
    // CHECK-DAG: [[@LINE-1]]:{{[0-9]+}}: error: this must be a constant, but it depends on the launch
}
