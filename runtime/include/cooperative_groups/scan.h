/* Scans over a tile or a coalesced group: each member gets the values of those before it combined,
 * with its own (inclusive) or without (exclusive). The operation is addition unless one is given.
 */
#ifndef __PTXCC_COOPERATIVE_GROUPS_SCAN_H
#define __PTXCC_COOPERATIVE_GROUPS_SCAN_H

#include "ptxcc/groups/operations.h"

namespace __ptxcc
{

/* The first member has none before it, and gets Value(). */
template <class Group, class Value>
__PTXCC_DEVICE Value from_previous(const Group &group, Value value)
{
    Value earlier = group.shfl_up(value, 1);
    return group.thread_rank() == 0 ? Value() : earlier;
}

template <class Group, class Value, class Operation>
__PTXCC_DEVICE Value scan_group(const Group &group, Value value, Operation &operation,
                                bool is_exclusive)
{
    value = scan_lanes(group, value, operation);
    return is_exclusive ? from_previous(group, value) : value;
}

/* Each warp scans its own values, and then takes in the totals of the warps before it. */
template <unsigned count, class Parent, class Value, class Operation,
          class = typename Tile<count, (count <= 32)>::LanePerWarp>
__PTXCC_DEVICE Value scan_group(const cooperative_groups::thread_block_tile<count, Parent> &tile,
                                Value value, Operation &operation, bool is_exclusive)
{
    Tile<32, true> warp;
    Tile<count / 32, true> warps;
    unsigned number = tile.thread_rank() / 32;
    value = scan_lanes(warp, value, operation);
    Value before = warps.shfl(scan_lanes(warps, tile.__gather(value), operation), number - 1);
    if (is_exclusive)
        value = from_previous(warp, value);
    if (number == 0)
        return value;
    return is_exclusive && warp.thread_rank() == 0 ? before : (Value)operation(value, before);
}

} // namespace __ptxcc

namespace cooperative_groups
{
namespace __v1
{

template <class Group, class Value, class Operation>
__PTXCC_DEVICE auto inclusive_scan(const Group &group, Value value, Operation &&operation)
    -> decltype(operation(value, value))
{
    return __ptxcc::scan_group(group, value, operation, false);
}

template <class Group, class Value, class Operation>
__PTXCC_DEVICE auto exclusive_scan(const Group &group, Value value, Operation &&operation)
    -> decltype(operation(value, value))
{
    return __ptxcc::scan_group(group, value, operation, true);
}

template <class Group, class Value>
__PTXCC_DEVICE Value inclusive_scan(const Group &group, Value value)
{
    return inclusive_scan(group, value, plus<Value>());
}

template <class Group, class Value>
__PTXCC_DEVICE Value exclusive_scan(const Group &group, Value value)
{
    return exclusive_scan(group, value, plus<Value>());
}

} // namespace __v1
} // namespace cooperative_groups

#endif
