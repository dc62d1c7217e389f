/* Writes a flow as a module in LLVM's assembly language. Its function is a `machine_code`. */
#ifndef RUNTIME_EXECUTOR_NATIVE_WRITE_WRITE_H
#define RUNTIME_EXECUTOR_NATIVE_WRITE_WRITE_H

#include "runtime/executor/native/flow/flow.h"

/* The text is the same in every run of a program. Returns NULL if it would be too long. */
char *write_kernel(struct flow *flow, const struct global_memory *memory, struct arena *arena,
                   size_t *size);

/* Whether the interpreter must fill a block's registers before compiled code runs it. */
bool write_needs_block_setup(const struct flow *flow);

/* Whether an access may reach shared memory as well as global. */
bool write_aliases_anything(const struct flow_op *op);

#endif
