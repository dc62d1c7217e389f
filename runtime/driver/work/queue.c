/* Runs the operations that streams hold.
 *
 * Each stream is a queue, and its first operation is ready unless it waits for a position in
 * another. Two kinds of thread run ready operations:
 *
 * - A host thread that waits for a position runs the operations before it. So the commonest
 *   pattern, a launch and then a wait, costs no switch between threads.
 * - Helpers run what nobody waits for. A helper that is woken first sleeps briefly, to give the
 * thread that queued the work the chance to come back for it. Whenever work is ready and left over,
 * one more helper is woken, so that a blocked callback or a spinning kernel holds up no other
 * stream.
 */
#include "runtime/driver/work/work.h"

#include <stdatomic.h>
#include <string.h>

enum {
    NAP_NANOSECONDS = 200 * 1000,
    MAX_TASKS_PER_STREAM = 2048, /* a GPU's queue is finite too, and a wait must drain it */
};

/* In slices of a millisecond: see queue_settle. */
enum { SLICE_NANOSECONDS = 1000 * 1000, MOST_PATIENCE = 8000, LEAST_PATIENCE = 100 };

struct task {
    struct stream_operation operation;
    struct submission *submission; /* or NULL */
    uint64_t ticket;
    struct task *next;
    _Alignas(max_align_t) char payload[];
};

static struct {
    CUstream busy;
    uint64_t last_ticket;
    unsigned operations_running, kernels_running;
    atomic_uint kernel_count;
    bool are_kernels_stuck; /* all that run */
    bool is_shutting_down;
    pthread_cond_t progress; /* an operation has ended */
    uint64_t ended_count;
    unsigned sleeping_waiters, working_waiters; /* host threads that cannot go on */

    struct arena arena;
    ARRAY(pthread_t) helpers;
    bool helpers_must_end;
    unsigned sleeping_helpers;
    bool a_helper_is_coming;
    pthread_cond_t call_for_help;

    unsigned settling_threads, callbacks_running, patience;
    bool is_unsettled; /* queue_settle has given up on the work that is queued */
} queue = {.patience = MOST_PATIENCE,
           .progress = PTHREAD_COND_INITIALIZER,
           .call_for_help = PTHREAD_COND_INITIALIZER};

CUstream queue_busy_streams(void)
{
    return queue.busy;
}

struct submission *queue_submission(CUstream stream)
{
    return stream->first->submission;
}

struct stream_position queue_end(CUstream stream)
{
    return stream->first ? (struct stream_position){stream, stream->last->ticket}
                         : (struct stream_position){0};
}

bool queue_has_reached(struct stream_position position)
{
    return !position.stream || !position.stream->first ||
           position.stream->first->ticket > position.ticket;
}

static bool waits_for_another(CUstream stream)
{
    const struct stream_operation *first = &stream->first->operation;
    return first->kind == OPERATION_WAIT && !queue_has_reached(first->wait);
}

static bool runs_kernels(const struct task *task)
{
    return task->operation.kind == OPERATION_KERNEL || task->operation.kind == OPERATION_BRANCH;
}

/* One job means that kernels take turns, so that a run can be repeated exactly. */
static bool may_start_kernel(void)
{
    return driver.options.jobs != 1 || !queue.kernels_running || queue.are_kernels_stuck;
}

static bool is_ready(CUstream stream)
{
    return !stream->is_running && !waits_for_another(stream) &&
           (may_start_kernel() || !runs_kernels(stream->first));
}

static CUstream oldest_ready(void)
{
    return ready_list_oldest_ready(may_start_kernel());
}

static void enter_first(CUstream stream)
{
    const struct task *task = stream->first;
    ready_list_enter(stream, task->ticket, runs_kernels(task),
                     waits_for_another(stream) ? task->operation.wait.ticket : 0);
}

static void leave_busy(CUstream stream)
{
    *(stream->previous_busy ? &stream->previous_busy->next_busy : &queue.busy) = stream->next_busy;
    if (stream->next_busy)
        stream->next_busy->previous_busy = stream->previous_busy;
}

static void remove_first(CUstream stream)
{
    struct task *task = stream->first;
    stream->first = task->next;
    stream->task_count--;
    queue.kernel_count -= runs_kernels(task);
    free(task);
    ready_list_finish(stream);
    if (stream->first) {
        enter_first(stream);
        return;
    }
    leave_busy(stream);
    queue.is_unsettled &= queue.busy != NULL;
    if (!stream->object.is_live)
        object_retire(&stream->object); /* it was destroyed with work left to do */
}

static void perform_first(void *stream)
{
    const struct task *task = ((CUstream)stream)->first;
    if (task->submission)
        driver.options.observer->begin_submission(task->submission);
    /* Once main has returned, a callback's data may be gone. */
    if (!queue.is_shutting_down || task->operation.kind != OPERATION_CALL)
        operation_perform(&task->operation, (struct stream_position){stream, task->ticket});
    if (task->submission)
        driver.options.observer->end_submission(task->submission);
}

static void run_first(CUstream stream)
{
    const struct task *task = stream->first;
    bool is_kernel = runs_kernels(task), is_call = task->operation.kind == OPERATION_CALL;
    stream->is_running = true;
    ready_list_start(stream);
    queue.operations_running++;
    queue.kernels_running += is_kernel;
    queue.callbacks_running += is_call;
    queue.are_kernels_stuck = false;
    queue_wake();

    isolate_call(perform_first, stream);
    device_note_change(driver.device);
    queue.operations_running--;
    queue.kernels_running -= is_kernel;
    queue.callbacks_running -= is_call;
    stream->is_running = false;
    remove_first(stream);
    queue.ended_count++;
    queue.sleeping_waiters = 0; /* each may now go on, though it has yet to wake */
    pthread_cond_broadcast(&queue.progress);
}

/* For a thread of the host. Returns false at the deadline, which may be NULL. */
static bool await_progress(const struct timespec *deadline)
{
    uint64_t ended_count = queue.ended_count;
    queue.sleeping_waiters++;
    device_note_change(driver.device);
    int error = deadline ? pthread_cond_timedwait(&queue.progress, &driver.lock, deadline)
                         : pthread_cond_wait(&queue.progress, &driver.lock);
    queue.sleeping_waiters -= queue.ended_count == ended_count;
    return !error;
}

static void *help(void *unused)
{
    HOLD_DRIVER_LOCK;
    while (!queue.helpers_must_end) {
        if (!queue.settling_threads) {
            pthread_mutex_unlock(&driver.lock);
            nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
            pthread_mutex_lock(&driver.lock);
        }
        queue.a_helper_is_coming = false;

        for (CUstream stream; (stream = oldest_ready());)
            run_first(stream);

        queue.sleeping_helpers++;
        if (!queue.helpers_must_end)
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
    if (queue.sleeping_helpers) {
        pthread_cond_signal(&queue.call_for_help);
    } else if (isolate_start_thread(&helper, help, NULL)) {
        ARRAY_PUSH(&queue.arena, &queue.helpers, helper);
    } else {
        return; /* the work is still done when someone waits for it */
    }
    queue.a_helper_is_coming = true;
}

void queue_wait_for(struct stream_position position)
{
    while (!queue_has_reached(position)) {
        /* A wait is always for an older operation, so this chain ends. */
        CUstream needed = position.stream;
        while (waits_for_another(needed))
            needed = needed->first->operation.wait.stream;
        if (is_ready(needed)) {
            queue.working_waiters++;
            run_first(needed);
            queue.working_waiters--;
        } else {
            queue_wake();
            await_progress(NULL);
        }
    }
    queue_wake();
}

void queue_wait_for_context(CUcontext context)
{
    uint64_t last_wanted = queue.last_ticket;
    for (CUstream stream;
         (stream = ready_list_oldest_of(context)) && stream->first->ticket <= last_wanted;)
        queue_wait_for((struct stream_position){stream, stream->first->ticket});
}

CUresult queue_add(CUstream stream, const struct stream_operation *operation)
{
    struct task *task = malloc(sizeof *task + operation->payload_size);
    if (!task)
        return CUDA_ERROR_OUT_OF_MEMORY;
    *task = (struct task){.operation = *operation,
                          .submission = order_submit(stream, operation->kind),
                          .ticket = ++queue.last_ticket};
    if (operation->payload)
        task->operation.payload =
            memcpy(task->payload, operation->payload, operation->payload_size);

    if (stream->first) {
        stream->last->next = task;
        leave_busy(stream);
    } else {
        stream->first = task;
        enter_first(stream);
    }
    stream->previous_busy = NULL;
    stream->next_busy = queue.busy;
    if (queue.busy)
        queue.busy->previous_busy = stream;
    queue.busy = stream;
    stream->last = task;
    stream->task_count++;
    queue.kernel_count += runs_kernels(task);
    return CUDA_SUCCESS;
}

void queue_wait_for_room(CUstream stream)
{
    if (stream->task_count > MAX_TASKS_PER_STREAM)
        queue_wait_for((struct stream_position){stream, stream->first->ticket});
}

static void await_slice(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += SLICE_NANOSECONDS;
    deadline.tv_sec += deadline.tv_nsec / 1000000000;
    deadline.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&queue.progress, &driver.lock, &deadline);
}

/* Helpers do the work, since this thread may have to go on before it can end: a kernel may poll a
 * flag that the host is about to set, or a callback wait for a lock. Most such kernels are seen to
 * be stuck. For the rest there is a limit, which halves each time that it is reached. */
void queue_settle(void)
{
    queue.settling_threads++;
    for (unsigned slices = 0; queue.busy && !queue.is_unsettled; slices++) {
        uint64_t ended_count = queue.ended_count;
        queue_wake();
        await_slice();
        if (queue.ended_count != ended_count)
            slices = 0;
        queue.is_unsettled = (queue.kernels_running && queue.are_kernels_stuck) ||
                             slices >= (queue.callbacks_running ? LEAST_PATIENCE : queue.patience);
        if (slices >= queue.patience && queue.patience / 2 >= LEAST_PATIENCE)
            queue.patience /= 2;
    }
    queue.is_unsettled &= queue.busy != NULL;
    queue.settling_threads--;
}

/* Any thread that is neither ours nor waiting for us might yet call the driver. */
bool queue_is_idle(unsigned stuck_launches, unsigned other_threads)
{
    if (queue.kernels_running != stuck_launches)
        return false;
    queue.are_kernels_stuck = true;
    queue_wake();
    unsigned waiters = queue.sleeping_waiters + queue.working_waiters;
    return queue.operations_running == stuck_launches && !oldest_ready() && waiters > 0 &&
           process_thread_count() == waiters + queue.helpers.count + other_threads;
}

bool queue_shut_down(const struct timespec *deadline)
{
    queue.is_shutting_down = true;
    while (queue.busy && await_progress(deadline))
        continue;
    return !queue.busy;
}

unsigned queue_kernel_count(void)
{
    return queue.kernel_count;
}

void queue_end_helpers(void)
{
    queue.helpers_must_end = true;
    pthread_cond_broadcast(&queue.call_for_help);
    pthread_mutex_unlock(&driver.lock);
    while (queue.helpers.count > 0)
        pthread_join(ARRAY_POP(&queue.helpers), NULL);
    pthread_mutex_lock(&driver.lock);
    arena_release(&queue.arena);
    ready_list_release();
}
