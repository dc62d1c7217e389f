// The two sides may define a kernel in different places. They must agree on what it is.
//
// RUN: ptxcc %s -o program && ./program | grep -x PASS
// RUN: not ptxcc -c -DSIZE %s 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not ptxcc -c -O2 -DALIGNMENT %s 2>&1 | FileCheck %s --check-prefix=ALIGNMENT
// RUN: not ptxcc -c -DTYPE %s 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: not ptxcc -c -DMISSING %s 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not ptxcc -ptx -DUNMARKED %s 2>&1 | FileCheck %s --check-prefix=UNMARKED
// RUN: not ptxcc -c -DPLAIN %s 2>&1 | FileCheck %s --check-prefix=PLAIN
// RUN: ptxcc -DNEWER -gencode arch=compute_75,code=compute_75 -gencode arch=compute_120,code=compute_120 %s -o program
// RUN: ./program 2>messages | grep -x PASS && FileCheck %s --check-prefix=NEWER <messages
#include <iosfwd>
#include <stdio.h>
#include <type_traits>

__managed__ int out;

// clang-format off
#ifdef __CUDA_ARCH__
#define ON_DEVICE(device, host) device
template <class A> __global__ void agent(A a) { out += a; }
template <class A, class B> __global__ void agent(A a, B b) { out += a * b; }
namespace other { template <class A> __global__ void agent(A a) { out += 1000 * a; } }
__global__ void plain(float, std::ostream *) { out += 70; }
__global__ void plain(int) { out += 90; }
template <class T, std::enable_if_t<(sizeof(T) > 4), int> = 0> __global__ void sized(std::decay_t<T>) { out += 30000; }
template <class T, std::enable_if_t<(sizeof(T) <= 4), int> = 0> __global__ void sized(std::decay_t<T>) { out += 40000; }
#else
#define ON_DEVICE(device, host) host
__global__ void plain(int) {}
__global__ void plain(float, std::ostream *) {}
namespace other { template <class X> __global__ void agent(X) {} }
template <class X, class Y> __global__ void agent(X, Y) {}
template <class X> __global__ void agent(X) {}
template <class U, std::enable_if_t<(sizeof(U) <= 4), int> = 0> __global__ void sized(std::decay_t<U> u) {}
template <class U, std::enable_if_t<(sizeof(U) > 4), int> = 0> __global__ void sized(std::decay_t<U> u) {}
__global__ void never_launched() {}
#endif

#if defined(SIZE)
struct Settings { int values[ON_DEVICE(3, 2)]; };
// SIZE: [[@LINE+1]]:{{.*}} error: parameter 2 of 'wrong', a 'Settings', has size 12 and alignment 4 on the device, but size 8 and alignment 4 on the host
__global__ void wrong(int, Settings settings) {}
#elif defined(ALIGNMENT)
struct Settings { alignas(ON_DEVICE(16, 8)) char bytes[16]; };
// ALIGNMENT: error: parameter 3 of {{.*}} has size 16 and alignment 16 on the device, but size 16 and alignment 8 on the host
template <class... Ts> __global__ void wrong(Ts... values) {}
void launch() { wrong<<<1, 1>>>(1, 'c', Settings()); }
#elif defined(TYPE)
typedef ON_DEVICE(float, double) real;
// TYPE: [[@LINE+1]]:17: error: the host uses the kernel 'wrong', but the device side does not define it
__global__ void wrong(real *) {}
void launch() { wrong<<<1, 1>>>(0); }
#elif defined(MISSING) && !defined(__CUDA_ARCH__)
// MISSING: [[@LINE+1]]:36: error: the host uses the kernel 'wrong', but the device side does not define it
template <class T> __global__ void wrong(T) {}
void launch() { wrong<<<1, 1>>>(0); }
#elif defined(UNMARKED)
__global__ void wrong();
void wrong() {} // UNMARKED: [[@LINE]]:1: error: the kernel 'wrong' is defined without __global__
#elif defined(PLAIN)
ON_DEVICE(__global__, ) void wrong() {} // PLAIN: error: {{.*}}wrong{{.*}} is a kernel on the device side, but a plain function on the host side
#elif defined(NEWER) && ON_DEVICE(__CUDA_ARCH__ >= 1200, 1)
__global__ void newer() {}
#endif
// clang-format on

int main()
{
    agent<<<1, 1>>>(1);
    agent<<<1, 1>>>(10, 20L);
    other::agent<<<1, 1>>>(2);
    plain<<<1, 1>>>(1.0f, NULL);
    sized<double><<<1, 1>>>(1);
    bool is_right = cudaDeviceSynchronize() == cudaSuccess && out == 32271;
#if defined(NEWER) && !defined(__CUDA_ARCH__)
    // NEWER: error: cannot launch '_Z5newerv': it has no device code
    newer<<<1, 1>>>(); // NEWER: two_sides.cu:[[@LINE]]: note: the launch is here
    is_right &= cudaGetLastError() == cudaErrorInvalidDeviceFunction;
    // NEWER: error: cannot launch the function at {{.*}}: it is no kernel
    is_right &= cudaLaunchKernel((void *)puts, 1, 1, NULL) == cudaErrorInvalidDeviceFunction;
#endif
    puts(is_right ? "PASS" : "FAIL");
}
