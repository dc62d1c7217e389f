/* Calls that fail. A refused launch is a finding at once, since its kernel was never checked. Any
 * other failure may be one that the program expects. It is a finding only if, by the end, the
 * program has neither used the call's result nor asked for its thread's last error. */
#include "runtime/observers/check/check.h"

#include <string.h>

struct failed_call {
    struct caller caller;
    const char *error;
    pthread_t thread;
    u64 count; /* since the thread last asked */
};

static _Thread_local bool is_explained;

void failures_note_explained(void)
{
    is_explained = true;
}

static void remember(struct session *session, const struct caller *caller, const char *error)
{
    ARRAY_FOR_EACH(each, &session->checker->failures) {
        struct failed_call *known = *each;
        if (pthread_equal(known->thread, pthread_self()) && strcmp(known->error, error) == 0 &&
            memcmp(&known->caller.frames, caller->frames, sizeof caller->frames) == 0) {
            known->count++;
            return;
        }
    }
    struct failed_call call = {*caller, arena_string(&session->arena, error), pthread_self(), 1};
    ARRAY_PUSH(&session->arena, &session->checker->failures,
               arena_copy(&session->arena, &call, sizeof call));
}

static void show_refusal(struct session *session, const struct failure *failure,
                         const struct caller *caller)
{
    struct arena scratch = {0};
    const char *message =
        failure->refusal
            ?: arena_format(&scratch, "a launch was refused with %s, so its kernel did not run",
                            failure->error);
    finding_show_at(session,
                    &(struct finding){KIND_FAULT, SEVERITY_ERROR, .subject = message,
                                      .message = message, .count = 1},
                    caller);
    arena_release(&scratch);
}

void failures_note(struct observer *observer, const struct failure *failure)
{
    struct session *session = session_of(observer);
    struct caller caller = {0};
    if (failure)
        caller_record(&caller);

    pthread_mutex_lock(&session->lock);
    if (!failure) {
        ARRAY_FOR_EACH(call, &session->checker->failures)
            (*call)->count = pthread_equal((*call)->thread, pthread_self()) ? 0 : (*call)->count;
    } else if (failure->refusal || (failure->is_launch && !is_explained)) {
        show_refusal(session, failure, &caller);
    } else if (!is_explained) {
        remember(session, &caller, failure->error);
    }
    is_explained = failure && !failure->is_from_runtime;
    pthread_mutex_unlock(&session->lock);
}

static void report_call(struct session *session, const struct failed_call *call)
{
    const char *name = "a call";
    int frame = caller_find_api(session, &call->caller, &name);
    enum result_use use = frame < 0 ? RESULT_UNKNOWN : result_find_use(&call->caller, frame);
    if (use == RESULT_USED)
        return;
    const char *message = arena_format(&session->arena, "%.*s failed with %s, and the program %s",
                                       (int)strcspn(name, "_"), name, call->error,
                                       use == RESULT_DROPPED ? "never looks at that error"
                                                             : "may not have looked at that error");
    struct finding finding = {KIND_FAILED_CALL,
                              use == RESULT_DROPPED ? SEVERITY_ERROR : SEVERITY_WARNING,
                              .subject = message, .message = message, .count = call->count};
    finding_show_at(session, &finding, &call->caller);
}

void failures_report(struct session *session)
{
    ARRAY_FOR_EACH(call, &session->checker->failures) {
        if ((*call)->count > 0 && session_checks(session, KIND_FAILED_CALL))
            report_call(session, *call);
        (*call)->count = 0;
    }
}
