// Calls that fit no function, or more than one.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: [[@LINE+1]]:16: error: a kernel cannot return a value; write it through a pointer parameter
__global__ int returns_value(int *p) { return *p; }
__global__ void other_kernel() {}
__device__ float scale(float x, float factor) { return x * factor; }
__device__ int pick(int *) { return 1; }
__device__ int pick(long, long) { return 2; }
__device__ int tie(float) { return 1; }
__device__ int tie(double) { return 2; }
__device__ void raise(int &) {}
__device__ void gone(int) = delete;
template <class T> __device__ T larger(T a, T b) { return a > b ? a : b; }
template <class T> __device__ T inner(T x) { return x.field; }
template <class T> __device__ T outer(T x) { return inner(x); }

__global__ void kernel(float *data, int n)
{
    // CHECK: error: 'other_kernel' is a kernel, and a launch needs
    other_kernel();
    // CHECK: error: cannot call 'scale': it takes 2 arguments, not 1
    // CHECK: calls.cu:7:18: note: it is declared here
    scale(1.f);
    // CHECK: [[@LINE+1]]:11: error: cannot call 'scale': argument 1 is 'float *', which does not convert to 'float'
    scale(data, 2);
    // CHECK: error: no 'pick' takes (float)
    // CHECK: note: candidate 'int pick(int *)': argument 1 is 'float', which does not convert to 'int *'
    // CHECK: note: candidate 'int pick(long, long)': it takes 2 arguments, not 1
    pick(1.5f);
    // CHECK: error: more than one 'tie' fits (int) equally well
    // CHECK: note: candidate 'int tie(float)'
    // CHECK: note: candidate 'int tie(double)'
    tie(1);
    // CHECK: error: cannot call 'raise': argument 1 is a temporary 'int', which does not convert to 'int &'
    raise(n + 1);
    // CHECK: error: 'void gone(int)' is deleted
    gone(n);
    // CHECK: error: cannot call 'larger': its template arguments cannot be deduced from these types
    larger(n, 1.5);
    // CHECK: calls.cu:15:55: error: 'int' has no members
    // CHECK: calls.cu:16:53: note: in the instantiation of 'inner<int>', needed here
    // CHECK: calls.cu:[[@LINE+1]]:5: note: in the instantiation of 'outer<int>', needed here
    outer(n);
}
