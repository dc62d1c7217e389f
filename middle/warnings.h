/* Warnings that need control-flow analysis, and so are made from the IR, before it is optimised. */
#ifndef MIDDLE_WARNINGS_H
#define MIDDLE_WARNINGS_H

#include "middle/ir/ir.h"
#include "support/diagnostics.h"

/* Warns of each variable that is certain to be read before it is set, if the read is reached. */
void warn_of_unset_variables(struct ir_module *module, struct diagnostics *diagnostics);

#endif
