/* Makes a handler of each line of lanewise.def: a loop over the active warps, and within that a
 * loop over 32 lanes, which the compiler turns into a few vector instructions. */
#ifndef RUNTIME_EXECUTOR_LANES_ARITHMETIC_H
#define RUNTIME_EXECUTOR_LANES_ARITHMETIC_H

#include "runtime/executor/lanes/vector.h"
#include "runtime/executor/state/fault.h"

/* A copy of what a handler needs, which the compiler can see that no store changes. */
struct rows {
    char *start;
    size_t stride;
};

INLINE struct rows rows_of(const struct gang *gang, struct register_place place)
{
    return (struct rows){gang->registers + place.offset, place.stride};
}

INLINE void *row(struct rows rows, u32 warp)
{
    return rows.start + warp * rows.stride;
}

/* The body sees the rows of one warp as `results`, `as`, `bs` and `cs`. */
#define HANDLER(id, result_type, a_type, b_type, c_type, ...)                                      \
    static void run_##id(const struct operation *operation, struct gang *gang)                     \
    {                                                                                              \
        const union detail detail __attribute__((unused)) = operation->detail;                     \
        struct rows result_rows = rows_of(gang, operation->result);                                \
        struct rows a_rows = rows_of(gang, operation->source[0]);                                  \
        struct rows b_rows = rows_of(gang, operation->source[1]);                                  \
        struct rows c_rows = rows_of(gang, operation->source[2]);                                  \
        for (u32 warps = gang->warps; warps; warps >>= 1) {                                        \
            result_type *results = row(result_rows, 0);                                            \
            const a_type *as = row(a_rows, 0);                                                     \
            const b_type *bs = row(b_rows, 0);                                                     \
            const c_type *cs = row(c_rows, 0);                                                     \
            if (warps & 1)                                                                         \
                __VA_ARGS__                                                                        \
            result_rows.start += result_rows.stride;                                               \
            a_rows.start += a_rows.stride;                                                         \
            b_rows.start += b_rows.stride;                                                         \
            c_rows.start += c_rows.stride;                                                         \
        }                                                                                          \
    }

#define MEANING(id, result_type, a_type, b_type, c_type, meaning)                                  \
    INLINE result_type meaning_of_##id(a_type a, b_type b, c_type c, const union detail *detail)   \
    {                                                                                              \
        (void)b, (void)c, (void)detail;                                                            \
        return (result_type)(meaning);                                                             \
    }

#define TERNARY(id, result_type, a_type, b_type, c_type, meaning)                                  \
    MEANING(id, result_type, a_type, b_type, c_type, meaning)                                      \
    HANDLER(id, result_type, a_type, b_type, c_type, {                                             \
        FOR_EACH_LANE(lane)                                                                        \
            results[lane] = meaning_of_##id(as[lane], bs[lane], cs[lane], &detail);                \
    })

#define BINARY(id, result_type, a_type, b_type, meaning)                                           \
    TERNARY(id, result_type, a_type, b_type, u32, meaning)

#define UNARY(id, result_type, a_type, meaning) BINARY(id, result_type, a_type, u32, meaning)

INLINE u32 bits_of_truths(const s32 *truths)
{
    u32 bits = 0;
    FOR_EACH_VECTOR(lane)
        bits |= vector_sign_bits(*(const vector *)&truths[lane]) << lane;
    return bits;
}

#define COMPARE(id, type, meaning)                                                                 \
    MEANING(id, bool, type, type, u32, meaning)                                                    \
    HANDLER(id, u32, type, type, u32, {                                                            \
        s32 truths[WARP_SIZE];                                                                     \
        FOR_EACH_LANE(lane)                                                                        \
            truths[lane] = meaning_of_##id(as[lane], bs[lane], cs[0], &detail) ? -1 : 0;           \
        *results = bits_of_truths(truths) ^ -(u32)detail.is_inverted;                              \
    })

INLINE void select_u32(u32 *results, const u32 *as, const u32 *bs, u32 bits)
{
    FOR_EACH_VECTOR(lane)
        *(vector *)&results[lane] =
            vector_blend(bits, lane, *(const vector *)&as[lane], *(const vector *)&bs[lane]);
}

INLINE void select_u64(u64 *results, const u64 *as, const u64 *bs, u32 bits)
{
    const long_vector each_bit = 1 << (long_vector)(vector_ramp() / 2) % 16;
    UNROLLED for (u32 lane = 0; lane < WARP_SIZE; lane += VECTOR_LANES / 2)
    {
        long_vector mask = (long_vector)((bits >> lane & each_bit) != 0);
        *(long_vector *)&results[lane] =
            (*(const long_vector *)&as[lane] & mask) | (*(const long_vector *)&bs[lane] & ~mask);
    }
}

#define SELECT(id, type)                                                                           \
    HANDLER(id, type, type, type, u32, { select_##type(results, as, bs, *cs); })

/* A predicate has a word for every warp, even one that is the same for all. */
INLINE void write_predicate(const struct operation *operation, struct gang *gang, const u32 *truths)
{
    static const u32 warp_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    u32 *results = words_of(gang, operation->result, 0), warps = gang->warps;
    if (!operation->outlives_block) {
        INDEPENDENT for (u32 warp = 0; warp < GANG_WARPS; warp++) results[warp] = truths[warp];
        return;
    }
    INDEPENDENT for (u32 warp = 0; warp < GANG_WARPS; warp++) results[warp] ^=
        (results[warp] ^ truths[warp]) & -(u32)((warps & warp_bits[warp]) != 0);
}

INLINE u32 predicate_of(const struct gang *gang, struct register_place place, u32 warp)
{
    const u32 *words = words_of(gang, place, 0);
    u32 own = words[warp], common = words[0];
    return place.stride ? own : common;
}

#define LOGIC(id, meaning)                                                                         \
    MEANING(id, u32, u32, u32, u32, meaning)                                                       \
    static void run_##id(const struct operation *operation, struct gang *gang)                     \
    {                                                                                              \
        u32 truths[GANG_WARPS];                                                                    \
        for (u32 warp = 0; warp < GANG_WARPS; warp++)                                              \
            truths[warp] = meaning_of_##id(predicate_of(gang, operation->source[0], warp),         \
                                           predicate_of(gang, operation->source[1], warp),         \
                                           predicate_of(gang, operation->source[2], warp), NULL);  \
        write_predicate(operation, gang, truths);                                                  \
    }

#include "runtime/executor/lanes/lanewise.def"

/* Runs one of the above for warps that have inactive lanes: its results go to a spare register, and
 * only those of the active lanes are copied from there. */
static void run_masked(const struct operation *operation, struct gang *gang)
{
    struct operation redirected = *operation;
    redirected.result.offset = gang->block->grid->code->spare_register;
    operation->run(&redirected, gang);

    struct rows from = rows_of(gang, redirected.result), to = rows_of(gang, operation->result);
    enum width width = operation->result_width;
    FOR_EACH_BIT(warp, gang->warps) {
        void *new = row(from, warp), *old = row(to, warp);
        u32 active = gang->active.of[warp];
        if (width == WIDTH_32)
            select_u32(old, new, old, active);
        else if (width == WIDTH_64)
            select_u64(old, new, old, active);
        else
            *(u32 *)old = (*(u32 *)new &active) | (*(u32 *)old & ~active);
    }
}

#endif
