// Thrust never takes a __device__ lambda's float for an int. Some versions stop the build instead.
// REQUIRES: cccl
// RUN: ptxcc --extended-lambda '-DRESULT=-> float' -run %s | grep -x 'sum 3'
// RUN: ptxcc -DRESULT= -run %s | grep -x 'sum 3'
// RUN: { ptxcc --extended-lambda -DRESULT= -run %s 2>&1 || true; } | grep -E '^sum 3$|error.*__device__ lambda'
#include <cstdio>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/reduce.h>

int main()
{
    auto halves = thrust::make_transform_iterator(thrust::make_counting_iterator(0),
                                                  [] __device__(int i) RESULT { return i * 0.5f; });
    printf("sum %g\n", (double)thrust::reduce(thrust::device, halves, halves + 4));
}
