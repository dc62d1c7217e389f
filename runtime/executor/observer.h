/* Observers: the instrumentation interface, which is the only way to watch a device.
 *
 * An observer is given each kernel's code once it is decoded, and may put operations of its own in
 * it. What is not an operation reaches it through the functions below, any of which may be NULL.
 * Without an observer the code is untouched, so there is nothing to pay. The code, a grid, a worker
 * and a block each have an `observer_state` for it to use. */
#ifndef RUNTIME_EXECUTOR_OBSERVER_H
#define RUNTIME_EXECUTOR_OBSERVER_H

#include "runtime/executor/executor.h"

struct block;
struct code;
struct gang;
struct grid;
struct operation;
struct program_kernel;
struct submission;
struct thread;
struct worker;

/* The flag of a private allocation that is a parameter buffer. */
enum { ALLOCATION_OF_PARAMETERS = 1 };

/* What a client refused to do, because of the address. */
enum refusal { REFUSED_READ, REFUSED_WRITE, REFUSED_FILL, REFUSED_FREE };

/* A vector clock: a client's work happens after all work on each timeline up to that timeline's
 * time. The client only joins clocks, as streams wait for each other. The observer advances
 * them. */
enum { TIMELINES = 64 };

struct vector_clock {
    uint32_t times[TIMELINES];
};

static inline void vector_clock_join(struct vector_clock *into, const struct vector_clock *from)
{
    for (int i = 0; i < TIMELINES; i++)
        into->times[i] = from->times[i] > into->times[i] ? from->times[i] : into->times[i];
}

enum submission_kind { SUBMITTED_KERNEL, SUBMITTED_COPY, SUBMITTED_FILL, SUBMITTED_CALLBACK };

#define DEVICE_POINTER_REMEDY "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged"

/* A call of the API that has failed. */
struct failure {
    const char *error;   /* its name */
    const char *refusal; /* what the device would not do, and why; or NULL */
    bool is_launch;
    bool is_from_runtime; /* so it may repeat what the driver has just said */
};

struct observer {
    /* Red zones lie between variables and between allocations, and freed addresses are
     * quarantined. */
    bool wants_gaps;
    bool finds_races;

    /* While a gang is watched (see gang_watch), this is called before each of its operations, and
     * before the end of each basic block. An observer that has it is also given UNSET operations.
     */
    void (*before_operation)(const struct operation *operation, struct gang *gang);

    /* With this handler, an OBSERVE operation opens each instruction, and another follows each
     * write to a register. */
    void (*observe)(const struct operation *operation, struct gang *gang);

    /* The program's lock is held. */
    void (*prepare)(struct observer *observer, struct program_kernel *kernel, struct code *code);

    void (*begin_launch)(struct observer *observer, struct grid *grid);
    void (*end_launch)(struct grid *grid);
    void (*begin_worker)(struct worker *worker);
    void (*end_worker)(struct worker *worker);
    void (*still_running)(
        struct worker *worker); /* now and then, once a launch has run for seconds */
    void (*begin_block)(struct block *block);

    /* `is_for_all` unless it had a count of threads. */
    void (*barrier_opened)(struct block *block, uint32_t number, uint32_t warps, bool is_for_all);

    /* `lanes` leave a COLLECTIVE. They have synchronised with their members among those
     * `present`. */
    void (*lanes_synchronized)(struct gang *gang, const struct operation *operation, uint32_t warp,
                               uint32_t lanes, uint32_t present);
    void (*deadlocked)(struct block *block);

    /* The words of an asynchronous store have reached shared memory. The lanes in `waited` have
     * waited for them themselves, and the rest left that to an mbarrier. The warp is numbered in
     * its block. */
    void (*copy_landed)(struct block *block, const struct operation *store, uint32_t warp,
                        uint32_t lanes, uint32_t waited, const uint32_t *offsets);

    /* What a function of the executor's, such as malloc, does for a thread that has called it. */
    void (*call_wrote)(const struct thread *thread, uint64_t address, size_t size);
    void (*call_prints)(const struct thread *thread, uint64_t address, size_t size);
    void (*call_allocated)(const struct thread *thread, uint64_t address, size_t size);
    void (*call_frees)(const struct thread *thread, uint64_t address);
    void (*call_refused)(const struct thread *thread, const char *message); /* so we say nothing */

    /* A thread has queued work in a stream of its grid. The result stands for that work: it becomes
     * the `observer_state` of a child's launch_origin. It may be passed here again, as the previous
     * work in the stream, or as the event record that a wait is for. Either may be NULL. */
    void *(*queued)(const struct thread *thread, void *before, void *awaited, bool is_tail);

    /* A grid's children have ended. `state` is what was given to children_set_observer_state. */
    void (*end_children)(void *state);

    /* All but the kernels' heap. */
    void (*allocated)(struct observer *observer, const struct allocation *allocation);
    void (*freed)(struct observer *observer, uint64_t address);

    /* The device's client calls the rest. `from` is 0 for a fill, and `by` may be NULL. */
    void (*written)(struct observer *observer, struct submission *by, uint64_t to, uint64_t from,
                    size_t size);
    void (*refused)(struct observer *observer, enum refusal refusal, uint64_t address, size_t size);
    /* `failure` is NULL when the thread has asked for its last error. */
    void (*failed)(struct observer *observer, const struct failure *failure);

    /* Work is queued after all that `clock` holds, and is added to it. `may_overlap` says that
     * other work might run beside it. Each submission is begun and ended once. */
    struct submission *(*submitted)(struct observer *observer, enum submission_kind kind,
                                    struct vector_clock *clock, bool may_overlap);
    void (*begin_submission)(struct submission *submission);
    void (*end_submission)(struct submission *submission);
    /* The host has waited for that work. */
    void (*waited)(struct observer *observer, const struct vector_clock *clock);

    /* Whether queued work should end before the host goes on, so that the host can be watched. */
    bool (*watches_host)(struct observer *observer);

    /* The host has had a SIGSEGV, which will probably end it. Returns true if it has reported that
     * `address` is the device's. The context is the signal handler's. */
    bool (*host_faulted)(struct observer *observer, uint64_t address, bool is_on_device,
                         void *context);

    void (*finish)(struct observer *observer);
};

/* Calls one of an observer's functions, if there is an observer and it has that function. */
#define NOTIFY(observer, event, ...)                                                               \
    do {                                                                                           \
        if ((observer) && (observer)->event)                                                       \
            (observer)->event(__VA_ARGS__);                                                        \
    } while (0)

#endif
