/* A loop's largest trip count, and the cost of unrolling it fully. */
#ifndef MIDDLE_ANALYSIS_TRIP_COUNT_H
#define MIDDLE_ANALYSIS_TRIP_COUNT_H

#include "middle/analysis/loops.h"

struct trip_estimate {
    uint32_t iterations; /* 0 if that is not known, or is past a limit */
    uint32_t cost;       /* instructions that would not fold away */
    bool is_counted;     /* the exit test was known in the first iteration */
    bool frees_slots;    /* an index into a slot would become constant */
};

/* The loops need preheaders and latches. */
struct loop_simulator *trip_count_create_simulator(const struct ir_function *function,
                                                   const struct loops *loops, struct arena *arena);
struct trip_estimate trip_count_estimate(struct loop_simulator *simulator, const struct loop *loop,
                                         uint32_t most_iterations, uint32_t highest_cost);

#endif
