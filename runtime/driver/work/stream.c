/* Streams, and the rules of the default ones ("Stream synchronization behavior" in the manual).
 *
 * Handle 0 is the context's legacy stream. Its work follows all earlier work in the context's
 * blocking streams, and theirs follows its. We say so with the same wait operations that
 * cuStreamWaitEvent queues, so the queue itself knows no such rule.
 */
#include "runtime/driver/graphs/graph.h"

CUstream stream_create(CUcontext context, unsigned flags, int priority)
{
    CUstream stream = object_create(OBJECT_STREAM, sizeof *stream, context);
    stream->flags = flags;
    context->has_non_blocking_stream |= flags & CU_STREAM_NON_BLOCKING;
    stream->priority = priority > 0                   ? 0
                       : priority < GREATEST_PRIORITY ? GREATEST_PRIORITY
                                                      : priority;
    stream->wait_policy.syncPolicy = CU_SYNC_POLICY_AUTO;
    return stream;
}

void stream_destroy(CUstream stream)
{
    capture_abandon(stream);
    if (stream->first)
        stream->object.is_live = false; /* the queue retires it after its last operation */
    else
        object_retire(&stream->object);
}

/* A new thread that has an ended one's id takes over its stream. */
static CUstream per_thread_stream(CUcontext context)
{
    void **stream = pointer_table_slot(&context->arena, &context->streams_by_thread,
                                       (const void *)pthread_self());
    if (!*stream)
        *stream = stream_create(context, CU_STREAM_DEFAULT, 0);
    return *stream;
}

CUresult stream_find(CUstream *stream)
{
    if (*stream && *stream != CU_STREAM_LEGACY && *stream != CU_STREAM_PER_THREAD)
        return check_handle(*stream, OBJECT_STREAM);
    CUresult error = check_context();
    if (error)
        return error;
    *stream = *stream == CU_STREAM_PER_THREAD ? per_thread_stream(context_current())
                                              : context_current()->legacy_stream;
    return CUDA_SUCCESS;
}

CUresult stream_find_for_work(CUstream *stream)
{
    return stream_find(stream) ?: capture_check_use(*stream);
}

bool stream_follows_implicitly(CUstream stream, CUstream other)
{
    CUstream legacy = stream->object.owner->legacy_stream;
    return other->object.owner == stream->object.owner && (stream == legacy) != (other == legacy) &&
           !((stream->flags | other->flags) & CU_STREAM_NON_BLOCKING);
}

/* Our last operation already waits for all that the other stream queued before it. */
struct stream_position stream_join_implicit(CUstream stream)
{
    order_follow_implicit(stream);
    uint64_t last_ticket = queue_end(stream).ticket;
    CUstream legacy = stream->object.owner->legacy_stream;
    for (CUstream other = stream == legacy ? queue_busy_streams() : legacy;
         other && queue_end(other).ticket > last_ticket;
         other = stream == legacy ? other->next_busy : NULL) {
        if (stream_follows_implicitly(stream, other))
            queue_add(stream, &(struct stream_operation){OPERATION_WAIT, .wait = queue_end(other)});
    }
    return queue_end(stream);
}

static CUresult add_in_order(CUstream stream, const struct stream_operation *operation)
{
    stream_join_implicit(stream);
    return queue_add(stream, operation);
}

CUresult stream_submit(CUstream stream, const struct stream_operation *operation)
{
    if (stream->capture) {
        struct node_step step = step_of_operation(operation);
        return capture_add(stream, &step);
    }
    if (operation->kind == OPERATION_KERNEL && driver.launches_block)
        return stream_perform(stream, operation);
    CUresult error = add_in_order(stream, operation);
    queue_wake();
    queue_wait_for_room(stream);
    if (order_is_wanted() && driver.options.observer->watches_host(driver.options.observer))
        queue_settle();
    return error;
}

static CUresult finish(CUstream stream)
{
    CUcontext context = stream->object.owner;
    struct vector_clock clock = stream->clock; /* another thread may add work meanwhile */
    queue_wait_for(queue_end(stream));
    TELL_OBSERVER(waited, &clock);
    return context_observe(context);
}

CUresult stream_perform_early(CUstream stream, const struct stream_operation *operation)
{
    CUcontext context = stream->object.owner;
    CUresult error = add_in_order(stream, operation);
    queue_wait_for(queue_end(stream));
    return error ?: context_observe(context);
}

CUresult stream_perform(CUstream stream, const struct stream_operation *operation)
{
    return add_in_order(stream, operation) ?: finish(stream);
}

CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_context() ?: require(flags <= CU_STREAM_NON_BLOCKING);
    return error ?: ANSWER(stream, stream_create(context_current(), flags, priority));
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags)
{
    return cuStreamCreateWithPriority(stream, flags, 0);
}

CUresult cuStreamDestroy(CUstream stream)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_handle(stream, OBJECT_STREAM);
    if (!error)
        stream_destroy(stream);
    return error;
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context)
{
    HOLD_DRIVER_LOCK;
    return stream_find(&stream) ?: ANSWER(context, stream->object.owner);
}

CUresult cuStreamGetDevice(CUstream stream, CUdevice *device)
{
    HOLD_DRIVER_LOCK;
    return stream_find(&stream) ?: ANSWER(device, 0);
}

CUresult cuStreamGetFlags(CUstream stream, unsigned *flags)
{
    HOLD_DRIVER_LOCK;
    return stream_find(&stream) ?: ANSWER(flags, stream->flags);
}

CUresult cuStreamGetPriority(CUstream stream, int *priority)
{
    HOLD_DRIVER_LOCK;
    return stream_find(&stream) ?: ANSWER(priority, stream->priority);
}

CUresult cuStreamGetId(CUstream stream, unsigned long long *id)
{
    HOLD_DRIVER_LOCK;
    return stream_find(&stream) ?: ANSWER(id, stream->object.serial);
}

static CUstreamAttrValue *hint_of(CUstream stream, CUstreamAttrID which)
{
    if (which == CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW)
        return &stream->window;
    return which == CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY ? &stream->wait_policy : NULL;
}

CUresult cuStreamGetAttribute(CUstream stream, CUstreamAttrID which, CUstreamAttrValue *value)
{
    HOLD_DRIVER_LOCK;
    CUresult error = stream_find(&stream);
    if (which == CU_STREAM_ATTRIBUTE_PRIORITY)
        return error ?: ANSWER(value, (CUstreamAttrValue){.priority = stream->priority});
    return error ?: require(hint_of(stream, which)) ?: ANSWER(value, *hint_of(stream, which));
}

CUresult cuStreamSetAttribute(CUstream stream, CUstreamAttrID which, const CUstreamAttrValue *value)
{
    HOLD_DRIVER_LOCK;
    return stream_find(&stream) ?: require(value) ?: ANSWER(hint_of(stream, which), *value);
}

CUresult cuStreamCopyAttributes(CUstream to, CUstream from)
{
    HOLD_DRIVER_LOCK;
    CUresult error = stream_find(&to) ?: stream_find(&from);
    if (error || to->object.owner != from->object.owner)
        return error ?: CUDA_ERROR_INVALID_VALUE;
    to->window = from->window;
    to->wait_policy = from->wait_policy;
    return CUDA_SUCCESS;
}

/* The legacy stream is done only when the streams that it would follow are. */
static CUresult find_for_waiting(CUstream *stream)
{
    CUresult error = stream_find_for_work(stream) ?: capture_check_stream_wait(*stream);
    if (!error && *stream == (*stream)->object.owner->legacy_stream)
        stream_join_implicit(*stream);
    return error;
}

CUresult cuStreamQuery(CUstream stream)
{
    HOLD_DRIVER_LOCK;
    CUresult error = find_for_waiting(&stream) ?: context_observe(stream->object.owner);
    queue_wake();
    if (!error && !stream->first)
        TELL_OBSERVER(waited, &stream->clock);
    return error ?: require_else(!stream->first, CUDA_ERROR_NOT_READY);
}

CUresult cuStreamSynchronize(CUstream stream)
{
    HOLD_DRIVER_LOCK;
    return find_for_waiting(&stream) ?: finish(stream);
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *data, unsigned flags)
{
    HOLD_DRIVER_LOCK;
    struct stream_operation call = {OPERATION_CALL, .call = {NULL, callback, stream, data}};
    CUresult error = stream_find_for_work(&stream) ?: require(callback && !flags);
    return error ?: capture_check_stream_wait(stream) ?: stream_submit(stream, &call);
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data)
{
    HOLD_DRIVER_LOCK;
    struct stream_operation call = {OPERATION_CALL, .call = {.function = function, .data = data}};
    return stream_find_for_work(&stream) ?: require(function) ?: stream_submit(stream, &call);
}
