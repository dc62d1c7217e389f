// Each kind of template argument finds its way from the name of a kernel's stub to the device.
#include "../library/check.h"

struct Point {
    int x, y;
};
typedef struct {
    char bytes[3];
} Unnamed;
enum class Side : short { LEFT = -1, RIGHT = 1 };
namespace outer
{
namespace inner
{
template <class T, int N> struct Row {
    T items[N];
    struct Pair {
        T a, b;
    };
};
} // namespace inner
} // namespace outer
namespace
{
struct Secret {
    char bytes[5];
};
} // namespace
struct Arithmetic {
    static __device__ int negate(int x) { return -x; }
};

__device__ int table[2] = {7, 8};
__device__ int pick(int x)
{
    return x + 1;
}
__device__ int pick(float)
{
    return 0;
}
extern "C" __device__ int bare(int x)
{
    return x + 2;
}
template <class T> __device__ T square(T x)
{
    return x * x;
}

template <class... Ts> __global__ void sizes(size_t expected)
{
    CHECK((sizeof(Ts) + ... + 0) == expected);
}
template <long Value> __global__ void number(long expected)
{
    CHECK(Value == expected);
}
template <Side S, bool B, unsigned char C> __global__ void small()
{
    CHECK(S == Side::LEFT && B && C == 200);
}
template <int (*Function)(int)> __global__ void apply(int expected)
{
    CHECK(Function(3) == expected);
}
template <int *Pointer, int (&Array)[2]> __global__ void objects()
{
    CHECK(Pointer[1] + Array[0] == 15);
}
template <int *Pointer> __global__ void null()
{
    CHECK(!Pointer);
}
template <template <class, int> class Container> __global__ void container()
{
    CHECK(sizeof(Container<int, 3>) == 12);
}
namespace outer
{
template <class T> static __global__ void inside(T, size_t size)
{
    CHECK(sizeof(T) == size);
}
} // namespace outer

int main()
{
    using outer::inner::Row;
    sizes<><<<1, 1>>>(0);
    sizes<Point, Point *, const Point, Unnamed, Secret, Side><<<1, 1>>>(34);
    sizes<Row<Point, 2>, Row<Row<Point, 2>, 3>, Row<Point, 2>::Pair><<<1, 1>>>(80);
    sizes<int[2][3], int (*)(Point, ...), const volatile char &, decltype(nullptr)><<<1, 1>>>(41);
    number<-5000000000><<<1, 1>>>(-5000000000);
    small<Side::LEFT, true, 200><<<1, 1>>>();
    apply<pick><<<1, 1>>>(4);
    apply<bare><<<1, 1>>>(5);
    apply<square<int>><<<1, 1>>>(9);
    apply<Arithmetic::negate><<<1, 1>>>(-3);
    objects<table, table><<<1, 1>>>();
    null<nullptr><<<1, 1>>>();
    container<Row><<<1, 1>>>();
    outer::inside<<<1, 1>>>(Row<short, 5>(), 10);
    return verdict();
}
