/* Accesses whose lanes are neither consecutive nor alike. Loads go through the processor's scalar
 * unit, which is as quick as its gather instructions where those are good, and far quicker where
 * they are not. */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_SCATTERED_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_SCATTERED_H

#include "runtime/executor/lanes/memory/prefetch.h"

enum { LONGEST_LIST = GANG_WARPS * WARP_SIZE + VECTOR_LANES };

/* ---- Lists of the active lanes ---- */

/* How far some lanes are from the lowest address, in bytes. */
INLINE vector distances_of(const struct reach *reach, u32 warp, u32 lane)
{
    const u32 *indices = row(reach->indices, warp);
    return (vector)((*(const unsigned_vector *)&indices[lane] - (u32)reach->lowest) *
                    (u32)reach->scale);
}

/* Lists the active lanes' distances, and returns how many there are. Zeros follow them. */
INLINE u32 list_distances(const struct gang *gang, const struct reach *reach, u32 *list)
{
    u32 count = 0;
    FOR_EACH_BIT(warp, gang->warps) {
        u32 active = gang->active.of[warp];
        FOR_EACH_VECTOR(lane)
            count += vector_pack(active >> lane, distances_of(reach, warp, lane), &list[count]);
    }
    *(vector *)&list[count] = (vector){0};
    return count;
}

/* The inverse: gives each active lane its item of a list. */
INLINE void deal_out(const struct gang *gang, const u32 *list, struct rows values)
{
    FOR_EACH_BIT(warp, gang->warps) {
        u32 active = gang->active.of[warp], *words = row(values, warp);
        FOR_EACH_VECTOR(lane)
            list += vector_unpack(active >> lane, list, (vector *)&words[lane]);
    }
}

/* A load may overwrite its own index, and the last batch may repeat a thread. So a batch finds all
 * its addresses first. */
INLINE void move_batches(const struct roll *roll, struct reach reach, struct rows values,
                         size_t size, bool stores)
{
    const s32 *indices = row(reach.indices, 0);
    u32 kept = !stores || values.stride ? UINT32_MAX : 0; /* all may store one value */
    for (const u8 *batch = roll->threads, *end = batch + roll->count; batch < end;
         batch += ROLL_BATCH) {
        u32 threads[ROLL_BATCH];
        s64 found[ROLL_BATCH];
        UNROLLED for (u32 i = 0; i < ROLL_BATCH; i++) found[i] = indices[threads[i] = batch[i]];
        UNROLLED for (u32 i = 0; i < ROLL_BATCH; i++) move_lane(
            row(values, 0), threads[i] & kept, reached(&reach, (s32)found[i]), size, stores);
    }
}

/* An index into an array needs no multiplication, once the compiler knows its scale. */
INLINE void move_roll(const struct roll *roll, struct reach reach, struct rows values, size_t size,
                      bool stores)
{
    if (reach.scale == (s64)size)
        move_batches(
            roll,
            (struct reach){.origin = reach.origin, .scale = (s64)size, .indices = reach.indices},
            values, size, stores);
    else
        move_batches(roll, reach, values, size, stores);
}

/* ---- Gathering ---- */

/* Puts every lane's distance at its own place in a table, and 0 for an idle one. */
INLINE void tabulate_distances(const struct gang *gang, const struct reach *reach,
                               u32 table[GANG_WARPS][WARP_SIZE])
{
    FOR_EACH_BIT(warp, gang->warps) {
        u32 active = gang->active.of[warp];
        FOR_EACH_VECTOR(lane)
            *(vector *)&table[warp][lane] =
                vector_blend(active, lane, distances_of(reach, warp, lane), (vector){0});
    }
}

INLINE vector gather_words(const char *start, const u32 *distances)
{
    quad quads[VECTOR_LANES / QUAD_WORDS], *pointers[VECTOR_LANES];
    UNROLLED for (u32 first = 0; first < VECTOR_LANES; first += QUAD_WORDS)
    {
        quad words = {*(const s32 *)(start + distances[first])};
        UNROLLED for (u32 i = 1; i < QUAD_WORDS; i++) words[i] =
            *(const s32 *)(start + distances[first + i]);
        quads[first / QUAD_WORDS] = words;
        pointers[first] = &quads[first / QUAD_WORDS];
    }
    return vector_of_quads(pointers);
}

/* Replaces a vector of distances by what is there. Being volatile keeps the compiler from picking
 * the narrow values in and out of a vector, which is slower than storing each. */
INLINE void gather_in_place(const char *start, u32 *items, size_t size)
{
    if (size == sizeof(u32)) {
        *(vector *)items = gather_words(start, items);
        return;
    }
    UNROLLED for (volatile u32 *item = items; item < items + VECTOR_LANES; item++) *item =
        size == 1 ? *(const u8 *)(start + *item) : *(const u16 *)(start + *item);
}

INLINE void gather(struct gang *gang, const struct reach *reach, struct rows values, size_t size)
{
    const char *start = reached(reach, reach->lowest);
    if (size < sizeof(u32)) {
        _Alignas(CACHE_LINE) u32 list[LONGEST_LIST];
        u32 count = list_distances(gang, reach, list);
        for (u32 *items = list; items < list + count; items += VECTOR_LANES)
            gather_in_place(start, items, size);
        deal_out(gang, list, values);
        return;
    }
    _Alignas(CACHE_LINE) u32 table[GANG_WARPS][WARP_SIZE];
    tabulate_distances(gang, reach, table);
    FOR_EACH_BIT(warp, gang->warps) {
        u32 active = gang->active.of[warp], *words = row(values, warp);
        FOR_EACH_VECTOR(lane)
            set_lanes(active, lane, words, gather_words(start, &table[warp][lane]));
    }
}

/* ---- Neighbours ---- */

/* Lanes often stay near each other without keeping in step: they are clamped at an edge, or repeat,
 * or run backwards. One vector then holds all their words. It starts at the lower of the outer
 * lanes, unless that would take it past the highest of all. */
INLINE bool load_neighbours(const struct gang *gang, const struct reach *reach, struct rows values)
{
    const char *start = reached(reach, reach->lowest);
    s64 last_start = reached(reach, reach->highest) - start - (s64)(sizeof(vector) - sizeof(u32));
    if (VECTOR_LANES < 8 || last_start < 0 || gang->warps != gang->full_warps)
        return false;
    vector loaded[GANG_WARPS][WARP_SIZE / VECTOR_LANES];
    FOR_EACH_BIT(warp, gang->warps) {
        vector all = {0};
        FOR_EACH_VECTOR(lane) {
            vector distances = distances_of(reach, warp, lane);
            vector starts = vector_min(vector_min(distances, vector_of((s32)last_start)),
                                       vector_look_up(distances, vector_of(VECTOR_LANES - 1)));
            vector words = (distances - starts[0]) >> 2;
            prefetch((u64)start + (u64)starts[0] + 2 * (u64)CACHE_LINE);
            all |= words;
            loaded[warp][lane / VECTOR_LANES] =
                vector_look_up(*(const vector *)(start + starts[0]), words & (VECTOR_LANES - 1));
        }
        if (vector_sign_bits((all & -VECTOR_LANES) != 0))
            return false;
    }
    FOR_EACH_BIT(warp, gang->warps)
        memcpy(row(values, warp), loaded[warp], sizeof loaded[warp]);
    return true;
}

/* ---- Even spacing ---- */

/* Lanes that are a few words apart, as in an array of small structures, have all their words in a
 * few vectors. `pattern` has a bit for each word that some lane of a full warp reaches. */
INLINE void move_spaced_words(u32 *words, char *memory, u32 spacing, u64 pattern, s64 ahead,
                              bool stores)
{
    u32 list[2 * VECTOR_LANES], count = 0;
    *(vector *)list = *(vector *)words;
    for (u32 i = 0; i < spacing; i++, memory += sizeof(vector), pattern >>= VECTOR_LANES) {
        vector some = {0};
        prefetch((u64)memory + (u64)ahead);
        count += stores ? vector_unpack((u32)pattern, &list[count], &some)
                        : vector_pack((u32)pattern, vector_load_some((u32)pattern, memory),
                                      &list[count]);
        if (stores)
            vector_store_some((u32)pattern, memory, some);
    }
    if (!stores)
        *(vector *)words = *(vector *)list;
}

INLINE bool move_spaced(const struct operation *operation, struct gang *gang,
                        const struct reach *reach, struct rows values, bool stores)
{
    static const u64 patterns[] = {
        [2] = 0x5555555555555555, [3] = 0x9249249249249249, [4] = 0x1111111111111111};
    u64 spacing = (u64)reach->pitch / sizeof(u32);
    if (VECTOR_LANES < (stores ? 16 : 8) || spacing >= COUNT_OF(patterns) ||
        gang->warps != gang->full_warps)
        return false;
    s64 ahead = reach->space == PTX_GLOBAL ? predict_movement(operation, gang, reach) : 0;
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(reach->indices, warp);
        for (u32 lane = 0; lane < WARP_SIZE; lane += VECTOR_LANES)
            move_spaced_words((u32 *)row(values, warp) + lane, reached(reach, indices[lane]),
                              (u32)spacing, patterns[spacing], ahead, stores);
    }
    return true;
}

/* Lanes that are further apart still need no index each. The members of a structure are reached by
 * one access after another, so each asks ahead for a different one of the lines that they share. */
INLINE bool move_strided(const struct operation *operation, struct gang *gang,
                         const struct reach *reach, struct rows values, size_t size, bool stores)
{
    s64 pitch = reach->pitch;
    if (pitch < 0 || pitch > CACHE_LINE || gang->warps != gang->full_warps)
        return false;
    u64 ahead = reach->space == PTX_GLOBAL ? (u64)predict_movement(operation, gang, reach) : 0;
    ahead += operation->detail.access.history * CACHE_LINE % (u32)(VECTOR_LANES * pitch);
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(reach->indices, warp);
        void *lanes = row(values, warp);
        for (u32 first = 0; first < WARP_SIZE; first += VECTOR_LANES) {
            char *memory = reached(reach, indices[first]);
            prefetch((u64)memory + ahead);
            UNROLLED for (u32 lane = 0; lane < VECTOR_LANES; lane++)
                move_lane((char *)lanes + first * lane_size_of(size), lane, memory + lane * pitch,
                          size, stores);
        }
    }
    return true;
}

/* Bytes and shorts that are at most a word apart, as in the channels of a picture, are all in one
 * vector of aligned words. */
INLINE bool load_spaced_narrow(const struct operation *operation, struct gang *gang,
                               const struct reach *reach, struct rows values, size_t size)
{
    u32 pitch = (u32)reach->pitch;
    if (VECTOR_LANES < 8 || pitch > sizeof(u32) || gang->warps != gang->full_warps)
        return false;
    s64 ahead = reach->space == PTX_GLOBAL ? predict_movement(operation, gang, reach) : 0;
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(reach->indices, warp);
        FOR_EACH_VECTOR(lane) {
            const char *first = reached(reach, indices[lane]);
            u32 skew = (u64)first % sizeof(u32),
                last_word = (skew + (VECTOR_LANES - 1) * pitch) / sizeof(u32);
            vector bytes = (s32)skew + (s32)pitch * vector_ramp();
            vector words =
                vector_look_up(vector_load_some((2U << last_word) - 1, first - skew), bytes >> 2);
            prefetch((u64)first + (u64)ahead);
            *(vector *)((u32 *)row(values, warp) + lane) =
                words >> (bytes & 3) * 8 & ((1 << 8 * size) - 1);
        }
    }
    return true;
}

#endif
