/* Checks the rules that every pass may count on, and must keep. verify.c lists them. */
#ifndef MIDDLE_IR_VERIFY_H
#define MIDDLE_IR_VERIFY_H

#include "middle/ir/ir.h"
#include "support/diagnostics.h"

/* A broken rule. It has no complaint if there is none, and no value if it is about the whole. */
struct ir_fault {
    const char *complaint;
    const struct ir_value *value;
};

struct ir_fault ir_find_fault(struct ir_function *function);

/* Reports the first broken rule of each function, and returns whether there was none. */
bool ir_verify(struct ir_module *module, struct diagnostics *diagnostics);

#endif
