/* Tiles: runs of a block's threads, whose size is a power of two known at compile time. */
#ifndef __PTXCC_GROUPS_TILES_H
#define __PTXCC_GROUPS_TILES_H

#include "coalesced.h"

namespace __ptxcc
{

template <unsigned count, bool within_warp> class Tile;

/* Within a warp, a tile is one of the segments that the shuffle instruction knows about. */
template <unsigned count> class Tile<count, true> : public GroupPart
{
public:
    __device__ explicit Tile(unsigned part = 0, unsigned parts = 1)
        : GroupPart(GroupKind::lanes, lanes(), part, parts)
    {
    }

    static const bool __is_within_warp = true;

    __device__ static void sync() { __syncwarp(lanes()); }
    __device__ static unsigned thread_rank() { return lane_number() % count; }
    __device__ static constexpr unsigned size() { return count; }

    template <class Value> __device__ Value shfl(Value value, int rank) const
    {
        return shuffle<Shuffle::from_lane>(lanes(), value, rank, count);
    }
    template <class Value> __device__ Value shfl_up(Value value, unsigned delta) const
    {
        return shuffle<Shuffle::up>(lanes(), value, delta, count);
    }
    template <class Value> __device__ Value shfl_down(Value value, unsigned delta) const
    {
        return shuffle<Shuffle::down>(lanes(), value, delta, count);
    }
    template <class Value> __device__ Value shfl_xor(Value value, unsigned mask) const
    {
        return shuffle<Shuffle::butterfly>(lanes(), value, mask, count);
    }

    __device__ int any(int predicate) const { return __any_sync(lanes(), predicate); }
    __device__ int all(int predicate) const { return __ballot_sync(lanes(), predicate) == lanes(); }
    __device__ unsigned ballot(int predicate) const
    {
        return by_rank(__ballot_sync(lanes(), predicate));
    }
    template <class Value> __device__ unsigned match_any(Value value) const
    {
        return by_rank(__match_any_sync(lanes(), value));
    }
    template <class Value> __device__ unsigned match_all(Value value, int &all_match) const
    {
        return by_rank(__match_all_sync(lanes(), value, &all_match));
    }

private:
    __device__ static unsigned first_lane() { return count == 32 ? 0 : lane_number() & -count; }
    __device__ static unsigned lanes() { return 0xffffffff >> (32 - count) << first_lane(); }
    __device__ static unsigned by_rank(unsigned mask) { return (mask & lanes()) >> first_lane(); }
};

/* The warps of a larger tile talk through shared memory, where each has a slot. */
template <unsigned count> class Tile<count, false> : public GroupPart
{
public:
    typedef Tile<32, true> Warp;
    typedef Tile<count / 32, true> LanePerWarp;
    static const bool __is_within_warp = false;

    __device__ Tile(unsigned part, unsigned parts) : GroupPart(GroupKind::warps, count, part, parts)
    {
        __arrivals = arrivals_of_tiles(count);
    }

    __device__ static void sync() { synchronise_warps(arrivals_of_tiles(count), count); }
    __device__ static unsigned thread_rank() { return rank_in_block() % count; }

    /* Takes the value of each warp's last lane, and gives the Nth to rank N of every LanePerWarp.
     */
    template <class Value> __device__ static Value __gather(Value value)
    {
        __shared__ __align__(16) unsigned char slots[most_warps * sizeof(Value)];
        Value *ours = (Value *)slots + rank_in_block() / count * (count / 32);
        if (lane_number() == 31)
            ours[thread_rank() / 32] = value;
        sync();
        Value result = ours[LanePerWarp::thread_rank()];
        sync();
        return result;
    }

    template <class Value> __device__ Value shfl(Value value, unsigned rank) const
    {
        return LanePerWarp().shfl(__gather(Warp().shfl(value, rank)), rank / 32);
    }

    __device__ int any(int predicate) const
    {
        return LanePerWarp().any(__gather(Warp().any(predicate)));
    }
    __device__ int all(int predicate) const { return !any(!predicate); }
};

} // namespace __ptxcc

namespace cooperative_groups
{
namespace __v1
{

template <unsigned count, class Parent = void> class thread_block_tile;

template <unsigned count>
class thread_block_tile<count, void> : public __ptxcc::Tile<count, (count <= 32)>
{
    static_assert(count > 0 && count <= 1024 && (count & (count - 1)) == 0,
                  "the size of a tile is a power of two, up to 1024");

public:
    __device__ thread_block_tile(unsigned part, unsigned parts)
        : __ptxcc::Tile<count, (count <= 32)>(part, parts)
    {
    }

    __device__ static constexpr unsigned num_threads() { return count; }
    __device__ static constexpr unsigned size() { return count; }
};

/* Programs may name the parent's type, though nothing here depends on it. */
template <unsigned count, class Parent>
class thread_block_tile : public thread_block_tile<count, void>
{
public:
    __device__ thread_block_tile(unsigned part, unsigned parts)
        : thread_block_tile<count, void>(part, parts)
    {
    }
};

/* All of the parent's threads must call this. */
template <unsigned count, class Parent>
__PTXCC_DEVICE thread_block_tile<count, Parent> tiled_partition(const Parent &parent)
{
    bool is_cleared = parent.__kind == __ptxcc::GroupKind::block && parent.__arrivals;
    if (count > 32 && !is_cleared) {
        parent.sync();
        __ptxcc::clear_arrivals(count);
        parent.sync();
    }
    return {(unsigned)parent.thread_rank() / count, ((unsigned)parent.size() + count - 1) / count};
}

__PTXCC_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

} // namespace __v1
} // namespace cooperative_groups

#endif
