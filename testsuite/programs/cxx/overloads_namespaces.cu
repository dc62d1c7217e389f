// References, overloading, default arguments, namespaces and __CUDA_ARCH__ in a shared function.
#include <cstdio>

namespace metric
{
struct Length {
    int millimetres;
};
__device__ int describe(Length length)
{
    return length.millimetres + 5000;
}

namespace detail
{
__device__ int blend(int a, int b = 3, int weight = 10)
{
    return a * weight + b;
}
} // namespace detail
} // namespace metric

namespace
{
__device__ int describe(int v)
{
    return v + 1000;
}
__device__ int describe(unsigned v)
{
    return v + 2000;
}
__device__ int describe(double v)
{
    return static_cast<int>(v) + 3000;
}
__device__ int describe(const int *p)
{
    return *p + 4000;
}

__device__ int &smaller(int &a, int &b)
{
    return a < b ? a : b;
}

__device__ __noinline__ void add_twice(int &target, const int &amount)
{
    target += amount;
    target += amount; // amount may be target itself
}
} // namespace

__host__ __device__ int side(int v)
{
#ifdef __CUDA_ARCH__
    return v + 100;
#else
    return v - 100;
#endif
}

namespace kernels
{
constexpr int kOutputs = 11;

__global__ void evaluate(int *out, int first, int limit = 12)
{
    namespace md = metric::detail;
    using md::blend;
    const int v = first + threadIdx.x;
    int *r = out + threadIdx.x * kOutputs;
    r[0] = describe(static_cast<short>(v));
    r[1] = describe(v + 0u);
    r[2] = describe(v * 1.0f);
    r[3] = describe(&v);
    r[4] = describe(metric::Length{v}); // found by argument-dependent lookup
    r[5] = blend(v) + md::blend(v, 4) + ::metric::detail::blend(v, 5, 100);
    int a = v, b = limit;
    smaller(a, b) = -1;
    r[6] = a;
    r[7] = b;
    r[8] = v;
    add_twice(r[8], r[8]);
    int local = v;
    add_twice(local, v + 1);
    r[9] = local;
    r[10] = side(v);
}
} // namespace kernels

int main()
{
    const int n = 20, first = 2;
    int out[n][kernels::kOutputs] = {}, *d_out;
    cudaMalloc(&d_out, sizeof out);
    cudaMemset(d_out, 0xa5, sizeof out);
    kernels::evaluate<<<1, n>>>(d_out, first);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    for (int t = 0; t < n; ++t) {
        const int v = first + t;
        const int want[] = {v + 1000, v + 2000,     v + 3000,        v + 4000,
                            v + 5000, 120 * v + 12, v < 12 ? -1 : v, v < 12 ? 12 : -1,
                            4 * v,    3 * v + 2,    side(v) + 200};
        for (int k = 0; k < kernels::kOutputs; ++k) {
            if (out[t][k] != want[k]) {
                std::printf("thread %d, part %d: got %d, want %d\n", t, k, out[t][k], want[k]);
                return 1;
            }
        }
    }
    std::puts("PASS");
    return 0;
}
