/* The conditions that the dominating branches imply, for a walk down the dominator tree. */
#ifndef MIDDLE_ANALYSIS_VALUES_CONDITIONS_H
#define MIDDLE_ANALYSIS_VALUES_CONDITIONS_H

#include "middle/analysis/scoped_table.h"

enum verdict { VERDICT_FALSE, VERDICT_TRUE, VERDICT_UNKNOWN };

/* Call this as the walk reaches each block. */
void conditions_enter(struct scoped_table *facts, const struct ir_block *block);

enum verdict conditions_decide(struct scoped_table *facts, const struct ir_value *condition,
                               const struct ir_block *block);

#endif
