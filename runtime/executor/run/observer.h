/* Observers: the one way to watch a launch.
 *
 * When a device has an observer, the decoder puts an OBSERVE operation at the head of each basic
 * block. Without one there is no such operation, and so nothing to pay.
 */
#ifndef RUNTIME_EXECUTOR_RUN_OBSERVER_H
#define RUNTIME_EXECUTOR_RUN_OBSERVER_H

#include "runtime/executor/code.h"

/* Each host thread that works on a launch has a state of its own, zeroed at the start. */
struct observer {
    size_t state_size;

    /* The active lanes of `gang` are about to run `block`. */
    void (*enter)(void *state, const struct gang *gang, const struct basic_block *block);

    /* The thread is done. One thread at a time calls this. */
    void (*finish)(void *state, const struct launch *launch);
};

/* Adds to launch.counts. */
extern const struct observer instruction_counter;

#endif
