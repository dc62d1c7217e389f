// A kernel's name in the PTX is its mangled name on the host, so that the Driver API can find it.
// RUN: ptxcc -ptx %s -o ours.ptx && sed -n 's/.*\.entry \([^(]*\)(.*/\1/p' ours.ptx | sort >ours
// RUN: test "$(wc -l <ours)" -eq 20
// RUN: g++ -x c++ -D__global__= -c %s -o host.o && nm host.o | sed -n 's/.* [TW] //p' | sort | diff - ours
// nvcc spells the expression in `guarded` in its own way, which the host's linker never sees.
// RUN: require nvcc
// RUN: "$NVCC" -ptx %s -o theirs.ptx && sed -n 's/.*\.entry \([^(]*\)(.*/\1/p' theirs.ptx | grep -v guarded | sort | diff - <(grep -v guarded ours)
#include <cstddef>
#include <type_traits>

struct Point {
    struct Inner {
    };
    enum Kind { A };
    int x, y;
    int get() const;
};
typedef struct {
    int x;
} Unnamed;
enum class Mode : char { Fast, Exact };
template <class T, int N> struct Array {
};

extern "C" __global__ void plain(int) {}
__global__ void nothing() {}
__global__ void scalars(bool, char, signed char, unsigned short, long, unsigned long long, double,
                        size_t)
{
}
__global__ void pointers(const float *__restrict__, const float *, float **, volatile int *const *,
                         void *)
{
}
__global__ void shapes(int (*)[3], float[2][4], int (*)(Point, Point *), Point::Inner, Point::Kind)
{
}
__global__ void named(Unnamed, Mode, Array<Array<Point, 2>, -1> *, Array<Point, 2>) {}

__global__ void members(int Point::*, int (Point::*)() const, int (*)(), int Point::*) {}

namespace outer
{
inline namespace v1
{
struct Local {
};
__global__ void nested(Local, const Local *, Point) {}
} // namespace v1
template <class T> __global__ void generic(T *, T) {}
} // namespace outer

template <int N, bool B, Mode M, unsigned long U> __global__ void values(Array<int, N>) {}
template <class... Ts> __global__ void pack(Ts...) {}
template <template <class, int> class Box> __global__ void boxed(Box<int, 1> *) {}
template <class T>
__global__ void guarded(T, typename std::enable_if<std::is_integral<T>::value>::type *)
{
}
template <auto member> __global__ void member_of(Point) {}
template <class T> __global__ void special(T) {}
template <> __global__ void special(char) {}

template __global__ void outer::generic(outer::Local *, outer::Local);
template __global__ void outer::generic(const float **, const float *);
template __global__ void values<-3, true, Mode::Exact, 1ul << 40>(Array<int, -3>);
template __global__ void pack();
template __global__ void pack(int, Point, Point *);
template __global__ void boxed<Array>(Array<int, 1> *);
template __global__ void guarded(int, void *);
template __global__ void special(Unnamed);
template __global__ void special(int (Point::*)() const);
template __global__ void member_of<&Point::y>(Point);
template __global__ void member_of<&Point::get>(Point);
