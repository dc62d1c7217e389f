/* The runtime works on its caller's threads, whose stack and locale are the caller's business. */
#ifndef SUPPORT_ISOLATE_H
#define SUPPORT_ISOLATE_H

/* Calls the function on this thread, in the C locale, with at least 1 MiB of stack to spare. */
void isolate_call(void (*function)(void *), void *argument);

/* Frees the stack that is kept for the next such call. */
void isolate_release(void);

#endif
