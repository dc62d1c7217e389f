/* A pool of host threads that help with launches.
 *
 * The thread that launches a kernel works on it too, and wakes the pool only if the launch lasts
 * long enough. So a small launch wakes nobody, and every launch makes progress even if the pool is
 * busy with another. */
#ifndef RUNTIME_EXECUTOR_POOL_H
#define RUNTIME_EXECUTOR_POOL_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

struct task {
    void (*work)(struct task *task); /* returns when there is nothing left to start */
    struct task *next;
    atomic_uint helpers;
};

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t has_task, helper_left;
    struct task *_Atomic tasks;
    pthread_t *threads;
    uint32_t size, started;
    bool is_closing;
};

void pool_open(struct pool *pool, uint32_t size);
void pool_close(struct pool *pool);

uint32_t pool_thread_count(struct pool *pool);

void pool_offer(struct pool *pool, struct task *task);

/* Takes the offer back, and waits for the helpers that accepted it. */
void pool_finish(struct pool *pool, struct task *task);

/* A steady clock, in nanoseconds. */
uint64_t pool_time(void);

#endif
