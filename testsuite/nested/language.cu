// The forms that a launch in device code may take, and the arguments that it may pass.
// RUN: %S/run-everywhere %s %S/other_file.cu
#include "expect.h"

__device__ int launches;

struct Mixed {
    char tag;
    double weight;
    short counts[3];
};
struct alignas(32) Wide {
    float4 lanes[2];
};
struct Empty {
};
struct Doubled {
    int value;
    __device__ Doubled(int half) : value(2 * half) {}
};

__global__ void takes_all(char a, Mixed mixed, bool b, Empty, short c, Wide wide, float d,
                          Doubled doubled, long long e = -5)
{
    HOLDS(a == -3 && b && c == -300 && d == 2.f && doubled.value == 14 && e == -5);
    HOLDS(mixed.tag == 'm' && mixed.weight == 1.5 && mixed.counts[2] == 9);
    HOLDS(wide.lanes[1].w == 8);
    atomicAdd(&launches, 1);
}

__global__ void overloaded(int value, int *out)
{
    *out = value;
}
__global__ void overloaded(float value, int *out)
{
    *out = -(int)value;
}

template <int Scale, class T> __global__ void scaled(T value, int *out)
{
    *out = Scale * value;
}
template <class... T> __global__ void summed(int *out, T... values)
{
    *out = (values + ...);
}
template <class Function> __global__ void each(Function function)
{
    function(threadIdx.x);
}

template <int Depth> __global__ void count_down(int *out)
{
    *out = *out * 10 + Depth;
    if constexpr (Depth > 1)
        count_down<Depth - 1><<<1, 1>>>(out);
}

namespace shapes
{
struct Square {
    int side;
};
static __global__ void area(Square square, int *out)
{
    *out = square.side * square.side;
}
} // namespace shapes

extern "C" __global__ void store(int value, int *out)
{
    *out = value;
}
__global__ void negate(int value, int *out)
{
    *out = -value;
}
__device__ void (*table[])(int, int *) = {store, negate};

__global__ void reverse(int *out)
{
    extern __shared__ int cells[];
    int thread = threadIdx.y * blockDim.x + threadIdx.x, count = blockDim.x * blockDim.y;
    cells[thread] = thread;
    __syncthreads();
    atomicAdd(out, cells[count - 1 - thread] * (blockIdx.z + 1));
}

// Together they have more shared memory than one kernel may.
template <int Depth> __global__ void fills_shared()
{
    __shared__ volatile int cells[10000];
    cells[9999] = Depth;
    if constexpr (Depth > 0)
        fills_shared<Depth - 1><<<1, 1>>>();
    atomicAdd(&launches, cells[9999]);
}

__global__ void in_other_file(int *out);
__device__ void launches_in_other_file(int *out);

template <class... T> __device__ void pass_on(int *out, T... values)
{
    summed<<<1, 1>>>(out, values...);
}

__host__ __device__ void from_both(int value, int *out)
{
    store<<<1, 1>>>(value, out);
}

struct Launcher {
    int *out;
    void (*kernel)(int, int *);
    __device__ void operator()(int value) const { kernel<<<1, 1>>>(value, out); }
};

__device__ int next(int *counter)
{
    return ++*counter;
}

__global__ void parent(int *out, int one)
{
    Wide wide = {};
    wide.lanes[1].w = 8;
    takes_all<<<2, 3>>>(-3, {'m', 1.5, {7, 8, 9}}, one, Empty(), -300, wide, 2, 7);
    overloaded<<<1, 1>>>(1, &out[0]);
    overloaded<<<1, 1>>>(2.f, &out[1]);
    scaled<3><<<1, 1>>>(4, &out[2]);
    scaled<4, char><<<1, 1>>>(5, &out[3]);
    pass_on(&out[4], 1, 2L, (char)3);
    each<<<1, 4>>>([=](int thread) { atomicAdd(&out[5], thread * one); });
    count_down<3><<<1, 1>>>(&out[6]);
    shapes::area<<<1, 1>>>({7}, &out[7]);
    table[one]<<<1, 1>>>(8, &out[8]);
    (*table[1 - one])<<<1, 1>>>(9, &out[9]);
    reverse<<<dim3(1, 1, 2), dim3(8, 4), 32 * sizeof(int)>>>(&out[10]);
    in_other_file<<<1, 1>>>(&out[11]);
    launches_in_other_file(&out[12]);
    from_both(13, &out[13]);
    Launcher{&out[14], negate}(14);
    [&] { store<<<one, one>>>(15, &out[15]); }();
    one ? store<<<1, 1>>>(16, &out[16]) : negate<<<1, 1>>>(16, &out[16]);

    fills_shared<2><<<1, 1>>>();

    int counter = 0; // the configuration comes before the arguments
    store<<<next(&counter), 1>>>(next(&counter), &out[17]);

    void *buffer = cudaGetParameterBuffer(8, 16);
    *(int *)buffer = 18;
    ((int **)buffer)[1] = &out[18];
    GIVES(Success, cudaLaunchDevice((void *)store, buffer, 1, 1, 0, 0));
}

int main()
{
    const int wanted[] = {1,       -2, 12, 20, 6,   6,  321, 49, -8, 9,
                          3 * 496, 11, 12, 13, -14, 15, 16,  2,  18, 19};
    int *out = device_zeros(20), count = 0;
    parent<<<1, 1>>>(out, 1);
    from_both(19, &out[19]);
    for (int i = 0; i < 20; i++)
        expect_true(fetch(&out[i]) == wanted[i], "an element is wrong", i);
    OK(cudaMemcpyFromSymbol(&count, launches, sizeof count));
    CHECK(count == 6 + 3);
    return verdict_of_both();
}
