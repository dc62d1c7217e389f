/* Threads start at the first offer. Going to sleep and waking up cost more than many launches
 * last, so a thread that must wait polls for a moment first. */
#include "runtime/executor/pool.h"

#include "support/isolate.h"

#include <sched.h>
#include <stdlib.h>
#include <time.h>

enum { POLLING_NANOSECONDS = 50000 };

uint64_t pool_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void pool_open(struct pool *pool, uint32_t size)
{
    *pool = (struct pool){.lock = PTHREAD_MUTEX_INITIALIZER,
                          .has_task = PTHREAD_COND_INITIALIZER,
                          .helper_left = PTHREAD_COND_INITIALIZER,
                          .threads = calloc(size + 1, sizeof(pthread_t))};
    pool->size = pool->threads ? size : 0;
}

void pool_close(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->has_task);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
    free(pool->threads);
}

static void withdraw(struct pool *pool, const struct task *task)
{
    if (pool->tasks == task)
        pool->tasks = task->next;
    for (struct task *other = pool->tasks; other; other = other->next) {
        if (other->next == task)
            other->next = task->next;
    }
}

static void work_on(void *task)
{
    ((struct task *)task)->work(task);
}

static void *serve(void *argument)
{
    struct pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        struct task *task = pool->tasks;
        if (!task) {
            pthread_cond_wait(&pool->has_task, &pool->lock);
            continue;
        }
        task->helpers++;
        pthread_mutex_unlock(&pool->lock);
        isolate_call(work_on, task);

        pthread_mutex_lock(&pool->lock);
        withdraw(pool, task);
        task->helpers--;
        pthread_cond_broadcast(&pool->helper_left);
        pthread_mutex_unlock(&pool->lock);

        for (uint64_t end = pool_time() + POLLING_NANOSECONDS; !pool->tasks && pool_time() < end;)
            sched_yield();
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* If the system refuses a thread, we go on with fewer. */
static void start_threads(struct pool *pool)
{
    while (pool->started < pool->size &&
           isolate_start_thread(&pool->threads[pool->started], serve, pool))
        pool->started++;
    pool->size = pool->started;
}

uint32_t pool_thread_count(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    uint32_t count = pool->started;
    pthread_mutex_unlock(&pool->lock);
    return count;
}

void pool_offer(struct pool *pool, struct task *task)
{
    pthread_mutex_lock(&pool->lock);
    if (pool->started < pool->size)
        start_threads(pool);
    task->next = pool->tasks;
    pool->tasks = task;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->has_task);
}

void pool_finish(struct pool *pool, struct task *task)
{
    for (uint64_t end = pool_time() + POLLING_NANOSECONDS; task->helpers && pool_time() < end;)
        sched_yield();
    pthread_mutex_lock(&pool->lock);
    withdraw(pool, task);
    while (task->helpers > 0)
        pthread_cond_wait(&pool->helper_left, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
