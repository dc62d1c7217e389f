/* What full and partial unrolling share. */
#ifndef MIDDLE_PASSES_LOOPS_UNROLL_H
#define MIDDLE_PASSES_LOOPS_UNROLL_H

#include "middle/analysis/loops.h"
#include "middle/transform/clone.h"
#include "middle/transform/ssa.h"

struct unroller {
    const struct loops *loops;
    struct cloner cloner;
    struct ssa_variables variables; /* the loops' values that are used after them */
};

/* How many instructions unrolling may add to a function, whatever its pragmas say. */
static inline uint64_t unroll_budget(const struct ir_function *function)
{
    return 60000 + (uint64_t)40 * ir_function_size(function);
}

/* Call this before the first copy of a loop is made. */
static inline void unroll_begin(struct unroller *unroller, const struct loop *loop,
                                struct ir_block *place_after)
{
    ssa_demote_escaping(&unroller->variables, &loop->blocks);
    unroller->cloner.last = place_after;
}

/* Puts a copy of one round on the edge from `from` to the header, and returns the copy's latch. */
static inline struct ir_block *unroll_peel(struct unroller *unroller, const struct loop *loop,
                                           struct ir_block *from)
{
    ir_edge_redirect(from, loop->header, clone_region(&unroller->cloner, &loop->blocks, from),
                     NULL);
    return clone_of(&unroller->cloner, loop->latch);
}

/* The rounds that a loop takes at most, and what it would cost to write them all out. */
struct forecast {
    uint32_t rounds;  /* 0 if that is not known, or is past the limit */
    uint32_t cost;    /* instructions that would not fold away */
    bool is_counted;  /* its first round knew whether to leave */
    bool frees_slots; /* an index into a slot would become constant */
};

struct forecaster *forecaster_create(const struct ir_function *function, const struct loops *loops,
                                     struct arena *arena);
struct forecast forecast_loop(struct forecaster *forecaster, const struct loop *loop,
                              uint32_t most_rounds, uint32_t highest_cost);

#endif
