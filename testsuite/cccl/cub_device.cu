// CUB's device-wide algorithms. tuning.sh compares these kernels with nvcc's.
// REQUIRES: cccl
// RUN: ptxcc --verify-each -arch=sm_80 %s -o program
// RUN: ./program | grep -x PASS
// RUN: { ptxrun --check ./program || true; } | grep -x PASS
#include "check.h"

#include <cub/cub.cuh>

#include <vector>

std::vector<void *> allocations;

template <class T> T *make(size_t count)
{
    T *pointer;
    cudaMallocManaged(&pointer, count * sizeof *pointer);
    allocations.push_back(pointer);
    return pointer;
}

#define RUN_TWICE(function, ...)                                                                   \
    do {                                                                                           \
        size_t size = 0;                                                                           \
        cub::function(nullptr, size, __VA_ARGS__);                                                 \
        CHECK(cub::function(make<char>(size + 1), size, __VA_ARGS__) == cudaSuccess &&             \
              cudaDeviceSynchronize() == cudaSuccess);                                             \
    } while (0)

struct Minus {
    __host__ __device__ int operator()(int a, int b) const { return a - b; }
};
struct Greater {
    __host__ __device__ bool operator()(double a, double b) const { return a > b; }
};
struct IsSmall {
    __host__ __device__ bool operator()(int x) const { return x < 7; }
};

int main()
{
    const int n = 10000;
    int *in = make<int>(n), *out = make<int>(n), *counts = make<int>(n), *total = make<int>(1),
        *offsets = make<int>(3);
    double *reals = make<double>(n), *sums = make<double>(n);
    __half *halves = make<__half>(n), *sorted = make<__half>(n);
    offsets[0] = 0, offsets[1] = 100, offsets[2] = n;
    for (int i = 0; i < n; i++)
        in[i] = i / 10, reals[i] = n - i, halves[i] = __half(float(999 - i % 1000));

    RUN_TWICE(DeviceReduce::Sum, in, total, n);
    CHECK(*total == 4995000);
    RUN_TWICE(DeviceReduce::Max, reals, sums, n);
    CHECK(*sums == n);
    RUN_TWICE(DeviceScan::ExclusiveSum, in, out, n);
    CHECK(out[n - 1] == 4995000 - 999);
    RUN_TWICE(DeviceScan::InclusiveSum, reals, sums, n);
    CHECK(sums[n - 1] == n / 2.0 * (n + 1));
    RUN_TWICE(DeviceScan::InclusiveSumByKey, in, reals, sums, n);
    CHECK(sums[n - 1] == 55);
    RUN_TWICE(DeviceSelect::If, in, out, total, n, IsSmall());
    CHECK(*total == 70 && out[69] == 6);
    RUN_TWICE(DeviceSelect::Unique, in, out, total, n);
    CHECK(*total == 1000 && out[999] == 999);
    RUN_TWICE(DevicePartition::If, in, out, total, n, IsSmall());
    CHECK(*total == 70 && out[70] == 999 && out[n - 1] == 7);
    RUN_TWICE(DeviceHistogram::HistogramEven, in, counts, 11, 0, 1000, n);
    CHECK(counts[0] == 1000 && counts[9] == 1000);
    RUN_TWICE(DeviceRunLengthEncode::Encode, in, out, counts, total, n);
    CHECK(*total == 1000 && out[999] == 999 && counts[5] == 10);
    RUN_TWICE(DeviceAdjacentDifference::SubtractLeftCopy, in, out, n, Minus());
    CHECK(out[9] == 0 && out[10] == 1);
    RUN_TWICE(DeviceSegmentedReduce::Sum, reals, sums, 2, offsets, offsets + 1);
    CHECK(sums[0] + sums[1] == n / 2.0 * (n + 1));
    RUN_TWICE(DeviceSegmentedSort::SortKeys, reals, sums, n, 2, offsets, offsets + 1);
    CHECK(sums[0] == n - 99 && sums[100] == 1);
    RUN_TWICE(DeviceMergeSort::SortKeys, sums, n, Greater());
    CHECK(sums[0] == n && sums[n - 1] == 1);
    RUN_TWICE(DeviceRadixSort::SortKeysDescending, in, out, n);
    CHECK(out[0] == 999 && out[n - 1] == 0);
    RUN_TWICE(DeviceRadixSort::SortPairs, halves, sorted, in, out, n);
    CHECK(float(sorted[0]) == 0 && float(sorted[n - 1]) == 999 && out[0] == 99);

    for (void *pointer : allocations)
        cudaFree(pointer);
    return verdict();
}
