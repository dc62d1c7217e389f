/* Tries forms against their models. */
#ifndef TESTSUITE_INSTRUCTIONS_TRIALS_H
#define TESTSUITE_INSTRUCTIONS_TRIALS_H

#include "testsuite/instructions/kernels.h"

/* Each form plainly, and in every other setting that suits it; or if `is_quick`, in one other. */
struct instruction_trials trials_plan(struct arena *arena, const struct forms *forms,
                                      bool is_quick);

/* Prints each failure and a verdict, and returns whether all passed. */
bool trials_try(const struct instruction_trials *trials);

#endif
