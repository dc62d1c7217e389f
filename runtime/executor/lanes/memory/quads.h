/* Four accesses to consecutive words, which decode/quads.c has joined. Each lane moves all four at
 * once, and a transposition sorts them into registers. */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_QUADS_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_QUADS_H

#include "runtime/executor/lanes/memory/access.h"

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

INLINE void load_quads_on_roll(const struct operation *parts, struct gang *gang, struct reach reach)
{
    const struct roll *roll = call_roll(gang);
    const s32 *indices = row(reach.indices, 0);
    s32 *results[QUAD_WORDS];
    UNROLLED for (u32 i = 0; i < QUAD_WORDS; i++) results[i] = row_of(gang, parts[i].result, 0);
    FOR_EACH_ON_ROLL(thread, roll) {
        quad words = *(const quad *)reached(&reach, indices[thread]);
        UNROLLED for (u32 i = 0; i < QUAD_WORDS; i++) results[i][thread] = words[i];
    }
}

INLINE void load_scattered_quads(const struct operation *parts, struct gang *gang,
                                 const struct reach *reach)
{
    _Alignas(CACHE_LINE) u32 table[GANG_WARPS][WARP_SIZE];
    tabulate_distances(gang, reach, table);
    struct rows results[QUAD_WORDS];
    UNROLLED for (u32 i = 0; i < QUAD_WORDS; i++) results[i] = rows_of(gang, parts[i].result);
    char *start = reached(reach, reach->lowest);
    FOR_EACH_BIT(warp, gang->warps) {
        u32 active = gang->active.of[warp];
        FOR_EACH_VECTOR(lane) {
            vector words[QUAD_WORDS];
            gather_quads(start, &table[warp][lane], words);
            UNROLLED for (u32 i = 0; i < QUAD_WORDS; i++)
                set_lanes(active, lane, row(results[i], warp), words[i]);
        }
    }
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
    else if (is_sparse(gang))
        load_quads_on_roll(parts, gang, reach);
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
