/* Runs the operations that streams hold.
 *
 * Each stream is a queue, and its first operation is ready unless it waits for a position in
 * another. Two kinds of thread run ready operations:
 *
 * - A host thread that waits for a position runs the operations before it. So the commonest
 *   pattern, a launch and then a wait, costs no switch between threads.
 * - Helpers run what nobody waits for. A helper that is woken first naps, to give the thread that
 *   queued the work the chance to come back for it. Whenever work is ready and left over, one more
 *   helper is woken, so that a blocked callback or a spinning kernel holds up no other stream.
 */
#include "runtime/driver/work/work.h"

#include <string.h>

enum {
    NAP_NANOSECONDS = 200 * 1000,
    MAX_TASKS_PER_STREAM = 2048, /* a GPU's queue is finite too, and a wait must drain it */
};

struct task {
    struct operation operation;
    uint64_t ticket;
    struct task *next;
    _Alignas(max_align_t) char payload[];
};

static struct {
    CUstream busy;
    uint64_t last_ticket;
    unsigned kernels_running;
    bool is_shutting_down;
    pthread_cond_t progress; /* an operation has ended */

    unsigned sleeping_helpers;
    bool a_helper_is_coming;
    pthread_cond_t call_for_help;
} queue = {.progress = PTHREAD_COND_INITIALIZER, .call_for_help = PTHREAD_COND_INITIALIZER};

CUstream queue_busy_streams(void)
{
    return queue.busy;
}

struct position queue_end(CUstream stream)
{
    return stream->first ? (struct position){stream, stream->last->ticket} : (struct position){0};
}

bool queue_has_reached(struct position position)
{
    return !position.stream || !position.stream->first ||
           position.stream->first->ticket > position.ticket;
}

static bool waits_for_another(CUstream stream)
{
    const struct operation *first = &stream->first->operation;
    return first->kind == OPERATION_WAIT && !queue_has_reached(first->wait);
}

static bool runs_kernels(const struct task *task)
{
    return task->operation.kind == OPERATION_KERNEL || task->operation.kind == OPERATION_BRANCH;
}

static bool is_ready(CUstream stream)
{
    /* One job means that kernels never overlap, so that a run can be repeated exactly. */
    bool must_take_turns =
        driver.options.jobs == 1 && queue.kernels_running && runs_kernels(stream->first);
    return !stream->is_running && !waits_for_another(stream) && !must_take_turns;
}

static CUstream oldest_ready(void)
{
    CUstream oldest = NULL;
    for (CUstream stream = queue.busy; stream; stream = stream->next_busy)
        if (is_ready(stream) && (!oldest || stream->first->ticket < oldest->first->ticket))
            oldest = stream;
    return oldest;
}

static void remove_first(CUstream stream)
{
    struct task *task = stream->first;
    stream->first = task->next;
    stream->task_count--;
    free(task);
    if (stream->first)
        return;

    CUstream *link = &queue.busy;
    while (*link != stream)
        link = &(*link)->next_busy;
    *link = stream->next_busy;
    if (!stream->object.is_live)
        object_retire(&stream->object); /* it was destroyed with work left to do */
}

static void run_first(CUstream stream)
{
    const struct task *task = stream->first;
    bool is_kernel = runs_kernels(task);
    stream->is_running = true;
    queue.kernels_running += is_kernel;
    queue_wake();

    /* Once main has returned, a callback's data may be gone. */
    if (!queue.is_shutting_down || task->operation.kind != OPERATION_CALL)
        operation_perform(&task->operation, (struct position){stream, task->ticket});

    queue.kernels_running -= is_kernel;
    stream->is_running = false;
    remove_first(stream);
    pthread_cond_broadcast(&queue.progress);
}

static void *help(void *unused)
{
    HOLD_DRIVER_LOCK;
    for (;;) {
        pthread_mutex_unlock(&driver.lock);
        nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
        pthread_mutex_lock(&driver.lock);
        queue.a_helper_is_coming = false;

        for (CUstream stream; (stream = oldest_ready());)
            run_first(stream);

        queue.sleeping_helpers++;
        pthread_cond_wait(&queue.call_for_help, &driver.lock);
        queue.sleeping_helpers--;
    }
    return unused;
}

void queue_wake(void)
{
    if (queue.a_helper_is_coming || !oldest_ready())
        return;
    pthread_t helper;
    if (queue.sleeping_helpers)
        pthread_cond_signal(&queue.call_for_help);
    else if (pthread_create(&helper, NULL, help, NULL) == 0)
        pthread_detach(helper);
    else
        return; /* the work is still done when someone waits for it */
    queue.a_helper_is_coming = true;
}

void queue_wait_for(struct position position)
{
    while (!queue_has_reached(position)) {
        /* A wait is always for an older operation, so this chain ends. */
        CUstream needed = position.stream;
        while (waits_for_another(needed))
            needed = needed->first->operation.wait.stream;
        if (is_ready(needed)) {
            run_first(needed);
        } else {
            queue_wake();
            pthread_cond_wait(&queue.progress, &driver.lock);
        }
    }
    queue_wake();
}

void queue_wait_for_context(CUcontext context)
{
    uint64_t last_wanted = queue.last_ticket;
    for (;;) {
        struct position oldest = {NULL, last_wanted};
        for (CUstream stream = queue.busy; stream; stream = stream->next_busy)
            if (stream->object.owner == context && stream->first->ticket <= oldest.ticket)
                oldest = (struct position){stream, stream->first->ticket};
        if (!oldest.stream)
            return;
        queue_wait_for(oldest);
    }
}

CUresult queue_add(CUstream stream, const struct operation *operation)
{
    struct task *task = malloc(sizeof *task + operation->payload_size);
    if (!task)
        return CUDA_ERROR_OUT_OF_MEMORY;
    *task = (struct task){.operation = *operation, .ticket = ++queue.last_ticket};
    if (operation->payload)
        task->operation.payload =
            memcpy(task->payload, operation->payload, operation->payload_size);

    if (stream->first) {
        stream->last->next = task;
    } else {
        stream->first = task;
        stream->next_busy = queue.busy;
        queue.busy = stream;
    }
    stream->last = task;
    stream->task_count++;
    return CUDA_SUCCESS;
}

void queue_wait_for_room(CUstream stream)
{
    if (stream->task_count > MAX_TASKS_PER_STREAM)
        queue_wait_for((struct position){stream, stream->first->ticket});
}

void queue_shut_down(int seconds)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += seconds ? seconds : INT32_MAX;
    queue.is_shutting_down = true;

    /* A callback that calls exit would wait for itself. */
    while (queue.busy && !operation_is_calling_back())
        if (pthread_cond_timedwait(&queue.progress, &driver.lock, &deadline) != 0)
            return;
}
