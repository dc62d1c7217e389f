// The host compiler must accept what is left of device functions, and have nothing to warn of.
//
// RUN: ptxcc --extended-lambda -Xcompiler -Wall,-Wextra,-Werror -O2 %s -o program
// RUN: ./program | grep -x PASS
#include <memory> // has __attribute__((__noinline__))
#include <stdio.h>
#include <type_traits>

struct Base {
    int &counter;
    __device__ explicit Base(int &target) : counter(target) { counter += threadIdx.x + 1; }
    __device__ virtual int value() const { return 1; }
};

class Derived : public Base
{
public:
    __device__ Derived(int &target, int extra);
    __device__ int value() const override;
    __device__ int operator()(int x) const { return x + __popc(extra); }
    __device__ operator int() const { return __clz(extra); }
    __device__ int unmarked(int x);

private:
    const int extra;
};

__device__ Derived::Derived(int &target, int extra) : Base{target}, extra(extra + blockIdx.x) {}

__device__ int Derived::value() const
{
    return extra;
}

static __device__ __noinline__ int helper(int x, int)
{
    return x + threadIdx.x;
}

int Derived::unmarked(int x)
{
    return helper(x, 0);
}

struct Empty {
    int number;
    __device__ Empty() {}
};
__device__ Empty empty;

template <int N, typename std::enable_if<N<4, int>::type = 0> __device__ __forceinline__ int small()
{
    return N + threadIdx.x;
}

__device__ auto deduced(int x)
{
    return x + threadIdx.x;
}

__device__ auto &deduced_reference()
{
    return empty.number;
}

__device__ int (*pick(bool))(int, int)
{
    return helper;
}

__device__ constexpr int square(int x)
{
    return x * x;
}

__host__ __device__ int where()
{
    int sum = 0;
#pragma unroll
    for (int i = 0; i < 2; i++)
        sum += i;
#ifdef __CUDA_ARCH__
    __shared__ int one;
    one = 1;
    return sum + one;
#else
    return sum;
#endif
}

__global__ void run(int *sum)
{
    Derived derived(*sum, 3);
    deduced_reference() = 10;
    *sum += derived.value() + derived(1) + derived + derived.unmarked(100) + small<2>() +
            deduced(1000) + empty.number + pick(true)(20, 0) + square(3) + where();
}

int main()
{
    auto on_device = [] __device__(int x) { return x + threadIdx.x; };
    auto on_both = [] __host__ __device__(int x) { return x + 1; };
    (void)on_device;

    int *sum;
    cudaMallocManaged(&sum, sizeof *sum);
    *sum = 0;
    run<<<1, 1>>>(sum);
    cudaError_t status = cudaDeviceSynchronize();
    printf("%d\n", *sum);
    puts(status == cudaSuccess && *sum == 1180 && on_both(where()) == 2 ? "PASS" : "FAIL");
}
