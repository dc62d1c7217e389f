/* Runs the work that device code has queued, depth first, on the host thread that launched the
 * root.
 *
 * A child may launch more, to any depth, so we keep an explicit stack of `child_work`, and do not
 * recurse in C. A grid's last tail launch replaces that grid on the stack, like a tail call, so a
 * kernel can launch itself that way for ever. */
#include "runtime/executor/nested/nested.h"

#include "support/hash.h"

#include <stdlib.h>

struct child_work *children_create(struct grid *grid)
{
    struct launch_tree *tree = grid->tree;
    struct child_work *children = malloc(sizeof *children);
    if (!grid->origin)
        tree->pending_limit = launch_tree_limit(tree, cudaLimitDevRuntimePendingLaunchCount);
    if (children)
        *children =
            (struct child_work){tree, grid->number, .lock = PTHREAD_MUTEX_INITIALIZER,
                                .random = mix_hash(grid->device->options.seed, grid->number)};
    return children;
}

void children_set_observer_state(struct child_work *children, void *state)
{
    children->observer_state = state;
}

/* Work is left only after a fault. */
static void children_destroy(struct child_work *children)
{
    for (struct stream_queue *stream = children->streams; stream; stream = stream->next) {
        for (struct work *work = stream->first, *next; work; work = next) {
            next = work->next;
            streams_finish(work);
        }
    }
    buffers_release(children);
    if (children->observer_state)
        NOTIFY(children->tree->device->observer, end_children, children->observer_state);
    arena_release(&children->arena);
    free(children);
}

/* Which of a grid's queued work to run. */
struct scope {
    struct block_queue *block_queue; /* of one block, or NULL for those of all */
    bool has_ended;                  /* the grid has ended, so its tail launches may run too */
};

static struct work *take(struct child_work *children, struct scope scope)
{
    pthread_mutex_lock(&children->lock);
    struct work *work = scope.block_queue ? streams_take(children, scope.block_queue) : NULL;
    for (u32 i = children->finished_queues;
         !scope.block_queue && !work && i < children->block_queues.count; i++) {
        work = streams_take(children, children->block_queues.items[i]);
        children->finished_queues += !work && scope.has_ended;
    }
    if (!work && scope.has_ended)
        work = streams_take_tail(children);
    pthread_mutex_unlock(&children->lock);
    return work;
}

/* Sets `children` if the work is a kernel that calls the device runtime. */
static enum executor_status perform(struct launch_tree *tree, const struct work *work,
                                    struct child_work **children)
{
    *children = NULL;
    if (work->kind == WORK_KERNEL)
        return device_check_launch(tree->device, &work->kernel.launch)
                   ?: grid_run(tree, &work->kernel.launch, &work->origin, children);
    return work->kind == WORK_COPY || work->kind == WORK_FILL ? transfer_perform(tree->device, work)
                                                              : EXECUTOR_SUCCESS;
}

/* Ends the grid on top of the stack, and returns the entry below. */
static struct child_work *pop(struct child_work *top)
{
    struct child_work *outer = top->outer;
    streams_finish(top->work);
    children_destroy(top);
    return outer;
}

static enum executor_status run(struct child_work *base, struct scope scope)
{
    enum executor_status status = EXECUTOR_SUCCESS;
    for (struct child_work *top = base, *child;;) {
        struct work *work =
            status ? NULL : take(top, top == base ? scope : (struct scope){.has_ended = true});
        if (!work && top == base)
            return status;
        if (!work) {
            top = pop(top);
            continue;
        }
        if (top != base && work->end.stream == top->tail && !work->next) {
            struct queue_position own = work->end;
            work->end = top->work->end;
            top->work->end = own;
            top = pop(top);
        }

        status = perform(base->tree, work, &child);
        if (child) {
            child->outer = top;
            child->work = work;
            top = child;
        } else {
            streams_finish(work);
        }
    }
}

enum executor_status children_finish(struct child_work *children, enum executor_status status)
{
    status = status ?: run(children, (struct scope){.has_ended = true});
    children_destroy(children);
    return status;
}

/* ---- Children that run before their parent has ended ---- */

static void run_early(struct worker *worker, struct block_queue *block_queue)
{
    deadlock_delegate(worker, true);
    enum executor_status status =
        run(worker->grid->children, (struct scope){.block_queue = block_queue});
    deadlock_delegate(worker, false);
    if (status == EXECUTOR_SUCCESS)
        return;
    worker->grid->has_failed_child = true;
    fault_silently(worker, status);
}

bool children_may_run_early(struct grid *grid)
{
    struct child_work *children = grid->children;
    if (!children || grid->depth > DEEPEST_NESTING)
        return false;
    bool has_work = false;
    pthread_mutex_lock(&children->lock);
    for (const struct stream_queue *stream = children->streams; stream; stream = stream->next)
        has_work |= stream->first && stream != children->tail;
    pthread_mutex_unlock(&children->lock);
    return has_work;
}

void children_run_early(struct worker *worker)
{
    run_early(worker, NULL);
}

/* It waits for all that the thread's block has launched. */
u64 serve_DeviceSynchronize(struct device_request *request)
{
    struct child_work *children = request->children;
    u64 limit = launch_tree_limit(children->tree, cudaLimitDevRuntimeSyncDepth);
    if (request->grid->depth > limit || request->grid->depth > DEEPEST_NESTING)
        return request_refuse(request, cudaErrorSyncDepthExceeded,
                              "a grid at depth %u cannot wait for its children; raise "
                              "cudaLimitDevRuntimeSyncDepth with cudaDeviceSetLimit",
                              request->grid->depth);
    pthread_mutex_lock(&children->lock);
    struct block_queue *block_queue = request_block_queue(request);
    bool has_work = block_queue->ends.count > 0;
    pthread_mutex_unlock(&children->lock);
    if (has_work)
        run_early(request->call->thread.gang->block->worker, block_queue);
    return cudaSuccess;
}
