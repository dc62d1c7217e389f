/* The groups that a launch makes, the block and the grid, and the base class of all groups. */
#ifndef __PTXCC_GROUPS_BLOCK_AND_GRID_H
#define __PTXCC_GROUPS_BLOCK_AND_GRID_H

#include "ptxcc/qualifiers.h"

namespace __ptxcc
{

__PTXCC_DEVICE unsigned lane_number()
{
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

/* How many of `lanes` come before this thread's. */
__PTXCC_DEVICE unsigned rank_among(unsigned lanes)
{
    unsigned before;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(before));
    return __popc(lanes & before);
}

__PTXCC_DEVICE unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
__PTXCC_DEVICE unsigned rank_in_block()
{
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__PTXCC_DEVICE unsigned long long blocks_in_grid()
{
    return (unsigned long long)gridDim.x * (gridDim.y * gridDim.z);
}
__PTXCC_DEVICE unsigned long long block_rank_in_grid()
{
    return (unsigned long long)(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
__PTXCC_DEVICE unsigned long long rank_in_grid()
{
    return block_rank_in_grid() * threads_in_block() + rank_in_block();
}

/* Unlike __syncthreads, this lets the lanes of a warp arrive from different places. */
__PTXCC_DEVICE void synchronise_block() { asm volatile("barrier.sync 0;" ::: "memory"); }

/* A tile of several warps takes one of the block's 16 barriers. The first is the whole block's. */
__PTXCC_DEVICE void synchronise_warps(unsigned threads)
{
    unsigned barrier = 1 + rank_in_block() / threads;
    if (barrier > 15)
        __assert_fail("a block has at most 15 tiles of several warps", __FILE__, __LINE__, "sync");
    asm volatile("barrier.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

/* One thread of each block counts itself in. The last to come starts the next round, for which the
 * others wait. Launches may overlap, so each takes the counters that go with its serial number. */
__PTXCC_DEVICE void synchronise_grid()
{
    static unsigned arrivals[64], rounds[64];
    synchronise_block();
    if (rank_in_block() == 0) {
        unsigned long long launch;
        asm("mov.u64 %0, %%gridid;" : "=l"(launch));
        volatile unsigned *round = &rounds[launch % 64];
        unsigned current = *round, last = (unsigned)blocks_in_grid() - 1;
        __threadfence();
        if (atomicInc(&arrivals[launch % 64], last) == last) {
            __threadfence();
            *round = current + 1;
        }
        while (*round == current)
            continue;
        __threadfence();
    }
    synchronise_block();
}

enum class GroupKind { lanes, warps, block, grid };

} // namespace __ptxcc

namespace cooperative_groups
{

class thread_group
{
public:
    __device__ thread_group(__ptxcc::GroupKind kind, unsigned members)
        : __kind(kind), __members(members)
    {
    }

    __device__ void sync() const
    {
        switch (__kind) {
        case __ptxcc::GroupKind::lanes:
            return __syncwarp(__members);
        case __ptxcc::GroupKind::warps:
            return __ptxcc::synchronise_warps(__members);
        case __ptxcc::GroupKind::block:
            return __ptxcc::synchronise_block();
        case __ptxcc::GroupKind::grid:
            return __ptxcc::synchronise_grid();
        }
    }

    __device__ unsigned long long thread_rank() const
    {
        if (__kind == __ptxcc::GroupKind::lanes)
            return __ptxcc::rank_among(__members);
        if (__kind == __ptxcc::GroupKind::warps)
            return __ptxcc::rank_in_block() % __members;
        return __kind == __ptxcc::GroupKind::block ? __ptxcc::rank_in_block()
                                                   : __ptxcc::rank_in_grid();
    }

    __device__ unsigned long long num_threads() const
    {
        if (__kind == __ptxcc::GroupKind::lanes)
            return __popc(__members);
        return __kind == __ptxcc::GroupKind::grid ? __ptxcc::blocks_in_grid() * __members
                                                  : __members;
    }

    __device__ unsigned long long size() const { return num_threads(); }

    __ptxcc::GroupKind __kind;
    unsigned __members; /* a mask of lanes, or else how many of the block's threads belong */
};

class thread_block : public thread_group
{
public:
    __device__ thread_block() : thread_group(__ptxcc::GroupKind::block, size()) {}

    __device__ static void sync() { __ptxcc::synchronise_block(); }
    __device__ static unsigned thread_rank() { return __ptxcc::rank_in_block(); }
    __device__ static unsigned num_threads() { return __ptxcc::threads_in_block(); }
    __device__ static unsigned size() { return num_threads(); }
    __device__ static dim3 group_index() { return blockIdx; }
    __device__ static dim3 thread_index() { return threadIdx; }
    __device__ static dim3 dim_threads() { return blockDim; }
    __device__ static dim3 group_dim() { return blockDim; }
};

/* `sync` needs all blocks to be running at once, which only a cooperative launch promises. */
class grid_group : public thread_group
{
public:
    __device__ grid_group() : thread_group(__ptxcc::GroupKind::grid, thread_block::size()) {}

    __device__ static bool is_valid() { return true; }
    __device__ static void sync() { __ptxcc::synchronise_grid(); }
    __device__ static unsigned long long thread_rank() { return __ptxcc::rank_in_grid(); }
    __device__ static unsigned long long block_rank() { return __ptxcc::block_rank_in_grid(); }
    __device__ static unsigned long long num_blocks() { return __ptxcc::blocks_in_grid(); }
    __device__ static unsigned long long num_threads()
    {
        return num_blocks() * thread_block::size();
    }
    __device__ static unsigned long long size() { return num_threads(); }
    __device__ static dim3 block_index() { return blockIdx; }
    __device__ static dim3 dim_blocks() { return gridDim; }
    __device__ static dim3 group_dim() { return gridDim; }
    __device__ static dim3 dim_threads()
    {
        return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
    }
    __device__ static dim3 thread_index()
    {
        return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                    blockIdx.z * blockDim.z + threadIdx.z);
    }
};

/* Programs for older GPUs set this aside for large tiles. Ours find their own shared memory. */
template <unsigned largest_block = 1024> struct block_tile_memory {
};

__PTXCC_DEVICE grid_group this_grid() { return grid_group(); }
__PTXCC_DEVICE thread_block this_thread_block() { return thread_block(); }
template <unsigned largest_block>
__PTXCC_DEVICE thread_block this_thread_block(block_tile_memory<largest_block> &)
{
    return thread_block();
}

} // namespace cooperative_groups

#endif
