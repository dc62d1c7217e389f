/* Deadlock detection: decides whether threads that spin will do so for ever. It uses no timeout.
 *
 * A block is stuck if its state repeats (see block.c). It stays stuck until memory changes, so the
 * device counts epochs: a new one begins whenever a worker or the host finishes something that may
 * have changed memory. A block whose state repeated within the current epoch is stuck on memory as
 * it is now. There is a deadlock when every worker on the device has only such blocks, and the
 * client says that the host can do nothing more. */
#include "runtime/executor/run/run.h"

#include <sched.h>
#include <unistd.h>

static const u64 TIME_BEFORE_WARNING = 10000000000;

void device_note_change(struct device *device)
{
    device->epoch++;
}

/* The device's `workers_lock` is held, as it is wherever a worker's state is used. */
static void begin_epoch(struct grid *grid)
{
    grid->changed_in = ++grid->device->epoch;
    grid->stuck_since = 0;
}

void deadlock_add_worker(struct worker *worker)
{
    struct device *device = worker->grid->device;
    pthread_mutex_lock(&device->workers_lock);
    worker->next = device->workers;
    device->workers = worker;
    pthread_mutex_unlock(&device->workers_lock);
}

void deadlock_remove_worker(struct worker *worker)
{
    struct device *device = worker->grid->device;
    pthread_mutex_lock(&device->workers_lock);
    struct worker **link = &device->workers;
    while (*link != worker)
        link = &(*link)->next;
    *link = worker->next;
    begin_epoch(worker->grid);
    pthread_mutex_unlock(&device->workers_lock);
}

void deadlock_delegate(struct worker *worker, bool begins)
{
    struct device *device = worker->grid->device;
    pthread_mutex_lock(&device->workers_lock);
    worker->state = begins ? WORKER_DELEGATING : WORKER_MOVING;
    begin_epoch(worker->grid);
    pthread_mutex_unlock(&device->workers_lock);
}

static void note_stuck(struct worker *worker)
{
    if (worker->state != WORKER_STUCK) {
        worker->reads = 0;
        begin_epoch(worker->grid);
    }
    worker->state = WORKER_STUCK;
    worker->stuck_as_of = UINT64_MAX;
    worker->waits->block_count = 0;
    for (struct block *block = worker->running; block; block = block->next) {
        waits_add_block(worker->waits, block);
        worker->reads |= block->reads;
        if (block->stuck_as_of < worker->stuck_as_of)
            worker->stuck_as_of = block->stuck_as_of;
    }
}

/* The state of the device's workers, as one grid sees it. */
struct worker_summary {
    u64 epoch;
    bool is_grid_stuck, is_device_stuck;
    bool has_delegate;    /* one of the grid's workers is running a child */
    u32 own_reads, reads; /* READ_ flags, of the grid and of all */
    u32 tree_count;
    struct waits waits; /* the grid's */
};

static bool is_first_of_tree(const struct worker *worker)
{
    const struct worker *first = worker->grid->device->workers;
    while (first->grid->tree != worker->grid->tree)
        first = first->next;
    return first == worker;
}

static void summarize_workers(const struct grid *grid, struct worker_summary *summary)
{
    *summary = (struct worker_summary){grid->device->epoch, .is_grid_stuck = true,
                                       .is_device_stuck = true};
    for (const struct worker *worker = grid->device->workers; worker; worker = worker->next) {
        bool is_own = worker->grid == grid;
        summary->tree_count += is_first_of_tree(worker);
        if (worker->state == WORKER_DELEGATING) {
            summary->has_delegate |= is_own;
            continue;
        }
        u64 as_of = worker->state == WORKER_STUCK ? worker->stuck_as_of : 0;
        summary->is_device_stuck &= as_of >= summary->epoch;
        summary->is_grid_stuck &= !is_own || as_of >= grid->changed_in;
        summary->reads |= worker->reads;
        if (is_own && worker->state == WORKER_STUCK) {
            summary->own_reads |= worker->reads;
            waits_merge(&summary->waits, worker->waits);
        }
    }
}

/* A GPU that has room for a child usually starts it while its parent runs. */
static bool should_run_children(struct grid *grid, const struct worker_summary *summary)
{
    return summary->is_grid_stuck && summary->own_reads && !summary->has_delegate &&
           grid->spare_places > 0 && children_may_run_early(grid);
}

/* Memory that the host shares may yet be written by a signal handler, or by another process. */
static bool is_deadlock(struct grid *grid, const struct worker_summary *summary)
{
    if (!summary->own_reads)
        return true;
    struct client *client = grid->tree->client;
    return summary->is_device_stuck &&
           (!client ||
            client->is_idle(client, summary->tree_count, pool_thread_count(&grid->device->pool))) &&
           !(summary->reads & READ_HOST_MEMORY) && grid->device->epoch == summary->epoch;
}

void deadlock_consider(struct worker *worker, bool is_stuck)
{
    struct grid *grid = worker->grid;
    for (const struct block *block = worker->running; block; block = block->next)
        is_stuck &= block->is_stuck;
    if (!is_stuck && worker->state == WORKER_MOVING)
        return;

    struct worker_summary summary;
    pthread_mutex_lock(&grid->device->workers_lock);
    if (is_stuck)
        note_stuck(worker);
    else
        worker->state = WORKER_MOVING;
    summarize_workers(grid, &summary);
    bool runs_children = should_run_children(grid, &summary);
    if (runs_children)
        worker->state = WORKER_MOVING; /* before another grid can take it for stuck */
    u64 now = pool_time();
    if (summary.is_grid_stuck && !grid->stuck_since)
        grid->stuck_since = now;
    bool has_waited_long = now - grid->stuck_since > TIME_BEFORE_WARNING;
    pthread_mutex_unlock(&grid->device->workers_lock);

    if (!summary.is_grid_stuck) {
        sched_yield();
        return;
    }
    if (runs_children) {
        fault_warn_waiting_for_children(grid, &summary.waits);
        children_run_early(worker);
        return;
    }
    if (is_deadlock(grid, &summary))
        fault_deadlock(worker->running, &summary.waits);
    if (has_waited_long)
        fault_warn_endless_wait(grid, &summary.waits);
    usleep(100);
}
