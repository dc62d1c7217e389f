/* Optimisation remarks, which passes make with pass_remark (passes.h), are printed between these
 * two calls. */
#ifndef MIDDLE_REMARKS_H
#define MIDDLE_REMARKS_H

#include "middle/ir/ir.h"
#include "support/diagnostics.h"

/* `pattern` is an extended regular expression for the passes' names. Returns false if it is bad. */
bool remarks_open(struct ir_module *module, const char *pattern, struct diagnostics *diagnostics);
void remarks_close(struct ir_module *module);

#endif
