/* Loads and stores in local memory, where a thread's words are a row apart. So lanes that use one
 * address, as they do for a spilled register or in a loop over an array, move as vectors. */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_LOCAL_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_LOCAL_H

#include "runtime/executor/lanes/memory/index_range.h"

INLINE void copy_local(char *lane, char *local, size_t size, bool stores)
{
    if (!stores && size < 4)
        memset(lane, 0, 4);
    for (size_t done = 0; done < size; done += 4, lane += 4, local += WIDTH_32)
        memcpy(stores ? local : lane, stores ? lane : local, size < 4 ? size : 4);
}

INLINE void move_local_longs(u64 *longs, u32 *words, u32 active, bool stores)
{
    u32 low[WARP_SIZE], high[WARP_SIZE];
    u64 joined[WARP_SIZE];
    if (stores) {
        FOR_EACH_LANE(lane) {
            low[lane] = (u32)longs[lane];
            high[lane] = (u32)(longs[lane] >> 32);
        }
        select_u32(words, low, words, active);
        select_u32(words + WARP_SIZE, high, words + WARP_SIZE, active);
    } else {
        FOR_EACH_LANE(lane)
            joined[lane] = (u64)words[WARP_SIZE + lane] << 32 | words[lane];
        select_u64(longs, joined, longs, active);
    }
}

INLINE void access_local(struct gang *gang, const struct translation *translation,
                         struct rows values, size_t size, bool stores)
{
    size_t lane_size = lane_size_of(size);
    bool is_uniform = translation->lowest == translation->highest;
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(translation->indices, warp);
        char *lanes = row(values, warp), *start = local_byte(gang, warp, 0, 0);
        char *first =
            local_byte(gang, warp, 0, (u32)(u64)host_address(translation, translation->lowest));
        u32 active = gang->active.of[warp];
        if (is_uniform && size == 4) {
            u32 *to = (u32 *)(stores ? first : lanes);
            select_u32(to, (u32 *)(stores ? lanes : first), to, active);
        } else if (is_uniform && size == 8) {
            move_local_longs((u64 *)lanes, (u32 *)first, active, stores);
        } else if (is_uniform && active == ALL_LANES) {
            FOR_EACH_LANE(lane)
                copy_local(lanes + lane * lane_size, first + 4 * lane, size, stores);
        } else {
            FOR_EACH_BIT(lane, active) {
                u32 address = (u32)(u64)host_address(translation, indices[lane]);
                copy_local(lanes + lane * lane_size,
                           start + (size_t)(address / 4) * WIDTH_32 + 4 * lane + address % 4, size,
                           stores);
            }
        }
    }
}

#endif
