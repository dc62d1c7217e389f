/* The one observer that the executor is given. It passes each event to those that want it. */
#include "runtime/observers/check/check.h"

#include <stdlib.h>
#include <unistd.h>

static void begin_launch(struct observer *observer, struct grid *grid)
{
    struct session *session = session_of(observer);
    struct arena arena = {0};
    struct launch_watch *launch = grid->observer_state = ARENA_NEW(&arena, struct launch_watch);
    *launch = (struct launch_watch){session, grid->code->observer_state, grid, .arena = arena};
    pthread_mutex_lock(&session->lock);
    if (session->kinds)
        check_begin_launch(launch);
    if (session->traces)
        trace_begin_launch(launch);
    pthread_mutex_unlock(&session->lock);
}

static void end_launch(struct grid *grid)
{
    struct launch_watch *launch = grid->observer_state;
    pthread_mutex_lock(&launch->session->lock);
    if (launch->trace)
        trace_end_launch(launch);
    if (launch->check)
        check_end_launch(launch);
    if (launch->session->profiles)
        profile_end_launch(launch);
    pthread_mutex_unlock(&launch->session->lock);
    struct arena arena = launch->arena;
    arena_release(&arena);
}

static void begin_worker(struct worker *worker)
{
    struct arena arena = {0};
    struct worker_watch *watch = worker->observer_state = ARENA_NEW(&arena, struct worker_watch);
    *watch = (struct worker_watch){worker->grid->observer_state, .arena = arena};
    worker->addresses = watch->addresses;
    if (watch->launch->check)
        check_begin_worker(watch);
    if (watch->launch->session->profiles)
        profile_begin_worker(watch);
}

static void end_worker(struct worker *worker)
{
    struct worker_watch *watch = worker->observer_state;
    struct session *session = watch->launch->session;
    if (watch->check)
        check_end_worker(watch);
    pthread_mutex_lock(&session->lock);
    if (watch->profile)
        profile_end_worker(watch);
    pthread_mutex_unlock(&session->lock);
    struct arena arena = watch->arena;
    arena_release(&arena);
}

static void finish(struct observer *observer)
{
    struct session *session = session_of(observer);
    pthread_mutex_lock(&session->lock);
    if (session->kinds)
        check_finish(session);
    profile_finish(session);
    pthread_mutex_unlock(&session->lock);
}

struct observer *observers_create(void)
{
    const char *journal = getenv(JOURNAL_VARIABLE);
    const char *kinds = getenv(CHECK_VARIABLE), *trace = getenv(TRACE_VARIABLE);
    if (!journal)
        return NULL;

    struct arena arena = {0};
    struct session *session = ARENA_NEW(&arena, struct session);
    *session = (struct session){
        .observer = {.prepare = probes_insert,
                     .begin_launch = begin_launch,
                     .end_launch = end_launch,
                     .begin_worker = begin_worker,
                     .end_worker = end_worker,
                     .finish = finish},
        .profiles = getenv(PROFILE_VARIABLE),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .arena = arena,
        .sources = {&session->arena},
    };
    struct journal *own = &session->journal;
    // NOLINTNEXTLINE(cert-err34-c): a wrong number names no journal, which the first record shows
    sscanf(journal, JOURNAL_FORMAT, &own->process, &own->descriptor, &own->device, &own->inode);
    suppressions_parse(&session->arena, getenv(SUPPRESSIONS_VARIABLE) ?: "",
                       &session->suppressions);
    session->traces = trace && trace_choice_parse(trace, &session->trace_choice);
    session->observer.observe = session->traces ? trace_observe : NULL;
    if (kinds) {
        kinds_parse(kinds, &session->kinds);
        check_begin(session);
    }
    journal_write(session, "process", json_integer(getpid()));
    return &session->observer;
}
