/* The runtime works on its caller's threads, whose stack, locale and floating-point
 * environment are the caller's business. */
#ifndef SUPPORT_ISOLATE_H
#define SUPPORT_ISOLATE_H

#include <pthread.h>
#include <stdbool.h>

/* Calls the function on this thread, in the C locale, with the default rounding and no traps, and
 * with at least 1 MiB of stack to spare. No exception's flag is left raised. */
void isolate_call(void (*function)(void *), void *argument);

/* Every thread of the runtime's own starts here. It takes none of the program's signals. */
bool isolate_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* Frees the stack that is kept for the next such call. */
void isolate_release(void);

#endif
