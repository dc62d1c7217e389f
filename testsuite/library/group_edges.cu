// Cooperative groups at their edges, where the programming guide says little. nvcc's build agrees.
// RUN: check_program %s
// RUN: ptxcc -arch=sm_80 %s -o program && ./program && ptxrun --schedule=random ./program
// RUN: ptxrun --check=race,uninitialized,barrier-divergence ./program checked
// RUN: not ptxrun --check ./program 2>&1 | grep 'unless the launch is by cudaLaunchCooperativeKernel'
// RUN: check_with_nvcc %s
#include "check.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

// In a block of 44, the second warp has 12 threads.
__global__ void short_tiles()
{
    cg::thread_block block = cg::this_thread_block();
    cg::thread_group tile = cg::tiled_partition(block, 8);
    CHECK(tile.size() == (threadIdx.x < 40 ? 8 : 4) && tile.thread_rank() == threadIdx.x % 8);
    CHECK(cg::tiled_partition(block, 32).size() == (threadIdx.x < 32 ? 32 : 12));
    tile.sync();
    auto fixed = cg::tiled_partition<8>(block);
    CHECK(fixed.size() == 8 && fixed.meta_group_size() == 6 && fixed.all(1) == (threadIdx.x < 40));
}

__device__ bool is_part(const cg::coalesced_group &group, unsigned size, unsigned rank,
                        unsigned parts)
{
    return group.size() == size && group.meta_group_rank() == rank &&
           group.meta_group_size() == parts;
}

__global__ void partitions()
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    bool is_low = threadIdx.x < 5;
    CHECK(is_part(cg::binary_partition(warp, true), 32, 0, 1));
    CHECK(is_part(cg::binary_partition(warp, false), 32, 0, 1));
    CHECK(is_part(cg::binary_partition(warp, is_low), is_low ? 5 : 27, is_low, 2));
    CHECK(is_part(cg::labeled_partition(warp, is_low), is_low ? 5 : 27, is_low, 2));
    CHECK(is_part(cg::labeled_partition(warp, (int)is_low), is_low ? 5 : 27, !is_low, 2));

    cg::coalesced_group part = cg::tiled_partition(cg::binary_partition(warp, is_low), 16);
    CHECK(is_low             ? is_part(part, 5, 1, 2)
          : threadIdx.x < 21 ? is_part(part, 16, 0, 2)
                             : is_part(part, 11, 1, 2));
    CHECK(cg::invoke_one_broadcast(
              warp, [](int x) { return x + 1; }, 6) == 7);
}

// This operation does not commute, so each result shows the order of the steps and of the operands.
__global__ void orders(unsigned *digests)
{
    __shared__ cg::block_tile_memory<256> memory;
    cg::thread_block block = cg::this_thread_block(memory);
    auto mix = [](unsigned a, unsigned b) { return a * 31 + b; };
    auto warp = cg::tiled_partition<32>(block);
    auto large = cg::tiled_partition<128>(block);
    cg::coalesced_group all = cg::binary_partition(warp, true),
                        some = cg::labeled_partition(warp, threadIdx.x % 3);
    unsigned value = threadIdx.x * threadIdx.x + 1;
    unsigned results[] = {
        cg::reduce(warp, value, mix),
        cg::reduce(all, value, mix),
        cg::reduce(some, value, mix),
        cg::inclusive_scan(warp, value, mix),
        cg::exclusive_scan(some, value, mix),
        cg::inclusive_scan(large, value, mix),
        cg::exclusive_scan(large, value, mix),
        __float_as_uint(cg::reduce(large, 1.0f / value, cg::plus<float>())),
    };
    for (int i = 0; i < 8; i++)
        atomicAdd(&digests[i], results[i] * (2 * threadIdx.x + 1));
}

// Tiles of different sizes, and the program's own barriers, do not disturb each other.
__global__ void independent_tiles()
{
    __shared__ cg::block_tile_memory<1024> memory;
    __shared__ int value, done, sums[1024];
    cg::thread_block block = cg::this_thread_block(memory);
    auto small = cg::tiled_partition<64>(block);
    auto big = cg::tiled_partition<128>(block);
    if (threadIdx.x == 0)
        value = done = 0;
    block.sync();
    if (threadIdx.x >= 256) {
        __barrier_sync_count(2, 768);
    } else if (threadIdx.x >= 128) {
        big.sync();
        atomicExch(&done, 1);
    } else {
        if (threadIdx.x == 96) {
            while (!atomicAdd(&done, 0))
                continue;
            value = 7;
        }
        small.sync();
        CHECK(threadIdx.x < 64 || value == 7);
    }

    // All sixteen tiles of 64, for more rounds than a byte counts.
    for (int round = 0; round < 140; round++) {
        sums[threadIdx.x] = round + threadIdx.x;
        small.sync();
        CHECK(sums[threadIdx.x ^ 32] == round + (threadIdx.x ^ 32));
        small.sync();
    }
    CHECK(cg::reduce(cg::tiled_partition<64>(big), 1, cg::plus<int>()) == 64);
}

__global__ void split_barriers(int *values)
{
    cg::grid_group grid = cg::this_grid();
    cg::thread_block block = cg::this_thread_block();
    values[grid.thread_rank()] = grid.thread_rank();
    auto token = grid.barrier_arrive();
    block.barrier_wait(block.barrier_arrive());
    grid.barrier_wait(std::move(token));

    __shared__ int copy[64];
    cg::memcpy_async(block, (void *)copy, (const void *)(values + 64 * (2 - blockIdx.x)),
                     sizeof copy);
    cg::wait(block);
    CHECK(copy[63 - threadIdx.x] == 64 * (2 - blockIdx.x) + 63 - threadIdx.x);
}

__global__ void ask_grid()
{
    CHECK(!cg::this_grid().is_valid());
}
__global__ void sync_grid()
{
    cg::this_grid().sync();
}
__global__ void odd_tile(unsigned size)
{
    cg::tiled_partition(cg::this_thread_block(), size).sync();
}

static void expect_trap()
{
    CHECK(cudaDeviceSynchronize() == cudaErrorLaunchFailure);
    cudaDeviceReset();
    cudaGetLastError();
}

int main(int count, char **)
{
    if (count == 1) {
        sync_grid<<<4, 32>>>();
        expect_trap();
        odd_tile<<<1, 64>>>(12);
        expect_trap();
        odd_tile<<<1, 64>>>(64);
        expect_trap();
    }

    unsigned *words;
    cudaMallocManaged(&words, 192 * sizeof *words);
    cudaMemset(words, 0, 8 * sizeof *words);
    orders<<<1, 256>>>(words);
    cudaDeviceSynchronize();
    const unsigned from_nvcc[] = {0x50000000, 0x50000000, 0x5d3ff668, 0x0c3bd380,
                                  0xcf8b7050, 0xb4e0d240, 0x5abaaa40, 0xa97c0000};
    for (int i = 0; i < 8; i++)
        CHECK(words[i] == from_nvcc[i]);

    short_tiles<<<1, 44>>>();
    partitions<<<1, 32>>>();
    independent_tiles<<<2, 1024>>>();
    ask_grid<<<1, 1>>>();
    void *arguments[] = {&words};
    cudaLaunchCooperativeKernel((void *)split_barriers, 3, 64, arguments);
    return verdict();
}
