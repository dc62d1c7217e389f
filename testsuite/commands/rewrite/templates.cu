// The host compiler finds the instances of template kernels, however they are named.
#include <stdio.h>

template <class A, class B> struct Pair {
    A first;
    B second;
};

template <class T, int N = 3> __global__ void add(int *sum, T value)
{
    *sum += N * value;
}

template <> __global__ void add<char, 3>(int *sum, char)
{
    *sum += 1000;
}

template __global__ void add<long, 2>(int *, long);

template <class... Ts> __global__ void count(int *sum, Ts...)
{
    *sum += sizeof...(Ts);
}

template <class T>
static __global__ void second(int *sum, Pair<T, Pair<T, int>> pair, Pair<T, T> = {})
{
    *sum += pair.second.second;
}

__global__ void overloaded(int *sum, int)
{
    *sum += 10000;
}

__global__ void overloaded(int *sum, float)
{
    *sum += 20000;
}

template <class T> void from_template(int *sum)
{
    add<T, (sizeof(T) > 2)><<<1, 1>>>(sum, 7);
}

int main()
{
    int *sum;
    cudaMallocManaged(&sum, sizeof *sum);
    *sum = 0;
    add<<<1, 1>>>(sum, 2);                       // 6
    add<float, 1 << 2><<<1, 1>>>(sum, 5);        // 20
    add<<<1, 1>>>(sum, 'x');                     // 1000
    add<long, 2><<<1, 1>>>(sum, 50);             // 100
    count<<<1, 1>>>(sum, 'a', 2.0, 3);           // 3
    count<<<1, 1>>>(sum);                        // 0
    second<short><<<1, 1>>>(sum, {1, {2, 400}}); // 400
    overloaded<<<1, 1>>>(sum, 1.5f);             // 20000
    from_template<int>(sum);                     // 7
    cudaError_t status = cudaDeviceSynchronize();

    cudaFuncAttributes attributes;
    bool is_known = cudaFuncGetAttributes(&attributes, add<double, 9>) == cudaSuccess;
    printf("%d\n", *sum);
    puts(status == cudaSuccess && is_known && *sum == 21536 ? "PASS" : "FAIL");
}
