/* Natural loops: a header, and the blocks that it dominates and that can reach it again. A cycle
 * with two entries is irreducible: it has no header, and does not count as a loop here. */
#ifndef MIDDLE_ANALYSIS_LOOPS_H
#define MIDDLE_ANALYSIS_LOOPS_H

#include "middle/ir/dominators.h"

struct loop {
    struct ir_block *header;
    /* The only entry to the header, if it leads nowhere else; or NULL. */
    struct ir_block *preheader;
    struct ir_block *latch;      /* the only block with a back edge to the header, or NULL */
    struct ir_block_list blocks; /* in reverse postorder, those of inner loops included */
    struct loop *parent;
    uint32_t depth; /* 1 for an outermost loop */
    uint32_t id;    /* its place in `all` */
    bool is_innermost;
};

struct loops {
    const struct dominators *dominators;
    ARRAY(struct loop *) all; /* by their headers, in postorder: inner and later loops come first */
    struct loop **innermost;  /* by block id */
    uint32_t block_count;
};

const struct loops *loops_compute(const struct ir_function *function, struct arena *arena);

/* The same, after adding blocks so that every loop has a preheader and a latch. */
const struct loops *loops_prepare(struct ir_function *function, struct arena *arena);

/* A block that is NULL, as a constant's is, or newer than the analysis, is in no loop. */
static inline struct loop *loop_of(const struct loops *loops, const struct ir_block *block)
{
    return block && block->id < loops->block_count ? loops->innermost[block->id] : NULL;
}

static inline uint32_t loop_depth(const struct loops *loops, const struct ir_block *block)
{
    const struct loop *loop = loop_of(loops, block);
    return loop ? loop->depth : 0;
}

bool loop_contains(const struct loops *loops, const struct loop *loop,
                   const struct ir_block *block);

/* The successor of `block` that lies outside the loop, or NULL. */
struct ir_block *loop_exit_from(const struct loops *loops, const struct loop *loop,
                                const struct ir_block *block);

/* The blocks that dominate the result are guaranteed to execute whenever the loop is entered. The
 * loop needs a latch. */
struct ir_block *loop_last_guaranteed_block(const struct loops *loops, const struct loop *loop);

uint32_t loop_size(const struct loop *loop);

/* The source location of the loop's test. The loop needs a latch. */
static inline struct location loop_location(const struct loop *loop)
{
    return (loop->latch->successor_count == 2 ? loop->latch : loop->header)->last->location;
}

/* Sets `marks`, by loop id, for the loops around this one. */
void loop_mark_ancestors(const struct loop *loop, bool *marks);

/* The nearest dominator of `block`, itself included, that is in no loop except those around
 * `home`. */
struct ir_block *loops_climb_out(const struct loops *loops, struct ir_block *block,
                                 const struct ir_block *home);

#endif
