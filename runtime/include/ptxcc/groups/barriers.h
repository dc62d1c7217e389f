/* A thread's place in its warp, block and grid, and the barriers of groups larger than a warp. */
#ifndef __PTXCC_GROUPS_BARRIERS_H
#define __PTXCC_GROUPS_BARRIERS_H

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

/* Tiles of several warps would need 31 barriers. A block has 16, which belong to the program. So
 * for each size of tile, from 64 to 1024, each warp counts its arrivals in shared memory. */
enum { tile_size_count = 5, most_warps = 32 };
typedef volatile unsigned char Arrivals;

__PTXCC_DEVICE Arrivals *arrivals_of_tiles(unsigned size)
{
    __shared__ Arrivals counts[tile_size_count][most_warps];
    return counts[__ffs(size / 64) - 1];
}

/* No tile of that size may be at its barrier, or come to it before all its warps have done this. */
__PTXCC_DEVICE void clear_arrivals(unsigned size)
{
    if (lane_number() == 0)
        arrivals_of_tiles(size)[rank_in_block() / 32] = 0;
}

/* Another warp's count is one less than ours until it arrives, and at most one more after. */
__PTXCC_DEVICE void synchronise_warps(Arrivals *arrivals, unsigned size)
{
    __syncwarp();
    if (lane_number() == 0) {
        unsigned own = rank_in_block() / 32, first = own & -(size / 32);
        unsigned char behind = arrivals[own];
        __threadfence_block();
        arrivals[own] = behind + 1;
        for (unsigned warp = first; warp < first + size / 32; warp++) {
            while (arrivals[warp] == behind)
                continue;
        }
        __threadfence_block();
    }
    __syncwarp();
}

/* A cooperative launch brings a workspace, whose address the driver leaves in %envreg1 and
 * %envreg2. Its second word is for the grid's barrier. Any other launch has none, and this is null.
 */
__PTXCC_DEVICE unsigned *grid_counter()
{
    unsigned high, low;
    asm("mov.u32 %0, %%envreg1;" : "=r"(high));
    asm("mov.u32 %0, %%envreg2;" : "=r"(low));
    return high | low ? (unsigned *)((unsigned long long)high << 32 | low) + 1 : nullptr;
}

/* The blocks' addends sum to the counter's top bit, so that flips when the last block arrives,
 * and the other bits are zero again. Returns the counter as the block's first thread found it. */
const unsigned grid_phase = 1U << 31;

__PTXCC_DEVICE unsigned arrive_in_grid()
{
    unsigned *counter = grid_counter();
    if (!counter)
        __trap();
    synchronise_block();
    if (rank_in_block() != 0)
        return 0;
    __threadfence();
    return atomicAdd(counter,
                     block_rank_in_grid() ? 1 : grid_phase - (unsigned)(blocks_in_grid() - 1));
}

__PTXCC_DEVICE void wait_for_grid(unsigned arrival)
{
    if (rank_in_block() == 0) {
        while ((*(volatile unsigned *)grid_counter() ^ arrival) < grid_phase)
            continue;
        __threadfence();
    }
    synchronise_block();
}

__PTXCC_DEVICE void synchronise_grid() { wait_for_grid(arrive_in_grid()); }

} // namespace __ptxcc

#endif
