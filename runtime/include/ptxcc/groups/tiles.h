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
    __device__ Tile(unsigned part, unsigned parts)
        : GroupPart(GroupKind::lanes, lanes(), part, parts)
    {
    }

    __device__ static void sync() { __syncwarp(lanes()); }
    __device__ static unsigned thread_rank() { return lane_number() % count; }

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
    __device__ int all(int predicate) const { return __all_sync(lanes(), predicate); }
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
    __device__ Tile(unsigned part, unsigned parts) : GroupPart(GroupKind::warps, count, part, parts)
    {
    }

    __device__ static void sync() { synchronise_warps(count); }
    __device__ static unsigned thread_rank() { return rank_in_block() % count; }

    /* Gives every thread the values that the warps from `first` to `last` have, combined. */
    template <class Value, class Operation>
    __device__ static Value __combine_warps(Value value, unsigned first, unsigned last,
                                            Operation operation)
    {
        __shared__ __align__(16) unsigned char slots[32 * sizeof(Value)];
        Value *ours = (Value *)slots + rank_in_block() / count * (count / 32);
        if (lane_number() == 0)
            ours[thread_rank() / 32] = value;
        sync();
        Value result = ours[first];
        for (unsigned warp = first + 1; warp <= last; warp++)
            result = operation(result, ours[warp]);
        sync();
        return result;
    }

    template <class Value> __device__ Value shfl(Value value, unsigned rank) const
    {
        unsigned warp = rank % count / 32;
        value = shuffle<Shuffle::from_lane>(0xffffffff, value, rank, 32);
        return __combine_warps(value, warp, warp, [](Value a, Value) { return a; });
    }

    __device__ int any(int predicate) const
    {
        return __combine_warps(__any_sync(0xffffffff, predicate), 0, count / 32 - 1,
                               [](int a, int b) { return a | b; });
    }
    __device__ int all(int predicate) const { return !any(!predicate); }
};

} // namespace __ptxcc

namespace cooperative_groups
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

template <unsigned count, class Parent>
__PTXCC_DEVICE thread_block_tile<count, Parent> tiled_partition(const Parent &parent)
{
    return {(unsigned)parent.thread_rank() / count, ((unsigned)parent.size() + count - 1) / count};
}

__PTXCC_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

} // namespace cooperative_groups

#endif
