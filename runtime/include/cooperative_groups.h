/* Cooperative groups: objects that stand for sets of threads that work together.
 *
 * Every group has a size, a rank for each member, and `sync`. Groups within one warp are a mask of
 * lanes, and can also shuffle and vote. Each class knows its own kind at compile time; their base
 * class, `thread_group`, asks at run time, for functions that take any group.
 */
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#ifdef __CUDACC__
/* NVIDIA's header brings these, and programs rely on that. */
#ifdef __CUDACC_RTC__
#include "ptxcc/rtc_integers.h"
#else
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <type_traits>
#endif

#include "ptxcc/groups/block_and_grid.h"
#include "ptxcc/groups/coalesced.h"
#include "ptxcc/groups/tiles.h"

namespace cooperative_groups
{
namespace __v1
{

template <class Group> __PTXCC_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> __PTXCC_DEVICE void synchronize(const Group &group) { group.sync(); }

template <class Group>
__PTXCC_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank())
{
    return group.thread_rank();
}

template <class Group> __PTXCC_DEVICE auto group_size(const Group &group) -> decltype(group.size())
{
    return group.size();
}

template <class Group, class Function, class... Arguments>
__PTXCC_DEVICE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments)
{
    if (group.thread_rank() == 0)
        function(static_cast<Arguments &&>(arguments)...);
}

template <class Type> __device__ Type __decayed(Type);

template <class Group, class Function, class... Arguments>
__PTXCC_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function,
                                         Arguments &&...arguments)
    -> decltype(__decayed(function(static_cast<Arguments &&>(arguments)...)))
{
    decltype(__decayed(function(static_cast<Arguments &&>(arguments)...))) result{};
    if (group.thread_rank() == 0)
        result = function(static_cast<Arguments &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace __v1
} // namespace cooperative_groups
#endif

#endif
