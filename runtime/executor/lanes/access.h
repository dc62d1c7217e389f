/* Loads and stores. A full warp whose addresses are consecutive, or all alike, moves a vector at
 * a time. Any other moves a lane at a time, but still without checks. */
#ifndef RUNTIME_EXECUTOR_LANES_ACCESS_H
#define RUNTIME_EXECUTOR_LANES_ACCESS_H

#include "runtime/executor/lanes/survey.h"

#include <string.h>

INLINE size_t lane_size_of(size_t size)
{
    return size == 8 ? 8 : 4;
}

/* Copies between a lane of a register and its local memory, where words are a row apart. */
INLINE void copy_local(char *lane, char *local, size_t size, bool stores)
{
    if (!stores && size < 4)
        memset(lane, 0, 4);
    for (size_t done = 0; done < size; done += 4, lane += 4, local += WIDTH_32)
        memcpy(stores ? local : lane, stores ? lane : local, size < 4 ? size : 4);
}

INLINE void access_local(struct gang *gang, const struct reach *reach, struct rows values,
                         size_t size, bool stores)
{
    size_t lane_size = lane_size_of(size);
    bool is_uniform = reach->survey->lowest == reach->survey->highest;
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(reach->indices, warp);
        char *lanes = row(values, warp), *local = local_byte(gang, warp, 0, 0);
        if (is_uniform && gang->active.of[warp] == ALL_LANES) {
            local = local_byte(gang, warp, 0, (u32)(u64)reached(reach, indices[0]));
            FOR_EACH_LANE(lane)
                copy_local(lanes + lane * lane_size, local + 4 * lane, size, stores);
            continue;
        }
        FOR_EACH_BIT(lane, gang->active.of[warp]) {
            u32 address = (u32)(u64)reached(reach, indices[lane]);
            copy_local(lanes + lane * lane_size,
                       local + (size_t)(address / 4) * WIDTH_32 + 4 * lane + address % 4, size,
                       stores);
        }
    }
}

/* The distance in bytes between neighbouring lanes of full warps, or -1. */
INLINE s64 pitch_of(const struct reach *reach)
{
    return reach->survey->is_regular ? reach->survey->step * reach->scale : -1;
}

/* What follows is specialised for each size, which is a constant wherever it is inlined. A load
 * fills the rest of a lane with zeros. */

INLINE void move_lane(void *values, u32 lane, void *memory, size_t size, bool stores)
{
    char *value = (char *)values + lane * lane_size_of(size);
    u64 bits = 0;
    memcpy(&bits, stores ? value : memory, size);
    memcpy(stores ? memory : value, &bits, stores ? size : lane_size_of(size));
}

INLINE void move_vector(void *values, u32 lane, char *memory, size_t size, bool stores)
{
    vector *lanes = (vector *)((char *)values + lane * lane_size_of(size));
    for (size_t i = 0; i < size / 4; i++) {
        if (stores)
            ((vector *)memory)[i] = lanes[i];
        else
            lanes[i] = ((vector *)memory)[i];
    }
    INDEPENDENT for (u32 i = 0; size < 4 && i < VECTOR_LANES; i++)
        move_lane(lanes, i, memory + i * size, size, stores);
}

INLINE void broadcast(void *values, u32 lane, const void *memory, size_t size)
{
    u64 bits = 0;
    memcpy(&bits, memory, size);
    if (size == 8) {
        long_vector *lanes = (long_vector *)((u64 *)values + lane);
        lanes[0] = lanes[1] = bits + (long_vector){0};
    } else {
        *(vector *)((u32 *)values + lane) = (s32)bits + (vector){0};
    }
}

/* Where lanes store to one address, any may win. */
INLINE void access_memory(const struct operation *operation, struct gang *gang, size_t size,
                          bool stores)
{
    struct reach reach;
    if (!find_reach(operation, gang, &reach))
        return;
    struct rows values = rows_of(gang, stores ? operation->source[2] : operation->result);
    if (reach.space == PTX_LOCAL) {
        access_local(gang, &reach, values, size, stores);
        return;
    }

    if (pitch_of(&reach) == (s64)size) {
        FOR_EACH_BIT(warp, gang->full_warps) {
            const s32 *indices = row(reach.indices, warp);
            FOR_EACH_VECTOR(lane)
                move_vector(row(values, warp), lane, reached(&reach, indices[lane]), size, stores);
        }
    } else if (pitch_of(&reach) == 0 && !stores) {
        FOR_EACH_BIT(warp, gang->full_warps) {
            const s32 *indices = row(reach.indices, warp);
            FOR_EACH_VECTOR(lane)
                broadcast(row(values, warp), lane, reached(&reach, indices[lane]), size);
        }
    } else {
        FOR_EACH_BIT(warp, gang->full_warps) {
            const s32 *indices = row(reach.indices, warp);
            _Pragma("GCC unroll 8") for (u32 lane = 0; lane < WARP_SIZE; lane++)
                move_lane(row(values, warp), lane, reached(&reach, indices[lane]), size, stores);
        }
    }
    FOR_EACH_BIT(warp, gang->warps & ~gang->full_warps) {
        const s32 *indices = row(reach.indices, warp);
        FOR_EACH_BIT(lane, gang->active.of[warp])
            move_lane(row(values, warp), lane, reached(&reach, indices[lane]), size, stores);
    }

    if (stores)
        gang->block->made_progress |= reach.space == PTX_GLOBAL;
    else if (operation->detail.access.polls)
        note_poll(operation, gang, &reach, LOAD_POLL_WEIGHT);
}

#define DEFINE_ACCESSES(size)                                                                      \
    static void load_##size(const struct operation *operation, struct gang *gang)                  \
    {                                                                                              \
        access_memory(operation, gang, size, false);                                               \
    }                                                                                              \
    static void store_##size(const struct operation *operation, struct gang *gang)                 \
    {                                                                                              \
        access_memory(operation, gang, size, true);                                                \
    }

DEFINE_ACCESSES(1)
DEFINE_ACCESSES(2)
DEFINE_ACCESSES(4)
DEFINE_ACCESSES(8)

#endif
