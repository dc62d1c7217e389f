// A mistake in what a program gives Thrust or CUB is reported at the program's own line, first.
// REQUIRES: cccl
// RUN: for mistake in ARGUMENTS ORDER BODY VARIABLE RESULT BLOCK; do not ptxcc -c -D$mistake %s 2>errors; cat errors; FileCheck --check-prefix=CHECK-$mistake %s <errors; test "$(wc -c <errors)" -lt 4000; done
// RUN: { ptxcc -c -DHOST %s 2>&1 || true; } | FileCheck --check-prefix=CHECK-HOST %s
#include <cub/block/block_reduce.cuh>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/for_each.h>
#include <thrust/transform.h>

struct Point {
    float x, y;
};
int limit;

struct Functor {
#if defined(ARGUMENTS)
    // CHECK-ARGUMENTS-NOT: error:
    // CHECK-ARGUMENTS: errors.cu:{{[0-9:]+}} error:
    // CHECK-ARGUMENTS: note: the library meets the error here
    __device__ void operator()(int x, int y) const {}
#elif defined(BODY)
    // CHECK-BODY-NOT: error:
    // CHECK-BODY: errors.cu:[[@LINE+4]]:{{[0-9]+}}: error: 'int' has no members
    // CHECK-BODY: note: by way of {{[0-9]+}} frames in a library
    template <class T> __device__ void operator()(T &x) const
    {
        x.size = 1;
    }
#elif defined(VARIABLE)
    // CHECK-VARIABLE-NOT: error:
    // CHECK-VARIABLE: errors.cu:[[@LINE+3]]:{{[0-9]+}}: error: 'limit' is a host variable
    __device__ void operator()(int &x) const
    {
        x = limit;
    }
#elif defined(HOST)
    // CHECK-HOST: errors.cu:[[@LINE+1]]:{{[0-9]+}}: {{warning|error}}: 'Functor::operator()' is a host function
    void operator()(int &x) const
    {
        x++;
    }
#else
    __host__ __device__ Point operator()(int x) const
    {
        return {};
    }
#endif
};

#ifdef BLOCK
__global__ void add(Point *points)
{
    __shared__ cub::BlockReduce<Point, 32>::TempStorage storage;
    // CHECK-BLOCK-NOT: error:
    // CHECK-BLOCK: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}Point
    points[0] = cub::BlockReduce<Point, 32>(storage).Sum(points[threadIdx.x]);
}
#endif

int main()
{
    int *values = nullptr;
#if defined(ORDER)
    // CHECK-ORDER-NOT: error:
    // CHECK-ORDER: errors.cu:{{[0-9:]+}} error: {{.*}}Point
    thrust::max_element(thrust::device, (Point *)values, (Point *)values + 4);
#elif defined(RESULT)
    // CHECK-RESULT-NOT: error:
    // CHECK-RESULT: errors.cu:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}Point
    thrust::transform(thrust::host, values, values + 4, values, Functor());
#else
    thrust::for_each(thrust::device, values, values + 4, Functor());
#endif
}
