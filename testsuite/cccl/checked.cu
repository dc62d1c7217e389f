// Thrust compares the unset items of partial tiles, which is no fault of its user. An input that
// nothing wrote is.
// REQUIRES: cccl
// RUN: ptxcc %s -o program
// RUN: ptxrun --check ./program 2>&1 | diff - /dev/null
// RUN: not ptxrun --check ./program undefined 2>&1 | grep 'error: uninitialized'
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>

int main(int count, char **)
{
    enum { N = 1000 };
    thrust::device_vector<int> thirds(N), common(N);
    int *all;
    cudaMalloc(&all, N * sizeof *all);
    thrust::sequence(thrust::device, all, all + (count > 1 ? N - 1 : N));
    thrust::sequence(thirds.begin(), thirds.end(), 0, 3);
    auto end = thrust::set_intersection(thrust::device, all, all + N, thirds.begin(), thirds.end(),
                                        common.begin());
    cudaFree(all);
    return count == 1 && end - common.begin() != (N + 2) / 3;
}
