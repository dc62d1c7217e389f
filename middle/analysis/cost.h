/* A cost model: about how many machine instructions ptxas makes of an IR instruction. It only has
 * to rank choices, such as whether a loop is small enough to unroll. */
#ifndef MIDDLE_ANALYSIS_COST_H
#define MIDDLE_ANALYSIS_COST_H

#include "middle/analysis/loops.h"

uint32_t cost_of_instruction(const struct ir_value *value);

/* Whether the instruction only renames its first operand, or is absorbed by the addressing modes
 * and multiply-adds of its users. It then needs no register of its own either. */
bool cost_is_absorbed(const struct ir_value *value);

/* Whether a counted loop only gathers from memory, a few values at a time, as a dot product does.
 * It then mostly waits for its loads, and the more of them overlap the better. */
bool cost_is_latency_bound(const struct loops *loops, const struct loop *loop);

#endif
