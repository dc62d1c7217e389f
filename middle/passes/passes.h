/* The passes. Each takes valid IR, leaves valid IR, and returns whether it changed anything.
 *
 * A function pass that reports no change is not run again until the function has changed.
 *
 * A pass starts with dense ids, so it can keep its facts in arrays. Those, and any analyses that it
 * asks for, go in `scratch`, which is emptied when it returns: no analysis can be out of date.
 */
#ifndef MIDDLE_PASSES_PASSES_H
#define MIDDLE_PASSES_PASSES_H

#include "middle/ir/builder.h"

typedef bool function_pass(struct ir_function *function, struct arena *scratch);
typedef bool module_pass(struct ir_module *module, struct arena *scratch);

#define PASS(id, name, summary) function_pass pass_##id;
#define MODULE_PASS(id, name, summary) module_pass pass_##id;
#include "middle/passes/passes.def"
#undef PASS
#undef MODULE_PASS

bool pass_apply(function_pass *pass, struct ir_function *function);

/* Runs a few quick passes that shrink a function to its real size, for passes that have a size
 * budget. */
void pass_clean_up(struct ir_function *function);

/* Tells the user, if -Rpass asks and the code is theirs, what a pass did or why it did not. */
void pass_remark(const struct ir_function *function, const char *pass, struct location where,
                 const char *format, ...) __attribute__((format(printf, 4, 5)));

#endif
