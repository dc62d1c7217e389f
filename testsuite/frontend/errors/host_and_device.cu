// Device code that reaches for what only the host has.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:
#include <iostream>
#include <vector>

void on_host(int);
int counter;
__constant__ float weights[4];

// As in nvcc, this one gets only a warning.
__host__ __device__ void unused() { on_host(1); }

__global__ void calls(int n)
{
    // CHECK: [[@LINE+2]]:5: error: 'on_host' is a host function, which device code cannot call
    // CHECK: note: declare it __device__, or __host__ __device__ if the host calls it too
    on_host(n);
}

// CHECK: [[@LINE+2]]:{{.*}} error: 'counter' is a host variable, which device code cannot use
// CHECK: note: declare it __device__ or __constant__, or pass it to the kernel
__host__ __device__ int count() { return counter++; }
// CHECK: [[@LINE+1]]:{{.*}} note: device code uses 'count' here
__global__ void counts() { count(); }

// CHECK: error: device code has no 'std::cout'; use printf
__global__ void prints(int n) { std::cout << n << std::endl; }
// CHECK: error: 'cudaMallocHost' is a host function, which device code cannot call
__global__ void allocates(float *p) { cudaMallocHost(&p, 4); }
// CHECK: error: 'std::vector<{{.*}}>::operator[]' is a host function
__global__ void indexes(std::vector<int> *v) { (*v)[0] = 1; }
// CHECK: error: 'weights' is __constant__, so only the host can change it, with cudaMemcpyToSymbol
__global__ void writes() { weights[0] = 1; }
// CHECK: error: a __device__ variable must be declared outside any function
__global__ void declares() { __device__ int total; }
// CHECK: error: a kernel cannot be __host__ or __device__ as well
__global__ __device__ void both() {}
