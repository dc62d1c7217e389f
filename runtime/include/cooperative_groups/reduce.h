/* reduce(group, value, operation) combines the values of a group, and gives each member the result.
 */
#ifndef __PTXCC_COOPERATIVE_GROUPS_REDUCE_H
#define __PTXCC_COOPERATIVE_GROUPS_REDUCE_H

#include "ptxcc/groups/operations.h"

namespace __ptxcc
{

/* A butterfly: after each step, twice as many threads agree. */
template <unsigned count, class Value, class Operation>
__PTXCC_DEVICE Value reduce_group(const Tile<count, true> &tile, Value value, Operation &operation)
{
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
    if (group.size() == 32)
        return reduce_group(Tile<32, true>(), value, operation);
    return group.shfl(scan_lanes(group, value, operation), group.size() - 1);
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
