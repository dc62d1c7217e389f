/* Other programs: the host compiler, the archiver, ptxas. */
#ifndef COMMANDS_PTXCC_SYSTEM_PROCESS_H
#define COMMANDS_PTXCC_SYSTEM_PROCESS_H

#include "commands/ptxcc/system/workspace.h"

struct process {
    struct words command;
    const char *input_path, *output_path, *error_path; /* NULL to share ours */
    struct words settings; /* of its environment: NAME=VALUE, or NAME to unset it */
    pid_t id;              /* 0 if it is not running */
};

void process_start(struct workspace *workspace, struct process *process);

/* Waits, and returns whether it started and succeeded. A program explains its own failure; we
 * report only that it could not start, or was killed. */
bool process_finish(struct workspace *workspace, struct process *process);

bool process_run(struct workspace *workspace, struct words command);

/* Returns the file that a command of this name would run, with links followed, or NULL. */
const char *process_find(struct arena *arena, const char *name);

/* Prints "#$ ", the prefix and the command, quoted so that it can be pasted into a shell. */
void process_show(const char *prefix, const struct words *command);

#endif
