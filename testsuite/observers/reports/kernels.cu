// A program with something for each part of a report.
#include <cstdio>
#include <cstdlib>

__global__ void transpose(const float *in, float *out)
{
    __shared__ float tile[32][32]; // </script><img src=x onerror="document.title='markup'"> & café
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = in[32 * x + y];
    __syncthreads();
    out[32 * y + x] = tile[x][y];
}

__global__ void collatz(int *steps)
{
    int count = 0;
    for (int n = threadIdx.x + 1; n % 8 != 0 && n != 1; count++) {
        if (n % 2)
            n = 3 * n + 1;
        else
            n /= 2;
    }
    steps[threadIdx.x] = __shfl_xor_sync(0xffffffff, count, 1);
}

__global__ void same_value(int *found)
{
    *found = 1;
}

__global__ void overrun(int *steps)
{
    steps[threadIdx.x + 1] = 0;
}

// Any argument adds the overrun. One that starts with 'a' then aborts, and a number is the status.
int main(int count, char **arguments)
{
    float *in, *out;
    int *steps;
    cudaMalloc(&in, 4096);
    cudaMalloc(&out, 4096);
    cudaMalloc(&steps, 128);
    cudaMemset(in, 0, 4096);
    transpose<<<1, dim3(32, 32)>>>(in, out);
    collatz<<<1, 32>>>(steps);
    same_value<<<4, 32>>>(steps);
    for (int i = 0; count > 1 && i < 3; i++)
        overrun<<<1, 32>>>(steps);
    cudaFree(in);
    cudaFree(steps);
    if (count > 1 && arguments[1][0] == 'a')
        abort();
    return count > 1 ? atoi(arguments[1]) : 0;
}
