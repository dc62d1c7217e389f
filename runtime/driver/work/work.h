/* Work for the device, and the order in which it is done.
 *
 * Whatever a stream can do is an operation. An API call checks its arguments, describes an
 * operation, and submits it to a stream, which queues it or, during capture, adds it to a graph.
 */
#ifndef RUNTIME_DRIVER_WORK_WORK_H
#define RUNTIME_DRIVER_WORK_WORK_H

#include "runtime/driver/driver.h"

#include <time.h>

/* A point in a stream, which is reached when the operation with this ticket and all before it are
 * done. Tickets are sequence numbers, shared by all streams. A zeroed position has always been
 * reached. */
struct stream_position {
    CUstream stream;
    uint64_t ticket;
};

/* Nodes of a graph. The lists that streams and events hold are only ever appended to. */
struct node_list ARRAY_OF(CUgraphNode);

/* ---- operation.c ---- */

/* One end of a copy, or the target of a fill. */
struct pitched_region {
    uint64_t address;
    size_t pitch, slice_pitch;
    bool is_pageable; /* the host's own memory, which the executor does not know */
};

struct box {
    size_t width, height, depth; /* the width in bytes */
};

enum stream_operation_kind {
    OPERATION_NOTHING,
    OPERATION_KERNEL,
    OPERATION_COPY,
    OPERATION_FILL,
    OPERATION_CALL,
    OPERATION_RECORD,
    OPERATION_WAIT,
    OPERATION_RELEASE,
    OPERATION_BRANCH,
};

struct stream_operation {
    enum stream_operation_kind kind;
    union {
        struct {
            CUfunction function;
            uint64_t function_serial;
            struct launch launch; /* its parameters are the payload */
            bool launches_others;
        } kernel;
        struct {
            struct pitched_region to,
                from; /* a payload, if there is one, stands in for the source */
            struct box size;
        } copy;
        struct {
            struct pitched_region to;
            struct box size;
            uint32_t value, value_size;
        } fill;
        struct {
            CUhostFn function; /* or else the callback */
            CUstreamCallback callback;
            CUstream stream;
            void *data;
        } call;
        CUevent record;
        struct stream_position wait;
        struct buffer *buffer; /* to release */
        CUgraph branch;        /* the operation's own, of one conditional node */
    };
    /* Whoever keeps the operation makes its own copy of these bytes. */
    const void *payload;
    size_t payload_size;
};

/* The bytes from the first of a box to its last, or SIZE_MAX if they are too many to count. */
size_t region_span(const struct pitched_region *region, const struct box *box);

/* Lets go of the lock while the work is done. After a fault, most operations are skipped. */
void operation_perform(const struct stream_operation *operation, struct stream_position position);

bool operation_is_calling_back(void);

/* ---- client.c ---- */

/* Runs a launch, and lets go of the lock meanwhile. */
CUresult client_launch(CUfunction function, const struct launch *launch,
                       struct submission *submission);

/* ---- order.c ---- */

bool order_is_wanted(void);

/* The stream's later work comes after the clock's, or after the streams that it implicitly follows.
 */
void order_follow(CUstream stream, const struct vector_clock *clock);
void order_follow_implicit(CUstream stream);

/* Returns what the observer makes of the stream's next operation, or NULL. */
struct submission *order_submit(CUstream stream, enum stream_operation_kind kind);

/* ---- process.c ---- */

/* Returns 0 if the system does not say. */
unsigned process_thread_count(void);

/* ---- stream.c ---- */

struct CUstream_st {
    struct driver_object object;
    unsigned flags;
    int priority;
    CUstreamAttrValue window, wait_policy; /* hints, only remembered */

    CUgraph capture;           /* the graph that it is being captured into, or NULL */
    struct node_list frontier; /* what the next captured operation depends on */
    uint32_t place_in_capture;

    struct vector_clock clock; /* of its last work */
    uint32_t graph_depth;      /* while a graph's nodes are being submitted to it */

    /* These are queue.c's. An operation stays first until it is done. */
    struct task *first, *last;
    size_t task_count;
    bool is_running;
    CUstream next_busy, previous_busy;

    struct ready_list_entry { /* ready_list.c's record of the first operation */
        uint64_t ticket;
        bool runs_kernels;
        CUstream next_waiting;
    } turn;
};

CUstream stream_create(CUcontext context, unsigned flags, int priority);
void stream_destroy(CUstream stream);

/* Checks the context and the handle, and replaces a default stream's handle by the stream. */
CUresult stream_find(CUstream *stream);

/* The same, for a call that will give the stream work or wait for it. */
CUresult stream_find_for_work(CUstream *stream);

bool stream_follows_implicitly(CUstream stream, CUstream other);

/* Makes the stream wait for the streams that it implicitly follows, and returns its end. */
struct stream_position stream_join_implicit(CUstream stream);

CUresult stream_submit(CUstream stream, const struct stream_operation *operation);

/* Submits, and waits until it is done. The stream is not being captured. */
CUresult stream_perform(CUstream stream, const struct stream_operation *operation);

/* The same, for a call that need not wait on a GPU, and so orders nothing after it. */
CUresult stream_perform_early(CUstream stream, const struct stream_operation *operation);

/* ---- event.c ---- */

struct CUevent_st {
    struct driver_object object;
    unsigned flags;
    bool is_recorded;
    struct stream_position position;
    struct vector_clock clock;
    struct timespec time; /* when the position was reached */

    /* If it was last recorded in a capture: */
    uint64_t capture; /* its id, which is never 0 */
    struct node_list frontier;
};

/* Outside capture these act at once. In a capture they add a node that acts at each launch. */
CUresult event_record(CUevent event, CUstream stream);
CUresult event_await(CUevent event, CUstream stream);

/* ---- ready_list.c ---- */

/* The three steps of a stream's first operation. `awaited` is the ticket of an operation that is
 * not yet done, or 0. */
void ready_list_enter(CUstream stream, uint64_t ticket, bool runs_kernels, uint64_t awaited);
void ready_list_start(CUstream stream);
void ready_list_finish(CUstream stream);

/* These go by first operations, and return NULL if there is none. */
CUstream ready_list_oldest_ready(bool may_run_kernels);
CUstream ready_list_oldest_of(CUcontext context);

void ready_list_release(void);

/* ---- queue.c ---- */

/* Adds the operation to the stream's queue. It runs when a thread waits for it, or soon after
 * queue_wake. */
CUresult queue_add(CUstream stream, const struct stream_operation *operation);
void queue_wake(void);

struct stream_position queue_end(CUstream stream);
bool queue_has_reached(struct stream_position position);

/* The streams that have work, linked by next_busy. The one that got some last is first. */
CUstream queue_busy_streams(void);

/* What the observer made of the stream's first operation, or NULL. */
struct submission *queue_submission(CUstream stream);

void queue_wait_for(struct stream_position position);
void queue_wait_for_room(CUstream stream);
void queue_wait_for_context(CUcontext context);

/* Gives all queued work the time to end, unless it seems to be waiting for the host. */
void queue_settle(void);

/* See `is_idle` in executor.h. */
bool queue_is_idle(unsigned stuck_launches, unsigned other_threads);

/* At exit: lets queued work end. Returns false at the deadline, which may be NULL. */
bool queue_shut_down(const struct timespec *deadline);

/* Those that run or are queued. This needs no lock. */
unsigned queue_kernel_count(void);

/* For unloading, when no work is left: waits until the helper threads have ended. */
void queue_end_helpers(void);

#endif
