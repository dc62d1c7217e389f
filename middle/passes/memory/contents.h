/* What memory is known to hold, for the number-values pass's walk down the dominator tree. */
#ifndef MIDDLE_PASSES_MEMORY_CONTENTS_H
#define MIDDLE_PASSES_MEMORY_CONTENTS_H

#include "middle/ir/dominators.h"

struct contents *contents_create(const struct ir_function *function,
                                 const struct dominators *dominators, struct arena *arena);

void contents_enter(struct contents *contents, struct ir_block *block);

/* Call this for each instruction in turn. For a load, it may return what will be loaded, as a value
 * of the same size. Otherwise it returns NULL. */
struct ir_value *contents_visit(struct contents *contents, struct ir_value *instruction);

#endif
