// Programs that could be given a meaning, but that C++ and nvcc refuse.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:
template <class T, class U> struct Both { static constexpr int value = 0; };
template <class T> struct Both<T, int> { static constexpr int value = 1; };
template <class T> struct Both<int, T> { static constexpr int value = 2; };
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}}ambiguous
__global__ void specialises(int *out) { *out = Both<int, int>::value; }

__global__ void jumps(int *out)
{
    // CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}}'skipped'
    goto end;
    int skipped = 1;
end:
    *out = skipped;
}

struct Traits { using type = int; };
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}}typename
template <class T> __device__ int names() { T::type x = 1; return x; }
__global__ void instantiates(int *out) { *out = names<Traits>(); }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: {{.*}}'auto'
__global__ void deduces() { auto whole = 1, real = 1.5; }

class Immortal { __device__ ~Immortal() {} };
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: this destructor of 'Immortal' is private
__global__ void destroys() { Immortal object; }

// A fault in an instantiation is not in the immediate context, so it picks no other overload.
// CHECK-DAG: :[[@LINE+1]]:{{.*}} error: 'int' has no members
template <class T> __device__ auto inner(T x) { return x.field; }
template <class T> __device__ auto pick(T x, int) -> decltype(inner(x));
template <class T> __device__ int pick(T, long) { return 0; }
__global__ void picks(int *out) { *out = pick(1, 0); }

// Nor does what we do not support.
struct Root { int n; };
// CHECK-DAG: error: virtual base classes are not supported
template <class T> struct Shared : virtual T {};
template <class T> __device__ char measure(char (*)[sizeof(Shared<T>)]);
template <class T> __device__ long measure(...);
__global__ void measures(int *out) { *out = sizeof measure<Root>(0); }
