/* What the executor does not tell its clients, and a test of its settings must know. */
#ifndef TESTSUITE_EXECUTOR_RANDOM_INTERNALS_H
#define TESTSUITE_EXECUTOR_RANDOM_INTERNALS_H

#include "runtime/executor/executor.h"

uint32_t internals_vector_lanes(const struct device *device);

/* Why no kernel can be compiled, as far as the device has found; or NULL. */
const char *internals_obstacle(const struct device *device);

/* The size of the units in which compiled code has run the kernel, or 0 if none has. */
uint32_t internals_compiled_lanes(const struct kernel *kernel);

#endif
