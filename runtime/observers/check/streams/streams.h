/* Races between streams, and between the device and the host.
 *
 *     submissions.c   the order of kernels, copies and fills, by vector clocks
 *     footprints.c    the bytes that each reached, and the conflicts among them
 *     guard.c         the host's use of those bytes before it has waited
 *
 * A submission's footprint is kept after it ends, and compared with each later one that is not
 * ordered with it. So a race is found whichever ran first, and even if they never overlapped.
 */
#ifndef RUNTIME_OBSERVERS_CHECK_STREAMS_H
#define RUNTIME_OBSERVERS_CHECK_STREAMS_H

#include "runtime/observers/check/memory/regions.h"

struct warp_request;

enum { CHUNK = 16 << 10, CHUNK_WORDS = CHUNK / 64 };

enum access_mode {
    MODE_WRITES = 1,
    MODE_STRONG = 2, /* atomic or volatile: see access_facts */
    MODE_ATOMIC = 4,
    MODE_OBSERVES = 8, /* it may be reading a flag */
};

/* A part of a footprint: the bytes of one chunk of a region that one line of a kernel, or a copy or
 * fill, has accessed. */
struct mark {
    struct mark_key {
        u64 chunk, region; /* their addresses */
        struct location where;
        u64 mode;
    } key;
    const char *kernel; /* NULL for a copy or fill */
    u32 first, end;     /* within the chunk */
    u64 *bits; /* one for each of the chunk's bytes; NULL if it has all from first to end */
    struct submission *by;
    struct mark *next;
};

/* The marks of a submission that is still running. */
struct footprint {
    struct arena arena;
    struct table by_key;
    struct mark *marks;
};

struct submission {
    struct session *session;
    enum submission_kind kind;
    u64 number; /* in the order of queuing */
    u32 timeline;
    struct vector_clock clock; /* including itself */
    struct caller caller;
    bool may_overlap;
    bool has_released;        /* a thread has made a release, through a fence and a flag */
    atomic_bool signals_host; /* it has written a flag that the host may poll */
    struct footprint footprint;
    u32 holders; /* a reference count: itself until it ends, and then its marks */
};

struct guarded {
    struct region *region;
    bool owns_pages; /* so that nothing else lies in its first and last */
};

struct protection {
    u64 start, end;
    int rights;
};

struct streams {
    struct vector_clock last; /* on each timeline */
    struct vector_clock host; /* what the host has waited for */
    struct vector_clock past; /* what it had waited for before any unfinished work was queued */
    /* Work that a flag may have ordered, which the clocks do not track. */
    struct vector_clock flag_ordered;
    u64 count;
    u32 unfinished, running, evictions;

    ARRAY(struct guarded) host_visible;
    ARRAY(struct protection) protections;
    u32 steps_left;
    bool is_over; /* the program has ended */
};

static inline bool submission_is_in(const struct submission *submission,
                                    const struct vector_clock *clock)
{
    return submission->clock.times[submission->timeline] <= clock->times[submission->timeline];
}

static inline struct mark **marks_at(const struct region *region, u64 address)
{
    return &region->marks[address / CHUNK - region->address / CHUNK];
}

/* ---- submissions.c: the observer's events ---- */

struct submission *submission_create(struct observer *observer, enum submission_kind kind,
                                     struct vector_clock *clock, bool may_overlap);
void submission_begin(struct submission *submission);
void submission_end(struct submission *submission);
void submissions_awaited(struct observer *observer, const struct vector_clock *clock);

/* This and the rest expect the session's lock to be held, except for a worker's. */
void submission_release(struct submission *submission);

/* ---- footprints.c ---- */

void footprint_begin_worker(struct worker_watch *watch);
void footprint_add_request(const struct warp_request *request);
void footprint_end_worker(struct worker_watch *watch);

/* Either region may be NULL. */
void footprint_add_transfer(struct submission *by, const struct region *target, u64 to,
                            const struct region *source, u64 from, size_t size);

/* Reports its races, and keeps its marks in their regions. */
void footprint_finish(struct submission *submission);
void footprints_forget(struct region *region);

/* The bits of 64 of the chunk's bytes. */
u64 mark_word(const struct mark *mark, u32 word);

/* "write by kernel 'add(int*)'", or "read by a copy". */
const char *mark_describe(struct arena *arena, const struct mark *mark);
void mark_note_submission(struct finding *finding, const struct mark *mark);

/* ---- guard.c ---- */

void guard_add(struct session *session, struct region *region, bool owns_pages);
void guard_remove(struct session *session, struct region *region);
bool guard_is_wanted(struct observer *observer); /* this takes the lock */

/* Protects what the host has yet to wait for, or nothing while work runs. */
void guard_update(struct session *session);
void guard_end(struct session *session);

#endif
