/* Events. An event remembers the position at which it was last recorded, and the time at which its
 * stream got there. Waiting for it copies the position, so a later record changes nothing. */
#include "runtime/driver/graphs/graph.h"

CUresult event_record(CUevent event, CUstream stream)
{
    if (stream->capture)
        return capture_add(stream,
                           &(struct node_step){CU_GRAPH_NODE_TYPE_EVENT_RECORD, .event = event});

    CUresult error = CUDA_SUCCESS;
    if (queue_has_reached(stream_join_implicit(stream)))
        clock_gettime(CLOCK_MONOTONIC, &event->time);
    else
        error = queue_add(stream, &(struct stream_operation){OPERATION_RECORD, .record = event});
    event->is_recorded = true;
    event->position = queue_end(stream);
    event->clock = stream->clock;
    event->capture = 0;
    queue_wake();
    return error;
}

CUresult event_await(CUevent event, CUstream stream)
{
    if (stream->capture)
        return capture_add(stream,
                           &(struct node_step){CU_GRAPH_NODE_TYPE_WAIT_EVENT, .event = event});
    order_follow(stream, &event->clock);
    if (queue_has_reached(event->position))
        return CUDA_SUCCESS;
    return stream_submit(stream,
                         &(struct stream_operation){OPERATION_WAIT, .wait = event->position});
}

CUresult cuEventCreate(CUevent *event, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    unsigned known = CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING;
    if (flags & CU_EVENT_DISABLE_TIMING)
        known |= CU_EVENT_INTERPROCESS;
    CUresult error = check_context() ?: require(event && !(flags & ~known));
    if (error)
        return error;
    *event = object_create(OBJECT_EVENT, sizeof **event, context_current());
    (*event)->flags = flags;
    return CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent event)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_handle(event, OBJECT_EVENT);
    if (!error)
        object_retire(&event->object);
    return error;
}

CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_handle(event, OBJECT_EVENT) ?: stream_find_for_work(&stream);
    error =
        error
            ?: require_else(event->object.owner == stream->object.owner, CUDA_ERROR_INVALID_HANDLE);
    if (error || flags > CU_EVENT_RECORD_EXTERNAL)
        return error ?: CUDA_ERROR_INVALID_VALUE;
    if (flags == CU_EVENT_RECORD_EXTERNAL && !stream->capture)
        return CUDA_ERROR_ILLEGAL_STATE;
    if (flags == CU_EVENT_RECORD_EXTERNAL || !stream->capture)
        return event_record(event, stream);
    capture_record(stream, event);
    return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent event, CUstream stream)
{
    return cuEventRecordWithFlags(event, stream, CU_EVENT_RECORD_DEFAULT);
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_handle(event, OBJECT_EVENT) ?: stream_find_for_work(&stream);
    if (error || flags > CU_EVENT_WAIT_EXTERNAL)
        return error ?: CUDA_ERROR_INVALID_VALUE;
    if (flags == CU_EVENT_WAIT_EXTERNAL && !stream->capture)
        return CUDA_ERROR_ILLEGAL_STATE;
    if (flags == CU_EVENT_WAIT_DEFAULT && (stream->capture || event->capture))
        return capture_wait(stream, event);
    return event_await(event, stream);
}

static CUresult check_observable(CUevent event)
{
    return check_handle(event, OBJECT_EVENT) ?: capture_check_event_wait(event);
}

static CUresult query(CUevent event)
{
    bool is_done = queue_has_reached(event->position);
    if (is_done)
        TELL_OBSERVER(waited, &event->clock);
    return context_observe(event->object.owner) ?: require_else(is_done, CUDA_ERROR_NOT_READY);
}

CUresult cuEventQuery(CUevent event)
{
    HOLD_DRIVER_LOCK;
    return check_observable(event) ?: query(event);
}

CUresult cuEventSynchronize(CUevent event)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_observable(event);
    if (error)
        return error;
    CUcontext context = event->object.owner;
    struct vector_clock clock = event->clock; /* another thread may record it again meanwhile */
    queue_wait_for(event->position);
    TELL_OBSERVER(waited, &clock);
    return context_observe(context);
}

static CUresult check_timed(CUevent event)
{
    return check_observable(event)
               ?: require_else(event->is_recorded && !(event->flags & CU_EVENT_DISABLE_TIMING),
                               CUDA_ERROR_INVALID_HANDLE);
}

struct interval {
    struct timespec start, end;
    float *milliseconds;
};

static void measure(void *argument)
{
    const struct interval *interval = argument;
    *interval->milliseconds =
        (float)((double)(interval->end.tv_sec - interval->start.tv_sec) * 1e3 +
                (double)(interval->end.tv_nsec - interval->start.tv_nsec) * 1e-6);
}

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end)
{
    HOLD_DRIVER_LOCK;
    CUresult error = require(milliseconds) ?: check_timed(start) ?: check_timed(end);
    error = error ?: query(start) ?: query(end);
    if (!error)
        isolate_call(measure, &(struct interval){start->time, end->time, milliseconds});
    return error;
}
