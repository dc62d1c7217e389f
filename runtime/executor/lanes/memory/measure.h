/* Tells an observer the addresses of an access, before it is made. */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_MEASURE_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_MEASURE_H

#include "runtime/executor/lanes/memory/index_range.h"

/* Sets the worker's `extent`. */
static void run_measure(const struct operation *operation, struct gang *gang)
{
    const struct memory_access *access = &operation->detail.access;
    u64 address, length;
    bool is_known = find_extent(operation, gang, access->whole_size, &address, &length);
    gang->block->worker->extent = (struct address_range){
        generic_address(access->space, address) - access->skew, is_known ? length : 0};
}

/* Sets the worker's `addresses`. This is access_address, a vector at a time. */
static void run_list_addresses(const struct operation *operation, struct gang *gang)
{
    const struct memory_access *access = &operation->detail.access;
    u64 window = access->space == PTX_SHARED  ? SHARED_WINDOW
                 : access->space == PTX_LOCAL ? LOCAL_WINDOW
                                              : 0;
    u64 kept = window ? UINT32_MAX : UINT64_MAX;
    u64 base = *longs_of(gang, operation->source[BASE], 0) + (u64)access->offset;
    u32 shift = *words_of(gang, operation->source[SHIFT], 0) + access->shift, scale = access->scale;

    /* A signed index is made unsigned by a bias, which the base takes back. */
    if (access->index_kind == INDEX_S32) {
        shift += UINT32_C(1) << 31;
        base -= (u64)scale << 31;
    }
    FOR_EACH_BIT(warp, gang->warps) {
        const void *indices = row_of(gang, operation->source[INDEX], warp);
        u64 *addresses = gang->block->worker->addresses[warp];
        if (access->index_kind == INDEX_64) {
            FOR_EACH_LANE(lane)
                addresses[lane] = window | ((base + ((const u64 *)indices)[lane] * scale) & kept);
        } else {
            FOR_EACH_LANE(lane)
                addresses[lane] =
                    window | ((base + (u64)(((const u32 *)indices)[lane] + shift) * scale) & kept);
        }
    }
}

#endif
