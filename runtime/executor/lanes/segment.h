/* Runs a segment's machine code (see native/native.h), once its streams have passed their checks.
 */
#ifndef RUNTIME_EXECUTOR_LANES_SEGMENT_H
#define RUNTIME_EXECUTOR_LANES_SEGMENT_H

#include "runtime/executor/lanes/memory/access.h"

/* The vectors that have any active lanes. */
INLINE u32 active_vectors(const struct gang *gang)
{
#if VECTOR_LANES >= 8
    __m256i active = _mm256_loadu2_m128i((const __m128i_u *)&gang->active.halves[1],
                                         (const __m128i_u *)&gang->active.halves[0]);
    u32 bytes = ~(u32)_mm256_movemask_epi8(_mm256_cmpeq_epi8(active, (__m256i){0}));
    return VECTOR_LANES == 8 ? bytes : (bytes | bytes >> 1) & 0x55555555;
#else
    return gang->warps; /* no machine code is made for this case */
#endif
}

/* Whether the idle lanes of a narrow load stay within the pages that the active ones reach. */
INLINE bool has_room_around(u64 start, u64 end)
{
    enum { SMALLEST_PAGE = 4096, REACH = sizeof(short_vector) };
    return start % SMALLEST_PAGE >= REACH && -end % SMALLEST_PAGE >= REACH;
}

/* The bytes that a stream reaches. */
struct stretch {
    u64 start, end;
};

/* A window is all of shared memory, or a granule of global memory. Only a survey that lasts for
 * the launch allows one. */
INLINE void open_shortcut(const struct stream *stream, struct gang *gang, const struct reach *reach,
                          struct stretch stretch)
{
    const struct operation *lowest = &stream->lowest;
    const struct access *access = &lowest->detail.access;
    const struct block *block = gang->block;
    bool is_shared = reach->space == PTX_SHARED;
    u64 window = is_shared ? (u64)block->shared : stretch.start & -(u64)GRANULE_SIZE;
    u64 size = is_shared ? block->shared_size : GRANULE_SIZE, into = stretch.start - window;
    if (access->survey < CHANGING_SURVEYS || stretch.end > window + size ||
        !(is_shared || memory_is_ours(block->memory, window)))
        return;

    u32 shift = (u32)gang->surveys[access->survey].lowest + access->shift +
                (access->index_kind == INDEX_S32 ? 1U << 31 : 0);
    u32 sum = shift + *words_of(gang, lowest->source[SHIFT], 0);
    gang->histories[access->history].shortcut = (struct shortcut){
        .stream = stream,
        .shift = shift,
        .largest_sum = UINT32_MAX - ((u32)reach->highest - (u32)reach->lowest),
        .offset = into - *longs_of(gang, lowest->source[BASE], 0) - (u64)sum * access->scale,
        .room = size - (stretch.end - stretch.start),
        .misalignment = access->whole_size - 1U,
        .start = window,
        .length = stretch.end - stretch.start,
        .origin = reach->origin - into,
        .indices = row(reach->indices, 0),
        .reads = is_shared ? 0 : block->reads,
    };
}

static __attribute__((noinline)) bool check_stream(const struct stream *stream, struct gang *gang,
                                                   struct course *course, struct stretch *stretch)
{
    struct reach reach;
    if (!find_reach(&stream->lowest, gang, stream->size, &reach) || reach.pitch != stream->pitch ||
        reach.space == PTX_LOCAL)
        return false;
    *stretch = (struct stretch){(u64)reached(&reach, reach.lowest),
                                (u64)reached(&reach, reach.highest) + stream->size};
    course->origin = reach.origin;
    course->indices = row(reach.indices, 0);
    gang->block->made_progress |= reach.space == PTX_GLOBAL && stream->lowest.opcode == OP_STORE;
    open_shortcut(stream, gang, &reach, *stretch);
    return true;
}

INLINE bool take_shortcut(const struct shortcut *shortcut, const struct stream *stream,
                          struct gang *gang, struct course *course, struct stretch *stretch)
{
    const struct operation *lowest = &stream->lowest;
    if (shortcut->stream != stream)
        return false;
    u32 sum = shortcut->shift + *words_of(gang, lowest->source[SHIFT], 0);
    u64 into = *longs_of(gang, lowest->source[BASE], 0) + (u64)sum * lowest->detail.access.scale +
               shortcut->offset;
    if (sum > shortcut->largest_sum || into > shortcut->room ||
        ((into - lowest->detail.access.skew) & shortcut->misalignment))
        return false;
    *stretch = (struct stretch){shortcut->start + into, shortcut->start + into + shortcut->length};
    course->origin = shortcut->origin + into;
    course->indices = shortcut->indices;
    gang->block->reads |= shortcut->reads;
    if (lowest->opcode == OP_STORE && shortcut->reads)
        gang->block->made_progress = true;
    return true;
}

INLINE bool find_courses(const struct segment *segment, struct gang *gang, struct course *courses)
{
    struct stretch stretches[MOST_STREAMS], *stretch = stretches;
    const struct stream *stream = segment->streams, *end = stream + segment->stream_count;
    for (struct course *course = courses; stream < end; stream++, course++, stretch++) {
        struct access_history *history = &gang->histories[stream->lowest.detail.access.history];
        if (!take_shortcut(&history->shortcut, stream, gang, course, stretch) &&
            !check_stream(stream, gang, course, stretch))
            return false;
        if (stream->pitch - 1 < sizeof(u16) && gang->warps != gang->full_warps &&
            !has_room_around(stretch->start, stretch->end))
            return false;
        FOR_EACH_BIT(other, stream->avoided) {
            if (stretch->start < stretches[other].end && stretches[other].start < stretch->end)
                return false;
        }
        course->later_origin = course->origin + (u64)movement_to(history, stretch->start);
    }
    return true;
}

static void run_segment(const struct operation *operation, struct gang *gang)
{
    const struct segment *segment = operation->detail.segment;
    struct course courses[MOST_STREAMS];
    if (!find_courses(segment, gang, courses)) {
        gang_run_operations(gang, segment->operations);
        return;
    }
    machine_code *run =
        gang->warps == gang->full_warps ? segment->for_full_warps : segment->for_any_lanes;
    run(gang->registers, courses, gang->active.of, segment->constants, active_vectors(gang));
}

#endif
