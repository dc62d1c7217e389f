/* Finds the memory that a whole group of threads reaches, with one check.
 *
 * Each lane's address is base + index * scale + offset, and only the index varies. A survey finds
 * its lowest and highest values, and whether it rises evenly. If both ends are in one stretch of
 * valid memory, so is everything between. Several accesses with one index share a survey.
 *
 * When the check fails, the lanes may yet be innocent: they might point into different spaces. So
 * we halve the group and try again, and a fault is a single lane that fails.
 */
#ifndef RUNTIME_EXECUTOR_LANES_SURVEY_H
#define RUNTIME_EXECUTOR_LANES_SURVEY_H

#include "runtime/executor/lanes/arithmetic.h"

/* A lane's bytes are at origin + index * scale: in the host's memory, or its own local memory. */
struct reach {
    enum ptx_space space;
    u64 origin;
    s64 scale;
    struct rows indices;
    const struct survey *survey;
};

INLINE struct rows narrowed_rows(const struct gang *gang, u32 survey)
{
    return (struct rows){(char *)gang->block->worker->narrowed[survey], WIDTH_32};
}

/* Rewrites 64-bit indices as distances from the first. Returns false if one is too far. */
static bool narrow_indices(struct gang *gang, struct rows from, struct rows to, u64 bias)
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
            excess |= *(vector *)&lost[lane] & vector_from_bits(active >> lane);
    }
    return vector_fold(excess, vector_or) == 0;
}

static void survey_indices(struct gang *gang, struct rows rows, s32 first, struct survey *survey)
{
    vector firsts = first + (vector){0}, lowest = firsts, highest = firsts, varying = {0};
    unsigned_vector irregular = {0};

    const u32 *sample = row(rows, gang->full_warps ? __builtin_ctz(gang->full_warps) : 0);
    u32 step = sample[1] - sample[0];
    unsigned_vector ramp = step * (unsigned_vector)vector_ramp();
    FOR_EACH_BIT(warp, gang->full_warps) {
        const s32 *indices = row(rows, warp);
        FOR_EACH_VECTOR(lane) {
            vector some = *(const vector *)&indices[lane];
            lowest = vector_min(lowest, some);
            highest = vector_max(highest, some);
            varying |= some ^ firsts;
            irregular |= ((unsigned_vector)some - ramp) ^ (u32)indices[lane];
        }
    }
    FOR_EACH_BIT(warp, gang->warps & ~gang->full_warps) {
        const s32 *indices = row(rows, warp);
        FOR_EACH_VECTOR(lane) {
            vector some = vector_select(vector_from_bits(gang->active.of[warp] >> lane),
                                        *(const vector *)&indices[lane], firsts);
            lowest = vector_min(lowest, some);
            highest = vector_max(highest, some);
            varying |= some ^ firsts;
        }
    }
    survey->step = (s32)step;
    survey->lowest = vector_fold(lowest, vector_min);
    survey->highest = vector_fold(highest, vector_max);
    survey->varying_bits = (u32)vector_fold(varying, vector_or);

    /* An even rise that wraps around is not one. */
    survey->is_regular =
        vector_sign_bits(irregular != 0) == 0 && (s64)survey->highest - survey->lowest < INT32_MAX;
}

static void run_survey(const struct operation *operation, struct gang *gang)
{
    const struct access *access = &operation->detail.access;
    struct survey *survey = &gang->surveys[access->survey];
    struct rows rows = rows_of(gang, operation->source[0]);
    struct thread first = first_active(gang);

    if (access->index_kind == INDEX_64) {
        struct rows narrowed = narrowed_rows(gang, access->survey);
        survey->bias = ((const u64 *)row(rows, first.warp))[first.lane];
        survey->is_usable = narrow_indices(gang, rows, narrowed, survey->bias);
        survey_indices(gang, narrowed, 0, survey);
        return;
    }
    survey_indices(gang, rows, ((const s32 *)row(rows, first.warp))[first.lane], survey);
    survey->is_usable = true;
}

/* The lowest index, shifted and extended. */
INLINE u64 lowest_index(const struct operation *operation, const struct gang *gang)
{
    const struct access *access = &operation->detail.access;
    const struct survey *survey = &gang->surveys[access->survey];
    if (access->index_kind == INDEX_64)
        return survey->bias + (u64)(s64)survey->lowest;
    u32 index = (u32)survey->lowest + *words_of(gang, operation->source[SHIFT], 0) + access->shift;
    return access->index_kind == INDEX_S32 ? (u64)(s64)(s32)index : index;
}

/* Whether a 32-bit index overflows between the lowest and the highest. */
INLINE bool wraps_around(enum index_kind kind, u64 lowest, u64 span)
{
    return kind != INDEX_64 && (s64)(lowest + span) > (kind == INDEX_S32 ? INT32_MAX : UINT32_MAX);
}

/* The generic address of the lowest index. Shared and local addresses wrap at 32 bits. */
INLINE u64 lowest_address(const struct operation *operation, const struct gang *gang)
{
    const struct access *access = &operation->detail.access;
    u64 address = *longs_of(gang, operation->source[BASE], 0) + (u64)access->offset +
                  lowest_index(operation, gang) * access->scale;
    return access->space == PTX_SHARED  ? SHARED_WINDOW + (u32)address
           : access->space == PTX_LOCAL ? LOCAL_WINDOW + (u32)address
                                        : address;
}

/* Sets the space, and returns the origin of `length` valid bytes at an address, or 0. */
INLINE u64 translate(const struct operation *operation, struct block *block, u64 address,
                     u64 length, enum ptx_space *space)
{
    u64 window = address & ~(WINDOW_SIZE - 1), end = (u32)address + length;
    enum ptx_space named = operation->detail.access.space;
    if (window == SHARED_WINDOW) {
        *space = PTX_SHARED;
        bool is_valid = end <= block->shared_size && named != PTX_GLOBAL;
        return is_valid ? (u64)block->shared + (u32)address : 0;
    }
    if (window == LOCAL_WINDOW) {
        *space = PTX_LOCAL;
        bool is_valid =
            end <= block->local_size && named != PTX_GLOBAL && operation->opcode != OP_ATOMIC;
        return is_valid ? address : 0;
    }
    if (window == PARAMETER_WINDOW) {
        const struct launch *launch = block->grid->launch;
        *space = PTX_PARAM;
        bool is_valid = end <= launch->kernel->parameter_size && operation->opcode == OP_LOAD;
        return is_valid ? (u64)launch->parameters + (u32)address : 0;
    }
    *space = PTX_GLOBAL;
    u64 host = (u64)memory_reach(block->memory, address, address + length - 1);
    block->reads |= host == address ? READ_HOST_MEMORY : READ_DEVICE_MEMORY;
    return host;
}

static void run_in_halves(const struct operation *operation, struct gang *gang)
{
    struct lanes all = gang->active, half = {0};
    struct thread first = first_active(gang);
    u32 lanes = all.of[first.warp];
    if (!operation->detail.access.takes_survey) {
        half = all; /* the survey may have covered lanes that are now idle */
    } else if (gang->warps & (gang->warps - 1)) {
        half.of[first.warp] = lanes;
    } else if (lanes & (lanes - 1)) {
        u32 middle = (first.lane + 32 - __builtin_clz(lanes)) / 2;
        half.of[first.warp] = lanes & ((UINT32_C(1) << middle) - 1);
    } else {
        fault_access(first, operation, lowest_address(operation, gang));
    }

    struct operation afresh = *operation;
    afresh.detail.access.survey = SPARE_SURVEY;
    afresh.detail.access.takes_survey = true;
    gang_activate(gang, &half);
    operation->run(&afresh, gang);

    struct lanes rest = all;
    lanes_remove(&rest, &half);
    gang_activate(gang, &rest);
    if (gang->warps)
        operation->run(&afresh, gang);
    gang_activate(gang, &all);
}

/* Returns false if it had to do the operation itself, in halves. */
INLINE bool find_reach(const struct operation *operation, struct gang *gang, struct reach *reach)
{
    const struct access *access = &operation->detail.access;
    const struct survey *survey = &gang->surveys[access->survey];
    if (access->takes_survey)
        run_survey(operation, gang);

    u64 scale = access->scale, address = lowest_address(operation, gang);
    u64 span = (u64)((s64)survey->highest - survey->lowest), length = span * scale + access->size;
    u64 origin = translate(operation, gang->block, address, length, &reach->space);
    u64 low_bits = (address - access->skew) | survey->varying_bits * scale;
    if (!origin || !survey->is_usable || (low_bits & (access->whole_size - 1U)) ||
        wraps_around(access->index_kind, lowest_index(operation, gang), span)) {
        run_in_halves(operation, gang);
        return false;
    }

    reach->origin = origin - (u64)(s64)survey->lowest * scale;
    reach->scale = (s64)scale;
    reach->survey = survey;
    reach->indices = access->index_kind == INDEX_64 ? narrowed_rows(gang, access->survey)
                                                    : rows_of(gang, operation->source[0]);
    return true;
}

INLINE void *reached(const struct reach *reach, s32 index)
{
    return (void *)(reach->origin + (u64)(index * reach->scale));
}

/* Tells the scheduler what a load or an atomic saw, in case the threads are waiting for it. */
INLINE void note_poll(const struct operation *operation, struct gang *gang,
                      const struct reach *reach, u32 weight)
{
    u64 sum = 0, where = (u64)reached(reach, reach->survey->lowest);
    FOR_EACH_BIT(warp, gang->warps) {
        const void *seen = row_of(gang, operation->result, warp);
        FOR_EACH_BIT(lane, gang->active.of[warp])
            sum = 3 * sum + (operation->result_width == WIDTH_64 ? ((const u64 *)seen)[lane]
                                                                 : ((const u32 *)seen)[lane]);
    }
    gang->poll_hash = mix_hash(mix_hash(gang->poll_hash, where), sum);
    gang->poll_weight = weight;
}

#endif
