/* Makes a handler of each line of lanewise.def: a loop over the active warps, and within that a
 * loop over 32 lanes, which the compiler turns into a few vector instructions. */
#ifndef RUNTIME_EXECUTOR_LANES_ARITHMETIC_H
#define RUNTIME_EXECUTOR_LANES_ARITHMETIC_H

#include "runtime/executor/lanes/vector.h"
#include "runtime/executor/run/run.h"

/* A copy of what a handler needs, which the compiler can see that no store changes. */
struct rows {
    char *start;
    size_t stride;
};

INLINE struct rows rows_of(const struct gang *gang, struct place place)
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
        FOR_EACH_BIT(warp, gang->warps) {                                                          \
            result_type *results = row(result_rows, warp);                                         \
            const a_type *as = row(a_rows, warp);                                                  \
            const b_type *bs = row(b_rows, warp);                                                  \
            const c_type *cs = row(c_rows, warp);                                                  \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

#define MEANING(id, result_type, a_type, b_type, c_type, meaning)                                  \
    INLINE result_type meaning_of_##id(a_type a, b_type b, c_type c, union detail detail)          \
    {                                                                                              \
        (void)b, (void)c, (void)detail;                                                            \
        return (result_type)(meaning);                                                             \
    }

#define TERNARY(id, result_type, a_type, b_type, c_type, meaning)                                  \
    MEANING(id, result_type, a_type, b_type, c_type, meaning)                                      \
    HANDLER(id, result_type, a_type, b_type, c_type, {                                             \
        FOR_EACH_LANE(lane)                                                                        \
            results[lane] = meaning_of_##id(as[lane], bs[lane], cs[lane], detail);                 \
    })

#define BINARY(id, result_type, a_type, b_type, meaning)                                           \
    TERNARY(id, result_type, a_type, b_type, u32, meaning)

#define UNARY(id, result_type, a_type, meaning) BINARY(id, result_type, a_type, u32, meaning)

#define COMPARE(id, type, meaning)                                                                 \
    MEANING(id, bool, type, type, u32, meaning)                                                    \
    HANDLER(id, u32, type, type, u32, {                                                            \
        s32 truths[WARP_SIZE];                                                                     \
        u32 bits = 0;                                                                              \
        FOR_EACH_LANE(lane)                                                                        \
            truths[lane] = meaning_of_##id(as[lane], bs[lane], cs[0], detail) ? -1 : 0;            \
        FOR_EACH_VECTOR(lane)                                                                      \
            bits |= vector_sign_bits(*(vector *)&truths[lane]) << lane;                            \
        *results = bits ^ -(u32)detail.is_inverted;                                                \
    })

#define SELECT(id, type)                                                                           \
    INLINE void select_##type(type *results, const type *as, const type *bs, u32 bits)             \
    {                                                                                              \
        s32 truths[WARP_SIZE];                                                                     \
        FOR_EACH_VECTOR(lane)                                                                      \
            *(vector *)&truths[lane] = vector_from_bits(bits >> lane);                             \
        FOR_EACH_LANE(lane)                                                                        \
            results[lane] = bs[lane] ^ ((as[lane] ^ bs[lane]) & (type)(s64)truths[lane]);          \
    }                                                                                              \
    HANDLER(id, type, type, type, u32, { select_##type(results, as, bs, *cs); })

#define LOGIC(id, meaning)                                                                         \
    MEANING(id, u32, u32, u32, u32, meaning)                                                       \
    HANDLER(id, u32, u32, u32, u32, { *results = meaning_of_##id(*as, *bs, *cs, detail); })

#include "runtime/executor/lanes/lanewise.def"

/* Runs one of the above for warps that have idle lanes, and puts those lanes' values back. */
static void run_masked(const struct operation *operation, struct gang *gang)
{
    _Alignas(64) char saved[GANG_WARPS][WIDTH_64];
    struct rows results = rows_of(gang, operation->result);
    u32 partial = gang->warps & ~gang->full_warps;
    enum width width = operation->result_width;

    FOR_EACH_BIT(warp, partial) {
        const vector *old = row(results, warp);
        if (width == WIDTH_PREDICATE)
            *(u32 *)saved[warp] = *(const u32 *)old;
        for (size_t i = 0; i < width / sizeof(vector); i += 2) {
            ((vector *)saved[warp])[i] = old[i];
            ((vector *)saved[warp])[i + 1] = old[i + 1];
        }
    }
    operation->run(operation, gang);
    FOR_EACH_BIT(warp, partial) {
        void *new = row(results, warp);
        u32 active = gang->active.of[warp];
        if (width == WIDTH_32)
            select_u32(new, new, (u32 *)saved[warp], active);
        else if (width == WIDTH_64)
            select_u64(new, new, (u64 *)saved[warp], active);
        else
            *(u32 *)new = (*(u32 *)new &active) | (*(u32 *)saved[warp] & ~active);
    }
}

#endif
