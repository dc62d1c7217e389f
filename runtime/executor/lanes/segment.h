/* Runs a segment's machine code (see native/native.h), once its streams have passed their checks.
 */
#ifndef RUNTIME_EXECUTOR_LANES_SEGMENT_H
#define RUNTIME_EXECUTOR_LANES_SEGMENT_H

#include "runtime/executor/lanes/access.h"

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
INLINE bool has_room_around(const char *start, const char *end)
{
    enum { SMALLEST_PAGE = 4096, REACH = sizeof(short_vector) };
    return (u64)start % SMALLEST_PAGE >= REACH && -(u64)end % SMALLEST_PAGE >= REACH;
}

INLINE bool find_courses(const struct segment *segment, struct gang *gang, struct course *courses)
{
    const char *starts[MOST_STREAMS], *ends[MOST_STREAMS];
    for (u32 i = 0; i < segment->stream_count; i++) {
        const struct stream *stream = &segment->streams[i];
        struct reach reach;
        if (!find_reach(&stream->lowest, gang, stream->size, &reach) ||
            reach.pitch != stream->pitch || reach.space == PTX_LOCAL)
            return false;
        starts[i] = reached(&reach, reach.lowest);
        ends[i] = reached(&reach, reach.highest) + stream->size;
        if (stream->pitch < sizeof(u32) && stream->pitch && gang->warps != gang->full_warps &&
            !has_room_around(starts[i], ends[i]))
            return false;
        FOR_EACH_BIT(other, stream->avoided) {
            if (starts[i] < ends[other] && starts[other] < ends[i])
                return false;
        }
        courses[i] = (struct course){reach.origin, reach.origin, row(reach.indices, 0)};
        if (reach.space == PTX_GLOBAL) {
            courses[i].later_origin += predict_movement(&stream->lowest, gang, &reach);
            gang->block->made_progress |= stream->lowest.opcode == OP_STORE;
        }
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
