/* Help for the sroa pass, with slots that it cannot cut up. Each returns whether it did anything.
 */
#ifndef MIDDLE_PASSES_STACK_HELPERS_H
#define MIDDLE_PASSES_STACK_HELPERS_H

#include "middle/ir/ir.h"

/* Removes the phis and selects in which the addresses of slots meet. */
bool untangle_slots(struct ir_function *function, struct arena *scratch);

/* Removes the slots that only hold a copy of something that never changes. */
bool read_in_place(struct ir_function *function, struct arena *scratch);

#endif
