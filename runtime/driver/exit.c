/* What the driver does when the process exits: it gives queued work a moment, writes out what
 * kernels have printed, and has the observers report.
 *
 * A signal handler may call exit() while its thread holds any lock, ours or the C library's. Then
 * each wait has a deadline, and the observers report on a thread that is kept for that.
 */
#include "runtime/driver/work/work.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>

enum { SECONDS_OF_GRACE = 2 };

static struct {
    bool exists;
    sem_t begin, done;
} reporter;

static void *report(void *unused)
{
    while (sem_wait(&reporter.begin) != 0)
        continue;
    NOTIFY(driver.options.observer, finish, driver.options.observer);
    sem_post(&reporter.done);
    return unused;
}

unsigned exit_prepare(void)
{
    pthread_t thread;
    if (!driver.options.observer)
        return 0;
    sem_init(&reporter.begin, 0, 0);
    sem_init(&reporter.done, 0, 0);
    reporter.exists = isolate_start_thread(&thread, report, NULL);
    if (reporter.exists)
        pthread_detach(thread);
    return reporter.exists;
}

static struct timespec end_of_grace(void)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += SECONDS_OF_GRACE;
    return deadline;
}

/* A handler runs with its signal blocked, and so does a thread that calls sigwait. */
static bool may_be_for_signal(void)
{
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    return !sigisemptyset(&blocked);
}

/* Observers make kernels slow, and their reports need the end of each. */
static void await_work(bool is_hurried)
{
    struct timespec deadline = end_of_grace();
    if (queue_shut_down(&deadline) || !driver.options.observer || is_hurried)
        return;
    fputs("ptxcc: note: the program has exited, and its kernels still run; waiting for them\n",
          stderr);
    queue_shut_down(NULL);
}

static void finish_observers(bool is_hurried)
{
    if (!is_hurried || !reporter.exists) {
        NOTIFY(driver.options.observer, finish, driver.options.observer);
        return;
    }
    struct timespec deadline = end_of_grace();
    sem_post(&reporter.begin);
    while (sem_timedwait(&reporter.done, &deadline) != 0 && errno == EINTR)
        continue;
}

void exit_finish(void)
{
    HOLD_DRIVER_LOCK;
    bool is_interrupted = lock_check_caller(), is_hurried = is_interrupted || may_be_for_signal();
    /* A callback that calls exit would wait for itself. */
    if (!is_interrupted && !operation_is_calling_back())
        await_work(is_hurried);

    unsigned left = queue_kernel_count();
    struct timespec deadline = end_of_grace();
    output_flush(is_hurried ? &deadline : NULL);
    if (left > 0)
        fprintf(stderr,
                "ptxcc: warning: the program exited with %u kernel%s still running or queued; "
                "cudaDeviceSynchronize() waits for kernels to end\n",
                left, left == 1 ? "" : "s");
    finish_observers(is_hurried);
}
