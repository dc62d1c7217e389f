/* Turns a module's text into machine code: from the user's cache, or by LLVM.
 *
 * LLVM runs in a process of its own. So it cannot clash with another LLVM that the program has
 * loaded, crash the program, or delay its exit; and its memory is given back when it is done.
 */
#ifndef RUNTIME_EXECUTOR_NATIVE_CODEGEN_CODEGEN_H
#define RUNTIME_EXECUTOR_NATIVE_CODEGEN_CODEGEN_H

#include "runtime/executor/native/codegen/job.h"
#include "support/arena.h"

#include <pthread.h>
#include <stdbool.h>

/* Executable memory, or none. */
struct code_image {
    void *start;
    size_t size;
};

struct job {
    struct job_header *header;
    size_t size;
    uint64_t start_time;
    struct job *next;
};

/* A device's jobs. */
struct codegen {
    pthread_mutex_t lock;
    struct job *jobs;
    const char *_Atomic why_unavailable; /* why no job can succeed, or NULL */
};

/* Prefixes a module's text with a hash of the code generator, so that the whole is a key for the
 * cache. */
char *codegen_sign(struct arena *arena, const char *module, size_t *size);

struct code_image codegen_look_up(struct codegen *codegen, const char *text, size_t size);

/* Whether a job is running. We run one at a time, to save memory and processors. */
bool codegen_is_busy(struct codegen *codegen);

/* Returns false, and sets `why_unavailable`, if it cannot. */
bool codegen_start(struct codegen *codegen, struct job *job, const char *text, size_t size);

bool codegen_has_ended(const struct job *job);
void codegen_wait(const struct job *job);

/* Disposes of a job that has ended. If it yields no image, `reason` says why. */
struct code_image codegen_collect(struct codegen *codegen, struct job *job, struct arena *arena,
                                  const char **reason);
void codegen_abandon(struct codegen *codegen, struct job *job);

void image_release(struct code_image image);

/* spawn.c: starts the code generator on a job's file, which `header` is a mapping of. */
bool codegen_spawn(int job_file, struct job_header *header);
uint64_t codegen_identity(void);

#endif
