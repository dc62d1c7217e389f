// With -rdc=true, Thrust and CUB launch kernels of their own when device code calls them.
// REQUIRES: cccl
// RUN: ptxcc -rdc=true %s -o program
// RUN: ptxrun --profile ./program 2>report | grep -x PASS
// RUN: grep -E "^kernel '.*DeviceScanKernel" report
#include "check.h"

#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

constexpr int COUNT = 5000;

__global__ void release(void *block)
{
    free(block);
}

__global__ void work(int *values, int *sums, int *total)
{
    thrust::sort(thrust::device, values, values + COUNT);
    *total = thrust::reduce(thrust::device, values, values + COUNT / 2);

    size_t size = 0;
    cub::DeviceScan::InclusiveSum(nullptr, size, values, sums, COUNT);
    void *scratch = malloc(size);
    if (cub::DeviceScan::InclusiveSum(scratch, size, values, sums, COUNT) != cudaSuccess)
        *total = -1;
    release<<<1, 1, 0, cudaStreamTailLaunch>>>(scratch);
}

int main()
{
    thrust::device_vector<int> values(COUNT), sums(COUNT), total(1);
    thrust::sequence(values.rbegin(), values.rend());
    work<<<1, 1>>>(values.data().get(), sums.data().get(), total.data().get());
    CHECK(total[0] == 2499 * 1250);
    CHECK(sums[9] == 45 && sums[COUNT - 1] == 4999 * 2500);
    return verdict();
}
