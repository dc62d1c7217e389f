/* Lane masks: sets of a gang's threads. The scheduler handles one at every branch, so it works on
 * four warps at a time. */
#ifndef RUNTIME_EXECUTOR_STATE_LANES_H
#define RUNTIME_EXECUTOR_STATE_LANES_H

#include "runtime/executor/code.h"

#ifdef __x86_64__
#include <emmintrin.h>
#endif

typedef u32 four_warps __attribute__((vector_size(16), aligned(4), may_alias));

struct lanes {
    union {
        u32 of[GANG_WARPS];
        four_warps halves[2];
    };
};

/* The warps whose lanes are exactly `bits`. */
static inline u32 lanes_find_warps(const struct lanes *lanes, u32 bits)
{
    four_warps low = lanes->halves[0] == bits, high = lanes->halves[1] == bits;
#ifdef __x86_64__
    return (u32)(_mm_movemask_ps((__m128)low) | _mm_movemask_ps((__m128)high) << 4);
#else
    four_warps found = (low & (four_warps){1, 2, 4, 8}) | (high & (four_warps){16, 32, 64, 128});
    return found[0] | found[1] | found[2] | found[3];
#endif
}

/* The warps that have any lanes. */
static inline u32 lanes_warps(const struct lanes *lanes)
{
    return lanes_find_warps(lanes, 0) ^ ((1U << GANG_WARPS) - 1);
}

static inline bool lanes_are_empty(const struct lanes *lanes)
{
    return lanes_warps(lanes) == 0;
}

static inline void lanes_add(struct lanes *lanes, const struct lanes *others)
{
    lanes->halves[0] |= others->halves[0];
    lanes->halves[1] |= others->halves[1];
}

static inline void lanes_remove(struct lanes *lanes, const struct lanes *others)
{
    lanes->halves[0] &= ~others->halves[0];
    lanes->halves[1] &= ~others->halves[1];
}

#endif
