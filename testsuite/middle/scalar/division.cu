// Dividing by a constant gives what the div instruction gives, at the edges of every type.
#include <stdio.h>

__managed__ int failures;

template <class T> __device__ __noinline__ T opaque(T x)
{
    return x;
}

template <class T, T Divisor> __device__ void check(T x)
{
    T divisor = opaque(Divisor), small = x & 0xffff;
    if (x / Divisor != x / divisor || x % Divisor != opaque(x) % divisor ||
        small / Divisor != small / divisor)
        atomicAdd(&failures, 1);
}

// The thread's index picks a dividend near a power of two, or near a multiple of the divisor.
template <class T, T... Divisors> __global__ void divide()
{
    unsigned long long power = 1ull << blockIdx.x % (8 * sizeof(T)), near = threadIdx.x - 8ull;
    (check<T, Divisors>(power + near), ...);
    (check<T, Divisors>(near - power), ...);
    (check<T, Divisors>((T)(power - 1) / Divisors * (unsigned long long)Divisors + near), ...);
    (check<T, Divisors>(0x9e3779b97f4a7c15 * (power + threadIdx.x)), ...);
}

int main()
{
    divide<int, 2, 3, 5, 6, 7, 8, 10, 641, 1 << 30, 0x7fffffff, -2, -3, -7, -64, -0x7fffffff - 1>
        <<<64, 16>>>();
    divide<unsigned, 3, 7, 10, 14, 19, 1000, 0x7fffffff, 0x80000000, 0xfffffffb><<<64, 16>>>();
    divide<long long, 2, 3, 7, 15, 1000000007, 1ll << 40, 0x7fffffffffffffff, -9,
           -0x7fffffffffffffff - 1><<<64, 16>>>();
    divide<unsigned long long, 3, 7, 10, 1000000007, 0x7fffffffffffffff, ~0ull><<<64, 16>>>();
    divide<short, 3, -7><<<64, 16>>>();
    puts(cudaDeviceSynchronize() == cudaSuccess && failures == 0 ? "PASS" : "FAIL");
}
