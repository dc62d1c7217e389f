// Direct and mutual recursion, reached through a table of function pointers that diverges by lane.
#include <stdio.h>

#define N 44

typedef int (*unary_fn)(int);

__device__ int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__device__ int subtract_down(int n);

__device__ int add_down(int n)
{
    return n == 0 ? 0 : n * n + subtract_down(n - 1);
}

__device__ int subtract_down(int n)
{
    return n == 0 ? 0 : add_down(n - 1) - n * n;
}

/* Every level hands the address of its own variable to the next one. */
__device__ void factorial_into(int n, int *result)
{
    int below = 1;
    if (n > 1)
        factorial_into(n - 1, &below);
    *result = n > 1 ? n * below : 1;
}

__device__ int factorial(int n)
{
    int result;
    factorial_into(n, &result);
    return result;
}

__device__ unary_fn table[3] = {fibonacci, add_down, factorial};

__device__ __noinline__ int difference(unary_fn f, int n)
{
    return f(n + 1) - (*f)(n);
}

__global__ void dispatch(const int *in, int *out)
{
    int code = in[threadIdx.x];
    unary_fn f = code % 4 < 3 ? table[code % 4] : subtract_down;
    out[threadIdx.x] = difference(f, code / 4);
}

int main(void)
{
    int in[N], out[N] = {0}, *d_in, *d_out;
    for (int t = 0; t < N; t++)
        in[t] = t * 7 % N;
    cudaDeviceSetLimit(cudaLimitStackSize, 4096);
    cudaMalloc((void **)&d_in, sizeof in);
    cudaMalloc((void **)&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xa5, sizeof out);
    dispatch<<<1, N>>>(d_in, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    const int fib[12] = {0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89};
    const int fact[11] = {1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800};
    for (int t = 0; t < N; t++) {
        int n = in[t] / 4;
        int want[4] = {fib[n + 1] - fib[n], n + 1, n * fact[n], -(n + 1)};
        if (out[t] != want[in[t] % 4]) {
            printf("function %d at %d: got %d, want %d\n", in[t] % 4, n, out[t], want[in[t] % 4]);
            return 1;
        }
    }
    printf("PASS\n");
    return 0;
}
