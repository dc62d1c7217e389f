/* Uniformity analysis: which values are the same in all the threads of a warp that run together.
 * The others are divergent. */
#ifndef MIDDLE_ANALYSIS_UNIFORMITY_H
#define MIDDLE_ANALYSIS_UNIFORMITY_H

#include "middle/analysis/loops.h"

/* By value id, whether it may differ between threads. For a branch, whether it may split a warp. */
const bool *uniformity_find_divergent(const struct ir_function *function, const struct loops *loops,
                                      struct arena *arena);

#endif
