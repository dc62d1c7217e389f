// As in nvcc, a __host__ __device__ function that calls a host function gets only a warning. If the
// device does reach the call, the kernel fails and says why.
// RUN: ptxcc %s -o program 2>&1 | FileCheck %s --check-prefix=BUILD
// RUN: ./program 2>&1 | FileCheck %s
#include <cstdio>

int complain(int x) { return fprintf(stderr, "negative: %d\n", x); }
// BUILD: [[@LINE+1]]:{{.*}} warning: 'complain' is a host function
__host__ __device__ int checked(int x) { return x < 0 ? complain(x) : x; }
__global__ void kernel(int x) { printf("%d\n", checked(x)); }

int main()
{
    // CHECK: {{^}}3{{$}}
    kernel<<<1, 1>>>(3);
    cudaDeviceSynchronize();
    fflush(stdout);
    // CHECK: complain(int){{.*}}device code does not call a host function
    // CHECK: cudaErrorAssert
    kernel<<<1, 1>>>(-3);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
