/* The streams and events of device code. Each belongs to the grid that made it.
 *
 * Work in different streams has no order, and a program may count on one by mistake. So of a
 * block's work the latest runs first, after only what its stream and events put before it.
 */
#include "runtime/executor/nested/nested.h"

#include "support/hash.h"

#include <sched.h>
#include <stdlib.h>

enum { STREAM_NULL, STREAM_LEGACY, STREAM_PER_THREAD, STREAM_TAIL, STREAM_FIRE_AND_FORGET };
enum { EVENT_SLOTS_PER_LAUNCH = 2 };

/* A handle is | window | grid | index |, so that a handle of another grid can be recognised. */
enum { HANDLE_BITS = 24, MOST_HANDLES = 1 << HANDLE_BITS };

enum handle_kind { HANDLE_DESTROYED, HANDLE_STREAM, HANDLE_EVENT };

struct handle {
    enum handle_kind kind;
    struct queue_position position; /* an event's last record, or a stream and no count */
    void *observer_state;           /* of that record */
};

/* ---- Handles. The lock of `children` is held. ---- */

static struct stream_queue *create_stream(struct child_work *children)
{
    struct stream_queue *stream = ARENA_NEW(&children->arena, struct stream_queue);
    *stream = (struct stream_queue){children, .next = children->streams};
    return children->streams = stream;
}

static u64 first_handle(const struct child_work *children)
{
    return HANDLE_WINDOW + ((u64)children->number % MOST_HANDLES << HANDLE_BITS);
}

/* Returns NULL, after saying so, if the grid has no such object. */
static struct handle *find_handle(struct device_request *request, u64 handle, enum handle_kind kind)
{
    struct child_work *children = request->children;
    u64 index = handle - first_handle(children);
    if (index < children->handles.count && children->handles.items[index].kind == kind)
        return &children->handles.items[index];
    request_refuse(request, cudaErrorInvalidResourceHandle,
                   "this %s has been destroyed, or this grid did not create it",
                   kind == HANDLE_STREAM ? "stream" : "event");
    return NULL;
}

static struct stream_queue *find_stream(struct device_request *request, u64 handle)
{
    struct child_work *children = request->children;
    struct stream_queue **known;
    if (handle == STREAM_FIRE_AND_FORGET) {
        return create_stream(children);
    } else if (handle == STREAM_TAIL) {
        known = &children->tail;
    } else if (handle == STREAM_PER_THREAD ||
               (handle == STREAM_NULL && request->name.is_per_thread)) {
        known = &request_thread(request)->own;
    } else if (handle == STREAM_NULL || handle == STREAM_LEGACY) {
        known = &request_block_queue(request)->implicit;
    } else {
        const struct handle *named = find_handle(request, handle, HANDLE_STREAM);
        return named ? named->position.stream : NULL;
    }
    return *known = *known ?: create_stream(children);
}

/* ---- Creating and destroying ---- */

static cudaError_t create(struct device_request *request, enum handle_kind kind)
{
    struct child_work *children = request->children;
    pthread_mutex_lock(&children->lock);
    u64 handle = first_handle(children) + children->handles.count;
    bool has_room = children->handles.count < MOST_HANDLES;
    if (has_room) {
        struct stream_queue *stream = kind == HANDLE_STREAM ? create_stream(children) : NULL;
        ARRAY_PUSH(&children->arena, &children->handles,
                   (struct handle){kind, .position.stream = stream});
    }
    pthread_mutex_unlock(&children->lock);
    return has_room ? request_answer(request, request->arguments[0], &handle, sizeof handle)
                    : request_refuse(request, cudaErrorMemoryAllocation,
                                     "a grid may create %d streams and events", MOST_HANDLES);
}

/* What has been queued still runs. */
static cudaError_t destroy(struct device_request *request, enum handle_kind kind)
{
    pthread_mutex_lock(&request->children->lock);
    struct handle *handle = find_handle(request, request->arguments[0], kind);
    if (handle)
        handle->kind = HANDLE_DESTROYED;
    pthread_mutex_unlock(&request->children->lock);
    return handle ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

u64 serve_StreamCreateWithFlags(struct device_request *request)
{
    return (u32)request->arguments[1] == cudaStreamNonBlocking
               ? create(request, HANDLE_STREAM)
               : request_refuse(request, cudaErrorInvalidValue,
                                "a stream in device code must have the flag cudaStreamNonBlocking");
}

u64 serve_EventCreateWithFlags(struct device_request *request)
{
    return ((u32)request->arguments[1] & ~(u32)cudaEventBlockingSync) == cudaEventDisableTiming
               ? create(request, HANDLE_EVENT)
               : request_refuse(
                     request, cudaErrorInvalidValue,
                     "an event in device code must have the flag cudaEventDisableTiming");
}

u64 serve_StreamDestroy(struct device_request *request)
{
    return destroy(request, HANDLE_STREAM);
}

u64 serve_EventDestroy(struct device_request *request)
{
    return destroy(request, HANDLE_EVENT);
}

/* ---- Queueing ---- */

/* Pending work counts against a limit until it is done. Before CUDA 12, the limit was not a hard
 * one. */
static cudaError_t take_slot(struct device_request *request, struct work *work)
{
    struct launch_tree *tree = request->children->tree;
    if (request->name.is_legacy || work->kind == WORK_WAIT)
        return cudaSuccess;
    bool is_event = work->kind == WORK_RECORD;
    u64 limit = tree->pending_limit;
    work->slots = is_event ? &tree->pending_events : &tree->pending_launches;
    if (atomic_fetch_add(work->slots, 1) / (is_event ? EVENT_SLOTS_PER_LAUNCH : 1) < limit)
        return cudaSuccess;
    atomic_fetch_sub(work->slots, 1);
    return request_refuse(
        request, is_event ? cudaErrorMemoryAllocation : cudaErrorLaunchPendingCountExceeded,
        "cannot %s: %llu are pending, and none need start before its parent ends; raise "
        "cudaLimitDevRuntimePendingLaunchCount with cudaDeviceSetLimit",
        is_event ? "record an event" : "launch from device code",
        (unsigned long long)limit * (is_event ? EVENT_SLOTS_PER_LAUNCH : 1));
}

static struct launch_origin origin_of(const struct device_request *request, bool is_tail)
{
    struct launch_origin origin = {request->grid->kernel, request->call->operation->instruction,
                                   .depth = request->grid->depth + !is_tail};
    block_index(request->call->thread, origin.block);
    thread_index(request->call->thread, origin.thread);
    return origin;
}

/* With the lock of `children` held. `event` is the one that the work records or awaits, or NULL. */
static cudaError_t queue(struct device_request *request, u64 handle, struct work model,
                         struct handle *event)
{
    struct child_work *children = request->children;
    struct stream_queue *stream = find_stream(request, handle);
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    struct work *work = malloc(sizeof *work);
    cudaError_t error = work ? take_slot(request, &model) : cudaErrorMemoryAllocation;
    if (error) {
        free(work);
        return error;
    }

    *work = model;
    work->end = (struct queue_position){stream, ++stream->submitted};
    work->origin = origin_of(request, stream == children->tail);
    *(stream->first ? &stream->last->next : &stream->first) = work;
    stream->last = work;
    if (stream != children->tail) {
        struct block_queue *block_queue = request_block_queue(request);
        ARRAY_PUSH(&children->arena, &block_queue->ends, work->end);
    }

    const struct observer *observer = request->grid->device->observer;
    if (observer && observer->queued)
        work->origin.observer_state = stream->observer_state = observer->queued(
            &request->call->thread, stream->observer_state,
            work->kind == WORK_WAIT ? event->observer_state : NULL, stream == children->tail);
    if (work->kind == WORK_WAIT)
        work->awaited = event->position;
    if (work->kind == WORK_RECORD)
        *event = (struct handle){HANDLE_EVENT, work->end, stream->observer_state};
    return cudaSuccess;
}

cudaError_t streams_submit(struct device_request *request, u64 handle, const struct work *work)
{
    pthread_mutex_lock(&request->children->lock);
    cudaError_t error = queue(request, handle, *work, NULL);
    pthread_mutex_unlock(&request->children->lock);
    return error;
}

static cudaError_t queue_for_event(struct device_request *request, enum work_kind kind,
                                   u64 event_handle, u64 stream, u32 flags)
{
    if (stream == STREAM_TAIL || stream == STREAM_FIRE_AND_FORGET)
        return request_refuse(
            request, cudaErrorInvalidValue, "%s cannot record or wait for an event",
            stream == STREAM_TAIL ? "cudaStreamTailLaunch" : "cudaStreamFireAndForget");
    if (flags)
        return request_refuse(request, cudaErrorInvalidValue,
                              "in device code, recording or waiting for an event takes no flags");
    pthread_mutex_lock(&request->children->lock);
    struct handle *event = find_handle(request, event_handle, HANDLE_EVENT);
    cudaError_t error = event ? queue(request, stream, (struct work){.kind = kind}, event)
                              : cudaErrorInvalidResourceHandle;
    pthread_mutex_unlock(&request->children->lock);
    return error;
}

u64 serve_StreamWaitEvent(struct device_request *request)
{
    const u64 *arguments = request->arguments;
    return queue_for_event(request, WORK_WAIT, arguments[1], arguments[0], (u32)arguments[2]);
}

u64 serve_EventRecordWithFlags(struct device_request *request)
{
    const u64 *arguments = request->arguments;
    return queue_for_event(request, WORK_RECORD, arguments[0], arguments[1], (u32)arguments[2]);
}

/* An argument that the call lacks is 0. */
u64 serve_EventRecord(struct device_request *request)
{
    return serve_EventRecordWithFlags(request);
}

/* ---- Taking work ---- */

static bool has_reached(struct queue_position position)
{
    return !position.stream || position.stream->done >= position.count;
}

static struct work *begin_first(struct stream_queue *stream)
{
    struct work *work = stream->first;
    stream->first = work->next;
    stream->is_running = true;
    return work;
}

static void shuffle(struct child_work *children, struct block_queue *block_queue)
{
    children->random = mix_hash(children->random, block_queue->ends.count);
    struct queue_position *chosen =
        &block_queue->ends.items[children->random % block_queue->ends.count];
    struct queue_position last = ARRAY_LAST(&block_queue->ends);
    ARRAY_LAST(&block_queue->ends) = *chosen;
    *chosen = last;
}

struct work *streams_take(struct child_work *children, struct block_queue *block_queue)
{
    while (block_queue->ends.count > 0) {
        if (children->tree->device->options.schedule == SCHEDULE_RANDOM)
            shuffle(children, block_queue);
        if (has_reached(ARRAY_LAST(&block_queue->ends))) {
            block_queue->ends.count--;
            continue;
        }
        /* A wait is always for older work, so this chain ends. */
        struct stream_queue *stream = ARRAY_LAST(&block_queue->ends).stream;
        while (!stream->is_running && stream->first->kind == WORK_WAIT &&
               !has_reached(stream->first->awaited))
            stream = stream->first->awaited.stream;
        if (!stream->is_running)
            return begin_first(stream);

        /* Another block, which also waits for its children, shares the stream. */
        pthread_mutex_unlock(&children->lock);
        sched_yield();
        pthread_mutex_lock(&children->lock);
    }
    return NULL;
}

struct work *streams_take_tail(struct child_work *children)
{
    return children->tail && children->tail->first ? begin_first(children->tail) : NULL;
}

void streams_finish(struct work *work)
{
    struct stream_queue *stream = work->end.stream;
    struct child_work *children = stream->children;
    if (work->kind == WORK_KERNEL && work->kernel.buffer)
        memory_free(&children->tree->device->memory, work->kernel.buffer, true);
    if (work->slots)
        atomic_fetch_sub(work->slots, 1);
    pthread_mutex_lock(&children->lock);
    stream->done = work->end.count;
    stream->is_running = false;
    pthread_mutex_unlock(&children->lock);
    free(work);
}
