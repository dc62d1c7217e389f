// Host code that nvcc accepts and plain g++ does not, and device intrinsics outside a body.
//
// RUN: ptxcc %s -o program && ./program | grep -x PASS
// RUN: not ptxcc -c -DILL_FORMED %s 2>&1 | FileCheck %s
#include <cuda_fp16.h>
#include <stdio.h>
#include <vector>

// clang-format off
struct Color { int level; };
namespace shapes {
template <class T> struct Box { T value; };
template <class T> struct Trait { static constexpr int value = 0; };
struct Later;

// Members that are named like the types which they use.
template <class T> struct User {
    void set(Box<T> from) { box = from; }
    using Box = Box<T>;
    Box box;
    Color Color;
    float4 float4;
};
}
struct Outer {
    template <class T> struct Pair { T items[2]; };
    struct Inner { typedef Pair<int> Pair; Pair pair; };
};
using namespace std;
struct OnHost {
    vector<int> vector;
    auto twice(int size) -> decltype(size) { return 2 * size; }
    int size;
};

// Class heads that begin with `::`.
struct Eight { static constexpr int value = 8; };
template <> struct ::shapes::Trait<int> : Eight {};
struct ::shapes::Later { int value; };

namespace library {
using ::atomicAdd;
using ::__shfl_sync, ::__hadd, ::__half, ::tex1Dfetch, ::sqrtf;
__device__ void atomicAdd(int2 *p, int2 v) { atomicAdd(&p->x, v.x); atomicAdd(&p->y, v.y); }
}
__device__ auto exchange(int *p, int v) -> decltype(atomicExch(p, v)) { return atomicExch(p, v); }
__device__ float (*saturate)(float) = __saturatef;
// clang-format on

__global__ void kernel(int2 *out, shapes::User<int> user, Outer::Inner inner)
{
    exchange(&out->x, user.box.value + user.Color.level + user.float4.w + inner.pair.items[1]);
    library::atomicAdd(out, make_int2(saturate(5), library::__shfl_sync(1, 2, 0)));
    out->y += shapes::Trait<int>::value + shapes::Later{100}.value;
}

int main()
{
    int2 *out;
    cudaMallocManaged(&out, sizeof *out);
    *out = make_int2(0, 0);
    shapes::User<int> user = {};
    user.set({10});
    user.Color.level = 200;
    user.float4.w = 3000;
    kernel<<<1, 1>>>(out, user, {{{0, 40000}}});
    bool is_right = cudaDeviceSynchronize() == cudaSuccess && out->x == 43211 && out->y == 110 &&
                    OnHost().twice(2) == 4 && library::sqrtf(4) == 2;
    puts(is_right ? "PASS" : "FAIL");
#ifdef ILL_FORMED
    int *p = malloc(4); // CHECK: [[@LINE]]:{{.*}} error: invalid conversion
#endif
}
