/* The files and processes of one run, none of which may outlive it, however it ends. */
#ifndef COMMANDS_PTXCC_SYSTEM_WORKSPACE_H
#define COMMANDS_PTXCC_SYSTEM_WORKSPACE_H

#include "support/diagnostics.h"
#include "support/words.h"

#include <pthread.h>
#include <sys/types.h>

/* Set the first four, and zero the rest. In a dry run, commands are shown and not run, every file
 * reads as empty, and nothing is written. */
struct workspace {
    struct arena *arena;
    struct diagnostics *diagnostics;
    bool is_verbose, is_dry_run;

    pthread_mutex_t lock; /* held while what follows changes, and for good once cleaning starts */
    char *folder;         /* made when it is first needed */
    ARRAY(pid_t) children;

    int held_file; /* a descriptor that a link in the folder leads through, if it is above 0 */
};

/* Runs `work` on a thread with a stack deep enough for a recursive compiler, and exits with the
 * status that it returns. Cleans up after that, and also after a signal or a crash. */
_Noreturn void workspace_run(struct workspace *workspace, int (*work)(void *), void *argument);

/* Cleans up, and replaces this process by the command. Exits with status 1 if it cannot. */
_Noreturn void workspace_execute(struct workspace *workspace, struct words command);

/* Returns the path of a temporary file. */
const char *workspace_path(struct workspace *workspace, const char *name);

/* These report their failures. What is read ends in two NULs; `size` may be NULL. */
char *workspace_read(struct workspace *workspace, const char *path, size_t *size);
bool workspace_write(struct workspace *workspace, const char *path, const void *bytes, size_t size);

/* Moves a finished temporary file to `destination` in one step, so that nobody ever sees a part of
 * it, unless file_replace would write in place. Returns false, with errno set, on failure. */
bool workspace_publish(struct workspace *workspace, const char *temporary, const char *destination);

#endif
