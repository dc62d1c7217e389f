/* The Driver API, over the executor: what all its files share.
 *
 *     library.c, device.c, context.c   start-up, the one device, and contexts
 *     limits.c, objects.c              what a context may be set to; what handles point to
 *     sharing.c, unloading.c           other copies of the runtime; the end of this one
 *     lock.c, output.c, exit.c         signals and forks; what kernels print; the process's end
 *     failures.c, faults.c             calls that fail; host code that follows a device pointer
 *     code/                            from a PTX image to a launch
 *     memory/                          allocations, pools, copies, arrays and textures
 *     work/                            streams and events, and the threads that run them
 *     graphs/                          work that is recorded once and launched many times
 *     extras/                          what libcuda.so.1 has and the static runtime lacks
 *
 * One lock guards everything. Each API function takes it on entry, and it is let go only to wait,
 * or while a kernel, a copy or a callback runs. Internal functions expect it held.
 *
 * A caller's stack may be as small as 32 KiB, and its locale anything, so whatever reads, decodes
 * or runs code goes through isolate_call.
 *
 * Checks return CUDA_SUCCESS, which is 0, or an error, and are chained with GNU C's `a ?: b`, which
 * yields the first error and evaluates nothing after it.
 */
#ifndef RUNTIME_DRIVER_DRIVER_H
#define RUNTIME_DRIVER_DRIVER_H

#include "runtime/executor/observer.h"
#include "runtime/include/cuda.h"
#include "runtime/loader/loader.h"
#include "support/array.h"
#include "support/isolate.h"
#include "support/table.h"

#include <pthread.h>

struct driver_state {
    pthread_mutex_t lock;
    struct device *device; /* NULL before cuInit */
    struct device_options options;
    bool launches_block;   /* CUDA_LAUNCH_BLOCKING */
    unsigned idle_threads; /* of ours, which neither run work nor help the device */
};
extern struct driver_state driver;

/* Holds the lock until the enclosing block is left. */
#define HOLD_DRIVER_LOCK                                                                           \
    const bool has_locked __attribute__((cleanup(lock_leave), unused)) = lock_enter()

/* A thread with no context may still use a stream or an event. Until that call returns, the
 * handle's context stands as the current one. See check_handle. */
extern _Thread_local CUcontext implied_context;

static inline CUresult require_else(bool condition, CUresult error)
{
    return condition ? CUDA_SUCCESS : error;
}

static inline CUresult require(bool condition)
{
    return require_else(condition, CUDA_ERROR_INVALID_VALUE);
}

/* Gives the caller a result, through a pointer that must not be null. Yields a CUresult. */
#define ANSWER(pointer, value)                                                                     \
    ((pointer) ? (*(pointer) = (value), CUDA_SUCCESS) : CUDA_ERROR_INVALID_VALUE)

/* Tells the checkers, if there are any, of something that the host did. */
#define TELL_OBSERVER(event, ...)                                                                  \
    NOTIFY(driver.options.observer, event, driver.options.observer, __VA_ARGS__)

/* ---- library.c ---- */

/* Fails before cuInit, inside a stream's callback, and as lock_check_caller does. */
CUresult check_driver(void);

/* Writes "ptxcc: error: ..." on standard error. */
void driver_complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Says that the executor does not support `what`, and returns the error for that. */
CUresult driver_refuse(const char *what);

/* A kernel is being looked up, so main has probably begun. */
void driver_watch_for_exit(void);

/* ---- failures.c and faults.c ---- */

/* Tells the checkers what the device will not do. Without `refusal`, that is a launch. */
void driver_note_refusal(CUresult error, const char *refusal);

void faults_begin(void);
void faults_end(void);

/* ---- sharing.c and unloading.c ---- */

/* Ends the process if this copy cannot even take its lock there. */
void driver_refuse_static_host(void);

/* Fails, and says why, unless this copy may be the process's device. */
CUresult driver_claim_process(void);

/* Returns NULL for a name that libcuda.so.1 does not export. */
void *driver_export(const char *name);

/* Takes the lock itself. */
void driver_unload(void);

/* ---- lock.c ---- */

bool lock_enter(void);
void lock_leave(const bool *has_locked);

/* Around a callback, whose calls are not from a signal handler. */
void lock_suspend(void);
void lock_resume(void);

/* Fails in a forked child, and in a signal handler that has interrupted a call. */
CUresult lock_check_caller(void);
void lock_watch_for_fork(void);

/* ---- output.c. These have a lock of their own. ---- */

void output_hold(const char *text, size_t size);

/* Passes on what kernels have printed, unless it cannot begin by the deadline, which may be NULL.
 */
void output_flush(const struct timespec *deadline);

/* ---- exit.c ---- */

/* Returns how many threads it has started. */
unsigned exit_prepare(void);
void exit_finish(void);

/* ---- objects.c ---- */

enum object_kind {
    OBJECT_CONTEXT,
    OBJECT_MODULE,
    OBJECT_LIBRARY,
    OBJECT_KERNEL,
    OBJECT_FUNCTION,
    OBJECT_LINK,
    OBJECT_BUFFER,
    OBJECT_POOL,
    OBJECT_PHYSICAL,
    OBJECT_ARRAY,
    OBJECT_STREAM,
    OBJECT_EVENT,
    OBJECT_GRAPH,
    OBJECT_NODE,
    OBJECT_EXECUTABLE,
    OBJECT_KIND_COUNT
};

/* The first member of everything that a handle points to. */
struct driver_object {
    enum object_kind kind;
    bool is_live;
    uint32_t number; /* for object_numbered */
    uint64_t serial; /* tells it from earlier objects at the same address */
    CUcontext owner; /* destroyed with this context; may be NULL */
    struct driver_object *next_spare;
    struct driver_object *older,
        *newer; /* a circular list of a context and the objects that were made in it */
};

/* Returns a zeroed object. All objects of one kind have one size. */
void *object_create(enum object_kind kind, size_t size, CUcontext owner);

/* Ends its life. Its memory stays readable, and is used again for an object of the same kind. */
void object_retire(struct driver_object *object);

/* Returns the oldest live object that the context owns and that this has not returned, or NULL. */
struct driver_object *object_take_owned(CUcontext context);

/* This accepts any pointer at all. */
bool object_is(const void *handle, enum object_kind kind);

/* The handle is NULL, or was once an object's. */
bool object_survives(const void *handle, uint64_t serial);

/* Returns the object, live or not, or NULL past the last. */
void *object_numbered(uint32_t number);

/* Frees the memory of them all. */
void objects_release(void);

/* ---- device.c ---- */

enum {
    PITCH_ALIGNMENT = 32,
    MAX_PITCH = INT32_MAX,
    MAX_LINEAR_TEXELS = 1 << 28,
    GREATEST_PRIORITY = -5
};

CUresult check_device(CUdevice device);
int device_attribute(CUdevice_attribute which);

/* ---- context.c ---- */

struct CUctx_st {
    struct driver_object object;
    bool is_active;
    bool is_ending; /* it is inactive, but its work is still being waited for */
    uint64_t id;    /* new each time that it becomes active */
    unsigned flags;
    CUstream legacy_stream;
    struct vector_clock blocking_work, all_work; /* see work/order.c */
    bool has_non_blocking_stream;                /* or has had one */
    struct arena arena;
    struct pointer_table streams_by_thread; /* each thread's default stream */
    size_t limits[CU_LIMIT_PERSISTING_L2_CACHE_SIZE + 1];
    CUfunc_cache cache_preference;

    /* A fault is sticky: it cancels all later work. The host learns of it at its next
     * synchronisation or query, and from then on every call fails with it. */
    CUresult fault;
    bool fault_is_known;
};

/* Fails unless the thread has a context that can take work. */
CUresult check_context(void);

/* The same, for a call that takes a handle. */
CUresult check_handle(const void *handle, enum object_kind kind);

/* Valid once one of those has passed. */
CUcontext context_current(void);

/* The host has waited for the device, or asked about it: prints its output, and returns its fault.
 */
CUresult context_observe(CUcontext context);

/* Waits for all its streams, and observes it. */
CUresult context_finish(CUcontext context);

/* ---- limits.c ---- */

CUresult context_get_limit(CUcontext context, CUlimit limit, size_t *value);

#endif
