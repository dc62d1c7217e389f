/* The driver's lock, and the two callers that can never have it.
 *
 * A signal handler may call us on a thread that is already in a call, most often through exit() and
 * the program's destructors. A forked child has a copy of our state, but not the threads that were
 * changing it. Neither takes the lock, and check_driver gives both an error.
 */
#include "runtime/driver/driver.h"

#include <stdatomic.h>

static _Thread_local volatile unsigned depth; /* of this thread's calls */
static bool is_forked;

static bool may_lock(void)
{
    return depth == 1 && !is_forked;
}

bool lock_enter(void)
{
    depth++;
    bool locks = may_lock();
    if (locks)
        pthread_mutex_lock(&driver.lock);
    return locks;
}

void lock_leave(const bool *has_locked)
{
    implied_context = NULL;
    if (*has_locked)
        pthread_mutex_unlock(&driver.lock);
    depth--;
}

void lock_suspend(void)
{
    pthread_mutex_unlock(&driver.lock);
    depth--;
}

void lock_resume(void)
{
    depth++;
    pthread_mutex_lock(&driver.lock);
}

CUresult lock_check_caller(void)
{
    static atomic_bool has_complained;
    if (is_forked && !atomic_exchange(&has_complained, true))
        driver_complain("a process that was forked after CUDA had started cannot use it; fork "
                        "before the first CUDA call, or call exec");
    return is_forked   ? CUDA_ERROR_NOT_INITIALIZED
           : depth > 1 ? CUDA_ERROR_DEINITIALIZED
                       : CUDA_SUCCESS;
}

static void note_fork(void)
{
    is_forked = true;
}

void lock_watch_for_fork(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}
