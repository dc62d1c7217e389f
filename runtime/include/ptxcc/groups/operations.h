/* The operations that groups reduce and scan with, and the scan that both are built on. */
#ifndef __PTXCC_GROUPS_OPERATIONS_H
#define __PTXCC_GROUPS_OPERATIONS_H

#include "cooperative_groups.h"

namespace cooperative_groups
{
namespace __v1
{

#define __PTXCC_GROUP_OPERATION(name, result)                                                      \
    template <class Value> struct name {                                                           \
        __device__ Value operator()(Value a, Value b) const { return result; }                     \
    };
__PTXCC_GROUP_OPERATION(plus, a + b)
__PTXCC_GROUP_OPERATION(bit_and, (a & b))
__PTXCC_GROUP_OPERATION(bit_or, a | b)
__PTXCC_GROUP_OPERATION(bit_xor, a ^ b)
/* Unlike their namesakes in std, these give the lesser or the greater value. */
__PTXCC_GROUP_OPERATION(less, b < a ? b : a)
__PTXCC_GROUP_OPERATION(greater, a < b ? b : a)

} // namespace __v1
} // namespace cooperative_groups

namespace __ptxcc
{

/* Each step doubles how far back a thread's result reaches. For groups within one warp. The order
 * of the steps, and of the operands, is that of NVIDIA's library, so that sums round alike. */
template <class Group, class Value, class Operation>
__PTXCC_DEVICE Value scan_lanes(const Group &group, Value value, Operation &operation)
{
    for (unsigned delta = 1; delta < group.size(); delta *= 2) {
        Value earlier = group.shfl_up(value, delta);
        if (group.thread_rank() >= delta)
            value = operation(value, earlier);
    }
    return value;
}

} // namespace __ptxcc

#endif
