/* Lowering turns the typed tree into IR, and evaluates constants by interpreting that IR.
 *
 * It works on demand: starting from a root, such as a kernel, it asks the checker for each body and
 * initialiser that it meets. The checker in turn asks for constants, so any of these calls may run
 * inside another.
 */
#ifndef FRONTEND_LOWER_LOWER_H
#define FRONTEND_LOWER_LOWER_H

#include "frontend/check/checker.h"
#include "frontend/check/evaluator.h"

struct lowering *lowering_create(struct checker *checker);

/* Each puts its subject into the module, with all that it reaches, and reports what device code
 * cannot do there: a call to a host function, say. */
void lower_root_function(struct checker *checker, struct function *function);
void lower_root_variable(struct checker *checker, struct variable *variable);

/* Drops what no root reaches, and returns the module. */
struct ir_module *lower_finish(struct checker *checker);

#endif
