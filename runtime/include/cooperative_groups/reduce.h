/* reduce(group, value, operation) combines the values of a group, and gives each member the result.
 */
#ifndef __PTXCC_COOPERATIVE_GROUPS_REDUCE_H
#define __PTXCC_COOPERATIVE_GROUPS_REDUCE_H

#include "ptxcc/groups/operations.h"

namespace cooperative_groups
{

/* A butterfly: after each step, twice as many threads agree. */
template <unsigned count, class Value, class Operation>
__PTXCC_DEVICE Value reduce(const __ptxcc::Tile<count, true> &tile, Value value,
                            Operation operation)
{
#pragma unroll
    for (unsigned distance = count / 2; distance > 0; distance /= 2)
        value = operation(value, tile.shfl_xor(value, distance));
    return value;
}

template <unsigned count, class Value, class Operation>
__PTXCC_DEVICE Value reduce(const __ptxcc::Tile<count, false> &tile, Value value,
                            Operation operation)
{
    return tile.__combine_warps(reduce(tiled_partition<32>(tile), value, operation), 0,
                                count / 32 - 1, operation);
}

template <class Value, class Operation>
__PTXCC_DEVICE Value reduce(const coalesced_group &group, Value value, Operation operation)
{
    return group.shfl(inclusive_scan(group, value, operation), group.size() - 1);
}

} // namespace cooperative_groups

#endif
