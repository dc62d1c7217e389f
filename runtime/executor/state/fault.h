/* What a launch says to its user: faults, deadlocks and progress. */
#ifndef RUNTIME_EXECUTOR_STATE_FAULT_H
#define RUNTIME_EXECUTOR_STATE_FAULT_H

#include "runtime/executor/state/grid.h"

#define IN_PARENT_WINDOW "in the shared or local memory of the kernel that launched this one"

void thread_index(struct thread thread, u32 index[3]);
void block_index(struct thread thread, u32 index[3]);

/* Ends the launch with `status`, and unless it had already failed, says why. */
_Noreturn void fault_raise(struct thread thread, const struct operation *operation,
                           enum executor_status status, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
_Noreturn void fault_access(struct thread thread, const struct operation *operation, u64 address);
_Noreturn void fault_silently(struct worker *worker, enum executor_status status);

/* Says why a call of the device runtime fails, the first time that one does at this instruction. */
void fault_report_refusal(struct thread thread, const struct operation *operation,
                          const char *message);

void waits_add_block(struct waits *waits, struct block *block);
void waits_merge(struct waits *into, const struct waits *from);

/* `block` is the caller's own, and `waits` may be of any worker's. */
_Noreturn void fault_deadlock(struct block *block, const struct waits *waits);
void fault_warn_endless_wait(struct grid *grid, const struct waits *waits);
void fault_warn_waiting_for_children(struct grid *grid, const struct waits *waits);

void progress_show(struct grid *grid, u64 now);
void progress_hide(struct grid *grid);

#endif
