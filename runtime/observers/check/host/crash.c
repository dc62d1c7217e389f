/* Host code that faults, as it does if it uses a pointer to device memory. */
#include "runtime/observers/check/check.h"
#include "support/isolate.h"

struct crash {
    struct session *session;
    u64 address;
    bool is_on_device;
    struct caller caller;
};

bool crash_call_locked(struct session *session, time_t seconds, void (*function)(void *),
                       void *argument)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += seconds;
    if (pthread_mutex_timedlock(&session->lock, &deadline) != 0)
        return false;
    isolate_call(function, argument);
    pthread_mutex_unlock(&session->lock);
    return true;
}

static void report(void *argument)
{
    const struct crash *crash = argument;
    const struct region *region = region_near(&crash->session->checker->regions, crash->address);
    struct finding finding = {
        KIND_FAULT, SEVERITY_ERROR,
        .message = "host code uses a pointer to device memory; " DEVICE_POINTER_REMEDY, .count = 1};
    failures_report(crash->session);
    if (region)
        note_region(&finding, region);
    if (crash->is_on_device)
        finding_show_at(crash->session, &finding, &crash->caller);
}

bool crash_note(struct observer *observer, u64 address, bool is_on_device, void *context)
{
    struct crash crash = {session_of(observer), address, .is_on_device = is_on_device};
    caller_record_fault(&crash.caller, context);
    return crash_call_locked(crash.session, 2, report, &crash) && is_on_device;
}
