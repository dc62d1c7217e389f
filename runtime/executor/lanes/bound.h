/* Fast paths for blockIdx, and for bounds tests such as `i < n`. If the lowest and the highest
 * index give the same answer, so do all lanes, and none is compared. */
#ifndef RUNTIME_EXECUTOR_LANES_BOUND_H
#define RUNTIME_EXECUTOR_LANES_BOUND_H

#include "runtime/executor/lanes/memory/index_range.h"

static void run_block_index(const struct operation *operation, struct gang *gang)
{
    vector index = vector_of((s32)gang->block->index[operation->detail.special - SPECIAL_BLOCK_X]);
    u32 *results = words_of(gang, operation->result, 0);
    FOR_EACH_VECTOR(lane)
        *(vector *)&results[lane] = index;
}

static __attribute__((noinline)) void test_each_lane(const struct operation *operation,
                                                     struct gang *gang, u32 shift, s32 limit)
{
    const struct bound bound = operation->detail.bound;
    FOR_EACH_BIT(warp, gang->warps) {
        const u32 *indices = words_of(gang, operation->source[INDEX], warp);
        u32 bits = 0;
        FOR_EACH_VECTOR(lane) {
            vector some = (vector)(*(const unsigned_vector *)&indices[lane] + shift);
            bits |= vector_sign_bits(bound.includes_limit ? some <= limit : some < limit) << lane;
        }
        *words_of(gang, operation->result, warp) = bits ^ -(u32)bound.is_inverted;
    }
}

static void run_bound(const struct operation *operation, struct gang *gang)
{
    const struct bound *bound = &operation->detail.bound;
    const struct index_range *range = &gang->index_ranges[bound->index_range];
    u32 shift = *words_of(gang, operation->source[SHIFT], 0) + bound->bias;
    s32 limit = (s32)(*words_of(gang, operation->source[OPERAND], 0) + bound->bias);
    s32 first = (s32)((u32)range->lowest + shift), last = (s32)((u32)range->highest + shift);
    s64 end = (s64)limit + bound->includes_limit;
    if (last < first || (first < end) != (last < end)) {
        test_each_lane(operation, gang, shift, limit);
        return;
    }
    u32 truths[GANG_WARPS];
    for (u32 warp = 0; warp < GANG_WARPS; warp++)
        truths[warp] = -(u32)((first < end) != bound->is_inverted);
    write_predicate(operation, gang, truths);
}

#endif
