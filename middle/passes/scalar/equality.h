/* When two instructions compute the same, for the passes that keep only one of them. */
#ifndef MIDDLE_PASSES_SCALAR_EQUALITY_H
#define MIDDLE_PASSES_SCALAR_EQUALITY_H

#include "middle/ir/ir.h"

/* For phis, and for functions of their operands. Equal values have the same hash. */
uint32_t equality_hash(const struct ir_value *value);
bool equality_holds(const struct ir_value *a, const struct ir_value *b);

#endif
