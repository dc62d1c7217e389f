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

class coalesced_group : public __ptxcc::GroupPart
{
public:
    __device__ explicit coalesced_group(unsigned lanes, unsigned part = 0, unsigned parts = 1)
        : GroupPart(__ptxcc::GroupKind::lanes, lanes, part, parts)
    {
    }

    __device__ void sync() const { __syncwarp(__members); }
    __device__ unsigned thread_rank() const { return __ptxcc::rank_among(__members); }
    __device__ unsigned num_threads() const { return __popc(__members); }
    __device__ unsigned size() const { return num_threads(); }

    template <class Value> __device__ Value shfl(Value value, unsigned rank) const
    {
        unsigned lane = __ptxcc::lane_of_rank(__members, rank % size());
        return __ptxcc::shuffle<__ptxcc::Shuffle::from_lane>(__members, value, lane, 32);
    }
    template <class Value> __device__ Value shfl_up(Value value, unsigned delta) const
    {
        return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
    }
    template <class Value> __device__ Value shfl_down(Value value, unsigned delta) const
    {
        return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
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
    unsigned lanes = __match_any_sync(parent.__members, (unsigned long long)label);
    unsigned leaders = __ballot_sync(parent.__members, __ptxcc::rank_among(lanes) == 0);
    return coalesced_group(lanes, __popc(leaders & ((lanes & -lanes) - 1)), __popc(leaders));
}

template <class Parent>
__PTXCC_DEVICE coalesced_group binary_partition(const Parent &parent, bool predicate)
{
    unsigned passed = __ballot_sync(parent.__members, predicate);
    return coalesced_group(predicate ? passed : parent.__members & ~passed, predicate, 2);
}

/* Runs of `size` threads by rank, where the size is a power of two up to 32. */
__PTXCC_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size)
{
    unsigned lanes = parent.__kind == __ptxcc::GroupKind::lanes ? parent.__members : 0xffffffff;
    unsigned first = __ptxcc::rank_among(lanes) & -size;
    unsigned from_first = 0xffffffff << __ptxcc::lane_of_rank(lanes, first);
    unsigned to_last = 0xffffffff >> (31 - __ptxcc::lane_of_rank(lanes, first + size - 1));
    return coalesced_group(lanes & from_first & to_last, (unsigned)parent.thread_rank() / size,
                           ((unsigned)parent.size() + size - 1) / size);
}

} // namespace cooperative_groups

#endif
