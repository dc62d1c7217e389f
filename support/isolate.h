/* Our libraries run on their caller's threads, which may have any stack size, locale and
 * floating-point environment. These functions make our code independent of all three. */
#ifndef SUPPORT_ISOLATE_H
#define SUPPORT_ISOLATE_H

#include <pthread.h>
#include <stdbool.h>

/* Calls the function on this thread, in the C locale, with the default rounding and no traps, and
 * with at least 1 MiB of free stack. No floating-point exception flag is left raised. */
void isolate_call(void (*function)(void *), void *argument);

/* Every thread of the runtime's own starts here. It takes none of the program's signals. */
bool isolate_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* Calls the function, isolated likewise, on a new thread with a stack of this size, and waits for
 * it. Returns false if there can be no such thread. */
bool isolate_call_on_stack(size_t size, void (*function)(void *), void *argument);

/* Frees the stack that is kept for the next such call. */
void isolate_release(void);

#endif
