// An entity has the qualifiers of all its declarations, and a specialisation has its template's.
// The host compiler cannot take a body that calls __popc, so each of those must have been dropped.
#include "expect.h"

__managed__ int out;

// clang-format off
__device__ int declared_first(unsigned int n, const float *__restrict__ p);
int declared_first(const unsigned n, const float *) { return __popc(n); }
int declared_first(long) { return 50; } // a new function, for the host
int defined_later(int);
__host__ __device__ int on_both();
__device__ int on_both() { return 12; }

template <class T> struct Box {
    __device__ Box(T);
    __device__ ~Box();
    __device__ T get() const;
    T get(int) const;
    __device__ T get(char) const;
    __device__ T operator()(T) const;
    __device__ operator T() const;
    template <class U> __device__ U add(U) const;
    static __device__ int specialised();
    T tripled() const;
    struct Inner { __device__ int get(); };
    friend __device__ int peek(const Box<int> &);
    T value;
};
template <class T> Box<T>::Box(T x) : value(x + __popc(3)) {}
template <class T> Box<T>::~Box() { value = __popc(1); }
template <class T> T Box<T>::get() const { return value + __popc(0); }
template <class T> T Box<T>::get(int) const { return 77; }
template <class T> T Box<T>::get(char c) const { return __popc(c); }
template <class T> T Box<T>::operator()(T x) const { return x + __popc(7); }
template <class T> Box<T>::operator T() const { return value + __popc(0); }
template <class T> template <class U> U Box<T>::add(U u) const { return u + __popc(1); }
template <> int Box<int>::specialised() { return __popc(15); }
template <class T> __host__ __device__ T Box<T>::tripled() const { return 3 * value; }
template <class T> int Box<T>::Inner::get() { return __popc(31); }
int peek(const Box<int> &box) { return box.value + __popc(0); }

template <class T> __device__ int pick(T) { return 1; }
template <> int pick(float) { return __popc(255); }

__global__ void functions()
{
    Box<int> box(1);
    out = declared_first(3u, 0) + defined_later(7) + on_both() + box.get() + box.get('a') + box(10) +
          int(box) + box.add(100L) + box.specialised() + box.tripled() + Box<int>::Inner().get() +
          peek(box) + pick(1) + pick(1.0f);
}
__device__ int defined_later(int x) { return __popc(x); }

namespace settings {
extern __managed__ int level;
extern __device__ float gain;
extern __constant__ int unused_by_kernels;
}
int settings::level = 3;
namespace settings {
float gain = 2;
int unused_by_kernels = 11;
}
extern int managed_later, constant_later;
template <class T> __device__ T scale = 5;
template <> long scale<long> = 6;

__global__ void variables()
{
    settings::level = settings::level * settings::gain + managed_later + constant_later +
                      scale<int> * scale<long>;
}
__managed__ int managed_later = 100;
__constant__ int constant_later = 1000;

namespace library {
inline namespace v1 {
template <class T, int N> __global__ void add(T, int) { atomicAdd(&out, 1); }
template <class T> void add(T) { out += 1000; }
}
template <> void add<char, 1>(char, int) { atomicAdd(&out, 100); }
template <> void add(long) { out += 5000; }
}
template <> void library::add<int, 2>(int a, int b) { atomicAdd(&out, a * b); }
template <int N> __global__ void never_defined();
template <> void never_defined<1>() { atomicAdd(&out, 10000); }
// clang-format on

int main()
{
    functions<<<1, 1>>>();
    EXPECT(out, 2 + 3 + 12 + 3 + 3 + 13 + 3 + 101 + 4 + 9 + 5 + 3 + 1 + 8);
    EXPECT(declared_first(0L) + on_both() + ((Box<int> *)&out)->get(0), 139);

    float gain = 4;
    int unused = 0;
    cudaMemcpyToSymbol(settings::gain, &gain, sizeof gain);
    cudaMemcpyFromSymbol(&unused, settings::unused_by_kernels, sizeof unused);
    managed_later++;
    variables<<<1, 1>>>();
    EXPECT(settings::level, 12 + 101 + 1000 + 30);
    EXPECT(unused, 11);

    out = 0;
    library::add<int, 2><<<1, 2>>>(3, 4);
    library::add<char, 1><<<1, 2>>>(0, 0);
    library::add<char, 2><<<1, 2>>>(0, 0);
    never_defined<1><<<2, 1>>>();
    EXPECT(out, 24 + 200 + 2 + 20000);
    out = 0;
    library::add(1L);
    library::add(1);
    EXPECT(out, 6000);
    return finish();
}
