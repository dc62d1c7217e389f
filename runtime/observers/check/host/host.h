/* The program's host code, and its calls of the API.
 *
 *     callers.c    where a call was made
 *     crash.c      host code that faults
 *     failures.c   calls that fail, and launches that are refused
 *     results.c    whether the program looks at what a call returns
 */
#ifndef RUNTIME_OBSERVERS_CHECK_HOST_H
#define RUNTIME_OBSERVERS_CHECK_HOST_H

#include "runtime/observers/session.h"

#include <sys/types.h>

/* How a host function was called: return addresses, innermost first. */
enum { CALLER_DEPTH = 24 };

struct caller {
    void *frames[CALLER_DEPTH];
    int count;
};

/* An address in the terms of the file that holds it. The path is NULL if there is none. */
struct code_address {
    const char *path;
    uintptr_t offset;
};

/* The output of one of binutils' programs, which come with the host compiler. */
struct tool {
    FILE *output; /* NULL if it cannot be run */
    pid_t process;
};

/* ---- callers.c. All but the first two expect the session's lock to be held. ---- */

void caller_record(struct caller *caller);
void caller_record_fault(struct caller *caller, const void *signal_context);

/* Finds the program's own call. Without a line, `function` may yet be set; else it is NULL. */
struct location caller_locate(struct session *session, const struct caller *caller,
                              const char **function);

/* Returns the outermost frame that is of a function of the Runtime API, and its name; or -1. */
int caller_find_api(struct session *session, const struct caller *caller, const char **name);

struct code_address caller_code(struct arena *arena, const void *address);
struct tool tool_start(char *const *arguments);
void tool_finish(struct tool tool);

/* ---- crash.c ---- */

/* The observer's `host_faulted`. */
bool crash_note(struct observer *observer, u64 address, bool is_on_device, void *context);

/* Calls a function from a signal handler, with the session's lock. That may be this thread's own,
 * if the fault is ours, so after some seconds it gives up and returns false. */
bool crash_call_locked(struct session *session, time_t seconds, void (*function)(void *),
                       void *argument);

/* ---- results.c ---- */

enum result_use { RESULT_DROPPED, RESULT_USED, RESULT_UNKNOWN };

/* Whether the program uses the value that the function of one frame returns. */
enum result_use result_find_use(const struct caller *caller, int frame);

/* ---- failures.c ---- */

struct failures ARRAY_OF(struct failed_call *);

/* The observer's event. */
void failures_note(struct observer *observer, const struct failure *failure);

/* The call that this thread is in has had a finding, and needs no other for its error. */
void failures_note_explained(void);

/* The program is ending. The session's lock is held. */
void failures_report(struct session *session);

#endif
