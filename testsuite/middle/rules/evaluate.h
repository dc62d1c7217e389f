/* An interpreter of the IR. It is written from docs/ir.md, and shares no arithmetic with
 * middle/ir/fold.c, so that each checks the other. */
#ifndef TESTSUITE_MIDDLE_RULES_EVALUATE_H
#define TESTSUITE_MIDDLE_RULES_EVALUATE_H

#include "testsuite/middle/rules/shapes.h"

/* Where generic pointers to shared memory begin. Those to global memory begin at 0. */
#define EVALUATION_SHARED_WINDOW ((uint64_t)IR_PTR_SHARED << 56)

struct evaluation_inputs {
    uint64_t parameters[SHAPE_MOST_VARIABLES], specials[IR_SPECIAL_COUNT];
};

/* Poison, as in LLVM, stands for a result that the IR leaves open: an overflow despite nsw, a
 * division by zero, or `undefined`. What depends on poison is poison. */
struct evaluated {
    uint64_t bits;
    bool is_poison;
};

struct evaluator {
    const struct ir_function *function;
    struct evaluated *values; /* by id */
};

struct evaluator evaluator_create(struct arena *arena, const struct ir_function *function);
struct evaluated evaluate(const struct evaluator *evaluator,
                          const struct evaluation_inputs *inputs);

/* Whether two results are the same. The bits of a NaN are the GPU's to choose. */
bool evaluation_agrees(enum ir_type type, uint64_t a, uint64_t b);

#endif
