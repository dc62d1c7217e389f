/* Into SSA form (mem2reg) and out of it (reg2mem), a variable at a time.
 *
 * A pass that copies blocks gives a value several definitions. Rather than work out the new phis,
 * it can demote the value to a slot first, and promote the slot when it is done.
 */
#ifndef MIDDLE_TRANSFORM_SSA_H
#define MIDDLE_TRANSFORM_SSA_H

#include "middle/ir/builder.h"

/* A slot that is only loaded and stored, whole and as one type. Here it may even be an i1. */
struct ssa_variable {
    struct ir_value *slot;
    enum ir_type type;
};

struct ssa_variables {
    struct arena *arena;
    ARRAY(struct ssa_variable) list;
};

struct ir_value *ssa_add_variable(struct ssa_variables *variables, struct ir_function *function,
                                  enum ir_type type, const char *name);

/* Demotes to slots the values of these blocks that are used outside them. A phi at the other end of
 * an edge from the blocks does not count as outside. */
void ssa_demote_escaping(struct ssa_variables *variables, const struct ir_block_list *blocks);

/* Replaces the variables by values and phis, and empties the list. Every block must be reachable.
 */
void ssa_promote(struct ssa_variables *variables, struct ir_function *function);

#endif
