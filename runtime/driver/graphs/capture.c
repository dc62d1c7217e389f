/* Stream capture: building a graph from the calls that would have given streams work.
 *
 * Each captured stream has a frontier, which the manual calls its dependency set: the nodes that
 * its next operation depends on. Recording an event saves the frontier, and waiting for the event
 * adds it to the waiting stream's, which draws that stream into the capture. Anything that needs
 * results now cannot be captured: it fails, and invalidates the capture, which then takes no more
 * work and ends without a graph. */
#include "runtime/driver/graphs/graph.h"

struct capture {
    CUgraph graph;
    CUstreamCaptureMode mode;
    pthread_t thread;
    uint64_t id;
    bool is_invalidated, owns_graph;
    ARRAY(CUstream) streams;      /* the first is where it began; a destroyed one is NULL */
    struct table places;          /* see place_of */
    CUgraphEdgeData *plain_edges; /* zeros, for a caller that asks about a frontier's edges */
    size_t plain_edge_count;
    LIST_ENTRY(capture) in_progress;
};

static LIST_HEAD(, capture) captures;
static struct table captures_by_id;
static struct arena arena; /* of that table */
static uint64_t last_id;
static _Thread_local CUstreamCaptureMode thread_mode;

#define FOR_EACH_CAPTURE(item)                                                                     \
    for (struct capture *item = LIST_FIRST(&captures); item; item = LIST_NEXT(item, in_progress))

static CUresult invalidate(struct capture *capture, CUresult error)
{
    capture->is_invalidated = true;
    return error;
}

static bool began_in_this_thread(const struct capture *capture)
{
    return pthread_equal(capture->thread, pthread_self());
}

enum { LONGEST_SEARCH = 16 };

/* Where the node was last put in the stream's frontier, if that was past the part that is searched.
 * A frontier may be as long as the graph is wide. */
static uint32_t *place_of(struct capture *capture, CUstream stream, CUgraphNode node)
{
    struct place {
        const void *key[2];
        uint32_t index;
    } wanted = {.key = {stream, node}};
    struct place *place = table_find(&capture->places, wanted.key, sizeof wanted.key);
    if (!place) {
        place = arena_copy(&capture->graph->arena, &wanted, sizeof wanted);
        *table_slot(&capture->graph->arena, &capture->places, place->key, sizeof place->key) =
            place;
    }
    return &place->index;
}

static void join_capture(struct capture *capture, CUstream stream)
{
    stream->capture = capture->graph;
    stream->place_in_capture = capture->streams.count;
    ARRAY_PUSH(&capture->graph->arena, &capture->streams, stream);
}

void capture_end(struct capture *capture)
{
    ARRAY_FOR_EACH(stream, &capture->streams) {
        if (*stream) {
            (*stream)->capture = NULL;
            (*stream)->frontier = (struct node_list){0};
        }
    }
    LIST_REMOVE(capture, in_progress);
    table_remove(&captures_by_id, &capture->id, sizeof capture->id);
    if (LIST_EMPTY(&captures)) {
        arena_release(&arena);
        captures_by_id = (struct table){0};
    }
    capture->graph->capture = NULL;
}

static bool frontier_holds(CUstream stream, CUgraphNode node)
{
    const struct node_list *frontier = &stream->frontier;
    for (uint32_t i = 0; i < frontier->count; i++) {
        if (i == LONGEST_SEARCH) {
            uint32_t place = *place_of(stream->capture->capture, stream, node);
            return place < frontier->count && frontier->items[place] == node;
        }
        if (frontier->items[i] == node)
            return true;
    }
    return false;
}

/* An event that shares the list has its own count, so it does not see what is appended. */
static void widen_frontier(CUstream stream, const CUgraphNode *nodes, size_t count)
{
    struct node_list *frontier = &stream->frontier;
    for (size_t i = 0; i < count; i++) {
        if (frontier_holds(stream, nodes[i]))
            continue;
        if (frontier->count >= LONGEST_SEARCH)
            *place_of(stream->capture->capture, stream, nodes[i]) = frontier->count;
        ARRAY_PUSH(&stream->capture->arena, frontier, nodes[i]);
    }
}

/* ---- What captured calls do ---- */

CUresult capture_add(CUstream stream, const struct node_step *step)
{
    CUgraphNode node =
        graph_add(stream->capture, stream->frontier.items, stream->frontier.count, step);
    stream->frontier = (struct node_list){0};
    widen_frontier(stream, &node, 1);
    return CUDA_SUCCESS;
}

void capture_record(CUstream stream, CUevent event)
{
    event->capture = stream->capture->capture->id;
    event->frontier = stream->frontier;
}

/* The capture that the event was recorded in, if that is still going on. */
static struct capture *capture_of(CUevent event)
{
    return table_find(&captures_by_id, &event->capture, sizeof event->capture);
}

CUresult capture_wait(CUstream stream, CUevent event)
{
    struct capture *own = stream->capture ? stream->capture->capture : NULL;
    struct capture *theirs = capture_of(event);
    if (!theirs && event->capture)
        return CUDA_ERROR_INVALID_VALUE;
    if (!theirs)
        return own && event->is_recorded ? invalidate(own, CUDA_ERROR_STREAM_CAPTURE_ISOLATION)
                                         : CUDA_SUCCESS;
    if (own && own != theirs)
        return invalidate(own, invalidate(theirs, CUDA_ERROR_STREAM_CAPTURE_MERGE));
    if (stream == stream->object.owner->legacy_stream)
        return invalidate(theirs, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);

    if (!own)
        join_capture(theirs, stream);
    widen_frontier(stream, event->frontier.items, event->frontier.count);
    return CUDA_SUCCESS;
}

void capture_abandon(CUstream stream)
{
    if (!stream->capture)
        return;
    struct capture *capture = stream->capture->capture;
    if (stream == capture->streams.items[0]) {
        capture_end(capture);
        if (capture->owns_graph)
            graph_destroy(capture->graph);
        return;
    }
    capture->streams.items[stream->place_in_capture] = NULL;
}

/* ---- What a capture forbids ---- */

static struct capture *capture_followed_by(CUstream stream)
{
    if (stream != stream->object.owner->legacy_stream)
        return NULL;
    FOR_EACH_CAPTURE(capture)
        ARRAY_FOR_EACH(member, &capture->streams)
            if (*member && stream_follows_implicitly(stream, *member))
                return capture;
    return NULL;
}

CUresult capture_check_use(CUstream stream)
{
    if (stream->capture && stream->capture->capture->is_invalidated)
        return CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
    struct capture *followed = capture_followed_by(stream);
    return followed ? invalidate(followed, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT) : CUDA_SUCCESS;
}

CUresult capture_check_stream_wait(CUstream stream)
{
    if (!stream->capture)
        return CUDA_SUCCESS;
    return invalidate(stream->capture->capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
}

CUresult capture_check_event_wait(CUevent event)
{
    if (!event->capture)
        return CUDA_SUCCESS;
    struct capture *capture = capture_of(event);
    return capture ? invalidate(capture, CUDA_ERROR_CAPTURED_EVENT) : CUDA_ERROR_INVALID_VALUE;
}

CUresult capture_check_context_wait(CUcontext context)
{
    CUresult error = CUDA_SUCCESS;
    FOR_EACH_CAPTURE(capture)
        if (capture->streams.items[0]->object.owner == context)
            error = invalidate(capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    return error;
}

/* The manual's "potentially unsafe" calls: see cuThreadExchangeStreamCaptureMode. */
CUresult capture_check_allocation(void)
{
    CUresult error = CUDA_SUCCESS;
    FOR_EACH_CAPTURE(capture) {
        CUstreamCaptureMode laxer = capture->mode > thread_mode ? capture->mode : thread_mode;
        if (laxer == CU_STREAM_CAPTURE_MODE_GLOBAL ||
            (laxer == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL && began_in_this_thread(capture)))
            error = invalidate(capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    }
    return error;
}

/* ---- The calls ---- */

static CUresult check_beginning(CUstream *stream, CUstreamCaptureMode mode)
{
    CUresult error = stream_find(stream) ?: require(mode <= CU_STREAM_CAPTURE_MODE_RELAXED);
    error = error ?: require_else(!(*stream)->capture, CUDA_ERROR_ILLEGAL_STATE);
    return error
               ?: require_else(*stream != (*stream)->object.owner->legacy_stream,
                               CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
}

static struct capture *begin(CUstream stream, CUgraph graph, CUstreamCaptureMode mode)
{
    struct capture *capture = graph->capture = ARENA_NEW(&graph->arena, struct capture);
    *capture = (struct capture){graph, mode, pthread_self(), .id = ++last_id};
    LIST_INSERT_HEAD(&captures, capture, in_progress);
    *table_slot(&arena, &captures_by_id, &capture->id, sizeof capture->id) = capture;
    join_capture(capture, stream);
    return capture;
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode)
{
    HOLD_DRIVER_LOCK;
    CUresult error = check_beginning(&stream, mode);
    if (!error)
        begin(stream, graph_create(), mode)->owns_graph = true;
    return error;
}

CUresult cuStreamBeginCaptureToGraph(CUstream stream, CUgraph graph,
                                     const CUgraphNode *dependencies, const CUgraphEdgeData *edges,
                                     size_t count, CUstreamCaptureMode mode)
{
    (void)edges;
    HOLD_DRIVER_LOCK;
    CUresult error =
        check_beginning(&stream, mode) ?: check_dependencies(graph, dependencies, count);
    if (error || graph->capture)
        return error ?: CUDA_ERROR_ILLEGAL_STATE;
    begin(stream, graph, mode);
    widen_frontier(stream, dependencies, count);
    return CUDA_SUCCESS;
}

/* Whether the stream where the capture began has come to depend on all the others' work. The search
 * is breadth first and stops early, since the graph may hold much from earlier captures. */
static bool is_joined(const struct capture *capture)
{
    uint64_t wanted = graph_new_mark(capture->graph), reached = graph_new_mark(capture->graph);
    size_t missing = 0;
    ARRAY_FOR_EACH(stream, &capture->streams) {
        for (uint32_t i = 0; *stream && i < (*stream)->frontier.count; i++) {
            missing += (*stream)->frontier.items[i]->mark != wanted;
            (*stream)->frontier.items[i]->mark = wanted;
        }
    }
    struct arena scratch = {0};
    struct node_list work = {0};
    ARRAY_FOR_EACH(node, &capture->streams.items[0]->frontier)
        ARRAY_PUSH(&scratch, &work, *node);
    for (uint32_t i = 0; missing > 0 && i < work.count; i++) {
        CUgraphNode node = work.items[i];
        if (node->mark == reached)
            continue;
        missing -= node->mark == wanted;
        node->mark = reached;
        FOR_EACH_EDGE(edge, node, dependencies)
            ARRAY_PUSH(&scratch, &work, edge->from);
    }
    arena_release(&scratch);
    return missing == 0;
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph)
{
    HOLD_DRIVER_LOCK;
    CUresult error =
        stream_find(&stream) ?: require_else(stream->capture, CUDA_ERROR_ILLEGAL_STATE);
    if (error)
        return error;
    struct capture *capture = stream->capture->capture;
    if (stream != capture->streams.items[0])
        return invalidate(capture, CUDA_ERROR_STREAM_CAPTURE_UNMATCHED);

    if (capture->mode != CU_STREAM_CAPTURE_MODE_RELAXED && !began_in_this_thread(capture))
        error = CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD;
    else if (capture->is_invalidated)
        error = CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
    else if (!is_joined(capture))
        error = CUDA_ERROR_STREAM_CAPTURE_UNJOINED;

    capture_end(capture);
    if (graph)
        *graph = error ? NULL : capture->graph;
    if (capture->owns_graph && (error || !graph))
        graph_destroy(capture->graph);
    return error;
}

static CUresult find_status(CUstream *stream, CUstreamCaptureStatus *status)
{
    CUresult error = stream_find(stream) ?: ANSWER(status, CU_STREAM_CAPTURE_STATUS_NONE);
    if (error || !(*stream)->capture)
        return error
                   ?: require_else(!capture_followed_by(*stream),
                                   CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
    *status = (*stream)->capture->capture->is_invalidated ? CU_STREAM_CAPTURE_STATUS_INVALIDATED
                                                          : CU_STREAM_CAPTURE_STATUS_ACTIVE;
    return CUDA_SUCCESS;
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status)
{
    HOLD_DRIVER_LOCK;
    return find_status(&stream, status);
}

static const CUgraphEdgeData *plain_edges(struct capture *capture, size_t count)
{
    if (count >= capture->plain_edge_count) {
        capture->plain_edge_count = 2 * count + 1;
        capture->plain_edges =
            ARENA_NEW_ARRAY(&capture->graph->arena, CUgraphEdgeData, capture->plain_edge_count);
    }
    return capture->plain_edges;
}

CUresult cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                                CUgraph *graph, const CUgraphNode **dependencies,
                                const CUgraphEdgeData **edges, size_t *count)
{
    HOLD_DRIVER_LOCK;
    CUresult error = require(dependencies || !edges) ?: find_status(&stream, status);
    if (error || *status != CU_STREAM_CAPTURE_STATUS_ACTIVE)
        return error;
    if (id)
        *id = stream->capture->capture->id;
    if (graph)
        *graph = stream->capture;
    if (dependencies)
        *dependencies = stream->frontier.items;
    if (edges)
        *edges = plain_edges(stream->capture->capture, stream->frontier.count);
    if (count)
        *count = stream->frontier.count;
    return CUDA_SUCCESS;
}

CUresult cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode *dependencies,
                                           const CUgraphEdgeData *edges, size_t count,
                                           unsigned flags)
{
    (void)edges; /* a special edge only lets work start sooner than a plain one */
    HOLD_DRIVER_LOCK;
    CUresult error =
        stream_find(&stream) ?: require_else(stream->capture, CUDA_ERROR_ILLEGAL_STATE);
    error = error ?: check_nodes_of(stream->capture, dependencies, count);
    if (error || flags > CU_STREAM_SET_CAPTURE_DEPENDENCIES)
        return error ?: CUDA_ERROR_INVALID_VALUE;
    if (flags == CU_STREAM_SET_CAPTURE_DEPENDENCIES)
        stream->frontier = (struct node_list){0};
    widen_frontier(stream, dependencies, count);
    return CUDA_SUCCESS;
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode)
{
    if (!mode || *mode > CU_STREAM_CAPTURE_MODE_RELAXED)
        return CUDA_ERROR_INVALID_VALUE;
    CUstreamCaptureMode before = thread_mode;
    thread_mode = *mode;
    *mode = before;
    return CUDA_SUCCESS;
}
