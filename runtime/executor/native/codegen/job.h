/* What the executor and its code generator share: one piece of memory, which starts with this. The
 * module's text follows, with a NUL, and then room for the result. */
#ifndef RUNTIME_EXECUTOR_NATIVE_CODEGEN_JOB_H
#define RUNTIME_EXECUTOR_NATIVE_CODEGEN_JOB_H

#include <stdatomic.h>
#include <stdint.h>

#define JOB_CACHE_KIND "kernel"
#define JOB_LLVM_VARIABLE "PTXCC_LLVM"

enum job_state { JOB_RUNNING, JOB_DONE, JOB_FAILED, JOB_LACKS_LLVM, JOB_NOT_STARTED };

enum { JOB_MOST_SECONDS = 120 };

/* The result is an image that runs at any page, from its first byte; or else a message. */
struct job_header {
    _Atomic uint32_t state;
    uint64_t text_size, room, result_size;
};

static inline char *job_text(struct job_header *header)
{
    return (char *)(header + 1);
}

static inline char *job_result(struct job_header *header)
{
    return job_text(header) + header->text_size + 1;
}

#endif
