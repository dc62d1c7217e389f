// Cooperative groups: blocks, tiles of every size, coalesced groups, and the grid.
// RUN: check_program %s
// RUN: ptxcc -arch=sm_90 %s -o program && ./program
#include "check.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

__device__ int triangle(int n)
{
    return n * (n - 1) / 2;
}

/* Takes any kind of group, by its base class. */
__device__ int sum_of_ranks(cg::thread_group group, int *scratch)
{
    int rank = group.thread_rank(), sum = rank;
    for (int half = group.size() / 2; half > 0; half /= 2) {
        scratch[rank] = sum;
        group.sync();
        if (rank < half)
            sum += scratch[rank + half];
        cg::sync(group);
    }
    return sum;
}

__global__ void blocks(const int *source)
{
    __shared__ int scratch[256];
    cg::thread_block block = cg::this_thread_block();
    int rank = block.thread_rank();
    CHECK(rank == threadIdx.x + 8 * threadIdx.y + 64 * threadIdx.z && block.size() == 256);
    CHECK(block.group_index().x == blockIdx.x && block.thread_index().z == threadIdx.z &&
          block.group_dim().y == 8);
    CHECK(sum_of_ranks(block, scratch) == triangle(256) || rank != 0);
    CHECK(sum_of_ranks(cg::tiled_partition(block, 8), scratch + rank / 8 * 8) == triangle(8) ||
          rank % 8 != 0);
    block.sync();
    CHECK(sum_of_ranks(cg::tiled_partition<16>(block), scratch + rank / 16 * 16) == triangle(16) ||
          rank % 16 != 0);

    block.sync();
    cg::memcpy_async(block, scratch, source, 300);
    cg::wait(block);
    CHECK(scratch[rank % 75] == source[rank % 75]);
}

struct Span {
    double low;
    short high;
};

template <unsigned size> __device__ void small_tile(const cg::thread_block_tile<size> &tile)
{
    int rank = tile.thread_rank();
    CHECK(rank == threadIdx.x % size && tile.size() == size);
    CHECK(tile.shfl(threadIdx.x, 1) == threadIdx.x - rank + 1 &&
          tile.shfl_xor(rank * 0.5, 1) == (rank ^ 1) * 0.5);
    CHECK(tile.shfl_down(rank, 1) == min(rank + 1, size - 1) &&
          tile.shfl_up(rank * 1.0f, 1) == max(rank - 1, 0));
    CHECK(tile.ballot(rank == 1) == 2 && tile.any(rank == 1) && !tile.all(rank == 1));
    CHECK(tile.match_any(rank / 2) == 3U << (rank / 2 * 2));
    CHECK(cg::reduce(tile, rank, cg::plus<int>()) == triangle(size));
    CHECK(cg::reduce(tile, rank * -1.5f, cg::less<float>{}) == (size - 1) * -1.5f);
    CHECK(cg::inclusive_scan(tile, rank) == triangle(rank + 1) &&
          cg::exclusive_scan(tile, rank) == triangle(rank));
    Span span = cg::reduce(tile, Span{rank + 0.1, (short)rank}, [](Span a, Span b) {
        return Span{fmin(a.low, b.low), (short)max(a.high, b.high)};
    });
    CHECK(span.low == 0.1 && span.high == size - 1);
}

__global__ void tiles()
{
    __shared__ cg::block_tile_memory<256> memory;
    auto block = cg::this_thread_block(memory);
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    CHECK(warp.meta_group_rank() == threadIdx.x / 32 && warp.meta_group_size() == 8);
    small_tile(warp);
    auto quad = cg::tiled_partition<4>(warp);
    CHECK(quad.meta_group_rank() == warp.thread_rank() / 4 && quad.meta_group_size() == 8);
    if (quad.meta_group_rank() % 3 == 0)
        small_tile<4>(quad);

    auto large = cg::tiled_partition<128>(block);
    int rank = large.thread_rank(), first = threadIdx.x - rank;
    CHECK(rank == threadIdx.x % 128 && large.shfl(threadIdx.x, 77) == first + 77);
    CHECK(cg::reduce(large, (int)threadIdx.x, cg::greater<int>()) == first + 127);
    CHECK((bool)large.any(threadIdx.x == 200) == (first == 128) && large.all(rank < 128));
}

/* Whichever lanes the group has, these must hold. */
__device__ void any_lanes(cg::coalesced_group group)
{
    int rank = group.thread_rank(), size = group.size();
    CHECK(group.shfl(rank, size - 1) == size - 1 &&
          group.ballot(rank == size - 1) == 1U << (size - 1));
    CHECK(group.shfl_down(rank, 2) == (rank + 2 < size ? rank + 2 : rank) &&
          group.shfl_up(rank, 1) == max(rank - 1, 0));
    CHECK(cg::reduce(group, rank, cg::plus<int>()) == triangle(size) &&
          cg::exclusive_scan(group, 1) == rank);
    cg::coalesced_group part = cg::tiled_partition(group, 4);
    CHECK(part.thread_rank() == rank % 4 && part.size() == min(4, size - rank / 4 * 4));
}

__global__ void coalesced()
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    cg::coalesced_group third = cg::labeled_partition(warp, threadIdx.x % 3);
    CHECK(third.thread_rank() == threadIdx.x / 3 &&
          third.size() == (threadIdx.x % 3 == 2 ? 10 : 11));
    any_lanes(third);
    CHECK(cg::binary_partition(warp, threadIdx.x < 5).size() == (threadIdx.x < 5 ? 5 : 27));
    if (threadIdx.x % 5 != 1)
        any_lanes(cg::coalesced_threads());
}

__global__ void whole_grid(int *values)
{
    cg::grid_group grid = cg::this_grid();
    int rank = grid.thread_rank(), size = grid.size();
    CHECK(grid.is_valid() && size == 384 && grid.num_blocks() == 6 &&
          grid.block_rank() == rank / 64);
    values[rank] = rank;
    for (int round = 0; round < 5; round++) {
        grid.sync();
        int next = values[(rank + 100) % size];
        cg::sync(grid);
        values[rank] = next;
    }
    CHECK(values[rank] == (rank + 500) % size);
}

int main()
{
    int *values;
    cudaMalloc(&values, 384 * sizeof *values);
    void *arguments[] = {&values};
    for (int launch = 0; launch < 2; launch++)
        cudaLaunchCooperativeKernel((void *)whole_grid, dim3(3, 2), 64, arguments);
    blocks<<<2, dim3(8, 8, 4)>>>(values);
    tiles<<<1, 256>>>();
    coalesced<<<1, 32>>>();
    return verdict();
}
