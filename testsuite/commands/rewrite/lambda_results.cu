// Host code that asks what a __device__ lambda returns gets the kind of number that it does return.
// RUN: check_program %s
// RUN: ptxcc -std=c++14 -gencode arch=compute_75,code=compute_75 -gencode arch=compute_90,code=compute_90 -run %s | grep -x PASS
// RUN: test "$(ptxcc -Xcompiler -Wall -c %s 2>&1 | grep -c 'warning: unused variable')" = 1
#include <cstdio>

template <class R, class F> __global__ void apply(R *result, F f)
{
    *result = f(3);
}

template <class F> double at_three(F f)
{
    decltype(f(3)) *result;
    cudaMallocManaged(&result, sizeof *result);
    apply<<<1, 1>>>(result, f);
    cudaDeviceSynchronize();
    return *result;
}

template <class T> double scaled(T by)
{
    return at_three([=] __device__(int x) { return x * by; });
}

int main()
{
    int unused;
    bool is_right = at_three([] __device__(int x) { return x / 2.0f; }) == 1.5 &&
                    at_three([] __device__(auto x) { return x * 4000000000LL; }) == 12e9 &&
                    at_three([] __device__(int x) { return x; }) == 3 && scaled(2) == 6 &&
                    scaled(0.25) == 0.75;
    puts(is_right ? "PASS" : "FAIL");
}
