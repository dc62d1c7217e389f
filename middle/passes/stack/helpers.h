/* Helpers for the sroa pass. The first two handle slots that it cannot split, and return whether
 * they changed anything. */
#ifndef MIDDLE_PASSES_STACK_HELPERS_H
#define MIDDLE_PASSES_STACK_HELPERS_H

#include "middle/transform/ssa.h"

/* Replaces a load from a phi or a select of slots' addresses by a phi of loads (speculate.c). */
bool speculate_loads(struct ir_function *function, struct arena *scratch);

/* Removes the slots that only hold a copy of something that never changes. */
bool read_in_place(struct ir_function *function, struct arena *scratch);

/* Before the variables are promoted. `reads` is the set of their loads that the user wrote. */
void keep_unset_reads(struct ir_function *function, const struct ssa_variables *variables,
                      const struct pointer_table *reads);

#endif
