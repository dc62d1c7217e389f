/* Runs the work that device code has queued, depth first, on the thread that launched the family.
 *
 * A grid's work may launch more, to any depth, so the broods that are under way form a stack of
 * their own, and not one of C calls. The last tail launch of a grid takes that grid's place on the
 * stack, like a tail call, so a kernel can launch itself that way for ever.
 */
#include "runtime/executor/nested/nested.h"

#include "support/hash.h"

#include <stdlib.h>

struct brood *brood_create(struct grid *grid)
{
    struct family *family = grid->family;
    struct brood *brood = malloc(sizeof *brood);
    if (!grid->lineage)
        family->pending_limit = family_limit(family, cudaLimitDevRuntimePendingLaunchCount);
    if (brood)
        *brood = (struct brood){family, grid->number, .lock = PTHREAD_MUTEX_INITIALIZER,
                                .random = mix_hash(grid->device->options.seed, grid->number)};
    return brood;
}

void brood_set_observer_state(struct brood *brood, void *state)
{
    brood->observer_state = state;
}

/* Work is left only after a fault. */
static void brood_destroy(struct brood *brood)
{
    for (struct stream_queue *stream = brood->streams; stream; stream = stream->next) {
        for (struct work *work = stream->first, *next; work; work = next) {
            next = work->next;
            streams_finish(work);
        }
    }
    buffers_release(brood);
    if (brood->observer_state)
        NOTIFY(brood->family->device->observer, end_brood, brood->observer_state);
    arena_release(&brood->arena);
    free(brood);
}

/* Which of a brood's work is wanted. */
struct scope {
    struct roster *roster; /* of one block, or NULL for those of all */
    bool has_ended;        /* the grid has, so its tail launches may run too */
};

static struct work *take(struct brood *brood, struct scope scope)
{
    pthread_mutex_lock(&brood->lock);
    struct work *work = scope.roster ? streams_take(brood, scope.roster) : NULL;
    for (u32 i = brood->finished_rosters; !scope.roster && !work && i < brood->rosters.count; i++) {
        work = streams_take(brood, brood->rosters.items[i]);
        brood->finished_rosters += !work && scope.has_ended;
    }
    if (!work && scope.has_ended)
        work = streams_take_tail(brood);
    pthread_mutex_unlock(&brood->lock);
    return work;
}

/* A kernel that calls the device runtime leaves a brood. */
static enum executor_status perform(struct family *family, const struct work *work,
                                    struct brood **brood)
{
    *brood = NULL;
    if (work->kind == WORK_KERNEL)
        return device_check_launch(family->device, &work->kernel.launch)
                   ?: grid_run(family, &work->kernel.launch, &work->lineage, brood);
    return work->kind == WORK_COPY || work->kind == WORK_FILL
               ? transfer_perform(family->device, work)
               : EXECUTOR_SUCCESS;
}

/* Ends the grid that made the brood, and returns the brood below. */
static struct brood *pop(struct brood *top)
{
    struct brood *outer = top->outer;
    streams_finish(top->work);
    brood_destroy(top);
    return outer;
}

static enum executor_status run(struct brood *base, struct scope scope)
{
    enum executor_status status = EXECUTOR_SUCCESS;
    for (struct brood *top = base, *child;;) {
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

        status = perform(base->family, work, &child);
        if (child) {
            child->outer = top;
            child->work = work;
            top = child;
        } else {
            streams_finish(work);
        }
    }
}

enum executor_status brood_finish(struct brood *brood, enum executor_status status)
{
    status = status ?: run(brood, (struct scope){.has_ended = true});
    brood_destroy(brood);
    return status;
}

/* ---- Children that run before their parent has ended ---- */

static void run_early(struct worker *worker, struct roster *roster)
{
    deadlock_delegate(worker, true);
    enum executor_status status = run(worker->grid->brood, (struct scope){.roster = roster});
    deadlock_delegate(worker, false);
    if (status == EXECUTOR_SUCCESS)
        return;
    worker->grid->has_failed_child = true;
    fault_silently(worker, status);
}

bool brood_may_run_early(struct grid *grid)
{
    struct brood *brood = grid->brood;
    if (!brood || grid->depth > DEEPEST_NESTING)
        return false;
    bool has_work = false;
    pthread_mutex_lock(&brood->lock);
    for (const struct stream_queue *stream = brood->streams; stream; stream = stream->next)
        has_work |= stream->first && stream != brood->tail;
    pthread_mutex_unlock(&brood->lock);
    return has_work;
}

void brood_run_early(struct worker *worker)
{
    run_early(worker, NULL);
}

/* It waits for all that the thread's block has launched. */
u64 serve_DeviceSynchronize(struct device_request *request)
{
    struct brood *brood = request->brood;
    u64 limit = family_limit(brood->family, cudaLimitDevRuntimeSyncDepth);
    if (request->grid->depth > limit || request->grid->depth > DEEPEST_NESTING)
        return request_refuse(request, cudaErrorSyncDepthExceeded,
                              "a grid at depth %u cannot wait for its children; raise "
                              "cudaLimitDevRuntimeSyncDepth with cudaDeviceSetLimit",
                              request->grid->depth);
    pthread_mutex_lock(&brood->lock);
    struct roster *roster = request_roster(request);
    bool has_work = roster->ends.count > 0;
    pthread_mutex_unlock(&brood->lock);
    if (has_work)
        run_early(request->call->thread.gang->block->worker, roster);
    return cudaSuccess;
}
