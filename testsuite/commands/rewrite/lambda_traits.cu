// What each side can tell of an extended lambda's type, as under nvcc.
// RUN: check_program %s
// RUN: check_with_nvcc --extended-lambda %s
#include <cstdio>
#include <type_traits>

template <class F> __host__ __device__ constexpr int kind()
{
    return __nv_is_extended_device_lambda_closure_type(F) +
           2 * __nv_is_extended_host_device_lambda_closure_type(F) +
           4 * __nv_is_extended_device_lambda_with_preserved_return_type(F);
}

__managed__ int on_device;

template <class F> __global__ void ask(F)
{
    on_device = kind<F>();
}

template <class F> bool has_kind(F lambda, int wanted)
{
    ask<<<1, 1>>>(lambda);
    cudaDeviceSynchronize();
    return on_device == wanted && kind<F>() == wanted && kind<const F>() == wanted &&
           kind<F &>() == 0;
}

int main()
{
    float by = 2;
    auto generic = [] __device__(auto x) -> float { return x; };
    static_assert(std::is_same<decltype(generic(1)), float>::value, "");
    bool is_right = kind<int>() == 0 && has_kind([=] __device__(float x) { return x * by; }, 1) &&
                    has_kind([] __device__(float x) -> decltype(x) { return x; }, 1) &&
                    has_kind([] __device__() -> void {}, 5) && has_kind(generic, 5) &&
                    has_kind([] __host__ __device__(int x) { return x; }, 2);
    puts(is_right ? "PASS" : "FAIL");
}
