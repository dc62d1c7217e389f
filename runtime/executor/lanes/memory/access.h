/* Loads and stores. If the addresses in a vector are consecutive, or all equal, one vector
 * instruction moves the data. Otherwise it moves a lane at a time, but still without checks. If
 * several lanes store to one address, any may win.
 *
 * All of this is specialised for each size, which is a constant wherever it is inlined. A load
 * fills the rest of a lane with zeros. */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_ACCESS_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_ACCESS_H

#include "runtime/executor/lanes/memory/local.h"

enum { CACHE_LINE = 64, PREFETCH_DISTANCE = 6 };

/* Stride prefetching. The hardware's prefetcher misses accesses that come a kilobyte at a time. But
 * an access will probably advance as it did last time, from block to block or from iteration to
 * iteration. Returns how far ahead to prefetch. */
INLINE s64 predict_stride(const struct operation *operation, struct gang *gang,
                          const struct translation *translation)
{
    u64 *last = &gang->histories[operation->detail.access.history];
    u64 address = (u64)host_address(translation, translation->lowest), distance = address - *last;
    *last = address;
    return (s64)(distance * PREFETCH_DISTANCE);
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
    if (size < 4 && stores)
        vector_store_narrow(memory, *lanes, size);
    else if (size < 4)
        *lanes = vector_load_narrow(memory, size);
}

INLINE void broadcast(void *values, u32 lane, const void *memory, size_t size)
{
    u64 bits = 0;
    memcpy(&bits, memory, size);
    if (size == 8) {
        long_vector *lanes = (long_vector *)((u64 *)values + lane);
        lanes[0] = lanes[1] = bits + (long_vector){0};
    } else {
        *(vector *)((u32 *)values + lane) = vector_of((s32)bits);
    }
}

/* `ahead` is the distance to prefetch at, or 0. */
INLINE void access_full_warps(u32 warps, const struct translation *translation, struct rows values,
                              size_t size, bool stores, s64 ahead)
{
    if (translation->pitch == (s64)size) {
        FOR_EACH_BIT(warp, warps) {
            const s32 *indices = row(translation->indices, warp);
            FOR_EACH_VECTOR(lane) {
                char *memory = host_address(translation, indices[lane]);
                for (size_t line = 0;
                     ahead && lane * size % CACHE_LINE == 0 && line < VECTOR_LANES * size;
                     line += CACHE_LINE)
                    __builtin_prefetch((const void *)((u64)memory + (u64)ahead + line), 0, 1);
                move_vector(row(values, warp), lane, memory, size, stores);
            }
        }
    } else if (translation->pitch == 0 && !stores) {
        FOR_EACH_BIT(warp, warps) {
            const s32 *indices = row(translation->indices, warp);
            FOR_EACH_VECTOR(lane)
                broadcast(row(values, warp), lane, host_address(translation, indices[lane]), size);
        }
    } else {
        FOR_EACH_BIT(warp, warps) {
            const s32 *indices = row(translation->indices, warp);
            UNROLLED for (u32 lane = 0; lane < WARP_SIZE; lane++) move_lane(
                row(values, warp), lane, host_address(translation, indices[lane]), size, stores);
        }
    }
}

INLINE void access_some_lanes(u32 active, const struct translation *translation, const s32 *indices,
                              u32 *values, size_t size, bool stores)
{
    bool is_consecutive = translation->pitch == (s64)size;
    if (size == 8 && !stores && translation->lowest == translation->highest) {
        u64 copies[WARP_SIZE];
        FOR_EACH_VECTOR(lane)
            broadcast(copies, lane, host_address(translation, translation->lowest), size);
        select_u64((u64 *)values, copies, (u64 *)values, active);
        return;
    }
    if (size != 4 || (!is_consecutive && (stores || translation->pitch != 0))) {
        FOR_EACH_VECTOR(lane) {
            if (is_consecutive && (active >> lane & WHOLE_VECTOR) == WHOLE_VECTOR) {
                move_vector(values, lane, host_address(translation, indices[lane]), size, stores);
                active &= ~((u32)WHOLE_VECTOR << lane);
            }
        }
        FOR_EACH_BIT(lane, active)
            move_lane(values, lane, host_address(translation, indices[lane]), size, stores);
        return;
    }
    FOR_EACH_VECTOR(lane) {
        u32 some = active >> lane & WHOLE_VECTOR;
        char *memory = host_address(translation, indices[lane]);
        if (some && stores)
            vector_store_some(some, memory, *(vector *)&values[lane]);
        else if (some)
            set_lanes(active, lane, values,
                      is_consecutive ? vector_load_some(some, memory) : vector_of(*(s32 *)memory));
    }
}

INLINE void move_values(const struct operation *operation, struct gang *gang,
                        const struct translation *translation, size_t size, bool stores)
{
    struct rows values = rows_of(gang, stores ? operation->source[OPERAND] : operation->result);
    u32 full_warps = gang->full_warps, other_warps = gang->warps & ~full_warps;
    if (translation->space == PTX_GLOBAL)
        access_full_warps(full_warps, translation, values, size, stores,
                          predict_stride(operation, gang, translation) | 1);
    else
        access_full_warps(full_warps, translation, values, size, stores, 0);
    FOR_EACH_BIT(warp, other_warps)
        access_some_lanes(gang->active.of[warp], translation, row(translation->indices, warp),
                          row(values, warp), size, stores);
}

INLINE void access_memory(const struct operation *operation, struct gang *gang, size_t size,
                          bool stores, handler *self)
{
    struct translation translation;
    if (!translate_addresses(operation, gang, size, &translation)) {
        bisect_lanes(operation, gang, self);
        return;
    }
    if (translation.space == PTX_LOCAL) {
        access_local(gang, &translation,
                     rows_of(gang, stores ? operation->source[OPERAND] : operation->result), size,
                     stores);
    } else {
        move_values(operation, gang, &translation, size, stores);
        if (stores)
            gang->block->made_progress |= translation.space == PTX_GLOBAL;
        else if (operation->detail.access.polls)
            note_poll(operation, gang, host_address(&translation, translation.lowest),
                      LOAD_POLL_WEIGHT);
    }
}

#define DEFINE_ACCESSES(size)                                                                      \
    static void load_##size(const struct operation *operation, struct gang *gang)                  \
    {                                                                                              \
        access_memory(operation, gang, size, false, load_##size);                                  \
    }                                                                                              \
    static void store_##size(const struct operation *operation, struct gang *gang)                 \
    {                                                                                              \
        access_memory(operation, gang, size, true, store_##size);                                  \
    }

DEFINE_ACCESSES(1)
DEFINE_ACCESSES(2)
DEFINE_ACCESSES(4)
DEFINE_ACCESSES(8)

#endif
