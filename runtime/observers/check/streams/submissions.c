/* Gives each submission its place in the order of work.
 *
 * A vector clock has an entry for each timeline, which is a chain of ordered submissions. Timelines
 * are not streams: a submission continues any one whose end it follows. So there are only as many
 * as may run at once, however many streams and graphs there are. When there are too many, two are
 * joined, which may cause false negatives, but no false positives. */
#include "runtime/observers/check/check.h"

#include <stdlib.h>

static u32 choose_timeline(struct streams *streams, const struct vector_clock *clock)
{
    for (u32 timeline = 0; timeline < TIMELINES; timeline++) {
        if (clock->times[timeline] == streams->last.times[timeline])
            return timeline;
    }
    return streams->evictions++ % TIMELINES;
}

struct submission *submission_create(struct observer *observer, enum submission_kind kind,
                                     struct vector_clock *clock, bool may_overlap)
{
    struct session *session = session_of(observer);
    struct streams *streams = &session->checker->streams;
    struct submission *submission = malloc(sizeof *submission);
    if (!submission)
        arena_fail();
    *submission = (struct submission){session, kind, .may_overlap = may_overlap, .holders = 1};
    caller_record(&submission->caller);

    pthread_mutex_lock(&session->lock);
    if (streams->unfinished++ == 0)
        streams->past = streams->host;
    vector_clock_join(clock, &streams->host);
    u32 timeline = submission->timeline = choose_timeline(streams, clock);
    clock->times[timeline] = ++streams->last.times[timeline];
    submission->clock = *clock;
    submission->number = streams->count++;
    pthread_mutex_unlock(&session->lock);
    return submission;
}

/* A callback is host code, and may tell any thread of the host that it has run. */
void submission_begin(struct submission *submission)
{
    struct session *session = submission->session;
    struct streams *streams = &session->checker->streams;
    pthread_mutex_lock(&session->lock);
    if (submission->kind == SUBMITTED_CALLBACK)
        vector_clock_join(&streams->flag_ordered, &submission->clock);
    streams->running++;
    guard_update(session);
    pthread_mutex_unlock(&session->lock);
}

void submission_end(struct submission *submission)
{
    struct session *session = submission->session;
    struct streams *streams = &session->checker->streams;
    pthread_mutex_lock(&session->lock);
    if (submission->signals_host)
        vector_clock_join(&streams->flag_ordered, &submission->clock);
    footprint_finish(submission);
    streams->unfinished--;
    streams->running--;
    guard_update(session);
    submission_release(submission);
    pthread_mutex_unlock(&session->lock);
}

void submissions_awaited(struct observer *observer, const struct vector_clock *clock)
{
    struct session *session = session_of(observer);
    pthread_mutex_lock(&session->lock);
    vector_clock_join(&session->checker->streams.host, clock);
    guard_update(session);
    pthread_mutex_unlock(&session->lock);
}

void submission_release(struct submission *submission)
{
    if (--submission->holders == 0)
        free(submission);
}
