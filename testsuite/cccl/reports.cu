// A kernel of Thrust's has a short name in reports, which still shows the user's functor.
// REQUIRES: cccl
// RUN: ptxcc -g %s -o program
// RUN: not ptxrun --check ./program 2>report
// RUN: FileCheck %s <report
// RUN: test "$(grep 'in kernel' report | wc -L)" -lt 220
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>

struct Neighbour {
    // CHECK: reports.cu:[[@LINE+2]]:{{[0-9]+}}: error:
    // CHECK: in kernel '{{.*}}Neighbour
    __device__ void operator()(int &x) const { (&x)[100] = 1; }
};

int main()
{
    int *values;
    cudaMalloc(&values, 100 * sizeof *values);
    thrust::for_each(thrust::device, values, values + 1, Neighbour());
    cudaFree(values);
}
