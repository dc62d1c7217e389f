/* A copy that the members of a group share out. Each makes its part at once, so to wait for the
 * copy is only to wait for the others. */
#ifndef __PTXCC_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define __PTXCC_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "cooperative_groups.h"

namespace cooperative_groups
{
namespace __v1
{

/* The sizes count elements. */
template <class Group, class Element>
__PTXCC_DEVICE void memcpy_async(const Group &group, Element *target, size_t target_size,
                                 const Element *source, size_t source_size)
{
    for (size_t i = group.thread_rank(); i < target_size && i < source_size; i += group.size())
        target[i] = source[i];
}

template <class Group, class Element>
__PTXCC_DEVICE void memcpy_async(const Group &group, Element *target, const Element *source,
                                 size_t bytes)
{
    size_t count = bytes / sizeof(Element), rest = bytes % sizeof(Element);
    memcpy_async(group, target, count, source, count);
    memcpy_async(group, (char *)(target + count), rest, (const char *)(source + count), rest);
}

template <class Group>
__PTXCC_DEVICE void memcpy_async(const Group &group, void *target, const void *source, size_t bytes)
{
    memcpy_async(group, (char *)target, bytes, (const char *)source, bytes);
}

template <class Group> __PTXCC_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned stages, class Group> __PTXCC_DEVICE void wait_prior(const Group &group)
{
    group.sync();
}

} // namespace __v1
} // namespace cooperative_groups

#endif
