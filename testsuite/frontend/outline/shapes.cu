// Declarations whose ends and names are hard to find without parsing them.
//
// RUN: ptxcc %s -o program && ./program | grep -x PASS
// RUN: ptxcc -std=c++20 %s -o program && ./program | grep -x PASS
#include "expect.h"

#include <type_traits>

__managed__ int out;

// clang-format off
template <class T> struct size {};
template <class T> struct rank {};
struct Shape { static constexpr int size = 1, rank = 2; };
template <bool B, int N> struct Pick { static constexpr int value = B ? N : 0; int held; };

// A trailing result has a comma in its arguments.
template <class T> __device__ auto choose(int) -> Pick<true, T::rank>;
template <class T> __device__ auto choose(long) -> Pick<true, 50>;
template <int N>
__host__ __device__ auto operator+(Pick<true, N> a, int b) -> Pick<true, N> { return {a.held + b}; }
__global__ void trailing(int x)
{
    auto make = [](int held) -> Pick<true, 3> { return {held}; };
    out = decltype(choose<Shape>(0))::value + (make(x) + 10).held;
}

// `<` after the name of an unrelated template is a comparison.
template <int rank, std::enable_if_t<rank < 4, int> = 0> __device__ int small() { return __popc(rank); }
template <class T> __device__ auto dependent(T) -> Pick<T::size < 3, 4> { return {}; }
__device__ Pick<Shape::rank < 3, 6> result() { return {Pick<Shape::size < 3, 10>::value}; }
struct Holder { Pick<Shape::size < 0, 9> member; };
__device__ int two_bits(bool a, bool b) { return 2 * a + b; }
template <int N> __global__ void less(Pick<Shape::size < 3, N> pick, int x)
{
    const Shape shape{}, *p = &shape;
    out = small<3>() + decltype(dependent(shape))::value + result().held + sizeof(Holder) + pick.held +
          100 * two_bits(Shape::size < x, x > Shape::rank) + 1000 * two_bits(p->size < x, x > 9);
}

// An alias may define a type, and a using-declaration may have several names.
using Order = enum Order { RELAXED, STRICT };
using Counter = const struct Count { int bits; __device__ int get() const { return __popc(bits); } };
struct Outer { using Kind = enum : char { TEN = 10 }; enum class Later : int; };
enum class Outer::Later : int { HUNDRED = 100 };
__device__ int second() { return 1; }
namespace a { __device__ int first() { return 1000; } __device__ int second() { return 2000; } }
namespace b { using a::first, a::second; __device__ int sum() { return first() + second(); } }
__global__ void names()
{
    out = STRICT + Count{7}.get() + Outer::TEN + int(Outer::Later::HUNDRED) + b::sum();
}

#if __cplusplus > 201703L
template <class T> concept Small = sizeof(T) <= 4;
template <class T> struct Box {
    __host__ __device__ Box(T *) {}
    __device__ int get() requires Small<T> { return __popc(1); }
    __device__ int get() requires (!Small<T>) { return __popc(3); }
};
template <class T> requires (sizeof(T) > 0) && (1 < sizeof(T)) __host__ __device__ Box(T *) -> Box<T>;
template <class T> requires requires (T t) { t + t; } && (!Small<T>) __device__ int wide(T) { return __popc(7); }
namespace c::inline d { __device__ int same(Small auto x) { return x + __popc(0); } }
template <class T> requires Small<T> && (sizeof(T) > 1) __global__ void constrained(Box<T> box)
{
    out = box.get() + 10 * Box<long>(0).get() + 100 * wide(1.0) + c::same(1000);
}
#endif
// clang-format on

int main()
{
    trailing<<<1, 1>>>(7);
    EXPECT(out, 19);
    less<<<1, 1>>>(Pick<true, 1>{10000}, 7);
    EXPECT(out, 2 + 4 + 10 + 4 + 10000 + 300 + 2000);
    names<<<1, 1>>>();
    EXPECT(out, 3114);
#if __cplusplus > 201703L
    constrained<<<1, 1>>>(Box(&out));
    EXPECT(out, 1321);
#endif
    return finish();
}
