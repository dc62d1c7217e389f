/* The handlers of operations. They are written once, in the folder above, and compiled three times:
 * by baseline.c, avx2.c and avx512.c.
 *
 * So the .h files there are not interfaces but code, in static functions. Each of the three
 * includes choose.h, which includes all the rest. Other folders include only semantics.h and
 * update.h, for what one lane computes. */
#ifndef RUNTIME_EXECUTOR_LANES_TARGETS_HANDLERS_H
#define RUNTIME_EXECUTOR_LANES_TARGETS_HANDLERS_H

#include "runtime/executor/code.h"

extern const struct vector_set baseline_vectors, avx2_vectors, avx512_vectors;

#endif
