// CUB's collectives, for a warp and for a block.
// REQUIRES: cccl
// RUN: check_program -arch=sm_80 %s
// RUN: ptxrun --check ./program | grep -x PASS
#include "check.h"

#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

const int THREADS = 128, ITEMS = 4, COUNT = THREADS * ITEMS;
__managed__ int values[COUNT];

struct Greater {
    __device__ bool operator()(int a, int b) const { return a > b; }
};
struct SameTens {
    __device__ bool operator()(int a, int b) const { return a / 10 != b / 10; }
};

__global__ void warps(int three)
{
    using Reduce = cub::WarpReduce<int>;
    using Scan = cub::WarpScan<double, 8>;
    __shared__ Reduce::TempStorage reductions[THREADS / 32];
    __shared__ Scan::TempStorage scans[THREADS / 8];
    int lane = threadIdx.x % 32, sum = Reduce(reductions[threadIdx.x / 32]).Sum(lane * three);
    CHECK(lane > 0 || sum == 496 * 3);
    double before;
    Scan(scans[threadIdx.x / 8]).ExclusiveSum(three / 2.0, before);
    CHECK(before == lane % 8 * 1.5);
}

__global__ void sums(int three)
{
    using Reduce = cub::BlockReduce<float, THREADS>;
    using Scan = cub::BlockScan<int, THREADS, cub::BLOCK_SCAN_WARP_SCANS>;
    using Histogram = cub::BlockHistogram<int, THREADS, 2, 8, cub::BLOCK_HISTO_ATOMIC>;
    __shared__ Reduce::TempStorage reduction;
    __shared__ Scan::TempStorage scan;
    __shared__ Histogram::TempStorage histogram;
    __shared__ unsigned bins[8];
    int i = threadIdx.x, items[2] = {three, three}, total;
    float sum = Reduce(reduction).Sum(float(i * three));
    CHECK(i > 0 || sum == 8128 * 3);
    Scan(scan).ExclusiveSum(items, items, total);
    CHECK(items[0] == 6 * i && items[1] == 6 * i + 3 && total == 6 * THREADS);
    int samples[2] = {i % 8, three};
    Histogram(histogram).Histogram(samples, bins);
    __syncthreads();
    CHECK(bins[i % 8] == THREADS / 8 + (i % 8 == 3 ? THREADS : 0));
}

__global__ void sorts()
{
    using Load = cub::BlockLoad<int, THREADS, ITEMS, cub::BLOCK_LOAD_TRANSPOSE>;
    using Radix = cub::BlockRadixSort<int, THREADS, ITEMS>;
    using Heads = cub::BlockDiscontinuity<int, THREADS>;
    using Merge = cub::BlockMergeSort<int, THREADS, ITEMS>;
    using Store = cub::BlockStore<int, THREADS, ITEMS, cub::BLOCK_STORE_VECTORIZE>;
    __shared__ union {
        Load::TempStorage load;
        Radix::TempStorage radix;
        Heads::TempStorage heads;
        Merge::TempStorage merge;
        Store::TempStorage store;
    } room;
    int keys[ITEMS], is_head[ITEMS];
    Load(room.load).Load(values, keys);
    __syncthreads();
    Radix(room.radix).Sort(keys);
    __syncthreads();
    Heads(room.heads).FlagHeads(is_head, keys, SameTens());
    for (int i = 0; i < ITEMS; i++)
        CHECK(keys[i] == int(threadIdx.x) * ITEMS + i && is_head[i] == (keys[i] % 10 == 0));
    __syncthreads();
    Merge(room.merge).Sort(keys, Greater());
    __syncthreads();
    Store(room.store).Store(values, keys);
}

int main()
{
    for (int i = 0; i < COUNT; i++)
        values[i] = i * 37 % COUNT;
    warps<<<1, THREADS>>>(3);
    sums<<<1, THREADS>>>(3);
    sorts<<<1, THREADS>>>();
    cudaDeviceSynchronize();
    for (int i = 0; i < COUNT; i++)
        CHECK(values[i] == COUNT - 1 - i);
    return verdict();
}
