/* The order that streams, events, graphs and the host's waits promise, for the checkers.
 *
 * The queue only knows what is still to run. This knows what a GPU would guarantee, whichever work
 * happened to run first. Each stream and event has a vector clock, and to wait is to join clocks.
 * Without a checker nothing here does anything. Only the race checker compares clocks; the others
 * use a submission to say where a copy was queued.
 */
#include "runtime/driver/work/work.h"

bool order_is_wanted(void)
{
    return driver.options.observer && driver.options.observer->submitted;
}

void order_follow(CUstream stream, const struct vector_clock *clock)
{
    if (!order_is_wanted())
        return;
    CUcontext context = stream->object.owner;
    vector_clock_join(&stream->clock, clock);
    vector_clock_join(&context->all_work, clock);
    if (stream_follows_implicitly(context->legacy_stream, stream))
        vector_clock_join(&context->blocking_work, clock);
}

void order_follow_implicit(CUstream stream)
{
    CUcontext context = stream->object.owner;
    if (stream == context->legacy_stream)
        order_follow(stream, &context->blocking_work);
    else if (stream_follows_implicitly(stream, context->legacy_stream))
        order_follow(stream, &context->legacy_stream->clock);
}

static struct submission *submit(CUstream stream, enum submission_kind kind)
{
    CUcontext context = stream->object.owner;
    struct vector_clock clock = stream->clock;
    bool may_overlap = stream != context->legacy_stream || context->has_non_blocking_stream ||
                       stream->graph_depth > 0;
    struct submission *submission =
        driver.options.observer->submitted(driver.options.observer, kind, &clock, may_overlap);
    order_follow(stream, &clock);
    return submission;
}

struct submission *order_submit(CUstream stream, enum stream_operation_kind kind)
{
    if (!order_is_wanted())
        return NULL;
    switch (kind) {
    case OPERATION_KERNEL:
    case OPERATION_BRANCH:
        return submit(stream, SUBMITTED_KERNEL);
    case OPERATION_COPY:
        return submit(stream, SUBMITTED_COPY);
    case OPERATION_FILL:
        return submit(stream, SUBMITTED_FILL);
    case OPERATION_CALL:
        return submit(stream, SUBMITTED_CALLBACK);
    default:
        return NULL;
    }
}
