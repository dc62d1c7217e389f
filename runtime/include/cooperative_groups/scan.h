/* Scans over a group within one warp: each member gets the values of those before it combined,
 * with its own (inclusive) or without (exclusive). The operation is addition unless one is given.
 */
#ifndef __PTXCC_COOPERATIVE_GROUPS_SCAN_H
#define __PTXCC_COOPERATIVE_GROUPS_SCAN_H

#include "ptxcc/groups/operations.h"

namespace cooperative_groups
{

/* The first member, which has none before it, gets Value(). */
template <class Group, class Value, class Operation>
__PTXCC_DEVICE Value exclusive_scan(const Group &group, Value value, Operation operation)
{
    Value earlier = group.shfl_up(inclusive_scan(group, value, operation), 1);
    return group.thread_rank() == 0 ? Value() : earlier;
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

} // namespace cooperative_groups

#endif
