/* The verifier: checks the invariants that every pass may rely on, and must keep. verify.c lists
 * them. */
#ifndef MIDDLE_IR_VERIFY_H
#define MIDDLE_IR_VERIFY_H

#include "middle/ir/ir.h"
#include "support/diagnostics.h"

/* A broken invariant. `complaint` is NULL if there is none, and `value` is NULL if no one
 * instruction is at fault. */
struct ir_fault {
    const char *complaint;
    const struct ir_value *value;
};

struct ir_fault ir_find_fault(struct ir_function *function);

/* Reports the first broken rule of each function, and returns whether there was none. */
bool ir_verify(struct ir_module *module, struct diagnostics *diagnostics);

#endif
