/* Groups of any lanes of one warp: those that are running together, or that share a label. */
#ifndef __PTXCC_GROUPS_COALESCED_H
#define __PTXCC_GROUPS_COALESCED_H

#include "block_and_grid.h"

namespace __ptxcc
{

enum class Shuffle { from_lane, up, down, butterfly };

template <Shuffle mode, class Word>
__PTXCC_DEVICE Word shuffle_word(unsigned lanes, Word value, unsigned operand, int width)
{
    return mode == Shuffle::from_lane ? __shfl_sync(lanes, value, operand, width)
           : mode == Shuffle::up      ? __shfl_up_sync(lanes, value, operand, width)
           : mode == Shuffle::down    ? __shfl_down_sync(lanes, value, operand, width)
                                      : __shfl_xor_sync(lanes, value, operand, width);
}

/* Groups shuffle values of any type, a word at a time. */
template <Shuffle mode, class Value>
__PTXCC_DEVICE Value shuffle(unsigned lanes, Value value, unsigned operand, int width)
{
    unsigned words[(sizeof value + 3) / 4] = {};
    memcpy(words, &value, sizeof value);
#pragma unroll
    for (unsigned i = 0; i < sizeof words / 4; i++)
        words[i] = shuffle_word<mode>(lanes, words[i], operand, width);
    memcpy(&value, words, sizeof value);
    return value;
}

template <Shuffle mode>
__PTXCC_DEVICE float shuffle(unsigned lanes, float value, unsigned operand, int width)
{
    return shuffle_word<mode>(lanes, value, operand, width);
}

/* The lane that has a given rank among `lanes`, by halving the places where it may be. */
__PTXCC_DEVICE unsigned lane_of_rank(unsigned lanes, unsigned rank)
{
    unsigned lane = 0;
    for (unsigned step = 16; step > 0; step /= 2) {
        if ((unsigned)__popc(lanes & ((1U << (lane + step)) - 1)) <= rank)
            lane += step;
    }
    return lane;
}

/* The last warp of a block may be short. */
__PTXCC_DEVICE unsigned lanes_in_warp()
{
    unsigned count = threads_in_block() - (rank_in_block() & -32);
    return count < 32 ? (1U << count) - 1 : 0xffffffff;
}

template <class Group> __PTXCC_DEVICE unsigned lanes_of(const Group &group)
{
    static_assert(Group::__is_within_warp,
                  "this needs a coalesced group, or a tile of up to 32 threads");
    return group.__members;
}

/* What coalesced groups and tiles have in common. Each is one of the parts of some parent group. */
class GroupPart : public cooperative_groups::thread_group
{
public:
    __device__ GroupPart(GroupKind kind, unsigned members, unsigned part, unsigned parts)
        : thread_group(kind, members), __part(part), __parts(parts)
    {
    }

    __device__ unsigned meta_group_rank() const { return __part; }
    __device__ unsigned meta_group_size() const { return __parts; }

private:
    unsigned __part, __parts;
};

} // namespace __ptxcc

namespace cooperative_groups
{
namespace __v1
{

class coalesced_group : public __ptxcc::GroupPart
{
public:
    __device__ explicit coalesced_group(unsigned lanes, unsigned part = 0, unsigned parts = 1)
        : GroupPart(__ptxcc::GroupKind::lanes, lanes, part, parts)
    {
    }

    static const bool __is_within_warp = true;

    __device__ void sync() const { __syncwarp(__members); }
    __device__ unsigned thread_rank() const { return __ptxcc::rank_among(__members); }
    __device__ unsigned num_threads() const { return __popc(__members); }
    __device__ unsigned size() const { return num_threads(); }

    template <class Value> __device__ Value shfl(Value value, unsigned rank) const
    {
        /* The usual rank is a constant zero, which this leaves with no search. */
        unsigned lane = __ptxcc::lane_of_rank(__members, rank % size());
        return from_lane(value, rank == 0 ? __ffs(__members) - 1 : lane);
    }
    template <class Value> __device__ Value shfl_up(Value value, unsigned delta) const
    {
        return from_rank(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
    }
    template <class Value> __device__ Value shfl_down(Value value, unsigned delta) const
    {
        return from_rank(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
    }

    __device__ int any(int predicate) const { return __any_sync(__members, predicate); }
    __device__ int all(int predicate) const { return __all_sync(__members, predicate); }
    __device__ unsigned ballot(int predicate) const
    {
        return by_rank(__ballot_sync(__members, predicate));
    }
    template <class Value> __device__ unsigned match_any(Value value) const
    {
        return by_rank(__match_any_sync(__members, value));
    }
    template <class Value> __device__ unsigned match_all(Value value, int &all_match) const
    {
        return by_rank(__match_all_sync(__members, value, &all_match));
    }

private:
    template <class Value> __device__ Value from_lane(Value value, unsigned lane) const
    {
        return __ptxcc::shuffle<__ptxcc::Shuffle::from_lane>(__members, value, lane, 32);
    }
    template <class Value> __device__ Value from_rank(Value value, unsigned rank) const
    {
        return from_lane(value, __ptxcc::lane_of_rank(__members, rank));
    }

    /* Turns a mask of lanes into a mask of ranks. */
    __device__ unsigned by_rank(unsigned lanes) const
    {
        unsigned ranks = 0;
        for (unsigned left = __members, bit = 1; left != 0; left &= left - 1, bit <<= 1)
            ranks |= lanes & left & -left ? bit : 0;
        return ranks;
    }
};

__PTXCC_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

/* The parent is a coalesced group or a tile within one warp. Parts are ranked by their first lane.
 */
template <class Parent, class Label>
__PTXCC_DEVICE coalesced_group labeled_partition(const Parent &parent, Label label)
{
    unsigned all = __ptxcc::lanes_of(parent),
             lanes = __match_any_sync(all, (unsigned long long)label);
    unsigned leaders = __ballot_sync(all, __ptxcc::rank_among(lanes) == 0);
    return coalesced_group(lanes, __popc(leaders & ((lanes & -lanes) - 1)), __popc(leaders));
}

/* If all members agree, there is only one part. */
template <class Parent>
__PTXCC_DEVICE coalesced_group binary_partition(const Parent &parent, bool predicate)
{
    unsigned all = __ptxcc::lanes_of(parent), passed = __ballot_sync(all, predicate);
    unsigned own = predicate ? passed : all & ~passed;
    return own == all || passed == 0 ? coalesced_group(all) : coalesced_group(own, predicate, 2);
}

template <class Parent>
__PTXCC_DEVICE coalesced_group labeled_partition(const Parent &parent, bool label)
{
    return binary_partition(parent, label);
}

/* Runs of `size` threads by rank, of which the last may be short. The size must be a power of two
 * up to 32. */
__PTXCC_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size)
{
    if (size > 32 || __popc(size) != 1)
        __trap();
    unsigned lanes =
        parent.__kind == __ptxcc::GroupKind::lanes ? parent.__members : __ptxcc::lanes_in_warp();
    unsigned first = __ptxcc::rank_among(lanes) & -size;
    unsigned from_first = 0xffffffff << __ptxcc::lane_of_rank(lanes, first);
    unsigned to_last = 0xffffffff >> (31 - __ptxcc::lane_of_rank(lanes, first + size - 1));
    return coalesced_group(lanes & from_first & to_last, (unsigned)parent.thread_rank() / size,
                           ((unsigned)parent.size() + size - 1) / size);
}

/* A group that fits in one tile stays what it was, a part of its own parent. */
__PTXCC_DEVICE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size)
{
    coalesced_group tile = tiled_partition((const thread_group &)parent, size);
    return parent.size() <= size ? parent : tile;
}

} // namespace __v1
} // namespace cooperative_groups

#endif
