/* The private state of a device. */
#ifndef RUNTIME_EXECUTOR_DEVICE_H
#define RUNTIME_EXECUTOR_DEVICE_H

#include "runtime/executor/code.h"
#include "runtime/executor/memory/memory.h"
#include "runtime/executor/observer.h"
#include "runtime/executor/pool.h"

#include <stdatomic.h>

struct device {
    struct device_options options;    /* with the defaults filled in */
    const struct vector_set *vectors; /* the widest that it may use */
    struct tier *tier;                /* or NULL */
    struct observer *observer;        /* or NULL */
    struct global_memory memory;
    struct pool pool;
    atomic_size_t stack_size;
    atomic_uint launch_count;

    /* See run/deadlock.c. */
    pthread_mutex_t workers_lock;
    struct worker *workers;
    _Atomic u64 epoch;

    pthread_mutex_t texture_lock;
    struct arena texture_arena;
    ARRAY(struct texture) textures; /* by handle, less one; the address of a free entry is 0 */
    ARRAY(u32) free_textures;
};

/* Returns false if the handle is not a texture's. */
bool device_find_texture(struct device *device, u64 handle, struct texture *found);

#endif
