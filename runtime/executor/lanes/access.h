/* Loads and stores. Where the addresses in a vector are consecutive, or all alike, it moves at
 * once. Others are gathered, or moved a lane at a time, but still without checks. Where lanes store
 * to one address, any may win.
 *
 * All of this is specialised for each size, which is a constant wherever it is inlined. A load
 * fills the rest of a lane with zeros.
 */
#ifndef RUNTIME_EXECUTOR_LANES_ACCESS_H
#define RUNTIME_EXECUTOR_LANES_ACCESS_H

#include "runtime/executor/lanes/survey.h"

#include <string.h>

enum { CACHE_LINE = 64, PREFETCHED_TURNS = 6, LONGEST_PREFETCH = 32 << 10 };
enum { SCATTERINGS_FORGIVEN = 3, LONGEST_LIST = GANG_WARPS * WARP_SIZE + VECTOR_LANES };

/* The first cache is kept for the registers. */
INLINE void prefetch(const void *memory)
{
    __builtin_prefetch(memory, 0, 1);
}

INLINE size_t lane_size_of(size_t size)
{
    return size == 8 ? 8 : 4;
}

INLINE void move_lane(void *values, u32 lane, void *memory, size_t size, bool stores)
{
    char *value = (char *)values + lane * lane_size_of(size);
    u64 bits = 0;
    memcpy(&bits, stores ? value : memory, size);
    memcpy(stores ? memory : value, &bits, stores ? size : lane_size_of(size));
}

INLINE void set_lanes(u32 lanes, void *values, vector new)
{
    *(vector *)values = vector_blend(lanes, new, *(vector *)values);
}

/* ---- Local memory, where a thread's words are a row apart ---- */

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

INLINE void access_local(struct gang *gang, const struct reach *reach, struct rows values,
                         size_t size, bool stores)
{
    size_t lane_size = lane_size_of(size);
    bool is_uniform = reach->lowest == reach->highest;
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(reach->indices, warp);
        char *lanes = row(values, warp), *start = local_byte(gang, warp, 0, 0);
        char *first = local_byte(gang, warp, 0, (u32)(u64)reached(reach, reach->lowest));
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
                u32 address = (u32)(u64)reached(reach, indices[lane]);
                copy_local(lanes + lane * lane_size,
                           start + (size_t)(address / 4) * WIDTH_32 + 4 * lane + address % 4, size,
                           stores);
            }
        }
    }
}

/* ---- Other memory ---- */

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

/* Lists the active lanes' distances in bytes from the lowest address, and returns how many there
 * are. A loop over the list has no idle turns, and no branches to mispredict. Zeros follow it. */
INLINE u32 list_distances(const struct gang *gang, const struct reach *reach, u32 *list)
{
    u32 count = 0;
    FOR_EACH_BIT(warp, gang->warps) {
        const u32 *indices = row(reach->indices, warp);
        u32 active = gang->active.of[warp];
        FOR_EACH_VECTOR(lane) {
            unsigned_vector distances =
                (*(const unsigned_vector *)&indices[lane] - (u32)reach->lowest) * (u32)reach->scale;
            count += vector_pack(active >> lane, (vector)distances, &list[count]);
        }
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

INLINE void gather(struct gang *gang, const struct reach *reach, struct rows values, size_t size)
{
    _Alignas(CACHE_LINE) u32 list[LONGEST_LIST];
    const char *start = reached(reach, reach->lowest);
    u32 count = list_distances(gang, reach, list);
    for (volatile u32 *item = list; item < list + count; item += 4) {
        UNROLLED for (u32 i = 0; i < 4; i++)
        {
            u32 word = 0;
            memcpy(&word, start + item[i], size);
            item[i] = word;
        }
    }
    deal_out(gang, list, values);
}

/* `ahead` is how far these addresses are expected to move before long, or 0. */
INLINE void access_full_warps(u32 warps, const struct reach *reach, struct rows values, size_t size,
                              bool stores, s64 ahead)
{
    if (reach->pitch == (s64)size) {
        FOR_EACH_BIT(warp, warps) {
            const s32 *indices = row(reach->indices, warp);
            FOR_EACH_VECTOR(lane) {
                char *memory = reached(reach, indices[lane]);
                for (size_t line = 0;
                     ahead && lane * size % CACHE_LINE == 0 && line < VECTOR_LANES * size;
                     line += CACHE_LINE)
                    prefetch((char *)((u64)memory + (u64)ahead + line));
                move_vector(row(values, warp), lane, memory, size, stores);
            }
        }
    } else if (reach->pitch == 0 && !stores) {
        FOR_EACH_BIT(warp, warps) {
            const s32 *indices = row(reach->indices, warp);
            FOR_EACH_VECTOR(lane)
                broadcast(row(values, warp), lane, reached(reach, indices[lane]), size);
        }
    } else {
        FOR_EACH_BIT(warp, warps) {
            const s32 *indices = row(reach->indices, warp);
            UNROLLED for (u32 lane = 0; lane < WARP_SIZE; lane++)
                move_lane(row(values, warp), lane, reached(reach, indices[lane]), size, stores);
        }
    }
}

INLINE void access_some_lanes(u32 active, const struct reach *reach, const s32 *indices,
                              u32 *values, size_t size, bool stores)
{
    bool is_consecutive = reach->pitch == (s64)size;
    if (size == 8 && !stores && reach->lowest == reach->highest) {
        u64 copies[WARP_SIZE];
        FOR_EACH_VECTOR(lane)
            broadcast(copies, lane, reached(reach, reach->lowest), size);
        select_u64((u64 *)values, copies, (u64 *)values, active);
        return;
    }
    if (size != 4 || (stores && !is_consecutive)) {
        FOR_EACH_VECTOR(lane) {
            if (is_consecutive && (active >> lane & WHOLE_VECTOR) == WHOLE_VECTOR) {
                move_vector(values, lane, reached(reach, indices[lane]), size, stores);
                active &= ~((u32)WHOLE_VECTOR << lane);
            }
        }
        FOR_EACH_BIT(lane, active)
            move_lane(values, lane, reached(reach, indices[lane]), size, stores);
        return;
    }
    FOR_EACH_VECTOR(lane) {
        u32 some = active >> lane & WHOLE_VECTOR;
        char *memory = reached(reach, indices[lane]);
        if (some && stores)
            vector_store_some(some, memory, *(vector *)&values[lane]);
        else if (some)
            set_lanes(some, &values[lane],
                      is_consecutive ? vector_load_some(some, memory) : vector_of(*(s32 *)memory));
    }
}

/* The processor cannot see a stream in accesses that come a kilobyte at a time, so each predicts
 * that it will move as it did last: from block to block, or from lap to lap. */
INLINE s64 movement_to(struct access_history *history, u64 address)
{
    u64 distance = address - history->address;
    history->address = address;
    return (s64)(distance * PREFETCHED_TURNS);
}

INLINE s64 predict_movement(const struct operation *operation, struct gang *gang,
                            const struct reach *reach)
{
    return movement_to(&gang->histories[operation->detail.access.history],
                       (u64)reached(reach, reach->lowest));
}

/* Lanes that are scattered over a short stretch will probably use all of it in time. */
INLINE void prefetch_stretch(const struct operation *operation, struct gang *gang,
                             const struct reach *reach)
{
    s64 length = ((s64)reach->highest - reach->lowest) * reach->scale;
    if (reach->space != PTX_GLOBAL || length > LONGEST_PREFETCH)
        return;
    if (predict_movement(operation, gang, reach) <= length * PREFETCHED_TURNS / 2)
        return;
    for (s64 offset = 0; offset < length; offset += CACHE_LINE)
        prefetch(reached(reach, reach->lowest) + offset);
}

/* Lanes that are a few words apart, as in an array of small structures, have all their words in a
 * few vectors. `pattern` has a bit for each word that some lane of a full warp reaches. */
INLINE void move_spaced_words(u32 *words, char *memory, u32 spacing, u64 pattern, s64 ahead,
                              bool stores)
{
    u32 list[2 * VECTOR_LANES], count = 0;
    *(vector *)list = *(vector *)words;
    for (u32 i = 0; i < spacing; i++, memory += sizeof(vector), pattern >>= VECTOR_LANES) {
        vector some = {0};
        prefetch((char *)((u64)memory + (u64)ahead));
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

INLINE void move_values(const struct operation *operation, struct gang *gang,
                        const struct reach *reach, size_t size, bool stores)
{
    struct rows values = rows_of(gang, stores ? operation->source[OPERAND] : operation->result);
    u32 full_warps = gang->full_warps, other_warps = gang->warps & ~full_warps;
    bool is_scattered = reach->pitch != 0 && reach->pitch != (s64)size;
    if (size == 4 && is_scattered && move_spaced(operation, gang, reach, values, stores))
        return;
    if (size <= 4 && !stores && is_scattered) {
        prefetch_stretch(operation, gang, reach);
        gather(gang, reach, values, size);
        return;
    }
    if (reach->space == PTX_GLOBAL)
        access_full_warps(full_warps, reach, values, size, stores,
                          predict_movement(operation, gang, reach) | 1);
    else
        access_full_warps(full_warps, reach, values, size, stores, 0);
    FOR_EACH_BIT(warp, other_warps)
        access_some_lanes(gang->active.of[warp], reach, row(reach->indices, warp),
                          row(values, warp), size, stores);
}

/* An access that is regular but for the edges of its array counts as regular. */
INLINE void note_shape(const struct operation *operation, struct gang *gang,
                       const struct reach *reach, size_t size)
{
    struct access_history *history = &gang->histories[operation->detail.access.history];
    if (reach->space != PTX_LOCAL && (reach->pitch == 0 || reach->pitch == (s64)size)) {
        history->shape = reach->pitch == 0 ? SHAPE_ALIKE : SHAPE_CONSECUTIVE;
        history->patience = SCATTERINGS_FORGIVEN;
    } else if (history->patience > 0) {
        history->patience--;
    } else {
        history->shape = SHAPE_SCATTERED;
    }
}

INLINE void access_memory(const struct operation *operation, struct gang *gang, size_t size,
                          bool stores, handler *self)
{
    struct reach reach;
    if (!find_reach(operation, gang, size, &reach)) {
        run_in_halves(operation, gang, self);
        return;
    }
    note_shape(operation, gang, &reach, size);
    if (reach.space == PTX_LOCAL) {
        access_local(gang, &reach,
                     rows_of(gang, stores ? operation->source[OPERAND] : operation->result), size,
                     stores);
    } else {
        move_values(operation, gang, &reach, size, stores);
        if (stores)
            gang->block->made_progress |= reach.space == PTX_GLOBAL;
        else if (operation->detail.access.polls)
            note_poll(operation, gang, reached(&reach, reach.lowest), LOAD_POLL_WEIGHT);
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

/* ---- Quads: four accesses to consecutive words. Each lane moves all four, and a transposition
 * sorts them into registers. ---- */

INLINE void gather_quads(char *start, const volatile u32 *distances, vector words[QUAD_WORDS])
{
    quad *quads[VECTOR_LANES];
    UNROLLED for (u32 i = 0; i < QUAD_WORDS; i++)
    {
        UNROLLED for (u32 lane = i; lane < VECTOR_LANES; lane += QUAD_WORDS) quads[lane] =
            (quad *)(start + distances[lane]);
        words[i] = vector_of_quads(quads + i);
    }
    transpose_quads(words);
}

INLINE void load_scattered_quads(const struct operation *parts, struct gang *gang,
                                 const struct reach *reach)
{
    _Alignas(CACHE_LINE) u32 lists[QUAD_WORDS][LONGEST_LIST];
    u32 count = list_distances(gang, reach, lists[0]);
    for (u32 first = 0; first < count; first += VECTOR_LANES) {
        vector words[QUAD_WORDS];
        gather_quads(reached(reach, reach->lowest), &lists[0][first], words);
        UNROLLED for (u32 i = 0; i < QUAD_WORDS; i++) * (vector *)&lists[i][first] = words[i];
    }
    for (u32 i = 0; i < QUAD_WORDS; i++)
        deal_out(gang, lists[i], rows_of(gang, parts[i].result));
}

INLINE void store_scattered_quads(const struct operation *parts, struct gang *gang,
                                  const struct reach *reach)
{
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(reach->indices, warp);
        for (u32 first = 0; first < WARP_SIZE; first += VECTOR_LANES) {
            vector words[QUAD_WORDS];
            UNROLLED for (u32 i = 0; i < QUAD_WORDS; i++) words[i] =
                *(vector *)&words_of(gang, parts[i].source[OPERAND], warp)[first];
            transpose_quads(words);
            u32 active = gang->active.of[warp] >> first;
            UNROLLED for (u32 i = 0; i < VECTOR_LANES; i++)
            {
                if (active >> i & 1)
                    *(quad *)reached(reach, indices[first + i]) =
                        ((quad *)&words[i % QUAD_WORDS])[i / QUAD_WORDS];
            }
        }
    }
}

INLINE void access_quads(const struct operation *operation, struct gang *gang, bool stores)
{
    const struct operation *parts = operation->detail.fused.parts;
    struct reach reach;
    if (!find_reach(parts, gang, sizeof(quad), &reach) || reach.space == PTX_LOCAL) {
        for (u32 i = 0; i < 4; i++)
            parts[i].run(&parts[i], gang);
        return;
    }

    note_shape(parts, gang, &reach, sizeof(u32));
    gang->block->made_progress |= stores && reach.space == PTX_GLOBAL;
    if (reach.pitch == 0 || reach.pitch == 4) {
        for (u32 i = 0; i < 4; i++, reach.origin += 4)
            move_values(&parts[i], gang, &reach, 4, stores);
        return;
    }
    prefetch_stretch(parts, gang, &reach);
    if (stores)
        store_scattered_quads(parts, gang, &reach);
    else
        load_scattered_quads(parts, gang, &reach);
}

static void load_quads(const struct operation *operation, struct gang *gang)
{
    access_quads(operation, gang, false);
}

static void store_quads(const struct operation *operation, struct gang *gang)
{
    access_quads(operation, gang, true);
}

#endif
