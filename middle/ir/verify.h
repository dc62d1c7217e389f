/* Checks the rules that every pass may count on, and must keep. verify.c lists them. */
#ifndef MIDDLE_IR_VERIFY_H
#define MIDDLE_IR_VERIFY_H

#include "middle/ir/ir.h"
#include "support/diagnostics.h"

/* Reports the first broken rule of each function, and returns whether there was none. */
bool ir_verify(struct ir_module *module, struct diagnostics *diagnostics);

#endif
