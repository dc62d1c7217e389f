/* reduce(group, value, operation) combines the values of a group, and gives each member the result.
 */
#ifndef __PTXCC_COOPERATIVE_GROUPS_REDUCE_H
#define __PTXCC_COOPERATIVE_GROUPS_REDUCE_H

#include "ptxcc/groups/operations.h"

namespace __ptxcc
{

/* From sm_80, one instruction reduces 32-bit integers by any of the library's own operations. */
template <class Value, class Operation> struct Redux {
    static const bool exists = false;
    __device__ static Value reduce(unsigned, Value value) { return value; }
};

#if __CUDA_ARCH__ >= 800
#define __PTXCC_REDUX_OF(Value, operation, name)                                                   \
    template <> struct Redux<Value, cooperative_groups::operation<Value>> {                        \
        static const bool exists = true;                                                           \
        __device__ static Value reduce(unsigned lanes, Value value)                                \
        {                                                                                          \
            return __reduce_##name##_sync(lanes, value);                                           \
        }                                                                                          \
    };
#define __PTXCC_REDUX(operation, name)                                                             \
    __PTXCC_REDUX_OF(int, operation, name) __PTXCC_REDUX_OF(unsigned, operation, name)
__PTXCC_REDUX(plus, add)
__PTXCC_REDUX(less, min)
__PTXCC_REDUX(greater, max)
__PTXCC_REDUX(bit_and, and)
__PTXCC_REDUX(bit_or, or)
__PTXCC_REDUX(bit_xor, xor)
#endif

/* A butterfly: after each step, twice as many threads agree. */
template <unsigned count, class Value, class Operation>
__PTXCC_DEVICE Value reduce_group(const Tile<count, true> &tile, Value value, Operation &operation)
{
    if (count == 32 && Redux<Value, Operation>::exists)
        return Redux<Value, Operation>::reduce(lanes_of(tile), value);
#pragma unroll
    for (unsigned distance = count / 2; distance > 0; distance /= 2)
        value = operation(value, tile.shfl_xor(value, distance));
    return value;
}

template <unsigned count, class Value, class Operation>
__PTXCC_DEVICE Value reduce_group(const Tile<count, false> &tile, Value value, Operation &operation)
{
    Value of_warp = reduce_group(Tile<32, true>(), value, operation);
    return reduce_group(Tile<count / 32, true>(), tile.__gather(of_warp), operation);
}

template <class Value, class Operation>
__PTXCC_DEVICE Value reduce_group(const cooperative_groups::coalesced_group &group, Value value,
                                  Operation &operation)
{
    if (Redux<Value, Operation>::exists)
        return Redux<Value, Operation>::reduce(lanes_of(group), value);
    if (group.size() == 32)
        return reduce_group(Tile<32, true>(), value, operation);
    return shuffle<Shuffle::from_lane>(lanes_of(group), scan_lanes(group, value, operation),
                                       31 - __clz(lanes_of(group)), 32);
}

} // namespace __ptxcc

namespace cooperative_groups
{
namespace __v1
{

template <class Group, class Value, class Operation>
__PTXCC_DEVICE auto reduce(const Group &group, Value value, Operation &&operation)
    -> decltype(operation(value, value))
{
    return __ptxcc::reduce_group(group, value, operation);
}

} // namespace __v1
} // namespace cooperative_groups

#endif
