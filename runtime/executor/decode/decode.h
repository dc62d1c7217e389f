/* The decoder: turns a kernel, and the functions that it may call, into code (see code.h). */
#ifndef RUNTIME_EXECUTOR_DECODE_DECODE_H
#define RUNTIME_EXECUTOR_DECODE_DECODE_H

#include "runtime/executor/program.h"

/* Sets kernel->code, or says on the device's stream what it cannot run. The code suits any
 * launch, and best those with blocks of this shape. The caller holds the program's lock. */
enum executor_status decode_kernel(struct program_kernel *kernel, const u32 block[3]);

/* Whether the executor itself provides the function of this name. */
bool decode_is_built_in(const char *name);

#endif
