/* The native tier: whole kernels, compiled through LLVM. See docs/native-tier.md.
 *
 *     flow/      studies a decoded kernel
 *     write/     writes it as a module for LLVM
 *     codegen/   gets the module's machine code
 *     run/       runs that code, and moves blocks to and from the interpreter
 *     versions.c    decides what to compile and when; trials.c, which of the results to use
 */
#ifndef RUNTIME_EXECUTOR_NATIVE_NATIVE_H
#define RUNTIME_EXECUTOR_NATIVE_NATIVE_H

#include "runtime/executor/device.h"

/* Returns NULL if the device is to interpret everything. */
struct tier *native_open(const struct device *device);

#endif
