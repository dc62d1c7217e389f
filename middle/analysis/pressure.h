/* Register pressure: how many 32-bit registers the live values need at each instruction. It is an
 * estimate, since ptxas reorders the code and allocates the real registers. An SM has a fixed
 * number, so the highest pressure in a kernel limits how many warps run at once (occupancy). */
#ifndef MIDDLE_ANALYSIS_PRESSURE_H
#define MIDDLE_ANALYSIS_PRESSURE_H

#include "middle/analysis/loops.h"

/* What the passes make of a pressure. */
enum {
    PRESSURE_FREE = 20,     /* ptxas seldom needs over 32 registers, which allow full occupancy */
    PRESSURE_MODERATE = 32, /* the most for saving a cheap instruction */
    PRESSURE_COSTLY = 48,   /* the most for saving work in every iteration of a loop */
    PRESSURE_HIGH = 64,     /* occupancy is down to a half or less */
    PRESSURE_NEAR_SPILLS = 128, /* a thread has at most 255 registers */
};

/* Program points number the instructions, in an order that keeps each loop together. */
struct live_interval {
    uint32_t start, end; /* `end` is the first point after it */
};

struct pressure;

/* Values and blocks that are added later are unknown to the result. */
struct pressure *pressure_compute(const struct ir_function *function, const struct loops *loops,
                                  struct arena *arena);

/* How many registers hold the value. A predicate takes none, as it has a register file of its own.
 * Nor do a kernel's parameters, which stay in constant memory, and integers that follow from those
 * and from blockIdx, which a warp keeps once in its uniform registers. */
uint32_t pressure_weight(const struct pressure *pressure, const struct ir_value *value);

/* The value whose register a use of this one reads: for `offset %p, 8` it is %p. */
struct ir_value *pressure_holder(struct ir_value *value);

struct live_interval pressure_interval(const struct pressure *pressure,
                                       const struct ir_value *value);
struct live_interval pressure_loop_interval(const struct pressure *pressure,
                                            const struct loop *loop);
struct live_interval pressure_block_interval(const struct pressure *pressure,
                                             const struct ir_block *block);

/* The highest pressure in an interval, in a loop, and in the whole function. */
int32_t pressure_in(const struct pressure *pressure, struct live_interval interval);
int32_t pressure_in_loop(const struct pressure *pressure, const struct loop *loop);
int32_t pressure_peak(const struct pressure *pressure);

/* For a pass that makes a value live in an interval, or with a negative number, dead. */
void pressure_add(struct pressure *pressure, struct live_interval interval, int32_t registers);

#endif
