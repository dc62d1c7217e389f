/* Help for the sroa pass, with slots whose addresses meet in a phi or a select. */
#ifndef MIDDLE_PASSES_MEMORY_UNTANGLE_H
#define MIDDLE_PASSES_MEMORY_UNTANGLE_H

#include "middle/ir/ir.h"

/* Returns whether it removed any such choice. */
bool untangle_slots(struct ir_function *function, struct arena *scratch);

#endif
