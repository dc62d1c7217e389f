/* Findings. A worker counts its own without a lock, and describes only the first of each. They are
 * shown when the launch ends or has run for long, unless an earlier launch had the same fault. */
#ifndef RUNTIME_OBSERVERS_CHECK_FINDINGS_H
#define RUNTIME_OBSERVERS_CHECK_FINDINGS_H

#include "runtime/observers/check/host/host.h"

/* Something that happened on the host, or in a kernel. */
struct event {
    struct caller caller;
    struct location where;
};

struct note {
    const char *text;
    struct event event;
};

enum { MOST_NOTES = 5 };

struct finding {
    enum kind kind;
    enum severity severity;
    struct location where, other; /* of the two parties; the second may be nowhere */
    const char *subject;          /* tells two faults on one line apart */
    const char *message;
    const char *text; /* the whole report, if the executor has written it */
    struct note notes[MOST_NOTES];
    u32 note_count;

    const char *kernel; /* NULL for the host */
    u32 block[3], thread[3];
    u64 block_number;
    u64 count, journaled_count;
};

struct findings {
    ARRAY(struct finding *) list;
    struct table by_key;
};

/* Counts a fault of the thread. Returns NULL, unless it is new and needs a message and a subject.
 */
struct finding *finding_count(struct thread thread, enum kind kind, enum severity severity,
                              const struct site *site, const struct site *other);

void finding_set_thread(struct finding *finding, const struct launch *launch, u64 block,
                        u32 thread);
void finding_note(struct finding *finding, struct event event, const char *text);

/* Adds a copy, or its count. Returns the copy, or NULL if the fault is known. */
struct finding *findings_add(struct arena *arena, struct findings *findings,
                             const struct finding *finding);

/* These expect the session's lock to be held. */
void finding_show(struct session *session, const struct finding *finding);
void finding_show_at(struct session *session, struct finding *finding, const struct caller *caller);
void findings_show(struct session *session, struct findings *findings);
void findings_finish(struct session *session);

static inline u32 thread_number(struct thread thread)
{
    return (thread.gang->first_warp + thread.warp) * WARP_SIZE + thread.lane;
}

/* "block (1,0,0), thread (5,0,0)", from their numbers. */
const char *describe_thread(struct arena *arena, const struct launch *launch, u64 block,
                            u32 thread);

/* ---- allowed.c ---- */

/* Whether a comment in the source, or a suppression, says that the finding is intended. */
bool finding_is_allowed(const struct session *session, const struct finding *finding);

#endif
