/* The groups that a launch makes, the block and the grid, and the base class of all groups. */
#ifndef __PTXCC_GROUPS_BLOCK_AND_GRID_H
#define __PTXCC_GROUPS_BLOCK_AND_GRID_H

#include "barriers.h"

namespace __ptxcc
{

enum class GroupKind { lanes, warps, block, grid };

} // namespace __ptxcc

namespace cooperative_groups
{
namespace __v1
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
            return __ptxcc::synchronise_warps(__arrivals, __members);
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

    /* Of a tile of several warps. A block has them if this_thread_block has cleared them. */
    __ptxcc::Arrivals *__arrivals = nullptr;
};

class thread_block : public thread_group
{
public:
    __device__ thread_block() : thread_group(__ptxcc::GroupKind::block, size()) {}

    __device__ static void sync() { __ptxcc::synchronise_block(); }

    struct arrival_token {
    };
    __device__ static arrival_token barrier_arrive() { return {}; }
    __device__ static void barrier_wait(arrival_token &&) { sync(); }

    __device__ static unsigned thread_rank() { return __ptxcc::rank_in_block(); }
    __device__ static unsigned num_threads() { return __ptxcc::threads_in_block(); }
    __device__ static unsigned size() { return num_threads(); }
    __device__ static dim3 group_index() { return blockIdx; }
    __device__ static dim3 thread_index() { return threadIdx; }
    __device__ static dim3 dim_threads() { return blockDim; }
    __device__ static dim3 group_dim() { return blockDim; }
};

/* `sync` needs all blocks to be running at once, which only a cooperative launch promises. Without
 * one it traps. */
class grid_group : public thread_group
{
public:
    __device__ grid_group() : thread_group(__ptxcc::GroupKind::grid, thread_block::size()) {}

    __device__ static bool is_valid() { return __ptxcc::grid_counter(); }
    __device__ static void sync() { __ptxcc::synchronise_grid(); }

    typedef unsigned arrival_token;
    __device__ static arrival_token barrier_arrive() { return __ptxcc::arrive_in_grid(); }
    __device__ static void barrier_wait(arrival_token &&token) { __ptxcc::wait_for_grid(token); }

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

/* Before sm_80, it is this call that the whole block must make, and not tiled_partition. */
template <unsigned largest_block>
__PTXCC_DEVICE thread_block this_thread_block(block_tile_memory<largest_block> &)
{
    thread_block block;
#if __CUDA_ARCH__ < 800
    block.sync();
    for (unsigned size = 64; size <= 1024; size *= 2)
        __ptxcc::clear_arrivals(size);
    block.sync();
    block.__arrivals = __ptxcc::arrivals_of_tiles(64);
#endif
    return block;
}

} // namespace __v1

/* libcu++ declares some of the classes itself, in this inner namespace. */
using namespace __v1;
} // namespace cooperative_groups

#endif
