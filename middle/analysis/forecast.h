/* The rounds that a loop takes at most, and what it would cost to write them all out. */
#ifndef MIDDLE_ANALYSIS_FORECAST_H
#define MIDDLE_ANALYSIS_FORECAST_H

#include "middle/analysis/loops.h"

struct forecast {
    uint32_t rounds;  /* 0 if that is not known, or is past a limit */
    uint32_t cost;    /* instructions that would not fold away */
    bool is_counted;  /* its first round knew whether to leave */
    bool frees_slots; /* an index into a slot would become constant */
};

/* The loops need preheaders and latches. */
struct forecaster *forecaster_create(const struct ir_function *function, const struct loops *loops,
                                     struct arena *arena);
struct forecast forecast_loop(struct forecaster *forecaster, const struct loop *loop,
                              uint32_t most_rounds, uint32_t highest_cost);

#endif
