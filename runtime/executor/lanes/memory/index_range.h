/* Bounds checks by range: translates and checks the addresses of a whole group of threads at once.
 *
 * Only the index of an address varies between lanes. Its index range is its lowest and highest
 * value, and its stride if that is constant. If both ends are in one piece of valid memory, so is
 * every lane. For x[tid] with 256 threads, only x[0] and x[255] are checked. Accesses with the same
 * index share a range.
 *
 * The check may fail although every lane is valid: they might point into different state spaces. So
 * we bisect the group and try again. It is a fault only when a single lane fails. */
#ifndef RUNTIME_EXECUTOR_LANES_MEMORY_INDEX_RANGE_H
#define RUNTIME_EXECUTOR_LANES_MEMORY_INDEX_RANGE_H

#include "runtime/executor/lanes/arithmetic.h"

#include "support/hash.h"

#include <string.h>

/* An index counts as strided only if it spans no more than this within a vector. */
enum { MOST_STRIDE_SPAN = 1 << 10 };

/* Translated addresses. A lane's bytes are at origin + index * scale: in the host's memory, or in
 * its own local memory. */
struct translation {
    enum ptx_space space;
    u64 origin;
    s64 scale;
    s64 pitch; /* between neighbouring lanes of a vector, or -1 if that varies */
    s32 lowest, highest;
    struct rows indices;
};

INLINE struct rows narrowed_rows(const struct gang *gang, u32 range)
{
    return (struct rows){(char *)gang->block->worker->narrowed[range], WIDTH_32};
}

/* Rewrites 64-bit indices as distances from the first. Returns false if one is too far. */
INLINE bool narrow_indices(struct gang *gang, struct rows from, struct rows to, u64 bias)
{
    vector excess = {0};
    FOR_EACH_BIT(warp, gang->warps) {
        const u64 *indices = row(from, warp);
        s32 *distances = row(to, warp), lost[WARP_SIZE];
        FOR_EACH_LANE(lane) {
            distances[lane] = (s32)(indices[lane] - bias);
            lost[lane] = (s32)((indices[lane] - bias + 0x80000000) >> 32);
        }
        u32 active = gang->active.of[warp];
        FOR_EACH_VECTOR(lane)
            excess = vector_blend(active, lane, excess | *(vector *)&lost[lane], excess);
    }
    return vector_sign_bits(excess != 0) == 0;
}

/* Nonzero in the lanes whose index is not indices[0] + lane * stride. */
INLINE unsigned_vector stride_mismatch(const s32 *indices, u32 stride)
{
    return (*(const unsigned_vector *)indices - stride * (unsigned_vector)vector_ramp()) ^
           (u32)indices[0];
}

/* Inactive lanes count for the stride, which they usually follow, but not for the range. */
INLINE void scan_indices(struct gang *gang, struct rows rows, s32 first, u32 stride,
                         bool may_be_strided, struct index_range *range)
{
    vector firsts = vector_of(first), lowest = firsts, highest = firsts, varying = {0};
    unsigned_vector mismatch = {0};
    FOR_EACH_BIT(warp, gang->warps) {
        const s32 *indices = row(rows, warp);
        u32 active = gang->active.of[warp];
        FOR_EACH_VECTOR(lane) {
            vector some = *(const vector *)&indices[lane];
            if (VECTOR_LANES == 16 || !may_be_strided || active != ALL_LANES)
                some = vector_blend(active, lane, some, firsts);
            mismatch |= stride_mismatch(&indices[lane], stride);
            lowest = vector_min(lowest, some);
            highest = vector_max(highest, some);
            varying |= some ^ firsts;
        }
    }
    range->lowest = vector_fold(lowest, vector_min);
    range->highest = vector_fold(highest, vector_max);
    range->varying_bits = (u32)vector_fold(varying, vector_or);

    /* Indices that wrap around do not count as strided. */
    bool is_strided = may_be_strided && vector_sign_bits(mismatch != 0) == 0 &&
                      range->lowest > INT32_MIN + MOST_STRIDE_SPAN &&
                      range->highest < INT32_MAX - MOST_STRIDE_SPAN;
    range->stride = is_strided ? (s32)stride : -1;
}

/* Whether all active lanes have the same index. That is common for pointers, though inactive lanes
 * often hold others. The last lane of the first warp rules out most other cases quickly. */
INLINE bool is_shared_by_all(const struct gang *gang, struct rows rows, struct thread first,
                             size_t size)
{
    const char *first_row = row(rows, first.warp);
    u32 last_lane = WARP_SIZE - 1 - __builtin_clz(gang->active.of[first.warp]);
    u64 index = 0, last = 0;
    memcpy(&index, first_row + first.lane * size, size);
    memcpy(&last, first_row + last_lane * size, size);
    if (index != last)
        return false;
    FOR_EACH_BIT(warp, gang->warps) {
        const void *indices = row(rows, warp);
        s32 differs[WARP_SIZE];
        FOR_EACH_LANE(lane)
            differs[lane] = size == sizeof(u64) ? -(((const u64 *)indices)[lane] != index)
                                                : -(((const u32 *)indices)[lane] != (u32)index);
        if (bits_of_truths(differs) & gang->active.of[warp])
            return false;
    }
    return true;
}

static void run_index_range(const struct operation *operation, struct gang *gang)
{
    const struct memory_access *access = &operation->detail.access;
    struct index_range *range = &gang->index_ranges[access->index_range];
    struct rows rows = rows_of(gang, operation->source[INDEX]);
    struct thread first = first_active(gang);
    bool is_wide = access->index_kind == INDEX_64;
    s32 index = is_wide ? 0 : ((const s32 *)row(rows, first.warp))[first.lane];
    *range = (struct index_range){.is_usable = true,
                                  .lowest = index,
                                  .highest = index,
                                  .bias = is_wide ? ((const u64 *)row(rows, first.warp))[first.lane]
                                                  : 0};
    if (is_wide ? is_shared_by_all(gang, rows, first, sizeof(u64))
                : is_shared_by_all(gang, rows, first, sizeof(u32)))
        return;
    if (is_wide) {
        struct rows narrowed = narrowed_rows(gang, access->index_range);
        range->is_usable = narrow_indices(gang, rows, narrowed, range->bias);
        rows = narrowed;
    }
    /* One vector rules out most indices without a stride, and those are much cheaper to scan. */
    const s32 *sample = row(rows, first.warp);
    u32 stride = (u32)sample[1] - (u32)sample[0];
    if (stride <= MOST_STRIDE_SPAN / VECTOR_LANES &&
        !vector_sign_bits(stride_mismatch(sample, stride) != 0))
        scan_indices(gang, rows, index, stride, true, range);
    else
        scan_indices(gang, rows, index, stride, false, range);
}

/* The lowest of some 32-bit indices, shifted and extended. Returns false if they overflow between
 * that and the highest. */
INLINE bool shift_range(const struct index_range *range, u32 shift, bool is_signed, s64 *lowest)
{
    u32 index = (u32)range->lowest + shift;
    *lowest = is_signed ? (s64)(s32)index : (s64)index;
    return *lowest + range->highest - range->lowest <= (is_signed ? INT32_MAX : (s64)UINT32_MAX);
}

/* Sets the space, and returns the origin of `length` valid bytes at an address, or 0. */
INLINE u64 translate_range(const struct operation *operation, struct block *block, u64 address,
                           u64 length, enum ptx_space *space)
{
    u64 window = address & ~(WINDOW_SIZE - 1), end = (u32)address + length;
    enum ptx_space named = operation->detail.access.space;
    if (named == PTX_SHARED || (window == SHARED_WINDOW && named != PTX_LOCAL)) {
        *space = PTX_SHARED;
        bool is_valid = end <= block->shared_size && named != PTX_GLOBAL;
        return is_valid ? (u64)block->shared + (u32)address : 0;
    }
    if (named == PTX_LOCAL || window == LOCAL_WINDOW) {
        *space = PTX_LOCAL;
        bool is_valid = end <= block->local_size && named != PTX_GLOBAL;
        return is_valid ? LOCAL_WINDOW + (u32)address : 0;
    }
    if (window == PARAMETER_WINDOW) {
        const struct launch *launch = block->grid->launch;
        *space = PTX_PARAM;
        bool is_valid = end <= launch->kernel->parameter_size && operation->opcode == OP_LOAD;
        return is_valid ? (u64)launch->parameters + (u32)address : 0;
    }
    *space = PTX_GLOBAL;
    u64 host = (u64)memory_translate(block->memory, address, address + length - 1);
    block->reads |= host == address ? READ_HOST_MEMORY : READ_DEVICE_MEMORY;
    return host;
}

/* Finds the lowest address of the active lanes, and how far their first `size` bytes extend from
 * it. Returns false if they are misaligned, or 2 GiB apart. */
INLINE bool find_extent(const struct operation *operation, struct gang *gang, u32 size,
                        u64 *address, u64 *length)
{
    const struct memory_access *access = &operation->detail.access;
    const struct index_range *range = &gang->index_ranges[access->index_range];
    if (access->computes_range)
        run_index_range(operation, gang);

    s64 lowest = (s64)(range->bias + (u64)(s64)range->lowest);
    bool is_usable =
        access->index_kind == INDEX_64
            ? range->is_usable
            : shift_range(range, *words_of(gang, operation->source[SHIFT], 0) + access->shift,
                          access->index_kind == INDEX_S32, &lowest);
    u64 scale = access->scale;
    *length = (u64)((s64)range->highest - range->lowest) * scale + size;
    *address =
        *longs_of(gang, operation->source[BASE], 0) + (u64)access->offset + (u64)lowest * scale;
    u64 low_bits = (*address - access->skew) | range->varying_bits * scale;
    return is_usable && !(low_bits & (access->whole_size - 1U)) && *length <= INT32_MAX;
}

/* Returns whether `size` bytes at each active lane's address are valid. */
INLINE bool translate_addresses(const struct operation *operation, struct gang *gang, u32 size,
                                struct translation *translation)
{
    const struct memory_access *access = &operation->detail.access;
    const struct index_range *range = &gang->index_ranges[access->index_range];
    u64 address, length;
    if (!find_extent(operation, gang, size, &address, &length))
        return false;

    u64 origin = translate_range(operation, gang->block, address, length, &translation->space);
    translation->scale = access->scale;
    translation->origin = origin - (u64)(range->lowest * translation->scale);
    translation->pitch = range->stride < 0 ? -1 : range->stride * translation->scale;
    translation->lowest = range->lowest;
    translation->highest = range->highest;
    translation->indices = access->index_kind == INDEX_64 ? narrowed_rows(gang, access->index_range)
                                                          : rows_of(gang, operation->source[INDEX]);
    if (range->lowest == range->highest) {
        static const s32 zeros[GANG_WARPS * WARP_SIZE];
        *translation = (struct translation){translation->space, origin, translation->scale,
                                            .indices = {(char *)zeros, 0}};
    }
    return origin;
}

/* The slow path, if translate_addresses fails: runs the access on each half of the active lanes. */
static __attribute__((noinline)) void bisect_lanes(const struct operation *operation,
                                                   struct gang *gang, handler *run)
{
    struct lanes all = gang->active, half = {0};
    struct thread first = first_active(gang);
    u32 lanes = all.of[first.warp];
    if (!operation->detail.access.computes_range) {
        half = all; /* the shared index range may cover lanes that are now inactive */
    } else if (gang->warps & (gang->warps - 1)) {
        half.of[first.warp] = lanes;
    } else if (lanes & (lanes - 1)) {
        u32 middle = (first.lane + 32 - __builtin_clz(lanes)) / 2;
        half.of[first.warp] = lanes & ((UINT32_C(1) << middle) - 1);
    } else {
        fault_access(first, operation, access_address(operation, gang, first.warp, first.lane));
    }

    struct operation afresh = *operation;
    afresh.detail.access.index_range = SPARE_INDEX_RANGE;
    afresh.detail.access.computes_range = true;
    gang_activate(gang, &half);
    run(&afresh, gang);

    struct lanes rest = all;
    lanes_remove(&rest, &half);
    gang_activate(gang, &rest);
    if (gang->warps)
        run(&afresh, gang);
    gang_activate(gang, &all);
}

INLINE char *host_address(const struct translation *translation, s32 index)
{
    return (char *)(translation->origin + (u64)(index * translation->scale));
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

/* Records what a load or an atomic saw, for the scheduler's spin detection. */
static __attribute__((noinline)) void note_poll(const struct operation *operation,
                                                struct gang *gang, const void *where, u32 weight)
{
    u64 sum = 0;
    u32 words_per_lane = operation->result_width / WIDTH_32;
    FOR_EACH_BIT(warp, gang->warps) {
        const u32 *seen = words_of(gang, operation->result, warp);
        FOR_EACH_BIT(lane, gang->active.of[warp])
            sum = 3 * sum + seen[lane * words_per_lane] + seen[(lane + 1) * words_per_lane - 1];
    }
    gang->poll_hash = mix_hash(mix_hash(gang->poll_hash, (u64)where), sum);
    gang->poll_weight = weight;
}

#endif
