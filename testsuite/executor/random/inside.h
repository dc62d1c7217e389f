/* What the executor does not tell its clients, and a test of its settings must know. */
#ifndef TESTSUITE_EXECUTOR_RANDOM_INSIDE_H
#define TESTSUITE_EXECUTOR_RANDOM_INSIDE_H

#include "runtime/executor/executor.h"

uint32_t inside_vector_lanes(const struct device *device);
bool inside_may_compile(const struct device *device);
bool inside_has_machine_code(const struct program *program);

#endif
