// Shadows and managed variables, which must be ready before any static initialiser runs.
#include <stdio.h>

typedef int (*Operation)(int);

__device__ int twice(int x)
{
    return 2 * x + threadIdx.x;
}

__device__ Operation operation = twice;
__device__ int (*operations[])(int) = {twice, twice};
static __device__ int private_value = 3, other_value(4);
__constant__ float weights[2];
__device__ int call = 5; // also the name of an instruction
__shared__ int scratch[4];

extern __managed__ int total;
__managed__ int total = 100, list[] = {5, 6, 7};
namespace space
{
static __device__ __managed__ long inner;
}

__global__ void gather()
{
    scratch[0] = operation(private_value) + operations[1](other_value);
    total += scratch[0] + weights[1] + call + list[2] + space::inner;
}

static int run_early()
{
    total += 1000;
    gather<<<1, 1>>>();
    cudaDeviceSynchronize();
    return total;
}

int early = run_early();

int main()
{
    float host_weights[] = {0, 30};
    int seven = 7, read_back = 0;
    cudaMemcpyToSymbol(weights, host_weights, sizeof weights);
    cudaMemcpyToSymbol(private_value, &seven, sizeof seven);
    cudaMemcpyFromSymbol(&read_back, call, sizeof call);
    total = 0;
    list[2] = 200;
    space::inner = 4000;
    gather<<<1, 1>>>();
    cudaError_t status = cudaDeviceSynchronize();
    printf("%d %d %d\n", early, total, read_back);
    bool is_right = early == 1126 && total == 4257 && read_back == 5 && sizeof list == 12;
    puts(status == cudaSuccess && is_right ? "PASS" : "FAIL");
}
