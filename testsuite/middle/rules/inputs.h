/* The inputs that a function is tried on. */
#ifndef TESTSUITE_MIDDLE_RULES_INPUTS_H
#define TESTSUITE_MIDDLE_RULES_INPUTS_H

#include "testsuite/middle/rules/evaluate.h"

struct input_plan {
    const struct ir_function *function;
    uint32_t count;
    bool is_exhaustive;
    unsigned specials; /* a bit for each special register that is read */
};

/* Plans for every input if there are at most `limit`, and otherwise for a sample of that size. */
struct input_plan inputs_plan(const struct ir_function *function, uint32_t limit);

/* Sets the input that has this number, which is below the plan's count. */
void inputs_choose(const struct input_plan *plan, uint32_t number, uint64_t *random,
                   struct evaluation_inputs *inputs);

#endif
