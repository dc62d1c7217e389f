/* Induction variables, which change by the same step in every iteration of a loop, and the counted
 * loops that they control. The loop must have a preheader and a latch. */
#ifndef MIDDLE_ANALYSIS_INDUCTION_H
#define MIDDLE_ANALYSIS_INDUCTION_H

#include "middle/analysis/loops.h"

/*     %phi = phi [preheader: %start], [latch: %next]
 *     %next = add %phi, %step                           or `offset`; the step is from outside */
struct induction {
    struct ir_value *phi, *start, *step, *next;
};

bool induction_match(const struct loops *loops, const struct loop *loop, struct ir_value *value,
                     struct induction *induction);

/* A counted loop: its latch branches back while `tested predicate limit`. What is tested is the
 * induction variable or its next value, perhaps sign-extended. The step is a constant, and goes
 * towards the limit. */
struct counter {
    struct induction induction;
    struct ir_value *tested, *limit;
    enum ir_predicate predicate;
    int64_t step;
    bool tests_next;
};

bool induction_find_counter(const struct loops *loops, const struct loop *loop,
                            struct counter *counter);

/* Finds only `tested`, `predicate` and `limit`, which is loop-invariant. */
bool induction_find_test(const struct loops *loops, const struct loop *loop,
                         struct counter *counter);

/* The trip count: how many iterations the counter takes to reach its limit. 0 if that is not a
 * constant. */
uint64_t induction_trip_count(const struct counter *counter);

#endif
